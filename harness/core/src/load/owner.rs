//! Which problem a solution is for, and which cases are another problem's, as far as names tell.
//!
//! All names here are in small letters.

use std::collections::HashSet;
use std::path::Path;

use super::{folders, manifest, spec, strays};
use crate::model::{Case, Saver};

const SOURCE_EXTENSIONS: &[&str] = &[
    "c", "cc", "cpp", "cxx", "c++", "rs", "py", "py2", "py3", "java", "kt", "go", "js", "cjs",
    "mjs", "cs", "hs", "ml", "rb", "pas",
];
/// How the names of sources start that serve a problem, and so never stand for another.
const HELPER_STEMS: &[&str] = &["gen", "brute", "check", "stress", "slow", "naive", "test", "rand"];
/// Words that tell one attempt from another, and name no problem.
const ATTEMPT_WORDS: &str = "main sol solution solve code template brute bruteforce slow naive fast \
    good bad right wrong correct fixed ok ac wa tle old new try copy v alt opt ref reference dp bfs \
    dfs greedy gen generator checker interactor validator judge grader test submit bundle bundled";
/// `s1.in`, `t1.in` and `x.in` are more likely anybody's tests than those of a problem S, T or X.
const PROBLEM_LETTERS: &str = "abcdefghijklm";
/// `1.cpp` may be a first try and `1.in` a first test, but `1068.cpp` is a problem.
const SHORTEST_PROBLEM_NUMBER: usize = 3;

pub struct Owner {
    /// The problem's name: one of `names`.
    name: String,
    /// What the problem may be called, the longest first: `a_dfs`, `a`.
    names: Vec<String>,
    /// The stems of the sources beside the solution.
    stems: HashSet<String>,
    /// What the problems of those sources may be called.
    others: HashSet<String>,
    /// Whether the solution's name says nothing of its problem.
    is_anonymous: bool,
    /// Whether the folder seems to hold solutions to other problems.
    has_neighbours: bool,
}

impl Owner {
    /// Without a `solution`, no name matches.
    pub fn new(folder: &Path, solution: Option<&Path>) -> Self {
        let binary = solution.and_then(|_| folders::binary_name(folder));
        let stem = binary.as_deref().or(solution.and_then(Path::file_stem));
        let stem = stem.unwrap_or_default().to_string_lossy();
        let stems: HashSet<String> = folders::entries(folder).filter_map(problem_stem).collect();
        let names = problem_names(&stem.to_lowercase(), &stems);
        let mut others = HashSet::new();
        let mut neighbours = Vec::new();
        for stem in &stems {
            let theirs = problem_names(stem, &stems);
            if !serves_any_problem(stem) && !theirs.iter().any(|name| names.contains(name)) {
                neighbours.extend(theirs.iter().cloned());
            }
            others.extend(theirs.into_iter().filter(|name| !names.contains(name)));
        }
        let has_letter = names.iter().any(|name| is_letter(name));
        let has = |file: &str| folder.join(file).exists();
        let is_anonymous = !has_letter && (is_attempt(&names[0]) || has(manifest::FILE_NAME));
        let has_neighbours = (has_letter && neighbours.iter().any(|name| is_letter(name)))
            || !(is_anonymous
                || neighbours.is_empty()
                || has(spec::FILE_NAME)
                || has(manifest::FILE_NAME));
        let name = names.iter().rfind(|name| stems.contains(*name)).unwrap_or(&names[0]).clone();
        Self { name, names, stems, others, is_anonymous, has_neighbours }
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// Which of its names a folder or an archive bears.
    pub fn problem_of(&self, place: &str) -> Option<&String> {
        self.names.iter().find(|name| folders::is_named_for(place, name))
    }

    /// Settles on the longest name that has a place of its own, or one of these cases.
    pub fn settle(&mut self, has_place: impl Fn(&str) -> bool, cases: &[&Case]) {
        let has_case = |(index, name): (usize, &String)| {
            let first_attempt =
                self.names[index + 1..].iter().find(|name| self.stems.contains(*name));
            // Beside `a.py`, `a2.in` is its second test, and says nothing of `a2.py`.
            let rest = first_attempt.and_then(|first| name.strip_prefix(first));
            let is_counted = rest.is_some_and(|rest| !rest.contains(char::is_alphabetic));
            let is_sure = index == 0 || self.stems.contains(name);
            let tells = |case: &&Case| {
                let saver = Saver::of(&case.name);
                is_named_for(&case.name, name)
                    && (saver.is_none() || (saver == Some(Saver::Add) && first_attempt.is_none()))
                    && (is_sure || self.claimant(&case.name).is_none())
            };
            !is_counted && cases.iter().any(tells)
        };
        let mut names = self.names.iter().enumerate();
        if let Some(index) =
            names.position(|candidate| has_place(candidate.1) || has_case(candidate))
        {
            self.name = self.names[index].clone();
            let shorter = self.names[index + 1..].iter().filter(|name| self.stems.contains(*name));
            self.others.extend(shorter.cloned());
        }
    }

    /// Takes other problems' cases out: in a contest's folder, `b1.in` is not for `a.cpp`.
    pub fn take_others(&self, cases: &mut Vec<Case>) -> Vec<Case> {
        // What a search has found says nothing of the tests that were there before.
        let has_own = cases.iter().any(|case| {
            self.owns(case) && Saver::of(&case.name).is_none_or(|saver| saver == Saver::Add)
        });
        let given = cases.iter().filter(|case| Saver::of(&case.name).is_none());
        let has_given_own = given.clone().any(|case| self.owns(case));
        let claimants: HashSet<Option<String>> =
            given.map(|case| self.other_problem(case)).collect();
        let are_letters = claimants.iter().flatten().all(|name| is_letter(name));
        let is_contest = !claimants.contains(&None)
            && if are_letters {
                self.has_letter() || claimants.len() > 1
            } else {
                !self.is_anonymous && claimants.len() > 1
            };
        let is_others = |case: &mut Case| {
            self.other_problem(case).is_some_and(|name| {
                let is_next_letter =
                    self.has_letter() && is_letter(&name) && self.others.contains(&name);
                // The problem has saved cases only, so it cannot be taken for this one.
                let is_new = !self.is_anonymous && !claimants.contains(&Some(name.clone()));
                // A letter with no source is a problem only beside given cases of our own.
                let is_rival = has_given_own || (has_own && self.others.contains(&name));
                is_rival || is_contest || is_next_letter || is_new
            })
        };
        cases.extract_if(.., is_others).collect()
    }

    /// What a new case's name must start with, so that only this problem gets it. `cases` are the
    /// problem's, and `has_others` tells whether other problems have some in the same folder.
    pub fn prefix(&self, cases: &[Case], has_others: bool) -> String {
        let is_borrowed = |case: &Case| !self.is_anonymous && self.claimant(&case.name).is_some();
        let is_shared = has_others
            || cases.iter().any(|case| self.owns(case) || is_borrowed(case))
            || (self.has_neighbours && cases.iter().all(|case| Saver::of(&case.name).is_some()));
        let prefix = format!("{}-", self.name);
        if is_shared && is_named_for(&prefix, &self.name) { prefix } else { String::new() }
    }

    /// Whether a folder beside the solution has the name of another problem.
    pub fn is_others_place(&self, name: &str) -> bool {
        (self.has_letter() && is_letter(name) && !self.names.iter().any(|own| own == name))
            || self.has_source_for(name)
    }

    /// Whether a place is named for the problem of another source.
    pub fn has_source_for(&self, name: &str) -> bool {
        starts(name).any(|start| self.others.contains(start) && folders::is_named_for(name, start))
    }

    /// Whether a name starts with this problem's, as `a_official` and `a2.in` do for `a`.
    pub fn is_own_name(&self, name: &str) -> bool {
        !self.is_anonymous && is_named_for(name, &self.name)
    }

    /// Whether tests that are named for another source may still be this problem's, as those of
    /// `a_old.py`, `brute.py` and `hack.py` may be for `a`. But `max_flow.py` is hardly for `max`.
    pub fn may_share(&self, stem: &str) -> bool {
        let after = || stem.strip_prefix(&self.name).filter(|_| self.is_own_name(stem));
        let before = || stem.strip_suffix(&self.name)?.strip_suffix(['_', '-', '.']);
        let alone = !self.has_neighbours && stem.contains(char::is_alphabetic);
        after().or_else(before).or(alone.then_some(stem)).is_some_and(serves_any_problem)
    }

    /// The same for the folder of a case.
    pub fn may_share_case(&self, case: &Case) -> bool {
        case.name.split_once('/').is_some_and(|(folder, _)| self.may_share(&folder.to_lowercase()))
    }

    pub fn has_letter(&self) -> bool {
        self.names.iter().any(|name| is_letter(name))
    }

    pub fn owns(&self, case: &Case) -> bool {
        is_named_for(&case.name, &self.name)
    }

    /// Whether a case is named for the problem of another source.
    pub fn is_claimed(&self, case: &Case) -> bool {
        self.claimant(&case.name).is_some()
    }

    fn other_problem(&self, case: &Case) -> Option<String> {
        let letter = case.name.get(..1).unwrap_or_default().to_lowercase();
        let is_next_letter = self.has_letter()
            && is_letter(&letter)
            && !self.names.contains(&letter)
            && is_named_for(&case.name, &letter);
        let other = self.claimant(&case.name).or(is_next_letter.then_some(letter));
        other.filter(|_| !self.owns(case))
    }

    /// The problem of another source that a case is named for.
    fn claimant(&self, case: &str) -> Option<String> {
        let case = case.to_lowercase();
        let mut names = starts(&case).filter(|name| self.others.contains(*name));
        names.find(|name| is_named_for(&case, name)).map(Into::into)
    }
}

/// Whether a file is code, a header included.
pub fn is_source(file: &Path) -> bool {
    let extension = file.extension().unwrap_or_default().to_string_lossy();
    is_program_source(file) || ["h", "hh", "hpp", "inc"].contains(&&*extension.to_lowercase())
}

pub fn is_program_source(file: &Path) -> bool {
    file.extension().is_some_and(|extension| {
        SOURCE_EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known))
    })
}

/// The stem of a source, unless it is a helper such as a generator.
pub fn problem_stem((name, _): (String, std::path::PathBuf)) -> Option<String> {
    let is_helper = HELPER_STEMS.iter().any(|helper| name.starts_with(helper));
    let (stem, _) = name.rsplit_once('.')?;
    (is_program_source(Path::new(&name)) && !is_helper).then(|| stem.to_owned())
}

/// The stem, and what is left of it without the marks of an attempt: `a2`, `a_dfs` and `brute_a`
/// are all for `a`. `max_flow` is for `max` only if a source has that name.
fn problem_names(stem: &str, stems: &HashSet<String>) -> Vec<String> {
    let mut names = vec![stem.to_owned()];
    let after_mark = stem.split_once(['_', '-', '.']).filter(|(mark, _)| is_attempt(mark));
    let core = after_mark.map(|parts| parts.1).filter(|rest| !is_attempt(rest));
    names.extend(core.map(String::from));
    let core = core.unwrap_or(stem);
    for name in starts(core).rev().filter(|name| name.len() < core.len()) {
        let is_id = is_letter(name) || name.contains(|letter: char| letter.is_ascii_digit());
        let is_likely = is_id || stems.contains(name) || is_attempt(&core[name.len()..]);
        if is_likely && is_named_for(core, name) && !folders::is_usual(Path::new(name)) {
            names.push(name.into());
        }
    }
    names
}

/// The beginnings of a name that end with a word or a number, the shortest first.
fn starts(name: &str) -> impl DoubleEndedIterator<Item = &str> {
    name.char_indices().filter_map(|(at, last)| {
        let (start, rest) = name.split_at(at + last.len_utf8());
        let goes_on = |next: char| next.is_alphanumeric() && next.is_numeric() == last.is_numeric();
        ((last.is_alphanumeric() && !rest.starts_with(goes_on)) || rest.is_empty()).then_some(start)
    })
}

/// Whether these words could be said of a solution to any problem.
fn is_attempt(words: &str) -> bool {
    let is_known = |word: &str| ATTEMPT_WORDS.split_whitespace().any(|known| known == word);
    let is_number = words.len() >= SHORTEST_PROBLEM_NUMBER && words.parse::<u64>().is_ok();
    !is_number
        && words
            .split(|letter: char| !letter.is_alphabetic())
            .all(|word| word.is_empty() || is_known(word))
}

/// Whether a source is named like an attempt, or like a maker of tests.
fn serves_any_problem(stem: &str) -> bool {
    let mut words = stem.split(|letter: char| !letter.is_alphabetic()).filter(|it| !it.is_empty());
    is_attempt(stem) || (strays::is_of_tests(stem) && words.all(strays::is_of_tests))
}

fn is_letter(name: &str) -> bool {
    name.len() == 1 && PROBLEM_LETTERS.contains(name)
}

/// Whether a case or a file starts with a problem's name, as `a2.in` does with `a`.
pub fn is_named_for(case: &str, name: &str) -> bool {
    let goes_on = |next: char| {
        next.is_alphabetic() || (next.is_numeric() && name.ends_with(char::is_numeric))
    };
    (name.contains(char::is_alphabetic) || name.len() >= SHORTEST_PROBLEM_NUMBER)
        && case.to_lowercase().strip_prefix(name).is_some_and(|rest| !rest.starts_with(goes_on))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_built_in_language_counts_as_a_source() {
        let table: toml::Table = include_str!("languages.toml").parse().unwrap();
        let languages = table["language"].as_table().unwrap().values();
        for extension in
            languages.filter_map(|language| language.get("extensions")?.as_array()).flatten()
        {
            let file = Path::new("a").with_extension(extension.as_str().unwrap());
            let is_validator = ["a.ctd", "a.viva"].map(Path::new).contains(&&*file);
            assert!(is_validator || is_program_source(&file), "{extension}");
        }
    }

    #[test]
    fn the_marks_of_an_attempt_are_dropped() {
        let stems = HashSet::from(["two".to_owned()]);
        for (stem, names) in [
            ("a2", "a2 a"),
            ("a_segtree", "a_segtree a"),
            ("brute_a", "brute_a a"),
            ("1343c-v2", "1343c-v2 1343c-v 1343c"),
            ("maze_dfs", "maze_dfs maze"),
            ("two_pointers", "two_pointers two"),
            ("max_flow", "max_flow"),
            ("sol_2", "sol_2 sol"),
            ("test1", "test1"),
        ] {
            assert_eq!(problem_names(stem, &stems).join(" "), names);
        }
    }
}
