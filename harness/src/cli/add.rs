//! `cpjudge add`.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use crate::report::{Terminal, practice};
use cpjudge_core::load::{self, Unheard, Workspace, spec};
use cpjudge_core::model::{Problem, Shelf, Sink};
use cpjudge_core::practice::case;
use cpjudge_core::store::NewCase;
use cpjudge_exec as exec;

const EXAMPLES: &str = "Examples:
  cpjudge add a.cpp                                       paste an input, then its answer
  cpjudge add maze --name ring --input in --answer ans    copy two files
  echo 1 2 | cpjudge add a.cpp --answer <(echo 3)         in a script";

/// Add a case to a problem's tests, by pasting it or from files
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Your solution, a problem of the workspace, or a folder [default: the current folder]
    #[arg(value_name = "FILE|PROBLEM")]
    target: Option<PathBuf>,
    /// The case's name [default: the first that is free of case-1, case-2, ...]
    #[arg(long)]
    name: Option<String>,
    /// The input, or - for stdin [default: stdin]
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,
    /// The answer, or - for stdin [default: asked for at a terminal, and otherwise none]
    #[arg(long, value_name = "FILE")]
    answer: Option<PathBuf>,
}

enum Target<'a> {
    Problem(Workspace, String),
    Solution(&'a Path),
    Folder(&'a Path),
}

pub fn run(args: &Args, terminal: &mut Terminal) -> Result<u8> {
    let target = Target::named(args.target.as_deref())?;
    let problem = target.load(terminal)?;
    let shelf = target.shelf(&problem)?;
    // A name may bring the problem's prefix along.
    let name = args.name.as_deref().map(|it| it.strip_prefix(&shelf.prefix).unwrap_or(it));
    name.map_or(Ok(()), |name| case::check_name(&problem, &shelf, name))?;
    let (input, answer) = args.texts(&problem, terminal)?;
    let new = NewCase { input: &input, answer: answer.as_deref() };
    let saved = case::save(&new, &problem, &shelf, name)?;

    if let Some(file) = &problem.spec {
        match spec::read(file).and_then(|spec| spec::parse_input(&spec, &input)) {
            Ok(Ok(_)) => {}
            Ok(Err(flaw)) => terminal.warn(&format!("it breaks {}: {flaw}", file.display())),
            Err(error) => terminal.warn(&format!("cannot validate it: {error:#}")),
        }
    }
    let cases = target.load(&mut Unheard).map(|problem| problem.cases).unwrap_or_default();
    let found = cases.into_iter().find(|case| case.input == saved);
    if found.is_none() {
        terminal
            .warn("`test` takes its cases from elsewhere, so it needs --tests to find this one");
    }
    let judged_by = found.zip(target.argument()).map(|(case, argument)| {
        let unchecked = answer.is_none().then(|| "--allow-unchecked".into());
        [argument, "--case".into(), case.name.into()].into_iter().chain(unchecked).collect()
    });
    terminal.print(&practice::added(&saved, answer.is_some(), judged_by));
    Ok(0)
}

impl Args {
    /// The input, and the answer if there is one.
    fn texts(
        &self,
        problem: &Problem,
        terminal: &mut Terminal,
    ) -> Result<(Vec<u8>, Option<Vec<u8>>)> {
        let (stdin, is_typed) = (Path::new("-"), io::stdin().is_terminal());
        let input_file = self.input.as_deref().unwrap_or(stdin);
        let answer_file = self.answer.as_deref().or(is_typed.then_some(stdin));
        ensure!(
            is_typed || input_file != stdin || answer_file != Some(stdin),
            "stdin cannot hold both the input and the answer; give --input FILE"
        );
        // Opened first, so that a wrong name does not cost the user a paste.
        let open = |file: &Path| {
            let opened = if file == stdin { exec::open_stdin() } else { exec::open_stream(file) };
            opened.with_context(|| file.display().to_string())
        };
        let (input, answer) = (open(input_file)?, answer_file.map(open).transpose()?);
        let read = |what: &str, source: File, is_raw: bool| {
            if source.is_terminal() {
                terminal.prompt(&practice::prompt(what));
            }
            let text =
                case::read(source).and_then(|it| if is_raw { Ok(it) } else { case::tidy(&it) });
            text.with_context(|| format!("the {what} is not saved"))
        };
        let input = read("input", input, problem.settings.raw_input == Some(true))?;
        ensure!(
            !input.is_empty() || self.input.is_some(),
            "the input is empty; if it is meant to be, give --input {}",
            exec::NULL_DEVICE
        );
        let answer = answer.map(|source| read("answer", source, false)).transpose()?;
        Ok((input, answer.filter(|text| !text.is_empty() || self.answer.is_some())))
    }
}

impl<'a> Target<'a> {
    fn named(name: Option<&'a Path>) -> Result<Self> {
        let workspace = Workspace::find();
        let Some(name) = name else {
            ensure!(workspace.is_none(), "in the workspace, name the problem or the solution");
            return Ok(Self::Folder(Path::new(".")));
        };
        let id = name.to_string_lossy().into_owned();
        let is_id = !name.exists() && !id.contains(['.', '/']);
        if let Some(workspace) = workspace.filter(|it| is_id || it.has_problem(&id)) {
            return Ok(Self::Problem(workspace, id));
        }
        ensure!(!load::is_archive(name), "cannot write into {id}; unpack it");
        let is_folder = name.metadata().context(id)?.is_dir();
        Ok(if is_folder { Self::Folder(name) } else { Self::Solution(name) })
    }

    fn load(&self, sink: &mut dyn Sink) -> Result<Problem> {
        let mut problem = match self {
            Self::Problem(workspace, id) => {
                workspace.problems(std::slice::from_ref(id), sink)?.remove(0)
            }
            Self::Solution(file) => load::around(Some(file), sink)?,
            Self::Folder(folder) => load::around_folder(folder, None, sink)?,
        };
        if let Some(fault) = problem.fault.take().filter(|_| !problem.lacks_only_cases) {
            bail!(fault);
        }
        ensure!(problem.package.root.is_none(), "a case is never added to a package");
        Ok(problem)
    }

    fn shelf(&self, problem: &Problem) -> Result<Shelf> {
        let shelf = problem.shelf.clone().context("the problem has no folder for a new case")?;
        Ok(match self {
            Self::Folder(folder) if problem.cases.is_empty() => {
                Shelf { folder: folder.into(), ..shelf }
            }
            _ => shelf,
        })
    }

    /// What `test` takes for it. A folder does not say which solution to judge.
    fn argument(&self) -> Option<OsString> {
        match self {
            Self::Problem(_, id) => Some(id.into()),
            Self::Solution(file) => Some(practice::argument(file)),
            Self::Folder(_) => None,
        }
    }
}
