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
    {SCOPE}
    (\) )?(, )?(also |both |each )?({BE}|is guaranteed (to )?)?(?<amount>R )
    (and (?<second>N )(, )?respectively )?((, )?(and )?(the same (holds|goes|is true) for|similarly for|so does) (the sum of )?(?<more>{VALUE}))?",
        total,
    ),
    (
        r"(the )?(total )?sum of (all )?(the )?(given )?
        ((elements|numbers|integers|values) ((of|in) (the )?(array |sequence )?)?)?(?<names>V )?(over all V )?
        ((is|equals|is equal to) (?<value>N |V |zero )|is (?<parity>even |odd )
        |is (divisible by|a multiple of) (?<factor>{VALUE})|(is )?(?<amount>R ))",
        of_elements,
    ),
    (
        r"(all )?(the |these )?((elements|numbers|integers|values) ((of|in) (the )?(array |sequence )?)?)?
        (?<names>V )?(must )?(adds? up|sums?( up)?) to (exactly )?((?<value>N |V |zero )|(?<amount>R ))",
        of_elements,
    ),
    (
        r"(the |their )?(total |sum of (the |all )*(total )?)({WORD}|' |V {WORD}){0,16}?(\( [a-z ]+\) )?({BE})?
        ((?<amount>R )(characters |letters |symbols )?|{BE}(?<parity>even |odd )
        |{BE}(divisible by|a multiple of) (?<factor>{VALUE})|({BE}|equals )(equal to |exactly )?(?<value>N |V |E ))",
        of_noun,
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
    let second = phrase.group("second").first().and_then(Item::expr);
    let limits = [limit.clone()].into_iter().chain(std::iter::repeat(second.unwrap_or(limit)));
    let facts = terms.into_iter().zip(limits).map(|(term, limit)| match term {
        _ if is_length && argument_of(Function::Abs, &term).is_none() => {
            Fact::Total { term: Expr::call(Function::Abs, [term]), limit }
        }
        Expr::Element(..) if !is_over_cases => {
            Fact::condition(sum_of(term), Operator::AtMost, limit)
        }
        _ => Fact::Total { term, limit },
    });
    Some(facts.collect())
}

fn of_elements(phrase: &Phrase) -> Option<Vec<Fact>> {
    let named = variables(phrase.group("names"));
    let is_of_sequence = named.iter().any(|it| it.indices.len() == 1)
        || phrase.says(pattern!("(elements|numbers|integers|values (add|sum)) "));
    if !is_of_sequence || !phrase.is_clause() {
        return None;
    }
    of_sum(phrase, &phrase.sequence(named)?)
}

/// "The total number of goats", "the sum of all weights" or "their total length".
fn of_noun(phrase: &Phrase) -> Option<Vec<Fact>> {
    let is_of_result = phrase.says(pattern!(
        "(answers?|digits|operations|output|that|which|not|(is|are|equals?) .*(the|and)) "
    ));
    if is_of_result || !phrase.is_clause() {
        return None;
    }
    let mut parts =
        phrase.items().split(|it| ["in", "over", "across", "among", "for"].contains(&&*it.text));
    let (words, glossary) = (parts.next()?, &phrase.topic.glossary);
    let is_length = phrase.says(pattern!("(lengths?|sizes?) "));
    let is_over_cases = phrase.says(pattern!("(tests?|testcases?|cases|input) "));
    let is_count = is_length || phrase.says(pattern!("(number|amount|count)s? "));
    let is_text = is_length && phrase.sentence_says(pattern!("({TEXT}|characters |A )"));
    let mut terms = match (is_length, is_count) {
        (true, _) => glossary.lengths(),
        (_, true) => glossary.counts(words),
        _ => Vec::from_iter(glossary.values(words)),
    };
    // Of `n` rows with `k_i` elements, only the second has a total.
    if terms.iter().any(|it| !it.indices.is_empty()) || is_length && !is_over_cases {
        terms.retain(|it| !it.indices.is_empty());
    }
    phrase.is_guess.set(terms.len() != 1);
    let bounds = phrase.bounds().unwrap_or_default();
    let [bound @ Bound { side: Side::Upper, .. }] = &bounds[..] else {
        terms.retain(|it| !it.indices.is_empty());
        return of_sum(phrase, &phrase.sequence(terms).filter(|_| !is_length && !is_over_cases)?);
    };
    let mut terms: Vec<_> = terms.iter().map(Variable::to_expr).collect();
    if terms.is_empty() {
        let sizes = Unnamed::Sizes.variable().to_expr();
        terms.push(if is_text || is_length && !phrase.topic.strings.is_empty() {
            Expr::call(Function::Abs, [sizes])
        } else if is_count && is_over_cases && !phrase.says(pattern!("all .*all ")) {
            sizes
        } else {
            phrase
                .sequence(Vec::new())
                .filter(|_| !is_length && !phrase.says(pattern!("of elements ")))?
                .to_expr()
        });
    }
    Some(
        terms
            .into_iter()
            .map(|term| Fact::Total { term, limit: bound.clone().inclusive() })
            .collect(),
    )
}

/// What the groups `value`, `parity`, `factor` or `amount` say of a sequence's sum.
fn of_sum(phrase: &Phrase, sequence: &Variable) -> Option<Vec<Fact>> {
    let sum = sum_of(sequence.to_expr());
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
        phrase.bounds()?.iter().map(|it| Fact::Condition(it.on(sum.clone()))).collect()
    })
}
