//! The checker of `puzzle8`, compiled as the judge compiles it and run on files.

use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use tempfile::TempDir;

const ACCEPTED: i32 = 0;
const WRONG_ANSWER: i32 = 1;
const WRONG_LAYOUT: i32 = 2;
const JUDGE_ERROR: i32 = 3;

/// Equal boards; two tiles swapped; and a square of four cells turned half way, which takes six
/// moves in either direction.
const INPUT: &str = "3
    1 2 3 4 5 6 7 8 0   1 2 3 4 5 6 7 8 0
    2 1 3 4 5 6 7 8 0   1 2 3 4 5 6 7 8 0
    0 1 2 3 4 5 6 7 8   4 3 2 1 0 5 6 7 8";
const ANSWER: &str = "0\n-1\n6 DRULDR\n";

static CHECKER: LazyLock<PathBuf> = LazyLock::new(|| {
    let executable =
        Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("puzzle8-checker{EXE_SUFFIX}"));
    let status = Command::new("rustc")
        .args(["--edition", "2021", "-O", "-C", "overflow-checks=on", "-o"])
        .arg(&executable)
        .arg(workspace().join("problems/puzzle8/checker.rs"))
        .status()
        .unwrap();
    assert!(status.success(), "the checker does not compile");
    executable
});

fn workspace() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

struct Ruling {
    code: Option<i32>,
    message: String,
}

impl Ruling {
    #[track_caller]
    fn assert_is(&self, code: i32, message: &str) {
        assert_eq!((self.code, self.message.trim_end()), (Some(code), message));
    }
}

fn run(paths: &[PathBuf]) -> Ruling {
    let output = Command::new(&*CHECKER).args(paths).output().unwrap();
    Ruling { code: output.status.code(), message: String::from_utf8(output.stderr).unwrap() }
}

fn check(input: &str, output: impl AsRef<[u8]>, answer: &str) -> Ruling {
    let folder = TempDir::new().unwrap();
    let files =
        [("input", input.as_bytes()), ("output", output.as_ref()), ("answer", answer.as_bytes())];
    run(&files.map(|(name, bytes)| {
        let path = folder.path().join(name);
        fs::write(&path, bytes).unwrap();
        path
    }))
}

fn check_output(output: impl AsRef<[u8]>) -> Ruling {
    check(INPUT, output, ANSWER)
}

fn check_last_case(result: &str) -> Ruling {
    check_output(format!("0\n-1\n{result}\n"))
}

#[test]
fn every_committed_answer_is_accepted() {
    let entries = fs::read_dir(workspace().join("fixtures/puzzle8")).unwrap();
    let mut inputs: Vec<PathBuf> = entries.map(|entry| entry.unwrap().path()).collect();
    inputs.retain(|path| path.extension() == Some("in".as_ref()));
    assert!(!inputs.is_empty());
    for input in inputs {
        let answer = input.with_extension("out");
        let ruling = run(&[input.clone(), answer.clone(), answer]);
        assert_eq!(ruling.code, Some(ACCEPTED), "{}: {}", input.display(), ruling.message);
    }
}

#[test]
fn a_second_shortest_path_is_accepted() {
    check_last_case("6 RDLURD").assert_is(ACCEPTED, "ok");
}

#[test]
fn a_longer_path_is_wrong() {
    check_last_case("8 DRULDRLR")
        .assert_is(WRONG_ANSWER, "case 3: the path has length 8, but the shortest has 6");
    check_output("2 LR\n-1\n6 DRULDR\n")
        .assert_is(WRONG_ANSWER, "case 1: the path has length 2, but the shortest has 0");
}

#[test]
fn a_move_off_any_edge_is_wrong() {
    for (result, illegal) in
        [("1 U", "1, 'U'"), ("2 DL", "2, 'L'"), ("3 RRR", "3, 'R'"), ("3 DDD", "3, 'D'")]
    {
        let message = format!("case 3: move {illegal}, takes the blank off the board");
        check_last_case(result).assert_is(WRONG_ANSWER, &message);
    }
}

#[test]
fn an_unknown_letter_is_wrong() {
    check_last_case("6 DRuLDR")
        .assert_is(WRONG_ANSWER, "case 3: move 3, 'u', is not one of U, D, L and R");
}

#[test]
fn a_false_minus_one_is_wrong() {
    check_last_case("-1").assert_is(WRONG_ANSWER, "case 3: got -1, but a path of length 6 exists");
}

#[test]
fn a_path_that_misses_the_goal_is_wrong() {
    check_last_case("6 RLRLRL").assert_is(
        WRONG_ANSWER,
        "case 3: the path ends at 0 1 2 / 3 4 5 / 6 7 8, not at 4 3 2 / 1 0 5 / 6 7 8",
    );
    check_output("0\n0\n6 DRULDR\n").assert_is(
        WRONG_ANSWER,
        "case 2: the path ends at 2 1 3 / 4 5 6 / 7 8 0, not at 1 2 3 / 4 5 6 / 7 8 0",
    );
}

#[test]
fn the_count_must_be_the_plain_number_of_letters() {
    check_last_case("6 DRULDRLR")
        .assert_is(WRONG_ANSWER, "case 3: the count is 6, but the path has length 8");
    for count in ["+6", "06", "-2", "6.0", "99999999999999999999"] {
        let message = format!("case 3: expected a number of moves or -1, got \"{count}\"");
        check_last_case(&format!("{count} DRULDR")).assert_is(WRONG_ANSWER, &message);
    }
}

#[test]
fn too_little_or_too_much_output_is_wrong() {
    check_output("").assert_is(WRONG_ANSWER, "case 1: no result");
    check_last_case("6").assert_is(WRONG_ANSWER, "case 3: no moves after the count");
    check_last_case("6 DRULDR\n0").assert_is(WRONG_ANSWER, "\"0\" follows the last case");
}

#[test]
fn spaces_blank_lines_and_line_endings_do_not_matter() {
    check_output("0 \r\n\r\n-1\r\n6  DRULDR").assert_is(ACCEPTED, "ok");
}

#[test]
fn right_results_on_the_wrong_lines_are_a_layout_error() {
    check_output("0 -1\n6 DRULDR\n").assert_is(WRONG_LAYOUT, "case 1: not on one line of its own");
    check_last_case("6\nDRULDR").assert_is(WRONG_LAYOUT, "case 3: not on one line of its own");
}

#[test]
fn any_byte_in_a_result_gets_a_short_printable_rejection() {
    for byte in 0..=u8::MAX {
        for before in ["", "0\n-1\n6 DRULD"] {
            let ruling = check_output([before.as_bytes(), &[byte; 1000]].concat());
            let message = ruling.message.trim_end();
            assert_eq!(ruling.code, Some(WRONG_ANSWER), "byte {byte}: {message}");
            assert!(message.len() < 250 && !message.contains(char::is_control), "{message:?}");
        }
    }
}

#[test]
fn an_output_that_beats_the_answer_is_the_judges_error() {
    check(INPUT, ANSWER, "0\n-1\n8 DRULDRLR\n")
        .assert_is(JUDGE_ERROR, "case 3: a path of length 6 beats the answer file's 8");
    check(INPUT, ANSWER, "0\n-1\n-1\n").assert_is(
        JUDGE_ERROR,
        "case 3: the answer file says -1, but the output has a path of length 6",
    );
}

#[test]
fn a_bad_answer_is_the_judges_error_even_if_the_output_is_wrong() {
    for (answer, cause) in [
        ("0\n-1\n", "case 3: no result"),
        ("0\n-1\n1 U\n", "case 3: move 1, 'U', takes the blank off the board"),
        ("0\n-1\n6 DRULDR\n-1\n", "\"-1\" follows the last case"),
    ] {
        check(INPUT, "wrong", answer).assert_is(JUDGE_ERROR, &format!("bad answer file: {cause}"));
    }
}

#[test]
fn a_bad_input_is_the_judges_error() {
    check("", ANSWER, ANSWER).assert_is(JUDGE_ERROR, "bad input: no number of cases");
    check(&INPUT.replace("2 1 3", "1 1 3"), ANSWER, ANSWER)
        .assert_is(JUDGE_ERROR, "bad input: case 2 is not two boards");
}

#[test]
fn missing_arguments_and_files_are_the_judges_error() {
    run(&[]).assert_is(JUDGE_ERROR, "usage: checker INPUT OUTPUT ANSWER");
    let folder = TempDir::new().unwrap();
    let ruling = run(&["input", "output", "answer"].map(|name| folder.path().join(name)));
    assert_eq!(ruling.code, Some(JUDGE_ERROR));
    assert!(ruling.message.starts_with("cannot read "), "{}", ruling.message);
}
