//! Finds the files whose classes and functions a solution in Java, Kotlin or Go uses.
//!
//! A contest's folder holds other solutions, which may declare the same names or be unfinished. So a
//! helper is a file with no `main` that declares a name which is used, and not declared yet.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use super::outline::{self, Outline};
use crate::load::clean::read_text;
use crate::load::folder_of;
use crate::model::Size;

const LARGEST_HELPER: Size = Size::mib(1);
const MOST_FILES_IN_A_FOLDER: usize = 5000;
const MOST_HELPERS: usize = 500;

pub struct Helper {
    pub origin: PathBuf,
    pub text: String,
    /// A file that is left out, though it could serve as well, such as a backup.
    pub rival: Option<PathBuf>,
}

/// `text` is that of `source`, whose path is absolute.
pub fn of(source: &Path, text: &str, language: &str) -> Vec<Helper> {
    let Some(keywords) = outline::keywords_of(language) else { return Vec::new() };
    let mut all = Outline::of(text, keywords);
    let home = folder_of(source);
    let depth = all.package.split('.').count();
    let is_in_its_folder = !all.package.is_empty() && home.ends_with(all.package.replace('.', "/"));
    let root = home.ancestors().nth(depth).filter(|_| is_in_its_folder).unwrap_or(home);
    let has_packages = language != "go";

    let mut packages = BTreeSet::from([all.package.clone()]);
    let mut candidates = candidates_in(home, source, keywords);
    let mut helpers = Vec::new();
    while helpers.len() < MOST_HELPERS {
        for package in all.qualifiers.iter().filter(|_| has_packages) {
            let folder = root.join(package.replace('.', "/"));
            if packages.insert(package.clone()) && folder != home {
                candidates.extend(candidates_in(&folder, source, keywords));
            }
        }
        let is_missing = |name: &String| all.used.contains(name) && !all.declared.contains(name);
        let is_needed = |outline: &Outline| {
            packages.contains(&outline.package)
                && (outline.declared.iter().any(is_missing)
                    || !outline.extended.is_disjoint(&all.declared)
                    || (language == "go" && outline.declared.iter().eq(["init"])))
        };
        // `Dsu.java` comes before `Dsu copy.java`.
        let is_namesake = |file: &Path, outline: &Outline| {
            let stem = file.file_stem().unwrap_or_default().to_string_lossy().into_owned();
            is_missing(&stem) && outline.declared.contains(&stem)
        };
        let needed = candidates.iter().filter(|(_, (_, outline))| is_needed(outline));
        let best = needed.min_by_key(|(file, (_, outline))| {
            (!is_namesake(file, outline), file.file_stem().unwrap_or_default().len())
        });
        let best = best.map(|(file, _)| file.clone());
        let Some((origin, (text, outline))) = best.and_then(|file| candidates.remove_entry(&file))
        else {
            break;
        };
        let is_rival = |other: &Outline| {
            other.package == outline.package
                && other.declared.intersection(&outline.declared).any(is_missing)
        };
        let rival = candidates.iter().find(|(_, (_, other))| is_rival(other));
        // The file with the name of a class is no candidate if it has a `main` to try the class out.
        let named = outline.declared.iter().filter(|name| is_missing(name));
        let extension = source.extension().unwrap_or_default();
        let mut named = named.map(|name| origin.with_file_name(name).with_extension(extension));
        let rival = rival.map(|(file, _)| file.clone());
        let rival = rival
            .or_else(|| named.find(|file| file != source && file.is_file() && language == "java"));
        let rival = rival.filter(|_| !is_namesake(&origin, &outline));
        all.declared.extend(outline.declared);
        all.used.extend(outline.used);
        all.qualifiers.extend(outline.qualifiers);
        helpers.push(Helper { origin, text, rival });
    }
    helpers
}

fn candidates_in(
    folder: &Path,
    source: &Path,
    keywords: &[&str],
) -> BTreeMap<PathBuf, (String, Outline)> {
    let entries = folder.read_dir().into_iter().flatten().flatten();
    let files = entries.map(|entry| entry.path()).filter(|file| {
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        let is_passed_over = name.starts_with(['.', '_']) || name.ends_with("_test.go");
        file.extension() == source.extension() && file != source && !is_passed_over
    });
    let candidate = |file: PathBuf| {
        let text = read_text(&file, LARGEST_HELPER).ok().filter(|text| !outline::has_main(text))?;
        if text.lines().any(|line| ["//go:build ignore", "// +build ignore"].contains(&line.trim()))
        {
            return None;
        }
        let outline = Outline::of(&text, keywords);
        Some((file, (text, outline)))
    };
    files.take(MOST_FILES_IN_A_FOLDER).filter(|file| file.is_file()).filter_map(candidate).collect()
}
