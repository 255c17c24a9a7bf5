//! Fills a grid or a string with a pattern, and places its marks.

use super::lower::Grid;
use crate::document::Board;
use crate::generate::generator::{Failure, Generator};
use crate::generate::shape::{PATTERNS, Pattern};
use crate::lower::Purpose;
use crate::step::Step;

/// A character with the fewest and the most times that it may occur.
type Quota = (u8, usize, usize);

pub fn board(generator: &mut Generator, grid: &Grid, step: &Step) -> Result<Board, Failure> {
    let sides = grid.sides.iter().map(|side| generator.length(side, Purpose::Size));
    let mut sides = sides.collect::<Result<Vec<_>, _>>()?;
    sides[0] = step.allowed(sides[0] as i64, Purpose::Size, generator) as usize;
    let no_match = || "the pattern has no match of this length".to_owned();
    if let Some(automaton) = &grid.pattern {
        let lengths = generator.scope.extent(&grid.sides[0])?;
        sides[0] = automaton.length_near(sides[0], lengths).ok_or_else(no_match)?;
    }
    let area = sides.iter().fold(1usize, |area, &side| area.saturating_mul(side));
    generator.spend(area)?;
    let mut quotas: Vec<Quota> = Vec::new();
    for mark in &grid.marks {
        let (fewest, most) = generator.scope.counts(&mark.count)?;
        quotas.push((mark.byte, fewest, most));
    }
    let total = |part: fn(&Quota) -> usize| quotas.iter().map(part).fold(0, usize::saturating_add);
    if total(|quota| quota.1) > area || (grid.alphabet.is_empty() && total(|quota| quota.2) < area)
    {
        return Err(format!("the counts do not fit {area} cells").into());
    }
    let pattern = match generator.shape {
        // A shape's pattern may be what made the row fail, as when rows must be distinct.
        Some(_) if generator.is_retrying && generator.random.one_in(2) => Pattern::Noise,
        Some(shape) => shape.pattern,
        None => generator.random.pick(PATTERNS),
    };
    let mut cells = background(generator, &grid.alphabet, &sides, area, pattern);
    if sides.len() == 1 {
        generator.arrange(&mut cells, |cell| grid.alphabet.contains(&cell));
    }
    let counts = mark_counts(generator, &quotas, area, grid.alphabet.is_empty(), pattern);
    place_marks(generator, &mut cells, &quotas, &counts, pattern);
    if let Some(automaton) = &grid.pattern {
        automaton.conform(&mut cells, Some(generator.random)).ok_or_else(no_match)?;
    }
    Ok(Board { sides, cells })
}

fn background(
    generator: &mut Generator,
    alphabet: &[u8],
    sides: &[usize],
    area: usize,
    pattern: Pattern,
) -> Vec<u8> {
    let palette = if alphabet.is_empty() { vec![0] } else { generator.palette(alphabet) };
    let (floor, wall) = (palette[0], palette[1 % palette.len()]);
    let random = &mut *generator.random;
    match (pattern, sides) {
        (Pattern::Plain | Pattern::Crowded(_), _) => vec![floor; area],
        (Pattern::Noise, _) | (Pattern::Sparse, [_]) => {
            (0..area).map(|_| random.pick(&palette)).collect()
        }
        (Pattern::Sparse, _) => {
            let rarity = if generator.shape.is_some() { 3 } else { random.pick(&[2, 2, 3, 5, 10]) };
            (0..area)
                .map(|_| if random.one_in(rarity) { random.pick(&palette) } else { floor })
                .collect()
        }
        (Pattern::Corridor, &[.., height, width]) => {
            let is_open = |at: usize| {
                let (level, row, column) = (at / width / height, at / width % height, at % width);
                let gap = if row % 4 == 1 { width - 1 } else { 0 };
                let shaft = if level % 4 == 1 { ((height - 1) / 2 * 2, width - 1) } else { (0, 0) };
                if level % 2 == 1 { (row, column) == shaft } else { row % 2 == 0 || column == gap }
            };
            (0..area).map(|at| if is_open(at) { floor } else { wall }).collect()
        }
        (Pattern::Corridor | Pattern::Periodic, _) => {
            let period: Vec<u8> = (0..2 + random.below(3)).map(|_| random.pick(&palette)).collect();
            period.into_iter().cycle().take(area).collect()
        }
    }
}

/// How often each mark occurs. With no free character, they must fill the area.
fn mark_counts(
    generator: &mut Generator,
    quotas: &[Quota],
    area: usize,
    must_fill: bool,
    pattern: Pattern,
) -> Vec<usize> {
    let mut counts: Vec<usize> = quotas.iter().map(|quota| quota.1).collect();
    let mut free = area - counts.iter().sum::<usize>();
    let open: Vec<usize> =
        (0..quotas.len()).filter(|&index| quotas[index].1 < quotas[index].2).collect();
    for (rank, &index) in open.iter().enumerate() {
        let more = match pattern {
            Pattern::Crowded(nth) if nth % open.len() == rank => free / 2,
            Pattern::Noise => generator.random.below(free / 2 + 1),
            Pattern::Sparse | Pattern::Periodic => generator.random.below(free.isqrt() + 1),
            _ => 0,
        };
        let more = more.min(quotas[index].2 - counts[index]);
        (counts[index], free) = (counts[index] + more, free - more);
    }
    for index in open.into_iter().filter(|_| must_fill) {
        let more = free.min(quotas[index].2 - counts[index]);
        (counts[index], free) = (counts[index] + more, free - more);
    }
    counts
}

/// Either at random, or the first mark at one end and the others at the far end.
fn place_marks(
    generator: &mut Generator,
    cells: &mut [u8],
    quotas: &[Quota],
    counts: &[usize],
    pattern: Pattern,
) {
    let marks =
        quotas.iter().zip(counts).flat_map(|(quota, &count)| std::iter::repeat_n(quota.0, count));
    let is_orderly = matches!(pattern, Pattern::Plain | Pattern::Corridor | Pattern::Crowded(_));
    let is_full = counts.iter().sum::<usize>() == cells.len();
    if !is_full && is_orderly && (generator.shape.is_some() || generator.random.one_in(2)) {
        let first = counts.first().copied().unwrap_or(0);
        for (index, mark) in marks.enumerate() {
            cells[if index < first { index } else { cells.len() - 1 - (index - first) }] = mark;
        }
        return;
    }
    let mut places: Vec<u32> =
        (0..cells.len() as u32).take(if counts.is_empty() { 0 } else { usize::MAX }).collect();
    for (index, mark) in marks.enumerate() {
        places.swap(index, index + generator.random.below(cells.len() - index));
        cells[places[index] as usize] = mark;
    }
}
