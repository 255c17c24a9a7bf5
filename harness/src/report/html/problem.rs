//! One problem: its validators, its solutions against its cases, and each solution in full.

use maud::{Markup, html};

use super::entry::{self, Budget, Place};
use super::{evidence, marks, scores};
use crate::report::Run;
use crate::report::matrix;
use crate::report::scores::Table;
use cpjudge_core::model::{Conclusion, Outcome, Time, Validation};
use cpjudge_core::text::{count, escape, plain};

const MATRIX_ROWS: usize = 200;
const INVALID_SHOWN: usize = 100;

pub struct Section<'a> {
    number: usize,
    id: &'a str,
    outcomes: &'a [Outcome],
    validations: Vec<&'a Validation>,
    has_the_only_outcome: bool,
}

impl<'a> Section<'a> {
    pub fn all_of(run: &'a Run) -> Vec<Self> {
        let new = |number, id, outcomes| Self {
            number,
            id,
            outcomes,
            validations: Vec::new(),
            has_the_only_outcome: run.outcomes.len() == 1,
        };
        let mut sections = Vec::new();
        for outcomes in run.outcomes.chunk_by(|a, b| a.entry.has_same_problem(&b.entry)) {
            sections.push(new(sections.len(), &outcomes[0].entry.problem.id, outcomes));
        }
        for validation in &run.validations {
            // A validation knows only an id, which problems from two folders may share.
            let mut named = sections.iter().filter(|section| section.id == validation.problem);
            let number = match (named.next(), named.next()) {
                (Some(only), None) => only.number,
                _ => sections.len(),
            };
            if number == sections.len() {
                sections.push(new(number, &validation.problem, &[]));
            }
            sections[number].validations.push(validation);
        }
        sections
    }

    pub fn is_trouble(&self) -> bool {
        self.conclusion().is_trouble()
    }

    pub fn link(&self) -> Markup {
        html! {
            a.fine[!self.is_trouble()] href={ "#p" (self.number) } {
                (marks::badge(self.conclusion())) (escape(self.id))
            }
        }
    }

    pub fn markup(&self, budget: &Budget) -> Markup {
        let problem = self.outcomes.first().map(|outcome| &outcome.entry.problem);
        html! {
            section.fine[!self.is_trouble()] id={ "p" (self.number) } {
                h2 {
                    (escape(self.id))
                    @if let Some(title) = problem.and_then(|problem| problem.title.as_ref()) {
                        " " span.note { (escape(title)) }
                    }
                }
                @for feature in problem.iter().flat_map(|problem| &problem.package.unsupported) {
                    p.warning { "Not supported: " (escape(feature)) }
                }
                .card {
                    @for validation in &self.validations { (of_validation(validation)) }
                    @if let Some(table) = Table::of(self.outcomes, MATRIX_ROWS) {
                        (scores::markup(&table, self.outcomes))
                    } @else if self.outcomes.len() > 1 && !self.outcomes[0].results.is_empty() {
                        (self.matrix())
                    }
                    @for (solution, outcome) in self.outcomes.iter().enumerate() {
                        (entry::markup(outcome, self.place(solution), budget))
                    }
                }
            }
        }
    }

    fn conclusion(&self) -> Conclusion {
        let of_outcomes = self.outcomes.iter().map(|outcome| outcome.conclusion);
        let worst = of_outcomes
            .chain(self.validations.iter().map(|validation| validation.conclusion))
            .max();
        worst.unwrap_or(Conclusion::Undecided)
    }

    fn place(&self, solution: usize) -> Place {
        Place { problem: self.number, solution, is_alone: self.has_the_only_outcome }
    }

    fn matrix(&self) -> Markup {
        let first = &self.outcomes[0].entry;
        let shown = matrix::chosen_cases(self.outcomes, MATRIX_ROWS);
        let hidden = first.problem.tests.cases.len() - shown.len();
        let is_trouble =
            |case: usize| self.outcomes.iter().any(|outcome| outcome.results[case].is_trouble());
        let cell = |solution: usize, outcome: &Outcome, case: usize| {
            let result = &outcome.results[case];
            html! {
                @if result.is_trouble() {
                    a href={ "#" (self.place(solution).of_case(case)) } {
                        (marks::verdict(result.verdict))
                    }
                } @else {
                    (marks::verdict(result.verdict))
                }
                @if !result.usage.wall.is_zero() { " " (Time(result.usage.cpu)) }
            }
        };
        html! {
            details.matrix open[first.listing.is_none()] {
                summary { "Solutions against cases" }
                .scroller tabindex="0" role="group" aria-label="Solutions against cases" {
                    table {
                        thead { tr {
                            th scope="col" { "case" }
                            @for outcome in self.outcomes {
                                th scope="col" { (marks::path(&outcome.entry.solution_name())) }
                            }
                        } }
                        @for &case in &shown {
                            tr.fine[!is_trouble(case)] {
                                th scope="row" { (marks::path(&first.problem.tests.cases[case].name)) }
                                @for (solution, outcome) in self.outcomes.iter().enumerate() {
                                    td { (cell(solution, outcome, case)) }
                                }
                            }
                        }
                    }
                }
                @if hidden > 0 {
                    p.note { "… " (count(hidden, "more case")) "; each solution lists them all" }
                }
            }
        }
    }
}

fn of_validation(validation: &Validation) -> Markup {
    let Validation { validator, invalid, fault, conclusion, .. } = validation;
    let complaints: Vec<_> =
        invalid.iter().take(INVALID_SHOWN).map(|invalid| plain(&invalid.1)).collect();
    let hidden = invalid.len() - complaints.len();
    let remark = (hidden > 0).then(|| format!("… and {hidden} more"));
    html! {
        .validation.fine[!conclusion.is_trouble()] {
            .heading {
                (marks::badge(*conclusion))
                span.name { (marks::path(validator)) }
                span.facts { (crate::report::validation::valid_inputs(validation)) }
            }
            @if fault.is_some() || !invalid.is_empty() {
                .evidence {
                    @if let Some(fault) = fault { p.message { (plain(fault)) } }
                    @if !invalid.is_empty() {
                        (evidence::panel("complaints", &complaints.join("\n"), remark.as_deref()))
                    }
                }
            }
        }
    }
}
