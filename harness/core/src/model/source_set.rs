//! What a program is built from.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// The sources of one program: a lone file, a solution with files laid over it, or a package's folder.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct SourceSet {
    /// The entry point, or the folder that holds it.
    pub path: PathBuf,
    pub role: Role,
    /// Its name in the package that it belongs to, if any.
    pub name_in_package: Option<String>,
    /// A language or an extension, where the files' own extensions would mislead.
    pub language: Option<String>,
    /// Chooses the entry point among several sources.
    pub entry_point: Option<String>,
    /// Files to put beside it, such as a header.
    pub extra_files: Vec<PathBuf>,
    /// Folders of files that are laid over it, by language; `default` is for the rest.
    pub overlays: BTreeMap<String, PathBuf>,
    /// Each `{{name}}` in its files becomes its value.
    pub constants: BTreeMap<String, String>,
    /// Whether its own `build` and `run` scripts are used.
    pub may_have_scripts: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    /// The user's choice, wherever it lies. Only this is built with the user's options.
    Solution,
    /// A solution that the problem lists, which is built as its author meant.
    Listed,
    /// A checker, an interactor, a validator, a generator or a reference.
    #[default]
    Tool,
}

impl SourceSet {
    pub fn file(path: &Path, role: Role) -> Self {
        Self { path: path.into(), role, ..Self::default() }
    }

    /// A package's program cannot include what lies round it, so its place does not matter.
    pub fn is_packaged(&self) -> bool {
        self.name_in_package.is_some()
    }

    /// Whether it is built from copies of its files, and not where it lies.
    pub fn is_copied(&self) -> bool {
        self.is_packaged() || !self.overlays.is_empty() || !self.extra_files.is_empty()
    }

    /// What messages call it.
    pub fn name(&self) -> String {
        self.name_in_package.clone().unwrap_or_else(|| self.path.display().to_string())
    }
}
