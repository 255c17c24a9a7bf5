//! Walks over an input's tokens and lines. Blank lines, and the amount of space, mean nothing.

use crate::text::escape;

#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    rest: &'a [u8],
    /// The line of the last token, or of the place where one is missing.
    pub line: usize,
    /// The line that `rest` starts in.
    next_line: usize,
    is_inside_line: bool,
}

impl<'a> Cursor<'a> {
    pub fn new(text: &'a [u8]) -> Self {
        Self { rest: text, line: 1, next_line: 1, is_inside_line: false }
    }

    /// The next token of this line, or the first of the next line if none has been begun.
    pub fn token(&mut self, what: impl FnOnce() -> String) -> Result<&'a [u8], String> {
        self.try_token().ok_or_else(|| {
            let place = if self.is_inside_line { "line" } else { "input" };
            format!("expected {}, found the end of the {place}", what())
        })
    }

    pub fn try_token(&mut self) -> Option<&'a [u8]> {
        while let [first, rest @ ..] = self.rest {
            match first {
                b'\n' if self.is_inside_line => return None,
                b'\n' => self.next_line += 1,
                b' ' | b'\t' | b'\r' => {}
                _ => break,
            }
            self.rest = rest;
        }
        self.line = self.next_line;
        let is_space = |byte: &u8| matches!(byte, b' ' | b'\t' | b'\r' | b'\n');
        let token;
        (token, self.rest) =
            self.rest.split_at(self.rest.iter().position(is_space).unwrap_or(self.rest.len()));
        self.is_inside_line |= !token.is_empty();
        Some(token).filter(|token| !token.is_empty())
    }

    /// Like [`Self::token`], but up to the last token of the line.
    pub fn rest_of_line(&mut self, what: impl FnOnce() -> String) -> Result<&'a [u8], String> {
        let before = self.rest;
        let first = self.token(what)?;
        let start = before.len() - self.rest.len() - first.len();
        let mut end = start + first.len();
        while self.try_token().is_some() {
            end = before.len() - self.rest.len();
        }
        Ok(&before[start..end])
    }

    pub fn end_line(&mut self) -> Result<(), String> {
        if self.is_line_spent() {
            let end = memchr::memchr(b'\n', self.rest).map_or(self.rest.len(), |at| at + 1);
            self.next_line += usize::from(self.rest[..end].ends_with(b"\n"));
            self.rest = &self.rest[end..];
        } else if self.is_inside_line {
            let surplus = quote(self.try_token().unwrap_or_default());
            return Err(format!("expected the end of the line, found {surplus}"));
        }
        self.is_inside_line = false;
        Ok(())
    }

    pub fn is_at_end(mut self) -> bool {
        self.try_token().is_none()
    }

    /// Whether this line holds nothing more. Before a line is begun, that means an empty line.
    pub fn is_line_spent(&self) -> bool {
        self.rest.iter().find(|byte| !b" \t\r".contains(byte)).is_none_or(|&byte| byte == b'\n')
    }

    /// Steps over the next line if it holds just these tokens.
    pub fn eat_line(&mut self, tokens: &[Vec<u8>]) -> bool {
        let mut ahead = *self;
        let is_there =
            tokens.iter().all(|token| ahead.try_token() == Some(token)) && ahead.end_line().is_ok();
        if is_there {
            *self = ahead;
        }
        is_there
    }

    pub fn remaining(&self) -> usize {
        self.rest.len()
    }
}

/// A token of the input, fit for a message.
pub fn quote(token: &[u8]) -> String {
    const LONGEST: usize = 24;
    let more = if token.len() > LONGEST { "…" } else { "" };
    format!("`{}{more}`", escape(&token[..token.len().min(LONGEST)]))
}
