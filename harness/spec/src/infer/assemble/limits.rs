//! Picks the bounds that a range must show.

use super::model::{Field, Model};
use super::rule::{Demand, Rule, demands};
use crate::infer::formula;
use crate::statement::Side;
use crate::syntax::{Expr, Operator, Spanned};

/// How many bounds of other fields a proof may go through.
const LONGEST_PROOF: usize = 3;

pub fn limits<'r>(rules: &'r [Rule], field: &Field, side: Side) -> Vec<&'r Expr> {
    let limits = demands(rules, field.id).filter_map(|demand| match demand {
        Demand::Bound(own, limit) if *own == side => Some(limit),
        _ => None,
    });
    limits.collect()
}

/// One side of a field's range, without the bounds that others imply.
pub fn tightest(model: &Model, rules: &[Rule], field: &Field, side: Side) -> Option<Expr> {
    let prover = Prover { model, rules, field };
    let implies = |tight: &Expr, loose: &Expr| match side {
        Side::Lower => prover.is_at_most(loose, tight, 0, LONGEST_PROOF),
        Side::Upper => prover.is_at_most(tight, loose, 0, LONGEST_PROOF),
    };
    let mut kept: Vec<&Expr> = Vec::new();
    for limit in limits(rules, field, side) {
        if !kept.iter().any(|other| implies(other, limit)) {
            kept.retain(|other| !implies(limit, other));
            kept.push(limit);
        }
    }
    let operator = if side == Side::Lower { Operator::Max } else { Operator::Min };
    kept.into_iter().cloned().reduce(|all, limit| Expr::binary(operator, all, limit))
}

struct Prover<'a> {
    model: &'a Model<'a>,
    rules: &'a [Rule],
    field: &'a Field<'a>,
}

impl Prover<'_> {
    /// Whether `left <= right + slack` follows from the bounds of the fields above.
    fn is_at_most(&self, left: &Expr, right: &Expr, slack: i128, steps: usize) -> bool {
        let ((left, left_offset), (right, right_offset)) =
            (formula::split_offset(left), formula::split_offset(right));
        let slack = slack.saturating_add(right_offset).saturating_sub(left_offset);
        if left == right {
            return slack >= 0;
        }
        let zero = Expr::from(0);
        let (left, right) = (left.unwrap_or(&zero), right.unwrap_or(&zero));
        steps > 0
            && (self
                .limits(left, Side::Upper)
                .any(|most| self.is_at_most(most, right, slack, steps - 1))
                || self
                    .limits(right, Side::Lower)
                    .any(|least| self.is_at_most(left, least, slack, steps - 1)))
    }

    fn limits(&self, expr: &Expr, side: Side) -> impl Iterator<Item = &Expr> {
        let name = match expr {
            Expr::Name(name) | Expr::Element(Spanned { node: name, .. }, _) => Some(name),
            _ => None,
        };
        let above =
            self.model.fields[..self.field.order].iter().rfind(|above| Some(&above.name) == name);
        above.map(|above| limits(self.rules, above, side)).unwrap_or_default().into_iter().take(4)
    }
}
