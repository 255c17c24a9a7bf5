//! The crates that a bundle uses, and leaves for the judge to provide.

use std::collections::BTreeMap;
use std::fmt::Write;

use super::crates::identifier;
use super::outline::{Kind, Outline};
use super::source::crate_names;

/// Their packages, by the names that the code that is kept knows them by.
pub fn used(outline: &Outline, kept: &[bool]) -> BTreeMap<String, String> {
    let mut used = BTreeMap::new();
    for part in (0..kept.len()).filter(|&part| kept[part]) {
        let file = outline.file_of(part);
        let imported = match &outline.parts[part].kind {
            Kind::Import(import) => Some(import.root()),
            _ => None,
        };
        let names = crate_names(file.source.tokens_in(&outline.own_range(part))).chain(imported);
        for name in names {
            // The crate of the package `ac-library-rs` is `ac_library`.
            let foreign = &file.owner.foreign;
            let entry =
                foreign.get_key_value(name).or(foreign.get_key_value(&format!("{name}_rs")));
            used.extend(entry.map(|(name, package)| (name.clone(), package.clone())));
        }
    }
    used
}

/// Items that bring back the names that the manifests gave. The judge knows only the real ones.
pub fn aliases(used: &BTreeMap<String, String>) -> String {
    let mut items = String::new();
    for (name, package) in used.iter().filter(|(name, package)| **name != identifier(package)) {
        let _ = write!(items, "\nextern crate {} as {name};\n", identifier(package));
    }
    items
}
