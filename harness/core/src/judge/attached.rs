//! Runs a program on the user's own stdin, stdout and stderr, in the current folder.

use std::{env, fs, io};

use anyhow::{Context, Result};

use super::{classify, next_step};
use crate::load::pasted;
use crate::model::{CaseResult, FileName, Limits, Program, Settings, Verdict};
use cpjudge_exec::{self as exec, Blob, Captured, Runner};

/// AC here means only that the program ended well. If `settings` name files, it runs in a folder of
/// its own: stdin feeds the one, and the other is printed.
pub fn run(
    program: &Program,
    mut limits: Limits,
    settings: &Settings,
    cancel: &exec::Cancel,
) -> Result<CaseResult> {
    let mut runner = Runner::new(cancel);
    let folder = if settings.streams.input_file.is_some() || settings.streams.output_file.is_some()
    {
        runner.fresh_folder()?.to_owned()
    } else {
        env::current_dir().context("cannot find the current folder")?
    };
    if let Some(FileName(name)) = &settings.streams.input_file {
        let input = pasted::read(exec::open_stdin()?)?;
        fs::write(folder.join(name), &input).with_context(|| format!("cannot write {name}"))?;
        limits.scratch.0 += input.len() as u64;
    }
    let execution = runner.run_attached(program, &folder, limits)?;
    let run =
        Captured { execution, stdout: Blob::from_bytes(b"")?, stderr: Blob::from_bytes(b"")? };
    let mut result = classify::execution(&run, &limits, program);
    result.next_step = next_step::after_run(program, settings, &result);
    let Some(FileName(name)) = &settings.streams.output_file else { return Ok(result) };
    match Blob::open_made(&folder.join(name)).with_context(|| format!("cannot read {name}"))? {
        Some(output) => {
            output.copy_to(&mut io::stdout().lock()).context("cannot write to stdout")?;
        }
        None if result.verdict.is_failure() => {}
        None => {
            let message = Some(format!("did not write the file {name}"));
            return Ok(CaseResult { verdict: Verdict::WrongAnswer, message, ..result });
        }
    }
    Ok(result)
}
