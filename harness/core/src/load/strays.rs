//! Finds tests that may be meant for a solution, but lie where none are chosen from.

use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::folders::{self, entries};
use super::owner::{self, Owner};
use super::pairs::{self, Depth};
use super::{manifest, package};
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
            && !entries(entry.path()).any(is_of_a_problem)
            && !package::is_package(entry.path())
    };
    let walk = WalkDir::new(place).max_depth(DEEPEST).sort_by_file_name();
    let folders = walk.into_iter().filter_entry(is_open).flatten().map(DirEntry::into_path);
    folders.take(MOST_FOLDERS).find(|folder| has_tests(folder))
}

/// The folders of tests beside the solution's folder, as `tests/` and `tests/a/` are for
/// `solutions/a.py` and `a/main.py`.
pub fn beside(home: &Path, owner: &Owner) -> Vec<PathBuf> {
    let Some(top) = folders::homes(home).pop().and_then(|top| top.real_path().ok()) else {
        return Vec::new();
    };
    let top_name = top.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let is_own = |name: &str| {
        owner.names().iter().chain([&top_name]).any(|own| folders::is_named_for(name, own))
    };
    let siblings = top.parent().into_iter().flat_map(entries).map(|(_, place)| place);
    let mut places = Vec::new();
    for usual in siblings.filter(|place| folders::is_usual(place) && *place != top) {
        places.extend(entries(&usual).filter(|(name, _)| is_own(name)).map(|(_, place)| place));
        places.push(usual);
    }
    places.retain(|place| has_tests(place));
    places.sort();
    places.iter().map(|place| folders::from_here(place)).collect()
}

fn has_tests(folder: &Path) -> bool {
    let cases = pairs::find(folder, Depth::Beside).unwrap_or_default().cases;
    cases.iter().any(|case| case.answer.file().is_some())
}
