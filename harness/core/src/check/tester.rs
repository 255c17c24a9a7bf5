//! Makes an interactor of AtCoder's `tester`, which wants to start the solution itself.
//!
//! It is given a command that only copies to and from the judge's own pipes. So the solution still
//! runs apart, under its own limits, and cannot print a score in the tester's name.

use anyhow::{Context, Result};
use cpjudge_exec as exec;

use crate::model::Program;

/// 3 and 4 lead from and to the solution. The copy that feeds the solution holds 6, so the shell
/// outlives it; the other ends with the solution, which a tester may wait for.
const SCRIPT: &str = r#"exec 3<&0 4>&1
copy='exec 5<&0; cat <&5 >&4 & exec cat <&3 4>&- 5<&- 6>&-'
exit "$("$@" sh -c "$copy" 6>&1 <input >result; echo $?)""#;

/// It must start in the folder that holds `input`, and writes the tester's stdout to `result`.
pub fn as_interactor(tester: &Program) -> Result<Program> {
    let shell = exec::find_program("sh")
        .filter(|_| !exec::IS_WINDOWS)
        .context("an interactor under the ahc protocol needs a Unix shell")?;
    let program = Program { path: shell, args: Vec::new(), ..tester.clone() };
    Ok(program.with_args(["-c", SCRIPT, "sh"]).with_args([&tester.path]).with_args(&tester.args))
}
