//! Windows has no signals. One can only come from another system's shard, with its verdict made.

use crate::CrashKind;

/// What `abort` gives under MinGW. A program may also choose it, as testlib does.
pub const ABORT_EXIT_CODE: Option<i32> = Some(3);

pub fn signal_kind(_: i32) -> CrashKind {
    CrashKind::Other
}

pub fn signal_name(_: i32) -> Option<&'static str> {
    None
}
