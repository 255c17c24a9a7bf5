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
mod debug;
mod dependencies;
pub mod depfile;
mod entries;
mod gather;
mod inputs;
pub mod java;
mod metadata;
mod placeholders;
mod recipe;
mod record;
mod resolve;
mod shims;
mod standards;
mod toolchain;
mod tree;
mod versions;

pub use builder::Builder;
pub use cargo::packages as cargo_packages;
pub use dependencies::configured_paths;
pub use entries::{code_digests, entries, source_sets, with_assertions};
pub use inputs::is_system_file;
pub use metadata::{Dependency, Package, Target};
pub use recipe::Options;
pub use toolchain::language;
pub use versions::VersionFinder;
