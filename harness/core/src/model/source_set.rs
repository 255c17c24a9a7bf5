//! What a program is built from.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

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
    /// Set if the entry point is the source in its language among `extra_files` and `overlays`.
    pub grader: Option<Grader>,
    /// If set, the source is built at its path in the package, among these files.
    pub tree: Option<Arc<SourceTree>>,
    /// Each `{{name}}` in its files becomes its value.
    pub constants: BTreeMap<String, String>,
    /// The macros that the package's judge defines.
    pub defines: Vec<String>,
    /// Whether its own `build` and `run` scripts are used.
    pub may_have_scripts: bool,
}

/// Files by the paths at which a source expects them, as in `#include "../params.h"`.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct SourceTree {
    pub files: BTreeMap<PathBuf, PathBuf>,
    /// Those that the loader has made up.
    pub texts: BTreeMap<PathBuf, String>,
}

/// The judges' code that holds `main`, and calls the solution's functions.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Grader {
    /// The class, module or unit that it expects the solution to be. `None` goes by its text.
    pub solution_stem: Option<String>,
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

    /// For the solutions of a problem whose graders, in any languages, and headers are `files`.
    pub fn graded_by(files: Vec<PathBuf>, solution_stem: Option<String>) -> Self {
        Self { extra_files: files, grader: Some(Grader { solution_stem }), ..Self::default() }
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
