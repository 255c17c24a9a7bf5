//! Gives a file as editors save it the bytes of a clean one: UTF-8, no byte-order mark, LF.

use std::io::{self, Read, Seek, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::model::Size;
use cpjudge_exec::{Blob, IS_WINDOWS, memory_file};

/// Of a source, a header, or all the files of a package's program.
pub const LARGEST_SOURCE: Size = Size::mib(64);

/// The text of a small file. Old editors save titles and comments in a local code page, so bytes
/// that are not UTF-8 are no error.
pub fn read_text(path: &Path, largest: Size) -> Result<String> {
    Ok(String::from_utf8_lossy(&read_bytes(path, largest)?).into_owned())
}

/// Like [`read_text`], but bytes that are not UTF-8 stay as they are.
pub fn read_bytes(path: &Path, largest: Size) -> Result<Vec<u8>> {
    let read = || anyhow::Ok(clean(open_within(path, largest)?)?.0.read(0..u64::MAX)?);
    read().with_context(|| path.display().to_string())
}

/// Like [`read_bytes`], but nothing is cleaned.
pub fn read_raw(path: &Path, largest: Size) -> Result<Vec<u8>> {
    let read = || anyhow::Ok(open_within(path, largest)?.read(0..u64::MAX)?);
    read().with_context(|| path.display().to_string())
}

/// A pipe, a device and a file that is too large are refused before any of it is read.
fn open_within(path: &Path, largest: Size) -> Result<Blob> {
    let file = Blob::open(path)?;
    ensure!(file.size() <= largest.0, "larger than the limit of {largest}");
    Ok(file)
}

/// Copies a solution's output with CRLF turned into LF, and all else as it is.
pub fn copy_with_lf(output: &Blob, target: &mut dyn Write) -> io::Result<()> {
    let mut piece = Vec::new();
    for offset in (0..output.size()).step_by(Blob::CHUNK) {
        // One byte more, to see a CRLF that lies across the edge.
        output.read_into(offset..offset + Blob::CHUNK as u64 + 1, &mut piece)?;
        let mut kept = Vec::with_capacity(piece.len());
        let mut start = 0;
        for at in memchr::memmem::find_iter(&piece, b"\r\n") {
            kept.extend(&piece[start..at]);
            start = at + 1;
        }
        kept.extend(&piece[start..piece.len().min(Blob::CHUNK)]);
        target.write_all(&kept)?;
    }
    Ok(())
}

/// What a program has printed, without the CRs that Windows adds to a stream in text mode.
pub fn as_printed(output: Blob) -> io::Result<Blob> {
    if !IS_WINDOWS || output.find(b'\r', 0)?.is_none() {
        return Ok(output);
    }
    let mut printed = memory_file()?;
    copy_with_lf(&output, &mut printed)?;
    Blob::new(printed)
}

/// The same as [`clean`], for what is in memory.
pub fn cleaned(bytes: &[u8]) -> io::Result<Vec<u8>> {
    clean(Blob::from_bytes(bytes)?)?.0.read(0..u64::MAX)
}

/// The clean file and, if it had to be changed, what was wrong with it.
pub fn clean(file: Blob) -> io::Result<(Blob, Option<&'static str>)> {
    /// One read is then enough for a small file.
    const HEAD: u64 = 4096;
    let head = file.read(0..HEAD)?;
    let flaw = match Encoding::for_bom(&head) {
        Some((encoding, _)) if encoding == UTF_8 => "a byte-order mark",
        Some(_) => "UTF-16 text",
        None if head.contains(&b'\r') || file.find(b'\r', HEAD)?.is_some() => {
            "CRLF or CR line endings"
        }
        None => return Ok((file, None)),
    };
    // UTF-8 is passed on as it is: a test may hold any bytes.
    let mut text =
        DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(file.reader());
    let mut cleaned = memory_file()?;
    let mut line_endings = LineEndings::default();
    let mut piece = vec![0; Blob::CHUNK];
    while let length @ 1.. = text.read(&mut piece)? {
        cleaned.write_all(&line_endings.normalise(&piece[..length]))?;
    }
    cleaned.write_all(&vec![b'\n'; line_endings.pending()])?;
    cleaned.rewind()?;
    Ok((Blob::new(cleaned)?, Some(flaw)))
}

/// Turns CRLF, the CR CR LF of a double conversion, and a lone CR into LF.
#[derive(Default)]
struct LineEndings {
    /// The number of CRs just before the next byte.
    returns: usize,
}

impl LineEndings {
    /// With no LF after them, the CRs after the first are line endings of their own.
    fn pending(&self) -> usize {
        self.returns.saturating_sub(1)
    }

    fn normalise(&mut self, piece: &[u8]) -> Vec<u8> {
        let mut clean = Vec::with_capacity(piece.len());
        for &byte in piece {
            if byte == b'\r' {
                clean.extend((self.returns == 0).then_some(b'\n'));
                self.returns += 1;
            } else if byte != b'\n' || self.returns == 0 {
                clean.resize(clean.len() + self.pending(), b'\n');
                clean.push(byte);
                self.returns = 0;
            } else {
                self.returns = 0;
            }
        }
        clean
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_of_saving_gives_the_clean_bytes() {
        // An odd line length puts a CRLF and a surrogate pair across a chunk's edge.
        let text = "é𝄞 1\n\na\n\n".repeat(Blob::CHUNK / 2);
        for ending in ["\n", "\r\n", "\r", "\r\r\n"] {
            let marked = format!("\u{feff}{}", text.replace('\n', ending));
            let little: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
            let big: Vec<u8> = marked.encode_utf16().flat_map(u16::to_be_bytes).collect();
            for saved in [&marked.as_bytes()[3..], marked.as_bytes(), &little, &big] {
                assert!(cleaned(saved).unwrap() == text.as_bytes(), "{ending:?}");
            }
        }
    }

    #[test]
    fn bytes_that_are_not_text_stay_and_broken_utf16_is_marked() {
        assert_eq!(cleaned(b"\xef\xbb\xbfa\xff\0\r\n").unwrap(), b"a\xff\0\n");
        assert_eq!(cleaned(b"\xff\xfea\0b").unwrap(), "a\u{fffd}".as_bytes());
    }

    #[test]
    fn a_mark_alone_is_an_empty_file() {
        for mark in [&b"\xef\xbb\xbf"[..], b"\xff\xfe", b"\xfe\xff"] {
            assert_eq!(cleaned(mark).unwrap(), b"");
        }
    }
}
