//! What a pass rests on: a reference, a checker, and a program that really ran.

use crate::support::{Judged, TestDir, has_tools};

fn dir() -> TestDir {
    let dir = TestDir::new();
    dir.write("input.spec", "n in 1..1000").script("a", "cat");
    dir
}

fn stress(dir: &TestDir, solution: &str) -> Judged {
    dir.judge(&["stress", solution, "--runs", "60"])
}

#[test]
fn two_silent_programs_do_not_agree() {
    let dir = dir();
    dir.script("a", "echo 1 >sum.out").script("brute.sh", "echo 2 >sum.out");
    stress(&dir, "a").exits(2).says("it wrote sum.out: see --input-file");
    dir.write("long.spec", "n in 1..99\na[n] in 1..9");
    dir.run(&["scale", "a", "--spec", "long.spec"]).exits(2).says("it wrote sum.out");
    dir.script("a", "echo 1 >&2").script("brute.sh", "echo");
    stress(&dir, "a").is(2, &["UNCHECKED"]).says("printed nothing").never_says("PASS");
    dir.write("big", "7").run(&["shrink", "a", "--input", "big"]).exits(2).says("printed nothing");
    assert!(!dir.path("tests").exists());

    dir.script("quiet", "true").script("brute.sh", "echo 0").script("a", "echo 0 #");
    std::fs::remove_file(dir.path("input.spec")).unwrap();
    dir.run(&["stress", "a", "--generator", "quiet", "--runs", "3"])
        .exits(2)
        .says("printed nothing");
    dir.write("input.spec", "n in 1..1000");

    let sometimes = "read n; [ $n -lt 3 ] || echo $n";
    stress(dir.script("a", sometimes).script("brute.sh", &format!("{sometimes} #")), "a").exits(0);
}

#[test]
fn a_reference_that_never_varies_is_pointed_out() {
    let dir = dir();
    dir.script("a", "echo 0").script("brute.sh", "echo 0 #");
    dir.run(&["stress", "a", "--runs", "10"]).says("the same answer to every input");
}

#[test]
fn the_reference_is_named_and_never_guessed() {
    let dir = dir();
    dir.write("brute.exe", "MZ").write("brute.o", "").script("brute.sh", "read n; echo $n");
    stress(&dir, "a").exits(0).says("checked by the reference brute.sh");
    stress(&dir, "brute.sh").exits(2).says("the solution itself");
    dir.script("copy", "read n; echo $n");
    stress(&dir, "copy").says("shares the solution's code");
    dir.write("brute.c", "").write("brute.py", "");
    stress(&dir, "a").exits(2).says("could be brute.c or brute.py");
    dir.case("1", "1", "1").run(&["test", "a"]).exits(0);
}

#[test]
fn a_reference_that_runs_the_solution_is_pointed_out() {
    let dir = dir();
    dir.script("a.sh", "cat").script("brute.sh", "read n; echo $n");
    stress(&dir, "a.sh").exits(0).never_says("shares");
    let solution = dir.path("a.sh");
    dir.script("brute.sh", &format!(". {}", solution.display()));
    stress(&dir, "a.sh").says("brute.sh shares the solution's code");
    if has_tools(&["python3"]) {
        let dir = self::dir();
        dir.write("a.py", "print(input())").write("brute.py", "from a import *");
        stress(&dir, "a.py").exits(0).says("brute.py shares the solution's code");
        dir.write("a.py", "import brute").write("brute.py", "print(input())");
        stress(&dir, "a.py").exits(0).says("brute.py shares the solution's code");
    }
}

#[test]
fn with_no_reference_the_checker_judges() {
    let dir = dir();
    dir.write("problem.toml", "title = 'a'\nchecker = 'check'").script("check", "cmp $1 $2");
    stress(&dir, "a").exits(0).says("checked by the checker check").never_says("only crashes");
    dir.script("bad", "read n; echo $((n % 4 == 0 && n > 8 ? 0 : n))");
    let judged = dir.judge(&["stress", "bad", "--runs", "5000"]);
    assert_eq!(dir.read(judged.is(1, &["WA"]).json["hunt"]["saved"].as_str().unwrap()), "12\n");
    dir.follow(&judged, "rerun", "").exits(1).says("WA");
}

#[test]
fn a_checker_that_needs_an_answer_is_no_reference() {
    let dir = dir();
    dir.write("problem.toml", "title = 'a'\nchecker = 'check'").script("check", "cmp $2 $3");
    let judged = stress(&dir, "a");
    assert_eq!(judged.never_says("checked by").json["hunt"]["unchecked_runs"], 60);
    dir.script("check", "read got <$2; read best <$3; [ $got -ge 1 ] && [ $got -ge ${best:-0} ]");
    assert_eq!(stress(&dir, "a").never_says("checked by").json["hunt"]["unchecked_runs"], 60);
    stress(dir.script("check", "true"), "a").is(2, &["UNCHECKED"]).says("plainly wrong");
    dir.script("brute.sh", "echo other");
    stress(&dir, "a").is(2, &["UNCHECKED"]).says("plainly wrong");
}

#[test]
fn an_exception_in_a_thread_is_a_crash_unless_the_output_is_right() {
    let python =
        "import threading\ndef main():\n    print(1); [][1]\nthreading.Thread(target=main).start()";
    let java = "public class A { public static void main(String[] a) {\nnew Thread(() -> {\n\
                System.out.println(1); a[1] = null; }).start(); } }";
    let rust =
        "fn main() {\nlet _ = std::thread::spawn(|| {\nprintln!(\"1\"); panic!() }).join(); }";
    for (tool, file, code) in
        [("rustc", "a.rs", rust), ("python3", "a.py", python), ("javac", "A.java", java)]
    {
        if has_tools(&[tool]) {
            let dir = dir();
            dir.case("1", "", "1").case("2", "", "2").write(file, code);
            let judged = dir.judge(&["test", file]);
            assert_eq!(judged.is(1, &["AC", "RE"]).cases()[1]["crash"]["line"], 3, "{file}");
            dir.judge(&["stress", file, "--runs", "1", "--shrink-time", "1ms"]).is(1, &["RE"]);
            dir.write("input.spec", "n in 1..99\na[n] in 1..9");
            dir.run(&["scale", file]).exits(1).says("runtime error");
        }
    }
}

#[test]
fn a_thread_that_fills_the_heap_is_mle() {
    if has_tools(&["javac"]) {
        let dir = TestDir::with_case("", "1");
        let fill = "new Thread(() -> System.out.println(new long[1 << 30].length)).start();";
        dir.write(
            "A.java",
            format!("class A {{ public static void main(String[] a) {{ {fill} }} }}"),
        );
        dir.judge(&["test", "A.java"]).is(1, &["MLE"]);
    }
}

#[test]
fn a_checker_that_stops_with_the_output_does_not_pass_a_short_one() {
    let dir = TestDir::with_case("", "1\n2\n");
    dir.script("zip", "exec 3<$3; while read x && read y <&3; do [ $x = $y ] || exit 1; done <$2");
    let judge = |body| dir.script("a", body).judge(&["test", "a", "--checker", "zip"]);
    judge("echo 1").is(2, &["UNCHECKED"]).says("fewer values than the answer");
    judge("true").is(2, &["UNCHECKED"]);
    judge("echo 1; echo 2").is(0, &["AC"]);
    // Here the answer only begins with the value that matters.
    dir.script("zip", "read x <$2 && read y <$3 && [ $x = $y ]");
    judge("echo 1").is(0, &["AC"]);

    // Either sign is right, so a short output need not begin like the answer.
    dir.script(
        "zip",
        "exec 3<$3; while read x && read y <&3; do [ ${x#-} = $y ] || exit 1; done <$2",
    );
    judge("echo -1").is(2, &["UNCHECKED"]);
    judge("echo -1; echo 2").is(0, &["AC"]);
    // It insists on the first line only.
    dir.case("1", "", "1\n2\n3\n").write("zip", dir.read("zip") + "[ -s $2 ]");
    judge("echo 1; echo 2").is(2, &["UNCHECKED"]);
}

#[test]
fn the_list_of_further_failures_gives_each_crashs_cause() {
    if has_tools(&["python3"]) {
        let dir = TestDir::with_case("1 // 0", "");
        dir.case("2", "[][0]", "").case("3", "exit(3)", "").write("a.py", "eval(input())");
        let all = dir.judge(&["test", "a.py"]).is(1, &["RE"; 3]).all();
        let row = |start: &str| all.lines().find(|row| row.trim().starts_with(start)).unwrap();
        assert!(row("RE  2").contains("IndexError"), "{all}");
        assert!(row("RE  3").contains("exited with code 3"), "{all}");
    }
}

#[test]
fn a_checker_that_stops_with_the_answer_does_not_pass_a_longer_output() {
    let dir = TestDir::with_case("", "1\n");
    dir.script("a", "echo 1; echo 7").script("c", "read x <$2 && read y <$3 && [ $x = $y ]");
    let judge = || dir.judge(&["test", "a", "--checker", "c"]);
    judge().is(2, &["UNCHECKED"]).says("goes on after the answer");
    dir.script("c", "[ \"$(cat $2)\" = \"$(cat $3; echo 7)\" ]");
    judge().is(0, &["AC"]);
}

#[test]
fn a_checker_that_rejects_only_what_it_cannot_read_gets_a_warning() {
    let dir = TestDir::with_case("", "15\n");
    let judge = |rest: &str| {
        dir.script("c", &format!("grep -qx '[0-9]*' $2 || exit 1; {rest}")).script("a", "echo 0");
        dir.judge(&["test", "a", "--checker", "c"])
    };
    judge("cmp -s $2 $3; true").is(0, &["AC"]).says("accepts arbitrary numbers");
    dir.write("input.spec", "n in 1..9\n").script("brute.sh", "echo 15");
    let judged = dir.judge(&["stress", "a", "--checker", "c", "--runs", "2"]);
    judged.exits(0).says("accepts arbitrary numbers");
    judge("[ $(cat $2) -le 15 ]").is(0, &["AC"]).never_says("warning");
    judge("echo NO; [ $(cat $2) -le 15 ]").is(0, &["AC"]).says("but it also said: NO");
}

#[test]
fn a_checker_may_accept_any_numbers_that_are_equal() {
    let dir = TestDir::with_case("", "4 4\n");
    dir.script("a", "echo 7 7").script("c", "read x y <$2; [ $x = $y ]");
    dir.judge(&["test", "a", "--checker", "c"]).is(0, &["AC"]).never_says("warning");
}

#[test]
fn a_checker_that_tests_the_answers_witness_is_pointed_out() {
    let dir = TestDir::with_case("", "2\n5 3\n");
    let checker = |output| {
        format!("[ $(head -1 $2) = $(head -1 $3) ] && [ $(($(tail -1 {output} | tr ' ' +))) = 8 ]")
    };
    let judge = || dir.judge(&["test", "a", "--checker", "c"]);
    dir.script("a", "echo 2; echo 1 1").script("c", &checker("$3"));
    judge().says("last value is plainly wrong");
    dir.script("c", &checker("$2"));
    judge().is(1, &["WA"]);
    dir.script("a", "echo 2; echo 4 4");
    judge().is(0, &["AC"]).never_says("warning");
}

#[test]
fn a_checker_is_tried_on_each_shape_of_output() {
    let dir = TestDir::new();
    dir.case("1", "NO", "NO").case("2", "YES 1 2", "YES 3 4").script("a", "cat");
    dir.script("c", "read x _ <$2; read y _ <$3; [ $x = $y ]");
    dir.judge(&["test", "a", "--checker", "c", "-j", "1"]).says("arbitrary numbers");
}

#[test]
fn a_fault_that_a_passing_solution_reports_among_its_debug_text_is_named() {
    let dir = TestDir::new();
    dir.case("1", "0", "0").case("2", "1", "1");
    let report = "a.cpp:6:9: runtime error: signed integer overflow";
    dir.script(
        "a",
        &format!("read n; seq 9 >&2; [ $n = 0 ] || echo {report} >&2; seq 2000 >&2; echo $n"),
    );
    let judged = dir.judge(&["test", "a"]);
    judged.is(0, &["AC", "AC"]).says(&format!("passed case 2, but reported a fault: {report}"));
    dir.write("input.spec", "n in 1..9").script("brute.sh", "read n; echo $n");
    stress(&dir, "a").exits(0).says(&format!("an input, but reported a fault: {report}"));
}

#[test]
fn a_search_names_the_tests_that_it_does_not_know() {
    let dir = dir();
    dir.script("a", "cat").script("brute.sh", "read n; echo $n").case("1", "1", "1");
    dir.write("mytests/1.in", "2").write("mytests/1.out", "3").write("tests/2.inn", "");
    stress(&dir, "a").exits(0).says("also tests in mytests/").says("2.inn is not used");
}

#[test]
fn a_binary_is_outdated_by_a_header_and_a_out_by_any_source() {
    for (binary, changed) in [("a", "lib.h"), ("a.out", "b.cpp")] {
        let dir = TestDir::with_case("print 1", "1");
        dir.write("a.cpp", "#include \"lib.h\"").write("lib.h", "").write("b.cpp", "");
        std::fs::copy(&*crate::support::PUPPET, dir.path(binary)).unwrap();
        let test = || dir.run(&["test", "--command", &format!("./{binary}")]);
        test().never_says("is older");
        dir.postdate(changed);
        test().says("is older than").says(changed);
    }
}

#[test]
fn an_old_class_script_or_bytecode_is_named() {
    for (command, built, source) in [
        ("true -cp . cf.Main", "cf/Main.class", "cf/Main.java"),
        ("true -cp target/classes Main", "target/classes/Main.class", "src/main/java/Main.java"),
        ("true Main", "Helper.class", "Helper.java"),
        ("true dist/a.js", "dist/a.js", "src/a.ts"),
        ("true a", "a", "a.ml"),
    ] {
        let dir = TestDir::with_case("", "");
        dir.write(source, "").write("Main.class", "").write(built, "#!/usr/bin/ocamlrun\n");
        let test = || dir.run(&["test", "--command", command, "--tests", "tests"]);
        test().exits(0).never_says("is older");
        dir.postdate(source);
        test().exits(0).says(&format!("{built} is older than")).says(source);
    }
}

#[test]
fn a_checker_that_swaps_two_single_numbers_is_named() {
    let dir = TestDir::with_case("", "7");
    dir.script("a", "echo 10").script("c", "[ $(cat $3) -le $(cat $2) ] || exit 1");
    let judge = || dir.judge(&["test", "a", "--checker", "c"]);
    judge().says("last value is plainly wrong");
    for right in ["$(cat $2) -eq $(cat $3)", "$(cat $2) -gt 6"] {
        dir.script("a", "echo 7").script("c", &format!("[ {right} ] || exit 1"));
        judge().is(0, &["AC"]).never_says("warning");
    }
}

#[test]
fn a_checker_that_tests_the_answers_witness_is_named_whatever_comes_last() {
    let dir = TestDir::with_case("", "1 2\n-1\n");
    dir.script("a", "echo 1 1; echo -1");
    dir.script(
        "c",
        "read x y <$3; [ $x != $y ] && [ \"$(tail -n 1 $2)\" = \"$(tail -n 1 $3)\" ] || exit 1",
    );
    dir.judge(&["test", "a", "--checker", "c"]).says("first or last value is plainly wrong");
}
