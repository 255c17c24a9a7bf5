//! Finds a binary and the libraries that it depends on, from Cargo's metadata.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use cpjudge_core::build::{self, CargoBinary, Package, Target};
use cpjudge_core::text;

/// That of a source outside any Cargo project.
pub const USUAL_EDITION: &str = "2021";

#[derive(Default)]
pub struct Crate {
    /// The name of a library's module in the bundle; `None` for the solver.
    pub module: Option<String>,
    pub root_file: PathBuf,
    pub edition: String,
    // The keys of these are the names that its code knows its dependencies by.
    /// The modules of those that can be bundled.
    pub dependencies: BTreeMap<String, String>,
    /// The packages of those that the judge must have.
    pub foreign: BTreeMap<String, String>,
    /// The error for each of the others, in case it is used.
    pub refused: BTreeMap<String, String>,
}

/// The root file of the workspace's binary `name`.
pub fn source_of_solver(root: &Path, name: &str) -> Result<PathBuf> {
    let packages = build::cargo_packages(root)?;
    let binaries = || packages.iter().flat_map(|package| package.targets("bin"));
    let Some(binary) = binaries().find(|binary| binary.name == name) else {
        bail!(
            "the workspace has no binary `{name}`; add solvers/{name}, or set `solver` in \
             problem.toml{}",
            text::suggestion(name, binaries().map(|binary| &*binary.name))
        );
    };
    Ok(binary.src_path.clone())
}

/// The crate of `file` comes first. The judge has the `kept` packages.
pub fn of_source(file: &Path, kept: &[PathBuf]) -> Result<Vec<Crate>> {
    let Some(binary) = CargoBinary::of(file)? else {
        let (root_file, edition) = (file.into(), USUAL_EDITION.into());
        return Ok(vec![Crate { root_file, edition, ..Crate::default() }]);
    };
    let packages = binary.path_libraries()?;
    let manifest = binary.package.manifest_path.display();
    check_build_script(&binary.package).with_context(|| manifest.to_string())?;
    let is_kept =
        |name: &str| kept.iter().any(|it| identifier(&it.to_string_lossy()) == identifier(name));
    let mut found = vec![(&binary.package, &binary.target)];
    let mut crates = Vec::new();
    while let Some(&(package, target)) = found.get(crates.len()) {
        let mut own = Crate {
            module: (!crates.is_empty()).then(|| identifier(&target.name)),
            root_file: target.src_path.clone(),
            edition: target.edition.clone(),
            ..Crate::default()
        };
        let mut libraries = Vec::new();
        if own.module.is_none() && package.library().is_some() {
            libraries.push((None, package));
        }
        for dependency in package.dependencies.iter().filter(|it| it.kind.is_none() && !it.optional)
        {
            let is_there =
                |package: &&Package| Some(package.folder()) == dependency.path.as_deref();
            if let Some(library) = packages.iter().find(is_there)
                && !is_kept(&dependency.name)
            {
                libraries.push((dependency.rename.as_ref(), library));
            } else {
                let name = dependency.rename.as_ref().unwrap_or(&dependency.name);
                own.foreign.insert(identifier(name), dependency.name.clone());
            }
        }
        for (rename, library) in libraries {
            let real_name = library.library().map_or(&library.name, |target| &target.name);
            let name = identifier(rename.unwrap_or(real_name));
            match add_library(library, &mut found) {
                Ok(module) => own.dependencies.insert(name, module),
                Err(cause) => {
                    let (manifest, library) = (package.manifest_path.display(), &library.name);
                    own.refused
                        .insert(name, format!("{manifest}: `{library}` cannot be bundled: {cause}"))
                }
            };
        }
        crates.push(own);
    }
    Ok(crates)
}

/// Returns the name of its module.
fn add_library<'a>(
    package: &'a Package,
    found: &mut Vec<(&'a Package, &'a Target)>,
) -> Result<String> {
    let library = package.library().context("it is not a plain Rust library")?;
    check_build_script(package)?;
    let name = identifier(&library.name);
    match found[1..].iter().find(|(_, known)| identifier(&known.name) == name) {
        Some((_, known)) => {
            ensure!(known.src_path == library.src_path, "another library is named `{name}` too");
        }
        None => found.push((package, library)),
    }
    Ok(name)
}

fn check_build_script(package: &Package) -> Result<()> {
    ensure!(package.targets("custom-build").next().is_none(), "a bundle has no build script");
    Ok(())
}

pub fn identifier(name: &str) -> String {
    name.replace('-', "_")
}
