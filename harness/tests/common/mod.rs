//! A temporary folder to run `cpjudge` in, and ways to look at what it said. For every system.

#![allow(dead_code, reason = "each suite uses a part of it")]

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::{Command, Output, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs};

use cpjudge_exec::HAS_SANDBOX;
use serde_json::Value;
use tempfile::TempDir;

pub const CPJUDGE: &str = env!("CARGO_BIN_EXE_cpjudge");
/// Every run starts with it where there is none.
pub const NO_SANDBOX: &str =
    "warning: this system has no sandbox; --sandbox off hides this warning\n";

pub struct TestDir {
    root: TempDir,
}

pub struct Judged {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
    /// `Null` if no report was written.
    pub json: Value,
}

impl TestDir {
    pub fn new() -> Self {
        let root = TempDir::new().unwrap();
        for folder in ["desk", "tmp"] {
            fs::create_dir(root.path().join(folder)).unwrap();
        }
        Self { root }
    }

    /// A folder with one case.
    pub fn with_case(input: &str, answer: &str) -> Self {
        let dir = Self::new();
        dir.case("1", input, answer);
        dir
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.root.path().join("desk").join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> &Self {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// What a folder holds, in order.
    pub fn names_in(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(folder)).unwrap().map(|it| it.unwrap().file_name());
        let mut names: Vec<String> = entries.map(|name| name.into_string().unwrap()).collect();
        names.sort();
        names
    }

    pub fn case(&self, name: &str, input: impl AsRef<[u8]>, answer: impl AsRef<[u8]>) -> &Self {
        self.write(&format!("tests/{name}.in"), input).write(&format!("tests/{name}.out"), answer)
    }

    /// `program`, set up to start in this folder and to leave the user's own folders alone.
    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.path("")).stdin(Stdio::null());
        let names = if cfg!(windows) {
            ["TMP", "LOCALAPPDATA", "APPDATA"]
        } else {
            ["TMPDIR", "XDG_CACHE_HOME", "XDG_CONFIG_HOME"]
        };
        let folders = [self.root.path().join("tmp"), self.path("../cache"), self.path("../config")];
        command.envs(names.into_iter().zip(folders));
        for name in ["NO_COLOR", "CLICOLOR", "CLICOLOR_FORCE", "CARGO_TARGET_DIR"] {
            command.env_remove(name);
        }
        for name in ["GITHUB_ACTIONS", "GITHUB_STEP_SUMMARY", "GITHUB_WORKSPACE"] {
            command.env_remove(name);
        }
        // So that no job that precompiles outlives a test.
        command.env("CI", "1");
        command
    }

    pub fn run(&self, args: &[&str]) -> Judged {
        self.finish(self.command(CPJUDGE).args(args))
    }

    pub fn shell(&self, script: &str, stdin: &str) -> Judged {
        self.feed(self.command("sh").args(["-c", script]), stdin)
    }

    pub fn feed(&self, command: &mut Command, stdin: &str) -> Judged {
        let stdin = fs::File::open(self.write("../stdin", stdin).path("../stdin")).unwrap();
        self.finish(command.stdin(stdin))
    }

    /// Runs `cpjudge` with a JSON report.
    pub fn judge(&self, args: &[&str]) -> Judged {
        self.finish(&mut self.judge_command(args))
    }

    pub fn judge_command(&self, args: &[&str]) -> Command {
        let mut command = self.command(CPJUDGE);
        command.args(args).arg("--json").arg(self.report());
        command
    }

    pub fn finish(&self, command: &mut Command) -> Judged {
        let _ = fs::remove_file(self.report());
        self.collect(&command.output().unwrap())
    }

    pub fn collect(&self, output: &Output) -> Judged {
        let json = fs::read(self.report()).map(|it| serde_json::from_slice(&it).unwrap());
        let judged = Judged {
            code: output.status.code().expect("cpjudge was killed"),
            stdout: String::from_utf8(output.stdout.clone()).unwrap(),
            stderr: String::from_utf8(output.stderr.clone()).unwrap(),
            json: json.unwrap_or(Value::Null),
        };
        assert_ne!(judged.code, 101, "cpjudge panicked: {}", judged.stderr);
        judged
    }

    pub fn report(&self) -> PathBuf {
        self.root.path().join("report.json")
    }

    pub fn temporary_files(&self) -> usize {
        fs::read_dir(self.root.path().join("tmp")).unwrap().count()
    }
}

/// Whether these programs are installed. If not, the test says that it is skipped, or fails where
/// every toolchain is required.
pub fn has_tools(programs: &[&str]) -> bool {
    programs.iter().all(|name| is_available(name, cpjudge_exec::find_program(name).is_some()))
}

pub fn say_skipped(reason: &str) {
    // Not `eprintln!`, whose text the test runner hides when a test passes.
    let test = std::thread::current().name().unwrap_or_default().to_owned();
    let _ = writeln!(io::stderr(), "SKIPPED {test}: {reason}");
}

pub fn is_available(what: &str, is_there: bool) -> bool {
    if !is_there {
        assert!(env::var_os("CPJUDGE_REQUIRE_TOOLS").is_none(), "{what} is missing");
        say_skipped(&format!("{what} is missing"));
    }
    is_there
}

/// The deadline only keeps a broken build from hanging the suite.
#[track_caller]
pub fn wait_until(what: &str, mut condition: impl FnMut() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(30);
    while !condition() {
        assert!(Instant::now() < deadline, "gave up waiting until {what}");
        std::thread::sleep(Duration::from_millis(10));
    }
}

impl Judged {
    pub fn cases(&self) -> &[Value] {
        let cases = self.json["problems"][0]["cases"].as_array();
        cases.unwrap_or_else(|| panic!("no cases in the report\n{}", self.all()))
    }

    pub fn first(&self) -> &Value {
        &self.cases()[0]
    }

    pub fn names(&self) -> Vec<&str> {
        self.cases().iter().map(|case| case["name"].as_str().unwrap()).collect()
    }

    /// The command that was printed after `label`.
    pub fn command(&self, label: &str) -> &str {
        let label = format!("  {label}: ");
        let command = self.stdout.lines().find_map(|line| line.strip_prefix(&label));
        command.unwrap_or_else(|| panic!("no command in\n{}", self.all()))
    }

    /// Asserts the exit code, and the verdicts of the first problem's cases.
    #[track_caller]
    pub fn is(&self, code: i32, verdicts: &[&str]) -> &Self {
        let actual: Vec<_> =
            self.cases().iter().map(|it| it["verdict"].as_str().unwrap()).collect();
        assert_eq!(actual, verdicts, "\n{}", self.all());
        assert_eq!(self.json["passed"], code == 0);
        self.exits(code)
    }

    /// Asserts the exit code, and the verdict of each problem and solution.
    #[track_caller]
    pub fn has_entries(&self, code: i32, verdicts: &[&str]) -> &Self {
        let entries = self.json["problems"].as_array().unwrap_or_else(|| panic!("{}", self.all()));
        let actual: Vec<_> = entries.iter().map(|it| it["verdict"].as_str().unwrap()).collect();
        assert_eq!(actual, verdicts, "\n{}", self.all());
        self.exits(code)
    }

    #[track_caller]
    pub fn exits(&self, code: i32) -> &Self {
        assert_eq!(self.code, code, "\n{}", self.all());
        self
    }

    #[track_caller]
    pub fn says(&self, text: &str) -> &Self {
        assert!(self.all().contains(text), "{text:?} is missing from\n{}", self.all());
        self
    }

    #[track_caller]
    pub fn never_says(&self, text: &str) -> &Self {
        let said = if HAS_SANDBOX { self.all() } else { self.all().replace(NO_SANDBOX, "") };
        assert!(!said.contains(text), "{text:?} is in\n{}", self.all());
        self
    }

    pub fn all(&self) -> String {
        format!("{}{}", self.stdout, self.stderr)
    }
}
