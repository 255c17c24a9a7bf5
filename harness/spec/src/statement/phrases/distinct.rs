//! Things that must differ, where a sentence calls them by a noun: points, roads, prices.

use super::{Phrase, Rule};
use crate::statement::facts::Fact;
use crate::statement::unnamed::Unnamed;

pub const RULES: &[Rule] = &[
    (
        r"((all|the|these) {NOUNS}|points |pairs )(\( V , V \) )?{BE}(pairwise )?(distinct|different|unique)_
        (from (each other|one another) )?",
        things,
    ),
    (
        r"(all|the|these) {NOUNS}({BE})?((located|situated|placed|lie|stand) )?
        (?<attribute>(at|in|on|have|has) )(pairwise )?(distinct|different|unique) [a-z]+ ",
        things,
    ),
    (
        r"(standing|located|situated|placed|lying) at (pairwise )?(distinct|different) (points|positions|locations) ",
        |_| Some(vec![Fact::Distinct(vec![Unnamed::Points.variable()])]),
    ),
    (
        r"no (two|pair of) {NOUNS}((can|may|will) )?(coincide (with each other )?|(is|are|be) (equal|the same|identical)_
        |(appears?|occurs?|is listed|is given) (twice|more than once)_
        |((is|are|be) )?((located|situated|placed|lie|stand|live) )?
        (?<attribute>(at|in|on|occupy|share|have) )(exactly )?(the same|equal|identical) [a-z]+_
        ){LISTED}",
        things,
    ),
    (
        r"((there {BE})?no|do(es)? not (have|contain)) ((two )?(completely )?(equal|identical|same|coinciding|duplicate|repeated)_
        [a-z]+ |duplicates |two [a-z]+ (?<attribute>(with|at|in) )(the same|equal) [a-z]+ ){LISTED}",
        things,
    ),
    (
        r"(each|every|any) {NOUNS}(\( V , V \) )?((can|may|will) )?
        (appears?|occurs?|(is|be) [a-z]+) {LISTED}(at most|not? more than|only) once {LISTED}
        |no {NOUNS}([({] V , V [)}] )?((appears?|occurs?|(is|will be) [a-z]+) {LISTED}(twice|more than once)|repeats?|is repeated) {LISTED}",
        things,
    ),
];

fn things(phrase: &Phrase) -> Option<Vec<Fact>> {
    let is_qualified = phrase.says(pattern!(
        r"(adjacent|consecutive|neighbou?ring|letters?|characters?|symbols?|digits?|strings?|if|when
        |that|which|with [VN]|and|or|not|same [a-z]+ (are|is)|answers?|sums?|ways|endpoints|ends) "
    ));
    if is_qualified || !phrase.is_clause() {
        return None;
    }
    // The attribute stands last in "have different prices", and first in "the prices of all goods".
    let words = phrase.items();
    let key = match phrase.group("attribute") {
        [] => words.split(|it| ["of", "in", "on"].contains(&&*it.text)).next()?,
        _ => words
            .rsplit(|it| ["same", "equal", "distinct", "different", "unique"].contains(&&*it.text))
            .next()?,
    };
    let has_attribute = !phrase.group("attribute").is_empty();
    let is_located = phrase.says(pattern!(
        "(points?|positions?|locations?|places?|cells?|coordinates?|coincide|coinciding) "
    ));
    if let Some(variable) = phrase.topic.glossary.values(key).filter(|_| !is_located) {
        return Some(vec![Fact::Distinct(vec![variable])]);
    }
    let subject = if is_located {
        Unnamed::Points
    } else if has_attribute {
        Unnamed::Attribute
    } else if phrase.says(pattern!("(pairs?|roads?|edges?) ")) {
        Unnamed::Pairs
    } else if phrase.says(pattern!("(all|the|two) (tests|test cases|testcases) ")) {
        Unnamed::Cases
    } else if phrase.says(pattern!("[a-z]+s (of|on) ")) && !phrase.says(pattern!("all of ")) {
        Unnamed::Attribute
    } else {
        Unnamed::Items
    };
    // Nothing ties the noun to the rows that are taken for it.
    phrase.is_guess.set(matches!(subject, Unnamed::Attribute | Unnamed::Items));
    Some(vec![Fact::Distinct(vec![subject.variable()])])
}
