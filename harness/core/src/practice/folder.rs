//! A folder for one problem: its `problem.toml`, its samples and a solution.

use std::fmt::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::Deserialize;

use super::{create, is_taken, is_vacant};
use crate::build;
use crate::load::clean::{cleaned, read_bytes};
use crate::load::template::SolutionTemplate;
use crate::load::{manifest, toml_file, within};
use crate::model::{Import, Sink, Size};

/// In bytes, well under what a file system allows.
const LONGEST_NAME: usize = 64;
/// A file that is larger than this is no sample that we wrote.
const LARGEST_SAMPLE: Size = Size::mib(64);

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

/// The folder in `into` that holds this problem already, or else a new one. It is none of `others`.
pub fn choose(into: &Path, import: &Import, others: &[PathBuf]) -> PathBuf {
    let holds_it = |folder: &PathBuf| {
        let known = toml_file::read::<Identity>(&folder.join(manifest::FILE_NAME));
        !folder.is_symlink()
            && !others.contains(folder)
            && known.is_ok_and(|known| known.title == import.title && known.url == import.url)
    };
    let name = folder_name(&import.title);
    let mut folder = within(into, Path::new(&name));
    for number in 2u64.. {
        if is_vacant(&folder) || holds_it(&folder) {
            break;
        }
        folder = within(into, Path::new(&format!("{name}-{number}")));
    }
    folder
}

/// Letters and digits joined by hyphens, so that it is one harmless part of a path.
fn folder_name(title: &str) -> String {
    let title = title.to_lowercase().replace(['\'', '’'], "");
    let words =
        title.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    let name = words.collect::<Vec<_>>().join("-");
    match name[..name.floor_char_boundary(LONGEST_NAME)].trim_end_matches('-') {
        "" => "problem".into(),
        name if cpjudge_exec::is_file_name(name) => name.into(),
        device => format!("problem-{device}"),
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
    create(&within(folder, Path::new(manifest::FILE_NAME)), manifest_text(import))?;
    // Cases both here and there would make `test` ask which are meant.
    let tests = within(folder, Path::new("tests"));
    let has_tests = !is_vacant(&tests) && tests.is_dir() && !tests.is_symlink();
    let has_samples = is_taken(&folder.join("sample-1.in"));
    let cases = if has_tests && !has_samples { &tests } else { folder };
    for (number, sample) in (1..).zip(&import.samples) {
        let mut files = Vec::new();
        // The answer first: an input alone would be an unchecked case.
        for (extension, text) in [("out", sample.output.as_ref()), ("in", Some(&sample.input))] {
            let file = within(cases, Path::new(&format!("sample-{number}.{extension}")));
            if let Some(text) = text {
                files.push((file, cleaned(text.as_bytes())?));
            }
        }
        let is_edited = |(file, text): &&(PathBuf, Vec<u8>)| {
            is_taken(file) && !read_bytes(file, LARGEST_SAMPLE).is_ok_and(|old| old == *text)
        };
        if let Some((file, _)) = files.iter().find(is_edited) {
            sink.warn(&format!("{} differs from the page's sample, and is kept", file.display()));
            continue;
        }
        for (file, text) in files {
            create(&file, text)?;
        }
    }
    let (name, text) = template.solution(import.java_class.as_deref());
    let file = within(folder, Path::new(&name));
    let is_new = create(&file, text)?;
    let told = build::language(&file, None, &template.config)?.map(|language| &language.id);
    let language = (told != Some(&template.language)).then(|| template.language.clone());
    Ok(Solution { file, is_new, language })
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
            let name = folder_name(&title);
            prop_assert!(name.starts_with(char::is_alphanumeric) && name.len() <= LONGEST_NAME);
            prop_assert!(name.chars().all(|letter| letter.is_alphanumeric() || letter == '-'));
            let text = manifest_text(&Import { title: title.clone(), ..Import::default() });
            let text = String::from_utf8(cleaned(text.as_bytes()).unwrap()).unwrap();
            prop_assert_eq!(toml::from_str::<Identity>(&text).unwrap().title, title);
        }
    }
}
