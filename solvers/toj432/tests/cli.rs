//! Runs the `toj432` binary.

use solver_testkit::Solver;

const SOLVER: Solver = Solver(env!("CARGO_BIN_EXE_toj432"));

const SAMPLE: &str = "2 6\n1 1\n1 6\n2\n1 3\n2 5\n";
const CUT_OFF: &str = "2 6\n1 1\n1 6\n2\n1 3\n2 4\n";

#[test]
fn walks_round_fire_but_not_diagonally() {
    SOLVER.answers(SAMPLE, "Cool!\n");
    SOLVER.answers(CUT_OFF, "Harakiri!\n");
}

#[test]
fn a_person_at_the_door_is_out() {
    SOLVER.answers("1 1\n1 1\n1 1\n0\n", "Cool!\n");
}

#[test]
fn reads_data_sets_until_the_input_ends() {
    SOLVER.answers(&format!("{CUT_OFF}{SAMPLE}"), "Harakiri!\nCool!\n");
}

#[test]
fn a_cell_may_burn_twice() {
    SOLVER.answers("1 3\n1 1\n1 3\n2\n1 2\n1 2\n", "Harakiri!\n");
}

#[test]
fn limits_the_size_of_the_room() {
    SOLVER.answers("10000 10000\n10000 10000\n9999 9999\n0\n", "Cool!\n");
    SOLVER.rejects("10001 1\n1 1\n1 1\n0\n", 1, "rows (1 to 10000)");
    SOLVER.rejects("1 4000000000\n1 1\n1 1\n0\n", 1, "columns (1 to 10000)");
}

#[test]
fn rejects_a_cell_outside_the_room() {
    SOLVER.rejects("2 6\n6 2\n1 1\n0\n", 2, "an x coordinate (1 to 2)");
    SOLVER.rejects("2 6\n1 1\n1 0\n0\n", 3, "a y coordinate (1 to 6)");
    SOLVER.rejects("2 6\n1 1\n2 2\n1\n1 7\n", 5, "a y coordinate (1 to 6)");
}

#[test]
fn rejects_fire_on_the_person_or_the_door() {
    SOLVER.rejects("2 6\n1 1\n2 2\n1\n1 1\n", 5, "may burn");
    SOLVER.rejects("2 6\n1 1\n2 2\n1\n2 2\n", 5, "may burn");
}

#[test]
fn rejects_input_that_is_cut_short() {
    SOLVER.rejects("", 1, "found the end of the input");
    SOLVER.rejects("2 6\n1 1\n2 2\n4000000000\n1 2\n", 5, "found the end of the input");
}

#[test]
fn survives_damaged_input() {
    SOLVER.survives_damage_to(SAMPLE);
}

#[test]
fn shows_its_search() {
    SOLVER.shows_its_search("1 3\n1 1\n1 3\n1\n1 2\n", "No path");
}
