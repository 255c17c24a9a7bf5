//! Stand-ins for the files that the C library makes in shared folders, whatever `TMPDIR` says: those of
//! `tmpfile`, `shm_open` and `sem_open`. They belong to one run, and no disk holds them.

use std::collections::BTreeMap;
use std::ffi::{CStr, CString};
use std::fs::{File, Metadata};
use std::os::fd::{AsRawFd, OwnedFd};
use std::rc::Rc;

use rustix::fs::{MemfdFlags, Mode, OFlags, memfd_create};
use rustix::io::Errno;

/// Where glibc's `tmpfile` makes a file with no name.
const TEMPORARY_FOLDER: &CStr = c"/tmp";
/// How the paths start of shared memory and semaphores, and of musl's `tmpfile`.
const PREFIXES: &[&[u8]] = &[b"/dev/shm/", b"/tmp/tmpfile_"];
/// Each takes a descriptor, and the launcher must keep enough to measure the program.
const MOST_NAMES: u64 = 256;

/// Each call gives `None` or `false` for a path that is none of its business.
#[derive(Default)]
pub struct MemoryFiles(BTreeMap<CString, Rc<File>>);

impl MemoryFiles {
    pub fn open(&mut self, path: &CStr, flags: OFlags) -> Option<Result<OwnedFd, Errno>> {
        if flags.contains(OFlags::TMPFILE) {
            return (path == TEMPORARY_FOLDER).then(|| reopen(&new_file()?, flags));
        }
        match self.0.get(path) {
            Some(_) if flags.contains(OFlags::CREATE | OFlags::EXCL) => Some(Err(Errno::EXIST)),
            Some(file) => Some(reopen(file, flags)),
            None => (flags.contains(OFlags::CREATE) && is_stood_in_for(path)).then(|| {
                let file = Rc::new(new_file()?);
                self.name(path, Rc::clone(&file)).and_then(|()| reopen(&file, flags))
            }),
        }
    }

    pub fn link(&mut self, old: &CStr, new: &CStr) -> Option<Result<(), Errno>> {
        let file = Rc::clone(self.0.get(old)?);
        is_stood_in_for(new).then(|| self.name(new, file))
    }

    pub fn unlink(&mut self, path: &CStr) -> bool {
        self.0.remove(path).is_some()
    }

    pub fn metadata(&self) -> impl Iterator<Item = Metadata> {
        self.0.values().filter_map(|file| file.metadata().ok())
    }

    fn name(&mut self, path: &CStr, file: Rc<File>) -> Result<(), Errno> {
        let descriptors = rustix::process::getrlimit(rustix::process::Resource::Nofile).current;
        if self.0.contains_key(path) {
            return Err(Errno::EXIST);
        }
        if self.0.len() as u64 >= descriptors.map_or(MOST_NAMES, |all| MOST_NAMES.min(all / 4)) {
            return Err(Errno::PERM);
        }
        self.0.insert(path.into(), file);
        Ok(())
    }
}

fn is_stood_in_for(path: &CStr) -> bool {
    let name = PREFIXES.iter().find_map(|prefix| path.to_bytes().strip_prefix(*prefix));
    name.is_some_and(|name| !name.is_empty() && !name.contains(&b'/'))
}

fn new_file() -> Result<File, Errno> {
    Ok(memfd_create("shared", MemfdFlags::CLOEXEC)?.into())
}

/// A duplicate would share its position and its access mode with every other.
fn reopen(file: &File, flags: OFlags) -> Result<OwnedFd, Errno> {
    let kept = flags & (OFlags::RWMODE | OFlags::TRUNC | OFlags::APPEND);
    let path = format!("/proc/self/fd/{}", file.as_raw_fd());
    rustix::fs::open(path, kept | OFlags::CLOEXEC, Mode::empty())
}
