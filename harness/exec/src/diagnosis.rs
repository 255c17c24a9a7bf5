//! Words how a program ended, and tells when it has failed through no fault of its own.

use std::path::Path;

use anyhow::{Result, bail, ensure};

use crate::{Blob, Captured, CrashKind, Gap, Limits, Program, Sandbox, Status, os};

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
/// How they word a rename that would have to be a copy.
const CROSS_DEVICE: &[&str] = &["cross-device link", "crossesdevices"];

/// How a program ended, in words.
pub fn describe_status(status: Status) -> String {
    match status {
        Status::Exited(code) if Some(code) == os::ABORT_EXIT_CODE => {
            format!(
                "exited with code {code} (as after a failed assertion or an uncaught exception)"
            )
        }
        Status::Exited(code) => format!("exited with code {code}"),
        Status::Crashed(crash) => match crash.kind.explanation() {
            Some(explanation) => format!("{crash} ({explanation})"),
            None => crash.to_string(),
        },
    }
}

/// After a failure, which a full disk may have caused.
pub fn ensure_room(folder: &Path) -> Result<()> {
    ensure!(os::has_room(folder), "No space left on the disk that holds {}", folder.display());
    Ok(())
}

/// After a crash, which the kernel may have caused for a limit that the judge inherited.
pub fn ensure_no_ulimit(crash: CrashKind, limits: &Limits) -> Result<()> {
    if let Some(limit) = os::lower_inherited_limit(crash, limits) {
        bail!("the program was ended by `{limit}`, which is lower here than its own limit");
    }
    Ok(())
}

/// What to add to a failure's message: a further line if the sandbox is the likely cause, or nothing.
pub fn sandbox_hint(program: &Program, run: &Captured) -> String {
    let mode = program.confinement.mode;
    if mode == Sandbox::Off || !os::HAS_SANDBOX {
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
        || said.split(|byte| !byte.is_ascii_alphanumeric()).any(|word| ERROR_CODES.contains(&word));
    if CROSS_DEVICE.iter().any(is_said) && has_early_landlock(mode) {
        "\nthe sandbox is the likely cause: before Linux 5.19, it cannot let a file be renamed or \
         linked into another folder. Copy the file, or try --sandbox off"
            .into()
    } else if !is_refused {
        String::new()
    } else if is_said(&FORK_SERVER) {
        "\nthe sandbox refuses the socket of Python's fork server; call \
         multiprocessing.set_start_method(\"fork\") first, or try --sandbox off"
            .into()
    } else {
        format!("\n{}", mode.advice())
    }
}

fn has_early_landlock(mode: Sandbox) -> bool {
    let gaps = os::enforcement(mode).gaps;
    gaps.contains(&Gap::Truncation) && !gaps.contains(&Gap::Files)
}
