//! `generators/generators.yaml`, in which `BAPCtools` describes the cases of `data/`.

mod command;
mod count;
mod rule_reader;
mod tree;

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde_json::Value;

use super::{Format, UNUSED_FOLDERS};
use crate::load::clean::cleaned;
use crate::load::package::yaml::{Yaml, plain};
use crate::load::package::{LARGEST_DESCRIPTION, Loading, entries, file_name};
use crate::load::pairs::{self, Depth};
use crate::model::{AnswerSource, Generation, InputSource};
use rule_reader::RuleReader;
use tree::{CaseRule, Folder, Tree};

const FILE: &str = "generators/generators.yaml";

/// What is laid over `data/`. All go by their paths in it, and cases have no extension.
#[derive(Default)]
pub struct Described {
    /// The file names in each folder.
    members: BTreeMap<String, BTreeSet<String>>,
    pub group_configs: BTreeMap<String, Yaml>,
    pub case_configs: BTreeMap<String, Yaml>,
    pub generations: BTreeMap<String, Generation>,
}

impl Described {
    pub fn read(loading: &mut Loading, format: &Format) -> Result<Self> {
        let file = loading.root.join(FILE);
        let read = Yaml::read(&file, &BTreeMap::new()).and_then(|document| {
            let described = Self::of(&Value::Object(document.0), loading, format);
            described.with_context(|| loading.problem.shown(&file))
        });
        let secret = loading.root.join("data/secret");
        match read {
            // The cases that are there can still show that a solution is wrong.
            Err(error)
                if pairs::find(&secret, Depth::Everything).is_ok_and(|it| !it.cases.is_empty()) =>
            {
                loading.name_unsupported(format!("making the cases of {error:#}"));
                let doubt = format!("the cases that {FILE} describes could not be made");
                loading.problem.tests.doubt = Some(doubt);
                Ok(Self::default())
            }
            read => read,
        }
    }

    /// The entries of the folder `name`, which is at `path`, with those that are yet to be made.
    pub fn entries(&self, path: &Path, name: &str) -> Vec<PathBuf> {
        let described = self.members.get(name).into_iter().flatten().map(|it| path.join(it));
        Vec::from_iter(entries(path).into_iter().chain(described).collect::<BTreeSet<_>>())
    }

    pub fn has_folder(&self, name: &str) -> bool {
        self.members.contains_key(name)
    }

    pub fn has_input(&self, folder: &str, input: &Path) -> bool {
        self.members.get(folder).is_some_and(|names| names.contains(&file_name(input)))
    }

    fn of(document: &Value, loading: &mut Loading, format: &Format) -> Result<Self> {
        let mut tree = Tree::of(document)?;
        let shown = loading.problem.shown(&loading.root.join(FILE));
        let warnings: Vec<_> = tree.warnings.iter().map(|it| format!("{shown}: {it}")).collect();
        crate::load::warn_of(&warnings, loading.sink);
        for unused in UNUSED_FOLDERS {
            let is_described = unused.strip_prefix("data/").is_some_and(|name| {
                tree.folders.iter().any(|(path, it)| top(path) == name && !it.cases.is_empty())
            });
            if is_described && entries(&loading.root.join(unused)).is_empty() {
                loading.name_unsupported(format!("{unused}/ is not checked"));
            }
        }
        tree.folders
            .retain(|path, _| ["", "sample", "secret", "invalid_input"].contains(&top(path)));

        let data = loading.root.join("data");
        let mut reader = RuleReader::new(loading, format, document);
        let mut complete = BTreeSet::new();
        for (path, folder) in &mut tree.folders {
            folder.cases.retain(|_, rule| !reader.is_only_shown(rule));
            if is_complete(&data.join(path), folder, wants_answer(path), &reader) {
                complete.insert(path.clone());
            }
        }
        let mut described = Self::default();
        for (path, folder) in &tree.folders {
            described
                .add_folder(path, folder, &mut reader)
                .with_context(|| format!("data/{path}"))?;
            for rule in folder.cases.values() {
                let name = tree::joined(path, &rule.name);
                let mut add = || {
                    described
                        .case_configs
                        .extend(reader.case_config(rule)?.map(|it| (name.clone(), it)));
                    if complete.contains(path) {
                        reader.note_held(rule, &data.join(path), wants_answer(path));
                        return anyhow::Ok(());
                    }
                    let is_kept = complete.contains(&rule.folder) || rule.entry.is_null();
                    let generation = match held(&data.join(&rule.folder), rule).filter(|_| is_kept)
                    {
                        Some(files) => files,
                        None => reader.generation(rule, wants_answer(path))?,
                    };
                    described.generations.insert(name.clone(), generation);
                    described
                        .members
                        .entry(path.clone())
                        .or_default()
                        .insert(format!("{}.in", rule.name));
                    Ok(())
                };
                add().with_context(|| format!("data/{name}"))?;
            }
        }
        Ok(described)
    }

    fn add_folder(&mut self, path: &str, folder: &Folder, reader: &mut RuleReader) -> Result<()> {
        self.members.entry(path.into()).or_default();
        if let Some((parent, name)) = path.rsplit_once('/') {
            self.members.entry(parent.into()).or_default().insert(name.into());
        }
        if let Some(config) = folder.config {
            self.group_configs.insert(path.into(), reader.config(config)?);
        }
        Ok(())
    }
}

fn top(path: &str) -> &str {
    path.split('/').next().unwrap_or_default()
}

fn wants_answer(folder: &str) -> bool {
    top(folder) != "invalid_input"
}

/// The files that `folder` holds for a rule.
fn held(folder: &Path, rule: &CaseRule) -> Option<Generation> {
    let file = |extension| {
        Some(folder.join(format!("{}.{extension}", rule.name))).filter(|it| it.is_file())
    };
    let answer = file("ans").map_or(AnswerSource::Nothing, AnswerSource::File);
    Some(Generation::new(InputSource::File(file("in")?), answer))
}

/// Whether the package holds all of a folder's cases. If it lacks one, the others may be from before
/// a change of the rules, with numbers that now belong to other cases.
fn is_complete(path: &Path, folder: &Folder, wants_answer: bool, reader: &RuleReader) -> bool {
    let holds = |name: &str, rule: &CaseRule| {
        ["in", "ans"].into_iter().take(1 + usize::from(wants_answer)).all(|extension| {
            let file = path.join(format!("{name}.{extension}"));
            let given = reader.given(rule, extension).unwrap_or_default();
            file.is_file() && given.is_none_or(|given| agrees(&file, &given))
        })
    };
    if folder.cases.iter().all(|(name, rule)| holds(name, rule)) {
        return true;
    }
    // Earlier versions of BAPCtools numbered each folder's cases from 1.
    let inputs = entries(path).into_iter().map(|file| file_name(&file));
    let names: BTreeSet<String> =
        inputs.filter_map(|it| Some(it.strip_suffix(".in")?.into())).collect();
    let unnumbered =
        |name: &str| name.trim_start_matches(|it: char| it.is_ascii_digit()).to_owned();
    names.len() == folder.cases.len()
        && names
            .iter()
            .zip(folder.cases.values())
            .all(|(name, rule)| unnumbered(name) == unnumbered(&rule.name) && holds(name, rule))
}

/// Of a large copy, only the size is compared.
fn agrees(file: &Path, given: &InputSource) -> bool {
    let size = |file: &Path| file.metadata().map(|data| data.len()).ok();
    let text = |file: &Path| {
        let bytes = size(file)
            .filter(|size| *size <= LARGEST_DESCRIPTION.0)
            .and_then(|_| fs::read(file).ok());
        bytes.and_then(|bytes| cleaned(&bytes).ok())
    };
    match given {
        InputSource::Text(given) => text(file) == cleaned(given.as_bytes()).ok(),
        InputSource::File(original) => match text(original) {
            Some(original) => text(file) == Some(original),
            None => size(file) == size(original),
        },
        InputSource::Generator(_) => true,
    }
}
