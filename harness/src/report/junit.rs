//! The JUnit XML report: a suite per problem, a test per case.

use std::io::Write;
use std::time::Duration;

use anyhow::Result;
use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use super::details::{self, title};
use super::github::{self, command};
use super::{Rerun, failure, search};
use crate::report::Run;
use cpjudge_core::model::{Conclusion, Outcome, Validation, Verdict};
use cpjudge_core::text::{escape, plain};

pub fn write(run: &Run, rerun: &Rerun, target: &mut dyn Write) -> Result<()> {
    let mut report = Report::new("cpjudge");
    report.set_time(run.ending.elapsed);
    let doubts = run.search().map(search::doubts).unwrap_or_default();
    let suite_of = |outcome| suite(outcome, &title(outcome, &run.outcomes), &doubts, rerun);
    report.add_test_suites(run.outcomes.iter().map(suite_of));
    report.add_test_suites(run.validations.iter().map(validation));
    // Readers go by the tests alone, so a run that broke off needs a test that says so.
    let interruption = run.ending.interrupted.map(|_| "interrupted: this run is incomplete");
    if let Some(error) = run.ending.error.as_deref().or(interruption) {
        let mut suite = TestSuite::new("cpjudge");
        let status = unsuccessful(Verdict::JudgeError, error, &[error.into()]);
        suite.set_time(Duration::ZERO).add_test_case(test("cpjudge", "(run)", status));
        report.add_test_suite(suite);
    }
    let xml = report.to_string()?;
    let xml = if github::is_active() { command::defused_xml(&xml) } else { xml };
    Ok(target.write_all(xml.as_bytes())?)
}

fn suite(outcome: &Outcome, name: &str, doubts: &[String], rerun: &Rerun) -> TestSuite {
    let mut suite = TestSuite::new(name);
    suite.set_time(outcome.results.iter().map(|result| result.usage.wall).sum());
    if let Some(expected) = outcome.entry.expected() {
        // Cases that a wrong solution fails as it should are no failures of the run.
        let message = format!(
            "{}; got {}",
            outcome.breach.clone().unwrap_or(format!("expected {expected}")),
            outcome.verdict()
        );
        let status = match outcome.conclusion {
            Conclusion::Passed => TestCaseStatus::success(),
            Conclusion::Excused | Conclusion::Incomplete => skipped(&message),
            Conclusion::Failed => {
                unsuccessful(outcome.verdict(), &message, &details::rows(outcome, name, rerun))
            }
            Conclusion::Undecided => {
                unsuccessful(Verdict::JudgeError, &message, &details::rows(outcome, name, rerun))
            }
        };
        suite.add_test_case(test(name, &format!("gets {expected}"), status));
        return suite;
    }
    if let Err(error) = &outcome.entry.programs {
        let status = unsuccessful(error.verdict(), &error.message, &failure::of_setup_error(error));
        suite.add_test_case(test(name, "(build)", status));
    }
    if let Some(verdict) = outcome.rejection() {
        let status = unsuccessful(verdict, details::REJECTED_BY_GRADER, &[]);
        suite.add_test_case(test(name, "(grader)", status));
    }
    if let Some(doubt) = outcome.doubt() {
        let status = match outcome.conclusion {
            Conclusion::Passed => skipped(&doubt),
            _ => unsuccessful(Verdict::Unchecked, &doubt, &[]),
        };
        suite.add_test_case(test(name, "(missing cases)", status));
    }
    for (case, result) in outcome.cases() {
        let message = result.message.as_deref().unwrap_or(result.verdict.in_words());
        let is_allowed = outcome.conclusion != Conclusion::Undecided;
        let status = match result.verdict {
            Verdict::Accepted => TestCaseStatus::success(),
            Verdict::Skipped => skipped(message),
            Verdict::Unchecked if is_allowed || result.is_blessed => skipped(message),
            verdict => {
                let mut rows = failure::of_case(result);
                rows.extend_from_slice(doubts);
                rows.push(format!("rerun: {}", rerun.command(&outcome.entry, case)));
                unsuccessful(verdict, message, &rows)
            }
        };
        let mut test = test(name, case, status);
        test.set_time(result.usage.wall);
        if !result.stderr.is_empty() {
            test.set_system_err(plain(result.stderr.joined()));
        }
        suite.add_test_case(test);
    }
    suite
}

fn validation(validation: &Validation) -> TestSuite {
    let name = escape(format!("{}, {}", validation.problem, validation.validator));
    let complaints =
        validation.fault.iter().chain(validation.invalid.iter().map(|invalid| &invalid.1));
    let complaints: Vec<String> = complaints.cloned().collect();
    let first = complaints.first().map_or("not run", String::as_str);
    let status = match validation.conclusion {
        Conclusion::Passed => TestCaseStatus::success(),
        Conclusion::Excused | Conclusion::Incomplete => skipped(first),
        _ => unsuccessful(Verdict::JudgeError, first, &complaints),
    };
    let mut suite = TestSuite::new(&name);
    suite.set_time(Duration::ZERO).add_test_case(test(&name, "inputs are valid", status));
    suite
}

fn test(suite: &str, name: &str, status: TestCaseStatus) -> TestCase {
    let mut test = TestCase::new(escape(name), status);
    test.set_classname(suite).set_time(Duration::ZERO);
    test
}

fn skipped(message: &str) -> TestCaseStatus {
    let mut status = TestCaseStatus::skipped();
    status.set_message(plain(message));
    status
}

fn unsuccessful(verdict: Verdict, message: &str, rows: &[String]) -> TestCaseStatus {
    let mut status = TestCaseStatus::non_success(match verdict {
        Verdict::JudgeError | Verdict::Unchecked => NonSuccessKind::Error,
        _ => NonSuccessKind::Failure,
    });
    let summary = format!("{verdict}: {}", plain(message.lines().next().unwrap_or_default()));
    status.set_type(verdict.code()).set_message(summary).set_description(plain(rows.join("\n")));
    status
}
