//! Landlock's quirks: those of its first version, and those on WSL's Windows drives.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::Stdio;

use crate::support::{CPJUDGE, Judged, TestDir, has_sandbox, has_tools};

/// Answers the query for Landlock's version with 1. The kernel then enforces a ruleset of that
/// version as Linux 5.15 does.
const FIRST_VERSION: &str = r#"#define _GNU_SOURCE
#include <dlfcn.h>
#include <sys/syscall.h>
typedef long Call(long, long, long, long, long, long, long);
static Call *real;
__attribute__((constructor)) static void find(void) { real = (Call *)dlsym(RTLD_NEXT, "syscall"); }
long syscall(long number, long a, long b, long c, long d, long e, long f) {
    return number == SYS_landlock_create_ruleset && (int)c == 1 ? 1 : real(number, a, b, c, d, e, f);
}
"#;

fn on_first_version(dir: &TestDir, args: &[&str]) -> Judged {
    dir.write("../first.c", FIRST_VERSION);
    let mut gcc = dir.command("gcc");
    dir.finish(gcc.args(["-shared", "-fPIC", "-o", "../first.so", "../first.c", "-ldl"])).exits(0);
    dir.finish(dir.judge_command(args).env("LD_PRELOAD", dir.path("../first.so")))
}

#[test]
fn a_rename_that_the_first_version_refuses_is_blamed_on_the_sandbox() {
    if !has_sandbox() || !has_tools(&["gcc", "python3"]) {
        return;
    }
    let dir = TestDir::new();
    dir.case("1", "os.rename('a', 'folder/a')", "").case("2", "shutil.move('a', 'folder/a')", "");
    dir.case("3", "os.rename('a', 'b')", "");
    dir.write("a.py", "import os, shutil\nos.mkdir('folder')\nopen('a', 'w')\nexec(input())");
    dir.judge(&["test", "a.py"]).is(0, &["AC"; 3]);
    dir.case("4", format!("open('{}', 'w')", dir.path("outside").display()), "");
    let judged = on_first_version(&dir, &["test", "a.py"]);
    judged.is(1, &["RE", "AC", "AC", "RE"]);
    assert!(judged.first()["message"].to_string().contains("before Linux 5.19"));
    on_first_version(&dir, &["test", "a.py", "--sandbox", "off"]).is(0, &["AC"; 4]);

    dir.script("other", "echo 'Invalid cross-device link' >&2; exit 1");
    dir.judge(&["test", "other"]).exits(1).never_says("likely cause");
}

#[test]
fn the_paths_of_the_rules_stay_open_in_the_launcher_and_not_in_the_program() {
    if !has_sandbox() {
        return;
    }
    let dir = TestDir::new();
    dir.script("a", "echo $PPID; echo $$; echo $TMPDIR; read line");
    let mut command = dir.command(CPJUDGE);
    command.args(["run", "a", "--sandbox", "strict", "--time-limit", "20"]);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
    let mut judge = command.spawn().unwrap();
    let mut lines = BufReader::new(judge.stdout.take().unwrap()).lines();
    let [launcher, program, scratch] = [(); 3].map(|()| lines.next().unwrap().unwrap());
    let open_in = |pid: &str| -> Vec<PathBuf> {
        let descriptors = fs::read_dir(format!("/proc/{pid}/fd")).unwrap().flatten();
        descriptors.flat_map(|descriptor| descriptor.path().read_link()).collect()
    };
    let (launcher, program) = (open_in(&launcher), open_in(&program));
    let [scratch, script] =
        [scratch.into(), dir.path("a")].map(|path| path.canonicalize().unwrap());
    judge.wait().unwrap();
    assert!(launcher.contains(&scratch) && launcher.contains(&script), "{launcher:?}");
    assert!(!program.contains(&scratch), "{program:?}");
}

#[test]
fn more_rules_than_descriptors_do_not_fail_a_build() {
    if !has_sandbox() || !has_tools(&["gcc"]) {
        return;
    }
    let dir = TestDir::with_case("", "");
    for number in 0..700 {
        dir.write(&format!("{number}.h"), "");
    }
    dir.write("a.c", "#include \"0.h\"\n#include \"699.h\"\nint main(void) {}");
    dir.shell(&format!("ulimit -n 600; '{CPJUDGE}' test a.c --sandbox strict"), "").exits(0);
}
