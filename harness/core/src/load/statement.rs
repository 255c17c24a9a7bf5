//! A problem's statement: where it lies, and its text.

use std::io::IsTerminal;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use cpjudge_exec::{self as exec, RealPath};
use cpjudge_spec::statement::{self, LARGEST_STATEMENT, Reading};

use super::clean::{cleaned, read_bytes};
use super::folders::within;
use super::pasted;
use crate::model::{Event, Sink, Size};

pub const FILE_NAME: &str = "statement.md";
const NAMES: [&str; 4] = [FILE_NAME, "statement.txt", "statement.html", "statement.tex"];
/// Where ICPC and Polygon packages keep an English one.
const IN_PACKAGES: [&str; 8] = [
    "statement/problem.en.md",
    "statement/problem.en.tex",
    "problem_statement/problem.en.md",
    "problem_statement/problem.md",
    "problem_statement/problem.en.tex",
    "problem_statement/problem.tex",
    "statements/english/problem.tex",
    "statements/.html/english/problem.html",
];

pub(super) fn in_folder(folder: &Path) -> Option<PathBuf> {
    NAMES.into_iter().map(|name| within(folder, name)).find(|file| file.is_file())
}

/// Its file in a folder that several problems share.
pub(super) fn named_for(problem: &str, folder: &Path) -> PathBuf {
    super::folders::in_any_case(folder, &format!("{problem}-{FILE_NAME}"))
}

/// A link that leads out of the package is not followed.
pub(super) fn in_package(root: &Path, real_root: &Path) -> Option<PathBuf> {
    let mut files = IN_PACKAGES.into_iter().chain(NAMES).map(|name| within(root, name));
    files.find(|file| file.real_path().is_ok_and(|real| real.starts_with(real_root)))
}

pub fn is_stdin(file: &Path) -> bool {
    file == Path::new("-")
}

pub fn read(file: &Path, sink: &mut dyn Sink) -> Result<Reading> {
    Ok(read_with_text(file, sink)?.0)
}

pub fn read_with_text(file: &Path, sink: &mut dyn Sink) -> Result<(Reading, Vec<u8>)> {
    let (name, bytes) = if is_stdin(file) {
        ("stdin".into(), read_stdin(sink).context("cannot read the statement")?)
    } else {
        (file.display().to_string(), read_bytes(file, Size(LARGEST_STATEMENT as u64))?)
    };
    let is_text = !bytes.starts_with(b"%PDF") && !bytes.contains(&0);
    anyhow::ensure!(is_text, "{name}: not text; copy the statement's text into a file");
    Ok((statement::read(&String::from_utf8_lossy(&bytes)).context(name)?, bytes))
}

fn read_stdin(sink: &mut dyn Sink) -> Result<Vec<u8>> {
    let stdin = exec::open_stdin()?;
    if stdin.is_terminal() {
        sink.emit(Event::AwaitingPaste("statement"));
    }
    Ok(cleaned(&pasted::read(stdin)?)?)
}
