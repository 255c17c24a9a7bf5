//! The table of several solutions against one problem's cases.

use std::iter;

use anstyle::Style;

use super::style::{self, QUIET, STRONG, paint};
use super::table;
use cpjudge_core::model::{Outcome, Time, Usage, Verdict};
use cpjudge_core::text::{count, escape};

const MOST_ROWS: usize = 40;

/// The outcomes are of one problem.
pub fn rows(outcomes: &[Outcome], verbose: bool) -> Vec<String> {
    let problem = &outcomes[0].entry.problem;
    let row = |name: (Style, String), cell: &dyn Fn(&Outcome) -> (Style, String)| {
        iter::once(name).chain(outcomes.iter().map(cell)).collect::<Vec<_>>()
    };
    let shown = chosen_cases(outcomes, if verbose { usize::MAX } else { MOST_ROWS });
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
        let hidden = count(problem.tests.cases.len() - shown.len(), "more case");
        rows.insert(rows.len() - 1, paint(QUIET, format!("… {hidden}; --verbose lists them all")));
    }
    rows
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
