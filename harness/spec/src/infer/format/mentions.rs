//! The variables that the input section names, in order, with what it says of their counts.

use super::counts::{self, ELEMENT_NOUNS, TEXT_NOUNS};
use super::drawing::{self, is_placeholder};
use super::kinds::{self, Kind};
use super::mention::{self, Form, Mention, Role};
use super::symbol::Symbol;
use super::words;
use crate::infer::formula;
use crate::infer::layout::Label;
use crate::statement::Reading;
use crate::syntax::Expr;

const MOST_MENTIONS: usize = 80;
const MOST_SINGLES: i128 = 10;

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

const PLACES: &[&str] = &["line", "row", "follow", "next", "then", "contain", "consist"];

#[derive(Default)]
pub struct Mentions {
    pub all: Vec<Mention>,
    pub kinds: Vec<Kind>,
    /// Each count that is said of lines, as in "the next m lines".
    pub row_counts: Vec<Expr>,
    /// The same for constants, as in "the next two lines".
    pub line_counts: Vec<i64>,
    /// Lines or queries are said to have a type.
    pub has_types: bool,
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
    /// The sentence has spoken of one line.
    is_on_line: bool,
    /// The length, until a variable comes after it.
    loose_length: Option<Expr>,
    /// As in "three integers".
    singles: usize,
    length: Option<Expr>,
    /// It lasts into the next sentences, until a variable takes it.
    rows: Option<Expr>,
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
            has_types: says(&["type"]),
            has_eof: says(&["end of file", "end-of-file", "until the end of", "EOF"]),
            has_cases: says(&["test cases", "testcases"]),
            ..Self::default()
        };
        for line in reading.formats.iter().flatten().take(MOST_MENTIONS) {
            if let Some(kind) = Kind::drawn(line, None) {
                mentions.kinds.push(kind);
            } else if drawing::is_present(reading) {
                mentions.read_drawn_line(line);
            }
        }
        let mut rows = None;
        for index in 0..reading.input.len().min(MOST_MENTIONS) {
            if !reading.input[index].starts_with("Print ") {
                rows = mentions.read_sentence(reading, index, rows);
            }
        }
        // Two strings can be as long only if each has a name.
        if says(&["same length", "equal length"]) {
            mentions.line_counts.retain(|&count| count != 2);
        }
        // Among other variables, it is the story's.
        let is_first_alone = !matches!(&mentions.all[..], [first, second, ..] if first.label.sentence == second.label.sentence);
        mentions.has_cases |= is_first_alone && says(&["number of tests"]);
        mentions.all.truncate(MOST_MENTIONS);
        let lengths = mentions.all.iter().flat_map(|mention| &mention.length);
        let counts: Vec<_> = lengths.chain(&mentions.row_counts).flat_map(formula::names).collect();
        let counts: Vec<_> = counts.iter().filter_map(|name| Symbol::parse(name)).collect();
        for mention in &mut mentions.all {
            mention.weigh(reading, &counts);
        }
        mentions
    }

    pub fn strings(&self) -> Vec<Label> {
        let strings = self.all.iter().filter(|mention| mention.is_text);
        strings.map(|mention| mention.label.clone()).collect()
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

    /// Takes and gives back a count of rows that no variable has taken yet.
    fn read_sentence(
        &mut self,
        reading: &Reading,
        index: usize,
        rows: Option<Expr>,
    ) -> Option<Expr> {
        let (words, start) = (words::split(&reading.input[index]), self.all.len());
        self.kinds.extend(kinds::read(reading, index, &words));
        let has_verb = |verbs: &[&str]| {
            words.iter().any(|word| verbs.iter().any(|verb| word.to_lowercase().starts_with(verb)))
        };
        let mut lead = Lead { introduces: has_verb(VERBS), rows, ..Lead::default() };
        let (mut depth, mut at) = (0, 0);
        if let Some((count, end)) = counts::line_range(&words) {
            self.add_rows(count, true, &mut lead);
            at = end;
        }
        while let Some(&word) = words.get(at) {
            if depth == 0
                && let Some((count, noun)) = counts::count(&words[at..], |base| self.knows(base))
            {
                at += noun;
                // "Some of the n strings may be equal" places no rows.
                if ELEMENT_NOUNS.contains(&words[at]) || has_verb(PLACES) {
                    self.add_count(count, words[at], &mut lead);
                }
                continue;
            }
            if let Some(symbol) = words::variable(reading, &words, at) {
                // "A string s of length n" puts no n on the line.
                let is_length = lead.introduces
                    && self.all[start..].iter().any(|it| it.is_text)
                    && words[..at].ends_with(&["of", "length"]);
                let mut mention;
                (mention, at) = mention::read(&symbol, &words, at);
                if is_length && !self.knows(&symbol.base) {
                    continue;
                }
                mention.label.sentence = Some(index);
                mention.role =
                    if lead.introduces && depth == 0 { Role::Introduced } else { Role::Aside };
                if mention.role == Role::Introduced && lead.singles > 0 {
                    lead.singles = if mention.form == Form::List { 0 } else { lead.singles - 1 };
                    mention.is_single =
                        mention.form != Form::List && counts::is_in_series(&words, at);
                }
                lead.loose_length.take_if(|_| mention.role == Role::Introduced);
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
                "line" | "row" => lead.is_on_line = true,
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
        let label = Label { sentence: Some(index), ..Label::new("", Vec::new()) };
        if !is_named && (has_text || lead.length.is_some()) && has_verb(&["line"]) {
            let form = if lead.length.is_some() { Form::List } else { Form::Plain };
            let unnamed = Mention::new(label, form, Role::Introduced);
            self.all.push(Mention {
                is_text: lead.length.is_none() || lead.is_text,
                length: lead.length,
                rows: lead.rows,
                ..unnamed
            });
            return None;
        }
        if lead.loose_length.is_some() && !lead.is_text {
            // `A number k, followed by k integers`
            let list = Mention::new(label, Form::List, Role::Vague);
            self.all.push(Mention { length: lead.loose_length, ..list });
            return lead.rows.filter(|_| !is_named);
        }
        let is_short =
            lead.singles > 0 && self.all[start..].iter().all(|mention| mention.form == Form::Plain);
        if (!is_named || is_short)
            && has_verb(&["line"])
            && has_verb(&["contain", "has", "hold", "give"])
        {
            let form = if lead.singles > 0 { Form::Plain } else { Form::Indexed };
            let vague = || Mention {
                is_single: lead.singles > 0,
                ..Mention::new(label.clone(), form, Role::Vague)
            };
            self.all.extend(std::iter::repeat_with(vague).take(lead.singles.max(1)));
        }
        lead.rows.filter(|_| !is_named)
    }

    fn add_count(&mut self, count: Expr, noun: &str, lead: &mut Lead) {
        let is_characters = ["characters", "letters", "digits"].contains(&noun);
        let is_words =
            ["strings", "words"].contains(&noun) && lead.is_on_line && lead.rows.is_none();
        let constant = formula::constant(&count);
        if ELEMENT_NOUNS.contains(&noun) {
            lead.singles =
                constant.filter(|count| (1..=MOST_SINGLES).contains(count)).unwrap_or(0) as usize;
            lead.loose_length = constant.is_none().then(|| count.clone());
            lead.length = Some(count).filter(|_| constant.is_none());
        } else if is_characters || is_words {
            lead.length = Some(count).filter(|_| constant.is_none());
        } else if noun != "cases" && noun != "words" {
            self.add_rows(count, noun == "lines", lead);
        }
    }

    fn add_rows(&mut self, count: Expr, is_of_lines: bool, lead: &mut Lead) {
        match formula::constant(&count) {
            Some(count @ 2..1000) if is_of_lines => self.line_counts.push(count as i64),
            Some(_) => {}
            None => {
                self.row_counts.extend(is_of_lines.then(|| count.clone()));
                lead.rows = Some(count);
            }
        }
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
                && let Some(unnamed) = self.all.last_mut().filter(|last| {
                    last.label.base.is_empty() && !last.is_text && last.role != Role::Vague
                }) =>
            {
                unnamed.label = Label { sentence: unnamed.label.sentence, ..mention.label };
                return;
            }
            None => {}
        }
        self.all.push(mention);
    }
}
