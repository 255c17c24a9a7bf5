//! The YAML files of cargo-compete and snowchains.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};
use globset::GlobBuilder;
use serde::Deserialize;
use serde::de::IgnoredAny;
use walkdir::WalkDir;

use super::{Contents, Test, case};
use crate::load::clean::read_text;
use crate::load::folders::{folder_of, within};
use crate::load::{MOST_TESTS, order};
use crate::model::{Answer, CompareMode, Comparison, Margin, Size, Time};
use crate::text;

const LARGEST_FILE: Size = Size::mib(64);
const MOST_ENTRIES: usize = 3 * MOST_TESTS;

/// Its keys are flat, because a tagged enum would read `in: 01` as a number.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Suite {
    #[serde(rename = "type")]
    kind: Kind,
    timelimit: Option<String>,
    #[serde(rename = "match")]
    matching: Option<Match>,
    cases: Option<Vec<Sample>>,
    extend: Option<Vec<Extension>>,
}

#[derive(Deserialize, PartialEq)]
enum Kind {
    Batch,
    Interactive,
    Unsubmittable,
}

#[derive(Clone, Copy, Deserialize)]
enum Match {
    Exact,
    SplitWhitespace,
    Lines,
    Float { relative_error: Option<f64>, absolute_error: Option<f64> },
    Checker(IgnoredAny),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Sample {
    name: Option<String>,
    #[serde(rename = "in")]
    input: String,
    out: Option<String>,
    timelimit: Option<String>,
    #[serde(rename = "match")]
    matching: Option<Match>,
}

#[derive(Deserialize)]
#[serde(tag = "type", deny_unknown_fields)]
enum Extension {
    Text {
        path: PathBuf,
        #[serde(rename = "in")]
        inputs: String,
        #[serde(rename = "out")]
        answers: String,
        timelimit: Option<String>,
        #[serde(rename = "match")]
        matching: Option<Match>,
    },
    SystemTestCases {
        #[serde(rename = "problem")]
        _problem: Option<String>,
    },
}

pub fn read(file: &Path) -> Result<Contents> {
    let text = read_text(file, LARGEST_FILE)?;
    let options = serde_saphyr::options! { with_snippet: false, strict_booleans: true };
    let suite = serde_saphyr::from_str_with_options(&text, options)
        .map_err(|error| anyhow!("not tests of cargo-compete: {error}"));
    suite.and_then(|suite| contents(suite, file)).with_context(|| file.display().to_string())
}

fn contents(suite: Suite, file: &Path) -> Result<Contents> {
    let mut contents = Contents::default();
    contents.settings.is_interactive = suite.kind == Kind::Interactive;
    contents.settings.time_limit = suite.timelimit.as_deref().map(time).transpose()?;
    contents.comparison = comparison(suite.matching, "", &mut contents)?;
    for (number, sample) in (1..).zip(suite.cases.unwrap_or_default()) {
        let part = format!(" for case {}", sample.name.clone().unwrap_or(number.to_string()));
        check_time(sample.timelimit, &part, &mut contents)?;
        let comparison = comparison(sample.matching, &part, &mut contents)?;
        let (input, answer) = (sample.input.into(), sample.out.map(Into::into));
        contents.tests.push(Test { name: sample.name, input, answer, comparison });
    }
    for extension in suite.extend.unwrap_or_default() {
        let Extension::Text { path, inputs, answers, timelimit, matching } = extension else {
            contents.unmet.push(
                "asks for SystemTestCases, which are not run; give --tests their folder in \
                 cargo-compete's cache"
                    .into(),
            );
            continue;
        };
        let folder = within(folder_of(file), path.strip_prefix(".").unwrap_or(&path));
        // The tool makes this one empty, and git does not keep an empty folder.
        if !folder.exists() && folder == file.with_extension("") {
            continue;
        }
        let part = format!(" for {}", folder.display());
        check_time(timelimit, &part, &mut contents)?;
        let comparison = comparison(matching, &part, &mut contents)?;
        for (name, input, answer) in pairs(&folder, &inputs, &answers)? {
            contents.linked.push(case(&name, input, answer, comparison));
        }
        ensure!(contents.linked.len() <= MOST_TESTS, "more than the limit of {MOST_TESTS} tests");
    }
    Ok(contents)
}

/// The tool writes 2.5 seconds as `2s 500ms`, and 90 as `1m 30s`.
fn time(text: &str) -> Result<Time> {
    let part = |word: &str| match word.strip_suffix('m').or(word.strip_suffix("min")) {
        Some(minutes) => minutes.parse::<Time>().map(|time| time.0 * 60),
        None => word.parse::<Time>().map(|time| time.0),
    };
    let sum = || {
        let sum: Duration = text.split_whitespace().map(part).sum::<Result<_, _>>()?;
        format!("{}ms", sum.as_millis()).parse()
    };
    text.parse().or_else(|_| sum()).map_err(|cause| anyhow!("timelimit `{text}`: {cause}"))
}

/// All the cases of a problem have one limit here.
fn check_time(own: Option<String>, part: &str, contents: &mut Contents) -> Result<()> {
    let own = own.map(|text| time(&text)).transpose()?;
    if let Some(own) = own.filter(|&own| Some(own) != contents.settings.time_limit) {
        contents.unmet.push(format!(
            "has a timelimit of {own}{part}, which is not used: all cases have the same limit"
        ));
    }
    Ok(())
}

fn comparison(
    matching: Option<Match>,
    part: &str,
    contents: &mut Contents,
) -> Result<Option<Comparison>> {
    let (mode, margin) = match matching {
        None => return Ok(None),
        Some(Match::Exact) => (CompareMode::Exact, None),
        Some(Match::SplitWhitespace) => (CompareMode::Tokens, None),
        Some(Match::Lines) => (CompareMode::Lines, None),
        Some(Match::Float { relative_error, absolute_error }) => {
            let [relative, absolute] = [relative_error, absolute_error].map(|it| it.unwrap_or(0.0));
            ensure!(
                [relative, absolute].iter().all(|error| error.is_finite() && *error >= 0.0),
                "the errors of Float must be finite, and not negative"
            );
            (CompareMode::Lines, Some(Margin { absolute, relative, covers_integers: true }))
        }
        Some(Match::Checker(_)) => {
            contents.unmet.push(format!(
                "has a Checker command{part}, which is not run: without --checker, an output must \
                 match the answer"
            ));
            (CompareMode::Lines, None)
        }
    };
    Ok(Some(Comparison { mode, margin, ..Comparison::default() }))
}

/// An input and its answer have the same stem, which names the case.
fn pairs(folder: &Path, inputs: &str, answers: &str) -> Result<Vec<(String, PathBuf, Answer)>> {
    let mut files = Vec::new();
    for (count, entry) in WalkDir::new(folder).follow_links(true).into_iter().enumerate() {
        ensure!(count < MOST_ENTRIES, "{}: more than {MOST_ENTRIES} files", folder.display());
        let entry = entry.context("cannot list the tests of `extend`")?;
        files.extend((!entry.file_type().is_dir()).then(|| entry.relative_path().to_owned()));
    }
    let mut found = matching_files(folder, &files, answers)?;
    let pair = |(name, input): (String, PathBuf)| {
        let vacancy = answers.trim_start_matches('/').replace("**/", "").replace('*', &name);
        let answer = found.remove(&name).map_or(Answer::Missing(folder.join(vacancy)), Answer::In);
        (name, input, answer)
    };
    let mut pairs: Vec<_> = matching_files(folder, &files, inputs)?.into_iter().map(pair).collect();
    if let Some(answer) = found.values().next() {
        bail!("{} is an answer with no input", answer.display());
    }
    pairs.sort_by(|a, b| order::natural(&a.0, &b.0));
    Ok(pairs)
}

/// By stem. As in `.gitignore`, a pattern with no slash matches at any depth.
fn matching_files(
    folder: &Path,
    files: &[PathBuf],
    pattern: &str,
) -> Result<BTreeMap<String, PathBuf>> {
    let depth = if pattern.contains('/') { "" } else { "**/" };
    let anchored = format!("{depth}{}", pattern.trim_start_matches('/'));
    let glob = GlobBuilder::new(&anchored).literal_separator(true).build()?.compile_matcher();
    let mut found = BTreeMap::new();
    for file in files.iter().filter(|file| glob.is_match(file)) {
        let stem = text::escape(file.file_stem().unwrap_or_default().as_encoded_bytes());
        if let Some(twin) = found.insert(stem, folder.join(file)) {
            bail!("{} and {} have the same name", twin.display(), folder.join(file).display());
        }
    }
    Ok(found)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_time_is_the_sum_of_its_words() {
        for (text, milliseconds) in
            [("2s", 2000), ("2 s", 2000), ("5s 250ms", 5250), ("1m", 60_000), ("1m 30s", 90_000)]
        {
            assert_eq!(time(text).unwrap().0.as_millis(), milliseconds, "{text}");
        }
        for text in ["", "soon", "2s later", "0s", "9999m"] {
            assert!(time(text).is_err(), "{text}");
        }
    }
}
