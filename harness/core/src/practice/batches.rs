//! Counts the problems of each click. A batch has a size, but no end marker.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use crate::model::Batch;

/// The extension reads a whole contest first, and then sends its problems back to back.
const LONGEST_PAUSE: Duration = Duration::from_secs(10);

#[derive(Default)]
pub struct Batches {
    open: Vec<Progress>,
}

pub struct Progress {
    pub batch: Batch,
    pub arrived: usize,
    /// Of the problems that were saved.
    pub folders: Vec<PathBuf>,
    deadline: Instant,
}

impl Batches {
    /// Counts one more problem of a batch. One that names no batch is a batch of its own.
    pub fn count(&mut self, batch: Option<Batch>) -> &mut Progress {
        let batch = batch.unwrap_or(Batch { id: String::new(), size: 1 });
        let deadline = Instant::now() + LONGEST_PAUSE;
        let index =
            self.open.iter().position(|open| open.batch.id == batch.id).unwrap_or_else(|| {
                self.open.push(Progress { batch, arrived: 0, folders: Vec::new(), deadline });
                self.open.len() - 1
            });
        let progress = &mut self.open[index];
        progress.arrived += 1;
        progress.deadline = deadline;
        progress
    }

    /// When the next batch is given up.
    pub fn deadline(&self) -> Option<Instant> {
        self.open.iter().map(|progress| progress.deadline).min()
    }

    /// Removes a batch that is whole or overdue.
    pub fn take_ended(&mut self) -> Option<Progress> {
        let now = Instant::now();
        let index = self.open.iter().position(|open| open.is_whole() || open.deadline <= now)?;
        Some(self.open.remove(index))
    }
}

impl Progress {
    pub fn is_whole(&self) -> bool {
        self.arrived >= self.batch.size
    }
}
