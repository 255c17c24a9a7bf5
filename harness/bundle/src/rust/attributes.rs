//! What attributes mean for a bundle.

use std::ops::Range;

use syn::punctuated::Punctuated;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{Attribute, Expr, Lit, Meta, Token};

/// The condition that holds in a bundle, and nowhere else.
pub const BUNDLE_CFG: &str = "cpjudge_bundle";

/// Whether they mark a test, or other code that a bundle goes without.
pub fn exclude(attrs: &[Attribute]) -> bool {
    attrs.iter().any(|Attribute { meta, .. }| {
        is_one_of(meta, &["test"])
            || (is_one_of(meta, &["cfg"]) && arguments(meta).any(|argument| never_holds(&argument)))
    })
}

pub fn export_a_macro(attrs: &[Attribute]) -> bool {
    attrs.iter().any(|attr| applies(&attr.meta, &["macro_export"]))
}

pub fn link_without_a_name(attrs: &[Attribute]) -> bool {
    let names = ["no_mangle", "export_name", "used", "global_allocator", "unsafe"];
    attrs.iter().any(|attr| applies(&attr.meta, &names))
}

pub fn has_conditional_path(attrs: &[Attribute]) -> bool {
    attrs.iter().any(|attr| is_one_of(&attr.meta, &["cfg_attr"]) && applies(&attr.meta, &["path"]))
}

/// The value of `#[path]`.
pub fn path(attrs: &[Attribute]) -> Option<String> {
    let attr = attrs.iter().find(|attr| is_one_of(&attr.meta, &["path"]))?;
    match &attr.meta.require_name_value().ok()?.value {
        Expr::Lit(syn::ExprLit { lit: Lit::Str(path), .. }) => Some(path.value()),
        _ => None,
    }
}

/// Where the attributes stand that a bundle goes without.
pub fn omitted(file: &syn::File, is_library: bool, is_root: bool) -> Vec<Range<usize>> {
    let mut omitted = Omitted { is_library, ranges: Vec::new() };
    if is_library && is_root {
        // Most attributes of a crate are not allowed on the module that it becomes.
        let of_crate = file.attrs.iter().filter(|attr| !is_one_of(&attr.meta, &["allow", "cfg"]));
        omitted.ranges.extend(of_crate.map(|attr| attr.span().byte_range()));
    }
    omitted.visit_file(file);
    omitted.ranges
}

struct Omitted {
    is_library: bool,
    ranges: Vec<Range<usize>>,
}

impl Visit<'_> for Omitted {
    fn visit_attribute(&mut self, attr: &Attribute) {
        // A strict lint could trip over what is left of a library.
        let is_for_authors = is_one_of(&attr.meta, &["doc", "warn", "deny", "forbid", "must_use"]);
        let is_settled = is_one_of(&attr.meta, &["path"]) || wraps_bundle_cfg(&attr.meta, "cfg");
        if (self.is_library && is_for_authors) || is_settled {
            self.ranges.push(attr.span().byte_range());
        }
        visit::visit_attribute(self, attr);
    }
}

/// Whether it is `name(cpjudge_bundle)`.
fn wraps_bundle_cfg(meta: &Meta, name: &str) -> bool {
    let word = meta.require_list().and_then(syn::MetaList::parse_args::<syn::Ident>);
    is_one_of(meta, &[name]) && word.is_ok_and(|word| word == BUNDLE_CFG)
}

fn never_holds(condition: &Meta) -> bool {
    is_one_of(condition, &["test", "doctest"])
        || wraps_bundle_cfg(condition, "not")
        || (is_one_of(condition, &["all"])
            && arguments(condition).any(|argument| never_holds(&argument)))
}

/// Whether it is one of these, outright or under `cfg_attr`.
fn applies(meta: &Meta, names: &[&str]) -> bool {
    is_one_of(meta, names)
        || (is_one_of(meta, &["cfg_attr"])
            && arguments(meta).skip(1).any(|argument| applies(&argument, names)))
}

fn is_one_of(meta: &Meta, names: &[&str]) -> bool {
    names.iter().any(|name| meta.path().is_ident(name))
}

fn arguments(meta: &Meta) -> impl Iterator<Item = Meta> {
    let parser = Punctuated::<Meta, Token![,]>::parse_terminated;
    meta.require_list().and_then(|list| list.parse_args_with(parser)).into_iter().flatten()
}
