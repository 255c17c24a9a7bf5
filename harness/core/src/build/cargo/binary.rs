//! Finds the Cargo target that a source file is the root of.

use std::path::{Path, PathBuf};

use anyhow::Result;
use toml::{Table, Value};

use super::metadata::{Metadata, Package, Target};
use crate::load::clean::{LARGEST_SOURCE, read_text};
use crate::load::{folder_of, toml_file};
use cpjudge_exec::RealPath;

pub const MANIFEST: &str = "Cargo.toml";

/// A binary of a Cargo package.
#[derive(Clone)]
pub struct CargoBinary {
    pub package: Package,
    pub target: Target,
    pub workspace_root: PathBuf,
    /// The packages of its workspace.
    members: Vec<Package>,
}

impl CargoBinary {
    /// `None` if no package above `file` has it as a binary, or if Cargo is not installed.
    pub fn of(file: &Path) -> Result<Option<Self>> {
        Self::with_toolchain(file, None)
    }

    /// `toolchain` is one of rustup's, to use in place of the default.
    pub(in crate::build) fn with_toolchain(
        file: &Path,
        toolchain: Option<&str>,
    ) -> Result<Option<Self>> {
        let (Ok(folder), Some(name)) = (folder_of(file).real_path(), file.file_name()) else {
            return Ok(None);
        };
        let (file, real) = (folder.join(name), file.real_path().ok());
        let homes = folder.ancestors().filter(|home| may_be_a_target(&file, home));
        for home in homes.filter(|_| super::installed().is_some()) {
            let Metadata { packages, workspace_root } =
                Metadata::of(&home.join(MANIFEST), toolchain)?;
            let binaries = packages
                .iter()
                .flat_map(|package| package.targets("bin").map(move |target| (package, target)));
            // Several may be links to one file.
            let found = binaries
                .filter(|(_, target)| target.src_path.real_path().ok() == real)
                .min_by_key(|(_, target)| target.src_path != file);
            if let Some((package, target)) = found {
                let (package, target) = (package.clone(), target.clone());
                return Ok(Some(Self { package, target, workspace_root, members: packages }));
            }
        }
        Ok(None)
    }

    /// The packages that it depends on by their paths, directly or not, the optional ones and those
    /// of build scripts among them. Its own package may have a library too.
    pub fn path_libraries(&self) -> Result<Vec<Package>> {
        let (mut known, mut found) = (self.members.clone(), vec![self.package.clone()]);
        let mut next = 0;
        while let Some(package) = found.get(next) {
            next += 1;
            let used = package.dependencies.iter().filter(|it| it.kind.as_deref() != Some("dev"));
            let folders: Vec<PathBuf> = used.filter_map(|it| it.path.clone()).collect();
            for folder in folders {
                let is_there = |package: &Package| package.folder() == folder;
                if !known.iter().any(is_there) {
                    known.extend(super::packages(&folder)?);
                }
                if !found.iter().any(is_there) {
                    found.extend(known.iter().find(|package| is_there(package)).cloned());
                }
            }
        }
        Ok(found.split_off(1))
    }

    /// The packages that `[patch]` puts in the place of a registry's.
    pub fn patches(&self) -> Vec<Package> {
        let files = super::settings_round(self.package.folder()).into_iter();
        let folders = files.flat_map(|file| patched_folders(&file));
        folders.flat_map(|folder| super::packages(&folder)).flatten().collect()
    }
}

/// Of a manifest, or of a file in `.cargo`, whose paths start above that folder.
fn patched_folders(file: &Path) -> Vec<PathBuf> {
    let settings: Table = toml_file::read(file).unwrap_or_default();
    let home = file.ancestors().skip(1).find(|folder| !folder.ends_with(".cargo")).unwrap_or(file);
    let registries =
        settings.get("patch").and_then(Value::as_table).into_iter().flat_map(Table::values);
    let patches = registries.filter_map(Value::as_table).flat_map(Table::values);
    patches.filter_map(|patch| Some(home.join(patch.get("path")?.as_str()?))).collect()
}

/// Asking Cargo takes longer than judging a small problem, and fails if the manifest is broken. So
/// it is asked only of a file that lies where Cargo looks, or whose name the manifest has.
fn may_be_a_target(file: &Path, home: &Path) -> bool {
    let Ok(manifest) = read_text(&home.join(MANIFEST), LARGEST_SOURCE) else { return false };
    let parts = file.strip_prefix(home).into_iter().flatten();
    let parts: Vec<&str> = parts.map(|part| part.to_str().unwrap_or_default()).collect();
    match parts[..] {
        ["src", "main.rs"] | ["src", "bin", _] | ["src", "bin", _, "main.rs"] => true,
        [.., name] => manifest.split(['"', '\'', '/', '\\']).any(|word| word == name),
        [] => false,
    }
}
