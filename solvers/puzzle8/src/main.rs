//! 8-puzzle: a shortest sequence of moves from one board to another.
//!
//! A state is a whole board, and a move slides the blank. One search can reach 181,440 boards, too
//! many to repeat for each of 1000 cases. But a goal's tiles can be renamed and its board turned,
//! which leaves only three goals: the blank in a corner, on an edge or in the centre. So there are
//! three searches, outwards from those goals, and each goes only as far as the cases so far need.

mod goal_search;
mod tiles;

use std::io::{self, Write};
use std::process::ExitCode;

use bfs_core::{Dense, Error, Flag, Input, Output, Result, Search};

use crate::goal_search::{Goal, GoalSearch};
use crate::tiles::{BOARD_COUNT, Tiles};

#[derive(Default)]
struct Options {
    trace: bool,
    progress: bool,
    max_states: Option<usize>,
}

fn main() -> ExitCode {
    let flags: [Flag<Options>; 3] = [
        Flag::switch("--trace", "print the boards along the path", |options| options.trace = true),
        Flag::switch("--progress", "print open and closed counts on stderr", |options| {
            options.progress = true;
        }),
        Flag::number(
            "--max-states",
            "give up before a search closes over N boards",
            |options, n| {
                options.max_states = Some(n);
            },
        ),
    ];
    bfs_core::run_with_flags(&flags, |input, output, options| solve(input, output, &options))
}

fn solve(input: &mut Input, output: &mut Output, options: &Options) -> Result<()> {
    let boards =
        Dense::new(BOARD_COUNT, |rank| Tiles::from_rank(rank).moves().map(|(_, next)| next.rank()));
    let mut searches =
        Goal::STANDARD.map(|goal| GoalSearch::new(Search::new(&boards, [goal.rank()]).layers()));

    for case in 1..=input.number("the number of cases", 0..)? {
        let (start, goal) = (Tiles::read(input)?, Tiles::read(input)?);
        let report = |news: std::fmt::Arguments| {
            if options.progress {
                // One write for the line; and a closed stderr is no reason to stop.
                let _ = io::stderr().write_all(format!("case {case}: {news}\n").as_bytes());
            }
        };
        if start.parity() != goal.parity() {
            report(format_args!("unreachable by parity, so no search"));
            writeln!(output, "-1")?;
            continue;
        }

        let goal = Goal::new(goal);
        let search = &mut searches[goal.kind];
        report(format_args!("{search}"));
        while search.distance(&goal, start).is_none() {
            if let Some(most) = options.max_states.filter(|&most| search.reached() > most) {
                let reason = format!("case {case} needs more than --max-states {most} ({search})");
                return Err(Error::gave_up(reason));
            }
            search.advance();
            report(format_args!("{search}"));
        }
        print_path(output, start, &search.path(&goal, start), options.trace)?;
    }
    Ok(())
}

fn print_path(
    output: &mut Output,
    start: Tiles,
    path: &[(char, Tiles)],
    trace: bool,
) -> Result<()> {
    if trace {
        writeln!(output, "Start\n{start}")?;
        for (index, (letter, tiles)) in path.iter().enumerate() {
            writeln!(output, "Move {}: {letter}\n{tiles}", index + 1)?;
        }
    }
    let letters: String = path.iter().map(|&(letter, _)| letter).collect();
    if path.is_empty() {
        writeln!(output, "0")
    } else {
        writeln!(output, "{} {letters}", path.len())
    }
}
