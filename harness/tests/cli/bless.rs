//! `--bless`.

use crate::layouts::LAYOUTS;
use crate::support::Desk;

#[test]
fn missing_answers_are_written_and_others_are_kept() {
    let desk = Desk::with_case("print new", "old");
    desk.write("tests/2.in", "print 2|");
    desk.puppet(&["--bless"])
        .is(1, &["WA", "UNCHECKED"])
        .says("wrote 1 answer, from a solution that fails");
    assert_eq!([desk.read("tests/1.out"), desk.read("tests/2.out")], ["old", "2\n"]);
    desk.puppet(&["--bless", "--overwrite"]).is(0, &["UNCHECKED"; 2]);
    assert_eq!(desk.read("tests/1.out"), "new");
    desk.puppet(&[]).is(0, &["AC"; 2]);
    desk.puppet(&["--overwrite"]).exits(2);
}

#[test]
fn nothing_is_written_from_a_run_that_failed() {
    let desk = Desk::with_case("print new\nexit 1", "old");
    desk.write("tests/2.in", "print 2\nspin 9000").write("tests/3.in", "print bad");
    desk.script("checker", "! grep -q bad \"$2\"");
    let flags = ["--bless", "--overwrite", "--time-limit", "200ms", "--checker", "checker"];
    desk.puppet(&flags).is(1, &["RE", "TLE", "WA"]);
    assert_eq!(desk.read("tests/1.out"), "old");
    assert_eq!(desk.path("tests").read_dir().unwrap().count(), 4);
}

#[test]
fn the_answer_goes_where_the_layout_wants_it() {
    for (input, _, _) in LAYOUTS {
        let desk = Desk::new();
        desk.write(&format!("tests/{input}"), "print 1").puppet(&["--bless"]).exits(0);
        desk.puppet(&[]).is(0, &["AC"]);
    }
    let desk = Desk::new();
    desk.write("tests/1.in", "").write("tests/1.ans", "").write("tests/2.in", "print 2");
    desk.puppet(&["--bless"]).exits(0);
    assert_eq!(desk.read("tests/2.ans"), "2");
}

#[test]
fn an_output_that_went_elsewhere_replaces_no_answer() {
    let desk = Desk::with_case("1", "good");
    for (script, reason) in [
        ("cat >result", "it wrote result"),
        ("cat >output.txt; echo done", "it wrote output.txt"),
        ("cat >&2", "printed nothing"),
    ] {
        let judged = desk.script("a", script).judge(&["test", "a", "--bless", "--overwrite"]);
        judged.is(2, &["UNCHECKED"]).says(reason);
        assert_eq!(desk.read("tests/1.out"), "good");
    }
    desk.write("tests/2.in", "").script("a", "cat >result").run(&["test", "a", "--bless"]).exits(2);
    assert!(!desk.path("tests/2.out").exists());
}
