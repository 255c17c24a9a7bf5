//! Parses the arithmetic in a sentence.

use super::facts::Variable;
use super::tokens::{Kind, Names, Token, tokens};
use crate::syntax::{Expr, Function, MOST_DECIMALS, Operator};

const DEEPEST: usize = 8;

/// The longest expression at the start of `tokens`, and how many of them it takes.
pub fn expression(tokens: &[Token], names: &Names) -> Option<(Expr, usize)> {
    let mut parser = Parser { tokens, names, at: 0, depth: 0 };
    parser.sum().map(|expr| (expr, parser.at))
}

impl Variable {
    pub fn to_expr(&self) -> Expr {
        if self.indices.is_empty() {
            return Expr::Name(self.name.clone());
        }
        let names = Names::default();
        let indices = self.indices.iter().map(|index| {
            let tokens = tokens(index, &names);
            let whole = expression(&tokens, &names).filter(|(_, count)| *count == tokens.len());
            whole.map_or_else(|| Expr::Name(index.clone()), |(expr, _)| expr).into()
        });
        Expr::Element(self.name.clone().into(), indices.collect())
    }

    pub fn from_expr(expr: &Expr) -> Option<Self> {
        match expr {
            Expr::Name(name) => Some(Self { name: name.clone(), indices: Vec::new() }),
            Expr::Element(name, indices) => Some(Self {
                name: name.node.clone(),
                indices: indices.iter().map(|it| it.to_string().replace(' ', "")).collect(),
            }),
            _ => None,
        }
    }
}

pub fn is_constant(expr: &Expr) -> bool {
    Variable::from_expr(expr).is_none() && expr.operands().iter().all(|it| is_constant(&it.node))
}

/// The argument, if `expr` is a call of `function`.
pub fn argument_of(function: Function, expr: &Expr) -> Option<&Expr> {
    match expr {
        Expr::Call(call) if call.function == function => Some(&call.arguments.first()?.node),
        _ => None,
    }
}

/// A spec writes the sum of all `a_i` as `sum(a)`.
pub fn sum_of(term: Expr) -> Expr {
    match term {
        Expr::Element(name, _) => Expr::call(Function::Sum, [Expr::Name(name.node)]),
        term => Expr::call(Function::Sum, [term]),
    }
}

struct Parser<'a> {
    tokens: &'a [Token],
    names: &'a Names,
    at: usize,
    depth: usize,
}

impl Parser<'_> {
    fn eat(&mut self, symbol: &str) -> Option<()> {
        self.tokens.get(self.at).filter(|token| token.is(symbol)).map(|_| self.at += 1)
    }

    /// Takes nothing if `parse` fails, because prose may follow any part of a formula.
    fn attempt<T>(&mut self, parse: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let start = self.at;
        parse(self).or_else(|| {
            self.at = start;
            None
        })
    }

    fn operator(&mut self, operators: &[Operator]) -> Option<Operator> {
        operators.iter().copied().find(|operator| self.eat(operator.symbol()).is_some())
    }

    fn sum(&mut self) -> Option<Expr> {
        let mut left = self.product()?;
        while let Some((operator, right)) = self
            .attempt(|it| Some((it.operator(&[Operator::Add, Operator::Subtract])?, it.product()?)))
        {
            left = Expr::binary(operator, left, right);
        }
        Some(left)
    }

    fn product(&mut self) -> Option<Expr> {
        let mut left = self.power()?;
        while let Some((operator, right)) = self.attempt(|it| {
            let written = it.operator(&[Operator::Multiply, Operator::Divide, Operator::Remainder]);
            let operator = written.or(it.is_at_factor().then_some(Operator::Multiply))?;
            Some((operator, it.power()?))
        }) {
            left = folded(operator, left, right);
        }
        Some(left)
    }

    /// As after the 2 of `2n`, or the first `n` of `n(n-1)`.
    fn is_at_factor(&self) -> bool {
        self.tokens.get(self.at).is_some_and(|next| {
            (next.is("(") || matches!(next.kind, Kind::Variable(_)))
                && (!next.follows_space || self.depth > 0)
        })
    }

    fn power(&mut self) -> Option<Expr> {
        if self.eat("-").is_some() {
            return Some(Expr::Negated(Box::new(self.nested(Self::power)?.into())));
        }
        let base = self.operand()?;
        Some(match self.attempt(|it| it.eat("^").and_then(|()| it.nested(Self::power))) {
            Some(exponent) => folded(Operator::Power, base, exponent),
            None => base,
        })
    }

    fn nested(&mut self, parse: fn(&mut Self) -> Option<Expr>) -> Option<Expr> {
        if self.depth == DEEPEST {
            return None;
        }
        self.depth += 1;
        let inside = parse(self);
        self.depth -= 1;
        inside
    }

    fn enclosed(&mut self, closing: &str) -> Option<Expr> {
        self.nested(Self::sum).filter(|_| self.eat(closing).is_some())
    }

    fn operand(&mut self) -> Option<Expr> {
        let token = self.tokens.get(self.at)?;
        self.at += 1;
        match (&token.kind, &*token.text) {
            (Kind::Number, text) => number(text),
            (Kind::Variable(Variable { name, .. }), _) if name == "sum" => self.summation(),
            (Kind::Word, "sum") => self.summation(),
            (Kind::Variable(variable), text) if self.names.is_product(text) => {
                (variable.name.chars())
                    .map(|letter| Expr::Name(letter.into()))
                    .reduce(|left, right| Expr::binary(Operator::Multiply, left, right))
            }
            (Kind::List(variable, separator), _) if separator == "+" => {
                Some(sum_of(variable.to_expr()))
            }
            (Kind::Variable(variable) | Kind::List(variable, _), _) => Some(variable.to_expr()),
            (Kind::Word, "min") => self.call(Operator::Min),
            (Kind::Word, "max") => self.call(Operator::Max),
            (Kind::Word, "gcd") => self.call(Operator::Gcd),
            // `(n)` alone is a remark, not arithmetic.
            (Kind::Symbol, "(") => self
                .enclosed(")")
                .filter(|it| self.depth > 0 || !matches!(it, Expr::Name(_) | Expr::Element(..))),
            (Kind::Symbol, "|") => Some(Expr::call(Function::Abs, [self.enclosed("|")?])),
            _ => None,
        }
    }

    /// The sum of `n` over the cases gets parentheses, which tell it from the sum of an array.
    fn summation(&mut self) -> Option<Expr> {
        if self.eat("^").is_some() {
            self.nested(Self::operand)?;
        }
        let is_single =
            |it: &Variable| it.indices.iter().all(|index| !index.contains(['i', 'j', 'k']));
        self.nested(Self::product).map(|term| match term {
            _ if Variable::from_expr(&term).is_some_and(|it| is_single(&it)) => {
                sum_of(Expr::Group(Box::new(term.into())))
            }
            _ => sum_of(term),
        })
    }

    fn call(&mut self, operator: Operator) -> Option<Expr> {
        let closing = self.eat("(").map(|()| ")").or_else(|| self.eat("{").map(|()| "}"))?;
        let mut result = self.nested(Self::sum)?;
        // `max(a_1, ..., a_n)`
        if let Expr::Element(name, _) = &result
            && self.eat(closing).is_some()
        {
            let function = Function::ALL.into_iter().find(|it| it.word() == operator.symbol())?;
            return Some(Expr::call(function, [&*name.node]));
        }
        self.eat(",")?;
        loop {
            result = Expr::binary(operator, result, self.nested(Self::sum)?);
            if self.eat(",").is_none() {
                return self.eat(closing).map(|()| result);
            }
        }
    }
}

fn number(text: &str) -> Option<Expr> {
    if let Some((factor, exponent)) = text.split_once('e') {
        let power = folded(Operator::Power, 10.into(), number(exponent)?);
        return Some(folded(Operator::Multiply, number(factor)?, power));
    }
    let decimals = text.split_once('.').map_or(0, |(_, fraction)| fraction.len() as u32);
    let digits = text.replace('.', "").parse().ok()?;
    (decimals <= MOST_DECIMALS).then_some(Expr::Number { digits, decimals })
}

/// Makes one number of `1.5 * 10^5`, which a spec would take for a real. `2^30` stays as written.
fn folded(operator: Operator, left: Expr, right: Expr) -> Expr {
    if let Expr::Negated(size) = &left
        && operator == Operator::Multiply
    {
        return Expr::Negated(Box::new(folded(operator, size.node.clone(), right).into()));
    }
    let value = match (operator, &left, &right) {
        (
            Operator::Power,
            Expr::Number { digits: 10, decimals: 0 },
            &Expr::Number { digits: exponent @ ..=18, decimals: 0 },
        ) => Some(10_u128.pow(exponent as u32)),
        (
            Operator::Multiply,
            &Expr::Number { digits, decimals },
            &Expr::Number { digits: factor, decimals: 0 },
        ) => {
            let scale = 10_u128.pow(decimals);
            digits.checked_mul(factor).filter(|it| it % scale == 0).map(|it| it / scale)
        }
        _ => None,
    };
    match value {
        Some(digits) => Expr::Number { digits, decimals: 0 },
        None => Expr::binary(operator, left, right),
    }
}
