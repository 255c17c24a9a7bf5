//! Reads constraints that are put in words. Each rule is a pattern over a sentence's outline, and
//! a function that makes facts of a match or declines it.

mod cases;
mod counts;
mod distinct;
mod divisors;
mod graphs;
mod numbers;
mod sequences;
mod spelling;
mod strings;
mod totals;
mod values;

use std::cell::Cell;
use std::sync::LazyLock;

use regex_lite::Regex;

use super::comparisons::is_conditional;
use super::facts::{Bound, Fact, Variable};
use super::sentence::{Item, Match, Meaning, Sentence, outline, outline_pattern};

type Read = fn(&Phrase) -> Option<Vec<Fact>>;
type Rule = (&'static str, Read);

/// The first rule that reads a range or an alphabet keeps it.
static RULES: LazyLock<Vec<(Regex, Read)>> = LazyLock::new(|| {
    let rules = [
        totals::RULES,
        cases::RULES,
        strings::RULES,
        spelling::RULES,
        graphs::RULES,
        counts::RULES,
        sequences::RULES,
        distinct::RULES,
        numbers::RULES,
        divisors::RULES,
        values::RULES,
    ];
    rules.concat().into_iter().map(|(pattern, read)| (outline_pattern(pattern), read)).collect()
});

pub struct Finding {
    pub fact: Fact,
    pub is_guess: bool,
}

/// What "the numbers" or "the string" stands for.
#[derive(Default)]
pub struct Topic {
    numbers: Vec<Variable>,
    strings: Vec<Variable>,
}

/// A match of a rule.
struct Phrase<'a> {
    sentence: &'a Sentence,
    found: &'a Match,
    topic: &'a Topic,
    is_guess: Cell<bool>,
    /// The rule has read the chains in the match too.
    takes_chains: Cell<bool>,
}

pub fn read(sentence: &mut Sentence, topic: &mut Topic) -> Vec<Finding> {
    strings::merge_alphabets(sentence);
    numbers::merge_ranges(sentence);
    topic.follow(sentence);
    let mut findings = Vec::new();
    for (pattern, read) in RULES.iter() {
        for found in sentence.matches(pattern) {
            let (is_guess, takes_chains) = Default::default();
            let phrase = Phrase { sentence, found: &found, topic, is_guess, takes_chains };
            if phrase.is_taken() || phrase.is_denied() {
                continue;
            }
            let Some(facts) = read(&phrase) else { continue };
            let is_guess = phrase.is_guess.get() || is_conditional(&phrase.before());
            let takes_chains = phrase.takes_chains.get();
            for item in &mut sentence.items[found.whole] {
                item.is_read |= match item.meaning {
                    Meaning::Chain(_) => takes_chains,
                    Meaning::Word => is_expressed(&item.text, &facts),
                    _ => true,
                };
            }
            findings.extend(facts.into_iter().map(|fact| Finding { fact, is_guess }));
        }
    }
    findings
}

/// A pattern may pass over a word that restricts the input. That does not read it.
fn is_expressed(word: &str, facts: &[Fact]) -> bool {
    let expresses: fn(&Fact) -> bool = match &*word.to_lowercase() {
        "distinct" | "different" | "unique" => |fact| {
            !matches!(
                fact,
                Fact::Bound { .. } | Fact::Size { .. } | Fact::Filter { .. } | Fact::Sorted { .. }
            )
        },
        "even" | "odd" | "prime" => |fact| !matches!(fact, Fact::Bound { .. } | Fact::Distinct(_)),
        "positive" | "non-negative" | "nonnegative" => |fact| !matches!(fact, Fact::Distinct(_)),
        "sorted" | "increasing" | "decreasing" => {
            |fact| matches!(fact, Fact::Sorted { .. } | Fact::Condition(_))
        }
        _ => return true,
    };
    facts.iter().any(expresses)
}

impl Topic {
    fn follow(&mut self, sentence: &Sentence) {
        let named = |pattern| {
            let found = sentence.matches(pattern).into_iter();
            let mut named = found.filter(|it| sentence.group(it, "counted").is_empty());
            named.next().map(|found| variables(sentence.group(&found, "names")))
        };
        let starts_line = pattern!("(lines?|follows?) ").is_match(&outline(&sentence.items));
        let numbers = pattern!(
            r"(integers?|numbers?|array|sequence|permutation) (: |, |— )?(?<names>{VARIABLES})
            (?<counted>(\S+ )?(integers|numbers) )?"
        );
        let bounded = sentence.items.iter().find_map(|item| match &item.meaning {
            Meaning::Chain(chain) => Some(chain.inner_variables()),
            _ => None,
        });
        let subject = pattern!(
            r"{ALL}(?<names>{VARIABLES})(\( I \) )?(is|are|consists?|contains?|has|have|will|each) "
        );
        let first = sentence.matches(subject).into_iter().next().filter(|found| {
            regex!(r"(^|that|,|where|and) $")
                .is_match(&outline(&sentence.items[..found.whole.start]))
        });
        let strings = pattern!(
            r"(strings?|words?|characters|letters) (: |, |— )?(?<names>{VARIABLES})
        (?<counted>characters |letters )?"
        );
        let strings = named(strings).or(first.map(|it| variables(sentence.group(&it, "names"))));
        for (known, new) in
            [(&mut self.numbers, named(numbers).or(bounded)), (&mut self.strings, strings)]
        {
            if new.is_some() || starts_line {
                *known = new.unwrap_or_default();
            }
        }
    }
}

fn variables(items: &[Item]) -> Vec<Variable> {
    items.iter().filter_map(Item::variable).cloned().collect()
}

/// Each of `variables`, or one `None` if there are none.
fn each_or_unnamed(variables: Vec<Variable>) -> Vec<Option<Variable>> {
    if variables.is_empty() { vec![None] } else { variables.into_iter().map(Some).collect() }
}

impl Phrase<'_> {
    fn items(&self) -> &[Item] {
        &self.sentence.items[self.found.whole.clone()]
    }

    fn group(&self, name: &str) -> &[Item] {
        self.sentence.group(self.found, name)
    }

    fn before(&self) -> String {
        outline(&self.sentence.items[..self.found.whole.start])
    }

    fn after(&self) -> String {
        outline(&self.sentence.items[self.found.whole.end..])
    }

    /// Whether the match itself has this pattern in it.
    fn says(&self, pattern: &Regex) -> bool {
        pattern.is_match(&outline(self.items()))
    }

    fn group_says(&self, name: &str, pattern: &Regex) -> bool {
        pattern.is_match(&outline(self.group(name)))
    }

    /// The one sequence that is named, or else that the sentences before spoke of.
    fn sequence(&self, named: Vec<Variable>) -> Option<Variable> {
        let topic =
            self.topic.numbers.iter().filter(|it| !it.indices.is_empty()).cloned().collect();
        <[_; 1]>::try_from(if named.is_empty() { topic } else { named }).ok().map(|[it]| it)
    }

    /// Whether no words before the match can narrow its subject.
    fn starts_clause(&self) -> bool {
        let start =
            regex!(r"(^|guaranteed( that)?|(assume|note|and|also|,) that|and|also|[,;:(—]) $");
        let before = self.before();
        start.is_match(&before) && !pattern!("(for (each|every|all|any)|there) ").is_match(&before)
    }

    /// Whether no words after the match can narrow what it says.
    fn ends_clause(&self) -> bool {
        regex!(r"^ ($|[.,;()—] |and )").is_match(&self.after())
    }

    fn sentence_says(&self, pattern: &Regex) -> bool {
        pattern.is_match(&outline(&self.sentence.items))
    }

    fn is_taken(&self) -> bool {
        let is_merged = |it: &&Item| matches!(it.meaning, Meaning::Range(_) | Meaning::Alphabet(_));
        self.items().iter().all(|it| it.is_read)
            || self.items().iter().rfind(is_merged).is_some_and(|it| it.is_read)
    }

    /// Whether the words before it negate it, make it a premise, or leave it open.
    fn is_denied(&self) -> bool {
        let denial = pattern!(
            r"(not|isn't|aren't|necessarily|may|can|might|possibly|if|whether|no|non -|or)_
            ((be|an?|the|all|pairwise|always|have|to|contains?|strictly|guaranteed|that|given|graph
        |is|are) )*$"
        );
        denial.is_match(&self.before())
    }

    /// The variables of the group `names`, unless they only end a longer subject such as "the sum
    /// of a and b".
    fn subject(&self) -> Option<Vec<Variable>> {
        let is_part = pattern!(
            r"(of|in|between|from|to|than|by|with|among|adjacent|consecutive|neighbou?ring|V and|V ,|(number|amount|sum) of [a-z-]+) $"
        );
        (!is_part.is_match(&self.before())).then(|| variables(self.group("names")))
    }

    /// The group `amount`: a range in words, or one value.
    fn bounds(&self) -> Option<Vec<Bound>> {
        let amount = self.group("amount").first()?;
        match &amount.meaning {
            Meaning::Range(bounds) => Some(bounds.clone()),
            _ => Some(Bound::exactly(&amount.expr()?).into()),
        }
    }
}
