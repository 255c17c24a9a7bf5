//! Runs a program on the user's own stdin, stdout and stderr, in the current folder.

use std::os::fd::AsFd;
use std::{env, fs, io};

use anyhow::{Context, Result};

use super::classify;
use crate::model::{CaseResult, FileName, Limits, Program, Sandbox, Settings, Verdict};
use crate::practice::case;
use cpjudge_exec::{self as exec, Blob, Captured, Output, Runner};

/// AC here means only that the program ended well. If `settings` name files, it runs in a folder of
/// its own: stdin feeds the one, and the other is printed.
pub fn run(program: &Program, mut limits: Limits, settings: &Settings) -> Result<CaseResult> {
    let mut runner = Runner::default();
    let folder = if settings.streams.input_file.is_some() || settings.streams.output_file.is_some()
    {
        runner.fresh_folder()?.to_owned()
    } else {
        env::current_dir().context("cannot find the current folder")?
    };
    if let Some(FileName(name)) = &settings.streams.input_file {
        let input = case::read(io::stdin().as_fd().try_clone_to_owned()?.into())?;
        fs::write(folder.join(name), &input).with_context(|| format!("cannot write {name}"))?;
        limits.scratch.0 += input.len() as u64;
    }
    let (stdin, stdout, stderr) = (io::stdin(), io::stdout(), io::stderr());
    exec::ignore_suspension()?;
    let outputs = [stdout.as_fd(), stderr.as_fd()].map(Output::Direct);
    // So that /dev/stdin and its like can be opened, when they stand for a terminal or a file.
    let stream = |number| {
        fs::canonicalize(format!("/proc/self/fd/{number}"))
            .ok()
            .filter(|it| !it.is_dir() && it.to_str().is_some())
    };
    let mut program = program.clone();
    program.confinement.writes.extend([1, 2].into_iter().filter_map(stream));
    program
        .confinement
        .reads
        .extend(stream(0).filter(|_| program.confinement.mode == Sandbox::Strict));
    let program = &program;
    runner.start(program, &folder, stdin.as_fd(), outputs, limits)?;
    let execution = runner.wait()?;
    let run =
        Captured { execution, stdout: Blob::from_bytes(b"")?, stderr: Blob::from_bytes(b"")? };
    let result = classify::execution(&run, &limits, program, settings.resources.debug);
    let Some(FileName(name)) = &settings.streams.output_file else { return Ok(result) };
    match Blob::open_made(&folder.join(name)).with_context(|| format!("cannot read {name}"))? {
        Some(output) => output.copy_to(&mut stdout.lock()).context("cannot write to stdout")?,
        None if result.verdict.is_failure() => {}
        None => {
            let message = Some(format!("did not write the file {name}"));
            return Ok(CaseResult { verdict: Verdict::WrongAnswer, message, ..result });
        }
    }
    Ok(result)
}
