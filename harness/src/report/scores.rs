//! The table of a problem that has a score to optimise, for the terminal and for the page.

use std::cmp::Ordering;

use anstyle::Style;
use unicode_width::UnicodeWidthStr;

use super::style::{self, BAD, GOOD, QUIET, STRONG, paint};
use super::{matrix, table};
use cpjudge_core::model::{CaseResult, Change, Objective, Outcome, Standing, Total, Verdict};
use cpjudge_core::text::{count, escape};

pub struct Table {
    /// Which way is better.
    pub title: &'static str,
    /// Each has a cell for the best so far, and then one for each solution.
    pub cases: Vec<Row>,
    pub totals: Vec<Row>,
    pub hidden_cases: usize,
    pub remarks: Vec<&'static str>,
}

pub struct Row {
    pub name: String,
    pub cells: Vec<Cell>,
}

#[derive(Default)]
pub struct Cell {
    pub text: String,
    pub tone: Tone,
}

#[derive(Clone, Copy, Default)]
pub enum Tone {
    #[default]
    Plain,
    Better,
    Worse,
    Verdict(Verdict),
}

impl Table {
    /// `None` if the problem of these outcomes has no objective, or no case that ran.
    pub fn of(outcomes: &[Outcome], most_cases: usize) -> Option<Self> {
        let objective = outcomes.first()?.total?.objective;
        let results = || outcomes.iter().flat_map(|outcome| &outcome.results);
        results().find(|result| result.verdict != Verdict::Skipped)?;
        let cases = &outcomes[0].entry.problem.tests.cases;
        let best = |case: usize| outcomes.iter().find_map(|outcome| outcome.results[case].best);
        let shown = matrix::chosen_cases(outcomes, most_cases);
        let case_row = |&case: &usize| {
            let top = objective.best_on(outcomes, case);
            let cells = outcomes.iter().map(|it| Cell::of_case(objective, &it.results[case], top));
            Row::new(&cases[case].name, best(case), cells)
        };

        let each = || outcomes.iter().filter_map(|outcome| outcome.total);
        let best_total = (0..cases.len()).map(best).sum();
        let mut totals =
            vec![Row::new("total", best_total, each().map(|total| Cell::of_score(total.score)))];
        if each().any(|total| total.change.is_some()) {
            totals.push(Row::new(
                "change",
                None,
                each().map(|it| Cell::of_change(it, cases.len())),
            ));
        }
        let standings = Standing::all_of(objective, outcomes);
        let (has_best, has_several) = (results().any(|it| it.best.is_some()), outcomes.len() > 1);
        if has_best || has_several {
            let share = |it: &Standing| Cell::plain(format!("{:.2}%", it.relative * 100.0));
            totals.push(Row::new("relative", None, standings.iter().map(share)));
        }
        if has_several {
            let rank = |standing: &Standing| Cell {
                tone: if standing.rank == Some(1) { Tone::Better } else { Tone::Plain },
                ..Cell::of_score(standing.rank.map(|rank| rank as f64))
            };
            totals.push(Row::new("rank", None, standings.iter().map(rank)));
        }

        let remarks = [
            (
                each().any(|it| it.score.is_none()),
                "with a case that has no score, there is no total",
            ),
            (each().any(|it| it.is_partial), "these totals are of one shard's cases"),
            (
                results().any(is_own_score),
                "no checker gave a score, so these are the solution's own",
            ),
        ];
        Some(Self {
            title: if objective == Objective::Min { "lower is better" } else { "higher is better" },
            cases: shown.iter().map(case_row).collect(),
            totals,
            hidden_cases: cases.len() - shown.len(),
            remarks: remarks
                .into_iter()
                .filter_map(|(holds, text)| holds.then_some(text))
                .collect(),
        })
    }

    /// For the terminal.
    pub fn rows(&self, outcomes: &[Outcome]) -> Vec<String> {
        let names = outcomes.iter().map(|outcome| escape(outcome.entry.solution_name()));
        let heading =
            [escape(&outcomes[0].entry.problem.id), "best".into()].into_iter().chain(names);
        let mut cells: Vec<Vec<_>> = vec![heading.map(|name| (STRONG, name)).collect()];
        for (rows, style) in [(&self.cases, Style::new()), (&self.totals, STRONG)] {
            cells.extend(rows.iter().map(|Row { name, cells }| {
                let cells = cells.iter().map(|cell| (cell.tone.style(), cell.text.clone()));
                [(style, name.clone())].into_iter().chain(cells).collect()
            }));
        }
        for column in 1..cells[0].len() {
            let width = cells.iter().map(|row| row[column].1.width()).max().unwrap_or(0);
            for (_, text) in cells.iter_mut().map(|row| &mut row[column]) {
                text.insert_str(0, &" ".repeat(width - text.width()));
            }
        }
        let mut rows = table::rows(&cells);
        rows[0] += &paint(QUIET, format!("  ({})", self.title));
        if self.hidden_cases > 0 {
            rows.insert(1 + self.cases.len(), matrix::hidden_row(self.hidden_cases));
        }
        rows.extend(self.remarks.iter().map(|remark| paint(QUIET, remark)));
        rows
    }
}

impl Row {
    fn new(name: &str, best: Option<f64>, cells: impl Iterator<Item = Cell>) -> Self {
        let best = Cell::plain(best.map(number).unwrap_or_default());
        Self { name: escape(name), cells: [best].into_iter().chain(cells).collect() }
    }
}

impl Cell {
    fn plain(text: String) -> Self {
        Self { text, tone: Tone::Plain }
    }

    fn of_score(score: Option<f64>) -> Self {
        Self::plain(score.map_or("-".into(), number))
    }

    /// `top` is the best score on the case, this run's included.
    fn of_case(objective: Objective, result: &CaseResult, top: Option<f64>) -> Self {
        let Some(score) = result.points() else {
            return Self { text: result.verdict.to_string(), tone: Tone::Verdict(result.verdict) };
        };
        let order = result.best.map_or(Ordering::Equal, |best| objective.compare(score, best));
        let mark = if order.is_gt() && Some(score) == top { "new best " } else { "" };
        Self { text: format!("{mark}{}", number(score)), tone: order.into() }
    }

    fn of_change(total: Total, all_cases: usize) -> Self {
        let Some(Change { cases, score, best }) = total.change else { return Self::of_score(None) };
        let order = total.objective.compare(score, best);
        let sign = if score > best { "+" } else { "" };
        let word = if order.is_gt() { "better" } else { "worse" };
        let change = match order {
            Ordering::Equal => "none".into(),
            _ => format!("{sign}{}, {word}", number(score - best)),
        };
        let part = (cases < all_cases).then(|| format!(" on {}", count(cases, "case")));
        Self { text: change + &part.unwrap_or_default(), tone: order.into() }
    }
}

impl Tone {
    fn style(self) -> Style {
        match self {
            Self::Plain => Style::new(),
            Self::Better => GOOD,
            Self::Worse => BAD,
            Self::Verdict(verdict) => style::of_verdict(verdict),
        }
    }
}

impl From<Ordering> for Tone {
    fn from(order: Ordering) -> Self {
        match order {
            Ordering::Greater => Self::Better,
            Ordering::Equal => Self::Plain,
            Ordering::Less => Self::Worse,
        }
    }
}

/// Under an objective, whether nothing vouches for the score but the solution.
pub fn is_own_score(result: &CaseResult) -> bool {
    result.verdict == Verdict::Unchecked && result.score.is_some()
}

/// Without the noise that sums leave in the last digits.
pub fn number(score: f64) -> String {
    let rounded = format!("{score:.11e}").parse().ok().filter(|_| score.fract() != 0.0);
    rounded.unwrap_or(score).to_string()
}
