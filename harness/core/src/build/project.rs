//! What lies round a solution and is built with it: a Cargo project, a Go module, or helper files.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::cargo::{self, CargoBinary};
use super::recipe::Recipe;
use super::{access, go_module, grader, helpers};
use crate::load::clean::{LARGEST_SOURCE, read_text};
use crate::load::folder_of;
use crate::model::{Sandbox, SetupError};
use crate::text;
use cpjudge_exec::RealPath;

pub enum Project {
    Cargo(Box<CargoBinary>),
    /// With the folder of its `go.mod`.
    GoModule(PathBuf),
}

impl Project {
    /// Where the compiler starts.
    pub fn folder(&self) -> &Path {
        match self {
            Self::Cargo(binary) => binary.package.folder(),
            Self::GoModule(folder) => folder,
        }
    }

    /// Where the relative paths in the compiler's messages start.
    pub fn base(&self) -> &Path {
        match self {
            Self::Cargo(binary) => &binary.workspace_root,
            Self::GoModule(folder) => folder,
        }
    }

    /// The user's variables that the compiler needs besides the usual ones. None holds a secret.
    pub fn variables(&self) -> Vec<(String, OsString)> {
        let starts = match self {
            Self::Cargo(_) => cargo::VARIABLES,
            Self::GoModule(_) => go_module::VARIABLES,
        };
        let all =
            env::vars_os().filter_map(|(name, value)| Some((name.into_string().ok()?, value)));
        let mut variables: Vec<_> =
            all.filter(|(name, _)| starts.iter().any(|start| name.starts_with(start))).collect();
        variables.sort();
        variables
    }

    /// Its manifests and settings, which need not exist. Those of this machine are not among them.
    pub fn settings(&self) -> Vec<PathBuf> {
        match self {
            Self::Cargo(binary) => cargo::settings_round(binary.package.folder()),
            Self::GoModule(folder) => go_module::settings_round(folder),
        }
    }
}

/// Adds to the recipe of a lone file what it is built with.
pub fn attach(recipe: &mut Recipe) -> Result<()> {
    if !recipe.language.builds_projects {
        return Ok(());
    }
    // A manifest can lead a compiler to any file, which a stranger must not be able to do.
    let may_use_manifest = recipe.confinement.mode != Sandbox::Strict;
    match &*recipe.language.id {
        "rust" if may_use_manifest => {
            let toolchain = cargo::toolchain_of(recipe);
            let binary = CargoBinary::with_toolchain(&recipe.absolute, toolchain.as_deref())?;
            recipe.project = binary.map(|binary| Project::Cargo(Box::new(binary)));
        }
        "go" if may_use_manifest => go_module::attach(recipe)?,
        _ => {}
    }
    let text = String::from_utf8_lossy(recipe.sources.text());
    for helper in helpers::of(&recipe.absolute, &text, &recipe.language.id) {
        recipe.sources.add_helper(helper);
    }
    Ok(())
}

/// Adds why a source that does not compile may have lacked its grader or its libraries.
pub fn explain(recipe: &Recipe, error: &mut SetupError) {
    grader::explain(recipe, error);
    let name = match &*recipe.language.id {
        "rust" => cargo::MANIFEST,
        "go" => go_module::MANIFEST,
        _ => return,
    };
    let is_alone = recipe.language.builds_projects && recipe.project.is_none();
    let mut manifests = recipe.folder().ancestors().map(|folder| folder.join(name));
    let manifest = manifests.find(|file| file.is_file());
    let Some(manifest) = manifest.filter(|_| is_alone && !recipe.is_packaged) else { return };
    if recipe.confinement.mode == Sandbox::Strict {
        error.message.push_str("\nthe strict sandbox builds it without ");
        error.message.push_str(&manifest.to_string_lossy());
    } else if name == cargo::MANIFEST {
        let step = cargo::missing_target(&recipe.absolute, &text::plain(error.log.joined()));
        error.next_step = step.or(error.next_step.take());
    }
}

/// The files of the project or the helpers of `source`, found without building it. There may be too
/// many, and some need not exist.
pub fn files_round(source: &Path) -> Vec<PathBuf> {
    let Ok(folder) = folder_of(source).real_path() else { return Vec::new() };
    let source = folder.join(source.file_name().unwrap_or_default());
    let text = || read_text(&source, LARGEST_SOURCE).unwrap_or_default();
    let helpers = |language| helpers::of(&source, &text(), language).into_iter();
    let helpers = |language| helpers(language).map(|helper| helper.origin).collect();
    match source.extension().and_then(|extension| extension.to_str()) {
        Some("rs") => match CargoBinary::of(&source) {
            Ok(None) => Vec::new(),
            Ok(Some(binary)) => files_of(&binary),
            Err(_) => cargo::settings_round(&folder),
        },
        Some("go") => [helpers("go"), go_module::files_round(&source, &text())].concat(),
        Some("java") => helpers("java"),
        Some("kt") => helpers("kotlin"),
        _ => Vec::new(),
    }
}

fn files_of(binary: &CargoBinary) -> Vec<PathBuf> {
    let libraries = [binary.path_libraries().unwrap_or_default(), binary.patches()].concat();
    let mut files = Vec::new();
    for package in libraries.iter().chain([&binary.package]) {
        files.extend(cargo::settings_round(package.folder()));
        files.extend(package.targets("custom-build").map(|script| script.src_path.clone()));
        for library in package.library().into_iter().chain(package.targets("proc-macro")) {
            let sources = access::library_files(folder_of(&library.src_path)).into_iter();
            let programs = package.folder().join("src/bin");
            files.extend(sources.filter(|file| !file.starts_with(&programs)));
        }
    }
    files
}
