//! What the names and places of folders mean: where tests are kept, and where settings count.

use cpjudge_exec::RealPath;
use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

const USUAL_NAMES: &[&str] = &[
    "tests",
    "test",
    "testcases",
    "testcase",
    "testdata",
    "testset",
    "samples",
    "sample",
    "examples",
    "cases",
    "data",
    "fixtures",
    "res",
];

pub fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."))
}

/// `folder/relative`, without a `./` in front.
pub fn within(folder: &Path, relative: impl AsRef<Path>) -> PathBuf {
    if folder == Path::new(".") { relative.as_ref().into() } else { folder.join(relative) }
}

/// A relative path as every system spells it in reports.
pub fn with_slashes(path: &Path) -> String {
    path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

/// Each name in small letters, with its path.
pub fn entries(folder: &Path) -> impl Iterator<Item = (String, PathBuf)> + use<> {
    let names = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.file_name());
    let folder = folder.to_owned();
    names.map(move |name| (name.to_string_lossy().to_lowercase(), within(&folder, name)))
}

/// The entry that has this name but for its capitals, or else the place for one. In small letters.
pub fn in_any_case(folder: &Path, name: &str) -> PathBuf {
    let alike = entries(folder).filter(|(own, _)| own == name).map(|(_, path)| path);
    alike.max().unwrap_or_else(|| within(folder, name))
}

/// Whether a folder or an archive has one of the names that people give to their tests.
pub fn is_usual(place: &Path) -> bool {
    let name = place.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    USUAL_NAMES.contains(&&*name.trim_end_matches(".zip").replace(['-', '_', ' '], ""))
}

/// Whether a place is named for a problem, as `a` and `a_tests` are for `a`. In small letters.
pub fn is_named_for(place: &str, problem: &str) -> bool {
    let rest = place.strip_prefix(problem).filter(|_| !problem.is_empty());
    rest.is_some_and(|rest| rest.is_empty() || is_usual(Path::new(rest.trim_start_matches('.'))))
}

/// A solution's folder and, from `src` or `src/bin`, the folders up to its project's.
pub fn homes(folder: &Path) -> Vec<PathBuf> {
    let real = folder.real_path().unwrap_or_default();
    // From `src/bin/b`, the folders in between hold other problems, and `b` itself once more.
    let (nearest, levels) = match binary_name(folder) {
        Some(_) => (3, 1),
        None if real.ends_with("src/bin") => (1, 2),
        None => (1, usize::from(real.ends_with("src") || is_of_one_language(&real))),
    };
    let above = real.ancestors().skip(nearest).take(levels).map(from_here);
    [folder.to_owned()].into_iter().chain(above).collect()
}

/// An olympiad's attachment has `cpp/grader.cpp` and `py/grader.py` beside `examples`.
fn is_of_one_language(folder: &Path) -> bool {
    folder.file_name().is_some_and(|name| folder.join("grader").with_extension(name).is_file())
}

/// The `b` of `src/bin/b/main.rs`, given its folder.
pub fn binary_name(folder: &Path) -> Option<OsString> {
    let real = folder.join("main.rs").real_path().ok()?;
    let own = real.parent()?;
    own.parent()?.ends_with("src/bin").then_some(own.file_name()?.into())
}

/// The folders above a place of tests, up to the one that holds `tests` or its like. A link counts
/// where it lies and where it leads.
pub fn above_tests(place: &Path) -> Vec<PathBuf> {
    let as_named =
        place.file_name().and_then(|name| Some(folder_of(place).real_path().ok()?.join(name)));
    let mut folders = Vec::new();
    for real in as_named.into_iter().chain(place.real_path()) {
        let levels = real.ancestors().position(is_usual).map_or(0, |level| level + 1);
        folders.extend(real.ancestors().skip(1).take(levels).map(from_here));
    }
    folders
}

/// A real path as one would type it in the current folder.
pub fn from_here(real: &Path) -> PathBuf {
    let here = env::current_dir().unwrap_or_default();
    let near = here.ancestors().enumerate().filter(|(_, folder)| folder.parent().is_some());
    let relative = near.into_iter().find_map(|(levels, folder)| {
        let down = real.strip_prefix(folder).ok()?;
        Some(std::iter::repeat_n("..".as_ref(), levels).chain(down).collect::<PathBuf>())
    });
    match relative {
        Some(path) if path.as_os_str().is_empty() => ".".into(),
        path => path.unwrap_or(real.into()),
    }
}
