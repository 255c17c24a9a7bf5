//! What `listen`, `new`, `add` and `learn` made, and the command to run next.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::rerun::program;
use super::style::{GOOD, QUIET, STRONG, paint};
use cpjudge_core::load::{course::folders, within};
use cpjudge_core::model::{Import, Layer, Problem, Settings, Time};
use cpjudge_core::practice::course::{LESSON_FILE, Written};
use cpjudge_core::practice::folder::Solution;
use cpjudge_core::shell;
use cpjudge_core::text::{self, escape};

const MOST_FILES_NAMED: usize = 10;

pub fn listening(port: u16, into: &Path, language: &str) -> Vec<String> {
    vec![
        format!("listening on localhost:{port}"),
        paint(QUIET, format!("  problems go into {}, in {}", shown(into), escape(language))),
        paint(
            QUIET,
            "  click Competitive Companion's plus on a problem or a contest; Ctrl-C stops",
        ),
    ]
}

pub fn imported(import: &Import, solution: &Solution) -> Vec<String> {
    let Import { time_limit, memory_limit, .. } = *import;
    let layer = Layer { time_limit, memory_limit, ..Layer::default() };
    let limits = Settings::resolve(&layer, &Problem::default(), false).limits(0);
    let samples = text::count(import.samples.len(), "sample");
    let kind = if import.is_interactive { "interactive".into() } else { samples };
    let mut facts = vec![kind, Time(limits.cpu).to_string(), limits.memory.to_string()];
    facts.extend(import.input_file.iter().map(|name| format!("reads {}", escape(&name.0))));
    facts.extend(import.output_file.iter().map(|name| format!("writes {}", escape(&name.0))));
    let title = paint(STRONG, escape(&import.title));
    let mut rows = vec![format!("{} {title}: {}", paint(GOOD, "imported"), facts.join(", "))];
    if !solution.is_new {
        rows.push("  it was here already, and your files are kept".into());
    }
    if import.is_interactive {
        rows.push(
            "  its samples are not tests, and `test` needs an --interactor, so talk to it yourself"
                .into(),
        );
        rows.push(next_with("run", solution));
    } else if import.samples.is_empty() {
        rows.extend(first_case(solution));
    } else {
        rows.push(next_with("test", solution));
    }
    rows
}

pub fn started(solution: &Solution) -> Vec<String> {
    [vec![made(&solution.file)], first_case(solution)].concat()
}

pub fn started_solver(id: &str, folders: &[PathBuf]) -> Vec<String> {
    let steps =
        [command("next", &["add".into(), id.into()]), command("then", &["test".into(), id.into()])];
    folders.iter().map(|folder| made(&folder.join(""))).chain(steps).collect()
}

pub fn course_written(root: &Path, language: &str, written: &Written) -> Vec<String> {
    let Written { new_files, was_there } = written;
    let place = if root == Path::new(".") { "this folder".into() } else { shown(&root.join("")) };
    if *was_there {
        let mut rows: Vec<_> = new_files.iter().take(MOST_FILES_NAMED).map(|it| made(it)).collect();
        rows.push(match new_files.len() {
            0 => format!("nothing is missing in {place}"),
            new => format!("added {} to {place}, and replaced none", text::count(new, "file")),
        });
        return rows;
    }
    let problems = text::count(folders().count(), "problem");
    let first = folders().next().map(|(_, name)| name).unwrap_or_default();
    let folder = argument(&within(root, first));
    vec![
        format!(
            "{} a lesson and {problems} in {place}, to be solved in {}",
            paint(GOOD, "made"),
            escape(language)
        ),
        format!("  {} {}", paint(QUIET, "read:"), shown(&within(root, LESSON_FILE))),
        command("then", &["test".into(), folder]),
    ]
}

pub fn prompt(what: &str) -> String {
    let keys = if cpjudge_exec::IS_WINDOWS { "Ctrl-Z and Enter" } else { "Ctrl-D" };
    let hint = format!("(paste it, then {keys} on an empty line)");
    format!("{} {}", paint(STRONG, what), paint(QUIET, hint))
}

/// `judged_by` holds the arguments of `test` that run the case, if a solution is known.
pub fn added(input: &Path, has_answer: bool, judged_by: Option<Vec<OsString>>) -> Vec<String> {
    let rest = if has_answer {
        "with its answer"
    } else {
        "with no answer; `test --bless` can make one with a solution that you trust"
    };
    let mut rows = vec![format!("{} {} {rest}", paint(GOOD, "saved"), shown(input))];
    rows.extend(judged_by.map(|words| command("next", &[vec!["test".into()], words].concat())));
    rows
}

/// A path that no command takes for a flag.
pub fn argument(path: &Path) -> OsString {
    let looks_like_flag = path.as_os_str().as_encoded_bytes().starts_with(b"-");
    Path::new(if looks_like_flag { "." } else { "" }).join(path).into()
}

fn first_case(solution: &Solution) -> Vec<String> {
    let add = command("next", &["add".into(), argument(&solution.file)]);
    vec![add, command("then", &words("test", solution))]
}

fn next_with(verb: &str, solution: &Solution) -> String {
    command("next", &words(verb, solution))
}

fn words(verb: &str, solution: &Solution) -> Vec<OsString> {
    let language = solution.language.iter().map(|id| format!("--language={id}").into());
    [verb.into(), argument(&solution.file)].into_iter().chain(language).collect()
}

fn command(label: &str, words: &[OsString]) -> String {
    let words: Vec<String> =
        words.iter().map(|word| shell::word(word.as_encoded_bytes())).collect();
    format!("  {} {} {}", paint(QUIET, format!("{label}:")), program(), words.join(" "))
}

fn made(path: &Path) -> String {
    format!("{} {}", paint(GOOD, "made"), shown(path))
}

fn shown(path: &Path) -> String {
    escape(path.as_os_str().as_encoded_bytes())
}
