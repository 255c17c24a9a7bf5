//! Tells which of the user's files a tool means by a name.

use std::env;
use std::path::{Path, PathBuf};

use crate::build::is_system_file;
use crate::load::{folder_of, is_source};
use cpjudge_exec::RealPath;

pub struct Sources<'a> {
    /// As the user named it.
    entry: &'a Path,
    folder: PathBuf,
}

impl<'a> Sources<'a> {
    pub fn around(entry: &'a Path) -> Self {
        Self { entry, folder: folder_of(entry).real_path().unwrap_or_default() }
    }

    /// The file whose name ends `text`, by a path that is right from the current folder. `None` for
    /// one that is not the user's to edit.
    pub fn named_at_end(&self, text: &str) -> Option<PathBuf> {
        let starts = text.match_indices([' ', '(', '"']).map(|(at, _)| at + 1);
        let mut names = [0].into_iter().chain(starts).map(|start| Path::new(&text[start..]));
        if !is_source(Path::new(text)) {
            return names.any(|name| name == self.entry).then(|| self.entry.into());
        }
        let found = names.find_map(|name| self.find(name))?;
        let real = found.real_path().ok()?;
        if self.entry.real_path().is_ok_and(|entry| entry == real) {
            return Some(self.entry.into());
        }
        let here = env::current_dir().and_then(|here| here.real_path()).unwrap_or_default();
        (!self.is_installed(&real)).then(|| real.strip_prefix(here).unwrap_or(&real).into())
    }

    pub fn is_beside_entry(&self, file: &Path) -> bool {
        folder_of(file).real_path().is_ok_and(|folder| folder == self.folder)
    }

    /// Cargo and packages name a file from their root, which lies above the entry.
    fn find(&self, name: &Path) -> Option<PathBuf> {
        if name == self.entry {
            return Some(name.into());
        }
        self.folder.ancestors().map(|root| root.join(name)).find(|file| file.is_file())
    }

    /// Toolchains and libraries lie in the system's folders, or in hidden ones such as `~/.cargo`.
    fn is_installed(&self, file: &Path) -> bool {
        let shared = file.iter().zip(&self.folder).take_while(|(own, other)| own == other).count();
        let mut apart = file.iter().skip(shared);
        (is_system_file(file) && !file.starts_with(&self.folder))
            || apart.any(|part| part == "c++" || part.as_encoded_bytes().starts_with(b"."))
    }
}
