//! What Cargo says of a workspace's packages.

use std::ffi::OsStr;
use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;

use super::binary::MANIFEST;
use crate::load::folder_of;
use crate::model::Program;
use crate::text;
use cpjudge_exec::{Captured, Runner};

#[derive(Deserialize)]
pub struct Metadata {
    pub packages: Vec<Package>,
    pub workspace_root: PathBuf,
}

#[derive(Clone, Deserialize)]
pub struct Package {
    pub name: String,
    pub manifest_path: PathBuf,
    pub targets: Vec<Target>,
    pub dependencies: Vec<Dependency>,
}

#[derive(Clone, Deserialize)]
pub struct Target {
    pub name: String,
    kind: Vec<String>,
    pub src_path: PathBuf,
    pub edition: String,
}

#[derive(Clone, Deserialize)]
pub struct Dependency {
    pub name: String,
    pub rename: Option<String>,
    /// `None` unless it is only for tests or for a build script.
    pub kind: Option<String>,
    pub optional: bool,
    pub path: Option<PathBuf>,
}

/// The members of the workspace that holds the package in `folder`.
pub fn packages(folder: &Path) -> Result<Vec<Package>> {
    Ok(Metadata::of(&path::absolute(folder)?.join(MANIFEST), None)?.packages)
}

impl Metadata {
    pub fn of(manifest: &Path, toolchain: Option<&str>) -> Result<Self> {
        let args = ["metadata", "--no-deps", "--format-version=1"];
        let listing = run_from_outside(&args, manifest, toolchain, &mut Runner::default())?;
        if !listing.execution.succeeded() {
            let log = text::plain(listing.stderr.excerpt(4096, 4096)?.joined());
            bail!("cargo cannot read {}:\n{}", manifest.display(), log.trim_end());
        }
        serde_json::from_slice(&listing.stdout.read(0..u64::MAX)?)
            .context("cannot read what `cargo metadata` printed")
    }
}

/// For a command that builds nothing, and runs unconfined. It starts outside the project, whose
/// `.cargo/config.toml` and `rust-toolchain.toml` could name any program for it to run.
pub fn run_from_outside(
    args: &[&str],
    manifest: &Path,
    toolchain: Option<&str>,
    runner: &mut Runner,
) -> Result<Captured> {
    let cargo = super::installed().context("`cargo` is not on PATH")?;
    let args = args.iter().chain(&["--manifest-path"]).map(OsStr::new);
    let mut program = Program::new(cargo).with_args(args.chain([manifest.as_os_str()]));
    program.env.extend(toolchain.map(|name| ("RUSTUP_TOOLCHAIN".into(), name.into())));
    let root = manifest.ancestors().last().unwrap_or(manifest);
    let run = runner.capture_alone(&program, root, super::generous_limits())?;
    ensure!(run.execution.stop.is_none(), "cargo was stopped before it had finished");
    Ok(run)
}

impl Package {
    pub fn folder(&self) -> &Path {
        folder_of(&self.manifest_path)
    }

    pub fn targets(&self, kind: &str) -> impl Iterator<Item = &Target> {
        self.targets.iter().filter(move |target| target.is(kind))
    }

    pub fn library(&self) -> Option<&Target> {
        self.targets("lib").chain(self.targets("rlib")).next()
    }
}

impl Target {
    pub fn is(&self, kind: &str) -> bool {
        self.kind.iter().any(|own| own == kind)
    }
}
