//! `cpjudge learn`, and working in the folder that it writes.

use std::fs;
use std::path::{Path, PathBuf};

use cpjudge_course::PROBLEMS;

use crate::support::{CPJUDGE, TestDir};
use crate::workspace::workspace;

fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path)
}

fn source(path: &str) -> String {
    fs::read_to_string(repository(path)).unwrap()
}

fn course() -> TestDir {
    let dir = TestDir::new();
    dir.run(&["learn", "."]).exits(0);
    dir
}

fn folders() -> impl Iterator<Item = (&'static str, String)> {
    (1..).zip(PROBLEMS).map(|(number, id)| (id, format!("{number}-{id}")))
}

fn links(page: &str) -> impl Iterator<Item = &str> {
    let targets = page.split("](").skip(1).map(|rest| rest.split_once(')').unwrap().0);
    targets.filter(|target| !target.starts_with("https://"))
}

#[test]
fn the_course_has_the_repositorys_tests_and_pages_and_no_solution() {
    let dir = course();
    for (id, folder) in folders() {
        let fixtures = fs::read_dir(repository(&format!("fixtures/{id}"))).unwrap();
        let fixtures: Vec<_> = fixtures.map(Result::unwrap).collect();
        assert_eq!(dir.names_in(&format!("{folder}/tests")).len(), fixtures.len());
        for fixture in fixtures {
            let copy = dir.path(&folder).join("tests").join(fixture.file_name());
            let is_same = fs::read(&copy).unwrap() == fs::read(fixture.path()).unwrap();
            assert!(is_same, "{}", copy.display());
        }
        let mut names = dir.names_in(&folder);
        names.retain(|name| !name.ends_with(".builtin"));
        assert_eq!(names, ["input.spec", "main.cpp", "problem.toml", "statement.md", "tests"]);
        for link in links(&dir.read(&format!("{folder}/statement.md"))) {
            assert!(dir.path(&folder).join(link).is_file(), "{id}: {link}");
        }
    }
    assert!(dir.read("3-uva439/main.cpp").starts_with(
        "// Knight Moves\n// https://onlinejudge.org/external/4/439.pdf\n// 3 s, 256 MiB\n"
    ));

    let lesson = dir.read("lesson.md");
    for link in links(&lesson) {
        assert!(dir.path(link).is_file(), "{link}");
    }
    for word in ["cargo", "solvers/", "problems/", "repository", "<!--", "\n\n\n", "\n34\n"] {
        assert!(!lesson.contains(word), "{word}");
    }
    assert!(lesson.ends_with(source("docs/guide/learn-bfs.md").rsplit("\n## ").next().unwrap()));
    let listed = lesson.lines().filter(|line| line.starts_with("| [`")).flat_map(links);
    assert!(listed.eq(folders().map(|(_, folder)| format!("{folder}/statement.md"))));
}

#[test]
fn each_built_in_reference_passes_its_samples_even_in_the_strict_sandbox() {
    let dir = course();
    for (_, folder) in folders() {
        let reference = format!("{folder}/brute.builtin");
        let flags = ["--case", "sample-*", "--time-limit", "60", "--sandbox", "strict"];
        let judged = dir.judge(&[&["test", &reference][..], &flags].concat());
        judged.is(0, &["AC", "AC"]).never_says("warning");
    }
    dir.write("1-maze/brute.builtin", "program = 'maze/fast'");
    dir.run(&["test", "1-maze/brute.builtin"]).exits(2).says("has no program `maze/fast`");
}

#[test]
fn test_and_stress_need_no_compiler() {
    let dir = course();
    // The tests' own settings, and nothing on PATH that could build a reference or a checker.
    let run = |args: &[&str]| {
        let output = dir.command(CPJUDGE).env("PATH", "").args(args).output();
        dir.collect(&output.unwrap())
    };
    dir.write("cpjudge.toml", "[language.sh]\nextensions = ['sh']\nrun = '/bin/sh {source}'");
    dir.write("1-maze/a.sh", "echo -1").write("9-puzzle8/a.sh", "echo 1 X");
    run(&["test", "9-puzzle8/a.sh", "--case", "sample-1"]).exits(1).says("is not one of U, D, L");
    run(&["stress", "1-maze/a.sh"]).exits(1).says("1-maze/tests/stress-").says("got -1");
    run(&["test", "1-maze/a.sh", "--case", "stress-*"]).exits(1).says("0/1 passed");
}

#[test]
fn running_it_again_restores_only_what_is_missing() {
    let dir = TestDir::new();
    let made = dir.run(&["learn", "--language", "python"]);
    made.exits(0).says("9 problems in learn-bfs/").says("learn-bfs/lesson.md");
    let file = |name: &str| format!("learn-bfs/{name}");
    let edited = ["lesson.md", "1-maze/main.py", "1-maze/problem.toml", "1-maze/tests/sample-1.in"];
    for name in edited {
        dir.write(&file(name), "mine");
    }
    fs::rename(dir.path(&file("2-toj432/main.py")), dir.path(&file("2-toj432/a.py"))).unwrap();
    let lost = ["3-uva439/main.py", "1-maze/tests/labyrinth.in"];
    let texts = lost.map(|name| dir.read(&file(name)));
    for name in [lost[0], lost[1], "1-maze/tests/sample-1.out"] {
        fs::remove_file(dir.path(&file(name))).unwrap();
    }

    let mut inside = dir.command(CPJUDGE);
    let again = dir
        .collect(&inside.current_dir(dir.path(&file("4-uva532"))).arg("learn").output().unwrap());
    again.exits(0).says("added 2 files").says("sample-1.in has been changed");
    assert_eq!(lost.map(|name| dir.read(&file(name))), texts);
    assert_eq!(edited.map(|name| dir.read(&file(name))), ["mine"; 4]);
    dir.run(&["learn"]).exits(0).says("nothing is missing");
    dir.run(&["learn", "--language", "go"]).exits(0).says("added 9 files").says("1-maze/main.go");
}

#[test]
fn a_mistake_is_named_and_nothing_is_made() {
    let dir = TestDir::new();
    dir.write("a.cpp", "").run(&["learn", "a.cpp"]).exits(2).says("a.cpp: not a folder");
    dir.run(&["learn", "--language", "pyton"]).exits(2).says("did you mean `python`?");
    for command in ["test", "stress"] {
        dir.run(&[command, "maze", "--solution", "a.cpp"]).exits(2).says("`cpjudge learn`");
        dir.run(&[command, "mace", "--solution", "a.cpp"]).exits(2).never_says("learn");
    }
    assert_eq!(dir.names_in(""), ["a.cpp"]);
}

#[test]
fn test_shows_the_progress_in_the_lessons_order_even_inside_a_workspace() {
    let dir = workspace();
    fs::rename(dir.path("problems/one"), dir.path("problems/uva439")).unwrap();
    dir.run(&["learn", "--language", "rust"]).exits(0);
    let run =
        |args: &[&str]| dir.finish(dir.judge_command(args).current_dir(dir.path("learn-bfs")));
    let progress = run(&["test"]).all();
    let places: Vec<_> = folders().map(|(_, folder)| progress.find(&folder).unwrap()).collect();
    assert!(places.is_sorted(), "{progress}");

    dir.write("learn-bfs/3-uva439/main.rs", source("problems/uva439/brute.rs"));
    for args in [&["test", "--time-limit", "60"][..], &["test", "uva439", "--time-limit", "60"]] {
        run(args).has_entries(0, &["AC"]).says("3-uva439").never_says("warning");
    }
}

#[test]
fn in_a_workspace_a_learners_file_gets_one_problem_and_keeps_its_cases_apart() {
    let dir = workspace();
    dir.write("cpjudge.toml", "[language.sh]\nextensions = ['sh']\nrun = 'sh {source}'")
        .write("problems/one/input.spec", "n in 1..9")
        .write("problems/one/brute.sh", "read n; echo $n")
        .write("fixtures/one/sample.in", "1\n")
        .write("examples/sum/problem.toml", "title = 'Sum'")
        .write("examples/sum/1.in", "1\n")
        .write("examples/sum/1.out", "1\n");
    for file in ["a.sh", "one.sh", "problems/one/mine.sh"] {
        dir.write(file, "echo 1");
    }
    dir.run(&["test", "a.sh"]).exits(2).says("cpjudge test PROBLEM --solution FILE");

    let found = dir.run(&["stress", "one", "--solution", "a.sh"]);
    found.exits(1).says("tests/one/stress-");
    dir.follow(&found, "rerun", "").exits(1);
    dir.judge(&["test", "one", "--solution", "a.sh"]).is(1, &["AC", "WA"]);
    dir.judge(&["test", "one"]).is(0, &["AC"]);
    dir.run(&["add", "one.sh", "--input", "fixtures/one/sample.in"]).says("tests/one/case-1.in");
    assert_eq!(dir.names_in("fixtures/one"), ["sample.in", "sample.out"]);

    let own = dir.run(&["stress", "one", "--solution", "problems/one/mine.sh"]);
    own.exits(1).says("fixtures/one/stress-");
}
