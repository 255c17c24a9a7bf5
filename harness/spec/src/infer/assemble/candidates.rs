//! Conditions that an unread sentence may stand for. Its key words choose some, and the samples
//! the first of those that holds.

use super::ceilings;
use super::hints::{is_demand, is_sequence, on_subjects};
use super::limits::limits;
use super::model::{Field, Kind};
use super::place::Placer;
use super::rule::{Demand, Options, demands, only};
use super::{edges, solve};
use crate::infer::formula;
use crate::infer::layout::{Count, Shape, Size};
use crate::statement::Side;
use crate::syntax::Expr;

struct Candidate {
    subject: Subject,
    /// The sentence has a word of each list.
    words: &'static [&'static [&'static str]],
    /// `$` is the field, `@` a single number that the sentence names, `#` a divisor or a count
    /// that it gives, `&` the sequence before the field, `^` the number that bounds the field, `?`
    /// the first element in the samples and `!` the last, and `~` runs through the positions.
    conditions: &'static [&'static str],
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Subject {
    /// A single one that the sentence names.
    Number,
    /// An array or a column of integers.
    Sequence,
    Array,
    Text,
    /// As many rows as columns, of numbers or of characters.
    Square,
}

const fn on(
    subject: Subject,
    words: &'static [&'static [&'static str]],
    conditions: &'static [&'static str],
) -> Candidate {
    Candidate { subject, words, conditions }
}

const SUM: &[&str] = &["sum", "total"];
const SOME: &[&str] = &["at least one", "exist", "both"];
const NOT_ZERO: &[&str] =
    &["positive", "non-zero", "nonzero", "not zero", "than zero", "from zero", "to zero"];
const EACH: &[&str] = &["each", "every"];
const ONE: &[&str] = &["exactly one", "only one", "unique"];
const DIVIDES: &[&str] = &["divisible", "divide", "divisor", "multiple of"];
const OCCURS: &[&str] = &["occur", "appear", "occurrence"];
const ADJACENT: &[&str] = &["adjacent", "consecutive", "neighboring", "neighbouring"];
const DIFFER: &[&str] = &["different", "distinct", "differ", "no two", "not equal"];
const COMPARES: &[&str] = &["exceed", "than", "at most", "at least"];
/// `a_{i,i}` has the words "i i".
const DIAGONAL: &[&str] =
    &["diagonal", "loop", "itself", "ii", "i i", "i to i", "i-th character of"];
const MIRRORED: &[&str] = &["symmetric", "symmetrical", "undirected", "tournament", "ji", "j i"];
const FIRST: &[&str] = &[
    "first character",
    "first letter",
    "first digit",
    "first symbol",
    "first cell",
    "first and last",
    "first and the last",
    "string begins",
    "string starts",
];
const IN_ORDER: &[&str] = &["alphabetical order", "sorted"];
const LAST: &[&str] =
    &["last character", "last letter", "last digit", "last symbol", "string ends"];

const CANDIDATES: &[Candidate] = {
    use Subject::{Array, Number, Sequence, Square, Text};
    &[
        on(Number, &[&["is even", "are even", "even number", "even integer"]], &["$ % 2 == 0"]),
        on(Number, &[&["odd"]], &["$ % 2 == 1"]),
        on(Number, &[DIVIDES], &["$ % # == 0", "$ % @ == 0", "@ % $ == 0"]),
        on(Number, &[&["coprime", "relatively prime", "irreducible"]], &["gcd($, @) == 1"]),
        on(Sequence, &[SUM, DIVIDES], &["sum($) % # == 0", "sum($) % @ == 0"]),
        on(Sequence, &[SUM, &["even"]], &["sum($) % 2 == 0"]),
        on(Sequence, &[SUM, &["odd"]], &["sum($) % 2 == 1"]),
        on(Sequence, &[SUM, COMPARES], &["sum($) == @", "sum($) <= @", "sum($) >= @"]),
        on(
            Sequence,
            &[SUM, &["equal", "exactly"]],
            &["sum($) == sum(&)", "sum($) == @", "sum($) == 0"],
        ),
        on(Sequence, &[SOME, &["even"]], &["count($ % 2 == 0) >= 1"]),
        on(Sequence, &[SOME, &["odd"]], &["count($ % 2 == 1) >= 1"]),
        on(Sequence, &[SOME, DIVIDES], &["count($ % @ == 0) >= 1", "count($ % # == 0) >= 1"]),
        on(Array, &[&["first element", "first number", "first value"]], &["$[1] == ?"]),
        on(Sequence, &[SOME, &["one zero"]], &["count($ == 0) >= 1"]),
        on(Sequence, &[SOME, NOT_ZERO], &["max($) > 0"]),
        on(
            Sequence,
            &[&["least two different", "least two distinct", "not all", "of each type"]],
            &["min($) < max($)"],
        ),
        on(
            Sequence,
            &[&["occurs twice", "appears twice"], &["no", "doesn't", "not"]],
            &["distinct($)"],
        ),
        on(
            Sequence,
            &[OCCURS, &["exactly twice", "most twice", "than twice"]],
            &["occurrences($) == 2", "occurrences($) <= 2"],
        ),
        on(Sequence, &[EACH, &["at most"], &["number of", "time"]], &["occurrences($) <= #"]),
        on(Sequence, &[EACH, &["at least one", "at least once"]], &["variety($) == ^"]),
        on(Sequence, &[ONE, &["maximum", "minimum", "largest", "smallest"]], &["distinct($)"]),
        on(Sequence, &[EACH, &["exactly two", "exactly twice"]], &["occurrences($) == 2"]),
        on(Array, &[&["no three"], &["equal", "same"]], &["occurrences($) <= 2"]),
        on(Sequence, &[ADJACENT, DIFFER], &["$[~] != $[~+1]"]),
        on(Array, &[&["itself", "himself", "herself", "fixed point"]], &["$[~] != ~", "$[j] != i"]),
        on(Text, &[&["length"], COMPARES], &["len($) >= @", "len($) <= @"]),
        on(Text, &[FIRST], &["$[1] == ?"]),
        on(
            Text,
            &[&["first"], &["letters"], &["alphabet", "english", "latin"]],
            &["$[~] < \"A\" + #", "$[~] < \"a\" + #"],
        ),
        on(Text, &[&["digit"], &["none", "no digit"], &["0", "zero"]], &["$[~] != \"0\""]),
        on(Text, &[IN_ORDER], &["$[~] < $[~+1]", "$[~] <= $[~+1]"]),
        on(Text, &[LAST], &["$[len($)] == !"]),
        on(Text, &[&["length"], &["even"]], &["len($) % 2 == 0"]),
        on(Text, &[&["length"], &["odd"]], &["len($) % 2 == 1"]),
        on(Text, &[OCCURS, &["twice"]], &["occurrences($) == 2", "occurrences($) <= 2"]),
        on(Text, &[ADJACENT, DIFFER], &["$[~] != $[~+1]"]),
        on(
            Text,
            &[&[
                "once",
                "permutation",
                "different letters",
                "distinct letters",
                "distinct characters",
                "distinct lowercase",
                "distinct uppercase",
                "different lowercase",
            ]],
            &["distinct($)"],
        ),
        on(Square, &[], &["$[i][i] == 0"]),
        on(Square, &[&["only if i j", "only if j i"]], &["(i == j) == ($[i][j] == ?)"]),
        on(Square, &[DIAGONAL], &["$[i][i] == ?"]),
        on(Square, &[MIRRORED], &["$[i][j] == $[j][i]", "i == j or $[i][j] != $[j][i]"]),
    ]
};
/// A smaller square has a pattern by chance.
const LEAST_SIDE: i64 = 3;
const MOST_OTHERS: usize = 3;

pub fn places(placer: &Placer) -> Vec<Options> {
    let is_said = |it: &&Candidate| it.words.iter().all(|words| placer.says(words));
    // The sentence may only go on about a condition that was read.
    let is_read = placer
        .laid()
        .any(|it| matches!(it, Demand::Require { .. } | Demand::Total { .. } | Demand::Filter(_)));
    let said = CANDIDATES.iter().filter(is_said).filter(|_| is_demand(placer) && !is_read);
    said.flat_map(|candidate| {
        let is_fit = |field: &Field| {
            candidate.subject.fits(placer, field)
                && edges::with_end(placer.model, placer.rules, field).is_none()
        };
        on_subjects(placer, is_fit, |field| candidate.options(placer, field))
    })
    .collect()
}

impl Subject {
    fn fits(self, placer: &Placer, field: &Field) -> bool {
        let model = placer.model;
        match self {
            Self::Number => {
                field.is_integer()
                    && placer.names(field)
                    && !placer.says(&["sum", "difference", "product"])
            }
            Self::Array => field.is_array() && Self::Sequence.fits(placer, field),
            Self::Sequence => field.kind == Kind::Integer && is_sequence(placer, field),
            Self::Text => {
                field.kind == Kind::Text
                    && !field.is_array()
                    && field.tokens().any(|token| token.text.len() > 1)
            }
            Self::Square => {
                let Some(Count::Exactly(rows)) = model.layout.rows(&field.path) else {
                    return false;
                };
                let is_as_wide = match (field.shape, rows) {
                    (Shape::Array(size) | Shape::Joined(size), _) => size == rows,
                    (_, Size::Field(id)) => {
                        field.kind == Kind::Text && field.evidence.lengths == [*id]
                    }
                    _ => false,
                };
                is_as_wide
                    && model.is_in_table(field)
                    && model.most_rows[field.block()] >= LEAST_SIDE
            }
        }
    }
}

impl Candidate {
    fn options(&self, placer: &Placer, field: &Field) -> Options {
        let Placer { model, rules, .. } = *placer;
        // With a large number in it, the sentence compares with that.
        let named = model
            .integers_above(field)
            .filter(|other| placer.names(other) && ceilings::numbers(placer.text).next().is_none());
        let others: Vec<_> = named.take(MOST_OTHERS).map(|it| it.name.clone()).collect();
        let given = ceilings::after(placer, &["by", "multiple of", "at most", "first"]);
        let given: Vec<_> = given.map(|it| it.to_string()).filter(|it| *it != field.name).collect();
        let earlier = model.fields[..field.order].iter().rev();
        let earlier = earlier.filter(|it| Subject::Sequence.fits(placer, it)).take(1);
        let earlier: Vec<_> = earlier.map(|it| it.name.clone()).collect();
        let highs = limits(rules, field, Side::Upper).into_iter();
        let highs: Vec<_> = highs
            .filter(|it| matches!(it, Expr::Name(name) if name != "i"))
            .map(ToString::to_string)
            .collect();
        let is_below_rows = match self.subject {
            Subject::Sequence => !field.is_array(),
            subject => subject == Subject::Square,
        };
        let token = field.tokens().next().map_or("", |token| token.text);
        let [first, last] = [token.chars().next(), token.chars().last()].map(|it| match it {
            Some(character) if field.kind == Kind::Text => format!("\"{character}\""),
            _ => token.into(),
        });
        // In a repeated block, `i` could be taken for the row.
        let index = if model.is_in_table(field) && !is_below_rows { "j" } else { "i" };
        let mut options = Options::new();
        for template in self.conditions {
            let text = template.replace('$', &field.name).replace('~', index);
            let with =
                |mark, values: &[String]| values.iter().map(|it| text.replace(mark, it)).collect();
            let texts: Vec<_> = match text.chars().last() {
                _ if text.contains('?') => with('?', std::slice::from_ref(&first)),
                Some('!') => with('!', std::slice::from_ref(&last)),
                _ if text.contains('@') => with('@', &others),
                _ if text.contains('#') => with('#', &given),
                _ if text.contains('&') => with('&', &earlier),
                _ if text.contains('^') => with('^', &highs),
                _ => vec![text],
            };
            for condition in texts.iter().filter_map(|text| formula::condition(text)) {
                let demand = Demand::Require { condition: condition.clone(), is_below_rows };
                if demands(rules, field.id).all(|known| *known != demand) {
                    options.extend(solve::options(model, rules, field, &condition));
                }
                options.push(vec![(field.id, demand)]);
                // It may hold of a table's rows together.
                if field.is_array() && model.is_in_table(field) && !is_below_rows {
                    options
                        .extend(only(field.id, Demand::Require { condition, is_below_rows: true }));
                }
            }
        }
        options
    }
}
