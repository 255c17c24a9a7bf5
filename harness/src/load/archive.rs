//! Unpacks a zip into a temporary folder, and nowhere else.

use std::fs::{self, File};
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use zip::ZipArchive;

use crate::exec;
use crate::model::{Sink, Size, Unpacked};

const LARGEST_UNPACKED: Size = Size::mib(2048);
const MOST_FILES: usize = 250_000;

pub fn unpack(archive: &Path, sink: &mut dyn Sink) -> Result<Unpacked> {
    let unpacked = empty_for(archive)?;
    extract(archive, unpacked.folder.path(), sink)
        .with_context(|| archive.display().to_string())?;
    Ok(unpacked)
}

pub fn empty_for(archive: &Path) -> Result<Unpacked> {
    let folder = tempfile::TempDir::with_prefix("cpjudge-").context("cannot make a folder")?;
    Ok(Unpacked { archive: archive.into(), folder })
}

fn extract(archive: &Path, folder: &Path, sink: &mut dyn Sink) -> Result<()> {
    let mut zip = ZipArchive::new(BufReader::new(File::open(archive)?))?;
    ensure!(zip.len() <= MOST_FILES, "it holds more than the limit of {MOST_FILES} files");
    ensure!(!zip.has_duplicate_names(), "it holds two files of one name");
    let mut total = 0u64;
    for index in 0..zip.len() {
        total = total.saturating_add(zip.by_index_raw(index)?.size());
    }
    ensure!(total <= LARGEST_UNPACKED.0, "it unpacks to more than the limit of {LARGEST_UNPACKED}");
    for index in 0..zip.len() {
        ensure!(exec::interruption().is_none(), "interrupted");
        let mut entry = zip.by_index(index)?;
        let name = entry.name()?.into_owned();
        let path =
            folder.join(inside(&name).with_context(|| format!("`{name}` leads outside it"))?);
        if entry.is_symlink() {
            sink.warn(&format!("{}: `{name}` is a link, and is skipped", archive.display()));
        } else if !entry.is_dir() {
            let mut write = || {
                fs::create_dir_all(path.parent().unwrap_or(folder))?;
                // The sizes that were added up are only the archive's word.
                let size = entry.size();
                let written =
                    io::copy(&mut (&mut entry).take(size + 1), &mut File::create_new(&path)?)?;
                ensure!(written == size, "its size is not what the archive says");
                Ok(())
            };
            write().with_context(|| format!("cannot unpack `{name}`"))?;
        }
    }
    Ok(())
}

/// A relative path that goes only downwards. Windows tools write backslashes.
fn inside(name: &str) -> Option<PathBuf> {
    let parts = name.split(['/', '\\']);
    let escapes = name.starts_with(['/', '\\']) || parts.clone().any(|part| part == "..");
    (!escapes).then(|| parts.filter(|part| !matches!(*part, "" | ".")).collect())
}
