//! Splits one line of a spec into tokens.

use crate::error::{Place, SpecError};
use crate::syntax::expression::MOST_DECIMALS;
use crate::syntax::span::{Span, Spanned};
use crate::text::escape;

const LONGEST_LINE: usize = 500;
const SIGNS: &[&str] = &[
    "..", "<=", ">=", "==", "!=", "<", ">", "+", "-", "*", "/", "%", "^", "(", ")", "[", "]", ",",
    ":", "|",
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Token<'a> {
    Name(&'a str),
    /// The digits as an integer, and how many of them are decimals.
    Number(i128, u32),
    /// `3e100`, which is too large for a `Number`: its digits, and the zeros that follow.
    Scientific(i128, u32),
    Quoted(String),
    Sign(&'static str),
    End,
}

/// The tokens of one line, and a position among them.
pub struct Tokens<'a> {
    text: &'a str,
    number: usize,
    pub indent: usize,
    pub comments_above: Vec<String>,
    pub comment: Option<String>,
    /// Each with its byte range. The last is `End`.
    all: Vec<(Token<'a>, usize, usize)>,
    next: usize,
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str, number: usize) -> Result<Self, SpecError> {
        let margin = &text[..text.len() - text.trim_start().len()];
        let indent = margin.chars().map(|space| if space == '\t' { 4 } else { 1 }).sum();
        let mut line = Self {
            text,
            number,
            indent,
            comments_above: Vec::new(),
            comment: None,
            all: Vec::new(),
            next: 0,
        };
        let mut rest = text.trim_start();
        while !rest.is_empty() && !rest.starts_with('#') {
            let start = text.len() - rest.len();
            if start > LONGEST_LINE {
                return Err(line
                    .at(start)
                    .error(format!("a line may have {LONGEST_LINE} characters")));
            }
            let (token, length) = token(rest).map_err(|message| line.at(start).error(message))?;
            line.all.push((token, start, start + length));
            rest = rest[length..].trim_start();
        }
        line.comment = rest.strip_prefix('#').map(|comment| comment.trim().into());
        let end = line.all.last().map_or(0, |last| last.2);
        line.all.push((Token::End, end, end));
        Ok(line)
    }

    pub fn peek(&self) -> &Token<'a> {
        self.peek_at(0)
    }

    pub fn peek_at(&self, ahead: usize) -> &Token<'a> {
        &self.all[(self.next + ahead).min(self.all.len() - 1)].0
    }

    pub fn advance(&mut self, count: usize) {
        self.next = (self.next + count).min(self.all.len() - 1);
    }

    pub fn is_at_end(&self) -> bool {
        *self.peek() == Token::End
    }

    /// Whether the next token is this sign or keyword.
    pub fn sees(&self, word: &str) -> bool {
        matches!(self.peek(), Token::Name(next) | Token::Sign(next) if *next == word)
    }

    pub fn eat(&mut self, word: &str) -> bool {
        let is_next = self.sees(word);
        if is_next {
            self.advance(1);
        }
        is_next
    }

    pub fn expect(&mut self, word: &str) -> Result<(), SpecError> {
        if self.eat(word) { Ok(()) } else { Err(self.expected(&format!("`{word}`"))) }
    }

    pub fn eat_quoted(&mut self) -> Option<Spanned<String>> {
        let Token::Quoted(text) = self.peek().clone() else { return None };
        self.advance(1);
        Some(self.spanned(self.next - 1, text))
    }

    pub fn expect_quoted(&mut self, what: &str) -> Result<Spanned<String>, SpecError> {
        self.eat_quoted().ok_or_else(|| self.expected(what))
    }

    pub fn expected(&self, what: &str) -> SpecError {
        let (token, start, end) = &self.all[self.next];
        let found = match token {
            Token::End => "the end of the line".into(),
            _ => format!("`{}`", escape(&self.text[*start..*end])),
        };
        self.place().error(format!("expected {what}, found {found}"))
    }

    pub fn place(&self) -> Place {
        self.at(self.all[self.next].1)
    }

    pub fn mark(&self) -> usize {
        self.next
    }

    /// What was written from an earlier [`Self::mark`] up to here, and where.
    pub fn span(&self, mark: usize) -> Span {
        let (start, end) = (self.all[mark].1, self.all[self.next.max(mark + 1) - 1].2);
        Span { start: self.at(start), next: self.place(), text: escape(&self.text[start..end]) }
    }

    pub fn spanned<T>(&self, mark: usize, node: T) -> Spanned<T> {
        Spanned { node, span: self.span(mark) }
    }

    fn at(&self, offset: usize) -> Place {
        Place { line: self.number, column: self.text[..offset].chars().count() + 1 }
    }
}

/// The token at the start of `rest`, and its length.
fn token(rest: &str) -> Result<(Token<'_>, usize), String> {
    let first = rest.chars().next().unwrap_or_default();
    if first.is_ascii_digit() {
        let (token, length) =
            number(rest).ok_or("this number is too large, or has too many decimals")?;
        // `100,000` would read as two fields.
        let group = rest[length..].strip_prefix(',').unwrap_or_default();
        if group.bytes().take_while(u8::is_ascii_digit).count() == 3 {
            return Err("write a number without commas, as in `100_000`, and a space after a \
                        comma that separates"
                .into());
        }
        return Ok((token, length));
    }
    if first.is_alphabetic() || first == '_' {
        let length = rest.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(rest.len());
        return Ok((Token::Name(&rest[..length]), length));
    }
    if first == '"' || first == '\'' {
        let length = rest[1..].find(first).ok_or("this quote is not closed")?;
        return Ok((Token::Quoted(rest[1..=length].into()), length + 2));
    }
    // As they come when a bound is pasted from a statement.
    let pasted =
        [('≤', "<="), ('≥', ">="), ('≠', "!="), ('−', "-"), ('×', "*"), ('·', "*"), ('⋅', "*")];
    match (
        SIGNS.iter().find(|sign| rest.starts_with(**sign)),
        pasted.iter().find(|(pasted, _)| *pasted == first),
    ) {
        (Some(sign), _) => Ok((Token::Sign(sign), sign.len())),
        (None, Some((_, sign))) => Ok((Token::Sign(sign), first.len_utf8())),
        (None, None) if first == '=' => {
            Err("write `==` to compare, and `in` to give a range".into())
        }
        (None, None) => Err(format!("`{}` means nothing here", escape(first.to_string()))),
    }
}

/// `12`, `1_000`, `2e5`, `2.5e5` and `0.25`.
fn number(text: &str) -> Option<(Token<'_>, usize)> {
    let digits_after = |prefix: &str, at: usize| {
        let rest = text[at..]
            .strip_prefix(prefix)
            .filter(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
        let rest = rest.unwrap_or_default();
        let digits =
            &rest[..rest.find(|c: char| !c.is_ascii_digit() && c != '_').unwrap_or(rest.len())];
        (
            digits.replace('_', ""),
            if digits.is_empty() { at } else { at + prefix.len() + digits.len() },
        )
    };
    let (whole, end) = digits_after("", 0);
    let (fraction, end) = digits_after(".", end);
    let (exponent, end) = digits_after("e", end);
    let exponent: u32 = if exponent.is_empty() { 0 } else { exponent.parse().ok()? };
    let decimals = fraction.len() as u32;
    let (digits, zeros) = ((whole + &fraction).parse().ok()?, exponent.saturating_sub(decimals));
    let Some(value) = 10i128.checked_pow(zeros).and_then(|scale| scale.checked_mul(digits)) else {
        return Some((Token::Scientific(digits, zeros), end));
    };
    let decimals = decimals.saturating_sub(exponent);
    (decimals <= MOST_DECIMALS).then_some((Token::Number(value, decimals), end))
}
