//! The variables that the input section names, in order, with what it says of their counts.

use super::drawing::is_placeholder;
use super::symbol::{DOTS, Symbol};
use crate::infer::formula;
use crate::infer::layout::Label;
use crate::statement::{Fact, Reading, Side};
use crate::syntax::Expr;

const MOST_MENTIONS: usize = 80;
const MOST_WORDS: usize = 150;

const ROW_NOUNS: &[&str] =
    &["lines", "line", "rows", "strings", "blocks", "queries", "cases", "pairs", "edges"];
const ELEMENT_NOUNS: &[&str] = &["integers", "integer", "numbers", "elements", "values"];
const TEXT_NOUNS: &[&str] =
    &["string", "strings", "word", "words", "character", "characters", "letter", "letters"];
/// They may stand between a count and its noun.
const ADJECTIVES: &[&str] = &[
    "space",
    "separated",
    "space-separated",
    "distinct",
    "different",
    "positive",
    "non-negative",
    "nonnegative",
    "pairwise",
    "real",
    "next",
    "following",
    "subsequent",
    "more",
    "test",
    "unique",
    "integer",
];
/// What follows these explains the variables before it.
const EXPLANATIONS: &[&str] = &[
    "—",
    "–",
    "-",
    "where",
    "denoting",
    "meaning",
    "indicating",
    "representing",
    "which",
    "that",
    "means",
    "denotes",
];
const VERBS: &[&str] =
    &["contain", "consist", "follow", "given", "has", "have", "line", "hold", "there"];

#[derive(Default)]
pub struct Mentions {
    pub all: Vec<Mention>,
    /// Kinds of query, such as `2 l r`: the tag, and the labels after it.
    pub kinds: Vec<(String, Vec<Label>)>,
}

pub struct Mention {
    pub label: Label,
    pub form: Form,
    pub role: Role,
    pub is_text: bool,
    /// How many elements it has, and in how many rows it is given.
    pub length: Option<Expr>,
    pub rows: Option<Expr>,
    /// Its constant bounds, if it has any bound.
    pub range: Option<(i128, i128)>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    /// `n`
    Plain,
    /// `a_i`
    Indexed,
    /// `a_1, ..., a_n`
    List,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// A line is said to hold it.
    Introduced,
    /// It first appears in a bound or an explanation.
    Aside,
    /// It has been introduced before.
    Repeated,
}

impl Mentions {
    pub fn new(reading: &Reading) -> Self {
        let mut mentions = Self::default();
        mentions.read_drawings(&reading.formats);
        let mut rows = None;
        for (index, sentence) in reading.input.iter().enumerate() {
            if mentions.all.len() < MOST_MENTIONS {
                mentions.read_sentence(reading, index, sentence, &mut rows);
            }
        }
        mentions.all.truncate(MOST_MENTIONS);
        for mention in &mut mentions.all {
            mention.range = range(reading, &mention.label);
        }
        mentions
    }

    pub fn strings(&self) -> Vec<String> {
        let strings = self.all.iter().filter(|mention| mention.is_text);
        strings.map(|mention| mention.label.text()).collect()
    }

    fn knows(&self, base: &str) -> bool {
        self.all.iter().any(|mention| mention.label.base == base)
    }

    fn read_drawings(&mut self, formats: &[Vec<String>]) {
        for line in formats.iter().flatten().take(MOST_MENTIONS) {
            if self.read_kind(line) {
                continue;
            }
            for (symbol, _) in line.split(' ').filter_map(Symbol::take) {
                if !self.knows(&symbol.base) && !is_placeholder(&symbol.base) {
                    let form = if symbol.indices.is_empty() { Form::Plain } else { Form::Indexed };
                    self.all.push(Mention::new(symbol.label(|_, _| false), form, Role::Introduced));
                }
            }
        }
    }

    /// Whether the text is a kind of query.
    fn read_kind(&mut self, text: &str) -> bool {
        let Some((tag, rest)) = text.split_once(' ') else { return false };
        let is_tag =
            Symbol::parse(tag).is_none_or(|word| word.base.len() > 1 && word.indices.is_empty());
        let symbols: Option<Vec<_>> = rest.split_whitespace().map(Symbol::parse).collect();
        let Some(symbols) = symbols.filter(|_| is_tag) else { return false };
        let labels = symbols.iter().map(|symbol| symbol.label(|_, index| !is_running(index)));
        self.kinds.push((tag.trim_matches('`').into(), labels.collect()));
        true
    }

    /// `rows` is a count of rows that no variable has taken yet.
    fn read_sentence(
        &mut self,
        reading: &Reading,
        index: usize,
        sentence: &str,
        rows: &mut Option<Expr>,
    ) {
        for quoted in sentence.split(['`', '"']).skip(1).step_by(2) {
            self.read_kind(quoted);
        }
        let (words, start) = (words(sentence), self.all.len());
        let mut introduces = VERBS.iter().any(|verb| sentence.to_lowercase().contains(verb));
        let (mut depth, mut length, mut is_text, mut at) = (0, None, false, 0);
        while let Some(&word) = words.get(at) {
            if depth == 0
                && let Some((count, noun)) = self.count(&words[at..])
            {
                at += noun;
                if ROW_NOUNS.contains(&words[at]) {
                    let is_about_cases = words[at] == "cases";
                    *rows = Some(count).filter(|_| !is_about_cases);
                } else if formula::constant(&count).is_none() {
                    length = Some(count);
                }
                continue;
            }
            match word {
                "(" => depth += 1,
                ")" => depth = 0.max(depth - 1),
                "line" | "lines" | "contains" if depth == 0 && self.all.len() == start => {
                    introduces = true
                }
                _ if TEXT_NOUNS.contains(&word) => is_text = true,
                _ if ELEMENT_NOUNS.contains(&word) || ["length", "number"].contains(&word) => {
                    is_text = false
                }
                _ if depth == 0 && EXPLANATIONS.contains(&word) && self.all.len() > start => {
                    introduces = false
                }
                _ => {}
            }
            let Some(symbol) = variable(reading, &words, at) else {
                at += 1;
                continue;
            };
            let (mut mention, end) = mention(&symbol, &words, at);
            at = end;
            mention.label.sentence = Some(index);
            let is_introduced = introduces && depth == 0;
            let is_known = |other: &Mention| other.covers(&mention);
            if self.all[start..].iter().any(is_known) {
                continue;
            }
            match self.all.iter().position(is_known) {
                // Only now is it introduced: the earlier sentence spoke of it in passing.
                Some(earlier) if is_introduced && self.all[earlier].role == Role::Aside => {
                    self.all[earlier].role = Role::Repeated
                }
                Some(_) if is_introduced => mention.role = Role::Repeated,
                Some(_) => continue,
                None if is_introduced => {}
                None => mention.role = Role::Aside,
            }
            mention.is_text = is_text && is_introduced && mention.role != Role::Repeated;
            mention.length = mention.length.or_else(|| length.clone());
            mention.rows.clone_from(rows);
            self.all.push(mention);
        }
        if self.all[start..].iter().any(|mention| mention.role != Role::Repeated)
            || is_text
            || length.is_some()
        {
            *rows = None;
        }
    }

    /// A count at the start of the words, as in `n - 1 following lines`, and where its noun is.
    fn count(&self, words: &[&str]) -> Option<(Expr, usize)> {
        (1..words.len().min(8)).rev().find_map(|end| {
            let noun = (end..words.len()).find(|&at| {
                !ADJECTIVES.contains(&words[at])
                    || words[at] == "integer" && words.get(at + 1) != Some(&"numbers")
            })?;
            if !ROW_NOUNS.contains(&words[noun]) && !ELEMENT_NOUNS.contains(&words[noun]) {
                return None;
            }
            let count =
                formula::parse(&words[..end].join(" ")).filter(|_| words[..end] != ["a"])?;
            let is_known =
                |name: &&str| name.split('_').next().is_some_and(|base| self.knows(base));
            formula::names(&count).iter().all(is_known).then_some((count, noun))
        })
    }
}

impl Mention {
    fn new(label: Label, form: Form, role: Role) -> Self {
        Self { label, form, role, is_text: false, length: None, rows: None, range: None }
    }

    /// `a_i` speaks of `a_1` again, and `a_1` of the list `a`; but `x_2` is not `x_1`.
    fn covers(&self, other: &Self) -> bool {
        let is_general =
            |mention: &Self| mention.label.suffix.is_empty() && mention.form != Form::Plain;
        self.label.base == other.label.base
            && (self.label.suffix == other.label.suffix || is_general(self) || is_general(other))
    }
}

fn is_running(index: &str) -> bool {
    index.contains(['i', 'j']) && index.len() <= 3 || index == "k"
}

/// Punctuation makes words of its own, except in a subscript.
fn words(sentence: &str) -> Vec<&str> {
    let (mut words, mut rest) = (Vec::new(), sentence.trim_start());
    while let Some(first) = rest.chars().next().filter(|_| words.len() < MOST_WORDS) {
        let length = if let Some((symbol, after)) = Symbol::take(rest) {
            // `i-th` and `non-empty` are one word, but `n-1` is three.
            let tail = after.strip_prefix('-').and_then(Symbol::take);
            let tail = tail.filter(|(tail, _)| tail.base.len() > 1 || symbol.base.len() > 3);
            rest.len() - tail.map_or(after, |(_, after)| after).len()
        } else if first == '`' {
            // A kind of query names variables; any other literal does not.
            rest[1..].find('`').filter(|&end| !rest[..end].contains(' ')).map_or(1, |end| end + 2)
        } else if rest.starts_with(DOTS) {
            DOTS.len()
        } else if first.is_ascii_digit() {
            rest.find(|c: char| !c.is_ascii_alphanumeric()).unwrap_or(rest.len())
        } else {
            first.len_utf8()
        };
        words.push(&rest[..length]);
        rest = rest[length..].trim_start();
    }
    words
}

/// The word at `at`, if it is a variable and no word of English.
fn variable(reading: &Reading, words: &[&str], at: usize) -> Option<Symbol> {
    let symbol = Symbol::parse(words[at])?;
    let next = words.get(at + 1).copied().unwrap_or(".");
    let is_variable = match symbol.base.as_str() {
        _ if !symbol.indices.is_empty() => true,
        "i" | "j" | "I" => false,
        "a" | "A" => {
            let is_named = at > 0 && ["string", "array", "integer", "number"].contains(&words[at - 1]);
            is_named || next.len() == 1 || ["and", "<=", "—", "–"].contains(&next)
        }
        base if base.trim_end_matches(|c: char| c.is_ascii_digit() || c == '\'').len() == 1 => true,
        base => reading.constraints.iter().any(|constraint| {
            matches!(&constraint.fact, Fact::Bound { variable, .. } if variable.name == base)
        }),
    };
    is_variable.then_some(symbol)
}

/// The mention that starts with the symbol at `at`, and the index of the word after it.
fn mention(symbol: &Symbol, words: &[&str], at: usize) -> (Mention, usize) {
    let sibling = |word: &str| Symbol::parse(word).filter(|other| other.base == symbol.base);
    let run =
        words[at..].iter().take_while(|word| [",", DOTS].contains(word) || sibling(word).is_some());
    let run = &words[at..at + run.count()];
    if run.contains(&DOTS) {
        let mut mention = Mention::new(symbol.label(|_, _| false), Form::List, Role::Introduced);
        let last = run.iter().rev().find_map(|word| sibling(word));
        if let Some((_, first_index, length)) = last.and_then(|last| symbol.span(&last)) {
            (mention.label.first_index, mention.length) = (first_index, Some(length));
        }
        return (mention, at + run.len());
    }
    let is_indexed = symbol.indices.iter().any(|index| is_running(index));
    let form = if is_indexed { Form::Indexed } else { Form::Plain };
    (Mention::new(symbol.label(|_, index| !is_running(index)), form, Role::Introduced), at + 1)
}

fn range(reading: &Reading, label: &Label) -> Option<(i128, i128)> {
    let mut range = None;
    for constraint in &reading.constraints {
        if let Fact::Bound { variable, bound } = &constraint.fact
            && variable.name == label.base
            && variable
                .indices
                .iter()
                .all(|index| is_running(index) || label.suffix.contains(index))
        {
            let (low, high) = range.get_or_insert((i128::MIN, i128::MAX));
            match (bound.side, formula::constant(&bound.limit)) {
                (Side::Lower, Some(limit)) => *low = limit.max(*low),
                (Side::Upper, Some(limit)) => *high = limit.min(*high),
                (_, None) => {}
            }
        }
    }
    range
}
