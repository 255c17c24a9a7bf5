//! Reads a file byte by byte through a buffer.

use std::io;

use cpjudge_exec::Blob;

pub struct Cursor<'a> {
    file: &'a Blob,
    buffer: Vec<u8>,
    buffer_start: u64,
    index: usize,
    /// A failed read looks like the end of the file until [`Self::finish`] reports it.
    error: Option<io::Error>,
}

/// The whitespace of C's `isspace`. Rust's leaves out the vertical tab.
pub fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}

impl<'a> Cursor<'a> {
    pub fn new(file: &'a Blob, offset: u64) -> Self {
        Self { file, buffer: Vec::new(), buffer_start: offset, index: 0, error: None }
    }

    pub fn offset(&self) -> u64 {
        self.buffer_start + self.index as u64
    }

    #[inline]
    pub fn peek(&mut self) -> Option<u8> {
        self.buffer.get(self.index).copied().or_else(|| self.refill())
    }

    /// The next byte, unless it is whitespace.
    #[inline]
    pub fn peek_token(&mut self) -> Option<u8> {
        self.peek().filter(|&byte| !is_space(byte))
    }

    /// Steps over the byte that was peeked at.
    #[inline]
    pub fn advance(&mut self) {
        self.index += 1;
    }

    #[inline]
    pub fn skip_while(&mut self, skip: impl Fn(u8) -> bool) {
        while self.peek().is_some_and(&skip) {
            self.advance();
        }
    }

    pub fn finish(self) -> io::Result<()> {
        self.error.map_or(Ok(()), Err)
    }

    #[cold]
    fn refill(&mut self) -> Option<u8> {
        let start = self.offset();
        (self.buffer_start, self.index) = (start, 0);
        if let Err(error) = self.file.read_into(start..start + Blob::CHUNK as u64, &mut self.buffer)
        {
            self.buffer.clear();
            self.error = Some(error);
        }
        self.buffer.first().copied()
    }
}
