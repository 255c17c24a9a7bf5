//! Compiles and runs a problem's `brute.rs`.

use std::env::consts::EXE_SUFFIX;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;

pub struct Reference {
    source: PathBuf,
    executable: PathBuf,
    scratch: TempDir,
}

impl Reference {
    pub fn compile(source: &Path) -> Result<Self> {
        let scratch = TempDir::new().context("cannot make a temporary folder")?;
        let executable = scratch.path().join(format!("brute{EXE_SUFFIX}"));
        // An overflow must fail the run: wrapped, it would be recorded as the right answer.
        let flags = ["--edition", "2021", "-O", "-C", "overflow-checks=on", "-o"];
        stdout_of(Command::new("rustc").args(flags).arg(&executable).arg(source))
            .with_context(|| format!("cannot compile {} with rustc", source.display()))?;
        Ok(Self { source: source.to_owned(), executable, scratch })
    }

    pub fn answer(&self, input: &[u8]) -> Result<Vec<u8>> {
        let path = self.scratch.path().join("input");
        let stdin = fs::write(&path, input)
            .and_then(|()| File::open(&path))
            .with_context(|| format!("cannot write {}", path.display()))?;
        stdout_of(Command::new(&self.executable).stdin(stdin))
            .with_context(|| format!("{} failed", self.source.display()))
    }
}

fn stdout_of(command: &mut Command) -> Result<Vec<u8>> {
    let output = command.output()?;
    let stderr = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "{}\n{}", output.status, stderr.trim());
    Ok(output.stdout)
}
