//! The table of `cpjudge list`.

use unicode_width::UnicodeWidthStr;

use super::style::{STRONG, paint};
use crate::model::{Problem, Time};
use crate::text::escape;

pub fn rows(problems: &[Problem]) -> Vec<String> {
    let heading = ["problem", "cases", "time", "memory", "title", "link"].map(String::from);
    let mut table = vec![heading];
    table.extend(problems.iter().map(|problem| {
        let limits = problem.settings.limits(0);
        [
            escape(&problem.id),
            problem.cases.len().to_string(),
            Time(limits.cpu).to_string(),
            limits.memory.to_string(),
            escape(problem.title.as_deref().unwrap_or_default()),
            escape(problem.url.as_deref().unwrap_or_default()),
        ]
    }));
    let width = |column: usize| table.iter().map(|row| row[column].width()).max().unwrap_or(0);
    let widths: [usize; 6] = std::array::from_fn(width);
    let mut rows: Vec<String> = (table.iter())
        .map(|row| {
            let pad =
                |(cell, width): (&String, usize)| cell.clone() + &" ".repeat(width - cell.width());
            row.iter().zip(widths).map(pad).collect::<Vec<_>>().join("  ").trim_end().to_owned()
        })
        .collect();
    rows[0] = paint(STRONG, &rows[0]);
    rows
}
