//! The files that go into a program, as far as they can be known.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::recipe::Recipe;
use crate::exec::Blob;
use crate::model::Obstacle;
use crate::text;

/// The source, and the modules beside it that it may import: a runtime lists them nowhere.
pub fn with_modules(recipe: &Recipe) -> BTreeSet<PathBuf> {
    let mut found = BTreeSet::from([recipe.absolute.clone()]);
    if !recipe.language.self_contained || recipe.copy_name.is_some() {
        return found;
    }
    let beside = recipe.folder().read_dir().into_iter().flatten().flatten().map(|it| it.path());
    let beside: Vec<PathBuf> =
        beside.filter(|it| it.extension() == recipe.absolute.extension()).collect();
    let mut unread = vec![recipe.absolute.clone()];
    while let Some(file) = unread.pop() {
        let code = Blob::open(&file).and_then(|it| it.read(0..1 << 20)).unwrap_or_default();
        let code = String::from_utf8_lossy(&code);
        let imports =
            code.lines().filter(|line| line.contains("import") || line.contains("require"));
        let words: BTreeSet<&str> = imports
            .flat_map(|line| line.split(|c: char| !c.is_alphanumeric() && c != '_'))
            .collect();
        let is_named = |it: &&PathBuf| {
            it.file_stem().and_then(|stem| stem.to_str()).is_some_and(|stem| words.contains(stem))
        };
        unread.extend(
            beside.iter().filter(is_named).filter(|it| found.insert((*it).clone())).cloned(),
        );
    }
    found
}

/// The files that a failed compiler complained of.
pub fn named_in(obstacle: &Obstacle) -> Vec<PathBuf> {
    let log = text::plain(obstacle.log.joined());
    let paths = log.lines().filter_map(|line| line[line.find('/')?..].split(':').next());
    paths.map(Path::new).filter(|path| path.is_file()).map(Into::into).collect()
}
