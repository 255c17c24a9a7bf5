//! Gives plain tests the settings that are kept elsewhere, and names the settings that are not used.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::folders::{self, folder_of, from_here};
use super::nearby::{self, Choice};
use super::{
    Opened, Tool, Workspace, left_out, manifest, package, pairs, problem_files, solution, warn_of,
};
use crate::model::{Case, Package, Problem, Silent, Sink, Solution};
use crate::text;
use cpjudge_exec::RealPath;

/// For the tests that the user has named. Their own settings come before the solution's. Returns
/// the folders that were searched.
pub(super) fn apply(
    tests: &Opened,
    cases: &mut [Case],
    solution: Option<&Solution>,
    problem: &mut Problem,
    sink: &mut dyn Sink,
) -> Result<Vec<PathBuf>> {
    let mut folders = vec![tests.folder.clone()];
    folders.extend(folders::above_tests(&tests.place));
    let Some(home) = solution.and_then(home_of) else {
        return problem_files::apply(&folders, problem, sink).map(|()| folders);
    };
    folders.extend(Workspace::problem_round(&tests.place));
    let choice = nearby::choose(home, solution.and_then(Solution::file)).ok();
    let of_solution = |choice: &Choice| solution::setting_folders(choice, home);
    folders.extend(choice.as_ref().map_or_else(|| folders::homes(home), of_solution));
    problem_files::apply(&folders, problem, sink)?;

    let is_other = |packed: &PathBuf| packed.real_path().ok() != tests.place.real_path().ok();
    let packed = choice.as_ref().and_then(|choice| choice.packed.clone()).filter(is_other);
    let Some(lender) = package_of_data(&tests.place).or(packed) else {
        if let Some(solution) = solution.filter(|_| problem.manifest.is_none()) {
            warn_of_possible_settings(solution, choice, &tests.place, sink);
        }
        return Ok(folders);
    };
    let is_used = if !lender.is_dir() {
        Tool::of(&lender).map_or(Ok(false), |tool| tool.lend(&lender, problem))
    } else if problem.manifest.is_none() && tests.folder.is_dir() {
        borrow(&lender, cases, problem, sink).map(|()| true)
    } else {
        Ok(false)
    };
    let shown = nearby::shown(&lender);
    match is_used {
        Ok(true) => sink.note(&format!("using the settings in {shown}")),
        Ok(false) if lender.is_dir() => folders.push(lender),
        Ok(false) if Tool::of(&lender).is_some() => {}
        Ok(false) => warn_of_left_out(&lender, sink),
        // The tests may have been named just because the whole cannot be read.
        Err(error) => sink.warn(&format!("the settings in {shown} are not used: {error:#}")),
    }
    Ok(folders)
}

/// A command, or a bundle such as `submit.rs`, does not get the settings of the source behind it.
fn warn_of_possible_settings(
    solution: &Solution,
    own: Option<Choice>,
    tests: &Path,
    sink: &mut dyn Sink,
) {
    let programs = solution::programs_behind(solution).into_iter();
    let of_programs = programs.flat_map(|file| nearby::choose(folder_of(&file), Some(&file)));
    let choices = own.filter(|_| solution.file().is_some()).into_iter().chain(of_programs);
    let mut places = choices.flat_map(Choice::into_possible_places);
    let has_settings = |place: &PathBuf| {
        (Tool::of(place).is_some() || place.join(manifest::FILE_NAME).is_file())
            && place.real_path().ok() != tests.real_path().ok()
    };
    if let Some(place) = places.find(has_settings) {
        warn_of_left_out(&place, sink);
    }
}

fn warn_of_left_out(place: &Path, sink: &mut dyn Sink) {
    sink.warn(&format!("--tests leaves out {}, with any settings in it", nearby::shown(place)));
}

pub(super) fn home_of(solution: &Solution) -> Option<&Path> {
    (*solution != Solution::Solver).then(|| solution::home_of(solution.file()))
}

/// The package that keeps its tests in `place`, or round it. Any other folder may lie in one by chance.
fn package_of_data(place: &Path) -> Option<PathBuf> {
    let real = place.real_path().ok()?;
    let mut data = real.ancestors().filter(|it| folders::is_usual(it) || pairs::is_twin_folder(it));
    data.find_map(|data| data.parent().filter(|root| package::is_package(root))).map(from_here)
}

/// Takes all that a package says of judging, but neither its cases nor their groups.
fn borrow(root: &Path, cases: &mut [Case], to: &mut Problem, sink: &mut dyn Sink) -> Result<()> {
    let mut whole = Problem { id: to.id.clone(), ..Problem::default() };
    // Most of its warnings are about its own cases.
    package::load(root, &mut whole, &mut Silent)?;
    let own: HashMap<_, _> =
        whole.tests.cases.iter().filter_map(|it| Some((it.input.real_path().ok()?, it))).collect();
    for case in cases {
        let same = case.input.real_path().ok().and_then(|input| own.get(&input).copied());
        if let Some(model) = same.or(whole.tests.cases.last()) {
            case.case_settings = model.case_settings.clone();
        }
    }
    let (mut package, shown) = (whole.package, nearby::shown(root));
    let unmade = whole.tests.cases.iter().filter(|case| !case.input.exists()).count();
    if unmade > 0 {
        let cases = text::count(unmade, "case");
        sink.note(&format!("--tests leaves out {cases} that {shown} would generate"));
    }
    if package.timing.take().is_some() {
        sink.warn(&format!("{shown} gives no time limit, and only its own cases can show one"));
    }
    for what in &package.unsupported {
        sink.warn(&format!("{shown}: not supported: {what}"));
    }
    let lender = package.root.take();
    to.package = Package { lender, scoring: None, group_grader: None, ..package };
    (to.declared, to.tests.comparison) = (whole.declared, whole.tests.comparison);
    Ok(())
}

/// Names each package and `problem.toml` that lies round a case or one of the `searched` folders, and
/// is not used.
pub fn warn_of_unused(problem: &Problem, searched: &[PathBuf], sink: &mut dyn Sink) {
    let folders = case_folders(problem).into_iter().chain(searched.iter().map(PathBuf::as_path));
    tell(&unused(folders, problem), problem, sink);
}

/// The same for these folders alone.
pub(super) fn warn_of_unused_round(folders: &[&Path], problem: &Problem, sink: &mut dyn Sink) {
    tell(&unused(folders.iter().copied(), problem), problem, sink);
}

/// The same for a solution that is judged with the settings of the `first`. Beside a whole problem,
/// its own tests are counted too.
pub fn warn_of_own_settings(file: &Path, first: &Solution, problem: &Problem, sink: &mut dyn Sink) {
    let told = unused(case_folders(problem).into_iter().chain(home_of(first)), problem);
    tell(&(&unused([folder_of(file)], problem) - &told), problem, sink);
    if problem.is_whole() && !problem.selector.is_empty() && home_of(first) != Some(folder_of(file))
    {
        let what = format!("naming {}", problem.id);
        note_left_out(file, &problem.tests.cases, |_| false, &what, sink);
    }
}

fn tell(unused: &BTreeSet<PathBuf>, problem: &Problem, sink: &mut dyn Sink) {
    let describe = |place: &PathBuf| {
        let near = if problem.is_unpacked(place) { place.clone() } else { from_here(place) };
        let shown = problem.shown(&near);
        if place.is_dir() {
            format!(
                "the settings of the package in {shown}/ are not used; --tests {shown} uses them"
            )
        } else if let Some(used) = &problem.manifest {
            format!("{shown} is not used: the settings come from {}", problem.shown(used))
        } else if problem.package.root.is_some() {
            format!("{shown} is not used: a package has settings of its own; give flags")
        } else {
            format!("{shown} is not used: move it beside the solution or among the tests")
        }
    };
    warn_of(&unused.iter().map(describe).collect::<Vec<_>>(), sink);
}

/// Whether the search for plain tests has led down into a package.
pub fn reaches_into_package(problem: &Problem) -> bool {
    let place = problem.tests.place.real_path().unwrap_or_default();
    let is_below = |found: &PathBuf| found.is_dir() && !place.starts_with(found);
    unused(case_folders(problem), problem).iter().any(is_below)
}

fn case_folders(problem: &Problem) -> Vec<&Path> {
    let mut folders: Vec<_> = problem.tests.cases.iter().map(|it| folder_of(&it.input)).collect();
    folders.dedup_by_key(|folder| folder.as_os_str());
    folders
}

/// Of the nearest settings at or above each folder: a package's folder, or a `problem.toml`.
fn unused<'a>(folders: impl IntoIterator<Item = &'a Path>, problem: &Problem) -> BTreeSet<PathBuf> {
    let used = [&problem.manifest, &problem.package.root, &problem.package.lender];
    let used: Vec<_> = used.into_iter().flatten().flat_map(|place| place.real_path()).collect();
    let is_used = |place: &Path| place.real_path().is_ok_and(|real| used.contains(&real));
    let (mut seen, mut unused) = (HashSet::new(), BTreeSet::new());
    for folder in folders {
        let is_unpacked = problem.is_unpacked(folder);
        let Ok(real) = (if is_unpacked { Ok(folder.into()) } else { folder.real_path() }) else {
            continue;
        };
        for above in real.ancestors().take_while(|it| !is_unpacked || problem.is_unpacked(it)) {
            // A package that is used tells of its own `problem.toml`.
            if !seen.insert(above.to_owned()) || is_used(above) {
                break;
            }
            let manifest = Some(above.join(manifest::FILE_NAME)).filter(|it| it.is_file());
            let package = package::is_package(above).then(|| above.to_owned());
            if manifest.is_some() || package.is_some() {
                unused.extend(manifest.into_iter().chain(package).filter(|it| !is_used(it)));
                break;
            }
        }
    }
    unused
}

/// Counts the solution's own cases that are not among the `used` ones, because of `what`. Returns
/// the package, archive or tool's file that has more of them, which is not opened.
pub(super) fn note_left_out(
    solution: &Path,
    used: &[Case],
    is_others: impl Fn(&Case) -> bool,
    what: &str,
    sink: &mut dyn Sink,
) -> Option<PathBuf> {
    let choice = nearby::choose(folder_of(solution), Some(solution)).ok()?;
    let chosen = choice.folders.into_iter().map(|folder| (folder.path, folder.found.cases));
    for (folder, mut cases) in chosen.chain(choice.outranked) {
        cases.retain(|case| !is_others(case));
        if let count @ 1.. = left_out::not_among(cases, used).len() {
            let (cases, place) = (text::count(count, "case"), nearby::shown(&folder));
            sink.note(&format!("{what} leaves out {cases} in {place}"));
        }
    }
    choice.packed
}
