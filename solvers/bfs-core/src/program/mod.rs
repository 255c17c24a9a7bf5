//! A solver as a process: stdin, stdout, the error message and the exit code.

mod flags;

use std::fmt;
use std::io::{self, BufWriter, StdoutLock, Write};
use std::process::ExitCode;

pub use self::flags::Flag;
use self::flags::{help_text, parse_flags};
use crate::error::{Error, Kind, Result};
use crate::input::{Buffer, Input};

/// Buffered stdout, which [`run`] hands to a solver and flushes afterwards.
///
/// ```no_run
/// fn print_answer(output: &mut bfs_core::Output, steps: usize) -> bfs_core::Result<()> {
///     writeln!(output, "{steps} steps")
/// }
/// bfs_core::run(|_, output| print_answer(output, 3));
/// ```
pub struct Output {
    stdout: BufWriter<StdoutLock<'static>>,
}

impl Output {
    /// What `write!` and `writeln!` call. Costs O(bytes written).
    ///
    /// ```no_run
    /// bfs_core::run(|_, output| write!(output, "{}", 6 * 7));
    /// ```
    ///
    /// # Errors
    ///
    /// If stdout cannot be written to. Return the error, so that the solver stops.
    pub fn write_fmt(&mut self, text: fmt::Arguments<'_>) -> Result<()> {
        self.stdout.write_fmt(text).map_err(|cause| Error(Kind::Write(cause)))
    }
}

/// Runs `solve` on stdin and stdout, checks that it read all the input, and returns the exit code
/// for `main`. Beyond `solve`, it costs O(input) time, and memory for the longest token or row.
///
/// | exit code | when |
/// | --- | --- |
/// | 0 | solved, `--help`, or the reader of stdout went away |
/// | 1 | reading or writing failed |
/// | 2 | bad input, or a bad command-line argument |
/// | 3 | [`Error::gave_up`] |
///
/// A failure is one line on stderr. What `solve` wrote before it is still printed.
///
/// ```no_run
/// fn main() -> std::process::ExitCode {
///     bfs_core::run(|input, output| {
///         let side = input.number("the side", 0..=1000)?;
///         writeln!(output, "{}", side * side)
///     })
/// }
/// ```
pub fn run(solve: impl FnOnce(&mut Input, &mut Output) -> Result<()>) -> ExitCode {
    run_with_flags(&[], |input, output, ()| solve(input, output))
}

/// As [`run`], but `solve` also gets a default `T` in which the `flags` given have been stored.
/// `--help` and bad arguments are answered before stdin is read. Costs O(arguments × flags) more.
///
/// ```no_run
/// let flags = [bfs_core::Flag::number("--plus", "add N to the answer", |plus, n| *plus = n)];
/// bfs_core::run_with_flags(&flags, |input, output, plus: usize| {
///     writeln!(output, "{}", input.number("a term", 0..=9)?.saturating_add(plus))
/// });
/// ```
pub fn run_with_flags<T: Default>(
    flags: &[Flag<T>],
    solve: impl FnOnce(&mut Input, &mut Output, T) -> Result<()>,
) -> ExitCode {
    let Err(error) = try_run(flags, solve) else { return ExitCode::SUCCESS };
    let code = match &error.0 {
        // As in `solver | head`: the reader has all that it wants.
        Kind::Write(cause) if cause.kind() == io::ErrorKind::BrokenPipe => {
            return ExitCode::SUCCESS;
        }
        Kind::Read(_) | Kind::Write(_) | Kind::WriteFile(..) => 1,
        Kind::BadInput { .. } | Kind::Usage(_) => 2,
        Kind::GaveUp(_) => 3,
    };
    // `eprintln!` would panic if stderr were closed; the exit code still tells.
    let _ = writeln!(io::stderr(), "error: {error}");
    ExitCode::from(code)
}

fn try_run<T: Default>(
    flags: &[Flag<T>],
    solve: impl FnOnce(&mut Input, &mut Output, T) -> Result<()>,
) -> Result<()> {
    let mut output = Output { stdout: BufWriter::with_capacity(1 << 16, io::stdout().lock()) };
    let solved = match parse_flags(flags)? {
        Some(options) => {
            let mut input = Input::from_buffer(Buffer::streamed(io::stdin()));
            let solved = solve(&mut input, &mut output, options).and_then(|()| input.end());
            // To the solver, a failure to read looked like the end of the input.
            input.buffer.finish().map_err(|cause| Error(Kind::Read(cause))).and(solved)
        }
        None => writeln!(output, "{}", help_text(flags)),
    };
    let flushed = output.stdout.flush().map_err(|cause| Error(Kind::Write(cause)));
    solved.and(flushed)
}
