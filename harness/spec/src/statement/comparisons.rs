//! Reads the chains of a sentence, as far as the words round them say that they always hold.

use super::phrases::Finding;
use super::reader::Role;
use super::sentence::{Meaning, Sentence, outline};

pub fn read(sentence: &mut Sentence, role: Role) -> Vec<Finding> {
    let mut findings = Vec::new();
    for at in 0..sentence.items.len() {
        let Meaning::Chain(chain) = &sentence.items[at].meaning else { continue };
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
            || regex!(r"^ (, )?or |for (some|at least|exactly)").is_match(&after)
            || pattern!(r"(there|exists?|no|some|number of|at least one) .*(such that|with|where|satisfying|for which) (C and )?$").is_match(&before);
        if is_one_of_many {
            continue;
        }
        let is_guess = is_conditional(&before) || regex!(r"^ (, )?(if|when) [^I]").is_match(&after);
        findings.extend(chain.facts().into_iter().map(|fact| Finding { fact, is_guess }));
        sentence.items[at].is_read = true;
    }
    findings
}

/// Whether what follows this outline holds only in some cases.
pub fn is_conditional(before: &str) -> bool {
    pattern!("(if|when|unless) [^I]|otherwise ").is_match(before)
}
