//! Reads the crates' modules, and divides them into parts that can be kept or dropped.

use std::collections::HashSet;
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{Attribute, ImplItem, Item, TraitItem};

use super::attributes;
use super::crates::Crate;
use super::imports::{self, Import};
use super::source::{SourceFile, crate_names};
use crate::MOST_SOURCE;
use cpjudge_core::load::folder_of;

/// Also what ends a `#[path]` that leads back to its own file.
const DEEPEST_MODULE: usize = 32;
/// A file counts each time that a `mod` names it.
const MOST_FILES: usize = 2000;

#[derive(Default)]
pub struct Outline<'a> {
    pub files: Vec<File<'a>>,
    /// A part comes before its children. The first is the solver's root module.
    pub parts: Vec<Part>,
    /// The root module of each crate.
    pub roots: Vec<usize>,
}

pub struct File<'a> {
    pub source: SourceFile,
    pub owner: &'a Crate,
    /// The attributes and doc comments that a bundle goes without.
    pub omitted: Vec<Range<usize>>,
    /// Names that stand where only a type can, so that they are no traits.
    pub type_names: HashSet<String>,
}

pub struct Part {
    pub kind: Kind,
    pub file: usize,
    pub range: Range<usize>,
    pub parent: Option<usize>,
    pub children: Vec<usize>,
}

pub enum Kind {
    /// `file` holds its contents, unless they stand inline.
    Module {
        name: String,
        file: Option<usize>,
    },
    Named(String, Named),
    /// The paths are those of the type and of the trait. Only an inherent one has children.
    Impl {
        paths: Vec<Vec<String>>,
        is_inherent: bool,
    },
    /// A function or constant of an inherent `impl`.
    Member(String),
    /// Its children are its imports.
    Use {
        tree: Range<usize>,
    },
    Import(Import),
    /// What may matter without being named, such as a macro call.
    Unnamed,
    /// A test, or what else is not meant for a bundle.
    Excluded,
}

pub enum Named {
    Value,
    Type,
    Alias,
    Trait { members: Vec<String> },
    Macro { is_exported: bool },
}

/// Where the files of a module's submodules lie.
struct Folders {
    by_name: PathBuf,
    by_path_attribute: PathBuf,
    depth: usize,
}

/// Reads the first crate, and those that it names, directly or not. The compiler ignores the others.
pub fn read(crates: &[Crate]) -> Result<Outline<'_>> {
    let mut outline = Outline::default();
    let mut used = vec![&crates[0]];
    while let Some(&owner) = used.get(outline.roots.len()) {
        let (file, syntax) = outline.read_file(&owner.root_file, owner, true)?;
        let name = owner.module.clone().unwrap_or_default();
        let root = outline.add(Kind::Module { name, file: Some(file) }, file, 0..0, None);
        outline.roots.push(root);
        let folder = folder_of(&owner.root_file);
        let folders =
            Folders { by_name: folder.into(), by_path_attribute: folder.into(), depth: 0 };
        outline.add_items(&syntax.items, file, root, &folders)?;
        for name in outline.files[file..].iter().flat_map(|file| crate_names(&file.source.tokens)) {
            if let Some(refusal) = owner.refused.get(name) {
                bail!("{refusal}");
            }
            let module = owner.dependencies.get(name);
            let is_it = |known: &&Crate| module.is_some() && known.module.as_ref() == module;
            if !used.iter().any(is_it) {
                used.extend(crates.iter().find(is_it));
            }
        }
    }
    Ok(outline)
}

impl<'a> Outline<'a> {
    pub fn file_of(&self, part: usize) -> &File<'a> {
        &self.files[self.parts[part].file]
    }

    /// A part, and all that it lies in.
    pub fn ancestors(&self, part: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(part), |&part| self.parts[part].parent)
    }

    pub fn module_of(&self, part: usize) -> usize {
        let is_module = |&part: &usize| matches!(self.parts[part].kind, Kind::Module { .. });
        self.ancestors(part).find(is_module).unwrap_or(part)
    }

    pub fn children(&self, part: usize) -> impl Iterator<Item = (usize, &Part)> {
        self.parts[part].children.iter().map(|&child| (child, &self.parts[child]))
    }

    pub fn imports(&self, part: usize) -> impl Iterator<Item = (usize, &Import)> {
        self.children(part).filter_map(|(index, child)| match &child.kind {
            Kind::Import(import) => Some((index, import)),
            _ => None,
        })
    }

    /// The code of a part, less that of its children.
    pub fn own_range(&self, part: usize) -> Range<usize> {
        let Part { kind, range, children, .. } = &self.parts[part];
        match (kind, children.first()) {
            (Kind::Module { .. } | Kind::Use { .. } | Kind::Import(_), _) => 0..0,
            (_, Some(&first)) => range.start..self.parts[first].range.start,
            (_, None) => range.clone(),
        }
    }

    fn read_file(
        &mut self,
        path: &Path,
        owner: &'a Crate,
        is_root: bool,
    ) -> Result<(usize, syn::File)> {
        let (source, syntax) = SourceFile::parse(path)?;
        let size: usize = self.files.iter().map(|file| file.source.text.len()).sum();
        let name = path.display();
        ensure!(size as u64 <= MOST_SOURCE.0, "{name}: the sources add up to over {MOST_SOURCE}");
        ensure!(self.files.len() < MOST_FILES, "{name}: there are over {MOST_FILES} module files");
        let omitted = attributes::omitted(&syntax, owner.module.is_some(), is_root);
        let mut type_names = TypeNames::default();
        type_names.visit_file(&syntax);
        self.files.push(File { source, owner, omitted, type_names: type_names.0 });
        Ok((self.files.len() - 1, syntax))
    }

    fn add(
        &mut self,
        kind: Kind,
        file: usize,
        range: Range<usize>,
        parent: Option<usize>,
    ) -> usize {
        let part = self.parts.len();
        self.parts.push(Part { kind, file, range, parent, children: Vec::new() });
        if let Some(parent) = parent {
            self.parts[parent].children.push(part);
        }
        part
    }

    fn add_items(
        &mut self,
        items: &[Item],
        file: usize,
        module: usize,
        folders: &Folders,
    ) -> Result<()> {
        for item in items {
            let range = item.span().byte_range();
            let part = self.add(kind_of(item), file, range.clone(), Some(module));
            match (item, &self.parts[part].kind) {
                (_, Kind::Excluded) => {}
                (Item::Mod(item), _) => self.add_module(item, part, folders)?,
                (Item::Use(item), _) => {
                    for import in imports::split(item) {
                        self.add(Kind::Import(import), file, range.clone(), Some(part));
                    }
                }
                (Item::Impl(item), Kind::Impl { is_inherent: true, .. }) => {
                    for member in &item.items {
                        let range = member.span().byte_range();
                        self.add(kind_of_member(member), file, range, Some(part));
                    }
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn add_module(&mut self, item: &syn::ItemMod, part: usize, outer: &Folders) -> Result<()> {
        let (file, name) = (self.parts[part].file, name_of(&item.ident));
        let place = self.files[file].source.place(item.ident.span().byte_range().start);
        let depth = outer.depth + 1;
        ensure!(depth <= DEEPEST_MODULE, "{place}: modules nest more than {DEEPEST_MODULE} deep");
        ensure!(
            !attributes::has_conditional_path(&item.attrs),
            "{place}: a `path` under `cfg_attr` cannot be bundled; write one `mod` for each `cfg`"
        );
        let chosen = attributes::path(&item.attrs).map(|path| outer.by_path_attribute.join(path));
        let by_name = outer.by_name.join(&name);
        if let Some((_, items)) = &item.content {
            let by_name = chosen.unwrap_or(by_name);
            let folders = Folders { by_path_attribute: by_name.clone(), by_name, depth };
            return self.add_items(items, file, part, &folders);
        }
        let (candidates, by_name) = match chosen {
            Some(path) => (vec![path.clone()], folder_of(&path).into()),
            None => (vec![by_name.with_extension("rs"), by_name.join("mod.rs")], by_name),
        };
        let path = match candidates.iter().filter(|path| path.exists()).collect::<Vec<_>>()[..] {
            [path] => path,
            [] => bail!("{place}: module `{name}` is missing: no {}", candidates[0].display()),
            _ => bail!("{place}: module `{name}` is both {name}.rs and {name}/mod.rs"),
        };
        let (contents, syntax) = self.read_file(path, self.files[file].owner, false)?;
        if attributes::exclude(&syntax.attrs) {
            self.parts[part].kind = Kind::Excluded;
            return Ok(());
        }
        self.parts[part].kind = Kind::Module { name, file: Some(contents) };
        let folders = Folders { by_name, by_path_attribute: folder_of(path).into(), depth };
        self.add_items(&syntax.items, contents, part, &folders)
    }
}

fn kind_of(item: &Item) -> Kind {
    let named = |ident, what| Kind::Named(name_of(ident), what);
    let (attrs, kind): (&[Attribute], _) = match item {
        Item::Const(item) if item.ident == "_" => (&item.attrs, Kind::Unnamed),
        Item::Const(item) => (&item.attrs, named(&item.ident, Named::Value)),
        Item::Static(item) => (&item.attrs, named(&item.ident, Named::Value)),
        Item::Fn(item) => (&item.attrs, named(&item.sig.ident, Named::Value)),
        Item::Struct(item) => (&item.attrs, named(&item.ident, Named::Type)),
        Item::Enum(item) => (&item.attrs, named(&item.ident, Named::Type)),
        Item::Union(item) => (&item.attrs, named(&item.ident, Named::Type)),
        Item::Type(item) => (&item.attrs, named(&item.ident, Named::Alias)),
        Item::Trait(item) => {
            let members = item.items.iter().map(name_of_trait_item).collect::<Option<_>>();
            let kind = members.map(|members| named(&item.ident, Named::Trait { members }));
            (&item.attrs, kind.unwrap_or(Kind::Unnamed))
        }
        Item::Macro(item) => {
            let what = Named::Macro { is_exported: attributes::export_a_macro(&item.attrs) };
            (&item.attrs, item.ident.as_ref().map_or(Kind::Unnamed, |ident| named(ident, what)))
        }
        Item::Impl(item) => (
            &item.attrs,
            Kind::Impl { paths: paths_of_impl(item), is_inherent: item.trait_.is_none() },
        ),
        Item::Mod(item) => (&item.attrs, Kind::Module { name: name_of(&item.ident), file: None }),
        Item::Use(item) => {
            let tree =
                item.use_token.span.byte_range().end..item.semi_token.span().byte_range().start;
            (&item.attrs, Kind::Use { tree })
        }
        Item::ExternCrate(item) => (&item.attrs, Kind::Unnamed),
        Item::ForeignMod(item) => (&item.attrs, Kind::Unnamed),
        _ => (&[], Kind::Unnamed),
    };
    if attributes::exclude(attrs) {
        Kind::Excluded
    } else if attributes::link_without_a_name(attrs) && matches!(kind, Kind::Named(..)) {
        Kind::Unnamed
    } else {
        kind
    }
}

fn kind_of_member(member: &ImplItem) -> Kind {
    let (attrs, ident) = match member {
        ImplItem::Const(item) => (&item.attrs, &item.ident),
        ImplItem::Fn(item) => (&item.attrs, &item.sig.ident),
        _ => return Kind::Unnamed,
    };
    if attributes::exclude(attrs) { Kind::Excluded } else { Kind::Member(name_of(ident)) }
}

fn name_of_trait_item(item: &TraitItem) -> Option<String> {
    match item {
        TraitItem::Const(item) => Some(name_of(&item.ident)),
        TraitItem::Fn(item) => Some(name_of(&item.sig.ident)),
        TraitItem::Type(item) => Some(name_of(&item.ident)),
        _ => None,
    }
}

fn paths_of_impl(item: &syn::ItemImpl) -> Vec<Vec<String>> {
    let mut implemented = &*item.self_ty;
    while let syn::Type::Reference(reference) = implemented {
        implemented = &reference.elem;
    }
    let of_type = match implemented {
        syn::Type::Path(named) if named.qself.is_none() => Some(&named.path),
        _ => None,
    };
    let is_parameter = |path: &syn::Path| {
        item.generics.type_params().any(|parameter| path.is_ident(&parameter.ident))
    };
    let paths = of_type.into_iter().chain(item.trait_.as_ref().map(|(path, _)| path));
    let names =
        |path: &syn::Path| path.segments.iter().map(|segment| name_of(&segment.ident)).collect();
    paths.filter(|path| !is_parameter(path)).map(names).collect()
}

fn name_of(ident: &syn::Ident) -> String {
    ident.unraw().to_string()
}

#[derive(Default)]
struct TypeNames(HashSet<String>);

impl Visit<'_> for TypeNames {
    fn visit_type_path(&mut self, node: &syn::TypePath) {
        if node.qself.is_none() && node.path.segments.len() == 1 {
            self.0.insert(name_of(&node.path.segments[0].ident));
        }
        visit::visit_type_path(self, node);
    }
}
