//! A file that appears whole or not at all.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::os;

/// A hidden draft beside its target, so that a rename can put it in place. Dropping it undoes it.
pub struct WholeFile {
    draft: NamedTempFile,
    target: PathBuf,
}

impl WholeFile {
    pub fn draft(target: &Path) -> io::Result<Self> {
        let folder =
            target.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
        fs::create_dir_all(folder)?;
        let draft = os::usual_temporary().prefix(".cpjudge-").tempfile_in(folder)?;
        Ok(Self { draft, target: target.into() })
    }

    pub fn holding(target: &Path, bytes: &[u8]) -> io::Result<Self> {
        let mut file = Self::draft(target)?;
        file.contents().write_all(bytes)?;
        Ok(file)
    }

    pub fn contents(&mut self) -> &mut File {
        self.draft.as_file_mut()
    }

    pub fn replace(self) -> io::Result<()> {
        self.draft.persist(self.target).map(drop).map_err(|failure| failure.error)
    }

    /// Fails if the target exists.
    pub fn create(self) -> io::Result<()> {
        self.draft.persist_noclobber(self.target).map(drop).map_err(|failure| failure.error)
    }
}
