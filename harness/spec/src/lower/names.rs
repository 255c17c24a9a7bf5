//! Resolves the names in expressions, and brings reals to one scale.

use crate::error::{Place, Result};
use crate::expr::{Expr, Range, Variable};
use crate::syntax::{self, MOST_DECIMALS, Operator, Spanned};
use crate::text::{escape, suggestion};

/// An expression whose value has this many decimals.
type Scaled = (Expr, u32);

/// What a name stands for in an expression.
pub enum Meaning {
    Number(Range),
    /// A string with a length in this range.
    String(Range),
    Nothing,
}

#[derive(Default)]
pub struct Names {
    /// A name for each step so far of each open block, the outermost first.
    pub blocks: Vec<Vec<(Option<String>, Meaning)>>,
    /// Whether `i` means anything here.
    pub has_position: bool,
}

impl Names {
    pub fn integer(&self, expr: &Spanned<syntax::Expr>) -> Result<Expr> {
        match self.scaled(expr)? {
            (integer, 0) => Ok(integer),
            _ => Err(expr.span.start.error("a whole number is needed here")),
        }
    }

    pub fn range(&self, range: &syntax::Range) -> Result<Range> {
        let (low, high, decimals) =
            self.aligned(&range.low, range.high.as_ref().unwrap_or(&range.low))?;
        Ok(Range { low, high, decimals })
    }

    /// Two expressions on one scale, and the decimals of that scale.
    pub fn aligned(
        &self,
        left: &Spanned<syntax::Expr>,
        right: &Spanned<syntax::Expr>,
    ) -> Result<(Expr, Expr, u32)> {
        Ok(align(self.scaled(left)?, self.scaled(right)?))
    }

    pub fn scaled(&self, expr: &Spanned<syntax::Expr>) -> Result<Scaled> {
        match &expr.node {
            syntax::Expr::Number { digits, decimals } => {
                Ok((Expr::Constant(*digits as i128), *decimals))
            }
            syntax::Expr::Name(name) => self.number(name, expr.span.start),
            // As a variable, a string stands for its length.
            syntax::Expr::Length(name) => match self.find(&name.node) {
                Some((variable, Meaning::String(_))) => Ok((Expr::Variable(variable), 0)),
                _ => Err(name.span.start.error(format!(
                    "expected the name of a string above, found `{}`",
                    escape(&name.node)
                ))),
            },
            syntax::Expr::Negated(inner) => {
                let zero = (Expr::Constant(0), 0);
                combine(Operator::Subtract, zero, self.scaled(inner)?, expr.span.next)
            }
            syntax::Expr::Group(inner) => self.scaled(inner),
            syntax::Expr::Binary(operator, sides) => {
                combine(*operator, self.scaled(&sides[0])?, self.scaled(&sides[1])?, expr.span.next)
            }
            syntax::Expr::Comparison(first, rest) => {
                let (mut last, mut all) = (self.scaled(first)?, Expr::Constant(1));
                for (operator, next) in rest {
                    let next = self.scaled(next)?;
                    let (left, right, _) = align(last, next.clone());
                    all = Expr::binary(Operator::And, all, Expr::binary(*operator, left, right));
                    last = next;
                }
                Ok((all, 0))
            }
        }
    }

    fn find(&self, name: &str) -> Option<(Variable, &Meaning)> {
        self.blocks.iter().enumerate().rev().find_map(|(depth, block)| {
            let slot = block.iter().rposition(|(known, _)| known.as_deref() == Some(name))?;
            Some((Variable { depth, slot }, &block[slot].1))
        })
    }

    fn number(&self, name: &str, place: Place) -> Result<Scaled> {
        let problem = match self.find(name) {
            Some((variable, Meaning::Number(range))) => {
                return Ok((Expr::Variable(variable), range.decimals));
            }
            None if name == "i" && self.has_position => return Ok((Expr::Position, 0)),
            Some((_, Meaning::String(_))) => {
                format!("is not a single number; its length is `len({name})`")
            }
            Some(_) => "is not a single number".into(),
            None => {
                let known = self.blocks.iter().flatten().filter_map(|(known, _)| known.as_deref());
                format!("has not been read at this point{}", suggestion(name, known))
            }
        };
        Err(place.error(format!("`{name}` {problem}")))
    }
}

fn combine(operator: Operator, left: Scaled, right: Scaled, place: Place) -> Result<Scaled> {
    let decimals = left.1 + right.1;
    match operator {
        Operator::Multiply if decimals <= MOST_DECIMALS => {
            Ok((Expr::binary(operator, left.0, right.0), decimals))
        }
        Operator::Multiply | Operator::Divide | Operator::Remainder | Operator::Power
            if decimals > 0 =>
        {
            Err(place.error("this works only on whole numbers"))
        }
        _ => {
            let (left, right, decimals) = align(left, right);
            Ok((Expr::binary(operator, left, right), decimals))
        }
    }
}

fn align(left: Scaled, right: Scaled) -> (Expr, Expr, u32) {
    let decimals = left.1.max(right.1);
    let rescale = |(expr, own): Scaled| match decimals - own {
        0 => expr,
        more => Expr::binary(Operator::Multiply, expr, Expr::Constant(10i128.pow(more))),
    };
    (rescale(left), rescale(right), decimals)
}
