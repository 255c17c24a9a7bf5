//! Lets a GCC that is older than the default language standard compile all the same. The MinGW that
//! many contestants have is GCC 6.3.

use std::ffi::OsString;

use crate::model::{SetupCause, SetupError};
use crate::text;

/// Each with the one to try next.
const OLDER: &[(&str, &str)] = &[
    ("-std=gnu++20", "-std=gnu++17"),
    ("-std=gnu++17", "-std=gnu++14"),
    ("-std=gnu17", "-std=gnu11"),
];

/// Compiles again, with an older standard, for as long as the compiler does not know the one given.
pub fn with_fallback<T>(
    command: &mut [OsString],
    mut compile: impl FnMut(&[OsString]) -> Result<T, SetupError>,
) -> Result<T, SetupError> {
    let mut fallback = None;
    loop {
        let mut error = match compile(command) {
            Err(error) if error.cause == SetupCause::Compile => error,
            result => return result,
        };
        let log = text::plain(error.log.joined());
        let refused = command.iter_mut().find_map(|word| {
            let (newer, older) = OLDER.iter().find(|(newer, _)| word == newer)?;
            let is_refusal = |line: &str| line.contains("unrecognized") && line.contains(newer);
            log.lines().next().is_some_and(is_refusal).then_some((word, older))
        });
        let Some((word, older)) = refused else {
            error.message.extend(fallback.map(|older| format!("; this old compiler got {older}")));
            return Err(error);
        };
        (*word, fallback) = (older.into(), Some(older));
    }
}
