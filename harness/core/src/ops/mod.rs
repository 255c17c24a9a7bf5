//! One operation for each command. It takes resolved options, and tells what it finds to a sink.
//! One that runs programs also takes a token that cancels it.

pub mod add;
pub mod debug;
pub mod doctor;
pub mod generate;
pub mod merge;
pub mod run;
pub mod search;
pub mod spec;
mod steps;
pub mod test;
pub mod verify;
pub mod watch;

use std::time::Instant;

use anyhow::Result;

use crate::model::{Ending, Event, Sink};
pub use steps::changed::Changed;
pub use steps::environment::Environment;
pub use steps::subject::Subject;
pub use steps::targets::Targets;

/// Runs an operation between [`Event::Started`] and [`Event::Finished`].
pub fn perform(sink: &mut dyn Sink, operation: impl FnOnce(&mut dyn Sink) -> Result<()>) {
    sink.emit(Event::Started);
    let started = Instant::now();
    let error = operation(sink).err().map(|error| format!("{error:#}"));
    let interrupted = cpjudge_exec::interruption();
    sink.emit(Event::Finished(&Ending { elapsed: started.elapsed(), interrupted, error }));
}
