//! A problem, whatever it was loaded from.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, ensure};
use tempfile::TempDir;

use super::{Extras, Listing, Package, Settings, Shelf};
use crate::text;

#[derive(Clone, Debug, Default)]
pub struct Problem {
    pub id: String,
    pub title: Option<String>,
    pub url: Option<String>,
    /// The workspace binary that solves it.
    pub solver: Option<String>,
    /// Its `problem.toml`.
    pub manifest: Option<PathBuf>,
    /// A plain solution that is trusted, though it may be slow; several if the names leave it open.
    pub references: Vec<PathBuf>,
    pub listings: Vec<Listing>,
    /// The description of its input.
    pub spec: Option<PathBuf>,
    pub package: Package,
    pub settings: Settings,
    /// Whether it is known to need an interactor.
    pub is_interactive: bool,
    /// In the order in which they are reported.
    pub cases: Vec<Case>,
    /// The arguments of `cpjudge test` that find it again.
    pub selector: Vec<OsString>,
    /// Where a new case belongs.
    pub shelf: Option<Shelf>,
    pub unpacked: Option<Arc<Unpacked>>,
    /// Why the problem cannot be judged. It is reported, and the other problems still run.
    pub fault: Option<String>,
    /// Whether that fault is no obstacle to a command that makes its own inputs.
    pub lacks_only_cases: bool,
}

#[derive(Clone, Debug)]
pub struct Case {
    /// Unique within its problem.
    pub name: String,
    pub input: PathBuf,
    pub answer: Answer,
    pub extras: Option<Arc<Extras>>,
}

#[derive(Clone, Debug)]
pub enum Answer {
    In(PathBuf),
    /// There is none, and this is where it belongs.
    Missing(PathBuf),
}

/// The files of an archive, which stay on disk as long as this does.
#[derive(Debug)]
pub struct Unpacked {
    pub archive: PathBuf,
    pub folder: TempDir,
}

impl Case {
    pub fn new(name: String, input: PathBuf, answer: Answer) -> Self {
        Self { name, input, answer, extras: None }
    }
}

impl Problem {
    pub fn reference(&self) -> Result<Option<&Path>> {
        let names: Vec<_> = self.references.iter().map(|it| it.display().to_string()).collect();
        ensure!(
            names.len() < 2,
            "the reference could be {}; choose with --reference FILE, or with `reference` in \
             problem.toml",
            names.join(" or ")
        );
        Ok(self.references.first().map(PathBuf::as_path))
    }

    /// Whether a file is only a temporary copy of what an archive holds.
    pub fn is_unpacked(&self, file: &Path) -> bool {
        self.unpacked.as_ref().is_some_and(|unpacked| file.starts_with(unpacked.folder.path()))
    }

    /// One of the problem's files, as the user knows it.
    pub fn shown(&self, file: &Path) -> String {
        let inside = self.unpacked.as_ref().and_then(|unpacked| {
            Some(unpacked.archive.join(file.strip_prefix(unpacked.folder.path()).ok()?))
        });
        let file = inside.as_deref().unwrap_or(file);
        file.to_str().map_or_else(|| text::escape(file.as_os_str().as_encoded_bytes()), Into::into)
    }
}

impl Answer {
    pub fn file(&self) -> Option<&Path> {
        match self {
            Self::In(file) => Some(file),
            Self::Missing(_) => None,
        }
    }
}
