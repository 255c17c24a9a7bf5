//! Finds what a Python file imports, wherever in it that happens.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};

use super::tokens::{self, Kind, Token};
use Kind::{Mark, Text, Word};

#[derive(Default)]
pub struct Outline {
    pub imports: Vec<Import>,
    /// The strings of `__all__`, which may name a package's modules.
    pub exported: Vec<String>,
    /// What it adds to `sys.path`, as far as its strings tell.
    pub searched: Vec<(PathBuf, Position)>,
    /// The line of the first import whose name is computed.
    pub opaque_import: Option<usize>,
    /// Where the first statement starts that is no docstring and no `__future__` import.
    pub body: usize,
}

/// Whether a folder is searched before or after the standard library.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Position {
    Before,
    After,
}

#[derive(Debug, Default, PartialEq, Eq)]
pub struct Import {
    /// The number of leading dots.
    pub level: usize,
    pub module: Vec<String>,
    /// Those after `from module import`. Any of them may be a module too.
    pub names: Vec<String>,
}

pub fn outline(file: &Path, code: &str) -> Result<Outline> {
    let line_of = |offset: usize| code[..offset].matches('\n').count() + 1;
    let tokens = tokens::split(code).map_err(|start| {
        anyhow!("{}:{}: this string does not end", file.display(), line_of(start))
    })?;
    let kinds: Vec<Kind> = tokens.iter().map(|token| token.kind).collect();
    let mut outline = Outline { body: body(&tokens, &kinds, code), ..Outline::default() };
    // No token is read twice, however the brackets are left open.
    let mut read = 0;
    for at in 0..kinds.len() {
        let mut rest = || {
            let length = if at < read { 0 } else { statement(&kinds[at..]).len() };
            read = read.max(at + length);
            &kinds[at..at + length]
        };
        match kinds[at..] {
            [Word("import"), ..] => outline.imports.extend(imports(&kinds[..at], rest())),
            [Word("import_module" | "__import__"), Mark('('), Text(name), Mark(')' | ','), ..]
                if !name.starts_with('.') =>
            {
                let module = name.split('.').map(Into::into).collect();
                outline.imports.push(Import { module, ..Import::default() });
            }
            [Word("import_module" | "__import__"), Mark('('), ..] => {
                outline.opaque_import.get_or_insert_with(|| line_of(tokens[at].start));
            }
            [Word("__all__"), ..] => outline.exported.extend(texts(rest()).map(String::from)),
            [Word("path"), Mark('.'), Word(way @ ("append" | "insert")), Mark('('), ..]
                if kinds[..at].ends_with(&[Word("sys"), Mark('.')]) =>
            {
                let position = if way == "append" { Position::After } else { Position::Before };
                outline.searched.extend(folder(rest()).map(|folder| (folder, position)));
            }
            _ => {}
        }
    }
    Ok(outline)
}

/// Up to the first `;` or line's end outside brackets.
fn statement<'a, 'b>(kinds: &'a [Kind<'b>]) -> &'a [Kind<'b>] {
    let mut depth = 0;
    let ends = |kind: &Kind| {
        depth += i64::from(matches!(kind, Mark('(' | '[' | '{')));
        depth -= i64::from(matches!(kind, Mark(')' | ']' | '}')));
        depth <= 0 && matches!(kind, Mark('\n' | ';'))
    };
    &kinds[..kinds.iter().position(ends).unwrap_or(kinds.len())]
}

fn body(tokens: &[Token], kinds: &[Kind], code: &str) -> usize {
    let mut at = 0;
    while at < kinds.len() {
        let statement = statement(&kinds[at..]);
        let is_text = statement.iter().all(|kind| matches!(kind, Text(_) | Mark('(' | ')' | '\n')));
        if !is_text && !statement.starts_with(&[Word("from"), Word("__future__")]) {
            return tokens[at].start;
        }
        at += statement.len() + 1;
    }
    code.len()
}

/// `statement` starts at the word `import`.
fn imports(before: &[Kind], statement: &[Kind]) -> Vec<Import> {
    let items = statement.get(1..).unwrap_or_default().split(|kind| *kind == Mark(','));
    let items =
        items.map(|item| words(item.split(|kind| *kind == Word("as")).next().unwrap_or(item)));
    let is_of_name = |kind: &Kind| {
        matches!(kind, Mark('.') | Word(_)) && !matches!(kind, Word("from" | "import"))
    };
    match before.iter().rposition(|kind| !is_of_name(kind)) {
        Some(from) if before[from] == Word("from") => {
            let name = &before[from + 1..];
            let level = name.iter().take_while(|kind| **kind == Mark('.')).count();
            vec![Import { level, module: words(name), names: items.flatten().collect() }]
        }
        _ => items.map(|module| Import { module, ..Import::default() }).collect(),
    }
}

fn words(kinds: &[Kind]) -> Vec<String> {
    let word = |kind: &Kind| match *kind {
        Word(word) => Some(word.into()),
        Mark('*') => Some("*".into()),
        _ => None,
    };
    kinds.iter().filter_map(word).collect()
}

fn texts<'a>(kinds: &[Kind<'a>]) -> impl Iterator<Item = &'a str> {
    kinds.iter().filter_map(|kind| if let Text(text) = kind { Some(*text) } else { None })
}

/// From the file's own folder. `dirname(dirname(__file__))` and `Path(__file__).parents[1]` are `..`.
fn folder(statement: &[Kind]) -> Option<PathBuf> {
    let steps = (0..statement.len()).map(|at| match statement[at..] {
        [Word("dirname" | "parent" | "pardir"), ..] => 1,
        [Word("parents"), Mark('['), Word(index), ..] => {
            index.parse::<u8>().map_or(0, usize::from) + 1
        }
        _ => 0,
    });
    let is_from_file = statement.contains(&Word("__file__"));
    let levels = steps.sum::<usize>().saturating_sub(usize::from(is_from_file));
    let parts = texts(statement).enumerate().map(|(index, text)| {
        if is_from_file || index > 0 { text.trim_start_matches('/') } else { text }
    });
    let is_told = is_from_file || texts(statement).next().is_some();
    is_told.then(|| std::iter::repeat_n("..", levels).chain(parts).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn outline_of(code: &str) -> Outline {
        outline(Path::new("a.py"), code).unwrap()
    }

    #[test]
    fn every_form_of_import_is_found_and_no_text_is() {
        let code = "import a.b as c, d  # import no\n'''\nimport no\n'''; r'\\'import no'\n\
                    if x: from ..e.f import (g as h,\n i)\nfrom . \\\n import *\n\
                    f\"{x[\"(\"]}\"\nraise x from y; import j\n__import__('k.l')";
        let shown = |Import { level, module, names }: &Import| {
            format!("{}{}:{}", ".".repeat(*level), module.join("."), names.join(","))
        };
        let imports: Vec<_> = outline_of(code).imports.iter().map(shown).collect();
        assert_eq!(imports, ["a.b:", "d:", "..e.f:g,i", ".:*", "j:", "k.l:"]);
    }

    #[test]
    fn folders_are_read_from_the_usual_ways_to_name_them() {
        for (argument, folder) in [
            ("'../lib'", "../lib"),
            ("os.path.join(os.path.dirname(__file__), '..', 'lib')", "../lib"),
            ("dirname(dirname(abspath(__file__))) + '/lib'", "../lib"),
            ("str(Path(__file__).parent.parent / 'lib')", "../lib"),
            ("str(Path(__file__).resolve().parents[2])", "../.."),
        ] {
            let searched = outline_of(&format!("sys.path.append({argument})")).searched;
            assert_eq!(searched[0].0, Path::new(folder), "{argument}");
        }
    }

    #[test]
    fn the_body_starts_after_what_must_come_first() {
        let code = "#!x\n\n'''a\n'''\nfrom __future__ import (\nannotations); 'a'.b()\n";
        assert_eq!(&code[outline_of(code).body..], "'a'.b()\n");
    }
}
