//! Reads constraints that are put in words. Each rule is a pattern over a sentence's outline, and
//! a function that makes facts of a match or declines it.

mod alphabets;
mod cases;
mod counts;
mod distinct;
mod divisors;
mod elements;
mod equality;
mod glossary;
mod graphs;
mod letters;
mod numbers;
mod points;
mod sequences;
mod spelling;
mod strings;
mod terms;
mod totals;
mod values;

use std::cell::Cell;
use std::sync::LazyLock;

use regex_lite::Regex;

use super::comparisons::is_conditional;
use super::facts::{Bound, Fact, Side, Variable};
use super::numerals::cardinal;
use super::sentence::{Item, Match, Meaning, Sentence, outline, outline_pattern};
use super::tokens::Names;
use glossary::Glossary;

type Read = fn(&Phrase) -> Option<Vec<Fact>>;
type Rule = (&'static str, Read);

/// How often a rule starts again within a sentence, in a later clause of a match that it declined.
const MOST_RESTARTS: usize = 3;

/// The first rule that reads a range or an alphabet keeps it.
static RULES: LazyLock<Vec<(Regex, Read)>> = LazyLock::new(|| {
    let rules = [
        totals::RULES,
        cases::RULES,
        strings::RULES,
        spelling::RULES,
        letters::RULES,
        graphs::RULES,
        counts::RULES,
        elements::RULES,
        equality::RULES,
        points::RULES,
        sequences::RULES,
        distinct::RULES,
        numbers::RULES,
        divisors::RULES,
        values::RULES,
        elements::LAST_RULES,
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
    /// Those that any sentence has called a string.
    all_strings: Vec<Variable>,
    glossary: Glossary,
}

/// A match of a rule.
struct Phrase<'a> {
    sentence: &'a Sentence,
    found: &'a Match,
    topic: &'a Topic,
    names: &'a Names,
    is_guess: Cell<bool>,
    /// The rule has read the chains in the match too.
    takes_chains: Cell<bool>,
}

pub fn read(sentence: &mut Sentence, topic: &mut Topic, names: &Names) -> Vec<Finding> {
    alphabets::merge_alphabets(sentence);
    numbers::merge_arithmetic(sentence);
    numbers::merge_ranges(sentence);
    topic.follow(sentence);
    let mut findings = apply_rules(sentence, topic, names);
    let is_guess = terms::resolve_nouns(sentence, topic);
    if terms::resolve_quantities(sentence, topic) || is_guess {
        numbers::merge_ranges(sentence);
        for found in apply_rules(sentence, topic, names) {
            if findings.iter().all(|known| known.fact != found.fact) {
                findings.push(Finding { is_guess: found.is_guess || is_guess, ..found });
            }
        }
    }
    findings
}

fn apply_rules(sentence: &mut Sentence, topic: &Topic, names: &Names) -> Vec<Finding> {
    let mut findings = Vec::new();
    for (pattern, read) in RULES.iter() {
        let (mut waiting, mut restarts) = (sentence.matches(pattern).into_iter(), 0);
        while let Some(found) = waiting.next() {
            if let Some(new) = apply(*read, sentence, &found, topic, names) {
                findings.extend(new);
            } else if restarts < MOST_RESTARTS
                && let Some(joint) = second_clause(&sentence.items, &found)
            {
                waiting = sentence.matches_from(pattern, joint).into_iter();
                restarts += 1;
            }
        }
    }
    findings
}

/// The item after an "and" in the match that joins two clauses.
fn second_clause(items: &[Item], found: &Match) -> Option<usize> {
    let ends_clause = |at: usize| {
        let mut clause = items[..at].iter().rev().take_while(|it| it.text != "that");
        clause.any(|it| regex!("^(is|are|be|has|have|do|does|contains?)$").is_match(&it.text))
    };
    found.whole.clone().find(|&at| items[at].text == "and" && ends_clause(at)).map(|at| at + 1)
}

/// Marks what the rule reads. `None` if it declines the match.
fn apply(
    read: Read,
    sentence: &mut Sentence,
    found: &Match,
    topic: &Topic,
    names: &Names,
) -> Option<Vec<Finding>> {
    let (is_guess, takes_chains) = Default::default();
    let phrase = Phrase { sentence, found, topic, names, is_guess, takes_chains };
    if phrase.is_taken() || phrase.is_denied() {
        return None;
    }
    let facts = read(&phrase)?;
    let is_guess = phrase.is_guess.get() || is_conditional(&phrase.before());
    let takes_chains = phrase.takes_chains.get();
    for item in &mut sentence.items[found.whole.clone()] {
        item.is_read |= match item.meaning {
            Meaning::Chain(_) => takes_chains,
            Meaning::Word => is_expressed(&item.text, &facts),
            _ => true,
        };
    }
    Some(facts.into_iter().map(|fact| Finding { fact, is_guess }).collect())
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
        "positive" | "non-negative" => |fact| !matches!(fact, Fact::Distinct(_)),
        "sorted" | "increasing" | "decreasing" => {
            |fact| matches!(fact, Fact::Sorted { .. } | Fact::Condition(_))
        }
        _ => return true,
    };
    facts.iter().any(expresses)
}

impl Topic {
    /// Before a sentence that does not go on from the last.
    pub fn forget(&mut self) {
        self.numbers.clear();
        self.strings.clear();
    }

    /// The one array or column that was spoken of.
    fn sequence(&self) -> Option<Variable> {
        only(self.numbers.iter().filter(|it| !it.indices.is_empty()).cloned().collect())
    }

    fn follow(&mut self, sentence: &Sentence) {
        self.glossary.learn(sentence);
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
        let strings = named(strings);
        for string in strings.iter().flatten() {
            if self.all_strings.iter().all(|known| known.name != string.name) {
                self.all_strings.push(string.clone());
            }
        }
        let strings = strings.or(first.map(|it| variables(sentence.group(&it, "names"))));
        for (known, new) in
            [(&mut self.numbers, named(numbers).or(bounded)), (&mut self.strings, strings)]
        {
            if new.is_some() || starts_line {
                *known = new.unwrap_or_default();
            }
        }
    }
}

fn only(variables: Vec<Variable>) -> Option<Variable> {
    <[_; 1]>::try_from(variables).ok().map(|[it]| it)
}

fn variables(items: &[Item]) -> Vec<Variable> {
    items.iter().filter_map(Item::variable).cloned().collect()
}

/// The bounds that these words start with: a range, "at least two", "exactly k" or "twice".
fn quantity(items: &[Item]) -> Option<Vec<Bound>> {
    let mut side = None;
    for item in items {
        let limit = match (&item.meaning, &*item.text.to_lowercase()) {
            (Meaning::Range(bounds), _) => return Some(bounds.clone()),
            (_, word @ ("least" | "most" | "more")) => {
                side = Some(if word == "least" { Side::Lower } else { Side::Upper });
                continue;
            }
            (_, "once") => 1.into(),
            (_, "twice") => 2.into(),
            (_, word) if let Some(limit) = item.expr().or(cardinal(word).map(Into::into)) => limit,
            _ => continue,
        };
        let bounds = Bound::exactly(&limit).into_iter();
        return Some(bounds.filter(|it| side.is_none_or(|side| it.side == side)).collect());
    }
    None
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
        if named.is_empty() { self.topic.sequence() } else { only(named) }
    }

    /// The variables that "them" stands for: those before it in the sentence, or else the topic.
    fn antecedent(&self) -> Vec<Variable> {
        let mut named = variables(&self.sentence.items[..self.found.whole.start]);
        named.retain(|it| {
            self.topic.numbers.contains(it) || !self.sentence_says(pattern!("(integers|numbers) "))
        });
        if named.is_empty() { self.topic.numbers.clone() } else { named }
    }

    /// Whether the match is a whole clause.
    fn is_clause(&self) -> bool {
        self.starts_clause() && self.ends_clause()
    }

    /// Whether no words before the match can narrow its subject.
    fn starts_clause(&self) -> bool {
        let start =
            regex!(r"(^|guar[a-z]+d( that)?|(assume|note|and|also|,) that|and|also|but|[,;:(—]) $");
        let before = self.before();
        start.is_match(&before) && !pattern!("(for (each|every|all|any)|there) ").is_match(&before)
    }

    /// Whether no words after the match can narrow what it says.
    fn ends_clause(&self) -> bool {
        regex!(r"^ ($|[.,;()—!] |and |but )").is_match(&self.after())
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
            r"(not|necessarily|may|can|might|possibly|if|whether|no|non -|or)_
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
