//! A copy of a problem as the author of one solution has it, since `cpjudge` uses what it finds
//! beside the solution.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::catalog::{self, Solution};
use crate::driver;
use crate::race::Bench;

/// `cpjudge SUBCOMMAND SOLUTION` in a fresh copy.
pub fn cpjudge(
    bench: &Bench,
    subcommand: &str,
    solution: &Solution,
    has_reference: bool,
) -> Command {
    let (problem, folder) = (solution.problem, bench.empty_folder("problem"));
    for path in catalog::entries(&problem.folder) {
        let is_withheld = match &*path.file_stem().unwrap().to_string_lossy() {
            "wrong" | "right" | "solution" | "legal" => true,
            "input" | "validator" => is_spec_withheld(),
            "statement" => is_inferred_from("samples"),
            // The repository's tests were written to catch its bugs, and would give them away.
            "tests" => catalog::given_folder().is_none(),
            stem => !has_reference && stem.starts_with("brute"),
        };
        if !is_withheld {
            copy_into(&path, &folder);
        }
    }
    if !has_reference {
        let file = folder.join("problem.toml");
        let mut manifest: toml::Table = fs::read_to_string(&file).unwrap().parse().unwrap();
        manifest.remove("reference");
        fs::write(file, manifest.to_string()).unwrap();
    }
    let mut command = driver::cpjudge(bench, subcommand);
    command.current_dir(&folder).arg(copy_into(solution.file.as_ref().unwrap(), &folder));
    command
}

/// Whether `--infer=SOURCE` was given.
fn is_inferred_from(source: &str) -> bool {
    catalog::options("--infer=").iter().any(|given| given == source)
}

/// Whether `stress` must do without the spec, and the validator that checks its promises.
pub fn is_spec_withheld() -> bool {
    is_inferred_from("statement") || is_inferred_from("samples")
}

fn copy_into(path: &Path, folder: &Path) -> PathBuf {
    let copy = folder.join(path.file_name().unwrap());
    if path.is_dir() {
        fs::create_dir(&copy).unwrap();
        for entry in catalog::entries(path) {
            copy_into(&entry, &copy);
        }
    } else {
        fs::copy(path, &copy).unwrap();
    }
    copy
}
