//! How often a value or a kind of query occurs.

use super::numbers::within;
use super::{Phrase, Rule, only, quantity, variables};
use crate::statement::conditions::negated;
use crate::statement::facts::{Bound, Fact, Variable};
use crate::statement::numerals::ordinal;
use crate::statement::sentence::{Item, Meaning};
use crate::statement::unnamed::Unnamed;
use crate::syntax::{Expr, Function, Operator};

/// A range that ends higher gets no condition for each of its values.
const MOST_LISTED: i64 = 5;

pub const RULES: &[Rule] = &[
    (
        r"(each|every|all) (of )?(the )?(integers?|numbers?|values?|elements?) (?<values>R )?
        (appears?|occurs?|is [a-z]+) {PLACE}(?<times>{TIMES}){PLACE}
        |no (integer|number|value|element) (appears|occurs) {PLACE}(?<most>more than (once|twice|{NUMERAL} times) ){PLACE}",
        each_value,
    ),
    (
        r"(\( )?V (\) )?contains (each (of )?(the )?((integers?|numbers?) )?|the (integers|numbers) )?
        (?<values>R |(N , )+\.\.\. (, )?{VALUE})(?<times>{TIMES})(each )?",
        each_value,
    ),
    (
        r"(?<names>V )contains (each of |all of |both )?(?<values>N ((,|and|, and) N )+)at least once (each )?",
        |phrase| {
            let values = phrase.group("values").iter().filter_map(Item::expr);
            Some(each_occurs(&phrase.subject()?.pop()?, values))
        },
    ),
    (
        r"(there (is|are|exists?|will be) |(the )?(input|test) contains? |we have )(always )?(at least one|an?)_
        ((query|event|operation|request) (of|with|in) (the )?
        (type (?<kind>[NL] )|(?<ordinal>[a-z]+ )(type|kind|format) ))
        |at least one (query|event|operation|request) ({BE})?of (the )?
        (type (?<tag>[NL] )|(?<place>[a-z]+ )(type|kind) )({BE}(present|given) |exists? |appears? )?",
        kind_of_query,
    ),
    (
        r"there (is|are|exists?) (?<count>{COUNT}|an? |no )?(such )?(pair of )?((index|indices|integers?|positions?) )?
        (V |I |\( V , V \) )(\( I \) )?(, )?(such that|that|with|for which|satisfying|where) (?<condition>C )",
        holds_for_some,
    ),
    (
        r"for (each|every|all|any) (integer )?(V )?(I |C |R |\( [IC] \) )(, )?there (is|exists) (an? |at least one |some )?
        (index |integer )?(V |I )(\( I \) )?(such that|with|for which) (?<condition>C )",
        each_is_taken,
    ),
    (
        r"(there (is|are) |(the )?(array |sequence |string )?(?<names>V )?(contains?|has|consists of) )
        (?<count>R |(at least|at most) {NUMERAL} |exactly ({NUMERAL}|N) )(different|distinct|(different )?(kinds|types) of) (?<noun>{WORD}|A )(?<place>{PLACE})",
        variety,
    ),
    (r"there (is|are) (?<count>{COUNT})(values?|elements?) (?<condition>C )", holds_for_some),
    (r"(?<condition>C )(holds )?for (?<count>{COUNT}|some )(V |I )(\( I \) )?", holds_for_some),
];

/// A group such as "at least two" or "exactly once". With no number, it is "at least one".
pub fn amount(phrase: &Phrase, group: &str) -> Option<(Operator, Expr)> {
    match quantity(phrase.group(group)).as_deref() {
        None => Some((Operator::AtLeast, 1.into())),
        Some([bound]) => Some((bound.relation(), bound.clone().inclusive())),
        Some([low, high]) if low.limit == high.limit => Some((Operator::Equal, low.limit.clone())),
        Some(_) => None,
    }
}

fn each_value(phrase: &Phrase) -> Option<Vec<Fact>> {
    if !phrase.is_clause() {
        return None;
    }
    let is_count = |it: &Variable| {
        ["values", "times"].iter().any(|group| variables(phrase.group(group)).contains(it))
    };
    let named = variables(phrase.items()).into_iter().filter(|it| !is_count(it)).collect();
    let variable = phrase.sequence(named);
    let first = phrase.group("values").first().and_then(|item| match &item.meaning {
        Meaning::Range(bounds) => Some(bounds[0].limit.clone()),
        _ => item.expr(),
    });
    let (relation, count) =
        amount(phrase, if phrase.group("most").is_empty() { "times" } else { "most" })?;
    let fact = match (relation, first) {
        (Operator::Equal, Some(first)) if count == 1.into() => {
            Fact::Permutation { variable, is_from_zero: first == 0.into() }
        }
        (Operator::AtLeast, Some(_)) if count == 1.into() => {
            let Meaning::Range(range) = &phrase.group("values")[0].meaning else { return None };
            return covers(&variable?, range);
        }
        (Operator::AtLeast, _) => return None,
        _ if count == 1.into() => Fact::Distinct(variable.into_iter().collect()),
        _ => {
            let occurrences = Expr::call(Function::Occurrences, [&*variable?.name]);
            Fact::condition(occurrences, relation, count)
        }
    };
    Some(vec![fact])
}

/// Each value of the range occurs. Unless they are few, the spec then allows no others.
fn covers(sequence: &Variable, range: &[Bound]) -> Option<Vec<Fact>> {
    let [low, high] = range else { return None };
    let [low, high] = [low, high].map(|it| it.clone().inclusive());
    let first = [0, 1].into_iter().find(|it| low == (*it).into())?;
    if let Some(last) = (first..=MOST_LISTED).find(|it| high == (*it).into()) {
        return Some(each_occurs(sequence, (first..=last).map(Into::into)));
    }
    let count = if first == 1 { high } else { Expr::binary(Operator::Add, high, 1) };
    let variety = Expr::call(Function::Variety, [&*sequence.name]);
    let mut facts = within(std::slice::from_ref(sequence), range);
    facts.push(Fact::condition(variety, Operator::Equal, count));
    Some(facts)
}

fn each_occurs(sequence: &Variable, values: impl Iterator<Item = Expr>) -> Vec<Fact> {
    let is = |value| Expr::compare(sequence.to_expr(), Operator::Equal, value);
    values.map(|it| counted(is(it), Operator::AtLeast, 1.into())).collect()
}

/// "For each k (1 <= k <= m), there is an i such that `a_i` = k."
fn each_is_taken(phrase: &Phrase) -> Option<Vec<Fact>> {
    let Meaning::Chain(chain) = &phrase.group("condition")[0].meaning else { return None };
    let condition = chain.condition()?;
    let (left, Operator::Equal, right) = condition.as_comparison()? else { return None };
    let [one, other] = [left, right].map(Variable::from_expr);
    let mut sides = [one?, other?];
    sides.sort_by_key(|it| it.indices.len());
    let [value, sequence] = sides;
    let range = phrase.items().iter().find_map(|item| match &item.meaning {
        Meaning::Range(bounds) => Some(bounds.clone()),
        Meaning::Chain(chain) | Meaning::Indices(Some(chain)) => chain.range_of(&value),
        _ => None,
    })?;
    phrase.takes_chains.set(true);
    covers(&sequence, &range).filter(|_| value.indices.is_empty() && phrase.ends_clause())
}

/// "It has at most k different values."
fn variety(phrase: &Phrase) -> Option<Vec<Fact>> {
    let named = ["names", "place"].map(|it| variables(phrase.group(it))).concat();
    let sequence = if phrase.says(pattern!("(characters|letters|symbols|A) ")) {
        only(if named.is_empty() { phrase.topic.strings.clone() } else { named })?
    } else if phrase.group_says("noun", pattern!("(elements|numbers|values|integers) ")) {
        phrase.sequence(named)?
    } else {
        phrase.topic.glossary.values(phrase.group("noun"))?
    };
    let (relation, count) = amount(phrase, "count").filter(|_| phrase.is_clause())?;
    let variety = Expr::call(Function::Variety, [&*sequence.name]);
    Some(vec![Fact::condition(variety, relation, count)])
}

pub fn counted(condition: Expr, relation: Operator, count: Expr) -> Fact {
    Fact::condition(Expr::call(Function::Count, [condition]), relation, count)
}

/// Not all elements are equal.
pub fn varied(sequence: &Variable) -> Fact {
    let [least, most] = [Function::Min, Function::Max].map(|it| Expr::call(it, [&*sequence.name]));
    Fact::condition(least, Operator::Less, most)
}

fn kind_of_query(phrase: &Phrase) -> Option<Vec<Fact>> {
    let word =
        ["kind", "ordinal", "tag", "place"].iter().find_map(|it| phrase.group(it).first())?;
    let kind = match word.meaning {
        // A tag is found by its text.
        Meaning::Literal => Expr::Name(word.text.clone()),
        _ => ordinal(&word.text)?.into(),
    };
    let condition = Expr::compare(Unnamed::Kind.variable().to_expr(), Operator::Equal, kind);
    let is_whole = phrase.ends_clause() || phrase.after().starts_with(" in the input ");
    is_whole.then(|| vec![counted(condition, Operator::AtLeast, 1.into())])
}

fn holds_for_some(phrase: &Phrase) -> Option<Vec<Fact>> {
    let Meaning::Chain(chain) = &phrase.group("condition")[0].meaning else { return None };
    if !phrase.is_clause() || phrase.after().contains(" C ") {
        return None;
    }
    phrase.takes_chains.set(true);
    match &chain.facts()[..] {
        [Fact::Distinct(columns)] if !phrase.says(pattern!("(no|exactly|most) ")) => {
            Some(vec![varied(columns.first()?)])
        }
        _ if phrase.says(pattern!("V , V ")) => None,
        _ => so_often(phrase, chain.condition()?),
    }
}

/// That a condition on elements holds as often as the group `count` says.
pub fn so_often(phrase: &Phrase, condition: Expr) -> Option<Vec<Fact>> {
    if phrase.group_says("count", regex!("^ no $")) {
        return Some(vec![Fact::Condition(negated(condition))]);
    }
    amount(phrase, "count").map(|(relation, count)| vec![counted(condition, relation, count)])
}
