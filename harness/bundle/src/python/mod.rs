//! Puts a Python script and the user's own modules into one file.
//!
//! Each module keeps its text, in a string, and a small finder hands it to `import`. So it has its
//! own names and runs when it is first imported, as it did before.

mod modules;
mod outline;
mod tokens;

use std::fmt::Write;
use std::path::{Path, PathBuf};

use anyhow::Result;

use cpjudge_core::model::Sink;
use modules::{Modules, not_utf8};

const LOADER: &str = include_str!("loader.py");

/// `text` is that of `file`. The judge has the `kept` modules.
pub fn bundle(
    file: &Path,
    text: Vec<u8>,
    kept: &[PathBuf],
    sink: &mut dyn Sink,
) -> Result<Vec<u8>> {
    let script = String::from_utf8_lossy(&text);
    let outline = outline::outline(file, &script)?;
    let (head, body) = script.split_at(outline.body);
    let modules = Modules::of(file, outline, kept, sink)?;
    crate::note_needs(&modules.foreign, sink);
    if modules.own.is_empty() {
        return Ok(text);
    }
    let gap = if head.is_empty() || head.ends_with('\n') { "" } else { "\n" };
    let mut bundle = format!("{head}{gap}{LOADER}\n\n_bundle({{\n");
    for (name, module) in &modules.own {
        writeln!(bundle, "\"{}\": {},", module.file_name(name), literal(&module.code))?;
    }
    write!(bundle, "}})\ndel _bundle\n\n{body}")?;
    if script.as_bytes() != text || (names_other_encoding(head) && !bundle.is_ascii()) {
        return Err(not_utf8(file));
    }
    Ok(bundle.into())
}

/// It starts with a line's end, which the loader drops.
fn literal(code: &str) -> String {
    let code =
        if code.is_empty() || code.ends_with('\n') { code.into() } else { format!("{code}\n") };
    match ["'''", "\"\"\""].into_iter().find(|quote| !code.contains(quote)) {
        Some(quote) => format!("r{quote}\n{code}{quote}"),
        None => format!("'''\n{}'''", code.replace('\\', r"\\").replace("'''", r"\'\'\'")),
    }
}

fn names_other_encoding(head: &str) -> bool {
    let names = head.lines().take(2).filter(|line| line.trim_start().starts_with('#'));
    let mut names = names.filter_map(|line| line.split_once("coding")?.1.strip_prefix([':', '=']));
    names.any(|name| !name.trim_start().to_lowercase().replace(['-', '_'], "").starts_with("utf8"))
}
