//! Writes the BFS course: the lesson, and a folder for each problem.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use cpjudge_course::{LESSON, PICTURE, generators};

use super::{create, edited, is_taken, pages};
use crate::load::template::SolutionTemplate;
use crate::load::{config, contest, course, manifest, spec, within};
use crate::model::{Import, Sink};
use cpjudge_exec::Cancel;

pub const LESSON_FILE: &str = "lesson.md";

#[derive(Default)]
pub struct Written {
    pub new_files: Vec<PathBuf>,
    /// Whether any of the course's files was there before.
    pub was_there: bool,
}

struct Writer<'a> {
    sources: &'a BTreeMap<&'static str, Vec<u8>>,
    template: &'a SolutionTemplate,
    is_language_given: bool,
    written: Written,
}

/// Writes what `root` lacks, and leaves all else as it is.
pub fn write(
    root: &Path,
    template: &SolutionTemplate,
    is_language_given: bool,
    sink: &mut dyn Sink,
) -> Result<Written> {
    let sources = &cpjudge_course::files()?;
    let mut writer = Writer { sources, template, is_language_given, written: Written::default() };
    writer.file(within(root, LESSON_FILE), pages::for_course(&writer.text(LESSON)?))?;
    writer.file(within(root, pages::PICTURE_FILE), writer.text(PICTURE)?)?;
    if is_language_given {
        // So that a starting file is restored in the same language.
        let language = toml::Value::from(&*template.language);
        writer.file(within(root, config::FILE_NAME), format!("default_language = {language}\n"))?;
    }
    for (id, name) in course::folders() {
        let folder = within(root, name);
        writer.problem(id, &folder)?;
        writer.tests(id, &folder.join("tests"), sink)?;
    }
    Ok(writer.written)
}

impl Writer<'_> {
    fn problem(&mut self, id: &str, folder: &Path) -> Result<()> {
        let source = |name: &str| self.text(&format!("problems/{id}/{name}"));
        let (statement, input_spec) = (source("statement.md")?, source(spec::FILE_NAME)?);
        let mut settings: toml::Table = source(manifest::FILE_NAME)?.parse()?;
        // The solver and the wrong solutions stay in the repository.
        settings.retain(|key, _| !["solver", "solution"].contains(&key));

        let purpose = "The reference for `cpjudge stress`";
        self.file(folder.join(course::REFERENCE), built_in(purpose, id, "brute"))?;
        if let Some(checker) = settings.get_mut("checker") {
            *checker = course::CHECKER.into();
            let purpose = "The checker, which accepts any right answer";
            self.file(folder.join(course::CHECKER), built_in(purpose, id, "checker"))?;
        }
        self.file(folder.join(manifest::FILE_NAME), manifest_text(&settings))?;
        self.file(folder.join("statement.md"), pages::for_course(&statement))?;
        self.file(folder.join(spec::FILE_NAME), input_spec)?;

        let value = |key: &str| settings.get(key).and_then(toml::Value::as_str);
        let (name, text) = self.template.solution(&Import {
            title: value("title").unwrap_or(id).into(),
            url: value("url").map(Into::into),
            time_limit: value("time_limit").and_then(|limit| limit.parse().ok()),
            memory_limit: value("memory_limit").and_then(|limit| limit.parse().ok()),
            ..Import::default()
        });
        let start = folder.join(name);
        // A solution that has been renamed is not missing.
        let takes_its_place =
            |file: &Path| !self.is_language_given || file.extension() == start.extension();
        if !contest::attempts_in(folder).iter().any(|file| takes_its_place(file)) {
            self.file(start, text)?;
        }
        Ok(())
    }

    fn tests(&mut self, id: &str, folder: &Path, sink: &mut dyn Sink) -> Result<()> {
        let (sources, start) = (self.sources, format!("fixtures/{id}/"));
        for (path, answer) in sources {
            let case = path.strip_prefix(&start).and_then(|name| name.strip_suffix(".out"));
            let Some(case) = case else { continue };
            let [input_file, answer_file] =
                ["in", "out"].map(|extension| folder.join(format!("{case}.{extension}")));
            if is_taken(&input_file) && is_taken(&answer_file) {
                continue;
            }
            Cancel::default().ensure_uncancelled()?;
            let input = match generators::of(id).find(|generator| generator.name == case) {
                Some(generator) => generator.input(),
                None => self.text(&format!("{start}{case}.in"))?,
            };
            // The answer first: an input alone would be an unchecked case.
            let files = [(answer_file, answer.clone()), (input_file, input.into_bytes())];
            if let Some(file) = edited(&files) {
                sink.warn(&format!(
                    "{} has been changed, so the rest of its case is not restored; delete it to \
                     get both files back",
                    file.display()
                ));
                continue;
            }
            for (file, bytes) in files {
                self.file(file, bytes)?;
            }
        }
        Ok(())
    }

    fn file(&mut self, file: PathBuf, bytes: impl AsRef<[u8]>) -> Result<()> {
        if create(&file, bytes)? {
            self.written.new_files.push(file);
        } else {
            self.written.was_there = true;
        }
        Ok(())
    }

    fn text(&self, path: &str) -> Result<String> {
        let bytes = self.sources.get(path);
        let bytes = bytes.with_context(|| format!("this cpjudge was built without {path}"))?;
        String::from_utf8(bytes.clone()).context(path.to_owned())
    }
}

fn built_in(purpose: &str, id: &str, role: &str) -> String {
    format!("# {purpose}. It is a part of cpjudge.\nprogram = \"{id}/{role}\"\n")
}

/// With the title first.
fn manifest_text(settings: &toml::Table) -> String {
    let mut lines: Vec<_> = settings.iter().map(|(key, it)| format!("{key} = {it}\n")).collect();
    lines.sort_by_key(|line| !line.starts_with("title "));
    lines.concat()
}
