//! One solution on one problem: its result, its groups and a row for every case.

use std::collections::{BTreeMap, BTreeSet};

use maud::{Markup, html};

use super::{evidence, marks};
use crate::report::{Rerun, details, failure};
use cpjudge_core::model::{CaseResult, Conclusion, GroupScore, Limits, Outcome, Time, Verdict};
use cpjudge_core::text::{count, escape, plain};

/// The evidence of a whole page, beyond each solution's first case of each verdict.
const EVIDENCE_BYTES: usize = 2 << 20;
/// The browser lays out only the batches that are on screen. `rows.css` knows their height.
const BATCH: usize = 100;
const MESSAGE_WIDTH: usize = 120;

/// What each solution may spend on evidence.
pub struct Budget<'a> {
    bytes: usize,
    rerun: &'a Rerun,
}

/// Where a solution stands on the page.
#[derive(Clone, Copy)]
pub struct Place {
    pub problem: usize,
    pub solution: usize,
    /// Whether the page has no other.
    pub is_alone: bool,
}

impl<'a> Budget<'a> {
    pub fn new(outcomes: &[Outcome], rerun: &'a Rerun) -> Self {
        let claims =
            outcomes.iter().filter(|outcome| outcome.results.iter().any(has_evidence)).count();
        Self { bytes: EVIDENCE_BYTES / claims.max(1), rerun }
    }

    /// The evidence that fits, by position. Failures come before what passing cases wrote.
    fn spend_on(&self, outcome: &Outcome) -> BTreeMap<usize, Markup> {
        let mut cases: Vec<_> = outcome.cases().enumerate().collect();
        cases.retain(|(_, (_, result))| has_evidence(result));
        cases.sort_by_key(|(_, (_, result))| !result.is_trouble());
        let (mut kept, mut verdicts, mut spent) = (BTreeMap::new(), BTreeSet::new(), 0);
        for (position, (name, result)) in cases {
            if verdicts.insert(result.verdict) || spent < self.bytes {
                let markup = evidence::of_case(&outcome.entry, name, result, self.rerun);
                spent += markup.0.len();
                kept.insert(position, markup);
            }
        }
        kept
    }
}

impl Place {
    pub fn of_case(self, position: usize) -> String {
        format!("p{}-s{}-c{position}", self.problem, self.solution)
    }
}

pub fn markup(outcome: &Outcome, place: Place, budget: &Budget) -> Markup {
    let entry = &outcome.entry;
    let is_trouble = outcome.conclusion.is_trouble();
    let limits = entry.settings.limits(0);
    html! {
        details.entry.fine[!is_trouble] open[is_trouble || place.is_alone] {
            summary.heading {
                (marks::badge(outcome.conclusion))
                span.name { (marks::path(&entry.solution_name())) }
                span.facts { (facts(outcome)) }
                (marks::gauges(outcome.worst_usage(), &limits))
            }
            @if let (Some(breach), Conclusion::Failed) = (&outcome.breach, outcome.conclusion) {
                p.breach.bad {
                    (escape(breach))
                    @if outcome.verdict() == Verdict::Accepted { ", but no case catches it" }
                }
            }
            @if outcome.rejection().is_some() { p.breach.bad { (details::REJECTED_BY_GRADER) } }
            @if let Some(doubt) = outcome.doubt() { p.breach.doubtful { (escape(doubt)) } }
            @if let Err(error) = &entry.programs {
                .evidence { (evidence::of_setup_error(error)) }
            } @else {
                @if outcome.scores.len() > 1 {
                    ul.groups aria-label="Groups" {
                        @for group in &outcome.scores[1..] { (of_group(group)) }
                    }
                }
                (cases(outcome, place, &limits, budget))
            }
        }
    }
}

fn facts(outcome: &Outcome) -> Markup {
    html! {
        (marks::verdict(outcome.verdict()))
        " " (outcome.passed_cases()) "/" (outcome.results.len()) " passed"
        @if let Some(score) = details::score(outcome) { " · score " (score) }
        @if let Some(expected) = outcome.entry.expected() {
            " · expected " (escape(expected.to_string()))
        }
    }
}

fn of_group(group: &GroupScore) -> Markup {
    html! {
        li {
            (escape(&group.name)) " "
            b.verdict.(if group.has_passed { "good" } else { "bad" }) { (details::points(group)) }
            @if let Some(other) = &group.blocked_by { " " span.note { "needs " (escape(other)) } }
        }
    }
}

fn cases(outcome: &Outcome, place: Place, limits: &Limits, budget: &Budget) -> Markup {
    let kept = budget.spend_on(outcome);
    let left_out =
        outcome.results.iter().filter(|result| has_evidence(result)).count() - kept.len();
    let first_trouble = outcome.results.iter().position(CaseResult::is_trouble);
    let cases: Vec<_> = outcome.cases().enumerate().collect();
    let case = |position: usize, name: &str, result: &CaseResult| {
        let id = result.is_trouble().then(|| place.of_case(position));
        let cells = cells(name, result, limits);
        html! {
            @if let Some(evidence) = kept.get(&position) {
                details.case.fine[!result.is_trouble()] open[first_trouble == Some(position)] {
                    summary.row { (cells) }
                    // A link to something inside makes the browser open the row.
                    .evidence id=[id] { (evidence) }
                }
            } @else {
                .case.row.fine[!result.is_trouble()] id=[id] { (cells) }
            }
        }
    };
    html! {
        @if left_out > 0 {
            p.note.left-out {
                "To keep this page quick, the details of " (count(left_out, "case"))
                " are left out. Run a case alone with --case NAME to see them."
            }
        }
        .row.columns {
            span.verdict { "verdict" }
            span.name { "case" }
            span.gauge { "CPU, of " span.limit { (Time(limits.cpu)) } }
            span.gauge { "memory, of " span.limit { (limits.memory) } }
        }
        @for batch in cases.chunks(BATCH) {
            @let is_fine = !batch.iter().any(|(_, (_, result))| result.is_trouble());
            .batch[cases.len() > BATCH].fine[is_fine] {
                @for &(position, (name, result)) in batch { (case(position, name, result)) }
            }
        }
    }
}

fn cells(name: &str, result: &CaseResult, limits: &Limits) -> Markup {
    let score = result.score.map(|score| format!("score {}", score.value()));
    let message = result.message.as_deref().and_then(|message| message.lines().next());
    let message = message.map(|line| plain(failure::clip(&escape(line), MESSAGE_WIDTH)));
    let remarks: Vec<_> = score.into_iter().chain(message).collect();
    html! {
        (marks::verdict(result.verdict))
        span.name { (marks::path(name)) }
        @if !remarks.is_empty() { span.remark { (remarks.join(" · ")) } }
        (marks::gauges(result.usage, limits))
    }
}

fn has_evidence(result: &CaseResult) -> bool {
    result.is_trouble()
        || !result.stderr.is_empty()
        || result.output.is_some()
        || result.conversation.is_some()
}
