//! Reads a source and the user's own headers that it includes, each once.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::directives::{self, HeaderName, Kind, Outline};
use super::strip::{self, Macros};
use crate::{MOST_SOURCE, Options};
use cpjudge_core::load::{clean, folder_of};
use cpjudge_exec::{FileId, file_id};

/// The standard ones, and those others that solutions often include.
const C_HEADERS: &str = "assert complex ctype errno fenv float inttypes iso646 limits locale math \
    setjmp signal stdalign stdarg stdatomic stdbool stddef stdint stdio stdlib string tgmath threads \
    time uchar wchar wctype fcntl immintrin malloc memory pthread strings unistd x86intrin";

pub struct Source {
    pub path: PathBuf,
    pub text: Vec<u8>,
    pub outline: Outline,
    /// For each directive, the index of the source that it includes.
    pub included: Vec<Option<usize>>,
}

/// The first is `file` itself. The `kept` headers are the judge's, and the `macros` decide conditions.
pub fn load(
    file: &Path,
    include_paths: &[PathBuf],
    Options { kept, searched_by_compiler, .. }: &Options,
    macros: &Macros,
    warnings: &mut Vec<String>,
) -> Result<Vec<Source>> {
    let mut paths = vec![file.to_owned()];
    let mut indices = HashMap::from([(identity(file)?, 0)]);
    let mut sources = Vec::new();
    let mut total_size = 0;
    while let Some(path) = paths.get(sources.len()).cloned() {
        let text = clean::read_bytes(&path, MOST_SOURCE)?;
        total_size += text.len() as u64;
        let name = path.display();
        ensure!(total_size <= MOST_SOURCE.0, "{name}: the sources add up to over {MOST_SOURCE}");
        let (text, outline) = without_dead_code(&path, text, macros)?;
        let beside = [folder_of(&path), folder_of(file)];
        let is_kept = |header: &HeaderName| kept.iter().any(|kept| header.path.starts_with(kept));
        let locate =
            |header: &HeaderName| find(header, &beside, include_paths).filter(|_| !is_kept(header));
        let mut included = Vec::new();
        for directive in &outline.directives {
            let mut warn = |what: &str| warnings.push(format!("{name}:{}: {what}", directive.line));
            let is_conditional = directive.depth > usize::from(outline.guard.is_some());
            let mut index = None;
            match &directive.kind {
                Kind::Include(header) => match locate(header) {
                    Some(found) => {
                        index = Some(*indices.entry(identity(&found)?).or_insert_with(|| {
                            paths.push(found);
                            paths.len() - 1
                        }));
                    }
                    // A copy of `bits/stdc++.h` stands in for the judge's own.
                    None if is_conditional
                        || is_kept(header)
                        || header.path.starts_with("bits") => {}
                    None => match find(header, &[], searched_by_compiler) {
                        Some(found) => warn(&format!(
                            "{} is not in the bundle; add its folder to include_paths, or --keep {} \
                             if the judge has it",
                            found.display(),
                            header.path.display()
                        )),
                        None if is_system_header(header) => {}
                        None => warn(&format!("{header} is not found, so the judge must have it")),
                    },
                },
                Kind::OpaqueInclude => warn("this kind of include is left as it is"),
                _ => {}
            }
            for header in directive.probes.iter().filter(|header| locate(header).is_some()) {
                warn(&format!("__has_include({header}) is true here, but may not be on the judge"));
            }
            included.push(index);
        }
        sources.push(Source { path, text, outline, included });
    }
    Ok(sources)
}

/// Its directives keep the lines that they have in the file.
fn without_dead_code(path: &Path, text: Vec<u8>, macros: &Macros) -> Result<(Vec<u8>, Outline)> {
    let whole = directives::outline(path, &text)?;
    if macros.is_empty() {
        return Ok((text, whole));
    }
    let stripped = strip::strip(&text, &whole, macros);
    let mut outline = directives::outline(path, &stripped.text)?;
    for (directive, line) in outline.directives.iter_mut().zip(stripped.lines) {
        directive.line = line;
    }
    Ok((stripped.text, outline))
}

/// Searches in the order in which a build does.
fn find(header: &HeaderName, beside: &[&Path], include_paths: &[PathBuf]) -> Option<PathBuf> {
    let beside = beside.iter().copied().filter(|_| header.is_quoted);
    // An absolute name would be found from any folder.
    let could_hold = |folder: &&Path| {
        header.is_quoted || header.path.is_relative() || header.path.starts_with(folder)
    };
    let folders = beside.chain(include_paths.iter().map(PathBuf::as_path)).filter(could_hold);
    let found = folders.map(|folder| folder.join(&header.path)).find(|path| path.is_file())?;
    Some(found.strip_prefix(".").unwrap_or(&found).into())
}

/// Many write `"vector"` or `"stdio.h"` in quotes.
fn is_system_header(HeaderName { path, is_quoted }: &HeaderName) -> bool {
    !is_quoted
        || ["ext", "sys"].iter().any(|folder| path.starts_with(folder))
        || (path.extension().is_none() && path.components().count() == 1)
        || C_HEADERS.split_whitespace().any(|name| *path == Path::new(name).with_extension("h"))
}

/// The same for every path and link that leads to one file.
fn identity(path: &Path) -> Result<FileId> {
    file_id(path).with_context(|| path.display().to_string())
}
