//! What confines one program. It is kept for as long as the next programs need the same.

use std::ffi::{CString, OsString};
use std::io;
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::fs::MetadataExt;
use std::path::Path;

use super::sandbox::rules::{self, Rules};
use super::trim::trim_resident_memory;
use crate::os::unix::environment;
use crate::{Confinement, Program, Sandbox};

pub struct Isolation {
    /// The child applies them to itself, so that the launcher stays out of the program's reach.
    rules: Option<Rules>,
    pub environment: Vec<CString>,
    confinement: Confinement,
    variables: Vec<(String, OsString)>,
    /// A rule holds for a folder, not for its name.
    scratch_inode: Option<u64>,
}

impl Isolation {
    pub fn ruleset(&self) -> Option<BorrowedFd<'_>> {
        self.rules.as_ref().map(|rules| rules.ruleset.as_fd())
    }

    /// `last`, if it will do.
    pub fn for_program(program: &Program, scratch: &Path, last: Option<Self>) -> io::Result<Self> {
        let Program { confinement, env: variables, .. } = program;
        let is_confined = confinement.mode != Sandbox::Off;
        let scratch_inode =
            is_confined.then(|| scratch.metadata().map(|folder| folder.ino())).transpose()?;
        let fits = |last: &Self| {
            (&last.confinement, &last.variables, last.scratch_inode)
                == (confinement, variables, scratch_inode)
        };
        if let Some(last) = last.filter(fits) {
            return Ok(last);
        }
        let rules = if is_confined { rules::for_program(confinement, scratch)? } else { None };
        if rules.is_none() && confinement.mode == Sandbox::Strict {
            return Err(io::Error::other("the kernel has no Landlock"));
        }
        let environment = environment::of(program, scratch)?;
        // The last of the setting up.
        trim_resident_memory();
        Ok(Self {
            rules,
            environment,
            confinement: confinement.clone(),
            variables: variables.clone(),
            scratch_inode,
        })
    }
}
