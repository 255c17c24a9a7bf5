//! The list of a task's inputs and subtasks: `gen/cases.gen`, `gen/GEN`, or else the files in `input/`.

use std::collections::{BTreeSet, HashMap};
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::{Manifest, programs};
use crate::load::MOST_TESTS;
use crate::load::clean::read_text;
use crate::load::package::{LARGEST_DESCRIPTION, Loading};
use crate::model::Score;

/// Every subtask may hold every case.
const MOST_PLACES: usize = 2_000_000;
const MOST_SUBTASKS: usize = 200;
/// The name under which a validator finds its input.
pub const VALIDATED_FILE: &str = "tm_validation_file";

#[derive(Default)]
pub struct Outline {
    pub inputs: Vec<Input>,
    pub subtasks: Vec<Subtask>,
    /// For a task without subtasks.
    pub validator: Option<Call>,
    /// The file that lists the cases.
    pub script: Option<PathBuf>,
}

#[derive(Clone)]
pub enum Input {
    /// Nothing says how it was made.
    Given,
    Copy(PathBuf),
    Made(Call),
}

#[derive(Clone)]
pub struct Call {
    pub program: PathBuf,
    pub args: Vec<String>,
}

#[derive(Default)]
pub struct Subtask {
    pub name: Option<String>,
    pub points: f64,
    /// By number, with those of the subtasks that it depends on.
    pub cases: BTreeSet<usize>,
    pub validator: Option<Call>,
    dependencies: Vec<String>,
}

impl Subtask {
    pub fn new(name: Option<String>, points: f64, cases: BTreeSet<usize>) -> Self {
        Self { name, points, cases, ..Self::default() }
    }

    /// CMS and task-maker both count from 0.
    pub fn title(&self, number: usize) -> String {
        self.name.as_ref().map_or_else(|| format!("subtask {number}"), crate::text::escape)
    }
}

/// The name that CMS gives a case.
pub fn case_name(number: usize) -> String {
    format!("{number:03}")
}

pub fn ensure_fits(subtasks: usize, cases: usize) -> Result<()> {
    ensure!(cases <= MOST_TESTS, "it has more than the limit of {MOST_TESTS} tests");
    ensure!(subtasks <= MOST_SUBTASKS, "it has more than the limit of {MOST_SUBTASKS} subtasks");
    ensure!(subtasks * cases <= MOST_PLACES, "it has too many tests for so many subtasks");
    Ok(())
}

pub fn read(loading: &mut Loading, manifest: &Manifest) -> Result<Outline> {
    let shown = loading.problem.shown(&manifest.file);
    let count = manifest.yaml.text("n_input").map(|text| {
        text.parse::<usize>().map_err(|_| anyhow!("{shown}: `n_input` is `{text}`, and no count"))
    });
    let count = count.transpose()?;
    let [cases_gen, plain_gen] = ["gen/cases.gen", "gen/GEN"].map(|name| loading.root.join(name));
    let is_plain = !cases_gen.exists();
    if !is_plain && plain_gen.exists() {
        loading.warn_of_unused(std::slice::from_ref(&plain_gen), "cases.gen takes its place");
    }
    let file = if is_plain { plain_gen } else { cases_gen };
    let mut reader = Reader::new(loading, is_plain)?;
    if !file.exists() {
        let count = count.unwrap_or_else(|| super::cases::held_count(loading.root));
        ensure_fits(0, count).context(shown)?;
        reader.outline.inputs = vec![Input::Given; count];
        return Ok(reader.outline);
    }
    let script = loading.problem.shown(&file);
    reader.outline.script = Some(file.clone());
    for (line, number) in read_text(&file, LARGEST_DESCRIPTION)?.lines().zip(1..) {
        let (text, comment) = line.split_once('#').unwrap_or((line, ""));
        let read = if is_plain {
            reader.plain_line(text.trim(), comment.trim())
        } else {
            reader.cases_line(text.trim())
        };
        read.and_then(|()| ensure_fits(reader.outline.subtasks.len(), reader.outline.inputs.len()))
            .with_context(|| format!("{script}, line {number}"))?;
    }
    let Reader { mut outline, has_constraints, .. } = reader;
    add_dependencies(&mut outline.subtasks).with_context(|| script.clone())?;
    if has_constraints {
        loading.name_unsupported(
            "the constraints on the generators' arguments are not checked".into(),
        );
    }
    match count {
        // As in CMS, the manifest's own subtasks count its own number of cases.
        Some(count) if manifest.yaml.get("score_type_parameters").is_some() => {
            ensure_fits(outline.subtasks.len(), count).context(shown)?;
            if count != outline.inputs.len() {
                outline =
                    Outline { inputs: vec![Input::Given; count], subtasks: vec![], ..outline };
            }
        }
        Some(count) => ensure!(
            count == outline.inputs.len(),
            "{shown}: `n_input` is {count}, but {script} lists {}",
            outline.inputs.len()
        ),
        None => {}
    }
    Ok(outline)
}

/// A subtask holds the cases of those that it depends on, directly or not.
fn add_dependencies(subtasks: &mut [Subtask]) -> Result<()> {
    let numbers_of = |name: &String| {
        let is_meant = |at: &usize| name == "*" || subtasks[*at].name.as_ref() == Some(name);
        let numbers: Vec<_> = (0..subtasks.len()).filter(is_meant).collect();
        ensure!(!numbers.is_empty(), "there is no subtask `{name}` to depend on");
        Ok(numbers)
    };
    let mut needs = Vec::new();
    for subtask in &*subtasks {
        let mut direct = BTreeSet::new();
        for name in subtask.dependencies.iter().collect::<BTreeSet<_>>() {
            direct.extend(numbers_of(name)?);
        }
        needs.push(direct);
    }
    let own: Vec<_> = subtasks.iter().map(|subtask| subtask.cases.clone()).collect();
    for (number, subtask) in subtasks.iter_mut().enumerate() {
        let (mut seen, mut pending) = (BTreeSet::from([number]), vec![number]);
        while let Some(next) = pending.pop() {
            subtask.cases.extend(&own[next]);
            pending.extend(needs[next].iter().filter(|&&needed| seen.insert(needed)));
        }
    }
    Ok(())
}

struct Reader<'a, 'l> {
    loading: &'a Loading<'l>,
    outline: Outline,
    generators: Declared,
    validators: Declared,
    /// The generator that the subtask has chosen.
    generator: Option<String>,
    has_constraints: bool,
}

/// The generators or the validators, by name.
#[derive(Default)]
struct Declared {
    calls: HashMap<String, Call>,
    default: Option<String>,
}

impl Declared {
    fn add(&mut self, name: &str, call: Call) -> Result<()> {
        ensure!(self.calls.insert(name.into(), call).is_none(), "`{name}` is declared twice");
        if self.default.is_none() || name == "default" {
            self.default = Some(name.into());
        }
        Ok(())
    }

    fn get(&self, name: &str) -> Result<&Call> {
        self.calls.get(name).with_context(|| format!("`{name}` is not declared"))
    }
}

impl<'a, 'l> Reader<'a, 'l> {
    /// Only `cases.gen` declares its programs. Otherwise they go by their names.
    fn new(loading: &'a Loading<'l>, is_plain: bool) -> Result<Self> {
        let (mut generators, mut validators) = (Declared::default(), Declared::default());
        let mut outline = Outline::default();
        let find = |stems| {
            let found = if is_plain { programs::find(loading, &["gen"], stems) } else { Ok(None) };
            found.with_context(|| loading.problem.shown(loading.root))
        };
        if let Some(program) = find(&["generator", "generatore"])? {
            generators.add("default", Call { program, args: Vec::new() })?;
        }
        if let Some(program) = find(&["validator", "valida"])? {
            let args = vec![VALIDATED_FILE.into(), "1".into()];
            outline.validator = Some(Call { program: program.clone(), args });
            validators.add("default", Call { program, args: Vec::new() })?;
        }
        Ok(Self {
            loading,
            outline,
            generators,
            validators,
            generator: None,
            has_constraints: false,
        })
    }

    /// A line of `GEN`, whose commands are comments.
    fn plain_line(&mut self, text: &str, comment: &str) -> Result<()> {
        if !text.is_empty() {
            let args = text.split_whitespace().map(Into::into).collect();
            let generator = self.generators.calls.get("default");
            let made = generator.map(|call| Input::Made(Call { args, ..call.clone() }));
            self.add(made.unwrap_or(Input::Given));
            return Ok(());
        }
        let (command, rest) = comment.split_once(':').unwrap_or_default();
        let rest = rest.split('#').next().unwrap_or_default().trim();
        match command {
            "ST" => {
                self.start_subtask(rest)?;
                // Here, unlike in `cases.gen`, the validator's subtasks count from 1.
                let args = vec![VALIDATED_FILE.into(), self.outline.subtasks.len().to_string()];
                let validator = self.validators.calls.get("default").cloned();
                self.subtask()?.validator = validator.map(|call| Call { args, ..call });
            }
            "STNAME" => self.name_subtask(rest)?,
            "STDEP" => self.depend_on(rest)?,
            "COPY" => self.copy(rest)?,
            _ if comment.starts_with("COPY ") => bail!("expected `:` right after `#COPY`"),
            _ => {}
        }
        Ok(())
    }

    /// A line of `cases.gen`, without its comment.
    fn cases_line(&mut self, text: &str) -> Result<()> {
        let Some(command) = text.strip_prefix(':') else {
            if text.is_empty() {
                return Ok(());
            }
            let name = self.generator.clone().or(self.generators.default.clone());
            return self.run(&name.context("no generator is declared")?, text);
        };
        let (command, rest) = first_word(command);
        let (name, after) = first_word(rest);
        match command {
            "GEN" | "VAL" if !after.is_empty() => {
                let (path, args) = first_word(after);
                let call = Call { program: self.loading.inside(path)?, args: words(args)? };
                let declared =
                    if command == "GEN" { &mut self.generators } else { &mut self.validators };
                declared.add(name, call)?;
            }
            "GEN" => self.generator = self.generators.get(name).map(|_| Some(name.into()))?,
            "VAL" => self.choose_validator(name)?,
            "SUBTASK" => {
                self.start_subtask(name)?;
                self.name_subtask(&after.replace([' ', '\t'], ""))?;
                if let Some(default) = self.validators.default.clone() {
                    self.choose_validator(&default)?;
                }
            }
            "STDEP" => self.depend_on(rest)?,
            "COPY" => self.copy(rest)?,
            "RUN" => self.run(name, after)?,
            "CONSTRAINT" => self.has_constraints = true,
            _ => bail!("unknown command `{command}`"),
        }
        Ok(())
    }

    fn subtask(&mut self) -> Result<&mut Subtask> {
        self.outline.subtasks.last_mut().context("it comes before the first subtask")
    }

    fn add(&mut self, input: Input) {
        if let Some(subtask) = self.outline.subtasks.last_mut() {
            subtask.cases.insert(self.outline.inputs.len());
        }
        self.outline.inputs.push(input);
    }

    fn copy(&mut self, path: &str) -> Result<()> {
        self.add(Input::Copy(self.loading.inside(path)?));
        Ok(())
    }

    fn run(&mut self, generator: &str, args: &str) -> Result<()> {
        let program = self.generators.get(generator)?.program.clone();
        self.add(Input::Made(Call { program, args: words(args)? }));
        Ok(())
    }

    fn start_subtask(&mut self, points: &str) -> Result<()> {
        let Outline { inputs, subtasks, .. } = &mut self.outline;
        ensure!(inputs.is_empty() || !subtasks.is_empty(), "a case comes before the first subtask");
        let Score(points) = points.parse().map_err(|cause| anyhow!("`{points}`: {cause}"))?;
        subtasks.push(Subtask { points, ..Subtask::default() });
        self.generator = None;
        Ok(())
    }

    fn name_subtask(&mut self, name: &str) -> Result<()> {
        let is_taken =
            self.outline.subtasks.iter().any(|other| other.name.as_deref() == Some(name));
        ensure!(!is_taken, "two subtasks have the name `{name}`");
        self.subtask()?.name = (!name.is_empty()).then(|| name.into());
        Ok(())
    }

    fn depend_on(&mut self, names: &str) -> Result<()> {
        self.subtask()?.dependencies.extend(names.split_whitespace().map(String::from));
        Ok(())
    }

    /// Its arguments are variables, with or without a `$`.
    fn choose_validator(&mut self, name: &str) -> Result<()> {
        let Call { program, args } = self.validators.get(name)?.clone();
        let number = self.outline.subtasks.len().saturating_sub(1);
        let subtask = self.subtask()?;
        let value = |variable: &String| match variable.trim_start_matches('$') {
            "INPUT" => Ok(VALIDATED_FILE.into()),
            "ST_NUM" => Ok(number.to_string()),
            "ST_NAME" => subtask.name.clone().context("the subtask has no name for $ST_NAME"),
            _ => bail!("the validator `{name}` asks for the unknown variable `{variable}`"),
        };
        let variables = if args.is_empty() { vec!["INPUT".into(), "ST_NUM".into()] } else { args };
        let args = variables.iter().map(value).collect::<Result<_>>()?;
        subtask.validator = Some(Call { program, args });
        Ok(())
    }
}

fn first_word(text: &str) -> (&str, &str) {
    let (word, rest) = text.trim().split_once(char::is_whitespace).unwrap_or((text.trim(), ""));
    (word, rest.trim())
}

fn words(text: &str) -> Result<Vec<String>> {
    shlex::split(text).context("a quote is not closed")
}
