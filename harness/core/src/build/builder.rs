//! Builds source sets side by side, and hands out their programs.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{self, Path, PathBuf};

use anyhow::{Result, anyhow, ensure};
use rayon::iter::{IntoParallelIterator, ParallelIterator};

use super::compile::{self, Built};
use super::recipe::{Options, Recipe};
use super::resolve::Resolver;
use super::{access, dependencies};
use crate::load::{fingerprint, folder_of};
use crate::model::{
    Confinement, Enforcement, Event, Language, Limits, Program, Role, Sandbox, SetupError, Sink,
    SourceSet,
};
use crate::text;
use crate::workers::Workers;
use cpjudge_exec::{self as exec, Cancel, Runner};

/// Must outlive the programs that it makes: it keeps their files from being evicted.
pub struct Builder {
    options: Options,
    sandbox: Enforcement,
    jobs: usize,
    /// That of the run at hand.
    cancel: Cancel,
    resolver: Resolver,
    artifacts: BTreeMap<SourceSet, Result<Artifact, SetupError>>,
}

enum Artifact {
    Executable(Program),
    Built(Box<Built>),
}

impl Builder {
    pub fn new(options: Options, sandbox: Enforcement, jobs: usize) -> Self {
        let (resolver, artifacts) = (Resolver::new(sandbox.mode), BTreeMap::new());
        Self { options, sandbox, jobs, cancel: Cancel::default(), resolver, artifacts }
    }

    pub fn cancel(&self) -> &Cancel {
        &self.cancel
    }

    pub fn options(&self) -> &Options {
        &self.options
    }

    /// What confines all that is built here, and the compilers too.
    pub fn sandbox(&self) -> &Enforcement {
        &self.sandbox
    }

    /// Drops all that it has built and read, for a run after the files have changed.
    pub fn start_over(&mut self, cancel: &Cancel) {
        self.cancel = cancel.clone();
        self.artifacts.clear();
        self.resolver.configs.clear();
    }

    /// Builds those that are not built yet. One that fails is no error until its program is asked for.
    pub fn build(
        &mut self,
        sets: impl IntoIterator<Item = SourceSet>,
        sink: &mut dyn Sink,
    ) -> Result<()> {
        let mut recipes = Vec::new();
        for sources in sets.into_iter().collect::<BTreeSet<_>>() {
            if self.artifacts.contains_key(&sources) {
                continue;
            }
            let artifact = match self.resolver.recipe(&sources, &self.options, sink) {
                Ok(Some(recipe)) => {
                    recipes.push((sources, recipe));
                    continue;
                }
                Ok(None) => self
                    .executable(&sources.path, sink)
                    .map(Artifact::Executable)
                    .map_err(Into::into),
                Err(error) => Err(error),
            };
            self.artifacts.insert(sources, artifact);
        }
        self.compile(recipes, sink)
    }

    /// The program that has been built from `sources`, set up for these limits.
    pub fn program(&self, sources: &SourceSet, limits: &Limits) -> Result<Program, SetupError> {
        match self.artifacts.get(sources) {
            Some(Ok(Artifact::Executable(program))) => Ok(program.clone()),
            Some(Ok(Artifact::Built(built))) => built.program(limits),
            Some(Err(error)) => Err(error.clone()),
            None => Err(anyhow!("{} has not been built", sources.path.display()).into()),
        }
    }

    /// `None` unless it has been built from source.
    pub(super) fn language_of(&self, sources: &SourceSet) -> Option<&Language> {
        match self.artifacts.get(sources)? {
            Ok(Artifact::Built(built)) => Some(&built.recipe.language),
            _ => None,
        }
    }

    pub fn has_failed(&self) -> bool {
        self.artifacts.values().any(Result::is_err)
    }

    /// The user's files that went into the builds, and the places where a new one would.
    pub fn dependencies(&self) -> Vec<PathBuf> {
        let configs = &self.resolver.configs;
        let files = self.artifacts.iter().flat_map(|(sources, artifact)| match artifact {
            Ok(Artifact::Built(built)) => dependencies::of_build(built),
            Ok(Artifact::Executable(program)) => dependencies::of_executable(&program.path),
            Err(error) => dependencies::of_failure(
                &sources.path,
                error,
                configs.get(folder_of(&sources.path)),
            ),
        });
        files.chain(configs.values().flat_map(|config| config.files.clone())).collect()
    }

    /// `None` if it has not been built.
    pub(super) fn digest(&self, sources: &SourceSet, code: &mut fingerprint::Code) -> Option<()> {
        match self.artifacts.get(sources)?.as_ref().ok()? {
            Artifact::Built(built) => dependencies::digest_build(built, code),
            Artifact::Executable(program) => dependencies::digest_executable(&program.path, code),
        }
        Some(())
    }

    /// A file that needs no building.
    pub(super) fn executable(&mut self, file: &Path, sink: &mut dyn Sink) -> Result<Program> {
        let name = file.display();
        ensure!(!exec::is_on_noexec_mount(file), "{name}: it is on a `noexec` mount");
        let chmod = if exec::IS_WINDOWS { "" } else { "chmod +x, " };
        ensure!(
            exec::is_executable(file),
            "{name}: not executable, and in no known language; use {chmod}--language or \
             --command, or add the language to cpjudge.toml"
        );
        let path = path::absolute(file)?;
        let confinement = self.confinement(|| access::with_interpreter(&path), sink)?;
        Ok(Program::new(path).confined(confinement))
    }

    /// For a program with no recipe, which may read `own_files` and what the user has allowed.
    pub(super) fn confinement(
        &mut self,
        own_files: impl FnOnce() -> Vec<PathBuf>,
        sink: &mut dyn Sink,
    ) -> Result<Confinement> {
        let mut confinement = Confinement::new(self.sandbox.mode, own_files);
        if confinement.mode == Sandbox::Strict {
            // It comes from the user's own file alone, so any folder will do.
            confinement.reads.extend(self.resolver.config(Path::new("."), sink)?.readable.clone());
        }
        Ok(confinement)
    }

    fn compile(&mut self, recipes: Vec<(SourceSet, Recipe)>, sink: &mut dyn Sink) -> Result<()> {
        let (Some((_, first)), Some(cache)) = (recipes.first(), &self.resolver.cache) else {
            return Ok(());
        };
        let cache_size = first.config.cache_size;
        sink.emit(Event::Building(&match &recipes[..] {
            [(sources, _)] => sources.name(),
            _ => text::count(recipes.len(), "program"),
        }));
        let new_runner = || Runner::new(&self.cancel);
        let build = |runner: &mut Runner, (sources, recipe): (SourceSet, _)| {
            (sources, compile::build(recipe, cache, runner))
        };
        let results: Vec<_> = match self.jobs.min(recipes.len()) {
            1 => {
                let mut runner = new_runner();
                recipes.into_iter().map(|recipe| build(&mut runner, recipe)).collect()
            }
            jobs => Workers::start(jobs)?
                .install(|| recipes.into_par_iter().map_init(new_runner, build).collect()),
        };
        self.cancel.ensure_uncancelled()?;
        cache.shrink_to(cache_size);
        for (sources, result) in results {
            if let (Ok(built), Role::Solution) = (&result, sources.role)
                && !self.options.hides_warnings
                && !built.log().is_empty()
            {
                sink.emit(Event::CompilerWarned(&sources.path.display().to_string(), &built.log()));
            }
            self.artifacts.insert(sources, result.map(|built| Artifact::Built(Box::new(built))));
        }
        Ok(())
    }
}
