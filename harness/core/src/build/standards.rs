//! Older language standards: for a compiler that lacks the default one, as the GCC 6.3 of MinGW
//! does, and for a source that was written for one.

use std::ffi::OsString;

use crate::model::{SetupCause, SetupError};
use crate::text;

/// Each with the one to try next.
const OLDER: &[(&str, &str)] = &[
    ("-std=gnu++20", "-std=gnu++17"),
    ("-std=gnu++17", "-std=gnu++14"),
    ("-std=gnu17", "-std=gnu11"),
];

/// The standards of C++, the newest first, each with its other name.
const YEARS: [[&str; 2]; 5] =
    [["26", "2c"], ["23", "2b"], ["20", "2a"], ["17", "1z"], ["14", "1y"]];
/// Words in the errors that a newer standard brings: names that it took, and what it removed. Any
/// other error is not worth the time of compiling again.
const SIGNS_OF_AGE: &[&str] = &[
    "ambiguous",
    "redeclared",
    "redefinition",
    "ISO C++17",
    "C++20",
    "istream",
    "invocable as const",
    "concept",
    "requires",
    "char8_t",
    "random_shuffle",
    "auto_ptr",
    "ary_function",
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
            if SIGNS_OF_AGE.iter().any(|sign| log.contains(sign)) {
                error.next_step = curing_standard(command, compile).map(|flag| {
                    format!(
                        "it compiles with {flag}; put that in `flags` under [language.cpp] in \
                         cpjudge.toml"
                    )
                });
            }
            return Err(error);
        };
        (*word, fallback) = (older.into(), Some(older));
    }
}

/// The flag of the newest older standard of C++ under which the command succeeds.
fn curing_standard<T>(
    command: &[OsString],
    mut compile: impl FnMut(&[OsString]) -> Result<T, SetupError>,
) -> Option<String> {
    let at = command.iter().rposition(|word| word.to_string_lossy().starts_with("-std="))?;
    let (dialect, year) = command[at].to_str()?.split_once("++")?;
    let older = YEARS.iter().skip_while(|names| !names.contains(&year)).skip(1);
    older.map(|[year, _]| format!("{dialect}++{year}")).find(|flag| {
        let mut command = command.to_vec();
        command[at] = flag.into();
        compile(&command).is_ok()
    })
}
