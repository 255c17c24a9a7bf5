//! Compiles one source file through the cache.

use std::ffi::OsString;
use std::fs::{self};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};
use walkdir::WalkDir;

use super::cache::{Cache, CachedBuild, OUT};
use super::compiler::Compiler;
use super::inputs::is_system_file;
use super::placeholders::Placeholders;
use super::preamble::{self, Lookup, Preamble, Precompiled, big_header};
use super::project::{self, Project};
use super::recipe::{Recipe, binary_in};
use super::record::{Inputs, Record, Stamp};
use super::{cargo, depfile, go_module, standards};
use crate::load::clean::{LARGEST_SOURCE, read_raw};
use crate::model::{Excerpt, Limits, Program, SetupCause, SetupError, Size, SourceInfo};
use cpjudge_exec::{self as exec, Runner};

/// The header that nearly every C++ solution starts with.
pub const BIG_HEADER: &str = "bits/stdc++.h";
/// For a compiler that has none.
const BIG_HEADER_TEXT: &str = include_str!("stdc++.h");
/// With fewer headers than this, a build is quick as it is.
const MANY_HEADERS: usize = 64;

pub struct Built {
    pub recipe: Recipe,
    cached: CachedBuild,
}

/// Calls `wish` if the next build would gain from a precompiled preamble.
pub fn build(
    mut recipe: Recipe,
    cache: &Cache,
    runner: &mut Runner,
    wish: &mut dyn FnMut(Preamble, &Recipe),
) -> Result<Built, SetupError> {
    let cached = match find_or_compile(&recipe, cache, runner, wish) {
        Err(mut error) if error.cause == SetupCause::Compile => {
            project::explain(&recipe, &mut error);
            // A file may only seem to be a helper, as when a local variable has its function's name.
            if !recipe.sources.drop_helpers() {
                return Err(error);
            }
            find_or_compile(&recipe, cache, runner, wish).map_err(|_| error)?
        }
        result => result?,
    };
    Ok(Built { recipe, cached })
}

pub fn key_of(recipe: &Recipe) -> String {
    let mut command = recipe.compile_values_in(Path::new(OUT)).command(&recipe.language.compile);
    if let Some(project) = &recipe.project {
        let settings = (project.folder(), recipe.debug, project.variables());
        command.push(format!("{settings:?}").into());
    }
    recipe.key(&command, &recipe.identity())
}

fn find_or_compile(
    recipe: &Recipe,
    cache: &Cache,
    runner: &mut Runner,
    wish: &mut dyn FnMut(Preamble, &Recipe),
) -> Result<CachedBuild, SetupError> {
    if recipe.runs_from_its_build() {
        cache.ensure_allows_programs()?;
    }
    let mut compiler = Compiler { recipe, cache, runner, header_folder: None };
    cache.find_or_make(&key_of(recipe), |draft| match &recipe.project {
        Some(Project::Cargo(binary)) => {
            let mut record = cargo::build(&mut compiler, binary, draft)?;
            record.is_reusable &= recipe.is_source_unchanged();
            Ok(record)
        }
        _ => compiler.compile_source(draft, wish),
    })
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
            .with("stack_kib", stack_kib.to_string())
            .with("half_stack_bytes", (stack_kib << 9).to_string());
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

impl Compiler<'_> {
    fn compile_source(
        &mut self,
        draft: &Path,
        wish: &mut dyn FnMut(Preamble, &Recipe),
    ) -> Result<Record, SetupError> {
        let recipe = self.recipe;
        recipe.sources.write(&draft.join(OUT)).context("cannot copy the source")?;
        let mut record = match preamble::look_up(recipe, self.cache) {
            Lookup::Found(header) => {
                self.compile_after(&header, draft).unwrap_or_else(|| self.compile_plainly(draft))
            }
            Lookup::Missing(preamble) => {
                let result = self.compile_plainly(draft);
                let would_gain = match &result {
                    Ok(record) => record.is_reusable && record.listed().count() >= MANY_HEADERS,
                    Err(error) => error.cause == SetupCause::Compile,
                };
                if would_gain {
                    wish(preamble, recipe);
                }
                result
            }
            Lookup::Unfit => match big_header::find_or_make(self) {
                Some(header) => {
                    let flags = ["-I".into(), header.folder.join(OUT).into()];
                    self.compile_with(&header, flags, draft)
                }
                None => self.compile_plainly(draft),
            },
        }?;
        record.is_reusable &= recipe.is_source_unchanged();
        Ok(record)
    }

    fn compile_plainly(&mut self, draft: &Path) -> Result<Record, SetupError> {
        let (recipe, out) = (self.recipe, draft.join(OUT));
        let (template, values) = (&recipe.language.compile, recipe.compile_values_in(&out));
        let inputs = |listed| Inputs::of_source(recipe, &out, listed);
        match self.run("compile", template, values.clone(), draft, inputs) {
            Err(error) if lacks_big_header(&error) => {
                let values = supply_big_header(values, &out).context("cannot write the header")?;
                self.run("compile", template, values, draft, inputs)
            }
            first => first,
        }
    }

    /// `flags` lead the compiler to the precompiled header in `header`.
    fn compile_with(
        &mut self,
        header: &CachedBuild,
        flags: impl IntoIterator<Item = OsString>,
        draft: &Path,
    ) -> Result<Record, SetupError> {
        let (recipe, out, folder) = (self.recipe, draft.join(OUT), header.folder.join(OUT));
        let values = recipe.compile_values_in(&out);
        let includes = values.command(&["{includes}".into()]).into_iter().chain(flags);
        let values = values.with_all("includes", includes);
        self.header_folder = Some(folder.clone());
        let inputs = |mut listed: Vec<PathBuf>| {
            listed.retain(|file| !file.starts_with(&folder));
            // The compiler does not list what it took from a precompiled header.
            listed.extend(header.record.listed().filter(|file| !is_system_file(file)).cloned());
            Inputs::of_source(recipe, &out, listed)
        };
        let mut record = self.run("compile", &recipe.language.compile, values, draft, inputs)?;
        record.include(&header.record);
        Ok(record)
    }

    /// `None` if a plain build might say something else.
    fn compile_after(
        &mut self,
        header: &Precompiled,
        draft: &Path,
    ) -> Option<Result<Record, SetupError>> {
        let recipe = self.recipe;
        let result = self.compile_with(&header.build, header.flags(), draft);
        Some(match result {
            Ok(mut record) => {
                record.log = header.as_plain_log(&record.log, &recipe.file)?;
                Ok(record)
            }
            Err(error) if lacks_big_header(&error) => return None,
            Err(error) => {
                let log = String::from_utf8_lossy(&error.log.joined()).into_owned();
                Err(error.with_log(Excerpt::whole(header.as_plain_log(&log, &recipe.file)?)))
            }
        })
    }

    pub(super) fn run(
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
        let mut inputs = inputs(depfile::prerequisites(&rules));
        if let Some(Project::GoModule(module)) = &self.recipe.project {
            go_module::add_inputs(self, module, &out, &mut inputs)?;
        }
        Ok(Record::new(&out, inputs, began, log).with_variables(depfile::variables(&rules)))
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
