//! Writes the parts that are kept, with their paths changed to where the libraries now stand.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::ops::Range;

use anyhow::Result;

use super::edits::{self, Edits};
use super::imports::{self, Import};
use super::minify::{minify, with_tabs};
use super::outline::{Kind, Named, Outline};
use super::source::{TokenKind, text_at, text_before};
use crate::LARGEST_SUBMISSION;
use cpjudge_core::model::Size;

/// What is public in a library is private in a program, where its unused remains would be warned of.
const ALLOW_REMAINS: &str = "#[allow(dead_code, unused_imports, unused_macros)]";
/// Keywords after which `::name` starts a path and does not continue one.
const BEFORE_PATH: &[&str] =
    &["use", "as", "in", "for", "impl", "dyn", "mut", "let", "if", "match", "while", "return"];

/// `aliases` are items that follow the solver.
pub fn bundle(outline: &Outline, kept: &[bool], aliases: &str) -> Result<String> {
    let renderer = Renderer { outline, kept };
    let solver = renderer.file(0, 0)?.trim_end().to_owned() + "\n" + aliases;
    let mut libraries = String::new();
    for &root in &outline.roots[1..] {
        let mut code = renderer.file(outline.parts[root].file, root)?;
        // `#[macro_export]` puts a macro at the root of the bundle, not of its library.
        for name in renderer.exported_macros(root) {
            write!(code, "\npub use crate::{name};")?;
        }
        let name = outline.file_of(root).owner.module.as_deref().unwrap_or_default();
        write!(libraries, "\n{ALLOW_REMAINS}\nmod {name} {}", edits::module_body(name, &code)?)?;
    }
    let fits = |code: &str| Size((solver.len() + code.len()) as u64) <= LARGEST_SUBMISSION;
    if !fits(&libraries) {
        let mut smaller = [with_tabs, minify].into_iter().filter_map(|way| way(&libraries));
        libraries = smaller.find(|code| fits(code)).unwrap_or(libraries);
    }
    Ok(solver + &libraries)
}

struct Renderer<'a> {
    outline: &'a Outline<'a>,
    kept: &'a [bool],
}

impl Renderer<'_> {
    /// The file that holds the contents of `module`.
    fn file(&self, file: usize, module: usize) -> Result<String> {
        let file = &self.outline.files[file];
        let mut edits = Edits::new(&file.source);
        for range in &file.omitted {
            edits.remove(range);
        }
        self.edit_children(module, &mut edits)?;
        Ok(edits.apply())
    }

    fn edit_children(&self, parent: usize, edits: &mut Edits) -> Result<()> {
        for (index, part) in self.outline.children(parent) {
            match &part.kind {
                _ if !self.kept[index] => edits.remove_with_comments(&part.range),
                Kind::Module { name, file: Some(file) } => {
                    let body = edits::module_body(name, &self.file(*file, index)?)?;
                    edits.replace(part.range.end - ";".len()..part.range.end, format!(" {body}"));
                }
                Kind::Use { tree } => self.edit_use(index, tree, edits),
                _ => {
                    self.edit_paths(index, edits);
                    self.edit_children(index, edits)?;
                }
            }
        }
        Ok(())
    }

    fn edit_use(&self, part: usize, tree: &Range<usize>, edits: &mut Edits) {
        let (mut imports, mut is_changed) = (Vec::new(), false);
        for (index, import) in self.outline.imports(part) {
            if !self.kept[index] || self.is_there_already(import, part) {
                is_changed = true;
                continue;
            }
            let mut import = import.clone();
            let start = usize::from(import.path[0].is_empty());
            if let Some(root) = self.new_root(import.root(), start == 1, part) {
                if import.path.len() == start + 1 {
                    import.rename = Some(import.binding().into());
                }
                import.path.splice(..=start, root.split("::").map(String::from));
                is_changed = true;
            }
            imports.push(import);
        }
        let range = &self.outline.parts[part].range;
        if imports.is_empty() {
            edits.remove_with_comments(range);
        } else if is_changed {
            edits.replace(tree.clone(), format!(" {}", imports::join(&imports)));
        }
        self.edit_paths_in(&(range.start..tree.start), part, edits);
    }

    /// The libraries and their exported macros stand in the solver's root module without imports.
    fn is_there_already(&self, import: &Import, part: usize) -> bool {
        let is_at_root = |&root: &usize| {
            let module = self.outline.file_of(root).owner.module.as_deref();
            (module == Some(import.root()) && import.root() == import.binding())
                || (import.rename.is_none()
                    && self.exported_macros(root).contains(import.binding()))
        };
        self.outline.module_of(part) == 0
            && self.outline.files[0].owner.dependencies.contains_key(import.root())
            && self.outline.roots[1..].iter().any(is_at_root)
    }

    fn edit_paths(&self, part: usize, edits: &mut Edits) {
        self.edit_paths_in(&self.outline.own_range(part), part, edits);
    }

    fn edit_paths_in(&self, range: &Range<usize>, part: usize, edits: &mut Edits) {
        let tokens = self.outline.file_of(part).source.tokens_in(range);
        for (index, token) in
            tokens.iter().enumerate().filter(|(_, token)| token.kind == TokenKind::Word)
        {
            let (before, after) = (text_before(tokens, index, 1), text_at(tokens, index + 1));
            let earlier = index.checked_sub(2).map(|index| &tokens[index]);
            let is_global = before == "::"
                && earlier.is_none_or(|earlier| match earlier.kind {
                    TokenKind::Word => BEFORE_PATH.contains(&&*earlier.text),
                    _ => earlier.text != ">" || earlier.range.end < tokens[index - 1].range.start,
                });
            let starts_path = match before {
                "::" => is_global,
                "$" => token.text == "crate",
                _ => before != ".",
            };
            if starts_path
                && (after == "::" || before == "use")
                && let Some(root) = self.new_root(&token.text, is_global, part)
            {
                edits.replace(
                    tokens[index - usize::from(is_global)].range.start..token.range.end,
                    root,
                );
            }
        }
    }

    /// What the first segment of a path in `part` becomes, if it must change.
    fn new_root(&self, name: &str, is_global: bool, part: usize) -> Option<String> {
        let owner = self.outline.file_of(part).owner;
        let library =
            if name == "crate" { owner.module.as_ref() } else { owner.dependencies.get(name) }?;
        let module = self.outline.module_of(part);
        let is_shadowed = (self.outline.children(module))
            .any(|(_, part)| matches!(&part.kind, Kind::Module { name: own, .. } if own == name));
        // Another module may lie inside the part, or call its macro.
        let source = &self.outline.file_of(part).source;
        let tokens = source.tokens_in(&self.outline.own_range(part));
        let is_in_scope = module == 0
            && name == library
            && !tokens.iter().any(|token| matches!(&*token.text, "mod" | "macro_rules"));
        (is_global || !(is_shadowed || is_in_scope)).then(|| format!("crate::{library}"))
    }

    fn exported_macros(&self, root: usize) -> BTreeSet<&str> {
        let parts = self.outline.parts.iter().enumerate();
        parts
            .filter(|&(index, _)| {
                self.kept[index] && self.outline.ancestors(index).last() == Some(root)
            })
            .filter_map(|(_, part)| match &part.kind {
                Kind::Named(name, Named::Macro { is_exported: true }) => Some(&**name),
                _ => None,
            })
            .collect()
    }
}
