//! The kinds of query that a statement draws or describes, and the names that they give.

use super::counts::{ELEMENT_NOUNS, ROW_NOUNS};
use super::symbol::{DOTS, Symbol};
use super::words;
use crate::infer::layout::{BlockId, Label, Layout, Node};
use crate::statement::Reading;

/// Such as `2 l r`.
pub struct Kind {
    /// `None` after "otherwise" or "the second type".
    tag: Option<String>,
    labels: Vec<Label>,
    is_drawn: bool,
}

impl Kind {
    pub fn drawn(text: &str, sentence: Option<usize>) -> Option<Self> {
        let (tag, rest) = text.split_once(' ')?;
        let is_tag =
            Symbol::parse(tag).is_none_or(|word| word.base.len() > 1 && word.indices.is_empty());
        let label = |word| Some(Label { sentence, ..Symbol::parse(word)?.single_label() });
        let labels = rest.split_whitespace().map(label).collect::<Option<_>>()?;
        is_tag.then(|| Self { tag: Some(tag.trim_matches('`').into()), labels, is_drawn: true })
    }
}

/// Those of one sentence of the input section.
pub fn read(reading: &Reading, index: usize, words: &[&str]) -> Vec<Kind> {
    let quoted = reading.input[index].split(['`', '"']).skip(1).step_by(2);
    let mut kinds: Vec<_> = quoted.filter_map(|text| Kind::drawn(text, Some(index))).collect();
    for (at, word) in words.iter().enumerate() {
        let starts_item = at == 0 || [";", ":"].contains(&words[at - 1]);
        let is_variable = |&next: &usize| {
            words::variable(reading, words, next).is_some()
                || starts_item && words[next].len() == 1 && Symbol::parse(words[next]).is_some()
        };
        let end = at + 1 + (at + 1..words.len()).take_while(is_variable).count();
        let is_count = words
            .get(end)
            .is_some_and(|noun| ROW_NOUNS.contains(noun) || ELEMENT_NOUNS.contains(noun));
        if is_digit(word) && !is_count {
            kinds.extend(Kind::drawn(&words[at..end].join(" "), Some(index)));
        }
    }
    if kinds.is_empty() { described(reading, index, words).unwrap_or_default() } else { kinds }
}

/// "If t = 1, it is followed by two integers l and r."
fn described(reading: &Reading, index: usize, words: &[&str]) -> Option<Vec<Kind>> {
    let is_variable = |at: usize| at < words.len() && words::variable(reading, words, at).is_some();
    // "Three integers: 1, l and r"
    let is_leading_tag =
        |at: usize| is_digit(words[at]) && words.get(at + 1) == Some(&",") && is_variable(at + 2);
    let start = (1..words.len()).find(|&at| {
        let mut before = words[..at].iter().rev().filter(|word| ![":", "—"].contains(word));
        let is_noun = |word: &&str| ["integer", "integers", "number", "numbers"].contains(word);
        before.next().is_some_and(is_noun) && (is_variable(at) || is_leading_tag(at))
    })?;
    let (before, mut labels) = (&words[..start], Vec::new());
    let mut at = start + if is_leading_tag(start) { 2 } else { 0 };
    while is_variable(at) {
        labels.push(Label { sentence: Some(index), ..Symbol::parse(words[at])?.single_label() });
        at += 1;
        if words.get(at) == Some(&"(") {
            at += words[at..].iter().position(|word| *word == ")")? + 1;
        }
        at += words[at..].iter().take_while(|word| [",", "and"].contains(word)).count();
    }
    if words.get(at) == Some(&DOTS) {
        return None;
    }
    let says =
        |options: &[&str]| before.iter().any(|word| options.contains(&&*word.to_lowercase()));
    let mut tags: Vec<_> = tags(before).filter(|_| says(&["if", "when"])).map(Some).collect();
    if is_leading_tag(start) {
        tags = vec![Some(words[start])];
    }
    let is_ordinal = says(&["type", "kind"])
        && says(&["first", "second", "third", "fourth"])
        && says(&["if", "for"]);
    if tags.is_empty() && (is_ordinal || says(&["otherwise"])) {
        tags.push(None);
    }
    let kind = |tag: Option<&str>| Kind {
        tag: tag.map(Into::into),
        labels: labels.clone(),
        is_drawn: false,
    };
    Some(tags.into_iter().map(kind).collect())
}

/// The literals among the words, and the digits that something is said to be.
fn tags<'a>(words: &[&'a str]) -> impl Iterator<Item = &'a str> {
    words.windows(2).filter_map(|pair| match *pair {
        ["<" | ">" | "!", _] => None,
        [_, word] if word.len() > 2 && word.starts_with('`') => Some(word.trim_matches('`')),
        ["=" | "is" | "to" | "equals" | "type" | "or", word] if is_digit(word) => Some(word),
        _ => None,
    })
}

fn is_digit(word: &str) -> bool {
    matches!(word.as_bytes(), [b'0'..=b'9'])
}

/// Whether the input must have several kinds of line.
pub fn differ(kinds: &[Kind]) -> bool {
    let names = |kind: &Kind| kind.labels.iter().map(Label::text).collect::<Vec<_>>();
    kinds.windows(2).any(|pair| match pair {
        [first, second] if first.is_drawn && second.is_drawn => first.tag != second.tag,
        _ => names(&pair[0]) != names(&pair[1]),
    })
}

/// Names each branch that has the tag and the length of a kind. Kinds with no tag go in order.
pub fn name(layout: &Layout, kinds: &[Kind], labels: &mut [Option<Label>]) {
    let branches =
        layout.blocks.iter().flat_map(|block| &block.nodes).flat_map(|node| match node {
            Node::Either(branches) => &branches[..],
            _ => &[] as &[BlockId],
        });
    let mut used = vec![false; kinds.len()];
    for &branch in branches {
        let (tag, [Node::Line(fields)]) = (layout.tag(branch), &layout.blocks[branch].nodes[..])
        else {
            continue;
        };
        let fits = |&at: &usize| {
            kinds[at].labels.len() + 1 == fields.len()
                && (kinds[at].tag.is_none() || kinds[at].tag.as_deref() == tag)
        };
        let fitting = (0..kinds.len()).filter(fits);
        let Some(at) = fitting.min_by_key(|&at| (kinds[at].tag.is_none(), used[at])) else {
            continue;
        };
        used[at] = true;
        for (&field, label) in fields[1..].iter().zip(&kinds[at].labels) {
            labels[field].get_or_insert_with(|| label.clone());
        }
    }
}
