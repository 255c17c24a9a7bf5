//! Finds the grader that lies beside a solution, and the headers that lie beside a grader.

use std::cell::LazyCell;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::slice;

use super::syntax::{Joining, Syntax};
use crate::build::configured_paths;
use crate::build::inputs::is_header;
use crate::build::recipe::Recipe;
use crate::load::clean::{LARGEST_SOURCE, read_bytes, read_text};
use crate::load::mentions::{self, Quotes};
use crate::load::{config, entries, folder_of, within};
use crate::model::{Role, SetupError, Silent, Sink, SourceSet};
use crate::{shell, text};
use cpjudge_exec::RealPath;

/// In the words of the linkers of Linux, macOS and Windows, and of Rust and Go.
const NO_MAIN: &[&str] = &[
    "undefined reference to `main'",
    "\"_main\", referenced",
    "undefined reference to `WinMain",
    "`main` function not found",
    "main is undeclared",
];
const SECOND_MAIN: &[&str] =
    &["multiple definition of `main'", "duplicate symbol '_main'", "main redeclared"];

/// Whether a file runs without a grader, as far as its text tells.
pub fn is_whole_program(file: &Path) -> bool {
    let has_main = |syntax: &Syntax| {
        read_text(file, LARGEST_SOURCE)
            .map_or(true, |text| text.is_empty() || syntax.has_main(&text))
    };
    Syntax::of(file).is_none_or(has_main)
}

/// A solution with no `main` is built with the `grader.*` beside it, as olympiads hand them out.
pub fn with_found_grader(set: &SourceSet, sink: &mut dyn Sink) -> Option<SourceSet> {
    let syntax = Syntax::of(&set.path).filter(|_| set.role != Role::Tool && !set.is_copied())?;
    let folder = folder_of(&set.path);
    let grader = within(folder, format!("grader.{}", set.path.extension()?.to_str()?));
    let text = read_text(&grader, LARGEST_SOURCE).ok()?;
    // People also call a script of their own so.
    let is_local = |name: &&str| {
        let place = folder.join(name);
        place.is_file() || place.with_extension(syntax.extension()).is_file()
    };
    let (is_script, imports) = (syntax.joining == Joining::Script, syntax.imports(&text));
    let is_itself = grader.file_name() == set.path.file_name();
    if is_itself || !syntax.has_main(&text) || (is_script && imports.is_empty()) {
        return None;
    }
    // The user's flags may add it already.
    let config = config::for_folder(folder, &mut Silent).ok()?;
    let real = grader.real_path().ok();
    if configured_paths(&config).iter().any(|path| path.real_path().ok() == real) {
        return None;
    }
    let (name, shown) = (set.name(), grader.display());
    let obstacle = if is_whole_program(&set.path) {
        let sign = if is_script { "reads or prints by itself" } else { "has a `main`" };
        format!("{name} {sign}")
    } else if is_script && !imports.iter().any(is_local) {
        "it imports no file of its folder".into()
    } else {
        if set.role == Role::Solution {
            sink.note(&format!("the grader is {shown}"));
        }
        let graded = SourceSet::graded_by(vec![grader], None);
        return Some(SourceSet { path: set.path.clone(), role: set.role, ..graded });
    };
    let word = shell::word(grader.as_os_str().as_encoded_bytes());
    sink.warn(&format!("{shown} is not used, as {obstacle}; --grader {word} uses it"));
    None
}

/// Those that `source` includes from its own folder, by their paths inside it.
pub fn headers_of(source: &Path) -> Vec<(PathBuf, PathBuf)> {
    let Ok(folder) = folder_of(source).real_path() else { return Vec::new() };
    let places = mentions::places(&[source.into()], &[], Quotes::Included).into_iter();
    let headers = places.flat_map(|place| place.real_path()).filter(|file| is_header(file));
    let named = |file: PathBuf| Some((file.strip_prefix(&folder).ok()?.to_owned(), file));
    headers.filter(|file| file.is_file()).filter_map(named).collect()
}

/// Names the solution's own headers and modules that give way to the problem's of the same name.
pub fn warn_of_replaced(
    set: &SourceSet,
    laid_over: &BTreeMap<PathBuf, PathBuf>,
    include_paths: &[PathBuf],
    sink: &mut dyn Sink,
) {
    if set.is_packaged() {
        return;
    }
    let used = LazyCell::new(|| {
        mentions::places(slice::from_ref(&set.path), include_paths, Quotes::Included)
    });
    let text = |file: &Path| read_bytes(file, LARGEST_SOURCE).ok();
    for (name, theirs) in laid_over {
        let folders = include_paths.iter().map(PathBuf::as_path);
        let mut places = [folder_of(&set.path)].into_iter().chain(folders).map(|it| it.join(name));
        if let Some(own) = places.find(|place| place.is_file())
            && text(&own) != text(theirs)
            && used.contains(&own)
            && set.path.file_name() != Some(name.as_os_str())
        {
            let [own, theirs] =
                [&own, theirs].map(|it| it.strip_prefix(".").unwrap_or(it).display());
            sink.warn(&format!("{theirs} is used in place of {own}, which differs from it"));
        }
    }
}

/// Says what to do if a build has failed because it has no `main`, or two.
pub fn explain(recipe: &Recipe, error: &mut SetupError) {
    let log = text::plain(error.log.joined());
    let says = |phrases: &[&str]| !recipe.is_packaged && phrases.iter().any(|it| log.contains(it));
    let step = match &recipe.sources.driver {
        Some(driver) if says(SECOND_MAIN) => {
            format!("{} has the `main`; take yours out", driver.file.display())
        }
        None if says(NO_MAIN) => {
            let is_grader = |(name, file): &(String, PathBuf)| {
                ["grader", "stub"].iter().any(|word| name.contains(word))
                    && file.extension() == recipe.file.extension()
                    && is_whole_program(file)
            };
            let graders = entries(folder_of(&recipe.file)).filter(is_grader);
            let file = graders.map(|(_, file)| file).min().unwrap_or("FILE".into());
            let file = shell::word(file.as_os_str().as_encoded_bytes());
            format!("it has no `main`; if the problem comes with a grader, give --grader {file}")
        }
        _ => return,
    };
    error.next_step.get_or_insert(step);
}
