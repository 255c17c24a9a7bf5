//! Adds up a program's files that lie in no folder: they have been deleted, or are only in memory.

use std::cell::OnceCell;
use std::collections::HashSet;
use std::fs::Metadata;
use std::os::unix::fs::MetadataExt;

use rustix::process::getpid;

use crate::os::backend::process_tree::nameless_files;
use crate::os::backend::sandbox::MemoryFiles;
use crate::os::host::Process;
use crate::os::unix::files::size_on_disk;

type Identity = (u64, u64);

/// Those of one run.
#[derive(Default)]
pub struct NamelessFiles {
    pub memory_files: MemoryFiles,
    /// The launcher's own, such as the input, which are not the program's doing. They last for the run.
    given: OnceCell<HashSet<Identity>>,
}

impl NamelessFiles {
    pub fn bytes(&self, processes: &[Process]) -> u64 {
        let open = nameless_files(processes).into_iter();
        let open = open.filter(|file| !self.given().contains(&identity(file)));
        let mut seen = HashSet::new();
        let files = open.chain(self.memory_files.metadata());
        files.filter(|file| seen.insert(identity(file))).map(|file| size_on_disk(&file)).sum()
    }

    fn given(&self) -> &HashSet<Identity> {
        self.given.get_or_init(|| {
            let own = nameless_files(Process::read(getpid()).as_slice());
            let mut given: HashSet<_> = own.iter().map(identity).collect();
            for file in self.memory_files.metadata() {
                given.remove(&identity(&file));
            }
            given
        })
    }
}

fn identity(file: &Metadata) -> Identity {
    (file.dev(), file.ino())
}
