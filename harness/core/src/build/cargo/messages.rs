//! What Cargo says of a build.

use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::Deserialize;

use super::metadata::Target;
use crate::build::depfile;
use crate::load::clean::{LARGEST_SOURCE, read_raw};
use crate::load::entries;
use cpjudge_exec::Captured;

pub const FORMAT: &str = "--message-format=json-diagnostic-rendered-ansi";

/// One line of that format.
#[derive(Deserialize)]
pub struct Message {
    pub package_id: String,
    #[serde(default)]
    pub manifest_path: PathBuf,
    pub target: Target,
    /// Whether Cargo took it to be up to date.
    #[serde(default)]
    pub fresh: bool,
    pub executable: Option<PathBuf>,
    #[serde(default)]
    pub filenames: Vec<PathBuf>,
    #[serde(rename = "message")]
    diagnostic: Option<Diagnostic>,
}

#[derive(Deserialize)]
struct Diagnostic {
    level: String,
    rendered: Option<String>,
}

impl Message {
    pub fn all_of(build: &Captured) -> Result<Vec<Self>> {
        let lines = build.stdout.read(0..u64::MAX)?;
        let lines = lines.split(|&byte| byte == b'\n');
        Ok(lines.filter_map(|line| serde_json::from_slice(line).ok()).collect())
    }

    pub fn artifact(&self) -> Option<&Path> {
        self.executable.as_ref().or(self.filenames.first()).map(PathBuf::as_path)
    }

    /// The files that went into its artifact. Cargo's list of a binary's has each link resolved, so
    /// the compiler's own is read too: a link may be pointed elsewhere.
    pub fn sources(&self, root: &Path) -> Vec<PathBuf> {
        let Some(artifact) = self.artifact() else { return Vec::new() };
        let original = self.executable.as_deref().and_then(original_of);
        let sources = [artifact].into_iter().chain(original.as_deref()).flat_map(sources_of);
        sources.map(|file| root.join(file)).collect()
    }

    /// Whether its package lies in a folder of the user's, and does not come from a registry.
    pub fn is_local(&self) -> bool {
        self.package_id.contains("path+file:")
    }
}

/// The compiler's messages of one level, such as `error`.
pub fn rendered<'a>(messages: impl Iterator<Item = &'a Message>, level: &str) -> String {
    messages
        .filter_map(|message| message.diagnostic.as_ref())
        .filter(|diagnostic| diagnostic.level.starts_with(level))
        .filter_map(|diagnostic| diagnostic.rendered.as_deref())
        .collect()
}

/// Cargo leaves a list of sources beside what it makes. A library's list lacks the `lib` in its name.
pub fn sources_of(artifact: &Path) -> Vec<PathBuf> {
    let name = artifact.file_name().unwrap_or_default().to_string_lossy();
    let lists = [&name, name.strip_prefix("lib").unwrap_or(&name)]
        .map(|name| artifact.with_file_name(name).with_extension("d"));
    let rules = lists.iter().find_map(|list| read_raw(list, LARGEST_SOURCE).ok());
    depfile::prerequisites(&rules.unwrap_or_default())
}

/// Cargo links or copies a binary out of `deps`.
fn original_of(binary: &Path) -> Option<PathBuf> {
    let version = |file: &Path| {
        let data = file.metadata().ok()?;
        Some((data.len(), data.modified().ok()?))
    };
    let wanted = version(binary)?;
    let mut files = entries(&binary.with_file_name("deps")).map(|(_, file)| file);
    files.find(|file| version(file) == Some(wanted))
}
