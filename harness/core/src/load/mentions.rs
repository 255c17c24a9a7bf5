//! Guesses the files that a program draws on, from the names in its text.
//!
//! It is for where no compiler says: a runtime, a failed build, a script, a file that does not exist
//! yet. It tells no language from another, so it may find too much.

use std::collections::{BTreeSet, HashSet, VecDeque};
use std::ffi::OsStr;
use std::path::{Component, Path, PathBuf};
use std::sync::LazyLock;

use walkdir::WalkDir;

use super::pascal_names::PascalNames;
use super::{clean, folder_of};
use crate::model::Size;
use cpjudge_exec::RealPath;
pub use cpjudge_exec::is_pseudo_file;

/// A larger file is taken for data.
const LARGEST_SOURCE: Size = Size::mib(4);
pub const LONGEST_SHEBANG: usize = 256;
const LONGEST_PATH: usize = 4096;
const MOST_MISSING_PLACES: usize = 2000;
const MOST_ENTRIES_IN_A_PACKAGE: usize = 10_000;
/// A line with one of these may bring in the file that it quotes.
const INCLUDING_WORDS: &[&str] = &["include", "import", "require", "embed", "#[path", "from "];
/// A statement that starts with one of these names modules.
const IMPORTING_WORDS: &[&str] = &["import", "from", "mod", "use", "uses", "using"];
/// A script with one of these may change where its modules are looked for.
const SEARCH_PATHS: &[&str] = &[
    "sys.path",
    "import path",
    "addsitedir",
    "$LOAD_PATH",
    "$:",
    "use lib",
    "@INC",
    "package.path",
    "module.paths",
];
/// A source with one of these extensions may import a file with another of the same row.
const KINDRED_EXTENSIONS: &[&[&str]] =
    &[&["js", "cjs", "mjs", "ts", "json", "node"], &["pl", "pm"], &["py", "so", "pyd"]];

/// Which quoted texts are taken for paths.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Quotes {
    /// Those of `#include`, `require` and the like.
    Included,
    /// Also any other that names a file, which the program may open as it runs.
    All,
}

/// The names in one file.
#[derive(Default)]
struct Names<'a> {
    /// Of headers and modules, which may lack their extension or be a package's folder.
    imported: BTreeSet<&'a str>,
    /// Any text may be among them.
    possible: BTreeSet<&'a str>,
    extends_search_path: bool,
}

/// These files, those that they lead to, and the empty places where one is looked for. A name is
/// looked for beside the file that has it, beside the first file, and in `searched`.
pub fn places(files: &[PathBuf], searched: &[PathBuf], quotes: Quotes) -> BTreeSet<PathBuf> {
    let real = files.first().and_then(|file| file.real_path().ok());
    let homes = files.first().into_iter().chain(&real).map(|file| folder_of(file).to_owned());
    let mut searched: BTreeSet<PathBuf> = homes.chain(searched.iter().cloned()).collect();
    let (mut found, mut missing, mut read) = (BTreeSet::new(), BTreeSet::new(), HashSet::new());
    let mut unread: VecDeque<PathBuf> = files.iter().cloned().collect();
    while let Some(place) = unread.pop_front() {
        if place.is_file() {
            if place.real_path().is_ok_and(|real| read.insert(real)) {
                unread.extend(named_by(&place, &mut searched, quotes));
            }
            found.insert(place);
        } else if missing.len() < MOST_MISSING_PLACES && !place.exists() {
            missing.insert(place);
        }
    }
    found.append(&mut missing);
    found
}

/// The folders of these files or folders, and of all that they lead to. All paths are absolute.
///
/// A file may use all that lies in its folder, and those of its own kind may be its modules.
pub fn folders_used_by(
    programs: &[PathBuf],
    searched: &[PathBuf],
    repository: &Path,
) -> HashSet<PathBuf> {
    let entries = programs.iter().flat_map(WalkDir::new).flatten();
    let mut unread: Vec<PathBuf> = entries.map(walkdir::DirEntry::into_path).collect();
    let mut searched: BTreeSet<PathBuf> = searched.iter().cloned().collect();
    let (mut folders, mut read) = (HashSet::new(), HashSet::new());
    while let Some(file) = unread.pop() {
        if !file.is_file() || !read.insert(file.clone()) {
            continue;
        }
        let named = named_by(&file, &mut searched, Quotes::All).into_iter();
        let is_near = |place: &Path| {
            let mut near = searched.iter().map(PathBuf::as_path).chain([folder_of(&file)]);
            near.any(|folder| place.starts_with(folder)) && !climbs(place)
        };
        // Other absolute paths are the system's.
        let named = named
            .filter(|place| place.starts_with(repository) && (place.is_file() || !is_near(place)));
        for place in named.chain([file.clone()]) {
            unread.extend(place.real_path());
            // The place may have been deleted, or lack its extension.
            let nearest = place.ancestors().find(|folder| folder.is_dir());
            let Some(Ok(folder)) = nearest.map(Path::real_path) else { continue };
            // In the repository's own folder, or outside it, every change counts already.
            let is_part = folder.starts_with(repository) && folder != repository;
            if folders.insert((folder.clone(), file.extension().map(ToOwned::to_owned))) && is_part
            {
                unread.extend(modules_in(&folder, &file));
            }
        }
    }
    folders.into_iter().map(|(folder, _)| folder).collect()
}

pub fn is_system_file(file: &Path) -> bool {
    static SYSTEM: LazyLock<Vec<PathBuf>> = LazyLock::new(cpjudge_exec::system_paths);
    SYSTEM.iter().any(|folder| file.starts_with(folder))
}

/// What follows `#!`, as far as the kernel reads it. Empty if the file is no script.
pub fn shebang(file: &[u8]) -> String {
    let line = file[..file.len().min(LONGEST_SHEBANG)].strip_prefix(b"#!").unwrap_or_default();
    String::from_utf8_lossy(line).lines().next().unwrap_or_default().into()
}

/// The words of a shell script, as far as they can name a file or a program.
pub fn shell_words(script: &str) -> impl Iterator<Item = &str> {
    let lines =
        script.lines().filter(|line| line.starts_with("#!") || !line.trim().starts_with('#'));
    let words = lines
        .flat_map(|line| line.split(|c: char| c.is_whitespace() || "\"'`()<>|&;=:,!".contains(c)));
    words.filter(|word| (1..=LONGEST_PATH).contains(&word.len()))
}

/// The paths that the words of a shell script may be, from its own folder. None for another file.
pub fn named_in_shell_script(file: &Path) -> Vec<PathBuf> {
    if !file.is_file() || cpjudge_exec::is_native_program(file) {
        return Vec::new();
    }
    let text = clean::read_text(file, LARGEST_SOURCE).unwrap_or_default();
    let words = is_shell_script(file, &text).then(|| shell_words(&text)).into_iter().flatten();
    // A folder that is computed, as in `$HERE/a`, is usually the script's own.
    let names = words.flat_map(|word| [Some(word), word.split_once('/').map(|it| it.1)]).flatten();
    names.map(|name| super::folders::within(folder_of(file), name)).collect()
}

/// The pieces of a source that may be paths.
pub fn possible_paths<'a>(file: &Path, text: &'a str) -> impl Iterator<Item = &'a str> + use<'a> {
    let words = is_shell_script(file, text).then(|| shell_words(text));
    text.lines().flat_map(quoted).chain(words.into_iter().flatten())
}

/// The places that one file names. It may add to the folders that are searched.
fn named_by(file: &Path, searched: &mut BTreeSet<PathBuf>, quotes: Quotes) -> BTreeSet<PathBuf> {
    let bytes = clean::read_bytes(file, LARGEST_SOURCE).unwrap_or_default();
    let text = if bytes.contains(&0) { "".into() } else { String::from_utf8_lossy(&bytes) };
    let text = text.replace("\\\r\n", "").replace("\\\n", "");
    let names = Names::of(&text, is_shell_script(file, &text), quotes);
    let folder = folder_of(file);
    if names.extends_search_path {
        // The folder is computed, usually from the file's own and a quoted name.
        let bases: Vec<&Path> = folder.ancestors().take(3).collect();
        let named = bases.iter().flat_map(|base| names.possible.iter().map(|name| base.join(name)));
        let folders = named.chain(bases.iter().map(Into::into));
        // In `here + "/lib"`, the text is not the system's folder, which takes minutes to read.
        let is_own = |real: PathBuf| real.parent().is_some() && !is_system_file(&real);
        searched.extend(folders.filter(|it| it.is_dir() && it.real_path().is_ok_and(is_own)));
    }
    let pascal = PascalNames::of(file, &text);
    searched.extend(pascal.folders.iter().map(|name| folder.join(name)).filter(|it| it.is_dir()));
    let mut places = BTreeSet::from_iter(module_map_of(file));
    for folder in searched.iter().map(PathBuf::as_path).chain([folder]) {
        places.extend(pascal.files.iter().map(|name| folder.join(name)));
        for name in &names.imported {
            let place = folder.join(name);
            if place.is_dir() && Path::new(name).is_relative() {
                places.extend(modules_in(&place, file));
            }
            let extensions = module_extensions(file).filter(|it| place.extension() != Some(it));
            places.extend(extensions.map(|extension| place.with_added_extension(extension)));
            places.insert(place);
        }
        let possible = names.possible.iter().map(|name| folder.join(name));
        let leads_away = |place: &Path| climbs(place) || !place.starts_with(folder);
        places.extend(possible.filter(|place| place.is_file() || leads_away(place)));
    }
    places.retain(|place| !is_pseudo_file(place));
    places
}

/// Node looks a module's name up in the nearest manifest.
fn module_map_of(file: &Path) -> Option<PathBuf> {
    file.extension().filter(|it| ["js", "cjs", "mjs"].iter().any(|known| it == known))?;
    let mut manifests = folder_of(file).ancestors().map(|above| above.join("package.json"));
    let manifest = manifests.find(|file| file.is_file())?;
    let text = clean::read_text(&manifest, LARGEST_SOURCE).ok()?;
    (text.contains("\"imports\"") || text.contains("\"exports\"")).then_some(manifest)
}

impl<'a> Names<'a> {
    fn of(text: &'a str, is_shell_script: bool, quotes: Quotes) -> Self {
        let mut names = Self::default();
        for line in text.lines() {
            if INCLUDING_WORDS.iter().any(|word| line.contains(word)) {
                let bracketed =
                    line.split('<').skip(1).filter_map(|rest| Some(rest.split_once('>')?.0));
                let pieces = quoted(line).chain(bracketed);
                names
                    .imported
                    .extend(pieces.filter(|piece| piece.ends_with(char::is_alphanumeric)));
            }
            names.imported.extend(line.split([';', ':', ']']).flat_map(modules_named));
            if quotes == Quotes::All {
                names.possible.extend(quoted(line));
            }
        }
        if is_shell_script {
            names.possible.extend(shell_words(text).filter(|word| word.contains('.')));
        }
        // What follows a folder that is computed, as in `$HERE/lib.sh` or `__dirname + "/a.js"`.
        let tails = names.possible.iter().filter_map(|name| Some(name.split_once('/')?.1));
        names.possible.extend(tails.collect::<Vec<_>>());
        let tails = names.imported.iter().filter_map(|name| Some(name.split_once("}/")?.1));
        names.imported.extend(tails.collect::<Vec<_>>());
        // The word that imports it may be on an earlier line.
        let relative =
            names.possible.iter().filter(|it| it.starts_with("./") || it.starts_with("../"));
        // A pattern stands for its folder.
        let relative = relative.map(|name| name.split_once("/*").map_or(*name, |parts| parts.0));
        names.imported.extend(relative.filter(|it| it.ends_with(char::is_alphanumeric)));
        names.imported.retain(|name| name.len() <= LONGEST_PATH);
        names.extends_search_path =
            quotes == Quotes::All && SEARCH_PATHS.iter().any(|name| text.contains(name));
        names
    }
}

/// Every piece after a quote, since one stray quote would shift the pairs.
fn quoted(line: &str) -> impl Iterator<Item = &str> {
    let pieces = ['"', '\'', '`'].into_iter().flat_map(|quote| line.split(quote).skip(1));
    pieces.filter(|piece| (1..=LONGEST_PATH).contains(&piece.len()))
}

/// Of a dotted name, the first part is enough: a package is taken whole.
fn modules_named(statement: &str) -> impl Iterator<Item = &str> {
    let mut words = statement.split_whitespace().skip_while(|word| word.starts_with("pub"));
    let keyword = words.next().filter(|word| IMPORTING_WORDS.contains(word));
    let is_in_name = |c: char| c.is_alphanumeric() || c == '_';
    words
        .take_while(move |word| keyword.is_some() && !["import", "=", "#"].contains(word))
        .flat_map(|word| word.split(','))
        .filter_map(move |word| word.split(|c| !is_in_name(c)).find(|part| !part.is_empty()))
}

fn is_shell_script(file: &Path, text: &str) -> bool {
    shebang(text.as_bytes()).split_whitespace().any(|word| word.ends_with("sh"))
        || file.extension().is_some_and(|extension| extension == "sh")
}

/// The files in a folder that are of the kind of `user`.
fn modules_in(folder: &Path, user: &Path) -> impl Iterator<Item = PathBuf> {
    let entries = WalkDir::new(folder).sort_by_file_name().into_iter();
    let files = entries.take(MOST_ENTRIES_IN_A_PACKAGE).flatten().map(walkdir::DirEntry::into_path);
    files.filter(move |file| {
        file.extension() == user.extension()
            || module_extensions(user).any(|extension| file.extension() == Some(extension))
    })
}

/// Those that an import in `user` may leave out.
fn module_extensions(user: &Path) -> impl Iterator<Item = &OsStr> {
    let own = user.extension();
    let row = KINDRED_EXTENSIONS.iter().find(|row| row.iter().any(|it| own == Some(it.as_ref())));
    own.into_iter().chain(row.into_iter().flat_map(|row| row.iter().map(OsStr::new)))
}

fn climbs(path: &Path) -> bool {
    path.components().any(|part| part == Component::ParentDir)
}
