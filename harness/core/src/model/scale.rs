//! What `scale` measured, and what it makes of that.

use std::fmt;
use std::time::Duration;

use super::{CaseResult, Limits, Size, Verdict};

#[derive(Clone)]
pub struct Scaling {
    pub series: Vec<Series>,
    pub limits: Limits,
    /// What the spec allows, if its inputs hold cases.
    pub most_cases: Option<u64>,
    /// Whether the time budget ended before the work did.
    pub is_out_of_time: bool,
}

/// The runs on growing inputs of one shape.
#[derive(Clone)]
pub struct Series {
    pub name: &'static str,
    /// The shapes that gave the very same inputs.
    pub twins: Vec<&'static str>,
    /// The runs that ended well, the smallest input first.
    pub samples: Vec<Sample>,
    pub time: Trend,
    pub memory: Trend,
    /// Known only if there was time to make it.
    pub largest: Option<InputInfo>,
    pub forecast: Forecast,
    pub failure: Option<(InputInfo, CaseResult)>,
}

/// Shown as the arguments with which `cpjudge gen` makes the input.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct GenArgs {
    pub seed: u64,
    pub shape: &'static str,
    pub size: u64,
    pub cases: u64,
}

/// An input, without its text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct InputInfo {
    pub recipe: GenArgs,
    /// The n of every [`Growth`]: its numbers and cells, or its largest number if values grow.
    pub items: u64,
    /// Fewer than the recipe asks for, if no more fit.
    pub cases: u64,
}

#[derive(Clone, Copy, Debug)]
pub struct Sample {
    pub input: InputInfo,
    pub cpu: Duration,
    pub memory: Size,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Growth {
    Constant,
    SquareRoot,
    Linear,
    Linearithmic,
    ThreeHalves,
    Quadratic,
    Cubic,
    Quartic,
    Exponential,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trend {
    Fits {
        best: Growth,
        /// Another that fits nearly as well.
        rival: Option<Growth>,
        /// Set if it was the number of cases that grew, and not their size.
        is_by_cases: bool,
    },
    /// No run stands out from the start-up cost.
    Flat,
    TooFewRuns,
    Irregular,
}

/// What happens on the largest input.
#[derive(Clone, Copy, Debug, Default)]
pub struct Forecast {
    pub prediction: Prediction,
    /// Whether the figures come from a whole run on that input.
    pub is_measured: bool,
    /// Not a `Duration`, which cannot hold what an exponential comes to.
    pub seconds: Option<f64>,
    pub bytes: Option<f64>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Prediction {
    Fits,
    Fails(Verdict),
    TooClose,
    #[default]
    Unknown,
}

impl Scaling {
    /// The series to report: a failure that was seen beats one that is predicted.
    pub fn failing_series(&self) -> Option<&Series> {
        let seen = self
            .series
            .iter()
            .filter_map(|series| Some((series.failure.as_ref()?.0.items, series)));
        let will_fail =
            |series: &&Series| matches!(series.forecast.prediction, Prediction::Fails(_));
        let seconds = |series: &Series| series.forecast.seconds.unwrap_or(0.0);
        seen.min_by_key(|(items, _)| *items).map(|(_, series)| series).or_else(|| {
            self.series.iter().filter(will_fail).max_by(|a, b| seconds(a).total_cmp(&seconds(b)))
        })
    }
}

impl Growth {
    pub fn name(self) -> &'static str {
        match self {
            Self::Constant => "constant",
            Self::SquareRoot => "n^0.5",
            Self::Linear => "linear",
            Self::Linearithmic => "n log n",
            Self::ThreeHalves => "n^1.5",
            Self::Quadratic => "quadratic",
            Self::Cubic => "cubic",
            Self::Quartic => "n^4",
            Self::Exponential => "exponential or worse",
        }
    }
}

impl GenArgs {
    pub fn grows_values(&self) -> bool {
        self.shape == cpjudge_spec::VALUES.name
    }
}

impl Series {
    pub fn grows_values(&self) -> bool {
        self.name == cpjudge_spec::VALUES.name
    }
}

impl fmt::Display for GenArgs {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { seed, shape, size, cases } = self;
        write!(formatter, "--seed {seed} --size {size} --shape {shape} --cases {cases}")
    }
}
