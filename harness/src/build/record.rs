//! What one build depended on and made, so that a later run can tell whether it still holds.

use std::fs::{self, File};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::{Deserialize, Serialize};
use walkdir::WalkDir;

use crate::load::clean::read_raw;
use crate::model::Size;

const FILE_NAME: &str = "record.json";
const LARGEST_FILE: Size = Size::mib(64);
/// A file that changed this shortly before a build could change again within the same tick of a
/// coarse file system's clock, so its stamp proves nothing.
const SETTLING_SECONDS: i64 = 3;

#[derive(Serialize, Deserialize)]
pub struct Record {
    /// False if the inputs are not all known, or changed during the build.
    pub is_reusable: bool,
    pub inputs: Vec<Input>,
    /// By their paths inside the build, so that a damaged file is built again.
    outputs: Vec<Input>,
    /// What the compiler said.
    pub log: String,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Input {
    pub path: PathBuf,
    /// `None` for a file that must go on not existing, because it would hide another.
    hash: Option<String>,
    /// While this holds, the file need not be read again.
    stamp: Option<Stamp>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stamp {
    inode: u64,
    size: u64,
    /// Unlike the time of modification, no program can set this back.
    changed: (i64, i64),
}

impl Stamp {
    pub fn of(path: &Path) -> Option<Self> {
        let it = path.metadata().ok()?;
        Some(Self { inode: it.ino(), size: it.len(), changed: (it.ctime(), it.ctime_nsec()) })
    }
}

impl Record {
    /// `began` is the stamp of something that was made as the build began.
    pub fn new(out: &Path, inputs: Option<Vec<PathBuf>>, began: Stamp, log: String) -> Self {
        let mut record =
            Self { is_reusable: inputs.is_some(), inputs: vec![], outputs: vec![], log };
        for path in inputs.into_iter().flatten() {
            let (hash, stamp) = (hash_of(&path), Stamp::of(&path));
            record.is_reusable &= stamp.is_none_or(|it| it.changed <= began.changed);
            let stamp = stamp.filter(|it| it.changed.0 + SETTLING_SECONDS < began.changed.0);
            if path.to_str().is_some() {
                record.inputs.push(Input { path, hash, stamp });
            } else {
                record.is_reusable = false;
            }
        }
        for entry in WalkDir::new(out).into_iter().flatten().filter(|it| it.file_type().is_file()) {
            let (hash, stamp) = (hash_of(entry.path()), Stamp::of(entry.path()));
            record.outputs.push(Input { path: entry.relative_path().into(), hash, stamp });
        }
        record
    }

    /// Of something that depends on nothing but its key.
    pub fn of_text(log: String) -> Self {
        Self { is_reusable: true, inputs: vec![], outputs: vec![], log }
    }

    pub fn read(folder: &Path) -> Option<Self> {
        serde_json::from_slice(&read_raw(&folder.join(FILE_NAME), LARGEST_FILE).ok()?).ok()
    }

    pub fn write(&self, folder: &Path) -> Result<()> {
        Ok(fs::write(folder.join(FILE_NAME), serde_json::to_vec(self)?)?)
    }

    pub fn still_holds(&self, out: &Path) -> bool {
        let is_intact = |output: &Input| {
            let file = out.join(&output.path);
            output.hash.is_some()
                && output.is_at(&file)
                && file.metadata().is_ok_and(|it| it.mode() & 0o500 == 0o500)
        };
        self.is_reusable
            && self.outputs.iter().all(is_intact)
            && self.inputs.iter().all(|input| input.is_at(&input.path))
    }
}

impl Input {
    fn is_at(&self, path: &Path) -> bool {
        (self.stamp.is_some() && self.stamp == Stamp::of(path)) || self.hash == hash_of(path)
    }
}

fn hash_of(path: &Path) -> Option<String> {
    let file = File::open(Some(path).filter(|path| path.is_file())?).ok()?;
    Some(blake3::Hasher::new().update_reader(file).ok()?.finalize().to_hex()[..32].to_owned())
}
