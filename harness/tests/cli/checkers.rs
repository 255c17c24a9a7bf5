//! Checkers under each protocol.

use crate::support::{Judged, TestDir, has_tools};

fn check(script: &str, flags: &[&str]) -> Judged {
    let dir = TestDir::with_case("print mine|", "theirs\n");
    let only_mine = "{ cat $2 $3; cat; } 2>/dev/null | grep -q mine || exit 99";
    dir.script("checker", &format!("{only_mine}\n{script}"))
        .puppet(&[&["--checker", "checker"], flags].concat())
}

#[test]
fn each_protocol_hands_over_clean_files_in_its_own_order() {
    let dir = TestDir::with_case("\u{feff}print mine%0d|\r\n", "theirs\r\n");
    let files = |output, answer| {
        format!("[ \"$(cat \"$1\" {output} {answer})\" = 'print mine%0d|\nmine\ntheirs' ]")
    };
    for (protocol, script) in [
        ("testlib", files("$2", "$3")),
        ("cms", files("$3", "$2") + " && echo 1.0"),
        ("icpc", files("-", "$2") + " && echo hello >\"$3\"judgemessage.txt && exit 42"),
    ] {
        dir.script("checker", &script);
        dir.puppet(&["--checker", "checker", "--protocol", protocol]).is(0, &["AC"]);
    }
}

#[test]
fn testlib_verdicts_come_with_their_message() {
    let judged = check("echo 'ok 3 numbers' >&2", &["--verbose"]);
    assert_eq!(judged.is(0, &["AC"]).says("ok 3 numbers").first()["message"], "ok 3 numbers");
    check("echo 'wrong answer not a path' >&2; exit 1", &[])
        .is(1, &["WA"])
        .says("not a path")
        .says("│ mine");
    check("exit 1", &[]).is(1, &["WA"]);
    check("exit 2", &[]).is(1, &["PE"]);
}

#[test]
fn a_score_passes_only_if_it_is_full() {
    let points = |points: &str, flags: &[&str]| {
        check(&format!("echo 'points {points} fine' >&2; exit 7"), flags)
    };
    assert_eq!(points("0.5", &[]).is(1, &["WA"]).says("score 0.5").first()["score"], 0.5);
    points("1", &[]).is(0, &["AC"]);
    points("50", &[]).is(2, &["UNCHECKED"]).says("--full-score");
    points("50", &["--full-score", "100"]).is(1, &["WA"]);
    points("100", &["--full-score", "100"]).is(0, &["AC"]);
    check("echo 'partially correct (0) none' >&2", &[]).is(1, &["WA"]);

    let cms = ["--protocol", "cms"];
    check("echo 0.25; echo translate:partial >&2", &cms)
        .is(1, &["WA"])
        .says("partly correct")
        .says("score 0.25");
    check("echo 0.0", &cms).is(1, &["WA"]);
    let icpc = ["--protocol", "icpc"];
    assert_eq!(check("echo 7 >$3/score.txt; exit 42", &icpc).is(0, &["AC"]).first()["score"], 7.0);
    check("echo too long >$3/judgemessage.txt; exit 43", &icpc).is(1, &["WA"]).says("too long");
}

#[test]
fn a_checkers_own_failure_is_je() {
    for (protocol, script, complaint) in [
        ("testlib", "echo 'FAIL bad answer' >&2; exit 3", "FAIL bad answer"),
        ("testlib", "kill -SEGV $$", "SIGSEGV"),
        ("testlib", "sleep 30", "did not end in time"),
        ("testlib", "exit 9", "exited with code 9"),
        ("testlib", "exit 42", "--protocol icpc"),
        ("testlib", "echo 0.0", "--protocol cms"),
        ("testlib", "echo WA", "said otherwise"),
        ("testlib", "echo Incorrect! >&2", "said otherwise"),
        ("testlib", "exit 7", "in place of a score"),
        ("testlib", "if then", "crashed"),
        ("testlib", "echo 'Exception in thread \"main\"' >&2; exit 1", "crashed"),
        ("icpc", "exit 0", "only 42 and 43"),
        ("icpc", "echo nan >$3/score.txt; exit 42", "in place of a score"),
        ("cms", "echo 1.0; exit 1", "must exit with 0"),
        ("cms", "echo 1.5", "the most is 1"),
        ("cms", "", "in place of a score"),
    ] {
        let judged = check(script, &["--protocol", protocol, "--checker-time-limit", "1"]);
        judged.is(2, &["JE"]).says("the checker").says(complaint);
    }
}

#[test]
fn a_python_traceback_is_a_crash_and_a_bare_exit_is_not() {
    if has_tools(&["python3"]) {
        let dir = TestDir::with_case("", "");
        dir.write("check.py", "int('x')")
            .puppet(&["--checker", "check.py"])
            .is(2, &["JE"])
            .says("ValueError");
        dir.write("check.py", "exit(1)").puppet(&["--checker", "check.py"]).is(1, &["WA"]);
    }
}

#[test]
fn a_checker_from_problem_toml_is_built_from_source() {
    let dir = TestDir::with_case("print 1", "2");
    dir.write("tests/problem.toml", "title = 'A'\nchecker = 'check.rs'\nprotocol = 'icpc'");
    dir.puppet(&[])
        .has_entries(2, &["JE"])
        .says("checker is missing: there is no file tests/check.rs");
    let checker = r#"fn main() {
        let output = std::io::read_to_string(std::io::stdin()).unwrap();
        std::process::exit(if output.trim() == "1" { 42 } else { 43 })
    }"#;
    dir.write("tests/check.rs", checker).puppet(&[]).is(0, &["AC"]);
    dir.write("tests/check.rs", "").puppet(&[]).has_entries(2, &["JE"]).says("it is empty");
    dir.write("tests/check.rs", "fn main() { oops }")
        .puppet(&[])
        .has_entries(2, &["JE"])
        .says("`oops`");
}

#[test]
fn a_checker_cannot_pass_a_crash_or_a_case_without_an_answer() {
    let dir = TestDir::with_case("exit 1", "");
    dir.write("tests/2.in", "").script("checker", "exit 0");
    dir.puppet(&["--checker", "checker"]).is(2, &["RE", "UNCHECKED"]);
}

#[test]
fn a_checker_that_accepts_nonsense_passes_nothing() {
    let dir = TestDir::with_case("print 7 YES", "3 NO");
    dir.case("2", "print 4", "");
    for (protocol, script) in [
        ("testlib", "echo expected 3; echo WA"),
        ("testlib", "read n rest <$2; echo got $((n + 0)), not right"),
        ("testlib", "grep -q -- - $2 && exit 9; echo NO"),
        ("icpc", "exit 42"),
        ("cms", "echo 1.0"),
    ] {
        let judged = dir.script("c", script).puppet(&["--checker", "c", "--protocol", protocol]);
        judged.is(2, &["UNCHECKED"; 2]).says("plainly wrong").never_says("--bless");
    }
}

#[test]
fn a_testlib_rejection_may_quote_anything() {
    for quoted in [
        "Traceback (most recent call last)",
        "a.cpp:1: runtime error: x",
        "\n    at Main",
        "\npartially correct (1)",
    ] {
        let script = format!("echo \"wrong answer expected 1, found '{quoted}'\" >&2; exit 1");
        check(&script, &["--full-score", "1"]).is(1, &["WA"]).says("expected 1, found");
    }
}

#[test]
fn a_failed_assertion_rejects_and_names_its_claim() {
    let dir = TestDir::with_case("print 1", "2");
    let settings = "[language.c]\nflags = '-DNDEBUG -D NDEBUG'\ndefines = ['NDEBUG=1']
        [language.python]\nflags = '-O'\nenv = { PYTHONOPTIMIZE = '1' }";
    dir.write("cpjudge.toml", settings);
    for (tool, file, code, claim) in [
        ("rustc", "c.rs", "fn main() { assert!(std::env::args().len() == 9) }", "len() == 9"),
        (
            "gcc",
            "c.c",
            "#include <assert.h>\nint main(int n, char **a) { assert(n == 9); }",
            "n == 9",
        ),
        ("python3", "c.py", "def f():\n    assert 1 == 9, 'why'\nf()", "assert 1 == 9, 'why'"),
        (
            "python3",
            "t.py",
            "import threading\ndef f(): assert 0, 'why'\nthreading.Thread(target=f).start()",
            "why",
        ),
        (
            "javac",
            "C.java",
            "class C { public static void main(String[] a) { assert false : \"why\"; } }",
            "why",
        ),
        ("node", "c.js", "require('assert')(false, 'why')", "why"),
        ("node", "d.js", "console.assert(false, 'why')", "why"),
        ("ghc", "c.hs", "import Control.Exception\nmain = assert False (return ())", "Assertion"),
        ("fpc", "c.pas", "begin assert(1 = 9) end.", "line 1"),
    ] {
        if has_tools(&[tool]) {
            let judged = dir.write(file, code).puppet(&["--checker", file]);
            judged.is(1, &["WA"]).says("assertion failed").says(claim);
            dir.puppet(&["--interactor", file]).is(1, &["WA"]).says("interactor's assertion");
        }
    }
    dir.write("c.rs", "fn main() { panic!() }").puppet(&["--checker", "c.rs"]).is(2, &["JE"]);
}

#[test]
fn a_cph_checker_gets_two_arguments_and_answers_by_its_exit_code() {
    let dir = TestDir::new();
    let tests = r#"[{"input": "1", "output": ""}, {"input": "2", "output": ""}]"#;
    dir.write(".cph/.a.sh_0.prob", format!(r#"{{"customCheckerPath": " c ", "tests": {tests}}}"#));
    dir.script("a.sh", "printf 1").script("c", "echo WA; [ $# = 2 ] && cmp $1 $2 || exit 9");
    dir.judge(&["test", "a.sh"]).is(1, &["AC", "WA"]);
    dir.script("three", "[ $# = 3 ] && grep -qx 1 $2");
    dir.judge(&["test", "a.sh", "--checker", "three"]).is(0, &["AC", "AC"]);
}

#[test]
fn a_cms_message_is_translated_whatever_follows_it() {
    check("echo 0; printf 'translate:wrong\\nADMIN_MESSAGE: why' >&2", &["--protocol", "cms"])
        .is(1, &["WA"])
        .says("output is not correct")
        .says("why");
}
