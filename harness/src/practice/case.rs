//! A case that is pasted, piped or copied from files.

use std::fs::File;
use std::io::{ErrorKind, IsTerminal, Read};
use std::os::fd::AsFd;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::{create, is_taken};
use crate::exec::{self, Blob};
use crate::hunt::Destination;
use crate::load::clean::cleaned;
use crate::load::within;
use crate::model::{Problem, Size};

const LARGEST_TEXT: Size = Size::mib(256);
const LONGEST_NAME: usize = 100;
/// Linux drops, in silence, what a line typed at a terminal has beyond this.
const LONGEST_TYPED_LINE: usize = 4095;

/// The files that a new case may take.
pub struct Slot {
    pub input: PathBuf,
    answer: PathBuf,
}

impl Slot {
    /// The one with this name, or else the first that is free.
    pub fn choose(problem: &Problem, place: &Destination, name: Option<&str>) -> Result<Self> {
        let slot = |name: &str| {
            let file =
                |extension: &str| within(&place.folder, Path::new(&format!("{name}.{extension}")));
            let is_free = !["in", "out", "ans"].iter().any(|it| is_taken(&file(it)))
                && !problem.cases.iter().any(|case| case.name.eq_ignore_ascii_case(name));
            let (input, answer) = (file("in"), file("out"));
            is_free.then_some(Self { input, answer })
        };
        let Some(name) = name else {
            let mut numbered = (1..u32::MAX).map(|number| format!("{}-{number}", place.prefix));
            return numbered.find_map(|name| slot(&name)).context("no name is free");
        };
        ensure!(
            name.starts_with(char::is_alphanumeric)
                && name.chars().all(|it| it.is_alphanumeric() || "-_.".contains(it))
                && name.len() <= LONGEST_NAME,
            "--name: use up to {LONGEST_NAME} letters, digits, -, _ and ., and start with a letter \
             or a digit"
        );
        slot(name).with_context(|| format!("{} has a case {name} already", place.folder.display()))
    }

    pub fn save(&self, input: &[u8], answer: Option<&[u8]>) -> Result<()> {
        // The answer first: an input alone would be an unchecked case.
        let files = answer.map(|it| (&self.answer, it)).into_iter().chain([(&self.input, input)]);
        for (file, bytes) in files {
            ensure!(create(file, bytes)?, "{} exists already", file.display());
        }
        Ok(())
    }
}

/// All up to the end of a file or a pipe, or up to Ctrl-D at a terminal.
pub fn read(mut source: File) -> Result<Vec<u8>> {
    let is_typed = source.is_terminal();
    let (mut text, mut piece) = (Vec::new(), vec![0; Blob::CHUNK]);
    loop {
        exec::wait_for_input([source.as_fd()], None)?;
        match source.read(&mut piece) {
            Ok(0) => break,
            Ok(length) => text.extend(&piece[..length]),
            Err(error) if error.kind() == ErrorKind::WouldBlock => {}
            Err(error) => return Err(error.into()),
        }
        ensure!(text.len() as u64 <= LARGEST_TEXT.0, "larger than the limit of {LARGEST_TEXT}");
    }
    // Only now, so that the rest of the paste does not go to the shell.
    if is_typed && text.split(|&byte| byte == b'\n').any(|line| line.len() >= LONGEST_TYPED_LINE) {
        bail!(
            "a terminal cuts a line at {LONGEST_TYPED_LINE} bytes; put the text in a file, and give \
             --input FILE or --answer FILE"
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
