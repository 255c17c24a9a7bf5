//! Where a report goes. A file is written whole or not at all.

use std::fs::{self, File, Permissions};
use std::io::{self, BufWriter, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use tempfile::NamedTempFile;

pub enum Destination {
    Stdout,
    File(PathBuf),
    /// A device or a pipe, which must be written to and not replaced.
    Stream(PathBuf),
}

impl Destination {
    /// Fails now, and not after the whole run, if `path` cannot be written. `-` is stdout.
    pub fn check(path: &Path) -> Result<Self> {
        if path == Path::new("-") || path == Path::new("/dev/stdout") {
            return Ok(Self::Stdout);
        }
        ensure!(!path.is_dir(), "cannot write {}: it is a folder", path.display());
        if path.exists() && !path.is_file() {
            return Ok(Self::Stream(path.into()));
        }
        // A link stays a link.
        let file = path.canonicalize().unwrap_or_else(|_| path.into());
        draft_for(&file).with_context(|| format!("cannot write {}", path.display()))?;
        Ok(Self::File(file))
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
                let stream = File::options().write(true).open(path).map_err(Into::into);
                (&**path, stream.and_then(|mut stream| render_into(&mut stream)))
            }
            Self::File(path) => {
                let written = draft_for(path).map_err(Into::into).and_then(|mut draft| {
                    render_into(draft.as_file_mut())?;
                    draft.persist(path).map(drop).map_err(|failure| failure.error.into())
                });
                (&**path, written)
            }
        };
        written.with_context(|| format!("cannot write {}", name.display()))
    }
}

/// A hidden file beside `path`, so that a rename can put it in place.
fn draft_for(path: &Path) -> io::Result<NamedTempFile> {
    let folder = path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    let as_any_new_file = Permissions::from_mode(0o666);
    tempfile::Builder::new().prefix(".cpjudge-").permissions(as_any_new_file).tempfile_in(folder)
}
