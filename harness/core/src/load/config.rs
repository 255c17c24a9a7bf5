//! `cpjudge.toml`: the defaults, and the user's files laid over them.

use std::collections::{BTreeMap, BTreeSet};
use std::env;
use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;

use super::toml_file::{self, Parsed};
use crate::model::{
    Config, Language, Layout, Sandbox, SandboxName, Sink, Size, Template, Time, split_placeholder,
};
use crate::{shell, text};
use cpjudge_exec::{IS_MACOS, IS_WINDOWS, RealPath};

pub const FILE_NAME: &str = "cpjudge.toml";
const DEFAULTS: &str = include_str!("languages.toml");
const MACOS_DEFAULTS: &str = include_str!("languages-macos.toml");
const WINDOWS_DEFAULTS: &str = include_str!("languages-windows.toml");

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Layer {
    default_language: Option<String>,
    #[serde(default)]
    include_paths: Vec<PathBuf>,
    sandbox: Option<Parsed<SandboxName>>,
    #[serde(default)]
    readable: Vec<PathBuf>,
    cache_size: Option<Parsed<Size>>,
    compile_time_limit: Option<Parsed<Time>>,
    compile_memory_limit: Option<Parsed<Size>>,
    #[serde(default)]
    bundle: BundleLayer,
    #[serde(default)]
    listen: ListenLayer,
    #[serde(default)]
    language: BTreeMap<String, LanguageLayer>,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct BundleLayer {
    keep: Option<Vec<PathBuf>>,
    strip_local: Option<bool>,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct ListenLayer {
    layout: Option<Parsed<Layout>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct LanguageLayer {
    extensions: Option<Words>,
    shebang: Option<String>,
    compiler: Option<Words>,
    runtime: Option<Words>,
    locate: Option<Words>,
    version: Option<Words>,
    cache_variable: Option<String>,
    compile: Option<Words>,
    precompile: Option<Words>,
    run: Option<Words>,
    flags: Option<Words>,
    debug_flags: Option<Words>,
    defines: Option<Words>,
    inputs: Option<Words>,
    #[serde(default)]
    env: BTreeMap<String, String>,
    #[serde(default)]
    debug_env: BTreeMap<String, String>,
    source_name: Option<String>,
    self_contained: Option<bool>,
    compiles_together: Option<bool>,
    builds_projects: Option<bool>,
    out_of_memory: Option<String>,
    template: Option<PathBuf>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a string or a list of strings")]
enum Words {
    /// Split as a shell splits it.
    Line(String),
    List(Vec<String>),
}

/// A `cpjudge.toml` that has been read.
struct Found {
    file: PathBuf,
    layer: Layer,
    /// Whether it is in the user's config folder. Any other may have come with a stranger's code.
    is_own: bool,
}

/// The configuration for sources in `folder`. The user's own file comes first, then those above the
/// current folder, then those above `folder`; the nearest wins, key by key.
pub fn for_folder(folder: &Path, sink: &mut dyn Sink) -> Result<Config> {
    let mut config = Config::default();
    let overlay = IS_MACOS.then_some(MACOS_DEFAULTS).or(IS_WINDOWS.then_some(WINDOWS_DEFAULTS));
    for defaults in [DEFAULTS].into_iter().chain(overlay) {
        toml::from_str::<Layer>(defaults)?.apply(&mut config, Path::new("/"), true)?;
    }
    let (mut ignored, mut given) = (Vec::new(), BTreeSet::new());
    for Found { file, layer, is_own } in find(folder, &mut ignored)? {
        let lowers = layer
            .sandbox
            .as_ref()
            .is_some_and(|asked| asked.0.0 < config.sandbox.max(Sandbox::Standard));
        if !is_own && (lowers || !layer.readable.is_empty()) {
            let key = if lowers { "sandbox" } else { "readable" };
            sink.warn(&format!(
                "{}: `{key}` is ignored: only the file in your config folder can loosen the sandbox",
                file.display()
            ));
        }
        for (id, language) in &layer.language {
            // A nearer command replaces the flags of a file above on purpose.
            given.retain(|(known, _)| known != id || language.compile.is_none());
            let keys = [("flags", &language.flags), ("defines", &language.defines)];
            given.extend(keys.iter().filter(|it| it.1.is_some()).map(|it| (id.clone(), it.0)));
        }
        let folder = super::folder_of(&file);
        layer.apply(&mut config, folder, is_own).with_context(|| file.display().to_string())?;
        config.files.push(file);
    }
    for file in ignored {
        sink.warn(&format!("{} is ignored: it belongs to another user", file.display()));
    }
    for (id, key) in given {
        let placeholder = format!("{{{key}}}");
        if config.languages.iter().any(|it| it.id == id && !it.takes(&placeholder)) {
            sink.warn(&format!(
                "`{key}` does not reach the commands for {id}, which lack {placeholder}"
            ));
        }
    }
    Ok(config)
}

/// Names a file that may be meant to configure the sources in `folder`, such as `.cpjudge.toml`.
pub fn warn_of_misnamed(folder: &Path, sink: &mut dyn Sink) {
    let has_settings = |(name, file): &(String, PathBuf)| {
        (name.contains("cpjudge") || name == "config.toml") && toml_file::has_keys_of::<Layer>(file)
    };
    let folders = [folder.into(), ".".into()].into_iter().chain(own_folder());
    let mut files =
        folders.filter(|it| !it.join(FILE_NAME).exists()).flat_map(|it| super::entries(&it));
    if let Some((_, file)) = files.find(has_settings) {
        sink.warn(&format!("{} is ignored: its name must be {FILE_NAME}", file.display()));
    }
}

/// Names a file in one of these `places` that does not configure the sources in `folder`.
pub fn warn_of_misplaced(places: &[PathBuf], folder: &Path, sink: &mut dyn Sink) {
    let files = places.iter().map(|place| super::within(place, FILE_NAME));
    for file in files.filter(|file| file.is_file()) {
        let mut used = files_for(folder).into_iter().flat_map(|used| used.real_path());
        if file.real_path().is_ok_and(|real| !used.any(|used| used == real)) {
            sink.warn(&format!("{} is ignored: move it beside the solution", file.display()));
        }
    }
}

/// The language with this name, or else with this extension.
pub fn language_named<'a>(config: &'a Config, name: &str) -> Result<&'a Language> {
    let languages = || config.languages.iter().rev();
    let by_extension =
        || languages().find(|language| language.extensions.iter().any(|known| known == name));
    languages()
        .find(|language| language.id.eq_ignore_ascii_case(name))
        .or_else(by_extension)
        .with_context(|| {
            let ids: Vec<&str> = config.languages.iter().map(|language| &*language.id).collect();
            format!(
                "`{name}` is not one of {}{}",
                ids.join(", "),
                text::suggestion(name, ids.clone())
            )
        })
}

/// The mode for a run that was given none. Only the user's own file can lower it.
pub fn sandbox() -> Result<Sandbox> {
    let found = find(Path::new("."), &mut Vec::new())?;
    Ok(found.iter().fold(Sandbox::Standard, |mode, found| match &found.layer.sandbox {
        Some(Parsed(SandboxName(asked))) if found.is_own || *asked > mode => *asked,
        _ => mode,
    }))
}

/// The files that configure sources in `folder`, if they exist; the weakest first.
pub fn files_for(folder: &Path) -> Vec<PathBuf> {
    let mut folders: Vec<PathBuf> = own_folder().into_iter().collect();
    for start in [Path::new("."), folder].into_iter().filter_map(|start| start.real_path().ok()) {
        for ancestor in start.ancestors().collect::<Vec<_>>().into_iter().rev() {
            if !folders.iter().any(|known| known == ancestor) {
                folders.push(ancestor.into());
            }
        }
    }
    folders.iter().map(|folder| folder.join(FILE_NAME)).collect()
}

fn own_folder() -> Option<PathBuf> {
    cpjudge_exec::config_folder()
}

fn find(folder: &Path, ignored: &mut Vec<PathBuf>) -> Result<Vec<Found>> {
    let (own, mut found) = (own_folder(), Vec::new());
    for file in files_for(folder) {
        let folder = super::folder_of(&file).to_owned();
        let Ok(metadata) = file.symlink_metadata() else { continue };
        // It names commands to run, and anybody can leave one in /tmp.
        if cpjudge_exec::is_strangers_in_shared_folder(&metadata, &folder) {
            ignored.push(file);
        } else {
            found.push(Found { layer: toml_file::read(&file)?, file, is_own: Some(folder) == own });
        }
    }
    Ok(found)
}

impl Layer {
    fn apply(self, config: &mut Config, folder: &Path, is_own: bool) -> Result<()> {
        let include_paths = self.include_paths.iter().map(|path| resolve(path, folder));
        config.include_paths.splice(0..0, include_paths.clone());
        if is_own {
            config.readable.extend(
                include_paths.chain(self.readable.iter().map(|path| resolve(path, folder))),
            );
        } else {
            let real = include_paths.filter_map(|path| path.real_path().ok());
            config.libraries.extend(real.filter(|path| path.starts_with(folder)));
        }
        config.sandbox = self
            .sandbox
            .map_or(config.sandbox, |Parsed(SandboxName(mode))| mode.max(config.sandbox));
        config.cache_size = self.cache_size.map_or(config.cache_size, |size| size.0);
        config.compile_time_limit =
            self.compile_time_limit.map_or(config.compile_time_limit, |Parsed(time)| time.0);
        config.compile_memory_limit =
            self.compile_memory_limit.map_or(config.compile_memory_limit, |size| size.0);
        if let Some(headers) = self.bundle.keep {
            config.kept_includes = headers;
        }
        config.strips_local = self.bundle.strip_local.unwrap_or(config.strips_local);
        if let Some(Parsed(layout)) = self.listen.layout {
            config.layout = layout;
        }
        if let Some(name) = self.default_language {
            config.default_language = name;
        }
        for (id, layer) in self.language {
            let known = config.languages.iter().position(|language| language.id == id);
            let mut language = known.map_or_else(
                || Language {
                    id: id.clone(),
                    run: vec!["{binary}".into()],
                    version: vec!["--version".into()],
                    ..Language::default()
                },
                |index| config.languages[index].clone(),
            );
            if known.is_none() && layer.run.is_none() && layer.compile.is_none() {
                let nearest =
                    text::suggestion(&id, config.languages.iter().map(|known| &*known.id));
                bail!("language.{id} is a new language, so it needs `run` or `compile`{nearest}");
            }
            let claims_extensions = layer.extensions.is_some();
            language.is_locate_foreign |= !is_own && layer.locate.is_some();
            if let Some(file) = &layer.template {
                let must_lie_in = (!is_own).then(|| folder.into());
                language.template = Some(Template { file: resolve(file, folder), must_lie_in });
            }
            layer.apply(&mut language, folder).with_context(|| format!("language.{id}"))?;
            if is_own {
                let commands = [&language.compile, &language.run]
                    .into_iter()
                    .filter_map(|command| command.first());
                let named = language.compiler.iter().chain(&language.runtime).chain(commands);
                config
                    .trusted_programs
                    .extend(named.map(PathBuf::from).filter(|program| program.is_absolute()));
            }
            match known {
                Some(index) if !claims_extensions => config.languages[index] = language,
                _ => {
                    config.languages.retain(|language| language.id != id);
                    config.languages.push(language);
                }
            }
        }
        Ok(())
    }
}

impl LanguageLayer {
    fn apply(self, language: &mut Language, folder: &Path) -> Result<()> {
        let (compile, run) = (Language::COMPILE_PLACEHOLDERS, Language::RUN_PLACEHOLDERS);
        language.has_other_compiler |= self.compile.is_some() || self.compiler.is_some();
        language.has_other_compiler &= self.self_contained.is_none();
        // A user's own command may find the libraries in a way of its own.
        language.builds_projects =
            self.builds_projects.unwrap_or(language.builds_projects && self.compile.is_none());
        for (key, words, target, placeholders) in [
            ("extensions", self.extensions, &mut language.extensions, &[][..]),
            ("compiler", self.compiler, &mut language.compiler, &[]),
            ("runtime", self.runtime, &mut language.runtime, &[]),
            ("locate", self.locate, &mut language.locate, &[]),
            ("version", self.version, &mut language.version, &[]),
            ("compile", self.compile, &mut language.compile, compile),
            ("precompile", self.precompile, &mut language.precompile, compile),
            ("run", self.run, &mut language.run, run),
            ("flags", self.flags, &mut language.flags, &[]),
            ("debug_flags", self.debug_flags, &mut language.debug_flags, &[]),
            ("defines", self.defines, &mut language.defines, &[]),
            ("inputs", self.inputs, &mut language.inputs, &[]),
        ] {
            *target = match words {
                None => continue,
                Some(Words::List(words)) => words,
                // A list would be taken for programs to choose from.
                Some(Words::Line(program)) if matches!(key, "compiler" | "runtime") => {
                    vec![program]
                }
                Some(Words::Line(line)) => {
                    shell::words(&line).with_context(|| format!("`{key}` has an open quote"))?
                }
            };
            for (index, word) in target.iter_mut().enumerate() {
                *word = word.replace("{config_dir}", &folder.to_string_lossy());
                check_placeholders(word, placeholders).with_context(|| format!("`{key}`"))?;
                let is_program = matches!(key, "compiler" | "runtime")
                    || (index == 0 && !placeholders.is_empty() && !word.starts_with('{'));
                let is_input = key == "inputs" && !word.starts_with('$');
                if is_input || (is_program && word.contains(path::is_separator)) {
                    *word = resolve(Path::new(word), folder).to_string_lossy().into_owned();
                }
            }
        }
        for extension in &mut language.extensions {
            *extension = extension.trim_start_matches('.').into();
        }
        ensure!(!language.run.is_empty(), "`run` is empty");
        for value in self.env.values().chain(self.debug_env.values()) {
            check_placeholders(value, run).context("`env`")?;
        }
        if let Some(name) = self.source_name {
            ensure!(
                !name.contains(path::is_separator),
                "`source_name` must be a name with no folder"
            );
            check_placeholders(&name, &["class"]).context("`source_name`")?;
            language.source_name = Some(name);
        }
        language.env.extend(self.env);
        language.debug_env.extend(self.debug_env);
        language.cache_variable = self.cache_variable.or(language.cache_variable.take());
        language.shebang = self.shebang.or(language.shebang.take());
        language.self_contained = self.self_contained.unwrap_or(language.self_contained);
        language.compiles_together = self.compiles_together.unwrap_or(language.compiles_together);
        language.out_of_memory = self.out_of_memory.or(language.out_of_memory.take());
        Ok(())
    }
}

fn check_placeholders(mut word: &str, known: &[&str]) -> Result<()> {
    while let Some((_, name, after)) = split_placeholder(word) {
        let nearest = text::suggestion(name, known.iter().copied());
        ensure!(known.contains(&name), "{{{name}}} is not a placeholder here{nearest}");
        word = after;
    }
    Ok(())
}

/// A path from a configuration file in `folder`.
fn resolve(path: &Path, folder: &Path) -> PathBuf {
    match (path.strip_prefix("~"), env::home_dir()) {
        (Ok(in_home), Some(home)) => home.join(in_home),
        _ => folder.join(path),
    }
}
