//! Adds up the files that a program has made. The kernel bounds each file, but not their total.

use std::fs::{self, Metadata};
use std::io::ErrorKind;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use crate::Limits;
use crate::os::backend::process_tree::nameless_files;
use crate::os::backend::sandbox::MemoryFiles;
use crate::os::host::Process;

/// The places that a program may write in.
pub struct DiskUsage<'a> {
    pub folders: Vec<&'a Path>,
    pub memory_files: MemoryFiles,
    /// A confined program that makes a folder unreadable could hide anything in it.
    pub is_confined: bool,
}

impl DiskUsage<'_> {
    /// The number of files, or `None` if a limit is broken.
    pub fn count(&self, limits: &Limits, processes: &[Process]) -> Option<usize> {
        let nameless = nameless_files(processes).into_iter().chain(self.memory_files.metadata());
        let mut bytes: u64 = nameless.map(|file| size(&file)).sum();
        let mut files = 0;
        let mut unread: Vec<(PathBuf, usize)> =
            self.folders.iter().map(|&folder| (folder.into(), 0)).collect();
        while let Some((folder, depth)) = unread.pop() {
            let entries = match fs::read_dir(folder) {
                Ok(entries) => entries,
                Err(error) if self.is_hiding(error.kind()) => return None,
                Err(_) => continue,
            };
            for entry in entries.flatten() {
                let metadata = match entry.metadata() {
                    Ok(metadata) => metadata,
                    Err(error) if self.is_hiding(error.kind()) => return None,
                    Err(_) => continue,
                };
                (bytes, files) = (bytes + size(&metadata) / metadata.nlink().max(1), files + 1);
                if bytes > limits.scratch.0 || files > limits.files || depth >= Limits::FOLDER_DEPTH
                {
                    return None;
                }
                unread.extend(metadata.is_dir().then(|| (entry.path(), depth + 1)));
            }
        }
        (bytes <= limits.scratch.0).then_some(files)
    }

    fn is_hiding(&self, error: ErrorKind) -> bool {
        error == ErrorKind::InvalidFilename
            || (self.is_confined && error == ErrorKind::PermissionDenied)
    }
}

fn size(file: &Metadata) -> u64 {
    file.blocks() * 512
}
