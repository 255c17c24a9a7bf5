//! Sets two sides against each other.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use tempfile::TempDir;

/// A temporary folder to work in.
pub struct Bench(TempDir);

impl Bench {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }

    pub fn empty_folder(&self, name: &str) -> PathBuf {
        let path = self.0.path().join(name);
        if path.exists() {
            fs::remove_dir_all(&path).unwrap();
        }
        fs::create_dir(&path).unwrap();
        path
    }

    /// Builds `benches/programs/NAME.rs`.
    pub fn program(&self, name: &str) -> PathBuf {
        self.program_at(&format!("benches/programs/{name}.rs"))
    }

    pub fn program_at(&self, source: &str) -> PathBuf {
        let source = Path::new(env!("CARGO_MANIFEST_DIR")).join(source);
        time(self.command("rustc").args(["--edition", "2024", "-O"]).arg(&source));
        self.0.path().join(source.file_stem().unwrap())
    }

    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.0.path()).stdin(Stdio::null()).stdout(Stdio::null());
        // Cargo's library path would slow down every start, and so hide the judge's share.
        command.env_remove("LD_LIBRARY_PATH");
        command
    }

    pub fn cpjudge(&self) -> Command {
        let mut command = self.command(env!("CARGO_BIN_EXE_cpjudge"));
        command.env("XDG_CACHE_HOME", self.0.path()).env("XDG_CONFIG_HOME", self.0.path());
        // So that no job that precompiles runs beside the other side.
        command.env("CI", "1");
        command
    }
}

/// The wall time of a command that must succeed.
pub fn time(command: &mut Command) -> Duration {
    time_to_exit(command, 0)
}

pub fn time_to_exit(command: &mut Command, code: i32) -> Duration {
    let started = Instant::now();
    assert_eq!(command.status().unwrap().code(), Some(code), "{command:?}");
    started.elapsed()
}

/// Prints how many met their target, and says whether there were some and all did.
pub fn tally(results: impl Iterator<Item = bool>) -> bool {
    let results: Vec<bool> = results.collect();
    let met = results.iter().filter(|&&is_met| is_met).count();
    println!("  {met} of {} met", results.len());
    met > 0 && met == results.len()
}

/// Prints the median ratio of `ours` to `theirs`, and says whether it is at most `target`.
pub fn race(
    rounds: usize,
    target: f64,
    mut ours: impl FnMut() -> Duration,
    (their_name, mut theirs): (&str, impl FnMut() -> Duration),
) -> bool {
    // The first round only warms the caches.
    let mut times: Vec<_> = (0..=rounds).map(|_| (ours(), theirs())).skip(1).collect();
    let ratio = |times: &(Duration, Duration)| times.0.div_duration_f64(times.1);
    times.sort_by(|a, b| ratio(a).total_cmp(&ratio(b)));
    let median = times[rounds / 2];
    let is_met = ratio(&median) <= target;
    println!(
        "  {:.3} times {their_name} ({:.1?} against {:.1?}; {:.2} to {:.2} in {rounds} rounds); \
         target {target}: {}",
        ratio(&median),
        median.0,
        median.1,
        ratio(&times[0]),
        ratio(&times[rounds - 1]),
        if is_met { "met" } else { "MISSED" },
    );
    is_met
}
