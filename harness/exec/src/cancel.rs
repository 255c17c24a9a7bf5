//! A token with which work is called off.

use std::io;
use std::sync::Arc;

use crate::interrupt::{self, Alarm};

/// Cancelled by its owner, with its parent, or by Ctrl-C. The default has no owner and no parent.
#[derive(Clone, Default)]
pub struct Cancel {
    /// Those of its ancestors, and then its own.
    alarms: Vec<Arc<Alarm>>,
}

impl Cancel {
    /// A token that can be cancelled without this one.
    pub fn child(&self) -> io::Result<Self> {
        let own = Arc::new(Alarm::new()?);
        Ok(Self { alarms: self.alarms.iter().cloned().chain([own]).collect() })
    }

    /// Ends the programs that run under it, and lets no more start.
    pub fn cancel(&self) {
        self.alarms.last().inspect(|own| own.ring());
    }

    pub fn is_cancelled(&self) -> bool {
        self.alarms().any(Alarm::has_rung)
    }

    pub fn ensure_uncancelled(&self) -> io::Result<()> {
        if self.is_cancelled() { Err(io::Error::other("interrupted")) } else { Ok(()) }
    }

    pub(crate) fn alarms(&self) -> impl Iterator<Item = &Alarm> {
        self.alarms.iter().map(Arc::as_ref).chain(interrupt::alarm())
    }
}
