//! Colours. They are always written, and stripped on the way to a pipe, a file or under `NO_COLOR`.

use std::fmt::Display;

use anstyle::{AnsiColor, Style};

use cpjudge_core::model::{Conclusion, Verdict};

pub const GOOD: Style = AnsiColor::Green.on_default();
pub const BAD: Style = AnsiColor::Red.on_default();
pub const DOUBTFUL: Style = AnsiColor::Yellow.on_default();
pub const QUIET: Style = Style::new().dimmed();
pub const STRONG: Style = Style::new().bold();

pub fn paint(style: Style, text: impl Display) -> String {
    format!("{style}{text}{style:#}")
}

pub fn of_verdict(verdict: Verdict) -> Style {
    match verdict {
        Verdict::Accepted => GOOD.bold(),
        Verdict::JudgeError | Verdict::Unchecked => DOUBTFUL.bold(),
        Verdict::Skipped => QUIET,
        _ => BAD.bold(),
    }
}

/// The word that starts a result's line. All are equally wide.
pub fn label(conclusion: Conclusion) -> String {
    match conclusion {
        Conclusion::Passed => paint(GOOD.bold(), "PASS "),
        Conclusion::Incomplete | Conclusion::Excused => paint(QUIET, "SKIP "),
        Conclusion::Failed => paint(BAD.bold(), "FAIL "),
        Conclusion::Undecided => paint(DOUBTFUL.bold(), "ERROR"),
    }
}
