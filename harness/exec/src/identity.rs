//! Tells whether a file is the same one, and whether it has changed.

use std::fs::File;
use std::path::Path;

pub use file_id::{FileId, get_file_id as file_id};
use same_file::Handle;
use serde::{Deserialize, Serialize};

use crate::os;

/// While this stays the same, a file need not be read again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stamp {
    inode: u64,
    size: u64,
    changed: (i64, i64),
}

impl Stamp {
    pub fn of(path: &Path) -> Option<Self> {
        let file = path.metadata().ok()?;
        let (inode, changed) = (os::serial_number(&file), os::change_time(&file));
        Some(Self { inode, size: file.len(), changed })
    }

    pub fn is_after(self, other: Self) -> bool {
        self.changed > other.changed
    }

    /// Since 1970.
    pub fn changed_second(self) -> i64 {
        self.changed.0
    }
}

/// Whether `path` still leads to this open file or folder.
pub fn is_still_at(file: &File, path: &Path) -> bool {
    let open = file.try_clone().and_then(Handle::from_file);
    matches!((open, Handle::from_path(path)), (Ok(open), Ok(named)) if open == named)
}
