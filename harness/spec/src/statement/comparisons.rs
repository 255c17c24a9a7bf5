//! Reads the chains of a sentence, as far as the words round them say that they always hold.

use super::facts::{Fact, Variable};
use super::phrases::Finding;
use super::reader::Role;
use super::sentence::{Item, Meaning, Sentence, outline};

pub fn read(sentence: &mut Sentence, role: Role) -> Vec<Finding> {
    let mut findings = choices(sentence);
    for at in 0..sentence.items.len() {
        let Item { meaning: Meaning::Chain(chain), is_read: false, .. } = &sentence.items[at]
        else {
            continue;
        };
        let (before, after) = (outline(&sentence.items[..at]), outline(&sentence.items[at + 1..]));
        let is_premise = pattern!(r"(if|when|unless|whether) (\S+ ){0,2}((C|I) (and|or) )*$")
            .is_match(&before)
            && !before.ends_with("( ");
        let is_in_brackets = regex!(r"\( ((C|I) (,|;|and) )*$").is_match(&before);
        let is_explained = regex!(r"^ (if|when|means?|denotes?|for|then) ").is_match(&after);
        let is_definition = chain.is_equation()
            && role == Role::Description
            && (!is_in_brackets || is_explained || before.contains(" — "));
        if is_premise || is_definition {
            // It describes the input, unless the whole sentence is a constraint.
            sentence.items[at].is_read = role == Role::Description;
            continue;
        }
        let is_one_of_many = before.ends_with(" or ")
            || chain.is_equation() && after.starts_with(" , N ")
            || regex!(r"^ (, )?or |for (some|at least|exactly)").is_match(&after)
            || pattern!(r"(there|exists?|no|some|number of|at least one) .*(such that|with|where|satisfying|for which) (C and )?$").is_match(&before);
        // In "the sum of n <= 9", the chain lacks the start of its first term.
        let is_partial =
            pattern!("(sum|product|lengths?|number|size|values?) of (all )?$").is_match(&before);
        if is_one_of_many || is_partial {
            continue;
        }
        let is_guess = is_conditional(&before) || regex!(r"^ (, )?(if|when) [^I]").is_match(&after);
        findings.extend(chain.facts().into_iter().map(|fact| Finding { fact, is_guess }));
        sentence.items[at].is_read = true;
    }
    findings
}

/// `x = 0 or x = 1`, and `x = -1, 1`.
fn choices(sentence: &mut Sentence) -> Vec<Finding> {
    let mut findings = Vec::new();
    for found in sentence.matches(pattern!(r"C ((, |or |, or )[CN] )+(\) |\. |\( I |$)")) {
        let items = &mut sentence.items[found.whole];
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
