//! The solutions that the repository's `problem.toml` files declare.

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

pub fn problems() -> Vec<Problem> {
    let mut problems = Vec::new();
    for (parent, is_in_workspace) in [("problems", true), ("examples", false)] {
        for folder in fs::read_dir(root().join(parent)).unwrap().map(|it| it.unwrap().path()) {
            let text = fs::read_to_string(folder.join("problem.toml")).unwrap();
            let listings = toml::from_str::<Manifest>(&text).unwrap().solution;
            let name = folder.file_name().unwrap().to_str().unwrap().to_owned();
            problems.push(Problem { name, folder, is_in_workspace, listings });
        }
    }
    problems.sort_by_key(|it| (!it.is_in_workspace, it.name.clone()));
    problems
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
    let texts: Vec<_> =
        env::args().filter_map(|arg| Some(arg.strip_prefix("--only=")?.to_owned())).collect();
    solutions
        .filter(|it| texts.is_empty() || texts.iter().any(|text| it.name.contains(text)))
        .collect()
}

impl Problem {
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
