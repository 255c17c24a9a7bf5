//! Sorts what lies round a solution into tests, packages, archives and what is not used.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::{Folder, NEW_FOLDER, also_in, others_warning, shown};
use crate::load::folders::{self, entries, within};
use crate::load::owner::Owner;
use crate::load::pairs::{self, Depth};
use crate::load::{
    Workspace, archive, has_extension, manifest, naming, package, strays, tool_files,
};
use crate::model::Case;
use cpjudge_exec::RealPath;

/// What lies in the folders that were searched.
#[derive(Default)]
pub struct Survey {
    /// The folders near the solution in which no test was found.
    passed_over: Vec<PathBuf>,
    /// The zips that are not used, which is no news if they have been unpacked.
    stray_zips: Vec<PathBuf>,
    pub folders: Vec<Folder>,
    pub empty_folders: Vec<PathBuf>,
    /// With the packages that may be another problem's.
    pub archives: Vec<PathBuf>,
    /// Those that hold the solution, or are named for its problem.
    pub packages: Vec<PathBuf>,
    pub of_others: Vec<PathBuf>,
    pub unused: Vec<String>,
    pub shared: Vec<String>,
}

impl Survey {
    fn add_package(&mut self, root: PathBuf, is_sure: bool, all: &mut Vec<Folder>) -> Result<()> {
        all.extend(Folder::saved_in(within(&root, NEW_FOLDER))?);
        all.extend(Folder::saved_in(root.clone())?);
        (if is_sure { &mut self.packages } else { &mut self.archives }).push(root);
        Ok(())
    }

    pub fn add_all(&mut self, home: &Path, owner: &mut Owner) -> Result<()> {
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
        let is_in_fixtures = home.real_path().is_ok_and(|it| it.iter().any(|it| it == "fixtures"));
        if let Some(problem) = Workspace::problem_round(home).filter(|_| !is_in_fixtures) {
            let id = package::file_name(&problem.real_path()?);
            self.unused.push(format!(
                "the workspace has tests for {id}; use them with `cpjudge test {id} --solution FILE`"
            ));
        }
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
                // Beside one problem's settings, letters with no source may name its subtasks.
                let has_settings = home.join(manifest::FILE_NAME).exists();
                let is_unclear = |case: &Case| {
                    !case.name.contains('/')
                        || owner.may_share_case(case)
                        || (has_settings && !owner.is_claimed(case))
                };
                let is_told =
                    others.iter().any(is_unclear) || !has_own_folder(&self.folders, &folder);
                self.shared.extend(others_warning(&folder.path, &others).filter(|_| is_told));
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
        let zips = self.stray_zips.iter();
        let zips = zips.filter(|zip| archive::holds_other_tests(zip, cases.iter().copied()));
        self.unused.extend(zips.map(|zip| also_in(zip)));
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
                self.stray_zips.push(place);
            } else if (is_usual || problem.is_some()) && !place.exists() {
                self.unused.push(format!("{} is a link to nothing", place.display()));
            } else if name.starts_with('.') || !place.is_dir() {
            } else if naming::is_role_word(&name) {
                self.name_tests_below(&place, owner);
            } else if (problem.is_some() || is_usual) && package::is_package(&place) {
                self.add_package(place, problem.is_some(), all)?;
            } else if problem.is_some() {
                all.push(Folder::read(place, Depth::Everything, problem)?);
            } else if name == "tools" && place.join("in").is_dir() {
                // AtCoder's heuristic contests hand out their inputs so, among sources and builds.
                self.name_tests_below(&place.join("in"), owner);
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
                    Some(zip) if has_extension(&zip, "zip") && zip.is_file() => {
                        self.stray_zips.push(zip);
                    }
                    Some(folder) => self.unused.push(also_in(&folder)),
                    None if place.join(manifest::FILE_NAME).exists() => self.of_others.push(place),
                    None => self.passed_over.push(place),
                }
            }
        }
        Ok(())
    }

    /// Of a folder such as `input` or `out`, only the files directly in it are read.
    fn name_tests_below(&mut self, folder: &Path, owner: &Owner) {
        let has_inputs = naming::is_input_word(&package::file_name(folder).to_lowercase());
        // Answers alone belong to inputs that are named already.
        let has_answered_case = |place: &PathBuf| {
            let cases = pairs::find(place, Depth::Beside).unwrap_or_default().cases;
            cases.iter().any(|case| case.answer.file().is_some())
        };
        for inner in package::possible_members(folder).into_iter().filter(|it| it.is_dir()) {
            let name = package::file_name(&inner).to_lowercase();
            if name.starts_with('.') || owner.is_others_place(&name) {
            } else if has_inputs && entries(&inner).next().is_some() {
                let (inner, top) = (shown(&inner), folders::folder_of(folder).display());
                self.unused.push(format!("{inner} is not used; --tests {top} runs its cases too"));
            } else if let Some(stray) = strays::inside(&inner, owner).filter(has_answered_case) {
                self.unused.push(also_in(&stray));
            }
        }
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
