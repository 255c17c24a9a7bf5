//! `--bless`.

use crate::layouts::LAYOUTS;
use crate::support::TestDir;

#[test]
fn missing_answers_are_written_and_others_are_kept() {
    let dir = TestDir::with_case("print new", "old");
    dir.write("tests/2.in", "print 2|");
    dir.puppet(&["--bless"])
        .is(1, &["WA", "UNCHECKED"])
        .says("wrote 1 answer, from a solution that fails");
    assert_eq!([dir.read("tests/1.out"), dir.read("tests/2.out")], ["old", "2\n"]);
    dir.puppet(&["--bless", "--overwrite"]).is(0, &["UNCHECKED"; 2]);
    assert_eq!(dir.read("tests/1.out"), "new");
    dir.puppet(&[]).is(0, &["AC"; 2]);
    dir.puppet(&["--overwrite"]).exits(2);
}

#[test]
fn every_answer_that_changes_is_kept() {
    let dir = TestDir::with_case("print second", "first");
    dir.puppet(&["--bless", "--overwrite"]).exits(0);
    for _ in 0..2 {
        dir.write("tests/1.in", "print third").puppet(&["--bless", "--overwrite"]).exits(0);
    }
    let copies = dir.names_in("tests/.replaced");
    let texts: Vec<_> =
        copies.iter().map(|name| dir.read(&format!("tests/.replaced/{name}"))).collect();
    assert_eq!(texts, ["first", "second"]);
    dir.puppet(&[]).is(0, &["AC"]).never_says("warning");
}

#[test]
fn nothing_is_written_from_a_run_that_failed() {
    let dir = TestDir::with_case("print new\nexit 1", "old");
    dir.write("tests/2.in", "print 2\nspin 9000").write("tests/3.in", "print bad");
    dir.script("checker", "! grep -q bad \"$2\"");
    let flags = ["--bless", "--overwrite", "--time-limit", "200ms", "--checker", "checker"];
    dir.puppet(&flags).is(1, &["RE", "TLE", "WA"]);
    assert_eq!(dir.read("tests/1.out"), "old");
    assert_eq!(dir.path("tests").read_dir().unwrap().count(), 4);
}

#[test]
fn the_answer_goes_where_the_layout_wants_it() {
    for (input, _, _) in LAYOUTS {
        let dir = TestDir::new();
        dir.write(&format!("tests/{input}"), "print 1").puppet(&["--bless"]).exits(0);
        dir.puppet(&[]).is(0, &["AC"]);
    }
    let dir = TestDir::new();
    dir.write("tests/1.in", "").write("tests/1.ans", "").write("tests/2.in", "print 2");
    dir.puppet(&["--bless"]).exits(0);
    assert_eq!(dir.read("tests/2.ans"), "2");
}

#[test]
fn an_output_that_went_elsewhere_replaces_no_answer() {
    let dir = TestDir::with_case("1", "good");
    for (script, reason) in [
        ("cat >result", "it wrote result"),
        ("cat >output.txt; echo done", "it wrote output.txt"),
        ("cat >&2", "printed nothing"),
    ] {
        let judged = dir.script("a", script).judge(&["test", "a", "--bless", "--overwrite"]);
        judged.is(2, &["UNCHECKED"]).says(reason);
        assert_eq!(dir.read("tests/1.out"), "good");
    }
    dir.write("tests/2.in", "").script("a", "cat >result").run(&["test", "a", "--bless"]).exits(2);
    assert!(!dir.path("tests/2.out").exists());
}

#[test]
fn the_file_that_an_answer_links_to_is_kept() {
    for target in ["1.in", "1.out", "../a.sh"] {
        let dir = TestDir::new();
        dir.write("tests/1.in", "3\n").write("tests/1.out", "6\n").write("tests/2.in", "4\n");
        std::os::unix::fs::symlink(target, dir.path("tests/2.out")).unwrap();
        dir.script("a.sh", "read n; echo $((2 * n))");
        let before = dir.read("tests/2.out");
        dir.run(&["test", "a.sh", "--bless", "--overwrite", "--case", "2"]).exits(0);
        assert_eq!(dir.read(&format!("tests/{target}")), before);
        assert_eq!(dir.read("tests/2.out"), "8\n");
    }
}

#[test]
fn an_input_is_not_replaced_through_a_linked_folder() {
    let dir = TestDir::new();
    dir.write("in/1.txt", "1 2").script("a", "echo 3");
    std::os::unix::fs::symlink("in", dir.path("out")).unwrap();
    dir.run(&["test", "a", "--bless", "--overwrite"]).exits(2).says("it is the case's input");
    assert_eq!(dir.read("in/1.txt"), "1 2");
}
