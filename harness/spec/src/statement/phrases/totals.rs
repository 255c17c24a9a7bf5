//! Sums: over the test cases, and over the elements of a sequence.

use super::{Phrase, Rule, variables};
use crate::statement::facts::{Bound, Fact, Side, Variable};
use crate::statement::formula::{argument_of, sum_of};
use crate::statement::sentence::Item;
use crate::statement::unnamed::Unnamed;
use crate::syntax::{Expr, Function, Operator};

pub const RULES: &[Rule] = &[
    (
        r"(?<neither>neither )?(the )?(total )?(sums? (of )?|total (of |number of )?)(the |all )*(values? (of )?)?
    (?<length>(string )?lengths? (of )?(the |all |these |given |input )*(strings? |words? )?)?
    (?<terms>({VALUE}((, )?(and |nor |, |as well as )(the )?(sum of )?(values? (of )?)?{VALUE})*)?)
    (values )?(\( [^CR()]*\) )?(, )?
    ((over|across|in|for|among|on|of|per|within|from) ((all|each|every|the|a|one|single|given|V|of) )*
    ((test|test-cases|testcases?|tests|cases?|inputs?|files?|data|datasets|sets?|queries|strings
    |scenarios|games|requests) )+)*
    (\) )?(, )?(also |both |each )?({BE}|is guaranteed (to )?)?(?<amount>R )
    ((, )?(and )?(the same (holds|goes|is true) for|similarly for|so does) (the sum of )?(?<more>{VALUE}))?",
        total,
    ),
    (
        r"(the )?(total|sum of the|overall) (number|amount|count)s? of ([a-z-]+ ){1,3}?
    (over|across|in|for|among) (all|one|a single) (the )?(test ?cases|tests?|cases|input) ({BE})?
    (?<amount>R )",
        |phrase| {
            let [bound @ Bound { side: Side::Upper, .. }] = &phrase.bounds()?[..] else {
                return None;
            };
            phrase.is_guess.set(true);
            let term = Unnamed::Sizes.variable().to_expr();
            Some(vec![Fact::Total { term, limit: bound.clone().inclusive() }])
        },
    ),
    (
        r"(the )?(total )?sum of (all )?(the )?(given )?
        ((elements|numbers|integers|values) ((of|in) (the )?(array |sequence )?)?)?(?<names>V )?
        ((is|equals|is equal to) (?<value>N |V |zero )|is (?<parity>even |odd )
        |is (divisible by|a multiple of) (?<factor>{VALUE})|(is )?(?<amount>R ))",
        of_elements,
    ),
    (
        r"(all )?(the |these )?((elements|numbers|integers|values) ((of|in) (the )?(array |sequence )?)?)?
        (?<names>V )?(must )?(adds? up|sums?( up)?) to (exactly )?((?<value>N |V |zero )|(?<amount>R ))",
        of_elements,
    ),
];

fn total(phrase: &Phrase) -> Option<Vec<Fact>> {
    let limit = match (&phrase.bounds()?[..], phrase.group("neither").is_empty()) {
        ([bound @ Bound { side: Side::Upper, .. }], true) => bound.clone().inclusive(),
        ([Bound { side: Side::Lower, limit, is_strict: true }], false) => limit.clone(),
        _ => return None,
    };
    let is_length = !phrase.group("length").is_empty();
    let mut terms: Vec<_> =
        phrase.group("terms").iter().chain(phrase.group("more")).filter_map(Item::expr).collect();
    if terms.is_empty() && is_length {
        terms.extend(phrase.topic.strings.iter().map(Variable::to_expr));
    }
    let is_over_cases =
        phrase.sentence_says(pattern!("(tests?|testcases?|test-cases|cases|input|sets) "));
    // "The sum of a and b" is one sum, unless it is taken over the cases.
    let are_apart = is_over_cases || phrase.says(pattern!("(sum .*sum|sums) "));
    if terms.is_empty() || terms.len() > 1 && !are_apart {
        return None;
    }
    let facts = terms.into_iter().map(|term| match term {
        _ if is_length && argument_of(Function::Abs, &term).is_none() => {
            Fact::Total { term: Expr::call(Function::Abs, [term]), limit: limit.clone() }
        }
        Expr::Element(..) if !is_over_cases => {
            Fact::condition(sum_of(term), Operator::AtMost, limit.clone())
        }
        _ => Fact::Total { term, limit: limit.clone() },
    });
    Some(facts.collect())
}

fn of_elements(phrase: &Phrase) -> Option<Vec<Fact>> {
    let named = variables(phrase.group("names"));
    let is_of_sequence = named.iter().any(|it| it.indices.len() == 1)
        || phrase.says(pattern!("(elements|numbers|integers|values (add|sum)) "));
    if !is_of_sequence || !phrase.starts_clause() || !phrase.ends_clause() {
        return None;
    }
    let sum = sum_of(phrase.sequence(named)?.to_expr());
    let first = |name| phrase.group(name).first();
    let remainder = |divisor: Expr, rest: bool| {
        let left = Expr::binary(Operator::Remainder, sum.clone(), divisor);
        vec![Fact::condition(left, Operator::Equal, i64::from(rest).into())]
    };
    Some(if let Some(value) = first("value") {
        vec![Fact::condition(sum, Operator::Equal, value.expr().unwrap_or(0.into()))]
    } else if let Some(parity) = first("parity") {
        remainder(2.into(), parity.text == "odd")
    } else if let Some(factor) = first("factor") {
        remainder(factor.expr()?, false)
    } else {
        let bounded =
            |bound: Bound| Fact::condition(sum.clone(), bound.relation(), bound.inclusive());
        phrase.bounds()?.into_iter().map(bounded).collect()
    })
}
