//! How a problem is judged, as flags and `problem.toml` say it.

use std::path::PathBuf;
use std::str::FromStr;
use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Extras, Limits, Score, Size, Time, Tolerance};
use crate::text;

/// What one source of settings says. What none of them says takes its default.
#[derive(Clone, Debug, Default)]
pub struct Settings {
    pub time_limit: Option<Time>,
    pub memory_limit: Option<Size>,
    pub output_limit: Option<Size>,
    pub compare: Option<CompareMode>,
    pub ignore_case: Option<bool>,
    pub tolerance: Option<Tolerance>,
    pub checker: Option<PathBuf>,
    pub interactor: Option<PathBuf>,
    pub protocol: Option<Protocol>,
    pub checker_time_limit: Option<Time>,
    pub full_score: Option<Score>,
    /// Files that the solution uses in place of stdin and stdout.
    pub input_file: Option<FileName>,
    pub output_file: Option<FileName>,
    pub raw_input: Option<bool>,
    /// Checkers that must accept an output too.
    pub further_checkers: Vec<PathBuf>,
    /// How often a checker may have the solution run again, the first run included.
    pub passes: Option<u32>,
    /// Cuts the wall deadline of an interactive solution short.
    pub longest_silence: Option<Duration>,
    /// Whether the checker or the interactor is a package's own, and so is trusted.
    pub has_official_jury: bool,
    /// Those of the case at hand.
    pub extras: Option<Arc<Extras>>,
    /// Whether solutions are built with checks that cost time and memory.
    pub debug: bool,
}

/// How a checker or an interactor is called, and how it answers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Protocol {
    #[default]
    Testlib,
    Icpc,
    Cms,
    /// Only for the checker that a CPH file names.
    Cph,
}

/// A name that stays inside whatever folder it is joined to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FileName(pub String);

/// The built-in rule for whether an output matches an answer.
#[derive(Clone, Copy, Debug, Default)]
pub struct Comparison {
    pub mode: CompareMode,
    pub ignore_case: bool,
    pub margin: Option<Margin>,
    /// Whether wrong whitespace is WA, and not PE.
    pub is_layout_wrong: bool,
}

/// The errors allowed in a number; either is enough.
#[derive(Clone, Copy, Debug)]
pub struct Margin {
    pub absolute: f64,
    pub relative: f64,
    pub covers_integers: bool,
}

/// How much of the whitespace matters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum CompareMode {
    #[default]
    Lines,
    Tokens,
    Exact,
}

impl Settings {
    /// These settings, with the gaps filled from `weaker`.
    pub fn over(&self, weaker: &Self) -> Self {
        let keeps_jury = self.checker.is_none() && self.interactor.is_none();
        Self {
            time_limit: self.time_limit.or(weaker.time_limit),
            memory_limit: self.memory_limit.or(weaker.memory_limit),
            output_limit: self.output_limit.or(weaker.output_limit),
            compare: self.compare.or(weaker.compare),
            ignore_case: self.ignore_case.or(weaker.ignore_case),
            tolerance: self.tolerance.or(weaker.tolerance),
            checker: self.checker.as_ref().or(weaker.checker.as_ref()).cloned(),
            interactor: self.interactor.as_ref().or(weaker.interactor.as_ref()).cloned(),
            protocol: self
                .protocol
                .or(weaker.protocol.filter(|it| keeps_jury || *it != Protocol::Cph)),
            has_official_jury: self.has_official_jury || (keeps_jury && weaker.has_official_jury),
            checker_time_limit: self.checker_time_limit.or(weaker.checker_time_limit),
            full_score: self.full_score.or(weaker.full_score),
            input_file: self.input_file.as_ref().or(weaker.input_file.as_ref()).cloned(),
            output_file: self.output_file.as_ref().or(weaker.output_file.as_ref()).cloned(),
            raw_input: self.raw_input.or(weaker.raw_input),
            further_checkers: weaker
                .further_checkers
                .iter()
                .filter(|_| self.checker.is_none())
                .cloned()
                .collect(),
            passes: self.passes.or(weaker.passes),
            longest_silence: self.longest_silence.or(weaker.longest_silence),
            extras: self.extras.as_ref().or(weaker.extras.as_ref()).cloned(),
            debug: self.debug || weaker.debug,
        }
    }

    /// The limits of a case whose answer has this many bytes.
    pub fn limits(&self, answer_size: u64) -> Limits {
        let time = self.time_limit.map_or(Duration::from_secs(2), |time| time.0);
        let memory = self.memory_limit.unwrap_or(Size::mib(256));
        let output =
            self.output_limit.unwrap_or(Size::mib(64).max(Size(answer_size.saturating_mul(2))));
        if self.debug {
            // The address sanitizer alone holds back up to 256 MiB of freed memory.
            let relaxed = Limits::new(time * 10, Size(memory.0 * 3 + Size::mib(512).0), output);
            return Limits { stack: Size(memory.0 * 3), ..relaxed };
        }
        Limits::new(time, memory, output)
    }

    /// A reference is written to be plainly right, not fast.
    pub fn for_reference(&self) -> Self {
        let limits = Self { debug: false, ..self.clone() }.limits(0);
        Self { time_limit: Some(Time(limits.cpu * 10)), debug: false, ..self.clone() }
    }

    /// The limits of a checker or an interactor.
    pub fn checker_limits(&self) -> Limits {
        let time = self.checker_time_limit.map_or(Duration::from_secs(10), |time| time.0);
        let limits = Limits::for_tool(time, Size::mib(2048), Size::mib(1024));
        Limits { wall: time * 3 / 2, ..limits }
    }

    /// Settings that cannot hold together.
    pub fn conflict(&self) -> Option<&'static str> {
        self.interactor.as_ref()?;
        if self.protocol == Some(Protocol::Cms) {
            return Some("an interactor needs the protocol testlib or icpc");
        }
        if self.protocol == Some(Protocol::Icpc) && self.checker.is_some() {
            return Some("under the icpc protocol the interactor decides alone; drop the checker");
        }
        (self.input_file.is_some() || self.output_file.is_some())
            .then_some("an interactive problem cannot use named input or output files")
    }

    pub fn comparison(&self) -> Comparison {
        let base = self.extras.as_ref().and_then(|extras| extras.comparison).unwrap_or_default();
        let margin =
            |Tolerance(error)| Margin { absolute: error, relative: error, covers_integers: false };
        Comparison {
            mode: self.compare.unwrap_or(base.mode),
            ignore_case: self.ignore_case.unwrap_or(base.ignore_case),
            margin: self.tolerance.map(margin).or(base.margin),
            ..base
        }
    }

    /// The points with which a checker means full marks for the case at hand.
    pub fn full_marks(&self) -> Option<Score> {
        self.full_score.or(self.extras.as_ref().and_then(|extras| extras.full_score).map(Score))
    }

    /// Values that are legal, but are probably typing slips.
    pub fn likely_slips(&self) -> Vec<String> {
        let mut slips = Vec::new();
        if let Some(Tolerance(error)) = self.tolerance.filter(|tolerance| tolerance.0 >= 0.1) {
            let exponent = if error >= 100.0 { error.log10() } else { error };
            let is_exponent = exponent >= 1.0 && exponent.fract() == 0.0;
            let meant = if is_exponent { exponent } else { 6.0 };
            slips.push(format!(
                "a tolerance of {error} accepts numbers that are far off; did you mean 1e-{meant}?"
            ));
        }
        if let Some(time) = self.time_limit.filter(|time| time.0 >= Duration::from_secs(100)) {
            slips.push(format!(
                "a time limit of {time} lets slow solutions pass; did you mean {}ms?",
                time.0.as_secs()
            ));
        }
        for (name, limit) in [("memory", self.memory_limit), ("output", self.output_limit)] {
            if let Some(size) = limit.filter(|size| *size >= Size::mib(16 << 10)) {
                slips.push(format!(
                    "the {name} limit of {size} is as good as none; did you mean {}KiB?",
                    size.0 >> 20
                ));
            }
        }
        if let Some(size) = self.memory_limit.filter(|size| *size < Size::mib(8)) {
            slips.push(format!("a memory limit of {size} is too low to be measured reliably"));
        }
        slips
    }
}

impl CompareMode {
    const ALL: [Self; 3] = [Self::Lines, Self::Tokens, Self::Exact];

    pub fn name(self) -> &'static str {
        match self {
            Self::Lines => "lines",
            Self::Tokens => "tokens",
            Self::Exact => "exact",
        }
    }
}

impl FromStr for CompareMode {
    type Err = String;

    fn from_str(word: &str) -> Result<Self, String> {
        choose(word, &Self::ALL, Self::name)
    }
}

impl Protocol {
    pub fn name(self) -> &'static str {
        match self {
            Self::Testlib => "testlib",
            Self::Icpc => "icpc",
            Self::Cms => "cms",
            Self::Cph => "cph",
        }
    }
}

impl FromStr for Protocol {
    type Err = String;

    fn from_str(word: &str) -> Result<Self, String> {
        choose(word, &[Self::Testlib, Self::Icpc, Self::Cms], Self::name)
    }
}

impl FromStr for FileName {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        if matches!(name, "" | "." | "..") || name.contains(['/', '\0']) {
            return Err("expected a file name with no folder, such as input.txt".into());
        }
        Ok(Self(name.into()))
    }
}

/// The choice that `word` names, in any letter case.
pub(super) fn choose<T: Copy>(
    word: &str,
    choices: &[T],
    name: fn(T) -> &'static str,
) -> Result<T, String> {
    let found = choices.iter().find(|&&choice| name(choice).eq_ignore_ascii_case(word.trim()));
    found.copied().ok_or_else(|| {
        let names: Vec<_> = choices.iter().map(|&choice| name(choice)).collect();
        format!("expected one of {}{}", names.join(", "), text::suggestion(word, names.clone()))
    })
}
