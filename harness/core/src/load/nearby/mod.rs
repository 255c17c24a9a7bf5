//! The one place that decides which of the tests round a solution are its own, and where a new
//! case goes so that it joins them.

mod survey;

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::folders::{self, within};
use super::owner::{Owner, is_source};
use super::pairs::{self, Depth, Found};
use super::tool_files::{self, Near, Tool};
use super::{Workspace, archive, contest, manifest, package};
use crate::model::{Case, SaveLocation, Saver};
use crate::text;
use survey::Survey;

pub(super) const NEW_FOLDER: &str = "tests";
/// An old folder may hold hundreds of problems.
const MOST_OF_OTHERS: usize = 3;

pub struct Choice {
    pub owner: Owner,
    /// A package, an archive or another tool's file, whose cases come first.
    pub packed: Option<PathBuf>,
    /// The folders whose cases are used, the main one first.
    pub folders: Vec<Folder>,
    /// Those with cases that are not used, as a surer place has some.
    pub outranked: Vec<(PathBuf, Vec<Case>)>,
    /// Those that would be chosen from if they had cases. They may still have settings.
    pub empty_folders: Vec<PathBuf>,
    /// Tests that are not used, each with what to say of it.
    pub unused: Vec<String>,
    /// What to say of the folders that it shares with other problems.
    pub shared: Vec<String>,
    /// The places that are named for other sources, if this one may have been made from one.
    of_others: Vec<PathBuf>,
    /// Places of which none is surer than the others. If there are any, nothing is chosen.
    pub rivals: Vec<String>,
    pub save_location: SaveLocation,
}

pub struct Folder {
    pub path: PathBuf,
    pub found: Found,
    /// The problem's name that it bears.
    named_for: Option<String>,
    has_others: bool,
    /// How far above the solution it was found.
    level: usize,
}

/// How sure it is that a folder holds this solution's tests; the surest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    NamedForProblem,
    Usual,
    /// One `input.txt` with its `output.txt`, which is often only a scratch pad.
    LonePair,
    NoAnswers,
    /// Saved cases join the other tests, and never take their place.
    OnlySaved,
}

/// Looks in `home`, and above it if that is a `src` folder.
pub fn choose(home: &Path, solution: Option<&Path>) -> Result<Choice> {
    let mut owner = Owner::new(home, solution);
    let is_package = package::is_package(home);
    let mut survey = Survey::default();
    if is_package {
        survey.folders.extend(Folder::saved_in(within(home, NEW_FOLDER))?);
    } else {
        survey.add_all(home, &mut owner)?;
    }
    let Survey {
        mut folders,
        mut archives,
        packages,
        mut of_others,
        mut unused,
        empty_folders,
        shared,
        ..
    } = survey;
    if !packages.is_empty() {
        unused.extend(archives.iter().map(|archive| also_in(archive)));
        archives.clone_from(&packages);
    }
    // A second attempt takes the first's file, and loses none of its other tests by that.
    let Near { files: mut tool_files, has_own, others, misplaced, of_attempts, orphans } =
        Near::find(home, solution, &owner);
    unused.extend(
        orphans.into_iter().chain(misplaced.iter().chain(&of_attempts).map(|file| also_in(file))),
    );
    of_others.extend(others);
    let tool_file = tool_files.first().filter(|file| !is_package && Near::has_tests(file)).cloned();
    let tool = tool_file.as_deref().and_then(Tool::of);
    folders.sort_by_cached_key(|folder| (folder.rank(&owner), folder.level, folder.path.clone()));
    let best = folders.first().map(|folder| folder.rank(&owner));
    let is_main = |folder: &Folder| match folder.rank(&owner) {
        rank if Some(rank) != best || rank == Rank::OnlySaved => false,
        _ if has_own && tool == Some(Tool::Cph) => folder.named_for.is_some(),
        Rank::LonePair | Rank::NoAnswers if has_own && tool.is_some() => folder.named_for.is_some(),
        Rank::NamedForProblem | Rank::Usual => true,
        _ => archives.is_empty() || folder.path != home,
    };
    let (mut chosen, rest): (Vec<Folder>, Vec<Folder>) = folders.into_iter().partition(is_main);

    let adds_to = |archive: &Path, main: &Folder| {
        if archive.is_dir() {
            !packages.is_empty() || (main.path != home && archive.starts_with(&main.path))
        } else {
            archive::holds_other_tests(archive, &main.found.cases)
        }
    };
    let packed = match (&archives[..], chosen.first()) {
        _ if is_package => Some(home.to_owned()),
        _ if tool.is_some() => Some(tool_files.remove(0)),
        ([archive], main) if main.is_none_or(|main| adds_to(archive, main)) => archives.pop(),
        // Its limits and its checker count even while it has no tests.
        ([], main) if !tool_files.is_empty() && (main.is_none() || has_own) => {
            Some(tool_files.remove(0))
        }
        _ => None,
    };
    let rivals = match &chosen[..] {
        [] if packed.is_none() => archives.iter().map(|archive| shown(archive)).collect(),
        all if all.windows(2).all(|pair| pair[0].level != pair[1].level) => Vec::new(),
        all => all.iter().map(|folder| shown(&folder.path)).collect(),
    };
    tool_files.retain(|file| Near::has_tests(file));
    unused.extend(archives.iter().chain(&tool_files).map(|place| also_in(place)));
    let mut outranked = Vec::new();
    for mut folder in rest {
        let given: Vec<_> =
            folder.found.cases.extract_if(.., |it| Saver::of(&it.name).is_none()).collect();
        // `tests/coins/` is no news beside `tests/maze/`, if there is a source for it.
        let is_others = |case: &Case| {
            case.name.contains('/') && owner.is_claimed(case) && !owner.may_share_case(case)
        };
        if !given.iter().all(is_others) {
            unused.push(also_in(&folder.path));
            outranked.push((folder.path.clone(), given));
        }
        chosen.extend((!folder.found.cases.is_empty()).then_some(folder));
    }
    let save_location = save_location(home, &owner, &chosen, tool_file.as_deref());
    let has_named = |folder: &Folder| {
        folder.named_for.is_some() || folder.found.cases.iter().any(|case| owner.owns(case))
    };
    let has_named_place = tool.is_some() || !packages.is_empty() || chosen.iter().any(has_named);
    if has_named_place || owner.has_letter() {
        of_others.retain(|place| may_still_be_own(place, &owner, has_named_place));
    }
    Ok(Choice {
        owner,
        packed,
        folders: chosen,
        outranked,
        empty_folders,
        unused,
        shared,
        of_others,
        rivals,
        save_location,
    })
}

impl Choice {
    /// Wherever it has found tests that are or may be the solution's, the surest first.
    pub fn into_possible_places(self) -> impl Iterator<Item = PathBuf> {
        let cases = self.folders.into_iter().flat_map(|folder| folder.found.cases);
        let mut homes: Vec<PathBuf> =
            cases.map(|it| folders::folder_of(&it.input).into()).collect();
        homes.dedup();
        let others = self.of_others.into_iter().filter(|place| !has_own_solution(place));
        self.packed.into_iter().chain(homes).chain(others)
    }

    /// What to say of other sources' tests. Nothing tells that `submit.py` is a bundle of `a.py`.
    pub fn of_possible_sources(&self) -> Vec<String> {
        let has_tests = |place: &&PathBuf| match Tool::of(place) {
            Some(_) => Near::has_tests(place),
            None if place.is_file() || package::is_package(place) => true,
            None if has_own_solution(place) => false,
            None => pairs::find(place, Depth::Everything).is_ok_and(|it| !it.cases.is_empty()),
        };
        self.of_others.iter().filter(has_tests).take(MOST_OF_OTHERS).map(|it| also_in(it)).collect()
    }
}

/// For a place that seems to be another problem's, where the solution's problem is known.
fn may_still_be_own(place: &Path, owner: &Owner, has_named_place: bool) -> bool {
    let stem = archive::stem(place).unwrap_or_else(|| package::file_name(place)).to_lowercase();
    let is_of_problem = |(name, file): (String, PathBuf)| {
        ["src", manifest::FILE_NAME].contains(&&*name) || is_source(&file)
    };
    // Nothing but its letter makes `d/` another problem's.
    let is_unclaimed =
        || !owner.has_source_for(&stem) && !folders::entries(place).any(is_of_problem);
    Tool::of(place).is_none() && (owner.may_share(&stem) || (!has_named_place && is_unclaimed()))
}

fn has_own_solution(place: &Path) -> bool {
    place.join(manifest::FILE_NAME).exists() && contest::is_started(place)
}

fn save_location(
    home: &Path,
    owner: &Owner,
    chosen: &[Folder],
    tool_file: Option<&Path>,
) -> SaveLocation {
    let own = |folder| SaveLocation { folder, prefix: String::new() };
    let new = within(folders::homes(home).last().map_or(home, PathBuf::as_path), NEW_FOLDER);
    match (chosen.first(), tool_file.and_then(|file| Some((Tool::of(file)?, file)))) {
        (Some(main), _) if Workspace::keeps_problems_in(folders::folder_of(&main.path)) => {
            own(new.join(main.path.file_name().unwrap_or_default()))
        }
        (Some(main), _) if main.named_for.is_some() => own(main.path.clone()),
        // Any other folder would be a rival to the one that cargo-compete fills, or to the CPH file.
        (None, Some((Tool::CargoCompete, file))) => own(file.with_extension("")),
        (None, Some(_)) | (_, Some((Tool::Cph, _))) => own(new.join(owner.name())),
        (Some(main), _) => SaveLocation {
            folder: main.path.clone(),
            prefix: owner.prefix(&main.found.cases, main.has_others),
        },
        (None, None) => {
            let has_others =
                pairs::find(&new, Depth::Everything).is_ok_and(|found| !found.cases.is_empty());
            SaveLocation { prefix: owner.prefix(&[], has_others), folder: new }
        }
    }
}

pub fn shown(place: &Path) -> String {
    match place.to_string_lossy() {
        name if name == "." => "this folder".into(),
        name if place.is_dir() => format!("{name}/"),
        name => name.into(),
    }
}

fn also_in(place: &Path) -> String {
    format!("there are also tests in {}; --tests chooses them", shown(place))
}

/// What to say of other problems' cases that were taken out of a place.
pub fn others_warning(place: &Path, others: &[Case]) -> Option<String> {
    let (first, count) = (&others.first()?.name, text::count(others.len(), "case"));
    Some(format!("{} holds {count} named for other problems, such as {first}", shown(place)))
}

impl Folder {
    fn read(path: PathBuf, depth: Depth, named_for: Option<&String>) -> Result<Self> {
        let mut found = pairs::find(&path, depth)?;
        found.warnings.retain(|(file, _)| {
            !(folders::folder_of(file) == path && tool_files::is_kept_by_a_tool(file))
        });
        Ok(Self { path, found, named_for: named_for.cloned(), has_others: false, level: 0 })
    }

    /// Of a folder in a package, whose own loader reads all else.
    fn saved_in(path: PathBuf) -> Result<Option<Self>> {
        if !path.is_dir() {
            return Ok(None);
        }
        let mut folder = Self::read(path, Depth::Beside, None)?;
        folder.found.cases.retain(|case| Saver::of(&case.name).is_some());
        folder.found.warnings.clear();
        Ok((!folder.found.cases.is_empty()).then_some(folder))
    }

    fn rank(&self, owner: &Owner) -> Rank {
        let cases = &self.found.cases;
        if cases.iter().all(|case| Saver::of(&case.name).is_some()) {
            Rank::OnlySaved
        } else if cases.iter().all(|case| case.answer.file().is_none()) {
            Rank::NoAnswers
        } else if matches!(&cases[..], [case] if case.input.ends_with(&case.name)) {
            Rank::LonePair
        } else if self.named_for.as_deref() == Some(owner.name()) {
            Rank::NamedForProblem
        } else {
            Rank::Usual
        }
    }
}
