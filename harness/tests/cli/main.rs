//! Drives the real binary on real programs. The tests for every system are in `portable`.

#![cfg(target_os = "linux")]

mod add;
mod archives;
mod bless;
mod build_inputs;
mod bundle;
mod cache;
mod changed;
mod checkers;
#[path = "../common/mod.rs"]
mod common;
mod comparing;
mod configuration;
mod debug;
mod discovery;
mod doctor;
mod evidence;
mod examples;
mod faults;
mod file_limits;
mod files;
mod github;
mod help;
mod html;
mod icpc;
mod inference;
mod interaction;
mod interrupts;
mod landlock;
mod languages;
mod layouts;
mod limits;
mod listen;
mod macos_builds;
mod nearby;
mod new;
#[cfg(feature = "posix-backend")]
mod no_sandbox;
mod options;
mod overwriting;
mod ownership;
mod packages;
mod processes;
mod release;
mod reports;
mod run;
#[cfg(not(feature = "posix-backend"))]
mod sandbox;
#[cfg(not(feature = "posix-backend"))]
mod sandboxed_builds;
#[cfg(not(feature = "posix-backend"))]
mod sandboxed_habits;
mod scale;
mod search_tools;
mod searches;
mod self_checks;
mod several;
mod shard_code;
mod shards;
mod sloppy;
mod specs;
mod strategy;
mod support;
mod terminal;
mod tree_limits;
mod verify;
mod watch;
mod workspace;
