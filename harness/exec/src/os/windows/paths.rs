//! Paths that mean something to the system: devices, open streams and the shell.

#![allow(unsafe_code)]

use std::ffi::OsString;
use std::os::windows::ffi::OsStringExt;
use std::os::windows::io::AsRawHandle;
use std::path::{self, Component, Path, PathBuf, Prefix};
use std::{env, io};

use windows_sys::Win32::Globalization::{CP_ACP, MultiByteToWideChar};
use windows_sys::Win32::Storage::FileSystem::GetFinalPathNameByHandleW;

use crate::Program;

pub const NULL_DEVICE: &str = "NUL";
/// With these, the shell runs no start-up script, leaves `!` alone, and takes the rest as typed.
pub(super) const SHELL_OPTIONS: [&str; 4] = ["/d", "/v:off", "/s", "/c"];
const LONGEST_PATH: usize = 32_768;
/// In every folder, and with any extension.
const DEVICES: &[&str] = &["CON", "PRN", "AUX", "NUL", "CONIN$", "CONOUT$"];

/// The parts of an installation that hold programs and libraries.
const INSTALL_PARTS: &[&str] = &["bin", "lib", "libexec", "include", "x86_64-w64-mingw32"];

pub fn install_folders(prefix: &Path) -> impl Iterator<Item = PathBuf> {
    INSTALL_PARTS.iter().map(move |part| prefix.join(part))
}

/// A path as a tool prints it: git in UTF-8, and an older GCC in the system's code page.
pub fn path_from_bytes(bytes: &[u8]) -> PathBuf {
    if let Ok(text) = str::from_utf8(bytes) {
        return text.into();
    }
    let (mut units, size) = (vec![0; bytes.len()], bytes.len().min(LONGEST_PATH) as i32);
    // SAFETY: both buffers have at least `size` elements.
    let length =
        unsafe { MultiByteToWideChar(CP_ACP, 0, bytes.as_ptr(), size, units.as_mut_ptr(), size) };
    OsString::from_wide(&units[..length as usize]).into()
}

/// Whether a file can have this name, which then leads into no other folder, drive or device.
pub fn is_file_name(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or_default().trim_end().to_ascii_uppercase();
    let port = ["COM", "LPT"].iter().find_map(|kind| stem.strip_prefix(kind));
    let is_device = DEVICES.contains(&&*stem)
        || port.is_some_and(|port| port.chars().count() == 1 && "0123456789¹²³".contains(port));
    !is_device
        && !name.is_empty()
        && !name.ends_with(['.', ' '])
        && !name.contains(|letter| letter < ' ' || r#"<>:"/\|?*"#.contains(letter))
}

/// Whether this word of a command names a device that only other systems have.
pub fn is_missing_device(word: &str) -> bool {
    word.starts_with("/dev/")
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

#[cfg(test)]
mod tests {
    use super::is_file_name;

    #[test]
    fn devices_drives_and_names_that_would_be_altered_are_no_file_names() {
        for name in ["", "..", "a.", "a ", "C:a", "a:b", r"a\b", "a?", "nul", "Aux.in", "com1 .txt"]
        {
            assert!(!is_file_name(name), "{name}");
        }
        for name in ["a b.in", ".hidden", "console", "com10", "com", "задача"] {
            assert!(is_file_name(name), "{name}");
        }
    }
}
