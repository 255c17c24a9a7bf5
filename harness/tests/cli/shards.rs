//! `--shard` and `cpjudge merge`.

use std::fs::{self, File};

use serde_json::{Value, json};

use crate::github::{commands, run_on_github};
use crate::icpc::{NEW, package, submit};
use crate::support::{Judged, TestDir};
use crate::workspace::{solver, workspace};

const TEST: &[&str] = &["test", "a.sh", "--tests", "tests"];

/// Five cases, of which `a.sh` fails the second and the third.
fn dir() -> TestDir {
    let dir = TestDir::new();
    dir.case("1", "1", "1").case("2", b"\xff ##[error]x", "2").case("3", "0", "3");
    dir.case("4", "4", "4").case("5", "5", "5").script("a.sh", "cat");
    dir
}

/// Leaves the report in `K.json`.
fn shard(dir: &TestDir, args: &[&str], index: usize, count: usize) -> Judged {
    let judged = dir.judge(&[args, &["--shard", &format!("{index}/{count}")]].concat());
    fs::copy(dir.report(), dir.path(&format!("{index}.json"))).unwrap();
    judged
}

fn without_measurements(mut json: Value) -> Value {
    for problem in json["problems"].as_array_mut().unwrap() {
        for case in problem["cases"].as_array_mut().unwrap() {
            let is_measured = |key: &str| key.ends_with("_ms") || key == "memory_kib";
            case.as_object_mut().unwrap().retain(|key, _| !is_measured(key));
        }
    }
    json
}

/// Asserts that the merged shards equal the whole run. Returns them, and each one's exit code.
#[track_caller]
pub fn merged_like_whole(dir: &TestDir, args: &[&str], count: usize) -> (Judged, Vec<i32>) {
    let codes = (1..=count).map(|index| shard(dir, args, index, count).code).collect();
    let files: Vec<String> = (1..=count).rev().map(|index| format!("{index}.json")).collect();
    let mut merge = vec!["merge", "--junit", "merged.xml"];
    merge.extend(files.iter().map(String::as_str));
    let merged = dir.judge(&merge);
    let whole = dir.judge(&[args, &["--junit", "whole.xml"]].concat());
    merged.exits(whole.code);
    assert_eq!(without_measurements(merged.json.clone()), without_measurements(whole.json));
    let texts = |file| {
        let xml = dir.read(file);
        let xml = roxmltree::Document::parse(&xml).unwrap();
        let texts = xml.descendants().flat_map(|it| [it.attribute("name"), it.text()]);
        texts.flatten().collect::<String>()
    };
    assert_eq!(texts("merged.xml"), texts("whole.xml"));
    (merged, codes)
}

#[test]
fn the_split_is_the_same_in_any_folder_and_with_any_jobs() {
    let (here, there) = (dir(), dir());
    assert_eq!(shard(&here, &[TEST, &["-j1"]].concat(), 1, 2).names(), ["1", "3", "5"]);
    let (solution, tests) = (there.path("a.sh"), there.path("tests"));
    let by_full_paths = ["test", solution.to_str().unwrap(), tests.to_str().unwrap(), "-j3"];
    assert_eq!(shard(&there, &by_full_paths, 2, 2).names(), ["2", "4"]);
    let merged = here.judge(&["merge", "1.json", there.path("2.json").to_str().unwrap()]);
    merged.is(1, &["AC", "WA", "WA", "AC", "AC"]).says("first difference").says("--case 2");
    for bad in ["0/2", "3/2", "1/0", "1", "a/b", "1/99999999999999999999"] {
        here.run(&["test", "--shard", bad]).exits(2).says("expected K/N");
    }
}

#[test]
fn merging_gives_the_whole_run_even_with_empty_shards() {
    let dir = dir();
    assert_eq!(merged_like_whole(&dir, TEST, 7).1, [0, 1, 1, 0, 0, 0, 0]);
    let (merged, _) = merged_like_whole(&dir, &[TEST, &["--fail-fast"]].concat(), 2);
    merged.is(1, &["AC", "WA", "SKIPPED", "SKIPPED", "SKIPPED"]);
    let on_github = run_on_github(&dir, &["merge", "1.json", "2.json"]);
    assert_eq!(commands(&on_github), ["group", "endgroup", "error"]);

    dir.script("b.sh", "exit 3").write("tests/6.in", "");
    merged_like_whole(&dir, &[TEST, &["b.sh"]].concat(), 2).0.exits(2);
    let lenient = [TEST, &["--allow-unchecked", "--case", "[156]"]].concat();
    merged_like_whole(&dir, &lenient, 2).0.exits(0);
}

#[test]
fn a_failure_to_build_is_in_every_shard() {
    let dir = workspace();
    solver(&dir, "one", "oops");
    let (merged, codes) = merged_like_whole(&dir, &["test"], 3);
    merged.has_entries(1, &["CE", "AC"]).says("cannot find value `oops`");
    assert_eq!(codes, [1, 1, 1]);
}

#[test]
fn scores_are_recomputed() {
    let dir = dir();
    let subtasks = json!([{"data": [1, 4], "weight": 30}, {"data": [3, 5], "weight": 70}]);
    let conf = json!({"timelimit": 2000, "memlimit": 65536, "test": subtasks});
    dir.write("toj/conf.json", conf.to_string());
    fs::create_dir(dir.path("toj/res")).unwrap();
    fs::rename(dir.path("tests"), dir.path("toj/res/testdata")).unwrap();
    let (merged, _) = merged_like_whole(&dir, &["test", "toj", "--solution", "a.sh"], 2);
    assert_eq!(merged.json["problems"][0]["score"], 30.0);
    run_on_github(&dir, &["merge", "1.json", "2.json"]).exits(1);
    assert!(dir.read("summary.md").contains("| 30/100 |"));
}

#[test]
fn expectations_are_decided_by_the_merge() {
    let dir = TestDir::new();
    dir.case("1", "1\n", "1").case("2", "2\n", "3").script("tests/a.sh", "cat");
    dir.write("tests/input.spec", "n in 1..9\n");
    let expecting = |verdict| {
        let listing = format!("[[solution]]\npath = 'a.sh'\nexpect = ['{verdict}']");
        dir.write("tests/problem.toml", format!("title = 'A'\n{listing}"));
        let (merged, codes) = merged_like_whole(&dir, &["verify", "tests"], 2);
        assert_eq!(merged.json["validations"][0]["checked"], 2);
        (merged.code, codes)
    };
    assert_eq!(expecting("WA"), (0, vec![0, 0]));
    assert_eq!(expecting("RE"), (1, vec![0, 0]));
    assert_eq!(expecting("AC"), (1, vec![0, 1]));
}

#[test]
fn a_shard_that_could_not_run_a_solution_leaves_its_expectation_open() {
    let dir = package("limits: {time_limit: 5}", &["secret/1", "secret/2"]);
    dir.write("p/submissions/wrong_answer/a.odd", "echo no");
    for (index, runtime) in [(1, "no-such-runtime"), (2, "sh")] {
        let language = format!("runtime = ['{runtime}']\nrun = ['{{runtime}}', '{{source}}']");
        dir.write("cpjudge.toml", format!("[language.odd]\nextensions = ['odd']\n{language}"));
        shard(&dir, &["verify", "p"], index, 2);
    }
    dir.judge(&["merge", "1.json", "2.json"]).is(2, &["SKIPPED", "WA"]);
}

#[test]
fn shards_of_a_package_agree_on_its_constants_and_may_be_saved_with_a_mark() {
    let dir = package(&format!("{NEW}constants: {{n: 1}}"), &["secret/1", "secret/2"]);
    submit(&dir, "accepted/a", "echo $x # {{n}}");
    merged_like_whole(&dir, &["verify", "p"], 2).0.exits(0);
    dir.write("1.json", format!("\u{feff}{}", dir.read("1.json").replace('\n', "\r\n")));
    dir.judge(&["merge", "1.json", "2.json"]).exits(0);
    shard(dir.write("p/problem.yaml", format!("{NEW}constants: {{n: 2}}")), &["verify", "p"], 2, 2);
    dir.judge(&["merge", "1.json", "2.json"]).exits(2).says("different solutions");
}

#[test]
fn a_missing_repeated_or_mismatched_shard_is_refused() {
    let dir = dir();
    let refuses = |why: &str| {
        let merged = dir.judge(&["merge", "1.json", "2.json"]);
        assert_eq!(merged.exits(2).says(why).json["complete"], false);
    };
    shard(&dir, TEST, 1, 2);
    dir.judge(&["merge", "1.json"]).exits(2).says("missing for shard 2/2");
    fs::copy(dir.path("1.json"), dir.path("2.json")).unwrap();
    refuses("shard 1/2 is repeated");
    shard(&dir, TEST, 2, 3);
    refuses("different numbers of shards");
    shard(&dir, &[TEST, &["--time-limit", "9"]].concat(), 2, 2);
    refuses("different settings");
    shard(&dir, &[TEST, &["--command", "cat"]].concat(), 2, 2);
    refuses("different problems");
    shard(dir.script("a.sh", "cat -"), TEST, 2, 2);
    refuses("different solutions");
    shard(dir.case("3", "3", "3"), TEST, 2, 2);
    refuses("different cases");
    shard(&dir, &["test", "absent.sh"], 2, 2);
    refuses("incomplete: absent.sh");
}

#[test]
fn a_file_that_is_no_sound_shard_report_is_refused() {
    let dir = dir();
    let sound = shard(&dir, TEST, 1, 1).json;
    let edited = |pointer: &str, value: Value| {
        let mut json = sound.clone();
        *json.pointer_mut(pointer).unwrap() = value;
        json.to_string()
    };
    for (text, why) in [
        ("[".repeat(100_000), "not a report"),
        (String::new(), "not a report"),
        (dir.judge(TEST).json.to_string(), "without --shard"),
        (edited("/complete", json!(false)), "interrupted"),
        (edited("/shard/record_version", json!(0)), "another version"),
        (edited("/shard/record", json!("{}")), "damaged"),
        (edited("/shard/count", json!(0)), "damaged"),
        (edited("/problems/0/cases/1/verdict", json!("AC")), "edited"),
    ] {
        dir.write("bad.json", text).run(&["merge", "bad.json"]).exits(2).says(why);
    }
    File::create(dir.path("bad.json")).unwrap().set_len(257 << 20).unwrap();
    dir.run(&["merge", "bad.json"]).exits(2).says("larger than the limit of 256 MiB");
    dir.run(&["merge", "tests"]).exits(2).says("not a regular file");
}

#[test]
fn shards_with_different_checks_of_a_saved_case_are_refused() {
    let dir = dir();
    dir.write("tests/stress-0123abcd.in", "6");
    shard(&dir, TEST, 1, 2);
    dir.write("tests/stress-0123abcd.check", "null");
    shard(&dir, TEST, 2, 2);
    dir.judge(&["merge", "1.json", "2.json"]).exits(2).says("different cases");
}
