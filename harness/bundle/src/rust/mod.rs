//! Puts a solver and the parts of its libraries that it can reach into one Rust file.
//!
//! The syntax tree decides what stays. The text is then cut from the files, so that it keeps its
//! layout and its comments. The libraries lose both only if nothing else makes the bundle fit.

mod attributes;
mod crates;
mod edits;
mod foreign;
mod imports;
mod minify;
mod nesting;
mod outline;
mod reachability;
mod render;
mod source;
mod standalone;

use std::path::{Path, PathBuf};
use std::{panic, thread};

use anyhow::Result;

use cpjudge_core::model::Sink;
pub use crates::source_of_solver;

/// The judge has the `kept` crates, and all that do not come by a path.
pub fn bundle(file: &Path, kept: &[PathBuf], sink: &mut dyn Sink) -> Result<String> {
    let crates = crates::of_source(file, kept)?;
    let outline = thread::scope(|scope| {
        let parser = thread::Builder::new().stack_size(nesting::PARSER_STACK);
        let parsing = parser.spawn_scoped(scope, || outline::read(&crates))?;
        parsing.join().unwrap_or_else(|payload| panic::resume_unwind(payload))
    })?;
    let kept = reachability::kept_parts(&outline);
    standalone::check(&outline, &kept, sink)?;
    let foreign = foreign::used(&outline, &kept);
    crate::note_needs(&foreign.values().cloned().collect(), sink);
    render::bundle(&outline, &kept, &foreign::aliases(&foreign))
}
