//! Drives the real binary on real programs.

mod archives;
mod bless;
mod bundle;
mod cache;
mod checkers;
mod comparing;
mod configuration;
mod debug;
mod discovery;
mod examples;
mod files;
mod interaction;
mod languages;
mod layouts;
mod limits;
mod nearby;
mod options;
mod processes;
mod reports;
mod run;
mod several;
mod support;
mod terminal;
mod verify;
mod workspace;
