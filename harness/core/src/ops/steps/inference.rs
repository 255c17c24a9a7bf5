//! The spec of a problem: the one that its user wrote, or else one from its statement and tests.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use cpjudge_spec::Spec;
use cpjudge_spec::infer::{self, MOST_SAMPLE_BYTES};
use cpjudge_spec::statement::{Reading, Suggestion};

use super::keeping;
use crate::judge::next_step;
use crate::load::{spec, statement};
use crate::model::{Case, InputSource, Layer, Problem, Saver, Silent, Sink};
use crate::text;

/// What stands for an inferred spec's file in messages.
const INFERRED: &str = "the inferred spec";

pub struct Inferred {
    pub text: String,
    /// Such as `statement.md and 2 tests`.
    pub sources: String,
    /// Where the statement can be read again.
    statement: Option<PathBuf>,
    /// Whether an input that is no test has changed the spec.
    is_widened: bool,
}

pub struct ProblemSpec {
    pub name: PathBuf,
    pub spec: Arc<Spec>,
}

/// What a spec is inferred from, besides the problem.
#[derive(Clone, Copy)]
pub struct Inference<'a> {
    /// In place of the problem's own.
    pub statement: Option<&'a Path>,
    pub solution: Option<&'a Path>,
    /// An input that the spec must accept too, and that is not among the tests.
    pub input: Option<&'a [u8]>,
    /// The settings in force, which need not be suggested.
    pub flags: &'a Layer,
}

impl Inference<'_> {
    pub fn written_or_inferred(
        &self,
        problem: &Problem,
        sink: &mut dyn Sink,
    ) -> Result<ProblemSpec> {
        if let Some(written) = self.written(problem, sink)? {
            return Ok(written);
        }
        let Inferred { text, sources, statement, is_widened } =
            self.infer(problem, sink).with_context(|| {
                format!(
                    "{} has no {} or --spec FILE, and none can be inferred",
                    problem.id,
                    spec::FILE_NAME
                )
            })?;
        let indented: Vec<_> = text.lines().map(|line| format!("  {line}")).collect();
        let what = if is_widened { "it, as it is without this input," } else { "it" };
        sink.note(&format!(
            "there is no {}, so this one is inferred from {sources}:\n{}\n\
             to keep {what} and correct it, {}",
            spec::FILE_NAME,
            indented.join("\n"),
            keeping::spec_advice(problem, self.solution, statement.as_deref()),
        ));
        let name = PathBuf::from(INFERRED);
        let spec = Spec::parse(&text).map_err(|error| spec::with_file_name(&name, &error))?;
        Ok(ProblemSpec { name, spec: Arc::new(spec) })
    }

    pub fn written(&self, problem: &Problem, sink: &mut dyn Sink) -> Result<Option<ProblemSpec>> {
        let Some(file) = &problem.spec else { return Ok(None) };
        if self.statement.is_some() {
            sink.warn(&format!("the statement is not read, as there is {}", problem.shown(file)));
        }
        Ok(Some(ProblemSpec { name: file.clone(), spec: spec::read(file)? }))
    }

    pub fn infer(&self, problem: &Problem, sink: &mut dyn Sink) -> Result<Inferred> {
        let settings = self.flags.over(&problem.declared);
        ensure!(
            settings.interactor.is_none(),
            "the tests of an interactive problem need not look like its statement's input"
        );
        let tests = samples(problem)?;
        let file = self.statement.or(problem.statement.as_deref());
        let reading = file.map(|file| statement::read_with_text(file, sink)).transpose()?;
        let (reading, source) = reading.unwrap_or_default();
        let (samples, noun): (Vec<_>, _) = if tests.is_empty() {
            (reading.samples.iter().map(String::as_bytes).collect(), "sample")
        } else {
            (tests.iter().map(Vec::as_slice).collect(), "test")
        };
        ensure!(!samples.is_empty(), "there is no sample; save one as 1.in, or run `cpjudge add`");
        let mut text = infer::infer(&reading, &samples)?;
        let room = MOST_SAMPLE_BYTES.saturating_sub(samples.iter().map(|it| it.len()).sum());
        let mut is_widened = false;
        if let Some(input) = self.input.filter(|input| input.len() <= room) {
            let widened = infer::infer(&reading, &[&samples[..], &[input]].concat())?;
            let unread = widened.lines().filter_map(|line| line.strip_prefix("# unread: "));
            for sentence in unread.filter(|sentence| !text.contains(sentence)) {
                sink.warn(&format!("the input seems to break this: {sentence}"));
            }
            is_widened = text != widened;
            text = widened;
        }

        suggest(&reading, &settings, sink);
        let samples = text::count(samples.len(), noun);
        let sources = match file {
            Some(file) if statement::is_stdin(file) => format!("the statement and {samples}"),
            Some(file) => format!("{} and {samples}", problem.shown(file)),
            None => format!("{samples} alone, with no --statement FILE"),
        };
        let is_pasted = file.is_some_and(statement::is_stdin);
        let kept = is_pasted.then(|| keeping::statement(&source, problem, self.solution, sink));
        let statement = kept.flatten().or(file.map(Into::into));
        Ok(Inferred { text, sources, statement, is_widened })
    }
}

/// A spec that only takes the input apart into its cases. What is amiss with the statement or the
/// samples is for the commands that need them to tell.
pub fn cases_of(input: &[u8], problem: &Problem) -> Option<Spec> {
    let reading =
        problem.statement.as_ref().and_then(|file| statement::read(file, &mut Silent).ok());
    let tests = samples(problem).ok()?;
    let samples: Vec<_> = tests.iter().map(Vec::as_slice).collect();
    infer::cases_of(input, &reading.unwrap_or_default(), &samples)
}

/// The smallest inputs that fit the limit. One that a search has found may not be valid.
fn samples(problem: &Problem) -> Result<Vec<Vec<u8>>> {
    let given = problem.tests.cases.iter().filter(|case| !Saver::has_found(&case.name));
    let mut sized = Vec::new();
    for file in given.filter_map(input_at_hand) {
        sized.push((file.metadata().with_context(|| problem.shown(file))?.len(), file));
    }
    sized.sort();
    let is_too_large = sized.first().is_some_and(|(size, _)| *size > MOST_SAMPLE_BYTES as u64);
    ensure!(!is_too_large, infer::Refusal::TooLarge);
    let mut total = 0;
    sized.retain(|(size, _)| {
        total += size;
        total <= MOST_SAMPLE_BYTES as u64
    });
    sized.into_iter().map(|(_, file)| spec::read_input(file)).collect()
}

/// No generator is run for a sample.
fn input_at_hand(case: &Case) -> Option<&PathBuf> {
    match case.generation.as_ref().map(|generation| &generation.input) {
        None => Some(&case.input),
        Some(InputSource::File(file)) => Some(file),
        Some(_) => None,
    }
}

fn suggest(reading: &Reading, settings: &Layer, sink: &mut dyn Sink) {
    for suggestion in reading.suggestions.iter().filter(|_| settings.checker.is_none()) {
        let is_open = match suggestion {
            Suggestion::Tolerance { .. } => settings.tolerance.is_none(),
            Suggestion::AnyLetterCase => settings.ignore_case.is_none(),
            Suggestion::SeveralAnswers => true,
        };
        if is_open {
            sink.note(&next_step::allowance(suggestion));
        }
    }
}
