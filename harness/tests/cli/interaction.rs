//! Interactive problems.

mod managers;
mod run_twice;

use crate::support::{Judged, TestDir, has_linux_back_end};

/// Tells the solution a number, and wants to hear it back. `$A` and `$R` accept and reject.
const ECHO_GAME: &str = "read n <\"$1\"; echo $n
read reply || { echo 'unexpected end' >&2; exit $R; }
[ \"$reply\" = $n ] && exit $A; echo -1; echo \"heard $reply\" >&2; exit $R";

const PROTOCOLS: [(&str, &str); 2] = [("testlib", "A=0 R=1"), ("icpc", "A=42 R=43")];

fn play(dir: &TestDir, interactor: &str, solution: &str, flags: &[&str]) -> Judged {
    dir.script("interactor", interactor).script("a", solution);
    dir.judge(&[&["test", "a", "--tests", "tests", "--interactor", "interactor"], flags].concat())
}

fn one_case() -> TestDir {
    let dir = TestDir::new();
    dir.write("tests/1.in", "7\n");
    dir
}

fn echo_game(solution: &str, flags: &[&str]) -> Judged {
    play(&one_case(), &format!("A=0 R=1; {ECHO_GAME}"), solution, flags)
}

#[test]
fn the_interactor_decides_and_a_failure_shows_the_conversation() {
    for (protocol, codes) in PROTOCOLS {
        let play = |solution| {
            play(&one_case(), &format!("{codes}; {ECHO_GAME}"), solution, &["--protocol", protocol])
        };
        play("read n; echo $n").is(0, &["AC"]);
        let judged = play("read n; echo 8");
        judged
            .is(1, &["WA"])
            .says("heard 8")
            .says("interactor │ 7\n    solution   │ 8\n    interactor │ -1");
    }
}

#[test]
fn an_interactor_that_rejects_only_in_words_passes_nothing() {
    let play = |words| play(&one_case(), &format!("read n; echo {words}"), "echo 1", &[]);
    play("Wrong answer").is(2, &["JE"]).says("said otherwise");
    play("Verdict: WA").is(2, &["UNCHECKED"]).says("accepts moves that are plainly wrong");
}

#[test]
fn an_interactor_is_trusted_only_if_its_exit_code_rejects_wrong_moves() {
    let game = |rejection| {
        format!(
            "for try in 1 2 3; do read kind n; [ $kind = '?' ] && echo higher && continue
             [ $kind = '!' ] || exit 3; [ $n = 7 ] && exit; break; done; {rejection}"
        )
    };
    for (solution, verdict) in [("echo ? 1; read x; echo ! 7", "AC"), ("echo ! 8", "WA")] {
        let play =
            |rejection| play(&one_case(), &game(rejection), &format!("set -f; {solution}"), &[]);
        play("exit 1").is(i32::from(verdict == "WA"), &[verdict]);
        play("echo -1").is(2, &["UNCHECKED"]);
    }
}

#[test]
fn a_pass_that_rests_on_no_move_is_unchecked() {
    let dir = one_case();
    for lax in ["read n; echo -1", "while read n; do [ $n = 7 ] || exit 1; done"] {
        play(&dir, lax, "exit 0", &[]).is(2, &["UNCHECKED"]).says("the solution said nothing");
    }
    play(&dir, "read n; seq 40", "echo 8", &[]).is(2, &["UNCHECKED"]).says("accepts moves");
    let (strict, checker) = ("read n; seq 40; [ $n = 7 ]", ["--checker", "checker"]);
    play(&dir, strict, "echo 7", &[]).is(0, &["AC"]);
    // The checker hears nothing of the conversation.
    dir.script("checker", "exit 0");
    play(&dir, "read n; echo -1", "echo 8", &checker).is(2, &["UNCHECKED"]);
    play(&dir, strict, "echo 7", &checker).is(0, &["AC"]);
}

#[test]
fn races_give_the_same_verdict_200_times() {
    let dir = TestDir::new();
    // The POSIX back end takes half a second to conclude that an interactor waits.
    let runs = if has_linux_back_end("the speed for 200 runs") { 200 } else { 12 };
    for number in 0..runs {
        dir.write(&format!("tests/{number}.in"), format!("{number}\n"));
    }
    // Each side is sometimes slow, so that both orders of ending occur.
    let interactor = ECHO_GAME.replace("exit $R", "[ $((n % 3)) = 0 ] && sleep 0.004; exit $R");
    let dawdle = "[ $((n % 2)) = 0 ] && sleep 0.004";
    for (protocol, codes) in PROTOCOLS {
        for (solution, verdict) in [
            ("echo wrong; while read x; do :; done; kill -ABRT $$", "WA"),
            ("DAWDLE; kill -ABRT $$", "RE"),
            ("DAWDLE; exit 0", "WA"),
            ("echo wrong; DAWDLE; kill -ABRT $$", "WA"),
            ("echo $n; DAWDLE; kill -ABRT $$", "RE"),
        ] {
            let solution = format!("read n; {}", solution.replace("DAWDLE", dawdle));
            let flags = ["--protocol", protocol, "--jobs", "4"];
            play(&dir, &format!("{codes}; {interactor}"), &solution, &flags)
                .is(1, &vec![verdict; runs]);
        }
    }
}

#[test]
fn a_deadlock_hints_at_flushing() {
    let judged = echo_game("read n; read more", &["--time-limit", "100ms"]);
    judged.is(1, &["TLE"]).says("deadlock").says("Flush");
}

#[test]
fn limits_hold_in_a_dialogue_and_after_it() {
    echo_game("read n; timeout 30 sh -c 'while :; do :; done'", &["--time-limit", "100ms"])
        .is(1, &["TLE"]);
    echo_game("read n; echo $n; sleep 30", &["--time-limit", "100ms"]).is(1, &["TLE"]);
    echo_game("read n; echo $n; head -c 9000000 /dev/zero", &["--output-limit", "1"])
        .is(1, &["OLE"]);
}

#[test]
fn neither_side_gets_sigpipe_or_blocks_on_one_that_has_gone() {
    let flood = "head -c 5000000 /dev/zero || exit 9";
    play(&one_case(), flood, "exit 0", &[]).is(2, &["UNCHECKED"]);
    // Only an interactor that never listens can accept this.
    play(&one_case(), "exit 0", flood, &[]).is(2, &["UNCHECKED"]).says("also accepts moves");
}

#[test]
fn a_solution_that_asks_without_listening_is_tle_however_slow_the_answers_are() {
    let flags = ["--time-limit", "100ms", "--checker-time-limit", "2s"];
    let slow = "head -c 2000000 /dev/zero; sleep 30";
    play(&one_case(), slow, "yes ask | head -c 9000000", &flags).is(1, &["TLE"]);
}

#[test]
fn an_interactors_own_failure_is_je() {
    let flags = ["--time-limit", "100ms", "--checker-time-limit", "500ms"];
    for interactor in
        ["kill -SEGV $$", "exit 3", "sleep 30", "timeout 30 sh -c 'while :; do :; done'"]
    {
        play(&one_case(), interactor, "read n", &flags).is(2, &["JE"]).says("the interactor");
    }
    play(&one_case(), "", "", &["--processes", "2"]).exits(2).says("are for a manager");
}

#[test]
fn what_a_testlib_interactor_passes_on_is_checked() {
    let (dir, relay) = (one_case(), "read reply; echo $reply >\"$2\"");
    play(&dir, relay, "echo 8", &[])
        .is(2, &["UNCHECKED"])
        .says("no checker or answer")
        .never_says("--bless");
    play(&dir, relay, "echo 8", &["--allow-unchecked"]).is(0, &["UNCHECKED"]);
    dir.write("tests/1.out", "7");
    play(&dir, relay, "echo 7", &[]).is(0, &["AC"]);
    play(&dir, relay, "echo 8", &[]).is(1, &["WA"]).says("expected 7, got 8");
    dir.script("checker", "grep -q 8 \"$2\"");
    play(&dir, relay, "echo 8", &["--checker", "checker"]).is(0, &["AC"]);
    play(&dir, relay, "echo 7", &["--checker", "checker"]).is(1, &["WA"]);
}

#[test]
fn under_stress_the_result_of_the_reference_is_the_answer() {
    let dir = TestDir::new();
    dir.script("relay", "cat \"$1\"; read reply; echo $reply >\"$2\"")
        .script("right", "read n; echo $n")
        .script("wrong", "read n; echo $((n % 5))")
        .write("input.spec", "n in 0..9");
    let stress = |solution| {
        let flags = ["--interactor", "relay", "--reference", "right", "--save", "found"];
        dir.judge(&[&["stress", "--solution", solution, "--runs", "50"], &flags[..]].concat())
    };
    stress("right").exits(0).never_says("no answer");
    stress("wrong").is(1, &["WA"]).says("expected 5, got 0");
}

#[test]
fn an_interactor_that_pauses_before_it_rejects_is_still_heard() {
    let verdict = if has_linux_back_end("a way to tell a pause from a read") { "WA" } else { "RE" };
    play(&one_case(), "read x; sleep 1; exit 1", "echo wrong; exit 5", &[]).is(1, &[verdict]);
}

#[test]
fn an_interactor_that_makes_its_own_case_needs_no_test() {
    let dir = TestDir::new();
    dir.script("judge", "echo 5; read n; [ $n = 5 ]").script("right", "read n; echo $n");
    dir.judge(&["test", "right", "--interactor", "judge"]).is(0, &["AC"]).says("empty input");
    dir.write("problem.toml", "title = 'a'\ninteractor = 'judge'").script("wrong", "echo 4");
    let judged = dir.judge(&["test", "wrong"]);
    dir.follow(judged.is(1, &["WA"]), "rerun", "").exits(1);
}
