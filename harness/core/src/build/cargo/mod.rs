//! Builds with Cargo: the workspace's solvers, and a solution that is a binary of its own project.

mod advice;
mod binary;
mod ledger;
mod messages;
mod metadata;
mod solution;
mod solvers;

use std::env;
use std::path::PathBuf;
use std::time::Duration;

use crate::model::{Limits, Size};
use cpjudge_exec as exec;

pub use advice::missing_target;
pub use binary::{CargoBinary, MANIFEST};
pub use messages::sources_of;
pub use metadata::{Dependency, Package, Target, packages};
pub use solution::{VARIABLES, build, settings_round, toolchain_of};
pub use solvers::{Binaries, solvers};

/// A profile of its own, so that `--debug` does not make the release build out of date.
const CHECKED_PROFILE: &[&str] = &[
    "--profile=checked",
    "--config=profile.checked.inherits='dev'",
    "--config=profile.checked.opt-level=1",
    "--config=profile.checked.debug=true",
    "--config=profile.checked.debug-assertions=true",
    "--config=profile.checked.overflow-checks=true",
];

fn profile(debug: bool) -> &'static [&'static str] {
    if debug { CHECKED_PROFILE } else { &["--release"] }
}

/// The user's own `cargo`.
fn installed() -> Option<PathBuf> {
    env::var_os("CARGO").and_then(exec::find_program).or_else(|| exec::find_program("cargo"))
}

fn generous_limits() -> Limits {
    Limits::for_tool(Duration::from_hours(1), Size::mib(16 << 10), Size::mib(4 << 10))
}
