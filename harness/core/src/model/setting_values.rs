//! The values that settings can take.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::text;

/// How a checker or an interactor is called, and how it answers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Protocol {
    #[default]
    Testlib,
    Icpc,
    /// Its interactor is the manager of a communication task.
    Cms,
    /// The `vis` and the `tester` of AtCoder's heuristic contests.
    Ahc,
    /// Only for the checker that a CPH file names.
    Cph,
    /// Only for the checker in a TOJ package's `res/check`.
    Toj,
}

/// How many processes of a solution talk to a manager.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Processes(usize);

/// A name that stays inside whatever folder it is joined to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FileName(pub String);

/// The built-in rule for whether an output matches an answer.
#[derive(Clone, Copy, Debug, Default)]
pub struct Comparison {
    pub mode: CompareMode,
    pub ignore_case: bool,
    pub margin: Option<Margin>,
    /// Whether wrong whitespace is WA, and not PE.
    pub is_layout_wrong: bool,
}

/// The errors allowed in a number; either is enough.
#[derive(Clone, Copy, Debug)]
pub struct Margin {
    pub absolute: f64,
    pub relative: f64,
    pub covers_integers: bool,
}

/// How much of the whitespace matters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum CompareMode {
    #[default]
    Lines,
    Tokens,
    Exact,
    /// The same tokens on each line. Only a package asks for it.
    Words,
}

impl CompareMode {
    const ALL: [Self; 3] = [Self::Lines, Self::Tokens, Self::Exact];

    pub fn name(self) -> &'static str {
        match self {
            Self::Lines => "lines",
            Self::Tokens => "tokens",
            Self::Exact => "exact",
            Self::Words => "words",
        }
    }
}

impl FromStr for CompareMode {
    type Err = String;

    fn from_str(word: &str) -> Result<Self, String> {
        choose(word, &Self::ALL, Self::name)
    }
}

impl Protocol {
    pub fn name(self) -> &'static str {
        match self {
            Self::Testlib => "testlib",
            Self::Icpc => "icpc",
            Self::Cms => "cms",
            Self::Ahc => "ahc",
            Self::Cph => "cph",
            Self::Toj => "toj",
        }
    }
}

impl FromStr for Protocol {
    type Err = String;

    fn from_str(word: &str) -> Result<Self, String> {
        choose(word, &[Self::Testlib, Self::Icpc, Self::Cms, Self::Ahc], Self::name)
    }
}

impl Processes {
    pub const ONE: Self = Self(1);
    const MOST: usize = 64;

    pub fn count(self) -> usize {
        self.0
    }
}

impl FromStr for Processes {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let count = text.trim().parse().ok().filter(|count| (1..=Self::MOST).contains(count));
        count.map(Self).ok_or_else(|| format!("expected a whole number from 1 to {}", Self::MOST))
    }
}

impl FromStr for FileName {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        if !cpjudge_exec::is_file_name(name) {
            return Err("expected a file name with no folder, such as input.txt".into());
        }
        Ok(Self(name.into()))
    }
}

/// The choice that `word` names, in any letter case.
pub(super) fn choose<T: Copy>(
    word: &str,
    choices: &[T],
    name: fn(T) -> &'static str,
) -> Result<T, String> {
    let found = choices.iter().find(|&&choice| name(choice).eq_ignore_ascii_case(word.trim()));
    found.copied().ok_or_else(|| {
        let names: Vec<_> = choices.iter().map(|&choice| name(choice)).collect();
        format!("expected one of {}{}", names.join(", "), text::suggestion(word, names.clone()))
    })
}
