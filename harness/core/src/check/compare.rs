//! The one pass that finds the first difference, for every comparison.

use std::io;

use super::cursor::{Cursor, is_space};
use super::number;
use crate::model::{CompareMode, Comparison};
use cpjudge_exec::Blob;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Token,
    Layout,
}

/// The offsets of the first bytes that differ.
#[derive(Clone, Copy, Debug)]
pub struct Difference {
    pub kind: Kind,
    pub in_answer: u64,
    pub in_output: u64,
}

/// The first wrong token or, if all tokens are right, the first difference in layout.
pub fn first_difference(
    answer: &Blob,
    output: &Blob,
    comparison: Comparison,
) -> io::Result<Option<Difference>> {
    let Some(start) = end_of_identical_tokens(answer, output)? else { return Ok(None) };
    let mut pass = Pass {
        answer: Cursor::new(answer, start),
        output: Cursor::new(output, start),
        comparison,
        answer_token: Vec::new(),
        output_token: Vec::new(),
    };
    let difference = pass.run();
    pass.answer.finish()?;
    pass.output.finish()?;
    Ok(difference)
}

/// Skips the common start at the speed of `memcmp`, up to whitespace from which the slow pass can
/// go on. `None` if the files are identical.
fn end_of_identical_tokens(answer: &Blob, output: &Blob) -> io::Result<Option<u64>> {
    let (mut expected, mut actual) = (Vec::new(), Vec::new());
    let mut restart = 0;
    for start in (0..answer.size().max(output.size())).step_by(Blob::CHUNK) {
        let range = start..start + Blob::CHUNK as u64;
        answer.read_into(range.clone(), &mut expected)?;
        output.read_into(range, &mut actual)?;
        if expected != actual {
            return Ok(Some(restart));
        }
        if let Some(space) = expected.iter().rposition(|&byte| is_space(byte)) {
            restart = start + space as u64;
        }
    }
    Ok(None)
}

struct Pass<'a> {
    answer: Cursor<'a>,
    output: Cursor<'a>,
    comparison: Comparison,
    answer_token: Vec<u8>,
    output_token: Vec<u8>,
}

impl Pass<'_> {
    fn run(&mut self) -> Option<Difference> {
        let mut layout = None;
        loop {
            if layout.is_none() {
                layout = match self.comparison.mode {
                    CompareMode::Lines | CompareMode::Words => self.compare_line_gap(),
                    CompareMode::Tokens => None,
                    CompareMode::Exact => self.compare_exact_gap(),
                };
            }
            // An output that ends early is pointed at where it stops, not past its blank lines.
            let gap = self.here(Kind::Token);
            self.answer.skip_while(is_space);
            self.output.skip_while(is_space);
            match (self.answer.peek(), self.output.peek()) {
                (None, None) => return layout,
                (None, Some(_)) => {
                    return Some(Difference { in_output: self.output.offset(), ..gap });
                }
                (Some(_), None) => {
                    return Some(Difference { in_answer: self.answer.offset(), ..gap });
                }
                (Some(_), Some(_)) => {}
            }
            if let Some(difference) = self.compare_token() {
                return Some(difference);
            }
        }
    }

    fn here(&self, kind: Kind) -> Difference {
        Difference { kind, in_answer: self.answer.offset(), in_output: self.output.offset() }
    }

    /// Steps over the bytes that are the same on both sides and that `skip` accepts.
    fn skip_common(&mut self, skip: impl Fn(u8) -> bool) {
        while self.answer.peek().is_some_and(|byte| skip(byte) && self.output.peek() == Some(byte))
        {
            self.answer.advance();
            self.output.advance();
        }
    }

    fn compare_exact_gap(&mut self) -> Option<Difference> {
        self.skip_common(is_space);
        let goes_on = |cursor: &mut Cursor| cursor.peek().is_some_and(is_space);
        (goes_on(&mut self.answer) || goes_on(&mut self.output)).then(|| self.here(Kind::Layout))
    }

    /// Whitespace counts unless it is at the end of a line or of the file. Between words, only
    /// line breaks count.
    fn compare_line_gap(&mut self) -> Option<Difference> {
        let is_blank = |byte| is_space(byte) && byte != b'\n';
        loop {
            self.skip_common(is_blank);
            let fork = self.here(Kind::Layout);
            self.answer.skip_while(is_blank);
            self.output.skip_while(is_blank);
            match (self.answer.peek() == Some(b'\n'), self.output.peek() == Some(b'\n')) {
                (true, true) => {
                    self.answer.advance();
                    self.output.advance();
                    continue;
                }
                (false, false) if self.comparison.mode == CompareMode::Words => return None,
                _ => {}
            }
            self.answer.skip_while(is_space);
            self.output.skip_while(is_space);
            let is_same =
                (fork.in_answer, fork.in_output) == (self.answer.offset(), self.output.offset());
            let is_last = self.answer.peek().is_none() && self.output.peek().is_none();
            return (!is_same && !is_last).then_some(fork);
        }
    }

    fn compare_token(&mut self) -> Option<Difference> {
        let Comparison { ignore_case, margin, .. } = self.comparison;
        self.answer_token.clear();
        loop {
            match (self.answer.peek_token(), self.output.peek_token()) {
                (None, None) => return None,
                (Some(a), Some(b)) if a == b || (ignore_case && a.eq_ignore_ascii_case(&b)) => {
                    if margin.is_some() && self.answer_token.len() <= number::LONGEST {
                        self.answer_token.push(a);
                    }
                    self.answer.advance();
                    self.output.advance();
                }
                _ => break,
            }
        }
        let difference = self.here(Kind::Token);
        let Some(margin) = margin else { return Some(difference) };
        self.output_token.clone_from(&self.answer_token);
        read_rest_of_number(&mut self.answer, &mut self.answer_token);
        read_rest_of_number(&mut self.output, &mut self.output_token);
        (!number::is_close(&self.answer_token, &self.output_token, margin)).then_some(difference)
    }
}

fn read_rest_of_number(cursor: &mut Cursor, token: &mut Vec<u8>) {
    while let Some(byte) = cursor.peek_token().filter(|_| token.len() <= number::LONGEST) {
        token.push(byte);
        cursor.advance();
    }
}
