//! Inlines the user's own headers into a C or C++ source.
//!
//! The judge's macros are not known, so the bundle must mean the same as the source whichever
//! branches are taken. Only the macros that the user speaks for decide a condition.

mod directives;
mod inline;
mod sources;
mod strip;

use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::Options;
use cpjudge_core::model::{Silent, Sink, Size};
use directives::Kind;
use sources::Source;
use strip::Macros;

/// The folders of headers that some judges have, and that people keep copies of.
const COMMON_LIBRARIES: [&str; 5] = ["atcoder/", "boost/", "bits/", "ext/", "Eigen/"];
/// A smaller bundle needs no advice.
const LARGE: Size = Size(16 << 10);

pub fn bundle(
    file: &Path,
    include_paths: &[PathBuf],
    options: &Options,
    sink: &mut dyn Sink,
) -> Result<Vec<u8>> {
    let bundle = write(file, include_paths, options, sink)?;
    if Size(bundle.len() as u64) <= LARGE {
        return Ok(bundle);
    }
    let mentions = |word: &str| memchr::memmem::find(&bundle, word.as_bytes()).is_some();
    let mut ways = Vec::new();
    for library in COMMON_LIBRARIES.into_iter().filter(|library| mentions(library)) {
        let kept = [&options.kept[..], &[library.into()]].concat();
        let advice = format!("if the judge has {library}, --keep {library}");
        ways.push((advice, Options { kept, ..options.clone() }));
    }
    if !options.strips_local && (mentions("LOCAL") || mentions("ONLINE_JUDGE")) {
        ways.push(("--strip-local".into(), Options { strips_local: true, ..options.clone() }));
    }
    for (advice, options) in ways {
        let smaller = write(file, include_paths, &options, &mut Silent).map(|it| it.len());
        if let Some(size) = smaller.ok().filter(|&size| size <= bundle.len() / 4 * 3) {
            let [from, to] = [bundle.len(), size].map(|size| Size(size as u64));
            sink.note(&format!("{advice} cuts the bundle from {from} to {to}"));
        }
    }
    Ok(bundle)
}

fn write(
    file: &Path,
    include_paths: &[PathBuf],
    options: &Options,
    sink: &mut dyn Sink,
) -> Result<Vec<u8>> {
    let local = [("LOCAL", false), ("ONLINE_JUDGE", true)].into_iter();
    let undefined = options.undefined.iter().map(|name| (&**name, false));
    let known = local.filter(|_| options.strips_local).chain(undefined);
    let mut macros: Macros = known.map(|(name, is_defined)| (name.into(), is_defined)).collect();
    loop {
        let mut warnings = Vec::new();
        let sources = sources::load(file, include_paths, options, &macros, &mut warnings)?;
        let Some((name, place)) = first_change(&sources, &macros) else {
            for warning in warnings {
                sink.warn(&warning);
            }
            return inline::write(&sources);
        };
        macros.remove(name);
        let name = String::from_utf8_lossy(name);
        sink.warn(&format!("{place}: the source sets {name} itself, so the code under it stays"));
    }
}

/// One of the `macros` that the code defines or undefines, and where.
fn first_change<'a>(sources: &'a [Source], macros: &Macros) -> Option<(&'a [u8], String)> {
    sources.iter().find_map(|source| {
        source.outline.directives.iter().find_map(|directive| match &directive.kind {
            Kind::Define(name) | Kind::Undefine(name) if macros.contains_key(name) => {
                Some((&name[..], format!("{}:{}", source.path.display(), directive.line)))
            }
            _ => None,
        })
    })
}
