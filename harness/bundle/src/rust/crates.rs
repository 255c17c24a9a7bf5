//! Finds a binary and the libraries that it depends on, from Cargo's metadata.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use cpjudge_core::build::{self, Dependency, Package, Target};
use cpjudge_core::load::folder_of;
use cpjudge_core::model::Sink;
use cpjudge_core::text;

const EDITION: &str = "2021";

pub struct Crate {
    /// The name of a library's module in the bundle; `None` for the solver.
    pub module: Option<String>,
    pub root_file: PathBuf,
    /// The modules of its dependencies, by the names that its code knows them by.
    pub dependencies: BTreeMap<String, String>,
}

/// The solver comes first.
pub fn of_binary(root: &Path, name: &str, sink: &mut dyn Sink) -> Result<Vec<Crate>> {
    let mut packages = build::cargo_packages(root)?;
    let binaries = || {
        packages.iter().flat_map(|package| package.targets("bin").map(move |bin| (package, bin)))
    };
    let Some((package, binary)) = binaries().find(|(_, binary)| binary.name == name) else {
        bail!(
            "the workspace has no binary `{name}`; add solvers/{name}, or set `solver` in \
             problem.toml{}",
            text::suggestion(name, binaries().map(|(_, binary)| &*binary.name))
        );
    };
    let mut found = vec![(package.clone(), binary.clone())];
    let mut crates = Vec::new();
    while let Some((package, target)) = found.get(crates.len()).cloned() {
        let manifest = package.manifest_path.display();
        let has_build_script = package.targets("custom-build").next().is_some();
        ensure!(!has_build_script, "{manifest}: a package with a build script cannot be bundled");
        if target.edition != EDITION {
            let edition = &target.edition;
            sink.warn(&format!(
                "{manifest}: edition {edition}, but a bundle is built as {EDITION}"
            ));
        }
        let module = (!crates.is_empty()).then(|| identifier(&target.name));
        let mut libraries = Vec::new();
        if let (None, Some(own)) = (&module, package.library()) {
            libraries.push((None, package.clone(), own.clone()));
        }
        for dependency in package
            .dependencies
            .iter()
            .filter(|dependency| dependency.kind.is_none() && !dependency.optional)
        {
            let (package, library) = library(dependency, &mut packages)
                .with_context(|| format!("{manifest}: `{}` cannot be bundled", dependency.name))?;
            libraries.push((dependency.rename.as_deref(), package, library));
        }
        let mut dependencies = BTreeMap::new();
        for (rename, package, library) in libraries {
            let name = identifier(&library.name);
            dependencies.insert(identifier(rename.unwrap_or(&name)), name.clone());
            match found[1..].iter().find(|(_, known)| identifier(&known.name) == name) {
                Some((_, known)) => ensure!(
                    known.src_path == library.src_path,
                    "{manifest}: two libraries named `{name}` cannot be bundled together"
                ),
                None => found.push((package, library)),
            }
        }
        crates.push(Crate { module, root_file: target.src_path, dependencies });
    }
    Ok(crates)
}

fn library(dependency: &Dependency, packages: &mut Vec<Package>) -> Result<(Package, Target)> {
    let folder = dependency.path.as_ref().context("it is not a path dependency")?;
    let is_there = |package: &Package| folder_of(&package.manifest_path) == folder;
    if !packages.iter().any(is_there) {
        ensure!(folder.join("Cargo.toml").is_file(), "{} has no Cargo.toml", folder.display());
        packages.extend(build::cargo_packages(folder)?);
    }
    let package = packages
        .iter()
        .find(|package| is_there(package))
        .context("cargo finds no package there")?;
    let library = package.library().context("it is not a plain Rust library")?;
    Ok((package.clone(), library.clone()))
}

fn identifier(name: &str) -> String {
    name.replace('-', "_")
}
