//! Finds the inputs in a folder, and the answer to each.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use walkdir::{DirEntry, WalkDir};

use super::naming::{self, Naming, Role};
use super::order;
use crate::exec::is_native_program;
use crate::model::{Answer, Case};
use crate::text;

const MOST_ENTRIES: usize = 1_000_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reach {
    Everything,
    /// The folder's own files, and folders such as `in/` and `out/`.
    Beside,
}

#[derive(Default)]
pub struct Found {
    pub cases: Vec<Case>,
    /// Each with the path that it is about.
    pub warnings: Vec<(PathBuf, String)>,
}

struct File {
    relative: PathBuf,
    naming: Naming,
}

pub fn find(folder: &Path, reach: Reach) -> Result<Found> {
    let mut found = Found::default();
    let mut groups = BTreeMap::<_, Vec<File>>::new();
    let mut answer_extension = "out";
    for relative in list(folder, reach, &mut found)? {
        let Some(naming) = naming::of(&relative) else { continue };
        // Compiled programs lie about as `a.out`, or with no extension.
        let may_be_program = relative.extension().is_none() || relative.ends_with("a.out");
        if !(may_be_program && is_native_program(&folder.join(&relative))) {
            if relative.extension().is_some_and(|extension| extension == "ans") {
                answer_extension = "ans";
            }
            let key = (naming.case.to_lowercase(), naming.style);
            groups.entry(key).or_default().push(File { relative, naming });
        }
    }
    let mut paths = Vec::new();
    for group in groups.values() {
        for (input, answer) in pair_up(group, folder, &mut found) {
            let vacancy = || {
                let [usual, other] = [answer_extension, "ans"]
                    .map(|it| within(folder, &naming::answer_beside(&input.relative, it)));
                Answer::Missing(if usual.exists() { other } else { usual })
            };
            found.cases.push(Case {
                extras: None,
                name: text::escape(&input.naming.case),
                input: within(folder, &input.relative),
                answer: answer.map_or_else(vacancy, |it| Answer::In(within(folder, &it.relative))),
            });
            paths.push(&input.relative);
        }
    }
    make_names_unique(&mut found.cases, &paths);
    found.cases.sort_by(|a, b| order::natural(&a.name, &b.name));
    Ok(found)
}

/// `folder/relative`, without a `./` in front.
pub fn within(folder: &Path, relative: &Path) -> PathBuf {
    if folder == Path::new(".") { relative.into() } else { folder.join(relative) }
}

/// All files but hidden ones. A link that leads nowhere counts: judging it will show the fault.
fn list(folder: &Path, reach: Reach, found: &mut Found) -> Result<Vec<PathBuf>> {
    folder.read_dir().with_context(|| folder.display().to_string())?;
    let mut entered = HashSet::new();
    let is_wanted = move |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        if entry.is_hidden() || name == "__MACOSX" {
            return false;
        }
        if !entry.file_type().is_dir() {
            return true;
        }
        // Links can lead to one folder by more ways than there is time to walk.
        let identity = || entry.path().metadata().map(|it| (it.dev(), it.ino())).ok();
        (reach == Reach::Everything || (entry.depth() == 1 && naming::is_role_word(&name)))
            && (!entry.path_is_symlink() || entered.insert(identity()))
    };
    let walk = WalkDir::new(folder).min_depth(1).follow_links(true).sort_by_file_name();
    let mut files = Vec::new();
    for (count, entry) in walk.into_iter().filter_entry(is_wanted).enumerate() {
        ensure!(count < MOST_ENTRIES, "{}: more than {MOST_ENTRIES} files", folder.display());
        match entry {
            Ok(entry) if entry.file_type().is_dir() => {}
            Ok(entry) => files.push(entry.relative_path().to_owned()),
            Err(error) => {
                match error.path().and_then(|path| Some((path, path.strip_prefix(folder).ok()?))) {
                    Some((path, _)) if error.loop_ancestor().is_some() => {
                        found.warnings.push((
                            path.into(),
                            "is a link to its own folder, and is skipped".into(),
                        ));
                    }
                    Some((path, relative)) if path.is_symlink() && !path.exists() => {
                        let is_hidden =
                            relative.iter().any(|it| it.as_encoded_bytes().starts_with(b"."));
                        files.extend((!is_hidden).then(|| relative.to_owned()));
                    }
                    _ => return Err(error).context("cannot list the tests"),
                }
            }
        }
    }
    Ok(files)
}

/// Pairs files whose names agree, letter case apart. Nearly always there is one of each role.
fn pair_up<'a>(
    group: &'a [File],
    folder: &Path,
    found: &mut Found,
) -> Vec<(&'a File, Option<&'a File>)> {
    let rank = |file: &File| match file.naming.role {
        Role::Answer { rank } => Some(rank),
        Role::Input | Role::Bare => None,
    };
    let mut answers: Vec<&File> = group.iter().filter(|file| rank(file).is_some()).collect();
    let mut inputs: Vec<&File> =
        group.iter().filter(|file| file.naming.role == Role::Input).collect();
    if inputs.is_empty() {
        let is_input = |file: &&File| !answers.is_empty() || file.naming.is_numbered();
        inputs.extend(group.iter().filter(|file| file.naming.role == Role::Bare).filter(is_input));
    }
    answers.sort_by_key(|answer| rank(answer));
    let mut pairs = Vec::new();
    for &input in &inputs {
        let fits = |answer: &&File| {
            inputs.len() == 1
                || (answer.naming.case == input.naming.case
                    && answer.naming.is_spelled_out == input.naming.is_spelled_out)
        };
        pairs.push((input, answers.iter().position(fits).map(|index| answers.remove(index))));
    }
    for spare in answers {
        let complaint = match pairs[..] {
            [(_, Some(used))] => format!("is ignored: the answer is {}", used.relative.display()),
            _ if spare.naming.case.starts_with("lib") => continue,
            _ => "looks like an answer, but has no input".into(),
        };
        found.warnings.push((within(folder, &spare.relative), complaint));
    }
    pairs
}

/// A case whose name is empty or taken goes by its input's path.
fn make_names_unique(cases: &mut [Case], paths: &[&PathBuf]) {
    let mut uses = HashMap::<String, usize>::new();
    for case in &*cases {
        *uses.entry(case.name.clone()).or_default() += 1;
    }
    for (case, path) in cases.iter_mut().zip(paths) {
        if case.name.is_empty() || uses[&case.name] > 1 {
            case.name = text::escape(path.as_os_str().as_encoded_bytes());
        }
    }
}
