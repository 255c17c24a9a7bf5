//! Where a problem's statement and spec are kept, so that later runs find them.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use cpjudge_exec::WholeFile;

use crate::load::contest::Contents;
use crate::load::{self, spec};
use crate::model::{Problem, Silent, Sink};
use crate::{shell, store};

/// The folder of the problem's own files. A package or an archive has none to write to.
fn folder<'a>(problem: &'a Problem, solution: Option<&'a Path>) -> Option<&'a Path> {
    let is_packed = problem.package.root.is_some() || problem.tests.save_location.is_none();
    let folder = match &problem.manifest {
        Some(file) => load::folder_of(file),
        None if problem.selector.is_empty() => solution.map_or(Path::new("."), load::folder_of),
        None => &problem.tests.place,
    };
    (!is_packed).then_some(folder)
}

/// Whether other problems would read a file in this problem's `folder`.
fn is_shared(problem: &Problem, folder: &Path) -> bool {
    problem.tests.save_location.as_ref().is_some_and(|location| !location.prefix.is_empty())
        || Contents::of(folder).map_or(true, |it| it.is_contest)
}

/// Whether `--tests` has replaced a named problem's own. No one folder then stands for both.
fn has_other_tests(problem: &Problem) -> bool {
    problem.selector.len() > 2
}

/// Saves a pasted statement, and returns the file that holds it. The run goes on without one.
pub fn statement(
    text: &[u8],
    problem: &Problem,
    solution: Option<&Path>,
    sink: &mut dyn Sink,
) -> Option<PathBuf> {
    if text.trim_ascii().is_empty() {
        return None;
    }
    let holds_it = |file: &&PathBuf| {
        load::statement::read_with_text(file, &mut Silent).is_ok_and(|(_, known)| known == text)
    };
    if let Some(file) = problem.statement.as_ref().filter(holds_it) {
        return Some(file.clone());
    }
    let saved = save_statement(text, problem, solution);
    sink.note(&match &saved {
        Ok(file) => format!("saved the statement as {}, for later runs", problem.shown(file)),
        Err(reason) => format!("the statement is not saved: {reason:#}"),
    });
    saved.ok()
}

fn save_statement(text: &[u8], problem: &Problem, solution: Option<&Path>) -> Result<PathBuf> {
    let folder = folder(problem, solution).context("the problem is a package or an archive")?;
    ensure!(problem.solutions.solver.is_none(), "the problem belongs to a workspace");
    ensure!(!has_other_tests(problem), "the tests are not the problem's own");
    let is_shared = is_shared(problem, folder);
    let file = if is_shared {
        let solution = solution.filter(|_| problem.selector.is_empty());
        load::own_statement(solution.context("several problems share this folder")?)?
    } else {
        load::within(folder, load::statement::FILE_NAME)
    };
    // A statement that is named for the problem comes before its folder's.
    if let Some(known) = problem.statement.as_ref().filter(|known| !is_shared || **known == file) {
        bail!("later runs read {}; delete that to save another", problem.shown(known));
    }
    let saved = WholeFile::holding(&file, text).and_then(WholeFile::create);
    saved.with_context(|| problem.shown(&file))?;
    Ok(file)
}

/// Where the other commands will find a spec for this problem, and for no other.
pub fn spec_file(problem: &Problem, solution: Option<&Path>) -> Result<PathBuf> {
    let folder =
        folder(problem, solution).context("nothing is saved in a package or an archive")?;
    if !is_shared(problem, folder) {
        return Ok(load::within(folder, spec::FILE_NAME));
    }
    let solution = solution.filter(|_| problem.selector.is_empty());
    load::own_spec(solution.context("several problems share this folder")?)
}

/// How to put the spec that was inferred from `statement` into a file that later runs use.
pub fn spec_advice(problem: &Problem, solution: Option<&Path>, statement: Option<&Path>) -> String {
    let name = problem.selector.last().map(Path::new).or(solution);
    let mut words = vec!["cpjudge spec".to_owned()];
    words.extend(name.map(argument));
    if let Some(file) = statement.filter(|file| !problem.is_unpacked(file)) {
        words.push(format!("--statement {}", argument(file)));
    }
    let command = words.join(" ");
    // A solution can always have a spec of its own, which spares a look at all the other sources.
    let is_own =
        solution.is_some() && problem.selector.is_empty() && folder(problem, solution).is_some();
    if !has_other_tests(problem) && (is_own || spec_file(problem, solution).is_ok()) {
        return format!("run `{command} --save`");
    }
    let files = store::numbered(&problem.id).map(|name| PathBuf::from(name + ".spec"));
    let is_free = |file: &PathBuf| file.symlink_metadata().is_err();
    let mut files = files.filter(|file| file != Path::new(spec::FILE_NAME));
    let file = argument(&files.find(is_free).unwrap_or_default());
    format!("run `{command} > {file}`, and then give --spec {file}")
}

fn argument(path: &Path) -> String {
    let bytes = path.as_os_str().as_encoded_bytes();
    let is_like_flag = bytes.len() > 1 && bytes.starts_with(b"-");
    shell::word([if is_like_flag { b"./".as_slice() } else { b"" }, bytes].concat())
}
