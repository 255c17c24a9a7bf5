//! Folders with the manifest of a format that has no loader.

use crate::support::{Judged, TestDir};

fn problem(tests: &str, files: &[(&str, &str)]) -> TestDir {
    let dir = TestDir::new();
    dir.write(&format!("p/{tests}/1.in"), "1\n").write(&format!("p/{tests}/1.out"), "1\n");
    for (name, text) in files {
        dir.write(&format!("p/{name}"), text);
    }
    dir
}

fn test(dir: &TestDir, flags: &[&str]) -> Judged {
    dir.judge(&[&["test", "--command", "cat", "--tests", "p"], flags].concat())
}

fn unsupported(judged: &Judged) -> String {
    judged.json["problems"][0]["unsupported"].to_string()
}

#[test]
fn each_format_is_named_with_what_is_passed_over() {
    let tps = r#"{"type": "Batch", "time_limit": 1.5, "memory_limit": 64}"#;
    let dmoj = "test_cases:\n- {in: 1.in, out: 1.out, points: 5, checker: floats}";
    let hydro = "\u{feff}time: 500ms\r\nchecker_type: testlib\r\nfilename: a\r\n";
    let uoj = "use_builtin_judger on\nuse_builtin_checker ncmp\ntime_limit 3\nwith_implementer on";
    let cases: [(&[_], &[_], _); 8] = [
        (
            &[("task.toml", "time_limit = 0.5\nmemory_limit = 8"), ("sol/grader.c", "")],
            &["task-maker", "0.5 s", "its grader"],
            "checker",
        ),
        (
            &[("problem.json", tps), ("subtasks.json", "{}")],
            &["TPS", "1.5 s", "64 MiB", "its grader", "subtasks"],
            "manager",
        ),
        (&[("problem.json", r#"{"type": "Batch", "time_limit"#)], &["TPS", "malformed"], "grader"),
        (&[("init.yml", dmoj)], &["DMOJ", "its checker", "subtasks"], "grader"),
        (
            &[("problem.yaml", "title: A"), ("testdata/config.yaml", hydro)],
            &["Hydro", "500ms", "its checker", "output files"],
            "subtasks",
        ),
        (&[("problem.yaml", "title: A")], &["Hydro", "its time limit"], "checker"),
        (
            &[("config.yml", "sinol_task_id: abc\ntime_limit: 900"), ("prog/abcchk.cpp", "")],
            &["SIO2", "900 ms", "its checker"],
            "grader",
        ),
        (&[("problem.conf", uoj)], &["UOJ", "3 s", "its grader"], "checker"),
    ];
    for (files, named, absent) in cases {
        let judged = test(&problem("testdata", files), &[]);
        let unsupported = unsupported(judged.is(0, &["AC"]));
        for words in named {
            assert!(unsupported.contains(words), "{words}: {unsupported}");
            judged.says(words);
        }
        assert!(!unsupported.contains(absent), "{unsupported}");
    }
}

#[test]
fn the_manifest_is_found_above_the_tests_and_beside_the_solution() {
    let dir = problem("tests", &[("init.yml", "archive: a.zip")]);
    dir.script("p/a", "cat").judge(&["test", "p/a"]).is(0, &["AC"]).says("DMOJ");
    dir.judge(&["test", "--command", "cat", "--tests", "p/tests"]).is(0, &["AC"]).says("DMOJ");
}

#[test]
fn other_files_of_the_same_names_are_no_manifests() {
    let files = [
        ("problem.json", r#"{"name": "A"}"#),
        ("config.yaml", "time: now"),
        ("config.yml", "a: ["),
    ];
    assert_eq!(unsupported(test(&problem("tests", &files), &[]).is(0, &["AC"])), "null");
}

#[test]
fn a_problem_does_not_pass_without_its_interactor_or_manager() {
    for manifest in [
        ("problem.json", r#"{"type": "Communication", "time_limit": 1}"#),
        ("init.yml", "interactive: {files: i.cpp}\ntest_cases: []"),
        ("config.yaml", "type: interactive\ninteractor: i.cpp"),
        ("problem.conf", "n_tests 1\ninteraction_mode on"),
    ] {
        test(&problem("tests", &[manifest]), &[]).has_entries(2, &["JE"]).says("give --interactor");
    }
    let dir = problem("tests", &[("problem.conf", "n_tests 1\ninteraction_mode on")]);
    dir.script("i", "echo 1; read x; [ $x = 2 ]");
    test(&dir, &["--interactor", "i"]).is(1, &["WA"]);
    test(dir.write("p/problem.toml", ""), &[]).is(0, &["AC"]).says("its interactor");
}

#[test]
fn a_problem_does_not_pass_without_its_generated_cases() {
    let dir = problem("tests", &[("init.yml", "test_cases:\n- {generator: g.cpp}")]);
    test(&dir, &[]).has_entries(2, &["UNCHECKED"]).says("generated cases are missing");
    test(&dir, &["--allow-unchecked"]).exits(0);
}
