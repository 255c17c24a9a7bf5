//! Turns a case's rule into the programs, files and texts that make it.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use serde_json::Value;

use super::command::{Command, STEM};
use super::tree::CaseRule;
use super::{Format, Yaml};
use crate::load::constants;
use crate::load::package::icpc::programs;
use crate::load::package::{LARGEST_DESCRIPTION, Loading, file_name};
use crate::model::{
    AnswerSource, Generation, Generator, GeneratorOutput, InputSource, Size, SourceSet,
};

const MOST_TRIES: u64 = 10_000;
/// `count`, `retries` and `include` multiply what the file holds.
const LARGEST_TOTAL: Size = Size::mib(64);
/// A sample with one of these needs no input: it is only shown.
const SHOWN_ONLY: [&str; 2] = ["in.statement", "interaction"];

pub struct RuleReader<'a, 'l> {
    pub loading: &'a mut Loading<'l>,
    format: &'a Format,
    /// The files of each generator that lists them.
    dependencies: &'a Value,
    total_bytes: u64,
}

impl<'a, 'l> RuleReader<'a, 'l> {
    pub fn new(loading: &'a mut Loading<'l>, format: &'a Format, document: &'a Value) -> Self {
        Self { loading, format, dependencies: &document["generators"], total_bytes: 0 }
    }

    pub fn is_only_shown(&self, rule: &CaseRule) -> bool {
        let has = |extension: &str| {
            !rule.entry[extension].is_null() || matches!(self.copied(rule, extension), Ok(Some(_)))
        };
        let is_sample = rule.folder.split('/').next() == Some("sample");
        is_sample && SHOWN_ONLY.into_iter().any(has) && !has("in") && command_line(rule).is_none()
    }

    /// What the rule writes out or copies for this extension.
    pub fn given(&self, rule: &CaseRule, extension: &str) -> Result<Option<InputSource>> {
        let Some(text) = text(extension, rule.entry.get(extension))? else {
            return Ok(self.copied(rule, extension)?.map(InputSource::File));
        };
        let ending = if text.is_empty() || text.ends_with('\n') { "" } else { "\n" };
        Ok(Some(InputSource::Text([text, ending].concat())))
    }

    pub fn generation(&mut self, rule: &CaseRule, wants_answer: bool) -> Result<Generation> {
        let answer = self.given(rule, "ans")?;
        let input = match (self.given(rule, "in")?, command_line(rule)) {
            (Some(given), _) => given,
            (None, Some(line)) => InputSource::Generator(Generator {
                answer_file: answer.is_none().then(|| format!("{STEM}.ans")),
                ..self.generator(rule, text("generate", Some(line))?.unwrap_or_default())?
            }),
            (None, None) => match copy_stem(rule) {
                Some(stem) => bail!("it copies generators/{stem}.in, which is missing"),
                None => bail!("it is not in the package, and has no `generate`, `copy` or `in`"),
            },
        };
        let answer = match answer {
            Some(InputSource::Text(text)) => AnswerSource::Text(text),
            Some(InputSource::File(file)) => AnswerSource::File(file),
            _ if wants_answer => self.answer(rule)?,
            _ => AnswerSource::Nothing,
        };
        if let InputSource::Text(text) = &input {
            self.count_bytes(text.len())?;
        }
        if let AnswerSource::Text(text) = &answer {
            self.count_bytes(text.len())?;
        }
        Ok(Generation::new(input, answer))
    }

    /// For a rule whose files in `folder` are used. They need no generator, so it may be missing.
    pub fn note_held(&mut self, rule: &CaseRule, folder: &Path, wants_answer: bool) {
        let total_bytes = self.total_bytes;
        if let Ok(generation) = self.generation(rule, wants_answer) {
            let [input, answer] =
                ["in", "ans"].map(|it| folder.join(format!("{}.{it}", rule.name)));
            let script = self.loading.root.join(super::FILE);
            self.loading.held.add([&input, &answer], &generation, Some(&script));
        }
        self.total_bytes = total_bytes;
    }

    /// The case's own settings.
    pub fn case_config(&mut self, rule: &CaseRule) -> Result<Option<Yaml>> {
        match (&rule.entry["yaml"], self.copied(rule, "yaml")?) {
            (Value::Null, None) => Ok(None),
            (Value::Null, Some(file)) => Yaml::read(&file, &self.format.constants).map(Some),
            (inline, _) => self.config(inline).map(Some),
        }
    }

    /// Settings, as keys or as the text of their file.
    pub fn config(&mut self, inline: &Value) -> Result<Yaml> {
        let source = super::plain(inline);
        self.count_bytes(source.len())?;
        Yaml::parse(&source, &self.format.constants)
    }

    fn copied(&self, rule: &CaseRule, extension: &str) -> Result<Option<PathBuf>> {
        let name = copy_stem(rule).map(|stem| format!("generators/{stem}.{extension}"));
        let file = name.map(|name| self.loading.inside(&name)).transpose()?;
        Ok(file.filter(|file| file.is_file()))
    }

    fn generator(&mut self, rule: &CaseRule, line: &str) -> Result<Generator> {
        let line = constants::fill(line, &self.format.constants, LARGEST_DESCRIPTION)?;
        let salt = text("random_salt", rule.inherited.salt)?.unwrap_or_default();
        let command = Command::new(&line, salt, rule.count)?;
        let tries = rule.inherited.retries.map_or(Some(1), Value::as_u64);
        let tries = tries.filter(|tries| (1..=MOST_TRIES).contains(tries));
        let tries = tries.with_context(|| format!("`retries` must be from 1 to {MOST_TRIES}"))?;
        // With the same arguments, it would fail again.
        let tries = if command.uses_seed() { tries as u32 } else { 1 };
        self.count_bytes(line.len() * tries as usize)?;
        Ok(Generator {
            program: self.generator_program(&command.program)?,
            args: command.args(0),
            retries: (1..tries).map(|failures| command.args(failures)).collect(),
            output: GeneratorOutput::FileOrStdout(format!("{STEM}.in")),
            ..Generator::default()
        })
    }

    fn generator_program(&mut self, name: &str) -> Result<PathBuf> {
        let listed = self.dependencies[name].as_array().filter(|files| !files.is_empty());
        let names = listed.map_or(vec![name.into()], |it| it.iter().map(super::plain).collect());
        let files = names.iter().map(|name| self.existing(&format!("generators/{name}")));
        let mut extra_files = files.collect::<Result<Vec<_>>>()?;
        let entry = extra_files.remove(0);
        let mut sources = self.format.tool_sources();
        if let Some(known) = self.loading.problem.package.programs.get(&entry) {
            // Programs go by their first file, so two that start alike share their files.
            sources.extra_files.clone_from(&known.extra_files);
        }
        extra_files.retain(|file| !sources.extra_files.contains(file));
        sources.extra_files.extend(extra_files);
        sources.entry_point = entry.is_file().then(|| file_name(&entry));
        Ok(self.loading.program(entry, sources))
    }

    fn answer(&mut self, rule: &CaseRule) -> Result<AnswerSource> {
        let problem = &self.loading.problem;
        if problem.declared.interactor.is_some() || problem.package.passes.is_some() {
            return Ok(AnswerSource::Text(String::new()));
        }
        let mut args = Vec::new();
        let program = if rule.inherited.solution.is_none() {
            programs(&self.loading.root.join("submissions/accepted")).into_iter().next()
        } else {
            let line = text("solution", rule.inherited.solution)?.unwrap_or_default();
            let mut words = line.split_whitespace();
            let file = words.next().map(|path| self.existing(path.trim_start_matches('/')));
            args.extend(words.map(String::from));
            file.transpose()?
        };
        let Some(program) = program else { return Ok(AnswerSource::Nothing) };
        // A submission is registered again later, with all that the package says of it.
        let sources = SourceSet { may_have_scripts: true, ..SourceSet::default() };
        Ok(AnswerSource::Solution { program: self.loading.program(program, sources), args })
    }

    fn existing(&self, name: &str) -> Result<PathBuf> {
        let path = self.loading.inside(name)?;
        ensure!(path.exists(), "{name} is missing");
        Ok(path)
    }

    fn count_bytes(&mut self, more: usize) -> Result<()> {
        self.total_bytes += more as u64;
        ensure!(
            self.total_bytes <= LARGEST_TOTAL.0,
            "with their copies, the rules are larger than the limit of {LARGEST_TOTAL}"
        );
        Ok(())
    }
}

/// A rule may be just its command, or just the input that it copies.
fn command_line<'r>(rule: &CaseRule<'r>) -> Option<&'r Value> {
    let short = Some(rule.entry).filter(|entry| !entry.is_object());
    let line = short.or(rule.entry.get("generate")).or(rule.entry.get("input"));
    line.filter(|line| !line.is_null() && copied_input(line).is_none())
}

fn copy_stem<'r>(rule: &CaseRule<'r>) -> Option<&'r str> {
    rule.entry["copy"].as_str().or(copied_input(rule.entry)).or(copied_input(&rule.entry["input"]))
}

fn copied_input(line: &Value) -> Option<&str> {
    line.as_str()?.strip_suffix(".in").filter(|stem| !stem.contains(char::is_whitespace))
}

/// A number has lost its spelling by now, so it cannot stand for a text.
fn text<'v>(key: &str, value: Option<&'v Value>) -> Result<Option<&'v str>> {
    match value {
        None | Some(Value::Null) => Ok(None),
        Some(Value::String(text)) => Ok(Some(text)),
        Some(_) => bail!("`{key}` must be a text; put it in quotes"),
    }
}
