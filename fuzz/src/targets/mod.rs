//! Each target panics if a property that must hold for all bytes does not.

pub mod output;
pub mod source;
pub mod spec;
pub mod statement;
pub mod text;

use cpjudge_exec::Blob;

/// Where a target needs two texts, this stands between them.
const SEPARATOR: &[u8] = b"\n====\n";

fn halves(data: &[u8]) -> (&[u8], &[u8]) {
    memchr::memmem::find(data, SEPARATOR)
        .map_or((data, &[]), |at| (&data[..at], &data[at + SEPARATOR.len()..]))
}

fn blob(bytes: &[u8]) -> Blob {
    Blob::from_bytes(bytes).unwrap()
}

/// Nothing in it can steer a terminal.
#[track_caller]
fn assert_printable(shown: &str) {
    assert!(shown.chars().all(|it| it == '\n' || !it.is_control()), "{shown:?}");
}
