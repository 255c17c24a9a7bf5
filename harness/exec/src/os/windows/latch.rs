//! A flag that waiting threads look at from time to time.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering};

/// Once set, it stays so.
pub struct Latch(AtomicBool);

impl Latch {
    pub(super) const fn unset() -> Self {
        Self(AtomicBool::new(false))
    }

    pub fn new() -> io::Result<Self> {
        Ok(Self::unset())
    }

    pub fn set(&self) {
        self.0.store(true, Ordering::SeqCst);
    }

    pub fn is_set(&self) -> bool {
        self.0.load(Ordering::SeqCst)
    }
}
