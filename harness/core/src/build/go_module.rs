//! A Go source that imports packages through its `go.mod`.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::Deserialize;
use walkdir::WalkDir;

use super::arguments::FolderKind;
use super::compiler::Compiler;
use super::gather;
use super::project::Project;
use super::recipe::Recipe;
use super::record::Inputs;
use super::tree::Tree;
use crate::load::clean::{LARGEST_SOURCE, read_text};
use crate::load::folder_of;
use crate::model::{Language, SetupError};

pub const MANIFEST: &str = "go.mod";
pub const VARIABLES: &[&str] = &["GOPATH", "GOMODCACHE"];
const WORKSPACE: &str = "go.work";
const MOST_ENTRIES_SEEN: usize = 10_000;

/// What `go list` says of one package.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "PascalCase")]
struct Package {
    dir: PathBuf,
    standard: bool,
    dep_only: bool,
    go_files: Vec<PathBuf>,
    cgo_files: Vec<PathBuf>,
    embed_files: Vec<PathBuf>,
    module: Module,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "PascalCase")]
struct Module {
    go_mod: Option<PathBuf>,
}

pub fn attach(recipe: &mut Recipe) -> Result<()> {
    let mut text = String::from_utf8_lossy(recipe.sources.text()).into_owned();
    for helper in super::helpers::of(&recipe.absolute, &text, "go") {
        text += &helper.text;
    }
    let Some(folder) = used_by(&recipe.absolute, &text) else { return Ok(()) };
    // Only where it lies can it import an `internal` package, but Go passes over some names.
    let name = recipe.absolute.file_name().unwrap_or_default().to_string_lossy();
    if !name.starts_with(['_', '.']) && !name.ends_with("_test.go") {
        let language = Language { source_name: None, ..recipe.language.clone() };
        recipe.sources = gather::lone_file(&recipe.absolute, &language)?.1;
    }
    recipe.project = Some(Project::GoModule(folder));
    Ok(())
}

/// The folder of the module that holds `source`. A source that imports only the standard library
/// needs none, and then builds even if the module asks for a newer Go.
fn used_by(source: &Path, text: &str) -> Option<PathBuf> {
    let folder = folder_of(source).ancestors().find(|folder| folder.join(MANIFEST).is_file())?;
    let manifest = read_text(&folder.join(MANIFEST), LARGEST_SOURCE).ok()?;
    let is_imported = |module: &str| {
        let module = module.trim_matches('"');
        text.contains(&format!("\"{module}\"")) || text.contains(&format!("\"{module}/"))
    };
    let has_workspace = folder.ancestors().any(|folder| folder.join(WORKSPACE).is_file());
    let mut words = manifest.split_whitespace().filter(|word| *word != "go");
    (has_workspace || words.any(is_imported)).then(|| folder.into())
}

pub fn settings_round(module: &Path) -> Vec<PathBuf> {
    let own = [MANIFEST, "go.sum", "vendor/modules.txt"].map(|name| module.join(name));
    own.into_iter().chain(module.ancestors().map(|folder| folder.join(WORKSPACE))).collect()
}

/// The settings of its module, and the sources in the module's other folders and in those that `replace`
/// names.
pub fn files_round(source: &Path, text: &str) -> Vec<PathBuf> {
    let Some(module) = used_by(source, text) else { return Vec::new() };
    let manifest = read_text(&module.join(MANIFEST), LARGEST_SOURCE).unwrap_or_default();
    let replacements =
        manifest.lines().filter_map(|line| line.split(" //").next()?.split_once("=>"));
    let folders = replacements.map(|(_, path)| module.join(path.trim().trim_matches('"')));
    let walk = |folder: PathBuf| {
        WalkDir::new(folder)
            .into_iter()
            .take(MOST_ENTRIES_SEEN)
            .flatten()
            .map(walkdir::DirEntry::into_path)
    };
    let entries = folders.chain([module.clone()]).flat_map(walk);
    let with_data = |file: PathBuf| {
        file.extension().filter(|extension| *extension == "go")?;
        let text = read_text(&file, LARGEST_SOURCE).ok()?;
        let is_library = !text.lines().any(|line| line.trim() == "package main");
        // Its patterns may match anything in its folder.
        let data = text.contains("//go:embed").then(|| walk(folder_of(&file).into()));
        is_library.then(|| data.into_iter().flatten().filter(|it| it.is_file()).chain([file]))
    };
    let libraries = entries.filter_map(with_data).flatten();
    libraries.chain(settings_round(&module)).collect()
}

/// Adds the packages that the build in `out` has read.
pub fn add_inputs(
    compiler: &mut Compiler,
    module: &Path,
    out: &Path,
    inputs: &mut Inputs,
) -> Result<(), SetupError> {
    let recipe = compiler.recipe;
    let template = ["{compiler}", "list", "-deps", "-json", "{flags}", "{source}"];
    let command: Vec<OsString> = recipe.compile_values_in(out).command(&template.map(Into::into));
    let (program, _own_cache) = compiler.confined(recipe.program("compiler", &command)?, out)?;
    let run = compiler.start(&program)?;
    let listing = run.stdout.read(0..u64::MAX).unwrap_or_default();
    let packages: Result<Vec<Package>, _> =
        serde_json::Deserializer::from_slice(&listing).into_iter().collect();
    inputs.is_complete &= run.execution.succeeded() && packages.is_ok();
    inputs.places.extend(settings_round(module));
    for package in packages.into_iter().flatten().filter(|package| !package.standard) {
        inputs.is_complete &= package.cgo_files.is_empty();
        let files = package.go_files.iter().chain(&package.embed_files);
        let files = files.map(|file| package.dir.join(file)).chain(package.module.go_mod);
        inputs.listed.extend(files.filter(|file| !file.starts_with(out)));
        // A new file joins its package, or may match a pattern of `embed`.
        if package.dep_only || !package.embed_files.is_empty() {
            inputs.trees.push(Tree::new(&package.dir, FolderKind::Anything));
        }
    }
    Ok(())
}
