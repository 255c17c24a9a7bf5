//! Finds the inputs in a folder, and the answer to each.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use walkdir::{DirEntry, WalkDir};

use super::folders::{folder_of, within};
use super::naming::{self, Naming, Role, RoleWord, Style};
use super::{archive, lookalikes, order};
use crate::model::{Answer, Case};
use crate::text;
use cpjudge_exec::is_native_program;

const MOST_ENTRIES: usize = 1_000_000;
pub const NO_ROLE: &str = "is not used: its name is not that of an input or an answer";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Depth {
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

/// The files of one case. Bytes that are not UTF-8 tell two names apart too.
type Groups = BTreeMap<(String, Style, Vec<u8>), Vec<File>>;

pub fn find(folder: &Path, depth: Depth) -> Result<Found> {
    let found = find_inside(folder, depth)?;
    if !found.cases.is_empty() || !is_twin_folder(folder) {
        return Ok(found);
    }
    // In `in/0000.txt`, only the folder's own name tells the role.
    let mut twins = find_inside(folder_of(folder), Depth::Beside).unwrap_or_default();
    twins.cases.retain(|case| folder_of(&case.input).file_name() == folder.file_name());
    Ok(if twins.cases.is_empty() { found } else { Found { warnings: Vec::new(), ..twins } })
}

/// Whether it is named like `in` or `out`.
pub fn is_twin_folder(folder: &Path) -> bool {
    folder.file_name().is_some_and(|name| naming::is_role_word(&name.to_string_lossy()))
}

fn find_inside(folder: &Path, depth: Depth) -> Result<Found> {
    let mut found = Found::default();
    let (mut files, mut unused) = (Vec::new(), Vec::new());
    for relative in list(folder, depth, &mut found)? {
        // Compiled programs lie about as `a.out`, or with no extension.
        let may_be_program = relative.extension().is_none() || relative.ends_with("a.out");
        match naming::of(&relative) {
            Some(_) if may_be_program && is_native_program(&folder.join(&relative)) => {}
            Some(Naming { role: Role::Bare, .. })
                if depth == Depth::Everything && !folder.join(&relative).exists() =>
            {
                found.warnings.push((within(folder, &relative), "is a link to nothing".into()));
                files.extend(naming::of(&relative).map(|naming| File { relative, naming }));
            }
            Some(naming) => files.push(File { relative, naming }),
            None => unused.push(relative),
        }
    }
    let has_ans = files
        .iter()
        .any(|file| file.relative.extension().is_some_and(|extension| extension == "ans"));
    let answer_extension = if has_ans { "ans" } else { "out" };
    let groups = group(files);
    let mut paths = Vec::new();
    for group in groups.values() {
        let pairs = pair_up(group, folder, &mut found);
        let bare = group.iter().filter(|file| file.naming.role == Role::Bare && pairs.is_empty());
        unused.extend(bare.map(|file| file.relative.clone()));
        for (input, answer) in pairs {
            let vacancy = || {
                let [usual, other] = [answer_extension, "ans"].map(|extension| {
                    within(folder, naming::answer_beside(&input.relative, extension))
                });
                Answer::Missing(if usual.exists() { other } else { usual })
            };
            found.cases.push(Case {
                case_settings: std::sync::Arc::default(),
                generation: None,
                name: text::escape(&input.naming.case),
                input: within(folder, &input.relative),
                answer: answer
                    .map_or_else(vacancy, |answer| Answer::In(within(folder, &answer.relative))),
            });
            paths.push(&input.relative);
        }
    }
    let is_among_tests = depth == Depth::Everything;
    let (named, unnamed): (Vec<_>, Vec<_>) = unused.into_iter().partition(|file| {
        naming::looks_like_test(file, is_among_tests)
            || (is_among_tests && archive::stem(file).is_some())
    });
    let lookalikes = lookalikes::among(&unnamed, &paths, folder);
    let unused = named.iter().map(PathBuf::as_path).chain(lookalikes);
    found.warnings.extend(unused.map(|file| (within(folder, file), NO_ROLE.into())));
    make_names_unique(&mut found.cases, &paths);
    found.cases.sort_by(|a, b| order::natural(&a.name, &b.name));
    Ok(found)
}

/// Whether a file, which need not exist, would be an input or the answer to one.
pub fn is_of_a_case(file: &Path) -> bool {
    let folder = folder_of(file);
    let root = if is_twin_folder(folder) { folder_of(folder) } else { folder };
    let relative = file.strip_prefix(root).unwrap_or(file);
    let Some(own) = naming::of(relative) else { return false };
    let is_partner = |other: Naming| {
        (&other.key, other.style) == (&own.key, own.style) && other.is_answer() != own.is_answer()
    };
    let files = list(root, Depth::Beside, &mut Found::default()).unwrap_or_default();
    (own.role == Role::Input && file.exists())
        || files.iter().filter_map(|file| naming::of(file)).any(is_partner)
}

/// Of several words that could tell a file's role, the last does, unless only the first gives it a
/// partner.
fn group(files: Vec<File>) -> Groups {
    let by_key = |files: Vec<File>| {
        let mut groups = Groups::new();
        for file in files {
            let chunks = file.relative.as_os_str().as_encoded_bytes().utf8_chunks();
            let odd_bytes = chunks.flat_map(|chunk| chunk.invalid()).copied().collect();
            let key = (file.naming.key.clone(), file.naming.style, odd_bytes);
            groups.entry(key).or_default().push(file);
        }
        groups
    };
    let is_pair = |files: &[File]| {
        files.iter().any(|file| file.naming.is_answer())
            && !files.iter().all(|file| file.naming.is_answer())
    };
    let (mut paired, mut single) = (Vec::new(), Vec::new());
    for files in by_key(files).into_values() {
        (if is_pair(&files) { &mut paired } else { &mut single }).extend(files);
    }
    let read = |which| {
        move |File { relative, .. }| {
            Some(File { naming: naming::read(&relative, which)?, relative })
        }
    };
    for files in
        by_key(single.into_iter().filter_map(read(RoleWord::FirstWord)).collect()).into_values()
    {
        let which = if is_pair(&files) { RoleWord::FirstWord } else { RoleWord::LastWord };
        paired.extend(files.into_iter().filter_map(read(which)));
    }
    by_key(paired)
}

/// All files but hidden ones. A link that leads nowhere counts: judging it will show the fault.
fn list(folder: &Path, depth: Depth, found: &mut Found) -> Result<Vec<PathBuf>> {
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
        let identity = || cpjudge_exec::file_id(entry.path()).ok();
        (depth == Depth::Everything || (entry.depth() == 1 && naming::is_role_word(&name)))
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
                            relative.iter().any(|part| part.as_encoded_bytes().starts_with(b"."));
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
    let mut pairs: Vec<(&File, Option<&File>)> = inputs.iter().map(|&file| (file, None)).collect();
    let is_twin = |input: &File, answer: &File| {
        input.naming.style == Style::Folder
            && input.relative.file_name() == answer.relative.file_name()
    };
    let is_alike = |File { naming: input, .. }: &File, File { naming: answer, .. }: &File| {
        inputs.len() == 1
            || (answer.case == input.case && answer.is_spelled_out == input.is_spelled_out)
    };
    for (input, partner) in pairs.iter_mut().filter(|_| inputs.len() > 1) {
        *partner =
            answers.iter().position(|answer| is_twin(input, answer)).map(|at| answers.remove(at));
    }
    for (input, partner) in pairs.iter_mut().filter(|pair| pair.1.is_none()) {
        *partner =
            answers.iter().position(|answer| is_alike(input, answer)).map(|at| answers.remove(at));
    }
    for spare in answers {
        let complaint = match pairs[..] {
            [(_, Some(used))] => format!("is ignored: the answer is {}", used.relative.display()),
            _ if is_library(&spare.relative) => continue,
            _ => "looks like an answer, but has no input".into(),
        };
        found.warnings.push((within(folder, &spare.relative), complaint));
    }
    pairs
}

fn is_library(file: &Path) -> bool {
    let name = file.file_name().unwrap_or_default().as_encoded_bytes();
    name.starts_with(b"lib") && name.ends_with(b".a")
}

/// A case whose name is empty, taken or not UTF-8 goes by its input's path.
fn make_names_unique(cases: &mut [Case], paths: &[&PathBuf]) {
    let mut uses = HashMap::<String, usize>::new();
    for case in &*cases {
        *uses.entry(case.name.clone()).or_default() += 1;
    }
    for (case, path) in cases.iter_mut().zip(paths) {
        if case.name.is_empty() || path.to_str().is_none() || uses[&case.name] > 1 {
            case.name = text::escape(path.as_os_str().as_encoded_bytes());
        }
    }
}
