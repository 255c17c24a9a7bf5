//! Calls a problem's own checker or interactor.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, anyhow};

use super::{CheckResult, protocol, tester};
use crate::load::clean::{as_printed, copy_with_lf};
use crate::model::{Limits, Program, Protocol, Settings, Verdict};
use cpjudge_exec::{self as exec, Blob, Captured, Runner};

/// An interactor may spin once its input has ended.
const REPLAY_TIME: Duration = Duration::from_secs(2);

/// A fresh folder with copies of a case's clean files, so that the originals are out of reach.
pub struct ExternalJudge<'a> {
    pub folder: PathBuf,
    settings: &'a Settings,
}

impl<'a> ExternalJudge<'a> {
    /// A case without an answer gets an empty one. A later pass finds the feedback of the earlier.
    pub fn prepare(
        runner: &mut Runner,
        input: &Blob,
        answer: Option<&Blob>,
        settings: &'a Settings,
        is_later_pass: bool,
    ) -> Result<Self> {
        let folder =
            if is_later_pass { runner.folder()? } else { runner.fresh_folder()? }.to_owned();
        let lay_out = || {
            input.save_as(&folder.join("input"))?;
            let mut answer_file = exec::create_anew(&folder.join("answer"))?;
            answer.map_or(Ok(()), |answer| answer.copy_to(&mut answer_file))?;
            fs::create_dir_all(folder.join("feedback"))
        };
        lay_out().with_context(|| format!("cannot copy the case to {}", folder.display()))?;
        Ok(Self { folder, settings })
    }

    /// For a checker that comes after an interactor with another input.
    pub fn replace_input(&self, input: &Blob) -> Result<()> {
        let file = self.folder.join("input");
        input.save_as(&file).with_context(|| format!("cannot write {}", file.display()))
    }

    /// The input for another pass, if the program that last ran in `runner` asked for one.
    pub fn next_pass(runner: &mut Runner) -> Result<Option<Blob>> {
        let file = runner.folder()?.join("feedback/nextpass.in");
        let Some(input) = Blob::open_made(&file)? else { return Ok(None) };
        fs::remove_file(file)?;
        Ok(Some(as_printed(input)?))
    }

    /// Runs a checker on `output`.
    pub fn check(
        &self,
        runner: &mut Runner,
        checker: &Program,
        output: &Blob,
    ) -> Result<CheckResult> {
        let copy = self.folder.join("output");
        let written = exec::create_anew(&copy).and_then(|mut file| copy_with_lf(output, &mut file));
        written.with_context(|| format!("cannot write {}", copy.display()))?;
        let limits = self.settings.checker_limits();
        let run = match self.protocol() {
            Protocol::Testlib => runner.capture_alone(
                &self.call(checker, ["input", "output", "answer"]),
                &self.folder,
                limits,
            ),
            Protocol::Cph | Protocol::Ahc => {
                runner.capture_alone(&self.call(checker, ["input", "output"]), &self.folder, limits)
            }
            Protocol::Cms | Protocol::Toj => runner.capture_alone(
                &self.call(checker, ["input", "answer", "output"]),
                &self.folder,
                limits,
            ),
            Protocol::Icpc => {
                let call = self.call(checker, ["input", "answer", "feedback/"]);
                runner.capture(&call, &self.folder, &Blob::open(&copy)?, limits)
            }
        };
        self.interpret("checker", checker, &run?)
    }

    /// The interactor with its arguments.
    pub fn interactor(&self, interactor: &Program) -> Result<Program> {
        Ok(match self.protocol() {
            Protocol::Ahc => tester::as_interactor(interactor)?,
            Protocol::Icpc => self.call(interactor, ["input", "answer", "feedback/"]),
            Protocol::Testlib | Protocol::Cph | Protocol::Toj => {
                self.call(interactor, ["input", "result", "answer"])
            }
            Protocol::Cms => interactor.clone(),
        })
    }

    /// The stdin of a manager, which may also open it by this name.
    pub fn managers_input(&self) -> Result<Blob> {
        let file = self.folder.join("input.txt");
        (fs::rename(self.folder.join("input"), &file).and_then(|()| Blob::open(&file)))
            .with_context(|| format!("cannot make {}", file.display()))
    }

    /// What an interactor makes of these moves, with no solution to answer it.
    pub fn replay(
        &self,
        runner: &mut Runner,
        interactor: &Program,
        moves: &Blob,
    ) -> Result<CheckResult> {
        let limits = self.settings.checker_limits();
        let limits = Limits { cpu: limits.cpu.min(REPLAY_TIME), ..limits };
        let run = runner.capture(&self.interactor(interactor)?, &self.folder, moves, limits)?;
        // Its stdout is its side of the game, and no message.
        self.interpret(
            "interactor",
            interactor,
            &Captured { stdout: Blob::from_bytes(b"")?, ..run },
        )
    }

    /// What a testlib interactor wrote for the checker.
    pub fn interactors_result(&self) -> Result<Blob> {
        Ok(Blob::open_made(&self.folder.join("result"))?
            .map_or_else(|| Blob::from_bytes(b""), as_printed)?)
    }

    pub fn interpret(&self, who: &str, program: &Program, run: &Captured) -> Result<CheckResult> {
        if run.was_cancelled() {
            return Ok(CheckResult { verdict: Verdict::Skipped, ..CheckResult::accepted() });
        }
        let checked = protocol::interpret(who, run, &self.folder.join("feedback"), self.settings);
        checked.map_err(|fault| anyhow!("{fault:#}{}", exec::sandbox_hint(program, run)))
    }

    pub fn protocol(&self) -> Protocol {
        self.settings.checking.protocol
    }

    fn call<const N: usize>(&self, program: &Program, files: [&str; N]) -> Program {
        let flags = &self.settings.case_settings.checker_args;
        program.clone().with_args(files.map(|name| Path::join(&self.folder, name))).with_args(flags)
    }
}
