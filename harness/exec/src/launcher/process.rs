//! Starting and reaping processes: the calls that have no safe wrapper.

#![allow(unsafe_code)]

use std::ffi::{CString, OsStr, c_char, c_int, c_void};
use std::mem::MaybeUninit;
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::sync::atomic::{AtomicI32, Ordering};
use std::time::Duration;
use std::{fs, io, iter, ptr, slice};

use rustix::process::{Pid, Resource, Rlimit, Signal, getrlimit, setrlimit};
use rustix::thread::{CapabilitySet, remove_capability_from_bounding_set};

use super::cell::Cell;
use crate::wire::Order;
use crate::{Size, Status};

const CHILD_STACK_SIZE: usize = 64 << 10;
const SPARE_TASKS: u64 = 8192;

pub struct Spawner {
    /// What the child runs on until it becomes the program. `u128` aligns it as the ABI asks.
    child_stack: Vec<u128>,
    /// A backstop for sampling. The kernel counts all of a user's threads against it, but not root's.
    most_tasks: u64,
}

/// All that the child needs. It shares our memory, so it must not allocate.
struct Plan {
    argv: Vec<*const c_char>,
    envp: Vec<*const c_char>,
    folder: CString,
    streams: [c_int; 3],
    rlimits: [(Resource, u64); 5],
    ruleset: Option<c_int>,
    errno: AtomicI32,
}

/// What the kernel says of a child that has ended, and of the descendants that it waited for.
pub struct Reaped {
    pub status: Status,
    pub cpu: Duration,
    pub peak_memory: Size,
}

impl Spawner {
    /// Makes this process fit to start programs. It must have one thread and own no descriptor.
    pub fn take_over_process() -> io::Result<Self> {
        // Out of reach of the terminal's Ctrl-C, and with no terminal for a program to control.
        rustix::process::setsid()?;
        rustix::process::set_child_subreaper(Some(rustix::process::getpid()))?;
        setrlimit(Resource::Core, Rlimit { current: Some(0), maximum: Some(0) })?;
        // Blocked, so that only the link can end a launcher, and it always cleans up.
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
        Order { program, folder, limits, .. }: &Order,
        streams: &[OwnedFd; 3],
        cell: &Cell,
    ) -> io::Result<Pid> {
        let words = iter::once(program.path.as_os_str()).chain(program.args.iter().map(|a| &**a));
        let words = words.map(c_string).collect::<io::Result<Vec<_>>>()?;
        let plan = Plan {
            argv: pointers(&words),
            envp: pointers(&cell.environment),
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
            ruleset: cell.ruleset.as_ref().map(AsRawFd::as_raw_fd),
            errno: AtomicI32::new(0),
        };
        // SAFETY: CLONE_VFORK holds this, the only running thread, until the child has called execve or
        // exited, so `plan`, the strings that it points to and the stack outlive their use. No
        // signal handler is installed that could run on the child's stack.
        let pid = unsafe {
            libc::clone(
                child_main,
                self.child_stack.as_mut_ptr_range().end.cast(),
                libc::CLONE_VM | libc::CLONE_VFORK | libc::SIGCHLD,
                ptr::from_ref(&plan).cast_mut().cast(),
            )
        };
        let pid = Pid::from_raw(pid.max(0)).ok_or_else(io::Error::last_os_error)?;
        match plan.errno.load(Ordering::SeqCst) {
            0 => Ok(pid),
            errno => {
                reap(Some(pid), true)?;
                Err(io::Error::from_raw_os_error(errno))
            }
        }
    }
}

extern "C" fn child_main(plan: *mut c_void) -> c_int {
    // SAFETY: `spawn` passes a live `Plan`, and waits while we use it.
    let plan = unsafe { &*plan.cast::<Plan>() };
    let error = become_program(plan).err().and_then(|error| error.raw_os_error());
    plan.errno.store(error.unwrap_or(libc::EINVAL), Ordering::SeqCst);
    127
}

/// Returns only if it fails.
fn become_program(plan: &Plan) -> io::Result<()> {
    rustix::process::setpgid(None, None)?;
    rustix::process::set_parent_process_death_signal(Some(Signal::KILL))?;
    rustix::process::chdir(plan.folder.as_c_str())?;
    for (resource, wanted) in plan.rlimits {
        let limit = Some(getrlimit(resource).maximum.map_or(wanted, |most| most.min(wanted)));
        // Programs that raise their own stack limit expect that to work.
        let maximum = if resource == Resource::Stack { getrlimit(resource).maximum } else { limit };
        setrlimit(resource, Rlimit { current: limit, maximum })?;
    }
    for (target, source) in (0..).zip(plan.streams) {
        // SAFETY: the child has a descriptor table of its own, and the sources are all above 2.
        if unsafe { libc::dup2(source, target) } < 0 {
            return Err(io::Error::last_os_error());
        }
    }
    if let Some(ruleset) = plan.ruleset {
        // SAFETY: the call takes no pointer.
        if unsafe { libc::syscall(libc::SYS_landlock_restrict_self, ruleset, 0) } < 0 {
            return Err(io::Error::last_os_error());
        }
    }
    mask_signals(libc::sigemptyset);
    // SAFETY: both arrays end in null and point to strings that `spawn` keeps alive.
    unsafe { libc::execve(plan.argv[0], plan.argv.as_ptr(), plan.envp.as_ptr()) };
    Err(io::Error::last_os_error())
}

/// Collects one child, or any if `pid` is `None`. Without `block`, `None` means that it still runs.
pub fn reap(pid: Option<Pid>, block: bool) -> io::Result<Option<Reaped>> {
    let pid = pid.map_or(-1, |pid| pid.as_raw_nonzero().get());
    let flags = libc::__WALL | if block { 0 } else { libc::WNOHANG };
    let mut status = 0;
    let mut usage = MaybeUninit::<libc::rusage>::zeroed();
    // SAFETY: both pointers are valid for writing, and all zeros is a valid `rusage`.
    let (reaped, usage) = unsafe {
        (libc::wait4(pid, &raw mut status, flags, usage.as_mut_ptr()), usage.assume_init())
    };
    if reaped < 0 {
        return Err(io::Error::last_os_error());
    }
    let span = |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
    Ok((reaped > 0).then(|| Reaped {
        status: if libc::WIFSIGNALED(status) {
            Status::Crashed(libc::WTERMSIG(status).into())
        } else {
            Status::Exited(libc::WEXITSTATUS(status))
        },
        cpu: span(usage.ru_utime) + span(usage.ru_stime),
        peak_memory: Size(usage.ru_maxrss as u64 * 1024),
    }))
}

/// Lets go of the code that starting up has paged in, and forgets the peak that it made: a program's
/// peak memory starts from ours.
pub fn shed_memory() {
    unsafe extern "C" fn shed(object: *mut libc::dl_phdr_info, _: usize, _: *mut c_void) -> c_int {
        let page = rustix::param::page_size();
        // SAFETY: the loader passes a live description, with that many headers.
        let (base, headers) = unsafe {
            let object = &*object;
            (object.dlpi_addr, slice::from_raw_parts(object.dlpi_phdr, object.dlpi_phnum.into()))
        };
        for segment in
            headers.iter().filter(|it| it.p_type == libc::PT_LOAD && it.p_flags & libc::PF_W == 0)
        {
            let start = (base + segment.p_vaddr) as usize;
            let (first, end) = (start.next_multiple_of(page), start + segment.p_filesz as usize);
            let length = (end - end % page).saturating_sub(first);
            // SAFETY: these whole pages were never writable, so they are read again from their file.
            unsafe { libc::madvise(first as *mut c_void, length, libc::MADV_DONTNEED) };
        }
        0
    }
    // SAFETY: the callback ignores the null pointer.
    unsafe { libc::dl_iterate_phdr(Some(shed), ptr::null_mut()) };
    let _ = fs::write("/proc/self/clear_refs", "5");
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
