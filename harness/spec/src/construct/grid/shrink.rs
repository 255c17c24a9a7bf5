//! Rebuilds a grid or a string without some rows or columns, and keeps the counts of its marks.

use super::lower::Grid;
use crate::document::Board;
use crate::random::Random;
use crate::shrink::edit::Change;
use crate::shrink::rebuilder::Rebuilder;

pub fn board(rebuilder: &Rebuilder, grid: &Grid, old: &Board) -> Option<Board> {
    // For each side: whether a position stays, and its new place or that of the nearest.
    let mut maps: Vec<Vec<(bool, usize)>> = Vec::new();
    let mut sides = Vec::new();
    for (extent, &side) in grid.sides.iter().zip(&old.sides) {
        let kept = rebuilder.kept(extent, side)?;
        let length = kept.iter().filter(|&&stays| stays).count();
        let places = kept.into_iter().scan(0, |next, stays| {
            *next += usize::from(stays);
            Some((stays, (*next - usize::from(stays)).min(length.saturating_sub(1))))
        });
        maps.push(places.collect());
        sides.push(length);
    }
    let locate = |mut at: usize| {
        let (mut stays, mut place, mut stride) = (true, 0, 1);
        for (map, side) in maps.iter().zip(&sides).rev() {
            let (is_kept, position) = map[at % map.len()];
            (stays, place, stride, at) =
                (stays && is_kept, place + position * stride, stride * side, at / map.len());
        }
        (stays, place)
    };
    let mut cells = old.cells.clone();
    match (rebuilder.change(), grid.alphabet.first()) {
        (Some(Change::Clear(stretch)), Some(&plain)) => {
            cells.get_mut(stretch.clone())?.fill(plain);
        }
        (Some(Change::Perturb(seed)), _) if !cells.is_empty() => {
            let mut random = Random::new(*seed);
            cells.swap(random.below(old.cells.len()), random.below(old.cells.len()));
        }
        _ => {}
    }
    if sides != old.sides {
        cells = (0..cells.len()).filter(|&at| locate(at).0).map(|at| cells[at]).collect();
    }
    restore_counts(rebuilder, grid, &mut cells, |byte| {
        memchr::memchr_iter(byte, &old.cells).map(|at| locate(at).1).collect()
    })?;
    if let Some(automaton) = &grid.pattern {
        automaton.conform(&mut cells, None)?;
    }
    Some(Board { sides, cells })
}

/// A mark that was cut away, but must occur, comes back as near to its old place as it can.
fn restore_counts(
    rebuilder: &Rebuilder,
    grid: &Grid,
    cells: &mut [u8],
    old_places: impl Fn(u8) -> Vec<usize>,
) -> Option<()> {
    // How many more of each character there are than there must be.
    let mut spare = [isize::MAX / 2; 256];
    for mark in &grid.marks {
        let (fewest, most) = rebuilder.scope.counts(&mark.count).ok()?;
        let places: Vec<usize> = memchr::memchr_iter(mark.byte, cells).collect();
        for &surplus in places.iter().skip(most) {
            cells[surplus] = *grid.alphabet.first()?;
        }
        spare[usize::from(mark.byte)] = places.len().min(most) as isize - fewest as isize;
    }
    for mark in &grid.marks {
        let missing = usize::try_from(-spare[usize::from(mark.byte)]).unwrap_or(0);
        let places = if missing > 0 { old_places(mark.byte) } else { Vec::new() };
        for place in places.into_iter().take(missing) {
            let nearby = (place..cells.len()).chain((0..place.min(cells.len())).rev());
            let free = nearby.take(1000).find(|&at| spare[usize::from(cells[at])] > 0)?;
            spare[usize::from(cells[free])] -= 1;
            cells[free] = mark.byte;
        }
    }
    Some(())
}
