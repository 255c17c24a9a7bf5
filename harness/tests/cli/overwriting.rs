//! A report never lands on a file of the user's.

use crate::support::Desk;

fn desk() -> Desk {
    let desk = Desk::with_case("", "");
    desk.script("a", "cat").script("brute.sh", "cat #").write("input.spec", "n in 1..9");
    desk.write("notes.json", "{}").write("empty.h", "").write("cpjudge.toml", "");
    desk
}

#[test]
fn no_command_replaces_a_file_that_is_not_a_report() {
    let desk = desk();
    std::os::unix::fs::symlink("a", desk.path("link")).unwrap();
    let files = ["a", "link", "notes.json", "empty.h", "cpjudge.toml", "tests/1.in", "tests/1.out"];
    for file in files.into_iter().chain(["input.spec", "brute.sh"]) {
        let before = desk.read(file);
        for command in [
            &["test", "a", "--json"][..],
            &["test", "a", "--junit"],
            &["verify", ".", "--html"],
            &["stress", "a", "--json"],
            &["shrink", "a", "--input", "tests/1.in", "--json"],
            &["scale", "a", "--json"],
            &["merge", "x.json", "--json"],
        ] {
            desk.run(&[command, &[file]].concat()).exits(2).says(&format!("cannot write {file}"));
            assert_eq!(desk.read(file), before);
        }
    }
}

#[test]
fn a_report_does_not_become_a_missing_answer() {
    let desk = desk();
    desk.write("tests/in/2.txt", "");
    for answer in ["tests/1.ans", "tests/out/2.txt"] {
        desk.run(&["test", "a", "--json", answer]).exits(2).says("named like a test");
        assert!(!desk.path(answer).exists());
    }
}

#[test]
fn a_report_or_an_empty_file_is_replaced_unless_it_is_read() {
    let desk = desk();
    desk.write("out.txt", "");
    for flag in ["--json", "--html", "--junit", "--json"] {
        desk.run(&["test", "a", "--shard", "1/1", flag, "out.txt"]).exits(0);
    }
    let shard = desk.read("out.txt");
    desk.run(&["merge", "./out.txt", "--json", "out.txt"]).exits(2).says("this command reads it");
    assert_eq!(desk.read("out.txt"), shard);
}

#[test]
fn a_search_keeps_an_answer_that_the_user_corrected() {
    let desk = desk();
    desk.script("a", "echo 0");
    let saved = |desk: &Desk| {
        desk.judge(&["stress", "a"]).exits(1).json["hunt"]["saved"].as_str().unwrap().to_owned()
    };
    let first = saved(&desk);
    assert_eq!(saved(&desk), first);
    let answer = first.replace(".in", ".out");
    assert_ne!(saved(desk.write(&answer, "mine")), first);
    assert_eq!(desk.read(&answer), "mine");
}
