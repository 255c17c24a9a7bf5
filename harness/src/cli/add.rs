//! `cpjudge add`.

use std::fs::File;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::report::{Terminal, practice};
use cpjudge_core::load::pasted;
use cpjudge_core::model::Problem;
use cpjudge_core::ops::add::{Addition, Target};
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
    /// Your solution, or a problem's folder, letter or id [default: the current folder]
    #[arg(value_name = "FILE|PROBLEM")]
    target: Option<PathBuf>,
    /// The case's name [default: the first that is free of case-1, case-2, ...]
    #[arg(long)]
    name: Option<String>,
    /// The input, or - for stdin [default: stdin]
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,
    /// The answer, or - for stdin [default: ask at a terminal; otherwise no answer]
    #[arg(long, value_name = "FILE")]
    answer: Option<PathBuf>,
}

pub fn run(args: &Args, terminal: &mut Terminal) -> Result<u8> {
    let addition = Addition::prepare(args.target.as_deref(), args.name.as_deref(), terminal)?;
    let (input, answer) = args.texts(&addition.problem, terminal)?;
    let new = NewCase { input: &input, answer: answer.as_deref() };
    let (file, case) = addition.save(&new, terminal)?;
    // A folder does not say which solution to judge.
    let argument = match &addition.target {
        Target::Problem(_, id) => Some(id.into()),
        Target::Solution(file) => Some(practice::argument(file)),
        Target::Folder(_) => None,
    };
    let judged_by = case.zip(argument).map(|(case, argument)| {
        let unchecked = answer.is_none().then(|| "--allow-unchecked".into());
        [argument, "--case".into(), case.into()].into_iter().chain(unchecked).collect()
    });
    terminal.print(&practice::added(&file, answer.is_some(), judged_by));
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
            let text = pasted::read(source)
                .and_then(|text| if is_raw { Ok(text) } else { pasted::tidy(&text) });
            text.with_context(|| format!("the {what} is not saved"))
        };
        let input = read("input", input, problem.declared.raw_input == Some(true))?;
        ensure!(
            !input.is_empty() || self.input.is_some(),
            "the input is empty; if it is meant to be, give --input {}",
            exec::NULL_DEVICE
        );
        let answer = answer.map(|source| read("answer", source, false)).transpose()?;
        Ok((input, answer.filter(|text| !text.is_empty() || self.answer.is_some())))
    }
}
