//! The report of `cpjudge doctor`, made to be pasted into a bug report.

use std::env;
use std::path::{Path, PathBuf};

use anstyle::Style;

use super::details::{padded, usage_columns};
use super::style::{self, DOUBTFUL, QUIET, STRONG, paint};
use super::{failure, table};
use cpjudge_core::model::{Conclusion, Installation, SelfTest, Setup, Time, Tool};
use cpjudge_core::text::escape;

pub fn heading() -> String {
    paint(STRONG, concat!("cpjudge ", env!("CARGO_PKG_VERSION")))
}

pub fn setup(setup: &Setup) -> Vec<String> {
    let Setup { sandbox, config, .. } = setup;
    let gaps = if sandbox.is_absent() {
        vec!["this system has no sandbox: a program can do all that you can".into()]
    } else {
        sandbox
            .gaps
            .iter()
            .map(|gap| format!("a program can still {}", gap.description()))
            .collect()
    };
    let stack = match setup.stack_ceiling {
        Some(ceiling) => format!("up to the memory limit, but at most {ceiling} on this system"),
        None if cpjudge_exec::IS_WINDOWS => {
            "large in a program that cpjudge compiles; any other has its own".into()
        }
        None => "up to the memory limit".into(),
    };
    let absent = setup.user_config.iter().filter(|file| !config.files.contains(file));
    let absent = absent.map(|file| format!("{} (absent)", shown(file)));
    let all_shown = |paths: &[PathBuf]| paths.iter().map(|path| shown(path)).collect::<Vec<_>>();
    let compiling = format!("{}, {}", Time(config.compile_time_limit), config.compile_memory_limit);
    let facts = [
        ("system", vec![setup.system.clone()]),
        ("sandbox", [sandbox.mode.name().into()].into_iter().chain(gaps).collect()),
        ("stack", vec![stack]),
        ("jobs", vec![setup.jobs.to_string()]),
        ("configuration", absent.chain(all_shown(&config.files)).collect()),
        ("default language", vec![escape(&config.default_language)]),
        ("include paths", all_shown(&config.include_paths)),
        ("readable", all_shown(&config.readable)),
        ("compile limits", vec![compiling]),
        ("build cache", vec![format!("{}, up to {}", shown(&setup.cache), config.cache_size)]),
    ];
    let plain = |line| (Style::new(), line);
    let facts = facts.map(|(name, lines)| (name, lines.into_iter().map(plain).collect()));
    section("Set-up", labelled(facts))
}

pub fn languages(installations: &[Installation]) -> Vec<String> {
    let facts = installations.iter().map(|found| (&*found.language, installation(found)));
    section("Languages", labelled(facts))
}

fn installation(Installation { tools, source, flags, .. }: &Installation) -> Vec<(Style, String)> {
    let line = |tool: &Tool| match tool {
        Tool::Found { path, version: Ok(version) } => {
            (Style::new(), format!("{}: {version}", shown(path)))
        }
        Tool::Found { path, version: Err(reason) } => {
            (DOUBTFUL, format!("{} gave no version: {}", shown(path), escape(reason)))
        }
        Tool::Missing(names) => (DOUBTFUL, format!("missing: {}", escape(names.join(" or ")))),
    };
    let mut lines: Vec<_> = tools.iter().map(line).collect();
    // A system may have a placeholder that only offers to install the real program.
    if !tools.iter().all(|tool| matches!(tool, Tool::Found { version: Ok(_), .. })) {
        lines.extend(source.iter().map(|source| (Style::new(), format!("to get it: {source}"))));
    } else if !flags.is_empty() {
        lines.push((QUIET, format!("flags: {}", escape(flags.join(" ")))));
    }
    lines
}

pub fn self_tests(tests: &[SelfTest]) -> Vec<String> {
    let width = tests.iter().map(|test| test.name.len()).max().unwrap_or(0);
    let mut rows = Vec::new();
    for SelfTest { name, result, fault } in tests {
        let conclusion = if fault.is_some() { Conclusion::Failed } else { Conclusion::Passed };
        let (label, name) = (style::label(conclusion), padded(name, width));
        rows.push(format!("{label} {name}  {:3}{}", result.verdict, usage_columns(result.usage)));
        if let Some(fault) = fault {
            let details = [fault.clone()].into_iter().chain(failure::of_case(result));
            rows.extend(details.map(|row| format!("      {row}")));
        }
    }
    let summary = match tests.iter().filter(|test| test.fault.is_some()).count() {
        0 => format!("all {} programs were judged correctly", tests.len()),
        failed => format!("{failed} of {} programs not judged correctly", tests.len()),
    };
    [section("Verdicts", rows), vec![String::new(), summary]].concat()
}

fn section(title: &str, rows: Vec<String>) -> Vec<String> {
    let rows = rows.into_iter().map(|row| format!("  {row}"));
    [String::new(), paint(STRONG, title)].into_iter().chain(rows).collect()
}

/// Each name stands beside the first of its lines.
fn labelled<'a>(facts: impl IntoIterator<Item = (&'a str, Vec<(Style, String)>)>) -> Vec<String> {
    let mut cells = Vec::new();
    for (mut name, lines) in facts {
        for line in lines {
            cells.push(vec![(Style::new(), escape(name)), line]);
            name = "";
        }
    }
    table::rows(&cells)
}

/// Without the home folder, which often holds the user's name.
fn shown(path: &Path) -> String {
    let home = env::home_dir().filter(|home| home.parent().is_some());
    let short = home.and_then(|home| Some(Path::new("~").join(path.strip_prefix(home).ok()?)));
    escape(short.as_deref().unwrap_or(path).as_os_str().as_encoded_bytes())
}
