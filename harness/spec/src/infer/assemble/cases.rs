//! How many cases there may be.

use super::model::Model;
use super::rule::{Demand, Options, only};
use crate::infer::formula;
use crate::infer::layout::{BlockId, Count, Node, ROOT};
use crate::statement::{Fact, Side};
use crate::syntax::Expr;

/// The stated limit on a block that repeats until the end, unless a sample exceeds it.
pub fn most<'a>(model: &Model<'a>, body: BlockId) -> Option<&'a Expr> {
    let mut limits =
        model.reading.constraints.iter().filter_map(|constraint| match &constraint.fact {
            Fact::MostCases(limit) => Some(limit),
            _ => None,
        });
    let holds = |limit: &&Expr| formula::constant(limit) >= Some(model.most_rows[body].into());
    limits.next().filter(|limit| model.cases() == Some(body) && holds(limit))
}

pub fn places(model: &Model, limit: &Expr) -> Vec<Options> {
    match model.layout.blocks[ROOT].nodes[..] {
        [Node::Repeat(Count::Until(_), body)] if most(model, body) == Some(limit) => {
            vec![vec![Vec::new()]]
        }
        _ => (model.fields.iter().filter(|field| model.is_case_count(field)))
            .map(|count| only(count.id, Demand::Bound(Side::Upper, limit.clone())))
            .collect(),
    }
}
