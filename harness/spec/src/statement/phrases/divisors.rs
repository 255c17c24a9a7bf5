//! Divisibility, congruences, and values that are excluded.

use super::{Phrase, Rule, variables};
use crate::statement::facts::{Fact, Variable};
use crate::statement::sentence::Item;
use crate::syntax::{Expr, Operator};

pub const RULES: &[Rule] = &[
    (
        r"(?<term>[VE] )(is|are) (?<not>not |neither )?(divisible by|(a )?multiples? of)_
        (?<factors>both {VALUE}and {VALUE}|{VALUE}((n?or) (by |a multiple of )?{VALUE})?)",
        divisible,
    ),
    (r"(?<factors>{VALUE})(divides|is a (divisor|factor) of) (?<term>[VE] )", divisible),
    (
        r"(?<term>[VE] )(\\equiv|≡) (?<rest>{VALUE}((\( )?(%|mod|\\pmod) (\( )?{VALUE}(\) )?)?)",
        congruent,
    ),
    (r"(?<names>V and V )(\( I \) )?{BE}(coprime|co-prime|relatively prime) ", |phrase| {
        let [one, other] = &phrase.subject()?[..] else { return None };
        let divisor = Expr::binary(Operator::Gcd, one.to_expr(), other.to_expr());
        Some(vec![Fact::condition(divisor, Operator::Equal, 1.into())])
    }),
    (r"(?<term>[VE] ){BE}(a|the|some) power of (number )?(?<base>two |N )", |phrase| {
        let base = &phrase.group("base")[0].text;
        phrase.subject().filter(|_| base == "two" || base == "2")?;
        // The divisors of the largest power of two are all the others.
        let largest = Expr::binary(Operator::Power, 2, 62);
        Some(vec![remainder(largest, phrase.group("term")[0].expr()?, Operator::Equal, 0.into())])
    }),
    (
        r"{ALL}(?<names>{VARIABLES}){BE}((non-zero|not zero) |not (equal to )?(?<value>N ))
        |non-zero (integers?|numbers?) (?<listed>{VARIABLES})",
        |phrase| {
            let names = [phrase.subject()?, variables(phrase.group("listed"))].concat();
            let value = phrase.group("value").first().and_then(Item::expr).unwrap_or(0.into());
            let differs =
                |it: &Variable| Fact::condition(it.to_expr(), Operator::Unequal, value.clone());
            Some(names.iter().map(differs).collect())
        },
    ),
];

fn remainder(term: Expr, divisor: Expr, relation: Operator, wanted: Expr) -> Fact {
    Fact::condition(Expr::binary(Operator::Remainder, term, divisor), relation, wanted)
}

fn divisible(phrase: &Phrase) -> Option<Vec<Fact>> {
    phrase.subject()?;
    let term = phrase.group("term")[0].expr()?;
    let factors: Vec<_> = phrase.group("factors").iter().filter_map(Item::expr).collect();
    let is_denied = !phrase.group("not").is_empty();
    let relation = if is_denied { Operator::Unequal } else { Operator::Equal };
    // "Divisible by 2 or 3" is a choice.
    (factors.len() == 1 || is_denied != phrase.says(pattern!("both "))).then(|| {
        factors.into_iter().map(|it| remainder(term.clone(), it, relation, 0.into())).collect()
    })
}

fn congruent(phrase: &Phrase) -> Option<Vec<Fact>> {
    let values: Vec<_> = phrase.group("rest").iter().filter_map(Item::expr).collect();
    let (rest, modulus) = match &values[..] {
        [rest, modulus] => (rest, modulus),
        [Expr::Binary(Operator::Remainder, sides)] => (&sides[0].node, &sides[1].node),
        _ => return None,
    };
    let wanted = match rest {
        Expr::Number { .. } => rest.clone(),
        _ => Expr::binary(Operator::Remainder, rest.clone(), modulus.clone()),
    };
    Some(vec![remainder(phrase.group("term")[0].expr()?, modulus.clone(), Operator::Equal, wanted)])
}
