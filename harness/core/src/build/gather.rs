//! Gathers the files of a source set, and works out what to build from them.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use encoding_rs::{Encoding, UTF_8};
use walkdir::WalkDir;

use super::helpers::Helper;
use super::placeholders::Placeholders;
use super::{grader, java, toolchain};
use crate::load::clean::{LARGEST_SOURCE, cleaned, read_raw};
use crate::load::{constants, is_source};
use crate::model::{Config, Language, Role, SetupCause, SetupError, SourceSet};
use cpjudge_exec::RealPath;

/// These make a file the entry point in any package.
pub const ENTRY_STEMS: &[&str] = &["__main__", "main"];

/// Each file's name with its bytes.
pub type Files = BTreeMap<PathBuf, Vec<u8>>;

/// What the compiler is given.
#[derive(Default)]
pub struct SourceFiles {
    pub files: Files,
    pub entry: PathBuf,
    /// What is compiled together with the entry.
    pub further_sources: Vec<PathBuf>,
    /// The user's file that each helper is a copy of.
    pub helpers: BTreeMap<PathBuf, PathBuf>,
    /// The problem's file that each of the others is a copy of.
    pub laid_over: BTreeMap<PathBuf, PathBuf>,
    /// Set if the program does not start in the entry, which is then only the solution.
    pub driver: Option<Driver>,
    /// The class that holds `main`, if the language asks for it.
    pub class: Option<String>,
    /// What to say of each choice that could as well have gone another way.
    pub doubts: Vec<String>,
    /// Whether the entry is a lone file, which is built where it lies and as it is.
    pub is_in_place: bool,
}

/// The grader's source that holds `main`.
pub struct Driver {
    pub file: PathBuf,
    /// Whether it leads the compiler to the entry, which the compiler must then not be given.
    pub takes_in_entry: bool,
}

impl SourceFiles {
    /// The source in which the program starts.
    pub fn started(&self) -> &Path {
        self.driver.as_ref().map_or(&self.entry, |driver| &driver.file)
    }

    /// The user's or the problem's file that each copy but the entry was made of.
    pub fn origins(&self) -> impl Iterator<Item = (&PathBuf, &PathBuf)> {
        self.helpers.iter().chain(&self.laid_over)
    }

    /// Of the entry. A `run` script has none until the `build` script makes it.
    pub fn text(&self) -> &[u8] {
        self.files.get(&self.entry).map_or(&[], Vec::as_slice)
    }

    pub fn add_helper(&mut self, Helper { origin, text, rival }: Helper) {
        let (number, name) = (self.helpers.len(), origin.file_name().unwrap_or_default());
        self.doubts.extend(rival.map(|rival| {
            let (own, rival) = (name.display(), rival.file_name().unwrap_or_default().display());
            format!("it is built with {own}, and not with {rival}, which declares the same names")
        }));
        // Go wants them all in one folder, and Java wants each under its own name.
        let name = if origin.extension().is_some_and(|extension| extension == "go") {
            PathBuf::from(format!("helper_{}", name.display()))
        } else {
            Path::new(&format!("helper-{number}")).join(name)
        };
        self.further_sources.push(if self.is_in_place { origin.clone() } else { name.clone() });
        self.files.insert(name.clone(), text.into());
        self.helpers.insert(name, origin);
    }

    /// Tells whether it had any.
    pub fn drop_helpers(&mut self) -> bool {
        let helpers = std::mem::take(&mut self.helpers);
        self.files.retain(|name, _| !helpers.contains_key(name));
        self.further_sources.retain(|_| helpers.is_empty());
        !helpers.is_empty()
    }

    /// Copies all that is not built where it lies.
    pub fn write(&self, folder: &Path) -> std::io::Result<()> {
        let copies =
            self.files.iter().filter(|(name, _)| !self.is_in_place || **name != self.entry);
        for (name, bytes) in copies {
            let path = folder.join(name);
            fs::create_dir_all(path.with_file_name(""))?;
            fs::write(&path, bytes)?;
            // Archives and other systems lose the bit that scripts need.
            cpjudge_exec::make_executable(&path)?;
        }
        Ok(())
    }

    /// Cleans a copy of the entry, and gives it the name that the language requires.
    fn prepared_for(mut self, language: &Language) -> Result<(Language, Self)> {
        let text = cleaned(self.text())?;
        let mut stem = self.entry.file_stem().unwrap_or_default().to_owned();
        if language.run.iter().chain(&language.source_name).any(|word| word.contains("{class}")) {
            let classes = java::classes(&String::from_utf8_lossy(&text), &stem.to_string_lossy());
            self.doubts.extend(classes.rival.map(|rival| {
                let class = &classes.main;
                format!("{class} runs, but {rival} has a `main` too; make the right one public")
            }));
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
    match sources.tree {
        Some(_) => _ = origins.insert(sources.name().into(), path.clone()),
        None => list(path, &mut origins)?,
    }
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
        if found.is_none() && sources.grader.is_some() {
            let name = sources.name();
            return Err(anyhow!("{name} needs a grader, but is in no known language").into());
        }
        if found.is_none() && !sources.is_packaged() {
            return Ok(None);
        }
    }
    let own: Vec<PathBuf> = origins.keys().cloned().collect();
    let laid_over = laid_over(sources, found)?;
    let mut files = read(&origins, sources)?;
    let supplied =
        SourceFiles { files: read(&laid_over, sources)?, laid_over, ..Default::default() };
    if let Some(language) = found
        && let Some(joined) = with_driver(sources, language, &files, &supplied)?
    {
        return Ok(Some((language.clone(), joined)));
    }
    let SourceFiles { files: copies, laid_over, .. } = supplied;
    if let Some(name) = own.iter().find(|name| !sources.is_packaged() && copies.contains_key(*name))
    {
        let (own, name) = (sources.name(), name.display());
        return Err(anyhow!("the problem's own {name} would replace {own}; rename it").into());
    }
    files.extend(copies);
    if let Some(tree) = &sources.tree {
        files.extend(read(&tree.files, sources)?);
        files.extend(tree.texts.iter().map(|(name, text)| (name.clone(), text.clone().into())));
    }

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
    let files = SourceFiles { files, entry, further_sources, laid_over, ..Default::default() };
    Ok(Some(files.prepared_for(language)?))
}

/// The problem's files that go with a program in this language, by the names that they get.
fn laid_over(
    sources: &SourceSet,
    language: Option<&Language>,
) -> Result<BTreeMap<PathBuf, PathBuf>> {
    let id = language.map(|language| if language.id == "pypy" { "python" } else { &language.id });
    let folders = ["default"].into_iter().chain(id).filter_map(|id| sources.overlays.get(id));
    let mut origins = BTreeMap::new();
    for file in sources.extra_files.iter().filter(|_| sources.grader.is_some()) {
        origins.extend(grader::headers_of(file));
    }
    for extra in sources.extra_files.iter().chain(folders) {
        list(extra, &mut origins)?;
    }
    Ok(origins)
}

/// The problem's files for a solution that are no code, and so are for it to open.
pub fn data_files(sources: &SourceSet, language: Option<&Language>) -> Result<Files> {
    let mut origins = laid_over(sources, language)?;
    origins.retain(|name, _| !is_source(name));
    read(&origins, sources)
}

/// `None` unless a solution's `own` files are called by one of the `supplied`.
fn with_driver(
    set: &SourceSet,
    language: &Language,
    own: &Files,
    supplied: &SourceFiles,
) -> Result<Option<SourceFiles>> {
    let is_replaced = |name: &PathBuf| set.is_packaged() && supplied.files.contains_key(name);
    let names: Vec<PathBuf> = own.keys().filter(|name| !is_replaced(name)).cloned().collect();
    let is_free = set.entry_point.is_none() && !supplied.files.is_empty() && !names.is_empty();
    if set.grader.is_none() && (set.role == Role::Tool || !is_free) {
        return Ok(None);
    }
    let names = if names.is_empty() { own.keys().cloned().collect() } else { names };
    let mut files: Files = names.iter().map(|name| (name.clone(), own[name].clone())).collect();
    let (entry, _) = entry_point(set, language, &files, &names)?;
    let text = files.remove(&entry).unwrap_or_default();
    grader::Parts { set, language, supplied, solution: (&entry, &text), further: &files }.join()
}

pub fn lone_file(path: &Path, language: &Language) -> Result<(Language, SourceFiles)> {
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
    let is_candidate = |name: &&PathBuf| {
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
    let candidates = files.keys().filter(is_candidate);
    let entry = candidates.clone().min_by_key(rank);
    let entry = entry.with_context(|| format!("{} holds no source", sources.name()))?;
    let further = candidates.filter(|name| language.compiles_together && *name != entry);
    Ok((entry.clone(), further.cloned().collect()))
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
