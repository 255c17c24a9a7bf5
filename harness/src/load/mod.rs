//! Turns a workspace, a folder of tests or an archive into [`Problem`]s.

mod archive;
pub mod clean;
pub mod config;
mod cph;
mod manifest;
mod naming;
mod nearby;
mod order;
mod pairs;
pub mod spec;
mod toml_file;
mod workspace;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};

use crate::model::{Event, Problem, Sink};
use crate::text;
pub use nearby::is_named_for;
pub use pairs::within;
use pairs::{Found, Reach};
pub use workspace::Workspace;

/// How many warnings about single files are worth reading.
const MOST_WARNINGS: usize = 5;

/// The tests in a folder, a zip or a CPH file, with the settings of the `problem.toml` among them.
pub fn tests(place: &Path, sink: &mut dyn Sink) -> Result<Problem> {
    let real_path = place.canonicalize().with_context(|| place.display().to_string())?;
    let id = real_path.file_name().unwrap_or(real_path.as_os_str()).to_string_lossy();
    Ok(problem(&id, vec!["--tests".into(), place.into()], |problem| {
        read(problem, place, None, None, sink)
    }))
}

/// The tests that lie round a solution's file, or round the current folder if there is no file.
pub fn tests_near(solution: Option<&Path>, sink: &mut dyn Sink) -> Result<Problem> {
    let home = solution.map_or(Path::new("."), folder_of);
    let choice = nearby::choose(home, solution, sink)?;
    let shown = choice.shown();
    let problem = problem(&id_of(solution, home)?, Vec::new(), |problem| {
        read(problem, &choice.place, choice.found, Some(home), sink)
    });
    if problem.fault.is_none() {
        sink.note(&format!("using the {} in {shown}", text::count(problem.cases.len(), "case")));
    }
    Ok(problem)
}

/// Like [`tests_near`], for a command that needs the problem but not its cases.
pub fn around(solution: Option<&Path>, sink: &mut dyn Sink) -> Result<Problem> {
    let home = solution.map_or(Path::new("."), folder_of);
    let choice = nearby::choose(home, solution, &mut Unheard).ok();
    let place = choice.as_ref().map_or(home, |choice| &choice.place).to_owned();
    let found = choice.map_or(Some(Found::default()), |choice| choice.found);
    let mut problem = problem(&id_of(solution, home)?, Vec::new(), |problem| {
        read(problem, &place, found, Some(home), sink)
    });
    problem.tests_folder.take_if(|_| problem.cases.is_empty());
    Ok(problem)
}

struct Unheard;

impl Sink for Unheard {
    fn emit(&mut self, _: Event<'_>) {}
}

fn id_of(solution: Option<&Path>, home: &Path) -> Result<String> {
    let real_home = home.canonicalize().with_context(|| home.display().to_string())?;
    let id = solution.and_then(Path::file_stem).or(real_home.file_name()).unwrap_or_default();
    Ok(id.to_string_lossy().into())
}

/// Whether a file holds tests, and is no solution.
pub fn is_archive(file: &Path) -> bool {
    has_extension(file, "zip") || has_extension(file, "prob")
}

pub fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."))
}

/// A problem that cannot be loaded carries its fault, so that the others are still judged.
fn problem(
    id: &str,
    selector: Vec<OsString>,
    load: impl FnOnce(&mut Problem) -> Result<()>,
) -> Problem {
    let mut problem = Problem { id: id.into(), selector, ..Problem::default() };
    problem.fault = load(&mut problem).err().map(|error| format!("{error:#}"));
    problem
}

/// `home` is the solution's folder, whose `problem.toml` counts if there is none among the tests, or
/// just above a folder such as `tests`.
fn read(
    problem: &mut Problem,
    place: &Path,
    found: Option<Found>,
    home: Option<&Path>,
    sink: &mut dyn Sink,
) -> Result<()> {
    let folder = if place.is_dir() {
        place.to_owned()
    } else if has_extension(place, "prob") {
        cph::unpack(place, problem)?
    } else if has_extension(place, "zip") {
        let unpacked = problem.unpacked.insert(Arc::new(archive::unpack(place, sink)?));
        inside_wrapper(unpacked.folder.path())
    } else {
        bail!("{}: not a folder, a .zip or a .prob file", place.display());
    };
    let above = nearby::is_usual(place).then(|| folder_of(place).to_owned());
    let homes = [Some(folder.clone()), above, home.map(Path::to_owned)];
    let mut manifests =
        homes.iter().flatten().map(|folder| within(folder, Path::new(manifest::FILE_NAME)));
    if let Some(file) = manifests.find(|file| file.symlink_metadata().is_ok()) {
        manifest::apply(&file, problem, sink)?;
        if !file.starts_with(&folder) {
            sink.note(&format!("using the settings in {}", file.display()));
        }
    }
    for home in homes.iter().flatten() {
        manifest::find_companions(home, problem);
    }
    fill(problem, found.map_or_else(|| pairs::find(&folder, Reach::Everything), Ok)?, place, sink)
}

fn fill(problem: &mut Problem, found: Found, place: &Path, sink: &mut dyn Sink) -> Result<()> {
    for (path, warning) in found.warnings.iter().take(MOST_WARNINGS) {
        sink.warn(&format!("{} {warning}", problem.shown(path)));
    }
    if found.warnings.len() > MOST_WARNINGS {
        sink.warn(&format!("and so on for {} more files", found.warnings.len() - MOST_WARNINGS));
    }
    problem.cases = found.cases;
    problem.lacks_only_cases = problem.cases.is_empty();
    problem.tests_folder = problem.unpacked.is_none().then(|| place.into());
    ensure!(
        !problem.cases.is_empty(),
        "{}: no cases; expected files such as 1.in with 1.out or 1.ans",
        place.display()
    );
    Ok(())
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
