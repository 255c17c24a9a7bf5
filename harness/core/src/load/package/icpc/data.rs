//! `data/`: the cases, and the settings of each.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};

use super::generators::Described;
use super::groups::{Child, Folder};
use super::{Format, flags, scoring};
use crate::load::package::yaml::{self, Yaml};
use crate::load::package::{Loading, file_name};
use crate::model::{Answer, Case, CaseSettings};
use crate::text;

const DEEPEST: usize = 16;
const MOST_ENTRIES: usize = 250_000;
const GRADER_FLAGS: &str = "sum avg min max worst_error no_errors first_error always_accept \
    accept_if_any_accepted ignore_sample";
const KEYS: &str = "on_reject grading grader_flags accept_score reject_score range input_validator_flags \
    output_validator_flags max_score score_aggregation require_pass scoring args input_validator_args \
    output_validator_args answer_validator_args static_validator_args static_validation_score \
    input_visualizer_args output_visualizer_args full_feedback hint description";
/// Keys of the new format that hold only where they are written.
const OWN_KEYS: &[&str] = &["max_score", "score_aggregation", "require_pass", "scoring"];

struct Data<'a, 'l> {
    loading: &'a mut Loading<'l>,
    format: &'a Format,
    described: Described,
    cases: Vec<Case>,
    entries_seen: usize,
}

pub fn load(loading: &mut Loading, format: &Format) -> Result<()> {
    let root = loading.root.join("data");
    let described = Described::read(loading, format)?;
    let mut data = Data { loading, format, described, cases: Vec::new(), entries_seen: 0 };
    let config = data.config(&root, "")?.unwrap_or_default();
    let mut children = Vec::new();
    for name in ["sample", "secret"] {
        children.push(Child::Folder(data.folder(&root.join(name), name, &config)?));
    }
    let cases = std::mem::take(&mut data.cases);
    if !cases.is_empty() && !cases.iter().any(|case| case.name.starts_with("secret/")) {
        let what = "a package with no secret cases; only the samples are judged";
        data.loading.name_unsupported(what.into());
        data.loading.problem.tests.doubt = Some("the package has no secret cases".into());
    }
    data.folder(&root.join("invalid_input"), "invalid_input", &config)?;
    let Data { cases: invalid_inputs, loading, .. } = data;
    (loading.problem.tests.cases, loading.problem.package.invalid_inputs) = (cases, invalid_inputs);
    let whole = Folder { name: String::new(), config, has_own_config: true, children };
    scoring::load(loading, format, &whole).with_context(|| loading.problem.shown(&root))
}

impl Data<'_, '_> {
    fn config(&mut self, folder: &Path, name: &str) -> Result<Option<Yaml>> {
        if let Some(config) = self.described.group_configs.remove(name) {
            return Ok(Some(self.checked(config, &folder.join("test_group.yaml"))));
        }
        let files = ["test_group.yaml", "testdata.yaml"].map(|name| folder.join(name));
        let found = files.iter().find(|file| file.symlink_metadata().is_ok());
        let named = files.iter().flat_map(|file| [file.clone(), file.with_extension("yml")]);
        let unused: Vec<_> = named.filter(|file| file.exists() && Some(file) != found).collect();
        self.loading.warn_of_unused(&unused, "a group has one test_group.yaml or testdata.yaml");
        found.map(|file| self.read(file)).transpose()
    }

    fn read(&mut self, file: &Path) -> Result<Yaml> {
        Ok(self.checked(Yaml::read(file, &self.format.constants)?, file))
    }

    fn checked(&mut self, config: Yaml, file: &Path) -> Yaml {
        self.loading.warn_of_keys(file, config.unknown_keys(KEYS), KEYS);
        // A custom grader has flags of its own.
        if !self.loading.root.join("graders").exists() {
            let is_unknown = |flag: &String| !GRADER_FLAGS.split(' ').any(|known| known == flag);
            for flag in config.words("grader_flags").into_iter().filter(is_unknown) {
                self.loading.warn(file, &format!("unknown grader flag `{flag}`"));
            }
        }
        config
    }

    fn folder(&mut self, path: &Path, name: &str, outer: &Yaml) -> Result<Folder> {
        ensure!(
            name.matches('/').count() < DEEPEST,
            "data/{name}: folders are nested too deep, or a link loops"
        );
        // A folder that cannot be read must not pass for an empty one.
        if path.symlink_metadata().is_ok() {
            self.loading.ensure_inside(path)?;
            path.read_dir().with_context(|| self.loading.problem.shown(path))?;
        }
        let mut inherited = outer.clone();
        inherited.0.retain(|key, _| !OWN_KEYS.contains(&key.as_str()));
        let own = self.config(path, name)?;
        let mut folder = Folder {
            name: name.into(),
            has_own_config: own.is_some(),
            config: own.unwrap_or_default().over(&inherited),
            children: Vec::new(),
        };
        let mut paths = self.described.entries(path, name);
        // `a` sorts before `a-b`, although `a.in` does not.
        paths.sort_by_key(|path| file_name(path).trim_end_matches(".in").to_owned());
        for path in paths {
            self.entries_seen += 1;
            ensure!(
                self.entries_seen <= MOST_ENTRIES,
                "data/ holds more than {MOST_ENTRIES} files"
            );
            let entry = file_name(&path);
            let extension =
                path.extension().and_then(|extension| extension.to_str()).unwrap_or_default();
            let is_lost_folder = extension.is_empty() && !path.exists();
            let is_folder = (path.is_dir() && extension != "files")
                || is_lost_folder
                || self.described.has_folder(&format!("{name}/{entry}"));
            if extension == "ans"
                && path.with_extension("in").symlink_metadata().is_err()
                && !self.described.has_input(name, &path.with_extension("in"))
            {
                self.loading.warn(&path, "this answer has no input");
            } else if !is_folder && extension != "in" {
            } else if !self.format.is_legacy
                && !entry.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_.-".contains(&byte))
            {
                self.loading.warn(&path, "the format does not allow this name, so it is ignored");
            } else if is_folder {
                folder.children.push(Child::Folder(self.folder(
                    &path,
                    &format!("{name}/{entry}"),
                    &folder.config,
                )?));
            } else {
                let name = text::escape(format!("{name}/{}", &entry[..entry.len() - 3]));
                let case = self.case(&path, name.clone(), &folder.config);
                self.cases.push(case.with_context(|| self.loading.problem.shown(&path))?);
                folder.children.push(Child::Case(name));
            }
        }
        Ok(folder)
    }

    /// The legacy format also has a map that names the validator.
    fn output_validator_args(&self, config: &Yaml) -> Result<Vec<String>> {
        let named = config.table("output_validator_flags");
        if named.0.is_empty() {
            let keys = ["output_validator_args", "output_validator_flags"];
            return Ok(keys.map(|key| config.words(key)).concat());
        }
        ensure!(
            self.loading.problem.package.further_checkers.is_empty(),
            "not supported: choosing one of several output validators by name"
        );
        Ok(named.words("flags"))
    }

    fn case(&mut self, input: &Path, name: String, group: &Yaml) -> Result<Case> {
        for extension in ["in", "ans", "files"] {
            self.loading.ensure_inside(&input.with_extension(extension))?;
        }
        let file = input.with_extension("yaml");
        let config = match self.described.case_configs.remove(&name) {
            Some(config) => self.checked(config, &file),
            None => self.read(&file)?,
        };
        let config = config.over(group);
        let own_flags = self.output_validator_args(&config)?;
        let checker_args = [self.format.validator_flags.clone(), own_flags].concat();
        let settings = &self.loading.problem.declared;
        let is_default = settings.checker.is_none() && settings.interactor.is_none();
        let solution_args = config.words("args");

        let given = config.get("input_validator_args").or(config.get("input_validator_flags"));
        let mut validator_args: BTreeMap<String, Vec<String>> =
            BTreeMap::from([(String::new(), Vec::new())]);
        match given.map(|value| (value.is_object(), Yaml::of(value), value)) {
            Some((true, named, _)) if named.get("flags").is_some() => {
                validator_args.insert(named.text("name").unwrap_or_default(), named.words("flags"));
            }
            Some((true, by_name, _)) => validator_args
                .extend(by_name.0.iter().map(|(name, value)| (name.clone(), yaml::words(value)))),
            Some((false, _, value)) => {
                validator_args.insert(String::new(), yaml::words(value));
            }
            None => {}
        }
        for args in validator_args.values_mut() {
            args.extend(solution_args.iter().cloned());
        }
        let case_settings = CaseSettings {
            comparison: is_default.then(|| flags::comparison(&checker_args)).transpose()?,
            checker_args,
            solution_args,
            files: Some(input.with_extension("files")).filter(|folder| folder.is_dir()),
            counts_stderr: !self.format.is_legacy && !self.format.is_draft,
            validator_args,
            ..CaseSettings::default()
        };
        let answer = input.with_extension("ans");
        let answer = if answer.symlink_metadata().is_ok() {
            Answer::In(answer)
        } else {
            Answer::Missing(answer)
        };
        let case = match self.described.generations.remove(&name) {
            Some(generation) => Case::generated(name, input.into(), generation),
            None => Case::new(name, input.into(), answer),
        };
        Ok(Case { case_settings: Arc::new(case_settings), ..case })
    }
}
