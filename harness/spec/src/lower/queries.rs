//! Resolves what an expression says about sequences: elements, aggregates and properties.

use std::sync::Arc;

use super::names::{Context, Meaning, Names, Scaled, align};
use crate::error::{Place, Result};
use crate::expr::Expr;
use crate::query::{BRACKETS, Copies, Fold, Kind, Text};
use crate::sequence::{Domain, Element, Layout, Sequence};
use crate::syntax::{self, Call, Function, Operator, Order, Spanned};
use crate::text::{escape, suggestion};

type Syntax = Spanned<syntax::Expr>;

/// One side of a comparison.
enum Side {
    Number(Scaled),
    Character(Expr),
    Text(Text),
}

impl Names {
    /// Each part that `and` joins holds for all the positions that its own indices run through.
    pub fn condition(&self, condition: &Syntax) -> Result<Expr> {
        if let syntax::Expr::Binary(Operator::And, sides) = &condition.node {
            let (left, right) = (self.condition(&sides[0])?, self.condition(&sides[1])?);
            return Ok(Expr::binary(Operator::And, left, right));
        }
        let running = self.running(condition);
        let term = self.scaled(condition, Context { running: &running, is_aggregate: false })?.0;
        Ok(if term.elements().is_empty() { term } else { everywhere(term) })
    }

    pub(super) fn find_sequence(&self, name: &str) -> Option<&Arc<Sequence>> {
        self.sequences.iter().flatten().rfind(|sequence| sequence.elements.name == name)
    }

    fn sequence(&self, name: &str, place: Place) -> Result<Arc<Sequence>> {
        self.find_sequence(name).cloned().ok_or_else(|| {
            let known = self.sequences.iter().flatten().map(|known| known.elements.name.as_str());
            let problem = match self.find(name) {
                Some(_) => "has no elements; a condition on all rows goes below their block".into(),
                None => format!("is no array, string or column above{}", suggestion(name, known)),
            };
            place.error(format!("`{}` {problem}", escape(name)))
        })
    }

    /// The names `i` and `j`, where they stand in brackets for every position. In a repeated block,
    /// `i` is the row's position, unless it indexes something that the row itself holds.
    fn running(&self, expr: &Syntax) -> Vec<&'static str> {
        let mut running = Vec::new();
        let mut waiting = vec![(expr, None)];
        while let Some((part, mut indexed)) = waiting.pop() {
            match &part.node {
                syntax::Expr::Call(call) if call.function != Function::Abs => continue,
                syntax::Expr::Element(name, _) => {
                    indexed = self.find_sequence(&name.node).map(|found| found.variable.depth);
                }
                syntax::Expr::Name(name) if indexed.is_some() && self.find(name).is_none() => {
                    let free =
                        if indexed >= self.position_depth { &["j", "i"][..] } else { &["j"] };
                    let new = free.iter().find(|free| *free == name && !running.contains(*free));
                    running.extend(new);
                }
                _ => {}
            }
            waiting.extend(part.node.operands().into_iter().rev().map(|inner| (inner, indexed)));
        }
        running
    }

    /// `a[i]`, or inside an aggregate just `a`, with the sequence that it belongs to.
    pub(super) fn element(&self, expr: &Syntax, context: Context) -> Result<Option<Element>> {
        let (name, written) = match &expr.node {
            syntax::Expr::Element(name, indices) => (&name.node, indices),
            syntax::Expr::Name(name) if context.is_aggregate && !self.is_single(name) => {
                return Ok(self.find_sequence(name).map(each_of));
            }
            _ => return Ok(None),
        };
        let sequence = self.sequence(name, expr.span.start)?;
        if written.len() != sequence.dimensions() {
            let form = if written.len() == 1 { "two indices" } else { "one index" };
            return Err(expr.span.start.error(format!("an element of `{name}` has {form}")));
        }
        let index = |index: &Syntax| match self.scaled(index, context)? {
            (Expr::Constant(..1), _) => Err(index.span.start.error("positions are counted from 1")),
            (whole, 0) => Ok(whole),
            _ => Err(index.span.start.error("a whole number is needed here")),
        };
        Ok(Some(Element { sequence, indices: written.iter().map(index).collect::<Result<_>>()? }))
    }

    fn is_single(&self, name: &str) -> bool {
        matches!(
            self.find(name),
            Some((_, Meaning::Number(_) | Meaning::Wide(_) | Meaning::Word(_)))
        )
    }

    pub(super) fn call(&self, call: &Call, place: Place, context: Context) -> Result<Scaled> {
        let word = call.function.word();
        if call.exception.is_some() && call.function != Function::Distinct {
            return Err(place.error("only `distinct()` takes an `except`"));
        }
        if call.function.is_property() {
            return Ok((self.property(call, place)?, 0));
        }
        let [argument] = &call.arguments[..] else {
            return Err(place.error(format!("`{word}()` takes one argument")));
        };
        let operator = match call.function {
            Function::Abs => {
                let (inner, decimals) = self.scaled(argument, context)?;
                return Ok((Expr::binary(Operator::Gcd, inner, Expr::Constant(0)), decimals));
            }
            Function::Occurrences | Function::Variety => {
                return Err(
                    place.error(format!("compare this with a number, as in `{word}(a) <= 2`"))
                );
            }
            Function::Min => Operator::Min,
            Function::Max => Operator::Max,
            Function::Gcd => Operator::Gcd,
            _ => Operator::Add,
        };
        let running = self.running(argument);
        let inside = Context { running: &running, is_aggregate: true };
        let (mut term, mut decimals) = self.scaled(argument, inside)?;
        let runs = |index: &Expr| index.any_leaf(&mut |leaf| matches!(leaf, Expr::Index(_)));
        if !term.elements().iter().any(|element| element.indices.iter().any(runs)) {
            return match operator {
                Operator::Min | Operator::Max => Ok((term, decimals)),
                _ => Err(place.error(format!("`{word}()` needs an array, a string or a column"))),
            };
        }
        if call.function == Function::Count {
            let is_condition = matches!(&term, Expr::Binary(operator, _)
                if operator.mirrored().is_some() || matches!(operator, Operator::And | Operator::Or));
            if !is_condition {
                return Err(place.error("`count()` needs a condition, as in `count(a == 1)`"));
            }
            if decimals > 0 {
                (term, decimals) = (Expr::binary(Operator::Unequal, term, Expr::Constant(0)), 0);
            }
        }
        Ok((Kind::Fold(Fold::new(operator, term)).into(), decimals))
    }

    /// The arguments of a property, which are names. Several must have the same kind of index.
    fn columns(&self, call: &Call) -> Result<Vec<Arc<Sequence>>> {
        let column = |argument: &Syntax| {
            let place = argument.span.start;
            let syntax::Expr::Name(name) = &argument.node else {
                return Err(place.error("expected the name of an array, a string or a column"));
            };
            let column = self.sequence(name, place)?;
            if column.is_text() && matches!(column.elements.layout, Layout::Matrix(_)) {
                return Err(place.error(format!(
                    "`{name}` is a string in each row; put this in their block, or write \
                     `repeat n distinct {name}:`"
                )));
            }
            Ok(column)
        };
        call.arguments.iter().map(column).collect()
    }

    fn property(&self, call: &Call, place: Place) -> Result<Expr> {
        let columns = self.columns(call)?;
        let wrong =
            |what: &str| Err(place.error(format!("`{}()` takes {what}", call.function.word())));
        let first = columns.first().cloned();
        let Some(first) = first else { return wrong("a name") };
        let is_single = columns.len() == 1 && first.dimensions() == 1;
        let length = || Expr::from(Kind::Length(first.clone()));
        let each = || Expr::Element(Arc::new(each_of(&first)));
        Ok(match (call.function, &call.exception) {
            (Function::Disjoint, _) => match <[_; 2]>::try_from(columns) {
                Ok(pair) if pair[0].decimals() == pair[1].decimals() => Kind::Disjoint(pair).into(),
                _ => return wrong("two names of the same kind"),
            },
            _ if columns.iter().any(|column| column.dimensions() != first.dimensions()) => {
                return wrong("names of the same kind");
            }
            (Function::Distinct, None) => Kind::Copies(Copies::distinct(columns, None)).into(),
            (Function::Distinct, Some(exception)) => {
                if columns.len() > 1 || first.is_text() || first.decimals() > 0 {
                    return wrong("an `except` only with one sequence of whole numbers");
                }
                Kind::Copies(Copies::distinct(columns, Some(self.integer(exception)?))).into()
            }
            (Function::Sorted, _) => Kind::Ordered(columns, Order::Ascending).into(),
            (Function::Descending, _) => Kind::Ordered(columns, Order::Descending).into(),
            (Function::Permutation, _)
                if is_single && !first.is_text() && first.decimals() == 0 =>
            {
                let from_one = Expr::binary(Operator::AtLeast, each(), Expr::Constant(1));
                let to_length = Expr::binary(Operator::AtMost, each(), length());
                let inside = everywhere(Expr::binary(Operator::And, from_one, to_length));
                Expr::binary(
                    Operator::And,
                    inside,
                    Kind::Copies(Copies::distinct(columns, None)).into(),
                )
            }
            (Function::Palindrome, _) if is_single => {
                let index = Expr::binary(Operator::Subtract, length().plus(1), Expr::Index(0));
                let opposite = Element { sequence: first.clone(), indices: vec![index] };
                everywhere(Expr::binary(Operator::Equal, each(), Expr::Element(Arc::new(opposite))))
            }
            (Function::Palindrome, _) => return wrong("one array, string or column"),
            (Function::Acyclic, _) if is_single && !first.is_text() && first.decimals() == 0 => {
                Kind::Acyclic(first).into()
            }
            (Function::Permutation | Function::Acyclic, _) => {
                return wrong("one array or column of whole numbers");
            }
            (Function::Convex | Function::Noncollinear, _) => match <[_; 2]>::try_from(columns) {
                Ok(axes) if axes.iter().all(|it| it.dimensions() == 1 && !it.is_text()) => {
                    let is_convex = call.function == Function::Convex;
                    if is_convex { Kind::Convex(axes) } else { Kind::Noncollinear(axes) }.into()
                }
                _ => return wrong("two arrays or columns of numbers"),
            },
            _ if is_single && has_brackets(&first) => Kind::Balanced(first).into(),
            _ => return wrong("one string that may hold brackets"),
        })
    }

    pub(super) fn compare(
        &self,
        operator: Operator,
        [left, right]: [&Syntax; 2],
        context: Context,
    ) -> Result<Expr> {
        for (side, other, operator) in
            [(left, right, Some(operator)), (right, left, operator.mirrored())]
        {
            if let (syntax::Expr::Call(call), Some(operator)) = (&side.node, operator)
                && matches!(call.function, Function::Occurrences | Function::Variety)
                && call.exception.is_none()
            {
                return self.bounded_count(call, operator, other);
            }
        }
        let text = |side| match side {
            Side::Number(_) => None,
            Side::Character(code) => Some(Text::Character(code)),
            Side::Text(text) => Some(text),
        };
        let is_array = |text: &Text| matches!(text, Text::Whole(whole) if !whole.is_text());
        let (a, b) = match (self.side(left, context)?, self.side(right, context)?) {
            (Side::Number(a), Side::Number(b)) => {
                let (a, b, _) = align(a, b);
                (a, b)
            }
            (Side::Character(a), Side::Character(b)) => (a, b),
            (a, b) => {
                let Some(sides) = text(a).zip(text(b)).filter(|(a, b)| is_array(a) == is_array(b))
                else {
                    // A name that is no number has a more exact complaint of its own.
                    self.scaled(left, context).and(self.scaled(right, context))?;
                    return Err(left.span.start.error("these cannot be compared"));
                };
                (Kind::Compare(sides.into()).into(), Expr::Constant(0))
            }
        };
        Ok(Expr::binary(operator, a, b))
    }

    fn bounded_count(&self, call: &Call, operator: Operator, other: &Syntax) -> Result<Expr> {
        let (place, word) = (other.span.start, call.function.word());
        let (count, [none, any]) = (self.integer(other)?, [0, i128::MAX].map(Expr::Constant));
        let (fewest, most) = match operator {
            Operator::Less => (none, count.plus(-1)),
            Operator::AtMost => (none, count),
            Operator::Equal => (count.clone(), count),
            Operator::AtLeast => (count, any),
            Operator::Greater => (count.plus(1), any),
            _ => {
                return Err(place.error(format!("`{word}()` cannot be compared with `!=`")));
            }
        };
        let columns = self.columns(call)?;
        Ok(match (call.function, &columns[..]) {
            (Function::Variety, [column]) => Kind::Variety(column.clone(), [fewest, most]).into(),
            (Function::Variety, _) => return Err(place.error("`variety()` takes one name")),
            _ => Kind::Copies(Copies { columns, fewest, most, exception: None }).into(),
        })
    }

    fn side(&self, expr: &Syntax, context: Context) -> Result<Side> {
        if let Some(element) = self.element(expr, context)? {
            let (is_text, decimals) = (element.sequence.is_text(), element.sequence.decimals());
            let element = Expr::Element(Arc::new(element));
            return Ok(if is_text {
                Side::Character(element)
            } else {
                Side::Number((element, decimals))
            });
        }
        if let syntax::Expr::Binary(operator @ (Operator::Add | Operator::Subtract), sides) =
            &expr.node
            && starts_with_quote(&expr.node)
            && let Side::Character(code) = self.side(&sides[0], context)?
        {
            return Ok(Side::Character(Expr::binary(*operator, code, self.integer(&sides[1])?)));
        }
        let text = match &expr.node {
            syntax::Expr::Quoted(text) => match *text.as_bytes() {
                [byte] => return Ok(Side::Character(Expr::Constant(byte.into()))),
                _ => Some(Text::Literal(text.clone().into())),
            },
            syntax::Expr::Name(name) => match self.find(name) {
                Some((at, Meaning::Word(parts))) => Some(Text::Word(at, parts.clone())),
                _ if self.is_single(name) || context.running.contains(&name.as_str()) => None,
                None if name == "i" => None,
                _ => self.find_sequence(name).cloned().map(Text::Whole),
            },
            _ => None,
        };
        text.map_or_else(
            || self.scaled(expr, context).map(Side::Number),
            |text| Ok(Side::Text(text)),
        )
    }
}

fn everywhere(term: Expr) -> Expr {
    Kind::Fold(Fold::new(Operator::And, term)).into()
}

fn each_of(sequence: &Arc<Sequence>) -> Element {
    let indices = (0..sequence.dimensions()).map(Expr::Index).collect();
    Element { sequence: sequence.clone(), indices }
}

fn has_brackets(sequence: &Sequence) -> bool {
    matches!(&sequence.elements.domain, Domain::Characters { all, .. }
        if BRACKETS[0].iter().any(|opening| all.contains(opening)))
}

/// As in `"a" + k - 1`, which is the k-th letter.
fn starts_with_quote(expr: &syntax::Expr) -> bool {
    match expr {
        syntax::Expr::Binary(_, sides) => starts_with_quote(&sides[0].node),
        _ => matches!(expr, syntax::Expr::Quoted(_)),
    }
}
