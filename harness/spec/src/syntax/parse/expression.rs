//! Parses expressions and ranges.

use super::tokens::{Token, Tokens};
use crate::error::Result;
use crate::syntax::expression::{Expr, Operator, Range};
use crate::syntax::span::Spanned;

const DEEPEST: usize = 32;

/// An expression with no comparison, unless in parentheses.
pub fn arithmetic(tokens: &mut Tokens) -> Result<Spanned<Expr>> {
    Parser { tokens, depth: 0 }.sum()
}

pub fn range(tokens: &mut Tokens) -> Result<Range> {
    let low = arithmetic(tokens)?;
    Ok(Range { low, high: tokens.eat("..").then(|| arithmetic(tokens)).transpose()? })
}

pub fn condition(tokens: &mut Tokens) -> Result<Spanned<Expr>> {
    let condition = Parser { tokens, depth: 0 }.any_of()?;
    if !condition.span.text.contains(['<', '>', '=', '≤', '≥', '≠']) {
        return Err(condition.span.start.error("a condition needs a comparison, such as `a != b`"));
    }
    Ok(condition)
}

struct Parser<'a, 't> {
    tokens: &'a mut Tokens<'t>,
    depth: usize,
}

impl Parser<'_, '_> {
    fn any_of(&mut self) -> Result<Spanned<Expr>> {
        self.chain(&[Operator::Or], |parser| parser.chain(&[Operator::And], Self::comparison))
    }

    fn comparison(&mut self) -> Result<Spanned<Expr>> {
        use Operator::{AtLeast, AtMost, Equal, Greater, Less, Unequal};
        let mark = self.tokens.mark();
        let first = self.sum()?;
        let mut rest = Vec::new();
        while let Some(operator) = self.eat(&[Less, AtMost, Greater, AtLeast, Equal, Unequal]) {
            let next = self.sum()?;
            // Lowering copies the middle of a chain, so nested chains would double again and again.
            if !rest.is_empty() && self.depth > 1 {
                return Err(next.span.start.error("this chain of comparisons is nested too deep"));
            }
            rest.push((operator, next));
        }
        if rest.is_empty() {
            return Ok(first);
        }
        Ok(self.tokens.spanned(mark, Expr::Comparison(Box::new(first), rest)))
    }

    fn sum(&mut self) -> Result<Spanned<Expr>> {
        use Operator::{Add, Divide, Multiply, Remainder, Subtract};
        self.chain(&[Add, Subtract], |parser| {
            parser.chain(&[Multiply, Divide, Remainder], Self::power)
        })
    }

    fn chain(
        &mut self,
        operators: &[Operator],
        operand: impl Fn(&mut Self) -> Result<Spanned<Expr>>,
    ) -> Result<Spanned<Expr>> {
        let mark = self.tokens.mark();
        let mut left = operand(self)?;
        while let Some(operator) = self.eat(operators) {
            let sides = Box::new([left, operand(self)?]);
            left = self.tokens.spanned(mark, Expr::Binary(operator, sides));
        }
        Ok(left)
    }

    fn eat(&mut self, operators: &[Operator]) -> Option<Operator> {
        operators.iter().copied().find(|operator| self.tokens.eat(operator.symbol()))
    }

    fn power(&mut self) -> Result<Spanned<Expr>> {
        self.depth += 1;
        if self.depth > DEEPEST {
            return Err(self.tokens.place().error("this expression is nested too deep"));
        }
        let mark = self.tokens.mark();
        let mut expr;
        if self.tokens.eat("-") {
            expr = Expr::Negated(Box::new(self.power()?));
        } else {
            expr = self.atom()?;
            let base_span = self.tokens.span(mark);
            if self.tokens.eat("^") {
                let base = Spanned { node: expr, span: base_span };
                expr = Expr::Binary(Operator::Power, Box::new([base, self.power()?]));
            }
        }
        self.depth -= 1;
        Ok(self.tokens.spanned(mark, expr))
    }

    fn atom(&mut self) -> Result<Expr> {
        let is_call = *self.tokens.peek_at(1) == Token::Sign("(");
        let inner = match *self.tokens.peek() {
            Token::Sign("(") => {
                self.tokens.advance(1);
                Expr::Group(Box::new(self.any_of()?))
            }
            Token::Name("min") if is_call => self.arguments(Operator::Min)?,
            Token::Name("max") if is_call => self.arguments(Operator::Max)?,
            Token::Name("len") if is_call => {
                self.tokens.advance(2);
                let (mark, &Token::Name(name)) = (self.tokens.mark(), self.tokens.peek()) else {
                    return Err(self.tokens.expected("the name of a string above"));
                };
                self.tokens.advance(1);
                Expr::Length(self.tokens.spanned(mark, name.into()))
            }
            Token::Name(name) => {
                self.tokens.advance(1);
                return Ok(name.into());
            }
            Token::Number(digits, decimals) => {
                self.tokens.advance(1);
                return Ok(Expr::Number { digits: digits.unsigned_abs(), decimals });
            }
            _ => return Err(self.tokens.expected("a number or a name")),
        };
        self.tokens.expect(")").map(|()| inner)
    }

    fn arguments(&mut self, function: Operator) -> Result<Expr> {
        self.tokens.advance(2);
        let first = self.sum()?;
        if !self.tokens.sees(",") {
            return Ok(Expr::Group(Box::new(first)));
        }
        let mut call = first;
        while self.tokens.eat(",") {
            call = Expr::Binary(function, Box::new([call, self.sum()?])).into();
        }
        Ok(call.node)
    }
}
