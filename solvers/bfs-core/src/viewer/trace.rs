//! A grid search as text, layer by layer.

use super::layout::Layout;
use super::recording::{CellStatus, Recording, counted};
use crate::error::Result;
use crate::geometry::{Cell, Shape};
use crate::program::Output;
use crate::search::Search;

const LABELS: &[u8] = b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";
const PAGE_WIDTH: usize = 80;
const MAX_DRAWN_CELLS: usize = 10_000;
const MAX_LEADING_LAYERS: usize = 100;
const MAX_LISTED_CELLS: usize = 100;

pub fn print_trace(output: &mut Output, recording: &Recording, case: usize) -> Result<()> {
    let shape = recording.grid.walls.shape;
    let Shape { levels, rows, cols } = shape;
    let layout = (shape.cell_count() <= MAX_DRAWN_CELLS).then(|| Layout::new(shape, PAGE_WIDTH));
    if case > 1 {
        writeln!(output)?;
    }
    if levels == 1 {
        writeln!(output, "Case {case}: {rows} x {cols}, cells as (row, column)")?;
    } else {
        writeln!(output, "Case {case}: {levels} x {rows} x {cols}, cells as (level, row, column)")?;
    }
    if layout.is_none() {
        writeln!(output, "The grid is not drawn: it has over {MAX_DRAWN_CELLS} cells.")?;
    }

    let layers = Search::new(recording.grid, &recording.starts).layers();
    for (distance, mut layer) in layers.take(recording.layer_count).enumerate() {
        let last = recording.layer_count - 1;
        if (MAX_LEADING_LAYERS..last).contains(&distance) {
            if distance == MAX_LEADING_LAYERS {
                writeln!(output, "\nLeft out: {}.", counted(last - distance, "layer"))?;
            }
            continue;
        }
        if distance == LABELS.len() && layout.is_some() {
            writeln!(output, "\nPast Z the labels start again: 0 stands for 36, 72 and so on.")?;
        }
        layer.sort_unstable();
        writeln!(output, "\nLayer {distance}: {}", list_cells(&layer, shape))?;
        if let Some(layout) = &layout {
            print_grid(output, layout, |cell| symbol(recording, cell, Some(distance)))?;
        }
    }

    let outcome = recording.outcome();
    if recording.path.is_empty() {
        return writeln!(output, "\n{outcome}: the queue ran empty before it held a goal.\n");
    }
    writeln!(output, "\n{outcome}: {}", list_cells(&recording.path, shape))?;
    if let Some(layout) = &layout {
        print_grid(output, layout, |cell| match recording.status(cell) {
            CellStatus::Reached(distance) if recording.path[distance] == cell => b'*',
            _ => symbol(recording, cell, None),
        })?;
    }
    writeln!(output)
}

/// What `cell` shows when the layers up to `newest_layer` are labelled.
fn symbol(recording: &Recording, cell: Cell, newest_layer: Option<usize>) -> u8 {
    match recording.status(cell) {
        CellStatus::Reached(distance) if Some(distance) <= newest_layer => {
            LABELS[distance % LABELS.len()]
        }
        CellStatus::Wall => b'#',
        _ if recording.goals.contains(cell) => b'?',
        _ => b'.',
    }
}

fn print_grid(output: &mut Output, layout: &Layout, symbol_of: impl Fn(Cell) -> u8) -> Result<()> {
    let mut lines = vec![vec![b' '; layout.width]; layout.height];
    for cell in layout.cells() {
        let (x, y) = layout.place(cell);
        lines[y][x] = symbol_of(cell);
    }
    lines
        .iter()
        .try_for_each(|line| writeln!(output, "{}", String::from_utf8_lossy(line).trim_end()))
}

fn list_cells(cells: &[Cell], shape: Shape) -> String {
    let name = |Cell { level, row, col }: &Cell| match shape.levels {
        1 => format!("({row}, {col})"),
        _ => format!("({level}, {row}, {col})"),
    };
    let mut names: Vec<_> = cells.iter().take(MAX_LISTED_CELLS).map(name).collect();
    if cells.len() > MAX_LISTED_CELLS {
        names.push(format!("and {} more", cells.len() - MAX_LISTED_CELLS));
    }
    names.join(", ")
}
