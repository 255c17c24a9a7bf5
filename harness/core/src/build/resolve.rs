//! Finds the configuration, the language and the toolchain that a source set is built with.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::slice;

use anyhow::{Context, Result, ensure};

use super::cache::Cache;
use super::recipe::{Options, Recipe};
use super::toolchain::Toolchain;
use super::{gather, grader, inputs};
use crate::load;
use crate::load::clean::{LARGEST_SOURCE, read_text};
use crate::load::mentions::{self, Quotes};
use crate::model::{Config, Language, Role, Sandbox, SetupError, Sink, SourceSet};
use cpjudge_exec::{self as exec, RealPath};

pub struct Resolver {
    /// By folder.
    pub configs: BTreeMap<PathBuf, Config>,
    /// Opened by the first source that needs it.
    pub cache: Option<Cache>,
    toolchain: Toolchain,
}

impl Resolver {
    pub fn new(sandbox: Sandbox) -> Self {
        Self { configs: BTreeMap::new(), cache: None, toolchain: Toolchain::new(sandbox) }
    }

    /// `None` for a file that runs as it is.
    pub fn recipe(
        &mut self,
        sources: &SourceSet,
        options: &Options,
        sink: &mut dyn Sink,
    ) -> Result<Option<Recipe>, SetupError> {
        ensure_usable(sources)?;
        if !sources.is_packaged() && exec::is_native_program(&sources.path) {
            warn_of_unbuilt_source(sources, sink);
            if sources.grader.is_some() {
                sink.warn(&format!(
                    "{} is built already, so the grader is not added",
                    sources.name()
                ));
            }
            return Ok(None);
        }
        let graded = grader::with_found_grader(sources, sink);
        let sources = graded.as_ref().unwrap_or(sources);
        // A package has no say in how things are built here.
        let folder =
            if sources.is_packaged() { Path::new(".") } else { load::folder_of(&sources.path) };
        let is_new = !self.configs.contains_key(folder);
        let config = self.config(folder, sink)?.clone();
        if is_new && config.sandbox == Sandbox::Strict && self.toolchain.sandbox != Sandbox::Strict
        {
            sink.warn(&format!(
                "a cpjudge.toml asks for the strict sandbox for {}; give --sandbox strict",
                sources.path.display()
            ));
        }
        let options = if sources.role == Role::Solution { options } else { &Options::default() };
        let Some(mut files) = gather::gather(sources, options.language.as_deref(), &config)? else {
            return Ok(None);
        };
        grader::warn_of_replaced(sources, &files.1.laid_over, &config.include_paths, sink);
        warn_of_lost_options(&files.0, sources, options, sink);
        warn_of_lost_source(&files.0, sources, sink);
        sources.defines.iter().for_each(|name| files.0.define(name));
        let cache = match &mut self.cache {
            Some(cache) => cache,
            unopened => unopened.insert(Cache::open(sink)?),
        };
        let folder = folder.real_path().with_context(|| folder.display().to_string())?;
        let recipe =
            Recipe::new(sources, files, &folder, config, options, &mut self.toolchain, cache)?;
        for doubt in &recipe.sources.doubts {
            sink.warn(&format!("{}: {doubt}", sources.name()));
        }
        Ok(Some(recipe))
    }

    pub fn config(&mut self, folder: &Path, sink: &mut dyn Sink) -> Result<&Config> {
        if !self.configs.contains_key(folder) {
            load::config::warn_of_misnamed(folder, sink);
            self.configs.insert(folder.into(), load::config::for_folder(folder, sink)?);
        }
        Ok(&self.configs[folder])
    }
}

/// Tells whether it has warned.
pub fn warn_if_outdated(binary: &Path, sources: &[PathBuf], sink: &mut dyn Sink) -> bool {
    let parts = sources.iter().flat_map(|source| {
        let parts = mentions::places(slice::from_ref(source), &[], Quotes::Included);
        parts.into_iter().map(move |part| (source, part))
    });
    let newer = parts.filter(|(_, part)| inputs::has_changed_since(part, binary));
    let newer = newer.max_by_key(|(_, part)| inputs::modified(part));
    if let Some((source, part)) = &newer {
        let what = if *source == part { "that".into() } else { source.display().to_string() };
        let (part, binary) = (part.display(), binary.display());
        sink.warn(&format!("{binary} is older than {part}; to build {what}, give its name"));
    }
    newer.is_some()
}

/// Dates do not show a renamed source, and `b` may be meant as short for `b.cpp`.
fn warn_of_unbuilt_source(binary: &SourceSet, sink: &mut dyn Sink) {
    let sources = load::sources_of(&binary.path, binary.role == Role::Solution);
    if !warn_if_outdated(&binary.path, &sources, sink)
        && let Some(source) = sources.iter().min()
    {
        let (source, binary) = (source.display(), binary.path.display());
        sink.warn(&format!("{binary} runs as it was built; to build {source}, give its name"));
    }
}

fn warn_of_lost_options(
    language: &Language,
    sources: &SourceSet,
    options: &Options,
    sink: &mut dyn Sink,
) {
    let mut words = language.compile.iter().chain(&language.flags);
    let has_macro =
        words.any(|it| it.contains(Language::LOCAL) || it.contains(Language::ON_A_JUDGE));
    let tests_for_judge = || {
        let is_set = language.defines.iter().any(|it| it.contains(Language::ON_A_JUDGE));
        let source = || read_text(&sources.path, LARGEST_SOURCE).unwrap_or_default();
        sources.role == Role::Solution && is_set && source().contains(Language::ON_A_JUDGE)
    };
    let lacks_macros = !has_macro && !language.takes("{defines}");
    let needs = [
        (Language::ON_A_JUDGE, "{defines}", !options.local && lacks_macros && tests_for_judge()),
        ("--debug", "{flags}", options.debug && !language.debug_flags.is_empty()),
        ("--local", "{defines}", options.local && !language.defines.is_empty() && !has_macro),
        ("-D", "{defines}", !options.defines.is_empty()),
    ];
    for (flag, placeholder, _) in needs.into_iter().filter(|it| it.2 && !language.takes(it.1)) {
        let id = &language.id;
        sink.warn(&format!(
            "{flag} does not reach the commands for {id}, which lack {placeholder}"
        ));
    }
}

/// A command with a fixed file in it judges that file, whichever source is given.
fn warn_of_lost_source(language: &Language, sources: &SourceSet, sink: &mut dyn Sink) {
    let has = |command: &[String], wanted: &[&str]| {
        command.iter().any(|word| wanted.iter().any(|placeholder| word.contains(placeholder)))
    };
    let lack = if has(&language.run, &["{source}"]) {
        return;
    } else if !has(&language.run, &["{binary}", "{out}"]) {
        "`run` has none of {source}, {binary} and {out}"
    } else if has(&language.run, &[":{out}", ";{out}"])
        && sources.path.with_extension("class").exists()
    {
        "`run` may find the class beside it before the one in {out}"
    } else if !has(&language.compile, &["{source}"]) && language.source_name.is_none() {
        "`compile` has no {source}"
    } else {
        return;
    };
    let (name, id) = (sources.name(), &language.id);
    sink.warn(&format!("another program may run in place of {name}: in language.{id}, {lack}"));
}

fn ensure_usable(sources: &SourceSet) -> Result<()> {
    let name = sources.path.display();
    let metadata = sources.path.metadata().with_context(|| name.to_string())?;
    ensure!(metadata.is_file() || sources.is_packaged(), "{name}: not a file");
    // An empty script would accept everything.
    let is_empty = !metadata.is_dir() && metadata.len() == 0;
    ensure!(sources.role != Role::Tool || !is_empty, "{name}: it is empty");
    Ok(())
}
