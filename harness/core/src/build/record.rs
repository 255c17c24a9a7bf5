//! What one build depended on and made, so that a later run can tell whether it still holds.

use std::collections::{BTreeSet, HashSet};
use std::env;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::{Deserialize, Serialize};
use walkdir::WalkDir;

use super::tree::Tree;
use crate::load::clean::read_raw;
use crate::model::Size;
pub use cpjudge_exec::Stamp;

const FILE_NAME: &str = "record.json";
const LARGEST_FILE: Size = Size::mib(64);
/// A file that changed this shortly before a build could change again within the same tick of a
/// coarse file system's clock, so its stamp proves nothing.
const SETTLING_SECONDS: i64 = 3;
/// Reading more would take longer than building again.
const MOST_TO_HASH: Size = Size::mib(1024);

/// What a build depended on.
pub struct Inputs {
    /// What the compiler says it read.
    pub listed: Vec<PathBuf>,
    /// Other files, and the places where a new file would change the build.
    pub places: BTreeSet<PathBuf>,
    /// Folders of which it may have read any file.
    pub trees: Vec<Tree>,
    pub is_complete: bool,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Record {
    /// False if the inputs are not all known, or changed during the build.
    pub is_reusable: bool,
    /// What the compiler says it read.
    listed: Vec<Input>,
    places: Vec<Input>,
    /// Each with the digest of its files.
    trees: Vec<(Tree, String)>,
    /// Each name with the digest of its value, which may be a secret.
    variables: Vec<(String, String)>,
    /// A stamp from before this second is enough to know a file by.
    settled_before: i64,
    /// By their paths inside the build, so that a damaged file is built again.
    outputs: Vec<Input>,
    /// What the compiler said.
    pub log: String,
}

#[derive(Clone, Serialize, Deserialize)]
struct Input {
    path: PathBuf,
    /// `None` for a file that must go on not existing, because it would hide another.
    hash: Option<String>,
    /// While this holds, the file need not be read again.
    stamp: Option<Stamp>,
}

impl Record {
    /// `began` is the stamp of something that was made as the build began.
    pub fn new(out: &Path, inputs: Inputs, began: Stamp, log: String) -> Self {
        let settled_before = began.changed_second() - SETTLING_SECONDS;
        let mut record = Self { settled_before, log, ..Self::default() };
        record.is_reusable = record.add(inputs, began).is_some();
        for entry in
            WalkDir::new(out).into_iter().flatten().filter(|entry| entry.file_type().is_file())
        {
            let (hash, stamp) = (hash_of(entry.path()), Stamp::of(entry.path()));
            record.outputs.push(Input { path: entry.relative_path().into(), hash, stamp });
        }
        record
    }

    /// `None` if a later run could not tell from this whether the build holds.
    fn add(&mut self, inputs: Inputs, began: Stamp) -> Option<()> {
        let Inputs { listed, mut places, trees, is_complete } = inputs;
        let is_undisturbed =
            |stamp: Option<Stamp>| stamp.is_none_or(|stamp| !stamp.is_after(began));
        let mut is_sound = is_complete;
        let mut input = |path: PathBuf| {
            let (hash, stamp) = (hash_of(&path), Stamp::of(&path));
            is_sound &= is_undisturbed(stamp) && hash.is_some() == stamp.is_some();
            is_sound &= path.to_str().is_some();
            let stamp = stamp.filter(|stamp| stamp.changed_second() < self.settled_before);
            path.to_str().is_some().then_some(Input { path, hash, stamp })
        };
        for file in &listed {
            places.remove(file);
        }
        self.listed = listed.into_iter().filter_map(&mut input).collect();
        self.places = places.into_iter().filter_map(&mut input).collect();
        for tree in trees {
            let files = tree.files().filter(|_| tree.folder.to_str().is_some())?;
            self.trees.push((tree, self.digest_of(&files)));
            is_sound &= files.iter().all(|file| is_undisturbed(Stamp::of(file)));
        }
        is_sound.then_some(())
    }

    pub fn with_variables(self, names: Vec<String>) -> Self {
        let with_digest = |name: String| {
            let digest = digest_of_variable(&name);
            (name, digest)
        };
        Self { variables: names.into_iter().map(with_digest).collect(), ..self }
    }

    /// Adds the inputs of a build that went into this one.
    pub fn include(&mut self, part: &Self) {
        self.is_reusable &= part.is_reusable;
        for (own, more) in [(&mut self.listed, &part.listed), (&mut self.places, &part.places)] {
            // A file that changed between the two stays twice, so that the record never holds.
            let known: HashSet<_> = own.iter().map(|input| (&input.path, &input.hash)).collect();
            let new = more.iter().filter(|input| !known.contains(&(&input.path, &input.hash)));
            let new: Vec<Input> = new.cloned().collect();
            own.extend(new);
        }
    }

    /// Of something that depends on nothing but its key.
    pub fn of_text(log: String) -> Self {
        Self { is_reusable: true, log, ..Self::default() }
    }

    pub fn listed(&self) -> impl Iterator<Item = &PathBuf> {
        self.listed.iter().map(|input| &input.path)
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
                && cpjudge_exec::is_marked_executable(&file)
        };
        self.is_reusable
            && self.outputs.iter().all(is_intact)
            && self.listed.iter().chain(&self.places).all(|input| input.is_at(&input.path))
            && self.variables.iter().all(|(name, digest)| digest_of_variable(name) == *digest)
            && self.trees.iter().all(|(tree, digest)| {
                tree.files().is_some_and(|files| self.digest_of(&files) == *digest)
            })
    }

    /// Reads only those whose stamp proves nothing.
    fn digest_of(&self, files: &[PathBuf]) -> String {
        let mut hasher = blake3::Hasher::new();
        for file in files {
            let stamp = Stamp::of(file);
            let is_recent =
                stamp.is_some_and(|stamp| stamp.changed_second() >= self.settled_before);
            let state = (file, stamp, is_recent.then(|| hash_of(file)));
            hasher.update(format!("{state:?}").as_bytes());
        }
        hasher.finalize().to_string()
    }
}

impl Input {
    fn is_at(&self, path: &Path) -> bool {
        match (&self.hash, Stamp::of(path)) {
            // A new folder may hold a header.
            (None, stamp) => stamp.is_none(),
            (hash, stamp) => (stamp.is_some() && stamp == self.stamp) || *hash == hash_of(path),
        }
    }
}

fn digest_of_variable(name: &str) -> String {
    blake3::hash(format!("{:?}", env::var_os(name)).as_bytes()).to_string()
}

pub fn hash_of(path: &Path) -> Option<String> {
    let size =
        path.metadata().ok().filter(|file| file.is_file() && file.len() <= MOST_TO_HASH.0)?.len();
    // A file of the kernel's has no size, and may never end.
    let file = File::open(path).ok()?.take(size);
    Some(blake3::Hasher::new().update_reader(file).ok()?.finalize().to_hex()[..32].to_owned())
}
