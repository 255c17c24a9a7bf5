//! A problem's settings go with its tests, wherever those lie, or else a warning names them.

use crate::support::{CPJUDGE, Judged, TestDir};

const PROB: &str = ".cph/.a.sh_0.prob";

/// `a.sh` passes, unless a setting is against it.
fn dir() -> TestDir {
    let dir = TestDir::new();
    dir.script("a.sh", "echo x");
    dir
}

fn case(dir: &TestDir, name: &str) {
    dir.write(&format!("{name}.in"), "x\n").write(&format!("{name}.ans"), "x\n");
}

/// Its validator refuses every output.
fn package(dir: &TestDir, root: &str) {
    dir.write(&format!("{root}/problem.yaml"), "validation: custom");
    dir.write(&format!("{root}/.timelimit"), "1");
    dir.script(&format!("{root}/output_validators/v.sh"), "exit 43");
    case(dir, &format!("{root}/data/secret/1"));
}

fn judge(dir: &TestDir, line: &str) -> Judged {
    dir.judge(&line.split(' ').collect::<Vec<_>>())
}

#[test]
fn a_package_that_is_found_near_the_solution_is_loaded_as_one() {
    for root in ["a", "a_tests", "tests", "tests/a", "tests/sum"] {
        let dir = dir();
        package(&dir, root);
        judge(&dir, "test a.sh").is(1, &["WA"]).never_says("warning");
        judge(&dir, &format!("test a.sh --tests {root}")).is(1, &["WA"]).never_says("leaves out");
        judge(&dir, "test a.sh --bless --overwrite").exits(2).says("never writes into a package");
    }
}

#[test]
fn a_new_case_joins_a_found_package_from_outside() {
    for root in ["a", "tests/a", "tests/sum"] {
        let dir = dir();
        package(&dir, root);
        let before = dir.names_in(root);
        dir.write(".new", "x\n");
        dir.run(&["add", "a.sh", "--input", ".new", "--answer", ".new"]).exits(0);
        dir.run(&["add", "a.sh", "--input", "a.sh", "--answer", ".new", "--name", "mine"]).exits(0);
        judge(&dir, "test a.sh").is(1, &["WA"; 3]);
        assert_eq!(dir.names_in(root), before);
    }
}

#[test]
fn another_problems_package_is_not_taken() {
    let dir = dir();
    package(&dir, "tests/b");
    case(&dir, "tests/1");
    judge(&dir, "test a.sh").is(0, &["AC"]);
    case(&dir, "a/1");
    package(&dir, "tests/sum");
    judge(&dir, "test a.sh").is(0, &["AC"]).says("also tests in tests/sum/");
}

#[test]
fn a_package_far_below_the_tests_is_named_and_not_written_to() {
    let dir = dir();
    package(&dir, "dl/2024/sum");
    judge(&dir, "test a.sh --tests dl").says("package in dl/2024/sum/ are not used");
    judge(&dir, "test a.sh --tests dl --bless --overwrite").exits(2).says("never writes");
}

#[test]
fn a_packages_settings_apply_to_a_part_of_its_tests_and_to_its_solutions() {
    let dir = dir();
    package(&dir, "p");
    case(&dir, "system/1");
    dir.script("p/src/b.sh", "echo x").script("p/c.sh", "echo x");
    for line in [
        "test a.sh --tests p/data",
        "test a.sh --tests p/data/secret",
        "test p/src/b.sh",
        "test p/c.sh --tests system",
    ] {
        judge(&dir, line).is(1, &["WA"]).never_says("warning");
    }
    case(&dir, "p/mine/1");
    judge(&dir, "test a.sh --tests p/mine").is(0, &["AC"]).says("package in p/ are not used");
    dir.write("p/problem.yaml", "[");
    judge(&dir, "test a.sh --tests p/data").is(0, &["AC"]).says("settings in p/ are not used");
}

#[test]
fn other_tests_keep_the_solutions_settings() {
    let prob = r#"{"timeLimit": 50, "tests": [{"input": "", "output": ""}]}"#;
    let toml = "time_limit = '50ms'";
    for (file, text, solution) in [
        (PROB, prob, "a.sh"),
        ("testcases/a.yml", "type: Batch\ntimelimit: 50ms\nmatch: Lines\ncases: []", "a.sh"),
        ("tests/problem.toml", toml, "a.sh"),
        ("problem.toml", toml, "--command ./a.sh"),
    ] {
        let dir = dir();
        case(&dir, "tests/1");
        case(&dir, "system/1");
        dir.write(file, text).script("a.sh", "sleep 30");
        let judged = judge(&dir, &format!("test {solution} --tests system"));
        judged.is(1, &["TLE"]).says(&format!("using the settings in {file}"));
    }
}

#[test]
fn a_cph_file_names_the_input_and_the_output() {
    let prob = r#"{"input": {"type": "file", "fileName": "s.in"}, "output": {"type": "file",
        "fileName": "s.out"}, "tests": [{"input": "x", "output": "x"}]}"#;
    let dir = dir();
    judge(dir.write(PROB, prob), "test a.sh").exits(1);
    judge(dir.script("a.sh", "cat s.in > s.out"), "test a.sh").is(0, &["AC"]);
    judge(dir.write(PROB, prob.replace("s.in", "../s")), "test a.sh").says("`../s`, which is ign");
}

#[test]
fn an_unused_problem_toml_is_named_from_any_folder() {
    for (file, folder, arguments) in [
        ("problem.toml", "a", "main.sh"),
        ("problem.toml", "a/tests", "../main.sh"),
        ("a/tests/big/problem.toml", ".", "a/main.sh"),
        ("a/tests/big/problem.toml", ".", "a.sh --tests a"),
        ("b/problem.toml", ".", "a/main.sh b/main.sh"),
    ] {
        let dir = dir();
        case(&dir, "a/tests/big/1");
        dir.write(file, "").script("a/main.sh", "cat").script("b/main.sh", "cat");
        let judged = dir.shell(&format!("cd {folder}; '{CPJUDGE}' test {arguments}"), "");
        assert_eq!(judged.exits(0).all().matches("problem.toml is not used").count(), 1, "{file}");
    }
}

#[test]
fn a_bundle_is_told_of_the_tests_of_its_source() {
    let dir = dir();
    case(&dir, "test/1");
    case(&dir, "a_tests/1");
    dir.write(PROB, r#"{"tests": [{"input": "x", "output": "y"}]}"#);
    for bundle in ["submit.sh", "final.sh"] {
        let judged = judge(dir.script(bundle, "echo x"), &format!("test {bundle}"));
        judged.is(0, &["AC"]).says("also tests in a_tests/").says(PROB);
    }
    judge(dir.script("b.sh", "cat"), "test b.sh").is(0, &["AC"]).never_says(PROB);
    judge(dir.script("submit_a.sh", "cat"), "test submit_a.sh").is(1, &["WA", "AC"]);
}

#[test]
fn settings_under_a_wrong_name_are_pointed_out() {
    for name in ["problem.toml.txt", "problems.toml", "problem.tml", "a.toml", "problem.txt"] {
        let dir = dir();
        case(&dir, "tests/1");
        dir.write("Cargo.toml", "[workspace]").write("rustfmt.toml", "");
        judge(&dir, "test a.sh").exits(0).never_says("warning");
        judge(dir.write(name, "time_limit = '1s'"), "test a.sh")
            .says(&format!("{name} is not used"));
        judge(dir.write("problem.toml", ""), "test a.sh").never_says("warning");
    }
}

#[test]
fn settings_in_a_folder_with_no_case_and_a_second_spec_are_named() {
    for (file, cases) in [("a/problem.toml", "tests/1"), ("tests/problem.toml", "samples/1")] {
        let dir = dir();
        case(&dir, cases);
        judge(dir.write(file, "time_limit = '1s'"), "test a.sh")
            .says(&format!("{file} is not used"));
    }
    let dir = dir();
    case(dir.write("tests/input.spec", "n in 1..2"), "tests/1");
    judge(&dir, "stress a.sh --runs 2").never_says("is not used");
    judge(dir.write("input.spec", "n in 1..9"), "stress a.sh --runs 2")
        .says("input.spec is not used: the spec is tests/input.spec");
}

#[test]
fn an_exact_comparison_drops_what_the_package_allows() {
    let dir = dir();
    case(dir.write("p/problem.yaml", "name: p").write("p/.timelimit", "1"), "p/data/secret/1");
    judge(dir.script("a.sh", "echo X"), "test a.sh --tests p").is(0, &["AC"]);
    judge(&dir, "test a.sh --tests p --compare exact").is(1, &["WA"]);
    judge(&dir, "test a.sh --tests p --compare exact --ignore-case").is(0, &["AC"]);
}

#[test]
fn no_answer_is_written_into_the_data_of_a_package() {
    let dir = dir();
    package(&dir, "p");
    judge(&dir, "test a.sh --tests p/data/secret --bless --overwrite")
        .exits(2)
        .says("never writes");
}

#[test]
fn settings_beside_a_commands_program_or_among_the_tests_are_named() {
    let dir = TestDir::new();
    case(&dir, "tests/1");
    dir.write("p/a.py", "").write("p/problem.toml", "compare = 'exact'");
    for flags in [&[][..], &["--tests", "tests"]] {
        let judged = dir.judge(&[&["test", "--command", "echo x; : p/a.py"], flags].concat());
        judged.exits(0).says("p/problem.toml is not used");
    }

    dir.script("a.sh", "echo x").write("cpjudge.toml", "");
    judge(&dir, "test a.sh").exits(0).never_says("ignored");
    dir.write("tests/cpjudge.toml", "");
    judge(&dir, "test a.sh").exits(0).says("tests/cpjudge.toml is ignored");
}

#[test]
fn a_spec_in_a_folder_that_has_no_tests_yet_is_named() {
    let dir = dir();
    case(&dir, "1");
    dir.write("input.spec", "n in 1..2").write("tests/input.spec", "n in 1..9");
    judge(&dir, "stress a.sh --runs 1").says("tests/input.spec is not used");
}

#[test]
fn the_settings_of_the_source_behind_a_command_or_a_bundle_are_named() {
    let prob = r#"{"tests": [{"input": "x", "output": "x"}], "timeLimit": 200}"#;
    for (file, text, place) in [
        ("tests/a/problem.toml", "time_limit = '200ms'", "tests/a/"),
        (".cph/.a.py_0.prob", prob, ".cph/.a.py_0.prob"),
    ] {
        let dir = TestDir::new();
        case(&dir, "official/1");
        case(&dir, "tests/a/1");
        dir.write("a.py", "").write(file, text).script("submit.sh", "echo x");
        for solution in [&["--command", "echo x; : a.py"][..], &["submit.sh"]] {
            let judged = dir.judge(&[&["test", "--tests", "official"], solution].concat());
            judged.exits(0).says(&format!("--tests leaves out {place}, with any settings"));
        }
    }
}

#[test]
fn a_setting_that_loosens_an_exact_comparison_is_named() {
    let dir = dir();
    case(&dir, "1");
    dir.write("problem.toml", "ignore_case = true");
    judge(&dir, "test a.sh").exits(0).never_says("warning");
    judge(&dir, "test a.sh --compare exact").says("the `ignore_case` of a still applies");
}
