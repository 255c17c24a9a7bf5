//! For a back end that cannot confine a program: every rule of the sandbox is reported as a gap.

use std::io;

use crate::{Enforcement, Gap, Program, Sandbox};

pub const HAS_SANDBOX: bool = false;

pub fn enforcement(mode: Sandbox) -> Enforcement {
    Enforcement { mode, gaps: if mode == Sandbox::Off { Vec::new() } else { Gap::ALL.into() } }
}

pub fn refuse_strict(program: &Program) -> io::Result<()> {
    if program.confinement.mode == Sandbox::Strict {
        return Err(io::Error::other("this system has none"));
    }
    Ok(())
}
