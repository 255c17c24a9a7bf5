//! Asks git which files differ from a revision.

use std::collections::BTreeSet;
use std::env;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use crate::model::{Limits, Program, Size};
use crate::text;
use cpjudge_exec::{self as exec, RealPath, Runner};

/// All paths are absolute.
pub struct Changes {
    pub repository: PathBuf,
    /// A renamed file is here under both names.
    pub files: BTreeSet<PathBuf>,
    /// The files and whole folders that git ignores.
    pub ignored: BTreeSet<PathBuf>,
}

pub fn changes_since(revision: &str) -> Result<Changes> {
    ensure!(!revision.is_empty() && !revision.starts_with('-'), "`{revision}` is not a revision");
    let program = Program::new(exec::find_program("git").context("`git` is not on PATH")?);
    let mut git = Git { program, folder: env::current_dir()?, runner: Runner::default() };
    let top = git.run(&["rev-parse", "--show-toplevel"])?;
    git.folder = exec::path_from_bytes(top.strip_suffix(b"\n").unwrap_or(&top)).real_path()?;

    let wanted = format!("{revision}^{{commit}}");
    let unknown = || format!("there is no commit `{revision}`; in a shallow clone, fetch it first");
    let commit = git.run(&["rev-parse", "--verify", &wanted]).with_context(unknown)?;
    let commit = String::from_utf8(commit)?;
    let commit = commit.trim();
    // `^REV` passes as well, and comes back with its caret.
    ensure!(commit.bytes().all(|byte| byte.is_ascii_hexdigit()), unknown());

    let diff = ["diff", "--name-only", "-z", "--no-renames", "--ignore-submodules=none"];
    let names = [
        git.run(&[&diff[..], &[commit, "--"]].concat())?,
        git.run(&[&diff[..], &["--cached", commit, "--"]].concat())?,
        git.run(&["ls-files", "--others", "--exclude-standard", "-z"])?,
    ]
    .concat();
    let ignored =
        git.run(&["ls-files", "--others", "--ignored", "--exclude-standard", "--directory", "-z"])?;
    let [files, ignored] = [names, ignored].map(|names| {
        let names = names.split(|&byte| byte == 0).filter(|name| !name.is_empty());
        names.map(|name| git.folder.join(exec::path_from_bytes(name))).collect()
    });
    Ok(Changes { repository: git.folder, files, ignored })
}

struct Git {
    program: Program,
    folder: PathBuf,
    runner: Runner,
}

impl Git {
    fn run(&mut self, args: &[&str]) -> Result<Vec<u8>> {
        let limits = Limits::for_tool(Duration::from_mins(5), Size::mib(8 << 10), Size::mib(256));
        let program = self.program.clone().with_args(args);
        let run = self.runner.capture_alone(&program, &self.folder, limits)?;
        let log = text::plain(run.stderr.excerpt(1024, 1024)?.joined());
        ensure!(run.execution.succeeded(), "`git {}` failed: {}", args[0], log.trim_end());
        Ok(run.stdout.read(0..u64::MAX)?)
    }
}
