//! `--sandbox`.

use anyhow::{Result, ensure};

use cpjudge_core::load::config;
use cpjudge_core::model::{Enforcement, Sandbox, SandboxName, Sink};
use cpjudge_exec as exec;

#[derive(clap::Args)]
pub struct Confining {
    /// How programs are confined: off, standard, or strict for other people's code [default: standard]
    #[arg(long, value_name = "MODE")]
    sandbox: Option<SandboxName>,
}

impl Confining {
    /// Says once what the kernel cannot enforce.
    pub fn enforcement(&self, sink: &mut dyn Sink) -> Result<Enforcement> {
        let mode = self.sandbox.map_or_else(config::sandbox, |name| Ok(name.0))?;
        let enforcement = exec::enforcement(mode);
        if !enforcement.gaps.is_empty() {
            let gaps: Vec<_> = enforcement.gaps.iter().map(|gap| gap.description()).collect();
            let gaps = format!("on this kernel, a program can still\n{}", gaps.join("\n"));
            ensure!(mode != Sandbox::Strict, "the strict sandbox cannot be enforced: {gaps}");
            sink.warn(&format!("the sandbox is incomplete: {gaps}"));
        }
        Ok(enforcement)
    }
}
