//! The files that go into a program, as far as they can be known.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::recipe::Recipe;
use crate::exec::Blob;
use crate::load::folder_of;
use crate::model::Obstacle;
use crate::text;

const MOST_PLACES: usize = 2000;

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
        let code = start_of(&file);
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

/// Where the files that a source includes may lie, missing ones too. A compiler that fails lists
/// none of them.
pub fn wanted_by(source: &Path, include_paths: &[PathBuf]) -> BTreeSet<PathBuf> {
    let (mut places, mut read) = (BTreeSet::new(), BTreeSet::new());
    let mut unread = vec![source.to_owned()];
    while let Some(file) = unread.pop().filter(|_| places.len() < MOST_PLACES) {
        if !file.canonicalize().is_ok_and(|real| real.is_file() && read.insert(real)) {
            continue;
        }
        let code = start_of(&file);
        let lines = code.lines().filter(|line| line.contains("include") || line.contains("#[path"));
        for name in lines.filter_map(|line| line.split(['"', '<', '>']).nth(1)).take(MOST_PLACES) {
            let configured = include_paths.iter().map(PathBuf::as_path);
            let folders = [folder_of(&file), folder_of(source)].into_iter().chain(configured);
            unread.extend(folders.map(|it| it.join(name)).filter(|it| places.insert(it.clone())));
        }
    }
    places
}

fn start_of(file: &Path) -> String {
    let code = Blob::open(file).and_then(|it| it.read(0..1 << 20)).unwrap_or_default();
    String::from_utf8_lossy(&code).into()
}
