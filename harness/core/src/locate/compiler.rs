//! Reads a compiler's log for its errors, whatever the language.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use regex_lite::Regex;

use super::{Mention, Sources};
use crate::model::{SetupCause, SetupError, SourceError};
use crate::text;

/// The later ones mostly follow from the first.
const MOST_ERRORS: usize = 10;
const MESSAGE_LENGTH: usize = 400;

/// Such as `error:`, `error[E0425]:`, `error CS0103:`, `Fatal:` or `error: [GHC-88464]`.
static ERROR_LABEL: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^(?i:(fatal )?error|fatal)(\[\w+\]| CS\d+)?: *(\[GHC-\d+\])?")
        .expect("the pattern is fixed")
});

/// A line of the log that names a place.
struct Remark<'a> {
    at: usize,
    mention: Mention<'a>,
    /// `None` if it is not one of the user's.
    file: Option<PathBuf>,
    /// Its message, if it is called an error.
    error: Option<&'a str>,
}

/// Adds the places to a failure to compile `entry`. If the log names none, as after an error of the
/// linker, that is the start of the file.
pub fn with_errors(failure: SetupError, entry: &Path) -> SetupError {
    if failure.cause != SetupCause::Compile {
        return failure;
    }
    // A tab counts as one column.
    let mut log = failure.log.joined();
    log.iter_mut().filter(|byte| **byte == b'\t').for_each(|tab| *tab = b' ');
    let mut errors = errors_in(&text::plain(log), entry);
    if errors.is_empty() {
        let start = Mention { before: "", line: 1, column: Some(1), after: "" };
        let message = failure.message.clone();
        errors.extend(start.location(entry, &[]).map(|location| SourceError { location, message }));
    }
    SetupError { errors: errors.into(), ..failure }
}

fn errors_in(log: &str, entry: &Path) -> Vec<SourceError> {
    let (lines, sources): (Vec<&str>, _) = (log.lines().collect(), Sources::around(entry));
    let remark = |at: usize| {
        Mention::all_in(lines[at]).find_map(|mention| {
            let file = sources.named_at_end(mention.before);
            let error = labelled_error(&mention, &lines, at);
            (file.is_some() || error.is_some()).then_some(Remark { at, mention, file, error })
        })
    };
    let remarks: Vec<Remark> = (0..lines.len()).filter_map(remark).collect();
    let has_labels = remarks.iter().any(|remark| remark.error.is_some());
    let mut errors: Vec<SourceError> = Vec::new();
    for (index, remark) in remarks.iter().enumerate() {
        let message = if has_labels { remark.error } else { bare_error(&remark.mention) };
        let Some((message, own)) = message.zip(in_own_code(&remarks, index)) else { continue };
        let place = |file: &PathBuf| own.mention.location(file, &lines[own.at + 1..]);
        let Some(location) = own.file.as_ref().and_then(place) else { continue };
        if errors.iter().all(|known| known.location != location) {
            let message = message.trim().chars().take(MESSAGE_LENGTH).collect();
            errors.push(SourceError { location, message });
        }
        if errors.len() == MOST_ERRORS {
            break;
        }
    }
    errors
}

fn labelled_error<'a>(mention: &Mention<'a>, lines: &[&'a str], at: usize) -> Option<&'a str> {
    let unlabelled = |line: &'a str| Some(&line[ERROR_LABEL.find(line)?.end()..]);
    let mut following = lines[at + 1..].iter().copied();
    if mention.before.trim_start().starts_with("--> ") {
        // rustc gives the place below the message.
        return unlabelled(lines[..at].iter().rfind(|line| !line.starts_with(' '))?);
    }
    if !mention.after.is_empty() {
        let message = unlabelled(mention.after)?;
        // GHC puts a long message on the next line.
        let next = || following.next().map(|line| line.trim_start_matches([' ', '•', '*']));
        return Some(message).filter(|it| !it.trim().is_empty()).or_else(next);
    }
    // Python, Node.js and OCaml quote the code first.
    let label = |line: &'a str| line.split_once(": ").map_or("", |(label, _)| label);
    let heading = following.take(16).find(|line| {
        let label = label(line);
        label.starts_with("Warning") || (label.ends_with("Error") && !label.contains(' '))
    })?;
    label(heading).ends_with("Error").then(|| unlabelled(heading).unwrap_or(heading))
}

/// Go, Ruby and linkers do not say that an error is one.
fn bare_error<'a>(mention: &Mention<'a>) -> Option<&'a str> {
    let lower = mention.after.to_lowercase();
    let is_mild = ["warning", "note", "hint", "required"].iter().any(|it| lower.starts_with(it));
    (!lower.is_empty() && !is_mild && !mention.before.starts_with(' ')).then_some(mention.after)
}

/// An error inside a library's template belongs to the line that uses it. Clang names that line
/// after the error, and GCC before.
fn in_own_code<'a>(remarks: &'a [Remark], index: usize) -> Option<&'a Remark<'a>> {
    let (earlier, later) = remarks.split_at(index + 1);
    let mut notes = later.iter().take_while(|remark| remark.error.is_none());
    let user = notes.find(|note| note.mention.after.starts_with("note: in "));
    let user = user.filter(|_| remarks[index].file.is_none());
    user.or_else(|| earlier.iter().rfind(|remark| remark.file.is_some()))
}
