//! The sources of one folder, by the problem that each is for.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::attempts;
use crate::load::owner::Owner;
use crate::load::{folder_of, nearby, test_files};

/// Each source's tests are looked for, so a flat folder costs the square of this.
const MOST_SOURCES: usize = 1000;

pub struct Group {
    pub sources: Vec<PathBuf>,
    pub tests: Vec<PathBuf>,
}

/// A source that looks like a tool or a module is a solution too, if it has tests of its own.
pub fn in_folder(folder: &Path) -> Result<BTreeMap<String, Group>> {
    let mut others = attempts::sources_in(folder);
    let shown = nearby::shown(folder);
    ensure!(others.len() <= MOST_SOURCES, "{shown} has over {MOST_SOURCES} sources; name one");
    let owner = |file: &Path| Owner::new(folder_of(file), Some(file));
    let mut groups = BTreeMap::new();
    for file in attempts::among(others.clone()) {
        others.retain(|other| *other != file);
        let new = || Group { sources: Vec::new(), tests: test_files(&file) };
        groups.entry(owner(&file).name().to_owned()).or_insert_with(new).sources.push(file.clone());
    }
    let taken: BTreeSet<PathBuf> = groups.values().flat_map(|group| group.tests.clone()).collect();
    for file in others.into_iter().filter(|_| !taken.is_empty()) {
        let (owner, tests) = (owner(&file), test_files(&file));
        // One that names no problem, such as `brute.py`, is given everybody's tests.
        if owner.is_own_name(owner.name())
            && !tests.is_empty()
            && tests.iter().all(|test| !taken.contains(test))
        {
            groups.entry(owner.name().to_owned()).or_insert(Group { sources: vec![file], tests });
        }
    }
    Ok(groups)
}
