//! Values that are equal, differ or have the same parity, in words.

use super::counts::varied;
use super::{Rule, variables};
use crate::statement::conditions::joined;
use crate::statement::facts::{Fact, Variable};
use crate::syntax::{Expr, Operator};

pub const RULES: &[Rule] = &[
    (
        r"(?<names>{VARIABLES}){BE}not all (equal|the same) |not all (of )?(?<listed>V (, V |and V |, and V )+)are (equal|the same) ",
        |phrase| match &[phrase.subject()?, variables(phrase.group("listed"))].concat()[..] {
            [sequence] => Some(vec![varied(sequence)]),
            several => any_pair(several, Operator::Unequal),
        },
    ),
    (
        r"not all (of )?(the )?((elements|numbers|values) (of )?)?(?<names>V )?are (equal|the same) ",
        |phrase| {
            let sequence = phrase.sequence(variables(phrase.group("names")))?;
            phrase.ends_clause().then(|| vec![varied(&sequence)])
        },
    ),
    (r"(at least two|some two) of (?<names>{VARIABLES})are (equal|the same) ", |phrase| {
        any_pair(&phrase.subject()?, Operator::Equal)
    }),
    (r"(the )?(string )?(?<names>V )is lexicographically (?<amount>R )", |phrase| {
        let [bound] = &phrase.bounds()?[..] else { return None };
        let claim = bound.comparison(phrase.subject()?.pop()?.to_expr());
        phrase.is_clause().then(|| vec![Fact::Condition(claim)])
    }),
    (r"((that|which) is not|other than|except) (?<letter>L )", |phrase| {
        let subject = phrase.sentence.items[0].expr()?;
        let letter = Expr::Quoted(phrase.group("letter")[0].text.clone());
        let is_whole = regex!(r"^ V is an? A (, )?$").is_match(&phrase.before())
            && regex!(r"^ (\. )?$").is_match(&phrase.after());
        is_whole.then(|| vec![Fact::condition(subject, Operator::Unequal, letter)])
    }),
    (
        r"(?<names>V and V )(have|are of) (the )?(same|equal|different|opposite) parit(y|ies) ",
        |phrase| {
            let [one, other] = &phrase.subject()?[..] else { return None };
            let sum = Expr::binary(Operator::Add, one.to_expr(), other.to_expr());
            let rest = i64::from(phrase.says(pattern!("(different|opposite) ")));
            let parity = Expr::binary(Operator::Remainder, sum, 2);
            Some(vec![Fact::condition(parity, Operator::Equal, rest.into())])
        },
    ),
    (
        r"(?<names>V )((has|have|contains?) no|do(es)? not (contain|have)( any)?)_
        (duplicates |repetitions |(two )?(duplicate|equal|repeated|repeating|identical) (elements|numbers|values|integers) )
        |V do not repeat |no two (elements )?(of|in) V {BE}(equal|the same) ",
        |phrase| {
            phrase.subject()?;
            phrase.is_clause().then(|| vec![Fact::Distinct(variables(phrase.items()))])
        },
    ),
    (
        r"(the )?((given )?(matrix|table) )(?<names>V )?is symmetric(al)?_
        |(all )?(the )?((main )?diagonal (elements |entries )?|(elements|entries) on the (main )?diagonal )
        (of (the matrix )?(V )?)?({BE}(equal to )?|contains (only )?)(?<zero>N |zero(e?s)? )(only )?",
        |phrase| {
            let of_topic = phrase.topic.numbers.iter().find(|it| it.indices.len() == 2).cloned();
            let name = variables(phrase.items()).pop().or(of_topic)?.name;
            let at = |indices: [&str; 2]| {
                Variable { name: name.clone(), indices: indices.map(Into::into).into() }.to_expr()
            };
            let [left, right] = match phrase.group("zero").first() {
                Some(value) => [at(["i", "i"]), value.expr().unwrap_or(0.into())],
                None => [at(["i", "j"]), at(["j", "i"])],
            };
            phrase.is_clause().then(|| vec![Fact::condition(left, Operator::Equal, right)])
        },
    ),
];

/// That some two of the variables stand in this relation.
fn any_pair(names: &[Variable], relation: Operator) -> Option<Vec<Fact>> {
    let pairs = names.iter().enumerate().flat_map(|(at, one)| {
        names[at + 1..].iter().map(move |it| Expr::compare(one.to_expr(), relation, it.to_expr()))
    });
    joined(Operator::Or, pairs).filter(|_| names.len() <= 8).map(|it| vec![Fact::Condition(it)])
}
