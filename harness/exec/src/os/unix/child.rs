//! Turns a new child of the launcher into a program. These calls have no safe wrapper.

#![allow(unsafe_code)]

use std::ffi::{CString, OsStr, c_char, c_int};
use std::mem::MaybeUninit;
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::{io, iter, ptr};

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

use crate::os::types::Job;

/// Made beforehand, because the child must not allocate.
pub struct Child<'a> {
    argv: Vec<*const c_char>,
    envp: Vec<*const c_char>,
    /// What those two point to.
    _strings: (Vec<CString>, &'a [CString]),
    folder: CString,
    streams: &'a [OwnedFd; 3],
    rlimits: [(Resource, u64); 5],
}

/// Parts this process from the user's terminal and signals. It must have one thread.
pub fn detach_launcher(last_signal: c_int) -> io::Result<()> {
    // Out of reach of the terminal's Ctrl-C, and with no terminal for a program to control.
    rustix::process::setsid()?;
    setrlimit(Resource::Core, Rlimit { current: Some(0), maximum: Some(0) })?;
    // Blocked, so that only its socket can end a launcher, and it always cleans up.
    mask_signals(libc::sigfillset);
    for signal in 1..=last_signal {
        // SAFETY: the default action runs no code of ours. Programs would inherit the shell's.
        unsafe { libc::signal(signal, libc::SIG_DFL) };
    }
    Ok(())
}

impl<'a> Child<'a> {
    pub fn new(
        Job { program, folder, limits, .. }: &Job,
        streams: &'a [OwnedFd; 3],
        environment: &'a [CString],
        most_tasks: u64,
    ) -> io::Result<Self> {
        let words =
            iter::once(program.path.as_os_str()).chain(program.args.iter().map(|arg| &**arg));
        let words = words.map(c_string).collect::<io::Result<Vec<_>>>()?;
        Ok(Self {
            argv: pointers(&words),
            envp: pointers(environment),
            _strings: (words, environment),
            folder: c_string(folder.as_os_str())?,
            streams,
            rlimits: [
                (Resource::Stack, limits.stack.0),
                // One byte more, so that going past the limit shows in the size.
                (Resource::Fsize, limits.file_size().0 + 1),
                (Resource::Cpu, limits.cpu_backstop().as_secs()),
                (Resource::Nofile, limits.open_files),
                (Resource::Nproc, most_tasks),
            ],
        })
    }

    /// Gives the calling process a group of its own, and the program's folder, limits and streams.
    pub fn set_up(&self) -> io::Result<()> {
        rustix::process::setpgid(None, None)?;
        rustix::process::chdir(self.folder.as_c_str())?;
        for (resource, wanted) in self.rlimits {
            let limit = Some(getrlimit(resource).maximum.map_or(wanted, |most| most.min(wanted)));
            // Programs that raise their own stack limit expect that to work.
            let maximum =
                if resource == Resource::Stack { getrlimit(resource).maximum } else { limit };
            setrlimit(resource, Rlimit { current: limit, maximum })?;
        }
        for (target, source) in (0..).zip(self.streams) {
            // SAFETY: the child has a descriptor table of its own, and the sources are all above 2.
            if unsafe { libc::dup2(source.as_raw_fd(), target) } < 0 {
                return Err(io::Error::last_os_error());
            }
        }
        Ok(())
    }

    /// Returns only if it fails.
    pub fn execute(&self) -> io::Error {
        mask_signals(libc::sigemptyset);
        // SAFETY: both arrays end in null and point to strings that `self` keeps alive.
        unsafe { libc::execve(self.argv[0], self.argv.as_ptr(), self.envp.as_ptr()) };
        io::Error::last_os_error()
    }
}

fn mask_signals(initialise: unsafe extern "C" fn(*mut libc::sigset_t) -> c_int) {
    let mut signals = MaybeUninit::uninit();
    // SAFETY: `initialise` is sigemptyset or sigfillset, which fills the set before it is read.
    unsafe {
        initialise(signals.as_mut_ptr());
        libc::sigprocmask(libc::SIG_SETMASK, signals.as_ptr(), ptr::null_mut());
    }
}

fn c_string(text: &OsStr) -> io::Result<CString> {
    Ok(CString::new(text.as_bytes())?)
}

fn pointers<'a>(strings: impl IntoIterator<Item = &'a CString>) -> Vec<*const c_char> {
    strings.into_iter().map(|string| string.as_ptr()).chain([ptr::null()]).collect()
}
