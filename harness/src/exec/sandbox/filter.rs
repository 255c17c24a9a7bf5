//! The seccomp filter, for what Landlock does not cover.
//!
//! Compiling a filter costs the kernel as much as a tiny case does, so it is put on the thread that
//! starts programs, once, and they inherit it.

#![allow(unsafe_code)]

use std::collections::BTreeMap;
use std::ffi::c_long;
use std::mem::offset_of;
use std::{env, io, ptr};

use rustix::thread::{CapabilitySet, capabilities, set_capabilities, set_no_new_privs};
use seccompiler::{
    BackendError, BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition,
    SeccompFilter, SeccompRule, TargetArch, sock_filter,
};

/// Calls from this number on seem not to exist, so a new kernel opens no new door. Libraries fall
/// back on older calls. The number is the same on every architecture, and below those of x32.
const FIRST_UNKNOWN_CALL: u32 = 452;
/// `PTRACE_TRACEME`, whose type differs between C libraries.
const TRACE_ME: u64 = 0;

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
    libc::SYS_setxattr,
    libc::SYS_lsetxattr,
    libc::SYS_fsetxattr,
    libc::SYS_removexattr,
    libc::SYS_lremovexattr,
    libc::SYS_fremovexattr,
    // Ways to more rights, or to watch and slow down others.
    libc::SYS_unshare,
    libc::SYS_setns,
    libc::SYS_bpf,
    libc::SYS_perf_event_open,
    libc::SYS_userfaultfd,
    libc::SYS_fanotify_init,
    libc::SYS_syslog,
    libc::SYS_setpriority,
    libc::SYS_ioprio_set,
    libc::SYS_process_madvise,
];

const METADATA: &[c_long] = &[
    libc::SYS_fchmod,
    libc::SYS_fchmodat,
    libc::SYS_fchown,
    libc::SYS_fchownat,
    libc::SYS_utimensat,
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
    libc::SYS_sched_setscheduler,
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
];

pub fn is_supported() -> bool {
    // With no program to read, a kernel that has filters fails on the address.
    TargetArch::try_from(env::consts::ARCH).is_ok()
        && load(ptr::null()).is_err_and(|error| error.raw_os_error() == Some(libc::EFAULT))
}

/// Confines the calling thread, and all that it starts, for good.
pub fn apply_to_thread(is_build: bool, has_landlock: bool) -> io::Result<()> {
    set_no_new_privs(true)?;
    // Root keeps only its right to read other users' files, such as a checkout in a container.
    let mut sets = capabilities(None)?;
    sets.effective &= CapabilitySet::DAC_OVERRIDE;
    sets.permitted &= CapabilitySet::DAC_OVERRIDE;
    sets.inheritable = CapabilitySet::empty();
    set_capabilities(None, sets)?;
    if !is_supported() {
        return Ok(());
    }
    let mut program = exceptions(is_build);
    program.extend(refusals(has_landlock).map_err(io::Error::other)?);
    load(&libc::sock_fprog { len: program.len() as u16, filter: program.as_mut_ptr().cast() })
}

fn load(program: *const libc::sock_fprog) -> io::Result<()> {
    // Without it, older kernels slow a filtered program down, to guard it against speculation.
    let flags = libc::SECCOMP_FILTER_FLAG_SPEC_ALLOW;
    // SAFETY: the kernel only reads through the pointer, and checks that it can.
    match unsafe { libc::syscall(libc::SYS_seccomp, libc::SECCOMP_SET_MODE_FILTER, flags, program) }
    {
        0 => Ok(()),
        _ => Err(io::Error::last_os_error()),
    }
}

/// The calls with a result of their own. `seccompiler` knows neither ranges nor a second result.
fn exceptions(is_build: bool) -> BpfProgram {
    let step = |code: u32, k, jf| sock_filter { code: code as u16, jt: 0, jf, k };
    let answer = |test: u32, call: u32, errno: i32| {
        let result = libc::SECCOMP_RET_ERRNO | errno as u32;
        [step(libc::BPF_JMP | test, call, 1), step(libc::BPF_RET, result, 0)]
    };
    let load = |offset| step(libc::BPF_LD | libc::BPF_W | libc::BPF_ABS, offset, 0);
    let unless_equal = |k, skips: usize| step(libc::BPF_JMP | libc::BPF_JEQ, k, skips as u8);
    let mut program = vec![load(offset_of!(libc::seccomp_data, nr) as u32)];
    program.extend(answer(libc::BPF_JGE, FIRST_UNKNOWN_CALL, libc::ENOSYS));
    // Its flags lie in memory, out of a filter's sight.
    program.extend(answer(libc::BPF_JEQ, libc::SYS_clone3 as u32, libc::ENOSYS));
    // It could fill a disk between two samples.
    program.extend(answer(libc::BPF_JEQ, libc::SYS_fallocate as u32, libc::EOPNOTSUPP));
    for &call in METADATA.iter().filter(|_| is_build) {
        program.extend(answer(libc::BPF_JEQ, call as u32, 0));
    }
    // `touch` makes its file, and then sets the times through the descriptor: with no path and no
    // times, which are the four words of the second and third argument. That is ignored.
    let words = (0..4).map(|word| offset_of!(libc::seccomp_data, args) as u32 + 8 + 4 * word);
    let mut touch = vec![step(libc::BPF_RET, libc::SECCOMP_RET_ERRNO, 0)];
    for offset in words {
        touch.splice(0..0, [load(offset), unless_equal(0, touch.len())]);
    }
    program.push(unless_equal(libc::SYS_utimensat as u32, touch.len()));
    program.extend(touch);
    program
}

fn refusals(has_landlock: bool) -> Result<BpfProgram, BackendError> {
    use SeccompCmpOp::{Eq, MaskedEq, Ne};
    let is =
        |index, test, value| SeccompCondition::new(index, SeccompCmpArgLen::Dword, test, value);
    let when = |index, test, value| SeccompRule::new(vec![is(index, test, value)?]);
    let mut calls = BTreeMap::new();
    for &call in ONLY_ON_ITSELF {
        calls.insert(call, vec![when(0, Ne, 0)?]);
    }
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
    // It would make the launcher a tracer.
    calls.insert(libc::SYS_ptrace, vec![when(0, Eq, TRACE_ME)?]);
    let tracing = TRACING.iter().filter(|_| !has_landlock);
    calls.extend(REFUSED.iter().chain(METADATA).chain(tracing).map(|&call| (call, Vec::new())));

    let refusal = SeccompAction::Errno(libc::EPERM as u32);
    SeccompFilter::new(calls, SeccompAction::Allow, refusal, env::consts::ARCH.try_into()?)?
        .try_into()
}
