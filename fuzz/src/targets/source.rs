//! A source and its header, which also serve as Java and as a compiler's list of files.

use std::fs;
use std::sync::LazyLock;

use tempfile::TempDir;

use super::halves;
use cpjudge_bundle::{Options, c};
use cpjudge_core::build::{depfile, java};
use cpjudge_core::model::{Event, Sink};

static FOLDER: LazyLock<TempDir> = LazyLock::new(|| TempDir::new().unwrap());

struct Silent;

impl Sink for Silent {
    fn emit(&mut self, _: Event<'_>) {}
}

pub fn run(data: &[u8]) {
    let files = depfile::prerequisites(data);
    assert!(files.is_sorted() && files.iter().all(|file| !file.as_os_str().is_empty()));

    // One becomes the name of a file, and the other a word of a command.
    let classes = java::classes(&String::from_utf8_lossy(data), "a");
    assert!(!classes.file_stem.is_empty() && !classes.file_stem.contains(['/', '.', '\0']));
    assert!(!classes.main.starts_with(['-', '@']) && !classes.main.contains(['/', '\0']));

    let (source, header) = halves(data);
    bundle(source, header);
}

/// A bundle is whole: it can be bundled again, with no header beside it.
fn bundle(source: &[u8], header: &[u8]) {
    let [source_file, header_file] = ["a.c", "a.h"].map(|name| FOLDER.path().join(name));
    // An include could otherwise name any file of the machine.
    let stays_inside = |text: &[u8]| {
        let joined: Vec<u8> =
            text.iter().copied().filter(|it| !b"\\\0 \t\r\n".contains(it)).collect();
        !joined.windows(2).any(|pair| matches!(pair, b"\"/" | b".."))
    };
    if !stays_inside(source) || !stays_inside(header) {
        return;
    }
    fs::write(&source_file, source).unwrap();
    fs::write(&header_file, header).unwrap();
    let options = Options { strips_local: source.len() % 2 == 1, ..Options::default() };
    let Ok(bundle) = c::bundle(&source_file, &[], &options, &mut Silent) else { return };
    if (bundle.len() as u64) < cpjudge_bundle::MOST_SOURCE.0 {
        fs::remove_file(header_file).unwrap();
        // So that its first bytes are not taken for a byte-order mark.
        fs::write(&source_file, [b"\n", &bundle[..]].concat()).unwrap();
        c::bundle(&source_file, &[], &options, &mut Silent).unwrap();
    }
}
