//! The conventions of Windows' own functions.

use std::ffi::OsStr;
use std::io;
use std::os::windows::ffi::OsStrExt;
use std::time::Duration;

use windows_sys::Win32::Foundation::FILETIME;

/// The unit of times and of dates.
pub const TICK_NANOSECONDS: u64 = 100;

/// For a function that returns 0 when it fails.
pub fn check(result: i32) -> io::Result<()> {
    if result == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}

/// UTF-16, with a NUL at its end and nowhere else.
pub fn wide(text: impl AsRef<OsStr>) -> io::Result<Vec<u16>> {
    let mut units: Vec<u16> = text.as_ref().encode_wide().collect();
    if units.contains(&0) {
        return Err(io::Error::other("a path, an argument or a variable holds a NUL"));
    }
    units.push(0);
    Ok(units)
}

pub fn ticks(time: FILETIME) -> i64 {
    i64::from(time.dwHighDateTime) << 32 | i64::from(time.dwLowDateTime)
}

pub fn duration(ticks: i64) -> Duration {
    Duration::from_nanos(ticks as u64 * TICK_NANOSECONDS)
}
