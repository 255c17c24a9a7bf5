//! The constructs of the language, and which node of the syntax tree is lowered to which.

mod array;
mod blank;
mod condition;
mod either;
mod graph;
mod grid;
mod number;
mod repeat;
mod wide;
mod word;

use crate::error::Result;
use crate::lower::{Lowerer, Purpose};
use crate::sequence::Domain;
use crate::step::{Block, Construct, Step};
use crate::syntax::{Field, FieldKind, Line, Span, Spanned, Statement};
pub use graph::Components;

pub fn lower_block(lines: &[Line], lowerer: &mut Lowerer) -> Result<Block> {
    lowerer.open_block();
    let mut steps = Vec::new();
    for Line { statement, .. } in lines {
        lowerer.place = statement.span.start;
        let construct: Box<dyn Construct> = match &statement.node {
            Statement::Fields(fields) => {
                lower_line(fields, &mut steps, lowerer)?;
                continue;
            }
            Statement::Grid(grid) => Box::new(grid::Grid::lower(grid, lowerer)?),
            Statement::Graph(graph) => Box::new(graph::Graph::lower(graph, lowerer)?),
            Statement::Repeat(repeat) => {
                Box::new(repeat::Repeat::lower(repeat, lowerer, lower_block)?)
            }
            Statement::Either(branches) => {
                Box::new(either::Either::lower(branches, lowerer, lower_block)?)
            }
            Statement::Blank => Box::new(blank::Blank),
            Statement::Require(condition) => {
                Box::new(condition::Require::lower(condition, &mut steps, lowerer)?)
            }
            Statement::Promise(text) => {
                lowerer.summary.promises.push(text.clone());
                continue;
            }
            Statement::Sum { term, limit } => {
                Box::new(condition::Sum::lower(term, limit, &mut steps, lowerer)?)
            }
        };
        let ends_line = matches!(&statement.node, Statement::Repeat(repeat) if repeat.is_inline);
        steps.push(Step { ends_line, ..step(construct, None, &statement.span, lowerer)? });
    }
    for (step, purpose) in steps.iter_mut().zip(lowerer.close_block()) {
        step.purpose = purpose;
    }
    Ok(Block(steps))
}

fn lower_line(
    fields: &[Spanned<Field>],
    steps: &mut Vec<Step>,
    lowerer: &mut Lowerer,
) -> Result<()> {
    for (number, field) in (1..).zip(fields) {
        let (names, known) = (&field.node.names, lowerer.names.sequences[lowerer.depth()].len());
        // In `n, m in 1..9`, the range is lowered once for each name.
        for index in 0..names.len().max(1) {
            lowerer.place = field.span.start;
            let construct = lower_field(&field.node.kind, lowerer)?;
            let step = step(construct, names.get(index).map(String::as_str), &field.span, lowerer)?;
            steps.push(Step {
                ends_line: number == fields.len() && index + 1 >= names.len(),
                ..step
            });
        }
        let Some(sequence) = lowerer.names.sequences[lowerer.depth()].get(known) else { continue };
        if number < fields.len()
            && matches!(&sequence.elements.domain, Domain::Characters { all, .. } if all.contains(&b' '))
        {
            return Err(field
                .span
                .start
                .error("a string with spaces must be the last field of its line"));
        }
        if let Some(arrangement) = condition::Require::arrangement_of(sequence) {
            steps.push(step(Box::new(arrangement), None, &field.span, lowerer)?);
        }
    }
    Ok(())
}

fn lower_field(kind: &FieldKind, lowerer: &mut Lowerer) -> Result<Box<dyn Construct>> {
    Ok(match kind {
        FieldKind::Number(values) => {
            let range = lowerer.values(values)?;
            match wide::Wide::lower(&range, lowerer)? {
                Some(wide) => Box::new(wide),
                None => Box::new(number::Number::lower(range, lowerer)?),
            }
        }
        FieldKind::Word(words) => Box::new(word::Word::one_of(words)),
        FieldKind::Characters(sets) => Box::new(word::Word::from_sets(sets)?),
        FieldKind::Array(array) => Box::new(array::Array::lower(array, lowerer)?),
        FieldKind::Permutation { length, is_from_zero } => {
            Box::new(array::Array::permutation(length, *is_from_zero, lowerer)?)
        }
        FieldKind::String { length, cells } => {
            Box::new(grid::Grid::string(length, cells, lowerer)?)
        }
        FieldKind::Pattern { length, pattern } => {
            Box::new(grid::Grid::matching(length.as_ref(), pattern, lowerer)?)
        }
    })
}

fn step(
    construct: Box<dyn Construct>,
    name: Option<&str>,
    span: &Span,
    lowerer: &mut Lowerer,
) -> Result<Step> {
    let step = Step {
        id: lowerer.declare(name, construct.meaning(), span.start)?,
        place: span.start,
        source: span.text.clone(),
        name: name.unwrap_or("the value").into(),
        ends_line: false,
        purpose: Purpose::Value,
        allowances: Vec::new(),
        split: None,
        construct,
    };
    for elements in step.construct.sequences(&step) {
        lowerer.declare_sequence(elements);
    }
    Ok(step)
}
