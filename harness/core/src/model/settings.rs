//! How a problem is judged, once the flags have been laid over what the problem declares.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use super::{
    CaseSettings, CompareMode, Comparison, FileName, Layer, Limits, Margin, Objective, Passes,
    Problem, Processes, Protocol, Score, Size, Tolerance,
};

/// How many times the time limit a debug build gets.
const DEBUG_SLOWDOWN: u32 = 10;

#[derive(Clone, Debug)]
pub struct Settings {
    pub resources: Resources,
    pub checking: Checking,
    pub streams: Streams,
    /// What a package says of the case at hand.
    pub case_settings: Arc<CaseSettings>,
}

/// What a solution may use.
#[derive(Clone, Copy, Debug)]
pub struct Resources {
    pub time: Duration,
    pub memory: Size,
    /// By default, it grows with the answer.
    pub output: Option<Size>,
    /// Cuts the wall deadline of an interactive solution short.
    pub longest_silence: Option<Duration>,
    /// Whether it is built with checks that cost time and memory.
    pub debug: bool,
}

/// What decides whether an output is right.
#[derive(Clone, Debug)]
pub struct Checking {
    /// All of them must accept. With none, the output is compared with the answer.
    pub checkers: Vec<PathBuf>,
    pub interactor: Option<PathBuf>,
    /// Whether they are a package's own, and so are trusted.
    pub is_official: bool,
    pub protocol: Protocol,
    /// Set if there is a score to optimise, and no one right answer.
    pub objective: Option<Objective>,
    time_limit: Duration,
    pub passes: Option<Passes>,
    usual_comparison: Comparison,
    // These beat what a package says of a case.
    compare: Option<CompareMode>,
    ignore_case: Option<bool>,
    tolerance: Option<Tolerance>,
    full_score: Option<Score>,
}

/// How a solution gets its input and gives its output.
#[derive(Clone, Debug)]
pub struct Streams {
    /// Files in place of stdin and stdout.
    pub input_file: Option<FileName>,
    pub output_file: Option<FileName>,
    pub is_input_raw: bool,
    /// How many copies of it talk to a manager.
    pub processes: Processes,
    /// Whether they do so through FIFOs that their arguments name, in place of stdin and stdout.
    pub has_fifos: bool,
    /// Whether the output of a case that passes is kept for the report.
    pub is_output_shown: bool,
}

impl Settings {
    pub fn resolve(flags: &Layer, problem: &Problem, debug: bool) -> Self {
        let (layer, package) = (flags.over(&problem.declared), &problem.package);
        let further = package.further_checkers.iter().filter(|_| flags.checker.is_none());
        let seconds = Duration::from_secs;
        let protocol = layer.protocol_in_force();
        Self {
            resources: Resources {
                time: layer.time_limit.map_or(seconds(2), |time| time.0),
                memory: layer.memory_limit.unwrap_or(Size::mib(256)),
                output: layer.output_limit,
                longest_silence: None,
                debug,
            },
            checking: Checking {
                checkers: layer.checker.iter().chain(further).cloned().collect(),
                interactor: layer.interactor,
                is_official: (package.root.is_some() || package.lender.is_some())
                    && !flags.names_program(),
                protocol,
                objective: layer.objective,
                time_limit: layer.checker_time_limit.map_or(seconds(10), |time| time.0),
                passes: package.passes,
                usual_comparison: problem.tests.comparison.unwrap_or_default(),
                compare: layer.compare,
                ignore_case: layer.ignore_case,
                tolerance: layer.tolerance,
                full_score: layer.full_score,
            },
            streams: Streams {
                input_file: layer.input_file,
                output_file: layer.output_file,
                is_input_raw: layer.raw_input == Some(true),
                processes: layer.processes.unwrap_or(Processes::ONE),
                has_fifos: layer.fifos == Some(true),
                is_output_shown: false,
            },
            case_settings: Arc::default(),
        }
    }

    /// As the problem itself has them.
    pub fn of(problem: &Problem) -> Self {
        Self::resolve(&Layer::default(), problem, false)
    }

    /// The limits of a case whose answer has this many bytes.
    pub fn limits(&self, answer_size: u64) -> Limits {
        let Resources { time, memory, output, debug, .. } = self.resources;
        let output = output.unwrap_or(Size::mib(64).max(Size(answer_size.saturating_mul(2))));
        if debug {
            // The address sanitizer alone holds back up to 256 MiB of freed memory.
            let relaxed =
                Limits::new(time * DEBUG_SLOWDOWN, Size(memory.0 * 3 + Size::mib(512).0), output);
            return Limits { stack: Size(memory.0 * 3), ..relaxed };
        }
        Limits::new(time, memory, output)
    }

    pub fn with_time_limit(&self, time: Duration) -> Self {
        Self { resources: Resources { time, ..self.resources }, ..self.clone() }
    }

    /// With the time limit under which a run is stopped after `cpu`, in a debug build too.
    pub fn with_cpu_limit(&self, cpu: Duration) -> Self {
        self.with_time_limit(if self.resources.debug { cpu / DEBUG_SLOWDOWN } else { cpu })
    }

    pub fn for_debug_build(&self) -> Self {
        Self { resources: Resources { debug: true, ..self.resources }, ..self.clone() }
    }

    /// A reference is written to be plainly right, not fast.
    pub fn for_reference(&self) -> Self {
        let mut relaxed = self.with_time_limit(self.resources.time * 10);
        relaxed.resources.debug = false;
        relaxed
    }

    /// The limits of a checker or an interactor.
    pub fn checker_limits(&self) -> Limits {
        let time = self.checking.time_limit;
        Limits { wall: time * 3 / 2, ..Limits::for_tool(time, Size::mib(2048), Size::mib(1024)) }
    }

    pub fn comparison(&self) -> Comparison {
        let Checking { compare, ignore_case, tolerance, .. } = self.checking;
        let base = self.case_settings.comparison.unwrap_or(self.checking.usual_comparison);
        // What a package allows is not what the user means by `exact`.
        let strict = Comparison { ignore_case: false, margin: None, ..base };
        let base = if compare == Some(CompareMode::Exact) { strict } else { base };
        let margin =
            |Tolerance(error)| Margin { absolute: error, relative: error, covers_integers: false };
        Comparison {
            mode: compare.unwrap_or(base.mode),
            ignore_case: ignore_case.unwrap_or(base.ignore_case),
            margin: tolerance.map(margin).or(base.margin),
            ..base
        }
    }

    /// The points with which a checker means full marks for the case at hand.
    pub fn full_marks(&self) -> Option<Score> {
        self.checking.full_score.or(self.case_settings.full_score.map(Score))
    }
}

impl Checking {
    /// The checkers and the interactor.
    pub fn programs(&self) -> impl Iterator<Item = &PathBuf> {
        self.checkers.iter().chain(&self.interactor)
    }
}
