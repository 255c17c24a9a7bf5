//! The cache of tests that a package's generators make.

use std::fs;
use std::path::PathBuf;
use std::process::{Child, Stdio};

use crate::support::{CPJUDGE, TestDir, wait_until};

/// No two runs of it print the same.
const RANDOM: &str = "echo $1 $(od -An -N8 -tx8 /dev/urandom)";

/// A Polygon package in `root`, with a test for each of `args`. Its answers repeat its inputs.
fn package(dir: &TestDir, root: &str, args: &[&str], generator: &str) {
    let tests: Vec<_> = args.iter().map(|args| format!("<test cmd='gen {args}'/>")).collect();
    let xml = format!(
        "<problem><judging><testset name='tests'><time-limit>20000</time-limit>
           <memory-limit>268435456</memory-limit><tests>{}</tests></testset></judging>
         <files><resources><file path='lib.h'/></resources>
           <executables><executable><source path='gen.sh'/></executable></executables></files>
         <assets><solutions><solution tag='main'><source path='main.sh'/></solution></solutions>
         </assets></problem>",
        tests.concat()
    );
    dir.write(&format!("{root}/problem.xml"), xml).write(&format!("{root}/lib.h"), "");
    dir.script(&format!("{root}/gen.sh"), generator).script(&format!("{root}/main.sh"), "cat");
    dir.script("a", "cat");
}

fn cached_files(dir: &TestDir, extension: &str) -> Vec<PathBuf> {
    let slots = fs::read_dir(dir.path("../cache/cpjudge/tests")).unwrap();
    let files = slots.flat_map(|slot| fs::read_dir(slot.unwrap().path()).unwrap());
    let files = files.map(|file| file.unwrap().path());
    files.filter(|file| file.extension().is_some_and(|it| it == extension)).collect()
}

fn cached_inputs(dir: &TestDir) -> Vec<String> {
    let read = |file| fs::read_to_string(file).unwrap();
    let mut inputs: Vec<_> = cached_files(dir, "in").into_iter().map(read).collect();
    inputs.sort();
    inputs
}

/// Lines of a script, which can be seen to wait while the file `gate` exists, for 20 s at most.
fn wait_at_gate(dir: &TestDir) -> String {
    let gate = dir.write("gate", "").path("gate");
    let wait = "for i in $(seq 400); do [ -e \"$1\" ] || break; sleep 0.05; done";
    format!("sh -c '{wait}' '{}' '{}'", dir.label(), gate.display())
}

fn start(dir: &TestDir, args: &[&str]) -> Child {
    dir.command(CPJUDGE).args(args).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

#[test]
fn a_test_is_made_once_and_only_when_a_run_needs_it() {
    let dir = TestDir::new();
    package(&dir, "p", &["a", "b", "c", "c"], RANDOM);
    dir.judge(&["test", "p", "a", "--case", "02"]).is(0, &["AC"]);
    let first = cached_inputs(&dir);
    assert!(matches!(&first[..], [only] if only.starts_with("b ")), "{first:?}");
    dir.judge(&["test", "p", "a"]).is(0, &["AC"; 4]);
    let all = cached_inputs(&dir);
    assert_eq!((all.len(), &all[1]), (3, &first[0]));
    dir.judge(&["verify", "p"]).is(0, &["AC"; 4]);
    assert_eq!(cached_inputs(&dir), all);
    assert_eq!(dir.names_in("p"), ["gen.sh", "lib.h", "main.sh", "problem.xml"]);
}

#[test]
fn a_change_to_anything_that_made_a_test_makes_it_again() {
    let dir = TestDir::new();
    package(&dir, "p", &["a"], "echo $1 $(cat \"$(dirname \"$0\")/lib.h\")");
    let is_answer = |answer: &str| {
        dir.script("a", &format!("echo {answer}")).judge(&["test", "p", "a"]).is(0, &["AC"]);
    };
    is_answer("a");
    dir.write("p/lib.h", "header");
    is_answer("a header");
    dir.write("p/problem.xml", dir.read("p/problem.xml").replace("gen a", "gen b"));
    is_answer("b header");
    dir.script("p/gen.sh", "echo $1 $1");
    is_answer("b b");
    dir.script("p/main.sh", "tr b c");
    is_answer("c c");
    for file in ["in", "ans"].iter().flat_map(|extension| cached_files(&dir, extension)) {
        fs::write(file, "x x\n").unwrap();
    }
    is_answer("c c");
    for record in cached_files(&dir, "json") {
        fs::write(record, "{").unwrap();
    }
    is_answer("c c");
}

#[test]
fn a_change_to_a_file_outside_the_package_makes_a_test_again() {
    for (args, generator, main) in [
        ("a", "cat DIR/w1.txt", "cat"),
        ("a", "cd DIR; cat w1.txt", "cat"),
        ("1", "cat \"DIR/w$1.txt\"", "cat"),
        ("--from=DIR/w1.txt", "cat ${1#*=}", "cat"),
        ("a", "echo a", "cat DIR/w1.txt"),
    ] {
        let dir = TestDir::new();
        let fill = |text: &str| text.replace("DIR", dir.path("words").to_str().unwrap());
        package(&dir, "p", &[&fill(args)], &fill(generator));
        dir.script("p/main.sh", &fill(main)).script("a", "echo old");
        dir.write("words/w1.txt", "old\n").judge(&["test", "p", "a"]).is(0, &["AC"]);
        let records = cached_files(&dir, "json");
        dir.judge(&["test", "p", "a"]).is(0, &["AC"]);
        assert_eq!(cached_files(&dir, "json"), records);
        dir.write("words/w1.txt", "newer\n").judge(&["test", "p", "a"]).is(1, &["WA"]);
    }
}

#[test]
fn held_tests_that_are_older_than_their_makers_get_a_warning() {
    let dir = TestDir::new();
    package(&dir, "p", &["a"], "echo $1");
    let judge = || dir.judge(&["test", "p", "a"]);
    dir.write("p/tests/01", "old\n").write("p/tests/01.a", "old\n");
    judge().is(0, &["AC"]).never_says("has changed");
    dir.postdate("p/gen.sh").postdate("p/main.sh");
    judge()
        .says("gen.sh: it has changed since the package's inputs were made, such as tests/01;")
        .says("main.sh: it has changed since the package's answers");
    dir.postdate("p/tests/01").postdate("p/tests/01.a");
    judge().never_says("has changed");
}

#[test]
fn an_answer_that_has_lost_its_input_is_made_again() {
    let dir = TestDir::new();
    package(&dir, "p", &["new"], "echo $1");
    dir.write("p/tests/01.a", "old\n").script("a", "echo old");
    dir.judge(&["test", "p", "a"]).is(1, &["WA"]);
}

#[test]
fn what_a_package_would_not_run_or_make_again_is_named() {
    let dir = TestDir::new();
    package(&dir, "p", &["a", "b"], "echo $1");
    dir.write("p/tests/01", "a\n").write("p/tests/01.a", "a\n").write("p/solutions/new.py", "");
    dir.judge(&["test", "a", "--tests", "p/tests"])
        .says("leaves out 1 case that p/ would generate");
    dir.postdate("p/problem.xml").judge(&["test", "p", "a"]).says("problem.xml: it has changed");
    dir.write("p/problem.xml", dir.read("p/problem.xml").replace("cmd='gen a'", ""));
    dir.postdate("p/main.sh")
        .judge(&["test", "p", "a"])
        .says("main.sh: it has changed")
        .says("new.py: problem.xml does not list it");
}

#[test]
fn settings_beside_a_packages_own_get_a_warning() {
    let dir = TestDir::new();
    package(&dir, "p", &["a"], "echo $1");
    dir.write("p/problem.toml", "title = 'p'");
    dir.judge(&["test", "p", "a"]).is(0, &["AC"]).says("a package has settings of its own");
}

#[test]
fn one_failing_generator_leaves_no_pass_and_no_test() {
    let dir = TestDir::new();
    package(&dir, "p", &["a", "b"], "echo $1; [ $1 = a ]");
    for _ in 0..2 {
        dir.judge(&["test", "p", "a"]).has_entries(2, &["JE"]).says("gen.sh b failed");
    }
    assert_eq!(cached_inputs(&dir), ["a\n"]);
    dir.script("p/gen.sh", "echo $1 >input.txt");
    dir.judge(&["test", "p", "a"]).has_entries(2, &["JE"]).says("it printed nothing");
}

#[test]
fn a_killed_run_leaves_no_half_of_a_test() {
    let dir = TestDir::new();
    package(&dir, "p", &["a"], &format!("echo first\n{}\necho second", wait_at_gate(&dir)));
    let mut run = start(&dir, &["test", "p", "a"]);
    wait_until("the generator runs", || dir.labelled_processes() > 0);
    run.kill().and_then(|()| run.wait()).unwrap();
    fs::remove_file(dir.path("gate")).unwrap();
    dir.script("a", "echo first; echo second").judge(&["test", "p", "a"]).is(0, &["AC"]);
}

#[test]
fn two_runs_may_make_the_same_tests_at_once() {
    let dir = TestDir::new();
    package(&dir, "p", &["a", "b"], &format!("{}\n{RANDOM}", wait_at_gate(&dir)));
    let runs = [(); 2].map(|()| start(&dir, &["test", "p", "a", "--jobs", "1"]));
    wait_until("both generators run", || dir.labelled_processes() > 1);
    fs::remove_file(dir.path("gate")).unwrap();
    for run in runs {
        dir.collect(&run.wait_with_output().unwrap()).exits(0).says("2/2");
    }
}

#[test]
fn a_full_cache_drops_only_the_tests_that_no_run_is_using() {
    let dir = TestDir::new();
    package(&dir, "p", &["a", "b"], "echo p $1");
    package(&dir, "q", &["a"], "echo q $1");
    dir.write("cpjudge.toml", "cache_size = '1B'");
    dir.script("waiting", &format!("{}\ncat", wait_at_gate(&dir)));
    let run = start(&dir, &["test", "p", "waiting", "--jobs", "1"]);
    wait_until("the solution runs", || dir.labelled_processes() > 0);
    dir.judge(&["test", "q", "a"]).is(0, &["AC"]);
    assert_eq!(cached_inputs(&dir), ["p a\n", "p b\n", "q a\n"]);
    fs::remove_file(dir.path("gate")).unwrap();
    dir.collect(&run.wait_with_output().unwrap()).exits(0).says("2/2");
    dir.judge(&["test", "q", "a"]).is(0, &["AC"]);
    assert_eq!(cached_inputs(&dir), ["q a\n"]);
}

#[test]
fn an_answer_under_a_name_that_polygon_does_not_read_is_named() {
    for name in ["01.ans", "01.txt"] {
        let dir = TestDir::new();
        package(&dir, "p", &["a"], "echo $1");
        dir.write("p/tests/01", "a\n").run(&["verify", "p"]).never_says("is not used");
        dir.write(&format!("p/tests/{name}"), "b\n");
        dir.run(&["verify", "p"]).says(&format!("{name} is not used"));
    }
}
