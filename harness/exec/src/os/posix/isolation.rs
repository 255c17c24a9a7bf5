//! What sets one program apart: only its variables.

use std::ffi::CString;
use std::io;
use std::path::Path;

use crate::Program;
use crate::os::no_sandbox;
use crate::os::unix::environment;

pub struct Isolation {
    pub environment: Vec<CString>,
}

impl Isolation {
    /// It costs too little to be worth taking over from the last program.
    pub fn for_program(program: &Program, scratch: &Path, _last: Option<Self>) -> io::Result<Self> {
        no_sandbox::refuse_strict(program)?;
        Ok(Self { environment: environment::of(program, scratch)? })
    }
}
