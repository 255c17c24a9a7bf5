//! How often a value or a kind of query occurs.

use super::{Phrase, Rule, variables};
use crate::statement::facts::{Fact, Variable};
use crate::statement::sentence::{Item, Meaning};
use crate::statement::unnamed::Unnamed;
use crate::syntax::{Expr, Function, Operator};

pub const RULES: &[Rule] = &[
    (
        r"(each|every|all) (of )?(the )?(integers?|numbers?|values?) (?<values>R )
        (appears?|occurs?|is [a-z]+) {PLACE}(?<times>{TIMES}){PLACE}",
        each_value,
    ),
    (
        r"(\( )?V (\) )?contains (each (of the )?(integers?|numbers?) |the (integers|numbers) )?
        (?<values>R |(N , )+\.\.\. (, )?{VALUE})(?<times>{TIMES})(each )?",
        each_value,
    ),
    (
        r"(there (is|are|exists?|will be) |(the )?input contains )(always )?(at least one|an?)_
        ((query|event|operation|request) (of|with|in) (the )?
        (type (?<number>N )|(?<ordinal>[a-z]+ )(type|kind|format) ))
        |at least one (query|event|operation|request) (is|will be) of (the )?
        (type (?<digit>N )|(?<place>[a-z]+ )(type|kind) )",
        kind_of_query,
    ),
    (
        r"there (is|are|exists?) (?<count>{COUNT}|an? )((index|indices|integers?|positions?) )?
        (V |I )(\( I \) )?(such that|with|for which|satisfying|where) (?<condition>C )",
        holds_for_some,
    ),
    (r"(?<condition>C )(holds )?for (?<count>{COUNT}|some )(V |I )(\( I \) )?", holds_for_some),
    (
        r"(?<count>{COUNT})(of )?(the )?((values?|elements?|numbers?|integers?) )?((of|in|among) )?
        (the )?(array |sequence )?(?<names>V )?(is|are|equals?) (equal to )?
        (?<value>[NR] |positive |negative |non-zero |not N )",
        has_value,
    ),
    (
        r"(there (is|are)|the (given )?(array|sequence) (?<names>V )?(contains|has)) (?<count>{COUNT})
        (?<value>N |positive |negative |non-zero |zero )((element|number|integer|value)s? )?{LISTED}",
        has_value,
    ),
    (
        r"not all (of )?(the )?((elements|numbers|values) (of )?)?(?<names>V )?are (equal|the same) ",
        |phrase| {
            let variable = phrase.sequence(variables(phrase.group("names")))?;
            let [least, most] =
                [Function::Min, Function::Max].map(|it| Expr::call(it, [&*variable.name]));
            phrase.ends_clause().then(|| vec![Fact::condition(least, Operator::Less, most)])
        },
    ),
    (
        r"at least one of (the (numbers|integers) )?(?<names>{VARIABLES})is_
        (?<value>[NR] |positive |negative |non-zero |not N |even |odd )",
        |phrase| {
            let names = variables(phrase.group("names"));
            let each = names.iter().map(|it| is_such(phrase, it));
            let any = each.reduce(|all, it| Some(Expr::binary(Operator::Or, all?, it?)))??;
            (names.len() > 1 && phrase.ends_clause()).then(|| vec![Fact::Condition(any)])
        },
    ),
    (
        r"there (is|are) (?<count>{COUNT})(?<value>N )(among|in) (these|the) [a-z]+ (?<names>V )?",
        has_value,
    ),
];

fn number(item: &Item) -> Option<Expr> {
    let words = [
        ["one", "once", "first"],
        ["two", "twice", "second"],
        ["three", "thrice", "third"],
        ["four", "four", "fourth"],
        ["five", "five", "fifth"],
    ];
    let spelled = words.iter().zip(1..).find(|it| it.0.contains(&&*item.text.to_lowercase()));
    spelled.map(|it| Expr::from(it.1)).or_else(|| item.expr())
}

/// A group such as "at least two" or "exactly once". With no number, it is "at least one".
fn amount(phrase: &Phrase, group: &str) -> Option<(Operator, Expr)> {
    let items = phrase.group(group);
    if let Some(Meaning::Range(bounds)) = items.first().map(|it| &it.meaning) {
        let [bound] = &bounds[..] else { return None };
        return Some((bound.relation(), bound.clone().inclusive()));
    }
    let Some(count) = items.iter().find_map(number) else {
        return Some((Operator::AtLeast, 1.into()));
    };
    let relation = match () {
        () if phrase.group_says(group, pattern!("least ")) => Operator::AtLeast,
        () if phrase.group_says(group, pattern!("(most|more) ")) => Operator::AtMost,
        () => Operator::Equal,
    };
    Some((relation, count))
}

fn each_value(phrase: &Phrase) -> Option<Vec<Fact>> {
    if !phrase.starts_clause() || !phrase.ends_clause() {
        return None;
    }
    let is_count = |it: &Variable| {
        ["values", "times"].iter().any(|group| variables(phrase.group(group)).contains(it))
    };
    let named = variables(phrase.items()).into_iter().filter(|it| !is_count(it)).collect();
    let variable = phrase.sequence(named);
    let first = match &phrase.group("values").first()?.meaning {
        Meaning::Range(bounds) => bounds[0].limit.clone(),
        _ => phrase.group("values")[0].expr()?,
    };
    let (relation, count) = amount(phrase, "times")?;
    let fact = match relation {
        Operator::Equal if count == 1.into() => {
            Fact::Permutation { variable, is_from_zero: first == 0.into() }
        }
        // It leaves other values free to repeat, which the spec cannot say.
        Operator::AtLeast => return None,
        _ if count == 1.into() => Fact::Distinct(variable.into_iter().collect()),
        _ => {
            let occurrences = Expr::call(Function::Occurrences, [&*variable?.name]);
            Fact::condition(occurrences, relation, count)
        }
    };
    Some(vec![fact])
}

fn counted(condition: Expr, (relation, count): (Operator, Expr)) -> Vec<Fact> {
    vec![Fact::condition(Expr::call(Function::Count, [condition]), relation, count)]
}

fn compared(variable: &Variable, relation: Operator, value: Expr) -> Expr {
    Expr::Comparison(Box::new(variable.to_expr().into()), vec![(relation, value.into())])
}

fn kind_of_query(phrase: &Phrase) -> Option<Vec<Fact>> {
    let groups = ["number", "ordinal", "digit", "place"];
    let kind = groups.iter().flat_map(|name| phrase.group(name)).find_map(number)?;
    let condition = compared(&Unnamed::Kind.variable(), Operator::Equal, kind);
    phrase.ends_clause().then(|| counted(condition, (Operator::AtLeast, 1.into())))
}

fn holds_for_some(phrase: &Phrase) -> Option<Vec<Fact>> {
    let Meaning::Chain(chain) = &phrase.group("condition")[0].meaning else { return None };
    if !phrase.starts_clause() || !phrase.ends_clause() || phrase.after().contains(" C ") {
        return None;
    }
    phrase.takes_chains.set(true);
    Some(counted(chain.condition()?, amount(phrase, "count")?))
}

fn has_value(phrase: &Phrase) -> Option<Vec<Fact>> {
    let named = variables(phrase.group("names"));
    let is_of_numbers = !named.is_empty()
        || phrase.says(pattern!("(value|element|number|integer|array|sequence)s? "));
    if !is_of_numbers || !phrase.starts_clause() || !phrase.ends_clause() {
        return None;
    }
    let condition = is_such(phrase, &phrase.sequence(named)?)?;
    Some(counted(condition, amount(phrase, "count")?))
}

/// What the group `value` says of a variable.
fn is_such(phrase: &Phrase, variable: &Variable) -> Option<Expr> {
    let words = phrase.group("value");
    if matches!(words[0].meaning, Meaning::Range(_)) {
        return amount(phrase, "value")
            .map(|(relation, limit)| compared(variable, relation, limit));
    }
    if let "even" | "odd" = &*words[0].text {
        let rest = Expr::binary(Operator::Remainder, variable.to_expr(), 2);
        let wanted = Expr::from(i64::from(words[0].text == "odd"));
        return Some(Expr::Comparison(
            Box::new(rest.into()),
            vec![(Operator::Equal, wanted.into())],
        ));
    }
    let relation = match &*words[0].text {
        "positive" => Operator::Greater,
        "negative" => Operator::Less,
        "non-zero" | "not" => Operator::Unequal,
        _ => Operator::Equal,
    };
    let value = words.iter().find_map(Item::expr).unwrap_or_else(|| 0.into());
    Some(compared(variable, relation, value))
}
