//! The one place that decides which of the tests round a solution are its own, and where a new
//! case goes so that it joins them.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::folders::{self, entries, within};
use super::owner::Owner;
use super::pairs::{self, Depth, Found};
use super::tool_files::{self, Near, Tool};
use super::{Workspace, archive, naming, package, strays};
use crate::model::{Case, SaveLocation, Saver};
use crate::text;
use cpjudge_exec::RealPath;

pub(super) const NEW_FOLDER: &str = "tests";
/// An old folder may hold hundreds of problems.
const MOST_OF_OTHERS: usize = 3;

pub struct Choice {
    pub owner: Owner,
    /// A package, an archive or another tool's file, whose cases come first.
    pub packed: Option<PathBuf>,
    /// The folders whose cases are used, the main one first.
    pub folders: Vec<Folder>,
    /// Those that would be chosen from if they had cases. They may still have settings.
    pub empty_folders: Vec<PathBuf>,
    /// Tests that are not used, each with what to say of it.
    pub unused: Vec<String>,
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

/// What lies in the folders that were searched.
#[derive(Default)]
struct Survey {
    /// The folders near the solution in which no test was found.
    passed_over: Vec<PathBuf>,
    folders: Vec<Folder>,
    empty_folders: Vec<PathBuf>,
    /// With the packages that may be another problem's.
    archives: Vec<PathBuf>,
    /// Those that hold the solution, or are named for its problem.
    packages: Vec<PathBuf>,
    of_others: Vec<PathBuf>,
    unused: Vec<String>,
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
        ..
    } = survey;
    if !packages.is_empty() {
        unused.extend(archives.iter().map(|archive| also_in(archive)));
        archives.clone_from(&packages);
    }
    // A second attempt takes the first's file, and loses none of its other tests by that.
    let Near { files: mut tool_files, has_own, others, orphans } =
        Near::find(home, solution, owner.names());
    unused.extend(orphans);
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
        ([], None) if !tool_files.is_empty() => Some(tool_files.remove(0)),
        _ => None,
    };
    let rivals = match &chosen[..] {
        [] if packed.is_none() => archives.iter().map(|archive| shown(archive)).collect(),
        all if all.windows(2).all(|pair| pair[0].level != pair[1].level) => Vec::new(),
        all => all.iter().map(|folder| shown(&folder.path)).collect(),
    };
    tool_files.retain(|file| Near::has_tests(file));
    unused.extend(archives.iter().chain(&tool_files).map(|place| also_in(place)));
    for mut folder in rest {
        let all = folder.found.cases.len();
        folder.found.cases.retain(|case| Saver::of(&case.name).is_some());
        unused.extend((folder.found.cases.len() < all).then(|| also_in(&folder.path)));
        chosen.extend((!folder.found.cases.is_empty()).then_some(folder));
    }
    let save_location = save_location(home, &owner, &chosen, tool_file.as_deref());
    let has_named = |folder: &Folder| {
        folder.named_for.is_some() || folder.found.cases.iter().any(|case| owner.owns(case))
    };
    if owner.has_letter() || tool.is_some() || !packages.is_empty() || chosen.iter().any(has_named)
    {
        of_others.clear();
    }
    Ok(Choice {
        owner,
        packed,
        folders: chosen,
        empty_folders,
        unused,
        of_others,
        rivals,
        save_location,
    })
}

impl Choice {
    /// What to say of other sources' tests. Nothing tells that `submit.py` is a bundle of `a.py`.
    pub fn of_possible_sources(&self) -> Vec<String> {
        let has_tests = |place: &&PathBuf| match Tool::of(place) {
            Some(_) => Near::has_tests(place),
            None if place.is_file() || package::is_package(place) => true,
            None => pairs::find(place, Depth::Everything).is_ok_and(|it| !it.cases.is_empty()),
        };
        self.of_others.iter().filter(has_tests).take(MOST_OF_OTHERS).map(|it| also_in(it)).collect()
    }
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

impl Survey {
    fn add_package(&mut self, root: PathBuf, is_sure: bool, all: &mut Vec<Folder>) -> Result<()> {
        all.extend(Folder::saved_in(within(&root, NEW_FOLDER))?);
        all.extend(Folder::saved_in(root.clone())?);
        (if is_sure { &mut self.packages } else { &mut self.archives }).push(root);
        Ok(())
    }

    fn add_all(&mut self, home: &Path, owner: &mut Owner) -> Result<()> {
        let mut folders = Vec::new();
        for (level, searched) in folders::homes(home).into_iter().enumerate() {
            let known = folders.len();
            if package::is_package(&searched) {
                self.add_package(searched, true, &mut folders)?;
            } else {
                self.add_inside(&searched, owner, &mut folders)?;
                folders.push(Folder::read(searched, Depth::Beside, None)?);
            }
            folders[known..].iter_mut().for_each(|folder| folder.level = level);
        }
        self.unused.extend(strays::beside(home, owner).iter().map(|folder| also_in(folder)));
        let has_place = |name: &str| {
            let is_its = |folder: &Folder| folder.named_for.as_deref() == Some(name);
            folders.iter().any(|folder| is_its(folder) && !folder.found.cases.is_empty())
        };
        let shared = folders.iter().filter(|folder| folder.named_for.is_none());
        owner.settle(has_place, &shared.flat_map(|folder| &folder.found.cases).collect::<Vec<_>>());
        for mut folder in folders {
            if folder.named_for.is_none() {
                let others = owner.take_others(&mut folder.found.cases);
                folder.has_others = !others.is_empty();
                // A folder for each problem is plain to see.
                let is_flat = |case: &Case| !case.name.contains('/');
                let is_told = others.iter().any(is_flat) || !has_own_folder(&self.folders, &folder);
                self.unused.extend(others_warning(&folder.path, &others).filter(|_| is_told));
            }
            if folder.found.cases.is_empty() {
                let describe =
                    |(path, remark): (PathBuf, String)| format!("{} {remark}", path.display());
                self.unused.extend(folder.found.warnings.into_iter().map(describe));
                self.empty_folders.push(folder.path);
            } else {
                self.folders.push(folder);
            }
        }
        let cases: Vec<_> = self.folders.iter().flat_map(|folder| &folder.found.cases).collect();
        self.unused.extend(strays::rival_answers(&self.passed_over, &cases).into_iter().map(
            |place| {
                format!(
                    "{} is not used, but its files have the names of cases; are they the answers?",
                    shown(place)
                )
            },
        ));
        Ok(())
    }

    fn add_inside(&mut self, searched: &Path, owner: &Owner, all: &mut Vec<Folder>) -> Result<()> {
        let mut places: Vec<_> = entries(searched).collect();
        places.sort();
        for (name, place) in places {
            let packed_name = archive::stem(Path::new(&name));
            let stem = packed_name.as_ref().unwrap_or(&name);
            let (problem, is_usual) = (owner.problem_of(stem), folders::is_usual(Path::new(stem)));
            if packed_name.is_some() && (is_usual || problem.is_some()) {
                self.archives.push(place);
            } else if strays::may_be_packed_tests(&name) {
                let remark = format!("{} may hold more tests; it is not used", place.display());
                self.unused.push(remark);
            } else if packed_name.is_some() && owner.is_others_place(stem) {
                self.of_others.push(place);
            } else if packed_name.is_some() {
                let is_told = archive::holds_other_tests(&place, &[]);
                self.unused.extend(is_told.then(|| also_in(&place)));
            } else if name.starts_with('.') || naming::is_role_word(&name) || !place.is_dir() {
            } else if (problem.is_some() || is_usual) && package::is_package(&place) {
                self.add_package(place, problem.is_some(), all)?;
            } else if problem.is_some() {
                all.push(Folder::read(place, Depth::Everything, problem)?);
            } else if name == "tools" && place.join("in").is_dir() {
                // AtCoder's heuristic contests hand out their inputs so, among sources and builds.
                all.push(Folder::read(place, Depth::Beside, None)?);
            } else if is_usual {
                self.add_usual(place, owner, all)?;
            } else if owner.is_others_place(&name) {
                self.of_others.push(place);
            } else {
                let is_new = |stray: &PathBuf| {
                    all.iter().all(|known| known.path.real_path().ok() != stray.real_path().ok())
                };
                let stray = strays::inside(&place, owner).filter(is_new);
                match stray {
                    Some(folder) => self.unused.push(also_in(&folder)),
                    None => self.passed_over.push(place),
                }
            }
        }
        Ok(())
    }

    /// A folder such as `tests`, which may hold one for each problem.
    fn add_usual(&mut self, place: PathBuf, owner: &Owner, all: &mut Vec<Folder>) -> Result<()> {
        let mut whole = Folder::read(place, Depth::Everything, None)?;
        let is_of_workspace = Workspace::keeps_problems_in(&whole.path);
        let mut apart = HashSet::new();
        for inner in package::possible_members(&whole.path).into_iter().filter(|it| it.is_dir()) {
            let name = package::file_name(&inner).to_lowercase();
            let problem = owner.problem_of(&name);
            // cargo-compete keeps a folder beside each problem's file.
            let tool_file = inner.with_added_extension("yml");
            if !is_of_workspace && package::is_package(&inner) {
                if problem.is_none() && owner.is_others_place(&name) {
                    self.of_others.push(inner.clone());
                } else {
                    self.add_package(inner.clone(), problem.is_some(), all)?;
                }
            } else if problem.is_some() {
                all.push(Folder::read(inner.clone(), Depth::Everything, problem)?);
            } else if !(tool_files::is_kept_by_a_tool(&tool_file) && tool_file.is_file()) {
                continue;
            }
            apart.insert(inner);
        }
        let stays =
            |file: &Path| apart.is_empty() || !file.ancestors().any(|it| apart.contains(it));
        whole.found.cases.retain(|case| stays(&case.input));
        whole.found.warnings.retain(|(path, _)| stays(path));
        if !is_of_workspace {
            all.push(whole);
        } else if !all.iter().any(|folder| folder.path.starts_with(&whole.path)) {
            self.unused.push(format!(
                "{} holds a folder for each problem; name one, as in `cpjudge test PROBLEM \
                 --solution FILE`",
                shown(&whole.path)
            ));
        }
        Ok(())
    }
}

fn has_own_folder(folders: &[Folder], whole: &Folder) -> bool {
    folders.iter().any(|folder| folder.named_for.is_some() && folder.path.starts_with(&whole.path))
}
