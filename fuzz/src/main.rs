//! Fuzzes the parsers that this project wrote. `FUZZ_TARGET` chooses which; `fuzz/run` sets it.
//!
//! The harness has no library, so its modules are compiled in here, under the names that they know
//! each other by. All targets share one binary, so that they are compiled once.

#![no_main]

mod targets;

use std::sync::LazyLock;

#[allow(dead_code, unused_imports, reason = "the targets call only a part of the harness")]
#[path = "../../harness/src"]
mod harness {
    pub mod check;
    pub mod exec;
    pub mod model;
    pub mod text;

    pub mod build {
        pub mod depfile;
        pub mod java;
    }

    pub mod bundle {
        pub mod c;

        /// Lower than the real one, so that an input can reach it.
        pub const MOST_SOURCE: crate::model::Size = crate::model::Size(64 << 10);
    }

    pub mod load {
        pub mod clean;

        /// The targets use only whole paths.
        pub fn folder_of(file: &std::path::Path) -> &std::path::Path {
            file.parent().unwrap()
        }
    }
}
use harness::{build, bundle, check, exec, load, model, text};

static TARGET: LazyLock<fn(&[u8])> =
    LazyLock::new(|| match &*std::env::var("FUZZ_TARGET").unwrap_or_default() {
        "input" => targets::spec::input,
        "output" => targets::output::run,
        "source" => targets::source::run,
        "spec" => targets::spec::spec,
        "text" => targets::text::run,
        other => panic!("FUZZ_TARGET is `{other}`, which is no target"),
    });

libfuzzer_sys::fuzz_target!(|data: &[u8]| TARGET(data));
