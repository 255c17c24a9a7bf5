//! Runs a compiler in the sandbox, and tells a compile error from a failure of the compiler itself.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow};

use super::cache::{Cache, CachedBuild, OUT};
use super::log;
use super::project::Project;
use super::recipe::Recipe;
use super::record::Record;
use crate::model::{
    Excerpt, Limits, Program, Sandbox, SetupCause, SetupError, Size, Status, Stop, Time,
};
use cpjudge_exec::{self as exec, Captured, Runner};

/// How GCC says that the kernel, short of memory, has killed its compiler proper or its linker.
const KILLED_CHILD: &[&str] = &["Killed signal terminated program", "ld terminated with signal 9"];
/// Cargo may have every dependency to build too.
const TIME_FACTOR_FOR_CARGO: u32 = 10;

pub struct Compiler<'a> {
    pub recipe: &'a Recipe,
    pub cache: &'a Cache,
    pub runner: &'a mut Runner,
    /// Where the precompiled header lies, once there is one.
    pub header_folder: Option<PathBuf>,
}

impl Compiler<'_> {
    /// Runs the command under `key`, and returns what it said.
    pub fn execute(
        &mut self,
        key: &str,
        command: &[OsString],
        out: &Path,
        depfile: &Path,
    ) -> Result<String, SetupError> {
        let (mut program, _own_cache) = self.confined(self.recipe.program(key, command)?, out)?;
        program.confinement.writes.push(depfile.into());
        let run = self.start(&program)?;
        let said = log::clipped(&run.stdout)? + &log::clipped(&run.stderr)?;
        self.outcome(&program, &run, log::with_users_names(&said, self.recipe, out), out)
    }

    /// Lets `program` write in `out`, and in the cache that comes with it.
    pub fn confined(
        &self,
        program: Program,
        out: &Path,
    ) -> Result<(Program, Option<CachedBuild>), SetupError> {
        let mut program = program.confined(self.recipe.confinement_in(out, true));
        let confinement = &mut program.confinement;
        confinement
            .reads
            .extend(self.header_folder.clone().filter(|_| confinement.mode == Sandbox::Strict));
        let is_confined = confinement.mode != Sandbox::Off;
        let variable = self.recipe.language.cache_variable.clone().filter(|_| is_confined);
        let own_cache = variable.as_ref().map(|_| self.own_cache(b"")).transpose()?;
        if let (Some(variable), Some(CachedBuild { folder, .. })) = (variable, &own_cache) {
            program.env.push((variable, folder.join(OUT).into()));
            confinement.writes.push(folder.join(OUT));
        }
        program.env.extend(self.recipe.project.iter().flat_map(Project::variables));
        Ok((program, own_cache))
    }

    /// A folder that the compiler may keep from build to build. Other commands and other `owner`s
    /// get other folders, so that a stranger's command cannot plant anything in it.
    pub fn own_cache(&self, owner: &[u8]) -> Result<CachedBuild, SetupError> {
        let command = self.recipe.values.command(&self.recipe.language.compile);
        // Cargo keeps the builds of different flags apart by itself.
        let command = if self.is_cargo() { &[][..] } else { &command };
        let key = self.recipe.key(command, &[b"the compiler's own cache", owner]);
        self.cache.find_or_make(&key, |_| Ok(Record::of_text(String::new())))
    }

    /// It starts in the source's project, or else in its scratch folder.
    pub fn start(&mut self, program: &Program) -> Result<Captured, SetupError> {
        let scratch = self.runner.fresh_folder()?.to_owned();
        let mut program = program.clone();
        // So that a compiler that is killed leaves nothing behind.
        program.env.push(("TMPDIR".into(), scratch.clone().into()));
        let folder = self.recipe.project.as_ref().map_or(&*scratch, Project::folder);
        let limits = self.limits();
        Ok(self.runner.capture_alone(&program, folder, limits)?)
    }

    /// The `log` of a run that succeeded, or else the error that shows it.
    pub fn outcome(
        &mut self,
        program: &Program,
        run: &Captured,
        log: String,
        out: &Path,
    ) -> Result<String, SetupError> {
        let limits = self.limits();
        let fault = match run.execution.stop {
            None if run.execution.succeeded() => return Ok(log),
            Some(Stop::Cancelled) => return Err(anyhow!("interrupted").into()),
            Some(Stop::Cpu | Stop::Wall) => {
                let times = self.is_cargo().then(|| format!("{TIME_FACTOR_FOR_CARGO} times "));
                let (time, times) = (Time(limits.cpu), times.unwrap_or_default());
                format!(" within {time} ({times}`compile_time_limit` in cpjudge.toml)")
            }
            Some(Stop::Memory | Stop::Stack) => {
                format!(" within {} (`compile_memory_limit` in cpjudge.toml)", limits.memory)
            }
            Some(Stop::Processes) => ": the compiler started too many processes".into(),
            Some(Stop::Scratch) => ": the compiler wrote too much".into(),
            _ => exec::sandbox_hint(program, run),
        };
        exec::ensure_room(out)?;
        exec::ensure_room(self.runner.folder().context("cannot find the scratch folder")?)?;
        let (file, status) = (self.recipe.file.display(), run.execution.status);
        if log.contains("File size limit exceeded") {
            exec::ensure_no_ulimit(exec::CrashKind::FileSizeLimit, &limits)?;
        }
        let is_killed = run.execution.stop.is_none()
            && (matches!(status, Status::Crashed(_))
                || KILLED_CHILD.iter().any(|words| log.contains(words)));
        // These codes come from a script or a batch file that cannot start the real compiler.
        if is_killed
            || matches!(status, Status::Exited(126 | 127 | 9009))
            || log.contains("No space left on device")
        {
            let message =
                format!("the compiler of {file} failed: {}", exec::describe_status(status));
            return Err(SetupError::judge_error(message).with_log(Excerpt::whole(log)));
        }
        let error = SetupError::new(SetupCause::Compile, format!("{file} does not compile{fault}"));
        Err(error.with_log(Excerpt::whole(log)))
    }

    fn is_cargo(&self) -> bool {
        matches!(self.recipe.project, Some(Project::Cargo(_)))
    }

    fn limits(&self) -> Limits {
        let config = &self.recipe.config;
        let factor = if self.is_cargo() { TIME_FACTOR_FOR_CARGO } else { 1 };
        let time = config.compile_time_limit * factor;
        Limits::for_tool(time, config.compile_memory_limit, Size::mib(1024))
    }
}
