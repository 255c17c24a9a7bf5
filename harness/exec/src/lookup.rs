//! Finds programs and the user's folders.

use std::ffi::{OsStr, OsString};
use std::path::PathBuf;
use std::{env, fs};

use etcetera::{BaseStrategy, choose_base_strategy};

/// The absolute path of a program, found as a shell finds it.
pub fn find_program(name: impl AsRef<OsStr>) -> Option<PathBuf> {
    which::which(name).ok()
}

/// Of the programs on `PATH` whose name is `prefix` and a number, that with the highest.
pub fn find_newest_program(prefix: &str) -> Option<PathBuf> {
    let path = env::var_os("PATH")?;
    let entries = env::split_paths(&path).flat_map(fs::read_dir).flatten().flatten();
    let versions = entries.filter_map(|entry| {
        let name = entry.file_name();
        let version: u32 = name.to_str()?.strip_prefix(prefix)?.parse().ok()?;
        Some((version, find_program(name)?))
    });
    versions.max().map(|(_, program)| program)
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
