//! How far a program is kept from the rest of the machine.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

/// A later mode is stricter.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Sandbox {
    /// Also the mode of the user's own tools, such as git and cargo.
    #[default]
    Off,
    Standard,
    Strict,
}

/// What one program may touch, besides its scratch folder.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Confinement {
    pub mode: Sandbox,
    /// What it may read under `strict`, besides the system's programs and libraries.
    pub reads: Vec<PathBuf>,
    pub writes: Vec<PathBuf>,
}

/// What a mode comes to on this machine.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Enforcement {
    pub mode: Sandbox,
    /// What the mode promises, and the kernel cannot give.
    pub gaps: Vec<Gap>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Gap {
    Files,
    Truncation,
    Signals,
    Metadata,
    Network,
}

impl Sandbox {
    pub fn name(self) -> &'static str {
        match self {
            Self::Off => "off",
            Self::Standard => "standard",
            Self::Strict => "strict",
        }
    }

    /// For a program that was refused something.
    pub fn advice(self) -> String {
        let (reading, looser) = match self {
            Self::Strict => ("reading your files, ", Self::Standard),
            _ => ("", Self::Off),
        };
        format!(
            "the sandbox is the likely cause: it refuses {reading}sockets and writing outside \
             the scratch folder, and ignores changes of mode. If you trust the code, try \
             --sandbox {}",
            looser.name()
        )
    }
}

impl Confinement {
    /// `reads` is asked only where it matters.
    pub fn new(mode: Sandbox, reads: impl FnOnce() -> Vec<PathBuf>) -> Self {
        let mut reads = if mode == Sandbox::Strict { reads() } else { Vec::new() };
        // No other path can be sent to a launcher.
        reads.retain(|path| path.to_str().is_some());
        Self { mode, reads, ..Self::default() }
    }

    pub fn allow_reading(&mut self, file: &Path) {
        self.reads.extend(Self::new(self.mode, || vec![file.into()]).reads);
    }
}

impl Enforcement {
    /// Whether nothing of the mode is enforced, as on a system that has no sandbox.
    pub fn is_absent(&self) -> bool {
        self.gaps == Gap::ALL
    }

    /// What holds for both of two runs.
    pub fn weakest(mut self, other: Self) -> Self {
        self.gaps.extend(other.gaps);
        self.gaps.sort();
        self.gaps.dedup();
        Self { mode: self.mode.min(other.mode), ..self }
    }
}

impl Gap {
    pub const ALL: [Self; 5] =
        [Self::Files, Self::Truncation, Self::Signals, Self::Metadata, Self::Network];

    pub fn name(self) -> &'static str {
        match self {
            Self::Files => "files",
            Self::Truncation => "truncation",
            Self::Signals => "signals",
            Self::Metadata => "metadata",
            Self::Network => "network",
        }
    }

    /// What a program can then do, and what would stop it.
    pub fn description(self) -> &'static str {
        match self {
            Self::Files => "change any of your files (needs Landlock, from Linux 5.13)",
            Self::Truncation => "empty any of your files (needs Landlock of Linux 6.2)",
            Self::Signals => "signal your other processes (needs Landlock of Linux 6.12)",
            Self::Metadata => "change the modes, owners and times of files (needs seccomp)",
            Self::Network => "open network connections (needs seccomp)",
        }
    }
}
