//! The back end for Linux. It rests on subreapers, pidfds, `/proc`, Landlock and seccomp.
//!
//! - **Leftovers.** The launcher is a child subreaper, so every orphan becomes its child, whatever
//!   group or session it moved to. It signals only its own unreaped children and the group that it
//!   made, so a reused process id cannot make it hit a stranger.
//! - **A killed launcher.** The harness is a subreaper too, and ends the `orphans` that it is handed.
//! - **The sandbox.** The launcher builds a Landlock ruleset once, and each child applies it, so the
//!   launcher stays out of the child's reach. The seccomp filter costs the kernel too much to
//!   compile for each case, so it is put on the serving thread, and children inherit it. The main
//!   thread stays unfiltered, to clean up. The few calls whose answer depends on a path wait on a
//!   seccomp listener, which the serving thread polls while it monitors the program.
//! - **Short cases.** It starts programs as `vfork` does and waits on a pidfd, so a case never waits
//!   for a sample. For the first millisecond, its `scheduling` also saves context switches.

pub mod isolation;
pub mod orphans;
pub mod process_tree;
pub mod sandbox;
pub mod scheduling;
pub mod socket;
pub mod spawn;
pub mod streams;
mod trim;
