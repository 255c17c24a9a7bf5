//! `cpjudge test FILE` finds its own tests.

use serde_json::json;

use crate::support::TestDir;

fn dir_with(inputs: &[&str]) -> TestDir {
    let dir = TestDir::new();
    dir.script("a.sh", "cat");
    for input in inputs {
        dir.write(&format!("{input}.in"), "x").write(&format!("{input}.out"), "x");
    }
    dir
}

#[test]
fn the_usual_places_are_searched_and_the_choice_is_told() {
    for (input, place) in [
        ("1", "this folder"),
        ("tests/1", "tests/"),
        ("Samples/1", "Samples/"),
        ("a/1", "a/"),
        ("test/a/1", "test/a/"),
        ("a_tests/1", "a_tests/"),
        ("data/secret/1", "data/"),
    ] {
        let judged = dir_with(&[input, "unrelated/1"]).judge(&["test", "a.sh"]);
        judged.is(0, &["AC"]).says(&format!("using the 1 case in {place}"));
    }
}

#[test]
fn the_search_starts_at_the_file_and_leaves_a_src_folder() {
    let dir = dir_with(&["p/tests/1", "1", "2"]);
    dir.script("p/b.sh", "cat").script("p/src/main.sh", "cat");
    dir.judge(&["test", "p/b.sh"]).is(0, &["AC"]);
    dir.judge(&["test", "--solution", "p/src/main.sh"]).is(0, &["AC"]);
}

#[test]
fn a_contests_folder_gives_each_solution_its_own_cases() {
    let judged = dir_with(&["a1", "A-2", "b1", "extra"]).judge(&["test", "a.sh"]);
    assert_eq!(judged.says("1 case named for other problems").names(), ["A-2", "a1", "extra"]);
    assert_eq!(dir_with(&["tests/a/1", "tests/b/2"]).judge(&["test", "a.sh"]).names(), ["1"]);
}

#[test]
fn a_doubtful_choice_is_never_made_in_silence() {
    let judged = dir_with(&["tests/1", "samples/1"]).judge(&["test", "a.sh"]);
    judged.exits(2).says("ambiguous").says("samples/").says("tests/");
    let dir = dir_with(&["tests/1"]);
    dir.write("input.txt", "x").write("output.txt", "stale");
    dir.judge(&["test", "a.sh"]).is(0, &["AC"]).says("also tests in this folder");
    dir_with(&[]).judge(&["test", "a.sh"]).exits(2).says("found no tests for a.sh");
}

#[test]
fn a_problem_toml_beside_the_solution_counts() {
    let dir = dir_with(&["tests/1"]);
    dir.write("tests/1.out", "X").write("problem.toml", "title = 'A'\nignore_case = true");
    dir.judge(&["test", "a.sh"]).is(0, &["AC"]).never_says("is not used");
    dir.write("tests/problem.toml", "title = 'B'");
    dir.judge(&["test", "a.sh"]).is(1, &["WA"]).says("problem.toml is not used");
}

#[test]
fn cph_files_give_cases_and_limits() {
    let dir = dir_with(&[]);
    let tests = json!([{"id": 1_700_000_000_000u64, "input": "1\r\n", "output": "1\r\n"}, {"id": 2, "input": "2", "output": "3"}]);
    let mut prob = json!({"name": "A", "timeLimit": 100, "memoryLimit": 64, "tests": tests});
    dir.write(".cph/.a.sh_0123abcd.prob", prob.to_string()).write(".cph/.b.sh_0123abcd.prob", "{");
    dir.judge(&["test", "a.sh"]).is(1, &["AC", "WA"]).says(".cph/.a.sh_0123abcd.prob");
    dir.script("a.sh", "sleep 30").judge(&["test", "a.sh", "--case", "1"]).is(1, &["TLE"]);
    prob["interactive"] = json!(true);
    dir.write(".cph/.a.sh_0123abcd.prob", prob.to_string());
    dir.judge(&["test", "a.sh"]).has_entries(2, &["JE"]).says("--interactor");
    dir.script("b.sh", "").judge(&["test", "b.sh"]).exits(2).says("not a CPH problem");
    assert_eq!(dir.temporary_files(), 0);
}

#[test]
fn near_cases_are_named_if_the_given_tests_cannot_take_a_new_one() {
    let dir = dir_with(&[]);
    dir.write("given.prob", r#"{"tests": [{"input": "1", "output": "1"}]}"#);
    let judge = || dir.judge(&["test", "a.sh", "--tests", "given.prob"]);
    judge().is(0, &["AC"]).never_says("leaves out");
    dir.case("negative", "1", "2");
    judge().is(0, &["AC"]).says("--tests leaves out 1 case in tests/");
}

#[test]
fn tests_that_may_be_meant_are_named() {
    for (solution, files, named) in [
        ("a.sh", "hacks/1.in hacks/1.out hacks/gen.py", "also tests in hacks/"),
        ("a.sh", "hacks/1.in hacks/1.out hacks/make_big.py", "also tests in hacks/"),
        ("a.sh", "mine/1.in mine/1.out mine/make_100000.py", "also tests in mine/"),
        ("a.sh", "hacks/1.in hacks/1.out hacks/main.py", "also tests in hacks/"),
        ("a.sh", "official/1.in official/1.out official/sol.py", "also tests in official/"),
        ("a.sh", "a_full/1.in a_full/1.out a_full/main.py", "also tests in a_full/"),
        ("all/a.sh", "a2.in a2.out b.py", "also tests in a2.in"),
        ("all/a.sh", "2.in 2.out", "also tests in this folder"),
        ("all/a.sh", "a/1.in a/1.out", "also tests in a/"),
        ("a.sh", "full/problem.yaml", "also tests in full/"),
        ("a.sh", "exp.txt", "exp.txt is not used"),
        ("a.sh", "2.i 2.o", "2.i is not used"),
        ("all/a.sh", "tests/1.in tests/1.out", "also tests in tests/;"),
        ("all/a.sh", "tests/a/1.in tests/a/1.out", "also tests in tests/a/"),
        ("a.sh", "official/1.dat official/1.ans", "also tests in official/"),
        ("a.sh", "tests/bigInput.txt tests/bigOutput.txt", "tests/bigInput.txt is not used"),
        ("a/main.sh", "a_tests/2.in a_tests/2.out", "also tests in a_tests/"),
        ("a/main.sh", "official/a/1.in official/a/1.out", "also tests in official/a/"),
        ("a/main.sh", "data2/A/secret/1.in data2/A/secret/1.ans", "tests in data2/A/secret/"),
        ("a/main.sh", "tests/a/1.in tests/a/1.out", "also tests in tests/a/"),
    ] {
        let dir = TestDir::new();
        for (name, text) in [("1.in", "1"), ("1.out", "1")] {
            let file = std::path::Path::new(solution).with_file_name(name);
            dir.write(file.to_str().unwrap(), text);
        }
        dir.script(solution, "cat").judge(&["test", solution]).never_says("warning");
        for file in files.split(' ') {
            dir.write(file, "");
        }
        dir.judge(&["test", solution]).is(0, &["AC"]).says(named);
    }
}

#[test]
fn the_cph_files_of_other_attempts_are_named() {
    let dir = dir_with(&[]);
    let prob = r#"{"tests": [{"input": "1", "output": "1"}]}"#;
    for source in ["a_fast.sh", "a_fast.cpp", "a.sh", "b.sh"] {
        dir.write(&format!(".cph/.{source}_0.prob"), prob);
    }
    let judged = dir.script("a_fast.sh", "cat").judge(&["test", "a_fast.sh"]);
    judged.is(0, &["AC"]).says("also tests in .cph/.a_fast.cpp_0.prob");
    judged.says("also tests in .cph/.a.sh_0.prob").never_says(".b.sh");
}

#[test]
fn another_problems_cases_are_not_used_and_nobodys_are_not_dropped() {
    let dir = dir_with(&["b1", "c1"]);
    dir.judge(&["test", "a.sh", "--bless", "--overwrite"]).exits(2).says("found no tests");
    let dir = dir_with(&["a1", "gen1", "x_big"]);
    assert_eq!(dir.write("gen.py", "").judge(&["test", "a.sh"]).names(), ["a1", "gen1", "x_big"]);
    dir_with(&["tests/a/1", "tests/2"]).judge(&["test", "a.sh"]).says("also tests in tests/");
}

#[test]
fn a_problem_toml_above_the_usual_folder_counts_however_that_is_named() {
    let dir = dir_with(&["tests/1"]);
    dir.write("problem.toml", "title = 'A'\nchecker = 'no'")
        .script("no", "exit 1")
        .script("src/a.sh", "cat");
    for args in [&["test", "a.sh", "--tests", "tests"][..], &["test", "src/a.sh"]] {
        dir.judge(args).is(1, &["WA"]).says("using the settings in");
    }
}

#[test]
fn a_solution_called_main_gives_its_problem_the_name_of_its_folder() {
    let dir = TestDir::new();
    dir.write("two-sum/1.in", "").write("two-sum/1.out", "");
    for (file, id) in [("main", "two-sum"), ("src/Main", "two-sum"), ("fast", "fast")] {
        let file = format!("two-sum/{file}");
        dir.script(&file, "true").run(&["test", &file]).exits(0).says(&format!("PASS  {id}  "));
    }
}

#[test]
fn settings_among_the_tests_need_no_note() {
    let dir = TestDir::new();
    dir.write("1.in", "").write("1.out", "").write("problem.toml", "title = 'a'");
    dir.script("a", "true").run(&["test", "a"]).exits(0).never_says("using the settings");
}

#[test]
fn what_lies_near_and_is_passed_over_is_named() {
    for (args, extra, named) in [
        ("test a/ b/main.py", "", "b/main.py has tests of its own, but is judged on those of a/"),
        ("test a/main.py", "problem.toml", "problem.toml is not used"),
        ("test a/main.py", "a/official.tar.gz", "official.tar.gz may hold more tests"),
        ("test a/main.py", "a/a_tests.7z", "a_tests.7z may hold more tests"),
        ("test", "c/1.in c/1.out c/main.pl", "leaving out 1 source, such as c/main.pl"),
        ("verify a", "a/problem.toml a/brute.py", "a/main.py is not judged"),
        ("verify a", "a/problem.toml a/brute.py a/validator.py", "a/validator.py is not used"),
    ] {
        let dir = TestDir::new();
        for name in ["a", "b"] {
            dir.write(&format!("{name}/1.in"), "").write(&format!("{name}/1.out"), "");
            dir.write(&format!("{name}/main.py"), "pass");
        }
        for file in extra.split_whitespace() {
            dir.write(file, "#");
        }
        dir.judge(&args.split(' ').collect::<Vec<_>>()).says(named);
    }
}

#[test]
fn a_generator_or_a_spec_that_is_named_for_the_problem_comes_first() {
    for (shared, own) in [
        (("gen.sh", "#!/bin/sh\necho 1"), ("b_gen.sh", "#!/bin/sh\necho 7")),
        (("input.spec", "n in 1..1"), ("b.spec", "n in 7..7")),
    ] {
        let dir = TestDir::new();
        dir.script("b.sh", "echo 1").script("b_brute.sh", "cat");
        let stress = || dir.judge(&["stress", "b.sh", "--runs", "1"]);
        dir.write_executable(shared.0, shared.1);
        stress().exits(0);
        dir.write_executable(own.0, own.1);
        stress().is(1, &["WA"]);
    }
}

#[test]
fn a_folder_of_inputs_with_no_answers_is_named() {
    for (input, is_named) in [
        ("official/2.in", true),
        ("seeds/in/0007.txt", true),
        ("hacks/big.in", true),
        ("build/Makefile.in", false),
        ("notes/input.txt", false),
    ] {
        let dir = TestDir::new();
        dir.write("tests/1.in", "x").write("tests/1.out", "x").script("a.sh", "cat");
        let judged = dir.write(input, "y").judge(&["test", "a.sh"]);
        assert_eq!(judged.exits(0).all().contains("there are also tests in"), is_named, "{input}");
    }
}

#[test]
fn a_folder_that_may_hold_the_true_answers_is_named() {
    for (input, answer, is_named) in
        [("in/1.txt", "out/1.txt", true), ("1.in", "1.out", true), ("1.in", "1.ans", false)]
    {
        let dir = TestDir::new();
        dir.write(input, "x").write(answer, "x").script("a.sh", "cat");
        dir.write("jury/1.txt", "y").write("notes/2.txt", "").write("pictures/1.png", "");
        let judged = dir.judge(&["test", "a.sh"]);
        judged.exits(0).never_says("notes").never_says("pictures");
        assert_eq!(judged.all().contains("jury/ is not used"), is_named, "{answer}");
    }
}

#[test]
fn a_pair_of_folders_or_files_with_unknown_names_is_named() {
    for (input, answer, named) in [
        ("input_large/2.txt", "output_large/2.txt", "input_large/"),
        ("in (1)/big.txt", "out (1)/big.txt", "in (1)/"),
        ("official/input_files/2.txt", "official/keys/2.txt", "official/input_files/"),
        ("2.tst", "2.cor", "2.tst"),
    ] {
        let dir = dir_with(&["1"]);
        dir.write("in progress/notes.txt", "").write("7.hs", "").write("7.hi", "");
        dir.judge(&["test", "a.sh"]).is(0, &["AC"]).never_says("warning");
        dir.write(input, "x").write(answer, "y").judge(&["test", "a.sh"]).says(named);
    }
}

#[test]
fn a_file_that_lies_or_starts_like_a_test_is_named() {
    for (files, text, named) in [
        (&["1.asn"][..], "y", "1.asn is not used"),
        (&["tests/entrada.txt"], "y", "entrada.txt is not used"),
        (&["tests/big/reponse"], "y", "reponse is not used"),
        (&["tests/2.ans.json"], "[]", "2.ans.json is not used"),
        (&["entrada.txt"], "\u{feff}3 -1.5\r\nabc", "entrada.txt is not used"),
        (&["i2"], "7", "i2 is not used"),
        (&["o/2.txt"], "7", "also tests in o/"),
        (&["extra/2.tst", "extra/2.cor"], "y", "also tests in extra/"),
        (&["pruebas/uno.txt", "pruebas/dos.txt"], "7", "also tests in pruebas/"),
    ] {
        let dir = dir_with(&[if files[0].starts_with("tests") { "tests/1" } else { "1" }]);
        dir.write("tests/README", "1").write("ideas.txt", "2 pointers").write("1.log", "");
        dir.write("diary/today.txt", "2026");
        dir.judge(&["test", "a.sh"]).is(0, &["AC"]).never_says("warning");
        for file in files {
            dir.write(file, text);
        }
        dir.judge(&["test", "a.sh"]).is(0, &["AC"]).says(named);
    }
}

#[test]
fn a_source_above_does_not_hide_the_tests_there() {
    for (source, input) in [("template.cpp", "2"), ("other.py", "B2")] {
        let dir = TestDir::new();
        dir.script("B/main.sh", "cat").write("B/1.in", "").write("B/1.out", "").write(source, "");
        dir.write(&format!("{input}.in"), "1").write(&format!("{input}.out"), "2");
        dir.judge(&["test", "B/main.sh"]).is(0, &["AC"]).says("there are also tests in");
    }
}

#[cfg(unix)]
#[test]
fn a_folder_of_tests_that_is_a_link_to_nothing_is_named() {
    let dir = dir_with(&["1"]);
    std::os::unix::fs::symlink("gone", dir.path("tests")).unwrap();
    dir.judge(&["test", "a.sh"]).is(0, &["AC"]).says("tests is a link to nothing");
}

#[test]
fn the_tests_at_a_projects_root_are_named_for_a_source_deep_in_it() {
    for (home, case) in [
        ("src/main/java", "tests/2"),
        ("src/main/java", "src/test/resources/2"),
        ("cmd/x/y", "tests/a/2"),
        ("x/y", "case-1"),
    ] {
        let dir = TestDir::new();
        for name in [&format!("{home}/1"), case] {
            dir.write(&format!("{name}.in"), "").write(&format!("{name}.out"), "");
        }
        let source = format!("{home}/a.sh");
        dir.script(&source, "cat").judge(&["test", &source]).is(0, &["AC"]).says("also tests in");
    }
}

#[test]
fn a_spec_that_is_named_for_the_problem_counts_above_src() {
    let dir = TestDir::new();
    dir.script("src/bin/b.sh", "echo 1").script("b_brute.sh", "cat");
    dir.write("input.spec", "n in 1..1").write("b.spec", "n in 7..7");
    dir.judge(&["stress", "src/bin/b.sh", "--runs", "1"]).is(1, &["WA"]);
}

#[test]
fn groups_of_tests_beside_the_solutions_folder_are_named() {
    for (folder, is_named) in [
        ("tests/subtask1", true),
        ("data/secret", true),
        ("hacks", true),
        ("one/stress", true),
        ("tests/b", false),
        ("tests/two", false),
        ("big-sum", false),
    ] {
        let dir = TestDir::new();
        for source in ["two/main.py", "big-sum/main.py", "one/stress/main.py"] {
            dir.write(source, "");
        }
        for case in ["one/1", &format!("{folder}/2")] {
            dir.write(&format!("{case}.in"), "").write(&format!("{case}.out"), "");
        }
        let judged = dir.script("one/main.sh", "cat").judge(&["test", "one/main.sh"]);
        assert_eq!(judged.exits(0).all().contains("also tests in"), is_named, "{folder}");
    }
}
