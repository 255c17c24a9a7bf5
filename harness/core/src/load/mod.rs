//! Turns a workspace, a folder of tests or an archive into [`Problem`]s.

mod archive;
mod binaries;
pub mod check_file;
pub mod clean;
pub mod competitive_companion;
pub mod config;
pub mod constants;
pub mod contest;
pub mod course;
pub mod fingerprint;
mod folders;
pub mod git;
pub mod installers;
mod left_out;
mod lookalikes;
pub mod manifest;
pub mod mentions;
mod naming;
mod nearby;
mod order;
pub mod outside_files;
mod owner;
mod package;
mod pairs;
mod pascal_names;
pub mod pasted;
mod problem_files;
mod settings;
pub mod shard_report;
mod solution;
pub mod spec;
pub mod statement;
mod strays;
pub mod template;
pub mod toml_file;
mod tool_files;
mod watch_set;
mod workspace;

use std::ffi::OsString;
use std::mem;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, anyhow, bail};

use crate::model::{Loaded, Problem, ProblemError, SaveLocation, Sink, Solution, Unpacked};
use crate::text;
pub use binaries::sources_of;
use cpjudge_exec::RealPath;
pub use folders::{entries, folder_of, with_slashes, within};
pub use order::natural;
pub use owner::is_source;
pub use pairs::is_twin_folder;
use pairs::{Depth, Found};
pub use settings::{
    reaches_into_package, warn_of_own_settings, warn_of_unused as warn_of_unused_settings,
};
pub use solution::{
    add_search_files, around, around_folder, own_spec, own_statement, settings_near, test_files,
    tests_near, warn_of_programs_settings, warn_of_programs_tests, warn_of_unused_tests,
};
use tool_files::Tool;
pub use watch_set::WatchSet;
pub use workspace::Workspace;

/// In a file that lists them.
const MOST_TESTS: usize = 100_000;
/// How many warnings about single files are worth reading.
const MOST_WARNINGS: usize = 30;
const SIGNS_OF_PROBLEM: &[&str] = &["data", "tests", "submissions", "res", manifest::FILE_NAME];

/// What a folder, an archive or a tool's file holds: one package, a contest of several, or plain tests
/// with the settings that lie among them or above them, or else with those of the `solution`.
pub fn place(
    place: &Path,
    solution: Option<&Solution>,
    sink: &mut dyn Sink,
) -> Result<Vec<Loaded>> {
    let opened = Opened::new(place, sink)?;
    let (mut members, mut strays) = (Vec::new(), Vec::new());
    let is_one =
        package::is_package(&opened.folder) || opened.folder.join(manifest::FILE_NAME).exists();
    let mut nested = package::library_checker::categories(&opened.folder);
    nested.push(opened.folder.join("problems"));
    for child in [&opened.folder]
        .into_iter()
        .chain(&nested)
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
        } else if !nested.contains(&child) && strays::holds_package(&child) {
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
    if members.iter().flatten().any(|member| package::is_cms_task(&member.folder)) {
        follow_task_list(&opened.folder, place, &mut members)?;
    }
    let load = |member: Member| match member {
        // A problem inside an archive cannot be named alone.
        Ok(member) => {
            member.load(if opened.unpacked.is_some() { place } else { &member.place }, None, sink)
        }
        Err((file, error)) => problem(&name_of_member(&file), Vec::new(), |_| Err(error)),
    };
    Ok(members.into_iter().map(load).collect())
}

/// One of a contest's packages, or why it cannot be opened.
type Member = Result<Opened, (PathBuf, anyhow::Error)>;

fn name_of_member(place: &Path) -> String {
    archive::stem(place).unwrap_or_else(|| package::file_name(place))
}

/// Puts the tasks that a CMS contest lists first, in its order. One that is missing is an error.
fn follow_task_list(folder: &Path, shown: &Path, members: &mut Vec<Member>) -> Result<()> {
    let listed = package::listed_tasks(folder)?;
    let name = |member: &Member| {
        name_of_member(member.as_ref().map_or_else(|(place, _)| place, |opened| &opened.place))
    };
    let present: Vec<_> = members.iter().map(name).collect();
    for task in listed.iter().filter(|task| !present.contains(task)) {
        let (list, task) = (shown.join("contest.yaml"), text::escape(task));
        let error = anyhow!("{} lists `{task}`, but there is no such task", list.display());
        members.push(Err((task.into(), error)));
    }
    members.sort_by_cached_key(|member| {
        let name = name(member);
        listed.iter().position(|task| *task == name).unwrap_or(listed.len())
    });
    Ok(())
}

/// A place, with the folder that holds its files.
struct Opened {
    place: PathBuf,
    folder: PathBuf,
    unpacked: Option<Arc<Unpacked>>,
}

impl Opened {
    fn new(place: &Path, sink: &mut dyn Sink) -> Result<Self> {
        let missing = |error| anyhow!("{}: {error}{}", place.display(), course::hint(place));
        let is_file = place.metadata().map_err(missing)?.is_file();
        let unpacked = (is_file && archive::stem(place).is_some())
            .then(|| archive::unpack(place, sink))
            .transpose()?;
        let folder =
            unpacked.as_ref().map_or(place.into(), |archive| inside_wrapper(archive.folder.path()));
        Ok(Self { place: place.into(), folder, unpacked: unpacked.map(Arc::new) })
    }

    fn load(&self, selector: &Path, solution: Option<&Solution>, sink: &mut dyn Sink) -> Loaded {
        let real = self.place.real_path().unwrap_or_else(|_| self.place.clone());
        let name = real.file_name().unwrap_or(real.as_os_str()).to_string_lossy().into_owned();
        let id = archive::stem(&real).filter(|_| real.is_file()).unwrap_or(name);
        problem(&id, vec!["--tests".into(), selector.into()], |problem| {
            let mut found = self.read(problem, sink)?;
            let searched = if problem.package.root.is_none() {
                settings::apply(self, &mut found.cases, solution, problem, sink)?
            } else {
                let home = solution.and_then(settings::home_of);
                home.inspect(|home| problem_files::find_possible_checkers(home, problem));
                Vec::from_iter(home.map(Into::into))
            };
            problem.tests.save_location = (problem.package.root.is_none()
                && problem.tests.unpacked.is_none())
            .then(|| SaveLocation { folder: self.place.clone(), prefix: String::new() });
            let file = solution.and_then(Solution::file);
            if let Some(file) = file.filter(|_| problem.tests.save_location.is_none()) {
                settings::note_left_out(file, &found.cases, |_| false, "--tests", sink);
            }
            fill(problem, found, &self.place, sink);
            problem_files::warn_of_second_spec(&searched, problem, sink);
            settings::warn_of_unused(problem, &searched, sink);
            Ok(())
        })
    }

    /// Its cases. A package and a tool's file bring settings too.
    fn read(&self, problem: &mut Problem, sink: &mut dyn Sink) -> Result<Found> {
        problem.tests.unpacked.clone_from(&self.unpacked);
        if package::is_package(&self.folder) {
            package::load(&self.folder, problem, sink)?;
            Ok(Found { cases: mem::take(&mut problem.tests.cases), warnings: Vec::new() })
        } else if self.folder.is_dir() {
            pairs::find(&self.folder, Depth::Everything)
        } else if let Some(tool) = Tool::of(&self.place) {
            tool.unpack(&self.place, problem)
        } else {
            bail!("{}: not a folder, an archive or another tool's tests", self.place.display())
        }
    }
}

/// Whether a file holds tests, and is no solution.
pub fn is_archive(file: &Path) -> bool {
    archive::stem(file).is_some() || Tool::of(file).is_some()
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
    } else if tool_files::is_kept_by_a_tool(file) {
        Some("another tool's tests")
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
    warn_of_files(&found.warnings, problem, sink);
    (problem.tests.cases, problem.tests.place) = (found.cases, place.into());
}

fn warn_of_files(remarks: &[(PathBuf, String)], problem: &Problem, sink: &mut dyn Sink) {
    let describe = |(path, remark): &(PathBuf, String)| format!("{} {remark}", problem.shown(path));
    warn_of(&remarks.iter().map(describe).collect::<Vec<_>>(), sink);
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
