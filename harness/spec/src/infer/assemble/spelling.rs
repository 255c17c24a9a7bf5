//! Places what a string or a grid must hold.

use super::model::{Field, Kind, is_running};
use super::place::Placer;
use super::rule::{Demand, Options};
use super::translate::{Spot, Translator};
use crate::infer::formula;
use crate::infer::layout::Shape;
use crate::lower;
use crate::statement::{Bound, Constraint, Fact, Position, Side, Spelling, Variable};
use crate::syntax::{Expr, Function, Operator};

/// The name by which a spec's conditions know the last grid.
const GRID: &str = "grid";

impl Placer<'_> {
    pub fn spelling(&self, variable: Option<&Variable>, spelling: &Spelling) -> Vec<Options> {
        let is_text = |field: &Field| field.kind == Kind::Text;
        match spelling {
            Spelling::NoLeadingZero => return self.no_leading_zero(),
            Spelling::EqualLengths => return self.equal_lengths(),
            _ => {}
        }
        // `S_i` is each row, and so is "each word"; `S` is the grid.
        let is_row = variable.is_some_and(|variable| variable.indices.len() == 1);
        let says_each =
            self.says(&["each", "every", "all"]) && self.says(&["string", "word", "row", "line"]);
        let options = |field: &Field| {
            let is_each = says_each || is_row && self.names(field);
            let is_whole = self.model.is_in_table(field) && !is_each;
            self.spell(field, spelling, is_whole).unwrap_or_default()
        };
        let mut named = variable.map(|variable| self.fields(variable)).unwrap_or_default();
        named.retain(|field| is_text(field));
        if named.is_empty() {
            return vec![self.nearest(is_text).into_iter().flat_map(options).collect()];
        }
        named.into_iter().map(options).collect()
    }

    pub fn spell(&self, field: &Field, spelling: &Spelling, is_whole: bool) -> Option<Options> {
        let count = |name: &str, character| count(name, Expr::Quoted(String::from(character)));
        let on = |condition: &dyn Fn(&str) -> Expr| require(field, is_whole, condition);
        let property = |function| require(field, false, &|name| Expr::call(function, [name]));
        Some(match spelling {
            Spelling::Count { character, bounds } => {
                let mut translator = Translator::new(self.model, field, Spot::Range);
                let translated = |bound: &Bound| {
                    Some(Bound { limit: translator.expr(&bound.limit)?, ..bound.clone() })
                };
                let bounds: Vec<_> = bounds.iter().map(translated).collect::<Option<_>>()?;
                let exact = match &bounds[..] {
                    [low, high] if low.limit == high.limit => Some(&low.limit),
                    _ => None,
                };
                let condition = |name: &str| {
                    let count = count(name, *character);
                    match exact {
                        Some(exact) => Expr::compare(count, Operator::Equal, exact.clone()),
                        None => all(bounds.iter().map(|bound| bound.comparison(count.clone()))),
                    }
                };
                let is_mark = exact == Some(&1.into()) && is_whole == self.model.is_in_table(field);
                let mark = is_mark.then(|| vec![(field.id, Demand::Once(*character))]);
                mark.into_iter().chain(on(&condition)).collect()
            }
            Spelling::Parity { character, is_odd } => on(&|name| {
                let remainder = Expr::binary(Operator::Remainder, count(name, *character), 2);
                Expr::compare(remainder, Operator::Equal, i64::from(*is_odd))
            }),
            Spelling::EqualCounts(first, second) => on(&|name| {
                Expr::compare(count(name, *first), Operator::Equal, count(name, *second))
            }),
            Spelling::At { position, characters, is_allowed } => {
                let set = lower::characters(&characters.clone().into()).ok()?;
                self.at(field, position, &set, *is_allowed)?
            }
            Spelling::LongestRun(longest) => require(field, false, &|name| {
                // In a repeated block, `i` could be taken for the row.
                let index = Expr::from(if field.path.len() > 1 { "j" } else { "i" });
                let at = |step: u32| element(name, [formula::plus(&index, step.into())]);
                any((1..=*longest).map(|step| Expr::compare(at(0), Operator::Unequal, at(step))))
            }),
            Spelling::NoRepeats => property(Function::Distinct),
            Spelling::Mixed => require(field, false, &|name| {
                let differs = Expr::compare(name, Operator::Unequal, element(name, [1.into()]));
                Expr::compare(Expr::call(Function::Count, [differs]), Operator::AtLeast, 1)
            }),
            Spelling::Balanced => property(Function::Balanced),
            Spelling::Palindrome => property(Function::Palindrome),
            Spelling::NoLeadingZero | Spelling::EqualLengths => return None,
        })
    }

    fn at(
        &self,
        field: &Field,
        position: &Position,
        set: &[u8],
        is_allowed: bool,
    ) -> Option<Options> {
        let holds = |element: Expr| among(&element, set, is_allowed);
        let index = match position {
            Position::Last => Expr::Length(field.name.clone().into()),
            Position::Indices(indices) => match &indices[..] {
                [index] => self.index(index)?.0,
                [row, column] => {
                    let [(row, first), (column, second)] = [self.index(row)?, self.index(column)?];
                    let shift = |index| formula::plus(index, (1 - field.first_index()).into());
                    let fields = [Some(field), first, second].into_iter().flatten();
                    let last = fields.max_by_key(|field| field.order)?;
                    return Some(cell(field, last, &[shift(&row), shift(&column)], &holds));
                }
                _ => return None,
            },
        };
        Some(require(field, false, &|name| holds(element(name, [index.clone()]))))
    }

    /// An index as the statement writes it: a number, or the name of one, such as `x` or `C_h`.
    fn index(&self, written: &str) -> Option<(Expr, Option<&Field<'_>>)> {
        if let Ok(number) = written.parse::<i64>() {
            return Some((number.into(), None));
        }
        let unindexed = written.split_once('_').filter(|it| is_running(it.1)).map(|it| it.0);
        let named = |name: &str| {
            let mut integers = self.model.fields.iter().filter(|field| field.is_integer());
            integers.find(|field| field.label.is_some_and(|label| label.text() == name))
        };
        let field = named(written).or_else(|| named(unindexed?))?;
        Some((field.name.as_str().into(), Some(field)))
    }

    /// A spec writes no number with a leading zero, so only strings of digits need a condition.
    fn no_leading_zero(&self) -> Vec<Options> {
        let is_digits = |field: &Field| {
            field.kind == Kind::Text
                && field
                    .tokens()
                    .all(|token| token.text.starts_with(|it: char| it.is_ascii_digit()))
        };
        let options = |field: &Field| {
            let first = |name: &str| among(&element(name, [1.into()]), b"0", false);
            let or_zero = |name: &str| {
                let length = Expr::Length(name.to_owned().into());
                any([Expr::compare(length, Operator::Equal, 1), first(name)])
            };
            let is_zero = |it: &Constraint| {
                matches!(&it.fact, Fact::Bound { variable, bound } if field.answers_to(variable)
                    && *bound == Bound { side: Side::Lower, limit: 0.into(), is_strict: false })
            };
            let may_be_zero = self.model.reading.constraints.iter().any(is_zero);
            let options = [require(field, false, &first), require(field, false, &or_zero)];
            options[usize::from(may_be_zero)..].concat()
        };
        let places: Vec<_> = self.nearest(is_digits).into_iter().map(options).collect();
        let has_text = self.model.fields.iter().any(|field| field.kind == Kind::Text);
        if has_text { places } else { vec![vec![Vec::new()]] }
    }

    /// Of the strings in the input, if there are just two.
    fn equal_lengths(&self) -> Vec<Options> {
        let is_string = |field: &&Field| field.kind == Kind::Text && *field.shape == Shape::Token;
        let strings: Vec<_> = self.model.fields.iter().filter(is_string).collect();
        let [first, second] = strings[..] else { return Vec::new() };
        let length = Expr::Length(first.name.clone().into());
        let bound = |side| (second.id, Demand::Bound(side, length.clone()));
        vec![vec![vec![bound(Side::Lower), bound(Side::Upper)]]]
    }
}

/// A condition on a string, or with `is_whole` on all the rows that it stands for. `condition`
/// takes the name to use: a grid loses its shapes, such as mazes, if its rows must be named.
pub fn require(field: &Field, is_whole: bool, condition: &dyn Fn(&str) -> Expr) -> Options {
    let names = is_whole.then_some(GRID).into_iter().chain([field.name.as_str()]);
    let demand = |name| Demand::Require { condition: condition(name), is_below_rows: is_whole };
    names.map(|name| vec![(field.id, demand(name))]).collect()
}

/// A condition on one cell. `last` is the grid or a coordinate, whichever is read later.
pub fn cell(grid: &Field, last: &Field, at: &[Expr; 2], holds: &dyn Fn(Expr) -> Expr) -> Options {
    let demand = |name| Demand::Require {
        condition: holds(element(name, at.clone())),
        is_below_rows: last.id == grid.id,
    };
    [GRID, &grid.name].map(|name| vec![(last.id, demand(name))]).into()
}

/// How many elements equal `value`.
pub fn count(name: &str, value: Expr) -> Expr {
    Expr::call(Function::Count, [Expr::compare(name, Operator::Equal, value)])
}

/// That a character is, or is not, in a set.
pub fn among(character: &Expr, set: &[u8], is_allowed: bool) -> Expr {
    use Operator::{AtLeast, AtMost, Equal, Greater, Less, Unequal};
    let is = |operator, byte: u8| {
        Expr::compare(character.clone(), operator, Expr::Quoted(char::from(byte).into()))
    };
    let runs = set.chunk_by(|a, b| a + 1 == *b).map(|run| match (run, is_allowed) {
        (&[first, .., last], true) => all([is(AtLeast, first), is(AtMost, last)]),
        (&[first, .., last], false) => any([is(Less, first), is(Greater, last)]),
        _ => is(if is_allowed { Equal } else { Unequal }, run[0]),
    });
    if is_allowed { any(runs) } else { all(runs) }
}

pub fn element(name: &str, indices: impl IntoIterator<Item = Expr>) -> Expr {
    Expr::Element(name.to_owned().into(), indices.into_iter().map(Into::into).collect())
}

pub fn all(conditions: impl IntoIterator<Item = Expr>) -> Expr {
    joined(Operator::And, conditions)
}

fn any(conditions: impl IntoIterator<Item = Expr>) -> Expr {
    joined(Operator::Or, conditions)
}

/// With no conditions, this is no condition either, and the spec that holds it is refused.
fn joined(operator: Operator, conditions: impl IntoIterator<Item = Expr>) -> Expr {
    let joined = conditions.into_iter().reduce(|left, right| Expr::binary(operator, left, right));
    joined.unwrap_or_else(|| 0.into())
}
