//! The constructs of the language, and which node of the syntax tree is lowered to which.

mod array;
mod blank;
mod condition;
mod either;
mod graph;
mod grid;
mod number;
mod repeat;
mod word;

use crate::error::Result;
use crate::lower::{Lowerer, Purpose};
use crate::step::{Block, Construct, Step};
use crate::syntax::{FieldKind, Line, Span, Statement};

pub fn lower_block(lines: &[Line], lowerer: &mut Lowerer) -> Result<Block> {
    lowerer.open_block();
    let mut steps = Vec::new();
    for Line { statement, .. } in lines {
        lowerer.place = statement.span.start;
        let construct: Box<dyn Construct> = match &statement.node {
            Statement::Fields(fields) => {
                for field in fields {
                    // In `n, m in 1..9`, the range is lowered once for each name.
                    for index in 0..field.node.names.len().max(1) {
                        lowerer.place = field.span.start;
                        let construct = lower_field(&field.node.kind, lowerer)?;
                        let name = field.node.names.get(index).map(String::as_str);
                        steps.push(step(construct, name, &field.span, lowerer)?);
                    }
                }
                if let Some(last) = steps.last_mut() {
                    last.ends_line = true;
                }
                continue;
            }
            Statement::Grid(grid) => Box::new(grid::Grid::lower(grid, lowerer)?),
            Statement::Graph(graph) => Box::new(graph::Graph::lower(graph, lowerer)?),
            Statement::Repeat(repeat) => {
                Box::new(repeat::Repeat::lower(repeat, lowerer, lower_block)?)
            }
            Statement::Either(branches) => {
                let branches = branches.iter().map(|branch| lower_block(branch, lowerer));
                Box::new(either::Either(branches.collect::<Result<_>>()?))
            }
            Statement::Blank => Box::new(blank::Blank),
            Statement::Require(condition) => {
                Box::new(condition::Require::lower(condition, lowerer)?)
            }
            Statement::Promise(text) => {
                lowerer.summary.promises.push(text.clone());
                continue;
            }
            Statement::Sum { term, limit } => {
                Box::new(condition::Sum::lower(term, limit, lowerer)?)
            }
        };
        steps.push(step(construct, None, &statement.span, lowerer)?);
    }
    for (step, purpose) in steps.iter_mut().zip(lowerer.close_block()) {
        step.purpose = purpose;
    }
    Ok(Block(steps))
}

fn lower_field(kind: &FieldKind, lowerer: &mut Lowerer) -> Result<Box<dyn Construct>> {
    Ok(match kind {
        FieldKind::Number(range) => Box::new(number::Number::lower(range, lowerer)?),
        FieldKind::Word(words) => Box::new(word::Word::one_of(words)),
        FieldKind::Characters(sets) => Box::new(word::Word::from_sets(sets)?),
        FieldKind::Array(array) => Box::new(array::Array::lower(array, lowerer)?),
        FieldKind::Permutation { length, is_from_zero } => {
            Box::new(array::Array::permutation(length, *is_from_zero, lowerer)?)
        }
        FieldKind::String { length, cells } => {
            Box::new(grid::Grid::string(length, cells, lowerer)?)
        }
    })
}

fn step(
    construct: Box<dyn Construct>,
    name: Option<&str>,
    span: &Span,
    lowerer: &mut Lowerer,
) -> Result<Step> {
    Ok(Step {
        id: lowerer.declare(name, construct.meaning(), span.start)?,
        place: span.start,
        source: span.text.clone(),
        name: name.unwrap_or("the value").into(),
        ends_line: false,
        purpose: Purpose::Value,
        construct,
    })
}
