//! What a folder holds when no solution is named: one problem, or a contest of several.

mod attempts;
mod groups;
mod passed_over;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{self, Path, PathBuf};

use anyhow::{Result, bail, ensure};

use super::folders::{self, entries, with_slashes};
use super::{Workspace, manifest, naming, nearby, order, package, test_files, workspace};
use crate::model::{Layer, Sink};
use crate::text::count;
pub use attempts::in_folder as attempts_in;
use cpjudge_exec::RealPath;
use groups::Group;
pub use passed_over::warn_of_own_attempt;

const MOST_LISTED: usize = 12;

/// One problem of a folder.
pub struct Member {
    pub name: String,
    /// Its own folder, or else its first source.
    pub place: PathBuf,
    /// The sources that may be its solution, without untouched templates if there are others.
    attempts: Vec<PathBuf>,
}

#[derive(Default)]
pub struct Contents {
    /// In natural order.
    pub members: Vec<Member>,
    /// Whether the folder itself is no problem's, even if it has only one member.
    pub is_contest: bool,
    /// Sources that may be solutions, but are no member's.
    pub left_out: Vec<PathBuf>,
}

impl Member {
    fn new(name: String, place: PathBuf, mut attempts: Vec<PathBuf>) -> Self {
        if attempts.len() > 1 {
            attempts::keep_if_any(&mut attempts, |file| !attempts::is_unstarted(file));
        }
        Self { name, place, attempts }
    }

    pub fn is_started(&self) -> bool {
        !self.attempts.iter().all(|file| attempts::is_unstarted(file))
    }

    pub fn solution(&self) -> Result<&Path> {
        match &self.attempts[..] {
            [only] => Ok(only),
            [] => bail!(no_solution(&self.place)),
            several => {
                let names = several.iter().map(|file| file.display().to_string());
                bail!("the solution could be {}; name one", listed(names))
            }
        }
    }
}

impl Contents {
    pub fn of(folder: &Path) -> Result<Self> {
        let mut contents = Self::of_sources(folder)?;
        let judged = contents.members.iter().flat_map(|member| &member.attempts);
        let known: BTreeSet<_> = judged.chain(&contents.left_out).cloned().collect();
        let others =
            attempts::in_unknown_languages(folder).chain(attempts::declared_elsewhere(folder));
        let others = others.chain(passed_over::with_tests_above(folder, &contents.members));
        contents.left_out.extend(&others.collect::<BTreeSet<_>>() - &known);
        Ok(contents)
    }

    fn of_sources(folder: &Path) -> Result<Self> {
        let groups = groups::in_folder(folder)?;
        let tested = groups.values().map(|group| &group.tests).filter(|tests| !tests.is_empty());
        let distinct = tested.collect::<BTreeSet<_>>().len();
        let mut contest = Self::of_subfolders(folder, &groups);
        // Beside a solution, a folder with no source may only hold more of its tests.
        let counts = |member: &&Member| groups.is_empty() || !member.attempts.is_empty();
        let inner: Vec<&Member> = contest.members.iter().filter(counts).collect();
        let names = groups.keys().chain(inner.iter().map(|member| &member.name));
        let is_contest = distinct > 1
            || (distinct == 0 && !inner.is_empty())
            || names.filter(|name| is_label(name)).count() > 1;
        if !is_contest {
            let name = with_slashes(folder.components().as_path());
            let sources: Vec<_> = groups.into_values().flat_map(|group| group.sources).collect();
            let whole = (!sources.is_empty()).then(|| Member::new(name, folder.into(), sources));
            let left_out = inner.iter().flat_map(|member| member.attempts.clone()).collect();
            return Ok(Self { members: whole.into_iter().collect(), is_contest, left_out });
        }
        for (name, Group { mut sources, tests }) in groups {
            let same = contest.members.extract_if(.., |member| member.name.to_lowercase() == name);
            sources.extend(same.flat_map(|member| member.attempts));
            contest.add(Member::new(name, sources[0].clone(), sources), !tests.is_empty());
        }
        contest.left_out.extend(contest.members.iter().flat_map(Member::namesakes));
        contest.members.sort_by(|a, b| order::natural(&a.name, &b.name));
        Ok(contest)
    }

    /// Beside `a.cpp`, a folder `a` with no source only holds its tests.
    fn of_subfolders(folder: &Path, groups: &BTreeMap<String, Group>) -> Self {
        let mut contest = Self { is_contest: true, ..Self::default() };
        for (name, place) in entries(folder).filter(|(_, place)| place.is_dir()) {
            if name.starts_with('.') || name == "src" {
                continue;
            }
            let mut sources = attempts::in_folder(&place);
            let has_settings = place.join(manifest::FILE_NAME).exists();
            let holds_tests = folders::is_usual(&place)
                || naming::is_role_word(&name)
                || groups.keys().any(|own| folders::is_named_for(&name, own));
            if sources.is_empty() && (holds_tests || name == "target") {
                continue;
            }
            let is_problem = has_settings
                || nearby::choose(&place, sources.first().map(PathBuf::as_path))
                    .map_or(true, |choice| choice.packed.is_some() || !choice.folders.is_empty());
            // A problem may be called Data, but a folder of tests may hold a script.
            let is_main =
                |file: &PathBuf| file.file_stem().is_some_and(|it| it.eq_ignore_ascii_case("main"));
            let is_plain =
                !folders::is_usual(&place) || has_settings || sources.iter().any(is_main);
            if sources.is_empty() && !package::is_package(&place) {
                sources = attempts::below(&place);
            }
            let name = place.file_name().unwrap_or_default().to_string_lossy().into_owned();
            let member = Member::new(name, place, sources);
            if is_problem && !member.is_started() {
                contest.left_out.extend(member.other_sources());
            }
            contest.left_out.extend(member.nested_solutions());
            contest.add(member, is_problem && is_plain);
        }
        contest
    }

    fn add(&mut self, member: Member, has_tests: bool) {
        if has_tests || is_label(&member.name) {
            self.members.push(member);
        } else {
            self.left_out.extend(member.attempts);
        }
    }

    pub fn warn_of_left_out(&self, sink: &mut dyn Sink) {
        if let Some(first) = self.left_out.first() {
            let (sources, first) = (count(self.left_out.len(), "source"), first.display());
            sink.warn(&format!("leaving out {sources}, such as {first}; name one to judge it"));
        }
    }

    /// Fails if `folder`, whose contents these are, has no source to judge.
    pub fn nonempty(self, folder: &Path) -> Result<Self> {
        ensure!(self.members.iter().any(|member| !member.attempts.is_empty()), no_solution(folder));
        Ok(self)
    }
}

/// Whether a folder has a solution that is no longer as its template made it.
pub(super) fn is_started(folder: &Path) -> bool {
    attempts::in_folder(folder).iter().any(|file| !attempts::is_unstarted(file))
}

/// `c` stands for `C`, `c-tickets`, `1343C` and `abc300_c`, and `maze` for `1-maze`.
fn answers_to(name: &str, short: &str) -> bool {
    let name = name.to_lowercase();
    let is_mark = |letter: char| !letter.is_alphanumeric();
    let is_start = name.strip_prefix(short).is_some_and(|rest| rest.starts_with(is_mark));
    let before = name.strip_suffix(short).filter(|_| short.starts_with(char::is_alphabetic));
    is_start || before.is_some_and(|it| it.trim_end_matches(is_mark).ends_with(char::is_numeric))
}

fn at_most_one(mut members: Vec<Member>) -> Result<Option<Member>> {
    ensure!(
        members.len() < 2,
        "the problem could be {}; name one",
        listed(members.into_iter().map(|member| member.name))
    );
    Ok(members.pop())
}

/// The problem that a short name means, in the current folder or beside it.
pub fn member_named(name: &Path) -> Result<Option<Member>> {
    let short = name.to_string_lossy().to_lowercase();
    let is_taken = || Workspace::find().is_some_and(|workspace| workspace.has_problem(&short));
    let is_file = name.exists() && !name.is_dir();
    if is_file || short.contains('.') || short.contains(path::is_separator) || is_taken() {
        return Ok(None);
    }
    let is_named =
        |file: &&PathBuf| file.file_stem().is_some_and(|it| it.eq_ignore_ascii_case(name));
    if name.is_dir() {
        let beside = attempts::sources_in(Path::new("."));
        let named: Vec<PathBuf> = beside.iter().filter(is_named).cloned().collect();
        let is_theirs = !named.is_empty();
        let all = || [named, attempts::in_folder(name)].concat();
        return Ok(is_theirs.then(|| Member::new(short, name.into(), all())));
    }
    let here = Contents::of(Path::new("."))?;
    let members = if here.is_contest {
        here.members
    } else if let [only] = &here.members[..] {
        let named: Vec<PathBuf> = only.attempts.iter().filter(is_named).cloned().collect();
        if let Some(first) = named.first() {
            return Ok(Some(Member::new(short, first.clone(), named)));
        }
        Contents::of_subfolders(Path::new(".."), &BTreeMap::new()).members
    } else {
        Vec::new()
    };
    let (mut exact, others): (Vec<_>, Vec<_>) =
        members.into_iter().partition(|member| member.name.to_lowercase() == short);
    if exact.is_empty() {
        exact.extend(others.into_iter().filter(|member| answers_to(&member.name, &short)));
    }
    at_most_one(exact)
}

/// The one solution that a file's name, a short name or a folder means. With no name, the folder is
/// the current one.
pub fn solution(name: Option<&Path>, sink: &mut dyn Sink) -> Result<PathBuf> {
    solution_besides(name, &Layer::default(), sink)
}

/// Like [`solution`], but not a program that the `flags` name.
pub fn solution_besides(
    name: Option<&Path>,
    flags: &Layer,
    sink: &mut dyn Sink,
) -> Result<PathBuf> {
    let name = name.unwrap_or(Path::new("."));
    let mut member = member_named(name)?;
    if member.is_none() && name.is_dir() {
        let contents = Contents::of(name)?.nonempty(name)?;
        contents.warn_of_left_out(sink);
        member = at_most_one(contents.members)?;
    }
    let Some(mut member) = member else { return Ok(name.into()) };
    let judges = || flags.checker.iter().chain(&flags.interactor).chain(&flags.grader);
    let is_free = |file: &Path| judges().all(|it| it.real_path().ok() != file.real_path().ok());
    attempts::keep_if_any(&mut member.attempts, is_free);
    let file = member.solution()?;
    sink.note(&format!("the solution is {}", file.display()));
    Ok(file.into())
}

/// The folder or the source that a short name means. Any other name stays as it is.
pub fn place(name: &Path) -> Result<PathBuf> {
    match member_named(name)? {
        Some(member) if member.place.is_dir() => Ok(member.place),
        Some(member) => member.solution().map(Into::into),
        None => Ok(name.into()),
    }
}

/// Whether a command with no name is about the workspace. A practice folder may lie inside one.
pub fn is_workspace_meant() -> bool {
    let Some(root) = Workspace::find().and_then(|workspace| workspace.absolute_root().ok()) else {
        return false;
    };
    let here = Path::new(".").real_path().unwrap_or_default();
    let has_tests = |member: &Member| member.attempts.iter().any(|it| !test_files(it).is_empty());
    here == root
        || workspace::TREES.iter().any(|own| here.starts_with(root.join(own)))
        || Contents::of(Path::new(".")).map_or(true, |it| !it.members.iter().any(has_tests))
}

/// `c` and `C2` name a contest's problem, even one that has no tests yet.
fn is_label(name: &str) -> bool {
    let letter = name.trim_end_matches(|digit: char| digit.is_ascii_digit());
    letter.len() == 1 && letter.starts_with(char::is_alphabetic) && name.len() <= 2
}

fn no_solution(folder: &Path) -> String {
    format!(
        "found no solution in {}; say what to judge, with --solution FILE",
        nearby::shown(folder)
    )
}

fn listed(names: impl ExactSizeIterator<Item = String>) -> String {
    let more = names.len().checked_sub(MOST_LISTED).filter(|more| *more > 0);
    let more = more.map(|more| format!("{more} more"));
    names.take(MOST_LISTED).chain(more).collect::<Vec<_>>().join(" or ")
}
