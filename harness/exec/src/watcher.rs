//! Notices changes to files, and cancels the work that they make out of date.
//!
//! It watches folders and not files, because editors save a file by replacing it. A file that was
//! read before it was watched is caught by its time stamp.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result};
use notify::event::ModifyKind;
use notify::{Config, ErrorKind, Event, EventKind, EventKindMask, RecursiveMode, Watcher};

use crate::{Cancel, Stamp, os};

/// A save is several steps, such as a rename and a write. They have ended after this much quiet.
const SETTLING: Duration = Duration::from_millis(20);
const INTERRUPT_CHECK: Duration = Duration::from_millis(100);
/// For a back end that is not told of changes.
const POLL_INTERVAL: Duration = Duration::from_millis(100);
/// Of one burst of changes, to choose one from.
const MOST_NAMES: usize = 64;

type Filter = Box<dyn Fn(&Path) -> bool + Send>;

pub struct FileWatcher {
    watcher: os::FolderWatcher,
    filter: Arc<Mutex<Filter>>,
    parent: Cancel,
    /// That of the work at hand.
    token: Arc<Mutex<Cancel>>,
    changes: Receiver<PathBuf>,
    report: Arc<dyn Fn(PathBuf) + Send + Sync>,
    /// When the work at hand began, on the clock that stamps files.
    began: (i64, i64),
}

impl FileWatcher {
    pub fn new(parent: &Cancel) -> Result<Self> {
        let token = Arc::new(Mutex::new(parent.child()?));
        let current = Arc::clone(&token);
        let filter: Arc<Mutex<Filter>> = Arc::new(Mutex::new(Box::new(|_| false)));
        let (sender, changes) = mpsc::channel();
        let report = Arc::new(move |path| {
            current.lock().unwrap_or_else(PoisonError::into_inner).cancel();
            let _ = sender.send(path);
        });
        let (shared, reporter) = (Arc::clone(&filter), Arc::clone(&report));
        let on_event = move |event: notify::Result<Event>| {
            let Some(event) = event.ok().filter(|event| !only_touches_a_folder(event)) else {
                return;
            };
            let counts = shared.lock().unwrap_or_else(PoisonError::into_inner);
            let lost = event.need_rescan().then(PathBuf::new);
            if let Some(path) = event.paths.into_iter().find(|path| counts(path)).or(lost) {
                reporter(path);
            }
        };
        let config = Config::default()
            .with_event_kinds(EventKindMask::CORE)
            .with_poll_interval(POLL_INTERVAL);
        let watcher = os::FolderWatcher::new(on_event, config).context("cannot watch files")?;
        let began = os::file_clock();
        Ok(Self { watcher, filter, parent: parent.clone(), token, changes, report, began })
    }

    /// For the work at hand. The next change cancels it.
    pub fn token(&self) -> Cancel {
        self.token.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// A function that acts as a change to no file in particular.
    pub fn waker(&self) -> impl Fn() + Send + use<> {
        let report = Arc::clone(&self.report);
        move || report(PathBuf::new())
    }

    /// From now on, a change in `folders` counts if `counts` says so. `files` may have been read
    /// before they were watched, so their stamps are checked too.
    pub fn watch(
        &mut self,
        folders: &BTreeSet<PathBuf>,
        files: &BTreeSet<PathBuf>,
        counts: impl Fn(&Path) -> bool + Send + 'static,
    ) -> Result<()> {
        *self.filter.lock().unwrap_or_else(PoisonError::into_inner) = Box::new(counts);
        for folder in folders.iter().filter(|folder| folder.is_dir()) {
            if let Err(error) = self.watcher.watch(folder, RecursiveMode::NonRecursive)
                && matches!(error.kind, ErrorKind::MaxFilesWatch)
            {
                return Err(error).context(format!("cannot watch {}", folder.display()));
            }
        }
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
        let now = (now.as_secs() as i64, now.subsec_nanos().into());
        let is_fresh = |file: &&PathBuf| {
            let stamp = Stamp::of(file).filter(|_| file.is_file());
            stamp.is_some_and(|stamp| self.began < stamp.changed && stamp.changed <= now)
        };
        if let Some(file) = files.iter().find(is_fresh) {
            (self.report)(file.clone());
        }
        Ok(())
    }

    /// Waits for a change, and lets new work begin. `None` once the parent is cancelled.
    pub fn next_change(&mut self) -> Result<Option<PathBuf>> {
        let mut changed = Vec::new();
        while !self.parent.is_cancelled() {
            let timeout = if changed.is_empty() { INTERRUPT_CHECK } else { SETTLING };
            match self.changes.recv_timeout(timeout) {
                Ok(path) if changed.len() < MOST_NAMES => changed.push(path),
                Err(_) if !changed.is_empty() => {
                    *self.token.lock().unwrap_or_else(PoisonError::into_inner) =
                        self.parent.child()?;
                    self.began = os::file_clock();
                    // One that came just now may have cancelled only the old token.
                    if self.changes.try_recv().is_err() {
                        // An editor's temporary file has gone by now.
                        let lasting = changed.iter().position(|path| path.exists());
                        return Ok(Some(changed.swap_remove(lasting.unwrap_or(0))));
                    }
                }
                _ => {}
            }
        }
        Ok(None)
    }
}

/// Some back ends report a folder as changed along with any file in it, even one that does not count.
fn only_touches_a_folder(event: &Event) -> bool {
    matches!(event.kind, EventKind::Modify(kind) if !matches!(kind, ModifyKind::Name(_)))
        && event.paths.iter().all(|path| path.is_dir())
}
