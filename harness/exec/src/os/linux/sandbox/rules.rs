//! The Landlock rules: what a program may write and read, and whom it may signal and trace.

use std::fs;
use std::io;
use std::os::fd::OwnedFd;
use std::path::{Path, PathBuf};

use landlock::{
    ABI, Access, AccessFs, BitFlags, CompatLevel, Compatible, PathBeneath, Ruleset, RulesetAttr,
    RulesetCreatedAttr, Scope,
};
use rustix::fs::{Mode, OFlags};
use rustix::io::Errno;
use rustix::process::{Resource, getrlimit};

use crate::os::unix::paths::install_folders;
use crate::{Confinement, Gap, Sandbox};

const SINKS: &[&str] = &["/dev/null", "/dev/zero", "/dev/full"];

/// Those that a launcher needs for its other work, files in memory included.
const RESERVED_DESCRIPTORS: u64 = 512;

/// Landlock keeps a program from the memory, variables and files of other processes in `/proc`.
const SYSTEM: &[&str] = &[
    "/usr/share",
    "/nix/store",
    "/gnu/store",
    "/snap",
    // Debian's list of Haskell libraries.
    "/var/lib/ghc",
    "/proc",
    "/sys/devices/system",
    "/sys/fs/cgroup",
    "/sys/kernel/mm",
    "/dev/random",
    "/dev/urandom",
    "/etc/ssl/openssl.cnf",
];

/// How the names start of what runtimes read in `/etc`.
const SETTINGS: &[&str] = &[
    "ld.so.",
    "ld-musl",
    "alternatives",
    "localtime",
    "locale",
    "nsswitch.conf",
    "passwd",
    "group",
    "java",
    "python",
    "pypy",
    "crypto-policies",
    "clang",
    "mono",
    "fpc",
];

/// A ruleset for a child to apply to itself.
pub struct Rules {
    pub ruleset: OwnedFd,
    /// A rule holds for an inode. On 9p, which is WSL's `/mnt/c`, a path keeps its inode only while
    /// it is open.
    _open_paths: Vec<OwnedFd>,
}

/// What this kernel's Landlock cannot do.
pub fn gaps() -> Vec<Gap> {
    let probe = || Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
    if probe().scope(Scope::Signal).is_ok() {
        Vec::new()
    } else if probe().handle_access(AccessFs::Truncate).is_ok() {
        vec![Gap::Signals]
    } else if probe().handle_access(AccessFs::WriteFile).is_ok() {
        vec![Gap::Truncation, Gap::Signals]
    } else {
        vec![Gap::Files, Gap::Truncation, Gap::Signals]
    }
}

/// What every program may read under `strict`.
pub fn system_paths() -> Vec<PathBuf> {
    let installs =
        ["/", "/usr", "/usr/local"].iter().flat_map(|prefix| install_folders(prefix.as_ref()));
    let settings = fs::read_dir("/etc").into_iter().flatten().flatten().filter(|entry| {
        SETTINGS
            .iter()
            .any(|start| entry.file_name().as_encoded_bytes().starts_with(start.as_bytes()))
    });
    installs
        .chain(SYSTEM.iter().map(Into::into))
        .chain(settings.map(|entry| entry.path()))
        .collect()
}

/// `None` if the kernel has no Landlock.
pub fn for_program(confinement: &Confinement, scratch: &Path) -> io::Result<Option<Rules>> {
    let is_strict = confinement.mode == Sandbox::Strict;
    let reading = if is_strict { AccessFs::from_read(ABI::V3) } else { BitFlags::EMPTY };
    let handled = AccessFs::from_write(ABI::V3) | reading;
    let writing = handled & !(AccessFs::MakeChar | AccessFs::MakeBlock);
    let mut ruleset = (Ruleset::default().handle_access(handled))
        .and_then(|ruleset| ruleset.scope(Scope::from_all(ABI::V6)))
        .and_then(Ruleset::create)
        .map_err(io::Error::other)?;

    let system = if is_strict { system_paths() } else { Vec::new() };
    let reads = confinement.reads.iter().chain(&system).map(|path| (&**path, reading));
    let writes = confinement.writes.iter().map(PathBuf::as_path);
    let writes = writes.chain([scratch]).chain(SINKS.iter().map(Path::new));
    let descriptors = getrlimit(Resource::Nofile).current.unwrap_or(u64::MAX);
    let mut open_paths = Vec::new();
    // The system's paths come last, as they are the least likely to need a descriptor.
    for (path, access) in writes.map(|path| (path, writing)).chain(reads) {
        let place = match rustix::fs::open(path, OFlags::PATH | OFlags::CLOEXEC, Mode::empty()) {
            Err(Errno::NOENT | Errno::NOTDIR | Errno::ACCESS | Errno::LOOP) => continue,
            place => place?,
        };
        // For a file, the crate drops the rights that only folders have.
        ruleset = ruleset.add_rule(PathBeneath::new(&place, access)).map_err(io::Error::other)?;
        if open_paths.len() as u64 + RESERVED_DESCRIPTORS < descriptors {
            open_paths.push(place);
        }
    }
    Ok(Option::from(ruleset).map(|ruleset| Rules { ruleset, _open_paths: open_paths }))
}
