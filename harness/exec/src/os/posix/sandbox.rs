//! What the launcher needs of a sandbox, on a system that has none.

use std::fs::Metadata;
use std::os::fd::{AsFd, BorrowedFd};
use std::path::PathBuf;
use std::{io, iter};

pub use crate::os::no_sandbox::{HAS_SANDBOX, enforcement};
use crate::os::unix::paths::install_folders;

const PREFIXES: &[&str] = &["/", "/usr", "/usr/local", "/opt/homebrew"];
const SYSTEM: &[&str] = &[
    "/usr/share",
    "/usr/local/Cellar",
    "/opt/homebrew/Cellar",
    "/nix/store",
    "/System/Library",
    "/Library/Developer",
    "/Applications/Xcode.app",
];

/// Where the system keeps its programs, libraries and headers.
pub fn system_paths() -> Vec<PathBuf> {
    let installs = PREFIXES.iter().flat_map(|prefix| install_folders(prefix.as_ref()));
    installs.chain(SYSTEM.iter().map(Into::into)).collect()
}

pub fn confine_thread() -> io::Result<Option<Listener>> {
    Err(io::ErrorKind::Unsupported.into())
}

/// No call of a program waits for the launcher, so there is never one.
pub enum Listener {}

impl Listener {
    pub fn serve(&self, _: &mut MemoryFiles) {
        match *self {}
    }
}

impl AsFd for Listener {
    fn as_fd(&self) -> BorrowedFd<'_> {
        match *self {}
    }
}

/// Only a listener makes them.
#[derive(Default)]
pub struct MemoryFiles(());

impl MemoryFiles {
    #[allow(clippy::unused_self, reason = "the launcher calls it on either back end")]
    pub fn metadata(&self) -> impl Iterator<Item = Metadata> {
        iter::empty()
    }
}
