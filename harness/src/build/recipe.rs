//! All that decides how one source file is built and run.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::record::Stamp;
use super::template::Values;
use super::toolchain::{self, Toolchain};
use super::{Options, java};
use crate::exec::{self, Blob};
use crate::load::{self, clean::clean};
use crate::model::{Config, Language, Program, Size};

const LARGEST_SOURCE: Size = Size::mib(64);
/// Variables that change what a compiler makes.
const COMPILER_VARIABLES: &[&str] = &[
    "CPATH",
    "C_INCLUDE_PATH",
    "CPLUS_INCLUDE_PATH",
    "LIBRARY_PATH",
    "CLASSPATH",
    "JAVA_HOME",
    "GOFLAGS",
    "GOROOT",
    "GOARCH",
    "GOAMD64",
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
    pub language: Language,
    pub config: Config,
    pub debug: bool,
    /// The placeholders that do not depend on where the build lies.
    pub values: Values,
}

impl Recipe {
    /// `None` for a file in no language that we know.
    pub fn new(
        file: &Path,
        config: &Config,
        options: &Options,
        toolchain: &mut Toolchain,
    ) -> Result<Option<Self>> {
        let Some(language) = toolchain::language(file, options.language.as_deref(), config)? else {
            return Ok(None);
        };
        let (raw, text) = read(file).with_context(|| file.display().to_string())?;
        let folder = load::folder_of(file).canonicalize()?;
        let absolute = folder.join(file.file_name().unwrap_or_default());

        let debug_flags = language.debug_flags.iter().filter(|_| options.debug);
        let defines = language.defines.iter().chain(&options.defines);
        let mut values = Values::default()
            .with_all("flags", language.flags.iter().chain(debug_flags))
            .with_all("defines", defines.map(|name| format!("-D{name}")));
        for (key, names) in [("compiler", &language.compiler), ("runtime", &language.runtime)] {
            if !names.is_empty() {
                values = values.with(key, toolchain.find(language, key, names, &folder)?);
            }
        }

        let mut file_stem = file.file_stem().unwrap_or_default().to_owned();
        if language.run.iter().chain(&language.source_name).any(|word| word.contains("{class}")) {
            let classes = java::classes(&String::from_utf8_lossy(&text));
            (values, file_stem) = (values.with("class", classes.main), classes.file_stem.into());
        }
        let required_name = language.source_name.as_ref();
        let required_name =
            required_name.map(|it| Values::default().with("class", file_stem).word(it));
        // Compilers cope with CRLF and a UTF-8 mark, but not with UTF-16.
        let is_utf16 = raw.starts_with(b"\xff\xfe") || raw.starts_with(b"\xfe\xff");
        let copy_name = required_name.or(absolute.file_name().filter(|_| is_utf16).map(Into::into));
        let (language, config) = (language.clone(), config.clone());
        let (file, debug) = (file.into(), options.debug);
        Ok(Some(Self { file, absolute, raw, text, copy_name, language, config, debug, values }))
    }

    pub fn folder(&self) -> &Path {
        load::folder_of(&self.absolute)
    }

    /// The placeholders for a build whose files lie in `out`.
    pub fn values_in(&self, out: &Path) -> Values {
        let beside = [OsString::from("-iquote"), self.folder().into()];
        let configured = self.config.include_paths.iter().flat_map(|it| ["-I".into(), it.into()]);
        (self.values.clone())
            .with_all("includes", beside.into_iter().chain(configured))
            .with("source", self.source_in(out))
            .with("binary", out.join("solution"))
            .with("out", out)
    }

    pub fn source_in(&self, out: &Path) -> PathBuf {
        self.copy_name.as_ref().map_or_else(|| self.absolute.clone(), |name| out.join(name))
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
        for part in source.iter().copied().chain(command.iter().map(|it| it.as_encoded_bytes())) {
            add(part);
        }
        let tools = self.values.command(&["{compiler}".into(), "{runtime}".into()]);
        for tool in command.iter().take(1).chain(&tools).filter_map(exec::find_program) {
            add(format!("{:?}", Stamp::of(&tool)).as_bytes());
        }
        for name in COMPILER_VARIABLES {
            add(env::var_os(name).unwrap_or_default().as_encoded_bytes());
        }
        hasher.finalize().to_hex()[..32].into()
    }
}

fn read(file: &Path) -> Result<(Vec<u8>, Vec<u8>)> {
    let source = Blob::open(file)?;
    ensure!(source.size() <= LARGEST_SOURCE.0, "larger than the limit of {LARGEST_SOURCE}");
    let raw = source.read(0..u64::MAX)?;
    let text = clean(Blob::from_bytes(&raw)?)?.0.read(0..u64::MAX)?;
    Ok((raw, text))
}
