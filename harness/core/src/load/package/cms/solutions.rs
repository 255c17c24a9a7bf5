//! The folder `sol/`: the graders, the solutions, and task-maker's `@check-` comments in them.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use regex_lite::Regex;

use super::outline::{Subtask, case_name};
use super::{Manifest, programs};
use crate::load::clean::{LARGEST_SOURCE, read_bytes};
use crate::load::has_extension;
use crate::load::owner::is_program_source;
use crate::load::package::{Loading, entries};
use crate::model::{Expectation, Listing, Rule, Solution, SourceSet, Verdict};

const OFFICIAL_STEMS: &[&str] = &["solution", "soluzione"];
/// Graders and solutions choose their files by it.
const MACRO: &str = "EVAL";
const GRADER_STEMS: [&str; 2] = ["grader", "stub"];

/// Hands back the official solution that writes the answers.
pub fn list(
    loading: &mut Loading,
    manifest: &Manifest,
    subtasks: &[Subtask],
) -> Result<Option<PathBuf>> {
    let files = entries(&loading.root.join("sol"));
    let defines = vec![MACRO.into()];
    let sources = SourceSet { defines, ..with_graders(loading, manifest, &files) };
    let mut template = sources.clone();
    // Without a grader, the headers are the judges' solutions' own.
    template.extra_files.retain(|_| sources.grader.is_some());
    loading.problem.package.solution_template = Some(template);
    let official = programs::candidates(loading.root, &["sol"], OFFICIAL_STEMS);
    let is_other = |file: &&PathBuf| {
        (is_program_source(file) || has_extension(file, "sh") || has_extension(file, "php"))
            && !programs::is_header(file)
            && !programs::has_stem(file, &GRADER_STEMS)
            && !official.contains(file)
    };
    for file in official.iter().chain(files.iter().filter(is_other)) {
        let is_official = official.contains(file);
        let mut rules = checks_in(loading, file, subtasks)?;
        if is_official {
            let accepted = vec![Verdict::Accepted];
            rules.insert(
                0,
                Rule { overall: accepted.clone(), permitted: accepted, ..Rule::default() },
            );
        } else if rules.is_empty() {
            // Nothing is asked of it but to compile.
            rules.push(Rule::default());
        }
        let listing = Listing {
            name: loading.name_of(file),
            solution: Solution::File(loading.program(file.clone(), sources.clone())),
            expected: Expectation { verdicts: Vec::new(), rules },
            sets_time_limit: false,
        };
        loading.problem.solutions.listings.push(listing);
    }
    let rank = |file: &&PathBuf| (!has_extension(file, "cpp"), !has_extension(file, "c"));
    Ok(official.iter().min_by_key(rank).cloned())
}

/// What a solution is built with. A task with a manager calls its graders stubs.
fn with_graders(loading: &Loading, manifest: &Manifest, files: &[PathBuf]) -> SourceSet {
    let is_header = |file: &&PathBuf| programs::is_header(file) && file.is_file();
    let headers: Vec<_> = files.iter().filter(is_header).cloned().collect();
    let mut stems = GRADER_STEMS;
    if loading.problem.declared.interactor.is_some() {
        stems.reverse();
    }
    let mut by_stem =
        stems.iter().map(|stem| programs::candidates(loading.root, &["sol"], &[stem]));
    let Some(graders) = by_stem.find(|graders| !graders.is_empty()) else {
        return SourceSet { extra_files: headers, ..SourceSet::default() };
    };
    let name = manifest.text(&["name", "nome_breve"]).filter(|_| !manifest.is_original);
    let name = name.unwrap_or(loading.problem.id.clone());
    let stem = Some(name).filter(|name| cpjudge_exec::is_file_name(name));
    SourceSet::graded_by([graders, headers].concat(), stem)
}

/// One rule for each subtask that a comment such as `@check-accepted: small st*` names.
fn checks_in(loading: &Loading, file: &Path, subtasks: &[Subtask]) -> Result<Vec<Rule>> {
    // The build reports a file that cannot be read, for this solution alone.
    let bytes = read_bytes(file, LARGEST_SOURCE).unwrap_or_default();
    let (mut rules, mut seen) = (Vec::new(), BTreeSet::new());
    for (line, number) in String::from_utf8_lossy(&bytes).lines().zip(1..) {
        let line = line.replace("@check_", "@check-");
        let Some((_, check)) = line.split_once("@check-") else { continue };
        let place = || format!("{}, line {number}", loading.problem.shown(file));
        let (kind, patterns) = check.split_once(':').context("expected `:`").with_context(place)?;
        let rule = rule_for(kind).with_context(place)?;
        let patterns = patterns.split_whitespace().filter(|word| !["*/", "*)", "}"].contains(word));
        let patterns: Vec<&str> = patterns.collect();
        ensure!(!patterns.is_empty(), "{}: `@check-{kind}` names no subtask; `*` is all", place());
        for pattern in patterns {
            let named = named_by(pattern, subtasks).with_context(place)?;
            if named.is_empty() && seen.insert((kind.to_owned(), None)) {
                rules.push(rule.clone());
            }
            for at in named.into_iter().filter(|at| seen.insert((kind.to_owned(), Some(*at)))) {
                let cases = subtasks[at].cases.iter().copied().map(case_name).collect();
                rules.push(Rule { scope: Some((subtasks[at].title(at), cases)), ..rule.clone() });
            }
        }
    }
    Ok(rules)
}

/// `*` and `?` are wildcards. A lone `*` also covers unnamed subtasks, and a task without any.
fn named_by(pattern: &str, subtasks: &[Subtask]) -> Result<Vec<usize>> {
    let wild = regex_lite::escape(pattern).replace(r"\*", ".*").replace(r"\?", ".");
    let regex = Regex::new(&format!("^{wild}$"))?;
    let is_named = |at: &usize| {
        pattern == "*" || subtasks[*at].name.as_ref().is_some_and(|name| regex.is_match(name))
    };
    let named: Vec<_> = (0..subtasks.len()).filter(is_named).collect();
    ensure!(!named.is_empty() || pattern == "*", "no subtask has the name `{pattern}`");
    Ok(named)
}

/// A check is about the subtask's worst cases: any one of them may meet it.
fn rule_for(kind: &str) -> Result<Rule> {
    use Verdict::{
        Accepted as AC, MemoryLimit as MLE, OutputLimit as OLE, RuntimeError as RE,
        TimeLimit as TLE, WrongAnswer as WA,
    };
    let (permitted, required): (&[_], &[_]) = match kind {
        "accepted" => (&[AC], &[]),
        "partial-score" => (&[AC, WA], &[WA]),
        "wrong-answer" => (&[], &[WA]),
        "time-limit-exceeded" | "wall-time-limit-exceeded" => (&[], &[TLE]),
        "memory-limit-exceeded" => (&[], &[MLE]),
        "runtime-error" => (&[], &[RE, OLE]),
        "zero" => (&[], &[WA, TLE, MLE, OLE, RE]),
        _ => bail!("unknown check `@check-{kind}`"),
    };
    let earns_points = required.contains(&WA).then_some(kind == "partial-score");
    Ok(Rule {
        permitted: permitted.into(),
        required: required.into(),
        earns_points,
        ..Rule::default()
    })
}
