//! How to get a language on this system.

use std::collections::BTreeMap;
use std::env;

use anyhow::Result;
use serde::Deserialize;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Installers {
    manager: Vec<PackageManager>,
    site: BTreeMap<String, String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct PackageManager {
    program: String,
    only_on: Option<String>,
    command: String,
    packages: BTreeMap<String, String>,
}

impl Installers {
    pub fn of_this_system() -> Result<Self> {
        let mut installers: Self = toml::from_str(include_str!("installers.toml"))?;
        installers.manager.retain(|manager| {
            manager.only_on.as_ref().is_none_or(|system| system == env::consts::OS)
                && cpjudge_exec::find_program(&manager.program).is_some()
        });
        Ok(installers)
    }

    /// A command, or else a web page.
    pub fn source_of(&self, language: &str) -> Option<String> {
        let command = self.manager.iter().find_map(|manager| {
            Some(format!("{} {}", manager.command, manager.packages.get(language)?))
        });
        command.or_else(|| self.site.get(language).cloned())
    }
}
