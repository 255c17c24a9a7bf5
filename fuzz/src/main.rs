//! Fuzzes the parsers that this project wrote. `FUZZ_TARGET` chooses which; `fuzz/run` sets it.
//!
//! All targets share one binary, so that they are compiled once.

#![no_main]

mod targets;

use std::sync::LazyLock;

static TARGET: LazyLock<fn(&[u8])> =
    LazyLock::new(|| match &*std::env::var("FUZZ_TARGET").unwrap_or_default() {
        "input" => targets::spec::input,
        "output" => targets::output::run,
        "source" => targets::source::run,
        "spec" => targets::spec::spec,
        "statement" => targets::statement::run,
        "text" => targets::text::run,
        other => panic!("FUZZ_TARGET is `{other}`, which is no target"),
    });

libfuzzer_sys::fuzz_target!(|data: &[u8]| TARGET(data));
