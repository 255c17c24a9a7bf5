//! A scatter plot in plain characters, with both axes logarithmic.

use crate::report::style::{QUIET, paint};

const WIDTH: usize = 61;
const HEIGHT: usize = 10;
const LABEL_WIDTH: usize = 10;
const ROWS_PER_LABEL: usize = 3;
const COLUMNS_PER_LABEL: usize = 15;
pub const OVERLAP: char = '*';

#[derive(Clone, Copy)]
pub struct Dot {
    pub mark: char,
    pub items: f64,
    pub value: f64,
}

/// The top row is the limit, and holds whatever passed it.
pub fn rows(dots: &[Dot], limit: f64, label: fn(f64) -> String) -> Vec<String> {
    let across = Axis::over(dots.iter().map(|dot| dot.items), WIDTH);
    let up = Axis::over(dots.iter().map(|dot| dot.value.min(limit / 2.0)).chain([limit]), HEIGHT);
    let mut cells = [[None; WIDTH]; HEIGHT];
    for dot in dots {
        let cell = &mut cells[up.place(dot.value)][across.place(dot.items)];
        *cell = Some(if cell.is_some_and(|mark| mark != dot.mark) { OVERLAP } else { dot.mark });
    }
    let row = |(index, cells): (usize, &[Option<char>; WIDTH])| {
        let (blank, end) = if index == HEIGHT - 1 { ('-', " limit") } else { (' ', "") };
        let marks: String = cells.iter().map(|cell| cell.unwrap_or(blank)).collect();
        let label =
            if index % ROWS_PER_LABEL == 0 { label(up.value(index)) } else { String::new() };
        paint(QUIET, format!("{label:>LABEL_WIDTH$} |")) + (marks + end).trim_end()
    };
    let mut rows: Vec<String> = cells.iter().enumerate().rev().map(row).collect();
    let tick = |column| if column % COLUMNS_PER_LABEL == 0 { '+' } else { '-' };
    let ruler: String = (0..WIDTH).map(tick).collect();
    let label = |column| format!("{:<COLUMNS_PER_LABEL$}", brief(across.value(column)));
    let labels: String = (0..WIDTH).step_by(COLUMNS_PER_LABEL).map(label).collect();
    rows.push(paint(QUIET, format!("{:LABEL_WIDTH$}  {ruler}", "")));
    rows.push(paint(QUIET, format!("{:>LABEL_WIDTH$}  {}", "n", labels.trim_end())));
    rows
}

/// A count in at most five characters.
pub fn brief(count: f64) -> String {
    let (value, unit) = match count {
        ..999.5 => return format!("{count:.0}"),
        ..999_500.0 => (count / 1e3, "k"),
        ..999_500_000.0 => (count / 1e6, "M"),
        _ => return format!("{count:.0e}"),
    };
    format!("{value:.*}{unit}", usize::from(value < 9.95))
}

struct Axis {
    /// Logarithms.
    low: f64,
    span: f64,
    last_place: f64,
}

impl Axis {
    fn over(values: impl Iterator<Item = f64>, places: usize) -> Self {
        let logarithms = values.filter(|&value| value > 0.0).map(f64::ln);
        let ends =
            logarithms.map(|value| (value, value)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
        let (low, high) = ends.unwrap_or_default();
        Self { low, span: (high - low).max(0.1), last_place: (places - 1) as f64 }
    }

    fn place(&self, value: f64) -> usize {
        (((value.ln() - self.low) / self.span).clamp(0.0, 1.0) * self.last_place).round() as usize
    }

    fn value(&self, place: usize) -> f64 {
        (self.low + self.span * place as f64 / self.last_place).exp()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use cpjudge_core::text::plain;

    fn drawn(dots: &[(char, f64, f64)]) -> Vec<String> {
        let dots: Vec<_> =
            dots.iter().map(|&(mark, items, value)| Dot { mark, items, value }).collect();
        rows(&dots, 1000.0, brief).iter().map(plain).collect()
    }

    #[test]
    fn dots_land_on_logarithmic_axes() {
        let dots = [('a', 1.0, 1.0), ('b', 1.0, 1.0), ('a', 100.0, 10.0), ('b', 1e4, 5e3)];
        let expected = [
            "      1.0k |------------------------------------------------------------b limit",
            "           |",
            "           |",
            "       100 |",
            "           |",
            "           |",
            "        10 |                              a",
            "           |",
            "           |",
            "         1 |*",
            "            +--------------+--------------+--------------+--------------+",
            "         n  1              10             100            1.0k           10k",
        ];
        assert_eq!(drawn(&dots), expected);
    }

    #[test]
    fn a_lone_dot_at_zero_is_drawn() {
        assert!(drawn(&[('a', 0.0, 0.0)])[HEIGHT - 1].ends_with("|a"));
    }
}
