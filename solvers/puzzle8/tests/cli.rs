//! Runs the `puzzle8` binary.

use std::collections::HashSet;

use solver_testkit::Solver;

const SOLVER: Solver = Solver(env!("CARGO_BIN_EXE_puzzle8"));

/// A board is written here as its nine digits.
type Case<'a> = (&'a str, &'a str);

const SOLVED: &str = "123456780";
const EASY: Case = ("123456078", SOLVED);
const HARDEST: Case = ("867254301", SOLVED);
const IMPOSSIBLE: Case = ("213456780", SOLVED);

fn input(cases: &[Case]) -> String {
    let boards = cases.iter().flat_map(|&(start, goal)| start.chars().chain(goal.chars()));
    let spaced =
        boards.zip([' ', ' ', '\n'].into_iter().cycle()).flat_map(|(tile, gap)| [tile, gap]);
    format!("{}\n{}", cases.len(), spaced.collect::<String>())
}

fn slide(board: &str, letter: char) -> Option<String> {
    let blank = board.find('0')?;
    let target = match letter {
        'U' if blank >= 3 => blank - 3,
        'D' if blank < 6 => blank + 3,
        'L' if blank % 3 > 0 => blank - 1,
        'R' if blank % 3 < 2 => blank + 1,
        _ => return None,
    };
    let mut tiles: Vec<_> = board.chars().collect();
    tiles.swap(blank, target);
    Some(tiles.into_iter().collect())
}

#[track_caller]
fn assert_solves((start, goal): Case, distance: usize, answer: &str) {
    let (count, letters) = answer.split_once(' ').unwrap_or((answer, ""));
    assert_eq!((count.parse(), letters.len()), (Ok(distance), distance), "{start} to {goal}");
    let end = letters.chars().try_fold(start.to_owned(), |board, letter| slide(&board, letter));
    assert_eq!(end.as_deref(), Some(goal), "{start} by {letters}");
}

#[test]
fn prints_each_kind_of_answer() {
    SOLVER.answers(&input(&[EASY, (SOLVED, SOLVED), IMPOSSIBLE]), "2 RR\n0\n-1\n");
    SOLVER.answers("0\n", "");
}

#[test]
fn solves_the_hardest_case() {
    assert_solves(HARDEST, 31, SOLVER.prints(&[], &input(&[HARDEST])).trim_end());
}

#[test]
fn agrees_with_a_plain_search_wherever_the_goal_has_its_blank() {
    let goals: Vec<_> = (0..9).map(|at| "058274163058274163"[at..at + 9].to_owned()).collect();
    let mut known = Vec::new();
    for goal in &goals {
        let mut seen = HashSet::from([goal.clone()]);
        let mut layer = vec![goal.clone()];
        for distance in 0..18 {
            let samples = layer.iter().step_by(layer.len() / 8 + 1);
            known.extend(samples.map(|start| (distance, start.clone(), goal)));
            let next =
                layer.iter().flat_map(|board| "UDLR".chars().filter_map(|to| slide(board, to)));
            layer = next.filter(|board| seen.insert(board.clone())).collect();
        }
    }
    // This mixes goals and distances, so that searches are both resumed and reused.
    known.sort_by(|a, b| a.1.cmp(&b.1));
    let cases: Vec<_> =
        known.iter().map(|(_, start, goal)| (start.as_str(), goal.as_str())).collect();
    let answers = SOLVER.prints(&[], &input(&cases));
    assert_eq!(answers.lines().count(), cases.len());
    for ((distance, start, goal), answer) in known.iter().zip(answers.lines()) {
        assert_solves((start, goal), *distance, answer);
    }

    let swap_two = |board: &str| board.replace('1', "x").replace('2', "1").replace('x', "2");
    let swapped: Vec<_> = cases.iter().map(|&(start, goal)| (swap_two(start), goal)).collect();
    let cases: Vec<_> = swapped.iter().map(|(start, goal)| (start.as_str(), *goal)).collect();
    assert_eq!(SOLVER.prints(&["--max-states=0"], &input(&cases)), "-1\n".repeat(cases.len()));
}

#[test]
fn reports_progress_and_shares_a_search_between_goals() {
    let cases = input(&[EASY, ("807654321", "087654321"), IMPOSSIBLE]);
    let (stdout, stderr) = SOLVER.exits(0, &["--progress"], &cases);
    assert_eq!(stdout, "2 RR\n1 L\n-1\n");
    assert_eq!(
        stderr,
        "case 1: layer 0, open 1, closed 0\n\
         case 1: layer 1, open 2, closed 1\n\
         case 1: layer 2, open 4, closed 3\n\
         case 2: layer 2, open 4, closed 3\n\
         case 3: unreachable by parity, so no search\n"
    );
}

#[test]
fn gives_up_without_an_answer_for_that_case_or_later_ones() {
    let (stdout, stderr) =
        SOLVER.exits(3, &["--max-states", "30000"], &input(&[EASY, HARDEST, EASY]));
    assert_eq!(stdout, "2 RR\n");
    assert!(stderr.starts_with("error: gave up: case 2 needs more than --max-states 30000 ("));
    assert_eq!(stderr.lines().count(), 1);
}

#[test]
fn may_close_exactly_as_many_boards_as_the_cap() {
    assert_eq!(SOLVER.prints(&["--max-states", "3"], &input(&[EASY, EASY])), "2 RR\n2 RR\n");
    assert_eq!(SOLVER.exits(3, &["--max-states", "2"], &input(&[EASY])).0, "");
}

#[test]
fn traces_only_the_boards_of_a_path() {
    assert_eq!(
        SOLVER.prints(&["--trace"], &input(&[("123456708", SOLVED), IMPOSSIBLE])),
        "Start\n1 2 3\n4 5 6\n7 0 8\n\nMove 1: R\n1 2 3\n4 5 6\n7 8 0\n\n1 R\n-1\n"
    );
}

#[test]
fn rejects_a_cap_that_is_no_number() {
    for cap in ["many", "-1", "", "99999999999999999999999"] {
        let (_, stderr) = SOLVER.exits(2, &["--max-states", cap], &input(&[EASY]));
        assert_eq!(stderr, format!("error: --max-states takes a whole number, found \"{cap}\"\n"));
    }
}

#[test]
fn rejects_a_bad_board() {
    SOLVER.rejects(input(&[("123456789", SOLVED)]), 4, "found \"9\"");
    SOLVER.rejects(input(&[(SOLVED, "123156780")]), 6, "a second \"1\"");
    SOLVER.rejects(input(&[("123456788", SOLVED)]), 2, "no \"0\"");
    SOLVER.rejects("1\n1 2 3\n4 5\n6 7 8 0\n", 3, "found length 2");
    let cut_short = input(&[EASY]).replacen('1', "4000000000", 1);
    assert_eq!(SOLVER.rejects(cut_short, 7, "found the end of the input"), "2 RR\n");
}

#[test]
fn survives_damaged_input() {
    SOLVER.survives_damage_to(&input(&[EASY]));
}

#[test]
fn matches_the_docs() {
    SOLVER.matches_the_docs();
}
