//! The `.prob` files of the Competitive Programming Helper extension.

use std::path::Path;

use anyhow::{Context, Result, anyhow};
use serde::Deserialize;

use super::{Contents, LARGEST_FILE, Test};
use crate::load::clean::read_text;
use crate::load::competitive_companion::{Channel, named_files};
use crate::model::{Layer, Protocol};

pub const FOLDER: &str = ".cph";

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Prob {
    name: Option<String>,
    url: Option<String>,
    interactive: Option<bool>,
    time_limit: Option<f64>,
    memory_limit: Option<f64>,
    custom_checker_path: Option<String>,
    input: Option<Channel>,
    output: Option<Channel>,
    tests: Vec<Pair>,
}

#[derive(Deserialize)]
struct Pair {
    input: String,
    output: Option<String>,
}

/// `.a.cpp_HASH.prob` is for `a.cpp`.
pub fn source_of(name: &str) -> Option<&str> {
    Some(name.strip_prefix('.')?.strip_suffix(".prob")?.rsplit_once('_')?.0)
}

pub fn read(file: &Path) -> Result<Contents> {
    let name = file.display();
    let prob: Prob = serde_json::from_str(&read_text(file, LARGEST_FILE)?)
        .with_context(|| format!("{name}: not a CPH problem"))?;
    let invalid = |key: &'static str| {
        let name = &name;
        move |cause| anyhow!("{name}: {key}: {cause}")
    };
    let given = |limit: Option<f64>| limit.filter(|&limit| limit != 0.0);
    let checker =
        prob.custom_checker_path.as_deref().map(str::trim).filter(|text| !text.is_empty());
    let (is_interactive, mut unmet) = (prob.interactive == Some(true), Vec::new());
    let channels = [prob.input, prob.output].map(Option::unwrap_or_default);
    let [input_file, output_file] = named_files(channels, is_interactive, |name, cause| {
        unmet.push(format!("names the file `{name}`, which is ignored: {cause}"));
    });
    let settings = Layer {
        time_limit: (given(prob.time_limit).map(|limit| format!("{limit}ms").parse()).transpose())
            .map_err(invalid("timeLimit"))?,
        memory_limit: (given(prob.memory_limit).map(|limit| limit.to_string().parse()).transpose())
            .map_err(invalid("memoryLimit"))?,
        checker: checker.map(|path| file.with_file_name("..").join(path)),
        protocol: checker.map(|_| Protocol::Cph),
        is_interactive,
        input_file,
        output_file,
        ..Layer::default()
    };
    let test = |Pair { input, output }| Test {
        input: input.into(),
        answer: output.map(Into::into),
        ..Test::default()
    };
    let tests = prob.tests.into_iter().map(test).collect();
    Ok(Contents { title: prob.name, url: prob.url, settings, tests, unmet, ..Contents::default() })
}
