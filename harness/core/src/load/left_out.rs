//! Finds the tests that lie among the files of a package or of a workspace's problem, and are none of
//! its cases.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};

use cpjudge_exec::RealPath;
use walkdir::{DirEntry, WalkDir};

use super::pairs::{self, Depth};
use super::{archive, clean, folder_of, has_extension, package};
use crate::model::{Case, Size};

const DEEPEST: usize = 6;
const MOST_FOLDERS: usize = 1000;
/// Samples are often copied, as into the attachments. Larger files are not compared.
const LARGEST_COPY: Size = Size(64 << 10);
/// A folder with one of these in its name holds builds, or tests for other programs than solutions.
const OTHER_WORDS: &[&str] = &["target", "checker", "validator", "valid_", "generators"];

/// The inputs and the zips below `root` that have other cases than the `used` ones, and the misnamed
/// files among those. A case needs its answer, and must be `wanted`.
pub fn below(root: &Path, used: &[Case], wanted: impl Fn(&Case) -> bool) -> Vec<PathBuf> {
    let is_open = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy().to_lowercase();
        let is_other = name.starts_with('.')
            || pairs::is_twin_folder(entry.path())
            || OTHER_WORDS.iter().any(|word| name.contains(word));
        entry.depth() == 0
            || (!entry.file_type().is_file() && !is_other && !package::is_package(entry.path()))
    };
    let walk = WalkDir::new(root).max_depth(DEEPEST).sort_by_file_name().into_iter();
    let folders = walk.filter_entry(is_open).flatten().take(MOST_FOLDERS);
    let homes: HashSet<&Path> = used.iter().map(|case| folder_of(&case.input)).collect();
    let stem = |file: &Path| file.with_file_name(file.file_prefix().unwrap_or_default());
    // Polygon makes an answer that is not under its one name.
    let (answerless, named): (Vec<_>, Vec<_>) = used
        .iter()
        .partition(|case| case.answer.file().is_none() && case.input.extension().is_none());
    let answerless: HashSet<_> = answerless.into_iter().map(|case| &case.input).collect();
    let stems: HashSet<PathBuf> = named.into_iter().map(|case| stem(&case.input)).collect();
    let (mut cases, mut files) = (Vec::new(), Vec::new());
    for folder in folders.map(DirEntry::into_path) {
        let found = pairs::find(&folder, Depth::Beside).unwrap_or_default();
        let misnamed = found.cases.iter().filter(|case| answerless.contains(&case.input));
        let misnamed = misnamed.filter_map(|case| case.answer.file());
        files.extend(misnamed.filter(|it| !has_extension(it, "a")).map(PathBuf::from));
        cases.extend(found.cases.into_iter().filter(|it| it.answer.file().is_some() && wanted(it)));
        // Formats keep further files of a case under its name.
        let unread = found.warnings.into_iter().filter(|(file, remark)| {
            remark == pairs::NO_ROLE && homes.contains(&*folder) && !stems.contains(&stem(file))
        });
        let zips = package::possible_members(&folder).into_iter().filter(|it| it.is_file());
        let zips = zips.filter(|zip| archive::holds_other_tests(zip, used));
        files.extend(unread.map(|(file, _)| file).chain(zips).collect::<BTreeSet<_>>());
    }
    not_among(cases, used).into_iter().map(|case| case.input).chain(files).collect()
}

/// Those that are neither `used` nor a copy of one that is.
pub fn not_among(mut cases: Vec<Case>, used: &[Case]) -> Vec<Case> {
    let paths: HashSet<_> = used.iter().map(|case| &case.input).collect();
    cases.retain(|case| !paths.contains(&case.input));
    if cases.is_empty() {
        return cases;
    }
    let real: HashSet<_> = paths.iter().flat_map(|input| input.real_path()).collect();
    cases.retain(|case| !case.input.real_path().is_ok_and(|input| real.contains(&input)));
    let text = |file: &Path| clean::read_bytes(file, LARGEST_COPY).ok();
    let answer = |case: &Case| case.answer.file().and_then(text);
    let mut by_input = HashMap::<_, Vec<_>>::new();
    for case in &cases {
        if let Some(input) = text(&case.input) {
            by_input.entry(input).or_default().push(case);
        }
    }
    let mut copies = HashSet::new();
    for case in used.iter().filter(|_| !by_input.is_empty()) {
        let alike = text(&case.input).and_then(|input| by_input.get(&input)).into_iter().flatten();
        // An answer that is yet to be made cannot be compared.
        let same = alike.filter(|own| case.answer.file().is_none() || answer(own) == answer(case));
        copies.extend(same.map(|own| own.input.clone()));
    }
    cases.retain(|case| !copies.contains(&case.input));
    cases
}
