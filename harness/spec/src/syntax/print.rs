//! Prints a tree as text that parses to the same spec.

use std::fmt::{self, Display, Formatter};

use super::expression::{Call, Expr, Filter, Function, Operator, Range, Values};
use super::span::Spanned;
use super::tree::{
    Cells, Count, Field, FieldKind, Graph, Line, Order, Repeat, RepeatCount, Statement, Tree,
};

const INDENT: &str = "    ";

impl Display for Tree {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        lines(out, &self.lines, "")?;
        comments(out, &self.closing_comments, "")
    }
}

fn lines(out: &mut Formatter, lines: &[Line], margin: &str) -> fmt::Result {
    for line in lines {
        comments(out, &line.comments_above, margin)?;
        write!(out, "{margin}")?;
        statement(out, line, margin)?;
    }
    Ok(())
}

fn statement(out: &mut Formatter, line: &Line, margin: &str) -> fmt::Result {
    let mut comment = line.comment.as_deref();
    match &line.statement.node {
        Statement::Fields(fields) => write!(out, "{}", joined(fields, ", "))?,
        Statement::Grid(grid) => {
            let spaced = word_if(grid.is_spaced, " spaced");
            write!(out, "grid {}{spaced}{}", joined(&grid.sides, " x "), grid.cells)?;
        }
        Statement::Graph(graph) => write!(out, "{graph}")?,
        Statement::Repeat(repeat) => {
            repeat_heading(out, repeat)?;
            return body(out, &repeat.body, comment, margin);
        }
        Statement::Either(branches) => {
            for (index, branch) in branches.iter().enumerate() {
                if index == 0 { write!(out, "either") } else { write!(out, "{margin}or") }?;
                write!(out, "{}", word_if(branch.is_required, " at least once"))?;
                body(out, &branch.body, comment.take(), margin)?;
            }
            return Ok(());
        }
        Statement::Blank => write!(out, "blank")?,
        Statement::Require(condition) => write!(out, "require {condition:#}")?,
        Statement::Promise(text) => write!(out, "promise {}", sentence(text))?,
        Statement::Sum { term, limit } => {
            write!(out, "sum {:#} <= {:#}", arithmetic(term), arithmetic(limit))?;
        }
    }
    end_line(out, comment)
}

fn repeat_heading(out: &mut Formatter, repeat: &Repeat) -> fmt::Result {
    write!(out, "{} ", if repeat.is_cases { "cases" } else { "repeat" })?;
    match &repeat.count {
        RepeatCount::Exactly(count) => write!(out, "{}", arithmetic(count))?,
        RepeatCount::Until { low, high, terminator } => {
            let end = terminator.as_deref().map_or("eof".into(), quoted);
            write!(out, "{}..{} until {end}", arithmetic(low), arithmetic(high))?;
        }
    }
    write!(out, "{}", word_if(repeat.is_distinct, " distinct"))?;
    write!(out, "{}{}", word_if(!repeat.keys.is_empty(), " "), joined(&repeat.keys, ", "))?;
    write!(out, "{}", word_if(repeat.is_inline, " inline"))
}

/// A lone line of fields follows the colon, if no comment is in the way.
fn body(out: &mut Formatter, body: &[Line], comment: Option<&str>, margin: &str) -> fmt::Result {
    write!(out, ":")?;
    if let ([line], None) = (body, comment)
        && line.comments_above.is_empty()
        && matches!(line.statement.node, Statement::Fields(_))
    {
        write!(out, " ")?;
        return statement(out, line, margin);
    }
    end_line(out, comment)?;
    lines(out, body, &format!("{margin}{INDENT}"))
}

fn comments(out: &mut Formatter, comments: &[String], margin: &str) -> fmt::Result {
    comments.iter().try_for_each(|text| writeln!(out, "{margin}{}", comment_text(text)))
}

fn end_line(out: &mut Formatter, comment: Option<&str>) -> fmt::Result {
    match comment {
        Some(text) => writeln!(out, "  {}", comment_text(text)),
        None => writeln!(out),
    }
}

/// On one line, or the rest of a quoted sentence would be read as a statement.
fn comment_text(text: &str) -> String {
    format!("# {}", text.replace('\n', " ")).trim_end().into()
}

impl Display for Field {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let names = self.names.join(", ");
        let subject = if names.is_empty() { String::new() } else { format!("{names} in ") };
        match &self.kind {
            FieldKind::Number(values) => write!(out, "{subject}{values}"),
            FieldKind::Word(words) => {
                // After a name, one word alone would be read as a set of characters.
                let count = words.len().max(if names.is_empty() { 1 } else { 2 });
                let words = words.iter().cycle().take(count).map(|word| quoted(word));
                write!(out, "{subject}{}", joined(words, " | "))
            }
            FieldKind::Characters(sets) => {
                write!(out, "{subject}{}", joined(sets.iter().map(|set| quoted(&set.node)), " "))
            }
            FieldKind::Array(array) => {
                let distinct = word_if(array.is_distinct, " distinct");
                let order = array.order.map_or("", |order| match order {
                    Order::Ascending => " sorted",
                    Order::Descending => " descending",
                });
                write!(out, "{names}[{}] in {}{distinct}{order}", array.length, array.values)
            }
            FieldKind::Permutation { length, is_from_zero } => {
                write!(out, "{names}[{length}] permutation{}", word_if(*is_from_zero, " from 0"))
            }
            FieldKind::String { length, cells } => write!(out, "{names}[{length}]{cells}"),
            FieldKind::Pattern { length, pattern } => {
                let length =
                    length.as_ref().map(|length| format!("[{length}]")).unwrap_or_default();
                write!(out, "{names}{length} matches {}", quoted(&pattern.node))
            }
        }
    }
}

impl Display for Cells {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        if let Some(alphabet) = &self.alphabet {
            write!(out, " in {}", quoted(&alphabet.node))?;
        }
        for (index, mark) in self.marks.iter().enumerate() {
            let count = match &mark.count {
                Count::Within(range) => range.to_string(),
                Count::AtLeast(least) => format!("{least}.."),
            };
            let joiner = if index == 0 { "with" } else { "and" };
            write!(out, " {joiner} {count} {}", quoted(&mark.characters.node))?;
        }
        Ok(())
    }
}

impl Display for Graph {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        match &self.edges {
            Some(edges) => write!(out, "graph {} with {edges} edges", self.vertices)?,
            None => write!(out, "tree {}", self.vertices)?,
        }
        self.properties.iter().try_for_each(|property| write!(out, " {}", property.word()))?;
        write!(out, "{}", word_if(self.is_from_zero, " from 0"))?;
        self.labels.iter().try_for_each(|label| match &label.name {
            Some(name) => write!(out, ", {name} in {}", label.values),
            None => write!(out, ", {}", label.values),
        })
    }
}

impl Display for Values {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        write!(out, "{}", joined(&self.ranges, " | "))?;
        match &self.filter {
            None => Ok(()),
            Some(Filter::Even) => write!(out, " even"),
            Some(Filter::Odd) => write!(out, " odd"),
            Some(Filter::Prime) => write!(out, " prime"),
            Some(Filter::MultipleOf(step)) => write!(out, " multiple of {}", arithmetic(step)),
        }
    }
}

impl Display for Call {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let least = if self.function == Function::Count { Precedence::Or } else { Precedence::Sum };
        write!(out, "{}(", self.function.word())?;
        for (index, argument) in self.arguments.iter().enumerate() {
            write!(out, "{}", word_if(index > 0, ", "))?;
            operand(argument, least).fmt(out)?;
        }
        self.exception.iter().try_for_each(|value| write!(out, " except {}", arithmetic(value)))?;
        write!(out, ")")
    }
}

impl Display for Range {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        write!(out, "{}", arithmetic(&self.low))?;
        self.high.iter().try_for_each(|high| write!(out, "..{}", arithmetic(high)))
    }
}

impl<T: Display> Display for Spanned<T> {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        self.node.fmt(out)
    }
}

/// How tightly an expression binds, the loosest first.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Precedence {
    Or,
    And,
    Not,
    Comparison,
    Sum,
    Product,
    Power,
    Atom,
}

/// That of the operation, and the least that its left and right operands may have.
fn precedences(operator: Operator) -> [Precedence; 3] {
    use Precedence::{And, Atom, Comparison, Not, Or, Power, Product, Sum};
    match operator {
        Operator::Or => [Or, Or, And],
        Operator::And => [And, And, Not],
        Operator::Add | Operator::Subtract => [Sum, Sum, Product],
        Operator::Multiply | Operator::Divide | Operator::Remainder => [Product, Product, Power],
        Operator::Power => [Power, Atom, Power],
        Operator::Min | Operator::Max | Operator::Gcd => [Atom, Sum, Sum],
        _ => [Comparison, Sum, Sum],
    }
}

/// `{}` suits a bound, as in `n*(n-1)/2`; `{:#}` puts spaces round arithmetic too.
impl Display for Expr {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        match self {
            Self::Number { digits, decimals } => write!(out, "{}", number(*digits, *decimals)),
            Self::Name(name) => write!(out, "{name}"),
            Self::Length(name) => write!(out, "len({name})"),
            Self::Element(name, indices) => {
                write!(out, "{name}[{}]", joined(indices.iter().map(arithmetic), "]["))
            }
            Self::Call(call) => call.fmt(out),
            Self::Quoted(text) => write!(out, "{}", quoted(text)),
            Self::Not(inner) => {
                write!(out, "not ")?;
                operand(inner, Precedence::Comparison).fmt(out)
            }
            Self::Negated(inner) => {
                write!(out, "-")?;
                operand(inner, Precedence::Power).fmt(out)
            }
            Self::Group(inner) => parenthesised(out, inner),
            Self::Binary(operator @ (Operator::Min | Operator::Max | Operator::Gcd), sides) => {
                write!(out, "{}(", operator.symbol())?;
                arguments(out, *operator, sides)?;
                write!(out, ")")
            }
            Self::Binary(operator, sides) => {
                let [own, left, right] = precedences(*operator);
                let is_spaced =
                    own < Precedence::Sum || (out.alternate() && own < Precedence::Power);
                let space = word_if(is_spaced, " ");
                operand(&sides[0], left).fmt(out)?;
                write!(out, "{space}{}{space}", operator.symbol())?;
                operand(&sides[1], right).fmt(out)
            }
            Self::Comparison(first, rest) => {
                arithmetic(first).fmt(out)?;
                rest.iter().try_for_each(|(operator, next)| {
                    write!(out, " {} ", operator.symbol())?;
                    arithmetic(next).fmt(out)
                })
            }
        }
    }
}

/// `min(min(a, b), c)` is `min(a, b, c)`.
fn arguments(out: &mut Formatter, function: Operator, sides: &[Spanned<Expr>; 2]) -> fmt::Result {
    match &sides[0].node {
        Expr::Binary(inner, earlier) if *inner == function => arguments(out, function, earlier)?,
        _ => arithmetic(&sides[0]).fmt(out)?,
    }
    write!(out, ", ")?;
    arithmetic(&sides[1]).fmt(out)
}

/// For a place where a condition needs parentheses.
fn arithmetic(expr: &Spanned<Expr>) -> impl Display {
    operand(expr, Precedence::Sum)
}

fn operand(expr: &Spanned<Expr>, least: Precedence) -> impl Display {
    let own = match &expr.node {
        Expr::Binary(operator, _) => precedences(*operator)[0],
        Expr::Comparison(..) => Precedence::Comparison,
        Expr::Not(_) => Precedence::Not,
        Expr::Negated(_) => Precedence::Power,
        _ => Precedence::Atom,
    };
    fmt::from_fn(move |out| if own < least { parenthesised(out, expr) } else { expr.fmt(out) })
}

fn parenthesised(out: &mut Formatter, expr: &Spanned<Expr>) -> fmt::Result {
    write!(out, "(")?;
    expr.fmt(out)?;
    write!(out, ")")
}

/// As statements give them: `5000`, `2e5`, `0.25`.
fn number(digits: u128, decimals: u32) -> String {
    let decimals = decimals as usize;
    let text = format!("{digits:0width$}", width = decimals + 1);
    let (whole, fraction) = text.split_at(text.len() - decimals);
    match whole.trim_end_matches('0') {
        _ if decimals > 0 => format!("{whole}.{fraction}"),
        lead if lead.len() == 1 && whole.len() > 4 => format!("{lead}e{}", whole.len() - 1),
        _ => text,
    }
}

fn quoted(text: &str) -> String {
    let quote = if text.contains('"') { '\'' } else { '"' };
    format!("{quote}{text}{quote}")
}

/// Quotes have no escapes, so a text with both kinds keeps only one.
fn sentence(text: &str) -> String {
    let text = text.replace('\n', " ");
    quoted(&if text.contains('\'') { text.replace('"', "'") } else { text })
}

fn joined(items: impl IntoIterator<Item: Display>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}

fn word_if(is_wanted: bool, word: &str) -> &str {
    if is_wanted { word } else { "" }
}
