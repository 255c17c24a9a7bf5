//! Turns a workspace, a folder of tests or an archive into [`Problem`]s.

mod archive;
pub mod clean;
pub mod companion;
pub mod config;
pub mod constants;
mod cph;
pub mod fingerprint;
pub mod git;
mod interests;
pub mod manifest;
pub mod mentions;
mod naming;
mod nearby;
mod order;
mod package;
mod pairs;
pub mod shard_report;
pub mod spec;
pub mod starter;
pub mod toml_file;
mod workspace;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};

use crate::model::{Event, Problem, Sink, Unpacked};
use crate::text;
pub use interests::Interests;
pub use nearby::is_named_for;
pub use pairs::within;
use pairs::{Found, Reach};
pub use workspace::Workspace;

/// In a file that lists them.
const MOST_TESTS: usize = 100_000;
/// How many warnings about single files are worth reading.
const MOST_WARNINGS: usize = 5;
const SIGNS_OF_PROBLEM: &[&str] = &["data", "tests", "submissions", "res", manifest::FILE_NAME];

/// What a folder, an archive or a CPH file holds: one package, a contest of several, or plain tests
/// with the settings of the `problem.toml` among them.
pub fn place(place: &Path, sink: &mut dyn Sink) -> Result<Vec<Problem>> {
    let opened = Opened::new(place, sink)?;
    let (mut members, mut strays) = (Vec::new(), Vec::new());
    let is_one =
        package::is_package(&opened.folder) || opened.folder.join(manifest::FILE_NAME).exists();
    let nested = opened.folder.join("problems");
    for child in [&opened.folder, &nested]
        .into_iter()
        .filter(|_| !is_one)
        .flat_map(|it| package::possible_members(it))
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
                    .map_or(true, |it| package::is_package(&it.folder))
                    .then_some(member),
            );
        } else if archive::stem(&child).is_some() {
            strays.push((child, "an archive inside an archive; unpack the outer one"));
        } else if SIGNS_OF_PROBLEM.iter().any(|name| child.join(name).exists()) {
            strays.push((child, "not a package"));
        }
    }
    if !members.iter().any(Result::is_ok) {
        return Ok(vec![opened.load(place, sink)]);
    }
    for (child, what) in strays {
        let shown = place.join(child.strip_prefix(&opened.folder).unwrap_or(&child));
        sink.warn(&format!("{} is left out: it is {what}", shown.display()));
    }
    let load = |member: Result<Opened, (PathBuf, anyhow::Error)>| match member {
        // A problem inside an archive cannot be named alone.
        Ok(member) => {
            member.load(if opened.unpacked.is_some() { place } else { &member.place }, sink)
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
        let folder = unpacked.as_ref().map_or(place.into(), |it| inside_wrapper(it.folder.path()));
        Ok(Self { place: place.into(), folder, unpacked: unpacked.map(Arc::new) })
    }

    fn load(&self, selector: &Path, sink: &mut dyn Sink) -> Problem {
        let real = self.place.canonicalize().unwrap_or_else(|_| self.place.clone());
        let name = real.file_name().unwrap_or(real.as_os_str()).to_string_lossy().into_owned();
        let id = archive::stem(&real).filter(|_| real.is_file()).unwrap_or(name);
        problem(&id, vec!["--tests".into(), selector.into()], |problem| {
            self.read(problem, None, None, sink)
        })
    }

    /// `home` is the solution's folder, whose `problem.toml` counts if there is none among the
    /// tests, or just above a folder such as `tests`.
    fn read(
        &self,
        problem: &mut Problem,
        found: Option<Found>,
        home: Option<&Path>,
        sink: &mut dyn Sink,
    ) -> Result<()> {
        let place = &*self.place;
        problem.unpacked.clone_from(&self.unpacked);
        if package::is_package(&self.folder) {
            return package::load(&self.folder, problem, sink);
        }
        let folder = if self.folder.is_dir() {
            self.folder.clone()
        } else if has_extension(place, "prob") {
            cph::unpack(place, problem)?
        } else {
            bail!("{}: not a folder, an archive or a .prob file", place.display());
        };
        let above = nearby::is_usual(place).then(|| folder_of(place).to_owned());
        let homes = [Some(folder.clone()), above, home.map(Path::to_owned)];
        let mut manifests =
            homes.iter().flatten().map(|folder| within(folder, Path::new(manifest::FILE_NAME)));
        if let Some(file) = manifests.find(|file| file.symlink_metadata().is_ok()) {
            manifest::apply(&file, problem, sink)?;
            if file != within(&folder, Path::new(manifest::FILE_NAME)) {
                sink.note(&format!("using the settings in {}", file.display()));
            }
        }
        for home in homes.iter().flatten() {
            manifest::find_companions(home, problem);
        }
        fill(
            problem,
            found.map_or_else(|| pairs::find(&folder, Reach::Everything), Ok)?,
            place,
            sink,
        )
    }
}

/// The tests that lie round a solution's file, or round the current folder if there is no file.
pub fn tests_near(solution: Option<&Path>, sink: &mut dyn Sink) -> Result<Problem> {
    let home = solution.map_or(Path::new("."), folder_of);
    let choice = nearby::choose(home, solution, sink)?;
    let shown = choice.shown();
    let problem = problem(&id_of(solution, home)?, Vec::new(), |problem| {
        Opened::new(&choice.place, sink)?.read(problem, choice.found, Some(home), sink)
    });
    if problem.fault.is_none() {
        sink.note(&format!("using the {} in {shown}", text::count(problem.cases.len(), "case")));
    }
    Ok(problem)
}

/// Like [`tests_near`], for a command that needs the problem but not its cases.
pub fn around(solution: Option<&Path>, sink: &mut dyn Sink) -> Result<Problem> {
    around_folder(solution.map_or(Path::new("."), folder_of), solution, sink)
}

/// Like [`around`], in the folder `home`.
pub fn around_folder(home: &Path, solution: Option<&Path>, sink: &mut dyn Sink) -> Result<Problem> {
    let choice = nearby::choose(home, solution, &mut Unheard).ok();
    let place = choice.as_ref().map_or(home, |choice| &choice.place).to_owned();
    let found = choice.map_or(Some(Found::default()), |choice| choice.found);
    let mut problem = problem(&id_of(solution, home)?, Vec::new(), |problem| {
        Opened::new(&place, sink)?.read(problem, found, Some(home), sink)
    });
    problem.tests_folder.take_if(|_| problem.cases.is_empty());
    Ok(problem)
}

/// For a look that the user need not hear of.
pub struct Unheard;

impl Sink for Unheard {
    fn emit(&mut self, _: Event<'_>) {}
}

/// The solution's stem, or the folder's name if that tells more: every problem has its `main`.
fn id_of(solution: Option<&Path>, home: &Path) -> Result<String> {
    let real_home = home.canonicalize().with_context(|| home.display().to_string())?;
    let stem = solution.and_then(Path::file_stem);
    let folder = real_home.iter().skip(1).filter(|name| *name != "src").last();
    let id = stem.filter(|it| !it.eq_ignore_ascii_case("main")).or(folder).or(stem);
    let id = id.unwrap_or_default();
    Ok(id.to_string_lossy().into())
}

/// Whether a file holds tests, and is no solution.
pub fn is_archive(file: &Path) -> bool {
    archive::stem(file).is_some() || has_extension(file, "prob")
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
