//! Confinement without root: Landlock for files and signals, and seccomp for what it leaves out.

pub(super) mod environment;
pub(super) mod filter;
pub(super) mod rules;

use crate::model::{Enforcement, Gap, Sandbox};
pub use rules::{install_folders, system_paths};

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
