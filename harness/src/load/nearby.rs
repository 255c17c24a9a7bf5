//! Chooses the tests for a solution from what lies round it.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};

use super::cph;
use super::pairs::{self, Found, Reach, within};
use crate::model::{Case, Sink};
use crate::text;

const USUAL_FOLDERS: &[&str] = &[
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
const SOURCE_EXTENSIONS: &[&str] = &["c", "cc", "cpp", "cxx", "rs", "py", "java", "kt", "go", "js"];
/// Sources that serve a problem, and so never stand for another.
const HELPER_STEMS: &[&str] = &["gen", "brute", "check", "stress", "slow", "naive", "test", "rand"];
/// `s1.in`, `t1.in` and `x.in` are more likely anybody's tests than those of a problem S, T or X.
const PROBLEM_LETTERS: &str = "abcdefghijklm";

pub struct Choice {
    pub place: PathBuf,
    /// The cases, if the place is a folder.
    pub found: Option<Found>,
    standing: Standing,
}

/// How sure it is that a place holds this solution's tests; the surest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Standing {
    NamedForSolution,
    Usual,
    /// An archive beside its unpacked copy should not make a choice ambiguous.
    Archive,
    /// One `input.txt` with its `output.txt`, which is often only a scratch pad.
    LonePair,
    NoAnswers,
}

/// Looks in `folder`, and above it if that is a `src` folder. Without a `solution`, no names match.
pub fn choose(folder: &Path, solution: Option<&Path>, sink: &mut dyn Sink) -> Result<Choice> {
    let stem = solution.and_then(Path::file_stem).unwrap_or_default().to_string_lossy();
    let names = Names { own: stem.to_lowercase(), sources: source_stems(folder) };
    if super::package::is_package(folder) {
        return Ok(Choice { place: folder.into(), found: None, standing: Standing::Usual });
    }
    let mut choices = Vec::new();
    for (age, place) in solution.into_iter().flat_map(cph::files_for).enumerate() {
        let standing = if age == 0 && cph::has_tests(&place) {
            Standing::NamedForSolution
        } else {
            Standing::NoAnswers
        };
        choices.push(Choice { place, found: None, standing });
    }
    let mut searched = folder.to_owned();
    loop {
        choices.extend(choices_in(&searched, &names)?);
        let real = searched.canonicalize()?;
        if !choices.is_empty() || !(real.ends_with("src") || real.ends_with("src/bin")) {
            break;
        }
        searched = within(&searched, Path::new(".."));
    }
    choices.sort_by(|a, b| (a.standing, &a.place).cmp(&(b.standing, &b.place)));
    let subject = solution.map_or("the command".into(), |file| file.display().to_string());
    let mut choices = choices.into_iter();
    let Some(best) = choices.next() else {
        bail!(
            "found no tests for {subject}: put files such as 1.in and 1.out beside it or in \
             tests/, or give --tests DIR"
        );
    };
    let others: Vec<Choice> = choices.collect();
    let rivals = others.iter().filter(|other| other.standing == best.standing);
    let rivals: Vec<String> = rivals.map(Choice::shown).collect();
    ensure!(
        rivals.is_empty(),
        "the tests for {subject} are ambiguous: there are some in {} and in {}; choose with --tests",
        best.shown(),
        rivals.join(" and in ")
    );
    for other in others {
        sink.warn(&format!("there are also tests in {}; --tests chooses them", other.shown()));
    }
    Ok(best)
}

impl Choice {
    pub fn shown(&self) -> String {
        match self.place.to_string_lossy() {
            place if place == "." => "this folder".into(),
            place if self.found.is_some() => format!("{place}/"),
            place => place.into(),
        }
    }
}

/// Whether a file is code, a header included.
pub fn is_source(file: &Path) -> bool {
    let extension = file.extension().unwrap_or_default().to_string_lossy();
    SOURCE_EXTENSIONS.contains(&&*extension) || ["h", "hh", "hpp", "inc"].contains(&&*extension)
}

/// Whether a folder or an archive has one of the names that people give to their tests.
pub fn is_usual(place: &Path) -> bool {
    let name = place.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    USUAL_FOLDERS.contains(&&*name.trim_end_matches(".zip").replace(['-', '_', ' '], ""))
}

/// Whether a place is named for a solution, as `a` and `a_tests` are for `a.cpp`. In small letters.
pub fn is_own(name: &str, stem: &str) -> bool {
    let rest = name.strip_prefix(stem).filter(|_| !stem.is_empty());
    rest.is_some_and(|rest| rest.is_empty() || is_usual(Path::new(rest.trim_start_matches('.'))))
}

fn choices_in(folder: &Path, names: &Names) -> Result<Vec<Choice>> {
    let mut places = Vec::new();
    let mut choices = Vec::new();
    for (name, place) in entries(folder) {
        let (name, is_zip) = name.strip_suffix(".zip").map_or((&*name, false), |it| (it, true));
        let is_usual = |name: &str| is_usual(Path::new(name));
        let is_own = is_own(name, &names.own);
        if is_zip && (is_own || is_usual(name)) {
            choices.push(Choice { place, found: None, standing: Standing::Archive });
        } else if place.is_dir() && is_own {
            places.push((place, Reach::Everything, Standing::NamedForSolution));
        } else if place.is_dir() && is_usual(name) {
            let inner = entries(&place).find(|(name, path)| *name == names.own && path.is_dir());
            let reach = if inner.is_some() { Reach::Beside } else { Reach::Everything };
            places.extend(inner.map(|(_, it)| (it, Reach::Everything, Standing::NamedForSolution)));
            places.push((place, reach, Standing::Usual));
        }
    }
    places.push((folder.into(), Reach::Beside, Standing::Usual));
    for (place, reach, mut standing) in places {
        let mut found = pairs::find(&place, reach)?;
        if standing == Standing::Usual {
            names.drop_other_problems(&place, &mut found);
        }
        if found.cases.iter().all(|case| case.answer.file().is_none()) {
            standing = Standing::NoAnswers;
        } else if matches!(&found.cases[..], [case] if case.input.ends_with(&case.name)) {
            standing = standing.max(Standing::LonePair);
        }
        if !found.cases.is_empty() {
            choices.push(Choice { place, found: Some(found), standing });
        }
    }
    Ok(choices)
}

/// The stems of a solution and of all sources beside it, in small letters.
struct Names {
    own: String,
    sources: BTreeSet<String>,
}

impl Names {
    /// In a contest's folder, `a1.in` is for `a.cpp` and `b1.in` is not.
    fn drop_other_problems(&self, place: &Path, found: &mut Found) {
        let is_own = |case: &Case| is_named_for(&case.name, &self.own);
        let has_own = found.cases.iter().any(is_own);
        let is_letter = |stem: &str| stem.len() == 1 && PROBLEM_LETTERS.contains(stem);
        let is_for_another = |case: &Case| {
            let is_for = |stem: &str| is_named_for(&case.name, stem);
            let letter = case.name.get(..1).unwrap_or_default().to_lowercase();
            let is_next_letter = is_letter(&self.own) && is_letter(&letter) && is_for(&letter);
            !is_own(case)
                && (is_next_letter || (has_own && self.sources.iter().any(|it| is_for(it))))
        };
        if !has_own && !found.cases.iter().all(is_for_another) {
            return;
        }
        let others: Vec<Case> = found.cases.extract_if(.., |case| is_for_another(case)).collect();
        if let [first, ..] = &others[..] {
            let count = text::count(others.len(), "case");
            let warning =
                format!("also holds {count} named for other problems, such as {}", first.name);
            found.warnings.push((place.into(), warning));
        }
    }
}

/// A stem that is a number proves nothing: `1.cpp` may be a first try and `1.in` a first test.
pub fn is_named_for(case: &str, stem: &str) -> bool {
    let (case, stem) = (case.to_lowercase(), stem.to_lowercase());
    let goes_on = |next: char| {
        next.is_alphabetic()
            || (next.is_ascii_digit() && stem.ends_with(|c: char| c.is_ascii_digit()))
    };
    stem.contains(char::is_alphabetic)
        && case.strip_prefix(&stem).is_some_and(|rest| !rest.starts_with(goes_on))
}

fn source_stems(folder: &Path) -> BTreeSet<String> {
    let stem = |(name, _): (String, PathBuf)| {
        let (stem, extension) = name.rsplit_once('.')?;
        let is_helper = HELPER_STEMS.iter().any(|helper| stem.starts_with(helper));
        (SOURCE_EXTENSIONS.contains(&extension) && !is_helper).then(|| stem.to_owned())
    };
    entries(folder).filter_map(stem).collect()
}

/// Each name in small letters, with its path.
fn entries(folder: &Path) -> impl Iterator<Item = (String, PathBuf)> {
    let names = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.file_name());
    names.map(|name| (name.to_string_lossy().to_lowercase(), within(folder, Path::new(&name))))
}
