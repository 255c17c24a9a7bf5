//! TOJ packages: `conf.json` and `res/`.

use std::collections::{BTreeMap, HashSet};

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde::Deserialize;
use serde_json::Value;

use super::{LARGEST_DESCRIPTION, Loading};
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
    test: Vec<Subtask>,
}

#[derive(Clone, Deserialize)]
struct Limits {
    timelimit: Option<Value>,
    memlimit: Option<Value>,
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

fn describe(loading: &mut Loading, conf: &Conf) -> Result<()> {
    let limits = conf.limit.get("default").unwrap_or(&conf.limits);
    let settings = &mut loading.problem.declared;
    let time =
        limits.timelimit.as_ref().map(|limit| format!("{}ms", plain(limit)).parse()).transpose();
    settings.time_limit = time.map_err(|cause| anyhow!("timelimit: {cause}"))?;
    let memory =
        limits.memlimit.as_ref().map(|limit| format!("{}KiB", plain(limit)).parse()).transpose();
    settings.memory_limit = memory.map_err(|cause| anyhow!("memlimit: {cause}"))?;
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
            let checker = loading.program(folder, SourceSet::default());
            let settings = &mut loading.problem.declared;
            (settings.checker, settings.protocol) = (Some(checker), Some(Protocol::Cms));
        }
        other => bail!("not supported: the check `{other}`"),
    }
    if conf.compile.as_deref() == Some("makefile") || conf.is_makefile == Some(true) {
        bail!("not supported: solutions that are built with the package's makefile");
    }
    for (key, limit) in [("timelimit", &limits.timelimit), ("memlimit", &limits.memlimit)] {
        if limit.is_none() {
            let file = loading.root.join("conf.json");
            loading.warn(&file, &format!("it has no `{key}`, so the default is used"));
        }
    }
    for compiler in conf.limit.keys().filter(|compiler| *compiler != "default") {
        loading.name_unsupported(format!("the limits for {compiler}; the default ones are used"));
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
