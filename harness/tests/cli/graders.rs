//! Problems whose solution is a function, which the judges' grader calls.

mod packages;

use crate::support::{CPJUDGE, TestDir, has_tools};

pub const C_GRADER: &str = "#include <stdio.h>\n#include \"task.h\"\n\
    int main() { int n; scanf(\"%d\", &n); printf(\"%d\\n\", twice(n)); }";
pub const HEADER: &str = "int twice(int n);";
pub const PYTHON_GRADER: &str = "import sys, task\nprint(task.twice(int(sys.stdin.read())))";

pub fn c_function(result: &str) -> String {
    format!("#include \"task.h\"\nint twice(int n) {{ return {result}; }}\n")
}

pub fn python_function(result: &str) -> String {
    format!("def twice(n: int) -> int:\n    return {result}\n")
}

fn doubling() -> TestDir {
    TestDir::with_case("4\n", "8\n")
}

#[test]
fn an_attachment_is_judged_as_it_was_downloaded() {
    if !has_tools(&["g++"]) {
        return;
    }
    let dir = TestDir::new();
    dir.write("examples/01.in", "4\n").write("examples/01.out", "8\n");
    dir.write("cpp/grader.cpp", C_GRADER).write("cpp/task.h", HEADER);
    dir.write("cpp/task.cpp", c_function("2 * n") + "// int main() {}");
    dir.judge(&["test", "cpp"]).is(0, &["AC"]);
    dir.shell("mv cpp/* . && rmdir cpp", "").exits(0);
    dir.judge(&["test"]).is(0, &["AC"]).says("solution is task.cpp").says("grader is grader.cpp");
    let run = dir.feed(dir.command(CPJUDGE).args(["run", "task.cpp"]), "21");
    run.exits(0).says("42");

    // The build is kept, but not once the grader has changed.
    dir.write("grader.cpp", C_GRADER.replace("twice(n)", "twice(n) + 1"));
    dir.judge(&["test"]).is(1, &["WA"]);
    dir.run(&["bundle", "task.cpp"]).exits(0).says("int twice(int n);").never_says("scanf");
}

#[test]
fn a_missing_or_second_main_gets_its_remedy() {
    if !has_tools(&["gcc"]) {
        return;
    }
    let dir = doubling();
    dir.write("sample_grader.c", C_GRADER).write("task.h", HEADER);
    dir.write("task.c", c_function("n"));
    dir.judge(&["test"]).has_entries(1, &["CE"]).says("give --grader sample_grader.c");
    let wrong = dir.judge(&["test", "--grader", "sample_grader.c"]);
    dir.follow(wrong.is(1, &["WA"]), "rerun", "").exits(1).says("WA");

    dir.write("task.c", c_function("2 * n") + "int main() {}");
    let doubled = dir.judge(&["test", "task.c", "--grader", "sample_grader.c"]);
    doubled.has_entries(1, &["CE"]).says("sample_grader.c has the `main`");
}

#[test]
fn a_grader_brings_its_headers_and_may_include_the_solution() {
    if !has_tools(&["gcc"]) {
        return;
    }
    let dir = doubling();
    dir.write("problem.toml", "grader = 'judges/g.c'").write("judges/g.c", C_GRADER);
    dir.write("judges/task.h", "int twice(int n);\n#define FACTOR 2");
    dir.write("a.c", c_function("FACTOR * n"));
    dir.judge(&["test", "a.c"]).is(0, &["AC"]);
    dir.write("judges/task.h", "int twice(int n);\n#define FACTOR 3");
    dir.judge(&["test", "a.c"]).is(1, &["WA"]);
    dir.write("a.c", c_function("missing"));
    dir.judge(&["test", "a.c"]).has_entries(1, &["CE"]).says("a.c:2:");

    // The right one lies under the name that the grader includes, but is not the one to judge.
    dir.write("grader.c", C_GRADER.replace("task.h", "task.c"));
    dir.write("task.c", "static int twice(int n) { return 2 * n; }");
    dir.write("wrong.c", "static int twice(int n) { return n; }");
    dir.judge(&["test", "wrong.c", "--grader", "grader.c"]).is(1, &["WA"]);
}

#[test]
fn a_header_that_gives_way_to_the_graders_is_named_if_it_differs() {
    if !has_tools(&["gcc"]) {
        return;
    }
    let (dir, header) = (doubling(), |factor: u8| format!("{HEADER}\n#define K {factor}\n"));
    dir.write("judges/g.c", C_GRADER).write("judges/task.h", header(2));
    dir.write("cpjudge.toml", "include_paths = ['lib']").write("a.c", c_function("K * n"));
    let judge = || dir.judge(&["test", "a.c", "--grader", "judges/g.c"]);
    dir.write("lib/task.h", header(3));
    judge().says("lib/task.h, which differs");
    dir.write("task.h", header(3));
    judge().says("judges/task.h is used in place of task.h, which differs");
    dir.write("task.h", header(2).replace('\n', "\r\n"));
    judge().is(0, &["AC"]).never_says("in place of");
    dir.write("task.h", header(3)).write("a.c", "int twice(int n) { return 2 * n; }");
    judge().is(0, &["AC"]).never_says("in place of");
}

#[test]
fn a_solution_of_any_name_is_the_module_that_the_grader_wants() {
    let java = "\u{feff}class grader { public static void main(String[] a) { \
        System.out.println(task.twice(4)); } }";
    for (tool, extension, grader, solution) in [
        ("python3", "py", PYTHON_GRADER, &*python_function("2 * n")),
        ("node", "js", "console.log(require('./task').twice(4))", "exports.twice = n => 2 * n"),
        ("ruby", "rb", "require_relative 'task'\nputs twice(4)", "def twice(n)\n2 * n\nend"),
        (
            "rustc",
            "rs",
            "mod task;\nfn main() { println!(\"{}\", task::twice(4)) }",
            "pub fn twice(n: u8) -> u8 { 2 * n }",
        ),
        ("javac", "java", java, "public class task { static int twice(int n) { return 2 * n; } }"),
        (
            "fpc",
            "pas",
            "uses task; begin writeln(twice(4)) end.",
            "Unit Task; interface function twice(n: byte): byte; implementation \
             function twice(n: byte): byte; begin twice := 2 * n end; end.",
        ),
    ] {
        if has_tools(&[tool]) {
            let (dir, [own, theirs]) =
                (doubling(), ["my try", "g"].map(|it| format!("{it}.{extension}")));
            dir.write(&own, solution).write(&theirs, grader).write("g.c", C_GRADER);
            dir.judge(&["test", &own, "--grader", "g.c", "--grader", &theirs]).is(0, &["AC"]);
        }
    }
}

#[test]
fn what_the_grader_cannot_call_never_passes() {
    if !has_tools(&["python3"]) {
        return;
    }
    let dir = doubling();
    dir.write("grader.c", C_GRADER).write("whole.py", "print(8)").script("whole.sh", "echo 8");
    dir.write("grader.py", PYTHON_GRADER).write("task.py", python_function("2 * n"));
    dir.write("wrong.py", python_function("n")).write("crash.py", python_function("n // 0"));
    dir.write("two.py", "import task, other");
    for (solution, grader, words) in [
        ("whole.py", "grader.c", "the problem has none in python, only grader.c"),
        ("whole.sh", "grader.c", "is in no known language"),
        ("wrong.py", "whole.py", "imports no module that could be the solution"),
        ("wrong.py", "two.py", "imports other.py and task.py"),
        ("grader.py", "grader.py", "one of the grader's files"),
        ("task.py", "absent.py", "absent.py"),
    ] {
        dir.judge(&["test", solution, "--grader", grader]).has_entries(2, &["JE"]).says(words);
    }
    dir.judge(&["test", "wrong.py"]).is(1, &["WA"]);
    dir.judge(&["test", "crash.py"]).is(1, &["RE"]).says("crash.py:2");
    let unused = "grader.py is not used, as whole.py reads or prints by itself; --grader grader.py";
    dir.judge(&["test", "whole.py"]).is(0, &["AC"]).says(unused);
    dir.write("grader.py", PYTHON_GRADER.replace("task", "other"));
    dir.judge(&["test", "task.py"]).is(1, &["WA"]).says("grader.py is not used");
    dir.write("grader.py", "import sys\nprint(sys.stdin.read())");
    dir.judge(&["test", "whole.py"]).is(0, &["AC"]).never_says("grader");
    dir.write("problem.toml", "grader = 1");
    dir.judge(&["test", "task.py"]).exits(2).says("a file, or a list of files");
}

#[test]
fn a_reference_is_a_function_too_unless_it_has_a_main() {
    if !has_tools(&["python3"]) {
        return;
    }
    let dir = doubling();
    dir.write("input.spec", "n in 1..9").write("g.py", PYTHON_GRADER);
    dir.write("a.py", python_function("2 * n + (n == 7)"));
    for reference in [&python_function("n + n"), "print(2 * int(input()))"] {
        dir.write("brute.py", reference);
        let found = dir.judge(&["stress", "a.py", "--grader", "g.py"]);
        dir.follow(found.exits(1).says("14"), "rerun", "").exits(1).says("15");
    }
}

#[test]
fn a_grader_never_runs_another_attempt_in_place_of_the_solution() {
    if !has_tools(&["gcc", "python3"]) {
        return;
    }
    let dir = doubling();
    dir.write("task.c", "int twice(int n) { return 2 * n; }");
    dir.write("wrong.c", "int twice(int n) { return n; }");
    dir.write("grader.c", C_GRADER.replace("task.h", "./task.c"));
    dir.judge(&["test", "wrong.c", "--tests", "tests"]).is(1, &["WA"]);
    dir.write("grader.c", C_GRADER).write("task.h", "#include \"task.c\"");
    dir.judge(&["test", "wrong.c", "--tests", "tests"]).is(1, &["WA"]);
    dir.write("task.h", "static int twice(int n) { return 2 * n; }");
    dir.judge(&["test", "wrong.c", "--tests", "tests"]).exits(2).says("headers defines `twice`");

    dir.write("p/problem.yaml", "name: p").write("p/.timelimit", "9");
    dir.write("p/data/secret/1.in", "4").write("p/data/secret/1.ans", "8");
    dir.write("p/include/python3/main.py", PYTHON_GRADER);
    dir.write("p/include/python3/task.py", python_function("2 * n"));
    dir.write("wrong.py", python_function("n"));
    dir.judge(&["test", "p", "--solution", "wrong.py"]).exits(2).says("would not call wrong.py");
}

#[test]
fn a_grader_that_names_another_module_or_class_is_refused() {
    let haskell =
        ("import Task\nmain = readLn >>= print . twice", "module Task where\ntwice n = 2 * n");
    let java = (
        "class grader { public static void main(String[] a) { \
         System.out.println(Task.twice(new java.util.Scanner(System.in).nextInt())); } }",
        "class Task { static int twice(int n) { return 2 * n; } }",
    );
    for (tool, extension, (grader, solution)) in [("ghc", "hs", haskell), ("javac", "java", java)] {
        if !has_tools(&[tool]) {
            continue;
        }
        let dir = doubling();
        let [first, right, other] =
            ["grader", "Task", "Other"].map(|it| format!("{it}.{extension}"));
        dir.write(&first, grader).write(&right, solution);
        dir.write(&other, solution.replace("Task", "Other"));
        dir.run(&["test", &right]).exits(0);
        let judged = dir.run(&["test", &other, "--grader", &first, "--grader", &right]);
        judged.exits(2).says(&format!("would not call {other}"));
    }
}

#[test]
fn a_grader_that_the_flags_name_is_built_once_and_anew_after_an_edit() {
    if !has_tools(&["gcc"]) {
        return;
    }
    let dir = doubling();
    dir.write("cpjudge.toml", "[language.c]\nflags = '-O2 {config_dir}/grader.c'");
    dir.write("task.c", "int twice(int n) { return 2 * n; }").write("task.h", "int twice(int);");
    dir.write("grader.c", C_GRADER).judge(&["test", "task.c"]).is(0, &["AC"]);
    dir.write("grader.c", C_GRADER.replace("twice(", "1 + twice("));
    dir.judge(&["test", "task.c"]).is(1, &["WA"]);
}
