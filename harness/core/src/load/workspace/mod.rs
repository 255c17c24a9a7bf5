//! A Cargo workspace with `problems/<id>/` and `fixtures/<id>/`.

mod other_tests;

use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result, ensure};

use super::folders::from_here;
use super::pairs::{self, Depth};
use super::{course, entries, folder_of, manifest, order};
use crate::model::{Loaded, SaveLocation, Sink};
use crate::text;
use cpjudge_exec::RealPath;

/// The folders that have one for each problem.
pub(super) const TREES: [&str; 3] = ["problems", "fixtures", "solvers"];

pub struct Workspace {
    /// Relative to the current folder, so that messages stay short.
    root: PathBuf,
}

impl Workspace {
    /// The workspace that holds the current folder.
    pub fn find() -> Option<Self> {
        let levels = env::current_dir().ok()?.ancestors().position(Self::is_root)?;
        // In a learner's course, `maze` is their problem, and our solver must not pass for them.
        if course::levels_up().is_some_and(|course| course < levels) {
            return None;
        }
        Some(Self { root: std::iter::repeat_n("..", levels).collect() })
    }

    fn is_root(folder: &Path) -> bool {
        folder.join("Cargo.toml").is_file()
            && folder.join("problems").is_dir()
            && (folder.join("fixtures").is_dir() || folder.join("solvers").is_dir())
    }

    /// Whether `folder` is a workspace's `fixtures/`, or a folder of whole problems beside that.
    pub(super) fn keeps_problems_in(folder: &Path) -> bool {
        let is_problem = |(_, inner): (String, PathBuf)| inner.join(manifest::FILE_NAME).is_file();
        Self::is_root(folder_of(folder))
            && (folder.ends_with("fixtures") || entries(folder).any(is_problem))
    }

    pub fn require() -> Result<Self> {
        Self::find().context(
            "this folder is not inside a workspace (a Cargo.toml beside problems/ and fixtures/); \
             to judge any solution on any tests, give a FILE, or --solution FILE --tests DIR",
        )
    }

    /// A path of the workspace, from the current folder.
    pub fn path(&self, relative: impl AsRef<Path>) -> PathBuf {
        self.root.join(relative)
    }

    pub fn source_of(&self, solver: &str) -> PathBuf {
        self.path("solvers").join(solver).join("src/main.rs")
    }

    pub fn absolute_root(&self) -> Result<PathBuf> {
        self.root.join(".").real_path().context("cannot find the workspace")
    }

    pub fn has_problem(&self, id: &str) -> bool {
        self.folders_in("problems").is_ok_and(|known| known.iter().any(|known| known == id))
    }

    /// The problems with these ids, or all if there are none.
    pub fn problems(&self, ids: &[String], sink: &mut dyn Sink) -> Result<Vec<Loaded>> {
        let known = self.folders_in("problems")?;
        ensure!(!known.is_empty(), "{}: no problems", self.root.join("problems").display());
        let mut chosen = Vec::new();
        for id in ids {
            ensure!(
                known.contains(id),
                "there is no problem `{id}` in this workspace{}",
                text::suggestion(id, known.iter().map(String::as_str))
            );
            if !chosen.contains(id) {
                chosen.push(id.clone());
            }
        }
        if ids.is_empty() {
            for id in self.folders_in("fixtures").unwrap_or_default() {
                if !known.contains(&id) {
                    sink.warn(&format!("fixtures/{id} is not judged: there is no problems/{id}"));
                }
            }
            chosen = known;
        }
        Ok(chosen.iter().map(|id| self.problem(id, sink)).collect())
    }

    fn problem(&self, id: &str, sink: &mut dyn Sink) -> Loaded {
        let manifest = self.root.join("problems").join(id).join(manifest::FILE_NAME);
        let fixtures = self.root.join("fixtures").join(id);
        super::problem(id, vec![id.into()], |problem| {
            problem.solutions.solver = Some(id.into());
            manifest::apply(&manifest, problem, sink)?;
            problem.tests.save_location =
                Some(SaveLocation { folder: fixtures.clone(), prefix: String::new() });
            let found = fixtures.exists().then(|| pairs::find(&fixtures, Depth::Everything));
            super::fill(problem, found.transpose()?.unwrap_or_default(), &fixtures, sink);
            self.warn_of_left_out(problem, sink);
            Ok(())
        })
    }

    /// The problem's folder in `problems/`, if this one is in its part of any of the workspace's trees.
    pub(super) fn problem_round(folder: &Path) -> Option<PathBuf> {
        let of_part = |part: &Path| {
            let (tree, root) = (folder_of(part), folder_of(folder_of(part)));
            let own = root.join("problems").join(part.file_name()?);
            (TREES.iter().any(|name| tree.ends_with(name)) && Self::is_root(root) && own.is_dir())
                .then(|| from_here(&own))
        };
        folder.real_path().ok()?.ancestors().find_map(of_part)
    }

    fn folders_in(&self, tree: &str) -> Result<Vec<String>> {
        let tree = self.root.join(tree);
        let cannot_list = || format!("cannot list {}", tree.display());
        let mut names = Vec::new();
        for entry in fs::read_dir(&tree).with_context(cannot_list)? {
            let entry = entry.with_context(cannot_list)?;
            let name = entry.file_name().to_string_lossy().into_owned();
            if !entry.path().is_file() && !name.starts_with('.') {
                names.push(name);
            }
        }
        names.sort_by(|a, b| order::natural(a, b));
        Ok(names)
    }
}
