//! `submissions/`: the judges' solutions, and what each must get.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use anyhow::{Context, Result, bail};
use globset::{GlobBuilder, GlobMatcher};
use serde_json::{Value, json};

use super::yaml::Yaml;
use super::{Format, language_id, overlays};
use crate::load::clean::{LARGEST_SOURCE, read_text};
use crate::load::package::{Loading, entries, file_name};
use crate::model::{Case, Expectation, Listing, Rule, Solution, SourceSet, Verdict};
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
        for path in entries(&class_folder) {
            let name = format!("{class}/{}", file_name(&path));
            let mut tables =
                vec![declared.table(&class).over(&class_rules(&class, format.is_legacy))];
            for (pattern, glob, table) in &patterns {
                if **pattern != class && matched(glob, &name).is_some() {
                    tables.push(table.clone());
                    used.push(*pattern);
                }
            }
            let mut expected = expectation(&tables, &class, &path, &loading.problem.tests.cases)
                .with_context(|| format!("{}, for {name}", loading.problem.shown(&file)))?;
            let has_own_rules = tables.len() > 1 || declared.get(&class).is_some();
            if format.is_legacy && STANDARD_CLASSES.contains(&&*class) && !has_own_rules {
                // The format's own tool looks only at the first failure, so published packages rely on that.
                expected.verdicts = expected.headline();
            }
            if expected.verdicts.is_empty() && expected.rules.is_empty() {
                loading.name_unsupported(format!(
                    "submissions/{name} has no expected verdict, and is not run"
                ));
                continue;
            }
            let setting = |key: &str| tables.iter().rev().find_map(|table| table.text(key));
            let may_time_out = |rule: &Rule| {
                rule.scope.is_some()
                    || rule.permitted.is_empty()
                    || rule.permitted.contains(&Verdict::TimeLimit)
            };
            let sets_time_limit = match setting("use_for_time_limit") {
                _ if format.is_legacy => class == "accepted",
                Some(usage) if usage != "true" && usage != "yes" => usage == "lower",
                _ => !expected.rules.iter().all(may_time_out),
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

fn expectation(tables: &[Yaml], class: &str, path: &Path, cases: &[Case]) -> Result<Expectation> {
    let mut expected = Expectation::default();
    for table in tables {
        expected.rules.extend(rule(table, None)?);
        for pattern in table.unknown_keys(RULE_KEYS) {
            expected.rules.extend(scoped_rules(pattern, table, cases)?);
        }
    }
    if class == "partially_accepted" && !expected.rules.iter().any(|rule| rule.score.is_some()) {
        expected.rules.push(Rule { is_partial: true, ..Rule::default() });
    }
    if !STANDARD_CLASSES.contains(&class) {
        let source = read_text(path, LARGEST_SOURCE).unwrap_or_default();
        let comment =
            source.split_once("@EXPECTED_RESULTS@:").and_then(|(_, rest)| rest.lines().next());
        let words = comment
            .into_iter()
            .flat_map(|word| word.split([',', ' ', '*', '/']))
            .filter_map(verdicts);
        let overall: Vec<Verdict> = words.flatten().copied().collect();
        if expected.rules.is_empty() || overall == [Verdict::CompileError] {
            expected = Expectation::one_of(overall);
        } else if !overall.is_empty() {
            expected.rules.insert(0, Rule { overall, ..Rule::default() });
        }
    }
    Ok(expected)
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
        super::yaml::plain(value)
            .parse::<f64>()
            .context("`score` must be one number, or a list of two")
    };
    let score = match table.get("score") {
        Some(Value::Array(ends)) if ends.len() == 2 => Some((number(&ends[0])?, number(&ends[1])?)),
        Some(value) => Some((number(value)?, number(value)?)),
        None => None,
    };
    let rule = Rule {
        scope,
        permitted: list("permitted")?,
        required: list("required")?,
        score,
        message: table.text("message"),
        ..Rule::default()
    };
    let is_empty = rule.permitted.is_empty()
        && rule.required.is_empty()
        && score.is_none()
        && rule.message.is_none();
    Ok((!is_empty).then_some(rule))
}

/// Ours for one of the format's, or of DOMjudge's. The format has no word for too much memory or output.
fn verdicts(word: &str) -> Option<&'static [Verdict]> {
    Some(match word.to_ascii_uppercase().as_str() {
        "AC" | "CORRECT" | "ACCEPTED" => &[Verdict::Accepted],
        "WA" | "WRONG-ANSWER" | "WRONG_ANSWER" | "NO-OUTPUT" => &[Verdict::WrongAnswer],
        "TLE" | "TIMELIMIT" | "TIME_LIMIT_EXCEEDED" => &[Verdict::TimeLimit],
        "RTE" | "RUN-ERROR" | "RUN_TIME_ERROR" => {
            &[Verdict::RuntimeError, Verdict::MemoryLimit, Verdict::OutputLimit]
        }
        "OUTPUT-LIMIT" => &[Verdict::OutputLimit],
        "COMPILER-ERROR" => &[Verdict::CompileError],
        _ => return None,
    })
}
