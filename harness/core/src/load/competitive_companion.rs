//! The JSON that the Competitive Companion extension sends for a problem.

use anyhow::{Result, ensure};
use serde::Deserialize;
use serde_json::Value;

use crate::model::{Batch, FileName, Import, SampleCase};

const MOST_SAMPLES: usize = 10_000;
/// In characters, for a title, a link and a file name.
const LONGEST_TEXT: usize = 2000;
const LONGEST_CLASS: usize = 100;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a problem")]
struct Task {
    name: String,
    group: Option<String>,
    url: Option<String>,
    interactive: Option<bool>,
    /// In milliseconds; null if the page's figure could not be read.
    time_limit: Option<f64>,
    /// In MB.
    memory_limit: Option<f64>,
    tests: Vec<SampleCase>,
    input: Option<Channel>,
    output: Option<Channel>,
    #[serde(default)]
    languages: Value,
    batch: Option<Batch>,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Channel {
    r#type: String,
    file_name: Option<String>,
}

pub fn parse(body: &[u8]) -> Result<Import> {
    let body = body.strip_prefix("\u{feff}".as_bytes()).unwrap_or(body);
    // On CHelper's port, the name of the format comes first.
    let task: Task = serde_json::from_slice(body.strip_prefix(b"json\n").unwrap_or(body))?;
    ensure!(task.tests.len() <= MOST_SAMPLES, "it has more than {MOST_SAMPLES} samples");
    let (input, output) = (task.input.unwrap_or_default(), task.output.unwrap_or_default());
    let batch_id = task.batch.as_ref().map(|batch| &batch.id);
    let texts = [Some(&task.name), task.group.as_ref(), task.url.as_ref(), batch_id];
    let file_names = [input.file_name.as_ref(), output.file_name.as_ref()];
    ensure!(
        texts.iter().chain(&file_names).flatten().all(|text| text.chars().count() <= LONGEST_TEXT),
        "a name or a link is longer than {LONGEST_TEXT} characters"
    );

    let mut warnings = Vec::new();
    let time_limit = task.time_limit.and_then(|limit| format!("{limit}ms").parse().ok());
    let memory_limit = task.memory_limit.and_then(|limit| format!("{limit}MiB").parse().ok());
    for (what, is_missing) in [("time", time_limit.is_none()), ("memory", memory_limit.is_none())] {
        if is_missing {
            warnings.push(format!("it came with no usable {what} limit, so the default applies"));
        }
    }
    let is_interactive = task.interactive == Some(true);
    let [input_file, output_file] = named_files([input, output], is_interactive, |name, cause| {
        warnings.push(format!("the file name `{name}` is ignored: {cause}"));
    });
    let java_class =
        task.languages["java"]["mainClass"].as_str().filter(|class| is_class_name(class));
    Ok(Import {
        title: task.name.trim().into(),
        group: task.group.unwrap_or_default(),
        url: task.url.filter(|url| !url.is_empty()),
        time_limit,
        memory_limit,
        is_interactive,
        input_file,
        output_file,
        java_class: java_class.map(Into::into),
        // An interactive problem shows a dialogue, which is no input that an interactor reads.
        samples: if is_interactive { Vec::new() } else { task.tests },
        batch: task.batch,
        warnings,
    })
}

/// The files that stand for stdin and stdout. `refuse` is told of each bad name, with the cause.
pub(super) fn named_files(
    channels: [Channel; 2],
    is_interactive: bool,
    mut refuse: impl FnMut(&str, String),
) -> [Option<FileName>; 2] {
    // With a pattern, the contestant downloads the input and uploads the output, under any names.
    let may_use_files = channels[0].r#type != "regex" && !is_interactive;
    channels.map(|channel| {
        let name = (may_use_files && channel.r#type == "file").then_some(channel.file_name)?;
        let name = name.unwrap_or_default();
        name.parse().map_err(|cause| refuse(&name, cause)).ok()
    })
}

/// The name goes into a path and into source code.
fn is_class_name(name: &str) -> bool {
    name.len() <= LONGEST_CLASS
        && name.starts_with(|first: char| first.is_ascii_alphabetic())
        && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
}
