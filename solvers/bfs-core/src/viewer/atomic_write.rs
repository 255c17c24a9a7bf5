//! Writing a file whole or not at all.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

pub fn write_atomically(path: &Path, text: &str) -> io::Result<()> {
    // A rename would replace a link or a device, where the user means what is behind it.
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    if fs::symlink_metadata(&target).is_ok_and(|metadata| !metadata.is_file()) {
        return Err(io::Error::new(io::ErrorKind::Other, "it is not a regular file"));
    }
    let temporary = target.with_file_name(format!(".draft-{}", std::process::id()));
    let mut file = File::options().write(true).create_new(true).open(&temporary)?;
    let written = file.write_all(text.as_bytes()).and_then(|()| file.sync_all());
    drop(file);
    let placed = written.and_then(|()| fs::rename(&temporary, &target));
    if placed.is_err() {
        let _ = fs::remove_file(&temporary);
    }
    placed
}
