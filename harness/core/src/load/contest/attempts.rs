//! Which sources of a folder are attempts at a problem, and which only serve one.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use toml::{Table, Value};
use walkdir::{DirEntry, WalkDir};

use crate::load::clean::{LARGEST_SOURCE, read_text};
use crate::load::folders::{entries, within};
use crate::load::mentions::{self, Quotes};
use crate::load::{
    around, config, folder_of, has_extension, naming, order, owner, package, template, toml_file,
};
use crate::model::Silent;
use cpjudge_exec::{Blob, RealPath};

/// A name of only these words, apart from a problem's letter and numbers, is a tool's.
const TOOL_WORDS: &str = "brute bruteforce force slow naive ref reference gen generate generator rand \
    random check checker interactor validator judge grader stub stress vis tester score scorer template build \
    submit bundle bundled verifier";
/// In these languages, a program has a function of that name.
const WITH_MAIN: &str = "c cc cpp cxx c++ rs java kt go";
/// Of languages that only a `cpjudge.toml` can add.
const OTHER_LANGUAGES: &str =
    "pl php swift scala nim zig lua jl ts dart cr exs erl lisp clj f90 fs pp dpr lpr kts rkt";
/// How the extensions start that are slips for a language's, as `pyy` and `ccp` are.
const MISTYPED: &[&str] = &["py", "cp", "cc", "jav"];
const NO_CODE: &str = "txt md html htm pdf tex toml json yaml yml spec url testcases";
/// So many bytes tell a text from a build.
const HEAD: u64 = 256;
/// Enough for `src/main/java/Main.java`.
const DEEPEST: usize = 4;
const MOST_ENTRIES: usize = 500;

/// Every source, in natural order. A Cargo project keeps them in `src`.
pub fn sources_in(folder: &Path) -> Vec<PathBuf> {
    let binaries = within(folder, "src/bin");
    let nested = entries(&binaries).map(|(_, binary)| binary.join("main.rs"));
    let homes = [folder.to_owned(), within(folder, "src"), binaries.clone()];
    let files = homes.iter().flat_map(|home| entries(home)).map(|(_, file)| file).chain(nested);
    let mut files: Vec<PathBuf> = files.filter(|file| is_source(file)).collect();
    files.sort_by(|a, b| order::natural(&a.to_string_lossy(), &b.to_string_lossy()));
    files
}

/// The sources further down, for a folder that has none of its own.
pub fn below(folder: &Path) -> Vec<PathBuf> {
    let is_open = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        entry.depth() == 0 || !(name.starts_with('.') || name == "target")
    };
    let walk = WalkDir::new(folder).max_depth(DEEPEST).sort_by_file_name().into_iter();
    let files = walk.filter_entry(is_open).flatten().take(MOST_ENTRIES).map(DirEntry::into_path);
    files.filter(|file| is_source(file) && !is_tool(&name_of(file))).collect()
}

/// The binaries that a `Cargo.toml` declares outside the places of [`sources_in`].
pub fn declared_elsewhere(folder: &Path) -> Vec<PathBuf> {
    let manifest: Table = toml_file::read(&folder.join("Cargo.toml")).unwrap_or_default();
    let binaries = manifest.get("bin").and_then(Value::as_array).into_iter().flatten();
    let paths = binaries.filter_map(|binary| binary.get("path")?.as_str());
    let mut files: Vec<_> =
        paths.map(|path| within(folder, path.trim_start_matches("./"))).collect();
    let usual = if files.is_empty() { Vec::new() } else { sources_in(folder) };
    files.retain(|file| is_source(file) && !is_tool(&name_of(file)) && !usual.contains(file));
    files
}

/// The headers, the scripts, the links to lost sources and the texts with the problem's name, in which
/// a solution may have been begun.
pub fn other_code(folder: &Path) -> impl Iterator<Item = PathBuf> {
    let own = package::file_name(folder).to_lowercase();
    let may_be_code = move |(name, file): &(String, PathBuf)| {
        let head =
            Blob::open(file).ok().and_then(|blob| blob.read(0..HEAD).ok()).unwrap_or_default();
        let (stem, extension) = name.split_once('.').unwrap_or((name, ""));
        let is_named = [&own, "main", "program"].contains(&stem)
            && !NO_CODE.split(' ').any(|other| other == extension)
            && extension.chars().all(char::is_alphanumeric)
            && naming::of(name.as_ref()).is_none_or(|it| it.role == naming::Role::Bare);
        let is_text = !head.is_empty() && !head.contains(&0);
        owner::is_source(file)
            || (is_text && (is_named || extension == "sh" || head.starts_with(b"#!")))
    };
    let files = entries(folder).filter(|(name, _)| !is_tool(name) && !name.starts_with('.'));
    files.filter(|(_, file)| !is_source(file)).filter(may_be_code).map(|(_, file)| file)
}

/// The files that look like sources, such as `main.pl`, `main.py.txt` and `main.ccp`, but are not taken for any.
pub fn in_unknown_languages(folder: &Path) -> impl Iterator<Item = PathBuf> {
    let sources = entries(folder).filter_map(owner::problem_stem).collect();
    let files = entries(folder).filter(|(name, _)| !is_tool(name) && !name.contains(".gradle"));
    let is_compiled =
        |file: &PathBuf| has_extension(file, "ts") && file.with_extension("js").exists();
    let files = files.map(|(_, file)| file).filter(move |file| !is_compiled(file));
    files.filter(move |file| {
        OTHER_LANGUAGES.split(' ').any(|extension| has_extension(file, extension))
            || (has_extension(file, "txt") && owner::is_program_source(&file.with_extension("")))
            || is_mistyped(file, &sources)
    })
}

/// Beside one of the `sources`, a file with its stem is what a build has left.
fn is_mistyped(file: &Path, sources: &BTreeSet<String>) -> bool {
    let stem = file.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
    let extension = file.extension().unwrap_or_default().to_string_lossy();
    let is_usual = ["main", "sol", "solution"].contains(&&*stem)
        || (super::is_label(&stem) && MISTYPED.iter().any(|start| extension.starts_with(start)));
    let is_test = naming::of(file.file_name().unwrap_or_default().as_ref())
        .is_some_and(|naming| naming.role != naming::Role::Bare);
    is_usual
        && !sources.contains(&stem)
        && !is_test
        && !naming::is_other(file)
        && file.is_file()
        && !cpjudge_exec::is_native_program(file)
}

/// Those of its sources that may be a solution.
pub fn in_folder(folder: &Path) -> Vec<PathBuf> {
    among(sources_in(folder))
}

/// Like [`in_folder`], for a folder whose sources are known.
pub fn among(mut files: Vec<PathBuf>) -> Vec<PathBuf> {
    files.retain(|file| !is_tool(&name_of(file)));
    if files.len() > 1 {
        let serving = serving(&files);
        keep_if_any(&mut files, |file| file.real_path().is_ok_and(|real| !serving.contains(&real)));
        keep_if_any(&mut files, has_entry_point);
    }
    files
}

/// Whether a source is still as its template made it.
pub fn is_unstarted(file: &Path) -> bool {
    let config = config::for_folder(folder_of(file), &mut Silent);
    config.is_ok_and(|config| template::is_unedited(file, &config))
}

/// A sign that speaks against every file is more likely to be misread.
pub fn keep_if_any(files: &mut Vec<PathBuf>, is_wanted: impl Fn(&Path) -> bool) {
    let wanted: Vec<PathBuf> = files.iter().filter(|file| is_wanted(file)).cloned().collect();
    if !wanted.is_empty() {
        *files = wanted;
    }
}

fn is_source(file: &Path) -> bool {
    owner::is_program_source(file) && file.is_file() && !name_of(file).starts_with('.')
}

fn name_of(file: &Path) -> String {
    file.file_name().unwrap_or_default().to_string_lossy().to_lowercase()
}

fn is_tool(name: &str) -> bool {
    let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
    let words = stem.split(|letter: char| !letter.is_alphabetic());
    let mut words = words.filter(|word| word.len() > 1).peekable();
    let is_tool_word = |word| TOOL_WORDS.split_whitespace().any(|it| it == word);
    // Olympiads also hand out a `sample_grader` or an `Lgrader`.
    let before = stem.strip_suffix("grader").map(|it| it.trim_end_matches(['_', '-']));
    let is_grader = before.is_some_and(|it| ["sample", "local", "l"].contains(&it));
    is_grader || (words.peek().is_some() && words.all(is_tool_word))
}

/// The modules that these files import, and the programs that the settings name.
fn serving(files: &[PathBuf]) -> BTreeSet<PathBuf> {
    let imported = files.iter().flat_map(|file| {
        let places = mentions::places(std::slice::from_ref(file), &[], Quotes::Included);
        let own = file.real_path().ok();
        let text = read_text(file, LARGEST_SOURCE).unwrap_or_default();
        places.into_iter().filter(move |it| it.real_path().ok() != own && !is_standard(it, &text))
    });
    let declared = around(Some(&files[0]), &mut Silent).into_iter().flat_map(|problem| {
        let judges = problem.declared.checker.into_iter().chain(problem.declared.interactor);
        judges.chain(problem.declared.grader).chain(problem.solutions.references)
    });
    imported.chain(declared).flat_map(|file| file.real_path()).collect()
}

/// In JavaScript and Ruby, a bare name as in `require("path")` is not that of the file beside the `user`.
fn is_standard(module: &Path, user: &str) -> bool {
    let path = format!("/{}", module.file_stem().unwrap_or_default().display());
    ["js", "cjs", "mjs", "rb"].iter().any(|extension| has_extension(module, extension))
        && ![&*path, "require_relative", "$LOAD_PATH", "$:"].iter().any(|sign| user.contains(sign))
}

fn has_entry_point(file: &Path) -> bool {
    let has_main =
        |text: String| text.split("main").skip(1).any(|it| it.trim_start().starts_with('('));
    // A template may keep `main` in a header, or in a macro.
    let includes_main = || {
        let config = config::for_folder(folder_of(file), &mut Silent);
        let searched = config.as_ref().map_or(&[][..], |config| &config.include_paths);
        let parts = mentions::places(&[file.into()], searched, Quotes::Included);
        parts.iter().any(|part| read_text(part, LARGEST_SOURCE).is_ok_and(has_main))
    };
    name_of(file).starts_with("main.")
        || !WITH_MAIN.split(' ').any(|extension| has_extension(file, extension))
        || read_text(file, LARGEST_SOURCE).map_or(true, has_main)
        || includes_main()
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_tool_has_no_word_of_its_own() {
        for name in [
            "brute.py",
            "a_brute.cpp",
            "brute-force2.c",
            "gen_1343c.py",
            "template.cpp",
            "sample_grader.cpp",
        ] {
            assert!(super::is_tool(name), "{name}");
        }
        for name in ["a.cpp", "1343.py", "random_walk.cpp", "genome.rs", "main.go", "test.cpp"] {
            assert!(!super::is_tool(name), "{name}");
        }
    }
}
