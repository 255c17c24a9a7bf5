//! An interrupt also ends the work that the judge does itself, with no program running.

use std::fs::{self, File};
use std::io;
use std::path::Path;
use std::process::{Child, Command, Stdio};

use rustix::io::ioctl_fionread;
use rustix::process::{Pid, Signal, kill_process};

use crate::support::{CPJUDGE, Judged, TestDir, puppet_args, wait_until};

const GIB: u64 = 1 << 30;

/// Ends a judge that a failed test leaves behind.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

/// Sends SIGTERM once `is_busy` holds for the judge's folder in `/proc`.
#[track_caller]
fn terminate(dir: &TestDir, command: &mut Command, is_busy: impl Fn(&Path) -> bool) -> Judged {
    let stderr = File::create(dir.path("../stderr")).unwrap();
    let mut judge = Running(command.stderr(stderr).spawn().unwrap());
    let folder = Path::new("/proc").join(judge.0.id().to_string());
    wait_until("the judge is at work", || is_busy(&folder));
    kill_process(Pid::from_child(&judge.0), Signal::TERM).unwrap();
    wait_until("the judge ends", || judge.0.try_wait().unwrap().is_some());
    let (status, stderr) = (judge.0.wait().unwrap(), dir.read("../stderr").into());
    let judged = dir.collect(&std::process::Output { status, stdout: Vec::new(), stderr });
    judged.exits(143);
    assert_eq!(dir.temporary_files(), 0);
    judged
}

fn has_open(name: &str) -> impl Fn(&Path) -> bool {
    move |process| {
        let mut open = fs::read_dir(process.join("fd")).unwrap().flatten();
        open.any(|it| it.path().read_link().is_ok_and(|file| file.ends_with(name)))
    }
}

/// The main thread, the one that waits for an interrupt, and one more.
fn has_a_worker(process: &Path) -> bool {
    fs::read_dir(process.join("task")).unwrap().count() > 2
}

/// The new part takes no room on the disk.
fn lengthen(file: &Path, size: u64) {
    File::options().write(true).open(file).unwrap().set_len(size).unwrap();
}

#[test]
fn while_it_reads_a_huge_file() {
    for flags in [&[][..], &["--shard", "1/1"]] {
        let dir = TestDir::with_case("", "");
        lengthen(&dir.path("tests/1.out"), 500 * GIB);
        let mut command = dir.judge_command(&puppet_args(flags));
        let judged = terminate(&dir, command.stdout(Stdio::null()), has_open("1.out"));
        assert_eq!(judged.is(143, &["SKIPPED"]).json["complete"], false);
    }
}

#[test]
fn while_it_unpacks_one_huge_file() {
    let dir = TestDir::new();
    let mut header = tar::Header::new_gnu();
    header.set_path("1.in").unwrap();
    header.set_size(GIB);
    header.set_cksum();
    // To read on to the end would be another error, as the archive is cut short.
    lengthen(&dir.write("tests.tar", header.as_bytes()).path("tests.tar"), GIB);
    let mut command = dir.judge_command(&["test", "--command", "cat", "--tests", "tests.tar"]);
    let judged = terminate(&dir, command.stdout(Stdio::null()), has_open("1.in"));
    assert!(judged.json.to_string().contains("`1.in`: interrupted"), "{}", judged.json);
}

#[test]
fn while_it_generates_a_huge_input() {
    let dir = TestDir::new();
    dir.write("input.spec", "n in 3e6..3e6\ntree n");
    let mut command = dir.command(CPJUDGE);
    command.args(["gen", "--size", "3000000"]).stdout(File::create(dir.path("made")).unwrap());
    terminate(&dir, &mut command, has_a_worker).says("interrupted");
    assert_eq!(dir.read("made"), "");
}

#[test]
fn while_nobody_reads_its_output() {
    let dir = TestDir::new();
    dir.write("input.spec", "n in 1e5..1e5\na[n] in 1000000..9999999");
    let (reader, writer) = io::pipe().unwrap();
    let has_written = |_: &Path| ioctl_fionread(&reader).unwrap() > 0;
    terminate(&dir, dir.command(CPJUDGE).arg("gen").stdout(writer), has_written);
}
