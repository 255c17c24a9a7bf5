//! Tells a search how a Python or JVM program can run in an interpreter that is kept started.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::{env, fs};

use anyhow::Context;
use cpjudge_exec::{self as exec, Cancel, Host, RealPath, Runner, WarmStart};

use super::cache::{Cache, CachedBuild, OUT};
use super::compiler::Compiler;
use super::recipe::Recipe;
use super::record::Record;
use crate::model::{Program, Sandbox};

#[derive(Default)]
pub struct WarmHosts {
    /// By the path of `java`. `None` if the host cannot be compiled for it.
    compiled: Mutex<BTreeMap<PathBuf, Option<CachedBuild>>>,
}

impl WarmHosts {
    /// `None` unless the language's command plainly gives the `program` to Python or to a JVM.
    pub fn start_for(
        &self,
        program: &Program,
        recipe: &Recipe,
        cache: &Cache,
        cancel: &Cancel,
    ) -> Option<WarmStart> {
        let run: Vec<&str> = recipe.language.run.iter().map(String::as_str).collect();
        let name = program.path.file_name()?.to_str().filter(|_| !exec::IS_WINDOWS)?;
        let is_python = name.starts_with("python") || name.starts_with("pypy");
        // A hook runs only when the JVM ends.
        let has_hook = |text: &Vec<u8>| memchr::memmem::find(text, b"ShutdownHook").is_some();
        let is_jvm = name == "java"
            && program.confinement.mode != Sandbox::Strict
            && !recipe.sources.files.values().any(has_hook);
        let jvm = || self.java_host(&program.path, recipe, cache, cancel).map(Host::Jvm);
        let (host, words) = match run[..] {
            [_, .., "{source}"] if is_python && !program.args.iter().any(is_python_program) => {
                (Host::Python, 1)
            }
            [_, .., "-cp", "{out}", "{class}"] if is_jvm => (jvm()?, 3),
            [_, .., "-jar", _] if is_jvm => (jvm()?, 2),
            _ => return None,
        };
        let end = program.args.len();
        Some(WarmStart { host, program_args: end.checked_sub(words)?..end })
    }

    fn java_host(
        &self,
        java: &Path,
        recipe: &Recipe,
        cache: &Cache,
        cancel: &Cancel,
    ) -> Option<PathBuf> {
        let mut compiled = self.compiled.lock().unwrap_or_else(PoisonError::into_inner);
        let host =
            compiled.entry(java.into()).or_insert_with(|| compile(java, recipe, cache, cancel));
        Some(host.as_ref()?.folder.join(OUT))
    }
}

/// With one of these options, the script is only an argument.
fn is_python_program(word: &OsString) -> bool {
    word == "-c" || word == "-m"
}

/// By the `javac` beside `java`, whose classes that can read.
fn compile(java: &Path, recipe: &Recipe, cache: &Cache, cancel: &Cancel) -> Option<CachedBuild> {
    let javac =
        java.real_path().ok()?.with_file_name("javac").with_extension(env::consts::EXE_EXTENSION);
    let make = |draft: &Path| {
        let out = draft.join(OUT);
        let source = out.join(Host::JAVA_CLASS).with_extension("java");
        (fs::create_dir_all(&out).and_then(|()| fs::write(&source, Host::JAVA_SOURCE)))
            .context("cannot write to the cache")?;
        let program = Program::new(&javac)
            .with_args(["-J-XX:-UsePerfData", "-J-XX:TieredStopAtLevel=1", "-d"])
            .with_args([&out, &source])
            .confined(recipe.confinement_in(&out, true));
        let runner = &mut Runner::new(cancel);
        let mut compiler = Compiler { recipe, cache, runner, header_folder: None };
        let run = compiler.start(&program)?;
        compiler.outcome(&program, &run, String::new(), &out).map(Record::of_text)
    };
    let key = recipe.key(&[javac.clone().into()], &[Host::JAVA_SOURCE.as_bytes()]);
    cache.find_or_make(&key, make).ok()
}
