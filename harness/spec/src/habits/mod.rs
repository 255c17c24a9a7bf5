//! What all samples keep to, of the things that an unread sentence may demand and a spec cannot say.
//!
//! A sentence's key words choose the questions. One that the samples raise and never answer with
//! "no" is a habit. A habit may hold by chance, so it only ranks inputs, and forbids none.

mod case;
mod columns;
mod maps;
mod queries;
#[cfg(test)]
mod tests;
mod texts;

use std::collections::{HashMap, HashSet};

use crate::document::Document;
use crate::spec::Spec;
use case::Case;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Habit(Question);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Question {
    Columns(columns::Question),
    Map(maps::Question),
    Queries(queries::Question),
    Text(texts::Question),
    /// The single number at this index has a value that some sample shows.
    Shown(usize),
}

/// Each question that a case raises, with whether the case keeps to it.
type Answers = Vec<(Question, bool)>;
type Ask = fn(&Case) -> Answers;

pub struct Habits {
    topics: Vec<Ask>,
    kept: HashSet<Question>,
    /// The samples' values of each single number that an unread sentence names.
    shown: HashMap<usize, HashSet<i64>>,
}

impl Habits {
    pub fn new(spec: &Spec, samples: &[Document]) -> Self {
        let unread = spec.notes().iter().filter(|note| !note.is_guess());
        let text = unread.map(ToString::to_string).collect::<Vec<_>>().join(" ");
        let shown = named_values(spec, samples, &text);
        let mut habits = Self { topics: topics(&text.to_lowercase()), kept: HashSet::new(), shown };
        let answers: Answers = samples.iter().flat_map(|it| habits.answers(spec, it)).collect();
        habits.kept.extend(answers.iter().map(|it| it.0));
        for (broken, _) in answers.iter().filter(|it| !it.1) {
            habits.kept.remove(broken);
        }
        habits
    }

    pub fn broken_by(&self, spec: &Spec, input: &Document) -> HashSet<Habit> {
        let answers = self.answers(spec, input).into_iter();
        answers.filter(|it| !it.1 && self.kept.contains(&it.0)).map(|it| Habit(it.0)).collect()
    }

    fn answers(&self, spec: &Spec, input: &Document) -> Answers {
        let cases = if self.topics.is_empty() { Vec::new() } else { Case::all(spec, input) };
        let asked = cases.iter().flat_map(|case| self.topics.iter().flat_map(|ask| ask(case)));
        let singles = cases.iter().flat_map(|case| case.singles.iter().enumerate());
        let shown = singles.filter_map(|(index, (_, value))| {
            Some((Question::Shown(index), self.shown.get(&index)?.contains(value)))
        });
        asked.chain(shown).collect()
    }
}

/// Whatever a sentence demands of one number, the samples' values meet it.
fn named_values(spec: &Spec, samples: &[Document], unread: &str) -> HashMap<usize, HashSet<i64>> {
    let words: HashSet<_> = unread.split(|it: char| !it.is_alphanumeric() && it != '_').collect();
    let mut shown: HashMap<_, HashSet<_>> = HashMap::new();
    for case in samples.iter().flat_map(|sample| Case::all(spec, sample)) {
        for (index, &(name, value)) in case.singles.iter().enumerate() {
            // As a word, `a` is mostly the article.
            if words.contains(name) && !["", "a", "A"].contains(&name) {
                shown.entry(index).or_default().insert(value);
            }
        }
    }
    shown
}

fn topics(unread: &str) -> Vec<Ask> {
    let topics: [(&[&str], Ask); 12] = [
        // Every such note starts with this word.
        (&["unread"], |case| texts::contents(case, 1)),
        (&["two or more", "at least two"], |case| texts::contents(case, 2)),
        (
            &["quer", "event", "operation", "request", "command", "already", "longer", "moment"],
            queries::history,
        ),
        (&["reach", "path", "connected", "possible", "get to", "get from"], maps::connections),
        (&["degree", "adjacent to", "neighbo"], maps::degrees),
        (
            &["distinct", "different", "unique", "no two", "twice", "once", "self"],
            columns::shared_values,
        ),
        (
            &["obtain", "subseq", "substr", "anagram", "permut", "rearrang", "among", "one of the"],
            columns::inclusions,
        ),
        (&["exactly one", "but one", "except one", "only one"], columns::exceptions),
        (&["unique", "unambiguous", "exactly one", "only one", "no tie"], columns::winners),
        (&["exactly", "single", "only one"], columns::marks),
        (&["length"], columns::lengths),
        (&["sum ", "total", "+...+"], columns::totals),
    ];
    let is_meant = |words: &[&str]| words.iter().any(|word| unread.contains(word));
    topics.into_iter().filter(|it| is_meant(it.0)).map(|it| it.1).collect()
}
