//! Digests of what a run judges. They go by contents, so they are the same in any checkout.

use std::collections::{BTreeSet, HashMap};
use std::fmt::Debug;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use blake3::{Hash, Hasher};
use walkdir::WalkDir;

use super::clean::LARGEST_SOURCE;
use super::{Workspace, check_file};
use crate::model::{CaseSettings, Fingerprint, Layer, Plan, Solution};
use cpjudge_exec::{self as exec, Blob, RealPath};

/// Reads each file once, however many plans share it.
#[derive(Default)]
struct Contents(HashMap<PathBuf, Hash>);

/// Digests the files and the flags that programs are made of, one group of programs after another.
#[derive(Default)]
pub struct Code {
    contents: Contents,
    hasher: Hasher,
}

impl Code {
    /// Files count by their path from `folder`, and those outside it by their name.
    pub fn add(&mut self, folder: Option<&Path>, places: impl IntoIterator<Item = PathBuf>) {
        let folder = folder.and_then(|folder| folder.real_path().ok());
        let files =
            places.into_iter().flat_map(|place| place.real_path()).filter(|file| file.is_file());
        let named = |file: PathBuf| {
            let inside = folder.as_ref().and_then(|folder| file.strip_prefix(folder).ok());
            let name = inside.map(Path::as_os_str).or(file.file_name()).map(ToOwned::to_owned);
            (name, *self.contents.of(&file).as_bytes())
        };
        let files: BTreeSet<_> = files.map(named).collect();
        add(&mut self.hasher, &files);
    }

    pub fn add_words(&mut self, words: &[String]) {
        add(&mut self.hasher, &words);
    }

    /// The digest of all that has been added since the last one.
    pub fn finish(&mut self) -> String {
        std::mem::take(&mut self.hasher).finalize().to_string()
    }
}

/// `options` is whatever else bears on the result.
pub fn of(plans: &[Plan], flags: &Layer, options: &dyn Debug) -> Fingerprint {
    let [mut problems, mut cases, mut solutions, mut settings] = [(); 4].map(|()| Hasher::new());
    let mut contents = Contents::default();
    let solvers = Workspace::find().and_then(|workspace| workspace.absolute_root().ok());
    let solvers = solvers.map(|root| root.join("solvers"));
    add(&mut settings, &(env!("CARGO_PKG_VERSION"), options));
    let mut last = None;
    for plan in plans {
        let Plan { problem, solution, listing, .. } = plan;
        // Outside the workspace, an id may be the name of the checkout's folder.
        add(
            &mut problems,
            &(problem.solutions.solver.as_ref().map(|_| &problem.id), &problem.title),
        );
        add(&mut cases, &problem.tests.cases.len());
        for case in &problem.tests.cases {
            let data = [Some(&*case.input), case.answer.file()].into_iter().flatten();
            add(&mut cases, &(&case.name, contents.of_all(data)));
            let check = check_file::exists(case).then(|| check_file::beside(&case.input));
            add(&mut cases, &contents.of_all(case.case_settings.files.iter().chain(&check)));
            add(
                &mut settings,
                &CaseSettings { files: None, ..CaseSettings::clone(&case.case_settings) },
            );
        }
        add(&mut solutions, &listing.as_ref().map(|listing| (&listing.name, &listing.expected)));
        match solution {
            Solution::Solver => {
                add(&mut solutions, &(&problem.solutions.solver, contents.of_all(&solvers)));
            }
            Solution::File(file) => {
                add(&mut solutions, &(file.file_name(), contents.of_program(file)));
            }
            Solution::Command(command) => add(&mut solutions, command),
        }
        // Once for each problem, whose plans stand together.
        if last.replace(problem).is_none_or(|last| !Arc::ptr_eq(last, problem)) {
            let package = &problem.package;
            for sources in package.programs.values().chain(&package.solution_template) {
                let laid_over =
                    contents.of_all(sources.extra_files.iter().chain(sources.overlays.values()));
                add(
                    &mut solutions,
                    &(&sources.language, &sources.entry_point, &sources.constants, laid_over),
                );
            }
        }
        let mut plain = plan.settings.clone();
        add(&mut settings, &contents.of_programs(plain.checking.checkers.drain(..)));
        add(&mut settings, &contents.of_programs(plain.checking.interactor.take()));
        if problem.package.timing.is_some() && flags.time_limit.is_none() {
            // A derived limit is a measurement, which no two machines share.
            plain.resources.time = std::time::Duration::ZERO;
        }
        add(&mut settings, &(plain, &problem.package.scoring));
    }
    let [problems, cases, solutions, settings] =
        [problems, cases, solutions, settings].map(|hasher| hasher.finalize().to_string());
    Fingerprint { problems, cases, solutions, settings }
}

/// A file or a folder.
pub fn of_path(path: &Path) -> Hash {
    Contents::default().of(path)
}

fn add(hasher: &mut Hasher, value: &dyn Debug) {
    hasher.update(format!("{value:?}\n").as_bytes());
}

impl Contents {
    fn of_all(&mut self, paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Vec<Hash> {
        paths.into_iter().map(|path| self.of(path.as_ref())).collect()
    }

    fn of_programs(&mut self, paths: impl IntoIterator<Item = PathBuf>) -> Vec<Hash> {
        paths.into_iter().map(|path| self.of_program(&path)).collect()
    }

    /// An oversized source is left unread, for the build to refuse.
    fn of_program(&mut self, path: &Path) -> Hash {
        let size = path.metadata().map_or(0, |metadata| metadata.len());
        if size > LARGEST_SOURCE.0 && !exec::is_native_program(path) {
            return blake3::hash(&size.to_le_bytes());
        }
        self.of(path)
    }

    /// A file or a folder. What cannot be read is left for judging to report.
    fn of(&mut self, path: &Path) -> Hash {
        *self.0.entry(path.into()).or_insert_with(|| {
            let is_made = |name: &[u8]| name == b"target" || name.starts_with(b".");
            let walk = WalkDir::new(path).sort_by_file_name().into_iter();
            let walk = walk.filter_entry(|entry| {
                entry.depth() == 0 || !is_made(entry.file_name().as_encoded_bytes())
            });
            let mut hasher = Hasher::new();
            for file in walk.flatten().filter(|entry| entry.path().is_file()) {
                add(&mut hasher, &(file.path().strip_prefix(path).ok(), digest(file.path()).ok()));
            }
            hasher.finalize()
        })
    }
}

fn digest(file: &Path) -> io::Result<Hash> {
    let mut hasher = Hasher::new();
    Blob::open(file)?.copy_to(&mut hasher)?;
    Ok(hasher.finalize())
}
