//! What every Unix does alike. The rest comes from the `backend` and the `host`.

pub mod background;
pub mod child;
pub mod crash;
pub mod descriptors;
pub mod environment;
pub mod files;
pub mod keyboard;
pub mod latch;
pub mod launcher;
pub mod meter;
pub mod paths;
mod pipe;
pub mod reap;
pub mod relay;
pub mod resources;
pub mod signals;
pub mod waiting;
