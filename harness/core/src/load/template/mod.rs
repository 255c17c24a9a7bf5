//! What a new solution starts as: the user's template, or a built-in one.

mod placeholders;

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use super::clean::read_bytes;
use super::config;
use crate::model::{Config, Import, Sink, Size, Template};
use cpjudge_exec::RealPath;

const BUILT_IN: &str = include_str!("../templates.toml");
const LARGEST_TEMPLATE: Size = Size::mib(4);

#[derive(Deserialize)]
struct BuiltIn {
    extension: String,
    /// What starts a line comment, for a heading that names the problem.
    comment: Option<String>,
    text: String,
}

impl BuiltIn {
    fn all() -> Result<BTreeMap<String, Self>> {
        Ok(toml::from_str(BUILT_IN)?)
    }

    fn headed_text(&self) -> Vec<u8> {
        let mut lines: Vec<String> = self.text.split_inclusive('\n').map(Into::into).collect();
        if let Some(mark) = &self.comment {
            let heading = format!("{mark} $title$\n{mark} $url$\n{mark} $limits$\n");
            lines.insert(self.text.starts_with("#!").into(), heading);
        }
        lines.concat().into_bytes()
    }
}

pub struct SolutionTemplate {
    pub language: String,
    /// The configuration that it was chosen under.
    pub config: Config,
    extension: String,
    text: Vec<u8>,
}

impl SolutionTemplate {
    /// For solutions in or below `folder`, which need not exist yet.
    pub fn choose(folder: &Path, language: Option<&str>, sink: &mut dyn Sink) -> Result<Self> {
        let existing = folder.ancestors().find(|folder| folder.is_dir()).unwrap_or(Path::new("."));
        let config = config::for_folder(existing, sink)?;
        let language = match language {
            Some(name) => config::language_named(&config, name).context("--language")?,
            None => config::language_named(&config, &config.default_language)
                .context("`default_language` in cpjudge.toml")?,
        };
        let id = &language.id;
        let built_in = BuiltIn::all()?.remove(id);
        let (usual_text, usual_extension) =
            built_in.map(|template| (template.headed_text(), template.extension)).unzip();
        let text = match &language.template {
            Some(template) => read(template).with_context(|| format!("language.{id}.template"))?,
            None => usual_text.with_context(|| {
                format!("{id} has no built-in template; set language.{id}.template in cpjudge.toml")
            })?,
        };
        // The template's own extension, if the language has several.
        let own =
            language.template.as_ref().and_then(|template| template.file.extension()?.to_str());
        let known = language.extensions.iter().find(|extension| Some(extension.as_str()) == own);
        let extension = known.or(language.extensions.first()).cloned().or(usual_extension);
        let extension = extension
            .filter(|extension| !extension.is_empty() && !extension.contains('/'))
            .with_context(|| {
                format!("language.{id}.extensions has no extension that the new file can use")
            })?;
        Ok(Self { language: id.clone(), extension, text, config })
    }

    /// The solution's file name and its text.
    pub fn solution(&self, import: &Import) -> (String, Vec<u8>) {
        let class = import.java_class.as_deref().unwrap_or(placeholders::USUAL_CLASS);
        let stem = if self.extension == "java" { class } else { "main" };
        (format!("{stem}.{}", self.extension), placeholders::fill(&self.text, import))
    }
}

/// Whether a solution is still a template, the user's or a built-in one, filled in for any problem.
pub fn is_unedited(file: &Path, config: &Config) -> bool {
    let Ok(text) = read_bytes(file, LARGEST_TEMPLATE) else { return false };
    let own = config.languages.iter().filter_map(|language| read(language.template.as_ref()?).ok());
    let built_in = BuiltIn::all().unwrap_or_default().into_values();
    own.chain(built_in.map(|template| template.headed_text()))
        .any(|template| placeholders::is_filled(&template, &text))
}

fn read(Template { file, must_lie_in }: &Template) -> Result<Vec<u8>> {
    if let Some(folder) = must_lie_in {
        // A stranger's file must not get one of the user's secrets copied into a submission.
        let real = file.real_path().with_context(|| file.display().to_string())?;
        ensure!(
            real.starts_with(folder),
            "{} lies outside {}; only the cpjudge.toml in your config folder can name a template \
             that is not below it",
            real.display(),
            folder.display()
        );
    }
    read_bytes(file, LARGEST_TEMPLATE)
}
