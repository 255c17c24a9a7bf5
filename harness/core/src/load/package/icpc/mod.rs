//! ICPC and Kattis packages, in the legacy format and in that of 2025-09.

mod data;
mod flags;
mod generators;
mod groups;
mod scoring;
mod submissions;
mod tags;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::yaml::{Yaml, plain};
use super::{Loading, entries, file_name};
use crate::load::clean::read_text;
use crate::load::package::LARGEST_DESCRIPTION;
use crate::model::{Passes, Protocol, Size, SourceSet, Timing, Validator};

const KEYS: &str = "problem_format_version type name uuid version author credits source source_url license \
    rights_owner embargo_until limits keywords languages allow_file_writing constants validation \
    validator_flags grading scoring";
const LIMIT_KEYS: &str = "time_limit time_resolution time_multipliers time_multiplier time_safety_margin \
    memory output code compilation_time compilation_memory validation_time validation_memory \
    validation_output validation_passes";
const MULTIPLIER_KEYS: &str = "ac_to_time_limit time_limit_to_tle";
const UNENFORCED_KEYS: &str = "languages allow_file_writing code compilation_time compilation_memory \
    validation_memory validation_output time_safety_margin";
const LONGEST_NAME: usize = 256;
const UNUSED_FOLDERS: &[&str] = &[
    "static_validator",
    "answer_validators",
    "data/invalid_output",
    "data/valid_output",
    "data/invalid_answer",
];
/// Paths that people write by mistake, each with the right one.
const SLIPS: &[(&str, &str)] = &[
    ("submission", "submissions/"),
    ("solutions", "submissions/"),
    ("submissions.yaml", "submissions/submissions.yaml"),
    ("input_validator", "input_validators/"),
    ("problem.yml", "problem.yaml"),
    ("generators.yaml", "generators/generators.yaml"),
    ("generators.yml", "generators/generators.yaml"),
    ("generators/generators.yml", "generators/generators.yaml"),
];

/// What `problem.yaml` says that the rest of the package is read by.
#[allow(clippy::struct_excessive_bools, reason = "they are independent keys")]
struct Format {
    is_legacy: bool,
    /// A forerunner of 2025-09, which is held to fewer rules.
    is_draft: bool,
    is_scored: bool,
    is_lower_better: bool,
    /// Old packages have keys of `testdata.yaml` in `problem.yaml`, where they hold for every group.
    group_overrides: Yaml,
    /// Whether the output validator may give points of its own.
    has_awards: bool,
    /// For every case's output validator.
    validator_flags: Vec<String>,
    constants: BTreeMap<String, String>,
}

pub fn load(loading: &mut Loading) -> Result<()> {
    let file = loading.root.join("problem.yaml");
    let config = Yaml::read(&file, &BTreeMap::new())?;
    let format = check_keys(loading, &file, &config).and_then(|()| describe(loading, &config));
    let format = format.with_context(|| loading.problem.shown(&file))?;
    for folder in ["input_validators", "input_format_validators"] {
        for path in programs(&loading.root.join(folder)) {
            // Scripts for these two interpreters succeed as other programs do.
            let is_script =
                path.extension().is_some_and(|extension| extension == "ctd" || extension == "viva");
            let file = loading.program(path, format.tool_sources());
            let validator = Validator {
                file,
                approvals: if is_script { &[0] } else { &[42] },
                takes_args: !is_script,
            };
            loading.problem.package.validators.push(validator);
        }
    }
    for folder in UNUSED_FOLDERS
        .iter()
        .filter(|folder| !entries(&loading.root.join(folder)).is_empty())
        .collect::<Vec<_>>()
    {
        loading.name_unsupported(format!("{folder}/ is not checked"));
    }
    for (slip, meant) in SLIPS {
        let path = loading.root.join(slip);
        if path.exists() {
            loading.warn(&path, &format!("it is not used; did you mean {meant}?"));
        }
    }
    data::load(loading, &format)?;
    submissions::load(loading, &format)
}

impl Format {
    fn tool_sources(&self) -> SourceSet {
        SourceSet {
            constants: self.constants.clone(),
            may_have_scripts: true,
            ..SourceSet::default()
        }
    }
}

fn check_keys(loading: &mut Loading, file: &Path, config: &Yaml) -> Result<()> {
    let limits = config.strict_table("limits")?;
    let multipliers = limits.strict_table("time_multipliers")?;
    let mut unenforced = Vec::new();
    for (table, known) in [(config, KEYS), (&limits, LIMIT_KEYS), (&multipliers, MULTIPLIER_KEYS)] {
        loading.warn_of_keys(file, table.unknown_keys(known), known);
        // Any language and the writing of files are allowed anyway.
        let asks = |key: &&str| {
            table.text(key).is_some_and(|text| !["all", "true", "yes"].contains(&&*text))
        };
        unenforced.extend(UNENFORCED_KEYS.split(' ').filter(asks));
    }
    if !unenforced.is_empty() {
        loading.name_unsupported(format!("enforcing `{}`", unenforced.join("`, `")));
    }
    Ok(())
}

fn describe(loading: &mut Loading, config: &Yaml) -> Result<Format> {
    let version = config.text("problem_format_version");
    let is_legacy = match version.as_deref() {
        None | Some("legacy" | "legacy-icpc") => true,
        Some("2025-09" | "2023-07" | "2023-07-draft") => false,
        Some(other) => {
            loading.name_unsupported(format!("the format version {other}; it is read as 2025-09"));
            false
        }
    };
    let kinds = [config.words("type"), config.words("validation")].concat().join(" ");
    let is = |kind: &str| kinds.split_whitespace().any(|word| word == kind);
    let known = ["pass-fail", "scoring", "interactive", "multi-pass", "default", "custom", "score"];
    if let Some(kind) = kinds.split_whitespace().find(|kind| !known.contains(kind)) {
        bail!("not supported: problems of the type `{kind}`");
    }
    let mut constants = BTreeMap::new();
    for (name, value) in &config.table("constants").0 {
        ensure!(name.len() <= LONGEST_NAME, "a constant's name is over {LONGEST_NAME} bytes long");
        let variants = Yaml::of(value);
        constants.extend(
            variants.0.iter().map(|(variant, value)| (format!("{name}.{variant}"), plain(value))),
        );
        let value = plain(variants.get("value").unwrap_or(value));
        constants.extend([(format!("{name}.value"), value.clone()), (name.clone(), value)]);
    }
    let grading = config.table("grading").over(&config.table("scoring"));
    let mut format = Format {
        is_legacy,
        is_draft: version.is_some_and(|version| version.starts_with("2023-07")),
        is_scored: is("scoring"),
        is_lower_better: grading.text("objective").as_deref() == Some("min"),
        group_overrides: grading,
        has_awards: false,
        validator_flags: config.words("validator_flags"),
        constants,
    };

    let names = config.table("name");
    loading.problem.title =
        names.text("en").or(names.0.values().next().map(plain)).or(config.text("name"));
    limits(loading, &config.table("limits"), is_legacy)?;

    let wants_validator = is("custom") || is("interactive") || is("multi-pass");
    let mut validator = output_validator(loading, &format);
    if is_legacy && !wants_validator && !validator.is_empty() {
        loading.warn(&validator[0], "it is not used, as `validation` is not custom");
        validator.clear();
    }
    format.has_awards = !validator.is_empty() && (is("score") || !is_legacy);
    ensure!(
        !(validator.is_empty() && wants_validator),
        "the package has no output validator, though its kind of problem needs one"
    );
    let passes = config.table("limits").number("validation_passes")?.unwrap_or(2.0);
    let settings = &mut loading.problem.declared;
    settings.protocol = (!validator.is_empty()).then_some(Protocol::Icpc);
    let passes = Passes::OnRequest { most: passes.clamp(1.0, 1000.0) as u32 };
    loading.problem.package.passes = is("multi-pass").then_some(passes);
    let mut validators = validator.into_iter();
    if is("interactive") {
        settings.interactor = validators.next();
        ensure!(validators.len() == 0, "an interactive problem can have only one output validator");
    } else {
        settings.checker = validators.next();
        loading.problem.package.further_checkers = validators.collect();
    }
    Ok(format)
}

/// The new format's folder is itself the program, though some packages nest it all the same.
fn output_validator(loading: &mut Loading, format: &Format) -> Vec<PathBuf> {
    let folder = loading.root.join("output_validator");
    let found = match &entries(&folder)[..] {
        [] => entries(&loading.root.join("output_validators")),
        [only] if only.is_dir() => vec![only.clone()],
        _ => vec![folder],
    };
    found.into_iter().map(|path| loading.program(path, format.tool_sources())).collect()
}

fn limits(loading: &mut Loading, limits: &Yaml, is_legacy: bool) -> Result<()> {
    fn parsed<T: FromStr<Err = String>>(key: &str, text: Option<String>) -> Result<Option<T>> {
        text.map(|text| text.parse().map_err(|cause| anyhow!("`{key}`: {cause}"))).transpose()
    }
    let side_file = |name: &str| {
        let file = Some(loading.root.join(name)).filter(|path| path.exists());
        file.map(|file| read_text(&file, LARGEST_DESCRIPTION)).transpose()
    };
    let from_ini = side_file("domjudge-problem.ini")?.and_then(|ini| {
        let (_, value) = ini
            .lines()
            .filter_map(|line| line.split_once('='))
            .find(|pair| pair.0.trim() == "timelimit")?;
        Some(value.trim().trim_matches(['"', '\'']).to_owned())
    });
    let times = [limits.text("time_limit"), side_file(".timelimit")?, from_ini];
    let files = ["problem.yaml", ".timelimit", "domjudge-problem.ini"];
    let mut times = files.into_iter().zip(times).filter(|(_, text)| text.is_some());
    let (first, time) = times.next().unwrap_or_default();
    let time = parsed("time_limit", time)?;
    for (file, other) in times {
        if parsed("time_limit", other).ok().flatten() != time {
            let message = format!("its time limit is not used: {first} gives another");
            loading.warn(&loading.root.join(file), &message);
        }
    }
    let settings = &mut loading.problem.declared;
    settings.time_limit = time;
    settings.memory_limit = parsed("memory", limits.text("memory"))?.or(Some(Size::mib(2048)));
    settings.output_limit = parsed("output", limits.text("output"))?.or(Some(Size::mib(8)));
    settings.checker_time_limit =
        parsed("validation_time", limits.text("validation_time").or(Some("60".into())))?;
    let multipliers = limits.table("time_multipliers");
    let factor = if is_legacy {
        limits.number("time_multiplier")?.unwrap_or(5.0)
    } else {
        multipliers.number("ac_to_time_limit")?.unwrap_or(2.0)
    };
    let margin = multipliers.number("time_limit_to_tle")?.unwrap_or(1.5);
    let step = limits.number("time_resolution")?.unwrap_or(1.0);
    ensure!(
        (0.001..=3600.0).contains(&step)
            && [factor, margin].iter().all(|it| (1.0..=1000.0).contains(it)),
        "the time multiplier or resolution makes no sense"
    );
    loading.problem.package.time_margins = (!is_legacy).then_some((factor, margin));
    loading.problem.package.timing =
        settings.time_limit.is_none().then_some(Timing { factor, step });
    Ok(())
}

/// Without those that are switched off by their names, as is the custom with `BAPCtools`.
fn programs(folder: &Path) -> Vec<PathBuf> {
    let mut paths = entries(folder);
    paths.retain(|path| path.extension().is_none_or(|it| it != "disabled" && it != "template"));
    paths
}

/// The folders of `include/`, by language.
fn overlays(loading: &Loading) -> BTreeMap<String, PathBuf> {
    let folders = entries(&loading.root.join("include")).into_iter().filter(|path| path.is_dir());
    folders.map(|folder| (language_id(&file_name(&folder)), folder)).collect()
}

/// Our name for one of the format's languages.
fn language_id(code: &str) -> String {
    match code {
        "python3" | "python3numpy" => "python",
        "cppgmp" => "cpp",
        "cgmp" => "c",
        other => other,
    }
    .into()
}
