//! What a file's path says of it: input, answer or neither, and of which case.

use std::path::{Path, PathBuf};

use super::owner;

const INPUT_WORDS: &[&str] = &["in", "input", "inputs", "inp", "i"];
/// The most trusted first: `X.out` is also where people put their own output.
const ANSWER_WORDS: &[&str] = &[
    "ans",
    "answer",
    "answers",
    "expected",
    "expected_output",
    "expected-output",
    "expectedoutput",
    "correct_output",
    "exp",
    "sol",
    "ok",
    "a",
    "o",
    "out",
    "output",
    "outputs",
];
/// Words that tell a role only as an extension. `a` is Polygon's.
const EXTENSION_WORDS: &[&str] = &["exp", "sol", "ok", "a"];
/// Words that tell a role only before a number, as in USACO's `I.1`.
const USACO_WORDS: &[&str] = &["i", "o"];
/// Words that may tell a role, but too seldom to rely on.
const DOUBTFUL_WORDS: &[&str] = &["stdin", "stdout", "exp", "correct", "right", "jury", "res"];
const TEXT_EXTENSIONS: &[&str] = &["txt", "dat"];
/// Of what lies beside tests without being one: documents, settings and what builds leave.
const OTHER_EXTENSIONS: &str = "md html tex pdf png jpg jpeg gif svg log toml yaml yml json xml \
    spec check desc hint interaction sh bat o obj class jar pyc exe pdb";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Input,
    /// An input if it has an answer, or if its name is a number, like Polygon's `01`.
    Bare,
    /// A lower rank is preferred.
    Answer {
        rank: usize,
    },
}

/// Where the role is written. Only files of one style pair up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Style {
    /// `1.in`
    Extension,
    /// `input1.txt`
    Word,
    /// `in/1.txt`
    Folder,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Naming {
    pub role: Role,
    pub style: Style,
    /// The path without the words that tell the role.
    pub case: String,
    /// What an input and its answer have in common.
    pub key: String,
    /// Tells `input1.txt` from `in1.txt` where both exist.
    pub is_spelled_out: bool,
}

impl Naming {
    pub fn is_answer(&self) -> bool {
        matches!(self.role, Role::Answer { .. })
    }

    /// Whether the case's own name is a number, like Polygon's `01`.
    pub fn is_numbered(&self) -> bool {
        self.case.rsplit('/').take(1).flat_map(str::bytes).all(|byte| byte.is_ascii_digit())
    }
}

/// Which word tells the role, in a name with several, such as `input_no_answer.txt`.
#[derive(Clone, Copy)]
pub enum RoleWord {
    LastWord,
    FirstWord,
}

pub fn of(relative: &Path) -> Option<Naming> {
    read(relative, RoleWord::LastWord)
}

pub fn read(relative: &Path, which: RoleWord) -> Option<Naming> {
    let name = relative.file_name()?.to_string_lossy();
    let mut folder_word = None;
    let mut case = String::new();
    for folder in relative.parent()?.iter().map(|folder| folder.to_string_lossy()) {
        if is_role_word(&folder) {
            folder_word = Some(folder.into_owned());
        } else {
            case = case + &folder + "/";
        }
    }
    let (stem, extension) = name.rsplit_once('.').unwrap_or((&name, ""));
    let is_text = is_among(extension, TEXT_EXTENSIONS);
    let text_name = if is_text { stem } else { &name };
    let is_data = is_text || extension.is_empty() || is_case_number(extension);

    let is_by_extension = role_of(extension).is_some() && !is_among(extension, USACO_WORDS);
    let (word, style, rest) = if is_by_extension {
        (extension, Style::Extension, stem.to_owned())
    } else if !is_data {
        return None;
    } else if let Some(at) = role_word(text_name, which) {
        let parts = [&text_name[..at.start], &text_name[at.end..]];
        let parts = parts.map(|part| part.trim_matches(['-', '_', '.', ' ']));
        let rest = parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("-");
        (&text_name[at], Style::Word, rest)
    } else if let Some(word) = &folder_word {
        (word.as_str(), Style::Folder, text_name.to_owned())
    } else {
        let bare = Naming {
            role: Role::Bare,
            style: Style::Extension,
            key: (case.clone() + &name).to_lowercase(),
            case: case + &name,
            is_spelled_out: false,
        };
        // Polygon's statements have `example.01` with `example.01.a`.
        return extension.bytes().all(|byte| byte.is_ascii_digit()).then_some(bare);
    };
    let joined = |rest: &str| (case.clone() + rest).trim_end_matches('/').to_owned();
    let mut naming = Naming {
        role: role_of(word)?,
        style: if folder_word.is_some() { Style::Folder } else { style },
        case: joined(&rest),
        key: joined(&rest).to_lowercase(),
        is_spelled_out: word.len() > 3,
    };
    // In `in/no-answer.txt`, the word is only a part of the case's name.
    if let Some(role) = folder_word.as_deref().and_then(role_of).filter(|_| !is_by_extension)
        && (role == Role::Input) != (naming.role == Role::Input)
    {
        (naming.role, naming.case) = (role, joined(text_name));
    }
    Some(naming)
}

/// Whether an extension numbers a case, as in `task.in.1`, COCI's `task.in.1a` or `task.in1`.
fn is_case_number(extension: &str) -> bool {
    let Some(at) = extension.find(|letter: char| letter.is_ascii_digit()) else { return false };
    (at == 0 || is_role_word(&extension[..at]))
        && extension.bytes().all(|byte| byte.is_ascii_alphanumeric())
        && !extension.eq_ignore_ascii_case("7z")
}

/// Whether a file that is in no case may still be meant as a test, like `test1.txt` or `1.in.gz`.
/// In a folder that is only for tests, a number in the name is enough.
pub fn looks_like_test(relative: &Path, is_among_tests: bool) -> bool {
    let name = relative.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let (stem, extension) = name.rsplit_once('.').unwrap_or((&name, ""));
    let has_number = name.contains(|letter: char| letter.is_ascii_digit());
    let mut words = name.split(|letter: char| !letter.is_ascii_alphabetic());
    let has_role = words.any(|word| is_role_word(word) || is_among(word, DOUBTFUL_WORDS))
        || ((has_number || is_among_tests) && extension == "i")
        || (is_among_tests && ["out", "result"].iter().any(|end| stem.ends_with(end)));
    let is_called_so =
        ["test", "sample", "example", "case"].iter().any(|start| stem.starts_with(start));
    let is_text = is_among(extension, TEXT_EXTENSIONS);
    let is_json_case = extension == "json" && has_number && (is_among_tests || has_role);
    (is_json_case || !is_other(relative))
        && (has_role || (has_number && (is_among_tests || is_text)) || (is_text && is_called_so))
}

/// Whether its extension, if it has one, is that of a text with no form of its own.
pub fn is_plain_text(file: &Path) -> bool {
    file.extension().is_none_or(|extension| is_among(&extension.to_string_lossy(), TEXT_EXTENSIONS))
}

/// Whether it is a source, a backup, or else by its extension no test.
pub fn is_other(file: &Path) -> bool {
    let extension = file.extension().unwrap_or_default();
    owner::is_source(file)
        || file.as_os_str().as_encoded_bytes().ends_with(b"~")
        || OTHER_EXTENSIONS.split_whitespace().any(|other| extension.eq_ignore_ascii_case(other))
}

/// Whether an answer is called an output, by its name or by its folder's.
pub fn may_be_own_output(answer: &Path) -> bool {
    answer.iter().rev().take(2).any(|part| part.to_string_lossy().to_lowercase().contains("out"))
}

/// Whether a folder, or a word in a file name, tells a role.
pub fn is_role_word(name: &str) -> bool {
    role_of(name).is_some() && !is_among(name, EXTENSION_WORDS) && !is_among(name, USACO_WORDS)
}

pub fn is_input_word(name: &str) -> bool {
    is_role_word(name) && role_of(name) == Some(Role::Input)
}

/// Where the answer to this input belongs. `1.in` gets `extension`.
pub fn answer_beside(relative: &Path, extension: &str) -> PathBuf {
    let counterpart = |word: &str| {
        let lower = word.to_ascii_lowercase();
        let answer = if lower == "i" {
            "o".into()
        } else if lower == "inp" {
            "out".into()
        } else {
            lower.replacen("in", "out", 1)
        };
        if word.bytes().all(|byte| byte.is_ascii_uppercase()) {
            answer.to_uppercase()
        } else {
            answer
        }
    };
    let is_input = |word: &str| role_of(word) == Some(Role::Input);
    let mut path = PathBuf::new();
    for folder in relative.parent().into_iter().flatten() {
        match folder.to_str().filter(|name| is_input_word(name)) {
            Some(word) => path.push(counterpart(word)),
            None => path.push(folder),
        }
    }
    let is_twin = Some(&*path) != relative.parent();
    path.push(relative.file_name().unwrap_or_default());
    let mut name = relative.file_name().unwrap_or_default().to_string_lossy().into_owned();
    if path.extension().and_then(|extension| extension.to_str()).is_some_and(is_input) {
        path.set_extension(extension);
    } else if let Some(at) = ([RoleWord::LastWord, RoleWord::FirstWord].into_iter())
        .find_map(|which| role_word(&name, which).filter(|at| is_input(&name[at.clone()])))
    {
        name.replace_range(at.clone(), &counterpart(&name[at]));
        path.set_file_name(name);
    } else if !is_twin {
        path.set_extension("a");
    }
    path
}

fn role_of(word: &str) -> Option<Role> {
    if is_among(word, INPUT_WORDS) {
        return Some(Role::Input);
    }
    let rank = ANSWER_WORDS.iter().position(|known| known.eq_ignore_ascii_case(word))?;
    Some(Role::Answer { rank })
}

fn is_among(word: &str, words: &[&str]) -> bool {
    words.iter().any(|known| known.eq_ignore_ascii_case(word))
}

/// The whole word of a name that tells its role.
fn role_word(name: &str, which: RoleWord) -> Option<std::ops::Range<usize>> {
    let mut end = 0;
    let runs = name.as_bytes().chunk_by(|a, b| a.is_ascii_alphabetic() == b.is_ascii_alphabetic());
    let ranges: Vec<_> = runs
        .map(|run| {
            end += run.len();
            end - run.len()..end
        })
        .collect();
    let is_usaco = name.split_once('.').is_some_and(|(letter, number)| {
        is_among(letter, USACO_WORDS) && number.parse::<u32>().is_ok()
    });
    let tells = |at: &std::ops::Range<usize>| {
        (is_usaco && at.start == 0) || is_role_word(&name[at.clone()])
    };
    let (index, neighbour) = match which {
        RoleWord::LastWord => ranges.iter().rposition(tells).map(|at| (at, at.saturating_sub(2))),
        RoleWord::FirstWord => {
            ranges.iter().position(tells).map(|at| (at, (at + 2).min(ranges.len() - 1)))
        }
    }?;
    // `expected_output` is one word.
    let joined = ranges[index.min(neighbour)].start..ranges[index.max(neighbour)].end;
    Some(if is_role_word(&name[joined.clone()]) { joined } else { ranges[index].clone() })
}
