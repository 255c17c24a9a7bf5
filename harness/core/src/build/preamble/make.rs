//! Precompiles a preamble, or as much of it as keeps its meaning.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use anyhow::Context;
use cpjudge_exec::Runner;

use super::repeat::{self, BETWEEN, Repeatable};
use super::{BRIDGE, HEADER, NOTES, Notes, Preamble, scan};
use crate::build::cache::{Cache, OUT};
use crate::build::compiler::Compiler;
use crate::build::gather::SourceFiles;
use crate::build::inputs::is_system_file;
use crate::build::recipe::Recipe;
use crate::build::record::{Inputs, Record};
use crate::load::clean::{LARGEST_SOURCE, read_raw, read_text};
use crate::model::{Language, SetupCause, SetupError, Size};
use crate::text;

const LARGEST_PREPROCESSED: Size = Size::mib(64);

impl Preamble {
    /// It is only a short cut, so a failure is no error. `recipe` is that of a source that has it.
    pub(super) fn make(&self, recipe: &Recipe, cache: &Cache, runner: &mut Runner) {
        if cache.find(&self.key).is_some() {
            return;
        }
        cache.forget(&self.key);
        let recipe = self.own_recipe(recipe);
        let mut compiler = Compiler { recipe: &recipe, cache, runner, header_folder: None };
        let (all, least) = (self.text.lines.len(), self.text.least);
        let made = cache.find_or_make(&self.key, |draft| {
            match precompile(&mut compiler, &self.text.first(all), draft) {
                Ok(Made::Header(record)) => return Ok(record),
                Err(error) if error.cause != SetupCause::Compile => return Err(error),
                _ if least < all => precompile(&mut compiler, &self.text.first(least), draft),
                result => result,
            }
            .map(|(Made::Header(record) | Made::Nothing(record))| record)
        });
        cache.shrink_to(recipe.config.cache_size);
        drop(made);
    }

    /// Unless it names a file beside the source, it is made without that folder, and serves any.
    fn own_recipe(&self, recipe: &Recipe) -> Recipe {
        Recipe {
            file: HEADER.into(),
            absolute: recipe.absolute.with_file_name(HEADER),
            sources: SourceFiles { entry: HEADER.into(), ..SourceFiles::default() },
            is_packaged: !self.text.is_local,
            project: None,
            language: Language {
                compile: recipe.language.precompile.clone(),
                ..recipe.language.clone()
            },
            config: recipe.config.clone(),
            confinement: recipe.confinement.clone(),
            values: recipe.values.clone(),
            ..*recipe
        }
    }
}

enum Made {
    Header(Record),
    /// It would not mean the same. The record saves trying again until a header changes.
    Nothing(Record),
}

fn precompile(compiler: &mut Compiler, text: &str, draft: &Path) -> Result<Made, SetupError> {
    let (recipe, out) = (compiler.recipe, draft.join(OUT));
    let write = |name: &str, text: &str| {
        fs::write(out.join(name), text).context("cannot write to the cache")
    };
    let mut run = |flags: &[&str], output: &Path| {
        let mut template = recipe.language.compile.clone();
        template.extend(flags.iter().map(|&flag| flag.into()));
        let values = recipe.compile_values_in(&out).with("binary", output);
        compiler.run("precompile", &template, values, draft, |listed| {
            Inputs::of_source(recipe, &out, listed)
        })
    };
    let nothing = |read: &Record| {
        let mut record = Record::of_text(String::new());
        record.include(read);
        // The folder itself must stay, as the sandbox knows it by its identity.
        for file in fs::read_dir(&out).into_iter().flatten().flatten() {
            fs::remove_file(file.path()).context("cannot write to the cache")?;
        }
        Ok(Made::Nothing(record))
    };

    let preprocessed = out.join("preprocessed");
    write(HEADER, &format!("{text}{BETWEEN}\n{text}"))?;
    let trial = run(&["-E", "-dD"], &preprocessed)?;
    let output = read_raw(&preprocessed, LARGEST_PREPROCESSED).unwrap_or_default();
    let checked = repeat::check(&String::from_utf8_lossy(&output), HEADER);
    let Some(Repeatable { sets_options, bars_targets, bridge }) =
        checked.filter(|_| is_quiet(&trial))
    else {
        return nothing(&trial);
    };
    fs::remove_file(preprocessed).context("cannot write to the cache")?;

    // Otherwise the source would see the macros of `#pragma GCC target`, as it does not on a judge.
    let wrapped = format!("#pragma GCC push_options\n{text}#pragma GCC pop_options\n");
    write(HEADER, if sets_options { &wrapped } else { text })?;
    write(BRIDGE, &bridge)?;
    let notes = Notes {
        made_as: out.join(HEADER).display().to_string(),
        lines_above: sets_options.into(),
        bars_targets,
        open_names: open_names(&trial).into_iter().collect(),
    };
    write(NOTES, &serde_json::to_string(&notes).context("cannot write to the cache")?)?;
    let mut record = run(&[], &out.join(HEADER).with_added_extension("gch"))?;
    record.include(&trial);
    if is_quiet(&record) { Ok(Made::Header(record)) } else { nothing(&record) }
}

/// A warning would be lost, except of an unknown pragma in the source, which is read again.
fn is_quiet(record: &Record) -> bool {
    let is_excerpt = |line: &str| line.starts_with(' ');
    text::plain(&record.log)
        .lines()
        .all(|line| is_excerpt(line) || line.contains("-Wunknown-pragmas"))
}

fn open_names(record: &Record) -> BTreeSet<String> {
    let mut names = BTreeSet::new();
    for header in record.listed().filter(|file| !is_system_file(file)) {
        let text = read_text(header, LARGEST_SOURCE).unwrap_or_default();
        let quoted =
            text.lines().filter(|line| line.contains("include")).flat_map(scan::quoted_names);
        let is_open = |name: &&str| !name.is_empty() && !header.with_file_name(name).is_file();
        names.extend(quoted.filter(is_open).map(Into::into));
    }
    names
}
