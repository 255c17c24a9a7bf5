//! A new problem of the workspace: its three folders.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use super::{create, folder, is_vacant};
use crate::build;
use crate::load::{Workspace, manifest, toml_file};
use crate::model::{Import, Sink};

const LONGEST_ID: usize = 64;
/// Cargo keeps folders of these names beside the binaries.
const RESERVED_IDS: &[&str] = &["build", "deps", "examples", "incremental"];

const SOLVER_WITH_LIBRARY: &str = "use std::process::ExitCode;

use bfs_core::{Input, Output, Result};

fn main() -> ExitCode {
    bfs_core::run(solve)
}

fn solve(input: &mut Input, output: &mut Output) -> Result<()> {
    let number = input.number(\"a number\", ..)?;
    writeln!(output, \"{number}\")?;
    Ok(())
}
";
const PLAIN_SOLVER: &str = "fn main() {}\n";
const STATEMENT: &str = "\n## Input\n\n## Output\n\n## Limits\n\n## Examples\n";

/// The three folders. If they cannot all be made, none is left.
pub fn start(workspace: &Workspace, id: &str, sink: &mut dyn Sink) -> Result<[PathBuf; 3]> {
    let is_legal = |letter: char| letter.is_ascii_alphanumeric() || letter == '-' || letter == '_';
    ensure!(
        id.starts_with(|first: char| first.is_ascii_alphanumeric())
            && id.chars().all(is_legal)
            && id.len() <= LONGEST_ID,
        "`{id}` cannot name a solver: use up to {LONGEST_ID} ASCII letters, digits, - and _, and \
         start with a letter or a digit"
    );
    ensure!(!RESERVED_IDS.contains(&id), "`{id}` cannot name a solver: cargo reserves it");
    ensure!(cpjudge_exec::is_file_name(id), "`{id}` cannot name a solver: this system reserves it");
    let folders = ["solvers", "problems", "fixtures"].map(|tree| workspace.path(tree).join(id));
    for folder in &folders {
        ensure!(is_vacant(folder), "{} exists already", folder.display());
    }
    // A binary's name may start with a digit, but a package's may not.
    let starts_with_digit = id.starts_with(|first: char| first.is_ascii_digit());
    let package = if starts_with_digit { format!("solver-{id}") } else { id.into() };
    let names = names_in_use(workspace)?;
    // One clash would stop cargo from building any solver.
    ensure!(
        [id, &package].iter().all(|new| !names.contains(&new.replace('-', "_"))),
        "the workspace has a package or a binary `{id}` already"
    );

    write(workspace, id, &package, &folders).inspect_err(|_| {
        for folder in &folders {
            let _ = fs::remove_dir_all(folder);
        }
    })?;
    if !names_in_use(workspace).is_ok_and(|names| names.contains(&id.replace('-', "_"))) {
        let file = workspace.path("Cargo.toml");
        sink.warn(&format!("add \"solvers/{id}\" to `members` in {}", file.display()));
    }
    Ok(folders)
}

/// Of packages and binaries, with `_` for `-`: cargo takes the two for the same.
fn names_in_use(workspace: &Workspace) -> Result<Vec<String>> {
    let packages = build::cargo_packages(&workspace.absolute_root()?)?;
    let names = packages.iter().flat_map(|package| {
        package.targets("bin").map(|target| &target.name).chain([&package.name])
    });
    Ok(names.map(|name| name.replace('-', "_")).collect())
}

fn write(workspace: &Workspace, id: &str, package: &str, folders: &[PathBuf; 3]) -> Result<()> {
    let [solver, problem, fixtures] = folders;
    let root: toml::Value = toml_file::read(&workspace.path("Cargo.toml"))?;
    let shares = |keys: &[&str]| keys.iter().try_fold(&root, toml::Value::get).is_some();
    let has_library = workspace.path("solvers/bfs-core/Cargo.toml").is_file();
    let parts = [
        (true, &*format!("[package]\nname = \"{package}\"\n")),
        (shares(&["workspace", "package", "version"]), "version.workspace = true\n"),
        (shares(&["workspace", "package", "license"]), "license.workspace = true\n"),
        (true, "edition = \"2021\"\npublish = false\n"),
        (true, &format!("\n[[bin]]\nname = \"{id}\"\npath = \"src/main.rs\"\ntest = false\n")),
        (shares(&["workspace", "lints"]), "\n[lints]\nworkspace = true\n"),
        (has_library, "\n[dependencies]\nbfs-core = { path = \"../bfs-core\" }\n"),
    ];
    let cargo_toml: String = parts.iter().filter(|part| part.0).map(|part| part.1).collect();
    let source = if has_library { SOLVER_WITH_LIBRARY } else { PLAIN_SOLVER };
    create(&solver.join("src/main.rs"), source)?;
    create(&solver.join("Cargo.toml"), cargo_toml)?;
    let description = Import { title: id.into(), ..Import::default() };
    create(&problem.join(manifest::FILE_NAME), folder::manifest_text(&description))?;
    create(&problem.join("statement.md"), format!("# {id}\n{STATEMENT}"))?;
    fs::create_dir_all(fixtures).with_context(|| format!("cannot make {}", fixtures.display()))
}
