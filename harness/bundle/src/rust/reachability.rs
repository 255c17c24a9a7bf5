//! Decides which parts the solver can reach.
//!
//! It goes by names and knows no types: a name that is mentioned keeps all that it could mean.
//! So it may keep too much, but not too little.

use std::collections::{HashMap, HashSet};

use super::imports::Import;
use super::outline::{Kind, Named, Outline, Part};
use super::source::{Token, TokenKind, text_at, text_before};

/// For each part, whether it goes into the bundle.
pub fn kept_parts(outline: &Outline) -> Vec<bool> {
    let mut reach = Reachability::new(outline);
    loop {
        let mut has_grown = false;
        for part in 0..outline.parts.len() {
            if !reach.kept[part] && reach.is_needed(part) {
                reach.keep(part);
                has_grown = true;
            }
        }
        if !has_grown {
            return reach.kept;
        }
    }
}

struct Reachability<'a> {
    outline: &'a Outline<'a>,
    /// The parts that declare each name.
    declarations: HashMap<&'a str, Vec<usize>>,
    /// Names that may stand for something that is declared under another name, or in `std`.
    aliases: HashSet<&'a str>,
    kept: Vec<bool>,
    /// Every name in the code that is kept.
    names: HashSet<&'a str>,
    /// Those that stand where a method or an associated constant can.
    member_names: HashSet<&'a str>,
    /// Those that a path or an import may take from another module. A glob is `*`.
    path_names: HashSet<&'a str>,
    /// Those that stand where a module can.
    module_names: HashSet<&'a str>,
    /// Those in the rules of macros, which are looked up wherever a macro is called.
    macro_names: HashSet<&'a str>,
    /// For each module with code, the names in it and in its submodules.
    names_within: HashMap<usize, HashSet<&'a str>>,
}

impl<'a> Reachability<'a> {
    fn new(outline: &'a Outline<'a>) -> Self {
        let mut declarations: HashMap<_, Vec<_>> = HashMap::new();
        let mut aliases = HashSet::new();
        for (index, part) in outline.parts.iter().enumerate() {
            match &part.kind {
                Kind::Named(name, Named::Alias) => drop(aliases.insert(&**name)),
                Kind::Named(name, _) => declarations.entry(&**name).or_default().push(index),
                Kind::Import(import) if import.rename.is_some() || is_from_std(import) => {
                    aliases.insert(import.binding());
                }
                _ => {}
            }
        }
        Self {
            outline,
            declarations,
            aliases,
            kept: vec![false; outline.parts.len()],
            names: HashSet::new(),
            member_names: HashSet::new(),
            path_names: HashSet::new(),
            module_names: HashSet::new(),
            macro_names: HashSet::new(),
            names_within: HashMap::new(),
        }
    }

    fn is_needed(&self, index: usize) -> bool {
        let part = &self.outline.parts[index];
        let is_in_usable_impl = || part.parent.is_none_or(|parent| self.is_usable(parent));
        match &part.kind {
            Kind::Excluded => false,
            _ if self.outline.file_of(index).owner.module.is_none() => true,
            Kind::Module { name, .. } => {
                part.parent.is_none() || self.module_names.contains(&**name)
            }
            Kind::Named(name, Named::Value) => self.may_mean(name, index),
            Kind::Named(name, what) => {
                let is_called = |member: &String| self.member_names.contains(&**member);
                self.names.contains(&**name)
                    || matches!(what, Named::Trait { members } if members.iter().any(is_called))
            }
            Kind::Impl { is_inherent, .. } => !is_inherent && self.is_usable(index),
            Kind::Member(name) => self.member_names.contains(&**name) && is_in_usable_impl(),
            Kind::Use { .. } => false,
            Kind::Import(import) => self.is_import_needed(import, index),
            Kind::Unnamed => is_in_usable_impl(),
        }
    }

    /// Whether a mention of `name` may mean this part, and is not just a variable somewhere else.
    fn may_mean(&self, name: &str, part: usize) -> bool {
        let within = self.names_within.get(&self.outline.module_of(part));
        // A glob, or a macro of our own, can make a bare name mean anything.
        let is_scope_unknown = self.path_names.contains("*") || self.names.contains("macro_rules");
        self.names.contains(name)
            && (is_scope_unknown
                || self.path_names.contains(name)
                || within.is_some_and(|names| names.contains(name)))
    }

    /// An `impl` is of no use while its type or its trait is one of ours that nothing mentions.
    fn is_usable(&self, part: usize) -> bool {
        let Kind::Impl { paths, .. } = &self.outline.parts[part].kind else { return true };
        paths.iter().all(|path| {
            let Some(name) = path.last() else { return true };
            self.names.contains(&**name) || !self.is_ours(path, name, self.outline.module_of(part))
        })
    }

    /// Whether `path`, which ends in `name`, surely leads to a declaration of that name.
    fn is_ours(&self, path: &[String], name: &str, module: usize) -> bool {
        let is_in_scope = |(index, part): (usize, &Part)| match &part.kind {
            Kind::Named(declared, _) => declared == name,
            Kind::Use { .. } => {
                self.outline.imports(index).any(|(_, import)| import.binding() == name)
            }
            _ => false,
        };
        self.declarations.contains_key(name)
            && !self.aliases.contains(name)
            && match path {
                [_] => self.outline.children(module).any(is_in_scope),
                _ => ["crate", "super", "self"].contains(&&*path[0]),
            }
    }

    fn is_import_needed(&self, import: &Import, part: usize) -> bool {
        let within = self.names_within.get(&self.outline.module_of(part));
        let visible_to = if import.is_exported { Some(&self.names) } else { within };
        visible_to.is_some_and(|names| {
            let name = import.binding();
            let is_mentioned = names.contains(name) || self.macro_names.contains(name);
            (is_mentioned && name != "_") || self.may_work_unnamed(import, part)
        })
    }

    /// A glob, or a trait whose methods may be called.
    fn may_work_unnamed(&self, import: &Import, part: usize) -> bool {
        let name = import.original();
        let is_kept_trait = |&part: &usize| {
            self.kept[part]
                && matches!(self.outline.parts[part].kind, Kind::Named(_, Named::Trait { .. }))
        };
        match self.declarations.get(name) {
            Some(parts) if !self.aliases.contains(name) && !is_from_std(import) => {
                parts.iter().any(is_kept_trait)
            }
            _ => {
                let is_type = self.outline.file_of(part).type_names.contains(import.binding());
                !is_type && !name.starts_with(char::is_lowercase)
            }
        }
    }

    fn keep(&mut self, part: usize) {
        let outline = self.outline;
        for index in outline.ancestors(part) {
            if std::mem::replace(&mut self.kept[index], true) {
                break;
            }
            let mut names =
                self.note(outline.file_of(index).source.tokens_in(&outline.own_range(index)));
            match &outline.parts[index].kind {
                Kind::Import(import) => {
                    names.extend(import.path.iter().map(|name| name.trim_start_matches("r#")));
                    self.module_names.extend(&names);
                    self.path_names.extend(&names);
                }
                Kind::Named(_, Named::Macro { .. }) | Kind::Unnamed => {
                    self.macro_names.extend(&names);
                }
                _ => {}
            }
            self.names.extend(&names);
            if !names.is_empty() {
                for module in outline.ancestors(outline.module_of(index)) {
                    self.names_within.entry(module).or_default().extend(&names);
                }
            }
        }
    }

    /// Notes the names that may be members or modules, and returns all.
    fn note(&mut self, tokens: &'a [Token]) -> Vec<&'a str> {
        let mut names = Vec::new();
        let mut is_in_use = false;
        for (index, token) in tokens.iter().enumerate() {
            let (name, next) = (&*token.text, text_at(tokens, index + 1));
            is_in_use = name == "use" || (is_in_use && name != ";");
            if is_in_use || text_before(tokens, index, 1) == "::" {
                self.path_names.insert(name);
            }
            match token.kind {
                TokenKind::Word => names.push(name),
                TokenKind::Literal => {
                    names.extend(format_arguments(name));
                    continue;
                }
                TokenKind::Mark => continue,
            }
            // A macro can put its arguments anywhere.
            if token.is_in_macro || matches!(text_before(tokens, index, 1), "." | "::") {
                self.member_names.insert(name);
            }
            if token.is_in_macro || is_in_use || next == "::" {
                self.module_names.insert(name);
            }
            if matches!(name, "write" | "writeln") {
                self.member_names.insert("write_fmt");
            }
        }
        names
    }
}

/// The names in `{name}` and `{:width$}`.
fn format_arguments(literal: &str) -> impl Iterator<Item = &str> {
    let fields = literal.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0));
    let words = fields
        .flat_map(|field| field.split(|letter: char| !letter.is_alphanumeric() && letter != '_'));
    // The zero of `{:0WIDTH$}` is a flag.
    words.map(|word| word.trim_start_matches('0'))
}

fn is_from_std(import: &Import) -> bool {
    ["std", "core", "alloc"].contains(&import.root())
}
