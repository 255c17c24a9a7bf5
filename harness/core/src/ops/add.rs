//! `add`: saves a case that the user brings among a problem's tests.

use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::load::contest::{self, Contents};
use crate::load::{self, Workspace, spec};
use crate::model::{Problem, SaveLocation, Saver, Silent, Sink};
use crate::store::{self, NewCase};
use cpjudge_exec::RealPath;

const LONGEST_NAME: usize = 100;

pub enum Target {
    Problem(Workspace, String),
    Solution(PathBuf),
    Folder(PathBuf),
}

pub struct Addition<'a> {
    pub target: Target,
    pub problem: Problem,
    save_location: SaveLocation,
    name: Option<&'a str>,
}

impl<'a> Addition<'a> {
    /// Refuses what it can before the user has pasted anything.
    pub fn prepare(
        target: Option<&Path>,
        name: Option<&'a str>,
        sink: &mut dyn Sink,
    ) -> Result<Self> {
        let named = contest::place(target.unwrap_or(Path::new(".")))?;
        let target = Target::named(target.map(|_| &*named))?;
        let problem = target.load(sink)?;
        let mut save_location = problem
            .tests
            .save_location
            .clone()
            .context("the problem has no folder for a new case")?;
        let real = save_location
            .folder
            .ancestors()
            .chain([Path::new(".")])
            .find_map(|it| it.real_path().ok());
        let is_inside = |root: &PathBuf| real.as_ref().is_none_or(|real| real.starts_with(root));
        ensure!(
            !problem.package.root.as_ref().is_some_and(is_inside),
            "a case is never added to a package"
        );
        let is_folder = named.is_dir() && !matches!(target, Target::Problem(..));
        if is_folder && problem.tests.cases.is_empty() {
            save_location.folder = named;
        }
        // A name may bring the problem's prefix along.
        let name = name.map(|name| name.strip_prefix(&save_location.prefix).unwrap_or(name));
        let addition = Self { target, problem, save_location, name };
        if let Some(name) = name {
            ensure!(
                name.starts_with(char::is_alphanumeric)
                    && name
                        .chars()
                        .all(|letter| letter.is_alphanumeric() || "-_.".contains(letter))
                    && name.len() <= LONGEST_NAME,
                "--name: use up to {LONGEST_NAME} letters, digits, -, _ and ., and start with a \
                 letter or a digit"
            );
            ensure!(
                cpjudge_exec::is_file_name(&format!("{name}.in")),
                "--name: this system reserves `{name}`"
            );
            ensure!(
                store::is_free(&addition.save_location, name) && !addition.has_case(name),
                "{} has a case {name} already",
                addition.save_location.folder.display()
            );
        }
        Ok(addition)
    }

    /// Returns the input's file, and the name under which `test` finds the case.
    pub fn save(&self, case: &NewCase, sink: &mut dyn Sink) -> Result<(PathBuf, Option<String>)> {
        // Another command may have taken the name by now.
        let saved = if let Some(name) = self.name {
            case.save(&self.save_location, store::numbered(name))?
        } else {
            let names = (1..u32::MAX).map(|number| format!("{}-{number}", Saver::Add.word()));
            case.save(&self.save_location, names.filter(|name| !self.has_case(name)))?
        };
        if let Some(file) = &self.problem.spec {
            match spec::read(file).and_then(|spec| spec::parse_input(&spec, case.input)) {
                Ok(Ok(_)) => {}
                Ok(Err(flaw)) => sink.warn(&format!("it breaks {}: {flaw}", file.display())),
                Err(error) => sink.warn(&format!("cannot validate it: {error:#}")),
            }
        }
        let cases = self.target.load(&mut Silent).map(|problem| problem.tests.cases);
        let found = cases.unwrap_or_default().into_iter().find(|case| case.input == saved);
        if found.is_none() {
            sink.warn(
                "`test` looks for cases in another place, so give it --tests to run this one",
            );
        }
        Ok((saved, found.map(|case| case.name)))
    }

    fn has_case(&self, name: &str) -> bool {
        let name = format!("{}{name}", self.save_location.prefix);
        self.problem.tests.cases.iter().any(|case| case.name.eq_ignore_ascii_case(&name))
    }
}

impl Target {
    fn named(name: Option<&Path>) -> Result<Self> {
        let workspace = Workspace::find();
        let Some(name) = name else {
            let is_workspace = contest::is_workspace_meant();
            ensure!(!is_workspace, "in the workspace, name the problem or the solution");
            return Self::in_folder(Path::new("."));
        };
        let id = name.to_string_lossy().into_owned();
        let is_id = !name.exists() && !id.contains('.') && !id.contains(path::is_separator);
        if let Some(workspace) = workspace.filter(|workspace| is_id || workspace.has_problem(&id)) {
            return Ok(Self::Problem(workspace, id));
        }
        ensure!(!load::is_archive(name), "cannot write into {id}; unpack it");
        let is_folder = name.metadata().context(id)?.is_dir();
        if is_folder { Self::in_folder(name) } else { Ok(Self::Solution(name.into())) }
    }

    /// Several attempts share their tests, so only the problem must be clear.
    fn in_folder(folder: &Path) -> Result<Self> {
        let is_contest = Contents::of(folder)?.nonempty(folder).is_ok_and(|it| it.is_contest);
        match contest::solution(Some(folder), &mut Silent) {
            Ok(file) => Ok(Self::Solution(file)),
            Err(error) if is_contest => Err(error),
            Err(_) => Ok(Self::Folder(folder.into())),
        }
    }

    fn load(&self, sink: &mut dyn Sink) -> Result<Problem> {
        match self {
            Self::Problem(workspace, id) => {
                Ok(workspace.problems(std::slice::from_ref(id), sink)?.remove(0)?)
            }
            Self::Solution(file) => load::around(Some(file), sink),
            Self::Folder(folder) => load::around_folder(folder, None, sink),
        }
    }
}
