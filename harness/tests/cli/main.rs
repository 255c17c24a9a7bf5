//! Drives the real binary on real programs. The tests for every system are in `portable`.

#![cfg(target_os = "linux")]

mod add;
mod archives;
mod bless;
mod build_inputs;
mod bundle;
mod cache;
mod cargo_projects;
mod changed;
mod checkers;
mod cms;
#[path = "../common/mod.rs"]
mod common;
mod comparing;
mod configuration;
mod contest;
mod debug;
mod debugger;
mod discovery;
mod doctor;
mod doubted_searches;
mod editors;
mod events;
mod evidence;
mod examples;
mod faults;
mod file_limits;
mod files;
mod generated_tests;
mod generators_yaml;
mod github;
mod graders;
mod help;
mod helper_files;
mod html;
mod icpc;
mod inference;
mod interaction;
mod interrupts;
mod landlock;
mod languages;
mod layouts;
mod learn;
mod library_checker;
mod limits;
mod listen;
mod local;
mod macos_builds;
mod nearby;
mod new;
mod next_steps;
#[cfg(feature = "posix-backend")]
mod no_sandbox;
mod objectives;
mod options;
mod other_tools;
mod overwriting;
mod ownership;
mod package_slips;
mod packages;
mod preambles;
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
mod settings;
mod several;
mod shard_code;
mod shards;
mod sloppy;
mod specs;
mod strategy;
mod support;
mod terminal;
mod tree_limits;
mod unread_formats;
mod verify;
mod warm;
mod watch;
mod watch_keys;
mod workspace;
