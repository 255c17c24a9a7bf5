//! Finds programs and the user's folders.

use std::ffi::{OsStr, OsString};
use std::path::PathBuf;

use etcetera::{BaseStrategy, choose_base_strategy};

/// The absolute path of a program, found as a shell finds it.
pub fn find_program(name: impl AsRef<OsStr>) -> Option<PathBuf> {
    which::which(name).ok()
}

/// Every program of this name on `PATH`, in its order.
pub fn find_programs(name: OsString) -> impl Iterator<Item = PathBuf> {
    which::which_all(name).into_iter().flatten()
}

pub fn config_folder() -> Option<PathBuf> {
    Some(choose_base_strategy().ok()?.config_dir().join("cpjudge"))
}

pub fn cache_folder() -> Option<PathBuf> {
    Some(choose_base_strategy().ok()?.cache_dir().join("cpjudge"))
}
