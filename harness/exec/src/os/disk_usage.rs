//! Adds up the files that a program has made. No system bounds their total.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::system::files::size_on_disk;
use super::types::Job;
use crate::Limits;

const LONGEST_CHECK_GAP: Duration = Duration::from_millis(100);

pub struct DiskUsage<'a> {
    /// The places that the program may write in.
    folders: Vec<&'a Path>,
    limits: &'a Limits,
    /// A confined program that makes a folder unreadable could hide anything in it.
    is_confined: bool,
    next_check: Instant,
}

impl<'a> DiskUsage<'a> {
    pub fn new(job: &'a Job, scratch: &'a Path, is_confined: bool) -> Self {
        let writes = job.program.confinement.writes.iter().map(PathBuf::as_path);
        let folders = writes.chain([scratch]).collect();
        Self { folders, limits: &job.limits, is_confined, next_check: Instant::now() }
    }

    /// Many files take long to add up, so this is held to a fifth of our time.
    pub fn is_seen_full(&mut self, nameless_bytes: impl FnOnce() -> u64) -> bool {
        let began = Instant::now();
        if began < self.next_check {
            return false;
        }
        let is_full = self.count(nameless_bytes()).is_none();
        self.next_check = began + (began.elapsed() * 5).min(LONGEST_CHECK_GAP);
        is_full
    }

    /// The number of files, or `None` if a limit is broken.
    pub fn count(&self, nameless_bytes: u64) -> Option<usize> {
        let limits = self.limits;
        let (mut bytes, mut files) = (nameless_bytes, 0);
        let mut unread: Vec<(PathBuf, usize)> =
            self.folders.iter().map(|&folder| (folder.into(), 0)).collect();
        while let Some((folder, depth)) = unread.pop() {
            let entries = match fs::read_dir(&folder) {
                Ok(entries) => entries,
                // A place may be a single file, whose name Wine then calls invalid.
                Err(error) if self.is_hiding(error.kind()) && !folder.is_file() => return None,
                Err(_) => continue,
            };
            // By path, because a listing on Windows has an old size for a file that is open.
            for path in entries.flatten().map(|entry| entry.path()) {
                let metadata = match path.symlink_metadata() {
                    Ok(metadata) => metadata,
                    Err(error) if self.is_hiding(error.kind()) => return None,
                    Err(_) => continue,
                };
                (bytes, files) = (bytes + size_on_disk(&metadata), files + 1);
                if bytes > limits.scratch.0 || files > limits.files || depth >= Limits::FOLDER_DEPTH
                {
                    return None;
                }
                unread.extend(metadata.is_dir().then_some((path, depth + 1)));
            }
        }
        (bytes <= limits.scratch.0).then_some(files)
    }

    fn is_hiding(&self, error: ErrorKind) -> bool {
        error == ErrorKind::InvalidFilename
            || (self.is_confined && error == ErrorKind::PermissionDenied)
    }
}
