//! Joins a solution that is only functions to the judges' code that calls them.

mod nearby;
mod reach;
mod syntax;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::gather::{Driver, ENTRY_STEMS, Files, SourceFiles};
use super::java;
use crate::load::clean::cleaned;
use crate::model::{Language, SourceSet};
use cpjudge_exec::RealPath;
pub use nearby::{explain, headers_of, is_whole_program, warn_of_replaced, with_found_grader};
use syntax::{Joining, Syntax};

const GRADER_STEMS: &[&str] = &["grader", "stub"];

/// A solution, and the files that are laid over it.
pub struct Parts<'a> {
    pub set: &'a SourceSet,
    pub language: &'a Language,
    /// Holds those that are laid over it.
    pub supplied: &'a SourceFiles,
    /// Its name and its text.
    pub solution: (&'a Path, &'a [u8]),
    /// The other files of a solution that is a folder.
    pub further: &'a Files,
}

impl Parts<'_> {
    /// `None` if the solution is itself the entry point.
    pub fn join(&self) -> Result<Option<SourceFiles>> {
        let (name, id) = (self.set.name(), &self.language.id);
        let is_required = self.set.grader.is_some();
        let known = self.language.extensions.iter().find_map(|it| Syntax::of_extension(it));
        let Some(syntax) = known.or(Syntax::of(self.solution.0)) else {
            ensure!(!is_required, "{name}: a solution in {id} cannot be built with a grader");
            return Ok(None);
        };
        let text = cleaned(self.solution.1)?;
        let sources = self.supplied.files.iter().filter(|(name, _)| syntax.is_source(name));
        let sources = sources.map(|(name, text)| Ok((&**name, readable(text)?)));
        let joint = Joint {
            parts: self,
            syntax,
            text: String::from_utf8_lossy(&text).into(),
            sources: sources.collect::<Result<_>>()?,
        };
        match joint.driver() {
            Some(driver) => joint.files(driver, text).map(Some),
            None if is_required => bail!(self.lack_of_grader()),
            None => Ok(None),
        }
    }

    fn lack_of_grader(&self) -> String {
        let (name, id) = (self.set.name(), &self.language.id);
        let folders = self.set.overlays.values().map(|folder| folder.file_name());
        let files = self.supplied.files.keys().filter(|file| Syntax::of(file).is_some());
        let others = files.map(|file| file.file_name()).chain(folders).flatten();
        let others: Vec<_> = others.map(|name| name.to_string_lossy()).take(12).collect();
        let only = if others.is_empty() { String::new() } else { ", only ".to_owned() };
        format!(
            "{name} needs a grader, but the problem has none in {id}{only}{}",
            others.join(", ")
        )
    }
}

struct Joint<'a> {
    parts: &'a Parts<'a>,
    syntax: &'static Syntax,
    /// Of the solution.
    text: String,
    /// The supplied files in its language, with their texts.
    sources: Vec<(&'a Path, String)>,
}

impl Joint<'_> {
    /// A package's files may also be a library, which the solution calls.
    fn driver(&self) -> Option<&(&Path, String)> {
        let Parts { set, solution, further, .. } = self.parts;
        let calls_solution = |text: &str| {
            let mut own = further.keys().map(|name| &**name).chain([solution.0]);
            let imports = self.syntax.imports(text);
            own.any(|name| imports.iter().any(|it| stem_of(it.as_ref()) == stem_of(name)))
                || (!set.is_packaged() && !self.unmet_imports(text).is_empty())
        };
        let is_driver = |(name, text): &&(&Path, String)| {
            let is_used = || self.syntax.imports(&self.text).contains(&*stem_of(name));
            set.grader.is_some()
                || has_stem(name, ENTRY_STEMS)
                || match self.syntax.joining {
                    Joining::Script => calls_solution(text) && !is_used(),
                    _ => self.syntax.has_main(text) && !self.syntax.has_main(&self.text),
                }
        };
        self.sources.iter().filter(is_driver).min_by_key(|(name, text)| {
            let is_named = has_stem(name, ENTRY_STEMS) || has_stem(name, GRADER_STEMS);
            let has_main = self.syntax.joining != Joining::Script && self.syntax.has_main(text);
            (!has_main, !is_named, !self.syntax.has_main(text), name.components().count())
        })
    }

    /// The files that a text imports, and that nobody supplies.
    fn unmet_imports(&self, text: &str) -> Vec<PathBuf> {
        let files = self.syntax.imports(text).into_iter().map(|name| self.file_of(name));
        let is_met = |file: &PathBuf| {
            let package = file.with_extension("");
            let mut names = self.parts.supplied.files.keys().chain(self.parts.further.keys());
            names.any(|it| it == file || it.starts_with(&package))
        };
        files.filter(|file| self.syntax.is_source(file) && !is_met(file)).collect()
    }

    fn file_of(&self, module: &str) -> PathBuf {
        let has_extension = Path::new(module).extension().is_some();
        if has_extension { module.into() } else { self.file_with_stem(module) }
    }

    fn file_with_stem(&self, stem: &str) -> PathBuf {
        format!("{stem}.{}", self.syntax.extension()).into()
    }

    /// The name under which a source imports the solution, if one does.
    fn imported_name(&self, (driver, text): &(&Path, String)) -> Result<Option<PathBuf>> {
        let Parts { set, solution, .. } = self.parts;
        let given = set.grader.as_ref().and_then(|grader| grader.solution_stem.clone());
        let own = stem_of(solution.0);
        let mut imports = self.unmet_imports(text);
        if imports.is_empty() {
            imports.extend(self.sources.iter().flat_map(|(_, text)| self.unmet_imports(text)));
            imports.extend(self.unmet_imports(&self.headers()));
        }
        let likely = [given.as_deref(), Some(&own), Some("solution")].into_iter().flatten();
        let mut likely = likely.filter_map(|stem| imports.iter().find(|it| stem_of(it) == stem));
        if let Some(name) = likely.next() {
            return Ok(Some(name.clone()));
        }
        if self.syntax.joining == Joining::Linked {
            return Ok(imports.pop());
        }
        let is_quoted = ['"', '\''].iter().any(|mark| text.contains(&format!("{mark}{own}{mark}")));
        let fixed =
            given.clone().or_else(|| (is_quoted || set.grader.is_none()).then(|| own.clone()));
        // Where the format renames nothing, a package's own submission keeps its name.
        let may_rename = !set.is_packaged() || set.grader.is_some();
        let (name, driver) = (set.name(), driver.display());
        match (self.syntax.declared_name(&self.text), &imports[..], fixed) {
            (Some(unit), ..) if self.syntax.extension() == "pas" => {
                Ok(Some(self.file_with_stem(&unit.to_lowercase())))
            }
            (Some(module), ..) => Ok(Some(self.file_with_stem(module))),
            (_, [only], _) if may_rename && !is_quoted => Ok(Some(only.clone())),
            (_, _, Some(stem)) => Ok(Some(self.file_with_stem(&stem))),
            (_, [], _) => bail!(
                "{driver} cannot call {name}: it imports no module that could be the solution, and \
                 the solution names no unit or module"
            ),
            (_, several, _) => {
                let names: Vec<_> = several.iter().map(|it| it.to_string_lossy()).collect();
                bail!(
                    "{driver} imports {}; give {name} the right one of these names",
                    names.join(" and ")
                )
            }
        }
    }

    /// The texts of the supplied headers, as one.
    fn headers(&self) -> String {
        let files = self.parts.supplied.files.iter();
        let headers = files.filter(|(name, _)| super::inputs::is_header(name));
        headers.flat_map(|(_, text)| readable(text)).map(|text| text + "\n").collect()
    }

    /// Otherwise the verdict would be that of other code.
    fn ensure_reached(&self, driver: &Path, imported: Option<&Path>) -> Result<()> {
        let (name, driver) = (self.parts.set.name(), driver.display());
        let graders: String = self.sources.iter().flat_map(|(_, text)| [text, "\n"]).collect();
        match imported {
            None if ["c", "cpp"].contains(&self.syntax.extension()) => {
                let headers = self.headers();
                if let Some(function) = reach::defined_by_header(&graders, &headers, &self.text)
                    && self.parts.further.is_empty()
                {
                    bail!(
                        "{driver} would not call {name}: one of its headers defines `{function}`"
                    );
                }
            }
            Some(module) if self.syntax.joining == Joining::Script => {
                let mut modules = self.parts.further.keys().map(|it| &**it).chain([module]);
                ensure!(
                    modules.any(|it| reach::may_load(&graders, &stem_of(it)))
                        || !self.unmet_imports(&graders).is_empty(),
                    "{driver} would not call {name}: the problem supplies all that it imports"
                );
            }
            Some(module) if self.syntax.declared_name(&self.text).is_some() => {
                let module = stem_of(module);
                ensure!(
                    reach::names(&graders, &module),
                    "{driver} would not call {name}: it does not import `{module}`"
                );
            }
            None if ["java", "cs"].contains(&self.syntax.extension()) && self.sources.len() > 1 => {
                ensure!(
                    reach::names_a_class(&graders, &self.text) || !self.parts.further.is_empty(),
                    "{driver} would not call {name}: it uses none of its classes"
                );
            }
            _ => {}
        }
        Ok(())
    }

    /// For a solution that the compiler is given beside the grader.
    fn free_name(&self) -> PathBuf {
        let Parts { language, supplied, solution, further, .. } = self.parts;
        let own = stem_of(solution.0);
        let stem = match &language.source_name {
            Some(name) if name.contains("{class}") => java::classes(&self.text, &own).file_stem,
            Some(_) => "solution".into(),
            None => own,
        };
        let others = (1..).map(|number| format!("solution{number}"));
        let mut names = [stem].into_iter().chain(others).map(|stem| self.file_with_stem(&stem));
        // Some file systems ignore case.
        let is_taken = |name: &PathBuf| {
            supplied
                .files
                .keys()
                .chain(further.keys())
                .any(|it| it.as_os_str().eq_ignore_ascii_case(name))
        };
        names.find(|name| !is_taken(name)).unwrap_or_default()
    }

    fn files(&self, driver: &(&Path, String), text: Vec<u8>) -> Result<SourceFiles> {
        let Parts { set, language, supplied, further, .. } = self.parts;
        let real = set.path.real_path().with_context(|| set.name())?;
        let is_solution = |origin: &PathBuf| origin.real_path().is_ok_and(|it| it == real);
        ensure!(
            !supplied.laid_over.values().any(is_solution),
            "{} is one of the grader's files, so it cannot be the solution",
            set.name()
        );
        let imported = self.imported_name(driver)?;
        self.ensure_reached(driver.0, imported.as_deref())?;
        let entry = imported.clone().unwrap_or_else(|| self.free_name());
        ensure!(
            entry != driver.0,
            "{} has the name of the problem's {}; rename it",
            set.name(),
            entry.display()
        );
        let (mut files, mut laid_over) = (supplied.files.clone(), supplied.laid_over.clone());
        files.extend(Files::clone(further));
        let included: Vec<_> =
            self.sources.iter().flat_map(|(_, text)| self.syntax.imports(text)).collect();
        let others = files.keys().filter(|name| {
            self.syntax.is_source(name)
                && **name != entry
                && !included.iter().any(|it| *name == Path::new(it))
        });
        let further_sources = match self.syntax.joining {
            Joining::Linked => others.map(Into::into).collect(),
            Joining::Module => vec![driver.0.into()],
            Joining::Script => Vec::new(),
        };
        // The grader's files may be a library after all.
        let started = if self.syntax.has_main(&driver.1) { &driver.1 } else { &self.text };
        let wants_class = language.run.iter().any(|word| word.contains("{class}"));
        let class = wants_class.then(|| java::classes(started, &stem_of(driver.0)).main);
        for (name, bytes) in &mut files {
            if self.syntax.is_source(name) || super::inputs::is_header(name) {
                *bytes = cleaned(bytes)?;
            }
        }
        files.insert(entry.clone(), text);
        laid_over.remove(&entry);
        // A script is compiled only to check its syntax, and that is for the solution.
        let takes_in_entry = imported.is_some() && self.syntax.joining != Joining::Script;
        let driver = Some(Driver { file: driver.0.into(), takes_in_entry });
        Ok(SourceFiles {
            files,
            entry,
            further_sources,
            laid_over,
            driver,
            class,
            ..SourceFiles::default()
        })
    }
}

fn readable(bytes: &[u8]) -> Result<String> {
    Ok(String::from_utf8_lossy(&cleaned(bytes)?).into())
}

fn stem_of(file: &Path) -> String {
    file.file_stem().unwrap_or_default().to_string_lossy().into()
}

fn has_stem(file: &Path, stems: &[&str]) -> bool {
    stems.contains(&&*stem_of(file).to_lowercase())
}
