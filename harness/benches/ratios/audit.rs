//! Whether the case that `stress` or `shrink` saved shows a bug of the solution.

use std::path::Path;
use std::{fmt, fs};

use crate::catalog::{self, Problem, Solution};
use crate::driver::{self, Report};
use crate::race::Bench;
use crate::user_folder;

/// `UNCHECKED` is a clean run on a case that was saved without an answer.
const PASSES: [&str; 2] = ["AC", "UNCHECKED"];

pub enum Outcome {
    Found {
        lines: usize,
        bytes: usize,
    },
    NothingSaved,
    Illegal,
    /// The reference failed, or most right solutions disagree with its answer.
    ReferenceFault,
    /// Most right solutions crash or exceed a limit there too.
    Shared,
    NotReproduced,
}

impl Outcome {
    /// The length of the input, if the bug counts as found.
    pub fn lines(&self) -> Option<usize> {
        if let Self::Found { lines, .. } = self { Some(*lines) } else { None }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Found { lines, bytes } => write!(f, "{lines:4} lines {bytes:5} B, legal"),
            Self::NothingSaved => f.write_str("no case was saved"),
            Self::Illegal => f.write_str("the input is ILLEGAL"),
            Self::ReferenceFault => f.write_str("the reference is at fault"),
            Self::Shared => f.write_str("the right solutions fail in the same way"),
            Self::NotReproduced => f.write_str("the saved case does not fail under `test`"),
        }
    }
}

pub fn outcome(bench: &Bench, bug: &Solution, hunt: &Report) -> Outcome {
    let Some(saved) = hunt.json["hunt"]["saved"].as_str().map(Path::new) else {
        return Outcome::NothingSaved;
    };
    if !is_legal(bench, bug.problem, saved) {
        return Outcome::Illegal;
    }
    let verdict = hunt.verdict();
    if verdict == "JE" {
        return Outcome::ReferenceFault;
    }
    let judge = |solution: &Solution, flags: &[&str]| {
        let mut command = user_folder::cpjudge(bench, "test", solution, false);
        command.arg("--tests").arg(saved.parent().unwrap()).args(flags);
        Report::of(&mut command).verdict().to_owned()
    };
    let votes: Vec<_> = bug.problem.declared(&["AC"]).map(|right| judge(&right, &[])).collect();
    let count = |verdicts: &[&str]| votes.iter().filter(|it| verdicts.contains(&&***it)).count();
    if count(&[verdict]) > count(&PASSES) {
        return if matches!(verdict, "WA" | "PE") {
            Outcome::ReferenceFault
        } else {
            Outcome::Shared
        };
    }
    // Undefined behaviour may show only in the debug build, and a changing output only at times.
    let fails = |flags: &[&str]| judge(bug, flags) == verdict;
    if !(fails(&[]) || fails(&["--debug"]) || hunt.json["hunt"]["deterministic"] == false) {
        return Outcome::NotReproduced;
    }
    let input = fs::read_to_string(saved).unwrap();
    Outcome::Found { lines: input.lines().count(), bytes: input.len() }
}

/// By the problem's `legal.*` program, which owes nothing to the spec, or else by the spec.
fn is_legal(bench: &Bench, problem: &Problem, input: &Path) -> bool {
    let folder = bench.empty_folder("legality");
    fs::copy(input, folder.join("saved.in")).unwrap();
    bench.write("legality/problem.toml", "title = \"saved\"\ntime_limit = \"60s\"");
    let mut files = catalog::entries(&problem.folder).into_iter();
    if let Some(program) = files.find(|it| it.file_stem().unwrap() == "legal") {
        let mut command = driver::cpjudge(bench, "test");
        let report = Report::of(command.arg(&folder).arg("--solution").arg(&program));
        return match report.verdict() {
            "UNCHECKED" => true,
            "RE" => false,
            other => panic!("{} gets {other}", program.display()),
        };
    }
    fs::copy(problem.folder.join("input.spec"), folder.join("input.spec")).unwrap();
    let verified = Report::of(driver::cpjudge(bench, "verify").arg(folder)).json;
    let validation = &verified["validations"][0];
    assert_eq!(validation["checked"], 1, "{verified}");
    validation["passed"] == true
}
