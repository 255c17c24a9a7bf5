//! What sets one program apart: only its variables.

use std::ffi::CString;
use std::io;
use std::os::fd::BorrowedFd;
use std::path::Path;

use crate::Program;
use crate::os::no_sandbox;
use crate::os::unix::environment;

pub struct Isolation {
    pub environment: Vec<CString>,
}

impl Isolation {
    #[allow(clippy::unused_self, reason = "the launcher calls it on either back end")]
    pub fn ruleset(&self) -> Option<BorrowedFd<'_>> {
        None
    }

    /// It costs too little to be worth taking over from the last program.
    pub fn for_program(program: &Program, scratch: &Path, _last: Option<Self>) -> io::Result<Self> {
        no_sandbox::refuse_strict(program)?;
        Ok(Self { environment: environment::of(program, scratch)? })
    }
}
