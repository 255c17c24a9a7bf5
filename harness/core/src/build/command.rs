//! `--command`.

use std::path::{self, Path};

use anyhow::{Context, Result};

use super::access;
use crate::model::{Confinement, Program, Sandbox, Settings};
use cpjudge_exec as exec;

const SHELL_SYNTAX: &[char] = &['|', '&', ';', '<', '>', '(', ')', '$', '`', '*', '?', '~', '\n'];

/// A command runs in the scratch folder like any solution, so each of its words that names a file
/// here is made absolute. A shell, which costs time, is used only if the command needs one.
pub fn program(line: &str, settings: &Settings, sandbox: Sandbox) -> Result<Program> {
    let reads = || {
        let words = shlex::split(line).unwrap_or_default();
        let words: Vec<&str> =
            pieces(line).map(|(piece, _)| piece).chain(words.iter().map(String::as_str)).collect();
        let files =
            words.iter().filter_map(|word| path::absolute(word).ok()).filter(|it| it.is_file());
        let files = files.flat_map(|file| [access::interpreter_of(&file), vec![file]].concat());
        files.chain(access::programs_named(&words)).collect()
    };
    Ok(unconfined(line, settings)?.confined(Confinement::new(sandbox, reads)))
}

fn unconfined(line: &str, settings: &Settings) -> Result<Program> {
    let locate = |word: &str| {
        let mut own_files = settings.streams.input_file.iter().chain(&settings.streams.output_file);
        let is_here = Path::new(word).exists() && !own_files.any(|name| name.0 == word);
        path::absolute(word).ok().filter(|_| is_here)?.into_os_string().into_string().ok()
    };
    let words = shlex::split(line).context("--command has an open quote")?;
    let (name, args) = words.split_first().context("--command is empty")?;
    if needs_shell(line) || name.contains('=') {
        let mut script = String::new();
        for (piece, is_quoted) in pieces(line) {
            let located = locate(piece).filter(|_| !is_quoted);
            match located.as_deref().map(shlex::try_quote).transpose()? {
                Some(path) => script += &path,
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
        Some('"') => piece.contains(['$', '`']),
        _ => !is_quoted && piece.contains(SHELL_SYNTAX),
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
