//! A job object: the processes of one program, which none of them can leave.

#![allow(unsafe_code)]

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::os::windows::io::{AsRawHandle, HandleOrNull, OwnedHandle, RawHandle};
use std::ptr::{null, null_mut};
use std::time::{Duration, Instant};
use std::{io, thread};

use windows_sys::Win32::Foundation::{FALSE, FILETIME, WAIT_TIMEOUT};
use windows_sys::Win32::System::JobObjects::{
    CreateJobObjectW, IsProcessInJob, JOB_OBJECT_LIMIT_ACTIVE_PROCESS,
    JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION, JOB_OBJECT_LIMIT_JOB_MEMORY,
    JOB_OBJECT_LIMIT_JOB_TIME, JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE,
    JOBOBJECT_BASIC_ACCOUNTING_INFORMATION, JOBOBJECT_EXTENDED_LIMIT_INFORMATION,
    JobObjectBasicAccountingInformation, JobObjectBasicProcessIdList,
    JobObjectExtendedLimitInformation, QueryInformationJobObject, SetInformationJobObject,
    TerminateJobObject,
};
use windows_sys::Win32::System::ProcessStatus::{K32GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::Threading::{
    GetExitCodeProcess, GetThreadTimes, OpenProcess, PROCESS_QUERY_INFORMATION,
    PROCESS_SYNCHRONIZE, PROCESS_VM_READ, WaitForSingleObject,
};

use super::meter::Reading;
use crate::os::windows::win32::{TICK_NANOSECONDS, check, duration, ticks};
use crate::{Limits, Size};

/// Windows limits the memory that is promised, not that which is used. A large array that is
/// mostly untouched must not fail here, when it passes on a judge.
const UNTOUCHED_MEMORY: Size = Size::mib(4096);
/// More than any `Limits` allow.
const MOST_LISTED: usize = 1024;
/// A process can be stuck in a driver.
const LONGEST_ENDING: Duration = Duration::from_secs(5);
const EXIT_CODE_WHEN_ENDED: u32 = 1;

/// Dropping it ends its processes.
pub struct JobObject {
    handle: OwnedHandle,
    /// Those of the last reading. An open handle keeps an id from being given out again.
    members: HashMap<usize, Process>,
}

pub struct Process(pub OwnedHandle);

/// The process that was started in a job.
pub struct Spawned {
    pub process: Process,
    pub main_thread: OwnedHandle,
}

/// `JOBOBJECT_BASIC_PROCESS_ID_LIST`, with room.
#[repr(C)]
struct IdList {
    assigned: u32,
    listed: u32,
    ids: [usize; MOST_LISTED],
}

impl JobObject {
    /// Its own limits are a backstop: the monitor ends a program first, and knows why.
    pub fn new(limits: &Limits) -> io::Result<Self> {
        // SAFETY: null asks for no name and the usual rights, and the new handle has no other owner.
        let handle = unsafe { own(CreateJobObjectW(null(), null())) }?;
        let mut wanted = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
        let memory = limits.memory.0.saturating_add(UNTOUCHED_MEMORY.0);
        wanted.JobMemoryLimit = memory.try_into().unwrap_or(usize::MAX);
        let basic = &mut wanted.BasicLimitInformation;
        basic.PerJobUserTimeLimit =
            (limits.cpu_backstop().as_nanos() / u128::from(TICK_NANOSECONDS)) as i64;
        basic.ActiveProcessLimit = limits.processes as u32 + 1;
        basic.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
            | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION
            | JOB_OBJECT_LIMIT_JOB_TIME
            | JOB_OBJECT_LIMIT_JOB_MEMORY
            | JOB_OBJECT_LIMIT_ACTIVE_PROCESS;
        // SAFETY: the structure is the one of its class, and comes with its size.
        check(unsafe {
            SetInformationJobObject(
                handle.as_raw_handle(),
                JobObjectExtendedLimitInformation,
                (&raw const wanted).cast(),
                size_of_val(&wanted) as u32,
            )
        })?;
        Ok(Self { handle, members: HashMap::new() })
    }

    pub fn raw(&self) -> RawHandle {
        self.handle.as_raw_handle()
    }

    pub fn reading(&mut self, main: &Spawned) -> io::Result<Reading> {
        let mut accounts = JOBOBJECT_BASIC_ACCOUNTING_INFORMATION::default();
        // SAFETY: the structure is the one of its class.
        unsafe { self.query(JobObjectBasicAccountingInformation, &mut accounts) }?;
        let ids = self.open_members()?;
        let mut reading = Reading {
            job_cpu: duration(accounts.TotalUserTime + accounts.TotalKernelTime),
            main_thread_cpu: thread_cpu(&main.main_thread),
            resident: Size(0),
            highest_peak: Size(main.process.memory().PeakWorkingSetSize as u64),
            processes: ids.len(),
        };
        for (id, process) in &self.members {
            let memory = process.memory();
            reading.highest_peak = reading.highest_peak.max(Size(memory.PeakWorkingSetSize as u64));
            reading.resident.0 += if ids.contains(id) { memory.WorkingSetSize as u64 } else { 0 };
        }
        self.members.retain(|id, _| ids.contains(id));
        Ok(reading)
    }

    /// Returns when they have closed their files.
    pub fn end_everything(&mut self) -> io::Result<()> {
        let deadline = Instant::now() + LONGEST_ENDING;
        while !self.open_members()?.is_empty() && Instant::now() < deadline {
            // SAFETY: the handle is open.
            check(unsafe { TerminateJobObject(self.raw(), EXIT_CODE_WHEN_ENDED) })?;
            for process in self.members.values() {
                process.wait(deadline.saturating_duration_since(Instant::now()));
            }
            thread::yield_now();
        }
        Ok(())
    }

    /// Returns the ids of the living ones.
    fn open_members(&mut self) -> io::Result<Vec<usize>> {
        let mut list = IdList { assigned: 0, listed: 0, ids: [0; MOST_LISTED] };
        // SAFETY: the structure is the one of its class.
        unsafe { self.query(JobObjectBasicProcessIdList, &mut list) }?;
        let (ids, job) = (&list.ids[..list.listed as usize], self.raw());
        for &id in ids {
            if let Entry::Vacant(place) = self.members.entry(id)
                && let Some(process) = Process::open(id as u32, job)
            {
                place.insert(process);
            }
        }
        Ok(ids.into())
    }

    /// # Safety
    ///
    /// `T` must be the structure of `class`.
    unsafe fn query<T>(&self, class: i32, answer: &mut T) -> io::Result<()> {
        let (answer, size) = (std::ptr::from_mut(answer).cast(), size_of::<T>() as u32);
        // SAFETY: the call writes at most `size` bytes, and the caller vouches for them.
        check(unsafe { QueryInformationJobObject(self.raw(), class, answer, size, null_mut()) })
    }
}

impl Process {
    /// `None` if it has gone, and its id may be another's. The handle has no right to end it.
    fn open(id: u32, job: RawHandle) -> Option<Self> {
        let rights = PROCESS_QUERY_INFORMATION | PROCESS_VM_READ | PROCESS_SYNCHRONIZE;
        // SAFETY: the new handle has no other owner.
        let handle = unsafe { own(OpenProcess(rights, FALSE, id)) }.ok()?;
        let mut is_member = FALSE;
        // SAFETY: both handles are open, and the pointer is valid for writing.
        unsafe { IsProcessInJob(handle.as_raw_handle(), job, &raw mut is_member) };
        (is_member != FALSE).then_some(Self(handle))
    }

    /// Whether it has ended.
    pub fn wait(&self, timeout: Duration) -> bool {
        let timeout = timeout.as_millis() as u32;
        // SAFETY: the handle is open.
        unsafe { WaitForSingleObject(self.0.as_raw_handle(), timeout) != WAIT_TIMEOUT }
    }

    pub fn exit_code(&self) -> io::Result<i32> {
        let mut code = 0;
        // SAFETY: the handle is open, and the pointer is valid for writing.
        check(unsafe { GetExitCodeProcess(self.0.as_raw_handle(), &raw mut code) })?;
        Ok(code as i32)
    }

    fn memory(&self) -> PROCESS_MEMORY_COUNTERS {
        let mut counters = PROCESS_MEMORY_COUNTERS::default();
        let size = size_of_val(&counters) as u32;
        // SAFETY: the call fills in the structure, or leaves its zeros.
        unsafe { K32GetProcessMemoryInfo(self.0.as_raw_handle(), &raw mut counters, size) };
        counters
    }
}

fn thread_cpu(thread: &OwnedHandle) -> Duration {
    let mut times = [FILETIME::default(); 4];
    let [created, ended, kernel, user] = &mut times;
    // SAFETY: the call fills in the four times, or leaves their zeros.
    unsafe { GetThreadTimes(thread.as_raw_handle(), created, ended, kernel, user) };
    duration(ticks(*kernel) + ticks(*user))
}

/// # Safety
///
/// `handle` must be null after a failure, or else open and without an owner.
unsafe fn own(handle: RawHandle) -> io::Result<OwnedHandle> {
    // SAFETY: the caller vouches for it.
    let handle = unsafe { HandleOrNull::from_raw_handle(handle) };
    handle.try_into().map_err(|_| io::Error::last_os_error())
}
