//! The folders that imports become.

use std::fs;
use std::os::unix::fs::symlink;

use serde_json::{Value, json};

use super::{Listener, plain, problem};
use crate::support::{Desk, Judged, has_tools};

fn import(desk: &Desk, flags: &[&str], problem: &Value) -> Judged {
    let listener = Listener::start(desk, &[&["--once"], flags].concat());
    listener.send(problem);
    let imported = listener.end();
    imported.exits(0);
    imported
}

/// Makes shell scripts the default language: they need no compiler.
fn with_shell() -> Desk {
    let desk = Desk::new();
    let config = "default_language = 'sh'\n[language.sh]\nextensions = ['sh']\n\
                  run = 'sh {source}'\ntemplate = 'start.sh'";
    desk.write("../config/cpjudge/cpjudge.toml", config)
        .write("../config/cpjudge/start.sh", "read a b; echo $((a + b))\n");
    desk
}

#[test]
fn a_problem_becomes_a_folder_that_test_stress_and_add_understand() {
    let desk = with_shell();
    let imported = import(&desk, &["--into=-my round"], &plain("A. Bob's Sum"));
    imported.says("imported A. Bob's Sum: 2 samples, 1.5 s, 128 MiB");
    let file = |name: &str| format!("./-my round/a-bobs-sum/{name}");
    assert_eq!(
        desk.read(&file("problem.toml")),
        "title = \"A. Bob's Sum\"\nurl = \"https://judge.example/1\"\n\
         time_limit = \"1.5s\"\nmemory_limit = \"128MiB\"\n"
    );
    assert_eq!(desk.read(&file("sample-2.in")) + &desk.read(&file("sample-2.out")), "5 5\n10\n");
    desk.follow(&imported, "next", "").exits(0).says("2/2 passed").never_says("warning");

    let solution = file("main.sh");
    desk.write(&file("brute.sh"), desk.read(&solution))
        .write(&file("input.spec"), "a in 1..9, b in 1..9\n")
        .write(&solution, "read a b; echo $((a == 7 ? 0 : a + b))\n");
    desk.run(&["stress", &solution, "--runs", "300"]).exits(1).says("a-bobs-sum/stress-");
    desk.run(&["add", &solution, "--input", &file("sample-1.in"), "--answer", "/dev/null"])
        .exits(0);
    desk.judge(&["test", &solution]).is(1, &["WA", "AC", "AC", "WA"]).never_says("warning");
}

#[test]
fn importing_again_only_adds_what_is_missing() {
    let desk = Desk::new();
    let sample = json!({"input": "1\r\n", "output": "2\r\n"});
    let sent = problem("A", &json!({"tests": vec![sample; 4]}));
    import(&desk, &[], &sent);
    let manifest = desk.read("a/problem.toml") + "tolerance = 1e-6\n";
    let edits = [
        ("a/main.cpp", "mine"),
        ("a/problem.toml", &manifest),
        ("a/sample-1.out", "edited"),
        ("a/sample-2.in", "edited"),
        ("a/mine.in", "added"),
    ];
    for (file, text) in edits {
        desk.write(file, text);
    }
    for file in ["a/sample-2.out", "a/sample-3.in", "a/sample-3.out"] {
        fs::remove_file(desk.path(file)).unwrap();
    }
    let again = import(&desk, &[], &sent);
    again.says("your files are kept").says("a/sample-1.out differs").never_says("sample-4");
    for (file, text) in edits {
        assert_eq!(desk.read(file), text);
    }
    assert!(!desk.path("a/sample-2.out").exists(), "an edited input got the old answer");
    assert_eq!(desk.read("a/sample-3.in") + &desk.read("a/sample-3.out"), "1\n2\n");
    assert_eq!(desk.names_in(""), ["a"]);
}

#[test]
fn problems_of_one_name_get_a_folder_each_and_find_it_again() {
    let desk = Desk::new();
    desk.write("a-b/notes", "the user's own folder");
    let listener = Listener::start(&desk, &[]);
    let twin = problem("Twin", &json!({"url": "", "batch": {"id": "pair", "size": 2}}));
    for _ in 0..2 {
        listener.send(&plain("A+B")).send(&plain("A-B")).send(&twin).send(&twin);
        listener.send(&problem("A+B", &json!({"url": "https://judge.example/2"})));
    }
    listener.interrupt();
    assert_eq!(desk.names_in(""), ["a-b", "a-b-2", "a-b-3", "a-b-4", "twin", "twin-2"]);
    assert_eq!(desk.names_in("a-b"), ["notes"]);
    assert!(desk.read("a-b-4/problem.toml").contains("example/2"));
}

#[test]
fn nothing_that_is_sent_leads_outside_the_folder() {
    let desk = Desk::new();
    fs::create_dir_all(desk.path("outside")).unwrap();
    fs::create_dir_all(desk.path("into")).unwrap();
    symlink("../outside", desk.path("into/link")).unwrap();
    let listener = Listener::start(&desk, &["--into", "into", "--language", "java"]);
    let hostile = json!({
        "input": {"type": "file", "fileName": "../../x"},
        "languages": {"java": {"mainClass": "../../Escaped"}},
    });
    let long = "題".repeat(500);
    for name in ["../outside/x", "..", "", "-rf $(x)\0\n\u{1b}[2J", "Link", "Б. Ёж", &long] {
        listener.send(&problem(name, &hostile));
    }
    listener.interrupt().says("`../../x` is ignored").never_says("\x1b");
    assert_eq!(desk.names_in(""), ["into", "outside"]);
    assert_eq!(desk.names_in("outside"), [""; 0]);
    let names = ["link", "link-2", "outside-x", "problem", "problem-2", "rf-x-2j", "б-ёж"];
    assert_eq!(desk.names_in("into"), [&names[..], &[&*"題".repeat(21)]].concat());
    assert!(desk.read("into/problem/Main.java").contains("class Main "));
}

#[test]
fn limits_that_are_missing_or_absurd_become_the_defaults() {
    for limit in [json!(null), json!(0), json!(-5), json!(1e30)] {
        let desk = with_shell();
        let sent = problem("A", &json!({"timeLimit": limit, "memoryLimit": limit}));
        let imported = import(&desk, &[], &sent);
        imported.says("no usable time limit").says("no usable memory limit").says("2 s, 256 MiB");
        desk.follow(&imported, "next", "").exits(0);
    }
}

#[test]
fn named_files_are_judged_and_a_pattern_means_the_usual_streams() {
    let desk = with_shell();
    let output = json!({"type": "file", "fileName": "sum.out"});
    let files = json!({"input": {"type": "file", "fileName": "sum.in"}, "output": output});
    let imported = import(&desk, &[], &problem("A", &files));
    imported.says("reads sum.in, writes sum.out");
    desk.follow(&imported, "next", "").exits(1);
    desk.write("a/main.sh", "read a b < sum.in; echo $((a + b)) > sum.out");
    desk.follow(&imported, "next", "").exits(0);

    let pattern = json!({"input": {"type": "regex", "pattern": "sum.*[.]txt"}, "output": output});
    desk.follow(&import(&desk, &[], &problem("B", &pattern)), "next", "").exits(0);
}

#[test]
fn an_interactive_problem_never_passes_on_its_transcripts() {
    let desk = with_shell();
    let imported = import(&desk, &[], &problem("A", &json!({"interactive": true})));
    assert_eq!(desk.follow(&imported, "next", "20 22\n").exits(0).stdout, "42\n");
    desk.run(&["test", "a/main.sh"]).exits(2).says("interactive; give --interactor");
    desk.script("judge", "echo 1 2; read sum; [ $sum = 3 ]");
    desk.run(&["test", "a/main.sh", "--interactor", "judge"]).exits(0);
}

#[test]
fn a_problem_with_no_samples_starts_with_add_and_may_get_them_later() {
    let desk = with_shell();
    let imported = import(&desk, &[], &problem("A", &json!({"tests": []})));
    desk.follow(&imported, "next", "2 2\n").exits(0);
    desk.run(&["test", "a/main.sh", "--bless"]).exits(0);
    desk.follow(&imported, "then", "").exits(0).says("1/1 passed");
    desk.follow(&import(&desk, &[], &plain("A")), "next", "").exits(0).says("3/3 passed");
}

#[test]
fn a_java_solution_has_the_class_that_the_judge_wants() {
    let desk = Desk::new();
    let sent = problem("A", &json!({"languages": {"java": {"mainClass": "Solution"}}}));
    let imported = import(&desk, &["--language", "java"], &sent);
    assert!(desk.read("a/Solution.java").contains("public class Solution {"));
    if has_tools(&["javac", "java"]) {
        desk.follow(&imported, "next", "").exits(1).says("WA");
    }
}
