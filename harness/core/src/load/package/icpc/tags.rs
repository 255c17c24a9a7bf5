//! DOMjudge's tags, with which a submission's source says what it must get.

use std::path::Path;

use walkdir::WalkDir;

use crate::load::clean::{LARGEST_SOURCE, read_text};
use crate::model::{Expectation, Rule, Verdict};

const SCORE_TAG: &str = "@EXPECTED_SCORE@:";
const TAGS: [&str; 2] = ["@EXPECTED_RESULTS@:", SCORE_TAG];

/// A rule for each tag in a file or a folder, or else the tag's text.
pub fn read(submission: &Path) -> Vec<Result<Rule, String>> {
    let files = WalkDir::new(submission).sort_by_file_name().into_iter().flatten();
    let sources = files.filter_map(|file| read_text(file.path(), LARGEST_SOURCE).ok());
    let mut rules = Vec::new();
    for source in sources.map(|source| source.to_ascii_uppercase()) {
        for tag in TAGS {
            let values = source.split(tag).skip(1).map(|rest| rest.lines().next().unwrap_or(""));
            rules.extend(values.map(|value| rule(tag, value).ok_or(format!("{tag}{value}"))));
        }
    }
    rules
}

/// The tags hold as well as all else that is expected.
pub fn add(tags: Vec<Rule>, must_compile: bool, expected: &mut Expectation) {
    let Some(Rule { overall, .. }) = tags.first() else { return };
    // No rule holds of what does not compile.
    if expected.rules.is_empty() || (!must_compile && *overall == [Verdict::CompileError]) {
        expected.verdicts.clone_from(overall);
    }
    expected.verdicts.retain(|verdict| tags.iter().all(|tag| tag.overall.contains(verdict)));
    expected.rules.splice(0..0, tags);
}

/// `@EXPECTED_SCORE@` was once another name for `@EXPECTED_RESULTS@`.
fn rule(tag: &str, value: &str) -> Option<Rule> {
    let words = || value.split([',', ' ', '\t', '*', '/']).filter(|word| !word.is_empty());
    let first = words().next()?;
    if let Some(score) = first.parse::<f64>().ok().filter(|it| tag == SCORE_TAG && it.is_finite()) {
        // Authors round a score such as 74.41860 to the digits that they were shown.
        let decimals = first.split_once('.').map_or(0, |(_, digits)| digits.len());
        let slack = if decimals < 2 { 0.0 } else { 0.5 / 10f64.powf(decimals as f64) };
        return Some(Rule { score: Some((score - slack, score + slack)), ..Rule::default() });
    }
    let overall: Vec<Verdict> = words().filter_map(verdicts).flatten().copied().collect();
    (!overall.is_empty()).then(|| Rule { overall, ..Rule::default() })
}

/// Ours for one of the format's, or of DOMjudge's. The format has no word for too much memory or output.
pub fn verdicts(word: &str) -> Option<&'static [Verdict]> {
    Some(match word.to_ascii_uppercase().replace('_', "-").as_str() {
        "AC" | "CORRECT" | "ACCEPTED" => &[Verdict::Accepted],
        "WA" | "WRONG-ANSWER" | "NO-OUTPUT" => &[Verdict::WrongAnswer],
        "TLE" | "TIMELIMIT" | "TIME-LIMIT-EXCEEDED" => &[Verdict::TimeLimit],
        "RTE" | "RUN-ERROR" | "RUN-TIME-ERROR" => {
            &[Verdict::RuntimeError, Verdict::MemoryLimit, Verdict::OutputLimit]
        }
        "OUTPUT-LIMIT" => &[Verdict::OutputLimit],
        "COMPILER-ERROR" => &[Verdict::CompileError],
        _ => return None,
    })
}
