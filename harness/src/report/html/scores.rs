//! The table of scores and ranks.

use maud::{Markup, html};

use super::marks;
use crate::report::scores::{Row, Table, Tone};
use cpjudge_core::model::Outcome;
use cpjudge_core::text::count;

pub fn markup(table: &Table, outcomes: &[Outcome]) -> Markup {
    html! {
        details.matrix.scores open {
            summary { "Scores " span.note { "(" (table.title) ")" } }
            .scroller tabindex="0" role="group" aria-label="Scores" {
                table {
                    thead { tr {
                        th scope="col" { "case" }
                        th scope="col" { "best" }
                        @for outcome in outcomes {
                            th scope="col" { (marks::path(&outcome.entry.solution_name())) }
                        }
                    } }
                    tbody.totals { @for row in &table.totals { (of_row(row)) } }
                    tbody { @for row in &table.cases { (of_row(row)) } }
                }
            }
            @if table.hidden_cases > 0 {
                p.note { "… " (count(table.hidden_cases, "more case")) "; each solution lists them all" }
            }
            @for remark in &table.remarks { p.note { (remark) } }
        }
    }
}

fn of_row(row: &Row) -> Markup {
    html! {
        tr {
            th scope="row" { (row.name) }
            @for cell in &row.cells {
                td {
                    @match cell.tone {
                        Tone::Plain => (cell.text),
                        Tone::Better => b.verdict.good { (cell.text) },
                        Tone::Worse => span.verdict.bad { (cell.text) },
                        Tone::Verdict(verdict) => (marks::verdict(verdict)),
                    }
                }
            }
        }
    }
}
