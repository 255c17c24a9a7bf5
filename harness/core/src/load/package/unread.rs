//! The manifests of formats that have no loader. Their tests are judged as plain files, so the user is
//! told what that leaves out.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde_json::Value;

use super::yaml::{Yaml, plain};
use super::{LARGEST_DESCRIPTION, entries, file_name, name_unsupported};
use crate::load::clean::read_text;
use crate::load::within;
use crate::model::{Problem, Sink};

const LONGEST_LIMIT: usize = 20;

struct Format {
    name: &'static str,
    /// Where its manifest may lie.
    files: &'static [&'static str],
    /// Other tools use the same file names. The manifest has all the words of one of these.
    signs: &'static [&'static str],
    parse: fn(&str) -> Option<Yaml>,
    /// The keys of the time limit and of the memory limit, each with the unit of a bare number.
    limits: [(&'static str, &'static str); 2],
    parts: fn(&Yaml, &Path) -> Vec<(Part, bool)>,
}

#[derive(Clone, Copy, PartialEq)]
enum Part {
    Checker,
    Interactor,
    Manager,
    Grader,
    Judge,
    Generator,
    NamedFiles,
    Subtasks,
}

const FORMATS: &[Format] = &[
    Format {
        name: "TPS",
        files: &["problem.json"],
        signs: &["Batch time_limit", "Communication time_limit", "OutputOnly", "TwoSteps"],
        parse: |text| serde_json::from_str(text).ok().map(Yaml),
        limits: [("time_limit", "s"), ("memory_limit", "MiB")],
        parts: tps,
    },
    Format {
        name: "DMOJ",
        files: &["init.yml"],
        signs: &["test_cases", "archive"],
        parse: yaml,
        limits: [("time_limit", "s"), ("memory_limit", "KiB")],
        parts: dmoj,
    },
    Format {
        name: "Hydro",
        files: &["testdata/config.yaml", "config.yaml"],
        signs: &["time memory", "checker_type", "subtasks", "interactor", "cases input output"],
        parse: yaml,
        limits: [("time", "ms"), ("memory", "MiB")],
        parts: hydro,
    },
    Format {
        name: "SIO2",
        files: &["config.yml"],
        signs: &["sinol_task_id", "time_limits", "memory_limits", "time_limit memory_limit"],
        parse: yaml,
        limits: [("time_limit", "ms"), ("memory_limit", "KiB")],
        parts: sio2,
    },
    Format {
        name: "UOJ",
        files: &["problem.conf"],
        signs: &["n_tests", "use_builtin_judger"],
        parse: |text| {
            let pairs = text.lines().filter_map(|line| line.trim().split_once(char::is_whitespace));
            Some(Yaml(pairs.map(|(key, value)| (key.into(), value.trim().into())).collect()))
        },
        limits: [("time_limit", "s"), ("memory_limit", "MiB")],
        parts: uoj,
    },
    Format {
        name: "task-maker",
        files: &["task.toml"],
        signs: &["time_limit memory_limit"],
        parse: |text| toml::from_str(text).ok().map(Yaml),
        limits: [("time_limit", "s"), ("memory_limit", "MiB")],
        parts: task_maker,
    },
];

/// Hydro's `problem.yaml` has only the name in common with that of ICPC.
pub fn is_hydro(folder: &Path) -> bool {
    let has = |name: &str| folder.join(name).exists();
    has("problem.yaml") && has("testdata") && !has("data") && !has("generators")
}

/// Tells of the first such manifest in `folders`.
pub fn report(folders: &[PathBuf], problem: &mut Problem, sink: &mut dyn Sink) {
    let found = folders.iter().find_map(|folder| {
        FORMATS.iter().find_map(|format| Some((format, folder, format.manifest_in(folder)?)))
    });
    let Some((format, folder, (file, text))) = found else { return };
    let mut passed_over = Vec::new();
    match (format.parse)(&text) {
        None => passed_over.push("all of it, as it is malformed".into()),
        Some(manifest) => {
            passed_over.extend(format.limits(&manifest));
            let parts = (format.parts)(&manifest, folder).into_iter().filter(|(_, has)| *has);
            for (part, _) in parts {
                passed_over.push(part.words().into());
                // A solution would read the input that only they may see. A `problem.toml` is the
                // user's own word on how to judge.
                problem.declared.is_interactive |=
                    matches!(part, Part::Interactor | Part::Manager) && problem.manifest.is_none();
                if part == Part::Generator {
                    problem.tests.doubt = Some("the problem's generated cases are missing".into());
                }
            }
        }
    }
    let (name, file, passed_over) = (format.name, problem.shown(&file), passed_over.join(", "));
    let what = format!(
        "the {name} format of {file}; the tests are judged as plain files, and this is passed over: \
         {passed_over}"
    );
    name_unsupported(what, problem, sink);
}

impl Format {
    /// Its path and its text.
    fn manifest_in(&self, folder: &Path) -> Option<(PathBuf, String)> {
        let is_sure = self.name == "Hydro" && is_hydro(folder);
        let files = self.files.iter().copied().chain(is_sure.then_some("problem.yaml"));
        files.map(|name| within(folder, name)).find_map(|file| {
            let text = read_text(&file, LARGEST_DESCRIPTION).ok()?;
            let words = || text.split(|it: char| !it.is_alphanumeric() && it != '_');
            let has_all = |sign: &&str| sign.split(' ').all(|word| words().any(|it| it == word));
            (is_sure || self.signs.iter().any(has_all)).then_some((file, text))
        })
    }

    fn limits(&self, manifest: &Yaml) -> [String; 2] {
        let words = |what: &str, (key, unit): (&str, &str)| match manifest
            .text(key)
            .filter(|value| value.len() <= LONGEST_LIMIT)
        {
            Some(value) if value.parse::<f64>().is_ok() => {
                format!("its {what} limit of {value} {unit}")
            }
            Some(value) => format!("its {what} limit of {value}"),
            None => format!("its {what} limit"),
        };
        [words("time", self.limits[0]), words("memory", self.limits[1])]
    }
}

impl Part {
    fn words(self) -> &'static str {
        match self {
            Self::Checker => "its checker (without --checker, a right output may get WA)",
            Self::Interactor => "its interactor",
            Self::Manager => "its manager",
            Self::Grader => "its grader (give --grader)",
            Self::Judge => "its own judging program",
            Self::Generator => "its generated cases",
            Self::NamedFiles => "the names of its input and output files",
            Self::Subtasks => "its subtasks and scores",
        }
    }
}

fn yaml(text: &str) -> Option<Yaml> {
    Yaml::parse(text, &BTreeMap::new()).ok()
}

fn has_file(folder: &Path, part_of_name: &str) -> bool {
    entries(folder).iter().any(|file| file_name(file).contains(part_of_name))
}

fn tps(manifest: &Yaml, folder: &Path) -> Vec<(Part, bool)> {
    let has = |key: &str, usual: bool| manifest.get(key).and_then(Value::as_bool).unwrap_or(usual);
    let kind = manifest.text("type").unwrap_or_default();
    let is_communication = kind == "Communication";
    vec![
        (Part::Checker, has("has_checker", !is_communication)),
        (Part::Manager, has("has_manager", is_communication)),
        (Part::Grader, has("has_grader", kind != "OutputOnly")),
        (Part::Subtasks, folder.join("subtasks.json").exists()),
    ]
}

fn dmoj(manifest: &Yaml, _: &Path) -> Vec<(Part, bool)> {
    /// A batch or a case may have settings of its own.
    fn anywhere(value: &Value, key: &str) -> bool {
        match value {
            Value::Object(table) => table.iter().any(|(own, value)| {
                (own == key && !value.is_null() && plain(value) != "standard")
                    || anywhere(value, key)
            }),
            Value::Array(items) => items.iter().any(|item| anywhere(item, key)),
            _ => false,
        }
    }
    let whole = Value::Object(manifest.0.clone());
    let has = |key: &str| anywhere(&whole, key);
    // Only a conversation needs an output without a buffer.
    let talks = has("custom_judge") && whole["unbuffered"] == true;
    vec![
        (Part::Checker, has("checker")),
        (Part::Interactor, has("interactive") || talks),
        (Part::Grader, has("signature_grader")),
        (Part::Judge, has("custom_judge") && !talks),
        (Part::Generator, has("generator")),
        (Part::Subtasks, has("points") || has("batched")),
    ]
}

fn hydro(manifest: &Yaml, _: &Path) -> Vec<(Part, bool)> {
    let has = |key: &str| manifest.get(key).is_some();
    let kind = manifest.text("type").unwrap_or_default();
    let compares = |checker: String| ["default", "strict"].contains(&&*checker);
    vec![
        (Part::Checker, !manifest.text("checker_type").is_none_or(compares)),
        (Part::Interactor, kind == "interactive"),
        (Part::Manager, kind == "communication"),
        (Part::Grader, !manifest.words("user_extra_files").is_empty()),
        (Part::NamedFiles, has("filename")),
        (Part::Subtasks, has("subtasks") || has("score")),
    ]
}

fn sio2(manifest: &Yaml, folder: &Path) -> Vec<(Part, bool)> {
    let has_program = |role: &str| has_file(&folder.join("prog"), role);
    vec![
        (Part::Checker, has_program("chk.")),
        (Part::Interactor, has_program("soc.")),
        (Part::Grader, manifest.get("extra_compilation_files").is_some()),
        (Part::Subtasks, true),
    ]
}

fn task_maker(_: &Yaml, folder: &Path) -> Vec<(Part, bool)> {
    let has = |place: &str, role: &str| has_file(&folder.join(place), role);
    vec![
        (Part::Checker, has("check", "checker.")),
        (Part::Interactor, has("check", "controller.")),
        (Part::Manager, has("check", "manager.")),
        (Part::Grader, has("sol", "grader.") || has("sol", "stub.")),
        (Part::Subtasks, has("gen", "gen.toml")),
    ]
}

fn uoj(manifest: &Yaml, _: &Path) -> Vec<(Part, bool)> {
    let is_on = |key: &str| manifest.text(key).as_deref() == Some("on");
    let is_usual = is_on("use_builtin_judger");
    // These three compare numbers, words and lines.
    let compares = |checker: String| ["ncmp", "wcmp", "fcmp"].contains(&&*checker);
    let has_checker = !manifest.text("use_builtin_checker").is_some_and(compares);
    vec![
        (Part::Checker, is_usual && has_checker && !is_on("interaction_mode")),
        (Part::Interactor, is_on("interaction_mode")),
        (Part::Grader, is_on("with_implementer")),
        (Part::Judge, !is_usual),
        (Part::Subtasks, manifest.get("n_subtasks").is_some()),
    ]
}
