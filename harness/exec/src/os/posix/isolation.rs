//! What sets one program apart: only its variables.

use std::ffi::CString;
use std::io;
use std::path::Path;

use crate::os::unix::environment;
use crate::{Program, Sandbox};

pub struct Isolation {
    pub environment: Vec<CString>,
}

impl Isolation {
    /// It costs too little to be worth taking over from the last program.
    pub fn for_program(program: &Program, scratch: &Path, _last: Option<Self>) -> io::Result<Self> {
        if program.confinement.mode == Sandbox::Strict {
            return Err(io::Error::other("this system has none"));
        }
        Ok(Self { environment: environment::of(program, scratch)? })
    }
}
