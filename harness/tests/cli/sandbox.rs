//! What a confined program cannot do. Each probe also runs unconfined, to show that it works.

use std::fs::{self, File};
use std::net::{TcpListener, UdpSocket};
use std::os::unix::fs::MetadataExt;
use std::os::unix::net::{UnixDatagram, UnixListener};
use std::process::Command;
use std::time::UNIX_EPOCH;

use serde_json::json;

use crate::support::{CPJUDGE, Judged, PROBE, PUPPET, TestDir, has_sandbox, puppet_args};

/// Asserts what comes of each of these lines for the probe.
#[track_caller]
fn probe(dir: &TestDir, mode: &str, lines: &[String], outcome: &str) {
    let _ = fs::remove_dir_all(dir.path("tests"));
    for (number, line) in lines.iter().enumerate() {
        dir.case(&number.to_string(), line, outcome);
    }
    let mut command = dir.judge_command(&["test", &PROBE, "--tests", "tests", "--sandbox", mode]);
    dir.finish(command.env("API_TOKEN", "secret")).is(0, &vec!["AC"; lines.len()]);
}

#[track_caller]
fn is_refused_unless_off(dir: &TestDir, lines: &[String]) {
    probe(dir, "standard", lines, "refused");
    probe(dir, "strict", lines, "refused");
    probe(dir, "off", lines, "allowed");
}

#[test]
fn no_file_outside_can_be_changed() {
    if !has_sandbox() {
        return;
    }
    let dir = TestDir::new();
    let refused = [
        "write",
        "write-by-link",
        "hard-link",
        "remove",
        "rename",
        "mkdir",
        "truncate",
        "file-flags",
    ];
    let ignored = ["chmod", "fchmod", "chown", "touch", "xattr"];
    let line = |name: &str| format!("{name} {}", dir.write(name, "mine").path(name).display());
    let mut lines = refused.map(line).to_vec();
    lines.push(format!("write {}", dir.path("new").display()));
    lines.push(format!("create-new {}", dir.path("newer").display()));
    lines.push("write ../beside-the-scratch-folder".into());
    let futile = ignored.map(line);
    let state = |names: &[&str]| {
        let changed =
            |name: &&str| dir.path(name).metadata().map(|it| (it.ctime(), it.ctime_nsec())).ok();
        names.iter().map(changed).collect::<Vec<_>>()
    };
    let before = [state(&refused), state(&ignored)];
    for mode in ["standard", "strict"] {
        probe(&dir, mode, &lines, "refused");
    }
    probe(&dir, "standard", &futile, "allowed");
    assert_eq!([state(&refused), state(&ignored)], before);
    probe(&dir, "off", &[&lines[..], &futile].concat(), "allowed");
    assert!(state(&refused) != before[0] && state(&ignored) != before[1]);
}

#[test]
fn the_scratch_folder_and_the_usual_devices_are_open() {
    let lines = [
        "write mine",
        "write /dev/null",
        "write /dev/stderr",
        "read /dev/stdin",
        "list .",
        "create-new mine",
        "renice-itself",
    ];
    for mode in ["off", "standard", "strict"].iter().filter(|_| has_sandbox()) {
        probe(&TestDir::new(), mode, &lines.map(String::from), "allowed");
    }
}

#[test]
fn touch_makes_a_file_in_the_scratch_folder_and_changes_no_time_outside() {
    let dir = TestDir::with_case("", "mine");
    let victim = dir.write("victim", "").path("victim");
    File::open(&victim).unwrap().set_modified(UNIX_EPOCH).unwrap();
    // With `-`, it goes through a descriptor, which here is only open for reading.
    dir.script(
        "a",
        &format!(
            "touch mine && ls; touch {0}; touch -c -d @9 {0}; touch - 1<{0}; true",
            victim.display()
        ),
    );
    for mode in ["strict", "standard", "off"].into_iter().filter(|_| has_sandbox()) {
        let args = ["test", "a", "--sandbox", mode];
        dir.judge(&args).is(0, &["AC"]);
        without_listener(&dir, &args).is(0, &["AC"]);
        assert_eq!(victim.metadata().unwrap().mtime() == 0, mode != "off");
    }
}

#[test]
fn no_connection_can_be_opened() {
    if !has_sandbox() {
        return;
    }
    let dir = TestDir::new();
    let (tcp, udp) =
        (TcpListener::bind("127.0.0.1:0").unwrap(), UdpSocket::bind("127.0.0.1:0").unwrap());
    let (stream, datagrams) = (dir.path("stream"), dir.path("datagrams"));
    let _listeners =
        (UnixListener::bind(&stream).unwrap(), UnixDatagram::bind(&datagrams).unwrap());
    is_refused_unless_off(
        &dir,
        &[
            format!("tcp {}", tcp.local_addr().unwrap()),
            format!("udp {}", udp.local_addr().unwrap()),
            format!("unix {}", stream.display()),
            format!("datagram-pair {}", datagrams.display()),
        ],
    );
}

#[test]
fn other_processes_and_secrets_are_out_of_reach() {
    if !has_sandbox() {
        return;
    }
    let mut bystander =
        Command::new(&*PUPPET).args(["allow-tracing", "sleep 60000"]).spawn().unwrap();
    let pid = bystander.id();
    let mut lines = ["signal", "trace", "limit", "renice"].map(|it| format!("{it} {pid}")).to_vec();
    lines.push(format!("read /proc/{pid}/environ"));
    let others = [
        "signal-launcher",
        "launchers-variables",
        "variable API_TOKEN",
        "shared-memory",
        "renice-group",
    ];
    lines.extend(others.map(String::from));
    is_refused_unless_off(&TestDir::new(), &lines);
    bystander.kill().unwrap();
    bystander.wait().unwrap();
}

#[test]
fn only_strict_hides_the_users_files() {
    if !has_sandbox() {
        return;
    }
    let dir = TestDir::new();
    let answer = dir.path("tests/0.out").display().to_string();
    let lines = [
        format!("read {answer}"),
        format!("read-by-link {answer}"),
        format!("list {}", dir.path("").display()),
    ];
    probe(&dir, "strict", &lines, "refused");
    probe(&dir, "standard", &lines, "allowed");
}

#[test]
fn under_strict_nothing_passes_from_case_to_case() {
    let dir = TestDir::new();
    dir.case("1", "", "").case("2", "", "").case("3", "", "");
    dir.script(
        "a",
        "ls -A; stat -c %s . >&2; for n in $(seq 999); do : >a-long-name-$n; done; rm ./*",
    );
    if has_sandbox() {
        let judged = dir.judge(&["test", "a", "--jobs", "1", "--sandbox", "strict"]);
        let cases = judged.is(0, &["AC"; 3]).cases();
        assert!(cases.iter().all(|it| it["stderr"] == cases[0]["stderr"]), "{cases:?}");
    }
}

#[test]
fn a_refusal_is_blamed_on_the_sandbox_and_other_failures_are_not() {
    let dir = TestDir::new();
    dir.case("1", format!("create {}", dir.path("new").display()), "")
        .case("2", "eprint in generatePermutations and treeAccess\nabort", "")
        .case("3", "eprint Error: EPERM\nabort", "");
    if has_sandbox() {
        let judged = dir.puppet(&[]);
        let blames =
            |case: usize| judged.cases()[case]["message"].to_string().contains("--sandbox off");
        assert_eq!(
            judged.is(1, &["RE"; 3]).json["sandbox"],
            json!({"mode": "standard", "not_enforced": []})
        );
        assert_eq!([blames(0), blames(1), blames(2)], [true, false, true]);
        dir.puppet(&["--sandbox", "strict"]).says("--sandbox strict --case 1");
    }
}

#[test]
fn a_refused_generator_or_validator_is_explained() {
    let dir = TestDir::new();
    let marks = format!("echo >{}", dir.path("mark").display());
    dir.script("generator", &marks).script("quiet", "exit 0");
    dir.write("p/problem.yaml", "name: p\nlimits: {time_limit: 5}");
    dir.write("p/data/secret/1.in", "").write("p/data/secret/1.ans", "");
    dir.script("p/input_validators/a.sh", &format!("{marks} && exit 42"));
    dir.script("p/submissions/accepted/a.sh", "exit 0");
    if has_sandbox() {
        dir.run(&["stress", "quiet", "--generator", "generator"]).exits(2).says("likely cause");
        dir.run(&["verify", "p"]).exits(2).says("likely cause");
    }
}

#[test]
fn checkers_interactors_generators_and_run_are_confined_too() {
    if !has_sandbox() {
        return;
    }
    let dir = TestDir::with_case("", "");
    let mark = dir.path("mark");
    dir.script("marker", &format!("echo >>{}; exit 0", mark.display())).script("quiet", "exit 0");
    for args in [
        "test quiet --checker marker",
        "test quiet --interactor marker",
        "test --command ./marker",
        "stress quiet --generator marker --runs 1",
        "stress quiet --generator quiet --reference marker --runs 1",
        "run marker",
    ] {
        let args: Vec<&str> = args.split(' ').collect();
        dir.run(&args);
        assert!(!mark.exists(), "{args:?}");
        dir.run(&[&args[..], &["--sandbox", "off"]].concat());
        fs::remove_file(&mark).unwrap_or_else(|_| panic!("{args:?}"));
    }
}

#[test]
fn the_judge_writes_through_no_link_that_an_interactor_left() {
    let dir = TestDir::with_case("", "");
    let victim = dir.write("victim", "mine").path("victim");
    dir.script("linker", &format!("ln -s {} output", victim.display())).script("quiet", "exit 0");
    dir.judge(&["test", "quiet", "--interactor", "linker", "--checker", "quiet"])
        .is(2, &["UNCHECKED"]);
    assert_eq!(dir.read("victim"), "mine");
}

/// Judges the puppet on a kernel that lacks one system call.
fn without(call: libc::c_long, dir: &TestDir, flags: &[&str]) -> Judged {
    let mut command = dir.command(&PROBE);
    command.args(["without", &call.to_string(), &libc::ENOSYS.to_string(), CPJUDGE]);
    dir.finish(command.args(puppet_args(flags)).arg("--json").arg(dir.report()))
}

/// Judges where the one seccomp listener is taken.
pub fn without_listener(dir: &TestDir, args: &[&str]) -> Judged {
    let mut command = dir.command(&PROBE);
    command.args(["supervised", &libc::SYS_seccomp.to_string(), CPJUDGE]);
    dir.finish(command.args(args).arg("--json").arg(dir.report()))
}

#[test]
fn on_a_kernel_without_a_feature_standard_warns_once_and_strict_refuses() {
    let dir = TestDir::new();
    dir.case("1", "", "").case("2", "", "");
    for (call, gaps) in [
        (libc::SYS_landlock_create_ruleset, json!(["files", "truncation", "signals"])),
        (libc::SYS_seccomp, json!(["metadata", "network"])),
    ]
    .into_iter()
    .filter(|_| has_sandbox())
    {
        let judged = without(call, &dir, &[]);
        assert_eq!(
            judged.is(0, &["AC"; 2]).stderr.matches("warning: the sandbox is incomplete").count(),
            1
        );
        assert_eq!(judged.json["sandbox"]["not_enforced"], gaps);
        let judged = without(call, &dir, &["--sandbox", "strict"]);
        assert_eq!(judged.exits(2).says("cannot be enforced").json["problems"], json!([]));
        without(call, &dir, &["--sandbox", "off"]).is(0, &["AC"; 2]).never_says("warning");
    }
    if has_sandbox() {
        without(libc::SYS_landlock_restrict_self, &dir, &[]).is(2, &["JE"; 2]);
    }
}
