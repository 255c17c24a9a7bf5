//! The real binary, on small workspaces in temporary folders.

use std::fs;
use std::process::Command;

use tempfile::TempDir;

/// Prints a little before it parses, so that a failed run has output to wrongly keep.
const DOUBLING_REFERENCE: &str = r#"fn main() {
    print!("twice: ");
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    println!("{}", 2 * input.trim().parse::<u8>().expect("a number"));
}"#;

struct Workspace(TempDir);

struct Run {
    code: Option<i32>,
    stdout: String,
    stderr: String,
}

impl Workspace {
    /// Holds the problem `double`, with one input and no answer yet.
    fn new() -> Self {
        let workspace = Self(TempDir::new().unwrap());
        workspace.write("problems/double/brute.rs", DOUBLING_REFERENCE);
        workspace.write("fixtures/double/one.in", "1\n");
        workspace
    }

    fn write(&self, path: &str, contents: &str) {
        let path = self.0.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    fn read(&self, path: &str) -> Option<String> {
        fs::read_to_string(self.0.path().join(path)).ok()
    }

    /// Runs below the root, which the tool must find for itself.
    fn run(&self, arguments: &[&str]) -> Run {
        let output = Command::new(env!("CARGO_BIN_EXE_make-fixtures"))
            .args(arguments)
            .current_dir(self.0.path().join("problems"))
            .output()
            .unwrap();
        Run {
            code: output.status.code(),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }
}

impl Run {
    #[track_caller]
    fn assert_error(&self, message: &str) {
        assert_eq!(self.code, Some(2), "{}", self.stdout);
        assert!(self.stderr.contains(message), "{}", self.stderr);
    }
}

#[test]
fn a_new_problem_gets_its_answers_and_nothing_else() {
    let workspace = Workspace::new();
    assert_eq!(workspace.run(&[]).code, Some(0));
    assert_eq!(workspace.read("fixtures/double/one.out").unwrap(), "twice: 2\n");
    assert_eq!(fs::read_dir(workspace.0.path().join("fixtures/double")).unwrap().count(), 2);
}

#[test]
fn check_names_wrong_and_missing_files_and_changes_nothing() {
    let workspace = Workspace::new();
    workspace.write("fixtures/double/two.in", "2\n");
    workspace.write("fixtures/double/two.out", "stale\n");
    let run = workspace.run(&["--check"]);
    assert_eq!(run.code, Some(1));
    assert_eq!(
        run.stdout,
        "differs: fixtures/double/one.out\ndiffers: fixtures/double/two.out\n2 of 4 files differ\n"
    );
    assert_eq!(workspace.read("fixtures/double/one.out"), None);
    assert_eq!(workspace.read("fixtures/double/two.out").unwrap(), "stale\n");
}

#[test]
fn an_edited_generated_input_is_named_and_then_restored() {
    let workspace = Workspace::new();
    workspace.write("problems/uva439/brute.rs", "fn main() {}");
    workspace.write("fixtures/uva439/all-pairs.in", "a1 a1\n");
    let check = workspace.run(&["--check", "uva439"]);
    assert!(check.stdout.contains("differs: fixtures/uva439/all-pairs.in\n"), "{}", check.stdout);
    assert_eq!(workspace.run(&["uva439"]).code, Some(0));
    assert_eq!(workspace.read("fixtures/uva439/all-pairs.in").unwrap().lines().count(), 64 * 64);
    assert_eq!(workspace.read("fixtures/double/one.out"), None, "`double` was not asked for");
}

#[test]
fn a_failed_run_writes_nothing_for_its_problem() {
    let workspace = Workspace::new();
    workspace.write("fixtures/double/word.in", "six\n");
    workspace.write("fixtures/double/word.out", "kept\n");
    workspace.run(&[]).assert_error("no answer for fixtures/double/word.in");
    assert_eq!(workspace.read("fixtures/double/word.out").unwrap(), "kept\n");
    assert_eq!(workspace.read("fixtures/double/one.out"), None);
}

#[test]
fn an_overflow_in_the_reference_is_a_failed_run() {
    let workspace = Workspace::new();
    workspace.write("fixtures/double/one.in", "200\n");
    workspace.run(&[]).assert_error("overflow");
}

#[test]
fn a_reference_that_does_not_compile_is_named() {
    let workspace = Workspace::new();
    workspace.write("problems/double/brute.rs", "fn main( {");
    workspace.run(&[]).assert_error("cannot compile problems/double/brute.rs");
}

#[test]
fn a_problem_without_inputs_is_an_error() {
    let workspace = Workspace::new();
    workspace.write("problems/bare/brute.rs", DOUBLING_REFERENCE);
    workspace.run(&["bare"]).assert_error("no NAME.in files in fixtures/bare");
}

#[test]
fn an_unknown_problem_lists_the_known_ones() {
    Workspace::new().run(&["triple"]).assert_error("no problem `triple`; there are: double");
}
