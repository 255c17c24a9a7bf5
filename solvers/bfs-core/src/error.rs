//! Why a solver could not finish.

use std::{fmt, io};

/// Bad input, or a failure to read or write. It displays as one line, which for bad input gives the
/// line number and the cause. Text from the input is clipped and escaped, so the cost is O(1).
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
    UnexpectedArgument(String),
    Read(io::Error),
    Write(io::Error),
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
    pub(crate) fn on_line(line: usize, cause: impl fmt::Display) -> Self {
        Self(Kind::BadInput { line, cause: cause.to_string() })
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Kind::BadInput { line, cause } => write!(f, "line {line}: {cause}"),
            Kind::UnexpectedArgument(argument) => {
                write!(f, "unexpected argument {}; the input goes on stdin", quote(argument))
            }
            Kind::Read(cause) => write!(f, "cannot read the input: {cause}"),
            Kind::Write(cause) => write!(f, "cannot write the output: {cause}"),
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
