//! What is connected in a grid, and how many edges meet in a graph.

use super::columns::copies;
use super::{Answers, Case};
use crate::construct::Components;

/// A grid with more different characters is no map.
const MOST_CHARACTERS: usize = 16;
/// Each bound up to this is a habit of its own, so that a lower degree always ranks better.
const HIGHEST_DEGREE: usize = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Question {
    /// Two characters that occur once each are connected, if the `wall` cannot be crossed.
    Marks {
        wall: u8,
        marks: [u8; 2],
    },
    /// With no such marks, the first cell and the last are.
    Corners {
        wall: u8,
    },
    /// All other cells are connected.
    Whole {
        wall: u8,
    },
    DegreeAtMost(usize),
}

pub fn connections(case: &Case) -> Answers {
    let is_grid = |rows: &&Vec<&[u8]>| rows.iter().all(|row| row.len() == rows[0].len());
    let grids = case.strings.values().filter(is_grid);
    let answers = grids.filter_map(|rows| Some(of_grid(&rows.concat(), rows.first()?.len())));
    answers.flatten().map(|(question, is_kept)| (super::Question::Map(question), is_kept)).collect()
}

fn of_grid(cells: &[u8], width: usize) -> Vec<(Question, bool)> {
    let copies = copies(cells);
    if copies.len() > MOST_CHARACTERS {
        return Vec::new();
    }
    let marks: Vec<usize> = (0..cells.len()).filter(|&at| copies[&cells[at]] == 1).collect();
    let mut answers = Vec::new();
    for (&&wall, &walls) in &copies {
        let mut parts = Components::new(cells.len());
        for at in (0..cells.len()).filter(|&at| cells[at] != wall) {
            let before = [(at % width > 0).then(|| at - 1), at.checked_sub(width)];
            for other in before.into_iter().flatten().filter(|&other| cells[other] != wall) {
                parts.join([at as u32, other as u32]);
            }
        }
        answers.push((Question::Whole { wall }, parts.count() <= walls + 1));
        // The cells round a shape are empty, but no path is stopped by them.
        if wall == b'.' {
            continue;
        }
        let mut are_joined = |a: usize, b: usize| parts.root(a as u32) == parts.root(b as u32);
        if marks.len() < 2 {
            answers.push((Question::Corners { wall }, are_joined(0, cells.len() - 1)));
        }
        for &a in &marks {
            for &b in marks.iter().filter(|&&b| cells[a] < cells[b]) {
                let marks = [cells[a], cells[b]];
                answers.push((Question::Marks { wall, marks }, are_joined(a, b)));
            }
        }
    }
    answers
}

pub fn degrees(case: &Case) -> Answers {
    let Some(edges) = case.edges.values().next() else { return Vec::new() };
    let highest = copies(edges.as_flattened()).into_values().max().unwrap_or(0);
    let answer = |most| (super::Question::Map(Question::DegreeAtMost(most)), highest <= most);
    (1..=HIGHEST_DEGREE).map(answer).collect()
}
