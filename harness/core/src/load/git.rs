//! Asks git which files differ from a revision.

use std::collections::BTreeSet;
use std::env;
use std::ffi::OsStr;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use crate::model::{Limits, Program, Size};
use crate::text;
use cpjudge_exec::{self as exec, RealPath, Runner};

/// Few enough for a command line on Windows.
const FILES_IN_A_COMMAND: usize = 64;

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
    let [mut files, ignored]: [BTreeSet<_>; 2] = [names, ignored].map(|names| {
        let names = names.split(|&byte| byte == 0).filter(|name| !name.is_empty());
        names.map(|name| git.folder.join(exec::path_from_bytes(name))).collect()
    });
    files.extend(git.hidden_changes()?);
    Ok(Changes { repository: git.folder, files, ignored })
}

struct Git {
    program: Program,
    folder: PathBuf,
    runner: Runner,
}

impl Git {
    /// `git diff` does not look at files that are marked `assume-unchanged` or `skip-worktree`.
    fn hidden_changes(&mut self) -> Result<Vec<PathBuf>> {
        let index = self.run(&["ls-files", "-v", "--stage", "-z"])?;
        let (mut changed, mut marked) = (Vec::new(), Vec::new());
        for entry in index.split(|&byte| byte == 0) {
            // As in `h 100644 HASH 0<tab>NAME`.
            let fields: Vec<_> = entry.splitn(5, |byte| b" \t".contains(byte)).collect();
            let [tag @ (b"h" | b"s" | b"S"), _, hash, _, name] = fields[..] else { continue };
            let file = self.folder.join(exec::path_from_bytes(name));
            if file.is_file() {
                marked.push((file, hash));
            } else if tag == b"h" {
                // The others are what a sparse checkout leaves out.
                changed.push(file);
            }
        }
        for batch in marked.chunks(FILES_IN_A_COMMAND) {
            let files = batch.iter().map(|(file, _)| file.as_os_str());
            let args: Vec<&OsStr> = ["hash-object".as_ref()].into_iter().chain(files).collect();
            let hashes = self.run(&args)?;
            let pairs = batch.iter().zip(hashes.split(|&byte| byte == b'\n'));
            changed.extend(pairs.filter(|((_, old), new)| old != new).map(|(it, _)| it.0.clone()));
        }
        Ok(changed)
    }

    fn run(&mut self, args: &[impl AsRef<OsStr>]) -> Result<Vec<u8>> {
        let limits = Limits::for_tool(Duration::from_mins(5), Size::mib(8 << 10), Size::mib(256));
        let program = self.program.clone().with_args(args.iter().map(AsRef::as_ref));
        let run = self.runner.capture_alone(&program, &self.folder, limits)?;
        let log = text::plain(run.stderr.excerpt(1024, 1024)?.joined());
        let verb = args[0].as_ref().display();
        ensure!(run.execution.succeeded(), "`git {verb}` failed: {}", log.trim_end());
        Ok(run.stdout.read(0..u64::MAX)?)
    }
}
