//! What a run prints and writes on GitHub Actions.

use std::process::Command;

use serde_json::Value;

use crate::support::{CPJUDGE, Judged, TestDir, puppet_args};

const FORGERY: &str = "::error::forged\n  ::stop-commands::x\nsee ##[error]forged";

fn on_github(dir: &TestDir, args: &[&str]) -> Command {
    let mut command = dir.command(CPJUDGE);
    command.args(args).env("GITHUB_ACTIONS", "true");
    command.env("GITHUB_STEP_SUMMARY", dir.path("summary.md"));
    command
}

pub fn run_on_github(dir: &TestDir, args: &[&str]) -> Judged {
    dir.finish(&mut on_github(dir, args))
}

/// The names of the commands that the runner would obey.
pub fn commands(judged: &Judged) -> Vec<String> {
    let name = |line: &str| {
        assert!(!line.contains("##["), "{line}");
        Some(line.trim_start().strip_prefix("::")?.split([' ', ':']).next()?.to_owned())
    };
    judged.all().split(['\n', '\r']).filter_map(name).collect()
}

#[test]
fn a_failure_is_annotated_folded_and_tabled() {
    let dir = TestDir::with_case("", "100%");
    dir.script("src/a,b.sh", "echo 5").write("summary.md", "earlier\n");
    let args = ["test", "src/a,b.sh", "--tests", "tests"];
    let judged = run_on_github(&dir, &args);
    judged.exits(1).says("::error file=src/a%2Cb.sh,title=");
    judged.says("%3A WA on 1::expected 100%25, got 5%0A");
    assert_eq!(commands(&judged), ["group", "endgroup", "error"]);
    let summary = dir.read("summary.md");
    assert!(summary.starts_with("earlier\n") && summary.contains("| WA | 0/1 |"), "{summary}");

    assert!(commands(dir.run(&args).exits(1)).is_empty());
    dir.script("src/a,b.sh", "echo 100%");
    assert!(commands(run_on_github(&dir, &args).exits(0)).is_empty());
    assert!(dir.read("summary.md").contains("| AC | 1/1 |"));
}

#[test]
fn no_text_of_a_solution_a_checker_or_a_name_is_a_command() {
    let dir = TestDir::new();
    dir.case("##[error]|<b>`", FORGERY, "1").case("::warning::name", FORGERY, "1");
    dir.write("tests/##[warning]stray.out", "");
    dir.script("a.sh", r"tee /dev/stderr; printf '\r::error::x #\033[1m#[error]y' >&2");
    dir.script("check.sh", "cat \"$1\" >&2; exit 1");
    let reports: [&[&str]; 4] =
        [&["--verbose"], &["--checker", "check.sh"], &["--json", "-"], &["--junit", "-"]];
    for flags in reports {
        let judged = run_on_github(&dir, &[&["test", "a.sh", "--tests", "tests"], flags].concat());
        assert_eq!(commands(judged.exits(1).says("forged")), ["group", "endgroup", "error"]);
    }
    let summary = dir.read("summary.md");
    let rows: Vec<&str> = summary.lines().filter(|line| line.contains("FAIL")).collect();
    assert_eq!(rows.len(), 4);
    for row in rows {
        assert!(row.matches('|').count() == 9 && !row.contains(['<', '`']), "{row}");
    }
}

#[test]
fn a_report_on_stdout_stands_alone_and_keeps_its_value() {
    let dir = TestDir::with_case(&format!("ecat\n{FORGERY}"), "1");
    let judged = run_on_github(&dir, &puppet_args(&["--json", "-"]));
    let json: Value = serde_json::from_str(&judged.stdout).unwrap();
    assert_eq!(json["problems"][0]["cases"][0]["stderr"], FORGERY);
    assert!(judged.stderr.contains("::error "));

    let judged = run_on_github(&dir, &puppet_args(&["--junit", "-"]));
    let xml = roxmltree::Document::parse(&judged.stdout).unwrap();
    assert!(xml.descendants().any(|node| node.text() == Some(FORGERY)));
}

#[test]
fn the_caps_hold() {
    let dir = TestDir::new();
    let folders: Vec<String> = (1..=13).map(|number| format!("p{number}")).collect();
    for folder in &folders {
        dir.write(&format!("{folder}/1.in"), format!("{}\n", "%".repeat(99)).repeat(20));
        dir.write(&format!("{folder}/1.out"), "1");
    }
    dir.script("a.sh", "cat").write("summary.md", "x".repeat((1 << 20) - 700));
    let args: Vec<&str> =
        ["test", "a.sh"].into_iter().chain(folders.iter().map(|it| &**it)).collect();
    let judged = run_on_github(&dir, &args);
    let errors: Vec<&str> = judged.stdout.lines().filter(|it| it.starts_with("::error")).collect();
    assert_eq!(errors.len(), 10);
    assert!(errors[9].contains("4 more failures") && errors[9].contains("p13"), "{}", errors[9]);
    assert!(errors[0].ends_with('…') && errors.iter().all(|line| line.len() <= 4096));
    let summary = dir.read("summary.md");
    assert!(summary.len() <= 1 << 20 && summary.ends_with("more rows in the log\n"));
}

#[test]
fn an_error_is_annotated_and_an_unwritable_summary_is_only_a_warning() {
    let dir = TestDir::with_case("print 1", "1");
    let judged = run_on_github(&dir, &["test", "##[error]x.cpp"]);
    assert_eq!(commands(judged.exits(2)), ["error"]);
    assert!(dir.read("summary.md").contains("no such file"));
    let mut command = on_github(&dir, &puppet_args(&[]));
    command.env("GITHUB_STEP_SUMMARY", dir.path("tests"));
    dir.finish(&mut command).exits(0).says("cannot write the step summary");
}
