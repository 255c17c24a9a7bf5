//! A token with which work is called off.

use std::io;
use std::sync::Arc;

use crate::os::{self, Latch};

/// Cancelled by its owner, with its parent, or by Ctrl-C. The default has no owner and no parent.
#[derive(Clone, Default)]
pub struct Cancel {
    /// Those of its ancestors, and then its own.
    latches: Vec<Arc<Latch>>,
}

impl Cancel {
    /// A token that can be cancelled without this one.
    pub fn child(&self) -> io::Result<Self> {
        let own = Arc::new(Latch::new()?);
        Ok(Self { latches: self.latches.iter().cloned().chain([own]).collect() })
    }

    /// Ends the programs that run under it, and lets no more start.
    pub fn cancel(&self) {
        self.latches.last().inspect(|own| own.set());
    }

    pub fn is_cancelled(&self) -> bool {
        self.latches().any(Latch::is_set)
    }

    pub fn ensure_uncancelled(&self) -> io::Result<()> {
        if self.is_cancelled() { Err(io::Error::other("interrupted")) } else { Ok(()) }
    }

    pub(crate) fn latches(&self) -> impl Iterator<Item = &Latch> {
        self.latches.iter().map(Arc::as_ref).chain(os::interrupt_latch())
    }
}
