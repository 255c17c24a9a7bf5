//! Builds source sets side by side, and hands out their programs.

use std::collections::{BTreeMap, BTreeSet};
use std::env;
use std::path::{self, Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, ensure};
use rayon::iter::{IntoParallelIterator, ParallelIterator};

use super::compile::{self, Built};
use super::preamble::job::{Jobs, Order};
use super::recipe::{Options, Recipe};
use super::resolve::Resolver;
use super::test_cache::TestCache;
use super::warm::WarmHosts;
use super::{access, dependencies, preamble};
use crate::load::{course, fingerprint, folder_of, outside_files};
use crate::model::{
    Confinement, Enforcement, Event, Language, Limits, Program, Role, Sandbox, SetupError, Sink,
    SourceSet,
};
use crate::workers::Workers;
use crate::{locate, text};
use cpjudge_exec::{self as exec, Cancel, Runner};

/// Must outlive the programs and tests that it hands out: it keeps their files from being evicted.
pub struct Builder {
    options: Options,
    sandbox: Enforcement,
    jobs: usize,
    /// That of the run at hand.
    cancel: Cancel,
    resolver: Resolver,
    artifacts: BTreeMap<SourceSet, Result<Artifact, SetupError>>,
    test_cache: Option<Arc<TestCache>>,
    warm_hosts: Option<WarmHosts>,
    background: Jobs,
}

enum Artifact {
    Executable(Program),
    Built(Box<Built>),
}

impl Builder {
    pub fn new(options: Options, sandbox: Enforcement, jobs: usize) -> Self {
        let (resolver, artifacts) = (Resolver::new(sandbox.mode), BTreeMap::new());
        Self {
            options,
            sandbox,
            jobs,
            cancel: Cancel::default(),
            resolver,
            artifacts,
            test_cache: None,
            warm_hosts: None,
            background: Jobs::default(),
        }
    }

    /// Its programs then say how they can run in an interpreter that is kept started.
    pub fn for_search(self) -> Self {
        Self { warm_hosts: Some(WarmHosts::default()), ..self }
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
        self.test_cache = None;
        self.resolver.configs.clear();
        self.background.hold_back();
    }

    /// Ends a run, so that preambles can be precompiled until the next. Dropping it does the same.
    pub fn rest(&mut self) {
        self.background.start();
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
            Some(Ok(Artifact::Built(built))) => {
                let mut program = built.program(limits)?;
                if let (Some(hosts), Some(cache)) = (&self.warm_hosts, &self.resolver.cache) {
                    program.warm_start =
                        hosts.start_for(&program, &built.recipe, cache, &self.cancel);
                }
                Ok(program)
            }
            Some(Err(error)) => Err(locate::with_errors(error.clone(), &sources.path)),
            None => Err(anyhow!("{} has not been built", sources.path.display()).into()),
        }
    }

    /// Tells the program from any other: by its files, those that it names, its compiler, its
    /// runtime and their flags.
    pub fn key(&self, sources: &SourceSet) -> String {
        let mut code = fingerprint::Code::default();
        if let Some(Ok(Artifact::Built(built))) = self.artifacts.get(sources) {
            code.add_words(&[built.recipe.key(&[], &built.recipe.identity())]);
            for (name, text) in &built.recipe.sources.files {
                code.add_words(&outside_files::named_in(name, text));
            }
        }
        self.digest(sources, &mut code);
        code.finish()
    }

    pub fn test_cache(&mut self, sink: &mut dyn Sink) -> Result<Arc<TestCache>> {
        let limit = self.resolver.config(Path::new("."), sink)?.cache_size;
        Ok(Arc::clone(match &mut self.test_cache {
            Some(cache) => cache,
            unopened => unopened.insert(Arc::new(TestCache::open(limit, sink)?)),
        }))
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
        if let Some((variable, value)) = course::built_in(file)? {
            let own = env::current_exe().context("cannot find cpjudge's own file")?;
            let confinement = self.confinement(|| vec![own.clone()], sink)?;
            let env = vec![(variable.into(), value.into())];
            return Ok(Program { env, ..Program::new(own).confined(confinement) });
        }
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
        self.background.let_work();
        preamble::make_shared(recipes.iter().map(|it| &it.1), self.jobs, cache, &self.cancel);
        let new_runner = || Runner::new(&self.cancel);
        let build = |runner: &mut Runner, (sources, recipe): (SourceSet, _)| {
            // The other programs are seldom edited.
            let (is_edited, mut order) = (sources.role == Role::Solution, None);
            let built = compile::build(recipe, cache, runner, &mut |preamble, recipe| {
                order = Order::new(preamble, recipe, &self.options).filter(|_| is_edited);
            });
            (sources, built, order)
        };
        let results: Vec<_> = match self.jobs.min(recipes.len()) {
            1 => {
                let mut runner = new_runner();
                recipes.into_iter().map(|recipe| build(&mut runner, recipe)).collect()
            }
            jobs => Workers::start(jobs)?
                .install(|| recipes.into_par_iter().map_init(new_runner, build).collect()),
        };
        self.background.hold_back();
        self.cancel.ensure_uncancelled()?;
        cache.shrink_to(cache_size);
        for (sources, result, order) in results {
            self.background.add(order);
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
