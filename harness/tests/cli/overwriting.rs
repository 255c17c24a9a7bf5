//! A report never lands on a file of the user's.

use crate::support::TestDir;

fn dir() -> TestDir {
    let dir = TestDir::with_case("", "");
    dir.script("a", "cat").script("brute.sh", "cat #").write("input.spec", "n in 1..9");
    dir.write("notes.json", "{}").write("empty.h", "").write("cpjudge.toml", "");
    dir
}

#[test]
fn no_command_replaces_a_file_that_is_not_a_report() {
    let dir = dir();
    std::os::unix::fs::symlink("a", dir.path("link")).unwrap();
    let files = ["a", "link", "notes.json", "empty.h", "cpjudge.toml", "tests/1.in", "tests/1.out"];
    for file in files.into_iter().chain(["input.spec", "brute.sh"]) {
        let before = dir.read(file);
        for command in [
            &["test", "a", "--json"][..],
            &["test", "a", "--junit"],
            &["verify", ".", "--html"],
            &["stress", "a", "--json"],
            &["shrink", "a", "--input", "tests/1.in", "--json"],
            &["scale", "a", "--json"],
            &["merge", "x.json", "--json"],
        ] {
            dir.run(&[command, &[file]].concat()).exits(2).says(&format!("cannot write {file}"));
            assert_eq!(dir.read(file), before);
        }
    }
}

#[test]
fn a_report_does_not_become_a_missing_answer() {
    let dir = dir();
    dir.write("tests/in/2.txt", "");
    for answer in ["tests/1.ans", "tests/out/2.txt"] {
        dir.run(&["test", "a", "--json", answer]).exits(2).says("named like a test");
        assert!(!dir.path(answer).exists());
    }
}

#[test]
fn a_report_or_an_empty_file_is_replaced_unless_it_is_read() {
    let dir = dir();
    dir.write("out.txt", "");
    for flag in ["--json", "--html", "--junit", "--json"] {
        dir.run(&["test", "a", "--shard", "1/1", flag, "out.txt"]).exits(0);
    }
    let sorted: serde_json::Value = serde_json::from_str(&dir.read("out.txt")).unwrap();
    dir.write("out.txt", sorted.to_string())
        .run(&["test", "a", "--shard", "1/1", "--json", "out.txt"])
        .exits(0);
    let shard = dir.read("out.txt");
    dir.run(&["merge", "./out.txt", "--json", "out.txt"]).exits(2).says("this command reads it");
    dir.write("next.txt", &shard);
    dir.run(&["merge", "--json", "out.txt", "next.txt"]).exits(2).says("the report of a shard");
    assert_eq!(dir.read("out.txt"), shard);
}

#[test]
fn a_search_keeps_an_answer_that_the_user_corrected() {
    let dir = dir();
    dir.script("a", "echo 0");
    let saved = |dir: &TestDir| {
        dir.judge(&["stress", "a"]).exits(1).json["hunt"]["saved"].as_str().unwrap().to_owned()
    };
    let first = saved(&dir);
    assert_eq!(saved(&dir), first);
    let answer = first.replace(".in", ".out");
    assert_ne!(saved(dir.write(&answer, "mine")), first);
    assert_eq!(dir.read(&answer), "mine");
}
