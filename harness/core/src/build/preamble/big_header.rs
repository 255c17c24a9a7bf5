//! What `precompile` meant in the first release: to precompile `bits/stdc++.h` alone, before the build.
//! It still holds for a user's command without `{includes}`, where no preamble can be precompiled.

use std::fs;
use std::path::Path;

use anyhow::Context;

use crate::build::arguments::Arguments;
use crate::build::cache::{BULKY, CachedBuild, OUT};
use crate::build::compile::BIG_HEADER;
use crate::build::compiler::Compiler;
use crate::build::inputs;
use crate::build::record::Inputs;

/// A build in whose folder the compiler finds the header precompiled.
pub fn find_or_make(compiler: &mut Compiler) -> Option<CachedBuild> {
    let (recipe, cache) = (compiler.recipe, compiler.cache);
    let template = &recipe.language.precompile;
    let command = recipe.values.command(template);
    let is_clang = command.first()?.to_string_lossy().contains("clang");
    memchr::memmem::find(recipe.sources.text(), BIG_HEADER.as_bytes())?;
    let arguments = Arguments::of(&command);
    // With a wrapper or a further source it could not be kept, and would only cost time.
    let is_lasting = inputs::texts(&arguments).all(|file| inputs::is_header(file));
    if is_clang || !is_lasting || template.iter().any(|word| word == "{includes}") {
        return None;
    }
    let make = |draft: &Path| {
        let (source, wrapper) = (draft.join("header.h"), draft.join(OUT).join(BIG_HEADER));
        (fs::create_dir_all(wrapper.with_file_name("")))
            .and_then(|()| fs::write(&wrapper, format!("#include_next <{BIG_HEADER}>\n")))
            .and_then(|()| fs::write(&source, format!("#include <{BIG_HEADER}>\n")))
            .context("cannot write the header")?;
        let values = recipe.values.clone().with("source", source);
        let values = values.with("binary", wrapper.with_extension("h.gch"));
        compiler.run("precompile", template, values, draft, |mut listed| {
            listed.retain(|file| !file.starts_with(draft));
            Inputs::of_headers(&arguments, listed)
        })
    };
    let key = recipe.key(&command, &[BIG_HEADER.as_bytes()]);
    cache.find_or_make(&format!("{BULKY}{key}"), make).ok()
}
