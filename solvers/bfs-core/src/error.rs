//! Why a solver could not finish.

use std::path::PathBuf;
use std::{fmt, io};

/// Bad input, a failure to read or write, or a search that gave up. It displays as one line, which
/// for bad input gives the line number and the cause. Text from the input is clipped and escaped,
/// so the cost is O(1).
///
/// ```
/// let error = bfs_core::Input::new("\nten").number("a count", 0..).unwrap_err();
/// assert_eq!(error.to_string(), "line 2: expected a count, found \"ten\"");
/// ```
#[derive(Debug)]
pub struct Error(pub(crate) Kind);

#[derive(Debug)]
pub(crate) enum Kind {
    BadInput { line: usize, cause: String },
    Usage(String),
    GaveUp(String),
    Read(io::Error),
    Write(io::Error),
    WriteFile(PathBuf, io::Error),
}

/// A value, or the [`Error`] that ends the program.
///
/// ```
/// fn read_size(input: &mut bfs_core::Input) -> bfs_core::Result<usize> {
///     input.number("a size", 1..)
/// }
/// assert!(read_size(&mut bfs_core::Input::new("0")).is_err());
/// ```
pub type Result<T> = std::result::Result<T, Error>;

impl Error {
    /// The input is fine, but the solver stops with no answer, which is exit code 3. `reason` must
    /// be one line. Costs O(its length).
    ///
    /// ```
    /// assert_eq!(bfs_core::Error::gave_up("too deep").to_string(), "gave up: too deep");
    /// ```
    pub fn gave_up(reason: impl fmt::Display) -> Self {
        Self(Kind::GaveUp(reason.to_string()))
    }

    pub(crate) fn on_line(line: usize, cause: impl fmt::Display) -> Self {
        Self(Kind::BadInput { line, cause: cause.to_string() })
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Kind::BadInput { line, cause } => write!(f, "line {line}: {cause}"),
            Kind::Usage(message) => f.write_str(message),
            Kind::GaveUp(reason) => write!(f, "gave up: {reason}"),
            Kind::Read(cause) => write!(f, "cannot read the input: {cause}"),
            Kind::Write(cause) => write!(f, "cannot write the output: {cause}"),
            Kind::WriteFile(path, cause) => {
                write!(f, "cannot write \"{}\": {cause}", path.to_string_lossy().escape_debug())
            }
        }
    }
}

impl std::error::Error for Error {}

/// Shows untrusted text in printable ASCII, so that it cannot break the line or steer a terminal.
pub(crate) fn quote(text: impl AsRef<[u8]>) -> String {
    const MAX_SHOWN: usize = 32;
    let text = text.as_ref();
    let ellipsis = if text.len() > MAX_SHOWN { "..." } else { "" };
    format!("\"{}\"{ellipsis}", text[..text.len().min(MAX_SHOWN)].escape_ascii())
}
