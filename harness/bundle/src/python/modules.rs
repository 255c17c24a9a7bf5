//! Follows a script's imports to the user's own modules, as Python would.

use std::collections::{BTreeMap, BTreeSet};
use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, ensure};

use super::outline::{self, Import, Outline, Position};
use crate::MOST_SOURCE;
use cpjudge_core::load::{clean, folder_of, within};
use cpjudge_core::model::Sink;
use cpjudge_exec::RealPath;

const STANDARD_MODULES: &str = include_str!("standard_modules.txt");
/// Links can give one folder any number of names.
const MOST_MODULES: usize = 2000;
const PACKAGE_FILE: &str = "__init__.py";

/// The words of a dotted name.
type Name = Vec<String>;

pub struct Module {
    /// Empty for a package that has no `__init__.py`.
    pub code: String,
    /// Where a package's modules lie. A plain module has none.
    folders: Vec<PathBuf>,
    exported: Vec<String>,
}

pub struct Modules<'a> {
    pub own: BTreeMap<Name, Module>,
    /// The modules that are neither the user's nor the standard library's.
    pub foreign: BTreeSet<String>,
    searched: Vec<(PathBuf, Position)>,
    kept: &'a [PathBuf],
    /// With absolute names.
    pending: Vec<Import>,
    size: u64,
}

impl Module {
    /// The path that it would have beside the script.
    pub fn file_name(&self, name: &Name) -> String {
        let path = name.join("/");
        if self.folders.is_empty() { path + ".py" } else { format!("{path}/{PACKAGE_FILE}") }
    }

    fn is_bare_folder(&self) -> bool {
        self.folders.first().is_some_and(|folder| !folder.join(PACKAGE_FILE).is_file())
    }
}

impl<'a> Modules<'a> {
    pub fn of(
        script: &Path,
        outline: Outline,
        kept: &'a [PathBuf],
        sink: &mut dyn Sink,
    ) -> Result<Self> {
        let python_path = env::var_os("PYTHONPATH").unwrap_or_default();
        let added = env::split_paths(&python_path).filter(|folder| folder.is_dir());
        let searched = [script_folder(script)].into_iter().chain(added);
        let mut modules = Self {
            own: BTreeMap::new(),
            foreign: BTreeSet::new(),
            searched: searched.map(|folder| (folder, Position::Before)).collect(),
            kept,
            pending: Vec::new(),
            size: 0,
        };
        modules.take_in(script, outline, &[], sink);
        while let Some(Import { module, mut names, .. }) = modules.pending.pop() {
            if !modules.load(&module, sink)? {
                modules.add_foreign(&module);
                continue;
            }
            if names.iter().any(|name| name == "*") {
                names.extend(modules.own[&module].exported.iter().cloned());
            }
            for name in names {
                modules.load(&[&module[..], &[name]].concat(), sink)?;
            }
        }
        modules.drop_empty_folders();
        Ok(modules)
    }

    /// A part that the user's own package lacks goes by its whole name.
    fn add_foreign(&mut self, name: &[String]) {
        if let Some(top) = name.first().filter(|top| !is_standard(top)) {
            let is_own = self.own.contains_key(&name[..1]);
            self.foreign.insert(if is_own { name.join(".") } else { top.clone() });
        }
    }

    /// A folder that only has the name of an installed package must not hide it.
    fn drop_empty_folders(&mut self) {
        for name in self.own.keys().rev().cloned().collect::<Vec<_>>() {
            let next = self.own.range(name.clone()..).nth(1);
            let has_modules = next.is_some_and(|(next, _)| next.starts_with(&name));
            if !has_modules && self.own[&name].is_bare_folder() {
                self.own.remove(&name);
                self.foreign.insert(name.join("."));
            }
        }
    }

    /// Loads it and the packages above it, and tells whether it is the user's own.
    fn load(&mut self, name: &[String], sink: &mut dyn Sink) -> Result<bool> {
        for length in 1..=name.len() {
            let name = &name[..length];
            if self.own.contains_key(name) {
                continue;
            }
            let Some((file, folders)) = self.locate(name) else { return Ok(false) };
            let mut module = Module { code: String::new(), folders, exported: Vec::new() };
            if let Some(file) = file {
                module.code = read(&file)?;
                self.size += module.code.len() as u64;
                let shown = file.display();
                ensure!(
                    self.size <= MOST_SOURCE.0,
                    "{shown}: the sources add up to over {MOST_SOURCE}"
                );
                let mut outline = outline::outline(&file, &module.code)?;
                module.exported = std::mem::take(&mut outline.exported);
                let package = &name[..length - usize::from(module.folders.is_empty())];
                self.take_in(&file, outline, package, sink);
            }
            ensure!(self.own.len() < MOST_MODULES, "{}: over {MOST_MODULES} modules", name[0]);
            self.own.insert(name.into(), module);
        }
        Ok(!name.is_empty())
    }

    fn take_in(&mut self, file: &Path, outline: Outline, package: &[String], sink: &mut dyn Sink) {
        if let Some(line) = outline.opaque_import {
            let place = format!("{}:{line}", file.display());
            sink.warn(&format!("{place}: a module whose name is computed is not bundled"));
        }
        for (folder, position) in outline.searched {
            let place = if position == Position::Before { 0 } else { self.searched.len() };
            self.searched.insert(place, (within(folder_of(file), folder), position));
        }
        // The first is followed first, as it may change `sys.path` for the others.
        for import in outline.imports.into_iter().rev() {
            let base = match import.level {
                0 => &[],
                level if level <= package.len() => &package[..=package.len() - level],
                // It fails in the source too, and may be meant to.
                _ => continue,
            };
            let module = [base, &import.module].concat();
            self.pending.push(Import { level: 0, module, names: import.names });
        }
    }

    /// Its file, and the folders of its modules.
    fn locate(&self, name: &[String]) -> Option<(Option<PathBuf>, Vec<PathBuf>)> {
        let (last, package) = name.split_last()?;
        let is_standard = package.is_empty() && is_standard(last);
        let is_name = last.chars().all(|letter| letter.is_alphanumeric() || letter == '_');
        if last.is_empty() || !is_name || self.kept.iter().any(|kept| *kept == Path::new(&name[0]))
        {
            return None;
        }
        let folders: Vec<&PathBuf> = if package.is_empty() {
            let hides = |entry: &&(_, Position)| !is_standard || entry.1 == Position::Before;
            self.searched.iter().filter(hides).map(|(folder, _)| folder).collect()
        } else {
            self.own[package].folders.iter().collect()
        };
        let places = || folders.iter().map(|folder| within(folder, last));
        let with_file = places().find_map(|place| {
            let [package, plain] = [place.join(PACKAGE_FILE), place.with_extension("py")];
            let package = package.is_file().then(|| (Some(package), vec![place]));
            package.or(plain.is_file().then_some((Some(plain), Vec::new())))
        });
        let bare: Vec<_> = places().filter(|place| place.is_dir() && !is_standard).collect();
        with_file.or((!bare.is_empty()).then_some((None, bare)))
    }
}

/// Python looks beside the file that a link leads to.
fn script_folder(script: &Path) -> PathBuf {
    let real = script.real_path().ok().filter(|_| script.is_symlink());
    folder_of(real.as_deref().unwrap_or(script)).into()
}

fn is_standard(name: &str) -> bool {
    name.starts_with("__") || STANDARD_MODULES.split_whitespace().any(|known| known == name)
}

fn read(file: &Path) -> Result<String> {
    String::from_utf8(clean::read_bytes(file, MOST_SOURCE)?).map_err(|_| not_utf8(file))
}

pub fn not_utf8(file: &Path) -> anyhow::Error {
    let file = file.display();
    anyhow!("{file}: a bundle is in UTF-8; save this file so, and name no other in a `coding` line")
}
