//! Resolves the names in expressions, and brings reals to one scale.

use std::sync::Arc;

use crate::error::{Place, Result};
use crate::expr::{Expr, Range, Variable};
use crate::query::Kind;
use crate::sequence::Sequence;
use crate::syntax::{self, MOST_DECIMALS, Operator, Spanned};
use crate::text::{escape, suggestion};

/// An expression whose value has this many decimals.
pub type Scaled = (Expr, u32);

/// What a name stands for in an expression.
pub enum Meaning {
    Number(Range),
    /// A number that may pass 64 bits.
    Wide(Range),
    /// A word, with the choices for each of its parts.
    Word(Vec<Vec<Vec<u8>>>),
    /// A string with a length in this range.
    String(Range),
    Nothing,
}

#[derive(Default)]
pub struct Names {
    /// A name for each step so far of each open block, the outermost first.
    pub blocks: Vec<Vec<(Option<String>, Meaning)>>,
    /// Those of each open block. A name means one only where it cannot mean a single number.
    pub sequences: Vec<Vec<Arc<Sequence>>>,
    /// If `i` is a position here, how many blocks lie outside what it counts.
    pub position_depth: Option<usize>,
}

/// What lies round an expression.
#[derive(Clone, Copy, Default)]
pub struct Context<'a> {
    /// The names of the running indices.
    pub running: &'a [&'a str],
    /// In `sum(a)`, the name of a sequence stands for each of its elements.
    pub is_aggregate: bool,
}

impl Names {
    pub fn integer(&self, expr: &Spanned<syntax::Expr>) -> Result<Expr> {
        match self.scaled(expr, Context::default())? {
            (integer, 0) => Ok(integer),
            _ => Err(expr.span.start.error("a whole number is needed here")),
        }
    }

    pub fn range(&self, range: &syntax::Range) -> Result<Range> {
        let (low, high, decimals) =
            self.aligned(&range.low, range.high.as_ref().unwrap_or(&range.low))?;
        Ok(Range { low, high, decimals, gaps: None })
    }

    /// Two expressions on one scale, and the decimals of that scale.
    pub fn aligned(
        &self,
        left: &Spanned<syntax::Expr>,
        right: &Spanned<syntax::Expr>,
    ) -> Result<(Expr, Expr, u32)> {
        Ok(align(self.scaled(left, Context::default())?, self.scaled(right, Context::default())?))
    }

    pub(super) fn scaled(&self, expr: &Spanned<syntax::Expr>, context: Context) -> Result<Scaled> {
        let (place, scaled) = (expr.span.start, |inner| self.scaled(inner, context));
        match &expr.node {
            syntax::Expr::Number { digits, decimals } => {
                Ok((Expr::Constant(*digits as i128), *decimals))
            }
            syntax::Expr::Name(name) | syntax::Expr::Element(Spanned { node: name, .. }, _) => {
                match self.element(expr, context)? {
                    None => self.number(name, place, context),
                    Some(element) if element.sequence.is_text() => Err(place.error(format!(
                        "`{name}` holds characters; compare one with another, or with one in quotes"
                    ))),
                    Some(element) => {
                        let decimals = element.sequence.decimals();
                        Ok((Expr::Element(Arc::new(element)), decimals))
                    }
                }
            }
            // As a variable, a string stands for its length.
            syntax::Expr::Length(name) => {
                match (self.find(&name.node), self.find_sequence(&name.node)) {
                    (Some((variable, Meaning::String(_))), _) => Ok((Expr::Variable(variable), 0)),
                    (_, Some(sequence)) if sequence.dimensions() == 1 => {
                        Ok((Kind::Length(sequence.clone()).into(), 0))
                    }
                    _ => Err(name.span.start.error(format!(
                        "expected the name of a string above, found `{}`",
                        escape(&name.node)
                    ))),
                }
            }
            syntax::Expr::Call(call) => self.call(call, place, context),
            syntax::Expr::Quoted(_) => {
                Err(place.error("a text in quotes can be compared only with a string or a word"))
            }
            syntax::Expr::Negated(inner) => {
                combine(Operator::Subtract, (Expr::Constant(0), 0), scaled(inner)?, expr.span.next)
            }
            syntax::Expr::Not(inner) => {
                Ok((Expr::binary(Operator::Equal, scaled(inner)?.0, Expr::Constant(0)), 0))
            }
            syntax::Expr::Group(inner) => scaled(inner),
            syntax::Expr::Binary(operator, sides) => {
                combine(*operator, scaled(&sides[0])?, scaled(&sides[1])?, expr.span.next)
            }
            syntax::Expr::Comparison(first, rest) => {
                let lefts = std::iter::once(&**first).chain(rest.iter().map(|(_, next)| next));
                let links = lefts.zip(rest).map(|(left, (operator, right))| {
                    self.compare(*operator, [left, right], context)
                });
                let links = links.collect::<Result<Vec<_>>>()?.into_iter();
                let all = links.reduce(|all, link| Expr::binary(Operator::And, all, link));
                Ok((all.unwrap_or(Expr::Constant(1)), 0))
            }
        }
    }

    pub(super) fn find(&self, name: &str) -> Option<(Variable, &Meaning)> {
        self.blocks.iter().enumerate().rev().find_map(|(depth, block)| {
            let slot = block.iter().rposition(|(known, _)| known.as_deref() == Some(name))?;
            Some((Variable { depth, slot }, &block[slot].1))
        })
    }

    fn number(&self, name: &str, place: Place, context: Context) -> Result<Scaled> {
        if let Some(index) = context.running.iter().position(|running| *running == name) {
            return Ok((Expr::Index(index), 0));
        }
        let problem = match self.find(name) {
            Some((variable, Meaning::Number(range) | Meaning::Wide(range))) => {
                return Ok((Expr::Variable(variable), range.decimals));
            }
            None if name == "i" && self.position_depth.is_some() => return Ok((Expr::Position, 0)),
            Some((_, Meaning::String(_))) => {
                format!("is not a single number; its length is `len({name})`")
            }
            Some(_) => "is not a single number".into(),
            None if self.find_sequence(name).is_some() => {
                format!(
                    "has not been read at this point as a single number; one of them is `{name}[i]`"
                )
            }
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
        Operator::Multiply
        | Operator::Divide
        | Operator::Remainder
        | Operator::Power
        | Operator::Gcd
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

pub fn align(left: Scaled, right: Scaled) -> (Expr, Expr, u32) {
    let decimals = left.1.max(right.1);
    let rescale = |(expr, own): Scaled| match decimals - own {
        0 => expr,
        more => Expr::binary(Operator::Multiply, expr, Expr::Constant(10i128.pow(more))),
    };
    (rescale(left), rescale(right), decimals)
}
