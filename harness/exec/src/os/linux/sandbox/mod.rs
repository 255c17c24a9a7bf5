//! Confinement without root: Landlock for files and signals, and seccomp for what it leaves out.

mod filter;
mod listener;
mod memory_files;
pub(super) mod rules;

use std::io;

use rustix::thread::{CapabilitySet, capabilities, set_capabilities, set_no_new_privs};

use crate::{Enforcement, Gap, Sandbox};
pub use listener::Listener;
pub use memory_files::MemoryFiles;
pub use rules::system_paths;

pub const HAS_SANDBOX: bool = true;

/// What this kernel makes of `mode`.
pub fn enforcement(mode: Sandbox) -> Enforcement {
    if mode == Sandbox::Off {
        return Enforcement::default();
    }
    let mut gaps = rules::gaps();
    if !filter::is_supported() {
        gaps.extend([Gap::Metadata, Gap::Network]);
    }
    Enforcement { mode, gaps }
}

/// Confines the calling thread, and all that it starts, for good. Only Landlock is left to each child.
pub fn confine_thread() -> io::Result<Option<Listener>> {
    set_no_new_privs(true)?;
    // Root keeps only its right to read other users' files, such as a checkout in a container.
    let mut sets = capabilities(None)?;
    sets.effective &= CapabilitySet::DAC_OVERRIDE;
    sets.permitted &= CapabilitySet::DAC_OVERRIDE;
    sets.inheritable = CapabilitySet::empty();
    set_capabilities(None, sets)?;
    if !filter::is_supported() {
        return Ok(None);
    }
    let listener = Listener::attach_to_thread();
    filter::apply_to_thread(!rules::gaps().contains(&Gap::Files), listener.is_some())?;
    Ok(listener)
}
