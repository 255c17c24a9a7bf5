//! `--objective`: totals, ranks, the best scores, and where a score comes from.

use serde_json::{Value, json};

use crate::support::{Judged, TestDir};

const BEST: &str = "tests/.scores/best.json";
const TESTER: &str = r#"
use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};
fn main() {
    let secret: u32 = std::io::read_to_string(std::io::stdin()).unwrap().trim().parse().unwrap();
    let args: Vec<String> = std::env::args().skip(1).collect();
    let mut command = Command::new(&args[0]);
    command.args(&args[1..]).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let (mut to, from) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    for (turn, line) in BufReader::new(from).lines().map(Result::unwrap).enumerate() {
        println!("{line}");
        let Ok(guess) = line.parse::<u32>() else { break };
        let _ = writeln!(to, "{}", if guess == secret { "yes" } else { "no" });
        if guess == secret {
            child.wait().unwrap();
            return eprintln!("Score = {}", turn + 1);
        }
    }
    let _ = child.kill();
    eprintln!("not found\nScore = 0");
}"#;

/// The inputs are 10 and 20, and an output is its own score.
fn dir() -> TestDir {
    let dir = TestDir::new();
    dir.write("tests/a.in", "10\n").write("tests/b.in", "20\n");
    dir.script("score", "grep -qx '[0-9]*' $2 || exit 1; echo points $(cat $2) >&2; exit 7");
    dir.script("same", "cat").script("twice", "read n; echo $((2 * n))");
    dir.script("fails", "read n; [ $n = 10 ] && echo 1 || echo bad");
    dir
}

fn test(dir: &TestDir, objective: &str, args: &[&str]) -> Judged {
    dir.judge(&[&["test", "--checker", "score", "--objective", objective], args].concat())
}

fn totals(judged: &Judged) -> Value {
    judged.json["problems"].as_array().unwrap().iter().map(|it| it["score"].clone()).collect()
}

fn of_cases(judged: &Judged, field: &str) -> Value {
    judged.cases().iter().map(|case| case[field].clone()).collect()
}

#[track_caller]
fn row(judged: &Judged, name: &str) -> String {
    let mut rows = judged.stdout.lines().map(|line| line.split_whitespace().collect::<Vec<_>>());
    let row = rows.find(|words| words.first() == Some(&name));
    row.unwrap_or_else(|| panic!("no row {name} in\n{}", judged.all()))[1..].join(" ")
}

#[test]
fn solutions_are_ranked_and_a_failure_never_helps() {
    let dir = dir();
    let lowest = test(&dir, "min", &["twice", "fails", "same", "--html", "r.html"]);
    assert_eq!(totals(lowest.has_entries(1, &["AC", "WA", "AC"])), json!([60.0, null, 30.0]));
    assert_eq!(row(&lowest, "b"), "40 WA 20");
    assert_eq!(row(&lowest, "rank"), "2 - 1");
    assert_eq!(row(&lowest, "relative"), "27.50% 50.00% 55.00%");
    let page = dir.read("r.html");
    assert!(page.contains("lower is better") && page.contains("rank</th><td></td><td>2</td>"));

    let highest = test(&dir, "max", &["twice", "fails", "same"]);
    assert_eq!(totals(&highest), json!([60.0, 1.0, 30.0]));
    assert_eq!(row(&highest, "rank"), "1 3 2");
}

#[test]
fn a_run_is_compared_with_the_best_of_its_own_cases() {
    let dir = dir();
    test(&dir, "min", &["twice"]).is(0, &["AC", "AC"]).never_says("change");
    let part = test(&dir, "min", &["same", "--case", "a"]);
    assert_eq!((row(&part, "total"), row(&part, "change")), ("20 10".into(), "-10, better".into()));
    let again = test(&dir, "min", &["twice"]);
    assert_eq!(of_cases(again.never_says("warning"), "best"), json!([10.0, 40.0]));
    assert_eq!(row(&again, "change"), "+10, worse");

    // The same input with CRLF keeps its best, and a new one under an old name has none.
    dir.write("tests/a.in", "10\r\n").write("tests/b.in", "21\n");
    let changed = test(&dir, "min", &["same"]);
    assert_eq!(of_cases(&changed, "best"), json!([10.0, null]));
    assert_eq!(row(&changed, "change"), "none on 1 case");
    assert_eq!(of_cases(&test(&dir, "max", &["same"]), "best"), json!([null, null]));
}

#[test]
fn a_damaged_or_newer_file_is_an_error_and_is_kept() {
    let dir = dir();
    for (text, cause) in [
        (r#"{"version": 1, "best": [{"inp"#, "is damaged"),
        ("", "is damaged"),
        (r#"{"version": 1}"#, "is damaged"),
        (r#"{"version": 2}"#, "has version 2"),
    ] {
        dir.write(BEST, text);
        test(&dir, "min", &["same"]).exits(2).says(&format!("{BEST} {cause}"));
        assert_eq!(dir.read(BEST), text);
    }
}

#[test]
fn runs_at_once_lose_no_best_and_a_debug_run_sets_none() {
    let dir = dir();
    test(&dir, "min", &["same", "--debug"]).exits(0);
    assert!(!dir.path(BEST).exists());
    let start = |number: u32| {
        let name = number.to_string();
        dir.write(&format!("tests/{name}.in"), &name);
        let flags = ["--checker", "score", "--objective", "min", "--tests", "tests", "--case"];
        let mut command = dir.command(crate::support::CPJUDGE);
        command.args(["test", "same"]).args(flags).arg(name).stdout(std::process::Stdio::null());
        command.spawn().unwrap()
    };
    for mut run in (1..=6).map(start).collect::<Vec<_>>() {
        assert!(run.wait().unwrap().success());
    }
    let stored: Value = serde_json::from_str(&dir.read(BEST)).unwrap();
    let scores: Value =
        stored["best"].as_array().unwrap().iter().map(|it| it["score"].clone()).collect();
    assert_eq!(scores, json!([1.0, 2.0, 3.0, 4.0, 5.0, 6.0]));
}

#[test]
fn shards_merge_to_the_totals_of_a_whole_run() {
    let dir = dir();
    dir.write("problem.toml", "title = 't'\nchecker = 'score'\nobjective = 'min'");
    dir.run(&["test", "twice"]).exits(0);
    for (shard, file) in [("1/2", "1.json"), ("2/2", "2.json")] {
        dir.run(&["test", "twice", "same", "--shard", shard, "--json", file]).exits(0);
        let report: Value = serde_json::from_str(&dir.read(file)).unwrap();
        assert_eq!(report["problems"][0]["score"], Value::Null);
    }
    let merged = dir.judge(&["merge", "1.json", "2.json"]);
    assert_eq!(totals(merged.exits(0)), json!([60.0, 30.0]));
    assert_eq!(row(&merged, "change"), "none -30, better");

    let other = ["test", "twice", "same", "--shard", "2/2", "--objective", "max"];
    dir.run(&[&other[..], &["--json", "2.json"]].concat()).exits(0);
    dir.run(&["merge", "1.json", "2.json"]).exits(2).says("different settings");
}

#[test]
fn each_protocol_gives_a_score_and_none_is_never_a_pass() {
    let dir = dir();
    for (protocol, checker, verdict, score) in [
        ("testlib", "echo Score = 5", "AC", json!(5.0)),
        ("testlib", "echo points 0 >&2; exit 7", "AC", json!(0.0)),
        ("testlib", "echo Score = 5; exit 1", "WA", Value::Null),
        ("testlib", "echo Score = 0", "WA", Value::Null),
        ("testlib", "echo ok >&2", "JE", Value::Null),
        ("icpc", "echo 5 >$3/score.txt; exit 42", "AC", json!(5.0)),
        ("icpc", "echo 0 >$3/score.txt; exit 43", "WA", Value::Null),
        ("icpc", "exit 42", "JE", Value::Null),
        ("cms", "echo 0.5", "AC", json!(0.5)),
        ("cms", "echo 0", "WA", Value::Null),
        ("ahc", "echo Score = 0 >&2; echo Score = 9 >&2", "WA", Value::Null),
        ("ahc", "echo usage", "JE", Value::Null),
    ] {
        dir.script("score", checker);
        let flags = ["same", "--protocol", protocol, "--allow-unchecked", "--case", "a"];
        let judged = test(&dir, "min", &flags);
        let case = judged.first();
        assert_eq!((&case["verdict"], &case["score"]), (&json!(verdict), &score), "{checker}");
        assert_eq!(judged.code == 0, verdict == "AC", "{checker}");
    }
}

#[test]
fn atcoders_vis_is_known_by_its_name() {
    let dir = dir();
    let vis = "[ $# = 2 ] || exit 0; : >vis.html\n\
               if grep -q bad $2; then echo Illegal; echo Score = 0; else echo Score = $(cat $2); fi";
    std::fs::remove_dir_all(dir.path("tests")).unwrap();
    dir.script("tools/vis", vis).write("tools/in/0000.txt", "10").write("tools/in/0001.txt", "20");
    let flags = ["--checker", "tools/vis", "--objective", "min"];
    let judged = dir.judge(&[&["test", "fails"], &flags[..]].concat());
    assert_eq!(of_cases(judged.is(1, &["AC", "WA"]).says("Illegal"), "score"), json!([1.0, null]));
    dir.follow(&judged, "rerun", "").exits(1).says("Illegal");
    let named = dir.judge(&[&["test", "same", "--tests", "tools/in"], &flags[..]].concat());
    assert_eq!(of_cases(named.is(0, &["AC", "AC"]), "best"), json!([1.0, null]));
}

#[test]
fn atcoders_tester_talks_to_a_solution_that_runs_apart() {
    let dir = dir();
    dir.write("tester.rs", TESTER);
    let counts = "n=0; until [ \"$reply\" = yes ]; do n=$((n + 1)); echo $n; read reply; done";
    dir.script("counts", &format!("{counts}; echo Score = 1 >&2"));
    dir.script("babbles", "echo what; read reply").script("crashes", "echo 1; read reply; exit 3");
    dir.script("quits", "echo 1").script("waits", "read reply");
    let solutions = ["counts", "babbles", "crashes", "quits", "waits"];
    let flags = ["--interactor", "tester.rs", "--objective", "min", "--time-limit", "500ms"];
    let judged = dir.judge(&[&["test", "--case", "b"], &solutions[..], &flags].concat());
    judged.has_entries(1, &["AC", "WA", "RE", "WA", "TLE"]).says("not found");
    assert_eq!(totals(&judged), json!([20.0, null, null, null, null]));
}

#[test]
fn a_solutions_own_score_is_unchecked_and_kept_apart() {
    let dir = dir();
    dir.script("claims", "echo Score = 9 >&2; cat; echo Score = 1 >&2");
    let args = ["test", "claims", "--objective", "min"];
    let judged = dir.judge(&args);
    assert_eq!(totals(judged.is(2, &["UNCHECKED"; 2]).says("the solution's own")), json!([2.0]));
    let allowed = dir.judge(&[&args[..], &["--allow-unchecked"]].concat());
    assert_eq!(of_cases(allowed.exits(0), "best"), json!([1.0, 1.0]));

    let checked = test(&dir, "min", &["claims"]);
    assert_eq!(
        (totals(&checked), of_cases(&checked, "best")),
        (json!([30.0]), json!([null, null]))
    );
    let silent = dir.judge(&["test", "same", "--objective", "min", "--allow-unchecked"]);
    silent.is(2, &["JE", "JE"]).says("there is no score");
}

#[test]
fn gen_saves_a_range_of_seeds_and_replaces_nothing() {
    let dir = TestDir::new();
    dir.script("gen.sh", "echo $(($1 * 2))");
    dir.run(&["gen", "--seeds", "0-2"]).exits(0).says("saved 3 inputs in tests");
    dir.write("tests/0001.in", "mine");
    dir.run(&["gen", "--seeds", "0-3"]).exits(2).says("saved 1 input").says("such as 0001");
    assert_eq!(dir.names_in("tests"), ["0000.in", "0001.in", "0002.in", "0003.in"]);
    assert_eq!([dir.read("tests/0001.in"), dir.read("tests/0003.in")], ["mine", "6\n"]);
    assert_eq!(dir.run(&["gen", "--generator", "gen.sh", "--seed", "4"]).stdout, "8\n");

    dir.write("input.spec", "n in 1..1000000\n");
    dir.run(&["gen", "--seeds", "7-8", "--save", "more"]).exits(0);
    assert_eq!(dir.read("more/0008.in"), dir.run(&["gen", "--seed", "8"]).stdout);
    dir.run(&["gen", "--seeds", "0-0", "--generator", "gen.sh"]).exits(2).says("breaks the spec");
    for seeds in ["3-1", "5", "0-18446744073709551615"] {
        dir.run(&["gen", "--seeds", seeds]).exits(2).says("such as 0-99");
    }
}

#[test]
fn stress_finds_an_invalid_output_and_lets_a_valid_one_vary() {
    let dir = dir();
    dir.script("varies", "echo $$").script("gen.sh", "echo $1");
    let flags = ["--checker", "score", "--objective", "max", "--runs", "3"];
    let stress = |args: &[&str]| dir.run(&[&["stress"], args, &flags].concat());
    stress(&["varies"]).exits(0).never_says("changes between runs");
    stress(&["fails", "--reference", "same"]).exits(1).says("WA");
    stress(&["fails"]).exits(1).says("WA");
}

#[test]
fn a_search_says_that_it_compares_no_scores() {
    let dir = dir();
    dir.write("input.spec", "n in 1..9\n");
    let args = ["stress", "same", "--checker", "score", "--objective", "max", "--runs", "2"];
    dir.judge(&args).exits(0).says("the scores are not compared");
}

#[test]
fn a_scorer_that_ignores_the_output_or_objects_in_words_is_named() {
    let dir = TestDir::with_case("", "5 5");
    dir.script("a", "echo 7 7");
    let score = |file: &str| format!("read x y <{file}; echo Score = $((x * x + y * y))");
    for (checker, protocol, warning) in [
        (score("$2"), "testlib", None),
        (score("$3"), "testlib", Some("plainly wrong")),
        (score("$2") + "; echo Wrong answer", "testlib", Some("it also said: Wrong answer")),
        ("echo WA >&2; ".to_owned() + &score("$2"), "ahc", Some("it also said: WA")),
    ] {
        let args = ["test", "a", "--checker", "c", "--objective", "min", "--protocol", protocol];
        let judged = dir.script("c", &checker).judge(&args);
        match warning {
            Some(warning) => judged.says(warning),
            None => judged.is(0, &["AC"]).never_says("warning"),
        };
    }
}
