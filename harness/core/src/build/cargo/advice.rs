//! What to do about a file that lies in a package, but is built alone and so lacks its crates.

use std::path::Path;

use toml::{Table, Value};

use super::MANIFEST;
use crate::load::toml_file;

/// The errors of rustc for an import, a path and an `extern crate` that lead nowhere.
const UNRESOLVED: &[&str] = &["error[E0432]", "error[E0433]", "error[E0463]"];

/// The lines that make `file` a binary, if `log` says that it lacks a crate of the package above.
pub fn missing_target(file: &Path, log: &str) -> Option<String> {
    file.ancestors().skip(1).find_map(|home| {
        let path = home.join(MANIFEST);
        let manifest: Table = toml_file::read(&path).ok()?;
        let own = manifest.get("package")?.get("name")?.as_str()?;
        let dependencies = manifest.get("dependencies").and_then(Value::as_table);
        let crates = dependencies.into_iter().flat_map(Table::keys).map(String::as_str);
        let lacking =
            crates.chain([own]).map(|it| it.replace('-', "_")).find(|it| is_lacking(it, log))?;
        let inside = file.strip_prefix(home).ok()?;
        let parts: Vec<&str> = inside.iter().map(|part| part.to_str()).collect::<Option<_>>()?;
        let inside = parts.join("/");
        Some(format!(
            "it was built without `{lacking}`, because it is no binary of {}; add these lines \
             there:\n[[bin]]\nname = \"{}\"\npath = {}",
            path.display(),
            binary_name(&inside),
            Value::from(&*inside)
        ))
    })
}

fn is_lacking(name: &str, log: &str) -> bool {
    let errors = log.lines().filter(|line| UNRESOLVED.iter().any(|code| line.starts_with(code)));
    let mut quoted = errors.flat_map(|line| line.split('`').skip(1).step_by(2));
    quoted.any(|path| path.split("::").next() == Some(name))
}

/// From the whole path, since every contest has its `a`.
fn binary_name(path: &str) -> String {
    let stem = path.strip_suffix("/main.rs").or(path.strip_suffix(".rs")).unwrap_or(path);
    let words = stem.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let name = words.collect::<Vec<_>>().join("-");
    if name.is_empty() { "solution".into() } else { name }
}
