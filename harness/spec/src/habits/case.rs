//! One test case, sorted by what its values are.

use std::collections::BTreeMap;

use crate::document::{Document, Frame, Value};
use crate::lower::{Meaning, Purpose};
use crate::spec::Spec;
use crate::step::{Block, Step};

/// Fields are known by the id of their step. Sizes and listed words are left out.
#[derive(Default)]
pub struct Case<'a> {
    pub numbers: BTreeMap<usize, Vec<i64>>,
    /// The strings of a field, or the rows of a grid.
    pub strings: BTreeMap<usize, Vec<&'a [u8]>>,
    /// Those of a graph, or else the first two numbers of each row.
    pub edges: BTreeMap<usize, Vec<[i64; 2]>>,
    pub queries: Vec<Query>,
    /// The numbers that stand alone and in no row, with their names.
    pub singles: Vec<(&'a str, i64)>,
}

/// A row that takes a branch of an `either`.
pub struct Query {
    pub kind: usize,
    /// Without the tag.
    pub numbers: Vec<i64>,
}

impl<'a> Case<'a> {
    pub fn all(spec: &'a Spec, input: &'a Document) -> Vec<Self> {
        let of = |block: &'a Block, frame: &'a Frame| {
            let values = block.0.iter().zip(frame).filter(|it| it.0.purpose == Purpose::Value);
            let singles = values.filter_map(|(step, value)| match value {
                Value::Number(number) => Some((step.name.as_str(), *number)),
                _ => None,
            });
            let mut case = Self { singles: singles.collect(), ..Self::default() };
            case.add(block, frame);
            case
        };
        if let Some(slot) = spec.summary.cases.as_ref().map(|cases| cases.slot)
            && let cases @ Value::Rows(frames) = &input.0[slot]
            && let Some(body) = spec.root.0[slot].construct.inner_block(cases)
        {
            return frames.iter().map(|frame| of(body, frame)).collect();
        }
        vec![of(&spec.root, &input.0)]
    }

    fn add(&mut self, block: &Block, frame: &'a Frame) {
        for (step, value) in block.0.iter().zip(frame) {
            match (step.construct.inner_block(value), value) {
                (Some(body), Value::Rows(rows)) => {
                    for row in rows {
                        if let [Value::Number(from), Value::Number(to), ..] = row[..] {
                            self.edges.entry(step.id).or_default().push([from, to]);
                        }
                        self.add(body, row);
                    }
                }
                (Some(branch), Value::Chosen(kind, row)) => {
                    let values = branch.0.iter().zip(row).skip(1);
                    let numbers = values.flat_map(|(step, value)| numbers(step, value)).copied();
                    self.queries.push(Query { kind: *kind, numbers: numbers.collect() });
                }
                (_, Value::Cells(board)) => {
                    let width = board.sides.last().copied().unwrap_or_default().max(1);
                    self.strings.entry(step.id).or_default().extend(board.cells.chunks(width));
                }
                (_, Value::Graph(graph)) => {
                    let ends = graph.ends.iter().map(|ends| ends.map(i64::from));
                    self.edges.entry(step.id).or_default().extend(ends);
                }
                _ if step.purpose != Purpose::Value || numbers(step, value).is_empty() => {}
                _ => self.numbers.entry(step.id).or_default().extend(value.numbers()),
            }
        }
    }
}

fn numbers<'a>(step: &Step, value: &'a Value) -> &'a [i64] {
    if matches!(step.construct.meaning(), Meaning::Word(_)) { &[] } else { value.numbers() }
}
