//! The language table, and the rest of what `cpjudge.toml` sets.

use std::collections::BTreeMap;
use std::path::{self, PathBuf};
use std::str::FromStr;
use std::time::Duration;

use super::setting_values::choose;
use super::{Layout, Sandbox, Size};

#[derive(Clone, Debug, Default)]
pub struct Config {
    /// The files that it was read from.
    pub files: Vec<PathBuf>,
    /// Where two claim one extension, the later wins.
    pub languages: Vec<Language>,
    /// The language of new solutions.
    pub default_language: String,
    /// The folders that `listen` makes.
    pub layout: Layout,
    pub include_paths: Vec<PathBuf>,
    /// The headers, and folders of them, that `bundle` leaves for the judge to find.
    pub kept_includes: Vec<PathBuf>,
    /// Whether `bundle` drops the code that is only for the user's own machine.
    pub strips_local: bool,
    pub cache_size: Size,
    pub compile_time_limit: Duration,
    pub compile_memory_limit: Size,
    /// The strictest mode that a file asks for.
    pub sandbox: Sandbox,
    /// What the user's own file lets programs read under `strict`, and the programs that it names.
    pub readable: Vec<PathBuf>,
    pub trusted_programs: Vec<PathBuf>,
    /// The include paths of other files, as far as they lie below those files.
    pub libraries: Vec<PathBuf>,
}

/// How to build and run one language. Commands are lists of words with `{placeholders}`.
#[derive(Clone, Debug, Default)]
#[allow(clippy::struct_excessive_bools, reason = "they are independent keys")]
pub struct Language {
    pub id: String,
    pub extensions: Vec<String>,
    /// A word in a script's `#!` line that chooses this language whatever the extension.
    pub shebang: Option<String>,
    /// Programs to try, in order.
    pub compiler: Vec<String>,
    pub runtime: Vec<String>,
    /// Arguments that make a version manager's shim print where the real program is.
    pub locate: Vec<String>,
    /// Whether `locate` comes from a file that is not the user's own.
    pub is_locate_foreign: bool,
    /// Arguments that make the compiler and the runtime print their versions.
    pub version: Vec<String>,
    /// A variable that names a folder in which the compiler keeps work from build to build.
    pub cache_variable: Option<String>,
    pub compile: Vec<String>,
    pub precompile: Vec<String>,
    pub run: Vec<String>,
    pub flags: Vec<String>,
    pub debug_flags: Vec<String>,
    pub defines: Vec<String>,
    pub env: BTreeMap<String, String>,
    pub debug_env: BTreeMap<String, String>,
    /// The name that the source must have. A copy is built under it.
    pub source_name: Option<String>,
    /// Whether a build depends on no file but the source, those in its command, and `inputs`.
    pub self_contained: bool,
    /// Whether `compile` or `compiler` has been replaced since `self_contained` was given.
    pub has_other_compiler: bool,
    /// Files, folders and `$VARIABLES` that the compiler reads without listing them.
    pub inputs: Vec<String>,
    /// Whether all sources of a program that is a folder are named to the compiler.
    pub compiles_together: bool,
    /// Whether a source is built with its Cargo project, its Go module or its helper files.
    pub builds_projects: bool,
    /// What the runtime prints when its heap is full.
    pub out_of_memory: Option<String>,
    pub template: Option<Template>,
}

/// The user's file that a new solution starts as.
#[derive(Clone, Debug)]
pub struct Template {
    pub file: PathBuf,
    /// The folder of the `cpjudge.toml` that names it, unless that is the user's own.
    pub must_lie_in: Option<PathBuf>,
}

impl Language {
    pub const ON_A_JUDGE: &str = "ONLINE_JUDGE";
    pub const LOCAL: &str = "LOCAL";
    pub const COMPILE_PLACEHOLDERS: &[&str] = &[
        "compiler", "runtime", "flags", "defines", "includes", "source", "binary", "out", "class",
        "deps",
    ];
    pub const RUN_PLACEHOLDERS: &[&str] = &[
        "compiler",
        "runtime",
        "flags",
        "source",
        "binary",
        "out",
        "class",
        "heap_mib",
        "stack_kib",
        "half_stack_bytes",
    ];

    /// As on the user's own machine: `LOCAL` takes the place of `ONLINE_JUDGE`.
    pub fn for_local_build(mut self) -> Self {
        let Self { compile, precompile, run, flags, debug_flags, defines, .. } = &mut self;
        for word in [compile, precompile, run, flags, debug_flags, defines].into_iter().flatten() {
            let is_macro = word.split('=').any(|part| part.ends_with(Self::ON_A_JUDGE));
            if is_macro && !word.contains(path::is_separator) {
                *word = word.replace(Self::ON_A_JUDGE, Self::LOCAL);
            }
        }
        if !self.defines.iter().any(|name| name.split('=').next() == Some(Self::LOCAL)) {
            self.defines.push(Self::LOCAL.into());
        }
        self.env.remove(Self::ON_A_JUDGE);
        self.env.insert(Self::LOCAL.into(), "1".into());
        self
    }

    /// So that `assert` counts, whatever the settings and the compiler's defaults.
    pub fn with_assertions(mut self) -> Self {
        let is_python = self.id.starts_with("py");
        let is_macro = |word: &str| word.split('=').next() == Some("NDEBUG");
        let Self { compile, precompile, run, flags, .. } = &mut self;
        for words in [compile, precompile, run, flags] {
            while let Some(at) = words.windows(2).position(|it| it[0] == "-D" && is_macro(&it[1])) {
                words.drain(at..at + 2);
            }
            words.retain(|word| match &**word {
                "-O" | "-OO" => !is_python,
                "-da" | "-disableassertions" | "-noassert" => false,
                word => !word.strip_prefix("-D").is_some_and(is_macro),
            });
        }
        self.defines.retain(|name| !is_macro(name));
        match &*self.id {
            "haskell" => self.flags.push("-fno-ignore-asserts".into()),
            "pascal" => self.flags.push("-Sa".into()),
            _ => {}
        }
        self.env.entry("PYTHONOPTIMIZE".into()).and_modify(String::clear);
        self
    }

    /// Pascal's command has no `{defines}`, and names its one macro outright.
    pub fn define(&mut self, name: &str) {
        let own =
            self.compile.iter().position(|word| word.strip_prefix("-d") == Some(Self::ON_A_JUDGE));
        match own {
            Some(at) => self.compile.insert(at, format!("-d{name}")),
            None => self.defines.push(name.into()),
        }
    }

    /// Whether `compile` or `run` has this placeholder. A user's own command may lack one.
    pub fn takes(&self, placeholder: &str) -> bool {
        self.compile.iter().chain(&self.run).any(|word| word.contains(placeholder))
    }

    /// The programs that `compile` and `run` name outright, with no placeholder.
    pub fn programs_in_commands(&self) -> impl Iterator<Item = &String> {
        let starts = [&self.compile, &self.run].into_iter().filter_map(|command| command.first());
        starts.filter(|word| !word.contains('{'))
    }
}

/// Splits a word at its first `{placeholder}`: the text before, the name, and the text after.
/// A shell's `${variable}` is not one.
pub fn split_placeholder(word: &str) -> Option<(&str, &str, &str)> {
    word.match_indices('{').find_map(|(open, _)| {
        let (name, after) = word[open + 1..].split_once('}')?;
        let is_name = !name.is_empty() && name.bytes().all(|b| b.is_ascii_lowercase() || b == b'_');
        (is_name && !word[..open].ends_with('$')).then_some((&word[..open], name, after))
    })
}

/// A sandbox mode as the user names it.
#[derive(Clone, Copy, Debug)]
pub struct SandboxName(pub Sandbox);

impl FromStr for SandboxName {
    type Err = String;

    fn from_str(word: &str) -> Result<Self, String> {
        choose(word, &[Sandbox::Off, Sandbox::Standard, Sandbox::Strict], Sandbox::name).map(Self)
    }
}
