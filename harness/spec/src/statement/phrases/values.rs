//! Ranges of numbers that a sentence describes and does not name.

use super::numbers::{kinds, within};
use super::{Phrase, Rule, variables};
use crate::statement::facts::{Bound, Fact, Side, Variable};
use crate::statement::unnamed::Unnamed;

pub const RULES: &[Rule] = &[
    (
        r"(?<size>(the )?absolute values? of )?
        (?<subject>(all|each|every|both|the|these|those|they|an?) ([a-z'-]+ ){0,8}?)
        (?<predicate>({BE}(an? )?{KINDS}((integers?|numbers?) )*(, )?((and|that|which|but) )?({BE})?)?
        (?<amount>R ))",
        of_subject,
    ),
    (
        r"(?<subject>(all|each|every|both|these|the) ([a-z'-]+ ){0,6}?)
        (?<predicate>{BE}(an? )?(positive|non-negative|prime) ((integers?|numbers?) )*)",
        of_subject,
    ),
    (
        r"{KINDS}(integers?|numbers?) (?<names>{VARIABLES})?(each )?(, |— |\( )?((each|all|both) )?
        (of them |of which |which |that )?({BE})?(from |in |with values )?(?<amount>R )",
        introduced,
    ),
    (r"{KINDS}(positive|non-negative|prime) {KINDS}(integers|numbers) ", |phrase| {
        introduced(phrase).filter(|_| !phrase.after().starts_with(" V "))
    }),
];

/// "All coordinates are integers that do not exceed 100."
fn of_subject(phrase: &Phrase) -> Option<Vec<Fact>> {
    let says = |pattern| phrase.group_says("subject", pattern);
    let is_derived = says(pattern!(
        r"(sums?|total|answers?|results?|products?|differences?|distances?|(number|amount|count) of
        |that|which|if|other|except|not|no|is|are|contains?|has|have|consists?|lines?) "
    ));
    if is_derived || !phrase.is_clause() {
        return None;
    }
    if let Some(variable) = phrase.topic.glossary.values(phrase.group("subject"))
        && !says(pattern!("(and|all|of|coordinates?|values?|elements?|integers?) "))
    {
        return facts(phrase, &[variable]);
    }
    let is_plain = says(pattern!(
        r"((they|them|these|those) $|(all|each|every|both|the|these|those|given|input|of) )
        (numbers?|integers?|values?|elements?|coordinates?) "
    )) || says(pattern!("(they|them|these|those|each) $"));
    let subject = if is_plain && says(pattern!("input ")) && !says(pattern!("coordinates? ")) {
        Unnamed::All
    } else if says(pattern!("(they|them|these|those) ")) {
        Unnamed::These
    } else if is_plain {
        let is_general = says(pattern!("(all|coordinates?) "));
        if is_general { Unnamed::Others } else { Unnamed::These }
    } else if phrase.group_says("predicate", pattern!("(integers?|numbers?) "))
        || !says(pattern!("(lengths?|sizes?|strings?|words?|names?|of) "))
    {
        phrase.is_guess.set(true);
        Unnamed::Others
    } else {
        return None;
    };
    facts(phrase, &[subject.variable()])
}

/// "The line contains n integers from 1 to 5."
fn introduced(phrase: &Phrase) -> Option<Vec<Fact>> {
    let is_given = pattern!(
        r"(contains?|containing|consists? of|follows?|followed by|given|given as|has|have|(lines|rows) (with|of)|there (is|are))_
        (an? (sequence|list|array|permutation) of )?(exactly |the )?({VALUE}|(an?|{NUMERAL}) )?
        (single )?$"
    );
    let is_of_something = regex!(r"^ (characters|digits|times|A) ").is_match(&phrase.after());
    let mut names = variables(phrase.group("names"));
    if is_of_something || names.is_empty() && !is_given.is_match(&phrase.before()) {
        return None;
    }
    if names.is_empty() {
        names.push(Unnamed::These.variable());
    }
    facts(phrase, &names)
}

fn facts(phrase: &Phrase, names: &[Variable]) -> Option<Vec<Fact>> {
    let mut bounds = phrase.bounds().unwrap_or_default();
    if !phrase.group("size").is_empty() {
        let [bound @ Bound { side: Side::Upper, .. }] = &bounds[..] else { return None };
        bounds = bound.either_sign().into();
    }
    Some([within(names, &bounds), kinds(phrase, names)].concat())
}
