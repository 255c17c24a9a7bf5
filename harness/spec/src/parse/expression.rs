//! Reads expressions and ranges, and resolves the names in them.

use super::tokens::{Line, MOST_DECIMALS, Token};
use crate::SpecError;
use crate::expr::{Expr, Operator, Variable};
use crate::spec::{Block, Extent, Kind, Range};
use crate::text;

type Parsed<T> = Result<T, SpecError>;

const DEEPEST: usize = 32;

/// An expression whose value has this many decimals.
type Scaled = (Expr, u32);

pub struct Expressions<'a, 'l> {
    line: &'a mut Line<'l>,
    /// The blocks that are open, the outermost first.
    blocks: &'a [Block],
    allows_position: bool,
    depth: usize,
}

impl<'a, 'l> Expressions<'a, 'l> {
    pub fn new(line: &'a mut Line<'l>, blocks: &'a [Block], allows_position: bool) -> Self {
        Self { line, blocks, allows_position, depth: 0 }
    }

    pub fn integer(&mut self) -> Parsed<Expr> {
        let place = self.line.place();
        match self.sum()? {
            (expr, 0) => Ok(expr),
            _ => Err(place.error("a whole number is needed here")),
        }
    }

    /// `low..high`, or one value.
    pub fn range(&mut self) -> Parsed<Range> {
        let low = self.sum()?;
        let high = if self.line.eat("..") { self.sum()? } else { low.clone() };
        let (low, high, decimals) = align(low, high);
        Ok(Range { low, high, decimals })
    }

    pub fn extent(&mut self) -> Parsed<Extent> {
        let low = self.integer()?;
        if !self.line.eat("..") {
            return Ok(Extent::Exactly(low));
        }
        Ok(Extent::Between(Range { low, high: self.integer()?, decimals: 0 }))
    }

    /// `term <= limit`, on one scale.
    pub fn bound(&mut self) -> Parsed<(Expr, Expr)> {
        let term = self.sum()?;
        self.line.expect("<=")?;
        let (term, limit, _) = align(term, self.sum()?);
        Ok((term, limit))
    }

    pub fn condition(&mut self) -> Parsed<Expr> {
        let place = self.line.place();
        let mark = self.line.mark();
        let (condition, _) = self.any_of()?;
        if !self.line.since(mark).1.contains(['<', '>', '=', '≤', '≥', '≠']) {
            return Err(place.error("a condition needs a comparison, such as `a != b`"));
        }
        Ok(condition)
    }

    fn any_of(&mut self) -> Parsed<Scaled> {
        self.chain(&[("or", Operator::Or)], |this| {
            this.chain(&[("and", Operator::And)], Self::comparison)
        })
    }

    /// `a < b <= c` compares each with the next.
    fn comparison(&mut self) -> Parsed<Scaled> {
        use Operator::{AtMost, Equal, Less, Unequal};
        let signs = [
            ("<", Less),
            ("<=", AtMost),
            (">", Less),
            (">=", AtMost),
            ("==", Equal),
            ("!=", Unequal),
        ];
        let mut last = self.sum()?;
        let mut all = None;
        while let Some((sign, operator)) = signs.into_iter().find(|(sign, _)| self.line.eat(sign)) {
            let place = self.line.place();
            let next = self.sum()?;
            // The middle of a chain is copied, so nested chains would double again and again.
            if all.is_some() && self.depth > 1 {
                return Err(place.error("this chain of comparisons is nested too deep"));
            }
            let (a, b, _) = align(std::mem::replace(&mut last, next.clone()), next);
            let link = if sign.starts_with('>') {
                Expr::binary(operator, b, a)
            } else {
                Expr::binary(operator, a, b)
            };
            all = Some(all.map_or(link.clone(), |all| Expr::binary(Operator::And, all, link)));
        }
        Ok(all.map_or(last, |all| (all, 0)))
    }

    fn sum(&mut self) -> Parsed<Scaled> {
        let products =
            [("*", Operator::Multiply), ("/", Operator::Divide), ("%", Operator::Remainder)];
        self.chain(&[("+", Operator::Add), ("-", Operator::Subtract)], |this| {
            this.chain(&products, Self::power)
        })
    }

    fn chain(
        &mut self,
        signs: &[(&str, Operator)],
        operand: impl Fn(&mut Self) -> Parsed<Scaled>,
    ) -> Parsed<Scaled> {
        let mut left = operand(self)?;
        while let Some(&(_, operator)) = signs.iter().find(|(sign, _)| self.line.eat(sign)) {
            let right = operand(self)?;
            left = self.combine(operator, left, right)?;
        }
        Ok(left)
    }

    fn combine(&self, operator: Operator, left: Scaled, right: Scaled) -> Parsed<Scaled> {
        let decimals = left.1 + right.1;
        match operator {
            Operator::Multiply if decimals <= MOST_DECIMALS => {
                Ok((Expr::binary(operator, left.0, right.0), decimals))
            }
            Operator::Multiply | Operator::Divide | Operator::Remainder | Operator::Power
                if decimals > 0 =>
            {
                Err(self.line.place().error("this works only on whole numbers"))
            }
            _ => {
                let (left, right, decimals) = align(left, right);
                Ok((Expr::binary(operator, left, right), decimals))
            }
        }
    }

    fn power(&mut self) -> Parsed<Scaled> {
        self.depth += 1;
        if self.depth > DEEPEST {
            return Err(self.line.place().error("this expression is nested too deep"));
        }
        let result = if self.line.eat("-") {
            let negated = self.power()?;
            self.combine(Operator::Subtract, (Expr::Constant(0), 0), negated)
        } else {
            let base = self.atom()?;
            if self.line.eat("^") {
                let exponent = self.power()?;
                self.combine(Operator::Power, base, exponent)
            } else {
                Ok(base)
            }
        };
        self.depth -= 1;
        result
    }

    fn atom(&mut self) -> Parsed<Scaled> {
        let atom = match *self.line.peek() {
            Token::Number(value, decimals) => (Expr::Constant(value), decimals),
            Token::Sign("(") => {
                self.line.advance();
                let inner = self.any_of()?;
                return self.line.expect(")").map(|()| inner);
            }
            Token::Name(name @ ("min" | "max")) if *self.line.peek_at(1) == Token::Sign("(") => {
                self.line.advance();
                self.line.advance();
                let operator = if name == "min" { Operator::Min } else { Operator::Max };
                let extreme = self.chain(&[(",", operator)], Self::sum)?;
                return self.line.expect(")").map(|()| extreme);
            }
            Token::Name("len") if *self.line.peek_at(1) == Token::Sign("(") => {
                return self.length();
            }
            Token::Name(name) => self.resolve(name)?,
            _ => return Err(self.line.expected("a number or a name")),
        };
        self.line.advance();
        Ok(atom)
    }

    /// `len(s)`. As a variable, a string stands for its length.
    fn length(&mut self) -> Parsed<Scaled> {
        self.line.advance();
        self.line.advance();
        let found = if let Token::Name(name) = *self.line.peek() { self.find(name) } else { None };
        let Some((variable, Kind::Cells(_))) = found else {
            return Err(self.line.expected("the name of a string above"));
        };
        self.line.advance();
        self.line.expect(")").map(|()| (Expr::Variable(variable), 0))
    }

    fn find(&self, name: &str) -> Option<(Variable, &'a Kind)> {
        self.blocks.iter().enumerate().rev().find_map(|(depth, block)| {
            let slot = block.iter().rposition(|step| step.name == name)?;
            Some((Variable { depth, slot }, &block[slot].kind))
        })
    }

    fn resolve(&self, name: &str) -> Parsed<Scaled> {
        if let Some((variable, kind)) = self.find(name) {
            let hint = match kind {
                Kind::Number(range, _) => return Ok((Expr::Variable(variable), range.decimals)),
                Kind::Cells(_) => format!("; its length is `len({name})`"),
                _ => String::new(),
            };
            return Err(self.line.place().error(format!("`{name}` is not a single number{hint}")));
        }
        if name == "i" && self.allows_position {
            return Ok((Expr::Position, 0));
        }
        let known = self.blocks.iter().flatten().map(|step| &*step.name);
        let nearest = text::suggestion(name, known.filter(|name| !name.is_empty()));
        Err(self.line.place().error(format!("`{name}` has not been read at this point{nearest}")))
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
