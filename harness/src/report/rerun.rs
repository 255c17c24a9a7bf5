//! The command that runs one case again.

use std::env;
use std::ffi::OsString;

use crate::model::Entry;
use crate::text::shell_word;

#[derive(Default)]
pub struct Rerun {
    /// The options of this run that bear on a verdict.
    pub options: Vec<OsString>,
}

impl Rerun {
    pub fn command(&self, entry: &Entry, case: &str) -> String {
        let selector = entry.selector();
        let words = selector.iter().chain(&self.options);
        let words: Vec<_> = words.map(|word| shell_word(word.as_encoded_bytes())).collect();
        let separator = if case.starts_with('-') { '=' } else { ' ' };
        format!("{} test {} --case{separator}{}", program(), words.join(" "), shell_word(case))
    }
}

/// The judge as the user started it, which need not be on PATH.
fn program() -> String {
    let started_as = env::args_os().next().unwrap_or_else(|| "cpjudge".into());
    shell_word(started_as.as_encoded_bytes())
}
