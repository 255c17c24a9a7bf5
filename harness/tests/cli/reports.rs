//! JSON and JUnit.

use std::fs;

use serde_json::{Value, json};

use crate::support::{CPJUDGE, IS_POSIX, NO_SANDBOX, PUPPET, TestDir, puppet_args};

#[test]
fn json_on_stdout_stands_alone_and_has_the_promised_fields() {
    let judged = TestDir::with_case("print 12|", "13\n").run(&puppet_args(&["--json", "-"]));
    assert!(judged.exits(1).stderr.contains("expected 13, got 12"));
    let mut report: Value = serde_json::from_str(&judged.stdout).unwrap();
    assert_eq!(report.as_object_mut().unwrap().remove("sandbox").unwrap()["mode"], "standard");
    for figure in ["cpu_ms", "wall_ms", "memory_kib"] {
        let case = report["problems"][0]["cases"][0].as_object_mut().unwrap();
        assert!(case.remove(figure).unwrap().as_f64() > Some(0.0));
    }
    let case = json!({"name": "1", "verdict": "WA", "message": "expected 13, got 12",
        "mismatch": {"line": 1, "column": 2}});
    let problem = json!({"id": "tests", "solution": *PUPPET, "passed": false, "verdict": "WA",
        "cases": [case]});
    assert_eq!(
        report,
        json!({"schema": 1, "passed": false, "complete": true, "problems": [problem]})
    );
}

#[test]
fn junit_is_valid_whatever_a_solution_prints() {
    let nasty = "%1b[31mred%1b[0m %00 ]]> <& %ef%bf%bf %ff end%1b[3";
    let dir = TestDir::new();
    dir.case("1", "", "").case("2<&\"", format!("print {nasty}\neprint {nasty}"), "x");
    dir.write("tests/3.in", "");
    dir.puppet(&["--junit", "out/junit.xml"]).exits(2);
    let xml = dir.read("out/junit.xml");
    let document = roxmltree::Document::parse(&xml).unwrap();
    let tests: Vec<_> = (document.descendants().filter(|node| node.has_tag_name("testcase")))
        .map(|test| {
            assert!(test.has_attribute("time") && test.attribute("classname") == Some("tests"));
            let status = test.first_element_child().map(|child| child.tag_name().name());
            (test.attribute("name").unwrap(), status)
        })
        .collect();
    assert_eq!(tests, [("1", None), ("2<&\"", Some("failure")), ("3", Some("error"))]);
    let stderr = document.descendants().find(|node| node.has_tag_name("system-err")).unwrap();
    assert_eq!(stderr.text(), Some(r"red \0 ]]> <& \u{ffff} \xff end"));
}

#[test]
fn an_error_replaces_an_earlier_pass() {
    let dir = TestDir::with_case("", "");
    let reports = ["--json", "r.json", "--junit", "r.xml"];
    dir.run(&puppet_args(&reports)).exits(0);
    dir.run(&puppet_args(&[&reports[..], &["--case", "none"]].concat())).exits(2);
    let report: Value = serde_json::from_str(&dir.read("r.json")).unwrap();
    assert_eq!(
        (&report["passed"], &report["error"]),
        (&json!(false), &json!("no case matches `none`"))
    );
    assert!(dir.read("r.xml").contains("<error"));
}

#[test]
fn a_report_that_cannot_be_written_is_an_error() {
    let dir = TestDir::with_case("", "");
    for path in ["tests", "tests/1.in/r.json", "/dev/full"] {
        dir.run(&puppet_args(&["--json", path])).exits(2).says(&format!("cannot write {path}"));
    }
}

#[test]
fn a_write_that_fails_half_way_leaves_the_old_report() {
    let dir = TestDir::new();
    for number in 0..20 {
        dir.case(&number.to_string(), "", "");
    }
    dir.write("out/r.json", "old");
    let mut shell = dir.command("sh");
    shell.args(["-c", "trap '' XFSZ; ulimit -f 1 && exec \"$@\"", "sh", CPJUDGE]);
    dir.finish(shell.args(puppet_args(&["--json", "out/r.json"]))).exits(2).says("cannot write");
    assert_eq!(dir.read("out/r.json"), "old");
    assert_eq!(fs::read_dir(dir.path("out")).unwrap().count(), 1);
}

#[test]
fn a_closed_stdout_changes_no_verdict() {
    let dir = TestDir::with_case("print 1", "2");
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    dir.finish(dir.judge_command(&puppet_args(&[])).stdout(writer)).is(1, &["WA"]);
}

#[test]
fn reports_overwrite_neither_each_other_nor_a_log() {
    let dir = TestDir::with_case("", "");
    dir.run(&puppet_args(&["--json", "r", "--junit", "./r"])).exits(2).says("the same place");
    let log = fs::File::options().append(true).open(dir.write("log", "earlier\n").path("log"));
    let mut command = dir.command(CPJUDGE);
    dir.finish(command.args(puppet_args(&["--json", "/dev/stderr"])).stderr(log.unwrap())).exits(0);
    let warning = if IS_POSIX { NO_SANDBOX } else { "" };
    assert!(dir.read("log").starts_with(&format!("earlier\n{warning}{{")));
}

#[test]
fn a_terminal_report_that_is_lost_is_an_error() {
    let dir = TestDir::with_case("", "");
    let full = fs::File::options().write(true).open("/dev/full").unwrap();
    dir.finish(dir.command(CPJUDGE).args(puppet_args(&[])).stdout(full))
        .exits(2)
        .says("cannot write");
}
