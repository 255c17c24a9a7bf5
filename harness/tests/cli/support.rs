//! A temporary folder to run `cpjudge` in, and ways to look at what it said.

use std::io::{self, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::sync::LazyLock;
use std::time::{Duration, Instant};
use std::{env, fs};

use landlock::{CompatLevel, Compatible, Ruleset, RulesetAttr, Scope};
use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};
use serde_json::Value;
use tempfile::TempDir;

pub const CPJUDGE: &str = env!("CARGO_BIN_EXE_cpjudge");
pub const IS_POSIX: bool = cfg!(feature = "posix-backend");
/// Every run on the POSIX back end starts with it.
pub const NO_SANDBOX: &str =
    "warning: this system has no sandbox; --sandbox off hides this warning\n";

pub static PUPPET: LazyLock<String> = LazyLock::new(|| built("puppet"));
pub static PROBE: LazyLock<String> = LazyLock::new(|| built("probe"));
#[cfg(not(feature = "posix-backend"))]
pub static SHARER: LazyLock<String> = LazyLock::new(|| built("sharer"));

/// `tests/programs/NAME.rs`, built.
fn built(name: &str) -> String {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/programs/{name}.rs"));
    let binary = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    let modified = |path: &Path| path.metadata().and_then(|it| it.modified()).ok();
    if modified(&binary) < modified(&source) {
        // Built aside and renamed, because test processes may race to build it.
        let folder = TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
        let draft = folder.path().join(name);
        let mut rustc = Command::new("rustc");
        rustc.args(["--edition", "2024", "-O", "-o"]).arg(&draft).arg(&source);
        assert!(rustc.status().unwrap().success());
        fs::rename(draft, &binary).unwrap();
    }
    binary.to_str().unwrap().to_owned()
}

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

    /// A folder with one case for the puppet.
    pub fn with_case(script: &str, answer: &str) -> Self {
        let dir = Self::new();
        dir.case("1", script, answer);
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

    pub fn write_executable(&self, name: &str, bytes: impl AsRef<[u8]>) -> &Self {
        self.write(name, bytes);
        fs::set_permissions(self.path(name), fs::Permissions::from_mode(0o755)).unwrap();
        self
    }

    /// A shell script.
    pub fn script(&self, name: &str, body: &str) -> &Self {
        self.write_executable(name, format!("#!/bin/sh\n{body}\n"))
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
        command.env("TMPDIR", self.root.path().join("tmp"));
        command.env("XDG_CACHE_HOME", self.path("../cache"));
        command.env("XDG_CONFIG_HOME", self.path("../config"));
        for name in ["NO_COLOR", "CLICOLOR", "CLICOLOR_FORCE", "CARGO_TARGET_DIR"] {
            command.env_remove(name);
        }
        for name in ["GITHUB_ACTIONS", "GITHUB_STEP_SUMMARY", "GITHUB_WORKSPACE"] {
            command.env_remove(name);
        }
        command
    }

    pub fn run(&self, args: &[&str]) -> Judged {
        self.finish(self.command(CPJUDGE).args(args))
    }

    pub fn shell(&self, script: &str, stdin: &str) -> Judged {
        let stdin = fs::File::open(self.write("../stdin", stdin).path("../stdin")).unwrap();
        self.finish(self.command("sh").args(["-c", script]).stdin(stdin))
    }

    /// Runs the command that was printed after `label`, as a user who pastes it would.
    pub fn follow(&self, printed: &Judged, label: &str, stdin: &str) -> Judged {
        let label = format!("  {label}: ");
        let command = printed.stdout.lines().find_map(|line| line.strip_prefix(&label));
        self.shell(command.unwrap_or_else(|| panic!("no command in\n{}", printed.all())), stdin)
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

    /// Judges the puppet on `tests/`.
    pub fn puppet(&self, flags: &[&str]) -> Judged {
        self.judge(&puppet_args(flags))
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

    /// A word that no other test has in a command line.
    pub fn label(&self) -> String {
        format!("label {}", self.root.path().display())
    }

    /// The number of live processes that carry [`Self::label`].
    pub fn labelled_processes(&self) -> usize {
        let label = self.label();
        let command_lines = fs::read_dir("/proc").unwrap().flatten();
        command_lines
            .filter_map(|entry| fs::read(entry.path().join("cmdline")).ok())
            .filter(|line| line.split(|&byte| byte == 0).any(|word| word == label.as_bytes()))
            .count()
    }
}

/// A new terminal: the user's side, and the program's.
pub fn open_terminal() -> (fs::File, fs::File) {
    let user = openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC).unwrap();
    grantpt(&user).and_then(|()| unlockpt(&user)).unwrap();
    let name = ptsname(&user, Vec::new()).unwrap();
    let program = fs::File::options().read(true).write(true).open(name.to_str().unwrap());
    (user.into(), program.unwrap())
}

pub fn puppet_args<'a>(flags: &[&'a str]) -> Vec<&'a str> {
    [&["test", "--solution", PUPPET.as_str(), "--tests", "tests"], flags].concat()
}

/// Whether these programs are installed. If not, the test says that it is skipped, or fails where
/// every toolchain is required.
pub fn has_tools(programs: &[&str]) -> bool {
    let folders: Vec<_> = env::split_paths(&env::var_os("PATH").unwrap()).collect();
    programs.iter().all(|name| is_available(name, folders.iter().any(|it| it.join(name).is_file())))
}

/// Whether this kernel can enforce the whole sandbox.
pub fn has_sandbox() -> bool {
    if !has_linux_back_end("the sandbox") {
        return false;
    }
    let probe = Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
    is_available("Landlock of Linux 6.12", probe.scope(Scope::Signal).is_ok())
}

/// Whether to test a `promise` that the POSIX back end does not make. If not, the test says so.
pub fn has_linux_back_end(promise: &str) -> bool {
    if IS_POSIX {
        say_skipped(&format!("only Linux's back end has {promise}"));
    }
    !IS_POSIX
}

/// The puppet's furthest way to part from a child that must still be ended once it is an orphan.
pub fn detaching_command() -> &'static str {
    if has_linux_back_end("a hold on orphans in other sessions") { "daemon" } else { "regroup" }
}

fn say_skipped(reason: &str) {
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
        let said = if IS_POSIX { self.all().replace(NO_SANDBOX, "") } else { self.all() };
        assert!(!said.contains(text), "{text:?} is in\n{}", self.all());
        self
    }

    pub fn all(&self) -> String {
        format!("{}{}", self.stdout, self.stderr)
    }
}
