//! The validator: reads an input as its spec describes it, or says where it does not fit.

mod cursor;
mod fields;
mod graph;

use super::document::{Document, Frame, Scope, SeenRows, Value};
use super::spec::{Block, Extent, Kind, Repeat, Spec, Step};
use super::{LARGEST_INPUT, Violation};
use crate::text::{count, escape};
use cursor::{Cursor, quote};

struct Reader<'a> {
    cursor: Cursor<'a>,
    scope: Scope,
    /// Ends repetitions that read nothing, and alternatives that are tried again and again.
    steps_left: usize,
}

impl Spec {
    pub fn validate(&self, text: &[u8]) -> Result<Document, Violation> {
        let violation = |line, message| Violation { line, message, constraint: None };
        if text.len() > LARGEST_INPUT {
            return Err(violation(
                1,
                format!("the input is larger than the limit of {} MiB", LARGEST_INPUT >> 20),
            ));
        }
        let scope = Scope::new(self.sum_count);
        let mut reader =
            Reader { cursor: Cursor::new(text), scope, steps_left: 16 * text.len() + 100_000 };
        let frame = reader.block(&self.root)?;
        match reader.cursor.try_token() {
            None => Ok(Document(frame)),
            Some(token) => Err(violation(
                reader.cursor.line,
                format!("expected the end of the input, found {}", quote(token)),
            )),
        }
    }
}

impl Reader<'_> {
    fn block(&mut self, block: &Block) -> Result<Frame, Violation> {
        self.scope.frames.push(Frame::with_capacity(block.len()));
        let read =
            block.iter().try_for_each(|step| self.step(step).map(|value| self.scope.push(value)));
        let frame = self.scope.frames.pop().unwrap_or_default();
        read.map(|()| frame)
    }

    fn step(&mut self, step: &Step) -> Result<Value, Violation> {
        let Some(steps_left) = self.steps_left.checked_sub(1) else {
            return Err(
                self.violation(step, "the spec takes too many steps for so short an input".into())
            );
        };
        self.steps_left = steps_left;
        let name = if step.name.is_empty() { "the value" } else { &step.name };
        let value = match &step.kind {
            Kind::Repeat(repeat) => return self.repeat(step, repeat),
            Kind::Either(branches) => return self.either(branches),
            Kind::Number(range, _) => self.number(range, || name.into()).map(Value::Number),
            Kind::List(list) => self.list(list, name),
            Kind::Word(parts) => self.word(parts, name),
            Kind::Cells(cells) => self.cells(cells, name),
            Kind::Graph(graph) => self.graph(graph),
            Kind::Blank => self.cursor.end_line().map(|()| Value::Nothing),
            Kind::Require(condition) => self.scope.require(condition).map(|()| Value::Nothing),
            Kind::Sum { index, term, limit } => {
                self.scope.add_to_sum(*index, term, limit).map(|()| Value::Nothing)
            }
        };
        let ended =
            |value| if step.ends_line { self.cursor.end_line().map(|()| value) } else { Ok(value) };
        value.and_then(ended).map_err(|message| self.violation(step, message))
    }

    fn violation(&self, step: &Step, message: String) -> Violation {
        Violation {
            line: self.cursor.line,
            message,
            constraint: Some((step.place, step.source.clone())),
        }
    }

    fn repeat(&mut self, step: &Step, repeat: &Repeat) -> Result<Value, Violation> {
        let (fewest, most) =
            self.scope.extent(&repeat.extent).map_err(|it| self.violation(step, it))?;
        let noun = if repeat.is_cases { "case" } else { "repetition" };
        let outer_position = self.scope.position;
        let mut rows = Vec::new();
        let mut seen = SeenRows::default();
        loop {
            let has_ended = match (&repeat.extent, &repeat.terminator) {
                (Extent::Exactly(_), _) => rows.len() == most,
                (_, None) => self.cursor.is_at_end(),
                (_, Some(tokens)) if self.cursor.is_at_end() => {
                    let message =
                        format!("the input ends without the line `{}`", escape(tokens.join(&b' ')));
                    return Err(self.violation(step, message));
                }
                (_, Some(tokens)) => self.cursor.eat_line(tokens),
            };
            if has_ended {
                break;
            }
            if rows.len() == most {
                self.cursor.try_token();
                return Err(
                    self.violation(step, format!("there are more than {}", count(most, noun)))
                );
            }
            self.scope.position = rows.len() as i128 + 1;
            let row = self.block(&repeat.body)?;
            if repeat.is_distinct && !seen.insert(&row) {
                return Err(self.violation(step, "this repeats an earlier line".into()));
            }
            rows.push(row);
        }
        self.scope.position = outer_position;
        if rows.len() < fewest {
            return Err(self.violation(step, format!("expected at least {}", count(fewest, noun))));
        }
        Ok(Value::Rows(rows))
    }

    /// If no branch fits, the one that got furthest was probably meant.
    fn either(&mut self, branches: &[Block]) -> Result<Value, Violation> {
        let (cursor, sums, position) = (self.cursor, self.scope.sums.clone(), self.scope.position);
        let mut furthest =
            (usize::MAX, Violation { line: cursor.line, message: String::new(), constraint: None });
        for (index, branch) in branches.iter().enumerate() {
            (self.cursor, self.scope.position) = (cursor, position);
            self.scope.sums.clone_from(&sums);
            match self.block(branch) {
                Ok(frame) => return Ok(Value::Chosen(index, frame)),
                Err(violation) if self.cursor.remaining() < furthest.0 => {
                    furthest = (self.cursor.remaining(), violation);
                }
                Err(_) => {}
            }
        }
        Err(furthest.1)
    }
}
