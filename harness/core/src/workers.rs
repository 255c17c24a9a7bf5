//! A pool of threads that ends with its owner.

use std::ops::Deref;
use std::thread::{self, JoinHandle};

use anyhow::{Context, Result};
use rayon::{ThreadPool, ThreadPoolBuilder};

/// Rayon alone lets its threads end later, and Wine can crash if the process exits meanwhile.
pub struct Workers {
    /// Dropped first, which tells the threads to end.
    pool: ThreadPool,
    _threads: JoinedOnDrop,
}

struct JoinedOnDrop(Vec<JoinHandle<()>>);

impl Workers {
    pub fn start(count: usize) -> Result<Self> {
        let mut threads = JoinedOnDrop(Vec::new());
        let builder = ThreadPoolBuilder::new().num_threads(count).spawn_handler(|worker| {
            threads.0.push(thread::Builder::new().spawn(|| worker.run())?);
            Ok(())
        });
        Ok(Self { pool: builder.build().context("cannot start the workers")?, _threads: threads })
    }
}

impl Deref for Workers {
    type Target = ThreadPool;

    fn deref(&self) -> &ThreadPool {
        &self.pool
    }
}

impl Drop for JoinedOnDrop {
    fn drop(&mut self) {
        for thread in self.0.drain(..) {
            _ = thread.join();
        }
    }
}
