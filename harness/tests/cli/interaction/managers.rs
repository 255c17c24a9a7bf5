//! Communication tasks: a manager, and one or more processes of a solution.

use std::process::Stdio;

use crate::common::wait_until;
use crate::support::{Judged, TestDir, has_linux_back_end, has_sandbox};

/// Tells the one process a number, and wants to hear it back.
const ECHO: &str = "read n; exec 4>\"$2\" 3<\"$1\"; echo $n >&4; read reply <&3
[ \"$reply\" = $n ] && echo 1 && exit; echo 0; echo \"heard '$reply'\" >&2";

/// Passes the number through two processes, one after the other, and wants it back.
const CHAIN: &str = "read n; exec 4>\"$2\" 3<\"$1\"; echo $n >&4; read code <&3
exec 6>\"$4\" 5<\"$3\"; echo $code >&6; read reply <&5
[ \"$reply\" = $n ] && echo 1 && exit; echo 0; echo \"heard '$reply'\" >&2";

/// Makes a solution with FIFOs like one without.
const OPEN: &str = "exec <\"$1\" >\"$2\"; shift 2";
const TWO: &[&str] = &["--processes", "2"];
const HASTY: &[&str] = &["--time-limit", "100ms", "--checker-time-limit", "2s"];

const TEST: &[&str] =
    &["test", "a", "--tests", "tests", "--interactor", "manager", "--protocol", "cms"];

fn task(manager: &str, solution: &str) -> TestDir {
    let dir = TestDir::new();
    dir.write("tests/1.in", "7\n").script("manager", manager).script("a", solution);
    dir
}

fn judge(dir: &TestDir, flags: &[&str]) -> Judged {
    let judged = dir.judge(&[TEST, flags].concat());
    assert_eq!(dir.temporary_files(), 0, "a FIFO or a folder was left");
    judged
}

fn play(manager: &str, solution: &str, flags: &[&str]) -> Judged {
    judge(&task(manager, solution), flags)
}

/// On its standard streams, and on FIFOs.
fn play_both_ways(manager: &str, solution: &str, flags: &[&str]) -> [Judged; 2] {
    let with_fifos = [flags, &["--fifos"]].concat();
    [play(manager, solution, flags), play(manager, &format!("{OPEN}; {solution}"), &with_fifos)]
}

#[test]
fn the_manager_decides_and_a_failure_shows_the_conversation() {
    for judged in play_both_ways(ECHO, "[ $# = 0 ] && read n && echo $n", &[]) {
        judged.is(0, &["AC"]);
    }
    for judged in play_both_ways(ECHO, "read n; echo 8", &[]) {
        judged.is(1, &["WA"]).says("heard '8'").says("interactor │ 7\n    solution   │ 8");
    }
}

#[test]
fn each_of_several_processes_is_told_its_index() {
    let solution = |back| format!("read n; [ $1 = 0 ] && echo $((n + 5)) || echo $((n - {back}))");
    for judged in play_both_ways(CHAIN, &solution(5), TWO) {
        judged.is(0, &["AC"]);
    }
    let rows = "to 0       │ 7\n    process 0  │ 12\n    to 1       │ 12\n    process 1  │ 8";
    play(CHAIN, &solution(4), TWO).is(1, &["WA"]).says(rows);
}

#[test]
fn an_older_task_reads_input_txt_and_uses_its_fifos_the_other_way_round() {
    let manager = format!("exec <input.txt; set -- \"$2\" \"$1\"; {ECHO}");
    let play = |solution| play(&manager, solution, &["--fifos"]);
    play("exec <\"$2\" >\"$1\"; read n; echo $n").is(0, &["AC"]);
    play("exec <\"$2\" >\"$1\"; read n; echo 8").is(1, &["WA"]).says("solution   │ 8");
    play("exit 0").is(1, &["WA"]).says("heard ''");
    play("exit 3").is(1, &["RE"]);

    let listener = "sleep 0.05; read word <\"$2\"; [ \"$word\" = hello ] && echo 1 || echo 0";
    self::play(listener, "echo hello >\"$1\"", &["--fifos"]).is(0, &["AC"]);
    self::play(listener, "exit 0", &["--fifos"]).is(1, &["WA"]);
}

#[test]
fn closing_a_fifo_ends_a_message() {
    let manager = "cat >\"$2\"; [ $(cat \"$1\") = $(wc -c <input.txt) ] && echo 1 || echo 0";
    for judged in play_both_ways(manager, "wc -c", &[]) {
        judged.is(0, &["AC"]);
    }
    let dir = task(manager, &format!("{OPEN}; wc -c"));
    dir.write("tests/1.in", "").write("tests/2.in", "1234567\n".repeat(100_000));
    judge(&dir, &["--fifos", "--time-limit", "200ms"]).is(0, &["AC", "AC"]);
}

#[test]
fn a_fifo_may_be_opened_late_or_again() {
    let manager = "for n in 1 2 3; do echo $n >\"$2\"; read reply <&3; [ $reply = $n ] || exit 1
        done 3<\"$1\"; echo 1";
    let solution = "exec >\"$2\"; sleep 0.05; for turn in 1 2 3; do
        until read n <\"$1\"; do :; done; sleep 0.02; echo $n; done";
    play(manager, solution, &["--fifos"]).is(0, &["AC"]);
}

#[test]
fn a_solution_that_fails_is_blamed_whatever_that_would_do_to_the_manager() {
    let flooding = "head -c 3000000 /dev/zero >\"$2\" || exit 9; read x <\"$1\"; exit 9";
    let late = "sleep 0.05; exec 4>\"$2\" 3<\"$1\"; read x <&3 || kill -SEGV $$";
    let polling = "exec 3<\"$1\"; until timeout 0.05 cat <&3; do :; done; echo 1";
    for manager in [ECHO, flooding, late] {
        play(manager, "kill -SEGV $$", &["--fifos"]).is(1, &["RE"]).says("SIGSEGV");
    }
    play(polling, "exit 3", &["--time-limit", "100ms"]).is(1, &["RE"]);
    let spin = "timeout 30 sh -c 'while :; do :; done'";
    play(ECHO, spin, &[HASTY, &["--fifos"]].concat()).is(1, &["TLE"]);
    play(ECHO, "read n; echo $n; head -c 3000000 /dev/zero", &["--output-limit", "1"])
        .is(1, &["OLE"]);
}

#[test]
fn a_solution_that_leaves_early_is_judged_by_the_manager() {
    let manager = "head -c 3000000 /dev/zero >\"$2\" || exit 9; cat \"$1\" >&2; echo 0";
    play(manager, "exit 0", &["--fifos"]).is(1, &["WA"]);
}

#[test]
fn points_are_only_for_a_solution_that_ran_well() {
    let half = "read x <\"$1\"; echo 0.5; echo translate:partial >&2";
    play(half, "echo 1", &[]).is(1, &["WA"]).says("partly correct").says("0.5");
    let crashed = play(half, "echo 1; cat; exit 3", &[]);
    assert!(crashed.is(1, &["RE"]).first()["score"].is_null());
    play(ECHO, "read n; echo $n; cat; exit 3", &[]).is(1, &["RE"]);
}

#[test]
fn races_between_processes_give_the_same_verdict() {
    let runs = if has_linux_back_end("the speed for 20 runs") { 20 } else { 3 };
    let dawdle = "[ $((n % 2)) = $1 ] && sleep 0.004";
    for (solution, verdict, message) in [
        (format!("read n; {dawdle}; echo $((n + $1)); exit $1"), "WA", "heard"),
        (format!("read n; {dawdle}; echo $n; exit $1"), "RE", "process 1: exited with code 1"),
        (format!("[ $1 = 1 ] && exit 4; read n; {dawdle}; echo $n"), "RE", "process 1: exited"),
        (format!("read n; {dawdle}; exit 5"), "RE", "process 0: exited with code 5"),
    ] {
        let dir = task(CHAIN, &format!("{OPEN}; {solution}"));
        for number in 1..=runs {
            dir.write(&format!("tests/{number}.in"), format!("{number}\n"));
        }
        judge(&dir, &[TWO, &["--fifos"]].concat()).is(1, &vec![verdict; runs]).says(message);
    }
}

#[test]
fn a_deadlock_is_tle_though_a_waiting_process_would_crash_without_input() {
    play(CHAIN, "read n || exit 3; read more", &[HASTY, TWO].concat())
        .is(1, &["TLE"])
        .says("deadlock");
}

#[test]
fn the_time_of_all_processes_is_added_up() {
    // The 14th and 15th fields are its CPU time, in hundredths of a second.
    let burn =
        "until read -r s </proc/$$/stat; set -- $s; [ $((${14} + ${15})) -ge 12 ]; do :; done";
    play("echo 1", burn, &["--time-limit", "300ms"]).is(0, &["AC"]);
    play("echo 1", burn, &["--time-limit", "300ms", "--processes", "3"])
        .is(1, &["TLE"])
        .says("the 3 processes together");
}

#[test]
fn a_managers_own_failure_is_je() {
    for (manager, cause) in [
        ("kill -SEGV $$", "SIGSEGV"),
        ("echo 1; exit 3", "exited with code 3"),
        ("exit 0", "in place of a score"),
        ("echo 2", "the most is 1"),
        ("sleep 30", "did not end in time"),
    ] {
        let flags = ["--time-limit", "100ms", "--checker-time-limit", "200ms", "--processes", "2"];
        play(manager, "read n || exit 3", &flags).is(2, &["JE"]).says("the manager").says(cause);
    }
}

#[test]
fn settings_that_make_no_sense_are_refused() {
    play(ECHO, "", &["--processes", "0"]).exits(2).says("from 1 to 64");
    play(ECHO, "", &["--checker", "manager"]).exits(2).says("the manager decides alone");
    let dir = task(ECHO, "");
    dir.write("problem.toml", "processes = 100000");
    dir.run(&["test", "a"]).exits(2).says("problem.toml:1").says("from 1 to 64");
    dir.write("problem.toml", "fifos = true");
    dir.run(&["test", "a"]).exits(2).says("are for a manager");
}

#[test]
fn processes_share_no_file_and_under_strict_read_nothing_of_the_others() {
    // Process 0 tells where it has left the number.
    let smuggler = |place: &str| {
        format!(
            "{OPEN}; read n; [ $1 = 1 ] && {{ cat \"$n\" || echo none; exit; }}
             echo $n >\"{place}\"; echo \"{place}\""
        )
    };
    let flags = |mode| [TWO, &["--fifos", "--sandbox", mode]].concat();
    play(CHAIN, &smuggler("$PWD/note"), &flags("off")).is(0, &["AC"]);
    play(CHAIN, &smuggler("note"), &flags("off")).is(1, &["WA"]);
    if !has_sandbox() {
        return;
    }
    play(CHAIN, &smuggler("$PWD/../note"), &flags("standard")).is(1, &["WA"]);
    play(CHAIN, &smuggler("$PWD/note"), &flags("strict")).is(1, &["WA"]).says("heard 'none'");
    play(CHAIN, &format!("{OPEN}; read n; echo $n"), &flags("strict")).is(0, &["AC"]);
    let telling = ECHO.replace("echo $n >&4", "echo \"$PWD/input.txt\" >&4");
    play(&telling, "read file; cat \"$file\"", &["--sandbox", "off"]).is(0, &["AC"]);
    play(&telling, "read file; cat \"$file\"", &["--sandbox", "strict"]).is(1, &["RE"]);
}

#[test]
fn a_folder_declares_its_manager_for_test_the_rerun_line_and_stress() {
    let dir = task(CHAIN, &format!("{OPEN}; read n; echo $((n % 5))"));
    dir.write(
        "problem.toml",
        "interactor = 'manager'\nprotocol = 'cms'\nprocesses = 2\nfifos = true",
    )
    .write("input.spec", "n in 0..9");
    let judged = dir.judge(&["test", "a"]);
    dir.follow(judged.is(1, &["WA"]), "rerun", "").exits(1).says("heard '2'");
    dir.judge(&["stress", "a", "--runs", "50"]).is(1, &["WA"]).says("heard '0'");

    let dir = task(CHAIN, &format!("{OPEN}; read n; echo 1"));
    let judged = judge(&dir, &[TWO, &["--fifos"]].concat());
    dir.follow(judged.is(1, &["WA"]), "rerun", "").exits(1).says("process 1  │ 1");
}

#[test]
fn a_judge_that_is_killed_leaves_no_process_and_no_fifo() {
    let dir = TestDir::new();
    let waiting = format!("exec sh -c 'sleep 30; :' '{}'", dir.label());
    dir.write("tests/1.in", "").script("manager", &waiting).script("a", &waiting);
    let mut command = dir.judge_command(&[TEST, TWO, &["--fifos"]].concat());
    let mut judge = command.stdout(Stdio::null()).spawn().unwrap();
    wait_until("all three run", || dir.labelled_processes() >= 3);
    judge.kill().unwrap();
    judge.wait().unwrap();
    wait_until("nothing is left", || dir.labelled_processes() + dir.temporary_files() == 0);
}
