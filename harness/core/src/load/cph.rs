//! The `.prob` files of the Competitive Programming Helper extension.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, ensure};
use serde::Deserialize;

use super::clean::read_text;
use super::{MOST_TESTS, archive};
use crate::model::{Problem, Protocol, Size};

const LARGEST_FILE: Size = Size::mib(256);

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Prob {
    name: Option<String>,
    url: Option<String>,
    interactive: Option<bool>,
    time_limit: Option<f64>,
    memory_limit: Option<f64>,
    custom_checker_path: Option<String>,
    tests: Vec<Test>,
}

#[derive(Deserialize)]
struct Test {
    input: String,
    output: Option<String>,
}

/// The files that CPH keeps for `source`, the newest first. Their names end in a hash of the
/// source's old path, so only the start is matched.
pub fn files_for(source: &Path) -> Vec<PathBuf> {
    let own = source.file_name().unwrap_or_default().to_string_lossy();
    files_where(super::folder_of(source), |name| name == own)
}

/// Those of any source in `home` whose stem is one of `names`, in the order of the names.
pub fn files_of_problem(home: &Path, names: &[String]) -> Vec<PathBuf> {
    let of_stem = |stem: &String| {
        files_where(home, |name| {
            Path::new(name).file_stem().is_some_and(|own| own.eq_ignore_ascii_case(stem))
        })
    };
    names.iter().flat_map(of_stem).collect()
}

fn files_where(home: &Path, is_source: impl Fn(&str) -> bool) -> Vec<PathBuf> {
    let is_wanted = |name: &str| {
        let parts =
            name.strip_prefix('.').and_then(|rest| rest.strip_suffix(".prob")?.rsplit_once('_'));
        parts.is_some_and(|(source, _hash)| is_source(source))
    };
    let entries = super::within(home, ".cph").read_dir().into_iter().flatten().flatten();
    let entries = entries.filter(|entry| entry.file_name().to_str().is_some_and(is_wanted));
    let mut files: Vec<PathBuf> = entries.map(|entry| entry.path()).collect();
    files.sort_by_key(|file| {
        std::cmp::Reverse(file.metadata().and_then(|metadata| metadata.modified()).ok())
    });
    files
}

/// A file that cannot be read counts as having some, so that its fault is reported.
pub fn has_tests(file: &Path) -> bool {
    let prob = read_text(file, LARGEST_FILE)
        .ok()
        .and_then(|text| serde_json::from_str::<Prob>(&text).ok());
    prob.is_none_or(|prob| !prob.tests.is_empty())
}

/// Takes over the file's settings, writes its tests out, and returns the folder that holds them.
pub fn unpack(file: &Path, problem: &mut Problem) -> Result<PathBuf> {
    let name = file.display();
    let prob: Prob = serde_json::from_str(&read_text(file, LARGEST_FILE)?)
        .with_context(|| format!("{name}: not a CPH problem"))?;
    ensure!(prob.tests.len() <= MOST_TESTS, "{name}: more than the limit of {MOST_TESTS} tests");
    let invalid = |key: &'static str| {
        let name = &name;
        move |cause| anyhow!("{name}: {key}: {cause}")
    };
    let given = |limit: Option<f64>| limit.filter(|&limit| limit != 0.0);
    let settings = &mut problem.declared;
    settings.time_limit =
        (given(prob.time_limit).map(|limit| format!("{limit}ms").parse()).transpose())
            .map_err(invalid("timeLimit"))?;
    settings.memory_limit =
        (given(prob.memory_limit).map(|limit| limit.to_string().parse()).transpose())
            .map_err(invalid("memoryLimit"))?;
    let checker =
        prob.custom_checker_path.as_deref().map(str::trim).filter(|text| !text.is_empty());
    settings.checker = checker.map(|path| file.with_file_name("..").join(path));
    settings.protocol = checker.map(|_| Protocol::Cph);
    (problem.title, problem.url) = (prob.name, prob.url);
    problem.declared.is_interactive = prob.interactive == Some(true);

    let unpacked = archive::empty_for(file)?;
    let folder = unpacked.folder.path().to_owned();
    for (number, test) in (1..).zip(prob.tests) {
        for (extension, text) in [("in", Some(test.input)), ("out", test.output)] {
            if let Some(text) = text {
                fs::write(folder.join(format!("{number}.{extension}")), text)
                    .with_context(|| format!("cannot unpack {name}"))?;
            }
        }
    }
    problem.tests.unpacked = Some(Arc::new(unpacked));
    Ok(folder)
}
