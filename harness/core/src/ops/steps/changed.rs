//! `--changed`: which problems a change can affect. When in doubt, all.

use std::cell::OnceCell;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use walkdir::WalkDir;

use crate::build::{self, Package, Surroundings};
use crate::load::{self, Workspace, git, mentions};
use crate::model::{Event, Layer, Loaded, Problem, Role, Silent, Sink, Solution, SourceSet};
use crate::text::count;
use cpjudge_exec::RealPath;

/// The kinds of Cargo target that are no part of a solver.
const NOT_BUILT: &[&str] = &["test", "bench", "example"];
/// The settings that may lie in a folder round a problem, besides those that the problem names.
const OUTER_SETTINGS: &[&str] = &["metadata.json", "contest.yaml"];
/// How the names of what compilers, editors and file managers leave in a package end.
const LEAVINGS: &[&str] = &["__pycache__", ".pyc", ".o", ".class", ".DS_Store", ".swp", "~"];

#[derive(Clone)]
pub struct Changed {
    /// The git revision since which changes count.
    pub revision: String,
    /// The files that this run will replace, which are no change.
    pub reports: Vec<PathBuf>,
}

/// The places that one problem and its solutions are made of, as absolute paths.
struct ProblemFiles<'a> {
    problem: &'a Problem,
    /// Its own folders or archive.
    homes: Vec<PathBuf>,
    /// Its cases, what its links lead to, the folders of its programs, which may include what lies
    /// beside them, and the folders that those programs name.
    sources: Vec<PathBuf>,
    /// Whether it has a fault or lacks a file, so that what it is made of is not known.
    is_broken: bool,
    /// A command may run anything, also what git does not see.
    has_command: bool,
}

/// What a changed file affects, besides the problems that read it.
enum Effect {
    Readers,
    Solvers(Vec<String>),
    Everything,
}

struct Layout {
    repository: PathBuf,
    /// The workspace, or else the repository.
    root: PathBuf,
    crates: OnceCell<Vec<Package>>,
}

impl Changed {
    /// Keeps the affected problems.
    pub fn keep(
        &self,
        problems: &mut Vec<Loaded>,
        flags: &Layer,
        solutions: &[Solution],
        sink: &mut dyn Sink,
    ) -> Result<()> {
        let Self { revision, reports } = self;
        sink.emit(Event::Narrowed);
        let git::Changes { repository, mut files, ignored } =
            git::changes_since(revision).context("--changed")?;
        let root = Workspace::find()
            .map_or(Ok(repository.clone()), |workspace| workspace.absolute_root())?;
        let layout = Layout { repository: repository.clone(), root, crates: OnceCell::new() };
        let reports: Vec<PathBuf> = reports.iter().flat_map(|path| path.real_path()).collect();
        let problem_files: Vec<ProblemFiles> = problems
            .iter()
            .map(|loaded| ProblemFiles::new(loaded, flags, solutions, &layout))
            .collect();
        // The docs may hold an example that is being judged.
        let docs = layout.root.join("docs");
        let has_examples = problem_files
            .iter()
            .flat_map(ProblemFiles::places)
            .any(|place| place.starts_with(&docs));
        files.retain(|file| {
            let may_matter = has_examples && file.starts_with(&docs);
            !reports.contains(file) && (may_matter || !layout.is_documentation(file))
        });

        let mut solvers = Vec::new();
        for file in &files {
            match layout.effect(file, &problem_files) {
                Effect::Readers => {}
                Effect::Solvers(names) => solvers.extend(names),
                Effect::Everything => {
                    let file = file.strip_prefix(&repository).unwrap_or(file).display();
                    sink.note(&format!("{file} has changed, which can affect every problem"));
                    return Ok(());
                }
            }
        }
        // Each format has settings of its own, under many names.
        let has_ignored_part = |root: &PathBuf| {
            let mut inside = ignored.range(root.clone()..).take_while(|it| it.starts_with(root));
            inside.any(|path| !reports.contains(path) && !is_leaving(path))
        };
        let is_affected = |own_files: &ProblemFiles| {
            let package = &own_files.problem.package;
            own_files.problem.solutions.solver.as_ref().is_some_and(|name| solvers.contains(name))
                || own_files.has_command
                || (own_files.is_broken && !files.is_empty())
                || package.root.iter().chain(&package.lender).any(has_ignored_part)
                || own_files.places().any(|place| {
                    // Git cannot tell what has happened to these.
                    !place.starts_with(&repository)
                        || place.ancestors().any(|path| ignored.contains(path))
                        || files
                            .range(place.clone()..)
                            .next()
                            .is_some_and(|changed| changed.starts_with(place))
                })
        };
        let affected: Vec<bool> = problem_files.iter().map(is_affected).collect();
        let mut affected = affected.into_iter();
        problems.retain(|_| affected.next() == Some(true));
        sink.note(&match problems.len() {
            0 => format!("no problem is affected by a change since {revision}"),
            number => format!("changes since {revision} affect {}", count(number, "problem")),
        });
        Ok(())
    }
}

impl<'a> ProblemFiles<'a> {
    fn new(loaded: &'a Loaded, flags: &Layer, solutions: &[Solution], layout: &Layout) -> Self {
        let problem = Problem::known(loaded);
        let root = &layout.root;
        let own = ["problems", "fixtures"].map(|tree| root.join(tree).join(&problem.id));
        let own: Vec<PathBuf> =
            own.into_iter().filter(|_| problem.solutions.solver.is_some()).collect();
        let named = problem.selector.iter().skip(usize::from(!own.is_empty())).map(PathBuf::from);
        let found = own.iter().cloned().chain(named).flat_map(|path| path.real_path());
        let homes: Vec<PathBuf> = found.chain(own.iter().cloned()).collect();

        let settings = flags.over(&problem.declared);
        let tools = [&settings.checker, &settings.interactor, &problem.spec];
        let tools = tools.into_iter().flatten().chain(&problem.solutions.references);
        let tools = tools.chain(&settings.grader);
        let mut programs: Vec<&Path> = tools.map(|path| &**path).collect();
        let (mut sources, mut has_command) = (Vec::new(), false);
        for solution in
            problem.solutions.listings.iter().map(|listing| &listing.solution).chain(solutions)
        {
            match solution {
                Solution::File(file) => programs.push(file),
                Solution::Command(_) => has_command = true,
                Solution::Solver => {}
            }
        }
        let mut is_broken = loaded.is_err()
            || problem.tests.cases.is_empty()
            || programs.iter().any(|path| !path.exists());
        let entries = homes.iter().flat_map(WalkDir::new).flatten();
        for link in entries.filter(|entry| entry.file_type().is_symlink()) {
            match link.path().real_path() {
                Ok(target) => sources.push(target),
                Err(_) => is_broken = true,
            }
        }
        let mut programs: Vec<PathBuf> = programs.into_iter().flat_map(Path::real_path).collect();
        sources.extend(programs.iter().filter_map(|file| Some(file.parent()?.to_owned())));
        programs.extend(
            problem.solutions.solver.iter().flat_map(|name| layout.source_folders_of(name)),
        );
        let folders: BTreeSet<&Path> = programs.iter().map(|path| load::folder_of(path)).collect();
        let configs =
            folders.into_iter().flat_map(|folder| load::config::for_folder(folder, &mut Silent));
        let configs: Vec<_> = configs.collect();
        // The user's own belongs to the machine, as the compilers do.
        let own_config = cpjudge_exec::config_folder();
        let settings_files = configs.iter().flat_map(|config| &config.files);
        let settings_files = settings_files.filter(|file| file.parent() != own_config.as_deref());
        sources.extend(settings_files.flat_map(|file| file.real_path()));
        let configured = configs.iter().flat_map(build::configured_paths);
        let configured: BTreeSet<PathBuf> = configured.flat_map(|path| path.real_path()).collect();
        // Each counts by itself, since git may ignore it, or it may lie outside the repository.
        let libraries: Vec<_> = configured.iter().filter(|path| path.is_dir()).cloned().collect();
        sources.extend(files_read_by(&programs, problem, &libraries));
        let configured = configured.into_iter().filter(|path| path.starts_with(&layout.repository));
        let (searched, named): (Vec<_>, Vec<_>) = configured.partition(|path| path.is_dir());
        programs.extend(named);
        sources.extend(mentions::folders_used_by(&programs, &searched, &layout.repository));
        // A header may have been deleted from one. In those round the problem, that affects all.
        sources.extend(
            searched
                .into_iter()
                .filter(|searched| !homes.iter().any(|home| home.starts_with(searched))),
        );
        let data =
            problem.tests.cases.iter().flat_map(|case| [Some(&*case.input), case.answer.file()]);
        sources.extend(data.flatten().flat_map(Path::real_path));
        // What was unpacked or generated comes from the problem's home, or from one such file.
        let packed = problem.tests.unpacked.iter().map(|unpacked| &unpacked.archive);
        let files = packed.chain([&problem.tests.place]).chain(&problem.manifest);
        let files = files.chain(&problem.lending_file);
        sources.extend(problem.package.lender.clone());
        sources.extend(files.filter(|file| file.is_file()).flat_map(|file| file.real_path()));
        let place = problem.tests.place.real_path();
        let round = homes.iter().chain(&programs).chain(&place).flat_map(|path| path.ancestors());
        let round: BTreeSet<&Path> =
            round.filter(|it| it.starts_with(&layout.repository)).collect();
        let outer = round.iter().flat_map(|it| OUTER_SETTINGS.iter().map(|name| it.join(name)));
        sources.extend(outer.filter(|file| file.is_file()));
        if let Some(unpacked) = &problem.tests.unpacked {
            let folder = unpacked.folder.path().real_path().unwrap_or_default();
            sources.retain(|source| !source.starts_with(&folder));
        }
        Self { problem, homes, sources, is_broken, has_command }
    }

    fn places(&self) -> impl Iterator<Item = &PathBuf> {
        self.homes.iter().chain(&self.sources)
    }
}

/// By these programs and by those of the package, as they are built or as they run.
fn files_read_by(programs: &[PathBuf], problem: &Problem, libraries: &[PathBuf]) -> Vec<PathBuf> {
    let graders = programs.iter().filter_map(|file| {
        build::with_found_grader(&SourceSet::file(file, Role::Solution), &mut Silent)
    });
    let package = &problem.package;
    let sets = package.programs.values().chain(&package.solution_template).cloned().chain(graders);
    let parts = sets.flat_map(|set| {
        [set.path].into_iter().chain(set.extra_files).chain(set.overlays.into_values())
    });
    let parts: BTreeSet<PathBuf> = parts.flat_map(|part| part.real_path()).collect();
    let parts = parts.iter().flat_map(WalkDir::new).flatten().map(walkdir::DirEntry::into_path);
    let parts = parts.filter(|file| !file.iter().any(|name| name == "__pycache__"));
    let mut all: Vec<PathBuf> = programs.iter().cloned().chain(parts).collect();
    let mut searched = libraries.to_vec();
    for found in surroundings(&all) {
        all.extend(found.files);
        searched.extend(found.searched);
    }
    let named = mentions::places(&all, &searched, mentions::Quotes::All).into_iter();
    let of_projects = programs.iter().flat_map(|file| build::project_files(file));
    let files = named.chain(of_projects).flat_map(|file| file.real_path());
    files.filter(|file| file.is_file() && !build::is_system_file(file)).collect()
}

/// Once for each folder and kind of file.
fn surroundings(files: &[PathBuf]) -> Vec<Surroundings> {
    let mut seen = BTreeSet::new();
    let kinds = files.iter().filter(|file| file.is_file());
    let kinds = kinds.filter(|file| seen.insert((file.parent(), file.extension())));
    let of_file = |file: &PathBuf| {
        let config = load::config::for_folder(load::folder_of(file), &mut Silent).ok()?;
        Some(Surroundings::of(file, build::language(file, None, &config).ok()??))
    };
    kinds.filter_map(of_file).collect()
}

fn is_leaving(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    LEAVINGS.iter().any(|end| name.ends_with(end)) || cpjudge_exec::is_native_program(path)
}

impl Layout {
    fn parts<'a>(&self, file: &'a Path) -> Vec<&'a str> {
        let inside = file.strip_prefix(&self.root).into_iter().flatten();
        inside.map(|part| part.to_str().unwrap_or_default()).collect()
    }

    fn is_documentation(&self, file: &Path) -> bool {
        let is_markdown = file.extension().is_some_and(|extension| extension == "md");
        match self.parts(file)[..] {
            ["docs", _, ..] | ["LICENSE"] => true,
            [_] | ["problems", _, _] => is_markdown,
            _ => false,
        }
    }

    fn effect(&self, file: &Path, problem_files: &[ProblemFiles]) -> Effect {
        // Cargo merges the features of all members, so any manifest can change any solver.
        if file.ends_with("cpjudge.toml") || file.ends_with("Cargo.toml") {
            return Effect::Everything;
        }
        // A folder of tests may take its settings from a `problem.toml` round it.
        let is_workspace =
            problem_files.iter().all(|own_files| own_files.problem.solutions.solver.is_some());
        let is_problem =
            |id| is_workspace && self.root.join("problems").join(id).join("problem.toml").is_file();
        let mut homes = problem_files.iter().flat_map(|own_files| &own_files.homes);
        match self.parts(file)[..] {
            ["problems" | "fixtures", id, _, ..] if is_problem(id) => Effect::Readers,
            ["solvers", folder, _, ..] => self.effect_of_crate(folder),
            _ if homes.any(|home| file.starts_with(home)) => Effect::Readers,
            _ => Effect::Everything,
        }
    }

    /// If cargo cannot read the workspace there are none, so that a change to one affects all.
    fn crates(&self) -> &[Package] {
        self.crates.get_or_init(|| build::cargo_packages(&self.root).unwrap_or_default())
    }

    fn is_shared(&self, own: &Package) -> bool {
        self.crates()
            .iter()
            .flat_map(|package| &package.dependencies)
            .any(|dependency| dependency.name == own.name)
    }

    /// Those of the solver, and of every library.
    fn source_folders_of(&self, solver: &str) -> Vec<PathBuf> {
        let is_used = |package: &&Package| {
            self.is_shared(package) || package.targets.iter().any(|target| target.name == solver)
        };
        let targets = self.crates().iter().filter(is_used).flat_map(|package| &package.targets);
        let built = targets.filter(|target| !NOT_BUILT.iter().any(|kind| target.is(kind)));
        built.filter_map(|target| Some(target.src_path.parent()?.to_owned())).collect()
    }

    fn effect_of_crate(&self, folder: &str) -> Effect {
        let manifest = self.root.join("solvers").join(folder).join("Cargo.toml");
        match self.crates().iter().find(|package| package.manifest_path == manifest) {
            Some(own) if !self.is_shared(own) => {
                Effect::Solvers(own.targets.iter().map(|target| target.name.clone()).collect())
            }
            _ => Effect::Everything,
        }
    }
}
