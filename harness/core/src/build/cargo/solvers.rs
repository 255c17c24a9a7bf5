//! Builds the workspace's solvers with one `cargo build`.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::messages::{self, Message, sources_of};
use crate::build::record::Stamp;
use crate::model::{Event, Excerpt, Program, SetupCause, SetupError, Sink};
use crate::text;
use cpjudge_exec::{self as exec, Captured, Runner};

/// By name.
pub type Binaries = BTreeMap<String, Result<PathBuf, SetupError>>;

/// Builds these binaries. One that fails does not stop the others.
pub fn solvers(
    root: &Path,
    names: &BTreeSet<&str>,
    debug: bool,
    cancel: &exec::Cancel,
    sink: &mut dyn Sink,
) -> Result<Binaries> {
    sink.emit(Event::Building(&text::count(names.len(), "solver")));
    let mut cargo = Cargo { root, debug, runner: Runner::new(cancel) };
    let mut build = cargo.build(names.iter().copied())?;
    let mut binaries = None;
    if build.stdout.size() == 0 {
        // One unknown name makes cargo refuse them all. Asking first would slow every run down.
        let known = binaries.insert(cargo.binaries()?);
        if names.iter().any(|name| known.contains(*name)) {
            build = cargo.build(names.iter().copied().filter(|name| known.contains(*name)))?;
        }
    }
    let mut messages = Message::all_of(&build)?;
    let own = || messages.iter().filter(|message| message.is_local());
    if own().flat_map(|message| &message.filenames).any(|file| is_older_than_a_source(file, root)) {
        cargo.clean(own().map(|message| &*message.package_id))?;
        let is_known = |name: &&str| binaries.as_ref().is_none_or(|known| known.contains(*name));
        build = cargo.build(names.iter().copied().filter(is_known))?;
        messages = Message::all_of(&build)?;
    }
    let cargo_log = build.stderr.excerpt(4096, 4096)?;
    let result_for = |name: &str| match &binaries {
        Some(known) if !known.contains(name) => Err(SetupError::judge_error(format!(
            "the workspace has no binary `{name}`; add solvers/{name}, or set `solver` in \
             problem.toml{}",
            text::suggestion(name, known.iter().map(String::as_str))
        ))),
        _ => binary(name, &messages, &cargo_log),
    };
    Ok(names.iter().map(|&name| (name.to_owned(), result_for(name))).collect())
}

/// Cargo goes by the time of modification, which a file that is moved into place keeps.
fn is_older_than_a_source(artifact: &Path, root: &Path) -> bool {
    let Some(built) = Stamp::of(artifact) else { return false };
    let sources = sources_of(artifact);
    sources.iter().filter_map(|file| Stamp::of(&root.join(file))).any(|stamp| stamp.is_after(built))
}

/// Only cargo's word counts: a binary from an earlier build may still lie in `target`.
fn binary(name: &str, messages: &[Message], cargo_log: &Excerpt) -> Result<PathBuf, SetupError> {
    let is_own = |message: &&Message| message.target.is("bin") && message.target.name == name;
    if let Some(path) =
        messages.iter().filter(is_own).find_map(|message| message.executable.as_ref())
    {
        return Ok(path.clone());
    }
    let mut log = messages::rendered(messages.iter().filter(is_own), "error");
    if log.is_empty() {
        log = messages::rendered(
            messages.iter().filter(|message| !message.target.is("bin")),
            "error",
        );
    }
    if log.is_empty() {
        let error = SetupError::judge_error(format!("cargo could not build `{name}`"));
        return Err(error.with_log(cargo_log.clone()));
    }
    let error = SetupError::new(SetupCause::Compile, format!("`{name}` does not compile"));
    Err(error.with_log(Excerpt::whole(log)))
}

struct Cargo<'a> {
    root: &'a Path,
    debug: bool,
    runner: Runner,
}

impl Cargo<'_> {
    fn build<'a>(&mut self, names: impl Iterator<Item = &'a str>) -> Result<Captured> {
        let args = ["build", "--workspace", "--keep-going"]
            .iter()
            .chain(super::profile(self.debug))
            .copied();
        let args = args.chain([messages::FORMAT]);
        self.run(args.map(String::from).chain(names.map(|name| format!("--bin={name}"))))
    }

    fn clean<'a>(&mut self, packages: impl Iterator<Item = &'a str>) -> Result<()> {
        let args = ["clean"].iter().chain(super::profile(self.debug)).map(ToString::to_string);
        let packages: BTreeSet<String> = packages.map(|id| format!("--package={id}")).collect();
        // With no package named, cargo would clean them all.
        let is_clean = packages.is_empty() || self.run(args.chain(packages))?.execution.succeeded();
        ensure!(is_clean, "a solver's build is out of date, and `cargo clean` fails");
        Ok(())
    }

    fn binaries(&mut self) -> Result<BTreeSet<String>> {
        let packages = super::packages(self.root)?;
        Ok(packages
            .iter()
            .flat_map(|package| package.targets("bin"))
            .map(|target| target.name.clone())
            .collect())
    }

    fn run(&mut self, args: impl IntoIterator<Item = String>) -> Result<Captured> {
        let cargo =
            super::installed().context("cannot build the solvers: `cargo` is not on PATH")?;
        let program = Program::new(cargo).with_args(args);
        let run = self.runner.capture_alone(&program, self.root, super::generous_limits())?;
        ensure!(run.execution.stop.is_none(), "cargo was stopped before it had finished");
        Ok(run)
    }
}
