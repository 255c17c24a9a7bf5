//! The programs that serve `stress`: validators, references, and those that are found by name.

use serde_json::json;

use crate::searches::saved;
use crate::support::{Judged, TestDir, has_tools};

const SPEC: &str = "n in 1..100";
const PROMISING: &str = "n in 1..100\npromise \"n is even\"";
const ECHO: &str = "read n; echo $n";
const IS_EVEN: &str = "read n; [ $((n % 2)) = 0 ] || exit 1";
/// Wrong from 7 on.
const WRONG: &str = "read n; echo $((n % 7))";

fn dir_with(spec: &str, solution: &str) -> TestDir {
    let dir = TestDir::new();
    dir.write("input.spec", spec).script("a.sh", solution).script("brute.sh", ECHO);
    dir
}

fn stress(dir: &TestDir, flags: &[&str]) -> Judged {
    dir.judge(&[&["stress", "a.sh", "--runs", "60"], flags].concat())
}

/// The one number of the saved input.
fn found(dir: &TestDir, judged: &Judged) -> u32 {
    saved(dir, judged).0.trim().parse().unwrap()
}

#[test]
fn an_input_that_the_validator_refuses_is_dropped() {
    let dir = dir_with(PROMISING, &format!("{IS_EVEN}; echo $n"));
    let judged = stress(dir.script("validator.sh", &format!("{IS_EVEN}; exit 42")), &[]);
    judged.is(0, &["AC"]).says("the validator is validator.sh").says("that broke a promise");
    let count = |field| judged.json["hunt"][field].as_u64().unwrap();
    assert_eq!(count("runs") + count("dropped_inputs"), 60);

    let judged = stress(dir.script("a.sh", WRONG), &[]);
    assert_eq!(found(&dir, judged.is(1, &["WA"]).never_says("make sure")) % 2, 0);
    let judged = dir.write("x.in", "9\n").judge(&["shrink", "a.sh", "--input", "x.in"]);
    judged.exits(2).says("x.in is refused by validator.sh");
}

#[test]
fn a_validator_that_refuses_everything_crashes_or_hangs_gives_no_pass() {
    let dir = dir_with(SPEC, ECHO);
    let judged = stress(dir.script("validator.sh", "echo too odd; exit 1"), &[]);
    judged.is(2, &["UNCHECKED"]).says("60 of 60 inputs were refused").says("too odd");
    stress(dir.script("validator.sh", "kill -SEGV $$"), &[])
        .exits(2)
        .says("validator.sh is at fault");
    stress(dir.script("validator.sh", "sleep 20"), &["--checker-time-limit", "100ms"])
        .exits(2)
        .says("stopped before it had finished");
    if has_tools(&["python3"]) {
        std::fs::remove_file(dir.path("validator.sh")).unwrap();
        dir.write("validator.py", "assert int(input()) < limit");
        stress(&dir, &[]).exits(2).says("validator.py is at fault").says("NameError");
    }
}

#[test]
fn a_reference_may_refuse_an_input_only_if_the_spec_has_a_promise() {
    let dir = dir_with(SPEC, ECHO);
    dir.script("brute.sh", &format!("{IS_EVEN}; echo $n"));
    stress(&dir, &[]).is(2, &["JE"]).says("add a line `promise");
    stress(dir.write("input.spec", PROMISING), &[]).is(0, &["AC"]).says("that broke a promise");

    // The shrinker needs no answer for a crash, but it still must not go to an odd number.
    dir.script("a.sh", "read n; [ $n -lt 7 ] && echo $n").write("x.in", "90\n");
    let judged = dir.judge(&["shrink", "a.sh", "--input", "x.in"]);
    let least = found(&dir, judged.is(1, &["RE"]).never_says("make sure"));
    assert!(least < 90 && least.is_multiple_of(2), "{least}");

    stress(dir.script("brute.sh", "kill -SEGV $$"), &[]).is(2, &["JE"]);
}

#[test]
fn a_promise_that_nothing_checks_is_told_beside_a_failure() {
    let dir = dir_with(PROMISING, "read n; [ $n -lt 7 ] && echo $n");
    stress(&dir, &[]).is(1, &["RE"]).says("it may not check the promise \"n is even\"");
    std::fs::remove_file(dir.path("brute.sh")).unwrap();
    let judged = stress(&dir, &[]);
    judged.is(1, &["RE"]).says("no validator or reference has checked the promise");
    assert_eq!(judged.json["hunt"]["unchecked_promises"], json!(["n is even"]));

    dir.write("input.spec", format!("{PROMISING}\ns[n] in \"a\""));
    dir.run(&["scale", "a.sh"]).exits(1).says("may break the promise \"n is even\"");
}

#[test]
fn a_generator_is_found_but_a_spec_comes_first() {
    let dir = dir_with(SPEC, "read n; echo $((n % 1000))");
    dir.script("gen.sh", "echo $((1000 + $1))");
    stress(&dir, &[]).is(0, &["AC"]).says("give --generator gen.sh");
    std::fs::remove_file(dir.path("input.spec")).unwrap();
    assert_eq!(found(&dir, stress(&dir, &[]).is(1, &["WA"]).says("the generator is gen.sh")), 1001);
    stress(dir.script("gen.bash", "echo 1"), &[]).exits(2).says("could be gen.bash or gen.sh");
}

#[test]
fn stress_uses_a_checker_that_it_finds_and_test_only_suggests_it() {
    let dir = dir_with(SPEC, "read n; echo +$n");
    dir.script("checker.sh", "[ $(tr -d + < $2) = $(cat $1) ]").case("1", "5\n", "5\n");
    stress(&dir, &[]).is(0, &["AC"]).says("the checker is checker.sh");
    dir.judge(&["test", "a.sh"]).is(1, &["WA"]).says("give --checker checker.sh");

    // With no answer, only the checker can see this bug.
    std::fs::remove_file(dir.path("brute.sh")).unwrap();
    let judged = stress(dir.script("a.sh", WRONG), &[]);
    dir.follow(judged.is(1, &["WA"]), "rerun", "").exits(1);
    dir.judge(&["test", "a.sh"]).is(2, &["AC", "UNCHECKED"]);
    dir.script("a.sh", ECHO).follow(&judged, "rerun", "").exits(0);

    stress(dir.script("checker.sh", "exit 1"), &[]).is(0, &["AC"]).says("checker.sh is not used");
}

#[test]
fn stress_uses_an_interactor_that_it_finds() {
    let dir = dir_with(SPEC, WRONG);
    dir.script("interactor.sh", "read n < $1; echo $n; read reply; [ $reply = $n ]");
    let judged = stress(&dir, &[]);
    assert_eq!(found(&dir, judged.is(1, &["WA"]).says("the interactor is interactor.sh")), 7);
    dir.follow(&judged, "rerun", "").exits(1);
    dir.script("a.sh", ECHO).follow(&judged, "rerun", "").exits(0);
}

#[test]
fn a_reference_that_fails_a_sample_is_not_trusted_but_it_may_be_slow() {
    let dir = dir_with(SPEC, "read n; echo $((n))");
    dir.case("1", "9\n", "9\n").script("bad.sh", WRONG);
    let complaint = "the reference bad.sh is not trusted: it gets WA on tests/1.in";
    stress(&dir, &["--reference", "bad.sh"]).exits(2).says(complaint);
    stress(&dir, &["--reference", "bad.sh", "--reference", "brute.sh"])
        .is(0, &["AC"])
        .says(complaint)
        .says("checked by the reference brute.sh");

    dir.case("2", "1000\n", "1000\n");
    dir.script("brute.sh", "read n; [ $n -lt 1000 ] || sleep 20; echo $n");
    stress(&dir, &[]).is(0, &["AC"]).never_says("not trusted");
}

#[test]
fn the_majority_of_the_references_decides_and_a_tie_is_no_pass() {
    let dir = dir_with(SPEC, "read n; echo $((n))");
    dir.script("bad.sh", WRONG).script("other.sh", "cat");
    let all = ["--reference", "bad.sh", "--reference", "brute.sh", "--reference", "other.sh"];
    let judged = stress(&dir, &all);
    judged.is(0, &["AC"]).says("the reference bad.sh was outvoted");
    assert_eq!(judged.json["hunt"]["outvoted_references"], json!(["bad.sh"]));

    // A reference that is named twice has one vote.
    let judged = stress(&dir, &[&all[..4], &["--reference", "./brute.sh"]].concat());
    judged.is(2, &["JE"]).says("the references disagree, and there is no majority");
    assert_eq!(saved(&dir, &judged).1, None);

    // It is a bug although the first reference has it too.
    let judged = stress(dir.script("a.sh", "read m; echo $((m % 7))"), &all);
    assert_eq!(saved(&dir, judged.is(1, &["WA"])), ("7\n".into(), Some("7\n".into())));
}

#[test]
fn a_fast_reference_does_not_decide_alone_against_a_slow_one() {
    let dir = dir_with("n in 1..9", "read n; echo $((n))");
    dir.script("fast.sh", "read n; [ $n != 7 ] || n=0; echo $n").write("x.in", "7\n");
    let both = ["--reference", "fast.sh", "--reference", "brute.sh", "--time-limit", "100ms"];
    let shrink = [&["shrink", "a.sh", "--input", "x.in"], &both[..]].concat();
    dir.script("brute.sh", "read n; [ $n != 7 ] || sleep 1.5; echo $n");
    dir.judge(&shrink).is(2, &["JE"]).says("the references disagree");

    // After a tie, its word is not enough where the other never answers.
    dir.script("brute.sh", "read n; [ $n -lt 7 ] || sleep 20; echo $n");
    dir.script("fast.sh", "echo 0").script("gen.sh", "echo $(($1 * 6))");
    let search = ["stress", "a.sh", "--generator", "gen.sh", "--runs", "2", "-j1"];
    std::fs::remove_file(dir.path("input.spec")).unwrap();
    let judged = dir.judge(&[&search, &both[..4], &["--time-limit", "20ms"]].concat());
    assert_eq!(saved(&dir, judged.is(2, &["JE"])), ("6\n".into(), None));
}

#[test]
fn a_failure_that_a_slow_reference_refuses_in_the_end_is_not_reported() {
    let dir = dir_with("n in 1 | 10\npromise \"n is 1\"", "read n; [ $n = 1 ] && echo 1");
    dir.script("brute.sh", "read n; [ $n = 1 ] && echo 1 && exit; sleep 1.8; exit 1");
    dir.judge(&["stress", "a.sh", "--runs", "2", "-j1", "--time-limit", "300ms"])
        .is(0, &["AC"])
        .says("the search starts over")
        .says("dropped 1 input");
}

#[test]
fn a_reference_need_not_manage_tests_that_the_search_cannot_reach() {
    let dir = dir_with("n in 1..5", "read n; echo $((n))");
    dir.case("1", "3\n", "3\n").case("2", "70\n", "70\n").script("brute.sh", WRONG);
    let warning = "brute.sh is used, as it may be meant for smaller inputs, but it gets WA";
    stress(&dir, &[]).is(0, &["AC"]).says(warning);
    stress(dir.write("input.spec", SPEC), &[]).exits(2).says("is not trusted");
    dir.script("gen.sh", "echo $(($1 % 5 + 1))");
    stress(&dir, &["--generator", "gen.sh"]).is(0, &["AC"]).says(warning);
}

#[test]
fn a_validator_that_approves_no_test_is_left_out_unless_there_is_a_promise() {
    let dir = dir_with(SPEC, WRONG);
    dir.case("1", "2 \n\n", "2\n").script("validator.sh", "[ -f \"$1\" ]");
    let judged = stress(&dir, &["--save", ".aside"]);
    judged.is(1, &["WA"]).says("validator.sh is not used: it approves no test");
    stress(dir.write("input.spec", PROMISING), &[]).is(2, &["UNCHECKED"]);

    dir.write("input.spec", SPEC).script("validator.sh", "grep -qx '[1-6]'");
    dir.judge(&["stress", "a.sh", "--runs", "12"]).is(0, &["AC"]).says("the validator is");
}

#[test]
fn a_packages_own_validator_drops_inputs() {
    let dir = TestDir::new();
    dir.write("p/problem.yaml", "name: Echo\n").write("input.spec", SPEC);
    dir.write("p/data/sample/1.in", "2\n").write("p/data/sample/1.ans", "2\n");
    dir.script("p/input_validators/even.sh", &format!("{IS_EVEN}; exit 42"));
    dir.script("a.sh", WRONG).script("brute.sh", ECHO);
    let flags = ["--tests", "p", "--spec", "input.spec", "--reference", "brute.sh"];
    let judged = stress(&dir, &flags);
    assert_eq!(found(&dir, judged.is(1, &["WA"]).says("the validator is")) % 2, 0);
}

#[test]
fn the_solution_and_its_tools_are_built_side_by_side() {
    // Each build waits up to 10 s for the other three to begin.
    const COMPILER: &str = "touch \"$3/${1##*/}\"
        for _ in $(seq 500); do
            [ $(ls \"$3\" | wc -l) = 4 ] && exec cp \"$1\" \"$2\"
            sleep 0.02
        done; exit 1";
    let language = "[language.toy]\nextensions = ['toy']\nrun = 'sh {binary}'\n\
                    compile = 'sh {config_dir}/build {source} {binary} {config_dir}/begun'";
    for flags in [&[][..], &["--generator", "gen.toy"]] {
        let dir = TestDir::with_case("1\n", "1\n");
        std::fs::create_dir(dir.path("begun")).unwrap();
        dir.write("cpjudge.toml", language).write("build", COMPILER);
        dir.write("a.toy", ECHO).write("brute.toy", "cat").write("gen.toy", "echo $1");
        dir.write("checker.toy", "cmp -s \"$2\" \"$3\"");
        let args = ["stress", "a.toy", "--runs", "2", "--jobs", "4", "--sandbox", "off"];
        dir.judge(&[&args, flags].concat()).is(0, &["AC"]).says("the checker is checker.toy");
    }
}

#[test]
fn a_program_with_a_less_certain_name_is_suggested() {
    for (file, flag) in [
        ("naive.sh", "--reference"),
        ("a_slow.sh", "--reference"),
        ("stress/brute.sh", "--reference"),
        ("generator.sh", "--generator"),
        ("judge.sh", "--checker"),
        ("checker2.sh", "--checker"),
        ("checker/checker.sh", "--checker"),
        ("interact.sh", "--interactor"),
    ] {
        let dir = TestDir::with_case("1", "1");
        dir.write("input.spec", SPEC).script("a.sh", ECHO).script(file, "exit 1");
        let advice = format!("give {flag} {file}");
        dir.script("b_judge.sh", "");
        stress(&dir, &[]).exits(0).says(&advice).never_says("b_judge");
        let is_judge = ["--checker", "--interactor"].contains(&flag);
        assert_eq!(dir.judge(&["test", "a.sh"]).all().contains(&advice), is_judge, "{file}");
    }
}

#[test]
fn a_search_does_not_pass_while_a_saved_case_fails() {
    let dir = dir_with(SPEC, WRONG);
    stress(&dir, &[]).is(1, &["WA"]);
    dir.write("input.spec", "n in 1..6");
    stress(&dir, &[]).is(1, &["WA"]).says("the solution gets WA on tests/stress-");
    stress(dir.script("a.sh", ECHO), &[]).is(0, &["AC"]).never_says("will not be run");
}

#[test]
fn a_search_says_that_a_statements_answers_are_not_checked() {
    let dir = dir_with(SPEC, ECHO);
    stress(dir.write("statement.md", "Print n."), &[]).exits(0).says("no answer in the statement");
    stress(dir.case("1", "1", "1"), &[]).exits(0).never_says("statement");
}

#[test]
fn a_case_that_is_found_again_keeps_its_answer() {
    let dir = dir_with("n in 7..7", WRONG);
    stress(&dir, &[]).says("with its answer");
    std::fs::remove_file(dir.path("brute.sh")).unwrap();
    stress(dir.script("a.sh", "exit 3"), &[]).is(1, &["RE"]).says("with its answer");
}

#[test]
fn a_program_that_serves_in_one_role_is_not_suggested_for_another() {
    let dir = TestDir::with_case("", "");
    dir.script("a.sh", "echo 1").script("judge.sh", "read n; [ $n = 1 ]");
    dir.judge(&["test", "a.sh", "--interactor", "judge.sh"]).is(0, &["AC"]).never_says("not used");
}

#[test]
fn a_case_that_is_saved_where_test_does_not_look_gets_a_note() {
    let dir = dir_with(SPEC, WRONG);
    stress(&dir, &["--save", "../fails"]).exits(1).says("../fails only if --tests names it");
    stress(&dir, &["--save", "samples"]).exits(1).never_says("only if --tests");
}
