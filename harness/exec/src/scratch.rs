//! The folder that programs run in. Making one for each case would cost more than a tiny case does.

use std::path::{self, Path, PathBuf};
use std::{fs, io};

use crate::os;

pub struct Scratch {
    root: PathBuf,
    /// One level down, so that even `../file` is cleaned up.
    work: PathBuf,
}

impl Scratch {
    pub fn new() -> io::Result<Self> {
        let root = path::absolute(os::private_temporary().prefix("cpjudge-").tempdir()?.keep())?;
        let scratch = Self { work: root.join("work"), root };
        os::create_private_folder(&scratch.work)?;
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
            os::is_private_folder(folder)
                && fs::read_dir(folder).is_ok_and(|list| list.take(2).count() == entries)
        };
        if !must_be_new && holds(&self.work, 0) && holds(&self.root, 1) {
            return Ok(());
        }
        // The root itself stays, so that nobody else can take its name.
        if os::make_private(&self.root).is_ok() {
            for entry in fs::read_dir(&self.root)? {
                os::remove_tree(&entry?.path())?;
            }
        }
        os::create_private_folder(&self.work)
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        let _ = os::remove_tree(&self.root);
    }
}
