//! Runs the `uva10959` binary.

use solver_testkit::Solver;

const SOLVER: Solver = Solver(env!("CARGO_BIN_EXE_uva10959"));

const SAMPLE: &str = "2\n\n4 3\n3 0\n1 2\n2 3\n\n2 1\n1 0\n";

#[test]
fn puts_a_blank_line_only_between_cases() {
    SOLVER.answers(SAMPLE, "3\n2\n1\n\n1\n");
}

#[test]
fn keeps_the_separators_of_a_party_of_one() {
    SOLVER.answers("3\n\n2 1\n0 1\n\n1 0\n\n2 1\n0 1\n", "1\n\n\n1\n");
}

#[test]
fn ignores_repeated_and_solo_dances() {
    SOLVER.answers(&format!("1\n\n3 2002\n{}1 1\n2 1\n", "0 1\n1 0\n".repeat(1000)), "1\n2\n");
}

#[test]
fn prints_minus_one_for_an_unreachable_person() {
    SOLVER.answers("1\n\n3 1\n0 2\n", "-1\n1\n");
}

#[test]
fn rejects_a_person_who_is_not_there() {
    SOLVER.rejects("1\n\n3 1\n0 3\n", 4, "a person (0 to 2), found \"3\"");
    SOLVER.rejects("1\n\n3 1\n-1 0\n", 4, "found \"-1\"");
}

#[test]
fn rejects_counts_that_the_data_does_not_back() {
    SOLVER.rejects("1\n\n0 0\n", 3, "(1 to 1000000)");
    SOLVER.rejects("1\n\n1000001 0\n", 3, "(1 to 1000000)");
    SOLVER.rejects("1\n\n2 4000000000\n0 1\n", 4, "found the end of the input");
    SOLVER.rejects("4000000000\n\n2 1\n0 1\n", 4, "found the end of the input");
    SOLVER.rejects("1\n\n2 1\n0 1\n1 0\n", 5, "expected the end of the input");
}

#[test]
fn survives_damaged_input() {
    SOLVER.survives_damage_to(SAMPLE);
}
