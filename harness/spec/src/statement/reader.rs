//! Decides which sentences speak about the input, and collects what they say.

use std::collections::HashSet;

use regex_lite::Regex;

use super::facts::{Bound, Constraint, Fact, Reading, Variable};
use super::numerals::ordinal;
use super::phrases::{self, Finding, Topic};
use super::sections::Sections;
use super::sentence::Sentence;
use super::tokens::Names;
use super::unnamed::Unnamed;
use super::{comparisons, suggestions, unread};
use crate::syntax::GraphProperty;

/// What a sentence is taken to be, unless its own words say more.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Constraint,
    /// A sentence of the input section, which is a constraint unless it describes something.
    Input,
    Description,
}

struct Reader<'a> {
    names: &'a Names,
    was_flat: bool,
    topic: Topic,
    reading: Reading,
}

pub fn read(sections: Sections, was_flat: bool) -> Reading {
    let names = &Names::of(&sections.input, &sections.formats);
    let mut reader =
        Reader { names, was_flat, topic: Topic::default(), reading: Reading::default() };
    for text in &sections.constraints {
        reader.read(text, Role::Constraint);
    }
    reader.topic.forget();
    let mut role = Role::Input;
    for text in &sections.input {
        reader.read(text, role);
        // A list of guarantees follows.
        if text.ends_with(':') && unread::is_guarantee(text) {
            role = Role::Constraint;
        }
    }
    let mut seen: HashSet<_> = sections.input.iter().chain(&sections.constraints).collect();
    for text in sections.story.iter().chain(&sections.output).filter(|text| seen.insert(text)) {
        reader.topic.forget();
        let says_some = regex!(r"^There (is|are) at least [^,]* in the (given|input)\b");
        if (unread::is_guarantee(text) || says_some.is_match(text))
            && !unread::is_consequence(text)
            && !unread::is_rule_of_play(text)
        {
            reader.read(text, Role::Description);
        } else if sections.constraints.is_empty() && !sections.output.contains(text) {
            reader.read_story(text);
        }
    }
    reader.read_tree(&sections);
    let suggestions = suggestions::find(sections.output.iter().chain(&sections.story));
    let mut formats = sections.formats;
    formats.extend(queries(sections.story.iter().chain(&sections.input)));
    Reading { input: sections.input, formats, suggestions, ..reader.reading }
}

/// The kinds of query that start a sentence, as in `1 l r: add ...`, each as a block of its own.
fn queries<'a>(sentences: impl Iterator<Item = &'a String>) -> Vec<Vec<String>> {
    let mut seen = HashSet::new();
    let drawn = sentences.filter_map(|text| drawn_query(text));
    let blocks: Vec<_> =
        drawn.filter(|it| seen.insert(*it)).map(|it| vec![it.to_owned()]).collect();
    if blocks.len() > 1 { blocks } else { Vec::new() }
}

fn drawn_query(text: &str) -> Option<&str> {
    let query = regex!(
        r#"^(?:Type \d: )?["`]*((?:\d|[A-Za-z]+|[-+?!])(?: [A-Za-z]{1,3}(?:_\w)?)*)(?:["`]+ ?[-—:(]| ?[—:(]| - )"#
    );
    let line = query.captures(text)?.get(1)?.as_str();
    let is_marked = text.contains(&format!("{line}`")) || text.contains(&format!("{line}\""));
    (is_marked || regex!(r"^[\d+?!-] ").is_match(line)).then_some(line)
}

impl Reader<'_> {
    fn read(&mut self, text: &str, role: Role) {
        if regex!(r"^(It is|It's) not guaranteed|\b(in|[Ff]or|In) hacks\b|%I64d").is_match(text) {
            return;
        }
        let Some(mut sentence) = Sentence::parse(text, self.names) else {
            return self.add_unread(text);
        };
        let is_claim =
            unread::is_guarantee(text) || role == Role::Input && unread::says_holds(text);
        let role = if is_claim { Role::Constraint } else { role };
        let mut findings = comparisons::read(&mut sentence, role);
        findings.extend(phrases::read(&mut sentence, &mut self.topic, self.names));
        self.add(text, findings);
        if unread::remains(&sentence, role) {
            self.add_unread(text);
        }
    }

    /// A story mostly speaks of other things than the input. It counts where it says what is
    /// given, where it bounds a variable that the input section does not, and in the brackets that
    /// follow a drawn query.
    fn read_story(&mut self, text: &str) {
        let is_given =
            regex!(r"^(You(?: are|'re| will be) given|Given|You have an?|There is an?) ")
                .is_match(text);
        let says_distinct = regex!(
            r"\b(are (all |pairwise )*(distinct|different|unique)|[Nn]o two|at (distinct|different) (points|positions))\b"
        );
        let says_distinct = says_distinct.is_match(text) && !unread::is_about_task(text);
        let says_graph = regex!(
            r"(?i)\b((at most|more than) one|any other|every other|itself|self-loops|multiple (edges|roads))\b"
        );
        let says_graph = says_graph.is_match(text) && !unread::is_about_task(text);
        let bounds_query = drawn_query(text).is_some_and(|line| {
            text.split_once(line).is_some_and(|it| regex!(r#"^["`]* ?\("#).is_match(it.1))
        });
        if !is_given && !says_distinct && !says_graph && !bounds_query && !text.contains('<') {
            return;
        }
        let Some(mut sentence) = Sentence::parse(text, self.names) else { return };
        let mut findings = comparisons::read(&mut sentence, Role::Description);
        findings.retain_mut(|it| {
            if it.is_guess || self.is_new_bound(&it.fact) {
                return !it.is_guess;
            }
            it.is_guess = true;
            bounds_query || self.orders_rows(&it.fact) && !unread::is_about_task(text)
        });
        if is_given {
            let mut given = phrases::read(&mut sentence, &mut self.topic, self.names);
            given.retain(|it| !it.is_guess && self.is_new(&it.fact));
            findings.extend(given);
        } else if says_distinct || says_graph {
            // The story may mean something that is not the input, but a narrower spec does no harm.
            let told = phrases::read(&mut sentence, &mut self.topic, self.names)
                .into_iter()
                .map(|it| it.fact);
            let told = told.filter(|fact| is_structure(fact, text) && self.is_new(fact));
            findings.extend(told.map(|fact| Finding { fact, is_guess: true }));
        }
        self.add(text, findings);
        let is_known =
            self.facts().any(|it| matches!(it, Fact::Distinct(_) | Fact::Permutation { .. }));
        if !is_known && (says_distinct || is_given && unread::names_structure(&sentence))
            || is_given && (unread::names_graph_class(&sentence) || unread::limits_each(&sentence))
        {
            self.add_unread(text);
        }
    }

    /// With a tree anywhere in the story, `n-1` lines of edges are that tree.
    fn read_tree(&mut self, sections: &Sections) {
        let says = |pattern: &Regex| sections.input.iter().any(|text| pattern.is_match(text));
        if says(regex!(r"\b[nN] ?- ?1\)? (lines|rows)"))
            && says(regex!(r"\bedges?\b"))
            && self.is_new(&Fact::Tree)
            && let Some(text) =
                sections.story.iter().find(|it| regex!(r"(?i)\btree\b").is_match(it))
        {
            self.add(text, vec![Finding { fact: Fact::Tree, is_guess: false }]);
        }
    }

    fn facts(&self) -> impl Iterator<Item = &Fact> {
        self.reading.constraints.iter().map(|constraint| &constraint.fact)
    }

    fn is_new_bound(&self, fact: &Fact) -> bool {
        let Fact::Bound { variable, bound } = fact else { return false };
        let is_same = |known: &Fact| {
            matches!(known, Fact::Bound { variable: other, bound: old }
                if other.name == variable.name && old.side == bound.side)
        };
        self.names.mentions(&variable.name) && !self.facts().any(is_same)
    }

    /// Whether it compares two columns of the input in successive rows, as `r_i < l_{i+1}` does.
    fn orders_rows(&self, fact: &Fact) -> bool {
        let Fact::Bound { variable, bound } = fact else { return false };
        let Some(other) = Variable::from_expr(&bound.limit) else { return false };
        let indices = [&variable.indices[..], &other.indices].concat().join(" ");
        regex!(r"^(i i[+-]1|i[+-]1 i)$").is_match(&indices)
            && [variable, &other].iter().all(|it| self.names.mentions(&it.name))
            && self.facts().all(|known| known != fact)
    }

    /// Whether the input section has nothing of this kind to say.
    fn is_new(&self, fact: &Fact) -> bool {
        let is_same_kind = |known| std::mem::discriminant(known) == std::mem::discriminant(fact);
        match fact {
            Fact::Bound { .. } | Fact::Size { variable: None, .. } => false,
            Fact::Graph(_) => self.facts().all(|known| known != fact),
            // Positions and heights may each be distinct.
            Fact::Distinct(subjects) if is_unnamed(subjects) => self.facts().all(|known| {
                !matches!(known, Fact::Distinct(old) if old == subjects || !is_unnamed(old))
            }),
            _ => !self.facts().any(is_same_kind),
        }
    }

    fn add(&mut self, text: &str, findings: Vec<Finding>) {
        // `2n` may have been `2^n`.
        let is_restored = self.was_flat && regex!(r"[\^/]|\b2[a-zA-Z]\b").is_match(text);
        let query_kind = query_kind(text);
        self.reading.constraints.extend(findings.into_iter().map(|Finding { fact, is_guess }| {
            let is_flat = is_restored && has_limit(&fact) && !is_sure_power(&fact, text);
            let is_plain_bound = !is_flat && matches!(fact, Fact::Bound { .. });
            Constraint {
                is_guess: is_guess || is_flat,
                query_kind: query_kind.clone().filter(|_| is_plain_bound),
                fact,
                sentence: text.into(),
            }
        }));
    }

    fn add_unread(&mut self, text: &str) {
        if self.reading.unread.iter().all(|known| known != text) {
            self.reading.unread.push(text.into());
        }
    }
}

/// The 1 of "If t = 1, ..." and of "For each query of the first kind, ...".
fn query_kind(text: &str) -> Option<String> {
    let premise = regex!(
        r"(?x)^(?:If|When)\ \S+\ ?(?:=|is|equals)\ ?(\d+)\b
        |^(?:For|In)\ (?:[a-z]+\ )?(?:quer(?:y|ies)|operations?)\ of\ (?:the\ )?(?:type\ `?(\d+)|(\S+)\ (?:kind|type))"
    );
    let word = premise.captures(text)?.iter().skip(1).flatten().next()?;
    ordinal(word.as_str()).map(|kind| kind.to_string())
}

fn is_unnamed(subjects: &[Variable]) -> bool {
    subjects.first().is_some_and(|it| Unnamed::called(&it.name).is_some())
}

fn is_structure(fact: &Fact, text: &str) -> bool {
    match fact {
        Fact::Graph(GraphProperty::Simple | GraphProperty::Connected) => true,
        Fact::Distinct(subjects) => {
            let is_clear = |it: &Variable| match Unnamed::called(&it.name) {
                None | Some(Unnamed::Points) => true,
                Some(subject) => subject == Unnamed::Attribute && text.starts_with("No two"),
            };
            !subjects.is_empty() && subjects.iter().all(is_clear)
        }
        _ => false,
    }
}

/// Nobody means 210 by `2⋅105`, or 109 by `−109≤x≤109`.
fn is_sure_power(fact: &Fact, text: &str) -> bool {
    let (Fact::Bound { bound: Bound { limit, .. }, .. }
    | Fact::Size { bound: Bound { limit, .. }, .. }
    | Fact::Total { limit, .. }) = fact
    else {
        return false;
    };
    let Ok(value) = limit.to_string().parse::<f64>() else { return false };
    let power = regex!(r"(?:(\d+(?:\.\d+)?) ?\* ?|(?:^|[(,]|and|from|between) ?-)10\^\{?(\d+)");
    power.captures_iter(text).any(|found| {
        let factor = found.get(1).map_or("1", |it| it.as_str());
        format!("{factor}e{}", &found[2]).parse() == Ok(value.abs())
    })
}

/// Whether a restored power or fraction can be part of it.
fn has_limit(fact: &Fact) -> bool {
    match fact {
        Fact::Bound { bound, .. } | Fact::Size { bound, .. } => {
            let limit = bound.limit.to_string();
            limit.contains(['^', '/', '*']) || regex!(r"\de\d|000$").is_match(&limit)
        }
        Fact::Total { .. } | Fact::Condition(_) => true,
        _ => false,
    }
}
