//! The variables that the input section names, in order, with what it says of their counts.

use super::drawing::{self, is_placeholder};
use super::symbol::{DOTS, Symbol};
use super::words;
use crate::infer::formula;
use crate::infer::layout::Label;
use crate::statement::{Fact, Reading, Side};
use crate::syntax::Expr;

const MOST_MENTIONS: usize = 80;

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
    /// Each count that is said of lines, as in "the next m lines".
    pub row_counts: Vec<Expr>,
    /// Something is said to go on until the input ends.
    pub has_eof: bool,
    /// The input is said to be a series of test cases.
    pub has_cases: bool,
}

/// What a sentence has said so far of the variables that come next in it.
#[derive(Default)]
struct Lead {
    introduces: bool,
    is_text: bool,
    length: Option<Expr>,
    /// It lasts into the next sentences, until a variable takes it.
    rows: Option<Expr>,
}

/// A variable, or with an empty name, an array or a string that the statement does not name.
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
        let says = |phrases: &[&str]| {
            reading
                .input
                .iter()
                .any(|sentence| phrases.iter().any(|phrase| sentence.contains(phrase)))
        };
        let mut mentions = Self {
            has_eof: says(&["end of file", "end-of-file", "until the end of", "EOF"]),
            has_cases: says(&["test cases", "testcases", "number of tests"]),
            ..Self::default()
        };
        for line in reading.formats.iter().flatten().take(MOST_MENTIONS) {
            if !mentions.read_kind(line, None) && drawing::is_present(reading) {
                mentions.read_drawn_line(line);
            }
        }
        let mut rows = None;
        for index in 0..reading.input.len().min(MOST_MENTIONS) {
            rows = mentions.read_sentence(reading, index, rows);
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

    fn read_drawn_line(&mut self, line: &str) {
        for (symbol, _) in line.split(' ').filter_map(Symbol::take) {
            if !self.knows(&symbol.base) && !is_placeholder(&symbol.base) {
                let form = if symbol.indices.is_empty() { Form::Plain } else { Form::Indexed };
                self.all.push(Mention::new(symbol.label(|_, _| false), form, Role::Introduced));
            }
        }
    }

    /// Whether the text is a kind of query.
    fn read_kind(&mut self, text: &str, sentence: Option<usize>) -> bool {
        let Some((tag, rest)) = text.split_once(' ') else { return false };
        let is_tag =
            Symbol::parse(tag).is_none_or(|word| word.base.len() > 1 && word.indices.is_empty());
        let symbols: Option<Vec<_>> = rest.split_whitespace().map(Symbol::parse).collect();
        let Some(symbols) = symbols.filter(|_| is_tag) else { return false };
        let label =
            |symbol: &Symbol| Label { sentence, ..symbol.label(|_, index| is_fixed(index)) };
        self.kinds.push((tag.trim_matches('`').into(), symbols.iter().map(label).collect()));
        true
    }

    /// The kinds that are quoted, and those that are a digit and variables, as in `2 l r`.
    fn read_kinds(&mut self, reading: &Reading, index: usize, words: &[&str]) {
        for quoted in reading.input[index].split(['`', '"']).skip(1).step_by(2) {
            self.read_kind(quoted, Some(index));
        }
        for (at, word) in words.iter().enumerate() {
            let is_variable = |&next: &usize| words::variable(reading, words, next).is_some();
            let end = at + 1 + (at + 1..words.len()).take_while(is_variable).count();
            let is_count = words
                .get(end)
                .is_some_and(|noun| ROW_NOUNS.contains(noun) || ELEMENT_NOUNS.contains(noun));
            if matches!(word.as_bytes(), [b'0'..=b'9']) && !is_count {
                self.read_kind(&words[at..end].join(" "), Some(index));
            }
        }
    }

    /// Takes and gives back a count of rows that no variable has taken yet.
    fn read_sentence(
        &mut self,
        reading: &Reading,
        index: usize,
        rows: Option<Expr>,
    ) -> Option<Expr> {
        let (words, start) = (words::split(&reading.input[index]), self.all.len());
        self.read_kinds(reading, index, &words);
        let has_verb = |verbs: &[&str]| {
            words.iter().any(|word| verbs.iter().any(|verb| word.to_lowercase().starts_with(verb)))
        };
        let mut lead = Lead { introduces: has_verb(VERBS), rows, ..Lead::default() };
        let (mut depth, mut at) = (0, 0);
        while let Some(&word) = words.get(at) {
            if depth == 0
                && let Some((count, noun)) = self.count(&words[at..])
            {
                at += noun;
                if ELEMENT_NOUNS.contains(&words[at]) {
                    lead.length = Some(count).filter(|count| formula::constant(count).is_none());
                } else if words[at] != "cases" && !formula::names(&count).is_empty() {
                    self.row_counts.extend((words[at] == "lines").then(|| count.clone()));
                    lead.rows = Some(count);
                }
                continue;
            }
            if let Some(symbol) = words::variable(reading, &words, at) {
                let mut mention;
                (mention, at) = self::mention(&symbol, &words, at);
                mention.label.sentence = Some(index);
                mention.role =
                    if lead.introduces && depth == 0 { Role::Introduced } else { Role::Aside };
                self.add(mention, &lead, start);
                continue;
            }
            let has_mentions = self.all.len() > start;
            match word {
                "(" => depth += 1,
                ")" => depth = 0.max(depth - 1),
                _ if TEXT_NOUNS.contains(&word) => lead.is_text = true,
                _ if ELEMENT_NOUNS.contains(&word) => {
                    lead.is_text = false;
                    lead.introduces |= !has_mentions && word.ends_with('s');
                }
                "length" | "number" => lead.is_text = false,
                _ if depth == 0 && EXPLANATIONS.contains(&word) && has_mentions => {
                    lead.introduces = false;
                }
                _ => {}
            }
            at += 1;
        }
        let is_named = self.all[start..].iter().any(|mention| mention.role != Role::Repeated);
        let has_text = words.iter().any(|word| TEXT_NOUNS.contains(word));
        if !is_named && (has_text || lead.length.is_some()) && has_verb(&["line"]) {
            let label = Label { sentence: Some(index), ..Label::new("", Vec::new()) };
            let form = if lead.length.is_some() { Form::List } else { Form::Plain };
            let unnamed = Mention::new(label, form, Role::Introduced);
            self.all.push(Mention {
                is_text: lead.length.is_none(),
                length: lead.length,
                rows: lead.rows,
                ..unnamed
            });
            return None;
        }
        lead.rows.filter(|_| !is_named)
    }

    /// `start` is the index of the sentence's first mention.
    fn add(&mut self, mut mention: Mention, lead: &Lead, start: usize) {
        let is_introduced = mention.role == Role::Introduced;
        mention.is_text = lead.is_text && is_introduced;
        mention.length = mention.length.or_else(|| lead.length.clone());
        mention.rows.clone_from(&lead.rows);
        match self.all.iter().rposition(|other| other.covers(&mention)) {
            // "The array a: a_1, ..., a_n"
            Some(earlier) if earlier >= start => {
                if mention.form == Form::List && self.all[earlier].form == Form::Plain {
                    self.all[earlier] = Mention { is_text: self.all[earlier].is_text, ..mention };
                }
                return;
            }
            // Only now is it introduced: the earlier sentence spoke of it in passing.
            Some(earlier) if is_introduced && self.all[earlier].role == Role::Aside => {
                self.all[earlier].role = Role::Repeated;
            }
            // `x_i` after a lone `x` is another variable.
            Some(earlier)
                if is_introduced
                    && self.all[earlier].is_lone_number()
                    && mention.form != Form::Plain => {}
            Some(_) if is_introduced => (mention.role, mention.is_text) = (Role::Repeated, false),
            Some(_) => return,
            // "The next line contains n integers. The i-th is a_i."
            None if mention.form != Form::Plain
                && mention.length.is_none()
                && mention.rows.is_none()
                && self.all.len() == start
                && let Some(unnamed) = self
                    .all
                    .last_mut()
                    .filter(|last| last.label.base.is_empty() && !last.is_text) =>
            {
                unnamed.label = Label { sentence: unnamed.label.sentence, ..mention.label };
                return;
            }
            None => {}
        }
        self.all.push(mention);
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
        let label = Label { is_indexed: form != Form::Plain, ..label };
        Self { label, form, role, is_text: false, length: None, rows: None, range: None }
    }

    fn is_lone_number(&self) -> bool {
        self.form == Form::Plain && !self.is_text && self.length.is_none()
    }

    /// `a_i` speaks of `a_1` again, and `a_1` of the list `a`; but `x_2` is not `x_1`.
    fn covers(&self, other: &Self) -> bool {
        let is_general =
            |mention: &Self| mention.label.suffix.is_empty() && mention.form != Form::Plain;
        self.label.base == other.label.base
            && (self.label.suffix == other.label.suffix || is_general(self) || is_general(other))
    }
}

/// Whether a subscript is part of a name, as in `x_1`, and no running index, as in `x_i`.
fn is_fixed(index: &str) -> bool {
    !(index.contains(['i', 'j']) && index.len() <= 3 || index == "k")
}

/// The mention that starts with the symbol at `at`, and the index of the word after it.
fn mention(symbol: &Symbol, words: &[&str], at: usize) -> (Mention, usize) {
    let sibling = |word: &str| Symbol::parse(word).filter(|other| other.base == symbol.base);
    let run = words[at..]
        .iter()
        .take_while(|word| [",", "<", ">", "=", DOTS].contains(word) || sibling(word).is_some());
    let run = &words[at..at + run.count()];
    if run.contains(&DOTS) {
        let mut mention = Mention::new(symbol.label(|_, _| false), Form::List, Role::Introduced);
        let last = run.iter().rev().find_map(|word| sibling(word));
        if let Some((_, first_index, length)) = last.and_then(|last| symbol.span(&last)) {
            (mention.label.first_index, mention.length) = (first_index, Some(length));
        }
        return (mention, at + run.len());
    }
    let is_indexed = !symbol.indices.iter().all(|index| is_fixed(index));
    let form = if is_indexed { Form::Indexed } else { Form::Plain };
    (Mention::new(symbol.label(|_, index| is_fixed(index)), form, Role::Introduced), at + 1)
}

fn range(reading: &Reading, label: &Label) -> Option<(i128, i128)> {
    let mut range = None;
    for constraint in &reading.constraints {
        if let Fact::Bound { variable, bound } = &constraint.fact
            && variable.name == label.base
            && variable.indices.iter().all(|index| !is_fixed(index) || label.suffix.contains(index))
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
