//! Digests of what a run judges. They go by contents, so they are the same in any checkout.

use std::collections::HashMap;
use std::fmt::Debug;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use blake3::{Hash, Hasher};
use walkdir::WalkDir;

use super::Workspace;
use crate::exec::Blob;
use crate::model::{Extras, Fingerprint, Plan, Settings, Solution};

/// Reads each file once, however many plans share it.
#[derive(Default)]
struct Contents(HashMap<PathBuf, Hash>);

/// `options` is whatever else bears on the result.
pub fn of(plans: &[Plan], flags: &Settings, options: &dyn Debug) -> Fingerprint {
    let [mut problems, mut cases, mut solutions, mut settings] = [(); 4].map(|()| Hasher::new());
    let mut contents = Contents::default();
    let solvers = Workspace::find().and_then(|it| it.absolute_root().ok());
    let solvers = solvers.map(|root| root.join("solvers"));
    add(&mut settings, &(env!("CARGO_PKG_VERSION"), options));
    let mut last = None;
    for Plan { problem, solution, listing } in plans {
        // Outside the workspace, an id may be the name of the checkout's folder.
        add(&mut problems, &(problem.solver.as_ref().map(|_| &problem.id), &problem.title));
        add(&mut cases, &problem.cases.len());
        for case in &problem.cases {
            let data = [Some(&*case.input), case.answer.file()].into_iter().flatten();
            add(&mut cases, &(&case.name, contents.of_all(data)));
            if let Some(extras) = &case.extras {
                add(&mut cases, &contents.of_all(&extras.files));
                add(&mut settings, &Extras { files: None, ..Extras::clone(extras) });
            }
        }
        add(&mut solutions, &listing.as_ref().map(|it| (&it.name, &it.expected)));
        match solution {
            Solution::Solver => add(&mut solutions, &(&problem.solver, contents.of_all(&solvers))),
            Solution::File(file) => add(&mut solutions, &(file.file_name(), contents.of(file))),
            Solution::Command(command) => add(&mut solutions, command),
        }
        // Once for each problem, whose plans stand together.
        if last.replace(problem).is_none_or(|last| !Arc::ptr_eq(last, problem)) {
            let package = &problem.package;
            for kit in package.kits.values().chain(&package.guest_kit) {
                let laid_over = contents.of_all(kit.neighbours.iter().chain(kit.overlays.values()));
                add(&mut solutions, &(&kit.language, &kit.entry_point, &kit.constants, laid_over));
            }
        }
        let mut plain = problem.settings.clone();
        for tool in [plain.checker.take(), plain.interactor.take()] {
            add(&mut settings, &contents.of_all(tool));
        }
        add(&mut settings, &contents.of_all(plain.further_checkers.drain(..)));
        if problem.package.timing.is_some() {
            // A derived limit is a measurement, which no two machines share.
            plain.time_limit = flags.time_limit;
        }
        add(&mut settings, &(plain, &problem.package.scoring));
    }
    let [problems, cases, solutions, settings] =
        [problems, cases, solutions, settings].map(|it| it.finalize().to_string());
    Fingerprint { problems, cases, solutions, settings }
}

fn add(hasher: &mut Hasher, value: &dyn Debug) {
    hasher.update(format!("{value:?}\n").as_bytes());
}

impl Contents {
    fn of_all(&mut self, paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Vec<Hash> {
        paths.into_iter().map(|path| self.of(path.as_ref())).collect()
    }

    /// A file or a folder. What cannot be read is left for judging to report.
    fn of(&mut self, path: &Path) -> Hash {
        *self.0.entry(path.into()).or_insert_with(|| {
            let is_made = |name: &[u8]| name == b"target" || name.starts_with(b".");
            let walk = WalkDir::new(path).sort_by_file_name().into_iter();
            let walk = walk
                .filter_entry(|it| it.depth() == 0 || !is_made(it.file_name().as_encoded_bytes()));
            let mut hasher = Hasher::new();
            for file in walk.flatten().filter(|it| it.path().is_file()) {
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
