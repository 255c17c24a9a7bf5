//! `--watch`.

mod libraries;

use std::fs::{self, File};
use std::process::{Child, Command};

use rustix::process::{Pid, Signal, kill_process};
use serde_json::Value;

use crate::cargo_projects;
use crate::packages::polygon;
use crate::preambles;
use crate::support::{CPJUDGE, PUPPET, TestDir, has_tools, wait_until};

const WAITING: &str = "watching for changes";

/// Its log and its report lie beside the solution, under names that tests might have.
struct Watching<'a> {
    dir: &'a TestDir,
    judge: Child,
}

impl<'a> Watching<'a> {
    fn start(dir: &'a TestDir, args: &[&str]) -> Self {
        Self::of(dir, dir.command(CPJUDGE).arg("test").args(args))
    }

    fn of(dir: &'a TestDir, command: &mut Command) -> Self {
        let log = File::create(dir.path("log.out")).unwrap();
        command.args(["--watch", "--json", "report.ans"]);
        Self { dir, judge: command.stderr(log.try_clone().unwrap()).stdout(log).spawn().unwrap() }
    }

    fn log(&self) -> String {
        self.dir.read("log.out")
    }

    /// Waits for a finished run with the problem's verdict and then its cases'; none for an error.
    #[track_caller]
    fn reaches(&self, verdicts: &[&str]) {
        wait_until(&format!("a run ends in {verdicts:?}"), || {
            let report = fs::read(self.dir.path("report.ans")).unwrap_or_default();
            let report: Value = serde_json::from_slice(&report).unwrap_or_default();
            let problem = &report["problems"][0];
            let all =
                [problem].into_iter().chain(problem["cases"].as_array().into_iter().flatten());
            let found: Vec<&str> = all.filter_map(|it| it["verdict"].as_str()).collect();
            let is_idle = self.log().lines().next_back().is_some_and(|it| it.contains(WAITING));
            !report.is_null() && found == verdicts && is_idle
        });
    }

    /// Sees that no further run starts. A slow machine can only make this pass.
    #[track_caller]
    fn rests(&self) {
        let log = self.log();
        std::thread::sleep(std::time::Duration::from_millis(500));
        assert_eq!(self.log(), log);
    }

    fn end(mut self) -> String {
        kill_process(Pid::from_child(&self.judge), Signal::INT).unwrap();
        assert_eq!(self.judge.wait().unwrap().code(), Some(130));
        assert_eq!(self.dir.temporary_files(), 0);
        self.log()
    }
}

impl Drop for Watching<'_> {
    fn drop(&mut self) {
        let _ = self.judge.kill();
        let _ = self.judge.wait();
    }
}

#[test]
fn it_follows_the_solution_however_it_is_saved_and_its_tests() {
    let dir = TestDir::new();
    dir.script("a", "echo 1");
    let watching = Watching::start(&dir, &["a"]);
    watching.reaches(&[]);
    dir.case("1", "", "2");
    watching.reaches(&["WA", "WA"]);
    fs::rename(dir.script(".a.new", "echo 2").path(".a.new"), dir.path("a")).unwrap();
    watching.reaches(&["AC", "AC"]);
    dir.case("more/2", "", "3");
    watching.reaches(&["WA", "AC", "WA"]);
    fs::rename(dir.path("a"), dir.path("a~")).unwrap();
    dir.script("a", "echo 3");
    watching.reaches(&["WA", "WA", "AC"]);
    fs::remove_dir_all(dir.path("tests")).unwrap();
    dir.case("1", "", "3.0");
    watching.reaches(&["WA", "WA"]);
    dir.write("problem.toml", "title = 'a'\ntolerance = 1e-6");
    watching.reaches(&["AC", "AC"]);
    dir.write("tests/1.out", "4");
    watching.reaches(&["WA", "WA"]);
    watching.end();
}

#[test]
fn a_preamble_is_precompiled_between_two_runs() {
    let Some(dir) = preambles::desk() else { return };
    let source = |value| preambles::printing("#include <many>", value);
    dir.write("a.cpp", source("2"));
    let watching =
        Watching::of(&dir, dir.command(CPJUDGE).args(["test", "a.cpp"]).env_remove("CI"));
    watching.reaches(&["WA", "WA"]);
    wait_until("a job has ended", || preambles::headers(&dir) == 1 && !preambles::has_job(&dir));
    dir.write("a.cpp", source("1"));
    watching.reaches(&["AC", "AC"]);
    assert_eq!(preambles::quick_builds(&dir), 1);
    watching.end();
}

#[test]
fn it_follows_a_cargo_projects_manifest_and_libraries() {
    let (dir, library) = (cargo_projects::contest(), "../my helper/src/lib.rs");
    // The error is then the solution's, and names no file of the library.
    dir.write(library, "");
    let watching = Watching::start(&dir, &["--tests", "tests", "--solution", "src/bin/a.rs"]);
    watching.reaches(&["CE", "SKIPPED"]);
    for (number, verdict) in [(3, "WA"), (4, "AC")] {
        dir.write(library, cargo_projects::library(number));
        watching.reaches(&[verdict; 2]);
    }
    dir.write("Cargo.toml", dir.read("Cargo.toml").replace("helper.path", "# "));
    watching.reaches(&["CE", "SKIPPED"]);
    watching.end();
}

#[test]
fn it_follows_included_files_and_survives_compile_errors() {
    let dir = TestDir::new();
    dir.write("work/tests/1.in", "").write("work/tests/1.out", "2");
    dir.write("work/a.rs", "#[path = \"../lib/l.rs\"] mod l; fn main() { print!(\"{}\", l::N); }");
    dir.write("lib/l.rs", "broken");
    let watching = Watching::start(&dir, &["work/a.rs"]);
    watching.reaches(&["CE", "SKIPPED"]);
    for (number, verdict) in [(1, "WA"), (2, "AC")] {
        dir.write("lib/l.rs", format!("pub const N: u8 = {number};"));
        watching.reaches(&[verdict; 2]);
    }
    watching.end();
}

#[test]
fn it_follows_a_python_module() {
    if has_tools(&["python3"]) {
        let dir = TestDir::with_case("", "2");
        dir.write("a.py", "from mine import N\nprint(N)").write("mine.py", "N = 1");
        let watching = Watching::start(&dir, &["a.py"]);
        watching.reaches(&["WA"; 2]);
        dir.write("mine.py", "N = 2");
        watching.reaches(&["AC"; 2]);
        watching.end();
    }
}

#[test]
fn failed_cases_run_first_and_a_run_that_is_out_of_date_is_cancelled() {
    let dir = TestDir::new();
    dir.case("1", "1", "1").case("2", "2", "2").script("a", "echo 1");
    let watching = Watching::start(&dir, &["a", "--jobs", "1", "--time-limit", "50"]);
    watching.reaches(&["WA", "AC", "WA"]);
    let stall = format!("{} '{}' 'sleep 60000'", *PUPPET, dir.label());
    dir.script("a", &format!("read n; [ $n = 2 ] || {stall}; echo $n"));
    wait_until("case 1 stalls", || dir.labelled_processes() == 1);
    wait_until("case 2 has been shown", || watching.log().contains("a, case 2: now AC"));
    dir.script("a", "cat");
    watching.reaches(&["AC"; 3]);
    assert_eq!(dir.labelled_processes(), 0);
    assert!(!watching.end().contains("incomplete"));
}

#[test]
fn its_own_files_and_an_editors_litter_start_no_run() {
    let dir = TestDir::with_case("", "2");
    dir.script("a", "echo 1");
    let watching = Watching::start(&dir, &["a"]);
    watching.reaches(&["WA"; 2]);
    let log = watching.log();
    for name in [".a.swp", "a~", "#a#", "sedX7k2Qp", "notes.md", "a.out", "b.cpp"] {
        dir.write(name, "litter").write(&format!("tests/{name}"), "litter");
    }
    dir.write("tests/1.in~", "litter");
    // Litter changes its folder's time too, but a back end that polls sees only whole seconds.
    File::open(dir.path("tests")).unwrap().set_modified(std::time::UNIX_EPOCH).unwrap();
    watching.rests();
    assert_eq!(watching.log(), log);
    assert!(watching.end().trim_end().ends_with("Ctrl-C ends it"));
}

#[test]
fn it_waits_for_files_in_folders_that_are_yet_to_be_made() {
    let dir = TestDir::new();
    let watching = Watching::start(&dir, &["work/a.rs"]);
    watching.reaches(&[]);
    dir.write("work/a.rs", "#[path = \"../lib/l.rs\"] mod l; fn main() { print!(\"{}\", l::N); }");
    wait_until("it misses the tests", || watching.log().contains("found no tests"));
    dir.write("work/a_tests/1.in", "").write("work/a_tests/1.out", "2");
    watching.reaches(&["CE", "SKIPPED"]);
    dir.write("lib/l.rs", "pub const N: u8 = 2;");
    watching.reaches(&["AC"; 2]);
    watching.end();
}

#[test]
fn it_follows_a_header_that_a_failed_compiler_does_not_name() {
    if has_tools(&["gcc"]) {
        let dir = TestDir::with_case("", "");
        dir.write("cpjudge.toml", "include_paths = ['lib']");
        dir.write("a.c", "#include <outer.h>\nint main() { return N; }");
        dir.write("lib/outer.h", "#include \"deep/inner.h\"").write("lib/deep/inner.h", "");
        let watching = Watching::start(&dir, &["a.c"]);
        watching.reaches(&["CE", "SKIPPED"]);
        dir.write("lib/deep/inner.h", "enum { N };");
        watching.reaches(&["AC"; 2]);
        watching.end();
    }
}

#[test]
fn it_follows_settings_that_are_broken_from_the_start() {
    let dir = TestDir::new();
    dir.write("one/two/tests/1.in", "").write("one/two/tests/1.out", "");
    dir.write("one/two/a.rs", "fn main() {}");
    dir.write("one/cpjudge.toml", "broken").write("one/two/tests/problem.toml", "broken");
    let watching = Watching::start(&dir, &["one/two/a.rs"]);
    watching.reaches(&["JE"]);
    dir.write("one/two/tests/problem.toml", "title = 'a'");
    watching.reaches(&["JE", "SKIPPED"]);
    dir.write("one/cpjudge.toml", "");
    watching.reaches(&["AC"; 2]);
    watching.end();
}

#[test]
fn what_is_unpacked_from_an_archive_starts_no_run() {
    const ACCEPTS_ONE: &str = r#"fn main() {
        assert!(std::fs::read(std::env::args().nth(2).unwrap()).unwrap() == b"1\n")
    }"#;
    let dir = TestDir::new();
    dir.script("a", "echo 1").write("t/1.in", "1").write("t/1.out", "2");
    dir.write("t/problem.toml", "title = 'a'\nchecker = 'check.rs'");
    dir.write("t/input.spec", "n in 1..9").write("t/check.rs", ACCEPTS_ONE);
    dir.shell("tar cf t.tar t", "").exits(0);
    let watching = Watching::start(&dir, &["a", "--tests", "t.tar"]);
    watching.reaches(&["AC"; 2]);
    watching.rests();
    dir.write("t/check.rs", "fn main() { std::process::exit(1) }");
    dir.shell("tar cf new.tar t && mv new.tar t.tar", "").exits(0);
    watching.reaches(&["WA"; 2]);
    watching.end();
}

#[test]
fn it_follows_all_of_a_package_that_holds_the_solution() {
    let dir = TestDir::new();
    dir.write("p/problem.yaml", "name: p").write("p/.timelimit", "5").script("p/a", "echo X");
    dir.write("p/data/secret/1.in", "").write("p/data/secret/1.ans", "x");
    let watching = Watching::start(&dir, &["p/a"]);
    watching.reaches(&["AC"; 2]);
    dir.write("p/problem.yaml", "name: p\nvalidator_flags: case_sensitive");
    watching.reaches(&["WA"; 2]);
    dir.write("p/.timelimit", "broken");
    wait_until("the limit is read again", || watching.log().contains(".timelimit changed"));
    watching.end();
}

#[test]
fn the_tests_that_a_package_generates_start_no_run() {
    let dir = polygon();
    let watching = Watching::start(&dir, &["p", "--command", "false", "--case", "*1"]);
    watching.reaches(&["RE"; 2]);
    watching.rests();
    dir.write("p/problem.xml", "broken");
    watching.reaches(&["JE"]);
    watching.end();
}

#[test]
fn it_follows_another_tools_file() {
    let dir = TestDir::new();
    dir.script("src/bin/a.sh", "cat");
    let watching = Watching::start(&dir, &["src/bin/a.sh"]);
    watching.reaches(&[]);
    dir.write("testcases/a.yml", "type: Batch\ncases: [{in: 1, out: 2}]");
    watching.reaches(&["WA", "WA"]);
    dir.write("testcases/a.yml", "type: Batch\ncases: [");
    watching.reaches(&["JE"]);
    dir.write("testcases/a.yml", "type: Batch\ncases: [{in: 1, out: 1}]");
    watching.reaches(&["AC", "AC"]);
    watching.end();
}

#[test]
fn keeping_a_best_score_starts_no_run() {
    let dir = TestDir::with_case("", "");
    dir.script("a", "echo 1").script("score", "echo Score = $(cat $2)");
    let watching = Watching::start(&dir, &["a", "--checker", "score", "--objective", "max"]);
    watching.reaches(&["AC"; 2]);
    watching.rests();
    assert!(dir.path("tests/.scores/best.json").exists());
    assert!(!watching.end().contains(" changed"));
}

#[test]
fn it_follows_a_grader_in_another_folder() {
    if !has_tools(&["python3"]) {
        return;
    }
    let dir = TestDir::with_case("", "1");
    dir.write("a.py", "N = 1").write("judges/g.py", "import task\nprint(task.N)");
    let watching = Watching::start(&dir, &["a.py", "--grader", "judges/g.py"]);
    watching.reaches(&["AC", "AC"]);
    dir.write("judges/g.py", "import task\nprint(task.N + 1)");
    watching.reaches(&["WA", "WA"]);
    watching.end();
}

#[test]
fn it_follows_the_headers_that_library_checkers_problems_share() {
    let dir = TestDir::new();
    let info = "timelimit = 5\nchecker = 'checker.sh'";
    dir.write("repo/p/info.toml", info).write("repo/p/hash.json", "{}").script("a", "cat");
    dir.write("repo/p/in/1.in", "1").write("repo/p/out/1.out", "1");
    dir.script("repo/p/checker.sh", ". \"$(dirname \"$0\")/testlib.h\"");
    dir.write("repo/common/testlib.h", "cmp -s $2 $3");
    let watching = Watching::start(&dir, &["repo/p", "a"]);
    watching.reaches(&["AC", "AC"]);
    dir.write("repo/common/testlib.h", "exit 1");
    watching.reaches(&["WA", "WA"]);
    watching.end();
}

#[test]
fn it_follows_a_module_on_a_search_path_that_the_solution_sets() {
    if !has_tools(&["python3"]) {
        return;
    }
    let dir = TestDir::with_case("", "1");
    dir.write("a.py", "import sys\nsys.path.append(sys.path[0] + '/lib')\nimport m");
    let watching = Watching::start(dir.write("lib/m.py", "print(1)"), &["a.py"]);
    watching.reaches(&["AC", "AC"]);
    dir.write("lib/m.py", "print(22)");
    watching.reaches(&["WA", "WA"]);
    watching.end();
}
