//! Gathers the files of a source set, and works out what to build from them.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use encoding_rs::{Encoding, UTF_8};
use walkdir::WalkDir;

use super::placeholders::Placeholders;
use super::{java, toolchain};
use crate::load::clean::{LARGEST_SOURCE, cleaned, read_raw};
use crate::load::constants;
use crate::model::{Config, Language, SetupCause, SetupError, SourceSet};
use cpjudge_exec::RealPath;

const ENTRY_STEMS: &[&str] = &["__main__", "main"];

/// Each file's name with its bytes.
pub type Files = BTreeMap<PathBuf, Vec<u8>>;

/// What the compiler is given.
#[derive(Default)]
pub struct SourceFiles {
    pub files: Files,
    pub entry: PathBuf,
    /// What is compiled together with the entry.
    pub further_sources: Vec<PathBuf>,
    /// The class that holds `main`, if the language asks for it.
    pub class: Option<String>,
    /// Whether the entry is a lone file, which is built where it lies and as it is.
    pub is_in_place: bool,
}

impl SourceFiles {
    /// Of the entry. A `run` script has none until the `build` script makes it.
    pub fn text(&self) -> &[u8] {
        self.files.get(&self.entry).map_or(&[], Vec::as_slice)
    }

    /// Cleans a copy of the entry, and gives it the name that the language requires.
    fn prepared_for(mut self, language: &Language) -> Result<(Language, Self)> {
        let text = cleaned(self.text())?;
        let mut stem = self.entry.file_stem().unwrap_or_default().to_owned();
        if language.run.iter().chain(&language.source_name).any(|word| word.contains("{class}")) {
            let classes = java::classes(&String::from_utf8_lossy(&text), &stem.to_string_lossy());
            (self.class, stem) = (Some(classes.main), classes.file_stem.into());
        }
        if let Some(name) = &language.source_name {
            self.files.remove(&self.entry);
            self.entry = Placeholders::default().with("class", stem).word(name).into();
        }
        if !self.is_in_place {
            self.files.insert(self.entry.clone(), text);
        }
        Ok((language.clone(), self))
    }
}

/// `None` for a user's file that is in no language, and so runs as it is.
pub fn gather(
    sources: &SourceSet,
    language: Option<&str>,
    config: &Config,
) -> Result<Option<(Language, SourceFiles)>, SetupError> {
    let path = &sources.path;
    if !sources.is_copied() {
        let language = toolchain::language(path, language, config)?;
        return Ok(language.map(|language| lone_file(path, language)).transpose()?);
    }
    let mut origins = BTreeMap::new();
    list(path, &mut origins)?;
    let has = |name: &str| {
        sources.may_have_scripts && path.is_dir() && origins.contains_key(Path::new(name))
    };
    let (has_build, has_run) = (has("build"), has("run"));
    let mut found = None;
    if !has_build && !has_run {
        let name = language.or(sources.language.as_deref());
        let is_known = |name: &str| {
            config.languages.iter().any(|known| known.id == name) || language.is_some()
        };
        for origin in origins.values().filter(|_| name.is_none_or(is_known)) {
            found = found.or(toolchain::language(origin, name, config)?);
        }
        if found.is_none() && !sources.is_packaged() {
            return Ok(None);
        }
    }
    let own: Vec<PathBuf> = origins.keys().cloned().collect();
    let overlay = found.and_then(|found| {
        sources.overlays.get(if found.id == "pypy" { "python" } else { &found.id })
    });
    for extra in sources.extra_files.iter().chain(overlay.or(sources.overlays.get("default"))) {
        list(extra, &mut origins)?;
    }
    let files = read(&origins, sources)?;

    let Some(language) = found else {
        let is_script = |name: &&PathBuf| {
            files[*name].starts_with(b"#!")
                && (sources.may_have_scripts
                    || name.extension().is_some_and(|extension| extension == "sh"))
        };
        let is_program =
            |name: &&PathBuf| is_script(name) || cpjudge_exec::is_native_program(&origins[*name]);
        let entry = if has_build || has_run {
            Some("run".into())
        } else {
            own.iter().find(is_program).filter(|_| own.len() == 1).cloned()
        };
        let entry = entry.ok_or_else(|| {
            let message =
                format!("{} is in no known language; cpjudge.toml can add one", sources.name());
            SetupError::new(SetupCause::MissingToolchain, message)
        })?;
        return Ok(Some((scripts(has_build), SourceFiles { files, entry, ..Default::default() })));
    };
    let (entry, further_sources) = entry_point(sources, language, &files, &own)?;
    let files = SourceFiles { files, entry, further_sources, ..Default::default() };
    Ok(Some(files.prepared_for(language)?))
}

fn lone_file(path: &Path, language: &Language) -> Result<(Language, SourceFiles)> {
    let raw = read_raw(path, LARGEST_SOURCE)?;
    // On Windows, an older GCC cannot open a path with a letter that the system's code page lacks.
    let is_unreachable = cpjudge_exec::IS_WINDOWS
        && language.compile.iter().any(|word| word == "{includes}")
        && !path.real_path()?.as_os_str().is_ascii();
    // Compilers cope with CRLF and a UTF-8 mark, but not with UTF-16.
    let is_in_place = language.source_name.is_none()
        && !is_unreachable
        && Encoding::for_bom(&raw).is_none_or(|(encoding, _)| encoding == UTF_8);
    let entry = if is_unreachable {
        Path::new("source").with_extension(path.extension().unwrap_or_default())
    } else {
        path.file_name().unwrap_or_default().into()
    };
    let files = [(entry.clone(), raw)].into();
    SourceFiles { files, entry, is_in_place, ..Default::default() }.prepared_for(language)
}

/// The entry point, and what is compiled with it. The `own` files are those not laid over it.
fn entry_point(
    sources: &SourceSet,
    language: &Language,
    files: &Files,
    own: &[PathBuf],
) -> Result<(PathBuf, Vec<PathBuf>)> {
    let is_source = |name: &&PathBuf| {
        let extension = name.extension().unwrap_or_default().to_string_lossy().into_owned();
        (own.len() == 1 && **name == own[0])
            || language.extensions.contains(&extension)
            || (language.extensions.is_empty() && extension == "py")
    };
    let stem = |name: &Path| name.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
    let wanted = sources.entry_point.as_deref().map(|name| stem(Path::new(name)));
    let rank = |name: &&PathBuf| {
        let holds = |words: &str| memchr::memmem::find(&files[*name], words.as_bytes()).is_some();
        (
            Some(stem(name)) != wanted,
            !ENTRY_STEMS.contains(&&*stem(name)),
            !holds("void main") && !holds("fun main"),
            !own.contains(name),
        )
    };
    let candidates = files.keys().filter(is_source);
    let entry = candidates.clone().min_by_key(rank);
    let entry = entry.with_context(|| format!("{} holds no source", sources.name()))?;
    let further = candidates.filter(|name| language.compiles_together && *name != entry);
    Ok((entry.clone(), further.cloned().collect()))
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

fn read(origins: &BTreeMap<PathBuf, PathBuf>, sources: &SourceSet) -> Result<Files> {
    let mut files = Files::new();
    let mut total = 0;
    for (name, origin) in origins {
        let bytes = match String::from_utf8(read_raw(origin, LARGEST_SOURCE)?) {
            Ok(text) => {
                // The kernel would take the CR for a part of the interpreter's name.
                let text = if text.starts_with("#!") { text.replace("\r\n", "\n") } else { text };
                let filled = constants::fill(&text, &sources.constants, LARGEST_SOURCE);
                filled.with_context(|| origin.display().to_string())?.into_bytes()
            }
            Err(binary) => binary.into_bytes(),
        };
        total += bytes.len() as u64;
        ensure!(
            total <= LARGEST_SOURCE.0,
            "{}: larger than the limit of {LARGEST_SOURCE}",
            sources.name()
        );
        files.insert(name.clone(), bytes);
    }
    Ok(files)
}
