//! Guesses missing bounds from the numbers in an unread sentence.

use super::limits::limits;
use super::model::{Field, Kind, is_running};
use super::place::Placer;
use super::rule::{Demand, Options, demands, only};
use super::translate::{Spot, Translator};
use super::{bounds, edges, guess, totals};
use crate::infer::formula;
use crate::statement::{Fact, Side};
use crate::syntax::Expr;

/// What stands before a limit.
const BEFORE_UPPER: &[&str] = &[
    "exceed",
    "exceeds",
    "exceeding",
    "at most",
    "more than",
    "greater than",
    "larger than",
    "longer than",
    "less than",
    "smaller than",
    "or equal to",
    "up to",
];
const BEFORE_LOWER: &[&str] = &["between", "from", "at least", "not less than", "no less than"];
const SAYS_RANGE: &[&str] = &["between", "from", "range", "maximum"];
pub const SAYS_LENGTH: &[&str] = &["length", "long", "longer", "character", "letter", "symbol"];
const SAYS_TOTAL: &[&str] = &["sum", "total", "overall"];
/// Such a number bounds something else than one field.
const SAYS_OTHER: &[&str] = &["answer", "product", "ascii", "ascii-code", "error"];
/// A smaller number is more often a count of things or a kind of query.
const LEAST_LIMIT: i128 = 10;
const LONGEST_NUMBER: usize = 30;
const MOST_WORDS_OF_FORMULA: usize = 7;
const MOST_TRIED: usize = 3;
/// A sentence that names nothing speaks of a field at most this many sentences before it.
const FARTHEST: usize = 2;

pub fn places(placer: &Placer) -> Vec<Options> {
    let has_limit =
        placer.says(BEFORE_UPPER) || placer.says(SAYS_RANGE) || placer.text.contains("<=");
    if !has_limit || placer.says(SAYS_OTHER) {
        return Vec::new();
    }
    if placer.says(SAYS_TOTAL) {
        return totals::places(placer);
    }
    let (lows, highs) = (lower_limits(placer), upper_limits(placer));
    let mut places = Vec::new();
    for field in subjects(placer) {
        let bound = |side, limit: &Expr| {
            let limit = Translator::new(placer.model, field, Spot::Range).expr(limit)?;
            Some((field.id, Demand::Bound(side, limit)))
        };
        let is_signed = field.kind != Kind::Text && placer.says(&["absolute", "magnitude"]);
        let has_lower =
            field.kind != Kind::Text && !limits(placer.rules, field, Side::Lower).is_empty();
        // The samples choose the narrowest range that they allow.
        let mut options = Options::new();
        for high in &highs {
            let Some(upper) = bound(Side::Upper, high) else { continue };
            let negated = is_signed.then(|| Expr::Negated(Box::new(high.clone().into())));
            let lows = lows.iter().filter(|_| !has_lower).chain(&negated);
            options
                .extend(lows.filter_map(|low| Some(vec![bound(Side::Lower, low)?, upper.clone()])));
            options.push(vec![upper]);
        }
        places.push(options);
    }
    places
}

fn is_open(placer: &Placer, field: &Field) -> bool {
    let is_varied = field.evidence.lengths.is_empty() && field.tokens().any(|it| it.text.len() > 1);
    (field.kind != Kind::Text || is_varied)
        && limits(placer.rules, field, Side::Upper).is_empty()
        && edges::with_end(placer.model, placer.rules, field).is_none()
        && !demands(placer.rules, field.id).any(|demand| matches!(demand, Demand::OneOf(_)))
}

/// The fields with no upper bound that the sentence may speak of.
fn subjects<'a>(placer: &Placer<'a>) -> Vec<&'a Field<'a>> {
    let mut fields = placer.nearest(|field| {
        let is_of_text = placer.says(SAYS_LENGTH);
        let is_fit = if field.kind == Kind::Text {
            is_of_text
                || placer.says(&["digit"])
                    && field.tokens().all(|it| it.text.bytes().all(|byte| byte.is_ascii_digit()))
        } else {
            !is_of_text || placer.names(field)
        };
        is_fit && is_open(placer, field)
    });
    if fields.iter().any(|field| placer.names(field)) {
        fields.retain(|field| placer.names(field));
        return fields;
    }
    fields.retain(|field| !guess::is_size(placer.model, field));
    if placer.says(&["same", "equal"]) && placer.says(SAYS_LENGTH) {
        // The samples then tie the other strings to the first.
        fields.sort_by_key(|field| field.order);
        fields.truncate(1);
    } else if !placer.says(&["all", "each", "every", "both"]) {
        let nearest = fields.first().and_then(|field| placer.distance(field));
        match fields.first() {
            Some(first) if first.kind == Kind::Text && nearest.is_none() => fields.truncate(1),
            _ => fields.retain(|it| {
                let is_near = it.kind == Kind::Text || nearest.is_some_and(|it| it <= FARTHEST);
                is_near && placer.distance(it) == nearest
            }),
        }
    }
    fields
}

/// The greatest first.
fn lower_limits(placer: &Placer) -> Vec<Expr> {
    let mut limits: Vec<_> = after(placer, BEFORE_LOWER).collect();
    limits.retain(|limit| formula::constant(limit).is_some());
    let signs = [(&["positive", "natural"], 1), (&["non-negative", "nonnegative"], 0)];
    limits.extend(signs.iter().filter(|it| placer.says(it.0)).map(|it| Expr::from(it.1)));
    limits.sort_by_key(|limit| std::cmp::Reverse(formula::constant(limit)));
    limits.truncate(MOST_TRIED);
    limits
}

/// The least first, and variables last.
fn upper_limits(placer: &Placer) -> Vec<Expr> {
    // The sentence may have been read in part.
    let is_taken = |number: &Expr| {
        placer.laid().any(|demand| {
            matches!(demand, Demand::Bound(_, limit)
                if formula::constant(limit) == formula::constant(number))
        })
    };
    let lows = lower_limits(placer);
    let is_range = placer.says(SAYS_RANGE) && !lows.is_empty();
    let mut limits: Vec<_> = numbers(placer.text).filter(|it| !is_taken(it)).collect();
    let others =
        after(placer, BEFORE_UPPER).chain(after(placer, &["to", "and"]).filter(|_| is_range));
    limits.extend(
        others.filter(|it| formula::constant(it).is_none_or(|it| it < LEAST_LIMIT && is_range)),
    );
    limits.retain(|limit| !lows.contains(limit));
    limits.sort_by_key(|limit| formula::constant(limit).unwrap_or(i128::MAX));
    let is_strict = placer.says(&["less than", "smaller than"])
        && !placer.says(&["or equal", "equal or", "no less", "not less"]);
    limits.iter().take(MOST_TRIED).map(|it| formula::plus(it, -i128::from(is_strict))).collect()
}

/// The formula after each of these phrases, if it names only fields.
pub fn after(placer: &Placer, phrases: &[&str]) -> impl Iterator<Item = Expr> {
    let text = placer.text.replace("_i", "");
    let is_known = |name: &&str| {
        placer.model.has_name(name)
            || name.len() == 2 && name.chars().all(|it| placer.model.has_name(&it.to_string()))
    };
    let formula = |rest: &str| {
        let words: Vec<_> = rest.split(' ').take(MOST_WORDS_OF_FORMULA).collect();
        (1..=words.len()).rev().find_map(|end| {
            let text = words[..end].join(" ");
            let text = text.trim_end_matches(['.', ',', ';']);
            let parse = |text: &str| {
                formula::parse(text).filter(|_| text != "a" && text.len() <= LONGEST_NUMBER)
            };
            let formula = parse(text).or_else(|| parse(text.strip_suffix(')')?))?;
            formula::names(&formula).iter().all(is_known).then_some(formula)
        })
    };
    let mut found = Vec::new();
    for phrase in phrases {
        found.extend(
            text.split(&format!(" {phrase} ")).skip(1).take(MOST_TRIED).filter_map(formula),
        );
    }
    found.into_iter()
}

/// The constants in a sentence, such as `500` and `2 * 10^5`, the least first.
pub fn numbers(sentence: &str) -> impl Iterator<Item = Expr> {
    let parts = sentence.split(|it: char| !it.is_ascii_digit() && !" *^.".contains(it));
    let mut numbers: Vec<_> = parts
        .filter(|part| part.len() <= LONGEST_NUMBER)
        .filter_map(|part| formula::parse(part.trim_matches([' ', '.'])))
        .collect();
    numbers.retain(|number| formula::constant(number) >= Some(LEAST_LIMIT));
    numbers.sort_by_key(formula::constant);
    numbers.into_iter()
}

/// The bounds of a variable that no field is called by, on the nearest field that has none.
pub fn strays(placer: &Placer, name: &str) -> Options {
    let model = placer.model;
    if model.has_name(name) || is_running(name) {
        return Vec::new();
    }
    let is_near = |field: &Field| {
        let is_nameless = field.label.is_none_or(|label| label.base.is_empty());
        match placer.distance(field) {
            Some(distance) if field.kind == Kind::Text => distance == 0,
            Some(distance) => distance <= FARTHEST && is_nameless,
            None => !model.reading.formats.is_empty() && field.label.is_none(),
        }
    };
    let option = |field: &Field| {
        let own = model.reading.constraints.iter().filter(|it| it.sentence == placer.text);
        let bounds = own.filter_map(|constraint| match &constraint.fact {
            Fact::Bound { variable, bound } if variable.name == name => {
                let limit = Translator::new(model, field, Spot::Range).expr(&bound.limit)?;
                Some((field.id, Demand::Bound(bound.side, bounds::inclusive(field, &limit, bound))))
            }
            _ => None,
        });
        let bounds: Vec<_> = bounds.collect();
        bounds.iter().any(|it| matches!(it.1, Demand::Bound(Side::Upper, _))).then_some(bounds)
    };
    let fields = placer.nearest(|field| is_near(field) && is_open(placer, field));
    fields.into_iter().take(MOST_TRIED).filter_map(option).collect()
}

/// The few values that the samples show, if the field's description lists them all.
pub fn listed(placer: &Placer, field: &Field) -> Options {
    let mut values: Vec<_> = field.integers().collect();
    values.sort_unstable();
    values.dedup();
    let values: Vec<_> = values.iter().map(i64::to_string).collect();
    let words: Vec<_> =
        placer.text.split(|it: char| !it.is_alphanumeric() && !"-_^".contains(it)).collect();
    let is_listed = field.kind == Kind::Integer
        && values.len() > 1
        && values.iter().all(|value| words.contains(&value.as_str()))
        && is_open(placer, field)
        && !guess::is_size(placer.model, field)
        && (!placer.says(SAYS_RANGE) || lower_limits(placer).is_empty())
        && (!placer.text.contains("<=") || placer.says(&["or"]));
    if is_listed { only(field.id, Demand::OneOf(values)) } else { Vec::new() }
}
