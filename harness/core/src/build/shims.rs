//! Asks a version manager's shim where the real program is.

use std::env::{self, consts::EXE_EXTENSION};
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::cache::Cache;
use super::record::{Record, Stamp};
use crate::model::{Confinement, Limits, Program, Sandbox, SetupError, Size};
use cpjudge_exec::{self as exec, Runner};

/// What chooses a version, for rustup and pyenv, in a folder or any above it.
const VERSION_FILES: &[&str] = &["rust-toolchain", "rust-toolchain.toml", ".python-version"];
const VERSION_VARIABLES: &[&str] =
    &["PATH", "HOME", "RUSTUP_HOME", "RUSTUP_TOOLCHAIN", "PYENV_VERSION"];

pub struct ShimQuery<'a> {
    pub shim: &'a Path,
    pub args: &'a [String],
    pub folder: &'a Path,
    pub sandbox: Sandbox,
}

pub fn is_shim(program: &Path) -> bool {
    // On Windows, the Store's `python` may only offer to install one, and `py` chooses among several.
    let is_in = |name: &str| program.parent().is_some_and(|folder| folder.ends_with(name));
    let is_launcher = program.file_name().is_some_and(|name| name.eq_ignore_ascii_case("py.exe"));
    is_in("shims") || is_in("WindowsApps") || is_launcher || is_rustup(program)
}

fn is_rustup(program: &Path) -> bool {
    let identity = |path: &Path| exec::file_id(path).ok();
    identity(program) == identity(&program.with_file_name("rustup").with_extension(EXE_EXTENSION))
}

impl ShimQuery<'_> {
    /// Asking takes longer than judging a small problem, so answers are kept where we know all that
    /// they depend on.
    pub fn answer(&self, cache: &Cache) -> Option<PathBuf> {
        let Some(key) = self.key() else { return self.ask() };
        let ask = |_: &Path| {
            let real = self.ask().and_then(|path| path.into_os_string().into_string().ok());
            real.map(Record::of_text).ok_or_else(|| SetupError::judge_error("no answer"))
        };
        let kept = cache.find_or_make(&key, ask).ok().map(|build| PathBuf::from(build.record.log));
        kept.filter(|real| exec::is_executable(real)).or_else(|| self.ask())
    }

    fn key(&self) -> Option<String> {
        let settings = if is_rustup(self.shim) {
            let home = env::var_os("RUSTUP_HOME").map(PathBuf::from);
            let home = home.or_else(|| Some(env::home_dir()?.join(".rustup")))?;
            ["settings.toml", "toolchains"].map(|name| home.join(name))
        } else {
            let root = self.shim.parent()?.parent().filter(|root| root.ends_with(".pyenv"))?;
            ["version", "versions"].map(|name| root.join(name))
        };
        let local = self
            .folder
            .ancestors()
            .flat_map(|folder| VERSION_FILES.iter().map(|name| folder.join(name)));
        let files = local.chain(settings).chain([self.shim.into()]);
        let stamps: Vec<_> = files.map(|file| Stamp::of(&file)).collect();
        let variables: Vec<_> = VERSION_VARIABLES.iter().map(env::var_os).collect();
        let Self { shim, args, folder, .. } = self;
        let all = format!("{:?}", (shim, args, folder, stamps, variables));
        Some(blake3::hash(all.as_bytes()).to_hex()[..32].into())
    }

    /// The answer is the program, or the folder that holds its `bin`.
    fn ask(&self) -> Option<PathBuf> {
        let limits = Limits::for_tool(Duration::from_secs(30), Size::mib(1024), Size::mib(1));
        let confinement = Confinement::new(self.sandbox.min(Sandbox::Standard), Vec::new);
        let query = Program::new(self.shim).with_args(self.args).confined(confinement);
        let run = Runner::default().capture_alone(&query, self.folder, limits).ok()?;
        let answer = run.stdout.read(0..4096).ok().filter(|_| run.execution.succeeded())?;
        let place = exec::path_from_bytes(answer.trim_ascii());
        let real =
            if place.is_dir() { place.join("bin").join(self.shim.file_name()?) } else { place };
        exec::is_executable(&real).then_some(real)
    }
}
