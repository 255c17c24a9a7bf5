//! Writes headers in place of their includes, and leaves out those that are certain to be repeats.

use std::collections::HashMap;
use std::io::Write;

use anyhow::{Result, ensure};

use super::directives::{Directive, HeaderName, Kind};
use super::sources::Source;
use crate::MOST_SOURCE;

/// The same as GCC's.
const DEEPEST_INCLUDE: usize = 200;

pub fn write(sources: &[Source]) -> Result<Vec<u8>> {
    let mut macro_changes: HashMap<&[u8], usize> = HashMap::new();
    for directive in sources.iter().flat_map(|source| &source.outline.directives) {
        if let Kind::Define(name) | Kind::Undefine(name) = &directive.kind {
            *macro_changes.entry(name).or_default() += 1;
        }
    }
    let mut inliner = Inliner {
        sources,
        states: sources.iter().map(|source| State::new(source, &macro_changes)).collect(),
        branches: Vec::new(),
        open: Vec::new(),
        size_read: 0,
        bundle: Vec::new(),
    };
    inliner.copy(0, None)?;
    Ok(inliner.bundle)
}

/// What keeps a file from being compiled twice.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Protection {
    /// An include guard whose macro nothing else defines or undefines.
    Guard,
    Pragma,
    /// `#pragma once` under an `#if`, which may or may not take effect.
    ConditionalPragma,
    None,
}

struct State {
    protection: Protection,
    has_copy: bool,
    /// Whether it has been included on every way to the current line.
    is_certain: bool,
}

impl State {
    fn new(source: &Source, macro_changes: &HashMap<&[u8], usize>) -> Self {
        let directives = source.outline.directives.iter();
        let pragmas = directives.filter(|directive| matches!(directive.kind, Kind::PragmaOnce));
        let protection = match (&source.outline.guard, pragmas.map(|pragma| pragma.depth).min()) {
            (Some(name), _) if macro_changes[&name[..]] == 1 => Protection::Guard,
            (_, Some(0)) => Protection::Pragma,
            (_, Some(_)) => Protection::ConditionalPragma,
            (_, None) => Protection::None,
        };
        Self { protection, has_copy: false, is_certain: false }
    }
}

struct Inliner<'a> {
    sources: &'a [Source],
    states: Vec<State>,
    /// For each open branch of an `#if`, the sources that became certain inside it.
    branches: Vec<Vec<usize>>,
    /// The sources that are being copied, outermost first.
    open: Vec<usize>,
    size_read: u64,
    bundle: Vec<u8>,
}

impl Inliner<'_> {
    fn include(&mut self, index: usize, name: &HeaderName) -> Result<()> {
        let (source, state) = (&self.sources[index], &self.states[index]);
        if state.is_certain || (source.outline.guard.is_some() && self.open.contains(&index)) {
            return Ok(());
        }
        ensure!(
            self.open.len() < DEEPEST_INCLUDE,
            "{}: includes are nested more than {DEEPEST_INCLUDE} deep{}",
            source.path.display(),
            if self.open.contains(&index) { "; it includes itself, and has no guard" } else { "" }
        );
        // `#pragma once` means nothing in one file, so a macro stands in where copies may meet.
        let needs_macro = match state.protection {
            Protection::Pragma => state.has_copy || !self.branches.is_empty(),
            Protection::ConditionalPragma => true,
            Protection::Guard | Protection::None => false,
        };
        // The hash keeps it apart from the macros in a header that is itself a bundle.
        let once_macro = needs_macro
            .then(|| format!("BUNDLED_{index}_{}", &blake3::hash(&source.text).to_hex()[..8]));
        writeln!(self.bundle, "// begin {name}")?;
        if let Some(once_macro) = &once_macro {
            writeln!(self.bundle, "#ifndef {once_macro}")?;
        }
        self.copy(index, once_macro.as_deref())?;
        if once_macro.is_some() {
            writeln!(self.bundle, "#endif")?;
        }
        Ok(writeln!(self.bundle, "// end {name}")?)
    }

    fn copy(&mut self, index: usize, once_macro: Option<&str>) -> Result<()> {
        let source = &self.sources[index];
        self.size_read += source.text.len() as u64;
        ensure!(
            self.size_read <= MOST_SOURCE.0,
            "{}: the included files add up to over {MOST_SOURCE}",
            source.path.display()
        );
        let protection = self.states[index].protection;
        self.states[index].has_copy = true;
        if matches!(protection, Protection::Guard | Protection::Pragma) {
            self.states[index].is_certain = true;
            if let Some(branch) = self.branches.last_mut() {
                branch.push(index);
            }
        }
        self.open.push(index);
        let mut copied = 0;
        for (directive, included) in source.outline.directives.iter().zip(&source.included) {
            self.bundle.extend(&source.text[copied..directive.range.start]);
            copied = directive.range.end;
            if protection != Protection::Guard || directive.depth > 0 {
                self.follow_branches(directive);
            }
            match (&directive.kind, *included, once_macro) {
                (Kind::Include(name), Some(header), _) => self.include(header, name)?,
                (Kind::PragmaOnce, _, Some(name)) => writeln!(self.bundle, "#define {name}")?,
                (Kind::PragmaOnce, _, None) => {}
                _ => self.bundle.extend(&source.text[directive.range.clone()]),
            }
        }
        self.bundle.extend(&source.text[copied..]);
        self.open.pop();
        self.end_line();
        Ok(())
    }

    fn follow_branches(&mut self, directive: &Directive) {
        if matches!(directive.kind, Kind::Else | Kind::EndIf) {
            for index in self.branches.pop().unwrap_or_default() {
                self.states[index].is_certain = false;
            }
        }
        if matches!(directive.kind, Kind::If { .. } | Kind::Else) {
            self.branches.push(Vec::new());
        }
    }

    /// Keeps a file's last line from running on into what follows it.
    fn end_line(&mut self) {
        if self.bundle.last().is_some_and(|&byte| byte != b'\n') {
            self.bundle.push(b'\n');
        }
        if self.bundle.trim_ascii_end().ends_with(b"\\") {
            self.bundle.push(b'\n');
        }
    }
}
