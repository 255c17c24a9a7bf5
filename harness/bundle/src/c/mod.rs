//! Inlines the user's own headers into a C or C++ source.
//!
//! No condition is evaluated, because the judge's macros are not known: the bundle must mean the
//! same as the source whichever branches are taken.

mod directives;
mod inline;
mod sources;

use std::path::{Path, PathBuf};

use anyhow::Result;

use cpjudge_core::model::Sink;

pub fn bundle(file: &Path, include_paths: &[PathBuf], sink: &mut dyn Sink) -> Result<Vec<u8>> {
    inline::write(&sources::load(file, include_paths, sink)?)
}
