//! Picks out the files that may be meant as tests, although their names are not those of tests.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::path::{Path, PathBuf};

use cpjudge_exec::{Blob, is_native_program};

use super::{clean, folders, has_extension, naming, owner};
use crate::model::Size;

/// How the names start of the texts that come with tests.
const NOTES: &[&str] =
    &["readme", "licen", "copying", "note", "todo", "statement", "makefile", "cmakelists"];
/// A solution may lie in any large folder, such as that of downloads.
pub const MOST_OPENED: usize = 50;
const HEAD: u64 = 64;

/// Those of the `unused` files that have a twin, lie among tests, bear the name of one of the `inputs`,
/// or start like a test. All are relative to `folder`.
pub fn among<'a>(unused: &'a [PathBuf], inputs: &[&PathBuf], folder: &Path) -> BTreeSet<&'a Path> {
    let stems: HashSet<PathBuf> = inputs.iter().map(|input| input.with_extension("")).collect();
    // With a `1.hs` beside it, `1.hi` is what a build has left, unless it reads like an answer.
    let sources = unused.iter().filter(|file| owner::is_source(file));
    let sources: HashSet<PathBuf> = sources.map(|file| file.with_extension("")).collect();
    let is_placed = |file: &&PathBuf| {
        let stem = file.with_extension("");
        (stems.contains(&stem) && (!sources.contains(&stem) || may_be_answer(&folder.join(file))))
            || folders::is_usual(folder)
            || file.parent().into_iter().flatten().any(|name| folders::is_usual(name.as_ref()))
    };
    let data = unused.iter().filter(|file| !naming::is_other(file) && !is_note(file));
    let (placed, loose): (Vec<_>, Vec<_>) = data.partition(is_placed);
    let placed = placed.into_iter().filter(|file| !is_native_program(&folder.join(file)));
    let texts = loose.into_iter().filter(|file| naming::is_plain_text(file)).take(MOST_OPENED);
    let numeric = texts.filter(|file| starts_with_numbers(&folder.join(file)));
    let is_short_pair = |file: &&PathBuf| {
        has_extension(file, "i")
            && !sources.contains(&file.with_extension(""))
            && folder.join(file).with_extension("o").is_file()
    };
    let paired = with_output_twin(unused).chain(with_twin(unused, folder));
    let paired = paired.chain(unused.iter().filter(is_short_pair));
    placed.chain(numeric).chain(paired).map(PathBuf::as_path).collect()
}

fn is_note(file: &Path) -> bool {
    let name = file.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    NOTES.iter().any(|start| name.starts_with(start))
}

/// Whether its first line holds numbers only, as that of nearly every input does.
pub fn starts_with_numbers(file: &Path) -> bool {
    let head = Blob::open(file).ok().and_then(|blob| blob.read(0..HEAD).ok());
    let head = head.and_then(|head| clean::cleaned(&head).ok()).unwrap_or_default();
    let line = head.split(|&byte| byte == b'\n').next().unwrap_or_default();
    line.iter().any(u8::is_ascii_digit) && line.iter().all(|byte| b"0123456789-. \t".contains(byte))
}

fn may_be_answer(file: &Path) -> bool {
    let text = clean::read_text(file, Size(HEAD)).unwrap_or_default();
    let is_word = |word: &str| !word.is_empty() && word.chars().all(char::is_alphanumeric);
    is_word(text.trim()) || starts_with_numbers(file)
}

/// Those such as `bigInput.txt`, if there is a `bigOutput.txt`.
fn with_output_twin(files: &[PathBuf]) -> impl Iterator<Item = &PathBuf> {
    let spelled = |file: &PathBuf| file.to_string_lossy().to_lowercase();
    let names: HashSet<String> = files.iter().map(spelled).collect();
    files.iter().filter(|file| !owner::is_source(file)).filter(move |file| {
        let name = spelled(file);
        let twin = |(at, _)| format!("{}out{}", &name[..at], &name[at + "in".len()..]);
        name.match_indices("in").map(twin).any(|twin| names.contains(&twin))
    })
}

/// Those such as `2.tst` and `2.cor`. With a `2.hs` beside them or with no number in their name, one
/// must start with numbers: they may be what a build has left.
fn with_twin<'a>(files: &'a [PathBuf], folder: &Path) -> Vec<&'a PathBuf> {
    let mut by_stem: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for file in files {
        by_stem.entry(file.with_extension("")).or_default().push(file);
    }
    let (mut sure, mut unsure) = (Vec::new(), Vec::new());
    for (stem, mut files) in by_stem {
        let is_numbered = stem.to_string_lossy().contains(|it: char| it.is_ascii_digit());
        let is_alone = files.len() == 2;
        files.retain(|file| !naming::is_other(file));
        if files.len() > 1 {
            (if is_numbered && is_alone { &mut sure } else { &mut unsure }).push(files);
        }
    }
    let is_data =
        |files: &Vec<&PathBuf>| files.iter().any(|it| starts_with_numbers(&folder.join(it)));
    sure.into_iter().chain(unsure.into_iter().take(MOST_OPENED).filter(is_data)).flatten().collect()
}
