//! Finds what works under Cargo but would not in one file under plain `rustc`.

use anyhow::{Result, bail};

use super::attributes::BUNDLE_CFG;
use super::crates::USUAL_EDITION;
use super::outline::{Kind, Named, Outline};
use super::source::text_at;
use cpjudge_core::model::Sink;

pub fn check(outline: &Outline, kept: &[bool], sink: &mut dyn Sink) -> Result<()> {
    check_library_names(outline)?;
    check_bundle_cfg(outline)?;
    check_editions(outline, sink);
    for part in (0..kept.len()).filter(|&part| kept[part]) {
        let file = outline.file_of(part);
        let tokens = file.source.tokens_in(&outline.own_range(part));
        for (index, token) in tokens.iter().enumerate() {
            let place = || file.source.place(token.range.start);
            match [0, 1, 2, 3].map(|ahead| text_at(tokens, index + ahead)) {
                [
                    name @ ("include" | "include_str" | "include_bytes" | "env"),
                    "!",
                    "(" | "[" | "{",
                    _,
                ] => {
                    bail!("{}: `{name}!` cannot be bundled: the judge has only one file", place())
                }
                ["extern", "crate", name, _]
                    if file.owner.module.is_some()
                        || file.owner.dependencies.contains_key(name) =>
                {
                    bail!("{}: `extern crate` cannot be bundled; write `use` instead", place())
                }
                ["mod", name, ";", _] => {
                    bail!(
                        "{}: module `{name}` is inside other code, and cannot be bundled",
                        place()
                    )
                }
                _ => {}
            }
        }
    }
    for file in &outline.files {
        let tokens = &file.source.tokens;
        let tests_feature = |&index: &usize| {
            matches!(
                [0, 1, 2].map(|offset| text_at(tokens, index + offset)),
                ["(" | ",", "feature", "="]
            )
        };
        if let Some(index) = (0..tokens.len()).find(tests_feature) {
            let place = file.source.place(tokens[index].range.start);
            sink.warn(&format!("{place}: in a bundle, all Cargo features are off"));
        }
    }
    Ok(())
}

/// One file has one edition: the solver's.
fn check_editions(outline: &Outline, sink: &mut dyn Sink) {
    let edition = &outline.files[0].owner.edition;
    if edition != USUAL_EDITION {
        sink.note(&format!("the bundle is written for Rust's edition {edition}"));
    }
    let libraries = outline.roots.iter().map(|&root| outline.file_of(root).owner);
    for library in libraries.filter(|library| library.edition != *edition) {
        let (file, own) = (library.root_file.display(), &library.edition);
        sink.warn(&format!("{file}: edition {own}, but the bundle is built as {edition}"));
    }
}

/// The libraries become modules beside the solver's own modules and types.
fn check_library_names(outline: &Outline) -> Result<()> {
    let libraries = &outline.roots[1..];
    for (index, part) in outline.children(0) {
        if let Kind::Module { name, .. } | Kind::Named(name, Named::Type | Named::Alias) =
            &part.kind
            && libraries
                .iter()
                .any(|&library| outline.file_of(library).owner.module.as_ref() == Some(name))
        {
            let place = outline.file_of(index).source.place(part.range.start);
            bail!("{place}: `{name}` is also the name of a library; rename one of them");
        }
    }
    Ok(())
}

/// The judge's compiler would take any mention that is left as false.
fn check_bundle_cfg(outline: &Outline) -> Result<()> {
    for (number, file) in outline.files.iter().enumerate() {
        let mut mentions =
            file.source.tokens.iter().filter(|token| token.text == BUNDLE_CFG).peekable();
        if mentions.peek().is_none() {
            continue;
        }
        let parts = outline.parts.iter().filter(|part| part.file == number);
        let excluded =
            parts.filter(|part| matches!(part.kind, Kind::Excluded)).map(|part| &part.range);
        let gone: Vec<_> = excluded.chain(&file.omitted).collect();
        if let Some(left) =
            mentions.find(|token| !gone.iter().any(|gone| gone.contains(&token.range.start)))
        {
            bail!(
                "{}: write `#[cfg({BUNDLE_CFG})]` or `#[cfg(not({BUNDLE_CFG}))]`, on an item of a \
                 module or a member of an inherent `impl`",
                file.source.place(left.range.start)
            );
        }
    }
    Ok(())
}
