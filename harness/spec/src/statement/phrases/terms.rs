//! Puts a variable or a formula in place of the words that describe it, such as "the heights" or
//! "the length of s". The rules for variables and formulas then read what is said of it.

use super::{Topic, only, variables};
use crate::statement::facts::Variable;
use crate::statement::formula::sum_of;
use crate::statement::numerals::ordinal;
use crate::statement::sentence::{Item, Match, Meaning, Sentence, outline};
use crate::syntax::{Expr, Function, Operator};

/// Replaces nouns by the variables that they may stand for, and tells whether there were any.
pub fn resolve_nouns(sentence: &mut Sentence, topic: &Topic) -> bool {
    let noun = pattern!(
        r"(?<lead>(guaranteed |that |and |, |of |in ))?
        (?<noun>(all (of )?)?(the|these|this) (given |input )?{WORD}|all {WORD})
        (is|are|has|have|contains?|consists?|do|does|R|starts?|begins?|ends?|\.) "
    );
    let mut is_changed = false;
    for found in sentence.matches(noun).into_iter().rev() {
        let (lead, words) = (sentence.group(&found, "lead"), sentence.group(&found, "noun"));
        let start = found.whole.start + lead.len();
        // The rules have had their turn with a clause that they have read.
        let rest = sentence.items[start + words.len()..].iter();
        let mut clause = rest.take_while(|it| !["and", ",", "."].contains(&&*it.text));
        let is_open = clause.any(|it| !it.is_read);
        let is_subject = start == 0 || !lead.is_empty();
        if let Some(variable) = called(words, topic).filter(|_| is_open && is_subject) {
            let meaning = Meaning::Variable { variable, is_list: false };
            let range = start..start + words.len();
            let is_read = words.iter().all(|it| it.is_read);
            sentence.items.splice(range, [Item { meaning, text: String::new(), is_read }]);
            is_changed = true;
        }
    }
    is_changed
}

fn called(words: &[Item], topic: &Topic) -> Option<Variable> {
    match &*words.last()?.text {
        "array" | "sequence" | "list" | "numbers" | "integers" | "elements" => topic.sequence(),
        "string" | "word" => only(topic.strings.clone()),
        noun if noun.ends_with('s') => topic.glossary.values(words),
        _ => None,
    }
}

/// Replaces a described quantity by its formula, and tells whether there was any.
pub fn resolve_quantities(sentence: &mut Sentence, topic: &Topic) -> bool {
    let quantity = pattern!(
        r"the (length of (the )?(string )?V |sum of (all )?(the )?((elements|values) (of|in) )?V_
        |(greatest common divisor|gcd) of V (and V )?|number of (characters )?L (V )?in V_
        |(?<which>(maximum|minimum) of V |{WORD}(element|number|integer|value) ((of|in) (the )?(array |sequence )?(V )?)?))"
    );
    let count = sentence.items.len();
    sentence.merge(quantity, |sentence, found| {
        let before = outline(&sentence.items[..found.whole.start]);
        let after = outline(&sentence.items[found.whole.end..]);
        let is_subject = regex!("(^|guaranteed|that|and|,) $").is_match(&before)
            && regex!("^ (is|will be|equals|does|R) ").is_match(&after);
        let is_compared = pattern!("(than|most|least|exceeds?|equals|(equal|or equal) to) $")
            .is_match(&before)
            && regex!(r"^ ($|[.,;)] |and )").is_match(&after);
        let is_open = sentence.items[found.whole.clone()].iter().all(|it| !it.is_read);
        formula(sentence, found, topic)
            .filter(|_| is_open && (is_subject || is_compared))
            .map(Meaning::Expression)
    });
    sentence.items.len() < count
}

fn formula(sentence: &Sentence, found: &Match, topic: &Topic) -> Option<Expr> {
    let items = &sentence.items[found.whole.clone()];
    let named = variables(items);
    let last = named.last().cloned().or_else(|| topic.sequence())?;
    let whole = |function| Expr::call(function, [&*last.name]);
    let element = |index: Expr| Expr::Element(last.name.clone().into(), vec![index.into()]);
    Some(match (&*items[1].text, sentence.group(found, "which").is_empty()) {
        ("length", true) => Expr::call(Function::Abs, [last.to_expr()]),
        ("sum", true) if last.indices.is_empty() && !outline(items).contains(" elements ") => {
            return None;
        }
        ("sum", true) => sum_of(element("i".into())),
        ("number", true) => {
            let mark = items.iter().find(|it| matches!(it.meaning, Meaning::Literal))?;
            let mark = Expr::Quoted(mark.text.clone());
            Expr::call(Function::Count, [Expr::compare(&*last.name, Operator::Equal, mark)])
        }
        (_, true) if named.len() == 1 => whole(Function::Gcd),
        (_, true) => Expr::binary(Operator::Gcd, named[0].to_expr(), last.to_expr()),
        ("maximum" | "maximal" | "largest" | "greatest", _) => whole(Function::Max),
        ("minimum" | "minimal" | "smallest" | "least", _) => whole(Function::Min),
        ("last", _) => element(Expr::Length(last.name.clone().into())),
        (word, _) => element(ordinal(word)?.into()),
    })
}
