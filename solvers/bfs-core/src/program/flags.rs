//! Command-line flags, and the help that lists them.

use std::ffi::OsString;
use std::path::PathBuf;

use crate::error::{Error, Kind, Result, quote};

/// A command-line flag of [`run_with_flags`](crate::run_with_flags), which stores it in a `T`.
///
/// `name` includes its dashes, and `help` is one line. A value is the next argument, or follows
/// `=`. A flag that is given twice is stored twice.
///
/// ```no_run
/// use bfs_core::Flag;
///
/// let flags = [Flag::switch("--loud", "shout the answer", |loud| *loud = true)];
/// bfs_core::run_with_flags(&flags, |_, output, loud| {
///     writeln!(output, "{}", if loud { "YES" } else { "yes" })
/// });
/// ```
pub struct Flag<T> {
    name: &'static str,
    help: &'static str,
    set: Setter<T>,
}

enum Setter<T> {
    Switch(fn(&mut T)),
    Number(fn(&mut T, usize)),
    File(fn(&mut T, PathBuf)),
}

impl<T> Flag<T> {
    /// A flag with no value. Costs O(1).
    ///
    /// ```
    /// let _ = bfs_core::Flag::switch("--quiet", "print less", |quiet: &mut bool| *quiet = true);
    /// ```
    #[must_use]
    pub fn switch(name: &'static str, help: &'static str, set: fn(&mut T)) -> Self {
        Self { name, help, set: Setter::Switch(set) }
    }

    /// A flag whose value is a whole number from 0 up, which the help calls `N`. Costs O(1).
    ///
    /// ```
    /// let _ = bfs_core::Flag::number("--depth", "stop after N moves", |depth, n| *depth = Some(n));
    /// ```
    #[must_use]
    pub fn number(name: &'static str, help: &'static str, set: fn(&mut T, usize)) -> Self {
        Self { name, help, set: Setter::Number(set) }
    }

    pub(crate) fn file(name: &'static str, help: &'static str, set: fn(&mut T, PathBuf)) -> Self {
        Self { name, help, set: Setter::File(set) }
    }

    fn apply(
        &self,
        options: &mut T,
        attached: Option<&str>,
        arguments: &mut impl Iterator<Item = OsString>,
    ) -> Result<()> {
        let mut value = || attached.map(OsString::from).or_else(|| arguments.next());
        let wrong = |wanted: &str, found: Option<OsString>| {
            let found = found.map_or("nothing".into(), |text| quote(&*text.to_string_lossy()));
            Error(Kind::Usage(format!("{} takes {wanted}, found {found}", self.name)))
        };
        match self.set {
            Setter::Switch(set) if attached.is_none() => set(options),
            Setter::Switch(_) => return Err(wrong("no value", value())),
            Setter::Number(set) => {
                let text = value();
                let number = text.as_ref().and_then(|text| text.to_str()?.parse().ok());
                set(options, number.ok_or_else(|| wrong("a whole number", text))?);
            }
            Setter::File(set) => match value() {
                // In `--svg --trace`, the name was forgotten.
                Some(name) if !name.is_empty() && !name.to_string_lossy().starts_with('-') => {
                    set(options, name.into());
                }
                other => return Err(wrong("a file name", other)),
            },
        }
        Ok(())
    }
}

/// The options that the command line sets, or `None` if it asks for help.
pub(crate) fn parse_flags<T: Default>(flags: &[Flag<T>]) -> Result<Option<T>> {
    let mut options = T::default();
    let mut arguments = std::env::args_os().skip(1);
    while let Some(argument) = arguments.next() {
        if argument == "--help" || argument == "-h" {
            return Ok(None);
        }
        let (name, attached) = match argument.to_str().unwrap_or_default().split_once('=') {
            Some((name, value)) => (Some(name), Some(value)),
            None => (argument.to_str(), None),
        };
        let Some(flag) = flags.iter().find(|flag| Some(flag.name) == name) else {
            let text = argument.to_string_lossy();
            // Unchecked, `solver case.in` would wait for the terminal without a word.
            let hint = if text.starts_with('-') { "try --help" } else { "the input goes on stdin" };
            return Err(Error(Kind::Usage(format!(
                "unexpected argument {}; {hint}",
                quote(&*text)
            ))));
        };
        flag.apply(&mut options, attached, &mut arguments)?;
    }
    Ok(Some(options))
}

pub(crate) fn help_text<T>(flags: &[Flag<T>]) -> String {
    let program = PathBuf::from(std::env::args_os().next().unwrap_or_default());
    let program = program.file_name().unwrap_or_default().to_string_lossy();
    let mut lines = vec![format!("Usage: {program} [FLAGS] < INPUT\n")];
    for flag in flags {
        let value = match flag.set {
            Setter::Switch(_) => "",
            Setter::Number(_) => " N",
            Setter::File(_) => " FILE",
        };
        lines.push(format!("  {:<15} {}", format!("{}{value}", flag.name), flag.help));
    }
    lines.push("  -h, --help      print this help".into());
    lines.join("\n")
}
