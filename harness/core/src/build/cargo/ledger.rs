//! Notices where Cargo has kept something that is out of date. It goes by times of modification,
//! which a file keeps when it is moved or unpacked, so we note the contents that each artifact of the
//! user's was made from.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use super::messages::Message;
use crate::build::record::{Stamp, hash_of};

pub struct Ledger<'a> {
    /// Where the notes lie, out of the build's reach.
    folder: &'a Path,
    /// Where the relative paths of sources start.
    root: &'a Path,
    /// Since this was opened.
    made: BTreeSet<PathBuf>,
}

impl<'a> Ledger<'a> {
    pub fn open(folder: &'a Path, root: &'a Path) -> Self {
        Self { folder, root, made: BTreeSet::new() }
    }

    /// Notes what one run of Cargo has made, and returns the packages of what it should have made too.
    pub fn review<'m>(&mut self, messages: &'m [Message], began: Stamp) -> BTreeSet<&'m str> {
        let mut outdated = BTreeSet::new();
        for message in messages.iter().filter(|message| message.is_local()) {
            let Some(artifact) = message.artifact() else { continue };
            let name = blake3::hash(format!("{:?}", (&message.package_id, artifact)).as_bytes());
            let note = self.folder.join(format!("note-{}", &name.to_hex()[..32]));
            // A build script may read any file.
            let is_script = message.target.is("custom-build");
            let state = self.state_of(message, began).filter(|_| !is_script);
            if !message.fresh {
                // Without its note, it is only built again.
                let _ = fs::write(&note, state.unwrap_or_default());
                self.made.insert(note);
            } else if !self.made.contains(&note)
                && (state.is_none() || state != fs::read_to_string(&note).ok())
            {
                outdated.insert(&*message.package_id);
            }
        }
        outdated
    }

    /// `None` if its sources are not known, or have changed since the build `began`.
    fn state_of(&self, message: &Message, began: Stamp) -> Option<String> {
        let artifact = message.artifact()?;
        let mut hasher = blake3::Hasher::new();
        hasher.update(format!("{:?}", artifact.metadata().ok()?.modified().ok()?).as_bytes());
        let sources = message.sources(self.root);
        for file in &sources {
            hasher.update(hash_of(file)?.as_bytes());
            Stamp::of(file).filter(|stamp| !stamp.is_after(began))?;
        }
        (!sources.is_empty()).then(|| hasher.finalize().to_string())
    }
}
