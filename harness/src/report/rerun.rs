//! The command that runs one case again.

use std::env;
use std::ffi::OsString;

use cpjudge_core::model::{Entry, Verdict};
use cpjudge_core::text::shell_word;

#[derive(Default)]
pub struct Rerun {
    /// The options of this run that bear on a verdict.
    pub options: Vec<OsString>,
}

impl Rerun {
    pub fn command(&self, entry: &Entry, case: &str) -> String {
        let separator = if case.starts_with('-') { '=' } else { ' ' };
        format!("{} test {} --case{separator}{}", program(), self.words(entry), shell_word(case))
    }

    /// What to try next on a case that did not pass, each command with its purpose.
    pub fn commands(&self, entry: &Entry, case: &str, verdict: Verdict) -> Vec<(&str, String)> {
        let mut commands = vec![("rerun", self.command(entry, case))];
        if verdict.is_failure() && verdict != Verdict::JudgeError {
            commands.extend(self.shrink(entry, case).map(|command| ("shrink", command)));
        }
        commands
    }

    /// The command that shrinks a case's input, if there is a spec to do it with.
    pub fn shrink(&self, entry: &Entry, case: &str) -> Option<String> {
        let problem = &entry.problem;
        let input = &problem.tests.cases.iter().find(|known| known.name == case)?.input;
        // `shrink` takes one solution, and so cannot reach another's tests.
        let is_reachable =
            !problem.is_unpacked(input) && !problem.selector.contains(&"--solution".into());
        problem.spec.as_ref().filter(|_| is_reachable)?;
        let words = self.words(entry).replace(" --allow-unchecked", "");
        Some(format!(
            "{} shrink {words} --input {}",
            program(),
            shell_word(input.as_os_str().as_encoded_bytes())
        ))
    }

    fn words(&self, entry: &Entry) -> String {
        let selector = entry.selector();
        let words = selector.iter().chain(&self.options);
        words.map(|word| shell_word(word.as_encoded_bytes())).collect::<Vec<_>>().join(" ")
    }
}

/// The judge as the user started it, which need not be on PATH.
pub(super) fn program() -> String {
    let started_as = env::args_os().next().unwrap_or_else(|| "cpjudge".into());
    shell_word(started_as.as_encoded_bytes())
}
