//! `--case`.

use anyhow::{Result, anyhow, ensure};
use globset::{Glob, GlobMatcher};

use cpjudge_core::model::{Case, Problem, Sink};
use cpjudge_core::text;

/// Keeps the cases that match any pattern, and the problems that are left with one or are broken.
pub fn keep_cases(
    patterns: &[String],
    problems: &mut Vec<Problem>,
    sink: &mut dyn Sink,
) -> Result<()> {
    if patterns.is_empty() || problems.iter().all(|problem| problem.fault.is_some()) {
        return Ok(());
    }
    let all_cases = || problems.iter().flat_map(|problem| &problem.cases);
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
    problems.retain_mut(|problem| {
        problem.cases.retain(|case| matchers.iter().any(|matcher| matcher.matches(case)));
        !problem.cases.is_empty() || problem.fault.is_some()
    });
    Ok(())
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
