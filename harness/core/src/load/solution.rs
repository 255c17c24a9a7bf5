//! The problem that a solution is for, made of what lies round it.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};

use super::folders::{self, folder_of};
use super::nearby::{self, Choice};
use super::owner::{Owner, is_source};
use super::{
    Opened, Tool, Workspace, archive, config, fill, pairs, problem, problem_files, settings,
    statement, warn_of, warn_of_files,
};
use crate::model::{Answer, Case, Layer, Loaded, Problem, Silent, Sink, Solution};
use crate::{shell, text};
use cpjudge_exec::{RealPath, is_native_program};

/// The tests that lie round a solution's file, or round the current folder if there is no file.
pub fn tests_near(solution: Option<&Path>, flags: &Layer, sink: &mut dyn Sink) -> Result<Loaded> {
    let home = home_of(solution);
    let choice = nearby::choose(home, solution)?;
    let subject = solution.map_or("the command".into(), |file| file.display().to_string());
    ensure!(
        choice.rivals.is_empty(),
        "the tests for {subject} are ambiguous: there are some in {}; choose with --tests",
        choice.rivals.join(" and in ")
    );
    warn_of(&choice.unused, sink);
    warn_of(&choice.shared, sink);
    warn_of(&choice.of_possible_sources(), sink);
    let places = choice.packed.iter().chain(choice.folders.iter().map(|folder| &folder.path));
    let places: Vec<String> = places.map(|place| nearby::shown(place)).collect();
    let mut loaded =
        problem(&id_of(solution, home)?, Vec::new(), |problem| read(choice, home, problem, sink));
    let Ok(problem) = &mut loaded else { return Ok(loaded) };
    if !problem.tests.cases.is_empty() {
        let cases = text::count(problem.tests.cases.len(), "case");
        sink.note(&format!("using the {cases} in {}", places.join(" and ")));
    } else if flags.over(&problem.declared).interactor.is_some() {
        add_empty_case(problem)?;
        sink.note("there are no tests, so the interactor runs once, on an empty input");
    } else if problem.declared.is_interactive {
        // So that the verdict names what is missing: the interactor, and not the tests.
        add_empty_case(problem)?;
    } else if places.is_empty() {
        bail!(
            "found no tests for {subject}: put files such as 1.in and 1.out beside it or in \
             tests/, or give --tests DIR"
        );
    } else if let Some(conflict) = flags.over(&problem.declared).conflict() {
        bail!("{}: {conflict}", places.join(" and "));
    }
    Ok(loaded)
}

/// Like [`tests_near`], for a command that needs the problem but not its cases.
pub fn around(solution: Option<&Path>, sink: &mut dyn Sink) -> Result<Problem> {
    around_folder(home_of(solution), solution, sink)
}

/// Like [`around`], in the folder `home`.
pub fn around_folder(home: &Path, solution: Option<&Path>, sink: &mut dyn Sink) -> Result<Problem> {
    let id = id_of(solution, home)?;
    let mut choice = nearby::choose(home, solution)?;
    choice.folders.iter_mut().for_each(|folder| folder.found.warnings.clear());
    Ok(problem(&id, Vec::new(), |problem| read(choice, home, problem, sink))?)
}

/// The programs that a command names, or the one that a link leads to.
pub(super) fn programs_behind(solution: &Solution) -> Vec<PathBuf> {
    let mut files: Vec<PathBuf> = match solution {
        Solution::Command(line) => {
            shell::words(line).into_iter().flatten().map(Into::into).collect()
        }
        Solution::File(file) if file.is_symlink() => {
            file.real_path().iter().map(|real| folders::from_here(real)).collect()
        }
        _ => Vec::new(),
    };
    files.retain(|file| {
        file.is_file() && (is_source(file) || (file.is_relative() && is_native_program(file)))
    });
    files
}

pub fn warn_of_programs_settings(solution: &Solution, problem: &Problem, sink: &mut dyn Sink) {
    for program in programs_behind(solution) {
        settings::warn_of_own_settings(&program, solution, problem, sink);
    }
}

pub fn warn_of_programs_tests(solution: &Solution, problem: &Problem, sink: &mut dyn Sink) {
    let programs = programs_behind(solution);
    let inputs = problem.tests.cases.iter().map(|case| &case.input).chain([&problem.tests.place]);
    let inputs = inputs.filter(|_| !programs.is_empty());
    let used: HashSet<_> = inputs.flat_map(|input| input.real_path()).collect();
    for program in &programs {
        if let Some(test) = test_files(program).iter().find(|test| !used.contains(*test)) {
            let (program, test) = (program.display(), folders::from_here(test));
            sink.warn(&format!(
                "{program} has tests that are not used, such as {}; give its name to use them",
                test.display()
            ));
        }
    }
}

/// For a search, whose pass speaks of the tests too.
pub fn warn_of_unused_tests(solution: Option<&Path>, sink: &mut dyn Sink) {
    let Ok(choice) = nearby::choose(home_of(solution), solution) else { return };
    warn_of(&choice.unused, sink);
    warn_of(&choice.of_possible_sources(), sink);
    for folder in choice.folders {
        warn_of_files(&folder.found.warnings, &Problem::default(), sink);
    }
}

/// A package or a workspace's problem may lack what a search needs, and the solution have it.
pub fn add_search_files(solution: &Path, problem: &mut Problem) {
    let (home, mut own) = (folder_of(solution), Problem::default());
    problem_files::find_named_for(&Owner::new(home, Some(solution)), home, &mut own);
    problem_files::find(home, &mut own);
    if problem.solutions.references.is_empty() {
        own.solutions.references.retain(|file| file.file_name() != solution.file_name());
        problem.solutions.references = own.solutions.references;
    }
    if problem.spec.is_none() && problem.found_tools.generators.is_empty() {
        (problem.spec, problem.found_tools.generators) = (own.spec, own.found_tools.generators);
    }
}

/// The settings of a solution's `problem.toml`, without a look at its tests.
pub fn settings_near(solution: &Path) -> Result<Layer> {
    let choice = nearby::choose(folder_of(solution), Some(solution))?;
    let mut problem = Problem::default();
    problem_files::apply(
        &setting_folders(&choice, folder_of(solution)),
        &mut problem,
        &mut Silent,
    )?;
    Ok(problem.declared)
}

/// Where the tests lie that a solution would get alone.
pub fn test_files(solution: &Path) -> Vec<PathBuf> {
    let choice = nearby::choose(folder_of(solution), Some(solution)).into_iter();
    let files = choice.flat_map(|choice| {
        let cases = choice.folders.into_iter().flat_map(|folder| folder.found.cases);
        choice.packed.into_iter().chain(cases.map(|case| case.input))
    });
    files.flat_map(|file| file.real_path()).collect()
}

/// The file of a statement that only this solution's problem gets.
pub fn own_statement(solution: &Path) -> Result<PathBuf> {
    let home = folder_of(solution);
    Ok(statement::named_for(nearby::choose(home, Some(solution))?.owner.name(), home))
}

/// The same for its spec.
pub fn own_spec(solution: &Path) -> Result<PathBuf> {
    let home = folder_of(solution);
    Ok(problem_files::spec_named_for(nearby::choose(home, Some(solution))?.owner.name(), home))
}

pub(super) fn home_of(solution: Option<&Path>) -> &Path {
    solution.map_or(Path::new("."), folder_of)
}

/// The folders in which the problem's settings may lie, the most telling first.
pub(super) fn setting_folders(choice: &Choice, home: &Path) -> Vec<PathBuf> {
    let main = choice.folders.first().map(|folder| &folder.path);
    let above = main.into_iter().flat_map(|folder| folders::above_tests(folder));
    let homes = folders::homes(home);
    // Only a link leads the search out of the solution's own folders.
    let top = homes.last().and_then(|folder| folder.real_path().ok()).unwrap_or_default();
    let is_linked = main.is_some_and(|main| main.is_symlink());
    let is_inside =
        |folder: &PathBuf| is_linked || folder.real_path().is_ok_and(|own| own.starts_with(&top));
    let own = main.cloned().into_iter().chain(above.filter(is_inside)).chain(homes);
    own.chain(Workspace::problem_round(home)).collect()
}

fn read(choice: Choice, home: &Path, problem: &mut Problem, sink: &mut dyn Sink) -> Result<()> {
    let mut setting_folders = setting_folders(&choice, home);
    let mut all = pairs::Found::default();
    if let Some(place) = &choice.packed {
        let opened = Opened::new(place, sink)?;
        all = opened.read(problem, sink)?;
        setting_folders.insert(0, opened.folder);
        if problem.package.root.is_none() && Tool::of(place).is_none() {
            let others = choice.owner.take_others(&mut all.cases);
            warn_of(nearby::others_warning(place, &others).as_slice(), sink);
        }
    }
    if problem.package.root.is_none() {
        for folder in folders::homes(home) {
            problem_files::find_named_for(&choice.owner, &folder, problem);
        }
        problem.statement =
            Some(statement::named_for(choice.owner.name(), home)).filter(|file| file.is_file());
        problem_files::apply(&setting_folders, problem, sink)?;
    } else {
        problem_files::find_possible_checkers(home, problem);
    }
    // A package says for each case how it is checked.
    let last = all.cases.last().filter(|_| problem.package.root.is_some());
    let case_settings = last.map(|case| case.case_settings.clone()).unwrap_or_default();
    // A tool's file may point to cases that their folder has too.
    let linked = all.cases.iter().filter(|case| !problem.is_unpacked(&case.input));
    let linked = linked.filter(|_| problem.package.root.is_none());
    let linked: HashSet<_> = linked.flat_map(|case| case.input.real_path()).collect();
    let is_linked = |case: &Case| {
        !linked.is_empty() && case.input.real_path().is_ok_and(|file| linked.contains(&file))
    };
    for mut folder in choice.folders {
        folder.found.cases.retain(|case| !is_linked(case));
        // Of a case that has been unpacked, the copy counts: its answer may have been corrected.
        let copies: HashMap<_, _> =
            folder.found.cases.iter().map(|case| (case.input.file_name(), &case.input)).collect();
        all.cases.retain(|case| {
            let copy =
                copies.get(&case.input.file_name()).filter(|_| problem.is_unpacked(&case.input));
            copy.is_none_or(|copy| fs::read(copy).ok() != fs::read(&case.input).ok())
        });
        let taken: HashSet<String> = all.cases.iter().map(|case| case.name.clone()).collect();
        all.warnings.extend(folder.found.warnings);
        all.cases.extend(folder.found.cases.into_iter().map(|mut case| {
            if taken.contains(&case.name) {
                case.name = text::escape(case.input.as_os_str().as_encoded_bytes());
            }
            Case { case_settings: case_settings.clone(), ..case }
        }));
    }
    problem.tests.save_location = Some(choice.save_location);
    fill(problem, all, choice.packed.as_deref().unwrap_or(home), sink);
    setting_folders.extend(choice.empty_folders);
    problem_files::warn_of_second_spec(&setting_folders, problem, sink);
    settings::warn_of_unused(problem, &setting_folders, sink);
    config::warn_of_misplaced(&setting_folders, home, sink);
    Ok(())
}

/// For an interactor that makes its own case.
fn add_empty_case(problem: &mut Problem) -> Result<()> {
    let unpacked = archive::empty_for(Path::new(""))?;
    let input = unpacked.folder.path().join("empty.in");
    fs::write(&input, "").context("cannot make an empty input")?;
    let answer = Answer::Missing(input.with_extension("out"));
    problem.tests.cases = vec![Case::new("empty".into(), input, answer)];
    problem.tests.unpacked = Some(Arc::new(unpacked));
    Ok(())
}

/// The solution's stem, or the folder's name if that tells more: every problem has its `main`.
fn id_of(solution: Option<&Path>, home: &Path) -> Result<String> {
    let real_home = home.real_path().with_context(|| home.display().to_string())?;
    let stem = solution.and_then(Path::file_stem);
    let folder = real_home.iter().skip(1).filter(|name| *name != "src").last();
    let id = stem.filter(|stem| !stem.eq_ignore_ascii_case("main")).or(folder).or(stem);
    Ok(id.unwrap_or_default().to_string_lossy().into())
}
