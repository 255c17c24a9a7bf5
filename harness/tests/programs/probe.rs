//! Tries one thing that a sandbox may refuse, and prints `allowed` or `refused`.
//!
//! The first line of stdin says what to try, and on which file, process or listener of the test's
//! own. As `probe without CALL ERRNO COMMAND...`, it runs a command on a kernel that seems to answer
//! one system call with that error. As `probe supervised SECCOMP COMMAND...`, it uses the call with
//! that number to take the one listener that a process can have, as some containers do.

use std::ffi::{CString, c_char, c_long};
use std::fs::{self, File, Permissions};
use std::io::{self, Write};
use std::net::{TcpStream, UdpSocket};
use std::os::fd::AsRawFd;
use std::os::unix::fs::{PermissionsExt, chown, symlink};
use std::os::unix::net::{UnixDatagram, UnixStream};
use std::os::unix::process::{CommandExt, parent_id};
use std::process::Command;
use std::time::SystemTime;
use std::{env, ptr};

unsafe extern "C" {
    fn kill(pid: i32, signal: i32) -> i32;
    fn ptrace(request: u32, pid: i32, address: usize, data: usize) -> c_long;
    fn prlimit(pid: i32, resource: u32, new: *const [u64; 2], old: *mut [u64; 2]) -> i32;
    fn setpriority(which: u32, who: u32, priority: i32) -> i32;
    fn truncate(path: *const c_char, length: i64) -> i32;
    fn setxattr(
        path: *const c_char,
        name: *const c_char,
        value: *const u8,
        size: usize,
        flags: i32,
    ) -> i32;
    fn ioctl(fd: i32, request: std::ffi::c_ulong, ...) -> i32;
    fn shmget(key: i32, size: usize, flags: i32) -> i32;
    fn shmctl(id: i32, command: i32, buffer: *mut u8) -> i32;
    fn prctl(option: i32, ...) -> i32;
    fn syscall(number: c_long, ...) -> c_long;
    fn dup(fd: i32) -> i32;
}

fn main() {
    let args: Vec<String> = env::args().skip(1).collect();
    if let [how, call, rest @ ..] = &args[..] {
        let command = match (&**how, rest) {
            ("without", [errno, command @ ..]) => {
                fail_call(call.parse().unwrap(), errno.parse().unwrap());
                command
            }
            _ => {
                take_listener(call.parse().unwrap());
                rest
            }
        };
        panic!("{}", Command::new(&command[0]).args(&command[1..]).exec());
    }
    let line = io::stdin().lines().next().unwrap().unwrap();
    let (what, target) = line.split_once(' ').unwrap_or((&line, ""));
    match attempt(what, target) {
        Ok(()) => println!("allowed"),
        Err(error) => {
            println!("refused");
            eprintln!("{error}");
        }
    }
}

fn attempt(what: &str, target: &str) -> io::Result<()> {
    match what {
        "read" => fs::read(target).map(drop),
        "read-by-link" => symlink(target, "link").and_then(|()| fs::read("link")).map(drop),
        "list" => fs::read_dir(target).map(drop),
        "write" => File::options().create(true).append(true).open(target)?.write_all(b"!"),
        "write-by-link" => symlink(target, "link").and_then(|()| fs::write("link", "!")),
        "hard-link" => fs::hard_link(target, "link"),
        "create-new" => File::create_new(target).map(drop),
        "remove" => fs::remove_file(target),
        "rename" => fs::rename(target, format!("{target}.moved")),
        "mkdir" => fs::create_dir(format!("{target}.folder")),
        "chmod" => fs::set_permissions(target, Permissions::from_mode(0o600)),
        "fchmod" => File::open(target)?.set_permissions(Permissions::from_mode(0o600)),
        "chown" => chown(target, None, None),
        "touch" => File::open(target)?.set_modified(SystemTime::UNIX_EPOCH),
        "tcp" => TcpStream::connect(target).map(drop),
        "udp" => UdpSocket::bind("127.0.0.1:0")?.send_to(b"!", target).map(drop),
        "unix" => UnixStream::connect(target).map(drop),
        "datagram-pair" => UnixDatagram::pair()?.0.send_to(b"!", target).map(drop),
        "variable" => env::var(target).map(drop).map_err(io::Error::other),
        "launchers-variables" => fs::read(format!("/proc/{}/environ", parent_id())).map(drop),
        _ => attempt_call(what, target),
    }
}

fn attempt_call(what: &str, target: &str) -> io::Result<()> {
    const SIGCONT: i32 = 18;
    const PTRACE_SEIZE: u32 = 0x4206;
    const RLIMIT_CORE: u32 = 4;
    const FS_IOC_GETFLAGS: std::ffi::c_ulong = 0x8008_6601;
    let path = CString::new(target)?;
    let pid = || target.parse::<i32>().ok().filter(|&pid| pid > 1).unwrap();
    // SAFETY: every pointer is to a live value of the type that the call expects.
    let result = unsafe {
        match what {
            "signal" => kill(pid(), SIGCONT),
            "signal-launcher" => kill(parent_id() as i32, 0),
            "trace" => ptrace(PTRACE_SEIZE, pid(), 0, 0) as i32,
            "limit" => prlimit(pid(), RLIMIT_CORE, &[0, 0], ptr::null_mut()),
            "renice" => setpriority(0, pid() as u32, 19),
            "renice-group" => setpriority(1, 0, 19),
            "renice-itself" => setpriority(0, 0, 19),
            "truncate" => truncate(path.as_ptr(), 0),
            "xattr" => setxattr(path.as_ptr(), c"user.probe".as_ptr(), b"!".as_ptr(), 1, 0),
            "file-flags" => ioctl(File::open(target)?.as_raw_fd(), FS_IOC_GETFLAGS, &mut 0u64),
            "shared-memory" => match shmget(0, 4096, 0o600) {
                -1 => -1,
                id => shmctl(id, 0, ptr::null_mut()),
            },
            _ => panic!("unknown probe {what}"),
        }
    };
    let error = io::Error::last_os_error();
    // A file system that lacks a feature has still been reached.
    let is_reached = result >= 0 || matches!(error.raw_os_error(), Some(25 | 95));
    if is_reached { Ok(()) } else { Err(error) }
}

#[repr(C)]
struct Step(u16, u8, u8, u32);
#[repr(C)]
struct Filter(u16, *const Step);

const ALLOW: Step = Step(6, 0, 0, 0x7fff_0000);
const NO_NEW_PRIVS: i32 = 38;

fn take_listener(seccomp: c_long) {
    const SET_FILTER: usize = 1;
    const NEW_LISTENER: usize = 8;
    // SAFETY: the filter is laid out as the kernel expects, and is copied before the call returns.
    unsafe {
        assert_eq!(prctl(NO_NEW_PRIVS, 1usize, 0usize, 0usize, 0usize), 0);
        let listener = syscall(seccomp, SET_FILTER, NEW_LISTENER, &Filter(1, &ALLOW));
        // Unlike the listener, its copy stays open in the command.
        assert!(dup(listener as i32) >= 0);
    }
}

fn fail_call(call: u32, errno: u32) {
    const SET_SECCOMP: i32 = 22;
    let (load_number, is_call) = (Step(0x20, 0, 0, 0), Step(0x15, 0, 1, call));
    let steps = [load_number, is_call, Step(6, 0, 0, 0x5_0000 | errno), ALLOW];
    // SAFETY: the filter is laid out as the kernel expects, and is copied before the call returns.
    unsafe {
        assert_eq!(prctl(NO_NEW_PRIVS, 1usize, 0usize, 0usize, 0usize), 0);
        assert_eq!(prctl(SET_SECCOMP, 2usize, &Filter(4, steps.as_ptr())), 0);
    }
}
