//! The files that serve a problem under their usual names: its settings, its spec, its programs.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::folders::{entries, in_any_case, within};
use super::owner::{self, Owner};
use super::tool_files::atcoder_tools;
use super::{manifest, package, spec, statement};
use crate::model::{FoundTools, PossibleTools, Problem, Sink};
use cpjudge_exec::{RealPath, is_native_program};

/// The names of the reference, the generator, the checker, the interactor and the validator.
const NAMES: [&str; 5] = ["brute", "gen", "checker", "interactor", "validator"];
/// Those that the first four may also have, with or without a number.
const POSSIBLE_NAMES: [&str; 4] = [
    "brute bruteforce brute_force bf naive slow stupid ref reference",
    "gen generator generate",
    "checker check chk spj judge verify verifier my_checker output_validator",
    "interactor interact",
];
/// Where people put such programs away.
const TOOL_FOLDERS: &[&str] =
    &["checker", "checkers", "interactor", "judge", "stress", "tools", "scripts", "res/checker"];
/// What shows that a folder was meant as a package.
const PACKAGE_PARTS: &[&str] = &[
    "problem.yml",
    "problem.yaml.txt",
    "problem.xml.txt",
    "task.yml",
    "task.yaml.txt",
    ".timelimit",
    "output_validator",
    "output_validators",
];
/// The extensions of tests, notes, settings, backups and a compiler's leavings.
const NO_PROGRAMS: &str = "in out ans check txt md log spec toml json yaml yml \
    bak orig tmp o obj d h hpp gch class pyc pdb";
const BINARIES: &str = "exe bin jar";

/// Takes each from the first of `folders` that has it. The first folder holds the tests.
pub fn apply(folders: &[PathBuf], problem: &mut Problem, sink: &mut dyn Sink) -> Result<()> {
    let manifest_in = |(index, folder): (usize, &PathBuf)| {
        let file = within(folder, manifest::FILE_NAME);
        let in_any_case =
            || entries(folder).find(|(name, _)| name == manifest::FILE_NAME).map(|(_, file)| file);
        Some((index, file.symlink_metadata().is_ok().then_some(file).or_else(in_any_case)?))
    };
    if let Some((index, file)) = folders.iter().enumerate().find_map(manifest_in) {
        manifest::apply(&file, problem, sink)?;
        if index > 0 {
            sink.note(&format!("using the settings in {}", file.display()));
        }
    } else if let Some(file) = folders.iter().find_map(|folder| manifest::misnamed_in(folder)) {
        let (file, name) = (problem.shown(&file), manifest::FILE_NAME);
        sink.warn(&format!("{file} is not used; to use its settings, call it {name}"));
    } else if let Some(part) = folders.iter().find_map(|folder| package_part_in(folder)) {
        sink.warn(&format!(
            "{} is not used: a package needs a file such as problem.yaml or task.yaml",
            problem.shown(&part)
        ));
    }
    for folder in folders {
        if atcoder_tools::apply(folder, problem, sink)? {
            break;
        }
    }
    for folder in folders {
        find(folder, problem);
    }
    package::unread::report(folders, problem, sink);
    Ok(())
}

fn package_part_in(folder: &Path) -> Option<PathBuf> {
    let part = PACKAGE_PARTS.iter().map(|name| within(folder, name)).find(|part| part.exists());
    part.filter(|_| !package::is_package(folder))
}

/// A package says itself how it is checked, so a checker in `folder` can only be suggested.
pub fn find_possible_checkers(folder: &Path, problem: &mut Problem) {
    let mut own = Problem::default();
    find_programs(folder, &mut own);
    let known = &mut problem.found_tools.possible.checkers;
    if known.is_empty() {
        *known = own.found_tools.possible.checkers;
    }
}

pub fn warn_of_second_spec(folders: &[PathBuf], problem: &Problem, sink: &mut dyn Sink) {
    let Some(used) = problem.spec.as_ref().filter(|it| it.ends_with(spec::FILE_NAME)) else {
        return;
    };
    let is_other =
        |file: &PathBuf| file.is_file() && file.real_path().ok() != used.real_path().ok();
    if let Some(other) = folders.iter().map(|it| within(it, spec::FILE_NAME)).find(is_other) {
        let [other, used] = [&other, used].map(|file| problem.shown(file));
        sink.warn(&format!("{other} is not used: the spec is {used}"));
    }
}

/// Takes the spec, the statement and the programs that lie in `folder`, each if none is known.
pub fn find(folder: &Path, problem: &mut Problem) {
    let spec = within(folder, spec::FILE_NAME);
    problem.spec = problem.spec.take().or(spec.symlink_metadata().is_ok().then_some(spec));
    problem.statement = problem.statement.take().or_else(|| statement::in_folder(folder));
    find_programs(folder, problem);
}

fn find_programs(folder: &Path, problem: &mut Problem) {
    take_programs(&by_role(folder, |stem| Some(stem)), problem);
    for name in TOOL_FOLDERS {
        take_possible_programs(&by_role(&within(folder, name), |stem| Some(stem)), problem);
    }
}

/// Where problems share a folder, `a_brute.py` or `brute_a.py` is the reference of `a`. The same
/// goes for its other programs, and `a.spec` is its spec.
pub fn find_named_for(owner: &Owner, folder: &Path, problem: &mut Problem) {
    let name = owner.name();
    // A second attempt may have its own.
    let longer = owner.names().iter().map(String::as_str).take_while(|own| *own != name);
    let mut specs = longer.chain([name]).map(|it| spec_named_for(it, folder));
    // The shell has just emptied it, in `cpjudge spec a.cpp > a.spec`.
    let spec = specs.find(|spec| spec.metadata().is_ok_and(|data| data.len() > 0));
    problem.spec = problem.spec.take().or(spec);
    let programs = by_role(folder, |stem| {
        let before = || stem.strip_suffix(name)?.strip_suffix(['_', '-']);
        stem.strip_prefix(name).and_then(|rest| rest.strip_prefix(['_', '-'])).or_else(before)
    });
    take_programs(&programs, problem);
}

pub fn spec_named_for(name: &str, folder: &Path) -> PathBuf {
    in_any_case(folder, &format!("{name}.spec"))
}

/// The programs that may have a role, each with the part of its stem that names it.
fn by_role(folder: &Path, part_of: impl Fn(&str) -> Option<&str>) -> Vec<(String, PathBuf)> {
    let with_role = |(name, file): (String, PathBuf)| {
        let role = part_of(name.split_once('.')?.0)?;
        let is_known = NAMES.contains(&role) || POSSIBLE_NAMES.iter().any(|it| is_among(role, it));
        (is_known && may_be_program(&name, &file)).then(|| (role.to_owned(), file))
    };
    let mut programs: Vec<_> = entries(folder).filter_map(with_role).collect();
    programs.sort_by(|a, b| a.1.cmp(&b.1));
    programs
}

fn is_among(role: &str, names: &str) -> bool {
    names.split(' ').any(|name| name == role.trim_end_matches(char::is_numeric))
}

/// Takes those of each role of which none is known.
fn take_programs(programs: &[(String, PathBuf)], problem: &mut Problem) {
    let FoundTools { generators, checkers, interactors, validators, .. } = &mut problem.found_tools;
    let lists = [&mut problem.solutions.references, generators, checkers, interactors, validators];
    for (name, list) in NAMES.into_iter().zip(lists).filter(|(_, list)| list.is_empty()) {
        *list = best(programs.iter().filter(|(role, _)| role == name));
    }
    take_possible_programs(programs, problem);
}

fn take_possible_programs(programs: &[(String, PathBuf)], problem: &mut Problem) {
    let PossibleTools { references, generators, checkers, interactors } =
        &mut problem.found_tools.possible;
    let lists = [references, generators, checkers, interactors];
    for (names, list) in POSSIBLE_NAMES.into_iter().zip(lists).filter(|(_, list)| list.is_empty()) {
        *list = best(programs.iter().filter(|(role, _)| is_among(role, names)));
    }
}

fn best<'a>(programs: impl Iterator<Item = &'a (String, PathBuf)> + Clone) -> Vec<PathBuf> {
    let files = programs.map(|(_, file)| file);
    let best = files.clone().map(|file| rank(file)).min();
    files.filter(|file| Some(rank(file)) == best).cloned().collect()
}

/// A source comes before the binary that may have been built from an older version of it.
fn rank(program: &Path) -> u8 {
    if owner::is_program_source(program) {
        0
    } else if has_extension_among(program, BINARIES) || is_native_program(program) {
        2
    } else {
        1
    }
}

/// The visible files that may be programs and whose names have one of these starts, in order. Each
/// comes with its name in small letters.
pub fn programs_in(folder: &Path, starts: &[&str]) -> Vec<(String, PathBuf)> {
    let is_program = |(name, file): &(String, PathBuf)| {
        starts.iter().any(|start| name.starts_with(start)) && may_be_program(name, file)
    };
    let mut files: Vec<_> = entries(folder).filter(is_program).collect();
    files.sort_by(|a, b| a.1.cmp(&b.1));
    files
}

fn may_be_program(name: &str, file: &Path) -> bool {
    !name.starts_with('.')
        && !name.ends_with('~')
        && file.extension().is_some()
        && !has_extension_among(file, NO_PROGRAMS)
        && file.is_file()
}

pub(super) fn has_extension_among(file: &Path, extensions: &str) -> bool {
    extensions.split(' ').any(|extension| super::has_extension(file, extension))
}
