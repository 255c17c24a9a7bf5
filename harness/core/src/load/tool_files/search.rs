//! Finds the tools' files round a solution, and tells whose they are.

use std::cell::LazyCell;
use std::cmp::Reverse;
use std::collections::{BTreeSet, HashSet};
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use super::{Tool, cph, fast_olympic};
use crate::load::folders::{self, entries, folder_of};
use crate::load::owner::Owner;
use cpjudge_exec::RealPath;

/// The files that bear on one solution.
#[derive(Default)]
pub struct Near {
    /// Those of its problem: its own first, then those of other attempts.
    pub files: Vec<PathBuf>,
    /// Whether the first is its own.
    pub has_own: bool,
    /// Those of the other sources in its folder.
    pub others: Vec<PathBuf>,
    /// Those that other attempts have named for themselves, and that have further inputs.
    pub of_attempts: Vec<PathBuf>,
    /// Those with its name that lie where their tool does not put them by default.
    pub misplaced: Vec<PathBuf>,
    /// What to say of tests whose source is gone, and may have become this solution.
    pub orphans: Option<String>,
}

struct File {
    path: PathBuf,
    tool: Tool,
    /// The name of its source, where the tool tells it.
    source: Option<String>,
    /// The stem of its source, in small letters.
    stem: String,
}

impl Near {
    pub fn find(home: &Path, solution: Option<&Path>, owner: &Owner) -> Self {
        let names = owner.names();
        let Some(own_name) = solution.and_then(Path::file_name) else { return Self::default() };
        let is_own = |file: &File| match &file.source {
            Some(source) => own_name == &**source,
            None => file.stem == names[0],
        };
        let place_of = |file: &File| names.iter().position(|name| *name == file.stem);
        let (placed, elsewhere) = all_round(home, own_name);
        // Elsewhere, a file of YAML may be anything.
        let is_of_tool = |file: &File| {
            file.tool != Tool::CargoCompete
                || file.is_in_place()
                || file.tool.read(&file.path).is_ok()
        };
        let misplaced =
            elsewhere.into_iter().filter(is_own).filter(is_of_tool).map(|file| file.path);
        let misplaced = misplaced.filter(|file| Self::has_tests(file)).collect();
        let (mut files, mut others): (Vec<File>, Vec<File>) =
            placed.into_iter().partition(|file| place_of(file).is_some());
        // CPH's names end in a hash of the source's path, so a folder that has moved has several.
        files.sort_by_cached_key(|file| (!is_own(file), place_of(file), file.tool, file.age()));
        files.retain(|file| file.tool == Tool::Cph || Self::has_tests(&file.path));
        let has_own = files.first().is_some_and(is_own);
        let files: Vec<_> = files.into_iter().map(|file| file.path).collect();
        let mut gone = Vec::new();
        if !has_own && !others.is_empty() {
            let homes = folders::homes(home);
            let beside = homes.iter().flat_map(|home| entries(home));
            let beside = beside.filter(|(_, path)| Tool::of(path).is_none());
            let stems: HashSet<String> = beside.map(|(name, _)| stem_of(&name)).collect();
            others.sort_by_cached_key(File::age);
            gone.extend(others.extract_if(.., |file| !stems.contains(&file.stem)));
        }
        let of_attempts = take_attempts(&mut others, files.first(), owner);
        let others = others.into_iter().filter(|_| !has_own).map(|file| file.path).collect();
        Self { files, has_own, others, of_attempts, misplaced, orphans: orphans(&gone) }
    }

    /// A file that cannot be read counts as having some, so that its fault is reported. So does
    /// cargo-compete's, which rules over the tests in the folder beside it.
    pub fn has_tests(file: &Path) -> bool {
        let tool = Tool::of(file).filter(|&tool| tool != Tool::CargoCompete);
        tool.and_then(|tool| tool.read(file).ok()).is_none_or(|read| !read.tests.is_empty())
    }
}

/// Those with inputs that the `used` file lacks. People copy the samples from one attempt to the next,
/// which shows that `a_segtree.py` is one.
fn take_attempts(files: &mut Vec<File>, used: Option<&PathBuf>, owner: &Owner) -> Vec<PathBuf> {
    let inputs = |file: &PathBuf| -> HashSet<Vec<u8>> {
        let tests = Tool::of(file).and_then(|tool| tool.read(file).ok()).map(|read| read.tests);
        tests.iter().flatten().map(|test| test.input.trim_ascii_end().into()).collect()
    };
    let known = LazyCell::new(|| used.map(inputs).unwrap_or_default());
    let has_same_sample =
        |file: &File| owner.is_own_name(&file.stem) && !inputs(&file.path).is_disjoint(&known);
    let attempts =
        files.extract_if(.., |file| owner.may_share(&file.stem) || has_same_sample(file));
    let further = attempts.map(|file| file.path).filter(|file| !inputs(file).is_subset(&known));
    further.collect::<BTreeSet<_>>().into_iter().collect()
}

/// Whether a file, which need not exist, has the name and the place that some tool would give it.
pub fn is_kept_by_a_tool(file: &Path) -> bool {
    File::new(file.into()).is_some_and(|file| file.is_in_place())
}

impl File {
    fn new(path: PathBuf) -> Option<Self> {
        let (tool, name) = (Tool::of(&path)?, path.file_name()?.to_str()?);
        let source = match tool {
            Tool::Cph => Some(cph::source_of(name)?),
            Tool::FastOlympicCoding => Some(fast_olympic::source_of(name)?),
            Tool::CargoCompete | Tool::Competitest => None,
        };
        let stem = stem_of(source.unwrap_or(name));
        Some(Self { source: source.map(Into::into), path, tool, stem })
    }

    fn existing(path: PathBuf) -> Option<Self> {
        Self::new(path).filter(|file| !file.path.is_dir())
    }

    fn is_in_place(&self) -> bool {
        match self.tool {
            Tool::Cph => folder_of(&self.path).ends_with(cph::FOLDER),
            Tool::CargoCompete => folder_of(&self.path).ends_with("testcases"),
            Tool::FastOlympicCoding | Tool::Competitest => true,
        }
    }

    fn age(&self) -> impl Ord + use<> {
        let modified = self.path.metadata().and_then(|metadata| metadata.modified());
        (Reverse(modified.ok()), self.path.clone())
    }
}

fn stem_of(name: &str) -> String {
    Path::new(name).file_stem().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// The files in their default places, and those elsewhere.
fn all_round(home: &Path, source: &OsStr) -> (Vec<File>, Vec<File>) {
    // A source that has moved into `src/` leaves its file above.
    let homes = folders::homes(home);
    let (placed, mut elsewhere): (Vec<_>, Vec<_>) =
        homes.iter().flat_map(|home| round(home)).partition(File::is_in_place);
    for home in &homes {
        let usual = entries(home).map(|(_, place)| place).filter(|it| folders::is_usual(it));
        elsewhere.extend(usual.flat_map(|place| inside(&place.join(cph::FOLDER))));
    }
    // So does one that has moved into a folder of its own.
    let top = homes.last().and_then(|top| top.real_path().ok());
    let above = top.as_deref().and_then(Path::parent).filter(|it| !it.join(source).exists());
    elsewhere.extend(above.into_iter().flat_map(|above| round(&folders::from_here(above))));
    (placed, elsewhere)
}

/// Those in a folder, and in its folders for tests.
fn round(folder: &Path) -> Vec<File> {
    let is_for_tests = |name: &str| {
        folders::is_usual(name.as_ref()) || name == cph::FOLDER || name == &cph::FOLDER[1..]
    };
    let files = entries(folder).flat_map(|(name, place)| {
        if is_for_tests(&name) { inside(&place) } else { Vec::from_iter(File::existing(place)) }
    });
    files.collect()
}

fn inside(folder: &Path) -> Vec<File> {
    entries(folder).filter_map(|(_, path)| File::existing(path)).collect()
}

/// Only the newest is named: an old folder may hold hundreds.
fn orphans(files: &[File]) -> Option<String> {
    // cargo-compete's are written for a whole contest, whatever has been solved.
    let mut files = files.iter().filter(|file| file.tool != Tool::CargoCompete);
    let File { path, source, stem, .. } = files.find(|file| Near::has_tests(&file.path))?;
    Some(format!(
        "{} has the tests of {}, which is gone; if you renamed it, --tests chooses them",
        path.display(),
        source.as_ref().unwrap_or(stem)
    ))
}
