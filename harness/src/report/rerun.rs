//! The command that runs one case again.

use std::env;
use std::ffi::OsString;
use std::sync::LazyLock;

use cpjudge_core::model::{Entry, Verdict};
use cpjudge_core::shell;
use cpjudge_exec as exec;

#[derive(Default)]
pub struct Rerun {
    /// The options of this run that bear on a verdict.
    pub options: Vec<OsString>,
}

impl Rerun {
    pub fn command(&self, entry: &Entry, case: &str) -> String {
        let separator = if case.starts_with('-') { '=' } else { ' ' };
        format!("{} test {} --case{separator}{}", program(), self.words(entry), shell::word(case))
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
            shell::word(input.as_os_str().as_encoded_bytes())
        ))
    }

    fn words(&self, entry: &Entry) -> String {
        let selector = entry.selector();
        let words = selector.iter().chain(&self.options);
        words.map(|word| shell::word(word.as_encoded_bytes())).collect::<Vec<_>>().join(" ")
    }
}

/// The judge as the user started it, which need not be on PATH.
pub(super) fn program() -> String {
    static PROGRAM: LazyLock<String> = LazyLock::new(|| {
        let started_as = if exec::IS_WINDOWS { name_on_windows() } else { env::args_os().next() };
        shell::program(started_as.unwrap_or_else(|| "cpjudge".into()).as_encoded_bytes())
    });
    PROGRAM.clone()
}

/// The first argument does not tell: PowerShell passes a whole path, and cmd.exe may pass a name
/// that PowerShell would not find.
fn name_on_windows() -> Option<OsString> {
    let own = env::current_exe().ok()?;
    let name = own.file_stem()?.to_owned();
    let on_path = exec::find_program(&name).and_then(|found| exec::file_id(found).ok());
    Some(if on_path == Some(exec::file_id(&own).ok()?) { name } else { own.into() })
}
