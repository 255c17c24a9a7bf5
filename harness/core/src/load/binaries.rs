//! Which sources a ready-made program may have been built from.

use std::path::{Path, PathBuf};

use super::folders::{entries, folder_of};
use super::mentions::{LONGEST_SHEBANG, shebang};
use super::problem_files::has_extension_among;
use cpjudge_exec::{Blob, is_native_program};

const COMPILED: &str = "c cc cpp cxx rs go java kt cs hs ml pas zig nim";
const SOURCE_FOLDERS: [&str; 4] = [".", "src", "src/main/java", "src/main/kotlin"];

/// Those of its name, beside it, in the current folder or in `src/`. A compiler's `a.out`, and
/// a solution with no such source, may come from any source there, unless its path is absolute, as a system tool's is.
pub fn sources_of(binary: &Path, is_solution: bool) -> Vec<PathBuf> {
    let is_script = has_extension_among(binary, "js mjs cjs");
    let is_built = || {
        is_script
            || has_extension_among(binary, "class jar exe")
            || is_native_program(binary)
            || is_ocaml_bytecode(binary)
    };
    if !binary.is_file() || !is_built() {
        return Vec::new();
    }
    let sibling = folder_of(binary).with_file_name("src");
    let folders = [folder_of(binary), &sibling].into_iter().chain(SOURCE_FOLDERS.map(Path::new));
    let files = folders.flat_map(entries).map(|it| it.1);
    let (named, others): (Vec<_>, Vec<_>) = files
        .filter(|file| has_extension_among(file, if is_script { "ts" } else { COMPILED }))
        .partition(|file| file.file_stem() == binary.file_stem());
    let is_default = binary.ends_with("a.out") || binary.ends_with("a.exe");
    let is_open =
        (is_default || (is_solution && named.is_empty())) && binary.is_relative() && !is_script;
    named.into_iter().chain(others.into_iter().filter(|_| is_open)).collect()
}

fn is_ocaml_bytecode(file: &Path) -> bool {
    let head = Blob::open(file).ok().and_then(|it| it.read(0..LONGEST_SHEBANG as u64).ok());
    head.is_some_and(|head| shebang(&head).contains("ocamlrun"))
}
