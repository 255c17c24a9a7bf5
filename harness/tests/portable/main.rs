//! Drives the real binary from source to verdict, on Linux, macOS and Windows alike.
//!
//! Every program here is C++14 or Python, and stops by itself if the judge fails to stop it.

mod builds;
mod commands;
#[path = "../common/mod.rs"]
mod common;
mod packages;
mod paths;
mod problems;
mod support;
mod verdicts;
#[cfg(windows)]
mod windows;
