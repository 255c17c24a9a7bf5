//! The ways in which tests are named and saved.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::symlink;

use crate::support::TestDir;

/// Inputs with their answers and the names that the cases get.
pub const LAYOUTS: &[(&str, &str, &str)] = &[
    ("1.in", "1.out", "1"),
    ("1.in", "1.ans", "1"),
    ("boi.1-2.in", "boi.1-2.sol", "boi.1-2"),
    ("One.IN", "one.Out", "One"),
    ("input1.txt", "output1.txt", "1"),
    ("in1.txt", "out1.txt", "1"),
    ("IN1.TXT", "ans1.txt", "1"),
    ("sample_input_2.txt", "sample_output_2.txt", "sample-2"),
    ("3.in.txt", "3.out.txt", "3"),
    ("task.in.4", "task.out.4", "task-4"),
    ("task.in.4a", "task.out.4a", "task-4a"),
    ("task.in4", "task.out4", "task-4"),
    ("input5.txt", "expected_output5.txt", "5"),
    ("input.txt", "output.txt", "input.txt"),
    ("in/x.txt", "out/x.txt", "x"),
    ("In/x.in", "Out/x.out", "x"),
    ("input/input0.txt", "output/output0.txt", "0"),
    ("tests/01", "tests/01.a", "tests/01"),
    ("I.1", "O.1", "1"),
    ("res/testdata/1.in", "res/testdata/1.out", "res/testdata/1"),
];

#[test]
fn every_layout_is_paired() {
    for (input, answer, name) in LAYOUTS {
        let dir = TestDir::new();
        dir.write(&format!("tests/{input}"), "print 1").write(&format!("tests/{answer}"), "1");
        assert_eq!(dir.puppet(&[]).is(0, &["AC"]).never_says("warning").names(), [*name]);
        dir.write(&format!("tests/{answer}"), "2").puppet(&[]).is(1, &["WA"]);
    }
}

#[test]
fn layouts_that_share_a_folder_do_not_mix() {
    let dir = TestDir::new();
    let pairs = [
        ("1.in", "1.out"),
        ("input1.txt", "output1.txt"),
        ("in1.txt", "out1.txt"),
        ("in/1.txt", "out/1.txt"),
        ("a.in", "a.out"),
        ("A.in", "A.out"),
    ];
    for (input, answer) in pairs {
        dir.write(&format!("tests/{input}"), format!("print {input}"));
        dir.write(&format!("tests/{answer}"), input);
    }
    let judged = dir.puppet(&[]);
    assert_eq!(
        judged.is(0, &["AC"; 6]).names(),
        ["1.in", "A", "a", "in/1.txt", "in1.txt", "input1.txt"]
    );
}

#[test]
fn other_files_are_not_taken_for_tests() {
    let dir = TestDir::with_case("", "");
    for name in [
        "README",
        "main.cpp",
        "main.o",
        "libx.a",
        "notes.txt",
        "1.in~",
        ".2.in",
        "in.cpp",
        "1.png",
        "input.spec",
    ] {
        dir.write(&format!("tests/{name}"), "exit 1");
    }
    dir.write("tests/a.out", "\x7fELF").write("tests/1234", "\x7fELF");
    dir.puppet(&[]).is(0, &["AC"]).never_says("warning");
    dir.write("tests/main.txt", "").puppet(&[]).is(0, &["AC"]).says("main.txt is not used");
}

#[test]
fn a_test_in_an_unknown_layout_is_named() {
    let anywhere = ["2.in.big", "2.out.7z", "2i.txt", "x.stdin"];
    let only_among_tests =
        ["a.i2", "3.ou", "test2", "2.csv", "edge.i", "edgeout", "edge_result.txt"];
    let dir = TestDir::with_case("1", "1");
    for name in anywhere.iter().chain(&only_among_tests) {
        dir.write(name, "").write(&format!("tests/{name}"), "");
    }
    let judged = dir.script("main.sh", "cat").judge(&["test", "main.sh"]);
    judged.is(0, &["AC"]);
    for name in anywhere {
        judged.says(&format!(" {name} is not used")).says(&format!("tests/{name} is not used"));
    }
    for name in only_among_tests {
        judged.never_says(&format!(" {name} is")).says(&format!("tests/{name} is not used"));
    }
}

#[test]
fn of_two_answers_the_unused_one_is_named() {
    let dir = TestDir::with_case("print 2", "77");
    dir.write("tests/1.ans", "2").puppet(&[]).is(0, &["AC"]).says("tests/1.out is ignored");
}

#[test]
fn links_are_followed_and_loops_do_not_hang() {
    let dir = TestDir::with_case("", "");
    dir.write("real/2.in", "exit 1").write("real/2.out", "");
    for (target, link) in
        [("../real", "secret"), (".", "loop"), ("self.in", "self.in"), ("nowhere", "notes")]
    {
        symlink(target, dir.path("tests").join(link)).unwrap();
    }
    let judged = dir.puppet(&[]);
    assert_eq!(judged.is(2, &["AC", "RE", "JE"]).names(), ["1", "secret/2", "self"]);
}

#[test]
fn files_as_editors_save_them_give_the_clean_result() {
    let (input, answer) = ("cat\né 1\n", "é 1\n");
    let saved: [fn(&str) -> Vec<u8>; 3] = [
        |text| format!("\u{feff}{text}").into(),
        |text| text.replace('\n', "\r\n").into(),
        |text| {
            format!("\u{feff}{text}")
                .replace('\n', "\r\n")
                .encode_utf16()
                .flat_map(u16::to_le_bytes)
                .collect()
        },
    ];
    let dir = TestDir::new();
    for (number, save) in saved.iter().enumerate() {
        dir.case(&format!("in-{number}x"), save(input), answer).case(
            &format!("z{number}"),
            input,
            save(answer),
        );
    }
    let judged = dir.puppet(&["--compare", "exact"]);
    assert_eq!(judged.is(0, &["AC"; 6]).stderr.matches("note:").count(), 1);
}

#[test]
fn raw_input_is_left_as_it_is() {
    let dir = TestDir::with_case("count\n\r\n", "2");
    dir.puppet(&[]).is(1, &["WA"]);
    dir.puppet(&["--raw-input"]).is(0, &["AC"]);
}

#[test]
fn a_word_in_a_name_does_not_change_its_role() {
    for files in [
        &[("in/no-answer.txt", "out/no-answer.txt"), ("in/no.txt", "out/no.txt")],
        &[("in/sign-in.txt", "out/sign-in.txt"), ("in/time-out.txt", "out/time-out.txt")],
        &[("input_no_answer.txt", "output_no_answer.txt"), ("in_1.txt", "out_1.txt")],
    ] {
        let dir = TestDir::new();
        for (input, answer) in files {
            dir.write(&format!("tests/{input}"), format!("print {input}"));
            dir.write(&format!("tests/{answer}"), input);
        }
        dir.puppet(&[]).is(0, &["AC"; 2]).never_says("warning");
    }
}

#[test]
fn names_in_a_legacy_encoding_stay_apart() {
    let dir = TestDir::with_case("", "");
    for name in [b"\xb0\xa1.in", b"\xb0\xa2.in"] {
        std::fs::write(dir.path("tests").join(OsStr::from_bytes(name)), "").unwrap();
    }
    std::fs::write(dir.path("tests").join(OsStr::from_bytes(b"\xb0\xa2.out")), "").unwrap();
    dir.puppet(&[]).is(2, &["AC", "UNCHECKED", "AC"]).says(r"tests/\xb0\xa1.in has no answer");
}

#[test]
fn a_file_that_looks_like_a_test_is_used_or_named() {
    let dir = TestDir::with_case("", "");
    let names = ["test2.txt", "3.in.gz", "more.zip", "library4.out", "5.txt", "6.out"];
    for name in names {
        dir.write(&format!("tests/{name}"), "x");
    }
    let judged = dir.puppet(&[]);
    for name in names {
        judged.is(0, &["AC"]).says(&format!("warning: tests/{name} "));
    }
}
