//! Runs solutions on their cases, and turns what happened into verdicts.

pub mod attached;
mod bless;
mod case;
mod checking;
mod classify;
mod crash;
pub mod generator;
mod grading;
pub mod next_step;
mod numbering;
mod objective;
mod queue;
mod rerun;
pub mod self_check;
mod stops;
mod trial;
pub mod validator;

pub use bless::Bless;
pub use checking::warn_of_lax_checker;
pub use classify::stray_file_hint;
pub use queue::{Options, run};
pub use rerun::{ConfirmedTimeOuts, Reruns};
pub use trial::{Runners, Trial, copy_tree, give_files};
