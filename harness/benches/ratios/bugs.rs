//! How soon `stress` and `shrink` end with a small failing input, for every bug.

use std::env;
use std::path::Path;
use std::time::Duration;

use crate::audit::{self, Outcome};
use crate::catalog::{self, Solution};
use crate::driver::{self, Report};
use crate::race::{Bench, tally};
use crate::{large_inputs, user_folder};

/// How long `stress` searches by default.
const SEARCH_TIME: Duration = Duration::from_secs(10);
const TARGET_PERCENT: usize = 90;
const INFERRED_TARGET_PERCENT: usize = 75;
const INFERRED_ILLEGAL_PERCENT: usize = 5;
const FEW_LINES: usize = 10;
/// The bugs that no input of `FEW_LINES` can show, with the fewest lines that may.
const LEAST_LINES: &[(&str, usize)] = &[
    // A row overflows 64 bits from 20 digits on, and the field is square.
    ("uva10102/row-read-as-a-number", 21),
    // One person must dance 1001 times, and three lines come first.
    ("uva10959/fixed-neighbour-list", 1004),
    // A lower bound. A shortest way fills at most three cells of any 2 by 2, so 257 cells need 12
    // rows of 30; three more lines frame them.
    ("uva532/minutes-in-a-byte", 15),
];

struct Trial {
    outcome: Outcome,
    time: Duration,
    is_met: bool,
    /// Whether the report asks its reader to check the input.
    is_in_doubt: bool,
}

pub fn stress(bench: &Bench) -> bool {
    let has_reference = !env::args().any(|arg| arg == "--no-reference");
    let problems = catalog::problems();
    let bugs = catalog::bugs(&problems);
    let trials: Vec<_> = bugs.iter().map(|bug| stress_one(bench, bug, has_reference)).collect();

    let count = |holds: fn(&Trial) -> bool| trials.iter().filter(|it| holds(it)).count();
    let found = count(|it| it.outcome.lines().is_some());
    let short = count(|it| it.outcome.lines().is_some_and(|lines| lines <= FEW_LINES));
    let quick = count(|it| it.outcome.lines().is_some() && it.time <= SEARCH_TIME);
    let illegal = count(|it| matches!(it.outcome, Outcome::Illegal));
    let shared = count(|it| matches!(it.outcome, Outcome::Shared));
    let blamed = count(|it| matches!(it.outcome, Outcome::ReferenceFault));
    println!("  {} found on a legal input", share(found, trials.len()));
    println!("  {} of those end at {FEW_LINES} lines or fewer", share(short, found));
    println!("  {} of those take at most {SEARCH_TIME:?} with shrinking", share(quick, found));
    println!("  not counted: {illegal} on an illegal input, {blamed} the reference's fault,");
    println!("  and {shared} where the right solutions fail in the same way");

    if user_folder::is_spec_withheld() {
        let reports = count(|it| !matches!(it.outcome, Outcome::NothingSaved));
        let trusted = count(|it| matches!(it.outcome, Outcome::Illegal) && !it.is_in_doubt);
        println!(
            "  {} of the reports are illegal, {trusted} with no doubt shown",
            share(illegal, reports)
        );
        return found * 100 >= trials.len() * INFERRED_TARGET_PERCENT
            && illegal * 100 <= reports * INFERRED_ILLEGAL_PERCENT;
    }
    let is_sound = found > 0 && illegal == 0;
    let is_enough = |part: usize, whole: usize| part * 100 >= whole * TARGET_PERCENT;
    match (has_reference, catalog::given_folder()) {
        (false, _) => is_sound,
        (true, Some(_)) => is_sound && is_enough(found, trials.len()) && is_enough(short, found),
        (true, None) => tally(trials.iter().map(|it| it.is_met)),
    }
}

fn stress_one(bench: &Bench, bug: &Solution, has_reference: bool) -> Trial {
    let stress = |flags: &[&str]| {
        let mut command = user_folder::cpjudge(bench, "stress", bug, has_reference);
        Report::of(command.args(flags).arg("--save").arg(bench.empty_folder("saved")))
    };
    // All is compiled before the clock starts.
    stress(&["--runs", "1", "--shrink-time", "1ms"]);
    let report = stress(&[]);
    let origin = format!("after {} runs", report.json["hunt"]["runs"]);
    grade(bench, bug, &report, Duration::from_secs(5), &origin)
}

fn share(part: usize, whole: usize) -> String {
    format!("{part} of {whole} ({}%)", part * 100 / whole.max(1))
}

pub fn shrink(bench: &Bench) -> bool {
    tally(catalog::bugs(&catalog::problems()).iter().map(|bug| shrink_one(bench, bug)))
}

/// Starts from the first large input on which the solution fails.
fn shrink_one(bench: &Bench, bug: &Solution) -> bool {
    // An example's brute force is quadratic, and cannot answer at the largest size.
    let reference = bug.problem.declared(&["AC"]).find_map(|right| right.file);
    driver::compile(bench, bug, reference.as_deref());
    let shrink = |input: &Path, flags: &[&str]| {
        let mut command = driver::hunt(bench, "shrink", bug);
        command.args(reference.iter().flat_map(|file| [Path::new("--reference"), file]));
        Report::of(command.arg("--input").arg(input).args(flags))
    };
    let judge = |input: &Path| shrink(input, &["--shrink-time", "1ms"]);
    let Some(input) = large_inputs::first_failing(bench, bug.problem, judge) else {
        println!("  MISSED {}: it fails on none of the large inputs", bug.name);
        return false;
    };
    let origin = format!("from {} B (gen {})", input.bytes, input.recipe);
    grade(bench, bug, &shrink(&input.file, &[]), Duration::from_secs(20), &origin).is_met
}

fn grade(bench: &Bench, bug: &Solution, report: &Report, limit: Duration, origin: &str) -> Trial {
    let allowed = LEAST_LINES.iter().find(|it| it.0 == bug.name).map_or(FEW_LINES, |it| it.1);
    let (outcome, time) = (audit::outcome(bench, bug, report), report.time);
    let is_met = outcome.lines().is_some_and(|lines| lines <= allowed) && time <= limit;
    let word = match &outcome {
        Outcome::Found { .. } if is_met => "met",
        Outcome::Found { .. } => "found",
        _ => "MISSED",
    };
    let (seconds, verdict) = (time.as_secs_f64(), report.verdict());
    println!("  {word:6} {:44} {seconds:5.2} s  {verdict:3} {outcome}  {origin}", bug.name);
    let is_in_doubt = report.json["hunt"]["spec_doubts"].get(0).is_some();
    Trial { outcome, time, is_met, is_in_doubt }
}
