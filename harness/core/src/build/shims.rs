//! Asks a version manager's shim where the real program is.

use std::env;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::cache::Cache;
use super::record::{Record, Stamp};
use crate::model::{Confinement, Limits, Obstacle, Program, Sandbox, Size};
use cpjudge_exec::{self as exec, Runner};

/// What chooses a version, for rustup and pyenv, in a folder or any above it.
const VERSION_FILES: &[&str] = &["rust-toolchain", "rust-toolchain.toml", ".python-version"];
const VERSION_VARIABLES: &[&str] =
    &["PATH", "HOME", "RUSTUP_HOME", "RUSTUP_TOOLCHAIN", "PYENV_VERSION"];

pub struct Question<'a> {
    pub shim: &'a Path,
    pub args: &'a [String],
    pub folder: &'a Path,
    pub sandbox: Sandbox,
}

pub fn is_shim(program: &Path) -> bool {
    program.parent().is_some_and(|folder| folder.ends_with("shims")) || is_rustup(program)
}

fn is_rustup(program: &Path) -> bool {
    let identity = |path: &Path| exec::file_id(path).ok();
    identity(program) == identity(&program.with_file_name("rustup"))
}

impl Question<'_> {
    /// Asking takes longer than judging a small problem, so answers are kept where we know all that
    /// they depend on.
    pub fn answer(&self, cache: &Cache) -> Option<PathBuf> {
        let Some(key) = self.key() else { return self.ask() };
        let ask = |_: &Path| {
            let real = self.ask().and_then(|path| path.into_os_string().into_string().ok());
            real.map(Record::of_text).ok_or_else(|| Obstacle::judge_error("no answer"))
        };
        let kept = cache.find_or_make(&key, ask).ok().map(|it| PathBuf::from(it.record.log));
        kept.filter(|real| exec::is_executable(real)).or_else(|| self.ask())
    }

    fn key(&self) -> Option<String> {
        let settings = if is_rustup(self.shim) {
            let home = env::var_os("RUSTUP_HOME").map(PathBuf::from);
            let home = home.or_else(|| Some(env::home_dir()?.join(".rustup")))?;
            ["settings.toml", "toolchains"].map(|name| home.join(name))
        } else {
            let root = self.shim.parent()?.parent().filter(|it| it.ends_with(".pyenv"))?;
            ["version", "versions"].map(|name| root.join(name))
        };
        let local =
            self.folder.ancestors().flat_map(|it| VERSION_FILES.iter().map(|name| it.join(name)));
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
        let question = Program::new(self.shim).with_args(self.args).confined(confinement);
        let run = Runner::default().capture_alone(&question, self.folder, limits).ok()?;
        let answer = run.stdout.read(0..4096).ok().filter(|_| run.execution.succeeded())?;
        let place = exec::path_from_bytes(answer.trim_ascii());
        let real =
            if place.is_dir() { place.join("bin").join(self.shim.file_name()?) } else { place };
        exec::is_executable(&real).then_some(real)
    }
}
