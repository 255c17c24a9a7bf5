//! The table of several solutions against one problem's cases.

use std::iter;

use anstyle::Style;

use super::style::{self, QUIET, STRONG, paint};
use super::{scores, table};
use cpjudge_core::model::{Outcome, Time, Usage, Verdict};
use cpjudge_core::text::{count, escape};

const MOST_ROWS: usize = 40;

/// The table that the outcomes of one problem get, if any.
pub fn rows(outcomes: &[Outcome], verbose: bool) -> Option<Vec<String>> {
    let most = if verbose { usize::MAX } else { MOST_ROWS };
    if let Some(scores) = scores::Table::of(outcomes, most) {
        return Some(scores.rows(outcomes));
    }
    (outcomes.len() > 1 && outcomes[0].entry.listing.is_none()).then(|| verdicts(outcomes, most))
}

fn verdicts(outcomes: &[Outcome], most: usize) -> Vec<String> {
    let problem = &outcomes[0].entry.problem;
    let row = |name: (Style, String), cell: &dyn Fn(&Outcome) -> (Style, String)| {
        iter::once(name).chain(outcomes.iter().map(cell)).collect::<Vec<_>>()
    };
    let shown = chosen_cases(outcomes, most);
    let mut cells = vec![row((STRONG, escape(&problem.id)), &|outcome| {
        (STRONG, escape(outcome.entry.solution_name()))
    })];
    for &case in &shown {
        let name = (Style::new(), escape(&problem.tests.cases[case].name));
        cells.push(row(name, &|outcome| {
            timed(outcome.results[case].verdict, outcome.results[case].usage)
        }));
    }
    cells.push(row((STRONG, "all".into()), &|outcome| {
        timed(outcome.verdict(), outcome.worst_usage())
    }));
    let mut rows = table::rows(&cells);
    if shown.len() < problem.tests.cases.len() {
        rows.insert(rows.len() - 1, hidden_row(problem.tests.cases.len() - shown.len()));
    }
    rows
}

pub fn hidden_row(cases: usize) -> String {
    paint(QUIET, format!("… {}; --verbose lists them all", count(cases, "more case")))
}

/// The positions of the cases to show. A long table keeps those that some solution fails.
pub fn chosen_cases(outcomes: &[Outcome], most: usize) -> Vec<usize> {
    let mut shown: Vec<usize> = (0..outcomes[0].results.len()).collect();
    shown.sort_by_key(|&case| {
        !outcomes.iter().any(|outcome| outcome.results[case].verdict.is_failure())
    });
    shown.truncate(most);
    shown.sort_unstable();
    shown
}

fn timed(verdict: Verdict, usage: Usage) -> (Style, String) {
    let time =
        if usage.wall.is_zero() { String::new() } else { format!(" {:>7}", Time(usage.cpu)) };
    (style::of_verdict(verdict), format!("{verdict:3}{time}"))
}
