//! Drives the real binary on real programs.

mod comparing;
mod discovery;
mod limits;
mod options;
mod processes;
mod reports;
mod support;
mod terminal;
mod workspace;
