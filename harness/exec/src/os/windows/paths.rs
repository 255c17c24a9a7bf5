//! Paths that mean something to the system: devices, open streams and the shell.

#![allow(unsafe_code)]

use std::ffi::OsString;
use std::os::windows::ffi::OsStringExt;
use std::os::windows::io::AsRawHandle;
use std::path::{self, Component, Path, PathBuf, Prefix};
use std::{env, io};

use windows_sys::Win32::Storage::FileSystem::GetFinalPathNameByHandleW;

use crate::Program;

pub const NULL_DEVICE: &str = "NUL";
/// With these, the shell runs no start-up script, leaves `!` alone, and takes the rest as typed.
pub(super) const SHELL_OPTIONS: [&str; 4] = ["/d", "/v:off", "/s", "/c"];
const LONGEST_PATH: usize = 32_768;

/// The parts of an installation that hold programs and libraries.
const INSTALL_PARTS: &[&str] = &["bin", "lib", "libexec", "include", "x86_64-w64-mingw32"];

pub fn install_folders(prefix: &Path) -> impl Iterator<Item = PathBuf> {
    INSTALL_PARTS.iter().map(move |part| prefix.join(part))
}

/// A path as a tool such as git or a compiler prints it.
pub fn path_from_bytes(bytes: &[u8]) -> PathBuf {
    String::from_utf8_lossy(bytes).into_owned().into()
}

/// A device, such as `NUL`, `CON` or a named pipe.
pub fn is_pseudo_file(path: &Path) -> bool {
    path::absolute(path).is_ok_and(|path| match path.components().next() {
        Some(Component::Prefix(prefix)) => matches!(prefix.kind(), Prefix::DeviceNS(_)),
        _ => false,
    })
}

/// So that a command line from another system means the same.
pub fn names_stdout(path: &Path) -> bool {
    path == Path::new("/dev/stdout")
}

/// Whether it stands for a stream, which is written to and not replaced.
pub fn names_open_stream(path: &Path) -> bool {
    is_pseudo_file(path)
}

/// Wherever our stdin leads.
pub fn input_stream_path() -> PathBuf {
    stream_path(&io::stdin())
}

/// Wherever our stdout and stderr lead.
pub fn output_stream_paths() -> [PathBuf; 2] {
    [stream_path(&io::stdout()), stream_path(&io::stderr())]
}

/// Empty, unless it leads to a file.
fn stream_path(stream: &impl AsRawHandle) -> PathBuf {
    let mut units = vec![0; LONGEST_PATH];
    // SAFETY: the call writes no more units than it is told.
    let length = unsafe {
        GetFinalPathNameByHandleW(stream.as_raw_handle(), units.as_mut_ptr(), units.len() as u32, 0)
    };
    let path = OsString::from_wide(units.get(..length as usize).unwrap_or_default());
    dunce::simplified(path.as_ref()).into()
}

pub(super) fn shell() -> PathBuf {
    let windows = env::var_os("SystemRoot").unwrap_or_else(|| r"C:\Windows".into());
    Path::new(&windows).join(r"System32\cmd.exe")
}

pub fn shell_command(line: &str) -> Program {
    Program::new(shell()).with_args(SHELL_OPTIONS).with_args([line])
}

/// Runs the script `build` in `folder`. It is a Unix script, so it needs an `sh` such as Git's.
pub fn build_script_command(folder: &str) -> [&str; 4] {
    ["sh", "-c", "cd \"$0\" && ./build", folder]
}
