//! Builds the workspace's solvers with one `cargo build`.

use std::collections::{BTreeMap, BTreeSet};
use std::env;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;

use super::depfile;
use super::metadata::{Metadata, Package, Target};
use super::record::Stamp;
use crate::load::clean::{LARGEST_SOURCE, read_raw};
use crate::model::{Event, Excerpt, Limits, Program, SetupCause, SetupError, Sink, Size};
use crate::text;
use cpjudge_exec::{self as exec, Captured, Runner};

/// A profile of its own, so that `--debug` does not make the release build out of date.
const CHECKED_PROFILE: &[&str] = &[
    "--profile=checked",
    "--config=profile.checked.inherits='dev'",
    "--config=profile.checked.opt-level=1",
];

/// By name.
pub type Binaries = BTreeMap<String, Result<PathBuf, SetupError>>;

/// One line of cargo's `--message-format json`.
#[derive(Deserialize)]
struct Message {
    package_id: String,
    target: Target,
    executable: Option<PathBuf>,
    #[serde(default)]
    filenames: Vec<PathBuf>,
    #[serde(rename = "message")]
    diagnostic: Option<Diagnostic>,
}

#[derive(Deserialize)]
struct Diagnostic {
    level: String,
    rendered: Option<String>,
}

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
    let mut messages = messages_of(&build)?;
    let own = || messages.iter().filter(|message| message.package_id.starts_with("path+"));
    if own().flat_map(|message| &message.filenames).any(|file| is_older_than_a_source(file, root)) {
        cargo.clean(own().map(|message| &*message.package_id))?;
        let is_known = |name: &&str| binaries.as_ref().is_none_or(|known| known.contains(*name));
        build = cargo.build(names.iter().copied().filter(is_known))?;
        messages = messages_of(&build)?;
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

/// What `cargo metadata` says of the members of the workspace that holds `folder`.
pub fn packages(folder: &Path) -> Result<Vec<Package>> {
    Cargo { root: folder, debug: false, runner: Runner::default() }.packages()
}

/// Cargo leaves a list of sources beside what it makes. A library's list lacks the `lib` in its name.
pub fn sources_of(artifact: &Path) -> Vec<PathBuf> {
    let name = artifact.file_name().unwrap_or_default().to_string_lossy();
    let lists = [&name, name.strip_prefix("lib").unwrap_or(&name)]
        .map(|name| artifact.with_file_name(name).with_extension("d"));
    let rules = lists.iter().find_map(|list| read_raw(list, LARGEST_SOURCE).ok());
    depfile::prerequisites(&rules.unwrap_or_default())
}

/// Cargo goes by the time of modification, which a file that is moved into place keeps.
fn is_older_than_a_source(artifact: &Path, root: &Path) -> bool {
    let Some(built) = Stamp::of(artifact) else { return false };
    let sources = sources_of(artifact);
    sources.iter().filter_map(|file| Stamp::of(&root.join(file))).any(|stamp| stamp.is_after(built))
}

fn messages_of(build: &Captured) -> Result<Vec<Message>> {
    let lines = build.stdout.read(0..u64::MAX)?;
    let lines = lines.split(|&byte| byte == b'\n');
    Ok(lines.filter_map(|line| serde_json::from_slice(line).ok()).collect())
}

/// Only cargo's word counts: a binary from an earlier build may still lie in `target`.
fn binary(name: &str, messages: &[Message], cargo_log: &Excerpt) -> Result<PathBuf, SetupError> {
    let is_own = |message: &&Message| message.target.is("bin") && message.target.name == name;
    if let Some(path) =
        messages.iter().filter(is_own).find_map(|message| message.executable.as_ref())
    {
        return Ok(path.clone());
    }
    let mut log = errors(messages.iter().filter(is_own));
    if log.is_empty() {
        log = errors(messages.iter().filter(|message| !message.target.is("bin")));
    }
    if log.is_empty() {
        let error = SetupError::judge_error(format!("cargo could not build `{name}`"));
        return Err(error.with_log(cargo_log.clone()));
    }
    let error = SetupError::new(SetupCause::Compile, format!("`{name}` does not compile"));
    Err(error.with_log(Excerpt::whole(log)))
}

fn errors<'a>(messages: impl Iterator<Item = &'a Message>) -> String {
    messages
        .filter_map(|message| message.diagnostic.as_ref())
        .filter(|diagnostic| diagnostic.level.starts_with("error"))
        .filter_map(|diagnostic| diagnostic.rendered.as_deref())
        .collect()
}

struct Cargo<'a> {
    root: &'a Path,
    debug: bool,
    runner: Runner,
}

impl Cargo<'_> {
    fn build<'a>(&mut self, names: impl Iterator<Item = &'a str>) -> Result<Captured> {
        let args = ["build", "--workspace", "--keep-going"].iter().chain(self.profile()).copied();
        let args = args.chain(["--message-format", "json-diagnostic-rendered-ansi"]);
        self.run(args.map(String::from).chain(names.map(|name| format!("--bin={name}"))))
    }

    fn clean<'a>(&mut self, packages: impl Iterator<Item = &'a str>) -> Result<()> {
        let args = ["clean"].iter().chain(self.profile()).map(ToString::to_string);
        let packages: BTreeSet<String> = packages.map(|id| format!("--package={id}")).collect();
        // With no package named, cargo would clean them all.
        let is_clean = packages.is_empty() || self.run(args.chain(packages))?.execution.succeeded();
        ensure!(is_clean, "a solver's build is out of date, and `cargo clean` fails");
        Ok(())
    }

    fn profile(&self) -> &'static [&'static str] {
        if self.debug { CHECKED_PROFILE } else { &["--release"] }
    }

    fn binaries(&mut self) -> Result<BTreeSet<String>> {
        let packages = self.packages()?;
        Ok(packages
            .iter()
            .flat_map(|package| package.targets("bin"))
            .map(|target| target.name.clone())
            .collect())
    }

    fn packages(&mut self) -> Result<Vec<Package>> {
        let listing =
            self.run(["metadata", "--no-deps", "--format-version=1"].map(String::from))?;
        if !listing.execution.succeeded() {
            let log = text::plain(listing.stderr.excerpt(4096, 4096)?.joined());
            bail!("cargo cannot read the workspace:\n{}", log.trim_end());
        }
        serde_json::from_slice(&listing.stdout.read(0..u64::MAX)?)
            .map(|metadata: Metadata| metadata.packages)
            .context("cannot read what `cargo metadata` printed")
    }

    fn run(&mut self, args: impl IntoIterator<Item = String>) -> Result<Captured> {
        let cargo = (env::var_os("CARGO").and_then(exec::find_program))
            .or_else(|| exec::find_program("cargo"))
            .context("cannot build the solvers: `cargo` is not on PATH")?;
        let limits =
            Limits::for_tool(Duration::from_hours(1), Size::mib(16 << 10), Size::mib(4 << 10));
        let program = Program::new(cargo).with_args(args);
        let run = self.runner.capture_alone(&program, self.root, limits)?;
        ensure!(run.execution.stop.is_none(), "cargo was stopped before it had finished");
        Ok(run)
    }
}
