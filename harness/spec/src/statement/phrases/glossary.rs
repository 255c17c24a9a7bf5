//! What the input section calls each variable, so that "all heights" can be traced to `h_i`.

use super::{only, variables};
use crate::statement::facts::Variable;
use crate::statement::sentence::{Item, Meaning, Sentence, outline};

const MOST_ENTRIES: usize = 100;

#[derive(Default)]
pub struct Glossary(Vec<Entry>);

struct Entry {
    variable: Variable,
    noun: String,
    /// It is "the number of" the noun, or a length.
    is_count: bool,
}

impl Glossary {
    /// From "integers n and `h_i` — the number of trees and the height".
    pub fn learn(&mut self, sentence: &Sentence) {
        let explained = pattern!(
            r"(integers?|numbers?|where|and|with|,) (: )?(?<names>(V (\( [^()]*\) )?(, |and |, and )?)+)
            ((—|-|:|\(|is|are|denot[a-z]+|represent[a-z]*|describ[a-z]+|indicat[a-z]+|which|that) )*
            (?<meaning>(the|numbers?|lengths?|sizes?) ([a-z'-]+ |V |, )+)"
        );
        for found in sentence.matches(explained) {
            let names = variables(sentence.group(&found, "names"));
            let meaning = outline(sentence.group(&found, "meaning"));
            let parts: Vec<_> = match names.len() {
                1 => vec![&*meaning],
                _ => regex!(" (, and|,|and) ").split(&meaning).collect(),
            };
            if parts.len() < names.len() || self.0.len() > MOST_ENTRIES {
                continue;
            }
            // In "the number of rows and columns", both are counts.
            let mut is_count = false;
            for (variable, part) in names.into_iter().zip(parts) {
                let counted = regex!(r"^ ?(the )?(total )?(number|amount|count|quantity)s? of ");
                is_count = counted.is_match(part) || is_count && !part.starts_with("the ");
                let part = counted.replace(part, "");
                let head = part.split_whitespace().take_while(|it| !ends_head(it)).map(stem);
                if let Some(noun) = head.last().filter(|it| !["the", "number"].contains(&&**it)) {
                    let is_count = is_count || noun == "length";
                    self.0.push(Entry { variable, noun, is_count });
                }
            }
        }
    }

    pub fn lengths(&self) -> Vec<Variable> {
        let is_length = |it: &&Entry| it.is_count && ["length", "element"].contains(&&*it.noun);
        self.0.iter().filter(is_length).map(|it| it.variable.clone()).collect()
    }

    /// The variables that count what these words name.
    pub fn counts(&self, words: &[Item]) -> Vec<Variable> {
        self.find(words, |entry| entry.is_count)
    }

    /// The one sequence of values that these words name.
    pub fn values(&self, words: &[Item]) -> Option<Variable> {
        only(self.find(words, |entry| !entry.is_count && !entry.variable.indices.is_empty()))
    }

    fn find(&self, words: &[Item], is_fit: fn(&Entry) -> bool) -> Vec<Variable> {
        let words = words.iter().filter(|it| matches!(it.meaning, Meaning::Word));
        let nouns: Vec<_> = words.map(|it| stem(&it.text.to_lowercase())).collect();
        let entries = self.0.iter().filter(|it| is_fit(it) && nouns.contains(&it.noun));
        let mut found: Vec<_> = entries.map(|it| it.variable.clone()).collect();
        found.dedup();
        found
    }
}

/// Whether the noun of a phrase stands before this word.
fn ends_head(word: &str) -> bool {
    regex!(
        r"^(V|,|of|in|on|at|for|to|from|by|with|that|which|when|where|and|is|are|has|have|respectively|correspondingly|\w+[^e]ed)$"
    )
    .is_match(word)
}

fn stem(word: &str) -> String {
    match word.strip_suffix("ies") {
        Some(start) => format!("{start}y"),
        None if ["size", "sizes"].contains(&word) => "length".into(),
        None => word.trim_end_matches('s').into(),
    }
}
