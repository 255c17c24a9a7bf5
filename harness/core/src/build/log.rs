//! Makes what a compiler said fit to show.

use std::path::Path;

use anyhow::{Context, Result};

use super::recipe::Recipe;
use crate::text;
use cpjudge_exec::{Blob, RealPath};

const ENDS: (u64, u64) = (16 << 10, 2 << 10);

pub fn clipped(stream: &Blob) -> Result<String> {
    let ends = stream.excerpt(ENDS.0, ENDS.1).context("cannot read the log")?;
    Ok(String::from_utf8_lossy(&ends.joined()).into())
}

/// Names each file so that the user can open it from the current folder.
pub fn with_users_names(log: &str, recipe: &Recipe, out: &Path) -> String {
    let mut log = match &recipe.project {
        Some(project) => {
            log.split_inclusive('\n').map(|line| with_whole_path(line, project.base())).collect()
        }
        None => log.to_owned(),
    };
    for (name, origin) in recipe.sources.origins() {
        log = rename(&log, &out.join(name), &origin.display().to_string());
    }
    rename(&log, &recipe.source_in(out), &recipe.file.display().to_string())
}

/// Go starts a line with a path from `base`, and Rust puts an arrow before it.
fn with_whole_path(line: &str, base: &Path) -> String {
    let plain = text::plain(line);
    let start = plain.trim_start().trim_start_matches("--> ").trim_start_matches("::: ");
    let whole = start.split_once(':').and_then(|(path, _)| {
        let file = base.join(path).real_path().ok().filter(|file| file.is_file())?;
        Some(line.replacen(path, &file.to_string_lossy(), 1))
    });
    whole.unwrap_or_else(|| line.into())
}

/// Gives the user's name to the file that was built, which compilers print by a whole path or by
/// one that climbs out of the scratch folder.
fn rename(log: &str, built: &Path, name: &str) -> String {
    let mut log = log.replace(&*built.to_string_lossy(), name);
    for ancestor in built.ancestors().skip(1) {
        let tail = built.strip_prefix(ancestor).unwrap_or(built).to_string_lossy();
        for levels in (1..16).rev() {
            log = log.replace(&format!("{}{tail}", "../".repeat(levels)), name);
        }
    }
    log
}
