//! Turns source sets, commands and the workspace's solvers into programs that can run.
//!
//! `entries` asks `builder`, which has `resolve` make a `recipe`, and `compile` carry it out through
//! the `cache`.

mod access;
mod arguments;
mod builder;
mod cache;
mod cargo;
mod command;
mod compile;
mod compiler;
mod debug;
mod dependencies;
pub mod depfile;
mod entries;
mod gather;
mod go_module;
mod grader;
mod helpers;
mod inputs;
pub mod java;
mod log;
mod outline;
mod placeholders;
mod preamble;
mod project;
mod recipe;
mod record;
mod resolve;
mod shims;
mod standards;
pub mod test_cache;
mod tokens;
mod toolchain;
mod tree;
mod unlisted;
mod v8_shell;
mod versions;
mod warm;

pub use builder::Builder;
pub use cargo::{CargoBinary, Dependency, Package, Target, packages as cargo_packages};
pub use dependencies::{Surroundings, configured_paths};
pub use entries::{code_digests, entries, source_sets, with_assertions};
pub use grader::{is_whole_program, with_found_grader};
pub use inputs::is_system_file;
pub use preamble::job::{precompile_if_asked, precompile_later};
pub use project::files_round as project_files;
pub use recipe::Options;
pub use toolchain::language;
pub use versions::VersionFinder;
