//! TOJ packages: `conf.json` and `res/`.

use std::collections::{BTreeMap, HashSet};
use std::fmt::Display;
use std::str::FromStr;

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde::Deserialize;
use serde_json::Value;

use super::{LARGEST_DESCRIPTION, Loading, entries, file_name};
use crate::load::MOST_TESTS;
use crate::load::clean::read_text;
use crate::model::{
    Aggregation, Answer, Case, CompareMode, Group, Member, Protocol, SourceSet, Tolerance,
};
use crate::text;

#[derive(Deserialize)]
struct Conf {
    #[serde(flatten)]
    limits: Limits,
    /// By compiler.
    #[serde(default)]
    limit: BTreeMap<String, Limits>,
    check: Option<String>,
    compile: Option<String>,
    is_makefile: Option<bool>,
    has_grader: Option<bool>,
    test: Vec<Subtask>,
}

#[derive(Clone, Deserialize)]
struct Limits {
    timelimit: Option<Value>,
    memlimit: Option<Value>,
    /// Other names of the same two.
    time: Option<Value>,
    memory: Option<Value>,
    output: Option<Value>,
}

#[derive(Deserialize)]
struct Subtask {
    data: Vec<Value>,
    weight: Value,
}

/// Numbers are often written as strings, and the other way round. The case `1.0` is case 1.
fn plain(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string().trim_end_matches(".0").into(), Into::into)
}

pub fn load(loading: &mut Loading) -> Result<()> {
    let file = loading.root.join("conf.json");
    let source = read_text(&file, LARGEST_DESCRIPTION)?;
    let described =
        serde_json::from_str(&source).map_err(Into::into).and_then(|conf| describe(loading, &conf));
    described.with_context(|| loading.problem.shown(&file))
}

fn limit<T: FromStr<Err: Display>>(
    key: &str,
    value: Option<&Value>,
    unit: &str,
) -> Result<Option<T>> {
    let parsed = value.map(|value| format!("{}{unit}", plain(value)).parse());
    parsed.transpose().map_err(|cause| anyhow!("{key}: {cause}"))
}

fn set_limits(loading: &mut Loading, conf: &Conf) -> Result<()> {
    let own = conf.limit.get("default");
    let limits = own.unwrap_or(&conf.limits);
    let time = limits.timelimit.as_ref().or(limits.time.as_ref());
    let memory = limits.memlimit.as_ref().or(limits.memory.as_ref());
    // Under `limit`, the judge of 2024 took bytes. As KiB, so many would be 8 GiB.
    let is_in_bytes = |value: &Value| plain(value).parse::<u64>().is_ok_and(|size| size >= 8 << 20);
    let unit = if own.and(memory).is_some_and(is_in_bytes) { "B" } else { "KiB" };
    let settings = &mut loading.problem.declared;
    settings.time_limit = limit("timelimit", time, "ms")?;
    settings.memory_limit = limit("memlimit", memory, unit)?;
    settings.output_limit = limit("output", limits.output.as_ref(), "KiB")?;
    for (key, limit) in [("timelimit", time), ("memlimit", memory)] {
        if limit.is_none() {
            let file = loading.root.join("conf.json");
            loading.warn(&file, &format!("it has no `{key}`, so the default is used"));
        }
    }
    for compiler in conf.limit.keys().filter(|compiler| *compiler != "default") {
        loading.name_unsupported(format!("the limits for {compiler}; the default ones are used"));
    }
    Ok(())
}

/// `res/grader` has a folder for each language. A package that was made from TPS has TPS's names.
fn grader(loading: &Loading) -> Result<SourceSet> {
    let places = entries(&loading.inside("res/grader")?);
    ensure!(!places.is_empty(), "`has_grader` is set, but res/grader holds nothing");
    places.iter().try_for_each(|place| loading.ensure_inside(place))?;
    let (folders, files): (Vec<_>, _) = places.into_iter().partition(|place| place.is_dir());
    let by_language = folders.into_iter().map(|folder| match &*file_name(&folder) {
        "py" => ("python".into(), folder),
        "pas" => ("pascal".into(), folder),
        name => (name.into(), folder),
    });
    Ok(SourceSet { overlays: by_language.collect(), ..SourceSet::graded_by(files, None) })
}

fn describe(loading: &mut Loading, conf: &Conf) -> Result<()> {
    set_limits(loading, conf)?;
    if conf.has_grader == Some(true) {
        loading.problem.package.solution_template = Some(grader(loading)?);
    }
    let settings = &mut loading.problem.declared;
    match conf.check.as_deref().unwrap_or("diff") {
        "diff" => {}
        "diff-strict" => settings.compare = Some(CompareMode::Exact),
        "diff-float" => {
            (settings.compare, settings.tolerance) =
                (Some(CompareMode::Tokens), Some(Tolerance(1e-6)));
        }
        "cms" => {
            let mut folders =
                ["res/checker", "res/check"].map(|path| loading.root.join(path)).into_iter();
            let folder = folders
                .find(|path| path.is_dir())
                .context("`check` is cms, but there is no res/checker")?;
            // The judge of 2024 looked in `res/check`, and had a protocol of its own.
            let protocol = if folder.ends_with("check") { Protocol::Toj } else { Protocol::Cms };
            let checker = loading.program(folder, SourceSet::default());
            let settings = &mut loading.problem.declared;
            (settings.checker, settings.protocol) = (Some(checker), Some(protocol));
        }
        other => bail!("not supported: the check `{other}`"),
    }
    if conf.compile.as_deref() == Some("makefile") || conf.is_makefile == Some(true) {
        bail!("not supported: solutions that are built with the package's makefile");
    }

    let count: usize = conf.test.iter().map(|subtask| subtask.data.len()).sum();
    ensure!(count <= MOST_TESTS, "it has more than the limit of {MOST_TESTS} tests");
    let mut names = HashSet::new();
    let mut whole = Group { most: Some(0.0), ..Group::default() };
    for (subtask, number) in conf.test.iter().zip(1..) {
        let weight = plain(&subtask.weight).parse::<crate::model::Score>();
        let weight = weight.map_err(|cause| anyhow!("the weight of subtask {number}: {cause}"))?.0;
        let mut group = Group {
            name: format!("subtask {number}"),
            aggregation: Aggregation::Min,
            most: Some(weight),
            ..Group::default()
        };
        for id in subtask.data.iter().map(plain) {
            let name = text::escape(&id);
            if names.insert(name.clone()) {
                let [input, answer] = ["in", "out"]
                    .map(|extension| loading.inside(&format!("res/testdata/{id}.{extension}")));
                loading.problem.tests.cases.push(Case::new(
                    name.clone(),
                    input?,
                    Answer::In(answer?),
                ));
            }
            group.members.push(Member::Case(name, weight));
        }
        whole.most = whole.most.map(|most| most + weight);
        whole.members.push(Member::Group(group));
    }
    loading.problem.package.scoring = Some(whole);
    Ok(())
}
