//! `run`: builds a solution, and runs it on the user's own stdin and stdout.

use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use cpjudge_exec::Cancel;

use super::Environment;
use crate::load::{self, clean::read_text};
use crate::model::{
    Event, FileName, Layer, Plan, Problem, Role, Sandbox, Silent, Sink, Size, Time,
};
use crate::{build, judge};

const NO_TIME_LIMIT: Duration = Duration::from_hours(24 * 365);

pub fn run(
    file: &Path,
    arguments: &[OsString],
    environment: &Environment,
    cancel: &Cancel,
    sink: &mut dyn Sink,
) -> Result<()> {
    let Layer { input_file, output_file, grader, .. } =
        load::settings_near(file).unwrap_or_else(|error| {
            sink.warn(&format!("{error:#}"));
            Layer::default()
        });
    let (time_limit, output_limit) = (Some(Time(NO_TIME_LIMIT)), Some(Size::mib(1 << 20)));
    let declared =
        Layer { time_limit, output_limit, grader, input_file, output_file, ..Layer::default() };
    // Only a function needs the package round it, for its grader.
    let around = (!build::is_whole_program(file)).then(|| load::around(Some(file), &mut Silent));
    let package = around.and_then(Result::ok).map(|problem| problem.package).unwrap_or_default();
    let problem = Problem { declared, package, ..Problem::default() };
    let Plan { problem, settings, .. } =
        Plan::new(Ok(problem), &environment.flags, environment.building.debug);
    let mut limits = settings.limits(0);
    // Typing takes as long as it takes.
    if io::stdin().is_terminal() {
        limits.wall = NO_TIME_LIMIT;
    }

    let mut builder = environment.start(cancel, sink)?;
    let sources = problem.package.sources(file, Role::Solution);
    builder.build([sources.clone()], sink)?;
    let program = match builder.program(&sources, &limits) {
        Ok(program) => program.with_args(arguments),
        Err(error) => {
            sink.emit(Event::BuildFailed(&error));
            return Ok(());
        }
    };
    sink.emit(Event::Attaching);
    let is_confined = cpjudge_exec::HAS_SANDBOX && builder.sandbox().mode != Sandbox::Off;
    if let Some(FileName(name)) = &settings.streams.input_file {
        sink.note(&format!("all of stdin is read first, and given to it as {name}"));
    } else if settings.streams.output_file.is_none() && is_confined && opens_files(file) {
        sink.note("the sandbox does not let it write files here; use --sandbox off to allow that");
    }
    sink.emit(Event::Ran(&judge::attached::run(&program, limits, &settings, cancel)?));
    Ok(())
}

/// C and C++ go on in silence when a file cannot be opened.
fn opens_files(source: &Path) -> bool {
    let text = read_text(source, Size::mib(1)).unwrap_or_default();
    ["freopen", "fopen", "fstream "].iter().any(|word| text.contains(word))
}
