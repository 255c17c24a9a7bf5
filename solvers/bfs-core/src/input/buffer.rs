//! The bytes of the input, through one small buffer.
//!
//! Reading a large input whole, or mapping it, costs more in page faults than the search does.

use std::io::{self, ErrorKind, Read};

/// Small enough to stay in the processor's cache.
const BUFFER: usize = 1 << 16;

pub struct Buffer {
    bytes: Vec<u8>,
    /// The bytes ahead are `position..end`.
    position: usize,
    end: usize,
    /// `None` once it has ended or failed.
    reader: Option<Box<dyn Read + Send + Sync>>,
    failure: Option<io::Error>,
}

impl Buffer {
    pub fn whole(bytes: Vec<u8>) -> Self {
        Self { end: bytes.len(), bytes, position: 0, reader: None, failure: None }
    }

    pub fn streamed(reader: impl Read + Send + Sync + 'static) -> Self {
        Self { reader: Some(Box::new(reader)), end: 0, ..Self::whole(vec![0; BUFFER]) }
    }

    /// The bytes ahead: `wanted` or more, unless the input ends before.
    #[inline]
    pub fn peek(&mut self, wanted: usize) -> &[u8] {
        if self.end - self.position < wanted && self.reader.is_some() {
            self.refill(wanted);
        }
        self.buffered()
    }

    #[inline]
    pub fn buffered(&self) -> &[u8] {
        &self.bytes[self.position..self.end]
    }

    /// Passes bytes that `peek` has shown.
    #[inline]
    pub fn skip(&mut self, count: usize) {
        self.position += count;
    }

    /// Reports a failure to read. Up to 1 GiB that a solver has left unread is taken first, so that
    /// the program that feeds it does not die of a broken pipe.
    pub fn finish(self) -> io::Result<()> {
        if let Some(reader) = self.reader {
            io::copy(&mut reader.take(1 << 30), &mut io::sink())?;
        }
        self.failure.map_or(Ok(()), Err)
    }

    #[cold]
    fn refill(&mut self, wanted: usize) {
        let mut filled = self.end - self.position;
        if self.position > 0 {
            self.bytes.copy_within(self.position..self.end, 0);
            self.position = 0;
        }
        while let Some(reader) = self.reader.as_mut().filter(|_| filled < wanted) {
            // `wanted` may be any number from the input, so only bytes read make the buffer grow.
            if self.bytes.len() < filled + BUFFER / 2 {
                self.bytes.resize(filled + BUFFER, 0);
            }
            match reader.read(&mut self.bytes[filled..]) {
                Ok(0) => self.reader = None,
                Ok(count) => filled += count,
                Err(cause) if cause.kind() == ErrorKind::Interrupted => {}
                Err(cause) => (self.reader, self.failure) = (None, Some(cause)),
            }
        }
        self.end = filled;
    }
}
