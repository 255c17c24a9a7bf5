//! `--command`.

use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result};

use super::access;
use crate::model::Program;
use crate::shell;
use cpjudge_exec as exec;

const SHELL_SYNTAX: &str = if exec::IS_WINDOWS { "|&<>%" } else { "|&;<>()$`*?~\n" };
/// What the shell also reads between double quotes.
const EXPANSIONS: &str = if exec::IS_WINDOWS { "%" } else { "$`" };

/// What a command may read under `strict`.
pub fn files_named(line: &str) -> Vec<PathBuf> {
    let words = shell::words(line).unwrap_or_default();
    let words: Vec<&str> =
        pieces(line).map(|(piece, _)| piece).chain(words.iter().map(String::as_str)).collect();
    let files = words.iter().flat_map(path::absolute).filter(|file| file.is_file());
    let files = files.flat_map(|file| access::with_interpreter(&file));
    files.chain(access::programs_named(&words)).collect()
}

/// A command runs in the scratch folder like any solution, so each of its words that names a file
/// here is made absolute, but for the problem's `io_files`. A shell, which costs time, is used only
/// if the command needs one.
pub fn program(line: &str, io_files: &[&str]) -> Result<Program> {
    let locate = |word: &str| {
        let is_here = Path::new(word).exists() && !io_files.contains(&word);
        path::absolute(word).ok().filter(|_| is_here)?.into_os_string().into_string().ok()
    };
    let words = shell::words(line).context("--command has an open quote")?;
    let (name, args) = words.split_first().context("--command is empty")?;
    if needs_shell(line) || name.contains('=') {
        let mut script = String::new();
        for (piece, is_quoted) in pieces(line) {
            let located = locate(piece).filter(|_| !is_quoted);
            match located {
                Some(path) if exec::IS_WINDOWS => script.extend(["\"", &path, "\""]),
                Some(path) => script += &shlex::try_quote(&path)?,
                None => script += piece,
            }
        }
        return Ok(exec::shell_command(&script));
    }
    let path = (exec::find_program(name).or_else(|| exec::find_program(locate(name)?)))
        .with_context(|| format!("--command: `{name}` is not an executable here or on PATH"))?;
    Ok(Program::new(path).with_args(args.iter().map(|word| locate(word).unwrap_or(word.clone()))))
}

fn needs_shell(line: &str) -> bool {
    pieces(line).any(|(piece, is_quoted)| match piece.chars().next() {
        Some('"') => piece.contains(|letter| EXPANSIONS.contains(letter)),
        _ => !is_quoted && piece.contains(|letter| SHELL_SYNTAX.contains(letter)),
    })
}

/// Splits a line into words, single separators and quoted stretches, losing nothing.
fn pieces(mut rest: &str) -> impl Iterator<Item = (&str, bool)> {
    std::iter::from_fn(move || {
        let first = rest.chars().next()?;
        let is_quoted = first == '\'' || first == '"';
        let length = if is_quoted {
            rest[1..].find(first).map_or(rest.len(), |close| close + 2)
        } else {
            let ends_word = |c: char| " \t\n|&;<>()'\"".contains(c);
            rest.find(ends_word).unwrap_or(rest.len()).max(1)
        };
        let piece;
        (piece, rest) = rest.split_at(length);
        Some((piece, is_quoted))
    })
}
