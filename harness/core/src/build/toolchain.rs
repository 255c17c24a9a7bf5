//! Chooses a file's language, and finds that language's programs.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::access;
use super::cache::Cache;
use super::shims::{ShimQuery, is_shim};
use crate::load::clean::{LARGEST_SOURCE, read_bytes};
use crate::load::config::language_named;
use crate::load::mentions;
use crate::model::{Config, Language, Sandbox, SetupCause, SetupError};
use cpjudge_exec as exec;

pub struct Toolchain {
    pub sandbox: Sandbox,
    /// By shim, and by the folder in which it was asked.
    located: BTreeMap<(PathBuf, PathBuf), PathBuf>,
}

/// By name if there is one, else by the `#!` line, else by the extension.
pub fn language<'a>(
    file: &Path,
    name: Option<&str>,
    config: &'a Config,
) -> Result<Option<&'a Language>> {
    let languages = || config.languages.iter().rev();
    if let Some(name) = name {
        return language_named(config, name).map(Some).context("--language");
    }
    let Some(extension) = file.extension().and_then(OsStr::to_str) else { return Ok(None) };
    let with_extension = |same: fn(&str, &str) -> bool| {
        languages().find(|language| language.extensions.iter().any(|known| same(known, extension)))
    };
    let Some(language) =
        with_extension(str::eq).or_else(|| with_extension(str::eq_ignore_ascii_case))
    else {
        return Ok(None);
    };
    let shebang = mentions::shebang(&read_bytes(file, LARGEST_SOURCE)?);
    let is_asked_for =
        |language: &&Language| language.shebang.as_ref().is_some_and(|word| shebang.contains(word));
    Ok(languages().find(is_asked_for).or(Some(language)))
}

/// A set-up error, for a program that a language's `key` names.
pub fn missing(language: &Language, key: &str, names: &[String]) -> SetupError {
    SetupError::new(
        SetupCause::MissingToolchain,
        format!(
            "cannot find `{}`; install it, or set `{key}` under [language.{}] in cpjudge.toml",
            names.join("` or `"),
            language.id
        ),
    )
}

impl Toolchain {
    pub fn new(sandbox: Sandbox) -> Self {
        Self { sandbox, located: BTreeMap::new() }
    }

    /// Whether the user's `PATH` leads to this program, directly or through a shim.
    fn vouches_for(&self, program: &Path) -> bool {
        access::is_on_path(program) || self.located.values().any(|real| real == program)
    }

    /// What may be read under `strict` to run these tools.
    pub fn readable_with(&self, tools: Vec<PathBuf>, config: &Config) -> Vec<PathBuf> {
        let is_trusted =
            |tool: &PathBuf| self.vouches_for(tool) || config.trusted_programs.contains(tool);
        let trusted = tools.into_iter().filter(is_trusted);
        trusted
            .flat_map(|tool| access::installation(&tool))
            .chain(config.readable.clone())
            .collect()
    }

    /// The first of `names` that exists; a `*` at the end stands for the highest version number.
    ///
    /// A version manager's shim is asked for the real program: the shim would be charged to every
    /// case, and hides a change of version from the cache.
    pub fn find(
        &mut self,
        language: &Language,
        names: &[String],
        folder: &Path,
        cache: &Cache,
    ) -> Option<PathBuf> {
        let find = |name: &String| {
            name.strip_suffix('*')
                .map_or_else(|| exec::find_program(name), exec::find_newest_program)
        };
        for path in names.iter().filter_map(find) {
            // A shim must read the home folder, so under `strict` a stranger has no say in the query.
            let is_strict = self.sandbox == Sandbox::Strict;
            let is_foreign = language.is_locate_foreign || !access::is_on_path(&path);
            if language.locate.is_empty() || !is_shim(&path) || (is_strict && is_foreign) {
                return Some(path);
            }
            let folder = if is_strict { Path::new("/") } else { folder };
            let query = (path, folder.to_owned());
            let known = self.located.get(&query).cloned();
            if let Some(real) = known.or_else(|| {
                ShimQuery { shim: &query.0, args: &language.locate, folder, sandbox: self.sandbox }
                    .answer(cache)
            }) {
                self.located.insert(query, real.clone());
                return Some(real);
            }
        }
        None
    }
}
