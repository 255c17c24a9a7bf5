//! Turns plans into entries. No other file here knows of problems or their settings.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};
use cpjudge_exec::RealPath;

use super::builder::Builder;
use super::{access, cargo, command, debug, dependencies, gather, inputs, resolve};
use crate::load::{self, Workspace, fingerprint, mentions};
use crate::model::{
    Entry, Listing, Plan, Problem, Program, Programs, Role, Sandbox, Settings, SetupCause,
    SetupError, Sink, Solution, SourceSet,
};
use crate::{locate, shell};

/// Builds all that the plans need. What cannot be built stops only the entries that need it.
pub fn entries(builder: &mut Builder, plans: Vec<Plan>, sink: &mut dyn Sink) -> Result<Vec<Entry>> {
    builder.build(source_sets(&plans), sink)?;
    let solvers = build_solvers(builder, &plans, sink)?;
    let entry = |plan: Plan| {
        let programs = programs(builder, &plan, &solvers, sink).map_err(|mut error| {
            if error.cause == SetupCause::MissingToolchain && plan.listing.is_some() {
                error.cause = SetupCause::Skipped;
            }
            error
        });
        let Plan { problem, solution, listing, settings, .. } = plan;
        Entry { problem, solution, listing, settings, programs }
    };
    let entries: Vec<Entry> = plans.into_iter().map(entry).collect();
    warn_of_outdated_headers(&entries, sink);
    warn_of_outdated_commands(&entries, sink);
    let is_command = |entry: &Entry| matches!(entry.solution, Solution::Command(_));
    if entries.iter().any(|entry| is_command(entry) && entry.settings.resources.debug) {
        sink.warn("--debug adds no checks to a --command; give the source, or build it with them");
    }
    Ok(entries)
}

fn warn_of_outdated_headers(entries: &[Entry], sink: &mut dyn Sink) {
    let built = entries.iter().filter(|entry| entry.programs.is_ok());
    let files: BTreeSet<_> = built.filter_map(|entry| entry.solution.file()).collect();
    let outdated = files.into_iter().flat_map(inputs::outdated_precompiled_headers);
    for file in outdated.flat_map(|file| file.real_path()).collect::<BTreeSet<_>>() {
        let file = file.display();
        sink.warn(&format!(
            "{file} is out of date, but GCC may use it; delete it or make it again"
        ));
    }
}

fn warn_of_outdated_commands(entries: &[Entry], sink: &mut dyn Sink) {
    let words = entries.iter().filter_map(|entry| match &entry.solution {
        Solution::Command(line) => shell::words(line),
        _ => None,
    });
    let mut words: BTreeSet<PathBuf> = words.flatten().map(PathBuf::from).collect();
    let files = entries.iter().filter_map(|entry| entry.solution.file());
    let files: BTreeSet<&Path> = files.chain(words.iter().map(PathBuf::as_path)).collect();
    let in_scripts = files.iter().copied().flat_map(mentions::named_in_shell_script);
    // The resolver tells of native programs, but not of what an interpreter runs.
    let interpreted = files.iter().filter(|file| !cpjudge_exec::is_native_program(file));
    let further: Vec<_> = in_scripts.chain(interpreted.map(PathBuf::from)).collect();
    words.extend(further);
    // `java` is given a class without its extension, and its folder as a word of its own.
    let folders = words
        .iter()
        .filter(|word| word.is_dir() && *word != Path::new("."))
        .cloned()
        .chain([PathBuf::new()]);
    let classes = folders.flat_map(|folder| {
        let path = |word: &PathBuf| word.to_string_lossy().replace('.', "/") + ".class";
        words.iter().map(move |word| folder.join(path(word)))
    });
    let homes: BTreeSet<_> =
        classes.filter(|it| it.is_file()).map(|it| load::folder_of(&it).to_owned()).collect();
    for home in homes {
        // A class that is used needs those beside it.
        let mut classes = load::entries(&home)
            .map(|(_, file)| file)
            .filter(|it| it.extension() == Some("class".as_ref()));
        classes
            .any(|class| resolve::warn_if_outdated(&class, &load::sources_of(&class, false), sink));
    }
    for file in words {
        resolve::warn_if_outdated(&file, &load::sources_of(&file, true), sink);
    }
}

/// All that the plans need built, but for the workspace's solvers.
pub fn source_sets(plans: &[Plan]) -> impl Iterator<Item = SourceSet> {
    let sound = plans.iter().filter(|plan| plan.refusal.is_none());
    sound.flat_map(|plan| {
        sets_of(&plan.problem, &plan.settings, &plan.solution, plan.listing.as_ref())
    })
}

/// A digest of the code of each entry's programs, which is the same in any checkout. `None` for an
/// entry that cannot run.
pub fn code_digests(builder: &Builder, entries: &[Entry]) -> Vec<Option<String>> {
    let mut code = fingerprint::Code::default();
    let digest = |Entry { problem, solution, listing, settings, programs }: &Entry| {
        let program = &programs.as_ref().ok()?.solution;
        match solution {
            Solution::File(_) => {}
            Solution::Solver => code.add(None, cargo::sources_of(&program.path)),
            Solution::Command(line) => dependencies::digest_command(line, &mut code),
        }
        for sources in sets_of(problem, settings, solution, listing.as_ref()) {
            builder.digest(&sources, &mut code)?;
        }
        Some(code.finish())
    };
    entries.iter().map(digest).collect()
}

fn sets_of(
    problem: &Problem,
    settings: &Settings,
    solution: &Solution,
    listing: Option<&Listing>,
) -> Vec<SourceSet> {
    let files = settings.checking.programs().map(|file| (&**file, Role::Tool));
    let files = files.chain(problem.package.group_grader.as_deref().map(|file| (file, Role::Tool)));
    let files = files.chain(solution.file().map(|file| (file, role_of(listing))));
    files.map(|(file, role)| problem.package.sources(file, role)).collect()
}

impl Builder {
    /// What the solution that has been built from `sources` finds in its working folder.
    pub fn data_files(&self, sources: &SourceSet) -> Result<Arc<gather::Files>> {
        gather::data_files(sources, self.language_of(sources)).map(Arc::new)
    }
}

/// The JVM skips an `assert` unless it is told otherwise, and a tool would then reject nothing.
pub fn with_assertions(mut program: Program) -> Program {
    if program.path.file_stem().is_some_and(|name| name == "java") {
        program.args.insert(0, "-ea".into());
    }
    program
}

fn role_of(listing: Option<&Listing>) -> Role {
    if listing.is_some() { Role::Listed } else { Role::Solution }
}

fn build_solvers(
    builder: &Builder,
    plans: &[Plan],
    sink: &mut dyn Sink,
) -> Result<cargo::Binaries> {
    let of_solvers =
        plans.iter().filter(|plan| plan.refusal.is_none() && plan.solution == Solution::Solver);
    let names: BTreeSet<&str> =
        of_solvers.filter_map(|plan| plan.problem.solutions.solver.as_deref()).collect();
    if names.is_empty() {
        return Ok(BTreeMap::new());
    }
    let root = Workspace::require()?.absolute_root()?;
    if builder.sandbox().mode == Sandbox::Strict {
        sink.warn("cargo builds the workspace's solvers outside the sandbox");
    }
    cargo::solvers(&root, &names, builder.options().debug, builder.cancel(), sink)
}

fn located(error: SetupError, solver: &str) -> SetupError {
    match Workspace::find() {
        Some(workspace) => locate::with_errors(error, &workspace.source_of(solver)),
        None => error,
    }
}

fn programs(
    builder: &mut Builder,
    Plan { problem, solution, listing, settings, refusal }: &Plan,
    solvers: &cargo::Binaries,
    sink: &mut dyn Sink,
) -> Result<Programs, SetupError> {
    if let Some(refusal) = refusal {
        return Err(SetupError::judge_error(refusal));
    }
    let tool = |file: &PathBuf, name| {
        let sources = problem.package.sources(file, Role::Tool);
        let program = builder.program(&sources, &settings.checker_limits());
        let program = program.map_err(|error| match file.try_exists() {
            Ok(false) => {
                let file = problem.shown(file);
                SetupError::judge_error(format!("the {name} is missing: there is no file {file}"))
            }
            _ => error.of_tool(name),
        })?;
        Ok::<_, SetupError>(if settings.checking.is_official {
            program
        } else {
            with_assertions(program)
        })
    };
    let checker = |file| tool(file, "checker");
    let sources = solution.file().map(|it| problem.package.sources(it, role_of(listing.as_ref())));
    let mut programs = Programs {
        data_files: Arc::default(),
        probe: Arc::default(),
        debug_build: sources.clone().and_then(|it| debug::deferred(builder, it, settings)),
        checkers: settings.checking.checkers.iter().map(checker).collect::<Result<_, _>>()?,
        interactor: settings
            .checking
            .interactor
            .as_ref()
            .map(|file| tool(file, "interactor"))
            .transpose()?,
        group_grader: (problem.package.group_grader.as_ref())
            .map(|file| tool(file, "grader"))
            .transpose()?,
        solution: match solution {
            Solution::Solver => {
                let named = problem.solutions.solver.as_ref();
                let solver = named.and_then(|name| solvers.get_key_value(name));
                let (name, binary) = solver.context("the problem has no solver")?;
                builder.executable(&binary.clone().map_err(|error| located(error, name))?, sink)?
            }
            Solution::File(file) => {
                let sources = problem.package.sources(file, role_of(listing.as_ref()));
                builder.program(&sources, &settings.limits(0))?
            }
            Solution::Command(line) => {
                if problem.package.solution_template.as_ref().is_some_and(|it| it.grader.is_some())
                {
                    sink.warn("a command runs as it is, so the grader is not added");
                }
                let io_files =
                    settings.streams.input_file.iter().chain(&settings.streams.output_file);
                command::program(line, &io_files.map(|name| &*name.0).collect::<Vec<_>>())?
                    .confined(builder.confinement(|| command::files_named(line), sink)?)
            }
        },
    };
    if let Some(sources) = &sources {
        programs.data_files = builder.data_files(sources)?;
    }
    if builder.sandbox().mode == Sandbox::Strict {
        // A source may be a link to an answer, and be copied into its build.
        let granted = programs.solution.confinement.reads.iter().map(PathBuf::as_path);
        let answers = problem.tests.cases.iter().filter_map(|case| case.answer.file());
        access::ensure_hidden(answers, granted.chain(solution.file()))?;
    }
    Ok(programs)
}
