//! What these tests need besides `common`: scripts, terminals and Linux's own programs.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::Command;
use std::sync::LazyLock;
use std::time::{Duration, SystemTime};

use landlock::{CompatLevel, Compatible, Ruleset, RulesetAttr, Scope};
use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};
use tempfile::TempDir;

pub use crate::common::*;

pub const IS_POSIX: bool = cfg!(feature = "posix-backend");

pub static PUPPET: LazyLock<String> = LazyLock::new(|| built("puppet"));
pub static PROBE: LazyLock<String> = LazyLock::new(|| built("probe"));
#[cfg(not(feature = "posix-backend"))]
pub static SHARER: LazyLock<String> = LazyLock::new(|| built("sharer"));

/// `tests/programs/NAME.rs`, built.
fn built(name: &str) -> String {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/programs/{name}.rs"));
    let binary = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    let modified = |path: &Path| path.metadata().and_then(|it| it.modified()).ok();
    if modified(&binary) < modified(&source) {
        // Built aside and renamed, because test processes may race to build it.
        let folder = TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
        let draft = folder.path().join(name);
        let mut rustc = Command::new("rustc");
        rustc.args(["--edition", "2024", "-O", "-o"]).arg(&draft).arg(&source);
        assert!(rustc.status().unwrap().success());
        fs::rename(draft, &binary).unwrap();
    }
    binary.to_str().unwrap().to_owned()
}

impl TestDir {
    pub fn write_executable(&self, name: &str, bytes: impl AsRef<[u8]>) -> &Self {
        self.write(name, bytes);
        fs::set_permissions(self.path(name), fs::Permissions::from_mode(0o755)).unwrap();
        self
    }

    /// A shell script.
    pub fn script(&self, name: &str, body: &str) -> &Self {
        self.write_executable(name, format!("#!/bin/sh\n{body}\n"))
    }

    /// Makes a file look as if it had been edited after all the others.
    pub fn postdate(&self, name: &str) -> &Self {
        let later = SystemTime::now() + Duration::from_hours(1);
        fs::File::open(self.path(name)).unwrap().set_modified(later).unwrap();
        self
    }

    /// Runs the command that was printed after `label`, as a user who pastes it would.
    pub fn follow(&self, printed: &Judged, label: &str, stdin: &str) -> Judged {
        self.shell(printed.command(label), stdin)
    }

    /// Judges the puppet on `tests/`.
    pub fn puppet(&self, flags: &[&str]) -> Judged {
        self.judge(&puppet_args(flags))
    }

    /// A word that no other test has in a command line.
    pub fn label(&self) -> String {
        format!("label {}", self.path("").display())
    }

    /// The number of live processes that carry [`Self::label`].
    pub fn labelled_processes(&self) -> usize {
        let label = self.label();
        let command_lines = fs::read_dir("/proc").unwrap().flatten();
        command_lines
            .filter_map(|entry| fs::read(entry.path().join("cmdline")).ok())
            .filter(|line| line.split(|&byte| byte == 0).any(|word| word == label.as_bytes()))
            .count()
    }
}

/// A new terminal: the user's side, and the program's.
pub fn open_terminal() -> (fs::File, fs::File) {
    let user = openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC).unwrap();
    grantpt(&user).and_then(|()| unlockpt(&user)).unwrap();
    let name = ptsname(&user, Vec::new()).unwrap();
    let program = fs::File::options().read(true).write(true).open(name.to_str().unwrap());
    (user.into(), program.unwrap())
}

pub fn puppet_args<'a>(flags: &[&'a str]) -> Vec<&'a str> {
    [&["test", "--solution", PUPPET.as_str(), "--tests", "tests"], flags].concat()
}

/// Whether this kernel can enforce the whole sandbox.
pub fn has_sandbox() -> bool {
    if !has_linux_back_end("the sandbox") {
        return false;
    }
    let probe = Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
    is_available("Landlock of Linux 6.12", probe.scope(Scope::Signal).is_ok())
}

/// Whether to test a `promise` that the POSIX back end does not make. If not, the test says so.
pub fn has_linux_back_end(promise: &str) -> bool {
    if IS_POSIX {
        say_skipped(&format!("only Linux's back end has {promise}"));
    }
    !IS_POSIX
}

/// The puppet's furthest way to part from a child that must still be ended once it is an orphan.
pub fn detaching_command() -> &'static str {
    if has_linux_back_end("a hold on orphans in other sessions") { "daemon" } else { "regroup" }
}
