//! Crashes, leftovers and interrupts.

use std::process::{Child, Stdio};

use rustix::process::{Pid, Signal, getpriority_process, kill_process};

use crate::support::{TestDir, detaching_command, has_tools, puppet_args, wait_until};

#[test]
fn stderr_is_shown_and_never_judged() {
    let dir = TestDir::with_case("eprint debug: x = 3|\nprint 1|", "1\n");
    dir.puppet(&[]).is(0, &["AC"]).says("debug: x = 3");
}

#[test]
fn a_bad_ending_is_re_even_with_the_right_output() {
    let dir = TestDir::new();
    dir.case("1", "print 1|\neprint last words\nabort", "1\n").case("2", "print 1|\nexit 1", "1\n");
    let judged = dir.puppet(&[]);
    judged.is(1, &["RE", "RE"]).says("SIGABRT").says("last words").says("exited with code 1");
    assert_eq!(judged.first()["signal"], 6);
    assert_eq!(judged.cases()[1]["exit_code"], 1);
}

#[test]
fn nothing_survives_a_time_out() {
    let dir = TestDir::new();
    dir.case("1", format!("wait-for {},sleep 60000", dir.label()), "");
    dir.puppet(&["--time-limit", "100ms"]).is(1, &["TLE"]);
    assert_eq!(dir.labelled_processes(), 0);
}

#[test]
fn a_case_ends_with_its_main_process_and_takes_its_leftovers_along() {
    let dir = TestDir::new();
    let late_printer = format!("{},sleep 20000,print late", dir.label());
    let detach = detaching_command();
    dir.case("1", format!("leak {late_printer}\nprint 1"), "1")
        .case("2", format!("{detach} {late_printer}\nprint 1"), "1")
        .case(
            "3",
            format!("{detach} {detach} sleep 20000,{late_printer}\nsleep 100\nprint 1"),
            "1",
        );
    dir.puppet(&[]).is(0, &["AC"; 3]);
    assert_eq!(dir.labelled_processes(), 0);
}

#[test]
fn every_case_starts_in_an_empty_folder_and_nothing_is_left() {
    let dir = TestDir::new();
    for name in ["1", "2", "3"] {
        dir.case(name, "list\ncreate litter", "0");
    }
    dir.script("climber", "test ! -e ../mark && touch ../mark && echo 0");
    dir.judge(&["test", "climber", "--jobs", "1", "--sandbox", "off"]).is(0, &["AC"; 3]);
    for mode in ["standard", "off"] {
        dir.puppet(&["--jobs", "1", "--sandbox", mode]).is(0, &["AC"; 3]);
    }
    assert_eq!(dir.temporary_files(), 0);
    assert!(!dir.path("litter").exists());
}

/// One quick case, then four that are still running on return, and one that is waiting.
fn start_endless_run(dir: &TestDir) -> Child {
    // The largest input starts first.
    dir.case("0", "\n".repeat(1000), "");
    for name in ["1", "2", "3", "4", "5"] {
        dir.case(name, format!("daemon {},sleep 60000\nsleep 60000", dir.label()), "");
    }
    let mut command = dir.judge_command(&puppet_args(&["--jobs", "4", "--time-limit", "50"]));
    let judge = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    wait_until("four cases run", || dir.labelled_processes() == 4);
    judge
}

#[test]
fn an_interrupt_ends_everything_and_reports_what_finished() {
    for (signal, code) in [(Signal::INT, 130), (Signal::TERM, 143)] {
        let dir = TestDir::new();
        let judge = start_endless_run(&dir);
        kill_process(Pid::from_child(&judge), signal).unwrap();
        let judged = dir.collect(&judge.wait_with_output().unwrap());
        judged.is(code, &["AC", "SKIPPED", "SKIPPED", "SKIPPED", "SKIPPED", "SKIPPED"]);
        assert_eq!(judged.says("incomplete").json["complete"], false);
        assert_eq!((dir.labelled_processes(), dir.temporary_files()), (0, 0));
    }
}

#[test]
fn launchers_clean_up_after_a_killed_harness() {
    let dir = TestDir::new();
    let mut judge = start_endless_run(&dir);
    judge.kill().unwrap();
    judge.wait().unwrap();
    wait_until("all is gone", || (dir.labelled_processes(), dir.temporary_files()) == (0, 0));
    assert!(!dir.report().exists());
}

#[test]
fn a_solution_that_cannot_start_is_not_a_wrong_answer() {
    let dir = TestDir::with_case("", "");
    dir.write_executable("garbage", "\0\0").write_executable("orphan", "#!/no/such/shell\n");
    let judge = |solution| dir.judge(&["test", "--solution", solution, "--tests", "tests"]);
    judge("garbage").is(2, &["JE"]).says("cannot start");
    judge("orphan").is(2, &["JE"]).says("missing interpreter");
    judge("absent").exits(2).says("absent: No such file");
    judge("tests").exits(2).says("tests: not a file");
    judge("tests/1.in").exits(2).says("not executable");
}

#[test]
fn reopening_a_stream_wipes_out_neither_output_nor_input() {
    let dir = TestDir::with_case("1\n", "2\n");
    dir.script("a", "echo 9; echo 2 >/dev/stdout; echo one >&2; echo two >/dev/stderr");
    let judged = dir.judge(&["test", "a"]);
    assert_eq!(judged.is(1, &["WA"]).first()["stderr"], "one\ntwo\n");
    dir.script("a", "echo 2; echo junk >/dev/stdin");
    dir.judge(&["test", "a", "--sandbox", "off"]).is(0, &["AC"]);
    assert_eq!(dir.read("tests/1.in"), "1\n");
}

#[test]
fn programs_keep_the_users_scheduling_and_so_does_a_launcher_that_monitors() {
    // Fields 19 and 41 are the niceness and the policy.
    const SHOW: &str = "own=$(cut -d' ' -f19,41 /proc/self/stat)
        for _ in $(seq 100); do
            [ \"$(cut -d' ' -f19,41 /proc/$PPID/task/*/stat | uniq)\" = \"$own\" ] && exec echo $own
            sleep 0.02
        done";
    if !has_tools(&["chrt", "nice"]) {
        return;
    }
    for (policy, number) in [("other", "0"), ("batch", "3")] {
        let dir = TestDir::new();
        let shown = format!("{} {number}", (getpriority_process(None).unwrap() + 1).min(19));
        dir.script("a", SHOW).case("1", "", &shown).case("2", "", &shown);
        let line = format!("nice -n 1 chrt --{policy} 0 \"$0\" test a --jobs 1");
        dir.finish(dir.command("sh").args(["-c", &line, crate::support::CPJUDGE])).exits(0);
    }
}
