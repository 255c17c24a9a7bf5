//! Finds tests that may be meant for a solution, but lie where none are chosen from.

use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::folders::{self, entries};
use super::naming::{self, Role};
use super::owner::{self, Owner};
use super::pairs::{self, Depth};
use super::{archive, manifest, package};
use cpjudge_exec::RealPath;

/// A solution may lie beside any large tree, such as a home folder's.
const DEEPEST: usize = 3;
const MOST_FOLDERS: usize = 100;

/// `place` if it is a package, or else the first folder in it that has tests and is no part of
/// another problem.
pub fn inside(place: &Path, owner: &Owner) -> Option<PathBuf> {
    if package::is_package(place) {
        return Some(place.into());
    }
    let is_of_a_problem = |entry: (String, PathBuf)| {
        ["src", manifest::FILE_NAME].contains(&&*entry.0) || owner::problem_stem(entry).is_some()
    };
    let is_open = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy().to_lowercase();
        entry.path().is_dir()
            && !name.starts_with('.')
            && !owner.is_others_place(&name)
            && (owner.is_own_name(&name) || !entries(entry.path()).any(is_of_a_problem))
            && !package::is_package(entry.path())
    };
    let walk = WalkDir::new(place).max_depth(DEEPEST).sort_by_file_name();
    let folders = walk.into_iter().filter_entry(is_open).flatten().map(DirEntry::into_path);
    folders.take(MOST_FOLDERS).find(|folder| has_tests(folder))
}

pub fn holds_package(folder: &Path) -> bool {
    let walk = WalkDir::new(folder).max_depth(DEEPEST).into_iter();
    let folders = walk.filter_entry(|entry| entry.file_type().is_dir()).flatten();
    folders.take(MOST_FOLDERS).any(|entry| package::is_package(entry.path()))
}

/// The places of tests beside the solution's folder, as `tests/` and `tests/a/` are for
/// `solutions/a.py` and `a/main.py`.
pub fn beside(home: &Path, owner: &Owner) -> Vec<PathBuf> {
    let Some(top) = folders::homes(home).pop().and_then(|top| top.real_path().ok()) else {
        return Vec::new();
    };
    let top_name = top.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let is_own = |name: &str| {
        owner.names().iter().chain([&top_name]).any(|own| folders::is_named_for(name, own))
    };
    let Some(parent) = top.parent() else { return Vec::new() };
    let has_solution = entries(parent).any(|entry| owner::problem_stem(entry).is_some());
    let mut places = Vec::from_iter((!has_solution).then(|| parent.to_owned()));
    for (name, place) in entries(parent).filter(|(_, place)| *place != top) {
        if folders::is_usual(&place) {
            places.extend(entries(&place).filter(|(name, _)| is_own(name)).map(|(_, own)| own));
            places.push(place);
        } else if owner.is_own_name(&name) {
            places.push(place);
        }
    }
    // Of the loose files, an input stands for its case.
    places.retain(|place| {
        let role = place.file_name().and_then(|name| naming::of(name.as_ref())).map(|it| it.role);
        (role == Some(Role::Input) && place.is_file())
            || has_tests(place)
            || (archive::stem(place).is_some()
                && place.is_file()
                && archive::holds_other_tests(place, &[]))
    });
    places.sort();
    places.iter().map(|place| folders::from_here(place)).collect()
}

fn has_tests(folder: &Path) -> bool {
    let cases = pairs::find(folder, Depth::Beside).unwrap_or_default().cases;
    cases.iter().any(|case| case.answer.file().is_some())
}
