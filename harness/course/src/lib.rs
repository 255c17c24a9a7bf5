//! The BFS course, as the build script takes it from `problems/`, `fixtures/` and `docs/`.

#![forbid(unsafe_code)]
#![allow(clippy::missing_errors_doc, clippy::must_use_candidate, reason = "it is no public API")]

pub mod generators;
mod order;
pub mod programs;

use std::collections::BTreeMap;
use std::io::{self, Read};

use flate2::read::DeflateDecoder;

pub use order::{LESSON, PICTURE, PROBLEMS};

const PACKED: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/files.deflate"));
#[allow(clippy::unreadable_literal, reason = "the build script writes it")]
const INDEX: &[(&str, usize)] = include!(concat!(env!("OUT_DIR"), "/index.rs"));

/// By their paths in the repository. The inputs that [`generators`] make are not among them.
pub fn files() -> io::Result<BTreeMap<&'static str, Vec<u8>>> {
    let mut stream = DeflateDecoder::new(PACKED);
    let unpack = |&(path, length)| {
        let mut bytes = vec![0; length];
        stream.read_exact(&mut bytes).map(|()| (path, bytes))
    };
    INDEX.iter().map(unpack).collect()
}
