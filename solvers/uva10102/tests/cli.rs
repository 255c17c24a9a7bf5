//! Runs the `uva10102` binary.

use solver_testkit::Solver;

const SOLVER: Solver = Solver(env!("CARGO_BIN_EXE_uva10102"));

const SAMPLE: &str = "3\n312\n222\n221\n2\n31\n13\n";

#[test]
fn takes_the_largest_of_the_nearest_distances() {
    SOLVER.answers(SAMPLE, "4\n1\n");
}

#[test]
fn reads_digits_with_spaces_between_them() {
    SOLVER.answers("3\n3 1 2\n2 2 2\n2 2 1\n", "4\n");
}

#[test]
fn prints_zero_when_there_is_no_one() {
    SOLVER.answers("2\n23\n32\n1\n2\n", "0\n0\n");
}

#[test]
fn rejects_ones_with_no_three() {
    SOLVER.rejects("2\n12\n21\n", 2, "no \"3\"");
}

#[test]
fn rejects_a_bad_field() {
    SOLVER.rejects("0\n", 1, "at least 1");
    SOLVER.rejects("2\n13\n24\n", 3, "found \"4\"");
    SOLVER.rejects("2\n1\n33\n", 2, "found length 1");
    SOLVER.rejects("2\n13\n", 2, "found the end of the input");
    SOLVER.rejects("4000000000\n13\n", 2, "found length 2");
}

#[test]
fn survives_damaged_input() {
    SOLVER.survives_damage_to(SAMPLE);
}

#[test]
fn shows_its_search() {
    SOLVER.shows_its_search(SAMPLE, "Path of 4 steps");
}

#[test]
fn matches_the_docs() {
    SOLVER.matches_the_docs();
}

#[test]
fn shows_a_search_with_no_start() {
    SOLVER.shows_its_search("1\n2\n", "No path");
}
