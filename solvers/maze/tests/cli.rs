//! Runs the `maze` binary.

use solver_testkit::Solver;

const SOLVER: Solver = Solver(env!("CARGO_BIN_EXE_maze"));

const SAMPLE: &str = "3 4\nS#.E\n.#.#\n...#\n";

#[test]
fn finds_the_fewest_steps() {
    SOLVER.answers(SAMPLE, "7\n");
    SOLVER.answers("1 2\nES\n", "1\n");
}

#[test]
fn never_wraps_round_an_edge() {
    SOLVER.answers("2 3\n.#S\nE##\n", "-1\n");
}

#[test]
fn joins_the_nearest_start_and_exit() {
    SOLVER.answers("1 10\nS...E.S..E\n", "2\n");
}

#[test]
fn takes_mazes_beyond_the_stated_size() {
    SOLVER.answers(&format!("1 5000\nS{}E\n", ".".repeat(4998)), "4999\n");
}

#[test]
fn rejects_a_bad_size() {
    SOLVER.rejects("", 1, "found the end of the input");
    SOLVER.rejects("0 2\n", 1, "the number of rows (at least 1)");
    SOLVER.rejects("1 -2\nSE\n", 1, "found \"-2\"");
    SOLVER.rejects("4000000000 4000000000\nSE\n", 2, "found length 2");
    SOLVER.rejects("4000000000 2\nSE\n", 2, "found the end of the input");
}

#[test]
fn rejects_a_bad_row() {
    SOLVER.rejects("3 2\nS.\n.\n.E\n", 3, "length 2, found length 1");
    SOLVER.rejects("2 2\nS..\n.E\n", 2, "length 2, found length 3");
    SOLVER.rejects("2 2\nS.\nxE\n", 3, "found \"x\"");
}

#[test]
fn rejects_a_maze_with_no_start_or_no_exit() {
    SOLVER.rejects("1 2\n.E\n", 2, "no \"S\"");
    SOLVER.rejects("1 2\nS.\n", 2, "no \"E\"");
}

#[test]
fn prints_no_answer_when_a_row_is_left_over() {
    assert_eq!(SOLVER.rejects("1 3\nS#E\n...\n", 3, "expected the end of the input"), "");
}

#[test]
fn survives_damaged_input() {
    SOLVER.survives_damage_to(SAMPLE);
}

#[test]
fn rejects_a_file_name_as_an_argument() {
    let output = SOLVER.run_with(&["case.in"], std::process::Stdio::piped(), SAMPLE.as_bytes());
    assert_eq!(output.status.code(), Some(2));
    assert_eq!(output.stderr, b"error: unexpected argument \"case.in\"; the input goes on stdin\n");
}

#[test]
#[cfg(target_os = "linux")]
fn reports_a_full_disk() {
    let full = std::fs::File::options().write(true).open("/dev/full").unwrap();
    let output = SOLVER.run_with(&[], full.into(), SAMPLE.as_bytes());
    assert_eq!(output.status.code(), Some(1));
    assert!(output.stderr.starts_with(b"error: cannot write the output: "));
}

#[test]
fn shows_its_search() {
    SOLVER.shows_its_search(SAMPLE, "Path of 7 steps");
}

#[test]
fn matches_the_docs() {
    SOLVER.matches_the_docs();
}
