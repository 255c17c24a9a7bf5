//! What a pass rests on: a reference, a checker, and a program that really ran.

use crate::support::{Desk, Judged, has_tools};

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("input.spec", "n in 1..1000").script("a", "cat");
    desk
}

fn stress(desk: &Desk, solution: &str) -> Judged {
    desk.judge(&["stress", solution, "--runs", "60"])
}

#[test]
fn two_silent_programs_do_not_agree() {
    let desk = desk();
    desk.script("a", "echo 1 >sum.out").script("brute.sh", "echo 2 >sum.out");
    stress(&desk, "a").exits(2).says("it wrote sum.out: see --input-file");
    desk.write("long.spec", "n in 1..99\na[n] in 1..9");
    desk.run(&["scale", "a", "--spec", "long.spec"]).exits(2).says("it wrote sum.out");
    desk.script("a", "echo 1 >&2").script("brute.sh", "echo");
    stress(&desk, "a").is(2, &["UNCHECKED"]).says("printed nothing").never_says("PASS");
    desk.write("big", "7").run(&["shrink", "a", "--input", "big"]).exits(2).says("printed nothing");
    assert!(!desk.path("tests").exists());

    desk.script("quiet", "true").script("brute.sh", "echo 0").script("a", "echo 0 #");
    std::fs::remove_file(desk.path("input.spec")).unwrap();
    desk.run(&["stress", "a", "--generator", "quiet", "--runs", "3"])
        .exits(2)
        .says("printed nothing");
    desk.write("input.spec", "n in 1..1000");

    let sometimes = "read n; [ $n -lt 3 ] || echo $n";
    stress(desk.script("a", sometimes).script("brute.sh", &format!("{sometimes} #")), "a").exits(0);
}

#[test]
fn a_reference_that_never_varies_is_pointed_out() {
    let desk = desk();
    desk.script("a", "echo 0").script("brute.sh", "echo 0 #");
    desk.run(&["stress", "a", "--runs", "200"]).says("the same answer to every input");
}

#[test]
fn the_reference_is_named_and_never_guessed() {
    let desk = desk();
    desk.write("brute.exe", "MZ").write("brute.o", "").script("brute.sh", "read n; echo $n");
    stress(&desk, "a").exits(0).says("checked by the reference brute.sh");
    stress(&desk, "brute.sh").exits(2).says("the solution itself");
    desk.script("copy", "read n; echo $n");
    stress(&desk, "copy").says("has the solution's code");
    desk.write("brute.c", "").write("brute.py", "");
    stress(&desk, "a").exits(2).says("could be brute.c or brute.py");
    desk.case("1", "1", "1").run(&["test", "a"]).exits(0);
}

#[test]
fn with_no_reference_the_checker_judges() {
    let desk = desk();
    desk.write("problem.toml", "title = 'a'\nchecker = 'check'").script("check", "cmp $1 $2");
    stress(&desk, "a").exits(0).says("checked by the checker check").never_says("only crashes");
    desk.script("bad", "read n; echo $((n % 4 == 0 && n > 8 ? 0 : n))");
    let judged = desk.judge(&["stress", "bad", "--runs", "5000"]);
    assert_eq!(desk.read(judged.is(1, &["WA"]).json["hunt"]["saved"].as_str().unwrap()), "12\n");
    desk.follow(&judged, "rerun", "").exits(1).says("WA");
}

#[test]
fn a_checker_that_only_compares_is_no_reference() {
    let desk = desk();
    desk.write("problem.toml", "title = 'a'\nchecker = 'check'").script("check", "cmp $2 $3");
    let judged = stress(&desk, "a");
    assert_eq!(judged.never_says("checked by").json["hunt"]["unchecked_runs"], 60);
    stress(desk.script("check", "true"), "a").is(2, &["UNCHECKED"]).says("plainly wrong");
    desk.script("brute.sh", "echo other");
    stress(&desk, "a").is(2, &["UNCHECKED"]).says("plainly wrong");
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
            let desk = desk();
            desk.case("1", "", "1").case("2", "", "2").write(file, code);
            let judged = desk.judge(&["test", file]);
            assert_eq!(judged.is(1, &["AC", "RE"]).cases()[1]["crash"]["line"], 3, "{file}");
            desk.judge(&["stress", file, "--runs", "1", "--shrink-time", "1ms"]).is(1, &["RE"]);
            desk.write("input.spec", "n in 1..99\na[n] in 1..9");
            desk.run(&["scale", file]).exits(1).says("runtime error");
        }
    }
}

#[test]
fn a_thread_that_fills_the_heap_is_mle() {
    if has_tools(&["javac"]) {
        let desk = Desk::with_case("", "1");
        let fill = "new Thread(() -> System.out.println(new long[1 << 30].length)).start();";
        desk.write(
            "A.java",
            format!("class A {{ public static void main(String[] a) {{ {fill} }} }}"),
        );
        desk.judge(&["test", "A.java"]).is(1, &["MLE"]);
    }
}
