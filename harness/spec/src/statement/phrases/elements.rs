//! What some, none or not all of several numbers are.

use super::counts::{amount, counted, so_often};
use super::{Phrase, Rule, variables};
use crate::statement::comparisons::is_conditional;
use crate::statement::conditions::{joined, negated};
use crate::statement::facts::{Fact, Variable};
use crate::statement::sentence::{Item, Meaning};
use crate::syntax::{Expr, Operator};

pub const RULES: &[Rule] = &[
    (
        r"(?<count>{COUNT}|some |(?<not>not all ))(of )?(the |these )?(given )?((values?|elements?|numbers?|integers?|them) )?
        ((of|in|among) )?(the )?(given )?(array |sequence )?(?<names>{VARIABLES})?({BE}|equals? )(?<such>{SUCH})
        (number |integer )?",
        some,
    ),
    (
        r"(there (is|are|exists?)|((the )?(given )?(array|sequence|list) )?(?<names>V )?(contains?|has))_
        (?<count>{COUNT})(?<such>{SUCH})((element|number|integer|value)s? )?
        ((in|among) (them |(the|this|these) (given )?[a-z]+ (V )?|V ))?",
        some,
    ),
    (
        r"(there (is|are|exists?)|((the )?(given )?(array|sequence|list) )?(?<names>V )?(contains?|has))_
        (?<count>{COUNT})(element|number|integer|value)s? {PLACE}((that|which) {BE})?(?<such>{SUCH}){PLACE}",
        some,
    ),
    (
        r"(?<names>{VARIABLES})(are|is) (?<not>not (both|all) )(?<such>{SUCH})(simultaneously |at the same time )?",
        some,
    ),
    (
        r"(there (is|are|exists?) )?(?<count>{COUNT}|an? |no )(of the )?{WORD}(has|have|with) (an? )?(?<such>{SUCH})(?<noun>{WORD})",
        of_attribute,
    ),
    (
        r"(there (is|are|exists?) )?(?<count>{COUNT}|an? |no )(of the )?{WORD}({BE}(located )?)?(has|have|with|at) (the )?
        (?<noun>{WORD})(?<such>{SUCH})",
        of_attribute,
    ),
    (
        r"(none of (them |(the|these) (given )?(values|elements|numbers|integers) )?|no (value|element|number|integer) )
        ((of|in) (the )?(array |sequence )?)?(?<names>{VARIABLES})?({BE}|equals? )(?<such>{SUCH})",
        |phrase| {
            let names = subjects(phrase).filter(|it| !it.is_empty())?;
            names.iter().map(|it| Some(Fact::Condition(negated(is_such(phrase, it)?)))).collect()
        },
    ),
];

/// For a clause that no other rule has read.
pub const LAST_RULES: &[Rule] = &[(
    r"(?<terms>{VARIABLES}|E )(({BE}|equals )(?<such>{SUCH}|((not )?equal to )?[VE] ))
    (number |integer )?",
    |phrase| {
        let words = phrase.group("such");
        // "x is 1 if the lamp is on" and "x is 1, which means" explain a value.
        let is_bare = words.len() == 1 && !matches!(&*words[0].text, "positive" | "negative");
        let is_claim = !is_bare
            || matches!(&phrase.items()[0].meaning, Meaning::Expression(it) if !matches!(it, Expr::Number { .. }))
            || phrase.sentence_says(pattern!("guaranteed "));
        if !is_claim
            || !phrase.is_clause()
            || words.iter().any(|it| it.is_read)
            || is_conditional(&phrase.before())
        {
            return None;
        }
        let terms = phrase.group("terms").iter().filter_map(Item::expr);
        terms.map(|term| described(words, term).map(Fact::Condition)).collect()
    },
)];

/// The numbers that a whole clause speaks of.
fn subjects(phrase: &Phrase) -> Option<Vec<Variable>> {
    let mut named = variables(phrase.group("names"));
    if named.is_empty() {
        let is_of_numbers = pattern!("((value|element|number|integer|array|sequence)s?|them) ");
        named = phrase.says(is_of_numbers).then(|| phrase.antecedent())?;
        // "The n numbers a_i" are not n.
        if named.iter().any(|it| it.indices.iter().any(|index| index == "i")) {
            named.retain(|it| !it.indices.is_empty());
        }
    }
    let is_open = phrase.group("such").iter().all(|it| !it.is_read);
    (is_open && phrase.is_clause()).then_some(named)
}

fn some(phrase: &Phrase) -> Option<Vec<Fact>> {
    let is_denied = !phrase.group("not").is_empty();
    let condition = |it| is_such(phrase, it).map(|it| if is_denied { negated(it) } else { it });
    let (relation, count) = amount(phrase, "count")?;
    Some(vec![match &subjects(phrase)?[..] {
        [sequence] => counted(condition(sequence)?, relation, count),
        several if relation == Operator::AtLeast && count == 1.into() => {
            let each: Vec<_> = several.iter().map(condition).collect::<Option<_>>()?;
            Fact::Condition(joined(Operator::Or, each)?)
        }
        [] => return None,
        several => {
            let each = several.iter().map(|it| Some(Expr::Group(Box::new(condition(it)?.into()))));
            let each: Vec<_> = each.collect::<Option<_>>()?;
            Fact::condition(joined(Operator::Add, each)?, relation, count)
        }
    }])
}

/// "There is a shop with price 0."
fn of_attribute(phrase: &Phrase) -> Option<Vec<Fact>> {
    let sequence = phrase.topic.glossary.values(phrase.group("noun"))?;
    let is_claim = phrase.is_clause() && !phrase.says(regex!("^ an? "));
    so_often(phrase, is_such(phrase, &sequence)?).filter(|_| is_claim)
}

/// What the group `such` says of a variable.
fn is_such(phrase: &Phrase, variable: &Variable) -> Option<Expr> {
    described(phrase.group("such"), variable.to_expr())
}

/// That a term is "even", "not equal to k" or the like.
fn described(words: &[Item], term: Expr) -> Option<Expr> {
    let last = words.last()?;
    let condition = match (&last.meaning, &*last.text) {
        (Meaning::Range(bounds), _) => {
            joined(Operator::And, bounds.iter().map(|it| it.on(term.clone())))?
        }
        (Meaning::Literal, text) => Expr::compare(term, Operator::Equal, Expr::Quoted(text.into())),
        (_, parity @ ("even" | "odd")) => {
            let rest = Expr::binary(Operator::Remainder, term, 2);
            Expr::compare(rest, Operator::Equal, i64::from(parity == "odd"))
        }
        (_, word) => {
            let relation = match word {
                "positive" => Operator::Greater,
                "negative" => Operator::Less,
                "non-negative" => Operator::AtLeast,
                "non-zero" => Operator::Unequal,
                _ => Operator::Equal,
            };
            Expr::compare(term, relation, last.expr().unwrap_or(0.into()))
        }
    };
    Some(if words[0].text == "not" { negated(condition) } else { condition })
}
