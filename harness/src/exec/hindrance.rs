//! Tells when a program has failed through no fault of its own.

use std::path::Path;

use anyhow::{Result, ensure};

use super::{Blob, Captured};
use crate::model::{Program, Sandbox, Size, Status};

/// File systems refuse writes a little before the last block is gone.
const NEARLY_NOTHING: Size = Size::mib(1);
const SEARCHED: u64 = 16 << 10;

/// How runtimes word a refusal by the kernel.
const REFUSALS: &[&str] = &[
    "permission denied",
    "permissiondenied",
    "operation not permitted",
    "accessdeniedexception",
    "eacces",
    "eperm",
];
/// How they word a module that they may not read.
const MISSING_MODULES: &[&str] = &["no module named", "cannot find module"];

/// After a failure, which a full disk may have caused.
pub fn ensure_room(folder: &Path) -> Result<()> {
    let Ok(disk) = rustix::fs::statvfs(folder) else { return Ok(()) };
    let blocks = if rustix::process::geteuid().is_root() { disk.f_bfree } else { disk.f_bavail };
    let has_blocks = disk.f_blocks == 0 || blocks.saturating_mul(disk.f_frsize) >= NEARLY_NOTHING.0;
    let has_inodes = disk.f_files == 0 || disk.f_favail > 0;
    ensure!(has_blocks && has_inodes, "No space left on the disk that holds {}", folder.display());
    Ok(())
}

/// A line to add to a failure of which the sandbox is the likely cause.
pub fn sandbox_hint(program: &Program, run: &Captured) -> Option<String> {
    let mode = Some(program.confinement.mode).filter(|&mode| mode != Sandbox::Off)?;
    let ends = |stream: &Blob| stream.excerpt(SEARCHED, SEARCHED).unwrap_or_default().joined();
    let said = [ends(&run.stderr), ends(&run.stdout)].concat().to_ascii_lowercase();
    let missing = MISSING_MODULES.iter().filter(|_| mode == Sandbox::Strict);
    let is_refused = REFUSALS
        .iter()
        .chain(missing)
        .any(|it| memchr::memmem::find(&said, it.as_bytes()).is_some());
    if run.execution.status == Status::Signalled(libc::SIGSYS) {
        return Some("the sandbox runs only 64-bit programs; try --sandbox off".into());
    }
    is_refused.then(|| mode.advice())
}
