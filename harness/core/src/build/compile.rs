//! Compiles one source file through the cache.

use std::ffi::OsString;
use std::fs::{self};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, anyhow};
use walkdir::WalkDir;

use super::arguments::Arguments;
use super::cache::{Cache, CachedBuild, OUT};
use super::inputs;
use super::placeholders::Placeholders;
use super::recipe::{Recipe, binary_in};
use super::record::{Inputs, Record, Stamp};
use super::{depfile, gather, standards};
use crate::load::clean::{LARGEST_SOURCE, read_raw};
use crate::model::{
    Excerpt, Limits, Program, Sandbox, SetupCause, SetupError, Size, SourceInfo, Status, Stop, Time,
};
use cpjudge_exec::{self as exec, Runner};

/// The header that nearly every C++ solution starts with, and that takes most of its compile time.
const BIG_HEADER: &str = "bits/stdc++.h";
/// For a compiler that has none.
const BIG_HEADER_TEXT: &str = include_str!("stdc++.h");
/// How GCC says that the kernel, short of memory, has killed its compiler proper or its linker.
const KILLED_CHILD: &[&str] = &["Killed signal terminated program", "ld terminated with signal 9"];
const LOG_ENDS: (u64, u64) = (16 << 10, 2 << 10);

pub struct Built {
    pub recipe: Recipe,
    cached: CachedBuild,
}

pub fn build(recipe: Recipe, cache: &Cache, runner: &mut Runner) -> Result<Built, SetupError> {
    if recipe.runs_from_its_build() {
        cache.ensure_allows_programs()?;
    }
    let command = recipe.compile_values_in(Path::new(OUT)).command(&recipe.language.compile);
    let key = recipe.key(&command, &recipe.identity());
    let mut compiler = Compiler { recipe: &recipe, cache, runner, header_folder: None };
    let cached = cache.find_or_make(&key, |draft| compiler.compile_source(draft))?;
    Ok(Built { recipe, cached })
}

impl Built {
    pub fn log(&self) -> Excerpt {
        Excerpt::whole(self.cached.record.log.as_str())
    }

    /// The files that the compiler says it read.
    pub fn listed(&self) -> impl Iterator<Item = &PathBuf> {
        self.cached.record.listed()
    }

    /// Runtimes with a heap and a stack of their own are told the limits.
    pub fn program(&self, limits: &Limits) -> Result<Program, SetupError> {
        let Recipe { language, debug, file, .. } = &self.recipe;
        let out = self.cached.folder.join(OUT);
        // A runtime needs room for itself, and must notice a full stack before the kernel does.
        let memory_mib = limits.memory.0 >> 20;
        let heap_mib = memory_mib.saturating_sub(48).max(memory_mib / 2).max(8);
        let stack = exec::stack_ceiling().map_or(limits.stack, |most| most.min(limits.stack));
        let stack_kib = (stack.min(Size::mib(1024)).0 >> 10) * 15 / 16;
        let values = (self.recipe.values_in(&out))
            .with("heap_mib", heap_mib.to_string())
            .with("stack_kib", stack_kib.to_string());
        let mut env = language.env.clone();
        env.extend(language.debug_env.clone().into_iter().filter(|_| *debug));
        let built_as = self.recipe.source_in(&out);
        Ok(Program {
            env: env.into_iter().map(|(name, value)| (name, values.word(&value))).collect(),
            source: Some(Arc::new(SourceInfo {
                file: file.clone(),
                built_as: built_as.file_name().unwrap_or_default().to_string_lossy().into(),
                out_of_memory: language.out_of_memory.clone(),
                has_own_stack: language.compile.iter().any(|word| word.contains("-stack_size")),
            })),
            confinement: self.recipe.confinement_in(&out, false),
            ..self.recipe.program("run", &values.command(&language.run))?
        })
    }
}

struct Compiler<'a> {
    recipe: &'a Recipe,
    cache: &'a Cache,
    runner: &'a mut Runner,
    /// Where the precompiled header lies, once there is one.
    header_folder: Option<PathBuf>,
}

impl Compiler<'_> {
    fn compile_source(&mut self, draft: &Path) -> Result<Record, SetupError> {
        let recipe = self.recipe;
        let out = draft.join(OUT);
        if !recipe.sources.is_in_place {
            gather::write(&recipe.sources.files, &out).context("cannot copy the source")?;
        }
        let mut values = recipe.compile_values_in(&out);
        let header = self.precompiled_header();
        if let Some(header) = &header {
            let mut includes = values.command(&["{includes}".into()]);
            includes.extend(["-I".into(), header.folder.join(OUT).into()]);
            values = values.with_all("includes", includes);
            self.header_folder = Some(header.folder.join(OUT));
        }
        let header_folder = self.header_folder.clone();
        let inputs = |mut listed: Vec<PathBuf>| {
            listed.retain(|file| {
                header_folder.as_ref().is_none_or(|folder| !file.starts_with(folder))
            });
            Inputs::of_source(recipe, &out, listed)
        };
        let template = &recipe.language.compile;
        let mut record = match self.run("compile", template, values.clone(), draft, inputs) {
            Err(error) if lacks_big_header(&error) => {
                let values = supply_big_header(values, &out).context("cannot write the header")?;
                self.run("compile", template, values, draft, inputs)
            }
            first => first,
        }?;
        if let Some(header) = header {
            // The compiler does not list what it took from a precompiled header.
            record.include(header.record);
        }
        record.is_reusable &= !recipe.sources.is_in_place
            || read_raw(&recipe.absolute, LARGEST_SOURCE)
                .is_ok_and(|now| now == recipe.sources.text());
        Ok(record)
    }

    /// A folder in which GCC finds the big header precompiled. It is only a short cut: where it
    /// cannot be made or does not fit, the compiler reads the real header.
    fn precompiled_header(&mut self) -> Option<CachedBuild> {
        let (recipe, cache) = (self.recipe, self.cache);
        let template = &recipe.language.precompile;
        let command = recipe.values.command(template);
        let is_clang = command.first()?.to_string_lossy().contains("clang");
        memchr::memmem::find(recipe.sources.text(), BIG_HEADER.as_bytes()).filter(|_| !is_clang)?;
        let arguments = Arguments::of(&command);
        // With a wrapper or a further source it could not be kept, and would only cost time.
        if !inputs::texts(&arguments).all(|file| inputs::is_header(file)) {
            return None;
        }
        let make = |draft: &Path| {
            let (source, wrapper) = (draft.join("header.h"), draft.join(OUT).join(BIG_HEADER));
            (fs::create_dir_all(wrapper.with_file_name("")))
                .and_then(|()| fs::write(&wrapper, format!("#include_next <{BIG_HEADER}>\n")))
                .and_then(|()| fs::write(&source, format!("#include <{BIG_HEADER}>\n")))
                .context("cannot write the header")?;
            let values = recipe.values.clone().with("source", source);
            let values = values.with("binary", wrapper.with_extension("h.gch"));
            self.run("precompile", template, values, draft, |mut listed| {
                listed.retain(|file| !file.starts_with(draft));
                Inputs::of_headers(&arguments, listed)
            })
        };
        cache.find_or_make(&recipe.key(&command, &[BIG_HEADER.as_bytes()]), make).ok()
    }

    fn run(
        &mut self,
        key: &str,
        template: &[String],
        values: Placeholders,
        draft: &Path,
        inputs: impl FnOnce(Vec<PathBuf>) -> Inputs,
    ) -> Result<Record, SetupError> {
        let (out, depfile) = (draft.join(OUT), draft.join("deps"));
        fs::write(&depfile, "").context("cannot write to the cache")?;
        let began = Stamp::of(&depfile).context("cannot read from the cache")?;
        let mut command = values.with("deps", &depfile).command(template);
        let log = if command.is_empty() {
            String::new()
        } else {
            standards::with_fallback(&mut command, |command| {
                self.execute(key, command, &out, &depfile)
            })?
        };
        exec::reserve_stack(&binary_in(&out)).context("cannot write to the cache")?;
        make_executable(&out).context("cannot write to the cache")?;
        let rules = read_raw(&depfile, LARGEST_SOURCE).unwrap_or_default();
        let inputs = inputs(depfile::prerequisites(&rules));
        Ok(Record::new(&out, inputs, began, log).with_variables(depfile::variables(&rules)))
    }

    /// A folder that the compiler may keep from build to build. Other commands get other folders,
    /// so that a stranger's command cannot plant anything in it.
    fn compiler_cache(&self) -> Result<CachedBuild, SetupError> {
        let command = self.recipe.values.command(&self.recipe.language.compile);
        let key = self.recipe.key(&command, &[b"the compiler's own cache"]);
        self.cache.find_or_make(&key, |_| Ok(Record::of_text(String::new())))
    }

    /// Runs a compiler, and returns what it said.
    fn execute(
        &mut self,
        key: &str,
        command: &[OsString],
        out: &Path,
        depfile: &Path,
    ) -> Result<String, SetupError> {
        let Recipe { file, config, .. } = self.recipe;
        let limits = Limits::for_tool(
            config.compile_time_limit,
            config.compile_memory_limit,
            Size::mib(1024),
        );
        let folder = self.runner.fresh_folder()?.to_owned();
        let mut program =
            self.recipe.program(key, command)?.confined(self.recipe.confinement_in(out, true));
        let confinement = &mut program.confinement;
        confinement.writes.push(depfile.into());
        confinement
            .reads
            .extend(self.header_folder.clone().filter(|_| confinement.mode == Sandbox::Strict));
        let is_confined = confinement.mode != Sandbox::Off;
        let variable = self.recipe.language.cache_variable.clone().filter(|_| is_confined);
        let own_cache = variable.as_ref().map(|_| self.compiler_cache()).transpose()?;
        if let (Some(variable), Some(CachedBuild { folder, .. })) = (variable, &own_cache) {
            program.env.push((variable, folder.join(OUT).into()));
            confinement.writes.push(folder.join(OUT));
        }
        // So that a compiler that is killed leaves nothing behind.
        program.env.push(("TMPDIR".into(), folder.clone().into()));
        let run = self.runner.capture_alone(&program, &folder, limits)?;

        let mut log = Vec::new();
        for stream in [&run.stdout, &run.stderr] {
            log.extend(
                stream.excerpt(LOG_ENDS.0, LOG_ENDS.1).context("cannot read the log")?.joined(),
            );
        }
        let file = file.display().to_string();
        let log = rename(&String::from_utf8_lossy(&log), &self.recipe.source_in(out), &file);
        let fault = match run.execution.stop {
            None if run.execution.succeeded() => return Ok(log),
            Some(Stop::Cancelled) => return Err(anyhow!("interrupted").into()),
            Some(Stop::Cpu | Stop::Wall) => {
                format!(" within {} (`compile_time_limit` in cpjudge.toml)", Time(limits.cpu))
            }
            Some(Stop::Memory | Stop::Stack) => {
                format!(" within {} (`compile_memory_limit` in cpjudge.toml)", limits.memory)
            }
            Some(Stop::Processes) => ": the compiler started too many processes".into(),
            Some(Stop::Scratch) => ": the compiler wrote too much".into(),
            _ => exec::sandbox_hint(&program, &run),
        };
        exec::ensure_room(out).and_then(|()| exec::ensure_room(&folder))?;
        let status = run.execution.status;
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
}

/// By the words of clang and of GCC.
fn lacks_big_header(error: &SetupError) -> bool {
    let log = error.log.joined();
    [format!("'{BIG_HEADER}' file not found"), format!("{BIG_HEADER}: No such file")]
        .iter()
        .any(|words| memchr::memmem::find(&log, words.as_bytes()).is_some())
}

/// Puts our own big header where the compiler looks last.
fn supply_big_header(values: Placeholders, out: &Path) -> io::Result<Placeholders> {
    let folder = out.join("supplied-headers");
    let header = folder.join(BIG_HEADER);
    fs::create_dir_all(header.with_file_name(""))?;
    fs::write(header, BIG_HEADER_TEXT)?;
    let mut includes = values.command(&["{includes}".into()]);
    includes.extend(["-idirafter".into(), folder.into()]);
    Ok(values.with_all("includes", includes))
}

/// A confined linker cannot change a file's mode.
fn make_executable(out: &Path) -> io::Result<()> {
    let mut files =
        WalkDir::new(out).into_iter().flatten().filter(|entry| entry.file_type().is_file());
    files.try_for_each(|file| exec::make_executable(file.path()))
}

/// Gives the user's name to the file that was built, which compilers print by a whole path or by
/// one that climbs out of the scratch folder.
fn rename(log: &str, built: &Path, name: &str) -> String {
    let mut log = log.replace(&*built.to_string_lossy(), name);
    for ancestor in built.ancestors().skip(1) {
        let tail = built.strip_prefix(ancestor).unwrap_or(built).to_string_lossy();
        for levels in (1..16).rev() {
            log = log.replace(&format!("{}{tail}", "../".repeat(levels)), name);
        }
    }
    log
}
