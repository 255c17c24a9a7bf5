//! One file under `fixtures/` and the bytes that belong in it.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};

pub struct FixtureFile {
    pub path: PathBuf,
    pub contents: Vec<u8>,
}

impl FixtureFile {
    pub fn is_up_to_date(&self) -> Result<bool> {
        match fs::read(&self.path) {
            Ok(on_disk) => Ok(on_disk == self.contents),
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(false),
            Err(error) => {
                Err(error).with_context(|| format!("cannot read {}", self.path.display()))
            }
        }
    }

    /// Replaces the file whole or not at all.
    pub fn write(&self) -> Result<()> {
        self.write_and_rename().with_context(|| format!("cannot write {}", self.path.display()))
    }

    fn write_and_rename(&self) -> io::Result<()> {
        let folder = self.path.parent().expect("a fixture lies in its problem's folder");
        fs::create_dir_all(folder)?;
        // Left to itself, tempfile makes a file that only its owner can read.
        let mut draft = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
        draft.write_all(&self.contents)?;
        draft.persist(&self.path)?;
        Ok(())
    }
}
