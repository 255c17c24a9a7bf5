//! How Linux describes its processes and files.

use std::io::Read;
use std::ops::RangeInclusive;
use std::os::fd::{AsRawFd, BorrowedFd};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::Duration;
use std::{fs, io};

use rustix::fs::StatVfsMountFlags;
use rustix::param::{clock_ticks_per_second, page_size};
use rustix::process::Pid;
use rustix::time::{ClockId, clock_gettime};

use crate::Size;
use crate::os::types::Activity;

/// How a file of machine code starts.
pub const NATIVE_MAGICS: &[&[u8]] = &[b"\x7fELF"];
/// The bytes in a unit of `ru_maxrss`.
pub const PEAK_MEMORY_UNIT: u64 = 1024;
/// So that `wait4` takes a child of any kind.
pub const WAIT_FLAGS: i32 = libc::__WALL;
/// The hard limit on open files is the only one.
pub const MOST_OPEN_FILES: Option<u64> = None;

/// This path still works after a rebuild has replaced the binary.
#[allow(clippy::unnecessary_wraps, reason = "it can fail on other hosts")]
pub fn own_executable() -> io::Result<PathBuf> {
    Ok("/proc/self/exe".into())
}

/// A path to wherever one of our standard streams leads.
pub fn stream_path(stream: BorrowedFd) -> PathBuf {
    format!("/proc/self/fd/{}", stream.as_raw_fd()).into()
}

/// The time of change that a file would get now, at the least. It lags behind the system's clock.
pub fn file_clock() -> (i64, i64) {
    let now = clock_gettime(ClockId::RealtimeCoarse);
    (now.tv_sec, now.tv_nsec)
}

pub fn is_on_noexec_mount(path: &Path) -> bool {
    rustix::fs::statvfs(path).is_ok_and(|mount| mount.f_flag.contains(StatVfsMountFlags::NOEXEC))
}

pub struct Process {
    pub pid: Pid,
    pub parent: Pid,
    #[cfg(backend = "linux")]
    pub session: Option<Pid>,
    pub is_zombie: bool,
    /// Its own, and that of the children that it has waited for.
    pub cpu: Duration,
    pub own_cpu: Duration,
    pub resident: Size,
    pub address_space: Size,
    pub threads: usize,
    pub is_runnable: bool,
    /// The kernel then reaps its children, and adds their time to nobody's.
    pub ignores_children: bool,
    /// The folder in `/proc` that shows its memory.
    pub folder: String,
}

pub fn children(parent: Pid) -> Vec<Pid> {
    children_of_threads(parent, numbered_entries(&format!("/proc/{parent}/task")))
}

fn children_of_threads(parent: Pid, threads: impl Iterator<Item = Pid>) -> Vec<Pid> {
    /// A kernel can be built without them.
    static HAS_LISTS: LazyLock<bool> =
        LazyLock::new(|| Path::new("/proc/thread-self/children").exists());
    if !*HAS_LISTS {
        let is_child =
            |pid: &Pid| Process::read(*pid).is_some_and(|process| process.parent == parent);
        return all_pids().filter(is_child).collect();
    }
    let mut children = Vec::new();
    for thread in threads {
        let list = read(&format!("/proc/{parent}/task/{thread}/children")).unwrap_or_default();
        children.extend(String::from_utf8_lossy(&list).split_whitespace().filter_map(parse_pid));
    }
    children
}

pub fn all_pids() -> impl Iterator<Item = Pid> {
    numbered_entries("/proc")
}

impl Process {
    pub fn read(pid: Pid) -> Option<Self> {
        let process = Self::read_from(pid, format!("/proc/{pid}"))?;
        if !process.is_zombie {
            return Some(process);
        }
        // A process whose main thread has ended looks dead and empty, but its other threads go on.
        let mut threads =
            numbered_entries(&format!("/proc/{pid}/task")).filter(|&thread| thread != pid);
        let living = threads.find_map(|thread| Self::read_from(pid, format!("/proc/{thread}")));
        living.or(Some(process))
    }

    fn read_from(pid: Pid, folder: String) -> Option<Self> {
        let stat = read(&format!("{folder}/stat"))?;
        // The process chooses its own name, which may hold brackets, spaces and any byte.
        let after_name = str::from_utf8(&stat[memchr::memrchr(b')', &stat)? + 1..]).ok()?;
        let fields: Vec<&str> = after_name.split_whitespace().collect();
        // Fields are numbered as in proc(5).
        let field = |number: usize| fields.get(number - 3).copied();
        let value = |number: usize| field(number)?.parse::<u64>().ok();
        let time = |numbers: RangeInclusive<usize>| {
            let ticks = numbers.map(value).sum::<Option<u64>>()?;
            Some(Duration::from_millis(ticks * 1000 / clock_ticks_per_second()))
        };
        Some(Self {
            pid,
            parent: parse_pid(field(4)?)?,
            #[cfg(backend = "linux")]
            session: parse_pid(field(6)?),
            is_zombie: field(3)? == "Z",
            cpu: time(14..=17)?,
            own_cpu: time(14..=15)?,
            resident: Size(value(24)? * page_size() as u64),
            address_space: Size(value(23)?),
            threads: value(20)? as usize,
            is_runnable: field(3)? == "R",
            ignores_children: value(33)? & 1 << (libc::SIGCHLD - 1) != 0,
            folder,
        })
    }

    #[cfg(backend = "linux")]
    pub fn children(&self) -> Vec<Pid> {
        match self.threads {
            1 => children_of_threads(self.pid, [self.pid].into_iter()),
            _ => children(self.pid),
        }
    }

    /// That of its busiest thread. `None` if it has gone.
    pub fn activity(&self) -> Option<Activity> {
        let of_thread = |folder: String| {
            let state = read(&format!("{folder}/stat"))
                .and_then(|stat| stat.get(memchr::memrchr(b')', &stat)? + 2).copied());
            let waits_in = || fs::read_to_string(format!("{folder}/wchan")).unwrap_or_default();
            match state {
                Some(b'S') if waits_in().contains("pipe_read") => Activity::Reading,
                Some(b'S') if waits_in().contains("nanosleep") => Activity::Pausing,
                Some(b'S' | b'T' | b'Z') => Activity::Asleep,
                _ => Activity::Busy,
            }
        };
        let threads = format!("/proc/{}/task", self.pid);
        numbered_entries(&threads).map(|thread| of_thread(format!("{threads}/{thread}"))).max()
    }

    /// Resident memory, with each shared page split between the processes that share it.
    pub fn proportional_memory(&self) -> Size {
        self.size_in("smaps_rollup", "Pss:")
            .or_else(|| self.size_in("status", "RssAnon:"))
            .unwrap_or_default()
    }

    /// The part that is in use: Ruby stretches its stack to the limit as it starts.
    pub fn stack(&self) -> Size {
        // Read first, as the process may be about to crash.
        let extent = self.size_in("status", "VmStk:").unwrap_or_default();
        let maps = fs::read(format!("{}/smaps", self.folder)).unwrap_or_default();
        let maps = String::from_utf8_lossy(&maps);
        maps.split_once(" [stack]\n")
            .and_then(|(_, rows)| size_after(rows, "Rss:"))
            .unwrap_or(extent)
    }

    fn size_in(&self, file: &str, label: &str) -> Option<Size> {
        let table = read(&format!("{}/{file}", self.folder))?;
        size_after(&String::from_utf8_lossy(&table), label)
    }
}

/// The kernel's files have no size, so `fs::read` would take seven calls where this takes two.
fn read(path: &str) -> Option<Vec<u8>> {
    let mut text = Vec::with_capacity(2048);
    fs::File::open(path).ok()?.take(u64::MAX).read_to_end(&mut text).ok()?;
    Some(text)
}

fn size_after(table: &str, label: &str) -> Option<Size> {
    let row = table.lines().find_map(|row| row.strip_prefix(label))?;
    Some(Size(row.split_whitespace().next()?.parse::<u64>().ok()? * 1024))
}

fn numbered_entries(folder: &str) -> impl Iterator<Item = Pid> + use<> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.filter_map(|entry| parse_pid(entry.file_name().to_str()?))
}

fn parse_pid(digits: &str) -> Option<Pid> {
    Pid::from_raw(digits.parse().ok().filter(|&number| number > 0)?)
}
