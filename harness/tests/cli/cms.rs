//! CMS tasks.

use std::os::unix::fs::symlink;
use std::process::Stdio;

use rustix::process::{Pid, Signal, kill_process};

use crate::icpc::{failing, group_scores, test};
use crate::shards::merged_like_whole;
use crate::support::{CPJUDGE, Judged, TestDir, has_tools, wait_until};

const YAML: &str = "name: echo\ntime_limit: 2\nmemory_limit: 256\n";
const STREAMS: &str = "infile: ''\noutfile: ''\n";

/// A task `p` in which each case's answer is its input.
fn task(settings: &str, inputs: &[&str]) -> TestDir {
    let dir = TestDir::new();
    dir.write("p/task.yaml", format!("{YAML}{STREAMS}{settings}"));
    for (number, input) in inputs.iter().enumerate() {
        dir.write(&format!("p/input/input{number}.txt"), format!("{input}\n"));
        dir.write(&format!("p/output/output{number}.txt"), format!("{input}\n"));
    }
    dir
}

/// The outcome of a case is what the solution prints.
fn with_outcomes(settings: &str, outcomes: &[&str]) -> TestDir {
    let dir = task(settings, outcomes);
    dir.script("p/check/checker.sh", "cat $3");
    dir
}

fn verify(dir: &TestDir) -> Judged {
    dir.judge(&["verify", "p"])
}

#[test]
fn the_settings_come_from_the_manifest_wherever_it_lies() {
    let dir = task("", &["a"]);
    let (by_files, by_streams) = ("cp input.txt output.txt", "cat");
    test(&dir, by_streams).is(0, &["AC"]).says("score 100/100").never_says("warning");
    dir.write("p/task.yaml", YAML);
    test(&dir, by_files).is(0, &["AC"]);
    test(&dir, by_streams).exits(1);
    std::fs::rename(dir.path("p/task.yaml"), dir.path("p.yaml")).unwrap();
    test(&dir, by_files).is(0, &["AC"]);
    dir.write("p/task.yaml", YAML).write("p/task.yaml.orig", YAML);
    test(&dir, by_streams).is(0, &["AC"]);
    dir.write("p/task.yaml.orig", "\u{feff}timeout: 0.1\r\nmemory_limt: 64\r\n");
    test(&dir, "while :; do :; done").is(1, &["TLE"]).says("unknown key `memory_limt`");
}

#[test]
fn only_the_tokens_of_each_line_count() {
    let dir = task("", &["1 2\n3"]);
    test(&dir, r"printf ' 1 \t 2\n3\n\n'").is(0, &["AC"]);
    test(&dir, "echo 1 2 3").is(1, &["WA"]);
    test(&dir, r"printf '1 2\n\n3\n'").is(1, &["WA"]);
}

#[test]
fn each_score_type_combines_the_outcomes_in_its_way() {
    let outcomes = ["1", "0.5", "0.5", "0.25"];
    let scores = |kind: &str, parameters: &str| {
        let settings = format!("score_type: {kind}\nscore_type_parameters: {parameters}\n");
        test(&with_outcomes(&settings, &outcomes), "cat")
    };
    assert_eq!(group_scores(&scores("GroupMin", "[[20, 1], [80, 3]]")), [20.0, 20.0]);
    assert_eq!(group_scores(&scores("GroupMul", "[[20, '00[01]'], [80, '.*']]")), [10.0, 5.0]);
    let listed = "[{max_score: 10, testcases: ['000', '002']}]";
    assert_eq!(group_scores(&scores("GroupMin", listed)), [5.0]);
    scores("Sum", "8").says("score 18/32");
    test(&with_outcomes("total_value: 200\n", &outcomes), "cat").says("score 112.5/200");

    let settings = "score_type: GroupThreshold\n\
        score_type_parameters: [[20, 2, 7], [30, 1, 7], [50, 1, 7]]\n";
    let judged = test(&with_outcomes(settings, &["0.5", "7", "8", "0"]), "cat");
    assert_eq!(group_scores(judged.is(1, &["AC", "AC", "WA", "WA"])), [20.0, 0.0, 0.0]);
}

#[test]
fn a_checkers_source_beats_its_binary() {
    let dir = task("", &["a"]);
    dir.script("p/cor/correttore", "echo 1");
    test(&dir, "echo b").is(0, &["AC"]);
    dir.script("p/cor/correttore.sh", "echo 0");
    test(&dir, "cat").is(1, &["WA"]);

    let dir = task("", &["a"]);
    dir.write("p/check/notes.txt", "");
    symlink("gone.cpp", dir.path("p/check/checker.cpp")).unwrap();
    test(&dir, "cat").exits(2).says("checker.cpp");
}

#[test]
fn gen_makes_the_cases_and_each_is_validated_for_its_subtasks() {
    let dir = task("", &[]);
    let script = "#ST: 0\r\n#STNAME: examples\r\n#COPY: a.txt\r\n\r\n# ST: 40\r\n#STNAME: small\r\n\
        b # a comment\r\n#ST: 60\r\n#STDEP: small\r\ngen/c.txt\r\n";
    dir.write("p/gen/GEN", script).write("p/a.txt", "a\n").write("p/gen/c.txt", "c\n");
    dir.script("p/gen/generatore.sh", "cat $1 2>/dev/null || echo $1");
    dir.write("p/gen/limiti.yaml", "1a\n2b\n3b\n3c\n");
    dir.script("p/gen/valida.sh", "grep -qx $2$(cat $1) limiti.yaml");
    dir.script("p/sol/soluzione.sh", "cat").script("p/sol/b.sh", &failing("b"));
    dir.script("p/sol/c.sh", &failing("c"));
    let judged = verify(&dir);
    judged.has_entries(0, &["AC", "WA", "WA"]).says("3/3 inputs are valid");
    judged.says("score 100/100").says("score 0/100").says("score 40/100");
    assert_eq!(dir.names_in("p"), ["a.txt", "gen", "sol", "task.yaml"]);

    dir.write("p/gen/limiti.yaml", "1a\n2b\n3c\n");
    verify(&dir).exits(2).says("2/3 inputs").says("tm_validation_file 3");
}

#[test]
fn cases_gen_chooses_generators_and_validators() {
    let dir = task("", &[]);
    let script = ": GEN twice gen/twice.sh\n: GEN default gen/once.sh X\n\
        : VAL default gen/any.sh\n: VAL own gen/own.sh $ST_NAME $INPUT\n\
        : SUBTASK 30 doubled\n: GEN twice\n: VAL own\na\n\
        : SUBTASK 70\n'b  c'\n: RUN twice d # a comment\n";
    dir.write("p/gen/cases.gen", script).write("p/gen/GEN", "stale\n");
    dir.script("p/gen/once.sh", "echo \"$1\"").script("p/gen/twice.sh", "echo $1$1");
    dir.script("p/gen/any.sh", "[ $2$TM_SUBTASK = 11 ] && grep -qx 'b  c\\|dd' $1");
    dir.script("p/gen/own.sh", "[ $1$TM_SUBTASK_NAME = doubleddoubled ] && grep -qx aa $2");
    dir.script("p/sol/solution.sh", "cat");
    let judged = verify(&dir);
    judged.has_entries(0, &["AC"]).says("any.sh: 2/2 inputs").says("own.sh: 1/1 inputs");
    assert_eq!(group_scores(test(&dir, &failing("dd")).is(1, &["AC", "AC", "WA"])), [30.0, 0.0]);
}

#[test]
fn solutions_are_held_to_their_checks() {
    let dir = with_outcomes("", &["1", "1", "0.5", "0.5", "0"]);
    let script =
        "#ST: 0\n#STNAME: st1\na\n#ST: 40\n#STNAME: st2\na\na\n#ST: 60\n#STNAME: big\na\na\n";
    dir.write("p/gen/GEN", script);
    for (checks, code) in [
        ("accepted: st1\n# @check-partial-score: st2\n# @check-wrong-answer: b*", 0),
        ("zero: big", 0),
        ("accepted: st?", 1),
        ("wrong-answer: st2", 1),
        ("zero: st2", 1),
        ("partial-score: big", 1),
        ("partial-score: st1", 1),
        ("runtime-error: big", 1),
        ("accepted: huge", 2),
        ("acepted: st1", 2),
        ("accepted:", 2),
        ("accepted: */", 2),
    ] {
        dir.script("p/sol/a.sh", &format!("# @check-{checks}\ncat"));
        assert_eq!(verify(&dir).code, code, "{checks}");
    }
    dir.script("p/sol/a.sh", "cat").script("p/sol/solution.sh", "cat");
    verify(&dir).has_entries(1, &["WA", "WA"]).says("1 passed, 1 failed");
}

#[test]
fn a_solution_is_built_with_the_grader_of_its_language() {
    if !has_tools(&["gcc", "python3"]) {
        return;
    }
    let dir = task("", &["7"]);
    let grader = "#include <stdio.h>\n#include \"echo.h\"\n\
        #ifdef EVAL\nint main(void) { int n; scanf(\"%d\", &n); printf(\"%d\\n\", same(n)); }\n#endif\n";
    dir.write("p/sol/grader.c", grader).write("p/sol/echo.h", "int same(int n);\n");
    dir.write("p/sol/grader.py", "import echo\nprint(echo.same(int(input())))\n");
    dir.write("p/sol/solution.c", "#include \"echo.h\"\nint same(int n) { return n; }\n");
    verify(&dir).has_entries(0, &["AC"]);
    dir.write("mine.py", "def same(n: int) -> int:\n    return n\n");
    dir.judge(&["test", "p", "--solution", "mine.py"]).is(0, &["AC"]);
}

#[test]
fn a_generator_for_plain_pypy_is_python_2() {
    if !has_tools(&["python3"]) {
        return;
    }
    let dir = task("", &[]);
    dir.write("cpjudge.toml", "[language.python2]\nruntime = 'python3'\nenv = { MAJOR = '2' }\n");
    dir.write("p/gen/GEN", "a\n").script("p/sol/solution.sh", "cat");
    dir.write("p/gen/generator.py", "#!/usr/bin/env pypy\nimport os\nprint(os.environ['MAJOR'])\n");
    test(&dir, "echo 2").is(0, &["AC"]);
}

#[test]
fn a_manager_talks_to_the_solution() {
    let dir = task("", &[]);
    dir.write("p/gen/GEN", "a\nb\n").script("p/gen/generator.sh", "echo $1");
    let manager =
        "read x; exec 3>$2 4<$1; echo $x >&3; read y <&4; [ $x = $y ] && echo 1 || echo 0";
    dir.script("p/check/manager.sh", manager);
    test(&dir, &failing("b")).is(1, &["AC", "WA"]).says("score 50/100");
}

#[test]
fn a_full_score_stands_but_words_against_it_get_a_warning() {
    for (program, script, words) in [
        ("checker", "echo 1; echo Wrong answer", "Wrong answer"),
        ("checker", "echo 1.0; echo translate:wrong >&2", "output is not correct"),
        ("manager", "exec 3>$2 4<$1; echo 1; echo 'Wrong Answer [2]' >&2", "Wrong Answer [2]"),
    ] {
        let dir = task("", &["a"]);
        let file = format!("p/check/{program}.sh");
        let said =
            format!("the {program}'s first line on stdout decides; but it also said: {words}");
        test(dir.script(&file, script), "true").is(0, &["AC"]).says(&said);
        dir.script(&file, &script.replace(" Answer", " moves:").replace(['w', 'W'], ""));
        test(&dir, "true").is(0, &["AC"]).never_says("warning");
    }
}

#[test]
fn held_cases_that_are_older_than_what_made_them_get_a_warning() {
    for changed in ["p/gen/GEN", "p/gen/generator.sh", "p/gen/lib.sh", "p/sol/solution.sh"] {
        let dir = task("", &["old"]);
        dir.write("p/gen/GEN", "new\n").script("p/gen/generator.sh", ". ./lib.sh");
        dir.write("p/gen/lib.sh", "echo $1").script("p/sol/solution.sh", "cat");
        test(&dir, "cat").is(0, &["AC"]).never_says("warning");
        test(dir.postdate(changed), "cat").says(&format!("{changed}: it has changed since"));
    }
}

#[test]
fn a_large_copy_is_compared_with_its_original_too() {
    let large = "a".repeat(5 << 20);
    let dir = task("", &[&large]);
    dir.write("p/gen/GEN", "#COPY: b.txt").write("p/b.txt", large + "b\n");
    test(&dir, "cat").exits(2).says("input0.txt differs");
}

#[test]
fn a_contest_follows_its_list_of_tasks() {
    let dir = TestDir::new();
    for name in ["a", "b"] {
        dir.write(&format!("c/{name}/task.yaml"), format!("{YAML}{STREAMS}"));
        dir.write(&format!("c/{name}/input/input0.txt"), "1\n");
        dir.script(&format!("c/{name}/sol/solution.sh"), "cat");
    }
    let judged = dir.write("c/contest.yaml", "tasks: [b, gone, a]\n").judge(&["verify", "c"]);
    judged.has_entries(2, &["AC", "JE", "AC"]).says("contest.yaml lists `gone`");
    assert_eq!(judged.json["problems"][0]["id"], "b");
}

#[test]
fn what_is_not_judged_is_named() {
    let dir = task("n_input: 1\noutput_only: True\n", &["a", "b"]);
    let judged = test(&dir, "cat");
    judged.is(0, &["AC"]).says("input1.txt is not used").says("not supported: output files");
}

#[test]
fn a_faulty_task_is_a_judge_error() {
    let threshold = "score_type: GroupThreshold\nscore_type_parameters: [[1, '0', 1], [1, '0', 2]]";
    for (settings, script, cause) in [
        ("n_input: 2", "a\n", "`n_input` is 2, but"),
        ("n_input: 99999999999", "", "`n_input` is 99999999999"),
        ("", "a\nb\n", "input/input1.txt is missing"),
        ("", "a\n#ST: 100\n", "GEN, line 2: a case comes before the first subtask"),
        ("", "#ST: many\na\n", "GEN, line 1: `many`"),
        ("", "#ST: 50\na\n#ST: 50\n", "has points, but no cases"),
        ("", "#ST: 100\n#STDEP: x\na\n", "no subtask `x`"),
        ("", "#COPY: ../a\n", "leads outside the package"),
        ("score_type: Best", "a\n", "the score type `Best`"),
        ("score_type: GroupMin\nscore_type_parameters: [[100, 2]]", "a\n", "2 more cases"),
        (threshold, "a\n", "two thresholds"),
    ] {
        let dir = task(settings, &["a"]);
        test(dir.write("p/gen/GEN", script), "cat").exits(2).says(cause);
    }
}

#[test]
fn a_gap_in_the_inputs_is_a_missing_case() {
    let dir = task("", &["a", "b", "c"]);
    std::fs::remove_file(dir.path("p/input/input1.txt")).unwrap();
    test(&dir, "cat").has_entries(2, &["JE"]).says("input/input1.txt is missing");
}

#[test]
fn a_misnamed_checker_gets_a_warning_which_merge_repeats_once() {
    let dir = task("", &["a", "b"]);
    dir.write("p/check/chk.cpp", "").script("a", "cat");
    let (merged, _) = merged_like_whole(&dir, &["test", "p", "a"], 2);
    assert_eq!(merged.stderr.matches("chk.cpp is not used").count(), 1);
}

#[test]
fn a_refused_input_goes_by_the_name_of_its_case() {
    let dir = task("", &["a"]);
    dir.write("p/gen/GEN", "a\nb\n").script("p/gen/generator.sh", "echo $1");
    dir.script("p/gen/validator.sh", "false").script("p/sol/solution.sh", "cat");
    verify(&dir).exits(2).says("case 000, in p/input/input0.txt: with").says("case 001: with");
}

#[test]
fn a_case_that_an_interrupt_skips_breaks_no_expectation() {
    for (check, fails) in [("accepted: y", false), ("zero: y", false), ("accepted: *", true)] {
        let dir = task("", &["a", "b"]);
        dir.write("p/gen/GEN", "#ST: 1\n#STNAME: x\na\n#ST: 1\n#STNAME: y\nb\n");
        let wait = format!("sh -c 'sleep 20; :' '{}'", dir.label());
        dir.script("p/sol/a.sh", &format!("# @check-{check}\nread x; [ $x = a ] || {wait}"));
        let mut command = dir.command(CPJUDGE);
        command.args(["verify", "p", "--jobs", "1"]).stdout(Stdio::piped()).stderr(Stdio::piped());
        let judge = command.spawn().unwrap();
        wait_until("the second case runs", || dir.labelled_processes() > 0);
        kill_process(Pid::from_child(&judge), Signal::INT).unwrap();
        let judged = dir.collect(&judge.wait_with_output().unwrap());
        judged.exits(130).never_says("is SKIPPED");
        assert_eq!(judged.stdout.contains("FAIL"), fails, "{check}");
    }
}

#[test]
fn what_a_task_holds_in_vain_is_named() {
    let cases_gen = ": SUBTASK 100\n: COPY input/input0.txt";
    for (files, code, said) in [
        (&[("output/output0.out", "a")][..], 0, "output0.out is not used"),
        (&[("gen/GEN", "1"), ("gen/cases.gen", cases_gen)], 0, "GEN is not used"),
        (&[("task.yaml.orig", "time_limit: 9")], 0, "its `time_limit` is not used"),
        (&[("gen/GEN", "#COPY b.txt")], 2, "expected `:`"),
        (&[("gen/GEN", "#COPY: b.txt"), ("b.txt", "b")], 2, "input0.txt differs"),
    ] {
        let dir = task("", &["a"]);
        for (name, text) in files {
            dir.write(&format!("p/{name}"), text);
        }
        test(&dir, "cat").exits(code).says(said);
    }
    let dir = task("score_type: GroupMin\nscore_type_parameters: [[100, 1]]\n", &["a", "b"]);
    test(&dir, "cat").says("the case 001 is in no subtask");
}
