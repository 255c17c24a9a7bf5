//! The problems under measurement, and their wrong and right solutions.

use std::path::{Path, PathBuf};
use std::{env, fs};

use serde::Deserialize;

/// The verdicts of a solution that is wrong, and not only slow or greedy.
pub const FAILURES: [&str; 3] = ["WA", "PE", "RE"];

pub struct Problem {
    pub name: String,
    pub folder: PathBuf,
    is_in_workspace: bool,
    listings: Vec<Listing>,
}

pub struct Solution<'a> {
    pub problem: &'a Problem,
    /// `None` for the workspace's solver.
    pub file: Option<PathBuf>,
    /// `PROBLEM/STEM`.
    pub name: String,
}

#[derive(Deserialize)]
struct Manifest {
    #[serde(default)]
    solution: Vec<Listing>,
}

#[derive(Deserialize)]
struct Listing {
    path: PathBuf,
    expect: Vec<String>,
}

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

/// The folder of `--problems=DIR`. Cargo hides the current folder, so DIR is relative to the root.
pub fn given_folder() -> Option<PathBuf> {
    options("--problems=").pop().map(|folder| root().join(folder))
}

/// Those in the given folder, or else the repository's own.
pub fn problems() -> Vec<Problem> {
    let read = |parent: &Path, is_in_workspace: bool| -> Vec<Problem> {
        let folders = entries(parent).into_iter().filter(|it| it.join("problem.toml").exists());
        folders.map(|folder| Problem::read(folder, is_in_workspace)).collect()
    };
    if let Some(folder) = given_folder() {
        let problems = read(&folder, false);
        assert!(!problems.is_empty(), "no folder in {} has a problem.toml", folder.display());
        return problems;
    }
    let mut problems = read(&root().join("problems"), true);
    problems.extend(read(&root().join("examples"), false));
    problems
}

/// In order, and none if there is no such folder.
pub fn entries(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten();
    let mut paths: Vec<_> = entries.map(|it| it.unwrap().path()).collect();
    paths.sort();
    paths
}

pub fn options(prefix: &str) -> Vec<String> {
    env::args().filter_map(|arg| Some(arg.strip_prefix(prefix)?.to_owned())).collect()
}

pub fn bugs(problems: &[Problem]) -> Vec<Solution<'_>> {
    chosen(problems.iter().flat_map(|problem| problem.declared(&FAILURES)))
}

pub fn right_solutions(problems: &[Problem]) -> Vec<Solution<'_>> {
    chosen(problems.iter().flat_map(|problem| {
        let solver = Solution { problem, file: None, name: format!("{}/solver", problem.name) };
        problem.is_in_workspace.then_some(solver).into_iter().chain(problem.declared(&["AC"]))
    }))
}

/// Those whose name holds the text of an `--only=TEXT`, or all if none is given.
fn chosen<'a>(solutions: impl Iterator<Item = Solution<'a>>) -> Vec<Solution<'a>> {
    let texts = options("--only=");
    solutions
        .filter(|it| texts.is_empty() || texts.iter().any(|text| it.name.contains(text)))
        .collect()
}

impl Problem {
    /// A file in `wrong/` or `right/` that `problem.toml` does not list is what its folder says.
    fn read(folder: PathBuf, is_in_workspace: bool) -> Self {
        let file = folder.join("problem.toml");
        let manifest = toml::from_str::<Manifest>(&fs::read_to_string(&file).unwrap());
        let mut listings =
            manifest.unwrap_or_else(|it| panic!("{}: {it}", file.display())).solution;
        for (kind, verdict) in [("wrong", "WA"), ("right", "AC")] {
            for path in entries(&folder.join(kind)) {
                if path.is_file() && !listings.iter().any(|it| folder.join(&it.path) == path) {
                    listings.push(Listing { path, expect: vec![verdict.to_owned()] });
                }
            }
        }
        let name = folder.file_name().unwrap().to_str().unwrap().to_owned();
        Self { name, folder, is_in_workspace, listings }
    }

    /// What names it on a command line, in the repository's root.
    pub fn argument(&self) -> &Path {
        if self.is_in_workspace { Path::new(&self.name) } else { &self.folder }
    }

    pub fn declared(&self, verdicts: &[&str]) -> impl Iterator<Item = Solution<'_>> {
        let is_declared = |it: &&Listing| it.expect.iter().any(|it| verdicts.contains(&&**it));
        self.listings.iter().filter(is_declared).map(|listing| Solution {
            problem: self,
            file: Some(self.folder.join(&listing.path)),
            name: format!("{}/{}", self.name, listing.path.file_stem().unwrap().display()),
        })
    }
}
