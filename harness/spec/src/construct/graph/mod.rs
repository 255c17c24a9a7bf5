//! `graph n with m edges` and `tree n`: a list of edges.

mod components;
mod generate;
mod lower;
mod shrink;
mod validate;

use crate::document::Value;
use crate::sequence::{Domain, Elements, Layout};
use crate::step::{Construct, Failure, Generator, Invalid, Reader, Rebuilder, Step, Target};
use crate::write::number;
pub use components::Components;
pub use lower::Graph;

impl Construct for Graph {
    fn validate(&self, _: &Step, reader: &mut Reader) -> Result<Value, Invalid> {
        Ok(Value::Graph(Box::new(validate::edges(reader, self)?)))
    }

    fn generate(&self, step: &Step, generator: &mut Generator) -> Result<Value, Failure> {
        Ok(Value::Graph(Box::new(generate::edges(generator, step.id, self)?)))
    }

    fn write(&self, value: &Value, text: &mut Vec<u8>) {
        let Value::Graph(edges) = value else { return };
        let mut labels = edges.labels.iter();
        for &ends in &edges.ends {
            for end in if self.is_ordered { self.identity(ends) } else { ends } {
                number(i64::from(end) + self.first_vertex, 0, text);
            }
            for ((_, range), &label) in self.labels.iter().zip(&mut labels) {
                number(label, range.decimals, text);
            }
            text.push(b'\n');
        }
    }

    fn rebuild(&self, _: &Step, old: &Value, rebuilder: &mut Rebuilder) -> Option<Value> {
        let Value::Graph(old) = old else { return None };
        Some(Value::Graph(Box::new(shrink::edges(rebuilder, self, old)?)))
    }

    fn sequences(&self, _: &Step) -> Vec<Elements> {
        let labels = self.labels.iter().enumerate().map(|(offset, (name, range))| {
            let layout = Layout::Label { offset, count: self.labels.len() };
            Elements::new(name, layout, Domain::Numbers(range.clone()))
        });
        labels.collect()
    }

    fn editable(&self, _: &Step, value: &Value, target: Target) -> usize {
        match (target, value) {
            (Target::Numbers, Value::Graph(edges)) => edges.labels.len(),
            (Target::Edges | Target::Structures, Value::Graph(edges)) => edges.ends.len(),
            _ => 0,
        }
    }
}
