//! Commands that are given no solution: in a problem's folder, and in a contest's.

use crate::support::{Judged, TestDir, has_tools};

const ECHO: &str = "print(input())\n";
const WRONG: &str = "print(0)\n";

/// Each of `cases` echoes its own name.
fn dir_with(sources: &[(&str, &str)], cases: &[&str]) -> Option<TestDir> {
    let dir = TestDir::new();
    for (name, text) in sources {
        dir.write(name, text);
    }
    for case in cases {
        dir.write(&format!("{case}.in"), case).write(&format!("{case}.out"), case);
    }
    has_tools(&["python3"]).then_some(dir)
}

fn judge_in(dir: &TestDir, folder: &str, args: &[&str]) -> Judged {
    dir.finish(dir.judge_command(args).current_dir(dir.path(folder)))
}

fn contest() -> Option<TestDir> {
    let sources = [("a/main.py", ECHO), ("C-tickets/sol.py", WRONG), ("template.cpp", "")];
    dir_with(&sources, &["a/tests/1", "b/tests/1", "C-tickets/1", "d10/tests/1"])
}

#[test]
fn bare_commands_find_the_solution_among_its_tools_and_modules() {
    let sources = [
        ("sol.py", "import util\nprint(util.read())\n"),
        ("util.py", "read = input\n"),
        ("brute.py", "print(min(int(input()), 5))\n"),
        ("gen2.py", ""),
        ("dsu.cpp", "struct Dsu {};"),
        ("input.spec", "n in 1..9"),
    ];
    let Some(dir) = dir_with(&sources, &["tests/1"]) else { return };
    dir.judge(&["test"]).is(0, &["AC"]).says("the solution is sol.py");
    assert_eq!(dir.feed(dir.command(crate::support::CPJUDGE).arg("run"), "7\n").stdout, "7\n");
    dir.run(&["add", "--input", "tests/1.in", "--answer", "tests/1.out"]).says("test sol.py");
    dir.write("submit.py", &dir.run(&["bundle"]).exits(0).says("read = input").stdout);
    dir.run(&["stress"]).exits(1).says("expected 5, got 6");
    dir.judge(&["test"]).is(1, &["AC", "AC", "WA"]);
}

#[test]
fn an_unclear_choice_lists_the_candidates() {
    let Some(dir) = dir_with(&[("fast.py", ECHO), ("idea.py", WRONG)], &["tests/1"]) else {
        return;
    };
    for command in ["test", "stress", "run"] {
        dir.run(&[command]).exits(2).says("could be fast.py or idea.py");
    }
    dir.judge(&["test", "idea"]).is(1, &["WA"]);
    TestDir::with_case("", "").run(&["test"]).exits(2).says("found no solution in this folder");
}

#[test]
fn a_source_that_includes_its_main_is_a_candidate() {
    let sources = [("a.c", "#include \"t.h\""), ("t.h", "int main() {}"), ("old.py", ECHO)];
    let Some(dir) = dir_with(&sources, &["tests/1"]) else { return };
    dir.run(&["test"]).exits(2).says("could be a.c or old.py");
    dir.write("a.c", "#include <u.h>").write("lib/u.h", "int main() {}");
    dir.write("cpjudge.toml", "include_paths = ['lib']");
    dir.run(&["test"]).exits(2).says("could be a.c or old.py");
}

#[test]
fn a_contest_has_a_line_for_each_problem_and_marks_those_not_started() {
    let Some(dir) = contest() else { return };
    let judged = dir.judge(&["test"]);
    judged.has_entries(1, &["AC", "WA"]).says("4 problems: 1 passed, 1 failed, 2 not started");
    let lines = judged.stdout.lines().take(4).map(|line| line[6..].split(' ').next().unwrap());
    assert_eq!(lines.collect::<Vec<_>>(), ["a", "b", "C-tickets", "d10"]);
    assert_eq!(judged.json["not_started"], serde_json::json!(["b", "d10"]));
    assert_eq!(judged.stderr, "");
    dir.follow(&judged, "rerun", "").exits(1).says("WA");
    judge_in(&dir, "..", &["test", "desk"]).has_entries(1, &["AC", "WA"]);
}

#[test]
fn a_letter_names_a_problem_from_the_contest_or_from_another_problem() {
    let Some(dir) = contest() else { return };
    dir.judge(&["test", "c"]).is(1, &["WA"]);
    dir.judge(&["test", "a"]).is(0, &["AC"]);
    dir.judge(&["test", "A", "c"]).has_entries(1, &["AC", "WA"]);
    dir.judge(&["test", "c", "--solution", "a/main.py"]).is(0, &["AC"]);
    judge_in(&dir, "a", &["test", "c"]).is(1, &["WA"]);
    dir.run(&["test", "b"]).exits(2).says("found no solution in b/");
    dir.run(&["test", "e"]).exits(2).says("no such file");
    dir.run(&["stress"]).exits(2).says("the problem could be a or b or C-tickets or d10");
}

#[test]
fn a_flat_contest_judges_each_source_on_its_own_tests() {
    let sources = [("a.py", ECHO), ("b.py", WRONG), ("b_brute.py", ECHO), ("notes.py", "")];
    let Some(dir) = dir_with(&sources, &["a1", "a2", "b1"]) else { return };
    dir.judge(&["test"]).has_entries(1, &["AC", "WA"]).says("such as notes.py");
    dir.judge(&["test", "a"]).is(0, &["AC", "AC"]);
    dir.judge(&["test", "a", "b"]).has_entries(1, &["AC", "WA"]);
    dir.run(&["add", "--input", "a1.in"]).exits(2).says("the problem could be a or b");
    dir.run(&["add", "b", "--input", "a1.in", "--answer", "a1.out"]).exits(0);
    dir.judge(&["test", "b"]).is(1, &["WA", "WA"]);
    dir.write("input.spec", "n in 1..9");
    dir.run(&["stress", "b"]).exits(1).says("the reference is b_brute.py");
}

#[test]
fn a_problem_that_cannot_be_judged_keeps_the_contest_from_passing() {
    let sources = [("a/main.py", ECHO), ("b/main.py", ECHO), ("c/x.py", ECHO), ("c/y.py", ECHO)];
    let Some(dir) = dir_with(&sources, &["a/1", "c/1"]) else { return };
    let judged = dir.judge(&["test"]);
    judged.has_entries(2, &["AC", "JE", "JE"]).says("found no tests").says("c/x.py or c/y.py");
}

#[test]
fn an_untouched_template_is_not_started() {
    let Some(dir) = dir_with(&[], &["a/1", "b/1"]) else { return };
    dir.write("cpjudge.toml", "[language.python]\ntemplate = 'template.py'\n");
    dir.write("template.py", WRONG).write("a/main.py", WRONG).write("b/main.py", WRONG);
    dir.run(&["test"]).exits(2).says("2 problems not started");
    dir.write("b/slow.py", ECHO).run(&["test"]).says("such as b/slow.py");
    dir.write("a/mine.py", ECHO).judge(&["test"]).has_entries(0, &["AC"]).says("1 not started");
}

#[test]
fn a_binary_that_is_older_than_its_source_is_pointed_out() {
    let dir = TestDir::with_case("echo 1\n", "1\n");
    std::fs::copy(&*crate::support::PUPPET, dir.path("a")).unwrap();
    let source = std::fs::File::create(dir.path("a.cpp")).unwrap();
    let (now, hour) = (std::time::SystemTime::now(), std::time::Duration::from_hours(1));
    source.set_modified(now + hour).unwrap();
    dir.run(&["test", "a"]).says("a is older than a.cpp");
    source.set_modified(now - hour).unwrap();
    std::fs::copy(&*crate::support::PUPPET, dir.path("a")).unwrap();
    dir.run(&["test", "a"]).never_says("older").says("a runs as it was built; to build a.cpp");
    source.set_modified(now + hour).unwrap();
    dir.script("b.sh", "cat").script("gen.sh", "echo echo 1");
    dir.script("run.sh", "exec \"$(dirname \"$0\")/a\"");
    for args in [
        &["test", "--command", "./a"][..],
        &["test", "b.sh", "--checker", "a"],
        &["run", "a"],
        &["test", "run.sh"],
        &["test", "--command", "sh run.sh"],
        &["stress", "b.sh", "--reference", "a", "--runs", "1"],
    ] {
        dir.run(args).says("a is older than");
    }
    dir.shell("mv a a.out && mv a.cpp sol.cpp", "").exits(0);
    dir.run(&["test", "a.out"]).says("a.out is older than sol.cpp");
    dir.write("Main.class", "").write("Main.java", "").postdate("Main.java");
    dir.run(&["test", "--command", "echo Main"]).says("Main.class is older than Main.java");
    dir.write("out/Main.class", "").write("m.exe", "").write("m.cs", "").postdate("m.cs");
    dir.run(&["test", "--command", "echo -cp out Main"]).says("out/Main.class is older than");
    dir.run(&["test", "--command", "echo m.exe"]).says("m.exe is older than m.cs");
    dir.shell("mkdir build && mv a.out build/main && rm Main.java m.cs", "").exits(0);
    dir.run(&["test", "--solution", "build/main", "--tests", "."]).says("older than sol.cpp");
    dir.shell("mkdir src && mv sol.cpp src", "").exits(0);
    dir.run(&["test", "--solution", "build/main", "--tests", "."]).says("than src/sol.cpp");
}

#[test]
fn no_solution_with_tests_is_dropped_from_a_contest_in_silence() {
    let judge = |source: &str, case: &str| {
        let sources = [("a.py", ECHO), ("b.py", ECHO), ("brute.py", ECHO), (source, WRONG)];
        let dir = dir_with(&sources, &["tests/a/1", "tests/b/1", case])?;
        Some(dir.judge(&["test"]))
    };
    for (source, case, code) in [
        ("f_stress.py", "tests/f/1", 1),
        ("c.c", "tests/c/1", 1),
        ("src/bin/c/main.rs", "tests/c/1", 1),
        ("target/main.py", "target/1", 1),
        ("data/main.py", "data/1", 1),
        ("c/solutions/main.py", "c/tests/1", 2),
        ("a/old.py", "a/1", 2),
        ("c/naive.py", "c/1", 0),
        ("c/main.ccp", "c/1", 0),
        ("c/main", "c/1", 0),
        ("upsolve/c/main.py", "upsolve/c/1", 0),
    ] {
        let Some(judged) = judge(source, case) else { return };
        judged.says(source).never_says("brute.py").exits(code);
    }
}

#[test]
fn a_folder_of_tests_leads_to_the_source_of_its_name() {
    let Some(dir) = dir_with(&[("a.py", WRONG), ("x/main.py", ECHO)], &["a/1"]) else { return };
    dir.judge(&["test", "a"]).is(1, &["WA"]);
    dir.write("a/old.py", ECHO).run(&["test", "a"]).exits(2).says("a.py or a/old.py");
}

#[test]
fn a_program_that_a_flag_names_is_not_the_solution() {
    let checker = "import sys\nsys.exit(open(sys.argv[2]).read().strip() != '1')\n";
    let Some(dir) = dir_with(&[("main.py", ECHO), ("mine.py", checker)], &["1"]) else { return };
    dir.judge(&["test", "--checker", "mine.py"]).is(0, &["AC"]);
}

#[test]
fn cargo_binaries_in_folders_keep_the_tests_beside_them() {
    let source = "fn main() { print!(\"{}\", std::io::read_to_string(std::io::stdin()).unwrap()) }";
    let sources = [("src/bin/7-a/main.rs", source), ("src/bin/7-b/main.rs", "fn main() {}")];
    let Some(dir) = dir_with(&sources, &["src/bin/7-a/1", "src/bin/7-b/1"]) else { return };
    dir.judge(&["test"]).has_entries(1, &["AC", "WA"]).never_says("warning");
    dir.judge(&["test", "b"]).is(1, &["WA"]).never_says("warning");
}

#[test]
fn a_problem_inside_anothers_folder_is_named() {
    let dir = TestDir::new();
    for folder in ["a", "b", "b/hard"] {
        dir.script(&format!("{folder}/main.py"), "cat").write(&format!("{folder}/1.in"), "");
        dir.write(&format!("{folder}/1.out"), "");
    }
    dir.run(&["test"]).says("leaving out 1 source, such as b/hard/main.py");
}

#[test]
fn a_source_in_an_unknown_language_is_named_in_a_flat_contest() {
    for source in ["b.pp", "b.pyy", "b.py.txt"] {
        let dir = TestDir::new();
        dir.write("a.py", "pass").write("a.hi", "").write("b.txt", "").case("a/1", "", "");
        dir.case("b/1", "", "").run(&["test"]).never_says("leaving out");
        dir.write(source, "x")
            .run(&["test"])
            .says(&format!("leaving out 1 source, such as {source}"));
    }
}

#[test]
fn a_namesake_with_no_main_and_a_second_version_are_named() {
    for (source, text) in [("b/b.cpp", "int mian() {}"), ("b/v2/main.py", "pass")] {
        let dir = TestDir::new();
        for name in ["a/a", "b/b"] {
            dir.write(&format!("{name}.py"), "pass").write(&format!("{name}.in"), "");
        }
        dir.write(source, text).run(&["test"]).says(&format!("1 source, such as {source}"));
    }
}

#[test]
fn a_warning_about_a_shared_folder_is_given_once() {
    let dir = TestDir::new();
    for name in ["a", "b"] {
        dir.write(&format!("{name}.py"), "").case(&format!("{name}/1"), "", "");
    }
    let judged = dir.case("old/1", "", "").run(&["test"]);
    assert_eq!(judged.stderr.matches("there are also tests").count(), 1, "{}", judged.all());
}

#[test]
fn a_problem_that_lacks_the_chosen_case_is_named() {
    let dir = TestDir::new();
    dir.write("a.py", "").case("a/1", "", "").write("b.py", "").case("b/01", "", "");
    dir.run(&["test", "a", "b", "--case", "1"]).says("1 problem with no such case, such as b");
}

#[test]
fn code_that_is_no_source_is_named_in_a_problem_that_seems_unstarted() {
    for (file, is_named) in [
        ("solve.hpp", true),
        ("b.sh", true),
        ("b", true),
        ("b.d", true),
        ("Program.vb", true),
        ("stress.sh", false),
        ("b.md", false),
    ] {
        let dir = TestDir::new();
        dir.write("a/main.py", "print()")
            .write(&format!("b/{file}"), if file == "b" { "#!/bin/sh" } else { "code" });
        for name in ["a/1.in", "a/1.out", "b/1.in", "b/1.out"] {
            dir.write(name, "");
        }
        let judged = dir.run(&["test"]);
        assert_eq!(judged.stderr.contains(&format!("such as b/{file};")), is_named, "{file}");
    }
}

#[test]
fn a_solution_that_lies_apart_from_its_tests_is_named() {
    for (file, is_named) in [("upsolve/b.py", true), ("cmd/b/main.go", true), ("old/a.py", false)] {
        let dir = TestDir::new();
        dir.write("a.py", "").case("a/1", "", "").write(file, "").case("b/1", "", "");
        let judged = dir.run(&["test"]);
        assert_eq!(judged.stderr.contains(&format!("such as {file};")), is_named, "{file}");
    }
}

#[test]
fn a_source_that_only_has_the_name_of_a_standard_module_is_an_attempt() {
    for (import, is_attempt) in [("require('path')", true), ("require('./path')", false)] {
        let dir = TestDir::with_case("", "");
        let judged = dir.write("path.js", "").write("old.js", import).run(&["test"]);
        assert_eq!(judged.stderr.contains("could be old.js or path.js"), is_attempt, "{import}");
    }
}
