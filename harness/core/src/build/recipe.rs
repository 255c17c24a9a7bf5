//! All that decides how one source file is built and run.

use std::env;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::arguments::{self, Arguments, PATH_VARIABLES};
use super::cache::{Cache, OUT};
use super::kit::{self, Gathered};
use super::record::Stamp;
use super::template::Values;
use super::toolchain::{self, Toolchain};
use super::{Options, access, java};
use crate::load;
use crate::load::clean::{LARGEST_SOURCE, cleaned, read_raw};
use crate::model::{Config, Confinement, Kit, Language, Program};
use cpjudge_exec as exec;

/// Variables that change which programs a compiler starts, or what they make.
const COMPILER_VARIABLES: &[&str] = &[
    "COMPILER_PATH",
    "GCC_EXEC_PREFIX",
    "LD_RUN_PATH",
    "SOURCE_DATE_EPOCH",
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

pub struct Recipe {
    /// As the user named it.
    pub file: PathBuf,
    pub absolute: PathBuf,
    /// The source as it is on disk, and cleaned.
    pub raw: Vec<u8>,
    pub text: Vec<u8>,
    /// The name of the cleaned copy that is built, if the file will not do as it is.
    pub copy_name: Option<OsString>,
    /// Other files that are copied beside it, and those of them that are compiled with it.
    pub companions: kit::Files,
    pub further_sources: Vec<PathBuf>,
    /// Whether the copies are all that there is, so that the source's own place does not matter.
    pub is_sealed: bool,
    pub language: Language,
    pub config: Config,
    pub debug: bool,
    /// Lets a program read its language's installation, and nothing of its own yet.
    pub confinement: Confinement,
    /// The placeholders that do not depend on where the build lies.
    pub values: Values,
}

impl Recipe {
    /// `None` for a file in no language that we know.
    pub fn new(
        file: &Path,
        kit: Option<&Kit>,
        config: &Config,
        options: &Options,
        toolchain: &mut Toolchain,
        cache: &Cache,
    ) -> Result<Option<Self>> {
        let chosen = options.language.as_deref();
        let gathered = match kit {
            Some(kit) => kit::gather(file, kit, chosen, config)?,
            None => {
                toolchain::language(file, chosen, config)?.map(|it| alone(file, it)).transpose()?
            }
        };
        let Some(Gathered { language, entry, further_sources, files: mut companions }) = gathered
        else {
            return Ok(None);
        };
        let raw = companions.remove(&entry).unwrap_or_default();
        // A script or a ready program is copied as it is.
        let text = if language.extensions.is_empty() && language.runtime.is_empty() {
            raw.clone()
        } else {
            cleaned(&raw)?
        };
        let is_sealed = kit.is_some_and(|kit| !kit.is_open);
        let folder =
            if is_sealed { Path::new(".") } else { load::folder_of(file) }.canonicalize()?;
        let absolute = folder.join(file.file_name().unwrap_or_default());

        let debug_flags = language.debug_flags.iter().filter(|_| options.debug);
        let defines = language.defines.iter().chain(&options.defines);
        let mut values = Values::default()
            .with_all("flags", language.flags.iter().chain(debug_flags))
            .with_all("defines", defines.map(|name| format!("-D{name}")));
        for (key, names) in [("compiler", &language.compiler), ("runtime", &language.runtime)] {
            if !names.is_empty() {
                values = values.with(key, toolchain.find(&language, key, names, &folder, cache)?);
            }
        }

        let confinement = Confinement::new(toolchain.sandbox, || {
            let commands =
                [&language.compile, &language.run].into_iter().filter_map(|it| it.first());
            let names =
                ["{compiler}", "{runtime}"].map(String::from).into_iter().chain(commands.cloned());
            let programs = values
                .command(&names.collect::<Vec<_>>())
                .into_iter()
                .filter_map(exec::find_program);
            let trusted = programs
                .filter(|it| toolchain.vouches_for(it) || config.trusted_programs.contains(it));
            let scripts =
                companions.values().chain([&text]).flat_map(|it| access::interpreter_in(it));
            trusted
                .flat_map(|it| access::installation(&it))
                .chain(scripts)
                .chain(config.readable.clone())
                .collect()
        });

        let mut file_stem = entry.file_stem().unwrap_or_default().to_owned();
        if language.run.iter().chain(&language.source_name).any(|word| word.contains("{class}")) {
            let classes = java::classes(&String::from_utf8_lossy(&text));
            (values, file_stem) = (values.with("class", classes.main), classes.file_stem.into());
        }
        let required_name = language.source_name.as_ref();
        let required_name =
            required_name.map(|it| Values::default().with("class", file_stem).word(it));
        // Compilers cope with CRLF and a UTF-8 mark, but not with UTF-16.
        let is_utf16 = raw.starts_with(b"\xff\xfe") || raw.starts_with(b"\xfe\xff");
        let copy_name = required_name.or((is_utf16 || kit.is_some()).then(|| entry.into()));
        let file = kit.filter(|_| is_sealed).map_or(file.into(), |kit| (&kit.label).into());
        let (config, debug) = (config.clone(), options.debug);
        Ok(Some(Self {
            file,
            absolute,
            raw,
            text,
            copy_name,
            companions,
            further_sources,
            is_sealed,
            language,
            config,
            debug,
            confinement,
            values,
        }))
    }

    /// All that tells this source from any other, for a cache key.
    pub fn identity(&self) -> Vec<&[u8]> {
        let place = (!self.is_sealed).then(|| self.absolute.as_os_str());
        let names = place.into_iter().chain(self.copy_name.as_deref()).map(OsStr::as_encoded_bytes);
        let companions = self
            .companions
            .iter()
            .flat_map(|(name, bytes)| [name.as_os_str().as_encoded_bytes(), bytes]);
        [&*self.raw].into_iter().chain(names).chain(companions).collect()
    }

    pub fn folder(&self) -> &Path {
        load::folder_of(&self.absolute)
    }

    /// The placeholders for a build whose files lie in `out`.
    pub fn values_in(&self, out: &Path) -> Values {
        let beside =
            [OsString::from("-iquote"), if self.is_sealed { out } else { self.folder() }.into()];
        (self.values.clone())
            .with_all("includes", beside.into_iter().chain(self.include_flags()))
            .with("source", self.source_in(out))
            .with("binary", out.join("solution"))
            .with("out", out)
    }

    /// The same, with every source that the compiler is to be given.
    pub fn compile_values_in(&self, out: &Path) -> Values {
        let further = self.further_sources.iter().map(|name| out.join(name));
        self.values_in(out).with_all("source", [self.source_in(out)].into_iter().chain(further))
    }

    pub fn source_in(&self, out: &Path) -> PathBuf {
        self.copy_name.as_ref().map_or_else(|| self.absolute.clone(), |name| out.join(name))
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
        let commands = [&self.language.compile, &self.language.run];
        let starts =
            commands.into_iter().filter_map(|it| it.first()).filter(|it| !it.contains('{'));
        let names =
            ["{compiler}", "{runtime}"].map(String::from).into_iter().chain(starts.cloned());
        self.values
            .command(&names.collect::<Vec<_>>())
            .iter()
            .filter_map(exec::find_program)
            .collect()
    }

    fn include_flags(&self) -> impl Iterator<Item = OsString> {
        self.config.include_paths.iter().flat_map(|it| ["-I".into(), it.into()])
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
            let beside = (!self.is_sealed).then(|| self.folder());
            let libraries =
                beside.into_iter().chain(self.config.libraries.iter().map(PathBuf::as_path));
            let libraries = libraries.filter(|_| is_build && !self.language.self_contained);
            let own = [out.into()]
                .into_iter()
                .chain(self.copy_name.is_none().then(|| self.absolute.clone()));
            own.chain(libraries.flat_map(access::library_files))
                .chain(self.confinement.reads.clone())
                .collect()
        };
        let writes = is_build.then(|| out.into()).into_iter().collect();
        Confinement { writes, ..Confinement::new(self.confinement.mode, reads) }
    }

    /// The program that the language's command under `key` stands for.
    pub fn program(&self, key: &str, words: &[OsString]) -> Result<Program> {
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
        for part in source.iter().copied().chain(command.iter().map(|it| it.as_encoded_bytes())) {
            add(part);
        }
        for tool in self.tools() {
            // A stand-in such as ccache's starts the next program of its name.
            let name = tool.file_name().unwrap_or_default().to_owned();
            let namesakes = exec::find_programs(name);
            let mut stamps: Vec<_> =
                [tool].into_iter().chain(namesakes).filter_map(|it| Stamp::of(&it)).collect();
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

fn alone(file: &Path, language: &Language) -> Result<Gathered> {
    let entry = PathBuf::from(file.file_name().unwrap_or_default());
    let files = [(entry.clone(), read_raw(file, LARGEST_SOURCE)?)].into();
    Ok(Gathered { language: language.clone(), entry, further_sources: Vec::new(), files })
}
