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
        Ok(Self { work: root.join("work"), root })
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    pub fn work(&self) -> &Path {
        &self.work
    }

    /// Makes the work folder exist and be empty, whatever the last program did to it.
    pub fn reset(&self) -> io::Result<()> {
        if let Ok(metadata) = fs::symlink_metadata(&self.work) {
            let is_intact = metadata.is_dir() && metadata.permissions().mode() & 0o777 == PRIVATE;
            if is_intact && fs::read_dir(&self.work)?.next().is_none() {
                return Ok(());
            }
            remove(&self.work)?;
        }
        DirBuilder::new().mode(PRIVATE).recursive(true).create(&self.work)
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        let _ = remove(&self.root);
    }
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
