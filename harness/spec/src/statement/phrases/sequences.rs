//! Distinct values, permutations and order.

use super::numbers::kinds;
use super::points::apart;
use super::{Phrase, Rule, each_or_unnamed, variables};
use crate::statement::facts::{Fact, Variable};
use crate::statement::sentence::{Item, Meaning};
use crate::syntax::{Expr, Function, GraphProperty, Operator, Order};

pub const RULES: &[Rule] = &[
    (
        r"\( (?<names>V )\) != \( (N , )+\.\.\. (, )?{VALUE}\)_
        |((the )?(given )?(array|sequence|permutation) |(the (array|sequence|permutation) )?(?<permutation>V ))
        is not (the |an )?(identity( permutation)?|sorted( in (ascending|increasing|non-decreasing) order)?) ",
        |phrase| {
            let named = [phrase.subject()?, variables(phrase.group("permutation"))].concat();
            let variable = phrase.sequence(named)?;
            let starts_low = phrase
                .items()
                .iter()
                .filter_map(Item::expr)
                .nth(1)
                .is_none_or(|it| [0.into(), 1.into()].contains(&it));
            let sorted = Expr::call(Function::Sorted, [&*variable.name]);
            (starts_low && phrase.ends_clause())
                .then(|| vec![Fact::Condition(Expr::Not(Box::new(sorted.into())))])
        },
    ),
    (r"(?<left>\( {VARIABLES}\) )!= (?<right>\( {VALUE}(, {VALUE})*\) )", unequal_tuples),
    (
        r"(?<no>no )?((all|any|every|each|the) )?(two |pairs? of )?(adjacent|consecutive|neighbou?ring)_
        (elements|numbers|values|integers) ((of|in) (the )?(array |sequence )?(?<names>V )?)?
        ((?<equal>{BE}(equal|the same) |coincide )|{BE}(distinct|different|unequal|not equal|never equal) |differ )",
        unequal_neighbours,
    ),
    (r"(each|every) (number|integer|value|element) {BE}(distinct|unique) ", |phrase| {
        distinct(phrase, Vec::new()).filter(|_| phrase.is_clause())
    }),
    (
        r"(all )?(the )?(given )?([VE] )?(ordered )?((pairs|points|tuples|triples|coordinates|cells|squares|positions) )?
        (?<names>\( {VARIABLES}\) )((, )?(\( {VARIABLES}\) |\.\.\. ))*(\( I \) )?{BE}(pairwise )?
        (distinct|different|unique) ",
        |phrase| {
            Some(vec![Fact::Distinct(phrase.subject()?.into_iter().map(any_element).collect())])
        },
    ),
    (
        r"{ALL}(?<names>{VARIABLES})('s |' s )?(\( I \) )?{LISTED}{BE}(pairwise |mutually )?
        (distinct|different|unique)_
        (integers |numbers |strings )?(from (each other|one another) )?",
        |phrase| {
            distinct(phrase, phrase.subject().filter(|_| !phrase.after().starts_with(" from"))?)
        },
    ),
    (
        r"(pairwise )?(distinct|different|unique) (, )?
        ((positive|non-negative|space-separated|integer) )*
        (integers|numbers|values|strings|words|elements|digits|indices) (: |, |— )?(?<names>{VARIABLES})?",
        |phrase| {
            let named = variables(phrase.group("names"));
            let is_counted = pattern!(r"((number|count|amount) of|R|(least|most) \S+) $")
                .is_match(&phrase.before());
            let mut facts = distinct(phrase, (!is_counted).then_some(named.clone())?)?;
            facts.extend(kinds(phrase, &named));
            Some(facts)
        },
    ),
    (
        r"(all )?(of )?(the |these )?(given )?
        ((numbers|integers|values|elements|strings|words|names|them|they) )
        ((in|of) (the|this|each) (array|sequence|list|input|line|test case) )?{BE}(pairwise )?
        (distinct|different|unique)_
        |no two (of the )?(given )?(numbers|strings|elements) (coincide|are (equal|the same
        |identical)) ",
        |phrase| {
            let is_text = phrase.says(pattern!("(strings|words|names) "));
            let topic = if is_text { &phrase.topic.strings } else { &phrase.topic.numbers };
            phrase.is_guess.set(topic.len() > 1);
            phrase.subject().map(|_| vec![Fact::Distinct(topic.clone())])
        },
    ),
    (
        r"(?<names>{VARIABLES}){BE}an? permutation of (the numbers )?([({] )?(?<values>(N , )+N )([)}] )?(\. |$)",
        |phrase| {
            let (names, values) = (phrase.subject()?, phrase.group("values").iter().step_by(2));
            let values: Vec<_> = values.map(|it| it.text.clone()).collect();
            let one_of =
                |it: &Variable| Fact::OneOf { variable: it.clone(), values: values.clone() };
            Some(names.iter().map(one_of).chain([Fact::Distinct(names.clone())]).collect())
        },
    ),
    (
        r"(\( )?{ALL}(?<names>{VARIABLES})(\) )?(which |that )?({BE}|forms? )(a )?permutations?_
        (of (length |size )[VE] |of V (elements|integers|numbers)_
        |of (the )?(integers |numbers )?(?<values>R |[({] (N , )+\.\.\._
        (, )?{VALUE}[)}] |(N , )+\.\.\. (, )?{VALUE}))?",
        |phrase| permutation(phrase, phrase.subject()?),
    ),
    (
        r"(a|the|given|initial) permutation (?<names>{VARIABLES})?(of (length|size) {VALUE})?
        (of (the )?(V )?(integers |numbers )?(?<values>R |(N , )+\.\.\. (, )?{VALUE})|of V (integers|numbers|elements) )?",
        |phrase| {
            // "The length of the permutation" stands beside another variable.
            if pattern!(r"(length|size|number|elements) (of|in) (elements (of|in) )?$")
                .is_match(&phrase.before())
                && !phrase.before().ends_with(" the elements of ")
            {
                return Some(Vec::new());
            }
            let mut names = variables(phrase.group("names"));
            if names.is_empty() {
                names.extend(
                    phrase.topic.numbers.iter().filter(|it| it.indices.len() == 1).cloned(),
                );
            }
            let is_given = phrase.sentence_says(pattern!("(given|integers|numbers|contains?) "))
                && !pattern!("(exists?|find) ").is_match(&phrase.before());
            permutation(phrase, names).filter(|_| is_given)
        },
    ),
    (
        r"({ALL}(?<names>{VARIABLES}))?({BE})?((pairwise )?(distinct|different) and (are )?)?
        ((given|sorted|listed|follow) )*
        (in (the |a )?{ORDER}order_
        |{BE}(an? )?{ORDER}((integer )?(sequence|array) )?)",
        sorted,
    ),
    (r"{ALL}(?<names>V )is sorted ", |phrase| {
        let names = phrase.subject().filter(|_| phrase.ends_clause())?;
        Some(order(phrase, names))
    }),
    (
        r"((the |all )?([a-z]+ ){1,2}{BE}(given|listed|sorted) )?in (the )?(order of )?{ORDER}(order (of|by) )?V_
        |sorted by V (in (ascending|increasing|non-decreasing) order )?",
        |phrase| {
            let names = variables(phrase.items());
            phrase.ends_clause().then(|| order(phrase, names))
        },
    ),
    (
        r"({WORD}{1,3}({BE}|follow )((given|listed|sorted|provided) )?)?(in (the )?(order of )?{ORDER}|sorted by {ORDER}?)
        (order )?((of|by) )?(the |their )?
        (?<key>{WORD}{1,2}|V )",
        |phrase| {
            let key = phrase.group("key");
            let variable = variables(key).pop().or_else(|| phrase.topic.glossary.values(key))?;
            phrase.ends_clause().then(|| order(phrase, vec![variable]))
        },
    ),
    (
        r"{ORDER}(integer )?
        ((sequence|array) (of (V )?(integers|numbers) )?|integers |numbers )(?<names>V )",
        |phrase| {
            let is_given =
                pattern!("(contains|given) (an? |V {KINDS})$").is_match(&phrase.before());
            is_given.then(|| order(phrase, variables(phrase.group("names"))))
        },
    ),
];

/// `x_1` stands for all `x_i` in a list of pairs.
fn any_element(variable: Variable) -> Variable {
    let indices = variable.indices.iter().map(|_| "i".into()).collect();
    Variable { indices, ..variable }
}

fn unequal_neighbours(phrase: &Phrase) -> Option<Vec<Fact>> {
    let says_unequal = phrase.group("no").is_empty() == phrase.group("equal").is_empty();
    let name = phrase.sequence(variables(phrase.group("names")))?.name;
    let [one, next] =
        ["i", "i+1"].map(|it| Variable { name: name.clone(), indices: vec![it.into()] });
    (says_unequal && phrase.ends_clause())
        .then(|| vec![Fact::Condition(unequal(&one, next.to_expr()))])
}

fn unequal_tuples(phrase: &Phrase) -> Option<Vec<Fact>> {
    let [left, mut right] = ["left", "right"].map(|side| variables(phrase.group(side)));
    let are_all = |tuple: &[Variable], index: &str| tuple.iter().all(|it| it.indices == [index]);
    if !are_all(&left, "i") || !are_all(&right, "j") || right.len() != left.len() {
        let values: Vec<_> = phrase.group("right").iter().filter_map(Item::expr).collect();
        if values.len() != left.len() || phrase.items().iter().any(is_list) {
            return None;
        }
        return Some(vec![apart(&left, values)?]);
    }
    let has_same_names =
        |right: &[Variable]| left.iter().map(|it| &it.name).eq(right.iter().map(|it| &it.name));
    if has_same_names(&right) {
        return Some(vec![Fact::Distinct(left)]);
    }
    right.reverse();
    has_same_names(&right).then(|| vec![Fact::Graph(GraphProperty::Simple)])
}

fn is_list(item: &Item) -> bool {
    matches!(item.meaning, Meaning::Variable { is_list: true, .. })
}

fn unequal(one: &Variable, other: Expr) -> Expr {
    Expr::compare(one.to_expr(), Operator::Unequal, other)
}

fn distinct(phrase: &Phrase, mut names: Vec<Variable>) -> Option<Vec<Fact>> {
    if names.is_empty() {
        names.clone_from(&phrase.topic.numbers);
    }
    if names.len() <= 1 {
        return Some(vec![Fact::Distinct(names)]);
    }
    let are_arrays = phrase.items().iter().any(is_list)
        || phrase.says(pattern!("elements "))
        || phrase.says(pattern!("all ")) && names.iter().all(|it| it.indices == ["i"]);
    let pairs = names
        .iter()
        .enumerate()
        .flat_map(|(at, one)| names[at + 1..].iter().map(move |it| (one, it)));
    let mut facts: Vec<_> = pairs
        .map(|(one, other)| {
            if are_arrays {
                Expr::call(Function::Disjoint, [&*one.name, &*other.name])
            } else {
                unequal(one, other.to_expr())
            }
        })
        .map(Fact::Condition)
        .collect();
    if are_arrays {
        facts.extend(names.iter().map(|it| Fact::Distinct(vec![it.clone()])));
    }
    Some(facts).filter(|_| names.len() <= 8)
}

fn permutation(phrase: &Phrase, names: Vec<Variable>) -> Option<Vec<Fact>> {
    if phrase.after().starts_with(" of ") {
        return None;
    }
    let first = phrase.group("values").iter().find_map(|item| match &item.meaning {
        Meaning::Range(bounds) => Some(bounds[0].limit.clone()),
        _ => item.expr(),
    });
    let has_zero =
        |it: &Item| matches!(it.meaning, Meaning::Chain(_)) && it.text.starts_with("0<=");
    let is_from_zero = match first {
        Some(Expr::Number { digits: start @ (0 | 1), .. }) => start == 0,
        Some(_) => return None,
        None => phrase.sentence.items.iter().any(has_zero),
    };
    let names = each_or_unnamed(names).into_iter();
    Some(names.map(|variable| Fact::Permutation { variable, is_from_zero }).collect())
}

fn sorted(phrase: &Phrase) -> Option<Vec<Fact>> {
    let mut names = variables(phrase.group("names"));
    if names.is_empty() {
        names.clone_from(&phrase.topic.numbers);
        // Rows are sorted by something that the words would have to name.
        if names.len() > 1 {
            return None;
        }
    } else {
        phrase.subject()?;
    }
    (!regex!("^ (of|by) ").is_match(&phrase.after()) || phrase.after().starts_with(" of length "))
        .then(|| order(phrase, names))
}

fn order(phrase: &Phrase, names: Vec<Variable>) -> Vec<Fact> {
    let goes_down = phrase.says(pattern!("(descending|decreasing|non-increasing) "));
    let order = if goes_down { Order::Descending } else { Order::Ascending };
    // "Increasing" may allow ties, but no input without them is wrong.
    let is_strict = phrase.says(pattern!("(strictly|increasing|decreasing) "));
    let names = each_or_unnamed(names).into_iter();
    names.map(|variable| Fact::Sorted { variable, order, is_strict }).collect()
}
