//! A file that is read in pieces, so that no input or output is held whole in the heap.

use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::ops::{ControlFlow, Range};
use std::path::Path;

use crate::{Excerpt, interrupt, os};

/// A regular file and its size. Reads do not depend on the file's offset.
#[derive(Debug)]
pub struct Blob {
    file: File,
    size: u64,
}

impl Blob {
    pub const CHUNK: usize = 64 << 10;

    pub fn open(path: &Path) -> io::Result<Self> {
        Self::new(os::open_stream(path)?)
    }

    /// Opens a file that a program may have made. A link does not count: it might lead to the answer.
    pub fn open_made(path: &Path) -> io::Result<Option<Self>> {
        let Some(file) = os::open_unless_link(path)? else { return Ok(None) };
        let metadata = file.metadata()?;
        Ok(metadata.is_file().then(|| Self { file, size: metadata.len() }))
    }

    pub fn new(file: File) -> io::Result<Self> {
        let metadata = file.metadata()?;
        if !metadata.is_file() {
            return Err(io::Error::other("not a regular file"));
        }
        Ok(Self { file, size: metadata.len() })
    }

    pub fn from_bytes(bytes: &[u8]) -> io::Result<Self> {
        let mut file = os::memory_file()?;
        file.write_all(bytes)?;
        file.rewind()?;
        Ok(Self { file, size: bytes.len() as u64 })
    }

    pub(crate) fn file(&self) -> &File {
        &self.file
    }

    pub fn size(&self) -> u64 {
        self.size
    }

    /// Replaces `buffer` with the part of `range` that lies inside the file. Every pass over a file
    /// goes through here, so an interrupt ends it at its second piece.
    pub fn read_into(&self, range: Range<u64>, buffer: &mut Vec<u8>) -> io::Result<()> {
        if (Self::CHUNK as u64..self.size).contains(&range.start) {
            interrupt::ensure_uninterrupted()?;
        }
        self.fill(range, buffer)
    }

    fn fill(&self, range: Range<u64>, buffer: &mut Vec<u8>) -> io::Result<()> {
        buffer.resize(range.end.min(self.size).saturating_sub(range.start) as usize, 0);
        os::read_exact_at(&self.file, buffer, range.start)
    }

    pub fn read(&self, range: Range<u64>) -> io::Result<Vec<u8>> {
        let mut buffer = Vec::new();
        self.fill(range, &mut buffer)?;
        Ok(buffer)
    }

    /// Hands each piece of `range`, with its offset, to `visit`, until that breaks.
    pub fn scan<T>(
        &self,
        range: Range<u64>,
        mut visit: impl FnMut(u64, &[u8]) -> ControlFlow<T>,
    ) -> io::Result<Option<T>> {
        let mut buffer = Vec::new();
        for start in (range.start..range.end.min(self.size)).step_by(Self::CHUNK) {
            self.read_into(start..range.end.min(start + Self::CHUNK as u64), &mut buffer)?;
            if let ControlFlow::Break(found) = visit(start, &buffer) {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }

    /// The offset of the first `byte` at or after `from`.
    pub fn find(&self, byte: u8, from: u64) -> io::Result<Option<u64>> {
        self.scan(from..self.size, |start, piece| match memchr::memchr(byte, piece) {
            Some(index) => ControlFlow::Break(start + index as u64),
            None => ControlFlow::Continue(()),
        })
    }

    /// Reads it from its start, for a library that wants a stream.
    pub fn reader(&self) -> impl Read {
        Reader { blob: self, offset: 0, piece: Vec::new() }
    }

    pub fn copy_to(&self, target: &mut dyn Write) -> io::Result<()> {
        let failure = self.scan(0..self.size, |_, piece| match target.write_all(piece) {
            Ok(()) => ControlFlow::Continue(()),
            Err(error) => ControlFlow::Break(error),
        })?;
        failure.map_or(Ok(()), Err)
    }

    /// A copy in memory, for a program that must not be able to change the original.
    pub fn copy(&self) -> io::Result<Self> {
        let mut file = os::memory_file()?;
        self.copy_to(&mut file)?;
        file.rewind()?;
        Ok(Self { file, size: self.size })
    }

    pub fn save_as(&self, path: &Path) -> io::Result<()> {
        self.copy_to(&mut create_anew(path)?)
    }

    /// At most `head` bytes from the start and `tail` bytes from the end.
    pub fn excerpt(&self, head: u64, tail: u64) -> io::Result<Excerpt> {
        if self.size <= head + tail {
            return Ok(Excerpt::whole(self.read(0..self.size)?));
        }
        Ok(Excerpt {
            head: self.read(0..head)?,
            hidden: self.size - head - tail,
            tail: self.read(self.size - tail..self.size)?,
        })
    }
}

struct Reader<'a> {
    blob: &'a Blob,
    offset: u64,
    piece: Vec<u8>,
}

impl Read for Reader<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.blob.read_into(self.offset..self.offset + buffer.len() as u64, &mut self.piece)?;
        self.offset += self.piece.len() as u64;
        self.piece.as_slice().read(buffer)
    }
}

/// Never writes through a link, which a program may have left under this name.
pub fn create_anew(path: &Path) -> io::Result<File> {
    let _ = std::fs::remove_file(path);
    File::create_new(path)
}

/// Whether a file holds machine code, whatever its name.
pub fn is_native_program(path: &Path) -> bool {
    let head = Blob::open(path).and_then(|file| file.read(0..8));
    head.is_ok_and(|head| os::NATIVE_MAGICS.iter().any(|magic| head.starts_with(magic)))
}
