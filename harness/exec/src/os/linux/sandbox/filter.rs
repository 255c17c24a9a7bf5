//! The seccomp filter, for what Landlock does not cover.
//!
//! Compiling a filter costs the kernel as much as a tiny case does, so it is put on the thread that
//! starts programs, once, and they inherit it.

#![allow(unsafe_code)]

use std::collections::BTreeMap;
use std::ffi::{c_int, c_long, c_ulong};
use std::mem::offset_of;
use std::{env, io, ptr};

use seccompiler::{
    BackendError, BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition,
    SeccompFilter, SeccompRule, TargetArch, sock_filter,
};

/// Calls from this number on seem not to exist, so a new kernel opens no new door. Libraries fall
/// back on older calls. The number is the same on every architecture, and below those of x32.
const FIRST_UNKNOWN_CALL: u32 = 452;
/// `PTRACE_TRACEME` and `PRIO_PROCESS`, whose types differ between C libraries.
const TRACE_ME: u64 = 0;
const ONE_PROCESS: u64 = 0;

const REFUSED: &[c_long] = &[
    // The network, and local services such as a container daemon or a session bus.
    libc::SYS_socket,
    libc::SYS_connect,
    libc::SYS_bind,
    // Its operations pass no filter.
    libc::SYS_io_uring_setup,
    // What outlives a process, or is shared with the user's other processes.
    libc::SYS_shmget,
    libc::SYS_shmat,
    libc::SYS_shmctl,
    libc::SYS_semget,
    libc::SYS_semop,
    libc::SYS_semtimedop,
    libc::SYS_semctl,
    libc::SYS_msgget,
    libc::SYS_msgsnd,
    libc::SYS_msgrcv,
    libc::SYS_msgctl,
    libc::SYS_mq_open,
    libc::SYS_mq_unlink,
    libc::SYS_add_key,
    libc::SYS_request_key,
    libc::SYS_keyctl,
    // Ways to more rights, or to watch and slow down others.
    libc::SYS_unshare,
    libc::SYS_setns,
    libc::SYS_bpf,
    libc::SYS_perf_event_open,
    libc::SYS_userfaultfd,
    libc::SYS_fanotify_init,
    libc::SYS_syslog,
    libc::SYS_ioprio_set,
    libc::SYS_process_madvise,
];

/// They seem to be unsupported, which every program that copies files copes with.
const UNSUPPORTED: &[c_long] = &[
    // It could fill a disk between two samples.
    libc::SYS_fallocate,
    libc::SYS_setxattr,
    libc::SYS_lsetxattr,
    libc::SYS_fsetxattr,
    libc::SYS_removexattr,
    libc::SYS_lremovexattr,
    libc::SYS_fremovexattr,
];

/// They succeed and change nothing. A filter cannot tell whose file is meant, and a refusal would fail
/// a copy, a `touch` or a linker within the scratch folder.
const IGNORED: &[c_long] = &[
    // Mono calls it for its own threads, and would print a refusal into the program's output.
    libc::SYS_sched_setscheduler,
    libc::SYS_fchmod,
    libc::SYS_fchmodat,
    libc::SYS_fchown,
    libc::SYS_fchownat,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_chmod,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_chown,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_lchown,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_utime,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_utimes,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_futimesat,
];

/// Their first argument is a process, and 0 is the caller.
const ONLY_ON_ITSELF: &[c_long] = &[
    libc::SYS_prlimit64,
    libc::SYS_sched_setaffinity,
    libc::SYS_sched_setattr,
    libc::SYS_sched_setparam,
];

/// Landlock keeps these to a program's own processes. The leak sanitizer needs them.
const TRACING: &[c_long] = &[
    libc::SYS_ptrace,
    libc::SYS_process_vm_readv,
    libc::SYS_process_vm_writev,
    libc::SYS_pidfd_getfd,
];

/// Others set a file's flags, or type into the user's terminal.
const HARMLESS_IOCTLS: &[libc::Ioctl] = &[
    libc::TCGETS,
    libc::TCGETS2,
    libc::TIOCGWINSZ,
    libc::TIOCGPGRP,
    libc::FIONREAD,
    libc::FIONBIO,
    libc::FIOCLEX,
    libc::FIONCLEX,
    // For the launcher's own thread. No program has a listener to use them on.
    libc::SECCOMP_IOCTL_NOTIF_RECV,
    libc::SECCOMP_IOCTL_NOTIF_SEND,
    libc::SECCOMP_IOCTL_NOTIF_ADDFD,
];

pub fn is_supported() -> bool {
    // With no program to read, a kernel that has filters fails on the address.
    TargetArch::try_from(env::consts::ARCH).is_ok()
        && set_filter(ptr::null(), 0).is_err_and(|error| error.raw_os_error() == Some(libc::EFAULT))
}

/// For the calling thread, and all that it starts. What Landlock or the listener takes care of is left
/// to them.
pub fn apply_to_thread(has_landlock: bool, has_listener: bool) -> io::Result<()> {
    let mut program = refusals(has_landlock, has_listener).map_err(io::Error::other)?;
    // What is not refused goes on to the exceptions.
    for (distance, step) in (0..).zip(program.iter_mut().rev()) {
        if returns(step, libc::SECCOMP_RET_ALLOW) {
            (step.code, step.k) = ((libc::BPF_JMP | libc::BPF_JA) as u16, distance);
        }
    }
    program.extend(exceptions(has_listener));
    load(&program, 0).map(drop)
}

pub fn returns(step: &sock_filter, result: u32) -> bool {
    (u32::from(step.code), step.k) == (libc::BPF_RET, result)
}

/// Adds a filter to the calling thread. What the result means depends on `flags`.
pub fn load(program: &[sock_filter], flags: c_ulong) -> io::Result<c_int> {
    let filter = program.as_ptr().cast_mut().cast();
    set_filter(&libc::sock_fprog { len: program.len() as u16, filter }, flags)
}

fn set_filter(program: *const libc::sock_fprog, flags: c_ulong) -> io::Result<c_int> {
    // Without it, older kernels slow a filtered program down, to guard it against speculation.
    let flags = flags | libc::SECCOMP_FILTER_FLAG_SPEC_ALLOW;
    // SAFETY: the kernel only reads through the pointer, and checks that it can.
    match unsafe { libc::syscall(libc::SYS_seccomp, libc::SECCOMP_SET_MODE_FILTER, flags, program) }
    {
        -1 => Err(io::Error::last_os_error()),
        result => Ok(result as c_int),
    }
}

/// The calls with a result of their own. `seccompiler` knows neither ranges nor a second result.
fn exceptions(has_listener: bool) -> BpfProgram {
    let step = |code: u32, k, jf| sock_filter { code: code as u16, jt: 0, jf, k };
    let answer = |test: u32, call: u32, errno: i32| {
        let result = libc::SECCOMP_RET_ERRNO | errno as u32;
        [step(libc::BPF_JMP | test, call, 1), step(libc::BPF_RET, result, 0)]
    };
    let number = offset_of!(libc::seccomp_data, nr) as u32;
    let mut program = vec![step(libc::BPF_LD | libc::BPF_W | libc::BPF_ABS, number, 0)];
    program.extend(answer(libc::BPF_JGE, FIRST_UNKNOWN_CALL, libc::ENOSYS));
    // Its flags lie in memory, out of a filter's sight.
    program.extend(answer(libc::BPF_JEQ, libc::SYS_clone3 as u32, libc::ENOSYS));
    for (calls, errno) in [(UNSUPPORTED, libc::EOPNOTSUPP), (IGNORED, 0)] {
        program.extend(calls.iter().flat_map(|&call| answer(libc::BPF_JEQ, call as u32, errno)));
    }
    if !has_listener {
        program.extend(answer(libc::BPF_JEQ, libc::SYS_utimensat as u32, 0));
    }
    program.push(step(libc::BPF_RET, libc::SECCOMP_RET_ALLOW, 0));
    program
}

fn refusals(has_landlock: bool, has_listener: bool) -> Result<BpfProgram, BackendError> {
    use SeccompCmpOp::{Eq, MaskedEq, Ne};
    let mut calls = BTreeMap::new();
    for &call in ONLY_ON_ITSELF {
        calls.insert(call, vec![when(0, Ne, 0)?]);
    }
    // Its first argument is the kind of target, and its second the target.
    calls.insert(libc::SYS_setpriority, vec![when(0, Ne, ONE_PROCESS)?, when(1, Ne, 0)?]);
    let other_ioctl = HARMLESS_IOCTLS.iter().map(|&request| is(1, Ne, u64::from(request as u32)));
    calls.insert(libc::SYS_ioctl, vec![SeccompRule::new(other_ioctl.collect::<Result<_, _>>()?)?]);
    // A pair of datagram sockets, which "raw" means too, can send to any address.
    let datagrams = libc::SOCK_DGRAM as u64;
    let pairs = vec![when(0, Ne, libc::AF_UNIX as u64)?, when(1, MaskedEq(datagrams), datagrams)?];
    calls.insert(libc::SYS_socketpair, pairs);
    let new_user = libc::CLONE_NEWUSER as u64;
    calls.insert(libc::SYS_clone, vec![when(0, MaskedEq(new_user), new_user)?]);
    // It would hide the program's files and memory from the launcher.
    let hiding = vec![is(0, Eq, libc::PR_SET_DUMPABLE as u64)?, is(1, Eq, 0)?];
    calls.insert(libc::SYS_prctl, vec![SeccompRule::new(hiding)?]);
    if !has_listener {
        // To ignore it would be to say that the path exists, and Python's `touch` would make no file.
        let has_path = SeccompCondition::new(1, SeccompCmpArgLen::Qword, Ne, 0)?;
        calls.insert(libc::SYS_utimensat, vec![SeccompRule::new(vec![has_path])?]);
    }
    // A listener of its own could pass on what the launcher's ignores, once the launcher is gone.
    let listening = libc::SECCOMP_FILTER_FLAG_NEW_LISTENER;
    calls.insert(libc::SYS_seccomp, vec![when(1, MaskedEq(listening), listening)?]);
    // It would make the launcher a tracer.
    calls.insert(libc::SYS_ptrace, vec![when(0, Eq, TRACE_ME)?]);
    let tracing = TRACING.iter().filter(|_| !has_landlock);
    calls.extend(REFUSED.iter().chain(tracing).map(|&call| (call, Vec::new())));
    compile(calls, SeccompAction::Errno(libc::EPERM as u32))
}

fn is(argument: u8, test: SeccompCmpOp, value: u64) -> Result<SeccompCondition, BackendError> {
    SeccompCondition::new(argument, SeccompCmpArgLen::Dword, test, value)
}

pub fn when(argument: u8, test: SeccompCmpOp, value: u64) -> Result<SeccompRule, BackendError> {
    SeccompRule::new(vec![is(argument, test, value)?])
}

/// A call gets `action` if one of its rules holds, or if it has none. Calls that are not listed pass.
pub fn compile(
    calls: BTreeMap<i64, Vec<SeccompRule>>,
    action: SeccompAction,
) -> Result<BpfProgram, BackendError> {
    SeccompFilter::new(calls, SeccompAction::Allow, action, env::consts::ARCH.try_into()?)?
        .try_into()
}
