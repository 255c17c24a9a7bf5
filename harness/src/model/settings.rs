//! How a problem is judged, as flags and `problem.toml` say it.

use std::str::FromStr;
use std::time::Duration;

use super::{Limits, Size, Time, Tolerance};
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
}

/// The built-in rule for whether an output matches an answer.
#[derive(Clone, Copy, Debug, Default)]
pub struct Comparison {
    pub mode: CompareMode,
    pub ignore_case: bool,
    pub tolerance: Option<Tolerance>,
}

/// How much of the whitespace matters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum CompareMode {
    #[default]
    Lines,
    Tokens,
    Exact,
}

impl Settings {
    /// These settings, with the gaps filled from `weaker`.
    pub fn over(&self, weaker: &Self) -> Self {
        Self {
            time_limit: self.time_limit.or(weaker.time_limit),
            memory_limit: self.memory_limit.or(weaker.memory_limit),
            output_limit: self.output_limit.or(weaker.output_limit),
            compare: self.compare.or(weaker.compare),
            ignore_case: self.ignore_case.or(weaker.ignore_case),
            tolerance: self.tolerance.or(weaker.tolerance),
        }
    }

    /// The limits of a case whose answer has this many bytes.
    pub fn limits(&self, answer_size: u64) -> Limits {
        Limits::new(
            self.time_limit.map_or(Duration::from_secs(2), |time| time.0),
            self.memory_limit.unwrap_or(Size::mib(256)),
            self.output_limit.unwrap_or(Size::mib(64).max(Size(answer_size.saturating_mul(2)))),
        )
    }

    pub fn comparison(&self) -> Comparison {
        Comparison {
            mode: self.compare.unwrap_or_default(),
            ignore_case: self.ignore_case.unwrap_or(false),
            tolerance: self.tolerance,
        }
    }

    /// Values that are legal, but are probably typing slips that let bad solutions through.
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
                "the time limit is {time}, as a bare number is seconds; did you mean {}ms?",
                time.0.as_secs()
            ));
        }
        for (name, limit) in [("memory", self.memory_limit), ("output", self.output_limit)] {
            if let Some(size) = limit.filter(|size| *size >= Size::mib(16 << 10)) {
                slips.push(format!(
                    "the {name} limit is {size}, as a bare number is MiB; did you mean {}KiB?",
                    size.0 >> 20
                ));
            }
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
