//! A folder for one problem: its `problem.toml`, its samples and a solution.

use std::fmt::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::Deserialize;

use super::{LARGEST_TEST, create, edited, is_taken, is_vacant, short_names};
use crate::load::clean::{cleaned, read_bytes};
use crate::load::template::SolutionTemplate;
use crate::load::{entries, manifest, toml_file, within};
use crate::model::{Import, Layout, Problem, SampleCase, Silent, Sink};
use crate::{build, text};

/// In bytes, well under what a file system allows.
const LONGEST_NAME: usize = 64;
/// The extensions of the answer to `NAME.in`.
const ANSWERS: &[&str] = &["out", "ans"];

pub struct Solution {
    pub file: PathBuf,
    pub is_new: bool,
    /// Set if the file alone does not tell it.
    pub language: Option<String>,
}

/// What tells one problem from another. A contest in one PDF has a single link.
#[derive(Deserialize)]
struct Identity {
    title: String,
    url: Option<String>,
}

impl Identity {
    fn is_of(&self, import: &Import) -> bool {
        let known = short_names::numbered(&self.title, self.url.as_deref().unwrap_or_default());
        let sent = short_names::numbered(&import.title, import.url.as_deref().unwrap_or_default());
        (self.title == import.title && self.url == import.url) || (sent.is_some() && known == sent)
    }
}

/// The folder below `into` that holds this problem already, or else a new one. It is none of
/// `others`.
pub fn choose(into: &Path, layout: &Layout, import: &Import, others: &[PathBuf]) -> PathBuf {
    let url = import.url.as_deref().unwrap_or_default();
    let short = short_names::of(&import.title, url, &import.group);
    let mut names = layout.names(&[
        folder_name(short.judge, "judge"),
        folder_name(short.contest, "contest"),
        folder_name(short.problem, "problem"),
        folder_name(&import.title, "problem"),
    ]);
    let own = names.pop().unwrap_or_default();
    // A link may lead anywhere, and a problem's folder would take the new tests for its own.
    let holds_problems = |folder: &Path| {
        !folder.is_symlink() && folder.is_dir() && !is_taken(&folder.join(manifest::FILE_NAME))
    };
    let contest = names
        .iter()
        .fold(into.to_owned(), |above, name| first_usable(&above, name, holds_problems));
    first_usable(&contest, &own, |folder| {
        let known = toml_file::read::<Identity>(&folder.join(manifest::FILE_NAME));
        !folder.is_symlink()
            && !others.iter().any(|other| other == folder)
            && known.is_ok_and(|known| known.is_of(import))
    })
}

/// The first of `name`, `name-2` and so on that is vacant or `fits`.
fn first_usable(above: &Path, name: &str, fits: impl Fn(&Path) -> bool) -> PathBuf {
    let mut folder = within(above, name);
    for number in 2u64.. {
        if is_vacant(&folder) || fits(&folder) {
            break;
        }
        folder = within(above, format!("{name}-{number}"));
    }
    folder
}

/// Letters and digits joined by hyphens, so that it is one harmless part of a path.
fn folder_name(title: &str, kind: &str) -> String {
    let title = title.to_lowercase().replace(['\'', '’'], "");
    let words =
        title.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    let name = words.collect::<Vec<_>>().join("-");
    match name[..name.floor_char_boundary(LONGEST_NAME)].trim_end_matches('-') {
        "" => kind.into(),
        name if cpjudge_exec::is_file_name(name) => name.into(),
        device => format!("{kind}-{device}"),
    }
}

/// A new problem that has only a name.
pub fn start(folder: &Path, template: &SolutionTemplate, sink: &mut dyn Sink) -> Result<Solution> {
    let absolute = std::path::absolute(folder)?;
    let name = absolute.file_name().filter(|_| is_vacant(folder));
    let name = name.with_context(|| format!("{} exists already", folder.display()))?;
    let title = name.to_string_lossy().into();
    fill(folder, &Import { title, ..Import::default() }, template, sink)
}

/// Writes what the folder lacks, and leaves all else as it is.
pub fn fill(
    folder: &Path,
    import: &Import,
    template: &SolutionTemplate,
    sink: &mut dyn Sink,
) -> Result<Solution> {
    // First, so that the folder is known as this problem's even if the rest fails.
    let settings = within(folder, Path::new(manifest::FILE_NAME));
    if !create(&settings, manifest_text(import))? {
        warn_of_other_settings(&settings, import, sink);
    }
    // Cases both here and there would make `test` ask which are meant.
    let tests = within(folder, Path::new("tests"));
    let has_tests = !is_vacant(&tests) && tests.is_dir() && !tests.is_symlink();
    let has_samples = is_taken(&folder.join("sample-1.in"));
    let cases = if has_tests && !has_samples { &tests } else { folder };
    for (number, sample) in (1..).zip(&import.samples) {
        save_sample(cases, &format!("sample-{number}"), sample, sink)?;
    }
    let (name, text) = template.solution(import);
    let file = within(folder, Path::new(&name));
    let is_new = create(&file, text)?;
    let told = build::language(&file, None, &template.config)?.map(|language| &language.id);
    let language = (told != Some(&template.language)).then(|| template.language.clone());
    Ok(Solution { file, is_new, language })
}

/// The jury may have changed the page since the first import.
fn warn_of_other_settings(file: &Path, import: &Import, sink: &mut dyn Sink) {
    let mut problem = Problem::default();
    if let Err(fault) = manifest::apply(file, &mut problem, &mut Silent) {
        return sink.warn(&format!("{fault:#}"));
    }
    let kept = problem.declared;
    let differences = [
        ("time_limit", import.time_limit.is_some_and(|it| Some(it) != kept.time_limit)),
        ("memory_limit", import.memory_limit.is_some_and(|it| Some(it) != kept.memory_limit)),
        ("input_file", import.input_file != kept.input_file),
        ("output_file", import.output_file != kept.output_file),
        (
            "interactive",
            import.is_interactive != (kept.is_interactive || kept.interactor.is_some()),
        ),
    ];
    let page = manifest_text(import);
    for (key, _) in differences.into_iter().filter(|(_, differs)| *differs) {
        let line = page.lines().rfind(|line| line.starts_with(key));
        let sent = line.map_or_else(|| format!("no {key}"), text::escape);
        sink.warn(&format!(
            "{} is kept, but differs from the page, which has {sent}",
            file.display()
        ));
    }
}

/// Under `name`, or under a free one if the user's own case has that.
fn save_sample(cases: &Path, name: &str, sample: &SampleCase, sink: &mut dyn Sink) -> Result<()> {
    let input = cleaned(sample.input.as_bytes())?;
    let answer = sample.output.as_ref().map(|text| cleaned(text.as_bytes())).transpose()?;
    let file = |name: &str, extension: &str| within(cases, format!("{name}.{extension}"));
    let files_named = |name: &str| -> Vec<_> {
        // The answer first: an input alone would be an unchecked case.
        let answer = answer.clone().map(|text| (file(name, "out"), text));
        answer.into_iter().chain([(file(name, "in"), input.clone())]).collect()
    };
    let mut files = files_named(name);
    if let Some(kept) = edited(&files) {
        let warning = format!("{} differs from the page's sample, and is kept", kept.display());
        // Another answer to the same input is the user's correction.
        let is_same = |(_, other): (String, PathBuf)| {
            let has_answer = ANSWERS.iter().any(|it| other.with_extension(it).is_file());
            other.extension().is_some_and(|extension| extension == "in")
                && (has_answer || answer.is_none())
                && read_bytes(&other, LARGEST_TEST).is_ok_and(|text| text == input)
        };
        if entries(cases).any(is_same) {
            sink.warn(&warning);
            return Ok(());
        }
        let is_used = |name: &str| ["in"].iter().chain(ANSWERS).any(|it| is_taken(&file(name, it)));
        let free = (2..u64::MAX).map(|copy| format!("{name}-{copy}")).find(|name| !is_used(name));
        let free = free.unwrap_or_default();
        sink.warn(&format!("{warning}; the sample is saved as {free}"));
        files = files_named(&free);
    }
    files.iter().try_for_each(|(file, text)| create(file, text).map(drop))
}

pub(super) fn manifest_text(import: &Import) -> String {
    let strings = [
        ("title", Some(import.title.clone())),
        ("url", import.url.clone()),
        (
            "time_limit",
            import.time_limit.map(|limit| format!("{}s", limit.0.as_micros() as f64 / 1e6)),
        ),
        (
            "memory_limit",
            import.memory_limit.map(|limit| format!("{}MiB", limit.0 as f64 / 1_048_576.0)),
        ),
        ("input_file", import.input_file.clone().map(|name| name.0)),
        ("output_file", import.output_file.clone().map(|name| name.0)),
    ];
    let mut text = String::new();
    for (key, value) in strings {
        if let Some(value) = value {
            let _ = writeln!(text, "{key} = {}", toml::Value::String(value));
        }
    }
    text + if import.is_interactive { "interactive = true\n" } else { "" }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn any_title_gives_a_plain_name_and_reads_back(title in "(?s)(.|[./'\"\\\\\r\n]){0,90}") {
            let name = folder_name(&title, "problem");
            prop_assert!(name.starts_with(char::is_alphanumeric) && name.len() <= LONGEST_NAME);
            prop_assert!(name.chars().all(|letter| letter.is_alphanumeric() || letter == '-'));
            let text = manifest_text(&Import { title: title.clone(), ..Import::default() });
            let text = String::from_utf8(cleaned(text.as_bytes()).unwrap()).unwrap();
            prop_assert_eq!(toml::from_str::<Identity>(&text).unwrap().title, title);
        }
    }
}
