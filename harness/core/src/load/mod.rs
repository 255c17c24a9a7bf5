//! Turns a workspace, a folder of tests or an archive into [`Problem`]s.

mod archive;
pub mod check_file;
pub mod clean;
pub mod competitive_companion;
pub mod config;
pub mod constants;
mod cph;
pub mod fingerprint;
mod folders;
pub mod git;
pub mod installers;
pub mod manifest;
pub mod mentions;
mod naming;
mod nearby;
mod order;
mod owner;
mod package;
mod pairs;
pub mod pasted;
mod problem_files;
pub mod shard_report;
mod solution;
pub mod spec;
pub mod statement;
mod strays;
pub mod template;
pub mod toml_file;
mod watch_set;
mod workspace;

use std::ffi::OsString;
use std::mem;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail};

use crate::model::{Loaded, Problem, ProblemError, SaveLocation, Sink, Unpacked};
use cpjudge_exec::RealPath;
pub use folders::{entries, folder_of, with_slashes, within};
use pairs::{Depth, Found};
pub use solution::{around, around_folder, settings_near, test_files, tests_near};
pub use watch_set::WatchSet;
pub use workspace::Workspace;

/// In a file that lists them.
const MOST_TESTS: usize = 100_000;
/// How many warnings about single files are worth reading.
const MOST_WARNINGS: usize = 30;
const SIGNS_OF_PROBLEM: &[&str] = &["data", "tests", "submissions", "res", manifest::FILE_NAME];

/// What a folder, an archive or a CPH file holds: one package, a contest of several, or plain tests
/// with the settings of the `problem.toml` among them, above them, or beside the `solution`.
pub fn place(place: &Path, solution: Option<&Path>, sink: &mut dyn Sink) -> Result<Vec<Loaded>> {
    let opened = Opened::new(place, sink)?;
    let (mut members, mut strays) = (Vec::new(), Vec::new());
    let is_one =
        package::is_package(&opened.folder) || opened.folder.join(manifest::FILE_NAME).exists();
    let nested = opened.folder.join("problems");
    for child in [&opened.folder, &nested]
        .into_iter()
        .filter(|_| !is_one)
        .flat_map(|folder| package::possible_members(folder))
    {
        if package::is_package(&child) {
            members.push(Ok(Opened {
                place: child.clone(),
                folder: child,
                unpacked: opened.unpacked.clone(),
            }));
        } else if archive::stem(&child).is_some() && opened.unpacked.is_none() {
            let member = Opened::new(&child, sink).map_err(|error| (child, error));
            members.extend(
                member
                    .as_ref()
                    .map_or(true, |member| package::is_package(&member.folder))
                    .then_some(member),
            );
        } else if archive::stem(&child).is_some() {
            strays.push((child, "an archive inside an archive; unpack the outer one"));
        } else if SIGNS_OF_PROBLEM.iter().any(|name| child.join(name).exists()) {
            strays.push((child, "not a package"));
        } else if child != nested && strays::holds_package(&child) {
            strays.push((child, "a folder of packages; judge it by its own path"));
        }
    }
    if !members.iter().any(Result::is_ok) {
        return Ok(vec![opened.load(place, solution, sink)]);
    }
    for (child, what) in strays {
        let shown = place.join(child.strip_prefix(&opened.folder).unwrap_or(&child));
        sink.warn(&format!("{} is left out: it is {what}", shown.display()));
    }
    let load = |member: Result<Opened, (PathBuf, anyhow::Error)>| match member {
        // A problem inside an archive cannot be named alone.
        Ok(member) => {
            member.load(if opened.unpacked.is_some() { place } else { &member.place }, None, sink)
        }
        Err((file, error)) => {
            problem(&archive::stem(&file).unwrap_or_default(), Vec::new(), |_| Err(error))
        }
    };
    Ok(members.into_iter().map(load).collect())
}

/// A place, with the folder that holds its files.
struct Opened {
    place: PathBuf,
    folder: PathBuf,
    unpacked: Option<Arc<Unpacked>>,
}

impl Opened {
    fn new(place: &Path, sink: &mut dyn Sink) -> Result<Self> {
        let is_file = place.metadata().with_context(|| place.display().to_string())?.is_file();
        let unpacked = (is_file && archive::stem(place).is_some())
            .then(|| archive::unpack(place, sink))
            .transpose()?;
        let folder =
            unpacked.as_ref().map_or(place.into(), |archive| inside_wrapper(archive.folder.path()));
        Ok(Self { place: place.into(), folder, unpacked: unpacked.map(Arc::new) })
    }

    fn load(&self, selector: &Path, solution: Option<&Path>, sink: &mut dyn Sink) -> Loaded {
        let real = self.place.real_path().unwrap_or_else(|_| self.place.clone());
        let name = real.file_name().unwrap_or(real.as_os_str()).to_string_lossy().into_owned();
        let id = archive::stem(&real).filter(|_| real.is_file()).unwrap_or(name);
        problem(&id, vec!["--tests".into(), selector.into()], |problem| {
            let found = self.read(problem, sink)?;
            if problem.package.root.is_none() {
                let homes = solution.into_iter().flat_map(|file| folders::homes(folder_of(file)));
                let above = folders::above_tests(&self.place).into_iter().chain(homes);
                let folders: Vec<_> = [self.folder.clone()].into_iter().chain(above).collect();
                problem_files::apply(&folders, problem, sink)?;
            }
            problem.tests.save_location = (problem.package.root.is_none()
                && problem.tests.unpacked.is_none())
            .then(|| SaveLocation { folder: self.place.clone(), prefix: String::new() });
            if let Some(solution) = solution.filter(|_| problem.tests.save_location.is_none()) {
                for remark in nearby::left_out(solution) {
                    sink.note(&remark);
                }
            }
            fill(problem, found, &self.place, sink);
            Ok(())
        })
    }

    /// Its cases. A package and a CPH file bring settings too.
    fn read(&self, problem: &mut Problem, sink: &mut dyn Sink) -> Result<Found> {
        problem.tests.unpacked.clone_from(&self.unpacked);
        if package::is_package(&self.folder) {
            package::load(&self.folder, problem, sink)?;
            Ok(Found { cases: mem::take(&mut problem.tests.cases), warnings: Vec::new() })
        } else if self.folder.is_dir() {
            pairs::find(&self.folder, Depth::Everything)
        } else if has_extension(&self.place, "prob") {
            pairs::find(&cph::unpack(&self.place, problem)?, Depth::Everything)
        } else {
            bail!("{}: not a folder, an archive or a .prob file", self.place.display())
        }
    }
}

/// Whether a file holds tests, and is no solution.
pub fn is_archive(file: &Path) -> bool {
    archive::stem(file).is_some() || has_extension(file, "prob")
}

pub fn is_answer_name(name: &Path) -> bool {
    naming::of(name).is_some_and(|naming| naming.is_answer())
}

/// What a file is to a run, if its name tells: a source, a test or a file of settings.
pub fn role_of(file: &Path) -> Option<&'static str> {
    let is_settings = ["toml", "spec", "yaml", "ini", "prob"]
        .iter()
        .any(|extension| has_extension(file, extension));
    if owner::is_source(file) {
        Some("a source")
    } else if is_settings || file.ends_with(".timelimit") {
        Some("a file of settings")
    } else {
        pairs::is_of_a_case(file).then_some("a test")
    }
}

fn problem(
    id: &str,
    selector: Vec<OsString>,
    load: impl FnOnce(&mut Problem) -> Result<()>,
) -> Loaded {
    let mut problem = Problem { id: id.into(), selector, ..Problem::default() };
    match load(&mut problem) {
        Ok(()) => Ok(problem),
        Err(error) => Err(ProblemError::new(problem, error)),
    }
}

fn fill(problem: &mut Problem, found: Found, place: &Path, sink: &mut dyn Sink) {
    let describe = |(path, remark): &(PathBuf, String)| format!("{} {remark}", problem.shown(path));
    warn_of(&found.warnings.iter().map(describe).collect::<Vec<_>>(), sink);
    (problem.tests.cases, problem.tests.place) = (found.cases, place.into());
}

fn warn_of(unused: &[String], sink: &mut dyn Sink) {
    unused.iter().take(MOST_WARNINGS).for_each(|warning| sink.warn(warning));
    if unused.len() > MOST_WARNINGS {
        sink.warn(&format!("and so on for {} more files", unused.len() - MOST_WARNINGS));
    }
}

/// Most archives hold one folder, which holds all the rest.
fn inside_wrapper(folder: &Path) -> PathBuf {
    let entries = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    match &entries.filter(|path| !path.ends_with("__MACOSX")).collect::<Vec<_>>()[..] {
        [only] if only.is_dir() => only.clone(),
        _ => folder.into(),
    }
}

fn has_extension(file: &Path, wanted: &str) -> bool {
    file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}
