//! Crashes, leftovers and interrupts.

use std::process::{Child, Stdio};

use rustix::process::{Pid, Signal, kill_process};

use crate::support::{Desk, puppet_args, wait_until};

#[test]
fn stderr_is_shown_and_never_judged() {
    let desk = Desk::with_case("eprint debug: x = 3|\nprint 1|", "1\n");
    desk.puppet(&[]).is(0, &["AC"]).says("debug: x = 3");
}

#[test]
fn a_bad_ending_is_re_even_with_the_right_output() {
    let desk = Desk::new();
    desk.case("1", "print 1|\neprint last words\nabort", "1\n").case(
        "2",
        "print 1|\nexit 1",
        "1\n",
    );
    let judged = desk.puppet(&[]);
    judged.is(1, &["RE", "RE"]).says("SIGABRT").says("last words").says("exited with code 1");
    assert_eq!(judged.first()["signal"], 6);
    assert_eq!(judged.cases()[1]["exit_code"], 1);
}

#[test]
fn nothing_survives_a_time_out() {
    let desk = Desk::new();
    desk.case("1", format!("wait-for {},sleep 60000", desk.label()), "");
    desk.puppet(&["--time-limit", "100ms"]).is(1, &["TLE"]);
    assert_eq!(desk.labelled_processes(), 0);
}

#[test]
fn a_case_ends_with_its_main_process_and_takes_its_leftovers_along() {
    let desk = Desk::new();
    let late_printer = format!("{},sleep 20000,print late", desk.label());
    desk.case("1", format!("leak {late_printer}\nprint 1"), "1")
        .case("2", format!("daemon {late_printer}\nprint 1"), "1")
        .case("3", format!("daemon daemon sleep 20000,{late_printer}\nsleep 100\nprint 1"), "1");
    desk.puppet(&[]).is(0, &["AC"; 3]);
    assert_eq!(desk.labelled_processes(), 0);
}

#[test]
fn every_case_starts_in_an_empty_folder_and_nothing_is_left() {
    let desk = Desk::new();
    for name in ["1", "2", "3"] {
        desk.case(name, "list\ncreate litter", "0");
    }
    desk.script("climber", "test ! -e ../mark && touch ../mark && echo 0");
    desk.judge(&["test", "climber", "--jobs", "1", "--sandbox", "off"]).is(0, &["AC"; 3]);
    for mode in ["standard", "off"] {
        desk.puppet(&["--jobs", "1", "--sandbox", mode]).is(0, &["AC"; 3]);
    }
    assert_eq!(desk.temporary_files(), 0);
    assert!(!desk.path("litter").exists());
}

/// One quick case, then four that are still running on return, and one that is waiting.
fn start_endless_run(desk: &Desk) -> Child {
    // The largest input starts first.
    desk.case("0", "\n".repeat(1000), "");
    for name in ["1", "2", "3", "4", "5"] {
        desk.case(name, format!("daemon {},sleep 60000\nsleep 60000", desk.label()), "");
    }
    let mut command = desk.judge_command(&puppet_args(&["--jobs", "4", "--time-limit", "50"]));
    let judge = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    wait_until("four cases run", || desk.labelled_processes() == 4);
    judge
}

#[test]
fn an_interrupt_ends_everything_and_reports_what_finished() {
    for (signal, code) in [(Signal::INT, 130), (Signal::TERM, 143)] {
        let desk = Desk::new();
        let judge = start_endless_run(&desk);
        kill_process(Pid::from_child(&judge), signal).unwrap();
        let judged = desk.collect(&judge.wait_with_output().unwrap());
        judged.is(code, &["AC", "SKIPPED", "SKIPPED", "SKIPPED", "SKIPPED", "SKIPPED"]);
        assert_eq!(judged.says("incomplete").json["complete"], false);
        assert_eq!((desk.labelled_processes(), desk.temporary_files()), (0, 0));
    }
}

#[test]
fn launchers_clean_up_after_a_killed_harness() {
    let desk = Desk::new();
    let mut judge = start_endless_run(&desk);
    judge.kill().unwrap();
    judge.wait().unwrap();
    wait_until("all is gone", || (desk.labelled_processes(), desk.temporary_files()) == (0, 0));
    assert!(!desk.report().exists());
}

#[test]
fn a_solution_that_cannot_start_is_not_a_wrong_answer() {
    let desk = Desk::with_case("", "");
    desk.write_executable("garbage", "\0\0").write_executable("orphan", "#!/no/such/shell\n");
    let judge = |solution| desk.judge(&["test", "--solution", solution, "--tests", "tests"]);
    judge("garbage").is(2, &["JE"]).says("cannot start");
    judge("orphan").is(2, &["JE"]).says("missing interpreter");
    judge("absent").exits(2).says("absent: No such file");
    judge("tests").exits(2).says("tests: not a file");
    judge("tests/1.in").exits(2).says("not executable");
}

#[test]
fn reopening_a_stream_wipes_out_neither_output_nor_input() {
    let desk = Desk::with_case("1\n", "2\n");
    desk.script("a", "echo 9; echo 2 >/dev/stdout; echo one >&2; echo two >/dev/stderr");
    let judged = desk.judge(&["test", "a"]);
    assert_eq!(judged.is(1, &["WA"]).first()["stderr"], "one\ntwo\n");
    desk.script("a", "echo 2; echo junk >/dev/stdin");
    desk.judge(&["test", "a", "--sandbox", "off"]).is(0, &["AC"]);
    assert_eq!(desk.read("tests/1.in"), "1\n");
}
