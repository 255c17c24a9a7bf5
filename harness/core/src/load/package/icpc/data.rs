//! `data/`: the cases, and the settings of each.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};

use super::groups::{Child, Folder};
use super::yaml::{self, Yaml};
use super::{Format, flags};
use crate::load::package::{Loading, entries, file_name};
use crate::model::{Aggregation, Answer, Case, CaseSettings, Group, Member};
use crate::text;

const DEEPEST: usize = 16;
const MOST_ENTRIES: usize = 250_000;
const KEYS: &str = "on_reject grading grader_flags accept_score reject_score range input_validator_flags \
    output_validator_flags max_score score_aggregation require_pass scoring args input_validator_args \
    output_validator_args answer_validator_args static_validator_args static_validation_score \
    input_visualizer_args output_visualizer_args full_feedback hint description";
/// Keys of the new format that hold only where they are written.
const OWN_KEYS: &[&str] = &["max_score", "score_aggregation", "require_pass", "scoring"];

struct Data<'a, 'l> {
    loading: &'a mut Loading<'l>,
    format: &'a Format,
    cases: Vec<Case>,
    entries_seen: usize,
}

pub fn load(loading: &mut Loading, format: &Format) -> Result<()> {
    let root = loading.root.join("data");
    let mut data = Data { loading, format, cases: Vec::new(), entries_seen: 0 };
    let config = data.config(&root)?.unwrap_or_default();
    let mut children = Vec::new();
    for name in ["sample", "secret"] {
        children.push(Child::Folder(data.folder(&root.join(name), name, &config)?));
    }
    let cases = std::mem::take(&mut data.cases);
    if !cases.is_empty() && !cases.iter().any(|case| case.name.starts_with("secret/")) {
        let what = "generating the missing cases of data/secret; only the samples are judged";
        data.loading.name_unsupported(what.into());
    }
    data.folder(&root.join("invalid_input"), "invalid_input", &config)?;
    let Data { cases: invalid_inputs, loading, .. } = data;
    (loading.problem.tests.cases, loading.problem.package.invalid_inputs) = (cases, invalid_inputs);
    if format.is_scored {
        let whole = Folder { name: String::new(), config, has_own_config: true, children };
        // Packages that say they are new often keep the old keys.
        let is_legacy = format.is_legacy || whole.uses_legacy_keys();
        let scoring =
            if is_legacy { whole.legacy_group(format.has_awards) } else { whole.new_root() };
        let scoring = scoring.with_context(|| loading.problem.shown(&root))?;
        if !is_legacy {
            bound_scores(loading, format, &scoring);
        }
        loading.problem.package.scoring = Some(scoring);
    }
    Ok(())
}

/// In the new format, a validator may not give a case more than its share of `max_score`.
fn bound_scores(loading: &mut Loading, format: &Format, scoring: &Group) {
    let mut shares = BTreeMap::new();
    for group in scoring.with_descendants().into_iter().filter(|group| !group.is_ignored) {
        if group.most.is_some() {
            shares.extend(group.members.iter().filter_map(|member| match member {
                Member::Case(name, points) => Some((name, *points)),
                Member::Group(_) => None,
            }));
        } else if group.aggregation == Aggregation::AllOrNothing || !format.has_awards {
            let folder = loading.root.join("data").join(&group.name);
            loading.warn(&folder, "it has no `max_score`, so it may earn nothing");
        }
    }
    for case in &mut loading.problem.tests.cases {
        Arc::make_mut(&mut case.case_settings).full_score = shares.get(&case.name).copied();
    }
}

impl Data<'_, '_> {
    fn config(&mut self, folder: &Path) -> Result<Option<Yaml>> {
        let files = ["test_group.yaml", "testdata.yaml"].map(|name| folder.join(name));
        let found = files.iter().find(|file| file.symlink_metadata().is_ok());
        found.map(|file| self.read(file)).transpose()
    }

    fn read(&mut self, file: &Path) -> Result<Yaml> {
        let config = Yaml::read(file, &self.format.constants)?;
        self.loading.warn_of_keys(file, config.unknown_keys(KEYS), KEYS);
        ensure!(
            config.text("grading").as_deref() != Some("custom"),
            "{}: not supported: a custom grader",
            self.loading.problem.shown(file)
        );
        Ok(config)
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
        let own = self.config(path)?;
        let mut folder = Folder {
            name: name.into(),
            has_own_config: own.is_some(),
            config: own.unwrap_or_default().over(&inherited),
            children: Vec::new(),
        };
        let mut paths = entries(path);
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
            let is_folder = (path.is_dir() && extension != "files") || is_lost_folder;
            if extension == "ans" && path.with_extension("in").symlink_metadata().is_err() {
                self.loading.warn(&path, "this answer has no input");
            } else if !is_folder && extension != "in" {
            } else if !entry
                .bytes()
                .all(|byte| byte.is_ascii_alphanumeric() || b"_.-".contains(&byte))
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

    fn case(&mut self, input: &Path, name: String, group: &Yaml) -> Result<Case> {
        for extension in ["in", "ans", "files"] {
            self.loading.ensure_inside(&input.with_extension(extension))?;
        }
        let config = self.read(&input.with_extension("yaml"))?.over(group);
        let own_flags =
            [config.words("output_validator_args"), config.words("output_validator_flags")]
                .concat();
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
            full_score: None,
            validator_args,
        };
        let answer = input.with_extension("ans");
        let answer = if answer.symlink_metadata().is_ok() {
            Answer::In(answer)
        } else {
            Answer::Missing(answer)
        };
        Ok(Case { case_settings: Arc::new(case_settings), ..Case::new(name, input.into(), answer) })
    }
}
