//! Runs the `uva532` binary.

use solver_testkit::Solver;

const SOLVER: Solver = Solver(env!("CARGO_BIN_EXE_uva532"));

const SAMPLE: &str = "2 3 2\nS#\n##\nE.\n\n.#\n..\n#.\n\n1 1 3\nE#S\n\n0 0 0\n";

#[test]
fn walks_between_levels() {
    SOLVER.answers(SAMPLE, "Escaped in 6 minute(s).\nTrapped!\n");
    SOLVER.answers("2 1 1\nE\n\nS\n\n0 0 0\n", "Escaped in 1 minute(s).\n");
}

#[test]
fn never_walks_from_a_last_row_into_the_next_level() {
    SOLVER.answers("2 2 1\n#\nS\n\nE\n#\n\n0 0 0\n", "Trapped!\n");
}

#[test]
fn stops_at_the_end_of_the_input_too() {
    SOLVER.answers("1 1 3\nS.E\n", "Escaped in 2 minute(s).\n");
    SOLVER.answers("", "");
}

#[test]
fn is_trapped_with_no_exit() {
    SOLVER.answers("1 1 2\nS.\n\n0 0 0\n", "Trapped!\n");
}

#[test]
fn joins_the_nearest_of_several_starts_and_exits() {
    SOLVER.answers("1 1 10\nS...E.S..E\n\n0 0 0\n", "Escaped in 2 minute(s).\n");
}

#[test]
fn rejects_a_bad_size() {
    SOLVER.rejects("0 1 2\nSE\n", 1, "may be 0 only");
    SOLVER.rejects("1 1 0\n", 1, "may be 0 only");
    SOLVER.rejects("0 0\n", 1, "found the end of the input");
    SOLVER.rejects("9999999999 9999999999 2\nSE\n", 2, "found the end of the input");
}

#[test]
fn rejects_a_bad_dungeon() {
    SOLVER.rejects("1 1 2\n.E\n\n0 0 0\n", 2, "no \"S\"");
    SOLVER.rejects("1 2 2\nSE\n.\n\n0 0 0\n", 3, "found length 1");
    SOLVER.rejects("2 1 2\nSE\n\n0 0 0\n", 4, "found \"0\"");
}

#[test]
fn rejects_a_dungeon_after_the_terminator() {
    SOLVER.rejects("0 0 0\n1 1 2\nSE\n", 2, "expected the end of the input");
}

#[test]
fn survives_damaged_input() {
    SOLVER.survives_damage_to(SAMPLE);
}

#[test]
fn shows_its_search() {
    SOLVER.shows_its_search("2 1 3\nS.#\n\n#.E\n\n1 1 1\nS\n\n0 0 0\n", "Path of 3 steps");
}

#[test]
fn matches_the_docs() {
    SOLVER.matches_the_docs();
}

#[test]
fn shows_levels_that_do_not_fit_side_by_side() {
    let rock = "#".repeat(29);
    let dungeon = format!("3 1 30\nS{rock}\n.{rock}\nE{rock}\n");
    let trace = SOLVER.prints(&["--trace"], &dungeon);
    assert!(
        trace.contains(&format!("Layer 2: (2, 0, 0)\n0{rock} 1{rock}\n\n2{rock}\n")),
        "{trace}"
    );
    assert!(SOLVER.draws(&dungeon).contains("A dashed step changes level."));
}
