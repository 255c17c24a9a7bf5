//! Builds conditions from comparisons and bounds.

use super::facts::{Bound, Fact, Side};
use crate::syntax::{Expr, Operator};

/// The condition that holds just where this one does not.
pub fn negated(condition: Expr) -> Expr {
    use Operator::{AtLeast, AtMost, Equal, Greater, Less, Unequal};
    match condition {
        Expr::Comparison(left, mut rest) if rest.len() == 1 => {
            let opposites = [[Equal, Unequal], [Less, AtLeast], [Greater, AtMost]];
            let relation = &mut rest[0].0;
            if let Some([one, other]) = opposites.into_iter().find(|it| it.contains(relation)) {
                *relation = if *relation == one { other } else { one };
            }
            Expr::Comparison(left, rest)
        }
        _ => Expr::Not(Box::new(Expr::Group(Box::new(condition.into())).into())),
    }
}

/// The relation with its sides swapped.
pub fn mirrored(relation: Operator) -> Operator {
    match relation {
        Operator::Less => Operator::Greater,
        Operator::AtMost => Operator::AtLeast,
        Operator::Greater => Operator::Less,
        Operator::AtLeast => Operator::AtMost,
        _ => relation,
    }
}

/// The conditions, joined by `and` or `or`. `None` if there are none.
pub fn joined(operator: Operator, conditions: impl IntoIterator<Item = Expr>) -> Option<Expr> {
    conditions.into_iter().reduce(|left, right| Expr::binary(operator, left, right))
}

impl Fact {
    pub(super) fn condition(left: Expr, relation: Operator, right: Expr) -> Self {
        Self::Condition(Expr::compare(left, relation, right))
    }
}

impl Bound {
    pub(super) fn exactly(limit: &Expr) -> [Self; 2] {
        [Side::Lower, Side::Upper].map(|side| Self { side, limit: limit.clone(), is_strict: false })
    }

    /// The two bounds of a number whose size has this upper bound.
    pub(crate) fn either_sign(&self) -> [Self; 2] {
        let limit = Expr::Negated(Box::new(self.limit.clone().into()));
        [Self { side: Side::Lower, limit, is_strict: self.is_strict }, self.clone()]
    }

    /// The comparison as it is written, strict or not.
    pub(crate) fn comparison(&self, term: Expr) -> Expr {
        let relation = match (self.side, self.is_strict) {
            (Side::Lower, true) => Operator::Greater,
            (Side::Upper, true) => Operator::Less,
            (_, false) => self.relation(),
        };
        Expr::compare(term, relation, self.limit.clone())
    }

    /// What it demands of an integer.
    pub(super) fn on(&self, term: Expr) -> Expr {
        Expr::compare(term, self.relation(), self.clone().inclusive())
    }

    /// How a value compares with the last integer that it allows.
    pub(super) fn relation(&self) -> Operator {
        if self.side == Side::Lower { Operator::AtLeast } else { Operator::AtMost }
    }

    /// The last integer that it allows.
    pub(super) fn inclusive(self) -> Expr {
        match self.side {
            Side::Lower
                if self.is_strict
                    && let Expr::Number { digits: small @ ..100, decimals: 0 } = self.limit =>
            {
                Expr::Number { digits: small + 1, decimals: 0 }
            }
            _ if !self.is_strict => self.limit,
            Side::Lower => Expr::binary(Operator::Add, self.limit, 1),
            Side::Upper => Expr::binary(Operator::Subtract, self.limit, 1),
        }
    }
}
