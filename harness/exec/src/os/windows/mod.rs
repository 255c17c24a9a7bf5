//! The back end for Windows. It knows a program by its job object, and has no sandbox.
//!
//! docs/reference/windows.md lists what differs from Linux.

#![allow(clippy::unnecessary_wraps, reason = "the same functions can fail on other systems")]

pub mod background;
pub mod crash;
pub mod files;
pub mod keyboard;
pub mod latch;
pub mod launcher;
pub mod paths;
pub mod relay;
pub mod resources;
pub mod sandbox;
pub mod signals;
pub mod streams;
pub mod waiting;
mod win32;
