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
mod rust;

use std::path::Path;

use anyhow::{Context, Result, ensure};

use cpjudge_core::build;
use cpjudge_core::load;
use cpjudge_core::model::{Sink, Size};

/// A common limit of online judges.
const LARGEST_SUBMISSION: Size = Size(64 << 10);
/// Bounds the work on files that include each other many times over. A fuzzer must reach it.
pub const MOST_SOURCE: Size = if cfg!(fuzzing) { Size(64 << 10) } else { Size::mib(16) };

/// The workspace's binary `name`, with what it needs of its libraries.
pub fn solver(root: &Path, name: &str, sink: &mut dyn Sink) -> Result<Vec<u8>> {
    let source = rust::bundle(root, name, sink)?.into_bytes();
    warn_if_large(&source, sink);
    Ok(source)
}

/// A C or C++ source with the user's own headers.
pub fn file(path: &Path, sink: &mut dyn Sink) -> Result<Vec<u8>> {
    let name = path.display();
    ensure!(path.metadata().with_context(|| name.to_string())?.is_file(), "{name}: not a file");
    let config = load::config::for_folder(load::folder_of(path), sink)?;
    // Not by its id, so that a language such as the user's own `cpp17` counts too.
    let takes_headers = build::language(path, None, &config)?
        .is_some_and(|language| language.compile.iter().any(|word| word == "{includes}"));
    ensure!(takes_headers, "{name}: not a C or C++ source; for a Rust solver, name its problem");
    let source = c::bundle(path, &config.include_paths, sink)?;
    warn_if_large(&source, sink);
    Ok(source)
}

fn warn_if_large(source: &[u8], sink: &mut dyn Sink) {
    let size = Size(source.len() as u64);
    if size > LARGEST_SUBMISSION {
        sink.warn(&format!("the bundle is {size}; many judges refuse over {LARGEST_SUBMISSION}"));
    }
}
