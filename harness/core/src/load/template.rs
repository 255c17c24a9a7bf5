//! What a new solution starts as: the user's template, or a built-in one.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use super::clean::read_bytes;
use super::config;
use crate::model::{Config, Sink, Size, Template};
use cpjudge_exec::RealPath;

const BUILT_IN: &str = include_str!("templates.toml");
const LARGEST_TEMPLATE: Size = Size::mib(4);
const CLASS_PLACEHOLDER: &[u8] = b"$class$";

#[derive(Deserialize)]
struct BuiltIn {
    extension: String,
    text: String,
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
        let built_in = toml::from_str::<BTreeMap<String, BuiltIn>>(BUILT_IN)?.remove(id);
        let (usual_extension, usual_text) =
            built_in.map(|template| (template.extension, template.text)).unzip();
        let text = match &language.template {
            Some(template) => read(template).with_context(|| format!("language.{id}.template"))?,
            None => usual_text.map(String::into_bytes).with_context(|| {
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
    pub fn solution(&self, java_class: Option<&str>) -> (String, Vec<u8>) {
        let class = java_class.unwrap_or("Main");
        let stem = if self.extension == "java" { class } else { "main" };
        let (mut text, mut start) = (Vec::new(), 0);
        for at in memchr::memmem::find_iter(&self.text, CLASS_PLACEHOLDER) {
            text.extend(self.text[start..at].iter().chain(class.as_bytes()));
            start = at + CLASS_PLACEHOLDER.len();
        }
        text.extend(&self.text[start..]);
        (format!("{stem}.{}", self.extension), text)
    }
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
