//! The files of `FastOlympicCoding`, a package for Sublime Text.

use std::path::Path;

use anyhow::{Context, Result};
use serde::Deserialize;

use super::{Contents, LARGEST_FILE, Test};
use crate::load::clean::read_text;

/// Windows allows no colon in a name, so people there set the second.
const ENDINGS: [&str; 2] = [":tests", "__tests"];

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected an input, or an object with `test`")]
enum Entry {
    Input(String),
    Judged {
        test: String,
        #[serde(default)]
        correct_answers: Vec<String>,
    },
}

/// `a.cpp:tests` is for `a.cpp`.
pub fn source_of(name: &str) -> Option<&str> {
    let source = ENDINGS.iter().find_map(|ending| name.strip_suffix(ending))?;
    Path::new(source).extension().map(|_| source)
}

pub fn read(file: &Path) -> Result<Contents> {
    let (text, mut contents) = (read_text(file, LARGEST_FILE)?, Contents::default());
    if text.trim().is_empty() {
        return Ok(contents);
    }
    let entries: Vec<Entry> = serde_json::from_str(&text)
        .with_context(|| format!("{}: not tests of FastOlympicCoding", file.display()))?;
    for (number, entry) in (1..).zip(entries) {
        let (input, answers) = match entry {
            Entry::Input(input) => (input, Vec::new()),
            Entry::Judged { test, correct_answers } => (test, correct_answers),
        };
        if answers.len() > 1 {
            contents.unmet.push(format!(
                "accepts {} answers to case {number}, but only the first is used; --checker can \
                 accept several",
                answers.len()
            ));
        }
        // The tool strips an answer before it saves it.
        let answer = answers.into_iter().next().map(|answer| (answer + "\n").into());
        contents.tests.push(Test { input: input.into(), answer, ..Test::default() });
    }
    Ok(contents)
}
