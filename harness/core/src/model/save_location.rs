//! Where a problem's new cases go, and how such a case is known again.

use std::path::PathBuf;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SaveLocation {
    pub folder: PathBuf,
    /// What a case's name starts with, where several problems share the folder.
    pub prefix: String,
}

/// The command that saved a case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Saver {
    Add,
    Stress,
    Shrink,
}

impl Saver {
    /// The hexadecimal digits of its content's hash that a found input is named with.
    const HASH_LENGTH: usize = 8;

    pub fn hash(input: &[u8]) -> String {
        blake3::hash(input).to_hex()[..Self::HASH_LENGTH].into()
    }

    /// Whether a search has saved the case of this name.
    pub fn has_found(case: &str) -> bool {
        matches!(Self::of(case), Some(Self::Stress | Self::Shrink))
    }

    /// What stands before the number or the hash in a case's name.
    pub fn word(self) -> &'static str {
        match self {
            Self::Add => "case",
            Self::Stress => "stress",
            Self::Shrink => "shrunk",
        }
    }

    /// By the name that it gave to the case: `case-1`, `a-stress-b16cc260`.
    pub fn of(case: &str) -> Option<Self> {
        let words: Vec<&str> = case.split(['-', '/']).collect();
        words.windows(2).find_map(|pair| {
            let mut savers = [Self::Add, Self::Stress, Self::Shrink].into_iter();
            savers.find(|saver| saver.word() == pair[0]).filter(|saver| match saver {
                Self::Add => pair[1].parse::<u32>().is_ok(),
                Self::Stress | Self::Shrink => {
                    pair[1].len() == Self::HASH_LENGTH && u32::from_str_radix(pair[1], 16).is_ok()
                }
            })
        })
    }
}
