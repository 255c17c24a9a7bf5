//! What one source says of how a problem is judged: the flags, `problem.toml`, or a package.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use super::{CompareMode, FileName, Objective, Processes, Protocol, Score, Size, Time, Tolerance};

/// What it leaves open is for a weaker layer to say, or takes its default.
#[derive(Clone, Debug, Default)]
pub struct Layer {
    pub time_limit: Option<Time>,
    pub memory_limit: Option<Size>,
    pub output_limit: Option<Size>,
    pub compare: Option<CompareMode>,
    pub ignore_case: Option<bool>,
    pub tolerance: Option<Tolerance>,
    pub checker: Option<PathBuf>,
    /// The sources and headers that are built with a solution, in any languages.
    pub grader: Vec<PathBuf>,
    pub interactor: Option<PathBuf>,
    /// Whether the problem is known to need an interactor.
    pub is_interactive: bool,
    pub protocol: Option<Protocol>,
    pub processes: Option<Processes>,
    /// Whether a manager is reached through FIFOs that the arguments name.
    pub fifos: Option<bool>,
    pub checker_time_limit: Option<Time>,
    pub full_score: Option<Score>,
    pub objective: Option<Objective>,
    pub input_file: Option<FileName>,
    pub output_file: Option<FileName>,
    pub raw_input: Option<bool>,
}

impl Layer {
    /// This layer, with its gaps filled from `weaker`.
    pub fn over(&self, weaker: &Self) -> Self {
        // CPH's protocol goes with the checker that its file names.
        let still_applies =
            |protocol: &Protocol| *protocol != Protocol::Cph || !self.names_program();
        Self {
            time_limit: self.time_limit.or(weaker.time_limit),
            memory_limit: self.memory_limit.or(weaker.memory_limit),
            output_limit: self.output_limit.or(weaker.output_limit),
            compare: self.compare.or(weaker.compare),
            ignore_case: self.ignore_case.or(weaker.ignore_case),
            tolerance: self.tolerance.or(weaker.tolerance),
            checker: self.checker.as_ref().or(weaker.checker.as_ref()).cloned(),
            grader: if self.grader.is_empty() { &weaker.grader } else { &self.grader }.clone(),
            interactor: self.interactor.as_ref().or(weaker.interactor.as_ref()).cloned(),
            is_interactive: self.is_interactive || weaker.is_interactive,
            protocol: self.protocol.or(weaker.protocol.filter(still_applies)),
            processes: self.processes.or(weaker.processes),
            fifos: self.fifos.or(weaker.fifos),
            checker_time_limit: self.checker_time_limit.or(weaker.checker_time_limit),
            full_score: self.full_score.or(weaker.full_score),
            objective: self.objective.or(weaker.objective),
            input_file: self.input_file.as_ref().or(weaker.input_file.as_ref()).cloned(),
            output_file: self.output_file.as_ref().or(weaker.output_file.as_ref()).cloned(),
            raw_input: self.raw_input.or(weaker.raw_input),
        }
    }

    /// With none named, the tools of heuristic contests are known by their names.
    pub(super) fn protocol_in_force(&self) -> Protocol {
        let is_named = |program: &Option<PathBuf>, name: &str| {
            program.as_ref().is_some_and(|file| file.file_stem().is_some_and(|stem| stem == name))
        };
        let is_ahc = self.objective.is_some()
            && (is_named(&self.checker, "vis") || is_named(&self.interactor, "tester"));
        self.protocol.or(is_ahc.then_some(Protocol::Ahc)).unwrap_or_default()
    }

    /// Whether it names a checker or an interactor.
    pub fn names_program(&self) -> bool {
        self.checker.is_some() || self.interactor.is_some()
    }

    /// Each flag that says the same, with its value. CPH's checker has none, nor has TOJ's.
    pub(crate) fn as_flags(&self) -> Vec<(&'static str, Option<OsString>)> {
        let time = |time: Time| format!("{}ms", time.0.as_secs_f64() * 1e3).into();
        let size = |Size(bytes)| {
            let mut units = [(30, "GiB"), (20, "MiB"), (10, "KiB")].into_iter();
            let whole = units.find(|(shift, _)| bytes.trailing_zeros() >= *shift);
            let (shift, unit) = whole.unwrap_or((0, "B"));
            format!("{}{unit}", bytes >> shift).into()
        };
        let has_flags = !matches!(self.protocol, Some(Protocol::Cph | Protocol::Toj));
        let values: [(_, Option<OsString>); 14] = [
            ("--time-limit", self.time_limit.map(time)),
            ("--memory-limit", self.memory_limit.map(size)),
            ("--output-limit", self.output_limit.map(size)),
            ("--compare", self.compare.map(|mode| mode.name().into())),
            ("--tolerance", self.tolerance.map(|error| error.0.to_string().into())),
            ("--checker", self.checker.clone().filter(|_| has_flags).map(Into::into)),
            ("--interactor", self.interactor.clone().map(Into::into)),
            (
                "--protocol",
                self.protocol.filter(|_| has_flags).map(|protocol| protocol.name().into()),
            ),
            ("--processes", self.processes.map(|processes| processes.count().to_string().into())),
            ("--checker-time-limit", self.checker_time_limit.map(time)),
            ("--full-score", self.full_score.map(|score| score.0.to_string().into())),
            ("--objective", self.objective.map(|objective| objective.name().into())),
            ("--input-file", self.input_file.clone().map(|name| name.0.into())),
            ("--output-file", self.output_file.clone().map(|name| name.0.into())),
        ];
        let switches = [
            ("--ignore-case", self.ignore_case),
            ("--fifos", self.fifos),
            ("--raw-input", self.raw_input),
        ];
        let switches = switches.into_iter().filter(|(_, value)| *value == Some(true));
        let values = values.into_iter().filter(|(_, value)| value.is_some());
        let grader = self.grader.iter().map(|file| ("--grader", Some(file.into())));
        values.chain(grader).chain(switches.map(|(flag, _)| (flag, None))).collect()
    }

    /// Settings that cannot hold together.
    pub fn conflict(&self) -> Option<&'static str> {
        let has_manager = self.interactor.is_some() && self.protocol == Some(Protocol::Cms);
        let needs_manager =
            self.fifos == Some(true) || self.processes.is_some_and(|count| count != Processes::ONE);
        if self.protocol == Some(Protocol::Ahc) && self.objective.is_none() {
            Some("the ahc protocol gives a score to optimise; give --objective min or max")
        } else if needs_manager && !has_manager {
            Some("`processes` and `fifos` are for a manager; give --interactor FILE --protocol cms")
        } else if self.interactor.is_none() {
            self.is_interactive.then_some("the problem is interactive; give --interactor FILE")
        } else if has_manager && self.checker.is_some() {
            Some("under the cms protocol the manager decides alone; drop the checker")
        } else if self.protocol == Some(Protocol::Icpc) && self.checker.is_some() {
            Some("under the icpc protocol the interactor decides alone; drop the checker")
        } else {
            (self.input_file.is_some() || self.output_file.is_some())
                .then_some("an interactive problem cannot use named input or output files")
        }
    }

    /// Values that are legal, but are probably typing mistakes.
    pub fn likely_typos(&self) -> Vec<String> {
        let mut typos = Vec::new();
        if let Some(Tolerance(error)) = self.tolerance.filter(|tolerance| tolerance.0 >= 0.1) {
            let exponent = if error >= 100.0 { error.log10() } else { error };
            let is_exponent = exponent >= 1.0 && exponent.fract() == 0.0;
            let meant = if is_exponent { exponent } else { 6.0 };
            typos.push(format!(
                "a tolerance of {error} accepts numbers that are far off; did you mean 1e-{meant}?"
            ));
        }
        if let Some(time) = self.time_limit.filter(|time| time.0 >= Duration::from_secs(100)) {
            typos.push(format!(
                "a time limit of {time} lets slow solutions pass; did you mean {}ms?",
                time.0.as_secs()
            ));
        }
        for (name, limit) in [("memory", self.memory_limit), ("output", self.output_limit)] {
            if let Some(size) = limit.filter(|size| *size >= Size::mib(16 << 10)) {
                typos.push(format!(
                    "the {name} limit of {size} is practically unlimited; did you mean {}KiB?",
                    size.0 >> 20
                ));
            }
        }
        if let Some(size) = self.memory_limit.filter(|size| *size < Size::mib(8)) {
            typos.push(format!("a memory limit of {size} is too low to be measured reliably"));
        }
        typos
    }
}
