//! The folder that `learn` writes: how it is known, and its files that name built-in programs.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use cpjudge_course::{PROBLEMS, programs};
use serde::Deserialize;

use super::toml_file;
use crate::text::escape;

pub const REFERENCE: &str = "brute.builtin";
pub const CHECKER: &str = "checker.builtin";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct BuiltIn {
    program: String,
}

/// Each problem's id, and its folder's name. The names sort in the lesson's order.
pub fn folders() -> impl Iterator<Item = (&'static str, String)> {
    (1..).zip(PROBLEMS).map(|(number, id)| (id, format!("{number}-{id}")))
}

/// How many levels above the current folder a course begins.
pub fn levels_up() -> Option<usize> {
    let is_course = |root: &Path| folders().any(|(_, it)| root.join(it).join(REFERENCE).is_file());
    env::current_dir().ok()?.ancestors().position(is_course)
}

/// The course that holds the current folder.
pub fn current() -> Option<PathBuf> {
    Some(match levels_up()? {
        0 => ".".into(),
        levels => std::iter::repeat_n("..", levels).collect(),
    })
}

/// What to add to the error for a name that is no file, in case it is a problem of the course.
pub fn hint(name: &Path) -> &'static str {
    if folders().any(|(id, folder)| name == Path::new(id) || name == Path::new(&folder)) {
        "; it is a problem of the BFS course: `cpjudge learn` writes the course's folder, in which \
         this works"
    } else {
        ""
    }
}

/// If `file` names a built-in program: the variable that makes cpjudge's own binary that program.
pub fn built_in(file: &Path) -> Result<Option<(&'static str, String)>> {
    if !super::has_extension(file, "builtin") {
        return Ok(None);
    }
    let BuiltIn { program } = toml_file::read(file)?;
    ensure!(
        programs::names().any(|name| name == program),
        "{}: cpjudge has no program `{}`; delete this file, and `cpjudge learn` writes it anew",
        file.display(),
        escape(&program)
    );
    Ok(Some((programs::VARIABLE, program)))
}
