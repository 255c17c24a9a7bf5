//! Runs the `uva11352` binary.

use solver_testkit::Solver;

const SOLVER: Solver = Solver(env!("CARGO_BIN_EXE_uva11352"));

const SAMPLE: &str = "2\n2 4\nA...\n...B\n1 3\nAZB\n";
const NO_ROUTE: &str = "King Peter, you can't go now!\n";

fn trip(moves: usize) -> String {
    format!("Minimal possible length of a trip is {moves}\n")
}

#[test]
fn moves_like_a_king_and_never_captures() {
    SOLVER.answers(SAMPLE, &(trip(3) + NO_ROUTE));
}

#[test]
fn start_and_goal_are_safe_when_attacked() {
    SOLVER.answers("1\n2 3\nA.Z\nB.Z\n", &trip(1));
}

#[test]
fn an_attacked_knight_still_attacks() {
    SOLVER.answers("1\n3 4\nA.BZ\n....\n..Z.\n", NO_ROUTE);
}

#[test]
fn slips_diagonally_between_knights() {
    SOLVER.answers("1\n2 2\nAZ\nZB\n", &trip(1));
}

#[test]
fn needs_exactly_one_start_and_one_goal() {
    SOLVER.rejects("1\n1 2\n.B\n", 3, "no \"A\"");
    SOLVER.rejects("1\n1 2\nA.\n", 3, "no \"B\"");
    SOLVER.rejects("1\n2 2\nAB\n.A\n", 4, "a second \"A\"");
    SOLVER.rejects("1\n2 2\nAB\n\nB.\n", 5, "a second \"B\"");
}

#[test]
fn rejects_a_bad_board() {
    SOLVER.rejects("1\n3 2\nA..\n..B\n", 3, "length 2, found length 3");
    SOLVER.rejects("1\n1 3\nA#B\n", 3, "found \"#\"");
    SOLVER.rejects("1\n4000000000 4000000000\nAB\n", 3, "found length 2");
}

#[test]
fn rejects_a_wrong_number_of_cases() {
    SOLVER.rejects("2\n1 2\nAB\n", 3, "found the end of the input");
    SOLVER.rejects("1\n1 2\nAB\n1 2\nAB\n", 4, "expected the end of the input");
}

#[test]
fn survives_damaged_input() {
    SOLVER.survives_damage_to(SAMPLE);
}

#[test]
fn shows_its_search() {
    SOLVER.shows_its_search("1\n2 2\nAZ\nZB\n", "Path of 1 step");
}
