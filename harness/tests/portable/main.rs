//! Drives the real binary from source to verdict, on Linux, macOS and Windows alike.
//!
//! Every program here is C++14 or Python, and stops by itself if the judge fails to stop it.

#[path = "../common/mod.rs"]
mod common;
mod support;
mod verdicts;
