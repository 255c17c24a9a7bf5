//! Opens gdb, lldb or pdb on a program, with one case as its input.

mod command;

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::judge::give_files;
use crate::load::clean::clean;
use crate::model::{Case, FileName, Programs, Settings};
use cpjudge_exec::{self as exec, Blob, Runner};

pub use command::{Debugger, NativeDebugger};

/// From the program's folder. Names that never change need no quoting, in a debugger or its shell.
const STDIN: &str = "../stdin";
const PDB_SCRIPT: &str = "../pdb_on_case.py";
const GDB_SCRIPT: &str = "../gdb_own_frame.py";

/// Returns when the user quits. The program runs in a folder of its own, as it does when judged.
pub fn open(
    debugger: &Debugger,
    programs: &Programs,
    case: &Case,
    settings: &Settings,
) -> Result<()> {
    let mut runner = Runner::default();
    let folder = runner.fresh_folder()?;
    give_files(programs, &case.case_settings, folder)?;
    lay_out(case, settings, folder)?;
    let command = debugger.command(&case.case_settings.solution_args);
    let name = debugger.name();
    let has_ended_well = exec::run_in_foreground(&command, folder, settings.limits(0).stack)
        .with_context(|| format!("cannot run {name}"))?;
    ensure!(has_ended_well || exec::interruption().is_some(), "{name} ended with an error");
    Ok(())
}

fn lay_out(case: &Case, settings: &Settings, folder: &Path) -> Result<()> {
    let is_raw = settings.streams.is_input_raw;
    let input = Blob::open(&case.input)
        .and_then(|file| if is_raw { Ok(file) } else { Ok(clean(file)?.0) })
        .with_context(|| format!("cannot read {}", case.input.display()))?;
    let written = match &settings.streams.input_file {
        Some(FileName(name)) => {
            input.save_as(&folder.join(name)).and_then(|()| fs::write(folder.join(STDIN), ""))
        }
        None => input.save_as(&folder.join(STDIN)),
    };
    written
        .and_then(|()| fs::write(folder.join(PDB_SCRIPT), include_str!("pdb_on_case.py")))
        .and_then(|()| fs::write(folder.join(GDB_SCRIPT), include_str!("gdb_own_frame.py")))
        .context("cannot copy the input")
}
