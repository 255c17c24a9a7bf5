//! `--case`.

use std::sync::Arc;

use anyhow::{Result, anyhow, ensure};
use globset::{Glob, GlobMatcher};

use crate::model::{Case, Plan, Sink};
use crate::text;

/// Keeps the cases that match any pattern, and the problems that are left with one or are broken.
pub fn keep_cases(patterns: &[String], plans: &mut Vec<Plan>, sink: &mut dyn Sink) -> Result<()> {
    if patterns.is_empty() || plans.iter().all(|plan| plan.refusal.is_some()) {
        return Ok(());
    }
    let all_cases = || plans.iter().flat_map(|plan| &plan.problem.tests.cases);
    let mut matchers = Vec::new();
    let mut misses = Vec::new();
    for pattern in patterns {
        // A name wins over its reading as a glob, so that any case can be named alone.
        let matcher = if all_cases().any(|case| case.name == *pattern) {
            Matcher::Name(pattern)
        } else {
            let glob = Glob::new(pattern).map_err(|error| anyhow!("--case: {error}"))?;
            Matcher::Glob(glob.compile_matcher())
        };
        if !all_cases().any(|case| matcher.matches(case)) {
            let nearest = text::suggestion(pattern, all_cases().map(|case| case.name.as_str()));
            misses.push(format!("no case matches `{pattern}`{nearest}"));
        }
        matchers.push(matcher);
    }
    ensure!(misses.len() < patterns.len(), misses.join("\n"));
    for miss in misses {
        sink.warn(&miss);
    }
    let dropped = plans.extract_if(.., |plan| {
        let problem = Arc::make_mut(&mut plan.problem);
        // The user asks about these cases only.
        problem.tests.doubt = None;
        problem.tests.cases.retain(|case| matchers.iter().any(|matcher| matcher.matches(case)));
        problem.tests.cases.is_empty() && plan.refusal.is_none()
    });
    if let all @ [first, ..] = &dropped.collect::<Vec<_>>()[..] {
        let (problems, id) = (text::count(all.len(), "problem"), &first.problem.id);
        sink.note(&format!("--case leaves out {problems} with no such case, such as {id}"));
    }
    Ok(())
}

/// Whether [`keep_cases`] may keep a case, whatever the other problems hold.
pub fn may_keep(patterns: &[String]) -> impl Fn(&Case) -> bool {
    let globs = patterns.iter().flat_map(|pattern| Glob::new(pattern));
    let globs = globs.map(|glob| Matcher::Glob(glob.compile_matcher()));
    let matchers: Vec<_> = patterns.iter().map(|it| Matcher::Name(it)).chain(globs).collect();
    move |case| matchers.is_empty() || matchers.iter().any(|matcher| matcher.matches(case))
}

enum Matcher<'a> {
    Name(&'a str),
    Glob(GlobMatcher),
}

impl Matcher<'_> {
    fn matches(&self, case: &Case) -> bool {
        match self {
            Self::Name(name) => case.name == *name,
            Self::Glob(glob) => glob.is_match(&case.name),
        }
    }
}
