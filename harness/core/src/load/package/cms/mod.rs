//! CMS tasks in the Italian format: `task.yaml`, with what task-maker adds to it.

mod cases;
mod contest;
mod outline;
mod programs;
mod scoring;
mod solutions;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use anyhow::{Context, Result, anyhow, bail, ensure};
use cpjudge_exec::RealPath;

use super::yaml::Yaml;
use super::{Loading, entries};
use crate::load::owner::is_program_source;
use crate::model::{CompareMode, Comparison, FileName, Protocol};
pub use contest::listed_tasks;

const KNOWN_KEYS: &str = "name nome_breve title nome time_limit timeout memory_limit memlimit \
    infile outfile n_input total_value score_type score_type_parameters score_precision score_mode \
    output_only output_only_testcases output_optional_testcases num_processes user_io \
    public_testcases risultati feedback_level primary_language version difficulty syllabuslevel \
    token_mode token_max_number token_min_interval token_gen_initial token_gen_number \
    token_gen_interval token_gen_max token_initial token_total token_gen_time token_max \
    max_submission_number max_user_test_number min_submission_interval min_user_test_interval \
    controller_time_limit controller_wall_time_limit controller_memory_limit \
    controller_process_limit interactive_concurrent";
const CHECKER_FOLDERS: [&str; 2] = ["check", "cor"];

/// The task's settings.
struct Manifest {
    file: PathBuf,
    yaml: Yaml,
    /// Whether it is `task.yaml.orig`, which only task-maker reads, and with other defaults.
    is_original: bool,
}

/// Other tools have a `task.yaml` too, so the format's folders must be there.
pub fn manifest_of(root: &Path) -> Option<PathBuf> {
    let has_any = |names: &[&str]| names.iter().any(|name| root.join(name).exists());
    let mut own = ["task.yaml.orig", "task.yaml"].into_iter().map(|name| root.join(name));
    if let Some(file) = own.find(|file| file.exists()) {
        return has_any(&["input", "gen", "sol"]).then_some(file);
    }
    let real = has_any(&["input/input0.txt", "gen/GEN"]).then(|| root.real_path().ok())??;
    let named = if root.file_name().is_some() { root } else { &real };
    Some(named.with_added_extension("yaml")).filter(|file| file.is_file())
}

pub fn load(loading: &mut Loading) -> Result<()> {
    let file = manifest_of(loading.root).context("there is no task.yaml")?;
    let yaml = Yaml::read(&file, &BTreeMap::new())?;
    let manifest = &Manifest { is_original: file.ends_with("task.yaml.orig"), file, yaml };
    let shown = loading.problem.shown(&manifest.file);
    loading.warn_of_keys(&manifest.file, manifest.yaml.unknown_keys(KNOWN_KEYS), KNOWN_KEYS);
    limits(loading, manifest).with_context(|| shown.clone())?;
    warn_of_other_limits(loading, manifest);
    let has_stub = programs::has_stub(loading);
    judging(loading, manifest, has_stub).with_context(|| shown.clone())?;

    let mut outline = outline::read(loading, manifest)?;
    let thresholds = scoring::apply(loading, manifest, &mut outline).context(shown)?;
    let answerer = solutions::list(loading, manifest, &outline.subtasks)?;
    cases::add(loading, &outline, answerer.as_deref(), &thresholds)
}

impl Manifest {
    /// The value of a key, which may have its old Italian name. `unit` is written after it.
    fn value<T: FromStr<Err = String>>(&self, keys: &[&str], unit: &str) -> Result<Option<T>> {
        let found = keys.iter().find_map(|key| Some((key, self.yaml.text(key)?)));
        let parse = |(key, text)| {
            format!("{text}{unit}").parse().map_err(|cause| anyhow!("{key}: {cause}"))
        };
        found.map(parse).transpose()
    }

    fn text(&self, keys: &[&str]) -> Option<String> {
        keys.iter().find_map(|key| self.yaml.text(key))
    }

    /// `None` for a standard stream.
    fn stream(&self, key: &str, usual: &str) -> Result<Option<FileName>> {
        if !self.yaml.0.contains_key(key) {
            return Ok((!self.is_original).then(|| FileName(usual.into())));
        }
        let is_named = self.yaml.text(key).is_some_and(|name| !name.is_empty());
        if is_named { self.value(&[key], "") } else { Ok(None) }
    }
}

fn limits(loading: &mut Loading, manifest: &Manifest) -> Result<()> {
    loading.problem.title = manifest.text(&["title", "nome"]);
    let time = manifest.value(&["time_limit", "timeout"], "s")?;
    let memory = manifest.value(&["memory_limit", "memlimit"], "MiB")?;
    let settings = &mut loading.problem.declared;
    (settings.time_limit, settings.memory_limit) = (time, memory);
    let is_set = |key| manifest.yaml.text(key).is_some_and(|text| !text.is_empty());
    let is_output_only = manifest
        .yaml
        .text("output_only")
        .is_some_and(|text| ["true", "yes", "on"].contains(&&*text.to_lowercase()));
    if is_output_only || is_set("output_only_testcases") || is_set("output_optional_testcases") {
        loading.name_unsupported(
            "output files as a submission; a program is judged on every input instead".into(),
        );
    }
    for (key, is_missing) in [("time_limit", time.is_none()), ("memory_limit", memory.is_none())] {
        if is_missing && !is_output_only {
            loading.warn(&manifest.file, &format!("it has no `{key}`, so the default is used"));
        }
    }
    Ok(())
}

/// task-maker writes `task.yaml` from the original, and people then edit the wrong one.
fn warn_of_other_limits(loading: &mut Loading, manifest: &Manifest) {
    let file = loading.root.join("task.yaml");
    let other = manifest.is_original.then(|| Yaml::read(&file, &BTreeMap::new()).ok()).flatten();
    let number = |yaml: &Yaml, key| yaml.number(key).ok().flatten();
    for key in ["time_limit", "memory_limit"] {
        let value = other.as_ref().and_then(|other| number(other, key));
        if value.is_some() && value != number(&manifest.yaml, key) {
            loading.warn(&file, &format!("its `{key}` is not used: task.yaml.orig decides"));
        }
    }
}

/// A manager, a checker, or else CMS's white-diff.
fn judging(loading: &mut Loading, manifest: &Manifest, has_stub: bool) -> Result<()> {
    ensure!(
        programs::find(loading, &CHECKER_FOLDERS, &["controller"])?.is_none(),
        "not supported: interactive tasks with a controller"
    );
    let manager = programs::find(loading, &CHECKER_FOLDERS, &["manager"])?;
    if let Some(manager) = manager {
        let manager = programs::register(loading, manager);
        let settings = &mut loading.problem.declared;
        (settings.interactor, settings.protocol) = (Some(manager), Some(Protocol::Cms));
        settings.processes = manifest.value(&["num_processes"], "")?;
        settings.fifos = Some(match manifest.yaml.text("user_io").as_deref() {
            Some("fifo_io") => true,
            Some("std_io") => false,
            Some(other) => bail!("`user_io` must be std_io or fifo_io, and is `{other}`"),
            None => has_stub && !manifest.is_original,
        });
        return Ok(());
    }
    let checker = programs::find(loading, &CHECKER_FOLDERS, &["checker", "correttore"])?;
    if checker.is_none() {
        let files = CHECKER_FOLDERS.iter().flat_map(|folder| entries(&loading.root.join(folder)));
        let sources: Vec<_> = files.filter(|file| is_program_source(file)).collect();
        loading.warn_of_unused(&sources, "it is not called `checker` or `manager`");
    }
    let checker = checker.map(|file| programs::register(loading, file));
    let problem = &mut *loading.problem;
    problem.declared.protocol = checker.is_some().then_some(Protocol::Cms);
    problem.declared.checker = checker;
    problem.declared.input_file = manifest.stream("infile", "input.txt")?;
    problem.declared.output_file = manifest.stream("outfile", "output.txt")?;
    let white_diff =
        Comparison { mode: CompareMode::Words, is_layout_wrong: true, ..Comparison::default() };
    problem.tests.comparison = Some(white_diff);
    Ok(())
}
