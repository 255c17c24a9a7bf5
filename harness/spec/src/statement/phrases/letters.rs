//! Limits on the letters of a string that depend on a number.

use super::counts::amount;
use super::strings::{strings, with_alphabet};
use super::{Phrase, Rule, quantity, variables};
use crate::statement::facts::{Fact, Spelling, Variable};
use crate::statement::sentence::Meaning;
use crate::syntax::{Expr, Function, Operator};

pub const RULES: &[Rule] = &[
    (
        r"((consists?|consisting|composed) (only )?of |contains? |{BE}(one of|among|from) )?(only )?(the )?
        (first (?<count>V )({WORD}{0,3}letters |A )|(A |{WORD}?letters )from L to the (?<last>[a-z]-th )(A |letter ))
        (of the {WORD}?alphabet )?(\( (lowercase|uppercase) \) )?",
        first_letters,
    ),
    (
        r"((each|every) (letter|character|digit)|(?<no>no (letter|character|digit))) (appears?|occurs?)_
        (in (each |the )?(string |word )?(V )?)?(?<times>{TIMES}|more than (once|twice) |R )
        (in (each |the )?(string |word )?(?<names>{VARIABLES})?)?",
        repeats,
    ),
    (
        r"(?<names>V )(contains?|has) ((at least|at most|exactly) one A (, and |and |, )?)+
        |{COUNT}(character|letter)s? (of|in) V {BE}(an? )?A ",
        of_classes,
    ),
    (
        r"contain(s|ing) each of (L , )+\.\.\. (, )?L (exactly|at most) once_
        |(all )?(the )?(letters|characters|digits|A) (of|in) (the |each )?(string |word )?(?<names>V ){BE}(pairwise )?(distinct|different)_
        |(has|contains) no (repeated|duplicate|equal) (letters|characters) ",
        |phrase| {
            let is_of_all = !pattern!("(first|last|two|adjacent|consecutive|neighbou?ring) $")
                .is_match(&phrase.before());
            is_of_all.then(|| strings(phrase).into_iter().map(no_repeats).collect())
        },
    ),
];

fn no_repeats(variable: Option<Variable>) -> Fact {
    Fact::Spelling { variable, spelling: Spelling::NoRepeats }
}

/// "The first k letters of the alphabet".
fn first_letters(phrase: &Phrase) -> Option<Vec<Fact>> {
    let count = match phrase.group("count").first() {
        Some(count) => count.expr()?,
        None => phrase.group("last")[0].text[..1].into(),
    };
    let words: String = phrase.sentence.items.iter().map(|it| &*it.text).collect();
    let is_upper = regex!("uppercase|capital").is_match(&words);
    if !regex!("(?i)alphabet|latin|english|lowercase|uppercase").is_match(&words) {
        return None;
    }
    let (first, all) = if is_upper { ("A", "A-Z") } else { ("a", "a-z") };
    let mut facts = with_alphabet(phrase, all);
    for string in strings(phrase) {
        let letter = Variable { name: string?.name, indices: vec!["i".into()] }.to_expr();
        let end = Expr::binary(Operator::Add, Expr::Quoted(first.into()), count.clone());
        facts.push(Fact::condition(letter, Operator::Less, end));
    }
    Some(facts)
}

/// "s contains at least one digit and exactly one capital letter."
fn of_classes(phrase: &Phrase) -> Option<Vec<Fact>> {
    let name = variables(phrase.items()).first().filter(|_| phrase.is_clause())?.name.clone();
    let is = |relation, end: &str| Expr::compare(&*name, relation, Expr::Quoted(end.into()));
    let mut facts = Vec::new();
    for part in phrase.items().split_inclusive(|it| matches!(it.meaning, Meaning::Alphabet(_))) {
        let Meaning::Alphabet(class) = &part.last()?.meaning else { continue };
        let (first, last) = class.split_once('-').filter(|_| class.len() == 3)?;
        let inside =
            Expr::binary(Operator::And, is(Operator::AtLeast, first), is(Operator::AtMost, last));
        let count = quantity(&part[usize::from(part[0].variable().is_some())..])?;
        let counted = Expr::call(Function::Count, [inside]);
        facts.extend(count.iter().map(|it| Fact::Condition(it.on(counted.clone()))));
    }
    Some(facts)
}

/// "Each letter occurs at most twice."
fn repeats(phrase: &Phrase) -> Option<Vec<Fact>> {
    let (relation, most) = amount(phrase, "times")?;
    let says_more = phrase.group_says("times", regex!("^ more "));
    if relation != Operator::AtMost || says_more == phrase.group("no").is_empty() {
        return None;
    }
    let fact = |string: Option<Variable>| {
        if most == 1.into() {
            return Some(no_repeats(string));
        }
        let occurrences = Expr::call(Function::Occurrences, [&*string?.name]);
        Some(Fact::condition(occurrences, relation, most.clone()))
    };
    strings(phrase).into_iter().map(fact).collect()
}
