//! Parses expressions and ranges.

use super::tokens::{Token, Tokens};
use crate::error::Result;
use crate::syntax::expression::{Call, Expr, Filter, Function, Operator, Range, Values};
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

pub fn values(tokens: &mut Tokens) -> Result<Values> {
    let mut ranges = vec![range(tokens)?];
    while tokens.eat("|") {
        ranges.push(range(tokens)?);
    }
    let filter = match ["even", "odd", "prime", "multiple"]
        .into_iter()
        .find(|word| tokens.eat(word))
    {
        None => None,
        Some("even") => Some(Filter::Even),
        Some("odd") => Some(Filter::Odd),
        Some("prime") => Some(Filter::Prime),
        Some(_) => Some(Filter::MultipleOf(tokens.expect("of").and_then(|()| arithmetic(tokens))?)),
    };
    Ok(Values { ranges, filter })
}

pub fn condition(tokens: &mut Tokens) -> Result<Spanned<Expr>> {
    let condition = Parser { tokens, depth: 0 }.any_of()?;
    if !decides(&condition.node) {
        return Err(condition.span.start.error("a condition needs a comparison, such as `a != b`"));
    }
    Ok(condition)
}

/// Whether there is a comparison or a property in it, other than one that is only counted.
fn decides(expr: &Expr) -> bool {
    match expr {
        Expr::Comparison(..) => true,
        Expr::Call(call) if call.function.is_property() => true,
        Expr::Call(call) if call.function == Function::Count => false,
        _ => expr.operands().iter().any(|operand| decides(&operand.node)),
    }
}

struct Parser<'a, 't> {
    tokens: &'a mut Tokens<'t>,
    depth: usize,
}

impl Parser<'_, '_> {
    fn any_of(&mut self) -> Result<Spanned<Expr>> {
        self.chain(&[Operator::Or], |parser| parser.chain(&[Operator::And], Self::negation))
    }

    /// `not` is still free as a name, so it negates only what could not follow a name.
    fn negation(&mut self) -> Result<Spanned<Expr>> {
        let mark = self.tokens.mark();
        let has_operand = match self.tokens.peek_at(1) {
            Token::Name(name) => !["and", "or"].contains(name),
            Token::Sign(sign) => *sign == "(",
            token => *token != Token::End,
        };
        if !(has_operand && self.tokens.eat("not")) {
            return self.comparison();
        }
        let inner = self.comparison()?;
        Ok(self.tokens.spanned(mark, Expr::Not(Box::new(inner))))
    }

    /// A sum, which may start with a text in quotes.
    fn side(&mut self) -> Result<Spanned<Expr>> {
        self.chain(&[Operator::Add, Operator::Subtract], |parser| {
            match parser.tokens.eat_quoted() {
                Some(Spanned { node, span }) => Ok(Spanned { node: Expr::Quoted(node), span }),
                None => parser.product(),
            }
        })
    }

    fn comparison(&mut self) -> Result<Spanned<Expr>> {
        use Operator::{AtLeast, AtMost, Equal, Greater, Less, Unequal};
        let mark = self.tokens.mark();
        let first = self.side()?;
        let mut rest = Vec::new();
        while let Some(operator) = self.eat(&[Less, AtMost, Greater, AtLeast, Equal, Unequal]) {
            let next = self.side()?;
            // Lowering copies the middle of a chain, so nested chains would double again and again.
            if !rest.is_empty() && self.depth > 1 {
                return Err(next.span.start.error("this chain of comparisons is nested too deep"));
            }
            rest.push((operator, next));
        }
        if rest.is_empty() {
            if matches!(first.node, Expr::Quoted(_)) {
                return Err(self.tokens.expected("a comparison after a text in quotes"));
            }
            return Ok(first);
        }
        Ok(self.tokens.spanned(mark, Expr::Comparison(Box::new(first), rest)))
    }

    fn sum(&mut self) -> Result<Spanned<Expr>> {
        self.chain(&[Operator::Add, Operator::Subtract], Self::product)
    }

    fn product(&mut self) -> Result<Spanned<Expr>> {
        self.chain(&[Operator::Multiply, Operator::Divide, Operator::Remainder], Self::power)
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
            Token::Name("len") if is_call => {
                self.tokens.advance(2);
                let (mark, &Token::Name(name)) = (self.tokens.mark(), self.tokens.peek()) else {
                    return Err(self.tokens.expected("the name of a string above"));
                };
                self.tokens.advance(1);
                Expr::Length(self.tokens.spanned(mark, name.into()))
            }
            Token::Name(name) if is_call && let Some(function) = function(name) => {
                self.call(function)?
            }
            Token::Name(name) => return self.element(name),
            Token::Scientific(digits, zeros) => {
                self.tokens.advance(1);
                let digits = Expr::Number { digits: digits.unsigned_abs(), decimals: 0 };
                let scale = Expr::binary(Operator::Power, 10, i64::from(zeros));
                return Ok(if digits == 1.into() {
                    Expr::Group(Box::new(scale.into()))
                } else {
                    Expr::Group(Box::new(Expr::binary(Operator::Multiply, digits, scale).into()))
                });
            }
            Token::Number(digits, decimals) => {
                self.tokens.advance(1);
                return Ok(Expr::Number { digits: digits.unsigned_abs(), decimals });
            }
            _ => return Err(self.tokens.expected("a number or a name")),
        };
        self.tokens.expect(")").map(|()| inner)
    }

    /// A name, with its indices if it has any.
    fn element(&mut self, name: &str) -> Result<Expr> {
        let mark = self.tokens.mark();
        self.tokens.advance(1);
        let (name, mut indices) = (self.tokens.spanned(mark, name.to_owned()), Vec::new());
        while indices.len() < 2 && self.tokens.eat("[") {
            indices.push(self.sum()?);
            self.tokens.expect("]")?;
        }
        Ok(if indices.is_empty() { Expr::Name(name.node) } else { Expr::Element(name, indices) })
    }

    fn call(&mut self, function: Function) -> Result<Expr> {
        self.tokens.advance(2);
        let argument = if function == Function::Count { Self::any_of } else { Self::sum };
        let first = argument(self)?;
        let operator = [Operator::Min, Operator::Max, Operator::Gcd]
            .into_iter()
            .find(|operator| operator.symbol() == function.word());
        if let Some(operator) = operator.filter(|_| self.tokens.sees(",")) {
            let mut call = first;
            while self.tokens.eat(",") {
                call = Expr::Binary(operator, Box::new([call, self.sum()?])).into();
            }
            return Ok(call.node);
        }
        let mut arguments = vec![first];
        while self.tokens.eat(",") {
            arguments.push(argument(self)?);
        }
        let exception = self.tokens.eat("except").then(|| self.sum()).transpose()?;
        Ok(Expr::Call(Box::new(Call { function, arguments, exception })))
    }
}

fn function(word: &str) -> Option<Function> {
    Function::ALL.into_iter().find(|function| function.word() == word)
}
