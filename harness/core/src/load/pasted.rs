//! A case that is pasted, piped or copied from files.

use std::fs::File;
use std::io::{ErrorKind, IsTerminal, Read};
use std::time::{Duration, Instant};

use anyhow::{Result, bail, ensure};

use crate::load::clean::cleaned;
use crate::model::Size;
use cpjudge_exec::{self as exec, Blob};

const LARGEST_TEXT: Size = Size::mib(256);
/// Linux drops, in silence, what a line typed at a terminal has beyond this.
const LONGEST_TYPED_LINE: usize = 4095;

/// All up to the end of a file or a pipe, or up to Ctrl-D at a terminal.
pub fn read(mut source: File) -> Result<Vec<u8>> {
    let is_typed = source.is_terminal();
    let (mut text, mut piece) = (Vec::new(), vec![0; Blob::CHUNK]);
    loop {
        exec::wait_for_input([exec::Readable::File(&source)], None)?;
        match source.read(&mut piece) {
            Ok(0) => break,
            Ok(length) => text.extend(&piece[..length]),
            Err(error) if error.kind() == ErrorKind::WouldBlock => {}
            Err(error) => return Err(error.into()),
        }
        ensure!(text.len() as u64 <= LARGEST_TEXT.0, "larger than the limit of {LARGEST_TEXT}");
    }
    if is_typed {
        // On Windows, Ctrl-C first shows as the end of the input.
        exec::wait_for_input([], Some(Instant::now() + Duration::from_millis(50)))?;
    }
    // Only now, so that the rest of the paste does not go to the shell.
    if is_typed && text.split(|&byte| byte == b'\n').any(|line| line.len() >= LONGEST_TYPED_LINE) {
        bail!(
            "a terminal cuts a line at {LONGEST_TYPED_LINE} bytes; put the text in a file, and give \
             that file instead"
        );
    }
    Ok(text)
}

/// UTF-8 with LF after every line.
pub fn tidy(text: &[u8]) -> Result<Vec<u8>> {
    let mut text = cleaned(text)?;
    text.extend(text.last().is_some_and(|&last| last != b'\n').then_some(b'\n'));
    Ok(text)
}
