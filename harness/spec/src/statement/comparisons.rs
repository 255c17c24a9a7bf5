//! Reads the chains of a sentence, as far as the words round them say that they always hold.

use regex_lite::Regex;

use super::chain::Chain;
use super::conditions::{joined, negated};
use super::facts::{Fact, Variable};
use super::phrases::Finding;
use super::reader::Role;
use super::sentence::{Item, Meaning, Sentence, outline};
use crate::syntax::{Call, Expr, Function, Operator};

pub fn read(sentence: &mut Sentence, role: Role) -> Vec<Finding> {
    let mut findings = choices(sentence, pattern!(r"C ((, |or |, or )[CN] )+(\) |\. |\( I |$)"));
    // They may follow the bounds of another variable.
    findings.extend(choices(sentence, pattern!(r"C (or C )+([),;.] |$)")));
    findings.extend(definitions(sentence));
    findings.extend(distinct_but_one(sentence));
    findings.extend(alternatives(sentence, role));
    let implication = implication(sentence).filter(|_| role == Role::Constraint);
    for at in 0..sentence.items.len() {
        let Item { meaning: Meaning::Chain(chain), is_read: false, .. } = &sentence.items[at]
        else {
            continue;
        };
        let (before, after) = (outline(&sentence.items[..at]), outline(&sentence.items[at + 1..]));
        let is_premise = pattern!(r"(if|when|unless|whether) (\S+ ){0,2}((C|I) (and|or) )*$")
            .is_match(&before)
            && !before.ends_with("( ")
            && !pattern!("(if|when) I (,|then) $").is_match(&before);
        let is_in_brackets = regex!(r"\( ((C|I) (,|;|and) )*$").is_match(&before);
        let is_explained = regex!(r"^ (if|when|means?|denotes?|for|then) ").is_match(&after);
        let is_definition = chain.may_define()
            && role != Role::Constraint
            && (!is_in_brackets || is_explained || before.contains(" — "));
        if is_premise || is_definition {
            // It describes the input, unless the whole sentence is a constraint.
            sentence.items[at].is_read = role != Role::Constraint;
            continue;
        }
        let is_one_of_many = before.ends_with(" or ")
            || after.starts_with(" holds for some ")
            || pattern!(r"there (is|are) (at least|at most|exactly) \S+ (values?|elements?) $").is_match(&before)
            || chain.is_equation() && after.starts_with(" , N ")
            || regex!(r"^ (, )?or |^ ((,|and) C )*(\) )?([a-z]+ ){0,2}for (some|at least|exactly)").is_match(&after)
            || pattern!(r"(there|exists?|no|some|number of|at least one) .*(such that|with|where|satisfying|for which) (C and )?$").is_match(&before);
        // In "the sum of n <= 9", the chain lacks the start of its first term.
        let is_partial =
            pattern!("(sum|product|lengths?|number|size|values?) of (all )?$").is_match(&before);
        if !is_one_of_many
            && pattern!("sum of (all )?$").is_match(&before)
            && let Some(total) = chain.as_total()
        {
            findings.push(Finding { fact: total, is_guess: false });
            let start =
                sentence.items[..at].iter().rposition(|it| it.text.eq_ignore_ascii_case("sum"));
            for item in &mut sentence.items[start.unwrap_or(at)..=at] {
                item.is_read = true;
            }
            continue;
        }
        if is_one_of_many || is_partial {
            continue;
        }
        let is_guess = is_conditional(&before) || regex!(r"^ (, )?(if|when) [^I]").is_match(&after);
        findings.extend(chain.facts().into_iter().map(|fact| Finding { fact, is_guess }));
        sentence.items[at].is_read = true;
    }
    if let Some(condition) = implication {
        // Its bounds are kept too, as guesses, because a condition alone gives no range.
        findings.retain(|it| !matches!(it.fact, Fact::Condition(_)));
        findings.push(Finding { fact: Fact::Condition(condition), is_guess: false });
        for item in &mut sentence.items {
            item.is_read = true;
        }
    }
    findings
}

fn chains(items: &[Item]) -> impl Iterator<Item = &Chain> {
    items.iter().filter_map(|item| match &item.meaning {
        Meaning::Chain(chain) => Some(chain),
        _ => None,
    })
}

/// The chains among these items as one condition. Commas mean "and", unless there is an "or".
fn combined(items: &[Item]) -> Option<Expr> {
    let says = |word| items.iter().any(|it| it.text == word);
    let parts: Vec<_> = chains(items).map(Chain::condition).collect::<Option<_>>()?;
    let operator = if says("or") { Operator::Or } else { Operator::And };
    // One on all pairs of rows would be too slow to check.
    let is_on_pairs = |it: &Expr| regex!(r"\[i\].*\[j\]|\[j\].*\[i\]").is_match(&it.to_string());
    joined(operator, parts).filter(|it| !(says("or") && says("and") || is_on_pairs(it)))
}

/// A whole sentence such as "If t = 1, then x <= n".
fn implication(sentence: &Sentence) -> Option<Expr> {
    let forms = [
        pattern!(
            r"(it is guaranteed (, )?that (, )?)?(if|when) (?<premise>C ((and|or) C )*)(, )?(then )?(either )?
            (?<claim>C ((and|or|, or|,) C )*)(holds )?(\( I \) )?(\. )?$"
        ),
        pattern!(
            r"(it is guaranteed (, )?that (, )?)?(?<claim>C ((and|,) C )*)(, )?
            (if|when|for (each|every|all) V (such that|with)) (?<premise>C )([.,] )?$"
        ),
    ];
    let mut matches = forms.into_iter().flat_map(|form| sentence.matches(form));
    let found = matches.find(|it| it.whole.start == 0)?;
    let [premise, claim] = ["premise", "claim"].map(|it| combined(sentence.group(&found, it)));
    Some(Expr::binary(Operator::Or, negated(premise?), claim?))
}

/// `x_1 = x_2 or y_1 = y_2`, where nothing round it narrows that.
fn alternatives(sentence: &mut Sentence, role: Role) -> Vec<Finding> {
    let form = pattern!(r"(?<choices>(either )?C ((, )?or C )+)(\( I \) )?([.,;)] |$)");
    let mut findings = Vec::new();
    for found in sentence.matches(form) {
        let before = outline(&sentence.items[..found.whole.start]);
        let stands_alone = regex!(r"(\( ((C|I) (,|;) )*|C \) , )$").is_match(&before)
            || role == Role::Constraint
                && regex!(r"(^|guaranteed that|that is ,|in other words ,|V \. V \.( ,)?)( for (any|each|every) [a-z]+( ,)?)? $")
                    .is_match(&before);
        let choices = sentence.group(&found, "choices");
        if stands_alone
            && !is_conditional(&before)
            && choices.iter().all(|it| !it.is_read)
            && let Some(condition) = combined(choices)
        {
            findings.push(Finding { fact: Fact::Condition(condition), is_guess: false });
            for item in &mut sentence.items[found.whole] {
                item.is_read = true;
            }
        }
    }
    findings
}

/// `If a_i != -1 and a_j != -1, then a_i != a_j`, in either order.
fn distinct_but_one(sentence: &mut Sentence) -> Option<Finding> {
    let form = regex!(r"^ (if C (,|and) C (, )?(then )?C |C if C (,|and) C )([,.()I] |for )*$");
    if !form.is_match(&outline(&sentence.items)) {
        return None;
    }
    let (mut column, mut exceptions) = (None, Vec::new());
    for fact in chains(&sentence.items).flat_map(Chain::facts) {
        match fact {
            Fact::Distinct(mut all) => column = all.pop(),
            Fact::Condition(Expr::Comparison(left, rest)) if rest[0].0 == Operator::Unequal => {
                exceptions.push((Variable::from_expr(&left.node)?.name, rest[0].1.clone()));
            }
            _ => return None,
        }
    }
    exceptions.dedup();
    let [(name, value)] = <[_; 1]>::try_from(exceptions)
        .ok()
        .filter(|it| column.is_some_and(|column| column.name == it[0].0))?;
    for item in &mut sentence.items {
        item.is_read = true;
    }
    let arguments = vec![Expr::Name(name).into()];
    let call = Call { function: Function::Distinct, arguments, exception: Some(value) };
    Some(Finding { fact: Fact::Condition(Expr::Call(Box::new(call))), is_guess: false })
}

/// "where n = 2^p", which other constraints may then use.
fn definitions(sentence: &mut Sentence) -> Vec<Finding> {
    let form = pattern!(r"where (C |V (\( [^()]*\) )?(is equal to|equals) E )([.,)] |$)");
    let mut findings = Vec::new();
    for found in sentence.matches(form) {
        let items = &mut sentence.items[found.whole];
        let equation = match chains(items).next() {
            Some(chain) => {
                chain.condition().filter(|_| chain.is_equation() && chain.assignment().is_none())
            }
            None => {
                items[1].expr().zip(items.iter().rev().find_map(Item::expr)).map(|(name, value)| {
                    Expr::Comparison(Box::new(name.into()), vec![(Operator::Equal, value.into())])
                })
            }
        };
        if let Some(equation) = equation.filter(
            |it| matches!(it, Expr::Comparison(left, _) if matches!(left.node, Expr::Name(_))),
        ) {
            findings.push(Finding { fact: Fact::Condition(equation), is_guess: false });
            for item in items {
                item.is_read = true;
            }
        }
    }
    findings
}

/// `x = 0 or x = 1`, and `x = -1, 1`.
fn choices(sentence: &mut Sentence, form: &Regex) -> Vec<Finding> {
    let mut findings = Vec::new();
    for found in sentence.matches(form) {
        let items = &mut sentence.items[found.whole];
        if items[0].is_read {
            continue;
        }
        let (mut variables, mut values) = (Vec::new(), Vec::new());
        for item in &*items {
            match &item.meaning {
                Meaning::Chain(chain) => {
                    let (variable, value) = chain.assignment().unzip();
                    variables.push(variable);
                    values.extend(value);
                }
                Meaning::Expression(value) => values.push(value.to_string()),
                _ => {}
            }
        }
        variables.dedup();
        let facts = match &variables[..] {
            [Some(variable)] => Some(vec![Fact::OneOf { variable: variable.clone(), values }]),
            [Some(variable), None] | [None, Some(variable)] => {
                range_of(variable, items).map(|bounds| {
                    [bounds, vec![Fact::OneOf { variable: variable.clone(), values }]].concat()
                })
            }
            _ => distinct_rows(items).map(|fact| vec![fact]),
        };
        if let Some(facts) = facts {
            findings.extend(facts.into_iter().map(|fact| Finding { fact, is_guess: false }));
            for item in items {
                item.is_read = true;
            }
        }
    }
    findings
}

/// The bounds in `x = -1 or 1 <= x <= n`.
fn range_of(variable: &Variable, items: &[Item]) -> Option<Vec<Fact>> {
    let mut chains = items.iter().filter_map(|item| match &item.meaning {
        Meaning::Chain(chain) if chain.assignment().is_none() => Some(chain),
        _ => None,
    });
    let chain = chains.next().filter(|it| it.inner_variables() == [variable.clone()])?;
    let is_choice = chains.next().is_none() && outline(items).starts_with(" C or C ");
    let is_own = |fact: &Fact| matches!(fact, Fact::Bound { variable: it, .. } if it == variable);
    is_choice.then(|| chain.facts().into_iter().filter(is_own).collect())
}

/// `x_i != x_j or y_i != y_j`.
fn distinct_rows(items: &[Item]) -> Option<Fact> {
    let mut columns = Vec::new();
    for item in items {
        match &item.meaning {
            Meaning::Chain(chain) => match &chain.facts()[..] {
                [Fact::Distinct(column)] => columns.extend_from_slice(column),
                _ => return None,
            },
            _ if item.text == "," || item.expr().is_some() => return None,
            _ => {}
        }
    }
    Some(Fact::Distinct(columns))
}

/// Whether what follows this outline holds only in some cases.
pub fn is_conditional(before: &str) -> bool {
    pattern!("(if|when|unless) [^I]|otherwise ").is_match(before)
}
