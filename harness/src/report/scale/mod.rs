//! What `scale` found: two plots, the growth of each shape, and the verdict on the largest input.

pub mod json;
mod plot;

use std::time::Duration;

use anstyle::Style;
use cpjudge_spec::Request;

use super::style::{self, BAD, DOUBTFUL, GOOD, QUIET, STRONG, paint};
use super::{failure, table};
use cpjudge_core::model::{
    CaseResult, InputInfo, Prediction, Sample, Scaling, Series, Size, Time, Trend, Verdict,
};
use cpjudge_core::text::count;
use plot::{Dot, brief};

const PLAIN: Style = Style::new();

pub fn rows(scaling: &Scaling, is_interrupted: bool) -> Vec<String> {
    let mut rows = Vec::new();
    if scaling.series.iter().any(|series| !series.samples.is_empty()) {
        for section in [plots(scaling), growths(scaling), forecasts(scaling)] {
            rows.extend(section);
            rows.push(String::new());
        }
    }
    if is_interrupted {
        rows.push(format!(
            "{} this is what was measured so far",
            paint(DOUBTFUL.bold(), "interrupted:")
        ));
    } else if scaling.is_out_of_time {
        rows.push("there was no time to run every largest input; --time gives more".into());
    }
    rows.extend(scaling.failing_series().map_or_else(|| vec![pass_row(scaling)], failure_rows));
    rows
}

fn mark(series: &Series) -> char {
    series.name.chars().next().unwrap_or('?')
}

fn plots(scaling: &Scaling) -> Vec<String> {
    // Values and lengths cannot share an axis. Values get it if they are all there is, or fail.
    let shows_values =
        scaling.failing_series().or(scaling.series.first()).is_some_and(Series::grows_values);
    let dots = |value: fn(&Sample) -> f64, excess: Verdict| {
        let mut dots = Vec::new();
        for series in scaling.series.iter().filter(|it| it.grows_values() == shows_values) {
            let failure = series.failure.iter().filter(|(_, result)| result.verdict == excess);
            let failed = failure.map(|&(input, CaseResult { usage, .. })| Sample {
                input,
                cpu: usage.cpu,
                memory: usage.memory,
            });
            dots.extend(series.samples.iter().copied().chain(failed).map(|sample| Dot {
                mark: mark(series),
                items: sample.input.items as f64,
                value: value(&sample),
            }));
        }
        dots
    };
    let times = dots(|sample| sample.cpu.as_secs_f64(), Verdict::TimeLimit);
    let memories = dots(|sample| sample.memory.0 as f64, Verdict::MemoryLimit);
    let legend = if shows_values {
        "n is the input's largest number".into()
    } else {
        format!(
            "n counts the input's numbers and cells; {} marks where shapes overlap",
            plot::OVERLAP
        )
    };
    [
        vec![paint(STRONG, "CPU time")],
        plot::rows(&times, scaling.limits.cpu.as_secs_f64(), time),
        vec![String::new(), paint(STRONG, "memory")],
        plot::rows(&memories, scaling.limits.memory.0 as f64, memory),
        vec![paint(QUIET, legend)],
    ]
    .concat()
}

fn growths(scaling: &Scaling) -> Vec<String> {
    let mut cells = vec![heading(&["shape", "time grows", "memory grows"])];
    let mut notes = Vec::new();
    for series in &scaling.series {
        let name = format!("{} {}", mark(series), series.name);
        let time = trend(series.time, "too fast to tell");
        cells.push(vec![(PLAIN, name), time, trend(series.memory, "not visibly")]);
        if series.grows_values() {
            notes.push(
                "values: the input is as short as can be, and n is its largest number".into(),
            );
        }
        if !series.twins.is_empty() {
            notes.push(format!("the same inputs as {}: {}", series.name, series.twins.join(", ")));
        }
    }
    let mut trends = scaling.series.iter().flat_map(|series| [series.time, series.memory]);
    if trends.any(|trend| matches!(trend, Trend::Fits { is_by_cases: true, .. })) {
        notes.push(
            "(cases): the growth as cases are added, because one case alone shows too little"
                .into(),
        );
    }
    let samples = || scaling.series.iter().flat_map(|series| &series.samples);
    let least =
        samples().map(|sample| sample.cpu).min().zip(samples().map(|sample| sample.memory).min());
    notes.extend(least.map(|(cpu, memory)| {
        format!("the start-up cost, about {} and {memory}, is left out of the growth", Time(cpu))
    }));
    table::rows(&cells).into_iter().chain(notes.iter().map(|note| paint(QUIET, note))).collect()
}

fn trend(trend: Trend, flat: &str) -> (Style, String) {
    match trend {
        Trend::Fits { best, rival, is_by_cases } => {
            let rival = rival.map(|growth| format!(" or {}", growth.name())).unwrap_or_default();
            (PLAIN, format!("{}{rival}{}", best.name(), if is_by_cases { " (cases)" } else { "" }))
        }
        Trend::Flat => (QUIET, flat.into()),
        Trend::TooFewRuns => (QUIET, "too little data to tell".into()),
        Trend::Irregular => (QUIET, "too irregular to tell".into()),
    }
}

fn forecasts(scaling: &Scaling) -> Vec<String> {
    let mut cells = vec![heading(&["largest", "n", "cases", "time", "memory", "verdict"])];
    for series in &scaling.series {
        let forecast = series.forecast;
        let figure = |value: Option<f64>, show: fn(f64) -> String| match value {
            Some(value) if forecast.is_measured => show(value),
            Some(value) => format!("~{}", show(value)),
            None => "?".into(),
        };
        let texts = [
            format!("{} {}", mark(series), series.name),
            series.largest.map_or("?".into(), |input| brief(input.items as f64)),
            series.largest.map_or("?".into(), |input| input.cases.to_string()),
            figure(forecast.seconds, time),
            figure(forecast.bytes, memory),
        ];
        cells.push(
            texts.into_iter().map(|cell| (PLAIN, cell)).chain([prediction(series)]).collect(),
        );
    }
    let mut rows = table::rows(&cells);
    let mut largest =
        scaling.series.iter().filter(|it| !it.grows_values()).filter_map(|series| series.largest);
    if let Some(most) = scaling.most_cases.filter(|&most| largest.any(|input| input.cases < most)) {
        let items = brief((Request::MOST_ITEMS / 2) as f64);
        let assumption = [
            format!(
                "the spec allows {}; this assumes as many full-size cases",
                count(most, "case")
            ),
            format!("as its sums and the generator's limit of n = {items} allow"),
        ];
        rows.extend(assumption.map(|row| paint(QUIET, row)));
    }
    rows
}

fn prediction(series: &Series) -> (Style, String) {
    match (series.forecast.prediction, &series.failure) {
        (_, Some((input, CaseResult { verdict, .. }))) => {
            let items = brief(input.items as f64);
            (style::of_verdict(*verdict), format!("{verdict}, seen at n = {items}"))
        }
        (Prediction::Fails(verdict), _) => {
            (style::of_verdict(verdict), format!("{verdict}, predicted"))
        }
        (Prediction::Fits, _) if series.forecast.is_measured => (GOOD, "fits, measured".into()),
        (Prediction::Fits, _) => (GOOD, "fits, predicted".into()),
        (Prediction::TooClose, _) => (DOUBTFUL, "too close to tell".into()),
        (Prediction::Unknown, _) => (DOUBTFUL, "cannot tell".into()),
    }
}

fn pass_row(scaling: &Scaling) -> String {
    let limits = format!("{} and {}", Time(scaling.limits.cpu), scaling.limits.memory);
    let forecasts = || scaling.series.iter().map(|series| series.forecast);
    if forecasts().any(|forecast| forecast.prediction != Prediction::Fits) {
        let label = paint(DOUBTFUL.bold(), "UNSURE");
        return format!(
            "{label} nothing failed, but the data cannot tell whether {limits} suffice"
        );
    }
    let verb = if forecasts().all(|forecast| forecast.is_measured) { "ran" } else { "should run" };
    format!("{} the largest inputs {verb} within {limits}", paint(GOOD.bold(), "PASS"))
}

fn failure_rows(series: &Series) -> Vec<String> {
    let (label, name) = (paint(BAD.bold(), "FAIL"), series.name);
    let recipe = |input: &InputInfo| format!("input: gen {}", input.recipe);
    match (&series.failure, series.forecast.prediction, &series.largest) {
        (Some((input, result)), ..) => {
            let account = CaseResult { input: None, output: None, ..result.clone() };
            let title = format!("{label} {} on the shape {name}", result.verdict.in_words());
            [vec![title], failure::of_case(&account), vec![recipe(input)]].concat()
        }
        (None, Prediction::Fails(verdict), Some(largest)) => vec![
            format!("{label} predicted on the shape {name}: {}", verdict.in_words()),
            recipe(largest),
        ],
        _ => Vec::new(),
    }
}

fn heading(titles: &[&str]) -> Vec<(Style, String)> {
    titles.iter().map(|&title| (STRONG, title.into())).collect()
}

fn time(seconds: f64) -> String {
    match seconds {
        ..10.0 => Time(Duration::from_secs_f64(seconds.max(0.0))).to_string(),
        ..120.0 => format!("{seconds:.0} s"),
        ..7200.0 => format!("{:.0} min", seconds / 60.0),
        ..172_800.0 => format!("{:.0} h", seconds / 3600.0),
        ..63_000_000.0 => format!("{:.0} days", seconds / 86_400.0),
        _ => "years".into(),
    }
}

fn memory(bytes: f64) -> String {
    match bytes / Size::mib(1024).0 as f64 {
        ..2.0 => Size(bytes.round() as u64).to_string(),
        gibibytes @ ..2048.0 => format!("{gibibytes:.0} GiB"),
        _ => "terabytes".into(),
    }
}
