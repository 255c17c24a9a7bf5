//! How macOS describes its processes and files. `libproc` has no safe wrapper.

#![allow(unsafe_code)]

use std::ffi::{OsStr, c_int, c_void};
use std::mem::MaybeUninit;
use std::os::fd::{AsRawFd, BorrowedFd};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::Duration;
use std::{env, io};

use rustix::process::Pid;
use rustix::time::{ClockId, clock_gettime};

use crate::Size;
use crate::os::types::Activity;

/// How a file of machine code starts: 64-bit Mach-O, or two or three of them in one file. A Java
/// class starts like the latter, but goes on with a higher number.
pub const NATIVE_MAGICS: &[&[u8]] =
    &[b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe\0\0\0\x02", b"\xca\xfe\xba\xbe\0\0\0\x03"];
/// The bytes in a unit of `ru_maxrss`.
pub const PEAK_MEMORY_UNIT: u64 = 1;
pub const WAIT_FLAGS: i32 = 0;
/// `OPEN_MAX`. The hard limit is usually infinite, but `setrlimit` may refuse more than this.
pub const MOST_OPEN_FILES: Option<u64> = Some(10_240);

pub fn own_executable() -> io::Result<PathBuf> {
    env::current_exe()
}

/// A path to wherever one of our standard streams leads. Those in `/dev/fd` are no links here.
pub fn stream_path(stream: BorrowedFd) -> PathBuf {
    let file = rustix::fs::getpath(stream).map(|path| OsStr::from_bytes(path.as_bytes()).into());
    file.unwrap_or_else(|_| format!("/dev/fd/{}", stream.as_raw_fd()).into())
}

/// The time of change that a file would get now, at the least. Files are stamped in microseconds.
pub fn file_clock() -> (i64, i64) {
    let now = clock_gettime(ClockId::Realtime);
    (now.tv_sec, now.tv_nsec - now.tv_nsec % 1000)
}

pub fn is_on_noexec_mount(path: &Path) -> bool {
    rustix::fs::statfs(path).is_ok_and(|mount| mount.f_flags & libc::MNT_NOEXEC as u32 != 0)
}

pub struct Process {
    pub pid: Pid,
    pub parent: Pid,
    pub is_zombie: bool,
    /// Its own, and that of the children that it has waited for.
    pub cpu: Duration,
    pub own_cpu: Duration,
    pub resident: Size,
    pub address_space: Size,
    pub threads: usize,
    pub is_runnable: bool,
    /// `libproc` does not tell, so such children are charged only what a sample shows.
    pub ignores_children: bool,
    footprint: Size,
}

pub fn all_pids() -> impl Iterator<Item = Pid> {
    // SAFETY: the call writes no more bytes than it is told.
    list(|buffer, size| unsafe { libc::proc_listallpids(buffer, size) }).into_iter()
}

pub fn children(parent: Pid) -> Vec<Pid> {
    // SAFETY: the call writes no more bytes than it is told.
    list(|buffer, size| unsafe { libc::proc_listchildpids(parent.as_raw_pid(), buffer, size) })
}

impl Process {
    pub fn read(pid: Pid) -> Option<Self> {
        // SAFETY: each structure is the one of its flavour, and holds only numbers.
        let (bsd, task) = unsafe {
            let bsd: libc::proc_bsdinfo = info(pid, libc::PROC_PIDTBSDINFO)?;
            (bsd, info::<libc::proc_taskinfo>(pid, libc::PROC_PIDTASKINFO))
        };
        let mut usage = MaybeUninit::<libc::rusage_info_v2>::zeroed();
        // SAFETY: the call fills in the structure of this version, or leaves its zeros.
        let usage = unsafe {
            libc::proc_pid_rusage(
                pid.as_raw_pid(),
                libc::RUSAGE_INFO_V2,
                usage.as_mut_ptr().cast(),
            );
            usage.assume_init()
        };
        let own_cpu = from_ticks(usage.ri_user_time + usage.ri_system_time);
        let is_zombie = bsd.pbi_status == libc::SZOMB;
        let footprint = Size(if is_zombie { 0 } else { usage.ri_phys_footprint });
        Some(Self {
            pid,
            parent: Pid::from_raw(bsd.pbi_ppid as i32)?,
            is_zombie,
            cpu: own_cpu + from_ticks(usage.ri_child_user_time + usage.ri_child_system_time),
            own_cpu,
            // Pages that the system has compressed are only in the footprint.
            resident: Size(task.map_or(0, |task| task.pti_resident_size)).max(footprint),
            address_space: Size(task.map_or(0, |task| task.pti_virtual_size)),
            threads: task.map_or(0, |task| task.pti_threadnum as usize),
            is_runnable: task.is_some_and(|task| task.pti_numrunning > 0),
            ignores_children: false,
            footprint,
        })
    }

    /// That of its busiest thread. `None` if it has no thread left.
    pub fn activity(&self) -> Option<Activity> {
        (self.threads > 0).then_some(if self.is_runnable {
            Activity::Busy
        } else {
            Activity::Asleep
        })
    }

    /// Its memory without the libraries that it shares.
    pub fn proportional_memory(&self) -> Size {
        self.footprint
    }

    /// `libproc` does not tell, so a full stack is reported as full memory.
    #[allow(clippy::unused_self, reason = "the launcher calls it on either host")]
    pub fn stack(&self) -> Size {
        Size(0)
    }
}

/// Both of `libproc`'s lists take their room in bytes, and return a number of processes.
fn list(call: impl Fn(*mut c_void, c_int) -> c_int) -> Vec<Pid> {
    let mut pids: Vec<libc::pid_t> = vec![0; 1024];
    loop {
        let count = call(pids.as_mut_ptr().cast(), size_of_val(&*pids) as c_int).max(0) as usize;
        if count < pids.len() {
            return pids.into_iter().take(count).filter_map(Pid::from_raw).collect();
        }
        pids.resize(count * 2, 0);
    }
}

/// # Safety
///
/// `T` must be the structure of `flavour`, and any bytes must be valid for it.
unsafe fn info<T>(pid: Pid, flavour: c_int) -> Option<T> {
    /// As the argument of `PROC_PIDTBSDINFO`. `PROC_PIDTASKINFO` has none.
    const ZOMBIES_TOO: u64 = 1;
    let (mut info, size) = (MaybeUninit::<T>::zeroed(), size_of::<T>() as c_int);
    // SAFETY: the call writes at most `size` bytes, and the caller vouches for them.
    unsafe {
        let written = libc::proc_pidinfo(
            pid.as_raw_pid(),
            flavour,
            ZOMBIES_TOO,
            info.as_mut_ptr().cast(),
            size,
        );
        (written == size).then(|| info.assume_init())
    }
}

/// A tick is a nanosecond on Intel, and about 42 on Apple silicon.
#[allow(deprecated, reason = "`libc` points to another crate, for the same call")]
fn from_ticks(ticks: u64) -> Duration {
    static TIMEBASE: LazyLock<(u128, u128)> = LazyLock::new(|| {
        let mut timebase = libc::mach_timebase_info { numer: 1, denom: 1 };
        // SAFETY: the pointer is valid for writing.
        unsafe { libc::mach_timebase_info(&raw mut timebase) };
        (timebase.numer.into(), timebase.denom.into())
    });
    Duration::from_nanos((u128::from(ticks) * TIMEBASE.0 / TIMEBASE.1) as u64)
}
