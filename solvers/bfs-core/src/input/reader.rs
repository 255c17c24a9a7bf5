//! The token reader.

use std::fmt;
use std::ops::{Bound, RangeBounds};

use super::buffer::Buffer;
use crate::error::{Error, Result, quote};
use crate::fast::number_parser::ends_line;
use crate::fast::simd::Simd;

const BYTE_ORDER_MARK: &[u8] = b"\xEF\xBB\xBF";

/// A reader of whitespace-separated tokens that knows which line it is on.
///
/// A leading UTF-8 byte-order mark is skipped, and a line ends with LF, CRLF or CR. Each method
/// costs O(bytes that it passes). Where a method takes `what`, that completes the sentence
/// "expected ..." in its errors. After an error, the position in the input is unspecified.
///
/// ```
/// use bfs_core::Input;
///
/// let mut input = Input::new("\u{feff}3 \r\n\r\n4");
/// assert_eq!(input.number("a width", 1..)? * input.number("a height", 1..)?, 12);
/// input.end()?;
/// # Ok::<(), bfs_core::Error>(())
/// ```
pub struct Input {
    /// Stands at the start of the next token, or at the end of the input.
    pub(crate) buffer: Buffer,
    pub(crate) simd: Simd,
    pub(crate) next_line: usize,
    /// The line of the token read last.
    pub(crate) line: usize,
}

impl Input {
    /// A reader of `bytes`, which need not be UTF-8. Costs at most one copy of them.
    ///
    /// ```
    /// assert!(!bfs_core::Input::new(" \n").has_more());
    /// ```
    pub fn new(bytes: impl Into<Vec<u8>>) -> Self {
        Self::from_buffer(Buffer::whole(bytes.into()))
    }

    pub(crate) fn from_buffer(mut buffer: Buffer) -> Self {
        if buffer.peek(BYTE_ORDER_MARK.len()).starts_with(BYTE_ORDER_MARK) {
            buffer.skip(BYTE_ORDER_MARK.len());
        }
        let mut input = Self { buffer, simd: Simd::fastest(), next_line: 1, line: 1 };
        input.skip_whitespace();
        input
    }

    /// Whether a token is left. It consumes none, and costs O(whitespace before it).
    ///
    /// ```
    /// let mut input = bfs_core::Input::new("1 2 3\n");
    /// let mut sum = 0;
    /// while input.has_more() {
    ///     sum += input.number("a term", 0..)?;
    /// }
    /// assert_eq!(sum, 6);
    /// # Ok::<(), bfs_core::Error>(())
    /// ```
    #[must_use]
    pub fn has_more(&mut self) -> bool {
        !self.buffer.buffered().is_empty()
    }

    /// Reads a token of decimal digits whose value lies in `range`. Costs O(its length).
    ///
    /// ```
    /// let mut input = bfs_core::Input::new("8 9");
    /// assert_eq!(input.number("a rank", 1..=8).unwrap(), 8);
    /// let error = input.number("a rank", 1..=8).unwrap_err();
    /// assert_eq!(error.to_string(), "line 1: expected a rank (1 to 8), found \"9\"");
    /// ```
    ///
    /// # Errors
    ///
    /// If the input has ended, or the token is anything else.
    #[inline]
    pub fn number(&mut self, what: &str, range: impl RangeBounds<usize>) -> Result<usize> {
        self.token(NumberIn { what, range: &range }, |token| {
            parse_decimal(token).filter(|number| range.contains(number))
        })
    }

    /// Reads a token and converts it with `parse`. Costs O(its length), plus `parse`.
    ///
    /// ```
    /// let mut input = bfs_core::Input::new("-7");
    /// let parse = |token: &[u8]| std::str::from_utf8(token).ok()?.parse::<i32>().ok();
    /// assert_eq!(input.token("a temperature", parse).unwrap(), -7);
    /// ```
    ///
    /// # Errors
    ///
    /// If the input has ended, or `parse` returns `None`.
    #[inline]
    pub fn token<T>(
        &mut self,
        what: impl fmt::Display,
        parse: impl FnOnce(&[u8]) -> Option<T>,
    ) -> Result<T> {
        let length = self.token_length();
        if length == 0 {
            return Err(self.error(format_args!("expected {what}, found the end of the input")));
        }
        let token = &self.buffer.peek(length)[..length];
        let value = parse(token).ok_or_else(|| quote(token));
        self.pass_token(length);
        value.map_err(|found| self.error(format_args!("expected {what}, found {found}")))
    }

    /// Checks that only whitespace is left. Costs O(that whitespace, and the token after it).
    ///
    /// ```
    /// let error = bfs_core::Input::new("\nmore").end().unwrap_err();
    /// assert_eq!(error.to_string(), "line 2: expected the end of the input, found \"more\"");
    /// ```
    ///
    /// # Errors
    ///
    /// If a token is left.
    pub fn end(&mut self) -> Result<()> {
        if self.has_more() { self.token("the end of the input", |_| None) } else { Ok(()) }
    }

    /// An error on the line of the token read last, for a rule that only the solver knows.
    /// `cause` must be one line. Costs O(its length).
    ///
    /// ```
    /// let mut input = bfs_core::Input::new("\n7\n8");
    /// input.number("a size", 0..).unwrap();
    /// assert_eq!(input.error("the size is odd").to_string(), "line 2: the size is odd");
    /// ```
    #[cold]
    pub fn error(&self, cause: impl fmt::Display) -> Error {
        Error::on_line(self.line, cause)
    }

    /// Whether another token follows on the line of the one read last.
    pub(crate) fn line_has_more(&mut self) -> bool {
        self.has_more() && self.next_line == self.line
    }

    #[inline]
    fn token_length(&mut self) -> usize {
        let mut length = 0;
        loop {
            let rest = &self.buffer.peek(length + 1)[length..];
            match rest.iter().position(u8::is_ascii_whitespace) {
                None if !rest.is_empty() => length += rest.len(),
                end => return length + end.unwrap_or(0),
            }
        }
    }

    #[inline]
    pub(crate) fn pass_token(&mut self, length: usize) {
        self.line = self.next_line;
        self.buffer.skip(length);
        self.skip_whitespace();
    }

    #[inline]
    fn skip_whitespace(&mut self) {
        loop {
            let rest = self.buffer.peek(2);
            if !rest.first().is_some_and(u8::is_ascii_whitespace) {
                return;
            }
            self.next_line += usize::from(ends_line(rest[0], *rest.get(1).unwrap_or(&0)));
            self.buffer.skip(1);
        }
    }
}

#[inline]
fn parse_decimal(token: &[u8]) -> Option<usize> {
    token.iter().try_fold(0_usize, |number, &byte| {
        let digit = byte.is_ascii_digit().then(|| usize::from(byte - b'0'))?;
        number.checked_mul(10)?.checked_add(digit)
    })
}

/// Describes an expected number. It is formatted only when there is an error to report.
struct NumberIn<'a, R> {
    what: &'a str,
    range: &'a R,
}

impl<R: RangeBounds<usize>> fmt::Display for NumberIn<'_, R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let what = self.what;
        let least = match self.range.start_bound() {
            Bound::Included(&least) => least,
            Bound::Excluded(&below) => below.saturating_add(1),
            Bound::Unbounded => 0,
        };
        match self.range.end_bound() {
            Bound::Included(most) => write!(f, "{what} ({least} to {most})"),
            Bound::Excluded(0) => write!(f, "{what} (no value is allowed)"),
            Bound::Excluded(above) => write!(f, "{what} ({least} to {})", above - 1),
            Bound::Unbounded if least > 0 => write!(f, "{what} (at least {least})"),
            Bound::Unbounded => f.write_str(what),
        }
    }
}
