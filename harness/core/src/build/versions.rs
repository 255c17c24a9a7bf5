//! Finds a language's programs as a build does, and asks them for their versions.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use cpjudge_exec::{Blob, Cancel, RealPath, Runner, describe_status};

use super::cache::Cache;
use super::toolchain::Toolchain;
use crate::model::{Config, Confinement, Language, Limits, Program, Sandbox, Sink, Size, Tool};
use crate::text;

/// For the sources in the current folder.
pub struct VersionFinder {
    toolchain: Toolchain,
    cache: Cache,
    folder: PathBuf,
    runner: Runner,
}

impl VersionFinder {
    pub fn new(sandbox: Sandbox, cancel: &Cancel, sink: &mut dyn Sink) -> Result<Self> {
        Ok(Self {
            toolchain: Toolchain::new(sandbox),
            cache: Cache::open(sink)?,
            folder: Path::new(".").real_path().context("cannot find the current folder")?,
            runner: Runner::new(cancel),
        })
    }

    pub fn cache_folder(&self) -> &Path {
        self.cache.root()
    }

    pub fn tools(&mut self, language: &Language, config: &Config) -> Vec<Tool> {
        let mut choices = vec![language.compiler.clone(), language.runtime.clone()];
        choices.extend(language.programs_in_commands().map(|name| vec![name.clone()]));
        choices.retain(|names| !names.is_empty());
        choices.dedup();
        let tool = |names: Vec<String>| {
            let found = self.toolchain.find(language, &names, &self.folder, &self.cache);
            let Some(path) = found else { return Tool::Missing(names) };
            let version = self.ask(&path, &language.version, config);
            Tool::Found { path, version: version.map_err(|error| format!("{error:#}")) }
        };
        choices.into_iter().map(tool).collect()
    }

    /// The version that `tool` prints. A stranger's `cpjudge.toml` may have named the tool, so it is
    /// confined as a compiler is.
    pub fn ask(&mut self, tool: &Path, args: &[String], config: &Config) -> Result<String> {
        let reads = || self.toolchain.readable_with(vec![tool.into()], config);
        let confinement = Confinement::new(self.toolchain.sandbox, reads);
        let query = Program::new(tool).with_args(args).confined(confinement);
        let limits = Limits::for_tool(Duration::from_secs(20), Size::mib(2048), Size::mib(1));
        let folder = self.runner.fresh_folder()?.to_owned();
        let run = self.runner.capture_alone(&query, &folder, limits)?;
        let start = |stream: &Blob| text::plain(stream.read(0..4096).unwrap_or_default());
        let said = [start(&run.stdout), start(&run.stderr)].join("\n");
        let mut lines = said.lines().map(str::trim).filter(|line| !line.is_empty());
        ensure!(run.execution.stop.is_none(), "it had to be stopped");
        ensure!(
            run.execution.succeeded(),
            lines.next().map_or_else(|| describe_status(run.execution.status), Into::into)
        );
        // A JVM may print a warning first.
        let version = lines.clone().find(|line| has_dotted_number(line)).or_else(|| lines.next());
        version.map(Into::into).context("it printed nothing")
    }
}

fn has_dotted_number(line: &str) -> bool {
    line.as_bytes().windows(3).any(|bytes| matches!(bytes, [b'0'..=b'9', b'.', b'0'..=b'9']))
}
