//! All that decides how one source set is built and run.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::arguments::{self, Arguments, PATH_VARIABLES};
use super::cache::{Cache, OUT};
use super::gather::SourceFiles;
use super::placeholders::Placeholders;
use super::project::{self, Project};
use super::record::Stamp;
use super::toolchain::{self, Toolchain};
use super::{access, v8_shell};
use crate::load;
use crate::load::clean::{LARGEST_SOURCE, read_raw};
use crate::model::{
    Config, Confinement, Language, Program, Role, SetupCause, SetupError, SourceSet,
};
use cpjudge_exec as exec;

/// Variables that change which programs a compiler starts, or what they make.
const COMPILER_VARIABLES: &[&str] = &[
    "COMPILER_PATH",
    "GCC_EXEC_PREFIX",
    "LD_RUN_PATH",
    "SOURCE_DATE_EPOCH",
    "DEVELOPER_DIR",
    "SDKROOT",
    "CCC_OVERRIDE_OPTIONS",
    "RUSTC_BOOTSTRAP",
    "JAVA_HOME",
    "JAVA_TOOL_OPTIONS",
    "JDK_JAVAC_OPTIONS",
    "GOROOT",
    "GOARCH",
    "GOAMD64",
    "GOEXPERIMENT",
    "GO111MODULE",
    "CGO_ENABLED",
];

/// What the user asked of a build.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[allow(clippy::struct_excessive_bools, reason = "they are independent choices")]
pub struct Options {
    pub debug: bool,
    /// With `debug`: no optimisation at all, which would hide variables and reorder lines.
    pub for_debugger: bool,
    pub local: bool,
    pub language: Option<String>,
    pub defines: Vec<String>,
    pub hides_warnings: bool,
}

pub struct Recipe {
    /// As the user named it.
    pub file: PathBuf,
    pub absolute: PathBuf,
    pub sources: SourceFiles,
    /// Whether the copies are all that there is, so that the source's own place does not matter.
    pub is_packaged: bool,
    pub project: Option<Project>,
    pub language: Language,
    pub config: Config,
    pub debug: bool,
    pub for_debugger: bool,
    /// Lets a program read its language's installation, and nothing of its own yet.
    pub confinement: Confinement,
    /// The placeholders that do not depend on where the build lies.
    pub values: Placeholders,
}

/// What `{binary}` stands for.
pub fn binary_in(out: &Path) -> PathBuf {
    out.join("solution").with_extension(env::consts::EXE_EXTENSION)
}

impl Recipe {
    /// `folder` is the real path of the folder that `config` is for.
    pub fn new(
        set: &SourceSet,
        (language, sources): (Language, SourceFiles),
        folder: &Path,
        config: Config,
        options: &Options,
        toolchain: &mut Toolchain,
        cache: &Cache,
    ) -> Result<Self, SetupError> {
        if let Some(device) = language.run.iter().find(|word| exec::is_missing_device(word)) {
            let message = format!("{} needs {device}, which this system lacks", language.id);
            return Err(SetupError::new(SetupCause::MissingToolchain, message));
        }
        let language = if options.local { language.for_local_build() } else { language };
        // Checkers and interactors reject with `assert`.
        let language = if set.role == Role::Tool { language.with_assertions() } else { language };
        let debug_flags = language.debug_flags.iter().filter(|_| options.debug);
        let debug_flags = debug_flags.map(|flag| match &**flag {
            "-Og" if options.for_debugger => "-O0",
            "opt-level=1" if options.for_debugger => "opt-level=0",
            flag => flag,
        });
        let defines = language.defines.iter().chain(&options.defines);
        let flags = language.flags.iter().map(String::as_str).chain(debug_flags);
        let defines = defines.map(|name| format!("-D{name}"));
        let mut values = Placeholders::default()
            .with_all("flags", flags)
            .with_all("class", &sources.class)
            .with_all("defines", defines);
        for (key, names) in [("compiler", &language.compiler), ("runtime", &language.runtime)] {
            if !names.is_empty() {
                // Homebrew's GCC, which such a pattern finds, has no sanitizers.
                let mut names = names.clone();
                names.sort_by_key(|name| options.debug && name.ends_with('*'));
                let tool = toolchain.find(&language, &names, folder, cache);
                values = values
                    .with(key, tool.ok_or_else(|| toolchain::missing(&language, key, &names))?);
            }
        }
        let mut recipe = Self {
            file: set.name_in_package.as_ref().map_or(set.path.clone(), Into::into),
            absolute: folder.join(set.path.file_name().unwrap_or_default()),
            sources,
            is_packaged: set.is_packaged(),
            project: None,
            language,
            config,
            debug: options.debug,
            for_debugger: options.for_debugger,
            confinement: Confinement::default(),
            values,
        };
        recipe.confinement =
            Confinement::new(toolchain.sandbox, || recipe.installed_files(toolchain));
        v8_shell::supply(&mut recipe);
        if !set.is_copied() {
            project::attach(&mut recipe)?;
        }
        Ok(recipe)
    }

    /// What it may read under `strict`, besides its own files.
    fn installed_files(&self, toolchain: &Toolchain) -> Vec<PathBuf> {
        let interpreters =
            self.sources.files.values().flat_map(|file| access::interpreter_in(file));
        toolchain
            .readable_with(self.tools(), &self.config)
            .into_iter()
            .chain(interpreters)
            .collect()
    }

    /// All that tells this source from any other, for a cache key.
    pub fn identity(&self) -> Vec<&[u8]> {
        let SourceFiles { files, entry, is_in_place, .. } = &self.sources;
        let place = if self.is_packaged { Path::new("") } else { &self.absolute };
        let copy = if *is_in_place { Path::new("") } else { entry };
        let names = [place, copy].map(|path| path.as_os_str().as_encoded_bytes());
        let files =
            files.iter().flat_map(|(name, text)| [name.as_os_str().as_encoded_bytes(), text]);
        names.into_iter().chain(files).collect()
    }

    /// Whether a source that is built where it lies is still the one in the key.
    pub fn is_source_unchanged(&self) -> bool {
        !self.sources.is_in_place
            || read_raw(&self.absolute, LARGEST_SOURCE).is_ok_and(|now| now == self.sources.text())
    }

    pub fn folder(&self) -> &Path {
        load::folder_of(&self.absolute)
    }

    /// The placeholders for a build whose files lie in `out`.
    pub fn values_in(&self, out: &Path) -> Placeholders {
        let beside =
            [OsString::from("-iquote"), if self.is_packaged { out } else { self.folder() }.into()];
        (self.values.clone())
            .with_all("includes", beside.into_iter().chain(self.include_flags()))
            .with("source", self.started_in(out))
            .with("binary", binary_in(out))
            .with("out", out)
    }

    /// The same, with every source that the compiler is to be given.
    pub fn compile_values_in(&self, out: &Path) -> Placeholders {
        let further = self.sources.further_sources.iter().map(|name| out.join(name));
        let entry = self.source_in(out);
        let sources: Vec<_> = match &self.sources.driver {
            None => [entry].into_iter().chain(further).collect(),
            // A compiler lists what it read for its last source only.
            Some(driver) => further.chain((!driver.takes_in_entry).then_some(entry)).collect(),
        };
        self.values_in(out).with_all("source", sources)
    }

    fn started_in(&self, out: &Path) -> PathBuf {
        if self.sources.is_in_place {
            self.absolute.clone()
        } else {
            out.join(self.sources.started())
        }
    }

    pub fn source_in(&self, out: &Path) -> PathBuf {
        if self.sources.is_in_place { self.absolute.clone() } else { out.join(&self.sources.entry) }
    }

    /// What the compiler is led to, besides the source, its folder and the build's own files.
    pub fn compile_arguments(&self) -> Arguments {
        let values =
            self.values.clone().with_all("includes", self.include_flags()).with("out", OUT);
        let mut command = values.command(&self.language.compile);
        if let Some(program) = command.first_mut() {
            *program = exec::find_program(&program).map_or(program.clone(), Into::into);
        }
        Arguments::of(&command).with_inputs(&self.language.inputs)
    }

    pub fn run_arguments(&self) -> Arguments {
        let values = self.values.clone().with("out", OUT);
        let words = self.language.run.iter().chain(self.language.env.values());
        Arguments::of(&values.command(&words.cloned().collect::<Vec<_>>()))
    }

    /// The compiler and the runtime, however the language names them.
    pub fn tools(&self) -> Vec<PathBuf> {
        let starts = self.language.programs_in_commands();
        let names =
            ["{compiler}", "{runtime}"].map(String::from).into_iter().chain(starts.cloned());
        self.values
            .command(&names.collect::<Vec<_>>())
            .iter()
            .filter_map(exec::find_program)
            .collect()
    }

    pub fn include_flags(&self) -> impl Iterator<Item = OsString> {
        self.config.include_paths.iter().flat_map(|folder| ["-I".into(), folder.into()])
    }

    /// Whether the program to start is a file of the build, and not a runtime.
    pub fn runs_from_its_build(&self) -> bool {
        let out = Path::new(OUT);
        let command = self.values_in(out).command(&self.language.run);
        command.first().is_some_and(|program| Path::new(program).starts_with(out))
    }

    /// For the compiler, which writes into `out`, and for the program, which only reads there.
    pub fn confinement_in(&self, out: &Path, is_build: bool) -> Confinement {
        let reads = || {
            let beside = (!self.is_packaged).then(|| self.folder());
            let libraries =
                beside.into_iter().chain(self.config.libraries.iter().map(PathBuf::as_path));
            let libraries = libraries.filter(|_| is_build && !self.language.self_contained);
            let own = [out.into()]
                .into_iter()
                .chain(self.sources.is_in_place.then(|| self.absolute.clone()));
            own.chain(libraries.flat_map(access::library_files))
                .chain(self.confinement.reads.clone())
                .collect()
        };
        let writes = is_build.then(|| out.into()).into_iter().collect();
        Confinement { writes, ..Confinement::new(self.confinement.mode, reads) }
    }

    /// The program that the language's command under `key` stands for.
    pub fn program(&self, key: &str, words: &[OsString]) -> Result<Program, SetupError> {
        let (name, args) = words.split_first().with_context(|| format!("`{key}` is empty"))?;
        let missing = || toolchain::missing(&self.language, key, &[name.display().to_string()]);
        Ok(Program::new(exec::find_program(name).ok_or_else(missing)?).with_args(args))
    }

    /// The cache key of running `command` on `source`.
    pub fn key(&self, command: &[OsString], source: &[&[u8]]) -> String {
        let mut hasher = blake3::Hasher::new();
        let mut add = |part: &[u8]| {
            hasher.update(&part.len().to_le_bytes()).update(part);
        };
        add(env!("CARGO_PKG_VERSION").as_bytes());
        // The mode decides which files and variables the compiler can see.
        add(&[self.confinement.mode as u8]);
        for part in source.iter().copied().chain(command.iter().map(|word| word.as_encoded_bytes()))
        {
            add(part);
        }
        for tool in self.tools() {
            // A stand-in such as ccache's starts the next program of its name.
            let name = tool.file_name().unwrap_or_default().to_owned();
            let namesakes = exec::find_programs(name);
            let mut stamps: Vec<_> =
                [tool].into_iter().chain(namesakes).filter_map(|path| Stamp::of(&path)).collect();
            stamps.dedup();
            add(format!("{stamps:?}").as_bytes());
        }
        for name in COMPILER_VARIABLES.iter().chain(PATH_VARIABLES.iter().map(|(name, _)| name)) {
            add(env::var_os(name).unwrap_or_default().as_encoded_bytes());
        }
        for input in &self.language.inputs {
            add(arguments::value_of(input).as_encoded_bytes());
        }
        hasher.finalize().to_hex()[..32].into()
    }
}
