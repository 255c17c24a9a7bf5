//! Gathers the files of a package's program, and works out what to build from them.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use walkdir::WalkDir;

use super::toolchain;
use crate::load::clean::{LARGEST_SOURCE, read_raw};
use crate::load::constants;
use crate::model::{Config, Kit, Language, MissingTool};

const ENTRY_STEMS: &[&str] = &["__main__", "main"];

/// Each file's name with its bytes.
pub type Files = BTreeMap<PathBuf, Vec<u8>>;

pub struct Gathered {
    pub language: Language,
    pub entry: PathBuf,
    /// What is compiled together with the entry.
    pub further_sources: Vec<PathBuf>,
    pub files: Files,
}

/// `None` for a user's file that is in no language, and so runs as it is.
pub fn gather(
    path: &Path,
    kit: &Kit,
    language: Option<&str>,
    config: &Config,
) -> Result<Option<Gathered>> {
    let mut origins = BTreeMap::new();
    list(path, &mut origins)?;
    let has =
        |name: &str| kit.may_have_scripts && path.is_dir() && origins.contains_key(Path::new(name));
    let (has_build, has_run) = (has("build"), has("run"));
    let mut found = None;
    if !has_build && !has_run {
        let name = language.or(kit.language.as_deref());
        let is_known =
            |name: &str| config.languages.iter().any(|it| it.id == name) || language.is_some();
        for origin in origins.values().filter(|_| name.is_none_or(is_known)) {
            found = found.or(toolchain::language(origin, name, config)?);
        }
        if found.is_none() && kit.is_open {
            return Ok(None);
        }
    }
    let own: Vec<PathBuf> = origins.keys().cloned().collect();
    let overlay =
        found.and_then(|it| kit.overlays.get(if it.id == "pypy" { "python" } else { &it.id }));
    for extra in kit.neighbours.iter().chain(overlay.or(kit.overlays.get("default"))) {
        list(extra, &mut origins)?;
    }
    let files = read(&origins, kit)?;

    let Some(language) = found else {
        let is_script = |name: &&PathBuf| {
            files[*name].starts_with(b"#!")
                && (kit.may_have_scripts || name.extension().is_some_and(|it| it == "sh"))
        };
        let is_program = |name: &&PathBuf| is_script(name) || files[*name].starts_with(b"\x7fELF");
        let entry = if has_build || has_run {
            Some("run".into())
        } else {
            own.iter().find(is_program).filter(|_| own.len() == 1).cloned()
        };
        let entry = entry.ok_or_else(|| {
            MissingTool(format!("{} is in no known language; cpjudge.toml can add one", kit.label))
        })?;
        return Ok(Some(Gathered {
            language: scripts(has_build),
            entry,
            further_sources: Vec::new(),
            files,
        }));
    };
    let extension =
        |name: &Path| name.extension().unwrap_or_default().to_string_lossy().into_owned();
    let is_source = |name: &&PathBuf| {
        (own.len() == 1 && **name == own[0])
            || language.extensions.contains(&extension(name))
            || (language.extensions.is_empty() && extension(name) == "py")
    };
    let sources: Vec<&PathBuf> = files.keys().filter(is_source).collect();
    let stem = |name: &Path| name.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
    let wanted = kit.entry_point.as_deref().map(|it| stem(Path::new(it)));
    let rank = |name: &&&PathBuf| {
        let has_main = [&b"void main"[..], b"fun main"]
            .iter()
            .any(|it| memchr::memmem::find(&files[**name], it).is_some());
        (
            Some(stem(name)) != wanted,
            !ENTRY_STEMS.contains(&&*stem(name)),
            !has_main,
            !own.contains(name),
        )
    };
    let entry = (*sources
        .iter()
        .min_by_key(rank)
        .with_context(|| format!("{} holds no source", kit.label))?)
    .clone();
    let further = sources.into_iter().filter(|name| language.compiles_together && **name != entry);
    Ok(Some(Gathered {
        language: language.clone(),
        further_sources: further.cloned().collect(),
        entry,
        files,
    }))
}

pub fn write(files: &Files, folder: &Path) -> std::io::Result<()> {
    for (name, bytes) in files {
        let path = folder.join(name);
        fs::create_dir_all(path.with_file_name(""))?;
        fs::write(&path, bytes)?;
        // Archives and other systems lose the bit that scripts need.
        cpjudge_exec::make_executable(&path)?;
    }
    Ok(())
}

/// A program that runs as it is, after its own `build` script if it has one.
fn scripts(has_build: bool) -> Language {
    let compile = cpjudge_exec::build_script_command("{out}");
    Language {
        id: "script".into(),
        compile: compile.into_iter().filter(|_| has_build).map(Into::into).collect(),
        run: vec!["{source}".into()],
        self_contained: true,
        ..Language::default()
    }
}

/// Adds a file by its name, or a folder's files by their paths inside it.
fn list(path: &Path, origins: &mut BTreeMap<PathBuf, PathBuf>) -> Result<()> {
    if !path.metadata().with_context(|| path.display().to_string())?.is_dir() {
        origins.insert(path.file_name().unwrap_or_default().into(), path.into());
        return Ok(());
    }
    let walk = WalkDir::new(path).min_depth(1).max_depth(16).follow_links(true).into_iter();
    for entry in walk.filter_entry(|entry| !entry.is_hidden()) {
        let entry = entry?;
        ensure!(origins.len() < 10_000, "{}: too many files for a program", path.display());
        if entry.file_type().is_file() {
            origins.insert(entry.relative_path().into(), entry.path().into());
        }
    }
    Ok(())
}

fn read(origins: &BTreeMap<PathBuf, PathBuf>, kit: &Kit) -> Result<Files> {
    let mut files = Files::new();
    let mut total = 0;
    for (name, origin) in origins {
        let bytes = match String::from_utf8(read_raw(origin, LARGEST_SOURCE)?) {
            Ok(text) => {
                // The kernel would take the CR for a part of the interpreter's name.
                let text = if text.starts_with("#!") { text.replace("\r\n", "\n") } else { text };
                let filled = constants::fill(&text, &kit.constants, LARGEST_SOURCE);
                filled.with_context(|| origin.display().to_string())?.into_bytes()
            }
            Err(binary) => binary.into_bytes(),
        };
        total += bytes.len() as u64;
        ensure!(
            total <= LARGEST_SOURCE.0,
            "{}: larger than the limit of {LARGEST_SOURCE}",
            kit.label
        );
        files.insert(name.clone(), bytes);
    }
    Ok(files)
}
