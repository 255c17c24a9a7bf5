//! What the machine has left. A program inherits no limits here.

#![allow(unsafe_code)]

use std::path::Path;
use std::ptr::null_mut;

use windows_sys::Win32::Storage::FileSystem::GetDiskFreeSpaceExW;

use super::win32::wide;
use crate::{CrashKind, Limits, Size};

/// File systems refuse writes a little before the last block is gone.
const NEARLY_NOTHING: Size = Size::mib(1);

pub fn raise_open_file_limit() {}

pub fn most_jobs() -> usize {
    usize::MAX
}

/// Each program's own file says how large its stack is.
pub fn stack_ceiling() -> Option<Size> {
    None
}

pub fn pass_on_stack(_: Size) {}

pub fn has_room(folder: &Path) -> bool {
    let (Ok(folder), mut free) = (wide(folder), 0) else { return true };
    // SAFETY: the path ends in a NUL, and the only other pointer is valid for writing.
    let is_known =
        unsafe { GetDiskFreeSpaceExW(folder.as_ptr(), &raw mut free, null_mut(), null_mut()) };
    is_known == 0 || free >= NEARLY_NOTHING.0
}

pub fn lower_inherited_limit(_: CrashKind, _: &Limits) -> Option<String> {
    None
}
