//! A generator's command line, with its placeholders and its seed.

use std::sync::LazyLock;

use anyhow::{Context, Result};
use regex_lite::Regex;

use crate::text::regex;
use sha2::{Digest, Sha512};

/// What `{name}` stands for, and so the stem of the files that a generator may write.
pub const STEM: &str = "testcase";
const SEEDS: u32 = 1 << 31;

static SEED: LazyLock<Regex> = LazyLock::new(|| regex(r"\{seed(:[0-9]+)?\}"));

pub struct Command {
    pub program: String,
    args: Vec<String>,
    seed: u32,
}

impl Command {
    pub fn new(line: &str, salt: &str, count: Option<i64>) -> Result<Self> {
        let line = count.map_or(line.into(), |count| line.replace("{count}", &count.to_string()));
        let index = count.filter(|count| *count != 1).map(|it| format!(":{}", i128::from(it) - 1));
        let digest = Sha512::digest([salt, &index.unwrap_or_default(), line.trim()].concat());
        let seed = digest.iter().fold(0, |low, byte| low << 8 | u32::from(*byte)) % SEEDS;
        let mut words = words(&line).context("the command has a quote that is not closed")?;
        let args = words.split_off(words.len().min(1));
        Ok(Self { program: words.pop().context("the command is empty")?, args, seed })
    }

    pub fn uses_seed(&self) -> bool {
        self.args.iter().any(|arg| SEED.is_match(arg))
    }

    /// After so many tries that failed.
    pub fn args(&self, failures: u32) -> Vec<String> {
        let seed = (self.seed.wrapping_add(failures) % SEEDS).to_string();
        let filled = |arg: &String| SEED.replace_all(&arg.replace("{name}", STEM), &seed).into();
        self.args.iter().map(filled).collect()
    }
}

/// As in a shell, except that `#` starts no comment: it is a common argument for a grid's walls.
fn words(line: &str) -> Option<Vec<String>> {
    // No argument can hold a NUL.
    let words = shlex::split(&line.replace('#', "\0"))?;
    Some(words.iter().map(|word| word.replace('\0', "#")).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn seeds_depend_on_the_salt_the_count_and_the_spelling() {
        for (line, salt, count, seed) in [
            ("g.py {seed}", "", None, "522329072"),
            (" g.py {seed}\n", "", Some(1), "522329072"),
            ("g.py  {seed}", "", None, "2040774729"),
            ("g.py {seed:7}", "salt", None, "583911657"),
            ("g.py {seed} {count}", "salt", Some(-2), "620548326"),
        ] {
            assert_eq!(Command::new(line, salt, count).unwrap().args(0)[0], seed, "{line}");
        }
    }

    #[test]
    fn quotes_join_words_and_nothing_is_a_comment() {
        let command = Command::new("g 'a b' #. {name}.in\n$x {count}", "", None).unwrap();
        assert_eq!(command.args(0), ["a b", "#.", "testcase.in", "$x", "{count}"]);
        assert!(Command::new("g 'a", "", None).is_err() && Command::new(" ", "", None).is_err());
    }
}
