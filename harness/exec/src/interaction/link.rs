//! The two relays between the interactor and one process of the solution.

use std::io::PipeWriter;
use std::path::PathBuf;

use anyhow::{Context, Result};

use crate::os::Relay;
use crate::{Conversation, Speaker};

pub struct Link {
    pub to_interactor: Relay,
    pub to_process: Relay,
    speakers: [Speaker; 2],
}

impl Link {
    /// Each array has the process first, and then the interactor. A program has a FIFO to read and one
    /// to write, or else gets a stdout.
    pub fn new(
        fifos: &[Option<[PathBuf; 2]>; 2],
        speakers: [Speaker; 2],
    ) -> Result<(Self, [Option<PipeWriter>; 2])> {
        let relay = |writer: &Option<[PathBuf; 2]>, reader: &Option<[PathBuf; 2]>| {
            let from = writer.as_ref().map(|[_, written]| written.as_path());
            let to = reader.as_ref().map(|[read, _]| read.as_path());
            Relay::new(from, to).context("cannot make a pipe")
        };
        let [process, interactor] = fifos;
        let (to_interactor, processes_stdout) = relay(process, interactor)?;
        let (to_process, interactors_stdout) = relay(interactor, process)?;
        Ok((Self { to_interactor, to_process, speakers }, [processes_stdout, interactors_stdout]))
    }

    pub fn relays(&self) -> [&Relay; 2] {
        [&self.to_interactor, &self.to_process]
    }

    /// Says whether anything was written.
    pub fn pump(&mut self, conversation: &mut Conversation) -> Result<bool> {
        self.to_process.orient(&mut self.to_interactor);
        let new = [self.to_interactor.pump()?, self.to_process.pump()?];
        for (speaker, bytes) in self.speakers.into_iter().zip(new) {
            conversation.record(speaker, bytes);
        }
        Ok(new.iter().any(|bytes| !bytes.is_empty()))
    }

    pub fn on_end_of_process(&mut self) {
        self.to_interactor.stop_awaiting_writer();
        self.to_process.drop_reader();
    }

    pub fn on_end_of_interactor(&mut self) {
        self.to_process.stop_awaiting_writer();
        self.to_interactor.drop_reader();
    }

    /// If nothing has been written, the interactor may be reading either of its FIFOs.
    pub fn end_input_of_interactor(&mut self) {
        self.to_interactor.allow_end();
        self.to_process.stop_awaiting_writer();
    }

    pub fn end_input_of_process(&mut self) {
        self.to_process.allow_end();
        self.to_interactor.stop_awaiting_writer();
    }
}
