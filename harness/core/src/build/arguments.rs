//! The files and folders that a command and its environment name.
//!
//! Commands start in an empty folder, so only absolute paths lead anywhere.

use std::collections::BTreeSet;
use std::env;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use crate::load::clean::read_text;
use crate::load::mentions;
use crate::model::Size;

const LARGEST_RESPONSE_FILE: Size = Size::mib(1);
const MOST_RESPONSE_FILES: usize = 100;
/// Bounds the ways to cut one word into a path.
const MOST_SEPARATORS_IN_A_PATH: usize = 16;
const SEPARATORS: &[char] = &[',', '=', ':', ';', ' ', '\t', '\n', '"', '\'', '@', '*'];

/// The options that name a folder of a known kind, with their value attached or as the next word.
const OPTIONS: &[(&str, FolderKind)] = &[
    ("-I", FolderKind::Headers),
    ("-iquote", FolderKind::Headers),
    ("-isystem", FolderKind::Headers),
    ("-idirafter", FolderKind::Headers),
    ("-L", FolderKind::Libraries),
    ("-Wl,-rpath", FolderKind::Libraries),
];

/// The variables that lead a compiler or a runtime to files.
pub const PATH_VARIABLES: &[(&str, FolderKind)] = &[
    ("CPATH", FolderKind::Headers),
    ("C_INCLUDE_PATH", FolderKind::Headers),
    ("CPLUS_INCLUDE_PATH", FolderKind::Headers),
    ("LIBRARY_PATH", FolderKind::Libraries),
];

/// What a folder is searched for.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum FolderKind {
    Headers,
    Libraries,
    Anything,
}

#[derive(Default)]
pub struct Arguments {
    /// All the words, with those of response files.
    pub words: Vec<String>,
    pub response_files: BTreeSet<PathBuf>,
    /// They need not exist.
    paths: BTreeSet<(PathBuf, FolderKind)>,
}

impl Arguments {
    pub fn of(command: &[OsString]) -> Self {
        let mut arguments = Self::default();
        for word in command {
            arguments.add_word(&word.to_string_lossy());
        }
        for (name, kind) in PATH_VARIABLES {
            arguments.add_paths_in(&env::var_os(name).unwrap_or_default(), *kind);
        }
        arguments
    }

    /// Adds a language's `inputs`.
    pub fn with_inputs(mut self, inputs: &[String]) -> Self {
        for input in inputs {
            self.add_paths_in(&value_of(input), FolderKind::Anything);
        }
        self
    }

    /// All but the response files.
    pub fn files(&self) -> impl Iterator<Item = &PathBuf> {
        self.paths().filter(|path| path.is_file() && !self.response_files.contains(*path))
    }

    pub fn folders(&self) -> impl Iterator<Item = &(PathBuf, FolderKind)> {
        self.paths.iter().filter(|(path, _)| path.is_dir())
    }

    pub fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        self.paths.iter().map(|(path, _)| path)
    }

    /// They need not exist.
    pub fn header_folders(&self) -> Vec<PathBuf> {
        let folders = self.paths.iter().filter(|(_, kind)| *kind == FolderKind::Headers);
        folders.map(|(folder, _)| folder.clone()).collect()
    }

    fn add_word(&mut self, word: &str) {
        let previous = self.words.last().map_or("", String::as_str);
        let option =
            OPTIONS.iter().find(|(option, _)| word.starts_with(option) || previous == *option);
        self.add_paths_in(word.as_ref(), option.map_or(FolderKind::Anything, |(_, kind)| *kind));
        self.words.push(word.into());
        for (at, _) in word.match_indices('@') {
            let Some(file) =
                cuts(&word[at + 1..]).find(|path| path.is_absolute() && path.is_file())
            else {
                continue;
            };
            if self.response_files.len() < MOST_RESPONSE_FILES
                && self.response_files.insert(file.into())
            {
                let text = read_text(file, LARGEST_RESPONSE_FILE).unwrap_or_default();
                let plain = || text.split_whitespace().map(Into::into).collect();
                shlex::split(&text)
                    .unwrap_or_else(plain)
                    .iter()
                    .for_each(|word| self.add_word(word));
            }
        }
    }

    /// A path may follow an option or a separator, and may hold separators itself.
    fn add_paths_in(&mut self, word: &OsStr, kind: FolderKind) {
        let word = word.to_string_lossy();
        let after_separators = word.match_indices(SEPARATORS).map(|(at, _)| at + 1);
        for start in [0].into_iter().chain(after_separators) {
            let rest = &word[start..];
            let is_in_option = |c: char| c.is_ascii_alphabetic() || c == '-';
            let value = rest.trim_start_matches(is_in_option);
            let rest = match rest.len() - value.len() {
                _ if !rest.starts_with('-') => rest,
                // The last letter of `-IC:` is a drive.
                option if Path::new(&rest[option - 1..]).is_absolute() => &rest[option - 1..],
                _ => value,
            };
            let paths =
                cuts(rest).filter(|path| path.is_absolute() && !mentions::is_pseudo_file(path));
            let paths: Vec<&Path> = paths.collect();
            // Of `/a/my lib`, the folder `/a/my` is not meant.
            match paths.iter().rfind(|path| path.exists()) {
                Some(path) => _ = self.paths.insert((path.into(), kind)),
                None => self.paths.extend(paths.iter().map(|path| (path.into(), kind))),
            }
        }
    }
}

/// What one of a language's `inputs` stands for: it may start with a `$VARIABLE`.
pub fn value_of(input: &str) -> OsString {
    let Some(input) = input.strip_prefix('$') else { return input.into() };
    let (name, rest) = input.split_at(input.find('/').unwrap_or(input.len()));
    let value = env::var_os(name).filter(|value| !value.is_empty());
    value.map(|value| [&value, OsStr::new(rest)].into_iter().collect()).unwrap_or_default()
}

/// The beginnings of a text that end at a separator or at its end, the shortest first.
fn cuts(text: &str) -> impl Iterator<Item = &Path> {
    let ends = text.match_indices(SEPARATORS).map(|(at, _)| at).chain([text.len()]);
    ends.take(MOST_SEPARATORS_IN_A_PATH).map(|end| Path::new(&text[..end]))
}
