//! The options that every operation shares which builds and runs programs.

use anyhow::{Result, ensure};
use cpjudge_exec::{self as exec, Cancel};

use crate::build::{self, Builder};
use crate::load::config;
use crate::model::{Event, Layer, Sandbox, Sink};

#[derive(Clone)]
pub struct Environment {
    /// The settings that the user gave, which beat every problem's own.
    pub flags: Layer,
    pub building: build::Options,
    /// By default, that of the configuration.
    pub sandbox: Option<Sandbox>,
    pub jobs: usize,
}

impl Environment {
    /// Says once what the kernel cannot enforce.
    pub fn builder(&self, sink: &mut dyn Sink) -> Result<Builder> {
        let mode = self.sandbox.map_or_else(config::sandbox, Ok)?;
        let enforcement = exec::enforcement(mode);
        if !exec::HAS_SANDBOX && mode != Sandbox::Off {
            ensure!(
                mode != Sandbox::Strict,
                "the strict sandbox cannot be enforced: this system has no sandbox"
            );
            sink.warn("this system has no sandbox; --sandbox off hides this warning");
        } else if !enforcement.gaps.is_empty() {
            let gaps: Vec<_> = enforcement.gaps.iter().map(|gap| gap.description()).collect();
            let gaps = format!("on this kernel, a program can still\n{}", gaps.join("\n"));
            ensure!(mode != Sandbox::Strict, "the strict sandbox cannot be enforced: {gaps}");
            sink.warn(&format!("the sandbox is incomplete: {gaps}"));
        }
        Ok(Builder::new(self.building.clone(), enforcement, self.jobs))
    }

    /// Begins a run with a builder that may have served earlier ones.
    pub fn begin(&self, builder: &mut Builder, cancel: &Cancel, sink: &mut dyn Sink) {
        self.flags.likely_typos().iter().for_each(|typo| sink.warn(typo));
        builder.start_over(cancel);
        sink.emit(Event::Confined(builder.sandbox()));
    }

    /// For an operation with a single run.
    pub fn start(&self, cancel: &Cancel, sink: &mut dyn Sink) -> Result<Builder> {
        let mut builder = self.builder(sink)?;
        self.begin(&mut builder, cancel, sink);
        Ok(builder)
    }
}
