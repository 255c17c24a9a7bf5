//! Starts a program without copying the launcher. These calls have no safe wrapper.

#![allow(unsafe_code)]

use std::ffi::{CString, OsStr, c_char, c_int, c_void};
use std::mem::MaybeUninit;
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::sync::atomic::{AtomicI32, Ordering};
use std::{fs, io, iter, ptr};

use rustix::process::{Pid, Resource, Rlimit, Signal, getrlimit, setrlimit};
use rustix::thread::{CapabilitySet, remove_capability_from_bounding_set};

use super::isolation::Isolation;
use super::reap::reap;
use crate::os::types::Job;

const CHILD_STACK_SIZE: usize = 64 << 10;
const SPARE_TASKS: u64 = 8192;

pub struct Spawner {
    /// What the child runs on until it becomes the program. `u128` aligns it as the ABI asks.
    child_stack: Vec<u128>,
    /// A backstop for sampling. The kernel counts all of a user's threads against it, but not root's.
    most_tasks: u64,
}

/// All that the child needs. It shares our memory, so it must not allocate.
struct ChildSetup {
    argv: Vec<*const c_char>,
    envp: Vec<*const c_char>,
    folder: CString,
    streams: [c_int; 3],
    rlimits: [(Resource, u64); 5],
    ruleset: Option<c_int>,
    errno: AtomicI32,
}

impl Spawner {
    /// Makes this process fit to start programs. It must have one thread and own no descriptor.
    pub fn take_over_process() -> io::Result<Self> {
        // Out of reach of the terminal's Ctrl-C, and with no terminal for a program to control.
        rustix::process::setsid()?;
        rustix::process::set_child_subreaper(Some(rustix::process::getpid()))?;
        setrlimit(Resource::Core, Rlimit { current: Some(0), maximum: Some(0) })?;
        // Blocked, so that only its socket can end a launcher, and it always cleans up.
        mask_signals(libc::sigfillset);
        // SAFETY: the default action runs no code of ours, and nothing in this process owns a
        // descriptor above 2. Both calls drop what programs would inherit from the user's shell.
        unsafe {
            for signal in 1..=libc::SIGRTMAX() {
                libc::signal(signal, libc::SIG_DFL);
            }
            libc::syscall(libc::SYS_close_range, 3, u32::MAX, 0);
        }
        // Without this right, root too must keep to its resource limits.
        let _ = remove_capability_from_bounding_set(CapabilitySet::SYS_RESOURCE);
        let load = fs::read_to_string("/proc/loadavg").unwrap_or_default();
        let tasks = load.split([' ', '/']).nth(4).and_then(|count| count.parse::<u64>().ok());
        Ok(Self {
            child_stack: vec![0; CHILD_STACK_SIZE / size_of::<u128>()],
            most_tasks: tasks
                .filter(|&count| count > 0)
                .map_or(u64::MAX, |count| count + SPARE_TASKS),
        })
    }

    /// Starts `program` as the leader of a new process group.
    pub fn spawn(
        &mut self,
        Job { program, folder, limits, .. }: &Job,
        streams: &[OwnedFd; 3],
        isolation: &Isolation,
    ) -> io::Result<Pid> {
        let words =
            iter::once(program.path.as_os_str()).chain(program.args.iter().map(|arg| &**arg));
        let words = words.map(c_string).collect::<io::Result<Vec<_>>>()?;
        let setup = ChildSetup {
            argv: pointers(&words),
            envp: pointers(&isolation.environment),
            folder: c_string(folder.as_os_str())?,
            streams: streams.each_ref().map(AsRawFd::as_raw_fd),
            rlimits: [
                (Resource::Stack, limits.stack.0),
                // One byte more, so that going past the limit shows in the size.
                (Resource::Fsize, limits.file_size().0 + 1),
                // A backstop for the day when the launcher itself is killed.
                (Resource::Cpu, limits.cpu.as_secs() * 2 + 3),
                (Resource::Nofile, limits.open_files),
                (Resource::Nproc, self.most_tasks),
            ],
            ruleset: isolation.rules.as_ref().map(|rules| rules.ruleset.as_raw_fd()),
            errno: AtomicI32::new(0),
        };
        // SAFETY: CLONE_VFORK holds this, the only running thread, until the child has called execve or
        // exited, so `setup`, the strings that it points to and the stack outlive their use. No
        // signal handler is installed that could run on the child's stack.
        let pid = unsafe {
            libc::clone(
                child_main,
                self.child_stack.as_mut_ptr_range().end.cast(),
                libc::CLONE_VM | libc::CLONE_VFORK | libc::SIGCHLD,
                ptr::from_ref(&setup).cast_mut().cast(),
            )
        };
        let pid = Pid::from_raw(pid.max(0)).ok_or_else(io::Error::last_os_error)?;
        match setup.errno.load(Ordering::SeqCst) {
            0 => Ok(pid),
            errno => {
                reap(Some(pid), true)?;
                Err(io::Error::from_raw_os_error(errno))
            }
        }
    }
}

extern "C" fn child_main(setup: *mut c_void) -> c_int {
    // SAFETY: `spawn` passes a live `ChildSetup`, and waits while we use it.
    let setup = unsafe { &*setup.cast::<ChildSetup>() };
    let error = become_program(setup).err().and_then(|error| error.raw_os_error());
    setup.errno.store(error.unwrap_or(libc::EINVAL), Ordering::SeqCst);
    127
}

/// Returns only if it fails.
fn become_program(setup: &ChildSetup) -> io::Result<()> {
    rustix::process::setpgid(None, None)?;
    rustix::process::set_parent_process_death_signal(Some(Signal::KILL))?;
    rustix::process::chdir(setup.folder.as_c_str())?;
    for (resource, wanted) in setup.rlimits {
        let limit = Some(getrlimit(resource).maximum.map_or(wanted, |most| most.min(wanted)));
        // Programs that raise their own stack limit expect that to work.
        let maximum = if resource == Resource::Stack { getrlimit(resource).maximum } else { limit };
        setrlimit(resource, Rlimit { current: limit, maximum })?;
    }
    for (target, source) in (0..).zip(setup.streams) {
        // SAFETY: the child has a descriptor table of its own, and the sources are all above 2.
        if unsafe { libc::dup2(source, target) } < 0 {
            return Err(io::Error::last_os_error());
        }
    }
    if let Some(ruleset) = setup.ruleset {
        // SAFETY: the call takes no pointer.
        if unsafe { libc::syscall(libc::SYS_landlock_restrict_self, ruleset, 0) } < 0 {
            return Err(io::Error::last_os_error());
        }
    }
    mask_signals(libc::sigemptyset);
    // SAFETY: both arrays end in null and point to strings that `spawn` keeps alive.
    unsafe { libc::execve(setup.argv[0], setup.argv.as_ptr(), setup.envp.as_ptr()) };
    Err(io::Error::last_os_error())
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
