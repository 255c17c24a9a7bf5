//! Takes a `use` apart into single imports, and writes one from those that are left.

use syn::UseTree;

#[derive(Clone)]
pub struct Import {
    /// As written, but with no `self` at its end. After a leading `::`, the first is empty.
    pub path: Vec<String>,
    pub rename: Option<String>,
    pub is_exported: bool,
}

impl Import {
    /// The name of what is imported, or `*`.
    pub fn original(&self) -> &str {
        self.path.last().map_or("", |name| name.trim_start_matches("r#"))
    }

    /// The name that it goes by in the importing module.
    pub fn binding(&self) -> &str {
        self.rename.as_ref().map_or(self.original(), |name| name.trim_start_matches("r#"))
    }

    pub fn root(&self) -> &str {
        self.path.iter().find(|segment| !segment.is_empty()).map_or("", |segment| segment)
    }
}

pub fn split(item: &syn::ItemUse) -> Vec<Import> {
    let is_exported = !matches!(item.vis, syn::Visibility::Inherited);
    let mut imports = Vec::new();
    let mut pending =
        vec![(item.leading_colon.iter().map(|_| String::new()).collect(), &item.tree)];
    while let Some((mut path, tree)) = pending.pop() {
        let (name, rename) = match tree {
            UseTree::Path(step) => {
                Vec::push(&mut path, step.ident.to_string());
                pending.push((path, &step.tree));
                continue;
            }
            UseTree::Group(group) => {
                pending.extend(group.items.iter().rev().map(|tree| (path.clone(), tree)));
                continue;
            }
            UseTree::Name(leaf) => (leaf.ident.to_string(), None),
            UseTree::Rename(leaf) => (leaf.ident.to_string(), Some(leaf.rename.to_string())),
            UseTree::Glob(_) => ("*".into(), None),
        };
        if name != "self" || path.is_empty() {
            path.push(name);
        }
        imports.push(Import { path, rename, is_exported });
    }
    imports
}

/// What stands between `use` and `;`.
pub fn join(imports: &[Import]) -> String {
    let Some(first) = imports.first() else { return "{}".into() };
    let written = |import: &Import, skipped: usize| {
        let path = import.path[skipped..].join("::");
        let rename = import.rename.as_ref().map_or_else(String::new, |name| format!(" as {name}"));
        format!("{}{rename}", if path.is_empty() { "self" } else { &path })
    };
    if imports.len() == 1 {
        return written(first, 0);
    }
    let is_shared = |&(index, segment): &(usize, &String)| {
        segment != "*" && imports.iter().all(|import| import.path.get(index) == Some(segment))
    };
    let shared = first.path.iter().enumerate().take_while(is_shared).count();
    let leaves: Vec<_> = imports.iter().map(|import| written(import, shared)).collect();
    let group = format!("{{{}}}", leaves.join(", "));
    [&first.path[..shared], &[group]].concat().join("::")
}
