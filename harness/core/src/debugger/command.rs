//! Chooses the debugger for a program, and the command that stops it at the program's start.

use std::ffi::OsString;
use std::path::{self, Path, PathBuf};
use std::str::FromStr;

use anyhow::{Context, Result, bail, ensure};

use super::{GDB_SCRIPT, PDB_SCRIPT, STDIN};
use crate::load::{folder_of, is_source};
use crate::model::Program;
use crate::shell;
use cpjudge_exec as exec;

/// By a source's extension, the function that a panic goes through. No signal follows it.
const PANICS: &[(&str, &str)] = &[("rs", "rust_panic"), ("go", "runtime.fatalpanic")];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NativeDebugger {
    Gdb,
    Lldb,
}

pub struct Debugger {
    kind: Kind,
    program: Program,
}

enum Kind {
    Native(NativeDebugger, PathBuf),
    /// With the position of the script among the interpreter's arguments.
    Pdb(usize),
}

impl NativeDebugger {
    fn name(self) -> &'static str {
        match self {
            Self::Gdb => "gdb",
            Self::Lldb => "lldb",
        }
    }

    /// Rust comes with scripts that start the same debugger, and teach it to print collections.
    fn find(self, is_rust: bool) -> Option<PathBuf> {
        let plain = exec::find_program(self.name())?;
        let for_rust = exec::find_program(format!("rust-{}", self.name()));
        Some(for_rust.filter(|_| is_rust && !exec::IS_WINDOWS).unwrap_or(plain))
    }
}

impl FromStr for NativeDebugger {
    type Err = &'static str;

    fn from_str(word: &str) -> Result<Self, Self::Err> {
        [Self::Gdb, Self::Lldb].into_iter().find(|it| it.name() == word).ok_or("use gdb or lldb")
    }
}

impl Debugger {
    /// For the `program` that was built from `file`.
    pub fn choose(program: Program, file: &Path, wanted: Option<NativeDebugger>) -> Result<Self> {
        let name = file.display();
        if let Some(script) = python_script(&program) {
            ensure!(wanted.is_none(), "{name} is debugged with pdb; leave out --debugger");
            return Ok(Self { kind: Kind::Pdb(script), program });
        }
        // Any other program is a runtime, which is told what to run.
        if !program.args.is_empty() || !exec::is_native_program(&program.path) {
            bail!(
                "{name} cannot be debugged here: only Python 3 can, and languages that compile to \
                 machine code, such as C, C++, Rust and Go"
            );
        }
        let choices = match wanted {
            Some(wanted) => vec![wanted],
            None if exec::IS_MACOS => vec![NativeDebugger::Lldb, NativeDebugger::Gdb],
            None => vec![NativeDebugger::Gdb, NativeDebugger::Lldb],
        };
        let found = choices.iter().find_map(|&it| Some((it, it.find(has_source(&program, "rs"))?)));
        let (native, path) = found.with_context(|| {
            let names: Vec<&str> = choices.iter().map(|choice| choice.name()).collect();
            format!("{name} needs a debugger: install {}, and put it on PATH", names.join(" or "))
        })?;
        Ok(Self { kind: Kind::Native(native, path), program })
    }

    pub fn name(&self) -> &'static str {
        match self.kind {
            Kind::Native(native, _) => native.name(),
            Kind::Pdb(_) => "pdb",
        }
    }

    /// `arguments` are for the program.
    pub(super) fn command(&self, arguments: &[String]) -> Program {
        let program = &self.program;
        let (native, path) = match &self.kind {
            Kind::Native(native, path) => (native, path),
            Kind::Pdb(script) => {
                // In a namespace of its own, since pdb empties that of `__main__`.
                let start =
                    format!("exec(__import__('pathlib').Path('{PDB_SCRIPT}').read_text(), {{}})");
                let mut pdb = program.clone().with_args(arguments);
                pdb.args.splice(script..script, ["-c", &start, STDIN].map(OsString::from));
                return pdb;
            }
        };
        let panic = PANICS.iter().find(|(extension, _)| has_source(program, extension));
        let on_panic = |command: &str| panic.map(|(_, function)| format!("{command} {function}"));
        let mut debugger = Program { env: stopping_at_faults(program), ..Program::new(path) };
        match native {
            NativeDebugger::Gdb => {
                let words: Vec<String> = arguments.iter().map(shell::word).collect();
                let source = program.source.as_ref().map_or(&program.path, |source| &source.file);
                let folder = path::absolute(folder_of(source)).unwrap_or_default();
                debugger.env.push(("CPJUDGE_SOURCE_FOLDER".into(), folder.into()));
                let steps = [
                    Some(format!("set args {} < {STDIN}", words.join(" "))),
                    on_panic("break"),
                    Some(format!("source {GDB_SCRIPT}")),
                    Some("start".into()),
                ];
                // A source that was built as a copy lies beside the program.
                (debugger.with_args(["--quiet", "--directory"]))
                    .with_args([folder_of(&program.path)])
                    .with_args(steps.iter().flatten().flat_map(|step| ["-ex", step]))
                    .with_args([&program.path])
            }
            NativeDebugger::Lldb => {
                let steps = [
                    Some(format!("settings set target.input-path {STDIN}")),
                    on_panic("breakpoint set --name"),
                    Some("breakpoint set --one-shot true --name main --name main.main".into()),
                    Some("run".into()),
                ];
                (debugger.with_args(steps.iter().flatten().flat_map(|step| ["-o", step])))
                    .with_args([Path::new("--"), &program.path])
                    .with_args(arguments)
            }
        }
    }
}

fn python_script(program: &Program) -> Option<usize> {
    let runtime = program.path.file_stem()?.to_str()?;
    let is_python = runtime.starts_with("py") && !runtime.ends_with('2');
    let script = &program.source.as_ref().filter(|_| is_python)?.built_as;
    // With a grader, that is the script.
    let is_script = |word: &Path| word.ends_with(script) || (word.is_absolute() && is_source(word));
    program.args.iter().position(|word| is_script(word.as_ref()))
}

fn has_source(program: &Program, extension: &str) -> bool {
    let source = program.source.as_ref();
    source.is_some_and(|source| source.file.extension().is_some_and(|it| it == extension))
}

/// The program's variables. A sanitizer would exit, and leave the debugger nothing to show; Rust
/// would print a trace that the debugger has anyway.
fn stopping_at_faults(program: &Program) -> Vec<(String, OsString)> {
    let mut variables = program.env.clone();
    for (name, value) in &mut variables {
        if name.ends_with("SAN_OPTIONS") {
            value.push(":abort_on_error=1");
        } else if name == "RUST_BACKTRACE" {
            *value = "0".into();
        }
    }
    variables
}
