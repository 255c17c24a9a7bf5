//! Where a report goes. A file is written whole or not at all.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::exec::WholeFile;

#[derive(PartialEq, Eq)]
pub enum Destination {
    Stdout,
    File(PathBuf),
    /// A device or a pipe, which must be written to and not replaced.
    Stream(PathBuf),
}

impl Destination {
    /// Fails now, and not after the whole run, if `path` cannot be written. `-` is stdout.
    pub fn check(path: &Path) -> Result<Self> {
        if ["-", "/dev/stdout", "/dev/fd/1", "/proc/self/fd/1"].map(Path::new).contains(&path) {
            return Ok(Self::Stdout);
        }
        ensure!(!path.is_dir(), "cannot write {}: it is a folder", path.display());
        let is_descriptor =
            ["/dev/stderr", "/dev/fd", "/proc"].iter().any(|it| path.starts_with(it));
        if is_descriptor || (path.exists() && !path.is_file()) {
            return Ok(Self::Stream(path.into()));
        }
        // A link stays a link.
        let file = path.canonicalize().or_else(|_| std::path::absolute(path))?;
        WholeFile::draft(&file).with_context(|| format!("cannot write {}", path.display()))?;
        Ok(Self::File(file))
    }

    /// For a command whose whole result is this text. A reader such as `head` may stop early.
    pub fn print(text: &[u8]) -> Result<()> {
        let is_broken_pipe = |it: &io::Error| it.kind() == io::ErrorKind::BrokenPipe;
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
        let (name, written) = match self {
            Self::Stdout => (Path::new("stdout"), render_into(&mut io::stdout().lock())),
            Self::Stream(path) => {
                let stream = File::options().append(true).open(path).map_err(Into::into);
                (&**path, stream.and_then(|mut stream| render_into(&mut stream)))
            }
            Self::File(path) => {
                let written = WholeFile::draft(path).map_err(Into::into).and_then(|mut draft| {
                    render_into(draft.contents())?;
                    Ok(draft.replace()?)
                });
                (&**path, written)
            }
        };
        written.with_context(|| format!("cannot write {}", name.display()))
    }
}
