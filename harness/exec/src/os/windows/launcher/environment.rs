//! The variables of a program. It gets all of ours: with no sandbox a filter would hide nothing,
//! and toolchains here depend on many.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::Path;
use std::{env, io};

use crate::os::windows::win32::wide;
use crate::{Program, Sandbox};

const POINTED_AT_SCRATCH: [&str; 3] = ["TEMP", "TMP", "TMPDIR"];

/// As `CreateProcessW` takes them: in order, and with no two names that differ only in case.
pub fn of(program: &Program, scratch: &Path) -> io::Result<Vec<u16>> {
    let mut assignments: Vec<(OsString, OsString)> = env::vars_os().collect();
    if program.confinement.mode != Sandbox::Off {
        assignments.extend(POINTED_AT_SCRATCH.map(|name| (name.into(), scratch.into())));
    }
    assignments.extend(program.env.iter().map(|(name, value)| (name.into(), value.clone())));
    let mut variables = BTreeMap::new();
    for (name, value) in assignments {
        variables.insert(name.to_ascii_uppercase(), wide([name, value].join("=".as_ref()))?);
    }
    Ok(variables.into_values().flatten().chain([0, 0]).collect())
}
