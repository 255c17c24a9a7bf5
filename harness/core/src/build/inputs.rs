//! Works out what a build depended on, and whether that is all.
//!
//! A compiler lists at most the headers and modules that it read. The rest is taken from its command.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::path::{self, Component, Path, PathBuf};
use std::time::SystemTime;
use std::{env, slice};

use super::arguments::{Arguments, FolderKind};
use super::recipe::Recipe;
use super::record::Inputs;
use super::tree::Tree;
use super::{access, shims, unlisted};
use crate::load::clean::{LARGEST_SOURCE, read_text};
use crate::load::folder_of;
pub use crate::load::mentions::is_system_file;
use crate::load::mentions::{self, Quotes};
use cpjudge_exec::{self as exec, Blob};

impl Inputs {
    /// Of compiling the source in `out`, after the compiler has `listed` these files.
    pub fn of_source(recipe: &Recipe, out: &Path, listed: Vec<PathBuf>) -> Self {
        let (arguments, toolchain) = (recipe.compile_arguments(), InstalledFiles::of(recipe));
        let has_list = !listed.is_empty();
        let mut inputs = Self::of_headers(&arguments, listed);
        inputs.is_complete =
            (inputs.is_complete || !has_list) && can_be_known(recipe, &arguments, &inputs.listed);

        let source = recipe.source_in(out);
        let others = recipe.sources.files.keys().filter(|name| **name != recipe.sources.entry);
        let copies = others.map(|name| out.join(name));
        let own =
            inputs.listed.iter().chain(arguments.files()).filter(|file| !toolchain.holds(file));
        let own = [source.clone()].into_iter().chain(copies).chain(own.cloned());
        let own: Vec<PathBuf> = own.filter(|file| is_text(file)).collect();
        let mut searched = arguments.header_folders();
        if !recipe.is_packaged {
            searched.push(recipe.folder().into());
            let headers =
                inputs.listed.iter().filter(|file| **file != source && own.contains(file));
            inputs.places.extend(headers.flat_map(|header| hiding_places(header, recipe.folder())));
        }
        inputs.places.extend(mentions::places(&own, &searched, Quotes::Included));
        for file in own.iter().chain(arguments.files().filter(|file| is_text(file))) {
            let text = read_text(file, LARGEST_SOURCE).unwrap_or_default();
            inputs.is_complete &= !unlisted::is_in_any_language(&text);
            if *file == source || inputs.listed.contains(file) {
                continue;
            }
            if text.starts_with("#!") {
                inputs.places.extend(programs_in(&text));
            } else if file.extension() != source.extension() && !file.starts_with(out) {
                // Settings, such as Go's overlay, which may name any file.
                inputs.places.extend(mentions::places(slice::from_ref(file), &[], Quotes::All));
            }
        }
        // GCC takes a precompiled header in the place of a header, and then lists neither.
        let headers =
            inputs.places.iter().filter(|file| has_list && is_header(file) && file.is_file());
        let precompiled: Vec<PathBuf> =
            headers.map(|header| header.with_added_extension("gch")).collect();
        inputs.places.extend(precompiled);
        inputs.add_named(&arguments, has_list);
        if let Some(signs) = unlisted::signs_for(source.extension()) {
            // A library that the flags name may lead further, and a flag may do what a pragma does.
            let libraries = inputs.trees.iter().filter_map(Tree::files).flatten();
            let libraries = libraries.filter(|file| !toolchain.holds(file) && is_text(file));
            let texts = own.iter().cloned().chain(libraries);
            let texts = texts.map(|file| read_text(&file, LARGEST_SOURCE).unwrap_or_default());
            let has_sign = texts.chain(arguments.words.clone()).any(|text| signs.is_match(&text));
            inputs.is_complete &= !has_sign;
        }

        // These are in the key, and what lies beside the build was made for it.
        let (tools, draft) = (recipe.tools(), folder_of(out));
        let is_further = |file: &PathBuf| {
            *file != recipe.absolute && !tools.contains(file) && !file.starts_with(draft)
        };
        inputs.listed.retain(is_further);
        inputs.places.retain(is_further);
        inputs
    }

    /// The listed files, and where a new header would hide one of them.
    pub fn of_headers(arguments: &Arguments, listed: Vec<PathBuf>) -> Self {
        // Otherwise the compiler has changed its folder, or the list has been misread.
        let is_complete =
            !listed.is_empty() && listed.iter().all(|file| file.is_absolute() && file.is_file());
        let mut places = arguments.response_files.clone();
        for folder in arguments.header_folders() {
            places.extend(listed.iter().flat_map(|file| hiding_places(file, &folder)));
        }
        Self { listed, places, trees: Vec::new(), is_complete }
    }

    fn add_named(&mut self, arguments: &Arguments, are_headers_listed: bool) {
        self.places.extend(arguments.paths().filter(|path| !path.is_dir()).cloned());
        self.places.extend(programs_in(&arguments.words.join("\n")));
        self.places.extend(installed_libraries(arguments));
        let trees = arguments
            .folders()
            .filter(|(_, kind)| !(are_headers_listed && *kind == FolderKind::Headers));
        self.trees.extend(trees.map(|(folder, kind)| Tree::new(folder, *kind)));
    }
}

/// The files of the system and of a language's toolchain, which are not the user's code.
pub struct InstalledFiles(Vec<PathBuf>);

impl InstalledFiles {
    /// A script that `PATH` does not lead to is the user's own wrapper.
    pub fn of(recipe: &Recipe) -> Self {
        let tools =
            recipe.tools().into_iter().filter(|tool| access::is_on_path(tool) || !is_text(tool));
        let folders = tools.flat_map(|tool| access::installation(&tool));
        // With `~/contest/bin` on `PATH`, `~/contest/lib` is still the user's.
        let is_apart =
            |path: &PathBuf| path.is_file() || !recipe.absolute.starts_with(folder_of(path));
        Self(folders.filter(is_apart).collect())
    }

    pub fn holds(&self, path: &Path) -> bool {
        is_system_file(path) || self.0.iter().any(|folder| path.starts_with(folder))
    }
}

/// Whether the command leaves no way to read files that are neither listed nor named.
fn can_be_known(recipe: &Recipe, arguments: &Arguments, listed: &[PathBuf]) -> bool {
    // Which version a shim starts is its own secret.
    if arguments.files().any(|file| shims::is_shim(file)) {
        return false;
    }
    let language = &recipe.language;
    let mut unlisted = texts(arguments).filter(|file| !listed.contains(file));
    let is_vouched_for = language.self_contained && !language.has_other_compiler;
    if language.compile.iter().any(|word| word.contains("{deps}")) {
        let tools = recipe.tools();
        // Each further source overwrites the list. A problem's sources are all at hand.
        !listed.is_empty()
            && unlisted.all(|file| is_vouched_for && tools.contains(file))
            && (recipe.is_packaged
                || recipe.sources.driver.is_some()
                || recipe.sources.further_sources.is_empty())
    } else {
        let is_wrapper = |file: &PathBuf| {
            !access::is_on_path(file) && file.extension() != recipe.absolute.extension()
        };
        is_vouched_for || (language.self_contained && !unlisted.any(is_wrapper))
    }
}

/// The named files that may lead to others: sources, scripts and thin archives. Those of the system
/// are taken to be a part of the compiler.
pub fn texts(arguments: &Arguments) -> impl Iterator<Item = &PathBuf> {
    arguments.files().filter(|file| is_text(file) && !is_system_file(file))
}

fn is_text(file: &Path) -> bool {
    let head = Blob::open(file).and_then(|file| file.read(0..1024)).unwrap_or_default();
    let has_mark = encoding_rs::Encoding::for_bom(&head).is_some();
    head.starts_with(b"!<thin>") || has_mark || !(head.starts_with(b"!<arch>") || head.contains(&0))
}

pub fn is_header(file: &Path) -> bool {
    let is_of_c = |extension: &[u8]| extension.starts_with(b"h") && extension != b"hs";
    file.extension().is_some_and(|extension| is_of_c(extension.as_encoded_bytes()))
}

/// The user's own precompiled headers that are older than their sources. GCC takes them unasked.
pub fn outdated_precompiled_headers(source: &Path) -> Vec<PathBuf> {
    let reached = |file: &Path| mentions::places(&[file.into()], &[], Quotes::Included);
    let outdated = |header: PathBuf| {
        let precompiled = header.with_added_extension("gch");
        let is_newer = |source: &PathBuf| has_changed_since(source, &precompiled);
        (precompiled.exists() && reached(&header).iter().any(is_newer)).then_some(precompiled)
    };
    reached(source).into_iter().filter(|file| is_header(file)).filter_map(outdated).collect()
}

pub fn modified(file: &Path) -> Option<SystemTime> {
    file.metadata().and_then(|data| data.modified()).ok()
}

/// A backup that is moved into place keeps its old time of modification, but gets a new stamp.
pub fn has_changed_since(source: &Path, product: &Path) -> bool {
    let stamps = exec::Stamp::of(source).zip(exec::Stamp::of(product));
    modified(source) > modified(product) || stamps.is_some_and(|(own, made)| own.is_after(made))
}

/// A header may have been included by any tail of its path. Where a folder of that tail is missing,
/// the folder stands for all that could be in it.
fn hiding_places(header: &Path, folder: &Path) -> Vec<PathBuf> {
    let parts: Vec<&OsStr> = header.iter().collect();
    let place = |start: usize| {
        let mut place = folder.to_owned();
        for part in &parts[start..] {
            if !place.is_dir() {
                break;
            }
            place.push(part);
        }
        place
    };
    let root = header.components().take_while(|part| !matches!(part, Component::Normal(_)));
    (root.count().max(1)..parts.len()).map(place).filter(|place| !place.is_dir()).collect()
}

/// The programs that the words of a command or a script may start.
fn programs_in(script: &str) -> impl Iterator<Item = PathBuf> {
    let words: BTreeSet<&str> = mentions::shell_words(script).collect();
    words
        .into_iter()
        .filter(|word| !word.contains(path::is_separator))
        .filter_map(exec::find_program)
}

/// Where the linker looks for each `-lNAME` without being told.
fn installed_libraries(arguments: &Arguments) -> Vec<PathBuf> {
    let previous = [""].into_iter().chain(arguments.words.iter().map(String::as_str));
    let names = previous.zip(&arguments.words).filter_map(|(previous, word)| {
        word.strip_prefix("-l").or((previous == "-l").then_some(word))
    });
    // Every C build links `m`, which changes only together with the system's headers.
    let names = names.filter(|name| !["", "m"].contains(name));
    let files = names.flat_map(|name| match name.strip_prefix(':') {
        Some(file) => vec![file.to_owned()],
        None => vec![format!("lib{name}.a"), format!("lib{name}.so")],
    });
    let target = format!("{}-linux-gnu", env::consts::ARCH);
    let places = |file: String| {
        let folders = exec::system_paths()
            .into_iter()
            .filter(|folder| folder.ends_with("lib") || folder.ends_with("lib64"));
        folders
            .flat_map(|folder| [folder.join(&file), folder.join(&target).join(&file)])
            .collect::<Vec<_>>()
    };
    files.flat_map(places).collect()
}
