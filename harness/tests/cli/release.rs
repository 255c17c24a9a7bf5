//! What the first release wrote and accepted still opens, and means the same. See `tests/release-1`.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use serde::Deserialize;
use serde_json::Value;

use crate::support::{TestDir, has_sandbox};
use crate::workspace::workspace;

const RELEASE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/release-1");

/// Measurements, text for people, and what goes by the kernel or the generator: only their types last.
const FREE_FIELDS: &[&str] = &[
    "cpu_ms",
    "wall_ms",
    "memory_kib",
    "message",
    "error",
    "stderr",
    "unsupported",
    "not_enforced",
    "record",
    "record_version",
    "checksum",
    "runs",
    "seed",
];

#[derive(Deserialize)]
struct Inputs {
    valid: Vec<String>,
    invalid: Vec<String>,
}

fn released(name: &str) -> String {
    fs::read_to_string(format!("{RELEASE}/{name}")).unwrap()
}

fn report(name: &str) -> Value {
    serde_json::from_str(&released(&format!("reports/{name}.json"))).unwrap()
}

fn rows(name: &str) -> Vec<String> {
    released(name).lines().filter(|line| !line.starts_with('#')).map(Into::into).collect()
}

fn words(line: &str) -> Vec<&str> {
    line.split_whitespace().collect()
}

/// A folder with a copy of the release's files.
fn dir() -> TestDir {
    let dir = TestDir::new();
    dir.finish(dir.command("cp").args(["-R", &format!("{RELEASE}/."), "."])).exits(0);
    dir
}

/// `new` may have further fields.
fn assert_holds(new: &Value, old: &Value, place: &str) {
    assert_eq!(kind(new), kind(old), "{place}");
    match old {
        _ if FREE_FIELDS.contains(&place.rsplit('.').next().unwrap()) => {}
        Value::Object(fields) => {
            for (name, old) in fields {
                let new = new.get(name).unwrap_or_else(|| panic!("{place}.{name} is gone"));
                assert_holds(new, old, &format!("{place}.{name}"));
            }
        }
        Value::Array(items) => {
            assert_eq!(new.as_array().unwrap().len(), items.len(), "{place}: {new:#}");
            for (index, old) in items.iter().enumerate() {
                assert_holds(&new[index], old, &format!("{place}[{index}]"));
            }
        }
        _ => assert_eq!(new, old, "{place}"),
    }
}

fn kind(value: &Value) -> &'static str {
    match value {
        Value::Null => "null",
        Value::Bool(_) => "boolean",
        Value::Number(number) if number.is_f64() => "real",
        Value::Number(_) => "integer",
        Value::String(_) => "string",
        Value::Array(_) => "array",
        Value::Object(_) => "object",
    }
}

/// The place of each field, and again with its type unless it is null.
fn fields(value: &Value, place: &str) -> BTreeSet<String> {
    let mut found = BTreeSet::from([place.to_owned()]);
    // Whether times fit a curve goes by the clock. `memory_growth` has the same fields.
    if value.is_null() || place.ends_with("time_growth") || place.ends_with("rival") {
        return found;
    }
    found.insert(format!("{place}: {}", kind(value)));
    for (name, inner) in value.as_object().into_iter().flatten() {
        found.extend(fields(inner, &format!("{place}.{name}")));
    }
    for item in value.as_array().into_iter().flatten() {
        found.extend(fields(item, &format!("{place}[]")));
    }
    found
}

#[test]
fn each_run_has_its_exit_code_and_all_that_its_report_held() {
    for row in rows("runs.txt") {
        let [name, code, args @ ..] = &words(&row)[..] else { panic!("{row}") };
        let judged = if *name == "-" { dir().run(args) } else { dir().judge(args) };
        assert_eq!(judged.code.to_string(), *code, "{row}\n{}", judged.all());
        if *name != "-" {
            assert_holds(&judged.json, &report(name), name);
        }
    }
}

#[test]
fn the_report_of_scale_has_all_its_fields() {
    let dir = dir();
    let judged = dir.judge(&words(
        "scale growing/hoard.rs --spec growing/input.spec --time 60 --time-limit 20",
    ));
    let (new, old) = (fields(&judged.exits(1).json, ""), fields(&report("scale"), ""));
    assert_eq!(old.difference(&new).collect::<Vec<_>>(), [""; 0]);
    let judged = dir.judge(&words("scale obey --spec nowhere"));
    assert_holds(&judged.exits(2).json, &report("scale-error"), "scale-error");
}

#[test]
fn each_spec_takes_and_refuses_the_same_inputs() {
    let specs: BTreeMap<String, Inputs> =
        serde_json::from_str(&released("specs/inputs.json")).unwrap();
    for (name, Inputs { mut valid, invalid }) in specs {
        let dir = TestDir::new();
        dir.write("tests/input.spec", released(&format!("specs/{name}.spec")));
        dir.write("tests/problem.toml", "title = 'A spec'\nreference = '../quiet'")
            .script("quiet", "");
        valid.push(dir.run(&["gen", "tests"]).exits(0).stdout.clone());
        for (number, input) in invalid.iter().chain(&valid).enumerate() {
            dir.case(&number.to_string(), input, "");
        }
        let judged = dir.judge(&["verify", "tests"]);
        let validation = &judged.json["validations"][0];
        assert_eq!(validation["checked"], valid.len() + invalid.len(), "{}", judged.all());
        let refused = validation["invalid"].as_array().unwrap().iter();
        let refused: Vec<usize> =
            refused.map(|it| it["name"].as_str().unwrap().parse().unwrap()).collect();
        assert_eq!(refused, (0..invalid.len()).collect::<Vec<_>>(), "{name}\n{}", judged.all());
    }
}

#[test]
fn the_keys_that_no_json_shows_keep_their_meaning() {
    let dir = dir();
    dir.run(&["new", "fresh"]).exits(0);
    assert_eq!(dir.read("fresh/main.toy"), released("toy/template.toy"));
    let page = dir.run(&words("test obey --tests limits --case close --html -"));
    page.exits(0).says("Limits and comparing");

    let dir = workspace();
    dir.write("problems/one/problem.toml", released("files/problem.toml"));
    dir.write("problems/two/problem.toml", released("limits/problem.toml"));
    dir.run(&["list"])
        .exits(0)
        .says("Named files")
        .says("500 ms")
        .says("https://example.com/limits");
    dir.run(&["test", "one"]).exits(2).says("`count`");
    dir.run(&["bundle", "two"]).exits(0).says("fn main()");
}

#[test]
fn the_users_own_file_chooses_the_sandbox_and_what_it_may_read() {
    let dir = TestDir::new();
    dir.write("../config/cpjudge/cpjudge.toml", released("own/cpjudge.toml")).write("a.paths", "");
    for (case, name) in [("1", "../config/cpjudge/shared/table"), ("2", "private")] {
        dir.write(name, "7").case(case, dir.path(name).to_str().unwrap(), "7");
    }
    if has_sandbox() {
        let judged = dir.judge(&["test", "a.paths"]);
        assert_eq!(judged.is(1, &["AC", "RE"]).json["sandbox"]["mode"], "strict");
    }
}

/// Arguments are read in order, so `--help` is reached only if all before it are accepted.
#[test]
fn every_flag_and_value_is_accepted() {
    let dir = TestDir::new();
    for row in rows("flags.txt") {
        let (commands, alternatives) = row.split_once(':').unwrap();
        for command in words(commands) {
            for args in alternatives.split('|') {
                let asked = dir.run(&words(&format!("{command} {args} --help")));
                asked.exits(0).says(&format!("Usage: cpjudge {command}"));
            }
        }
    }
    for line in ["-h", "--help", "-V", "--version", "help", "help test", "list -h"] {
        dir.run(&words(line)).exits(0).says("cpjudge");
    }
    for line in [
        "test --no-such-flag --help",
        "test --compare no-such-value --help",
        "completions dos --help",
    ] {
        dir.run(&words(line)).exits(2);
    }
}
