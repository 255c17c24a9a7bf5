//! Runs the `uva439` binary.

use solver_testkit::Solver;

const SOLVER: Solver = Solver(env!("CARGO_BIN_EXE_uva439"));

const SAMPLE: &str = "d4 d4\ng1 f3\nh1 g2\na8 h1\n";

#[test]
fn says_moves_for_every_count() {
    SOLVER.answers(
        SAMPLE,
        "To get from d4 to d4 takes 0 knight moves.\n\
         To get from g1 to f3 takes 1 knight moves.\n\
         To get from h1 to g2 takes 4 knight moves.\n\
         To get from a8 to h1 takes 6 knight moves.\n",
    );
}

#[test]
fn prints_nothing_for_no_queries() {
    SOLVER.answers("", "");
}

#[test]
fn rejects_what_is_not_a_square() {
    for square in ["i1", "a9", "a0", "A1", "a", "a11", "1a"] {
        SOLVER.rejects(format!("c5 c6\nc5 {square}\n"), 2, &format!("found \"{square}\""));
    }
}

#[test]
fn keeps_earlier_answers_when_a_query_is_cut_short() {
    let printed = SOLVER.rejects("g1 f3\nc5\n", 2, "found the end of the input");
    assert_eq!(printed, "To get from g1 to f3 takes 1 knight moves.\n");
}

#[test]
fn survives_damaged_input() {
    SOLVER.survives_damage_to(SAMPLE);
}

#[test]
fn shows_its_search() {
    SOLVER.shows_its_search("g1 f3\nh1 g2\n", "Path of 1 step");
}

#[test]
fn matches_the_docs() {
    SOLVER.matches_the_docs();
}

#[test]
fn traces_a_start_that_is_the_goal() {
    let trace = SOLVER.prints(&["--trace"], "a8 a8\n");
    assert!(trace.contains("\nPath of 0 steps: (0, 0)\n*.......\n"), "{trace}");
    assert!(!trace.contains("Layer 1"), "{trace}");
}

#[test]
fn fails_to_draw_when_there_is_no_case() {
    let file = concat!(env!("CARGO_TARGET_TMPDIR"), "/no-case.svg");
    let (_, stderr) = SOLVER.exits(1, &["--svg", file], "");
    assert!(stderr.ends_with("no-case.svg\": the input has no case\n"), "{stderr}");
    assert!(!std::path::Path::new(file).exists());
}
