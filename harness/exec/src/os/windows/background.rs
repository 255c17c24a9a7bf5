//! Sets a process apart from the command that starts it.

#![allow(unsafe_code)]

use std::io;
use std::os::windows::io::AsRawHandle;
use std::os::windows::process::CommandExt;
use std::process::Command;

use windows_sys::Win32::Foundation::{HANDLE_FLAG_INHERIT, SetHandleInformation};
use windows_sys::Win32::System::Threading::{CREATE_NO_WINDOW, IDLE_PRIORITY_CLASS};

pub fn detach(command: &mut Command) {
    // A child gets every handle that can be inherited, and a reader of our output would wait for it.
    for stream in
        [io::stdin().as_raw_handle(), io::stdout().as_raw_handle(), io::stderr().as_raw_handle()]
    {
        // SAFETY: it only changes a flag of the handle, and fails if that is not valid.
        unsafe { SetHandleInformation(stream, HANDLE_FLAG_INHERIT, 0) };
    }
    command.creation_flags(CREATE_NO_WINDOW | IDLE_PRIORITY_CLASS);
}

/// A process cannot tell which handles it has inherited.
pub fn close_inherited_files() {}

/// [`detach`] has done it, for the process and all that it starts.
pub fn lower_priority() {}
