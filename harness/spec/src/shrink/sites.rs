//! The places in an input where edits can be made.

use std::collections::VecDeque;

use super::edit::Target;
use crate::document::{Frame, Value};
use crate::step::Block;

/// The way to a value: for each block on it, the slot in that block and the row in that slot; and
/// then the value's own slot.
pub type Path = Vec<usize>;

pub struct Site {
    pub path: Path,
    pub length: usize,
}

/// The outermost first. Past `MOST` of them, an input is not ready for such fine work.
pub fn find(root: &Block, frame: &Frame, target: Target) -> Vec<Site> {
    const MOST: usize = 2000;
    let mut sites = Vec::new();
    let mut queue = VecDeque::from([(root, frame, Path::new())]);
    while let Some((block, frame, path)) = queue.pop_front().filter(|_| sites.len() < MOST) {
        for (slot, (step, value)) in block.0.iter().zip(frame).enumerate() {
            let length = step.construct.editable(step, value, target);
            let inside = |row: usize| [&path[..], &[slot, row]].concat();
            match (step.construct.inner_block(value), value) {
                (Some(inner), Value::Rows(rows)) => {
                    let rows = rows.iter().enumerate().take(MOST.saturating_sub(queue.len()));
                    queue.extend(rows.map(|(index, row)| (inner, row, inside(index))));
                }
                (Some(inner), Value::Chosen(_, row)) => {
                    queue.push_back((inner, row, inside(0)));
                }
                _ => {}
            }
            sites
                .extend((length > 0).then(|| Site { path: [&path[..], &[slot]].concat(), length }));
        }
    }
    sites
}

pub fn value_at<'a>(frame: &'a Frame, path: &[usize]) -> Option<&'a Value> {
    match (frame.get(*path.first()?)?, path) {
        (value, [_]) => Some(value),
        (Value::Rows(rows), [_, row, rest @ ..]) => value_at(rows.get(*row)?, rest),
        (Value::Chosen(_, row), [_, _, rest @ ..]) => value_at(row, rest),
        _ => None,
    }
}
