//! Solutions of several files in Java, Kotlin, Go and Python, and JavaScript for V8's shell.

use crate::support::{Judged, TestDir, has_sandbox, has_tools};

fn test(dir: &TestDir, file: &str, flags: &[&str]) -> Judged {
    let args = ["test", "--tests", "tests", "--time-limit", "20", "--solution", file];
    dir.judge(&[&args, flags].concat())
}

fn java_main(class: &str, body: &str) -> String {
    format!("public class {class} {{ public static void main(String[] a) {{ {body} }} }}")
}

#[test]
fn java_takes_its_helpers_and_no_other_solution() {
    if !has_tools(&["javac", "java"]) {
        return;
    }
    let dir = TestDir::with_case("", "4");
    let body = "Stack<Integer> s = new Stack<>(); s.push(Dsu.size()); System.out.println(s.pop());";
    dir.write("a.java", format!("import java.util.*;\n{}", java_main("Main", body)));
    let dsu = "\u{feff}import lib.math.*;\r\nclass Dsu { static int size() { return Two.N * 2; } }";
    dir.write("Dsu.java", dsu).write("Dsu copy.java", "class Dsu {}");
    let two =
        |n: &str| format!("package lib.math;\npublic class Two {{ public static int N = {n}; }}");
    dir.write("lib/math/Two.java", two("2")).write("lib/math/Unused.java", "class Unused { (");
    dir.write("Stack.java", java_main("Stack", "")).write("B.java", "class B { unfinished");
    test(&dir, "a.java", &[]).is(0, &["AC"]);
    if has_sandbox() {
        test(&dir, "a.java", &["--sandbox", "strict"]).is(0, &["AC"]);
    }
    dir.write("lib/math/Two.java", two("3"));
    test(&dir, "a.java", &[]).is(1, &["WA"]);
    dir.write("lib/math/Two.java", two("nothing"));
    let place = format!("{}:2: error", dir.path("lib/math/Two.java").display());
    test(&dir, "a.java", &[]).has_entries(1, &["CE"]).says(&place);
}

#[test]
fn kotlin_takes_the_file_of_a_function() {
    if has_tools(&["kotlinc", "java"]) {
        let dir = TestDir::with_case("", "4");
        dir.write("a.kt", "fun main() { println(\"${2.twice()}\") }");
        dir.write("util.kt", "fun Int.twice() = 2 * this");
        dir.write("b.kt", "fun Int.twice() = 0\nfun main() {}");
        test(&dir, "a.kt", &[]).is(0, &["AC"]);
    }
}

#[test]
fn go_is_built_in_its_module() {
    if !has_tools(&["go"]) {
        return;
    }
    let dir = TestDir::with_case("", "4");
    let main = "package main\nimport (\"fmt\"; \"ex/cp/internal/lib\")\n\
                func main() { fmt.Println(twice(lib.N)) }";
    dir.write("go.mod", "module ex/cp\ngo 1.16\n").write("round/a.go", main);
    dir.write("round/util.go", "package main\nfunc twice(n int) int { return 2 * n }");
    dir.write("round/b.go", "package main\nfunc twice() {}\nfunc main() {}");
    dir.write("internal/lib/l.go", "package lib\nvar N = 2");
    test(&dir, "round/a.go", &[]).is(0, &["AC"]);
    dir.write("internal/lib/new.go", "package lib\nfunc init() { N = 3 }");
    test(&dir, "round/a.go", &[]).is(1, &["WA"]).says("got 6");
    dir.write("internal/lib/l.go", "package lib\nvar N = nothing");
    let place = format!("{}:2:9", dir.path("internal/lib/l.go").display());
    test(&dir, "round/a.go", &[]).has_entries(1, &["CE"]).says(&place);

    // This `twice` is its own, so the unfinished file only seems to be needed.
    dir.write("round/util.go", "package main\nfunc twice(");
    let alone = "package main\nimport \"fmt\"\nfunc main() { twice := 4; fmt.Println(twice) }";
    dir.write("round/c.go", alone);
    test(&dir, "round/c.go", &[]).is(0, &["AC"]);
}

#[test]
fn python_imports_its_own_package() {
    if has_tools(&["python3"]) {
        let dir = TestDir::with_case("", "4");
        dir.write("round/a.py", "from lib.math import two\nprint(two.N * 2)");
        dir.write("round/lib/math/two.py", "N = 2");
        test(&dir, "round/a.py", &[]).is(0, &["AC"]);
        dir.write("round/lib/math/two.py", "N = 3");
        test(&dir, "round/a.py", &[]).is(1, &["WA"]);
    }
}

#[test]
fn javascript_has_the_functions_of_the_v8_shell() {
    if !has_tools(&["node"]) {
        return;
    }
    let long = "é".repeat(100_000);
    let dir = TestDir::with_case(&format!("x{long}\n\nlast"), "a 1,2 100001\n0\nlast undefined\n");
    let source = "write('a', [1, 2], ''); print(readline().length)
        console.log(readline().length); print(readline(), readline())";
    dir.write("a.js", source);
    test(&dir, "a.js", &["--raw-input"]).is(0, &["AC"]);
    if has_sandbox() {
        test(&dir, "a.js", &["--sandbox", "strict"]).is(0, &["AC"]);
    }
    dir.write("a.js", "print(1)\nnull.x");
    test(&dir, "a.js", &[]).is(1, &["RE"]).says("at a.js:2");

    let dir = TestDir::with_case("", "undefined");
    dir.write("node.js", "process.stdout.write(typeof print)");
    test(&dir, "node.js", &[]).is(0, &["AC"]);
}

#[test]
fn what_it_prints_reaches_an_interactor_before_it_reads() {
    if has_tools(&["node"]) {
        let dir = TestDir::with_case("", "");
        dir.write("a.js", "print(2); print(readline() * 2)");
        dir.script("talk.sh", "read n; echo $((n + 1)); read n; [ \"$n\" = 6 ]");
        test(&dir, "a.js", &["--interactor", "talk.sh"]).is(0, &["AC"]);
    }
}

#[test]
fn a_backup_that_could_serve_as_the_helper_is_named() {
    if has_tools(&["javac"]) {
        let dir = TestDir::with_case("", "1");
        let main = "public static void main(String[] a) { System.out.println(One.value); }";
        let helper = "class One { static int value = 1; }";
        dir.write("a.java", format!("class A {{ {main} }}")).write("utils.java", helper);
        dir.judge(&["test", "a.java"]).exits(0).never_says("warning");
        dir.write("old.java", helper)
            .judge(&["test", "a.java"])
            .says("with old.java, and not with utils.java");
        dir.write("One.java", helper).judge(&["test", "a.java"]).exits(0).never_says("warning");
    }
}

#[test]
fn a_backup_is_not_built_in_place_of_a_helper_in_silence() {
    if !has_tools(&["go", "javac", "java"]) {
        return;
    }
    let dir = TestDir::with_case("", "4");
    let main =
        "package main\nimport \"fmt\"\nvar k = 0\nfunc main() { a := 4; fmt.Println(f(a) + k) }";
    let helper = |value: &str| format!("package main\nfunc f(n int) int {{ return {value} }}");
    dir.write("main.go", main).write("helpers.go", helper("5")).write("a.go", helper("n"));
    test(&dir, "main.go", &[]).says("warning").says("helpers.go");
    dir.write("a.go", format!("//go:build ignore\n\n{}", helper("n")));
    test(&dir, "main.go", &[]).is(1, &["WA"]).says("got 5").never_says("warning");
    dir.write("setup.go", "package main\nfunc init() { k = 1 }");
    test(&dir, "main.go", &[]).is(1, &["WA"]).says("got 6");

    dir.write("Main.java", java_main("Main", "System.out.println(Solver.N);"));
    dir.write("SolverOld.java", "class Solver { static int N = 4; }");
    test(&dir, "Main.java", &[]).is(0, &["AC"]).never_says("warning");
    dir.write("Solver.java", java_main("Solver", ""));
    test(&dir, "Main.java", &[]).says("warning").says("Solver.java");
}
