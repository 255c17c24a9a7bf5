//! The folders that imports become.

use std::fs;
use std::os::unix::fs::symlink;

use serde_json::{Value, json};

use super::{Listener, plain, problem};
use crate::support::{Judged, TestDir, has_tools};

fn import(dir: &TestDir, flags: &[&str], problem: &Value) -> Judged {
    let listener = Listener::start(dir, &[&["--once"], flags].concat());
    listener.send(problem);
    let imported = listener.end();
    imported.exits(0);
    imported
}

/// Makes shell scripts the default language: they need no compiler.
fn with_shell() -> TestDir {
    let dir = TestDir::new();
    let config = "default_language = 'sh'\n[language.sh]\nextensions = ['sh']\n\
                  run = 'sh {source}'\ntemplate = 'start.sh'";
    dir.write("../config/cpjudge/cpjudge.toml", config)
        .write("../config/cpjudge/start.sh", "read a b; echo $((a + b))\n");
    dir
}

#[test]
fn a_problem_becomes_a_folder_that_test_stress_and_add_understand() {
    let dir = with_shell();
    let imported = import(&dir, &["--into=-my round"], &plain("A. Bob's Sum"));
    imported.says("imported A. Bob's Sum: 2 samples, 1.5 s, 128 MiB");
    let file = |name: &str| format!("./-my round/a-bobs-sum/{name}");
    assert_eq!(
        dir.read(&file("problem.toml")),
        "title = \"A. Bob's Sum\"\nurl = \"https://judge.example/1\"\n\
         time_limit = \"1.5s\"\nmemory_limit = \"128MiB\"\n"
    );
    assert_eq!(dir.read(&file("sample-2.in")) + &dir.read(&file("sample-2.out")), "5 5\n10\n");
    dir.follow(&imported, "next", "").exits(0).says("2/2 passed").never_says("warning");

    let solution = file("main.sh");
    dir.write(&file("brute.sh"), dir.read(&solution))
        .write(&file("input.spec"), "a in 1..9, b in 1..9\n")
        .write(&solution, "read a b; echo $((a == 7 ? 0 : a + b))\n");
    dir.run(&["stress", &solution, "--runs", "300"]).exits(1).says("a-bobs-sum/stress-");
    dir.run(&["add", &solution, "--input", &file("sample-1.in"), "--answer", "/dev/null"]).exits(0);
    dir.judge(&["test", &solution]).is(1, &["WA", "AC", "AC", "WA"]).never_says("warning");
}

#[test]
fn importing_again_only_adds_what_is_missing() {
    let dir = TestDir::new();
    let sample = json!({"input": "1\r\n", "output": "2\r\n"});
    let sent = problem("A", &json!({"tests": vec![sample; 4]}));
    import(&dir, &[], &sent);
    let manifest = dir.read("a/problem.toml") + "tolerance = 1e-6\n";
    let edits = [
        ("a/main.cpp", "mine"),
        ("a/problem.toml", &manifest),
        ("a/sample-1.out", "edited"),
        ("a/sample-2.in", "edited"),
        ("a/mine.in", "added"),
    ];
    for (file, text) in edits {
        dir.write(file, text);
    }
    for file in ["a/sample-2.out", "a/sample-3.in", "a/sample-3.out"] {
        fs::remove_file(dir.path(file)).unwrap();
    }
    let again = import(&dir, &[], &sent);
    again.says("your files are kept").says("a/sample-1.out differs").never_says("sample-4");
    again.never_says("problem.toml");
    for (file, text) in edits {
        assert_eq!(dir.read(file), text);
    }
    assert!(!dir.path("a/sample-2.out").exists(), "an edited input got the old answer");
    assert_eq!(dir.read("a/sample-3.in") + &dir.read("a/sample-3.out"), "1\n2\n");
    assert_eq!(dir.names_in(""), ["a"]);
}

#[test]
fn importing_again_names_the_settings_that_differ_from_the_page() {
    let dir = with_shell();
    import(&dir, &[], &problem("A", &json!({"output": {"type": "file", "fileName": "a.out"}})));
    let kept = dir.read("a/problem.toml");
    import(&dir, &[], &problem("A", &json!({"timeLimit": 200, "interactive": true})))
        .says("a/problem.toml is kept, but differs from the page, which has time_limit = \"0.2s\"")
        .says("has no output_file")
        .says("has interactive = true")
        .never_says("memory_limit");
    assert_eq!(dir.read("a/problem.toml"), kept);
}

#[test]
fn a_sample_whose_name_the_users_case_has_gets_another_name_once() {
    let dir = with_shell();
    let first = json!({"tests": [{"input": "1 2", "output": "3"}]});
    import(&dir, &[], &problem("A", &first));
    dir.write("a/sample-2.in", "7 7").write("a/sample-2.out", "14");
    import(&dir, &[], &plain("A")).says("the sample is saved as sample-2-2");
    let names = dir.names_in("a");
    import(&dir, &[], &plain("A")).never_says("saved as");
    assert_eq!(dir.names_in("a"), names);
    assert_eq!(dir.read("a/sample-2.in") + &dir.read("a/sample-2-2.in"), "7 75 5\n");
    assert!(dir.judge(&["test", "a/main.sh"]).exits(0).names().contains(&"sample-2-2"));
}

#[test]
fn problems_of_one_name_get_a_folder_each_and_find_it_again() {
    let dir = TestDir::new();
    dir.write("a-b/notes", "the user's own folder");
    let listener = Listener::start(&dir, &[]);
    let twin = problem("Twin", &json!({"url": "", "batch": {"id": "pair", "size": 2}}));
    for _ in 0..2 {
        listener.send(&plain("A+B")).send(&plain("A-B")).send(&twin).send(&twin);
        listener.send(&problem("A+B", &json!({"url": "https://judge.example/2"})));
    }
    listener.interrupt();
    assert_eq!(dir.names_in(""), ["a-b", "a-b-2", "a-b-3", "a-b-4", "twin", "twin-2"]);
    assert_eq!(dir.names_in("a-b"), ["notes"]);
    assert!(dir.read("a-b-4/problem.toml").contains("example/2"));
}

#[test]
fn nothing_that_is_sent_leads_outside_the_folder() {
    let dir = TestDir::new();
    fs::create_dir_all(dir.path("outside")).unwrap();
    fs::create_dir_all(dir.path("into")).unwrap();
    symlink("../outside", dir.path("into/link")).unwrap();
    let listener = Listener::start(&dir, &["--into", "into", "--language", "java"]);
    let hostile = json!({
        "input": {"type": "file", "fileName": "../../x"},
        "languages": {"java": {"mainClass": "../../Escaped"}},
    });
    let long = "題".repeat(500);
    for name in ["../outside/x", "..", "", "-rf $(x)\0\n\u{1b}[2J", "Link", "Б. Ёж", &long] {
        listener.send(&problem(name, &hostile));
    }
    listener.interrupt().says("`../../x` is ignored").never_says("\x1b");
    assert_eq!(dir.names_in(""), ["into", "outside"]);
    assert_eq!(dir.names_in("outside"), [""; 0]);
    let names = ["link", "link-2", "outside-x", "problem", "problem-2", "rf-x-2j", "б-ёж"];
    assert_eq!(dir.names_in("into"), [&names[..], &[&*"題".repeat(21)]].concat());
    assert!(dir.read("into/problem/Main.java").contains("class Main "));
}

#[test]
fn a_layout_gives_each_contest_a_folder_and_each_problem_a_short_name() {
    let dir = TestDir::new();
    dir.write("cpjudge.toml", "[listen]\nlayout = '{contest}/{problem}'");
    let listener = Listener::start(&dir, &[]);
    for (name, url) in [
        ("C. Sum", "codeforces.com/contest/1343/problem/C"),
        ("C. Сумма", "codeforces.com/problemset/problem/1343/C?locale=ru"),
        ("D1. Product", "codeforces.com/contest/1343/problems"),
        ("D - Sum", "atcoder.jp/contests/abc300/tasks/abc300_d"),
        ("A. Sum", "judge.example/1"),
        ("A. Sum", "judge.example/2"),
    ] {
        listener.send(&problem(name, &json!({"url": format!("https://{url}")})));
    }
    listener.interrupt().says("test 1343/c/main.cpp").says("it was here already");
    assert_eq!(dir.names_in(""), ["1343", "abc300", "cpjudge.toml", "round-1"]);
    assert_eq!(dir.names_in("1343"), ["c", "d1"]);
    assert_eq!(dir.names_in("abc300"), ["d"]);
    assert_eq!(dir.names_in("round-1"), ["a", "a-2"]);

    let flags = ["--layout", "{judge}/{problem}_{title}/"];
    import(&dir, &flags, &plain("B. Sum")).says("test judge/b_b-sum/main.cpp");
}

#[test]
fn a_contests_folder_is_no_link_no_file_and_no_problem() {
    let dir = TestDir::new();
    dir.write("outside/note", "").write("into/file", "").write("into/solved/problem.toml", "");
    symlink("../outside", dir.path("into/link")).unwrap();
    let listener = Listener::start(&dir, &["--into", "into", "--layout", "{contest}/{problem}"]);
    for contest in ["link", "file", "solved", "../outside", ".."] {
        listener.send(&problem("..", &json!({"group": format!("Judge - {contest}")})));
    }
    listener.interrupt();
    assert_eq!(dir.names_in("outside"), ["note"]);
    for contest in ["link-2", "file-2", "solved-2", "outside", "contest"] {
        assert_eq!(dir.names_in(&format!("into/{contest}")), ["problem"]);
    }
}

#[test]
fn a_layout_that_could_escape_or_mix_problems_is_refused() {
    let dir = TestDir::new();
    for (layout, cause) in [
        ("../{problem}", "`..` cannot name a folder"),
        ("/{problem}", "cannot name a folder"),
        ("a\\{problem}", "cannot name a folder"),
        ("{problem}/{contest}", "its last part needs {problem}"),
        ("{contst}/{problem}", "did you mean `contest`?"),
    ] {
        dir.run(&["listen", "--port", "0", "--layout", layout]).exits(2).says(cause);
    }
    dir.write("cpjudge.toml", "listen.layout = '../{title}'");
    dir.run(&["listen", "--port", "0"]).exits(2).says("cpjudge.toml:1:").says("cannot name");
}

#[test]
fn a_title_stays_a_comment_in_the_solution() {
    let title = "Coding: */ x\n\\u000a \"\"\" \u{2028}\u{202e} $url$ coding: easy ??/";
    let sent = problem(title, &json!({"tests": [{"input": "1\n", "output": ""}]}));
    let dir = TestDir::new();
    dir.write("cpjudge.toml", "language.c.template = 'start.c'")
        .write("start.c", "/* $title$ */\n// $title$\nint main(void) { return 0; }\n");
    for (language, file, tool) in
        [("c", "main.c", "gcc"), ("python", "main.py", "python3"), ("java", "Main.java", "javac")]
    {
        import(&dir, &["--language", language, "--layout", "{contest}/{problem}"], &sent);
        let file = format!("round-1/{}/{file}", dir.names_in("round-1")[0]);
        assert!(dir.read(&file).contains(" $url$ "));
        if has_tools(&[tool]) {
            dir.judge(&["test", &file, "--time-limit", "20"]).is(0, &["AC"]).never_says("warning");
        }
    }
    import(&dir, &[], &plain("A. Sum"));
    let heading = "// A. Sum\n// https://judge.example/1\n// 1.5 s, 128 MiB\n#include";
    assert!(dir.read("a-sum/main.cpp").starts_with(heading));
}

#[test]
fn limits_that_are_missing_or_absurd_become_the_defaults() {
    for limit in [json!(null), json!(0), json!(-5), json!(1e30)] {
        let dir = with_shell();
        let sent = problem("A", &json!({"timeLimit": limit, "memoryLimit": limit}));
        let imported = import(&dir, &[], &sent);
        imported.says("no usable time limit").says("no usable memory limit").says("2 s, 256 MiB");
        dir.follow(&imported, "next", "").exits(0);
    }
}

#[test]
fn named_files_are_judged_and_a_pattern_means_the_usual_streams() {
    let dir = with_shell();
    let output = json!({"type": "file", "fileName": "sum.out"});
    let files = json!({"input": {"type": "file", "fileName": "sum.in"}, "output": output});
    let imported = import(&dir, &[], &problem("A", &files));
    imported.says("reads sum.in, writes sum.out");
    dir.follow(&imported, "next", "").exits(1);
    dir.write("a/main.sh", "read a b < sum.in; echo $((a + b)) > sum.out");
    dir.follow(&imported, "next", "").exits(0);

    let pattern = json!({"input": {"type": "regex", "pattern": "sum.*[.]txt"}, "output": output});
    dir.follow(&import(&dir, &[], &problem("B", &pattern)), "next", "").exits(0);
}

#[test]
fn an_interactive_problem_never_passes_on_its_transcripts() {
    let dir = with_shell();
    let imported = import(&dir, &[], &problem("A", &json!({"interactive": true})));
    imported.says("A: interactive, 1.5 s");
    assert_eq!(dir.names_in("a"), ["main.sh", "problem.toml"]);
    assert_eq!(dir.follow(&imported, "next", "20 22\n").exits(0).stdout, "42\n");
    dir.run(&["test", "a/main.sh"]).exits(2).says("interactive; give --interactor");
    dir.script("judge", "echo 1 2; read sum; [ $sum = 3 ]");
    dir.run(&["test", "a/main.sh", "--interactor", "judge"]).exits(0);
}

#[test]
fn a_problem_with_no_samples_starts_with_add_and_may_get_them_later() {
    let dir = with_shell();
    let imported = import(&dir, &[], &problem("A", &json!({"tests": []})));
    dir.follow(&imported, "next", "2 2\n").exits(0);
    dir.run(&["test", "a/main.sh", "--bless"]).exits(0);
    dir.follow(&imported, "then", "").exits(0).says("1/1 passed");
    dir.follow(&import(&dir, &[], &plain("A")), "next", "").exits(0).says("3/3 passed");
}

#[test]
fn a_java_solution_has_the_class_that_the_judge_wants() {
    let dir = TestDir::new();
    let sent = problem("A", &json!({"languages": {"java": {"mainClass": "Solution"}}}));
    let imported = import(&dir, &["--language", "java"], &sent);
    assert!(dir.read("a/Solution.java").contains("public class Solution {"));
    if has_tools(&["javac", "java"]) {
        dir.follow(&imported, "next", "").exits(1).says("WA");
    }
}
