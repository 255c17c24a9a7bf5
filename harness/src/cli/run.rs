//! `cpjudge run`.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;

use super::confining::Confining;
use super::options::Building;
use crate::report::Terminal;
use cpjudge_core::build::Builder;
use cpjudge_core::judge;
use cpjudge_core::load;
use cpjudge_core::load::clean::read_text;
use cpjudge_core::model::{
    FileName, Limits, Role, Sandbox, Settings, Sink, Size, SourceSet, Time, Verdict,
};

const NO_TIME_LIMIT: Duration = Duration::from_hours(24 * 365);

/// Build a solution and run it on your own stdin and stdout
#[derive(clap::Args)]
#[command(after_help = "Example:\n  cpjudge run a.cpp < 1.in")]
pub struct Args {
    /// A source file or an executable
    file: PathBuf,
    /// Arguments for the program
    #[arg(last = true)]
    arguments: Vec<std::ffi::OsString>,
    /// CPU time, such as 2s or 500ms [default: no limit]
    #[arg(long, value_name = "TIME", allow_negative_numbers = true)]
    time_limit: Option<Time>,
    /// Resident memory, such as 256MiB or 256
    #[arg(long, value_name = "SIZE", allow_negative_numbers = true, default_value = "1GiB")]
    memory_limit: Size,
    #[command(flatten)]
    confining: Confining,
    #[command(flatten)]
    building: Building,
}

pub fn run(args: &Args, terminal: &mut Terminal) -> Result<u8> {
    terminal.use_stderr = true;
    let limits = args.limits();
    let mut builder =
        Builder::new(args.building.options(), args.confining.enforcement(terminal)?, 1);
    let sources = SourceSet::file(&args.file, Role::Solution);
    builder.build([sources.clone()], terminal)?;
    let program = match builder.program(&sources, &limits) {
        Ok(program) => program.with_args(&args.arguments),
        Err(error) => {
            terminal.setup_error(&error);
            return Ok(if error.verdict() == Verdict::CompileError { 1 } else { super::UNDECIDED });
        }
    };
    terminal.clear_progress();
    let named = load::settings_near(&args.file).unwrap_or_else(|error| {
        terminal.warn(&format!("{error:#}"));
        Settings::default()
    });
    let settings = Settings { debug: args.building.debug, ..named };
    if let Some(FileName(name)) = &settings.input_file {
        terminal.note(&format!("stdin, up to its end, is given to it as {name}"));
    } else if settings.output_file.is_none()
        && builder.sandbox().mode != Sandbox::Off
        && opens_files(&args.file)
    {
        terminal.note("the sandbox lets it write no file here; --sandbox off does");
    }
    let result = judge::attached::run(&program, limits, &settings)?;
    terminal.attached_run(&result);
    Ok(u8::from(result.verdict.is_failure()))
}

/// C and C++ go on in silence when a file cannot be opened.
fn opens_files(source: &Path) -> bool {
    let text = read_text(source, Size::mib(1)).unwrap_or_default();
    ["freopen", "fopen", "fstream "].iter().any(|word| text.contains(word))
}

impl Args {
    fn limits(&self) -> Limits {
        let settings = Settings {
            time_limit: self.time_limit.or(Some(Time(NO_TIME_LIMIT))),
            memory_limit: Some(self.memory_limit),
            output_limit: Some(Size::mib(1 << 20)),
            debug: self.building.debug,
            ..Settings::default()
        };
        let limits = settings.limits(0);
        // Typing takes as long as it takes.
        if io::stdin().is_terminal() { Limits { wall: NO_TIME_LIMIT, ..limits } } else { limits }
    }
}
