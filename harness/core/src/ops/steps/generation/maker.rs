//! Makes one case: its input, and then its answer.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use cpjudge_exec::{self as exec, Blob, Runner};

use crate::build::test_cache::{Made, TestCache, TestFile, has_sha256, sha256};
use crate::build::{self, Builder};
use crate::check;
use crate::judge::{self, Runners, Trial, generator};
use crate::load::clean::{as_printed, clean};
use crate::load::{fingerprint, folder_of, outside_files};
use crate::model::{
    Answer, AnswerSource, Case, CaseSettings, Expectation, Generator, GeneratorOutput, InputSource,
    Layer, Limits, Listing, Plan, Problem, Program, Programs, Role, Settings, SetupError, Sink,
    Size, Solution,
};
use crate::ops::steps::prepare::MEASURING_LIMIT;

const INPUT: &str = "in";
const ANSWER: &str = "ans";
const LARGEST_TEST: Size = Size::mib(1024);

pub struct Maker<'a> {
    problem: &'a Problem,
    pub cache: Arc<TestCache>,
    /// Those of a solution that makes answers.
    settings: Settings,
    generators: BTreeMap<PathBuf, Keyed<Program>>,
    solutions: BTreeMap<PathBuf, Keyed<Programs>>,
}

/// With the key of its code. One that cannot be built is no error until it is needed.
type Keyed<T> = Result<(T, String), SetupError>;

/// The package's own tools may have made a file already, and its hash then tells that it is right.
pub fn take_held_files(case: &mut Case) {
    let Some(generation) = &case.generation else { return };
    let (Answer::In(answer) | Answer::Missing(answer)) = &case.answer;
    let is_held =
        |file, hash: &Option<String>| hash.as_ref().is_some_and(|it| has_sha256(file, it));
    if is_held(&case.input, &generation.input_sha256) && is_held(answer, &generation.answer_sha256)
    {
        (case.answer, case.generation) = (Answer::In(answer.clone()), None);
    }
}

impl<'a> Maker<'a> {
    /// Builds the programs that these cases need.
    pub fn new(
        problem: &'a Problem,
        cases: &[&Case],
        builder: &mut Builder,
        sink: &mut dyn Sink,
    ) -> Result<Self> {
        let (mut generators, mut solutions) = (BTreeSet::new(), BTreeSet::new());
        for generation in cases.iter().filter_map(|case| case.generation.as_deref()) {
            if let InputSource::Generator(Generator { program, .. }) = &generation.input {
                generators.insert(problem.package.sources(program, Role::Tool));
            }
            if let AnswerSource::Solution { program, .. } = &generation.answer {
                solutions.insert(program.clone());
            }
        }
        let plan = answering_plan(problem);
        let listed = |file: &PathBuf| {
            plan.listed(Listing {
                name: problem.shown(file),
                solution: Solution::File(file.clone()),
                expected: Expectation::accepted(),
                sets_time_limit: false,
            })
        };
        let plans: Vec<Plan> = solutions.iter().map(listed).collect();
        builder.build(generators.iter().cloned().chain(build::source_sets(&plans)), sink)?;
        let keys: Vec<String> = plans
            .chunks(1)
            .map(|plan| build::source_sets(plan).map(|sources| builder.key(&sources)).collect())
            .collect();
        let entries = build::entries(builder, plans, sink)?.into_iter().zip(keys);
        let programs = entries.map(|(entry, key)| Ok((entry.programs?, key)));
        let generators = generators.into_iter().map(|sources| {
            let program = builder.program(&sources, &generator_limits());
            let keyed = program.map(|program| (program, builder.key(&sources)));
            (sources.path, keyed.map_err(|error| error.of_tool("generator")))
        });
        Ok(Self {
            problem,
            generators: generators.collect(),
            solutions: solutions.into_iter().zip(programs).collect(),
            settings: plan.settings,
            cache: builder.test_cache(sink)?,
        })
    }

    pub fn make(&self, case: &Case, runners: &mut Runners) -> Result<Case> {
        let Some(generation) = &case.generation else { return Ok(case.clone()) };
        let mut written_answer = None;
        let input = match &generation.input {
            InputSource::File(file) => self.held(file, self.settings.streams.is_input_raw)?,
            InputSource::Text(text) => self.written(text, INPUT)?,
            InputSource::Generator(generator) => {
                let mut files = self.generated(generator, &mut runners.external)?;
                written_answer = files.remove(ANSWER);
                only(files, INPUT)?
            }
        };
        ensure_hash(&input, generation.input_sha256.as_deref(), "input", case)?;
        let answer = match (&generation.answer, written_answer) {
            (_, Some(written)) => Some(written),
            (AnswerSource::File(file), None) => Some(self.held(file, false)?),
            (AnswerSource::Text(text), None) => Some(self.written(text, ANSWER)?),
            (AnswerSource::Solution { program, args }, None) => {
                let solved = self.solved(program, args, case, &input, runners);
                Some(solved.with_context(|| format!("cannot make the answer of {}", case.name))?)
            }
            (AnswerSource::Nothing, None) => None,
        };
        if let Some(answer) = &answer {
            ensure_hash(answer, generation.answer_sha256.as_deref(), "answer", case)?;
        }
        let answer = answer.map_or(case.answer.clone(), |answer| Answer::In(answer.path));
        Ok(Case { input: input.path, answer, generation: None, ..case.clone() })
    }

    /// A file as a program gets it.
    fn open(&self, file: &Path, is_raw: bool) -> Result<Blob> {
        let opened = Blob::open(file).and_then(|it| if is_raw { Ok(it) } else { Ok(clean(it)?.0) });
        opened.with_context(|| format!("cannot read {}", self.problem.shown(file)))
    }

    fn held(&self, file: &Path, is_raw: bool) -> Result<TestFile> {
        Ok(TestFile { path: file.into(), sha256: sha256(&self.open(file, is_raw)?)? })
    }

    fn written(&self, text: &str, extension: &str) -> Result<TestFile> {
        let make = || Ok([(extension.into(), Blob::from_bytes(text.as_bytes())?)].into());
        let package = format!("texts of {}", self.problem.id);
        only(self.cache.find_or_make(&package, &format!("{extension} {text}"), make)?, extension)
    }

    fn generated(&self, generator: &Generator, runner: &mut Runner) -> Result<Made<TestFile>> {
        let Generator { program: file, args, retries, files, output, answer_file } = generator;
        let (program, key) = self.generators[file].as_ref().map_err(Clone::clone)?;
        let files: Vec<_> =
            files.iter().map(|(name, it)| (name, fingerprint::of_path(it))).collect();
        let named = outside_files::among(args.iter().map(String::as_str));
        let run = format!("{:?}", (args, retries, files, named, output, answer_file));
        self.cache.find_or_make(key, &run, || {
            let mut attempt = |args: &Vec<String>| {
                let command = [&[self.problem.shown(file)], &args[..]].concat().join(" ");
                run_generator(&program.clone().with_args(args), generator, runner)
                    .with_context(|| format!("the generator {command} failed"))
            };
            retries.iter().fold(attempt(args), |made, args| made.or_else(|_| attempt(args)))
        })
    }

    fn solved(
        &self,
        file: &Path,
        args: &[String],
        case: &Case,
        input: &TestFile,
        runners: &mut Runners,
    ) -> Result<TestFile> {
        let (programs, key) = self.solutions[file].as_ref().map_err(Clone::clone)?;
        let mut own = CaseSettings::clone(&case.case_settings);
        own.solution_args.splice(..0, args.iter().cloned());
        let files = own.files.as_deref().map(fingerprint::of_path);
        let words = own.solution_args.iter().chain(&own.checker_args).map(String::as_str);
        let arguments = (&own.solution_args, &own.checker_args, outside_files::among(words));
        let manner = (&self.settings.streams, self.settings.checking.passes);
        let run = format!("{:?}", (&input.sha256, arguments, files, manner));
        let make = || {
            let settings = &Settings { case_settings: Arc::new(own), ..self.settings.clone() };
            let input = &self.open(&input.path, settings.streams.is_input_raw)?;
            let trial = Trial { settings, programs, input, answer: None, may_check_alone: false };
            let (result, output) = trial.run(runners)?;
            let name = self.problem.shown(file);
            if !result.may_be_answer() {
                bail!("{name} got {}: {}", result.verdict, result.message.unwrap_or_default());
            }
            if let Some(stray) = result.stray_file {
                ensure!(!check::is_blank(&output)?, "{name}: {}", judge::stray_file_hint(&stray));
            }
            Ok([(ANSWER.into(), output)].into())
        };
        only(self.cache.find_or_make(key, &run, make)?, ANSWER)
    }
}

/// The user's flags have no say in what the answers are, and the machine's speed has little.
fn answering_plan(problem: &Problem) -> Plan {
    let mut plan = Plan::new(Ok(problem.clone()), &Layer::default(), false);
    plan.settings = plan.settings.for_reference();
    plan.settings.resources.output = Some(LARGEST_TEST);
    plan.settings.checking.checkers.clear();
    plan
}

fn generator_limits() -> Limits {
    let memory = Size::mib(2048);
    // Generators of trees recurse as deeply as solutions do.
    Limits { stack: Size::mib(1024), ..Limits::for_tool(MEASURING_LIMIT, memory, LARGEST_TEST) }
}

fn run_generator(
    program: &Program,
    Generator { files, output, answer_file, .. }: &Generator,
    runner: &mut Runner,
) -> Result<Made<Blob>> {
    let folder = &runner.fresh_folder()?.to_owned();
    for (name, file) in files {
        let copy = folder.join(name);
        fs::create_dir_all(folder_of(&copy))
            .and_then(|()| Blob::open(file)?.save_as(&copy))
            .with_context(|| format!("cannot copy {}", file.display()))?;
    }
    let printed = generator::run_in(folder, program, generator_limits(), runner)?;
    let written = |name: &String| -> Result<Option<Blob>> {
        // Nothing else would show that the file was cut short.
        exec::ensure_room(folder)?;
        Ok(Blob::open_made(&folder.join(name))?.map(as_printed).transpose()?)
    };
    let input = match output {
        GeneratorOutput::Stdout => {
            // Most solutions would agree with the answer to an empty input.
            ensure!(printed.size() > 0, "it printed nothing");
            printed
        }
        GeneratorOutput::File(name) => {
            written(name)?.with_context(|| format!("it did not write {name}"))?
        }
        GeneratorOutput::FileOrStdout(name) => written(name)?
            .or((printed.size() > 0).then_some(printed))
            .with_context(|| format!("it printed nothing, and did not write {name}"))?,
    };
    let answer = answer_file.as_ref().map(written).transpose()?.flatten();
    Ok([(INPUT.into(), input)].into_iter().chain(answer.map(|it| (ANSWER.into(), it))).collect())
}

fn only(mut files: Made<TestFile>, extension: &str) -> Result<TestFile> {
    files.remove(extension).context("the cache of tests is damaged; delete it")
}

fn ensure_hash(file: &TestFile, expected: Option<&str>, what: &str, case: &Case) -> Result<()> {
    let TestFile { path, sha256 } = file;
    let Some(expected) = expected.filter(|expected| expected != sha256) else { return Ok(()) };
    bail!(
        "the {what} of {} is not the published one: the package gives the SHA-256 {expected}, but \
         {} has {sha256}",
        case.name,
        path.display()
    )
}
