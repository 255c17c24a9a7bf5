//! Where a report goes. A file is written whole or not at all, unless it is a stream of events.

use std::fs::File;
use std::io::{self, BufReader, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;

use super::events;
use cpjudge_core::load;
use cpjudge_exec::{self as exec, RealPath, WholeFile};

/// How much of a file tells whether it is a report.
const HEAD: u64 = 4096;

#[derive(Clone, PartialEq, Eq)]
pub enum Destination {
    Stdout,
    File(PathBuf),
    /// A device or a pipe, which must be written to and not replaced.
    Stream(PathBuf),
}

impl Destination {
    /// Fails now, and not after the whole run, if `path` cannot or must not be written.
    /// `-` is stdout.
    pub fn check(path: &Path) -> Result<Self> {
        if path == Path::new("-") || exec::names_stdout(path) {
            return Ok(Self::Stdout);
        }
        ensure!(!path.is_dir(), "cannot write {}: it is a folder", path.display());
        if exec::names_open_stream(path) || (path.exists() && !path.is_file()) {
            return Ok(Self::Stream(path.into()));
        }
        // A link stays a link.
        let file = path.real_path().or_else(|_| std::path::absolute(path))?;
        let draft = ensure_replaceable(&file).and_then(|()| Ok(WholeFile::draft(&file)?));
        draft.with_context(|| format!("cannot write {}", path.display()))?;
        Ok(Self::File(file))
    }

    /// For a command whose whole result is this text. A reader such as `head` may stop early.
    pub fn print(text: &[u8]) -> Result<()> {
        let is_broken_pipe = |error: &io::Error| error.kind() == io::ErrorKind::BrokenPipe;
        match Self::Stdout.write(|stdout| Ok(stdout.write_all(text)?)) {
            Err(error) if error.downcast_ref().is_some_and(is_broken_pipe) => Ok(()),
            written => written,
        }
    }

    pub fn write(&self, render: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
        let render_into = |target: &mut dyn Write| -> Result<()> {
            let mut target = BufWriter::new(target);
            render(&mut target)?;
            Ok(target.flush()?)
        };
        let write = || match self {
            Self::File(path) => {
                let mut draft = WholeFile::draft(path)?;
                render_into(draft.contents())?;
                Ok(draft.replace()?)
            }
            Self::Stdout | Self::Stream(_) => render_into(&mut self.open()?),
        };
        write().with_context(|| format!("cannot write {}", self.name().display()))
    }

    /// A file is emptied and not replaced, so that a reader which has it open can follow it.
    pub(super) fn open(&self) -> io::Result<Box<dyn Write + Send>> {
        Ok(match self {
            Self::Stdout => Box::new(io::stdout()),
            Self::Stream(path) => Box::new(File::options().append(true).open(path)?),
            Self::File(path) => Box::new(File::create(path)?),
        })
    }

    pub(super) fn name(&self) -> &Path {
        match self {
            Self::Stdout => Path::new("stdout"),
            Self::Stream(path) | Self::File(path) => path,
        }
    }
}

/// Only an earlier report or an empty file may be replaced, and neither if a run could read it.
fn ensure_replaceable(file: &Path) -> Result<()> {
    if let Some(role) = load::role_of(file) {
        bail!("it is named like {role}; give the report a name of its own");
    }
    let mut head = Vec::new();
    if file.exists() {
        File::open(file)?.take(HEAD).read_to_end(&mut head)?;
    }
    let head = String::from_utf8_lossy(&head);
    ensure!(
        head.is_empty()
            || is_markup_report(&head)
            || events::is_start(&head)
            || is_json_report(file),
        "it exists, and is not a cpjudge report; give the report a name of its own"
    );
    Ok(())
}

/// Without its whitespace, as a formatter may have been over it.
fn is_markup_report(head: &str) -> bool {
    let head: String = head.split_whitespace().collect();
    let signs = [r#"<testsuitesname="cpjudge""#, "·cpjudge</title>"];
    head.starts_with('<') && signs.iter().any(|sign| head.contains(sign))
}

fn is_json_report(file: &Path) -> bool {
    #[derive(Deserialize)]
    #[allow(dead_code, reason = "the fields only need to be there")]
    struct Report {
        schema: u32,
        passed: bool,
        complete: bool,
    }
    File::open(file)
        .is_ok_and(|file| serde_json::from_reader::<_, Report>(BufReader::new(file)).is_ok())
}
