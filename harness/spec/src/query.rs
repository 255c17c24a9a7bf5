//! The expressions that look at all the elements of a sequence, such as `sum(a)` and `distinct(x)`.

use std::collections::HashSet;
use std::sync::Arc;

use crate::document::Value;
use crate::expr::{Expr, Variable};
use crate::geometry::{self, Point};
use crate::limits::MOST_VISITS;
use crate::scope::{Fault, Scope};
use crate::sequence::{Cell, Element, Sequence};
use crate::syntax::{Operator, Order};

/// The opening brackets, and then the closing ones.
pub const BRACKETS: [&[u8]; 2] = [b"([{<", b")]}>"];
/// What it costs to find the direction from one point to another.
pub const VISITS_PER_PAIR: usize = 2;

#[derive(Debug)]
pub struct Query {
    pub kind: Kind,
    /// The deepest block that the answer depends on; `None` if it depends on a position too.
    depth: Option<usize>,
}

/// Properties are 1 or 0. Several sequences are the parts of one sequence of tuples.
#[derive(Debug)]
pub enum Kind {
    Fold(Fold),
    Length(Arc<Sequence>),
    Copies(Copies),
    /// The number of different values is within these bounds.
    Variety(Arc<Sequence>, [Expr; 2]),
    Ordered(Vec<Arc<Sequence>>, Order),
    Disjoint([Arc<Sequence>; 2]),
    Balanced(Arc<Sequence>),
    /// Each element is the position of a parent, or no position for a root.
    Acyclic(Arc<Sequence>),
    Convex([Arc<Sequence>; 2]),
    Noncollinear([Arc<Sequence>; 2]),
    /// -1, 0 or 1, by the order of a dictionary.
    Compare([Text; 2]),
}

/// Joins a term's values at all the indices at which its elements exist. With `And`, it says that
/// the term holds everywhere.
#[derive(Clone, Debug)]
pub struct Fold {
    pub operator: Operator,
    pub term: Expr,
    /// Those of the term.
    pub elements: Vec<Arc<Element>>,
}

/// How often each value occurs, if it occurs at all.
#[derive(Debug)]
pub struct Copies {
    pub columns: Vec<Arc<Sequence>>,
    pub fewest: Expr,
    pub most: Expr,
    pub exception: Option<Expr>,
}

#[derive(Debug)]
pub enum Text {
    Literal(Vec<u8>),
    Whole(Arc<Sequence>),
    Character(Expr),
    /// With the choices for each of its parts.
    Word(Variable, Vec<Vec<Vec<u8>>>),
}

pub struct Answer {
    /// The address of the query.
    key: usize,
    pub depth: usize,
    value: i128,
}

impl From<Kind> for Expr {
    fn from(kind: Kind) -> Self {
        let mut variables = kind.variables();
        for operand in kind.operands() {
            operand.walk(&mut |part| match part {
                Self::Variable(variable) => variables.push(*variable),
                Self::Element(element) => variables.push(element.sequence.variable),
                Self::Query(query) => variables.extend(query.kind.variables()),
                _ => {}
            });
        }
        let is_local = matches!(kind, Kind::Compare(_) | Kind::Length(_))
            || kind.operands().into_iter().any(Self::depends_on_position);
        let depth = variables.iter().map(|variable| variable.depth).max().filter(|_| !is_local);
        Self::Query(Arc::new(Query { kind, depth }))
    }
}

impl Query {
    pub fn answer(&self, scope: &Scope) -> Result<i128, Fault> {
        let Some(depth) = self.depth else { return self.kind.eval(scope) };
        let key = std::ptr::from_ref(self).addr();
        if let Some(known) = scope.answers.borrow().iter().find(|known| known.key == key) {
            return Ok(known.value);
        }
        let value = self.kind.eval(scope)?;
        scope.answers.borrow_mut().push(Answer { key, depth, value });
        Ok(value)
    }
}

impl Kind {
    pub fn operands(&self) -> Vec<&Expr> {
        match self {
            Self::Fold(fold) => vec![&fold.term],
            Self::Copies(copies) => {
                [&copies.fewest, &copies.most].into_iter().chain(&copies.exception).collect()
            }
            Self::Variety(_, bounds) => bounds.iter().collect(),
            Self::Compare(sides) => (sides.iter())
                .filter_map(|side| if let Text::Character(code) = side { Some(code) } else { None })
                .collect(),
            _ => Vec::new(),
        }
    }

    /// Those that it names itself, outside its operands.
    pub fn sequences(&self) -> Vec<&Arc<Sequence>> {
        match self {
            Self::Fold(_) => Vec::new(),
            Self::Length(sequence)
            | Self::Balanced(sequence)
            | Self::Acyclic(sequence)
            | Self::Variety(sequence, _) => {
                vec![sequence]
            }
            Self::Copies(Copies { columns, .. }) | Self::Ordered(columns, _) => {
                columns.iter().collect()
            }
            Self::Disjoint(sides) | Self::Convex(sides) | Self::Noncollinear(sides) => {
                sides.iter().collect()
            }
            Self::Compare(sides) => (sides.iter())
                .filter_map(|side| if let Text::Whole(whole) = side { Some(whole) } else { None })
                .collect(),
        }
    }

    fn variables(&self) -> Vec<Variable> {
        let mut variables: Vec<_> =
            self.sequences().iter().map(|sequence| sequence.variable).collect();
        if let Self::Compare(sides) = self {
            let word = |side: &Text| if let Text::Word(at, _) = side { Some(*at) } else { None };
            variables.extend(sides.iter().filter_map(word));
        }
        variables
    }

    fn eval(&self, scope: &Scope) -> Result<i128, Fault> {
        Ok(match self {
            Self::Fold(fold) => fold.eval(scope)?,
            Self::Length(sequence) => sequence.length(scope)? as i128,
            Self::Copies(copies) => copies.hold(scope)?.into(),
            Self::Variety(sequence, [fewest, most]) => {
                let different: HashSet<i64> = sequence.values(scope)?.into_iter().collect();
                let allowed = scope.try_eval(fewest)?..=scope.try_eval(most)?;
                allowed.contains(&(different.len() as i128)).into()
            }
            Self::Ordered(columns, order) => {
                let numbers = tuples(scope, columns, &columns[0].cells(scope)?)?;
                let tuples = numbers.chunks(columns.len());
                i128::from(match order {
                    Order::Ascending => tuples.is_sorted(),
                    Order::Descending => tuples.rev().is_sorted(),
                })
            }
            Self::Disjoint([first, second]) => {
                let taken: HashSet<i64> = first.values(scope)?.into_iter().collect();
                second.values(scope)?.iter().all(|value| !taken.contains(value)).into()
            }
            Self::Balanced(string) => is_balanced(&string.values(scope)?).into(),
            Self::Acyclic(parents) => closers_of_cycles(&parents.values(scope)?).is_empty().into(),
            Self::Convex(axes) => geometry::is_convex(&points(scope, axes)?).into(),
            Self::Noncollinear(axes) => {
                let points = points(scope, axes)?;
                scope.visit(points.len().saturating_pow(2).saturating_mul(VISITS_PER_PAIR))?;
                (0..points.len()).all(|at| geometry::is_off_lines(points[at], &points[..at])).into()
            }
            Self::Compare([left, right]) => left.codes(scope)?.cmp(&right.codes(scope)?) as i128,
        })
    }
}

impl Fold {
    pub fn new(operator: Operator, term: Expr) -> Self {
        Self { operator, elements: term.elements(), term }
    }

    /// The values of the two running indices to try, in order.
    pub fn positions<'a>(
        &'a self,
        scope: &'a Scope,
    ) -> Result<impl Iterator<Item = [i128; 2]> + 'a, Fault> {
        let last = self.last(scope, 0, 1)?;
        scope.visit(last.clamp(0, u32::MAX.into()) as usize)?;
        let width = move |i| self.last(scope, 1, i).unwrap_or(0);
        // Too many pairs are refused before any is looked at, as the generator will try again.
        if width(1) > 1 && (1..=last).map(width).fold(0, i128::saturating_add) > MOST_VISITS.into()
        {
            return Err(Fault::TooSlow);
        }
        Ok((1..=last).flat_map(move |i| (1..=width(i)).map(move |j| [i, j])))
    }

    /// How far a running index goes while the first is `i`; to 1 if the term does not use it.
    fn last(&self, scope: &Scope, running: usize, i: i128) -> Result<i128, Fault> {
        let mut last = None;
        for element in &self.elements {
            for (dimension, index) in element.indices.iter().enumerate() {
                if !index.any_leaf(&mut |leaf| matches!(leaf, Expr::Index(at) if *at == running)) {
                    continue;
                }
                let mut length = element.sequence.length(scope)?;
                if dimension == 1 {
                    scope.indices.set([i, 1]);
                    let row = scope.try_eval(&element.indices[0]).unwrap_or(1).saturating_sub(1);
                    let row = row.clamp(0, length.saturating_sub(1) as i128);
                    length = element.sequence.width(scope, row as usize);
                }
                let offset = index.as_index().map_or(0, |(_, offset)| offset);
                last = last.max(Some((length as i128).saturating_sub(offset)));
            }
        }
        Ok(last.unwrap_or(1))
    }

    /// `None` where one of its elements does not exist.
    pub fn term_at(&self, scope: &Scope, position: [i128; 2]) -> Result<Option<i128>, Fault> {
        scope.visit(1)?;
        scope.indices.set(position);
        match scope.try_eval(&self.term) {
            Err(Fault::NoElement) => Ok(None),
            value => value.map(Some),
        }
    }

    pub fn eval(&self, scope: &Scope) -> Result<i128, Fault> {
        let outer = scope.indices.get();
        let start = match self.operator {
            Operator::Min | Operator::Max => None,
            operator => Some(i128::from(operator == Operator::And)),
        };
        let result = self.positions(scope).and_then(|mut positions| {
            positions.try_fold(start, |so_far, position| {
                match (so_far, self.term_at(scope, position)?) {
                    (Some(a), Some(b)) => {
                        self.operator.apply(a, b).map(Some).ok_or(Fault::Undefined)
                    }
                    (a, b) => Ok(a.or(b)),
                }
            })
        });
        scope.indices.set(outer);
        result?.ok_or(Fault::NoElement)
    }
}

impl Copies {
    pub fn distinct(columns: Vec<Arc<Sequence>>, exception: Option<Expr>) -> Self {
        Self { columns, fewest: Expr::Constant(1), most: Expr::Constant(1), exception }
    }

    /// All but those that hold the exception.
    pub fn cells(&self, scope: &Scope) -> Result<Vec<Cell>, Fault> {
        let mut cells = self.columns[0].cells(scope)?;
        if let Some(exception) = &self.exception {
            let exception = Ok(scope.try_eval(exception)?);
            cells.retain(|&cell| self.columns[0].get(scope, cell).map(i128::from) != exception);
        }
        Ok(cells)
    }

    fn hold(&self, scope: &Scope) -> Result<bool, Fault> {
        let allowed = scope.try_eval(&self.fewest)?..=scope.try_eval(&self.most)?;
        let numbers = tuples(scope, &self.columns, &self.cells(scope)?)?;
        let mut tuples: Vec<&[i64]> = numbers.chunks(self.columns.len()).collect();
        tuples.sort_unstable();
        Ok(tuples.chunk_by(|a, b| a == b).all(|same| allowed.contains(&(same.len() as i128))))
    }
}

impl Text {
    fn codes(&self, scope: &Scope) -> Result<Vec<i64>, Fault> {
        match self {
            Self::Literal(bytes) => Ok(bytes.iter().map(|&byte| byte.into()).collect()),
            Self::Whole(sequence) => sequence.values(scope),
            Self::Character(code) => Ok(vec![scope.try_eval(code)? as i64]),
            Self::Word(at, parts) => {
                let Some(Value::List(choices)) = scope.get(*at) else {
                    return Err(Fault::Undefined);
                };
                let bytes =
                    parts.iter().zip(choices).flat_map(|(part, &choice)| &part[choice as usize]);
                Ok(bytes.map(|&byte| byte.into()).collect())
            }
        }
    }
}

/// The values of all columns at the first cell, then at the second, and so on.
pub fn tuples(scope: &Scope, columns: &[Arc<Sequence>], cells: &[Cell]) -> Result<Vec<i64>, Fault> {
    cells
        .iter()
        .flat_map(|&cell| columns.iter().map(move |column| column.get(scope, cell)))
        .collect()
}

pub fn points(scope: &Scope, axes: &[Arc<Sequence>; 2]) -> Result<Vec<Point>, Fault> {
    Ok(tuples(scope, axes, &axes[0].cells(scope)?)?.as_chunks().0.to_vec())
}

/// One index on each cycle that the parents form.
pub fn closers_of_cycles(parents: &[i64]) -> Vec<usize> {
    let (mut walkers, mut closers) = (vec![None; parents.len()], Vec::new());
    for start in 0..parents.len() {
        let mut next = Some(start);
        while let Some(at) = next.filter(|&at| at < parents.len()) {
            if let Some(walker) = walkers[at] {
                closers.extend((walker == start).then_some(at));
                break;
            }
            walkers[at] = Some(start);
            next = usize::try_from(parents[at].saturating_sub(1)).ok();
        }
    }
    closers
}

/// The kind of a bracket, and whether it opens.
pub fn bracket(code: i64) -> Option<(usize, bool)> {
    let kind = |side: usize| BRACKETS[side].iter().position(|&byte| i64::from(byte) == code);
    kind(0).map(|kind| (kind, true)).or_else(|| Some((kind(1)?, false)))
}

pub fn is_balanced(codes: &[i64]) -> bool {
    let mut open = Vec::new();
    let is_nested = codes.iter().filter_map(|&code| bracket(code)).all(|(kind, opens)| {
        open.extend(opens.then_some(kind));
        opens || open.pop() == Some(kind)
    });
    is_nested && open.is_empty()
}
