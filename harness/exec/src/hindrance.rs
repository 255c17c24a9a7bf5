//! Tells when a program has failed through no fault of its own.

use std::path::Path;

use anyhow::{Result, ensure};
use rustix::process::{Resource, getrlimit};

use super::{Blob, Captured};
use crate::{CrashKind, Limits, Program, Sandbox, Size};

/// File systems refuse writes a little before the last block is gone.
const NEARLY_NOTHING: Size = Size::mib(1);
const SEARCHED: u64 = 16 << 10;

/// How runtimes word a refusal by the kernel.
const REFUSALS: &[&str] =
    &["permission denied", "permissiondenied", "operation not permitted", "accessdeniedexception"];
/// These count only as whole words: `generatePermutations` holds one.
const ERROR_CODES: &[&[u8]] = &[b"eacces", b"eperm"];
/// How they word a module or a library that they may not read.
const MISSING_MODULES: &[&str] =
    &["no module named", "cannot find module", "cannot open shared object file"];
/// Since Python 3.14, this module starts a pool's processes by default, through a local socket.
const FORK_SERVER: &str = "multiprocessing/forkserver.py";

/// After a failure, which a full disk may have caused.
pub fn ensure_room(folder: &Path) -> Result<()> {
    let Ok(disk) = rustix::fs::statvfs(folder) else { return Ok(()) };
    let blocks = if rustix::process::geteuid().is_root() { disk.f_bfree } else { disk.f_bavail };
    let has_blocks = disk.f_blocks == 0 || blocks.saturating_mul(disk.f_frsize) >= NEARLY_NOTHING.0;
    let has_inodes = disk.f_files == 0 || disk.f_favail > 0;
    ensure!(has_blocks && has_inodes, "No space left on the disk that holds {}", folder.display());
    Ok(())
}

/// After a crash, which the kernel may have caused for a limit that the judge inherited.
pub fn ensure_no_ulimit(crash: CrashKind, limits: &Limits) -> Result<()> {
    let (resource, flag, needed) = match crash {
        CrashKind::Killed | CrashKind::CpuLimit => (Resource::Cpu, 't', limits.cpu.as_secs() + 1),
        CrashKind::FileSizeLimit => (Resource::Fsize, 'f', limits.file_size().0),
        _ => return Ok(()),
    };
    ensure!(
        getrlimit(resource).maximum.is_none_or(|allowed| allowed >= needed),
        "the program was ended by `ulimit -H{flag}`, which is lower here than its own limit"
    );
    Ok(())
}

/// What to add to a failure's message: a further line if the sandbox is the likely cause, or nothing.
pub fn sandbox_hint(program: &Program, run: &Captured) -> String {
    let mode = program.confinement.mode;
    if mode == Sandbox::Off {
        return String::new();
    }
    if run.execution.status.is_crash(CrashKind::ForbiddenCall) {
        return "\nthe sandbox runs only 64-bit programs; try --sandbox off".into();
    }
    let ends = |stream: &Blob| stream.excerpt(SEARCHED, SEARCHED).unwrap_or_default().joined();
    let said = [ends(&run.stderr), ends(&run.stdout)].join(&b'\n').to_ascii_lowercase();
    let missing = MISSING_MODULES.iter().filter(|_| mode == Sandbox::Strict);
    let is_said = |phrase: &&str| memchr::memmem::find(&said, phrase.as_bytes()).is_some();
    let is_refused = REFUSALS.iter().chain(missing).any(is_said)
        || said.split(|byte| !byte.is_ascii_alphanumeric()).any(|it| ERROR_CODES.contains(&it));
    if !is_refused {
        String::new()
    } else if is_said(&FORK_SERVER) {
        "\nthe sandbox refuses the socket of Python's fork server; call \
         multiprocessing.set_start_method(\"fork\") first, or try --sandbox off"
            .into()
    } else {
        format!("\n{}", mode.advice())
    }
}
