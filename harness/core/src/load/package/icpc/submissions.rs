//! `submissions/`: the judges' solutions, and what each must get.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use anyhow::{Context, Result, bail};
use globset::{GlobBuilder, GlobMatcher};
use serde_json::{Value, json};

use super::tags::{self, verdicts};
use super::{Format, language_id, overlays};
use crate::load::package::yaml::{self, Yaml};
use crate::load::package::{Loading, entries, file_name};
use crate::model::{
    Case, Expectation, Group, Listing, Rule, Solution, SourceSet, TimeBound, Verdict,
};
use crate::text;

const RULE_KEYS: &str = "permitted required score message language entrypoint use_for_time_limit authors model_solution";
const STANDARD_CLASSES: &[&str] =
    &["accepted", "wrong_answer", "time_limit_exceeded", "run_time_error"];

pub fn load(loading: &mut Loading, format: &Format) -> Result<()> {
    let folder = loading.root.join("submissions");
    let file = folder.join("submissions.yaml");
    let declared = Yaml::read(&file, &BTreeMap::new())?;
    let overlays = overlays(loading);
    let sources =
        SourceSet { overlays, constants: format.constants.clone(), ..SourceSet::default() };
    loading.problem.package.solution_template =
        (!sources.overlays.is_empty()).then(|| sources.clone());

    let patterns = declared
        .0
        .keys()
        .map(|pattern| Ok((pattern, glob(pattern)?, declared.strict_table(pattern)?)));
    let patterns: Vec<_> =
        patterns.collect::<Result<_>>().with_context(|| loading.problem.shown(&file))?;
    let mut used = Vec::new();
    for class_folder in entries(&folder) {
        let class = file_name(&class_folder);
        let is_prose =
            |extension: &_| ["yaml", "md", "txt"].map(AsRef::as_ref).contains(&extension);
        if !class_folder.is_dir()
            && class_folder.extension().is_some_and(|extension| !is_prose(extension))
        {
            loading.name_unsupported(format!(
                "submissions/{class} is not in a verdict folder, and is not run"
            ));
        }
        for path in super::programs(&class_folder) {
            let name = format!("{class}/{}", file_name(&path));
            let own = declared.table(&class);
            let graded = graded_rule(&class, &own, loading.problem.package.scoring.as_ref());
            let usual = if graded.is_some() {
                Yaml::default()
            } else {
                class_rules(&class, format.is_legacy)
            };
            let mut tables = vec![own.over(&usual)];
            for (pattern, glob, table) in &patterns {
                if **pattern != class && matched(glob, &name).is_some() {
                    tables.push(table.clone());
                    used.push(*pattern);
                }
            }
            let mut expected =
                expectation(&tables, graded, &class, &loading.problem.tests.cases)
                    .with_context(|| format!("{}, for {name}", loading.problem.shown(&file)))?;
            let has_own_rules = tables.len() > 1 || declared.get(&class).is_some();
            let is_plain = format.is_legacy && loading.problem.package.scoring.is_none();
            if is_plain && STANDARD_CLASSES.contains(&&*class) && !has_own_rules {
                // The default grader stops at the first failure, so published packages rely on that.
                expected.verdicts = expected.headline();
            }
            tags::add(
                read_tags(loading, &path),
                STANDARD_CLASSES.contains(&&*class),
                &mut expected,
            );
            if expected.verdicts.is_empty() && expected.rules.is_empty() {
                loading.name_unsupported(format!(
                    "submissions/{name} has no expected verdict, and is not run"
                ));
                continue;
            }
            let setting = |key: &str| tables.iter().rev().find_map(|table| table.text(key));
            let sets_time_limit = if format.is_legacy {
                class == "accepted"
            } else {
                expected.rules.iter().any(|rule| rule.time_bound == Some(TimeBound::Lower))
            };
            let sources = SourceSet {
                language: setting("language").map(|code| language_id(&code)),
                entry_point: setting("entrypoint"),
                ..sources.clone()
            };
            let solution = Solution::File(loading.program(path, sources));
            loading.problem.solutions.listings.push(Listing {
                name: format!("submissions/{name}"),
                solution,
                expected,
                sets_time_limit,
            });
        }
    }
    for pattern in declared
        .0
        .keys()
        .filter(|pattern| !used.contains(pattern) && !folder.join(pattern).is_dir())
    {
        loading.warn(&file, &format!("`{pattern}` matches no submission"));
    }
    Ok(())
}

fn glob(pattern: &str) -> Result<GlobMatcher> {
    let glob = GlobBuilder::new(pattern.trim_end_matches('/')).literal_separator(true).build()?;
    Ok(glob.compile_matcher())
}

/// The path, or the folder above it, that a pattern matches.
fn matched<'a>(glob: &GlobMatcher, path: &'a str) -> Option<&'a str> {
    Path::new(path)
        .ancestors()
        .find(|ancestor| *ancestor != Path::new("") && glob.is_match(ancestor))?
        .to_str()
}

fn class_rules(class: &str, is_legacy: bool) -> Yaml {
    let (permitted, required) = match class {
        "accepted" => ("AC", ""),
        "wrong_answer" => ("AC WA", "WA"),
        "time_limit_exceeded" if is_legacy => ("AC WA TLE", "TLE"),
        "time_limit_exceeded" => ("AC TLE", "TLE"),
        "run_time_error" if is_legacy => ("", "RTE"),
        "run_time_error" => ("AC RTE", "RTE"),
        "rejected" => ("", "WA TLE RTE"),
        "brute_force" => ("AC TLE RTE", "TLE RTE"),
        _ => return Yaml::default(),
    };
    Yaml::of(&json!({"permitted": permitted, "required": required}))
}

/// Where groups have graders, a folder speaks of the root's verdict, unless `own` says otherwise.
fn graded_rule(class: &str, own: &Yaml, root: Option<&Group>) -> Option<Rule> {
    let is_overridden = own.get("permitted").or(own.get("required")).is_some();
    let root = root.filter(|root| root.grader.is_some() && !is_overridden)?;
    let is_partial = class == "partially_accepted" && !root.is_unscored;
    let word = if is_partial { "accepted" } else { class };
    Some(Rule {
        graded: verdicts(word).filter(|_| STANDARD_CLASSES.contains(&word))?.into(),
        is_partial,
        time_bound: (class == "accepted").then_some(TimeBound::Lower),
        ..Rule::default()
    })
}

fn expectation(
    tables: &[Yaml],
    graded: Option<Rule>,
    class: &str,
    cases: &[Case],
) -> Result<Expectation> {
    let mut rules = Vec::from_iter(graded);
    for table in tables {
        rules.extend(rule(table, None)?);
        for pattern in table.unknown_keys(RULE_KEYS) {
            rules.extend(scoped_rules(pattern, table, cases)?);
        }
    }
    let has_score = rules.iter().any(|rule| rule.score.is_some() || rule.is_partial);
    if class == "partially_accepted" && !has_score {
        rules.push(Rule { is_partial: true, ..Rule::default() });
    }
    Ok(Expectation { verdicts: Vec::new(), rules })
}

fn read_tags(loading: &mut Loading, submission: &Path) -> Vec<Rule> {
    let mut rules = Vec::new();
    for tag in tags::read(submission) {
        match tag {
            Ok(rule) => rules.push(rule),
            Err(text) => {
                let (text, name) = (text::escape(text), loading.name_of(submission));
                loading.name_unsupported(format!("`{text}` in {name}"));
            }
        }
    }
    rules
}

/// The verdicts are about all the cases that `pattern` matches, and a score is about each group.
fn scoped_rules(pattern: &str, outer: &Yaml, cases: &[Case]) -> Result<Vec<Rule>> {
    let glob = glob(pattern)?;
    let matches =
        cases.iter().filter_map(|case| Some((matched(&glob, &case.name)?, case.name.clone())));
    let (groups, names): (BTreeSet<&str>, Vec<String>) = matches.unzip();
    if names.is_empty() {
        let hint = text::suggestion(pattern, RULE_KEYS.split(' '));
        bail!("`{pattern}` is not a known key, and matches no case{hint}");
    }
    let table = outer.strict_table(pattern)?;
    if let Some(key) = table.unknown_keys(RULE_KEYS).next() {
        bail!("`{key}` is no rule{}", text::suggestion(key, RULE_KEYS.split(' ')));
    }
    let Some(rule) = rule(&table, Some((pattern.into(), names)))? else { return Ok(Vec::new()) };
    let score = rule.score;
    let of_group =
        |name: &str| Rule { scope: Some((name.into(), Vec::new())), score, ..Rule::default() };
    let scores = groups.into_iter().filter(|_| score.is_some()).map(of_group);
    Ok([Rule { score: None, ..rule }].into_iter().chain(scores).collect())
}

fn rule(table: &Yaml, scope: Option<(String, Vec<String>)>) -> Result<Option<Rule>> {
    let list = |key: &str| -> Result<Vec<Verdict>> {
        let words = table.words(key);
        let lists = words
            .iter()
            .map(|word| verdicts(word).with_context(|| format!("`{word}` is no verdict")));
        Ok(lists.collect::<Result<Vec<_>>>()?.concat())
    };
    let number = |value: &Value| {
        yaml::plain(value).parse::<f64>().context("`score` must be one number, or a list of two")
    };
    let score = match table.get("score") {
        Some(Value::Array(ends)) if ends.len() == 2 => Some((number(&ends[0])?, number(&ends[1])?)),
        Some(value) => Some((number(value)?, number(value)?)),
        None => None,
    };
    let mut rule = Rule {
        scope,
        permitted: list("permitted")?,
        required: list("required")?,
        score,
        message: table.text("message"),
        ..Rule::default()
    };
    bound_time(&mut rule, table.text("use_for_time_limit").as_deref())?;
    let is_empty = rule.permitted.is_empty()
        && rule.required.is_empty()
        && score.is_none()
        && rule.message.is_none();
    Ok((!is_empty).then_some(rule))
}

/// `lower` forbids a time-out, and `upper` asks for one.
fn bound_time(rule: &mut Rule, usage: Option<&str>) -> Result<()> {
    const SLOW: Verdict = Verdict::TimeLimit;
    match usage {
        Some("false" | "no") => return Ok(()),
        None | Some("true" | "yes") => {}
        Some("lower") if rule.permitted.is_empty() => {
            rule.permitted = ["AC", "WA", "RTE"].map(|word| verdicts(word).unwrap_or(&[])).concat();
        }
        Some("lower") if rule.permitted.iter().any(|verdict| *verdict != SLOW) => {
            rule.permitted.retain(|verdict| *verdict != SLOW);
        }
        Some("upper") if rule.required.is_empty() || rule.required.contains(&SLOW) => {
            rule.required = vec![SLOW];
        }
        Some(other) => bail!("`use_for_time_limit` cannot be `{other}` here"),
    }
    if !rule.permitted.is_empty() && !rule.permitted.contains(&SLOW) {
        rule.time_bound = Some(TimeBound::Lower);
    } else if rule.required == [SLOW] {
        rule.time_bound = Some(TimeBound::Upper);
    }
    Ok(())
}
