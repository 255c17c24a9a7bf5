//! A Polygon package's programs, and the resources that are built with them.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use globset::Glob;
use roxmltree::Node;

use super::{Polygon, all};
use crate::load::has_extension;
use crate::load::owner::is_program_source;
use crate::load::package::entries;
use crate::model::{Expectation, Grader, Listing, Rule, Solution, SourceSet, Verdict};

fn is_header(file: &Path) -> bool {
    has_extension(file, "h") || has_extension(file, "hpp")
}

/// `patterns` is a list such as `cpp.*;c.gcc`.
fn is_of_types(kind: &str, patterns: &str) -> bool {
    let matches = |pattern: &str| {
        Glob::new(pattern.trim()).is_ok_and(|glob| glob.compile_matcher().is_match(kind))
    };
    patterns.split(';').any(matches)
}

impl<'a> Polygon<'a, '_> {
    /// The program whose `<source>` this element holds, with its resources beside it.
    pub(super) fn program(&mut self, owner: Node<'a, 'a>) -> Result<PathBuf> {
        let source = *all(owner, "source")
            .first()
            .with_context(|| format!("<{}> has no source", owner.tag_name().name()))?;
        let file =
            self.loading.inside(source.attribute("path").context("<source> has no path")?)?;
        let language = match source.attribute("type").unwrap_or_default() {
            "python.2" | "python.pypy2" => Some("python2"),
            kind if kind.contains("pypy") => Some("pypy"),
            _ => None,
        };
        let resources = self.resources(owner.tag_name().name(), source.attribute("type"))?;
        let sources = SourceSet { language: language.map(Into::into), ..resources };
        Ok(self.loading.program(file, sources))
    }

    /// All headers, and what the package marks for this `asset` and this `kind` of source.
    fn resources(&self, asset: &str, kind: Option<&str>) -> Result<SourceSet> {
        let mut sources = SourceSet::default();
        for resource in all(self.root, "files/resources/file") {
            let is_named = |node: &Node| node.attribute("name") == Some(asset);
            let types = kind.zip(resource.attribute("for-types"));
            let is_marked = all(resource, "assets/asset").iter().any(is_named)
                && types.is_none_or(|(kind, types)| is_of_types(kind, types));
            let file = self.loading.inside(resource.attribute("path").unwrap_or_default());
            if !is_marked {
                sources.extra_files.extend(file.ok().filter(|it| is_header(it) && it.exists()));
                continue;
            }
            let file = file?;
            ensure!(file.is_file(), "the resource {} is missing", self.loading.name_of(&file));
            if asset == "solution" && is_program_source(&file) {
                sources.grader = Some(Grader::default());
            }
            sources.extra_files.push(file);
        }
        Ok(sources)
    }

    pub(super) fn solutions(&mut self) -> Result<()> {
        use Verdict::{
            Accepted as AC, MemoryLimit as MLE, PresentationError as PE, TimeLimit as TLE,
            WrongAnswer as WA,
        };
        let failures = [WA, PE, TLE, MLE, Verdict::OutputLimit, Verdict::RuntimeError];
        let is_for_solutions = |node: &Node| node.attribute("name") == Some("solution");
        if all(self.root, "files/resources/file/assets/asset").iter().any(is_for_solutions) {
            self.loading.problem.package.solution_template =
                Some(self.resources("solution", None)?);
        }
        let mut unlisted = entries(&self.loading.root.join("solutions"));
        unlisted.retain(|file| is_program_source(file));
        for solution in all(self.root, "assets/solutions/solution") {
            let file = self.program(solution)?;
            unlisted.retain(|other| other.file_name() != file.file_name());
            let (name, tag) =
                (self.loading.name_of(&file), solution.attribute("tag").unwrap_or_default());
            let (allowed, is_required): (&[Verdict], bool) = match tag {
                "main" | "accepted" => (&[], false),
                "wrong-answer" => (&[WA], true),
                "presentation-error" => (&[PE], true),
                "time-limit-exceeded" => (&[TLE], true),
                "memory-limit-exceeded" => (&[MLE], true),
                "time-limit-exceeded-or-accepted" => (&[TLE], false),
                "time-limit-exceeded-or-memory-limit-exceeded" => (&[TLE, MLE], true),
                "rejected" | "failed" => (&failures, true),
                _ => {
                    self.loading
                        .name_unsupported(format!("{name} has the tag `{tag}`, and is not run"));
                    continue;
                }
            };
            let required = if is_required { allowed.to_vec() } else { Vec::new() };
            let rule = Rule { permitted: [&[AC], allowed].concat(), required, ..Rule::default() };
            let problem = &mut *self.loading.problem;
            if tag == "main" {
                self.main_solution = Some(file.clone());
            }
            let expected = Expectation { verdicts: Vec::new(), rules: vec![rule] };
            problem.solutions.listings.push(Listing {
                name,
                solution: Solution::File(file),
                expected,
                sets_time_limit: false,
            });
        }
        for file in unlisted {
            self.loading.warn(&file, "problem.xml does not list it, so `verify` does not run it");
        }
        Ok(())
    }
}
