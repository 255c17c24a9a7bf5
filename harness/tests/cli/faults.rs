//! What breaks round a solution ends in recovery or in JE, and never in a verdict on the solution.

use std::fs;
use std::io;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::process::Stdio;

use walkdir::WalkDir;

use crate::support::{
    CPJUDGE, Judged, PROBE, PUPPET, TestDir, detaching_command, has_tools, is_available,
    puppet_args,
};

/// Runs the judge after these shell commands.
fn after(dir: &TestDir, shell: &[&str], commands: &str, args: &[&str]) -> Judged {
    let mut command = dir.command(shell[0]);
    command.args(&shell[1..]).args(["-c", &format!("{commands}\nexec \"$@\""), "sh", CPJUDGE]);
    dir.finish(command.args(args).arg("--json").arg(dir.report()))
}

fn can_run(dir: &TestDir, what: &str, shell: &[&str], commands: &str) -> bool {
    let output = dir.command(shell[0]).args(&shell[1..]).args(["-c", commands]).output();
    is_available(what, output.is_ok_and(|it| it.status.success()))
}

#[test]
fn a_launcher_that_is_killed_or_stopped_is_je_and_leaves_nothing() {
    for signal in ["KILL", "STOP"] {
        let dir = TestDir::new();
        let (puppet, label) = (&*PUPPET, dir.label());
        let detach = detaching_command();
        let leftovers =
            format!("{puppet} '{detach} {label},sleep 30000' 'leak {label},sleep 30000'");
        dir.case("1", format!("{leftovers}; kill -{signal} $PPID; sleep 30"), "")
            .case("2", "echo 2", "2");
        let args =
            ["test", "--command", "sh", "--sandbox", "off", "--jobs", "1", "--time-limit", "50"];
        dir.judge(&args).is(2, &["JE", "AC"]).says("the launcher failed");
        assert_eq!((dir.labelled_processes(), dir.temporary_files()), (0, 0));
    }
}

#[test]
fn a_child_that_the_judge_inherited_outlives_a_dead_launcher() {
    let dir = TestDir::with_case("kill -KILL $PPID", "");
    let inherited = format!("{} '{}' 'sleep 5000' >/dev/null 2>&1 &", *PUPPET, dir.label());
    after(&dir, &["sh"], &inherited, &["test", "--command", "sh", "--sandbox", "off"])
        .is(2, &["JE"]);
    assert_eq!(dir.labelled_processes(), 1);
}

#[test]
fn a_dead_launcher_is_je_in_a_container_whose_session_began_outside() {
    let in_container = ["unshare", "--map-root-user", "--pid", "--fork", "--mount-proc", "sh"];
    let dir = TestDir::with_case("kill -KILL $PPID", "");
    if can_run(&dir, "a PID namespace", &in_container, "true") {
        let inherited = format!("{} 'sleep 5000' >/dev/null 2>&1 &", *PUPPET);
        after(&dir, &in_container, &inherited, &["test", "--command", "sh", "--sandbox", "off"])
            .is(2, &["JE"]);
    }
}

#[test]
fn a_fixture_that_vanishes_or_cannot_be_read_is_je() {
    let dir = TestDir::new();
    let tests = dir.path("tests").display().to_string();
    for name in ["1", "2", "3", "4", "5"] {
        dir.case(name, "", "");
    }
    dir.write(
        "tests/1.in",
        format!("cd {tests}; rm 2.in 3.out 4.out 5.in; mkdir 4.out; mkfifo 5.in"),
    );
    let judged = dir.judge(&["test", "--command", "sh", "--sandbox", "off", "--jobs", "1"]);
    judged
        .is(2, &["AC", "JE", "JE", "JE", "JE"])
        .says("2.in: No such file")
        .says("not a regular file");
}

#[test]
fn a_scratch_folder_that_vanishes_is_made_again() {
    let dir = TestDir::new();
    dir.case("1", "rm -r \"${PWD%/*}\"", "").case("2", "echo 2 >file; cat file", "2");
    dir.judge(&["test", "--command", "sh", "--sandbox", "off", "--jobs", "1"]).is(0, &["AC"; 2]);
}

#[test]
fn a_build_that_is_damaged_in_any_way_is_made_again() {
    let dir = TestDir::with_case("", "1");
    dir.write("a.toy", "#!/bin/sh\necho 1");
    let language = "[language.toy]\nextensions = 'toy'\ncompile = 'cp {source} {binary}'";
    dir.write("cpjudge.toml", format!("{language}\nself_contained = true"));
    let damages: [fn(&std::path::Path) -> io::Result<()>; 4] = [
        |file| {
            let modified = file.metadata()?.modified()?;
            fs::write(file, "#!/bin/sh\necho 2")?;
            fs::File::open(file)?.set_modified(modified)
        },
        |file| fs::set_permissions(file, fs::Permissions::from_mode(0o600)),
        |file| fs::remove_file(file),
        |file| fs::remove_file(file).and_then(|()| symlink("/bin/false", file)),
    ];
    dir.judge(&["test", "a.toy"]).is(0, &["AC"]);
    for damage in damages {
        let files = WalkDir::new(dir.path("../cache")).into_iter().flatten();
        let builds = files.filter(|it| it.file_name() == "solution" && it.file_type().is_file());
        assert!(builds.map(|it| damage(it.path()).unwrap()).count() > 0);
        dir.judge(&["test", "a.toy"]).is(0, &["AC"]);
    }
}

#[test]
fn too_few_descriptors_never_change_a_verdict() {
    let dir = TestDir::new();
    for number in 0..8 {
        dir.case(&number.to_string(), "print 1", if number == 7 { "2" } else { "1" });
    }
    dir.script("checker", "cmp -s $2 $3");
    let args = puppet_args(&["--jobs", "8", "--checker", "checker"]);
    for limit in (5..34).chain([64, 128]) {
        let judged = after(&dir, &["sh"], &format!("ulimit -n {limit}"), &args);
        if limit >= 32 {
            judged.is(1, &["AC", "AC", "AC", "AC", "AC", "AC", "AC", "WA"]);
        } else {
            judged.exits(2).says("open files");
        }
    }
}

#[test]
fn a_limit_that_the_judge_inherited_is_not_the_solutions_fault() {
    for (ulimit, script) in [("ulimit -t 1", "spin 3000"), ("ulimit -f 100", "fill 1 1")] {
        let dir = TestDir::with_case(script, "");
        let judged = after(&dir, &["sh"], ulimit, &puppet_args(&["--time-limit", "20"]));
        judged.is(2, &["JE"]).says("ulimit -H");
    }
    if has_tools(&["gcc"]) {
        let dir = TestDir::with_case("", "");
        dir.write("a.c", "char data[999999] = {1}; int main() {}");
        after(&dir, &["sh"], "ulimit -f 100", &["test", "a.c"]).has_entries(2, &["JE"]);
    }
}

#[test]
fn a_compiler_whose_child_is_killed_is_je() {
    let dir = TestDir::with_case("", "");
    dir.write("a.c", "int main() {}").script("doomed", "kill -KILL $$");
    dir.write("cpjudge.toml", "[language.c]\nflags = '-wrapper {config_dir}/doomed'");
    if has_tools(&["gcc"]) {
        dir.judge(&["test", "a.c"]).has_entries(2, &["JE"]).says("Killed");
    }
}

#[test]
fn a_full_disk_is_je() {
    let in_namespace = ["unshare", "--map-root-user", "--mount", "sh"];
    let dir = TestDir::new();
    if !can_run(&dir, "a mount namespace", &in_namespace, "mount -t tmpfs none $TMPDIR") {
        return;
    }
    let small = |folder| format!("mkdir -p {folder} && mount -t tmpfs -o size=256k none {folder}");
    dir.case("1", "fill 1 2", "").case("2", "print 1", "1");
    let judged = after(&dir, &in_namespace, &small("$TMPDIR"), &puppet_args(&["--jobs", "1"]));
    judged.is(2, &["JE", "AC"]).says("No space left");

    dir.script("silent", "head -c 999999 /dev/zero >out; true");
    let args = ["test", "silent", "--output-file", "out", "--bless", "--overwrite", "--case", "2"];
    after(&dir, &in_namespace, &small("$TMPDIR"), &args).is(2, &["JE"]).says("No space left");
    assert_eq!(dir.read("tests/2.out"), "1");

    dir.write("a.rs", "fn main() {}");
    for folder in ["$TMPDIR", "$XDG_CACHE_HOME"] {
        let full = format!("{}; cat /dev/zero >{folder}/filler 2>/dev/null", small(folder));
        let judged = after(&dir, &in_namespace, &full, &["test", "a.rs", "--checker", &PUPPET]);
        judged.has_entries(2, &["JE"]).says("No space left");
    }
}

#[test]
fn a_cache_on_a_noexec_mount_is_named() {
    let in_namespace = ["unshare", "--map-root-user", "--mount", "sh"];
    let mount = "mkdir -p $XDG_CACHE_HOME && mount -t tmpfs -o noexec none $XDG_CACHE_HOME";
    let dir = TestDir::with_case("", "1");
    if can_run(&dir, "a mount namespace", &in_namespace, mount) {
        dir.write("a.rs", "fn main() { print!(\"1\") }").write("a.toy", "echo 1");
        let judged = after(&dir, &in_namespace, mount, &["test", "a.rs"]);
        judged.has_entries(2, &["JE"]).says("`noexec` mount").says("XDG_CACHE_HOME");
        dir.write("cpjudge.toml", "[language.toy]\nextensions = 'toy'\nrun = 'sh {source}'");
        after(&dir, &in_namespace, mount, &["test", "a.toy"]).is(0, &["AC"]);
    }
}

#[test]
fn a_disk_that_takes_no_folder_is_je() {
    let dir = TestDir::with_case("", "");
    #[cfg(target_arch = "x86_64")]
    let mkdir = libc::SYS_mkdir;
    #[cfg(not(target_arch = "x86_64"))]
    let mkdir = libc::SYS_mkdirat;
    let mut command = dir.command(&PROBE);
    command.args(["without", &mkdir.to_string(), &libc::ENOSPC.to_string(), CPJUDGE]);
    dir.finish(command.args(puppet_args(&[]))).exits(2).says("JE").says("No space left");
}

#[test]
fn a_report_or_an_answer_that_cannot_be_written_leaves_the_old_one_whole() {
    let dir = TestDir::new();
    for number in 0..50 {
        dir.case(&number.to_string(), "print 1", "1");
    }
    dir.write("out/junit.xml", "old");
    let judged = after(&dir, &["sh"], "ulimit -f 1", &puppet_args(&["--junit", "out/junit.xml"]));
    assert!(judged.exits(2).says("cannot write").json.is_null());
    assert_eq!(
        (dir.read("out/junit.xml"), dir.path("out").read_dir().unwrap().count()),
        ("old".into(), 1)
    );

    dir.case("0", format!("print {}", "x".repeat(9000)), "old");
    after(&dir, &["sh"], "ulimit -f 8", &puppet_args(&["--case", "0", "--bless", "--overwrite"]))
        .is(2, &["JE"]);
    assert_eq!(dir.read("tests/0.out"), "old");
}

#[test]
fn a_closed_or_full_stdout_never_hides_a_failure() {
    let dir = TestDir::with_case("print 1", "2");
    after(&dir, &["sh"], "exec >&- 2>&-", &puppet_args(&[])).is(1, &["WA"]);
    after(&dir, &["sh"], "exec >/dev/full", &puppet_args(&[]))
        .exits(2)
        .says("cannot write to stdout");
    for (flags, code) in [(&[][..], 1), (&["--json", "-"], 2)] {
        let (reader, writer) = io::pipe().unwrap();
        drop(reader);
        let mut command = dir.command(CPJUDGE);
        dir.finish(command.args(puppet_args(flags)).stdout(Stdio::from(writer))).exits(code);
    }
}
