//! The folder that programs run in. Making one for each case would cost more than a tiny case does.

use std::fs::{self, DirBuilder, Permissions};
use std::io;
use std::os::unix::fs::{DirBuilderExt, PermissionsExt};
use std::path::{self, Path, PathBuf};

const PRIVATE: u32 = 0o700;

pub struct Scratch {
    root: PathBuf,
    /// One level down, so that even `../file` is cleaned up.
    work: PathBuf,
}

impl Scratch {
    pub fn new() -> io::Result<Self> {
        let mut builder = tempfile::Builder::new();
        builder.prefix("cpjudge-").permissions(Permissions::from_mode(PRIVATE));
        let root = path::absolute(builder.tempdir()?.keep())?;
        let scratch = Self { work: work_in(&root), root };
        DirBuilder::new().mode(PRIVATE).create(&scratch.work)?;
        Ok(scratch)
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    pub fn work(&self) -> &Path {
        &self.work
    }

    /// Makes the work folder exist and be empty, whatever the last program did to it. Only a new one
    /// keeps nothing at all: the old one's times and size could carry a message.
    pub fn reset(&self, must_be_new: bool) -> io::Result<()> {
        let holds = |folder: &Path, entries: usize| {
            let is_intact =
                |it: fs::Metadata| it.is_dir() && it.permissions().mode() & 0o777 == PRIVATE;
            fs::symlink_metadata(folder).is_ok_and(is_intact)
                && fs::read_dir(folder).is_ok_and(|list| list.take(2).count() == entries)
        };
        if !must_be_new && holds(&self.work, 0) && holds(&self.root, 1) {
            return Ok(());
        }
        // The root itself stays, so that nobody else can take its name.
        if fs::set_permissions(&self.root, Permissions::from_mode(PRIVATE)).is_ok() {
            for entry in fs::read_dir(&self.root)? {
                remove(&entry?.path())?;
            }
        }
        DirBuilder::new().mode(PRIVATE).recursive(true).create(&self.work)
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        let _ = remove(&self.root);
    }
}

pub fn work_in(root: &Path) -> PathBuf {
    root.join("work")
}

/// Removes a file or a tree, also one whose folders have been made read-only.
pub fn remove(path: &Path) -> io::Result<()> {
    if !fs::symlink_metadata(path)?.is_dir() {
        return fs::remove_file(path);
    }
    fs::remove_dir_all(path).or_else(|_| {
        let mut folders = vec![path.to_owned()];
        while let Some(folder) = folders.pop() {
            fs::set_permissions(&folder, Permissions::from_mode(PRIVATE))?;
            for entry in fs::read_dir(&folder)? {
                let entry = entry?;
                if entry.file_type()?.is_dir() {
                    folders.push(entry.path());
                }
            }
        }
        fs::remove_dir_all(path)
    })
}
