//! Turns a program of several files into one file that an online judge can build.

#![forbid(unsafe_code)]
#![allow(
    clippy::missing_errors_doc,
    clippy::missing_panics_doc,
    clippy::must_use_candidate,
    clippy::return_self_not_must_use,
    reason = "the crate is no public API"
)]

pub mod c;
mod python;
mod rust;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use cpjudge_core::build::{self, Surroundings};
use cpjudge_core::load::{self, clean};
use cpjudge_core::model::{Sink, Size};

/// A common limit of online judges.
const LARGEST_SUBMISSION: Size = Size(64 << 10);
/// Bounds the work on files that include each other many times over. A fuzzer must reach it.
pub const MOST_SOURCE: Size = if cfg!(fuzzing) { Size(64 << 10) } else { Size::mib(16) };

/// What to leave out, besides what `cpjudge.toml` says.
#[derive(Clone, Default)]
pub struct Options {
    /// What the judge has: headers, folders of them, modules and crates.
    pub kept: Vec<PathBuf>,
    /// Whether `LOCAL` is taken as undefined, and `ONLINE_JUDGE` as defined.
    pub strips_local: bool,
    /// More macros that are taken as undefined.
    pub undefined: Vec<String>,
    /// Where flags and variables make the compiler look. A header there may be the judge's too.
    pub searched_by_compiler: Vec<PathBuf>,
}

/// The workspace's binary `name`, with what it needs of its libraries.
pub fn solver(root: &Path, name: &str, options: &Options, sink: &mut dyn Sink) -> Result<Vec<u8>> {
    file(&rust::source_of_solver(root, name)?, options, sink)
}

/// A source with the user's own headers, modules or libraries.
pub fn file(path: &Path, flags: &Options, sink: &mut dyn Sink) -> Result<Vec<u8>> {
    let name = path.display();
    ensure!(path.metadata().with_context(|| name.to_string())?.is_file(), "{name}: not a file");
    let config = load::config::for_folder(load::folder_of(path), sink)?;
    let language = build::language(path, None, &config)?;
    // Not by its id, so that a language such as the user's own `cpp17` counts too.
    let in_c = language.filter(|it| it.compile.iter().any(|word| word == "{includes}"));
    let is_c = in_c.is_some();
    let (added, searched_by_compiler) =
        in_c.map(Surroundings::of_compiler).map(|it| (it.files, it.searched)).unwrap_or_default();
    for file in added {
        sink.warn(&format!("the compiler's flags add {}, which the bundle lacks", file.display()));
    }
    let options = Options {
        kept: [&flags.kept[..], &config.kept_includes].concat(),
        strips_local: flags.strips_local || config.strips_local,
        undefined: flags.undefined.clone(),
        searched_by_compiler,
    };
    let is_python_2 = language.is_some_and(|language| language.id == "python2");
    let text = clean::read_bytes(path, MOST_SOURCE)?;
    // The shell empties it first in `bundle a.cpp > a.cpp`.
    ensure!(!text.trim_ascii().is_empty(), "{name}: the file is empty");
    let source = match path.extension().and_then(|extension| extension.to_str()) {
        _ if is_c => c::bundle(path, &config.include_paths, &options, sink)?,
        Some("py" | "py3") if !is_python_2 => python::bundle(path, text, &options.kept, sink)?,
        Some("rs") => rust::bundle(path, &options.kept, sink)?.into_bytes(),
        _ => bail!("{name}: only C, C++, Python 3 and Rust can be bundled"),
    };
    if !is_c && (flags.strips_local || !flags.undefined.is_empty()) {
        sink.warn("--strip-local and -U apply only to C and C++");
    }
    warn_if_large(&source, sink);
    Ok(source)
}

/// Names the libraries that a bundle uses and does not hold.
fn note_needs(libraries: &BTreeSet<String>, sink: &mut dyn Sink) {
    if !libraries.is_empty() {
        let names: Vec<&str> = libraries.iter().map(String::as_str).collect();
        sink.note(&format!("not in the bundle, so the judge must have: {}", names.join(", ")));
    }
}

fn warn_if_large(source: &[u8], sink: &mut dyn Sink) {
    let size = Size(source.len() as u64);
    if size > LARGEST_SUBMISSION {
        sink.warn(&format!("the bundle is {size}; many judges refuse over {LARGEST_SUBMISSION}"));
    }
}
