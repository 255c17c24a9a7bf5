//! Turns the solutions, checkers and interactors that the user named into programs that can run.

mod access;
mod arguments;
mod cache;
mod cargo;
mod command;
mod compile;
pub mod depfile;
mod inputs;
pub mod java;
mod kit;
mod metadata;
mod recipe;
mod record;
mod shims;
mod sources;
mod template;
mod toolchain;
mod tree;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use rayon::iter::{IntoParallelIterator, ParallelIterator};

use crate::load::{self, Workspace};
use crate::model::{
    Config, Confinement, Enforcement, Entry, Event, Kit, Limits, Obstacle, Plan, Problem, Program,
    Programs, Sandbox, Settings, Sink, Solution, Verdict,
};
use crate::text;
use cache::Cache;
pub use cargo::packages as cargo_packages;
use compile::Built;
use cpjudge_exec::{self as exec, Cancel, Runner};
pub use metadata::{Dependency, Package, Target};
use recipe::Recipe;
pub use sources::configured_paths;
use toolchain::Toolchain;
pub use toolchain::language;

/// What the user asked of a build.
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub debug: bool,
    pub language: Option<String>,
    pub defines: Vec<String>,
    pub hides_warnings: bool,
}

/// Whether [`Options`] apply to a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    /// The user's choice, wherever it lies.
    Solution,
    /// A solution that the problem lists, which is built as its author meant.
    Listed,
    Tool,
}

/// Must outlive the programs that it makes: it keeps their files from being evicted.
pub struct Builder {
    options: Options,
    sandbox: Enforcement,
    jobs: usize,
    /// That of the run at hand.
    cancel: Cancel,
    configs: BTreeMap<PathBuf, Config>,
    toolchain: Toolchain,
    files: BTreeMap<Unit, Result<Runnable, Obstacle>>,
    cache: Option<Cache>,
}

/// One thing to build.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Unit {
    file: PathBuf,
    role: Role,
    kit: Option<Kit>,
}

impl Unit {
    fn plain(file: &Path, role: Role) -> Self {
        Self { file: file.into(), role, kit: None }
    }

    fn of(problem: &Problem, file: &Path, role: Role) -> Self {
        let guest = problem.package.guest_kit.as_ref().filter(|_| role != Role::Tool);
        Self { kit: problem.kit_of(file).or(guest).cloned(), ..Self::plain(file, role) }
    }

    /// Those that judge a case.
    fn tools<'a>(problem: &'a Problem, settings: &'a Settings) -> impl Iterator<Item = Self> {
        settings.checking.programs().map(|file| Self::of(problem, file, Role::Tool))
    }

    fn solution(problem: &Problem, file: &Path, is_listed: bool) -> Self {
        Self::of(problem, file, if is_listed { Role::Listed } else { Role::Solution })
    }
}

enum Runnable {
    Executable(Program),
    Built(Box<Built>),
}

impl Builder {
    pub fn new(options: Options, sandbox: Enforcement, jobs: usize) -> Self {
        let (configs, files) = (BTreeMap::new(), BTreeMap::new());
        Self {
            options,
            toolchain: Toolchain::new(sandbox.mode),
            sandbox,
            jobs,
            cancel: Cancel::default(),
            configs,
            files,
            cache: None,
        }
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

    /// Builds all that the plans need. What cannot be built stops only the entries that need it.
    pub fn entries(&mut self, plans: Vec<Plan>, sink: &mut dyn Sink) -> Result<Vec<Entry>> {
        self.build_files_of(&plans, sink)?;
        let of_solvers =
            plans.iter().filter(|it| it.refusal.is_none() && it.solution == Solution::Solver);
        let solver_names: BTreeSet<&str> =
            of_solvers.filter_map(|it| it.problem.solutions.solver.as_deref()).collect();
        let solvers = if solver_names.is_empty() {
            BTreeMap::new()
        } else {
            let root = Workspace::require()?.absolute_root()?;
            if self.sandbox.mode == Sandbox::Strict {
                sink.warn("cargo builds the workspace's solvers outside the sandbox");
            }
            cargo::solvers(&root, &solver_names, self.options.debug, &self.cancel, sink)?
        };
        let entry = |plan: Plan| {
            let programs = self.programs(&plan, &solvers).map_err(|mut obstacle| {
                if obstacle.lacks_tool && plan.listing.is_some() {
                    obstacle.verdict = Verdict::Skipped;
                }
                obstacle
            });
            let Plan { problem, solution, listing, settings, .. } = plan;
            Entry { problem, solution, listing, settings, programs }
        };
        Ok(plans.into_iter().map(entry).collect())
    }

    /// The first half of [`Self::entries`]: all but the workspace's solvers.
    pub fn build_files_of(&mut self, plans: &[Plan], sink: &mut dyn Sink) -> Result<()> {
        let mut files = Vec::new();
        let sound = plans.iter().filter(|it| it.refusal.is_none());
        for Plan { problem, solution, listing, settings, .. } in sound {
            files.extend(Unit::tools(problem, settings));
            if let Solution::File(file) = solution {
                files.push(Unit::solution(problem, file, listing.is_some()));
            }
        }
        self.build_units(files, sink)
    }

    /// Drops all that it has built and read, for a run after the files have changed.
    pub fn start_over(&mut self, cancel: &Cancel) {
        self.cancel = cancel.clone();
        self.files.clear();
        self.configs.clear();
    }

    pub fn has_failed(&self) -> bool {
        self.files.values().any(Result::is_err)
    }

    /// Builds these files side by side, for [`Self::program`] to hand out.
    pub fn build<'a>(
        &mut self,
        files: impl IntoIterator<Item = (&'a Path, Role)>,
        sink: &mut dyn Sink,
    ) -> Result<()> {
        self.build_units(files.into_iter().map(|(file, role)| Unit::plain(file, role)), sink)
    }

    /// Builds these problems' own programs side by side, for [`Self::tool_of`] to hand out.
    pub fn build_tools<'a>(
        &mut self,
        files: impl IntoIterator<Item = (&'a Problem, &'a Path)>,
        sink: &mut dyn Sink,
    ) -> Result<()> {
        self.build_units(
            files.into_iter().map(|(problem, file)| Unit::of(problem, file, Role::Tool)),
            sink,
        )
    }

    fn build_units(
        &mut self,
        units: impl IntoIterator<Item = Unit>,
        sink: &mut dyn Sink,
    ) -> Result<()> {
        let mut recipes = Vec::new();
        for unit in units.into_iter().collect::<BTreeSet<_>>() {
            if self.files.contains_key(&unit) {
                continue;
            }
            let ready = match self.recipe(&unit, sink) {
                Ok(Some(recipe)) => {
                    recipes.push((unit, recipe));
                    continue;
                }
                Ok(None) => executable(&unit.file).map(|it| Runnable::Executable(self.confine(it))),
                Err(error) => Err(error),
            };
            self.files.insert(unit, ready.map_err(Into::into));
        }
        let (Some((_, first)), Some(cache)) = (recipes.first(), &self.cache) else { return Ok(()) };
        let cancel = &self.cancel;
        let cache_size = first.config.cache_size;
        sink.emit(Event::Building(&match &recipes[..] {
            [(_, recipe)] => recipe.file.display().to_string(),
            _ => text::count(recipes.len(), "program"),
        }));
        let build =
            |runner: &mut Runner, (key, recipe)| (key, compile::build(recipe, cache, runner));
        let results: Vec<_> = match self.jobs.min(recipes.len()) {
            1 => {
                let mut runner = Runner::new(&self.cancel);
                recipes.into_iter().map(|recipe| build(&mut runner, recipe)).collect()
            }
            jobs => (rayon::ThreadPoolBuilder::new().num_threads(jobs).build()?).install(|| {
                recipes.into_par_iter().map_init(|| Runner::new(cancel), build).collect()
            }),
        };
        self.cancel.ensure_uncancelled()?;
        cache.shrink_to(cache_size);
        for (unit, result) in results {
            if let (Ok(built), Role::Solution) = (&result, unit.role)
                && !self.options.hides_warnings
                && !built.log().is_empty()
            {
                sink.emit(Event::CompilerWarned(&unit.file.display().to_string(), &built.log()));
            }
            self.files.insert(unit, result.map(|built| Runnable::Built(Box::new(built))));
        }
        Ok(())
    }

    /// A file that has been built, set up for these limits.
    pub fn program(&self, file: &Path, role: Role, limits: &Limits) -> Result<Program, Obstacle> {
        self.runnable(&Unit::plain(file, role), limits)
    }

    fn runnable(&self, unit: &Unit, limits: &Limits) -> Result<Program, Obstacle> {
        match self.files.get(unit) {
            Some(Ok(Runnable::Executable(program))) => Ok(program.clone()),
            Some(Ok(Runnable::Built(built))) => Ok(built.program(limits)?),
            Some(Err(obstacle)) => Err(obstacle.clone()),
            None => Err(anyhow!("{} has not been built", unit.file.display()).into()),
        }
    }

    /// A program of the judges' own. If it does not compile, that is not the solution's fault.
    pub fn tool(&self, file: &Path, what: &str, limits: &Limits) -> Result<Program, Obstacle> {
        self.tool_of(&Problem::default(), file, what, limits)
    }

    pub fn tool_of(
        &self,
        problem: &Problem,
        file: &Path,
        what: &str,
        limits: &Limits,
    ) -> Result<Program, Obstacle> {
        self.runnable(&Unit::of(problem, file, Role::Tool), limits).map_err(|obstacle| Obstacle {
            verdict: Verdict::JudgeError,
            message: format!("the {what} cannot be used: {}", obstacle.message),
            ..obstacle
        })
    }

    fn programs(
        &self,
        Plan { problem, solution, listing, settings, refusal }: &Plan,
        solvers: &BTreeMap<String, Result<Program, Obstacle>>,
    ) -> Result<Programs, Obstacle> {
        if let Some(refusal) = refusal {
            return Err(Obstacle::judge_error(refusal));
        }
        let tool =
            |file: &PathBuf, what| self.tool_of(problem, file, what, &settings.checker_limits());
        let programs = Programs {
            probe: std::sync::Arc::default(),
            checkers: (settings.checking.checkers.iter().map(|file| tool(file, "checker")))
                .collect::<Result<_, _>>()?,
            interactor: settings
                .checking
                .interactor
                .as_ref()
                .map(|file| tool(file, "interactor"))
                .transpose()?,
            solution: match solution {
                Solution::Solver => {
                    let solver =
                        problem.solutions.solver.as_ref().and_then(|name| solvers.get(name));
                    self.confine(solver.context("the problem has no solver")?.clone()?)
                }
                Solution::File(file) => {
                    let unit = Unit::solution(problem, file, listing.is_some());
                    self.runnable(&unit, &settings.limits(0))?
                }
                Solution::Command(line) => command::program(line, settings, self.sandbox.mode)?,
            },
        };
        if self.sandbox.mode == Sandbox::Strict {
            // A source may be a link to an answer, and be copied into its build.
            let source = if let Solution::File(file) = solution { Some(file) } else { None };
            let granted = programs.solution.confinement.reads.iter().chain(source);
            access::ensure_answers_hidden(problem, granted)?;
        }
        Ok(programs)
    }

    /// A program that needs no building.
    fn confine(&self, program: Program) -> Program {
        let reads = || [vec![program.path.clone()], access::interpreter_of(&program.path)].concat();
        let confinement = Confinement::new(self.sandbox.mode, reads);
        program.confined(confinement)
    }

    /// `None` for a file in no language that we know.
    fn recipe(
        &mut self,
        Unit { file, role, kit }: &Unit,
        sink: &mut dyn Sink,
    ) -> Result<Option<Recipe>> {
        let is_packaged = kit.as_ref().is_some_and(|kit| !kit.is_open);
        let name = file.display();
        let metadata = file.metadata().with_context(|| name.to_string())?;
        ensure!(metadata.is_file() || is_packaged, "{name}: not a file");
        // An empty script would accept everything.
        ensure!(
            *role != Role::Tool || metadata.is_dir() || metadata.len() > 0,
            "{name}: it is empty"
        );
        if exec::is_native_program(file) && !is_packaged {
            return Ok(None);
        }
        // A package has no say in how things are built here.
        let folder = if is_packaged { Path::new(".") } else { load::folder_of(file) };
        if !self.configs.contains_key(folder) {
            let config = load::config::for_folder(folder, sink)?;
            if config.sandbox == Sandbox::Strict && self.sandbox.mode != Sandbox::Strict {
                sink.warn(&format!(
                    "a cpjudge.toml asks for the strict sandbox for {name}; give --sandbox strict"
                ));
            }
            self.configs.insert(folder.into(), config);
        }
        let options = if *role == Role::Solution { &self.options } else { &Options::default() };
        let cache = match &mut self.cache {
            Some(cache) => cache,
            unopened => unopened.insert(Cache::open(sink)?),
        };
        Recipe::new(file, kit.as_ref(), &self.configs[folder], options, &mut self.toolchain, cache)
    }
}

fn executable(file: &Path) -> Result<Program> {
    ensure!(!exec::is_on_noexec_mount(file), "{}: it is on a `noexec` mount", file.display());
    ensure!(
        exec::is_executable(file),
        "{}: not executable, and in no known language; use chmod +x, --language or --command, or \
         add the language to cpjudge.toml",
        file.display()
    );
    Ok(Program::new(path::absolute(file)?))
}
