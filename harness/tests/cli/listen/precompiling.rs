//! The background job that an import starts.

use std::fs::{self, File};
use std::io::Write;

use rustix::fs::{CWD, Mode, OFlags, mkfifoat};
use rustix::process::{Pid, Signal, kill_process};
use walkdir::WalkDir;

use super::{Listener, plain};
use crate::preambles::{desk, has_job, headers};
use crate::support::{CPJUDGE, TestDir, wait_until};

/// `lib/value` is a named pipe. A compiler that reads it waits for as long as the result is open.
fn stall_compiler(dir: &TestDir) -> File {
    let (mut pipe, flags) = (None, OFlags::WRONLY | OFlags::NONBLOCK | OFlags::CLOEXEC);
    wait_until("a compiler reads the header", || {
        pipe = rustix::fs::open(dir.path("lib/value"), flags, Mode::empty()).ok();
        pipe.is_some()
    });
    pipe.unwrap().into()
}

fn see_compiler_end(mut pipe: File) {
    wait_until("the compiler has ended", || pipe.write(b"\n").is_err());
}

fn only_child(listener: &Listener) -> Pid {
    let threads = fs::read_dir(format!("/proc/{}/task", listener.process.id())).unwrap().flatten();
    let lists = threads.flat_map(|thread| fs::read_to_string(thread.path().join("children")));
    Pid::from_raw(lists.collect::<String>().trim().parse().unwrap()).unwrap()
}

fn drafts(dir: &TestDir) -> usize {
    let files = WalkDir::new(dir.path("../cache")).into_iter().flatten();
    files.filter(|file| file.file_name().to_string_lossy().starts_with("draft-")).count()
}

#[test]
fn a_job_gives_way_and_can_be_killed_midway() {
    let Some(dir) = desk() else { return };
    let header = dir.path("lib/value");
    fs::rename(&header, dir.path("value")).unwrap();
    mkfifoat(CWD, &header, Mode::RWXU).unwrap();
    let args = ["listen", "--port", "0"];
    let listener = Listener::of(&dir, dir.command(CPJUDGE).args(args).env_remove("CI"));
    listener.send(&plain("A"));
    wait_until("a job works", || has_job(&dir));
    let pipe = stall_compiler(&dir);

    // As a command does while it times programs.
    let timing = File::open(dir.path("../cache/cpjudge")).unwrap();
    timing.lock_shared().unwrap();
    see_compiler_end(pipe);
    drop(timing);

    let pipe = stall_compiler(&dir);
    kill_process(only_child(&listener), Signal::KILL).unwrap();
    see_compiler_end(pipe);
    wait_until("its scratch folder has gone", || dir.temporary_files() == 0);
    assert_eq!((headers(&dir), drafts(&dir)), (0, 1));

    fs::rename(dir.path("value"), header).unwrap();
    listener.send(&plain("B"));
    wait_until("the next job has ended", || headers(&dir) == 1 && !has_job(&dir));
    assert_eq!(drafts(&dir), 0);
}
