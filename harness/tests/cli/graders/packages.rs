//! The graders of ICPC, Polygon and TOJ packages.

use super::{C_GRADER, HEADER, PYTHON_GRADER, c_function, python_function};
use crate::support::{TestDir, has_tools};

fn icpc() -> TestDir {
    let dir = TestDir::new();
    dir.write("p/problem.yaml", "problem_format_version: 2025-09\nlimits: {time_limit: 5}");
    dir.write("p/data/secret/1.in", "4\n").write("p/data/secret/1.ans", "8\n");
    dir
}

/// The user's own files, under names that no grader knows.
fn judges_functions(dir: &TestDir) {
    dir.write("mine.c", c_function("n + n")).write("mine.py", python_function("n"));
    dir.judge(&["test", "p", "--solution", "mine.c"]).is(0, &["AC"]);
    dir.judge(&["test", "p", "--solution", "mine.py"]).is(1, &["WA"]);
}

fn refuses_other_languages(dir: &TestDir) {
    let judged = dir.write("whole.js", "console.log(8)").judge(&["test", "p", "whole.js"]);
    judged.has_entries(2, &["JE"]).says("the problem has none in javascript");
}

#[test]
fn an_included_driver_starts_the_program_whatever_its_name() {
    if !has_tools(&["gcc", "python3"]) {
        return;
    }
    let dir = icpc();
    dir.write("p/include/c/driver.c", C_GRADER).write("p/include/default/task.h", HEADER);
    dir.write("p/include/python3/zdriver.py", PYTHON_GRADER);
    dir.write("p/submissions/accepted/task.py", python_function("2 * n"));
    dir.write("p/submissions/accepted/several/task.py", "from inner import twice");
    dir.write("p/submissions/accepted/several/inner.py", python_function("2 * n"));
    dir.write("p/submissions/accepted/a.c", c_function("2 * n"));
    dir.judge(&["verify", "p"]).has_entries(0, &["AC", "AC", "AC"]);
    judges_functions(&dir);
}

#[test]
fn an_included_library_is_no_driver_and_replaces_no_solution_in_silence() {
    if !has_tools(&["python3"]) {
        return;
    }
    let dir = icpc();
    dir.write("p/include/python3/lib.py", python_function("2 * n"));
    dir.write("a.py", "import lib\nprint(lib.twice(int(input())))").write("lib.py", "print(1)");
    dir.judge(&["test", "p", "a.py"]).is(0, &["AC"]);
    dir.judge(&["test", "p", "lib.py"]).has_entries(2, &["JE"]).says("would replace lib.py");
}

#[test]
fn included_data_lies_in_the_working_folder_under_the_cases_own() {
    if !has_tools(&["python3"]) {
        return;
    }
    let dir = icpc();
    dir.write("p/include/default/d/a.txt", "1").write("p/include/default/b.txt", "100");
    dir.write("p/include/python3/b.txt", "2").write("p/include/python3/d/c.txt", "100");
    dir.write("p/data/secret/1.files/d/c.txt", "5");
    dir.write("a.py", "print(sum(int(open(f + '.txt').read()) for f in ['d/a', 'b', 'd/c']))");
    dir.judge(&["test", "p", "a.py"]).is(0, &["AC"]);
}

#[test]
fn polygons_resources_go_to_the_solutions_of_their_types() {
    if !has_tools(&["gcc", "python3"]) {
        return;
    }
    let resource = |path: &str, types: &str| {
        format!(
            "<file path='files/{path}' for-types='{types}'><stages><stage name='compile'/></stages>
             <assets><asset name='solution'/></assets></file>"
        )
    };
    let resources = [("grader.c", "cpp.*;c.*"), ("task.h", "c.*"), ("main.py", "python.3")];
    let resources = resources.map(|(path, types)| resource(path, types)).concat();
    let xml = format!(
        "<problem><judging><testset name='tests'><time-limit>5000</time-limit>
           <memory-limit>268435456</memory-limit><tests><test/></tests></testset></judging>
         <files><resources>{resources}</resources></files><assets><solutions>
           <solution tag='main'><source path='a.c' type='c.gcc'/></solution>
           <solution tag='accepted'><source path='a.py' type='python.3'/></solution>
           <solution tag='accepted'><source path='whole.sh' type='bash'/></solution>
         </solutions></assets></problem>"
    );
    let dir = TestDir::new();
    dir.write("p/problem.xml", xml).write("p/tests/01", "4\n").script("p/whole.sh", "echo 8");
    dir.write("p/files/grader.c", C_GRADER).write("p/files/task.h", HEADER);
    dir.write("p/files/main.py", PYTHON_GRADER.replace("task", "solution"));
    dir.write("p/a.c", c_function("2 * n")).write("p/a.py", python_function("2 * n"));
    dir.judge(&["verify", "p"]).has_entries(0, &["AC", "AC", "AC"]);
    judges_functions(&dir);
    refuses_other_languages(&dir);
}

#[test]
fn toj_has_a_folder_for_each_language() {
    if !has_tools(&["gcc", "python3"]) {
        return;
    }
    let dir = TestDir::new();
    let conf = r#"{"timelimit": 5000, "memlimit": 65536, "has_grader": true,
        "test": [{"data": [1], "weight": 100}]}"#;
    dir.write("p/conf.json", conf).write("p/res/testdata/1.in", "4\n");
    dir.write("p/res/testdata/1.out", "8\n").script("a", "echo 8");
    dir.judge(&["test", "p", "a"]).has_entries(2, &["JE"]).says("res/grader holds nothing");
    dir.write("p/res/grader/c/grader.c", C_GRADER).write("p/res/grader/c/task.h", HEADER);
    dir.write("p/res/grader/python/grader.py", PYTHON_GRADER.replace("task", "a"));
    judges_functions(&dir);
    refuses_other_languages(&dir);
}
