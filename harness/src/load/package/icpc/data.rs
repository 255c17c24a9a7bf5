//! `data/`: the cases, and the groups that they are scored in.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};

use super::yaml::{self, Yaml};
use super::{Format, flags};
use crate::load::package::{Loading, entries, file_name};
use crate::model::{Aggregation, Answer, Case, Extras, Group, Member, Passing};
use crate::text;

const DEEPEST: usize = 16;
const MOST_ENTRIES: usize = 250_000;
/// Keys of the new format that hold only where they are written.
const OWN_KEYS: &[&str] = &["max_score", "score_aggregation", "require_pass", "scoring"];
const LEGACY_SCORING_KEYS: &[&str] = &["accept_score", "grader_flags", "range", "on_reject"];

struct Data<'a, 'l> {
    loading: &'a mut Loading<'l>,
    format: &'a Format,
    cases: Vec<Case>,
    entries_seen: usize,
}

/// A folder of cases, before its points are known.
struct Folder {
    name: String,
    config: Yaml,
    has_own_config: bool,
    children: Vec<Child>,
}

enum Child {
    Case(String),
    Folder(Folder),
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
    data.folder(&root.join("invalid_input"), "invalid_input", &config)?;
    let Data { cases: invalid_inputs, loading, .. } = data;
    (loading.problem.cases, loading.problem.package.invalid_inputs) = (cases, invalid_inputs);
    if format.is_scored {
        let whole = Folder { name: String::new(), config, has_own_config: true, children };
        // Packages that say they are new often keep the old keys.
        let scoring = if format.is_legacy || whole.uses_legacy_keys() {
            whole.legacy_group()
        } else {
            whole.new_root()
        };
        loading.problem.package.scoring =
            Some(scoring.with_context(|| loading.problem.shown(&root))?);
    }
    Ok(())
}

impl Data<'_, '_> {
    fn config(&self, folder: &Path) -> Result<Option<Yaml>> {
        let files = ["test_group.yaml", "testdata.yaml"].map(|name| folder.join(name));
        files
            .iter()
            .find(|file| file.exists())
            .map(|file| Yaml::read(file, &self.format.constants))
            .transpose()
    }

    fn folder(&mut self, path: &Path, name: &str, outer: &Yaml) -> Result<Folder> {
        ensure!(
            name.matches('/').count() < DEEPEST,
            "data/{name}: folders are nested too deep, or a link loops"
        );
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
            let extension = path.extension().and_then(|it| it.to_str()).unwrap_or_default();
            let is_folder = path.is_dir() && extension != "files";
            if extension == "ans" && path.with_extension("in").symlink_metadata().is_err() {
                self.loading.warn(&path, "this answer has no input");
            } else if !is_folder && extension != "in" {
            } else if !entry
                .bytes()
                .all(|byte| byte.is_ascii_alphanumeric() || b"_.-".contains(&byte))
            {
                self.loading.warn(&path, "the format does not allow this name, so it is ignored");
            } else if !self.stays_inside(&path) || !self.stays_inside(&path.with_extension("ans")) {
                bail!("{}: a link leads outside the package", self.loading.problem.shown(&path));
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

    fn stays_inside(&self, path: &Path) -> bool {
        let real = path.is_symlink().then(|| path.canonicalize().ok()).flatten();
        real.is_none_or(|real| {
            self.loading.root.canonicalize().is_ok_and(|root| real.starts_with(root))
        })
    }

    fn case(&self, input: &Path, name: String, group: &Yaml) -> Result<Case> {
        let config = Yaml::read(&input.with_extension("yaml"), &self.format.constants)?.over(group);
        let own_flags =
            [config.words("output_validator_args"), config.words("output_validator_flags")]
                .concat();
        let checker_args = [self.format.validator_flags.clone(), own_flags].concat();
        let settings = &self.loading.problem.settings;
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
                .extend(by_name.0.iter().map(|(name, it)| (name.clone(), yaml::words(it)))),
            Some((false, _, value)) => {
                validator_args.insert(String::new(), yaml::words(value));
            }
            None => {}
        }
        for args in validator_args.values_mut() {
            args.extend(solution_args.iter().cloned());
        }
        let extras = Extras {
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
        Ok(Case { extras: Some(Arc::new(extras)), ..Case::new(name, input.into(), answer) })
    }
}

impl Folder {
    fn folders(&self) -> impl Iterator<Item = &Self> {
        self.children
            .iter()
            .filter_map(|child| if let Child::Folder(it) = child { Some(it) } else { None })
    }

    fn uses_legacy_keys(&self) -> bool {
        LEGACY_SCORING_KEYS.iter().any(|key| self.config.get(key).is_some())
            || self.folders().any(Self::uses_legacy_keys)
    }

    fn all_cases(&self) -> Vec<&String> {
        let cases = self.children.iter().flat_map(|child| match child {
            Child::Case(name) => vec![name],
            Child::Folder(folder) => folder.all_cases(),
        });
        cases.collect()
    }

    fn legacy_group(&self) -> Result<Group> {
        let config = &self.config;
        ensure!(
            config.text("grading").as_deref() != Some("custom"),
            "not supported: a custom grader"
        );
        let flags = config.words("grader_flags");
        let has = |flag: &str| flags.iter().any(|it| it == flag);
        let aggregations = [
            ("min", Aggregation::Min),
            ("max", Aggregation::Max),
            ("avg", Aggregation::Average),
            ("sum", Aggregation::Sum),
        ];
        let aggregation =
            flags.iter().rev().find_map(|flag| aggregations.iter().find(|it| it.0 == flag));
        let points = config.number("accept_score")?.unwrap_or(1.0);
        let mut members = Vec::new();
        for child in &self.children {
            members.push(match child {
                Child::Case(name) => Member::Case(name.clone(), points),
                Child::Folder(folder) if folder.children.is_empty() => continue,
                Child::Folder(folder) => {
                    let is_ignored = folder.name == "sample" && has("ignore_sample");
                    Member::Group(Group { is_ignored, ..folder.legacy_group()? })
                }
            });
        }
        Ok(Group {
            name: self.name.clone(),
            members,
            aggregation: aggregation.map_or(Aggregation::Sum, |it| it.1),
            most: config
                .words("range")
                .get(1)
                .and_then(|it| it.parse().ok())
                .filter(|it: &f64| it.is_finite()),
            failure_points: config.number("reject_score")?.unwrap_or(0.0),
            stops_at_failure: config.text("on_reject").as_deref() != Some("continue"),
            passing: match (has("always_accept"), has("accept_if_any_accepted")) {
                (true, _) => Passing::None,
                (_, true) => Passing::Any,
                _ => Passing::All,
            },
            ..Group::default()
        })
    }

    fn new_root(&self) -> Result<Group> {
        let mut whole = Group::default();
        for folder in self.folders() {
            let group = if folder.name == "sample" {
                let members = folder
                    .all_cases()
                    .into_iter()
                    .map(|name| Member::Case(name.clone(), 0.0))
                    .collect();
                Group {
                    name: folder.name.clone(),
                    members,
                    aggregation: Aggregation::AllOrNothing,
                    most: Some(0.0),
                    is_ignored: true,
                    ..Group::default()
                }
            } else {
                folder.new_group(true)?
            };
            whole.most = group.most;
            whole.members.push(Member::Group(group));
        }
        Ok(whole)
    }

    fn new_group(&self, is_secret: bool) -> Result<Group> {
        // A draft of the format kept these keys, under shorter names, in a table.
        let draft = self.config.table("scoring");
        let most = match self.config.text("max_score").or(draft.text("score")).as_deref() {
            None if is_secret => Some(100.0),
            None | Some("unbounded") => None,
            Some(text) => Some(
                text.parse::<crate::model::Score>()
                    .ok()
                    .with_context(|| format!("{}: `{text}` is no score", self.name))?
                    .0,
            ),
        };
        let aggregation =
            match self.config.text("score_aggregation").or(draft.text("aggregation")).as_deref() {
                Some("sum") => Aggregation::Sum,
                None if is_secret => Aggregation::Sum,
                Some("min") => Aggregation::Min,
                None | Some("pass-fail") => Aggregation::AllOrNothing,
                Some(other) => bail!("{}: `{other}` is no score_aggregation", self.name),
            };
        let mut members = Vec::new();
        if is_secret && self.folders().any(|folder| folder.has_own_config) {
            ensure!(
                self.folders().count() == self.children.len(),
                "secret/ mixes groups with loose cases"
            );
            for folder in self.folders() {
                members.push(Member::Group(folder.new_group(false)?));
            }
        } else {
            let cases = self.all_cases();
            let shares = if aggregation == Aggregation::Sum { cases.len() } else { 1 };
            let points = most.unwrap_or(0.0) / shares as f64;
            members.extend(cases.into_iter().map(|name| Member::Case(name.clone(), points)));
        }
        let required = [self.config.words("require_pass"), draft.words("require_pass")].concat();
        let full_name = |name: String| {
            if name == "sample" || name.starts_with("secret/") {
                name
            } else {
                format!("secret/{name}")
            }
        };
        let requires = required.into_iter().map(full_name).collect();
        Ok(Group {
            name: self.name.clone(),
            members,
            aggregation,
            most,
            requires,
            ..Group::default()
        })
    }
}
