//! The files in which other tools keep all the tests of a problem. They are only ever read.

pub mod atcoder_tools;
mod cargo_compete;
mod competitest;
mod cph;
mod fast_olympic;
mod search;

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};

use super::pairs::Found;
use super::{MOST_TESTS, archive, has_extension};
use crate::model::{Answer, Case, CaseSettings, Comparison, Layer, Problem, Size};
use crate::{store, text};
pub use search::{Near, is_kept_by_a_tool};

const LARGEST_FILE: Size = Size::mib(256);

/// Where a solution has files of several tools, the first counts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tool {
    Cph,
    CargoCompete,
    FastOlympicCoding,
    Competitest,
}

/// What a tool's file says.
#[derive(Default)]
struct Contents {
    title: Option<String>,
    url: Option<String>,
    settings: Layer,
    comparison: Option<Comparison>,
    tests: Vec<Test>,
    /// Cases in files of their own, which it points to.
    linked: Vec<Case>,
    /// What it asks for and does not get. Each follows the file's name in a warning.
    unmet: Vec<String>,
}

#[derive(Default)]
struct Test {
    /// By default, its number.
    name: Option<String>,
    input: Vec<u8>,
    answer: Option<Vec<u8>>,
    comparison: Option<Comparison>,
}

impl Tool {
    /// By the end of the file's name.
    pub fn of(file: &Path) -> Option<Self> {
        if has_extension(file, "prob") {
            Some(Self::Cph)
        } else if has_extension(file, "yml") {
            Some(Self::CargoCompete)
        } else if has_extension(file, "testcases") {
            Some(Self::Competitest)
        } else {
            fast_olympic::source_of(file.file_name()?.to_str()?).map(|_| Self::FastOlympicCoding)
        }
    }

    fn read(self, file: &Path) -> Result<Contents> {
        match self {
            Self::Cph => cph::read(file),
            Self::CargoCompete => cargo_compete::read(file),
            Self::FastOlympicCoding => fast_olympic::read(file),
            Self::Competitest => competitest::read(file),
        }
    }

    /// Fills in what the problem leaves open. Tells whether this tool keeps any settings.
    pub fn lend(self, file: &Path, problem: &mut Problem) -> Result<bool> {
        let Contents { settings, comparison, .. } = self.read(file)?;
        problem.declared = problem.declared.over(&settings);
        problem.lending_file = Some(file.into());
        problem.tests.comparison = problem.tests.comparison.or(comparison);
        Ok(matches!(self, Self::Cph | Self::CargoCompete))
    }

    /// Takes over the file's settings, and writes its tests into a temporary folder.
    pub fn unpack(self, file: &Path, problem: &mut Problem) -> Result<Found> {
        let (contents, shown) = (self.read(file)?, file.display());
        let count = contents.tests.len() + contents.linked.len();
        ensure!(count <= MOST_TESTS, "{shown}: more than the limit of {MOST_TESTS} tests");
        (problem.title, problem.url) = (contents.title, contents.url);
        problem.declared = contents.settings.over(&problem.declared);
        problem.tests.comparison = contents.comparison;

        let unpacked = archive::empty_for(file)?;
        let mut cases = Vec::new();
        for (number, test) in (1..).zip(contents.tests) {
            let case = test.write(number, unpacked.folder.path());
            cases.push(case.with_context(|| format!("cannot unpack {shown}"))?);
        }
        problem.tests.unpacked = Some(Arc::new(unpacked));
        cases.extend(contents.linked);
        make_names_unique(&mut cases);
        let warnings = contents.unmet.into_iter().map(|remark| (file.into(), remark)).collect();
        Ok(Found { cases, warnings })
    }
}

impl Test {
    /// The files go by the number, because a name may be any text.
    fn write(self, number: usize, folder: &Path) -> Result<Case> {
        let [input, answer] = ["in", "out"].map(|end| folder.join(format!("{number}.{end}")));
        fs::write(&input, self.input)?;
        let answer = match self.answer {
            Some(text) => fs::write(&answer, text).map(|()| Answer::In(answer))?,
            None => Answer::Missing(answer),
        };
        let name = self.name.filter(|name| !name.trim().is_empty());
        let name = name.unwrap_or_else(|| number.to_string());
        Ok(case(&name, input, answer, self.comparison))
    }
}

fn case(name: &str, input: PathBuf, answer: Answer, comparison: Option<Comparison>) -> Case {
    let case_settings = Arc::new(CaseSettings { comparison, ..CaseSettings::default() });
    Case { case_settings, ..Case::new(text::escape(name), input, answer) }
}

fn make_names_unique(cases: &mut [Case]) {
    let mut taken = HashSet::new();
    for (index, case) in cases.iter_mut().enumerate() {
        if !taken.insert(case.name.clone()) {
            let placed = format!("{}-{}", case.name, index + 1);
            let free = store::numbered(&placed).find(|name| taken.insert(name.clone()));
            case.name = free.unwrap_or_default();
        }
    }
}
