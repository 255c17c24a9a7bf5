//! Finds tests that may be meant for a solution, but lie where none are chosen from.

use std::collections::HashSet;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::folders::{self, entries};
use super::naming::{self, Role};
use super::owner::{self, Owner};
use super::pairs::{self, Depth, Found};
use super::{Workspace, archive, lookalikes, manifest, package};
use crate::model::Case;
use cpjudge_exec::RealPath;

/// A solution may lie beside any large tree, such as a home folder's.
const DEEPEST: usize = 3;
const MOST_FOLDERS: usize = 100;
const HIGHEST_ROOT: usize = 5;
/// How the names of groups of tests start.
const GROUP_WORDS: &[&str] = &["sub", "group", "secret", "hidden", "public", "private", "manual"];
/// A folder or a source with one of these in its name holds or makes tests.
const TEST_WORDS: &[&str] = &[
    "hack", "anti", "extra", "official", "case", "test", "make", "mk", "big", "large", "stress",
    "more", "edge", "corner", "killer", "worst", "antihash", "maxtest",
];

/// `place` if it is a package, or else the first folder or archive in it that has tests and is no
/// part of another problem.
pub fn inside(place: &Path, owner: &Owner) -> Option<PathBuf> {
    if package::is_package(place) {
        return Some(place.into());
    }
    let is_open = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy().to_lowercase();
        entry.path().is_dir()
            && !name.starts_with('.')
            && !owner.is_others_place(&name)
            && (owner.is_own_name(&name) || !is_of_a_problem(entry.path(), &name))
            && !package::is_package(entry.path())
    };
    let walk = WalkDir::new(place).max_depth(DEEPEST).sort_by_file_name();
    let folders = walk.into_iter().filter_entry(is_open).flatten().map(DirEntry::into_path);
    let folders: Vec<PathBuf> = folders.take(MOST_FOLDERS).collect();
    let packed = || folders.iter().find_map(|folder| packed_in(folder, owner));
    folders.iter().find(|folder| has_tests(folder)).cloned().or_else(packed)
}

/// A folder of downloads has archives for other problems too, so the name must tell.
fn packed_in(folder: &Path, owner: &Owner) -> Option<PathBuf> {
    let is_own = |(name, file): &(String, PathBuf)| {
        let is_named = |stem: String| owner.is_own_name(name) || is_of_tests(&stem.to_lowercase());
        may_be_packed_tests(name)
            || (archive::stem(file).is_some_and(is_named)
                && !owner.is_others_place(&archive::stem(name.as_ref()).unwrap_or_default())
                && archive::holds_other_tests(file, &[]))
    };
    entries(folder).filter(is_own).map(|(_, file)| file).min()
}

/// Not any source makes a folder a problem's: `hacks/make_big.py` only serves one.
fn is_of_a_problem(folder: &Path, name: &str) -> bool {
    let is_id = |name: &str| name.len() == 1 || name.matches(char::is_numeric).count() > 2;
    let is_solution = |stem: String| {
        (stem == "main" || stem == name || is_id(&stem) || is_id(name))
            && !is_of_tests(&stem)
            && !is_of_tests(name)
    };
    entries(folder).any(|entry| {
        ["src", manifest::FILE_NAME].contains(&&*entry.0)
            || owner::problem_stem(entry).is_some_and(is_solution)
    })
}

pub fn is_of_tests(name: &str) -> bool {
    let mut words = name.split(|letter: char| !letter.is_alphabetic());
    words.any(|word| {
        [word, word.trim_end_matches('s')].iter().any(|word| TEST_WORDS.contains(word))
            || folders::is_usual(word.as_ref())
    })
}

/// Only a zip can be listed without unpacking it, so any other archive goes by its name.
pub fn may_be_packed_tests(name: &str) -> bool {
    let endings =
        [".tar", ".tar.gz", ".tgz", ".tar.xz", ".txz", ".tar.bz2", ".tar.zst", ".7z", ".rar"];
    endings.iter().filter_map(|ending| name.strip_suffix(ending)).any(is_of_tests)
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
    let Some(parent) = top.parent() else { return Vec::new() };
    let name = package::file_name(&top).to_lowercase();
    let own = OwnFolder { path: &top, name, parent, owner };
    // A project keeps its sources deep down, as in `src/main/java/`, and is judged from its root.
    let here = Path::new(".").real_path().unwrap_or_default();
    let is_root = |folder: &&Path| **folder == here || top.starts_with(folder.join("src"));
    let roots = parent.ancestors().skip(1).take(HIGHEST_ROOT).filter(is_root);
    let mut places = own.namesakes();
    places.extend([parent].into_iter().chain(roots).flat_map(|above| own.places_in(above)));
    places.retain(|place| is_or_holds_tests(place));
    places.sort();
    places.dedup();
    places.iter().map(|place| folders::from_here(place)).collect()
}

/// The highest folder that is searched for a solution's tests.
struct OwnFolder<'a> {
    path: &'a Path,
    /// In small letters.
    name: String,
    parent: &'a Path,
    owner: &'a Owner,
}

impl OwnFolder<'_> {
    fn is_for_problem(&self, place: &str) -> bool {
        self.owner.names().iter().chain([&self.name]).any(|own| folders::is_named_for(place, own))
    }

    /// The places in a folder `above` it that are named for tests.
    fn places_in(&self, above: &Path) -> Vec<PathBuf> {
        let mut stems = entries(above).filter_map(owner::problem_stem);
        let has_solution = stems.any(|stem| !["template", "lib", "scratch"].contains(&&*stem));
        // Further up, a solution keeps its tests to itself, and an `input.txt` is a scratch pad.
        if above != self.parent && has_solution {
            return Vec::new();
        }
        let is_numbered = |(name, _): (String, PathBuf)| {
            name.contains(char::is_numeric)
                && naming::of(name.as_ref()).is_some_and(|it| it.is_answer())
        };
        let has_loose = !has_solution && (above == self.parent || entries(above).any(is_numbered));
        let mut places = Vec::from_iter(has_loose.then(|| above.to_owned()));
        let resources = ["src/test/resources", "src/main/resources"].map(|it| above.join(it));
        places.extend(resources.into_iter().filter(|it| it.is_dir()));
        for (name, place) in entries(above).filter(|(_, place)| !self.path.starts_with(place)) {
            let has_source = || entries(&place).any(|entry| owner::problem_stem(entry).is_some());
            if folders::is_usual(&place) || (is_of_tests(&name) && place.is_dir() && !has_source())
            {
                let own: Vec<_> =
                    entries(&place).filter(|(name, _)| self.is_for_problem(name)).collect();
                let group = own.is_empty().then(|| group_in(&place, self.parent, self.owner));
                places.extend(own.into_iter().map(|(_, own)| own).chain(group.flatten()));
                places.push(place);
            }
        }
        places
    }

    /// The places beside it, or in a contest's data, that are named for the problem.
    fn namesakes(&self) -> Vec<PathBuf> {
        let others = entries(self.parent)
            .filter(|(_, place)| place != self.path && !folders::is_usual(place));
        let namesake = |(name, place): (String, PathBuf)| {
            let stem = archive::stem(&place).map_or(name.clone(), |stem| stem.to_lowercase());
            if self.owner.is_own_name(&name)
                || (place.is_file() && owner::is_named_for(&name, &self.name))
                || self.is_for_problem(&stem)
            {
                Some(place)
            } else if name.starts_with('.') {
                None
            } else {
                in_contests_data(&place, &self.name, self.owner)
            }
        };
        others.filter_map(namesake).collect()
    }
}

/// Of the loose files, an input stands for its case.
fn is_or_holds_tests(place: &Path) -> bool {
    let role = place.file_name().and_then(|name| naming::of(name.as_ref())).map(|it| it.role);
    let is_packed = || archive::stem(place).is_some() && archive::holds_other_tests(place, &[]);
    if place.is_file() { role == Some(Role::Input) || is_packed() } else { has_tests(place) }
}

/// The first folder of `tests` that has cases, as `subtask1/` has, and is not named for one of the
/// problems in `contest`.
fn group_in(tests: &Path, contest: &Path, owner: &Owner) -> Option<PathBuf> {
    if Workspace::keeps_problems_in(tests) {
        return None;
    }
    let problems: HashSet<String> = entries(contest).map(|(name, _)| name).collect();
    let is_group = |folder: &PathBuf| {
        let name = package::file_name(folder).to_lowercase();
        !problems.contains(&name)
            && (is_of_tests(&name)
                || name.parse::<u8>().is_ok()
                || GROUP_WORDS.iter().any(|it| name.starts_with(it)))
    };
    let groups = package::possible_members(tests).into_iter().filter(is_group);
    groups.take(MOST_FOLDERS).find_map(|group| inside(&group, owner))
}

/// The tests in `official/a/` or `official.zip`, for the problem whose folder is `a`.
fn in_contests_data(data: &Path, problem: &str, owner: &Owner) -> Option<PathBuf> {
    if archive::stem(data).is_some() && data.is_file() {
        return archive::holds_tests_of(data, problem).then(|| data.into());
    }
    let spellings = [problem.to_owned(), problem.to_uppercase()];
    let own = spellings.iter().map(|name| data.join(name)).find(|own| own.is_dir())?;
    inside(&own, owner)
}

/// Those of `places` whose files are named like the cases, where the answers in use may be the user's
/// own outputs, as those in `out/` are.
pub fn rival_answers<'a>(places: &'a [PathBuf], cases: &[&Case]) -> Vec<&'a PathBuf> {
    let is_open = |case: &&&Case| case.answer.file().is_some_and(naming::may_be_own_output);
    let stem = |file: &Path| file.file_stem().map(OsStr::to_ascii_lowercase);
    let stems: HashSet<_> = cases.iter().filter(is_open).filter_map(|it| stem(&it.input)).collect();
    let is_answer = |file: PathBuf| {
        stem(&file).is_some_and(|stem| stems.contains(&stem)) && !naming::is_other(&file)
    };
    // With inputs of its own, it is another problem's.
    let is_input = |name: &str| naming::of(name.as_ref()).is_some_and(|it| it.role == Role::Input);
    let has_answer = |place: &&PathBuf| {
        entries(place).any(|(_, file)| is_answer(file))
            && !entries(place).any(|(name, _)| is_input(&name))
    };
    places.iter().filter(|_| !stems.is_empty()).filter(has_answer).collect()
}

/// An input counts by itself, as an interactor needs no answer, but `Makefile.in` is none. A numbered
/// answer counts even if its input has a name that is not known, and so do texts of
/// numbers.
fn has_tests(folder: &Path) -> bool {
    let Found { cases, warnings } = pairs::find(folder, Depth::Beside).unwrap_or_default();
    let is_answer = |file: &Path| {
        let naming = file.file_name().and_then(|name| naming::of(name.as_ref()));
        naming.is_some_and(|naming| naming.is_answer() && naming.is_numbered())
    };
    let numeric = warnings
        .iter()
        .take(lookalikes::MOST_OPENED)
        .filter(|(file, _)| lookalikes::starts_with_numbers(file));
    let is_numbered = |file: &Path| {
        file.file_stem().is_some_and(|it| it.as_encoded_bytes().iter().all(u8::is_ascii_digit))
    };
    let is_for_tests = is_of_tests(&package::file_name(folder).to_lowercase());
    let is_input = |case: &Case| {
        (is_for_tests || case.name.contains(|it: char| it.is_ascii_digit()))
            && (naming::of(case.input.strip_prefix(folder).unwrap_or(&case.input)))
                .is_some_and(|naming| naming.role == Role::Input)
    };
    cases.iter().any(|case| case.answer.file().is_some() || is_input(case))
        || warnings.iter().any(|(file, _)| is_answer(file))
        || numeric.enumerate().any(|(index, (file, _))| index > 0 || is_numbered(file))
        || (is_for_tests && !warnings.is_empty())
        || is_named_for_inputs(folder)
}

/// As `input_large/` and `in (1)/` are, with a numbered file or a folder of outputs to show for it.
fn is_named_for_inputs(folder: &Path) -> bool {
    let name = package::file_name(folder).to_lowercase();
    let twin = name.replacen("in", "out", 1);
    let has_twin = || entries(folders::folder_of(folder)).any(|(other, _)| other == twin);
    name.split(|letter: char| !letter.is_alphabetic()).any(naming::is_input_word)
        && (has_twin() || entries(folder).any(|(_, file)| naming::looks_like_test(&file, true)))
}
