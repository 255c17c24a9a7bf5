//! Runs a program on the user's own stdin, stdout and stderr, in the current folder.

use std::os::fd::AsFd;
use std::{env, fs, io};

use anyhow::{Context, Result};

use super::classify;
use crate::exec::{self, Blob, Captured, Output, Runner};
use crate::model::{CaseResult, Limits, Program, Sandbox};

/// AC here means only that the program ended well.
pub fn run(program: &Program, limits: Limits, debug: bool) -> Result<CaseResult> {
    let folder = env::current_dir().context("cannot find the current folder")?;
    let (stdin, stdout, stderr) = (io::stdin(), io::stdout(), io::stderr());
    exec::ignore_suspension()?;
    let mut runner = Runner::default();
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
    Ok(classify::execution(&run, &limits, program, debug))
}
