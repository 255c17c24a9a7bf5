//! What these tests need besides `common`.

use std::fs::File;
use std::io::{Cursor, Write};
use std::process::Child;

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

pub use crate::common::*;

pub const ECHO: &str = "print(input())";

pub fn has_cpp() -> bool {
    has_tools(&["g++"])
}

pub fn has_python() -> bool {
    is_available("Python", python().is_some())
}

/// Its name on `PATH`.
pub fn python() -> Option<&'static str> {
    let names = if cfg!(windows) { ["python", "py"] } else { ["python3", "python"] };
    names.into_iter().find(|name| cpjudge_exec::find_program(name).is_some())
}

/// A text that starts with `-> ` makes a link.
pub fn zip_of(files: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in files {
        if let Some(target) = text.strip_prefix("-> ") {
            zip.add_symlink(name, target, SimpleFileOptions::default()).unwrap();
        } else {
            zip.start_file(name, SimpleFileOptions::default()).unwrap();
            zip.write_all(text.as_bytes()).unwrap();
        }
    }
    zip.finish().unwrap().into_inner()
}

/// A `cpjudge` that runs until it is dropped.
pub struct Background<'a> {
    dir: &'a TestDir,
    process: Child,
}

impl<'a> Background<'a> {
    pub fn start(dir: &'a TestDir, args: &[&str]) -> Self {
        let log = File::create(dir.path("../log")).unwrap();
        let mut command = dir.command(CPJUDGE);
        command.args(args).stdout(log.try_clone().unwrap()).stderr(log);
        Self { dir, process: command.spawn().unwrap() }
    }

    /// Returns all that it has said.
    #[track_caller]
    pub fn wait_for(&self, text: &str) -> String {
        wait_until(text, || self.dir.read("../log").contains(text));
        self.dir.read("../log")
    }
}

impl Drop for Background<'_> {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
