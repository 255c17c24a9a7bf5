//! Checker for `puzzle8`, in testlib's protocol: `checker INPUT OUTPUT ANSWER`. It replays the
//! output's moves, and takes from the answer only how many there should be.

use std::cmp::Ordering;
use std::path::Path;
use std::process::ExitCode;
use std::{env, fs};

type Board = [u8; 9];

struct Case {
    start: Board,
    goal: Board,
}

enum Rejection {
    WrongAnswer(String),
    WrongLayout(String),
    /// The fault lies with the input or the answer, not with the solution.
    JudgeError(String),
}

use Rejection::{JudgeError, WrongAnswer, WrongLayout};

fn main() -> ExitCode {
    let (code, message) = match check_files() {
        Ok(()) => (0, "ok".to_owned()),
        Err(WrongAnswer(message)) => (1, message),
        Err(WrongLayout(message)) => (2, message),
        Err(JudgeError(message)) => (3, message),
    };
    eprintln!("{message}");
    ExitCode::from(code)
}

fn check_files() -> Result<(), Rejection> {
    let paths: Vec<_> = env::args_os().skip(1).collect();
    let [input, output, answer] = &paths[..] else {
        return Err(JudgeError("usage: checker INPUT OUTPUT ANSWER".to_owned()));
    };
    check(&read(input.as_ref())?, &read(output.as_ref())?, &read(answer.as_ref())?)
}

fn read(path: &Path) -> Result<String, Rejection> {
    match fs::read(path) {
        Ok(bytes) => Ok(String::from_utf8_lossy(&bytes).into_owned()),
        Err(error) => Err(JudgeError(format!("cannot read {}: {error}", path.display()))),
    }
}

fn check(input: &str, output: &str, answer: &str) -> Result<(), Rejection> {
    let cases = parse_cases(input).map_err(|cause| JudgeError(format!("bad input: {cause}")))?;
    let least_lengths = replay_all(&cases, answer)
        .map_err(|cause| JudgeError(format!("bad answer file: {cause}")))?;
    let mut tokens = output.split_ascii_whitespace();
    for (number, (case, &least)) in (1..).zip(cases.iter().zip(&least_lengths)) {
        let length = replay(case, &mut tokens)
            .map_err(|cause| WrongAnswer(format!("case {number}: {cause}")))?;
        compare_lengths(number, length, least)?;
    }
    expect_end(tokens).map_err(WrongAnswer)?;
    check_layout(output, &least_lengths)
}

fn parse_cases(input: &str) -> Result<Vec<Case>, String> {
    let mut tokens = input.trim_start_matches('\u{feff}').split_ascii_whitespace();
    let count: usize = tokens.next().and_then(|t| t.parse().ok()).ok_or("no number of cases")?;
    let mut parse_case =
        || Some(Case { start: parse_board(&mut tokens)?, goal: parse_board(&mut tokens)? });
    (1..=count)
        .map(|number| parse_case().ok_or_else(|| format!("case {number} is not two boards")))
        .collect()
}

fn parse_board<'a>(tokens: &mut impl Iterator<Item = &'a str>) -> Option<Board> {
    let mut board = [0; 9];
    for tile in &mut board {
        *tile = tokens.next()?.parse().ok()?;
    }
    (0..9).all(|tile| board.contains(&tile)).then_some(board)
}

fn replay_all(cases: &[Case], text: &str) -> Result<Vec<Option<usize>>, String> {
    let mut tokens = text.split_ascii_whitespace();
    let mut lengths = Vec::new();
    for (number, case) in (1..).zip(cases) {
        lengths.push(replay(case, &mut tokens).map_err(|cause| format!("case {number}: {cause}"))?);
    }
    expect_end(tokens)?;
    Ok(lengths)
}

/// Reads one case's result: the length of a path that does lead to the goal, or `None` for `-1`.
fn replay<'a>(
    case: &Case,
    tokens: &mut impl Iterator<Item = &'a str>,
) -> Result<Option<usize>, String> {
    let count = tokens.next().ok_or("no result")?;
    if count == "-1" {
        return Ok(None);
    }
    // `parse` alone would let `+2` and `02` through.
    let Some(length) = count.parse::<usize>().ok().filter(|n| n.to_string() == count) else {
        return Err(format!("expected a number of moves or -1, got {}", quoted(count)));
    };
    let moves = if length == 0 { "" } else { tokens.next().ok_or("no moves after the count")? };
    let mut board = case.start;
    for (number, letter) in (1..).zip(moves.chars()) {
        move_blank(&mut board, letter)
            .map_err(|cause| format!("move {number}, {letter:?}, {cause}"))?;
    }
    if moves.len() != length {
        return Err(format!("the count is {length}, but the path has length {}", moves.len()));
    }
    if board != case.goal {
        return Err(format!("the path ends at {}, not at {}", drawn(&board), drawn(&case.goal)));
    }
    Ok(Some(length))
}

fn move_blank(board: &mut Board, letter: char) -> Result<(), &'static str> {
    let blank = board.iter().position(|&tile| tile == 0).expect("a parsed board has a blank");
    let target = match letter {
        'U' if blank / 3 > 0 => blank - 3,
        'D' if blank / 3 < 2 => blank + 3,
        'L' if blank % 3 > 0 => blank - 1,
        'R' if blank % 3 < 2 => blank + 1,
        'U' | 'D' | 'L' | 'R' => return Err("takes the blank off the board"),
        _ => return Err("is not one of U, D, L and R"),
    };
    board.swap(blank, target);
    Ok(())
}

fn compare_lengths(
    number: usize,
    length: Option<usize>,
    least: Option<usize>,
) -> Result<(), Rejection> {
    match (length, least) {
        (None, None) => Ok(()),
        (None, Some(least)) => {
            Err(WrongAnswer(format!("case {number}: got -1, but a path of length {least} exists")))
        }
        (Some(length), None) => Err(JudgeError(format!(
            "case {number}: the answer file says -1, but the output has a path of length {length}"
        ))),
        (Some(length), Some(least)) => match length.cmp(&least) {
            Ordering::Equal => Ok(()),
            Ordering::Greater => Err(WrongAnswer(format!(
                "case {number}: the path has length {length}, but the shortest has {least}"
            ))),
            Ordering::Less => Err(JudgeError(format!(
                "case {number}: a path of length {length} beats the answer file's {least}"
            ))),
        },
    }
}

fn expect_end<'a>(mut tokens: impl Iterator<Item = &'a str>) -> Result<(), String> {
    tokens.next().map_or(Ok(()), |extra| Err(format!("{} follows the last case", quoted(extra))))
}

/// The tokens are known to be right, so counting those of each line is enough.
fn check_layout(output: &str, lengths: &[Option<usize>]) -> Result<(), Rejection> {
    let counts = output.lines().map(|line| line.split_ascii_whitespace().count());
    for (number, (count, length)) in (1..).zip(counts.filter(|&count| count > 0).zip(lengths)) {
        let expected = if matches!(length, None | Some(0)) { 1 } else { 2 };
        if count != expected {
            return Err(WrongLayout(format!("case {number}: not on one line of its own")));
        }
    }
    Ok(())
}

fn drawn(board: &Board) -> String {
    let rows = board.chunks(3).map(|row| format!("{} {} {}", row[0], row[1], row[2]));
    rows.collect::<Vec<_>>().join(" / ")
}

/// Cut short and escaped, because an output may hold anything.
fn quoted(token: &str) -> String {
    match token.char_indices().nth(20) {
        Some((end, _)) => format!("{:?}...", &token[..end]),
        None => format!("{token:?}"),
    }
}
