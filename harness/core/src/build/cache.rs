//! The build cache: a slot for each source and command, and in it a build for each state of the
//! files that the source includes.
//!
//! A build is made in a draft folder and then renamed, so a kill leaves only a draft. Whoever uses
//! a slot holds a shared lock on it, and only a slot that nobody holds is ever removed.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::SystemTime;

use anyhow::{Context, Result, anyhow, ensure};
use tempfile::TempDir;
use walkdir::WalkDir;

use super::record::Record;
use crate::model::{SetupError, Sink, Size};
use cpjudge_exec::{self as exec, RealPath};

/// Bounds the time that finding the oldest slots takes.
const MOST_SLOTS: usize = 500;
const MOST_BUILDS_IN_A_SLOT: usize = 16;
const DRAFT: &str = "draft-";
const BUILD: &str = "build-";
/// Starts the key of a slot that is large and only saves time. Together they get half of the cache.
pub const BULKY: &str = "bulky-";
/// The folder inside a build that holds what the compiler made.
pub const OUT: &str = "out";

pub struct Cache {
    root: PathBuf,
    has_grown: AtomicBool,
    _temporary: Option<TempDir>,
}

/// A finished build, safe from eviction as long as this lives.
pub struct CachedBuild {
    pub folder: PathBuf,
    pub record: Record,
    _lease: File,
}

impl CachedBuild {
    /// For a folder that compilers write into: waits until no other build uses it.
    pub fn take_turn(&self) -> Result<File> {
        lock_for_building(&self.folder).context("cannot use the cache")
    }
}

impl Cache {
    pub fn open(sink: &mut dyn Sink) -> Result<Self> {
        Self::open_folder("builds", sink)
    }

    /// `name` says what it holds.
    pub fn open_folder(name: &str, sink: &mut dyn Sink) -> Result<Self> {
        let usable = exec::cache_folder().context("there is no home folder");
        let usable = usable.and_then(|folder| {
            let root = folder.join(name);
            let check = || -> io::Result<PathBuf> {
                fs::create_dir_all(&root)?;
                exec::ensure_writable(&root)?;
                root.real_path()
            };
            check().with_context(|| root.display().to_string())
        });
        let (root, temporary) = match usable {
            Ok(root) => (root, None),
            Err(error) => {
                sink.warn(&format!("{name} are not kept, as there is no cache: {error:#}"));
                let folder = TempDir::with_prefix("cpjudge-").context("cannot make a folder")?;
                (folder.path().real_path()?, Some(folder))
            }
        };
        Ok(Self { root, has_grown: AtomicBool::new(false), _temporary: temporary })
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    /// For a build that is itself a program. Those that a runtime reads work on any mount.
    pub fn ensure_allows_programs(&self) -> Result<()> {
        ensure!(
            !exec::is_on_noexec_mount(&self.root),
            "the build cache {} is on a `noexec` mount, where no program can run; set \
             XDG_CACHE_HOME to a folder on another mount",
            self.root.display()
        );
        Ok(())
    }

    /// Whether anything has been built under `key`. It may not hold any more.
    pub fn has(&self, key: &str) -> bool {
        !entries(&self.root.join(key), BUILD).is_empty()
    }

    /// Never waits for a build that is being made.
    pub fn find(&self, key: &str) -> Option<CachedBuild> {
        let slot = self.root.join(key);
        let lease = self.has(key).then(|| lease(&slot).ok())??;
        valid_build(&slot).map(|(folder, record)| CachedBuild { folder, record, _lease: lease })
    }

    /// Removes the builds under `key`, unless one is in use.
    pub fn forget(&self, key: &str) {
        evict(&self.root.join(key));
    }

    /// The build under `key` that still holds, or else the one that `make` makes in a folder.
    pub fn find_or_make(
        &self,
        key: &str,
        make: impl FnOnce(&Path) -> Result<Record, SetupError>,
    ) -> Result<CachedBuild, SetupError> {
        let slot = self.root.join(key);
        let failed = |error: anyhow::Error| {
            SetupError::from(
                error.context(format!("cannot use the cache in {}", self.root.display())),
            )
        };
        if entries(&slot, BUILD).len() > MOST_BUILDS_IN_A_SLOT {
            evict(&slot);
        }
        let lease = lease(&slot).map_err(failed)?;
        let mut found = valid_build(&slot);
        let mut _turn = None;
        if found.is_none() {
            // Whoever had the turn before us may have made just this build.
            _turn = Some(lock_for_building(&slot).map_err(failed)?);
            found = valid_build(&slot);
        }
        let (folder, record) = if let Some(found) = found {
            found
        } else {
            self.note_growth();
            let draft = new_draft(&slot).map_err(failed)?;
            let record = make(draft.path())?;
            (publish(draft, &record).map_err(failed)?, record)
        };
        Ok(CachedBuild { folder, record, _lease: lease })
    }

    /// For a slot that its user fills. One that has outgrown `limit` alone is emptied first.
    pub fn lease_slot(&self, key: &str, limit: Size) -> Result<File> {
        let slot = self.root.join(key);
        if size_of(&slot) > limit.0 {
            evict(&slot);
        }
        lease(&slot)
    }

    pub fn note_growth(&self) {
        self.has_grown.store(true, Ordering::Relaxed);
    }

    /// Removes the slots that have been unused longest, until the rest fit.
    pub fn shrink_to(&self, limit: Size) {
        if !self.has_grown.swap(false, Ordering::Relaxed) {
            return;
        }
        let mut slots = entries(&self.root, "");
        slots.sort_by_cached_key(|slot| {
            exec::lock_path(slot).metadata().and_then(|metadata| metadata.modified()).ok()
        });
        let sizes: Vec<u64> = slots.iter().map(|slot| size_of(slot)).collect();
        let (mut total, mut count) = (sizes.iter().sum::<u64>(), slots.len());
        let bulky = entries(&self.root, BULKY);
        let mut bulk: u64 = bulky.iter().map(|slot| size_of(slot)).sum();
        for (slot, size) in slots.iter().zip(sizes) {
            let own_bulk = if bulky.contains(slot) { size } else { 0 };
            let is_too_bulky = own_bulk > 0 && bulk > limit.0 / 2;
            if (is_too_bulky || total > limit.0 || count > MOST_SLOTS) && evict(slot) {
                (total, count, bulk) = (total - size, count - 1, bulk.saturating_sub(own_bulk));
            }
        }
    }
}

fn valid_build(slot: &Path) -> Option<(PathBuf, Record)> {
    entries(slot, BUILD).into_iter().find_map(|folder| {
        let record = Record::read(&folder).filter(|it| it.still_holds(&folder.join(OUT)))?;
        Some((folder, record))
    })
}

fn size_of(slot: &Path) -> u64 {
    let files = WalkDir::new(slot).into_iter().flatten();
    files.filter_map(|file| Some(file.metadata().ok()?.len())).sum()
}

fn entries(folder: &Path, prefix: &str) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let entries =
        entries.filter(|entry| entry.file_name().as_encoded_bytes().starts_with(prefix.as_bytes()));
    entries.map(|entry| entry.path()).collect()
}

fn lease(slot: &Path) -> Result<File> {
    // Another run may evict the slot between our opening it and locking it.
    for _ in 0..100 {
        fs::create_dir_all(slot)?;
        let lease = match exec::open_lock(slot) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => continue,
            lease => lease?,
        };
        lease.lock_shared()?;
        if exec::is_still_at(&lease, &exec::lock_path(slot)) {
            let _ = lease.set_modified(SystemTime::now());
            return Ok(lease);
        }
    }
    Err(anyhow!("{} keeps vanishing", slot.display()))
}

fn evict(slot: &Path) -> bool {
    let Ok(lock) = exec::open_lock(slot) else { return false };
    if lock.try_lock().is_err() || !exec::is_still_at(&lock, &exec::lock_path(slot)) {
        return false;
    }
    // Where the lock is a file, it must outlast the builds, and its folder may stay while it is open.
    let is_removed = entries(slot, BUILD).iter().all(|build| fs::remove_dir_all(build).is_ok())
        && fs::remove_dir_all(slot).is_ok();
    drop(lock);
    is_removed || fs::remove_dir(slot).is_ok()
}

/// Waits until nobody else builds in this slot.
fn lock_for_building(slot: &Path) -> Result<File> {
    let turn = File::create(slot.join("turn"))?;
    exec::wait_for_lock(&turn)?;
    Ok(turn)
}

/// Needs the turn, which makes every other draft in the slot the remains of a killed run.
fn new_draft(slot: &Path) -> Result<TempDir> {
    for remains in entries(slot, DRAFT) {
        let _ = fs::remove_dir_all(remains);
    }
    let draft = tempfile::Builder::new().prefix(DRAFT).tempdir_in(slot)?;
    fs::create_dir(draft.path().join(OUT))?;
    Ok(draft)
}

fn publish(draft: TempDir, record: &Record) -> Result<PathBuf> {
    record.write(draft.path())?;
    let name = draft.path().file_name().unwrap_or_default().to_string_lossy();
    let folder = draft.path().with_file_name(name.replacen(DRAFT, BUILD, 1));
    exec::rename(draft.path(), &folder)?;
    let _ = draft.keep();
    Ok(folder)
}
