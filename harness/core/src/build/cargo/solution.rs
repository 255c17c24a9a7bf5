//! Builds a solution that is a binary of a Cargo project.
//!
//! Cargo builds in the sandbox, into a folder that the cache keeps for the project's workspace. The
//! binary is then copied out, and is a build like any other.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result};
use walkdir::WalkDir;

use super::binary::{CargoBinary, MANIFEST};
use super::ledger::Ledger;
use super::messages::{self, Message};
use super::metadata::run_from_outside;
use crate::build::cache::OUT;
use crate::build::compiler::Compiler;
use crate::build::recipe::{Recipe, binary_in};
use crate::build::record::{Inputs, Record, Stamp};
use crate::build::{depfile, log};
use crate::load::clean::{LARGEST_SOURCE, read_raw};
use crate::load::folder_of;
use crate::model::{Excerpt, Program, Sandbox, SetupError};
use cpjudge_exec::{self as exec, Blob, Captured};

/// How the names start of the variables that lead Cargo to its files, or change what it makes.
pub const VARIABLES: &[&str] = &[
    "CARGO_HOME",
    "CARGO_PROFILE_",
    "CARGO_BUILD_",
    "CARGO_TARGET_",
    "CARGO_ENCODED_RUSTFLAGS",
    "RUSTFLAGS",
];
const CONFIG_FILES: [&str; 2] = ["config.toml", "config"];
/// Each build script may need a run of its own.
const MOST_RUNS: usize = 200;

struct Build<'a, 'b> {
    compiler: &'a mut Compiler<'b>,
    binary: &'a CargoBinary,
    /// Cargo's target folder.
    target: PathBuf,
}

/// What Cargo reads for the package in `folder`, besides sources and its own home's settings.
pub fn settings_round(folder: &Path) -> Vec<PathBuf> {
    let home = home();
    let mut files = Vec::from(["build.rs", "src/lib.rs"].map(|name| folder.join(name)));
    for above in folder.ancestors() {
        files.push(above.join(MANIFEST));
        files.extend(above.join(MANIFEST).is_file().then(|| above.join("Cargo.lock")));
        let settings = above.join(".cargo");
        if Some(&settings) != home.as_ref() {
            files.extend(CONFIG_FILES.map(|name| settings.join(name)));
        }
    }
    files
}

fn home() -> Option<PathBuf> {
    env::var_os("CARGO_HOME").map(PathBuf::from).or_else(|| Some(env::home_dir()?.join(".cargo")))
}

/// The name under which rustup keeps the recipe's compiler, if it does.
pub fn toolchain_of(recipe: &Recipe) -> Option<String> {
    let rustc = recipe.tools().into_iter().next()?;
    let folder = rustc.ancestors().nth(2).filter(|it| folder_of(it).ends_with("toolchains"))?;
    Some(folder.file_name()?.to_str()?.into())
}

pub fn build(
    compiler: &mut Compiler,
    binary: &CargoBinary,
    draft: &Path,
) -> Result<Record, SetupError> {
    let (recipe, out) = (compiler.recipe, draft.join(OUT));
    let kept = compiler.own_cache(binary.workspace_root.as_os_str().as_encoded_bytes())?;
    // Cargo's own lock would not last until the binary has been copied.
    let _turn = kept.take_turn()?;
    let mut build = Build { compiler, binary, target: kept.folder.join(OUT) };
    let mut ledger = Ledger::open(&kept.folder, &binary.workspace_root);
    let program = build.cargo(build.arguments())?;
    let is_confined = program.confinement.mode != Sandbox::Off;

    let (mut began, mut may_fetch) = (now(draft)?, is_confined);
    for _ in 0..MOST_RUNS {
        let run = build.compiler.start(&program)?;
        let messages = Message::all_of(&run)?;
        let outdated = ledger.review(&messages, began);
        let (is_whole, has_failed) = (run.execution.stop.is_none(), !run.execution.succeeded());
        if is_whole && !outdated.is_empty() {
            build.clean(&outdated)?;
        } else if is_whole && has_failed && run.stdout.size() == 0 && may_fetch {
            build.fetch()?;
            (began, may_fetch) = (now(draft)?, false);
        } else if !(is_whole && has_failed && is_confined && build.enable_scripts()?) {
            let said = log::with_users_names(&said_by(&run, &messages)?, recipe, &out);
            let said = build.compiler.outcome(&program, &run, said, &out)?;
            return Ok(build.keep(&messages, &out, began, said)?);
        }
    }
    Err(SetupError::judge_error(format!("cargo keeps building {}", recipe.file.display())))
}

fn now(draft: &Path) -> Result<Stamp> {
    let file = draft.join("began");
    fs::write(&file, "now").context("cannot write to the cache")?;
    Stamp::of(&file).context("cannot read from the cache")
}

impl Build<'_, '_> {
    fn arguments(&self) -> Vec<OsString> {
        let Recipe { language, debug, for_debugger, .. } = self.compiler.recipe;
        let name = format!("--bin={}", self.binary.target.name);
        let mut args = vec!["rustc", &name, messages::FORMAT];
        args.extend(super::profile(*debug));
        args.push("--");
        args.extend(for_debugger.then_some("-Copt-level=0"));
        // The project's profile takes the place of `flags`, but what a judge sets must stay.
        for word in &language.compile {
            if word.starts_with("--cfg=") {
                args.push(word);
            } else if word.starts_with("link-arg=") {
                args.extend(["-C", word]);
            }
        }
        args.into_iter().map(Into::into).collect()
    }

    /// The `cargo` that came with the recipe's compiler, confined as a compiler is.
    fn cargo(&self, args: Vec<OsString>) -> Result<Program, SetupError> {
        let rustc =
            self.compiler.recipe.tools().into_iter().next().context("no compiler is set")?;
        let cargo = exec::find_program(rustc.with_file_name("cargo")).or_else(super::installed);
        let program = Program::new(cargo.context("`cargo` is not on PATH")?).with_args(args);
        let (mut program, _) = self.compiler.confined(program, &self.target)?;
        for name in ["CARGO_TARGET_DIR", "CARGO_BUILD_BUILD_DIR"] {
            program.env.push((name.into(), self.target.clone().into()));
        }
        program.env.push(("RUSTC".into(), rustc.into()));
        if program.confinement.mode != Sandbox::Off {
            program.args.insert(1, "--frozen".into());
            // One such as sccache needs a socket.
            program.env.push(("RUSTC_WRAPPER".into(), OsString::new()));
        }
        Ok(program)
    }

    /// Writes `Cargo.lock` and downloads the dependencies, which cannot be done in the sandbox.
    fn fetch(&mut self) -> Result<(), SetupError> {
        let manifest = &self.binary.package.manifest_path;
        let toolchain = toolchain_of(self.compiler.recipe);
        let mut fetch =
            |args| run_from_outside(args, manifest, toolchain.as_deref(), self.compiler.runner);
        if fetch(&["fetch", "--offline"])?.execution.succeeded() {
            return Ok(());
        }
        let run = fetch(&["fetch"])?;
        let message = format!(
            "cargo cannot get the dependencies of {}; try `cargo fetch` in its folder",
            manifest.display()
        );
        ensure_success(&run, message)
    }

    fn clean(&mut self, packages: &BTreeSet<&str>) -> Result<(), SetupError> {
        // Before 1.77, an id is a name and then more, and is not taken as an argument.
        let packages = packages.iter().filter_map(|id| id.split(' ').next());
        let profile = super::profile(self.compiler.recipe.debug);
        let args = ["clean"].iter().chain(profile).map(Into::into);
        let args = args.chain(packages.map(|id| format!("--package={id}").into()));
        let run = self.compiler.start(&self.cargo(args.collect())?)?;
        ensure_success(&run, "Cargo's build is out of date, and `cargo clean` fails".into())
    }

    /// A confined GNU linker cannot make a build script executable. Tells whether there was one.
    fn enable_scripts(&self) -> Result<bool> {
        let entries = WalkDir::new(&self.target).max_depth(5).into_iter().flatten();
        let mut has_any = false;
        for script in entries.filter(|entry| {
            entry.file_type().is_file()
                && entry.file_name().as_encoded_bytes().starts_with(b"build-script-")
                && !exec::is_marked_executable(entry.path())
        }) {
            exec::make_executable(script.path()).context("cannot write to the cache")?;
            has_any = true;
        }
        Ok(has_any)
    }

    /// Copies the binary into `out`, and says what it was made from.
    fn keep(&self, messages: &[Message], out: &Path, began: Stamp, log: String) -> Result<Record> {
        let made = messages.iter().rev().find_map(|message| message.executable.as_deref());
        let (made, copy) = (made.context("cargo names no binary")?, binary_in(out));
        (fs::copy(made, &copy).and_then(|_| exec::make_executable(&copy)))
            .and_then(|()| exec::reserve_stack(&copy))
            .context("cannot write to the cache")?;

        let local = || messages.iter().filter(|message| message.is_local());
        let manifests: BTreeSet<&PathBuf> = local().map(|message| &message.manifest_path).collect();
        let sources = local().flat_map(|message| message.sources(&self.binary.workspace_root));
        let sources: BTreeSet<_> = sources.filter(|it| !it.starts_with(&self.target)).collect();
        let settings = manifests.iter().flat_map(|manifest| settings_round(folder_of(manifest)));
        let of_machine = home().into_iter().flat_map(|home| CONFIG_FILES.map(|it| home.join(it)));
        let inputs = Inputs {
            is_complete: !sources.is_empty()
                && sources.iter().all(|file| file.is_file())
                && !local().any(|message| message.target.is("custom-build")),
            places: settings.chain(of_machine).collect(),
            listed: sources.into_iter().chain(manifests.into_iter().cloned()).collect(),
            trees: Vec::new(),
        };
        Ok(Record::new(out, inputs, began, log).with_variables(variables_read(made)))
    }
}

/// The errors of any package, or the warnings of the solution itself.
fn said_by(run: &Captured, messages: &[Message]) -> Result<String> {
    let text = if run.execution.succeeded() {
        messages::rendered(messages.iter().filter(|message| message.target.is("bin")), "warning")
    } else {
        messages::rendered(messages.iter(), "error")
    };
    if text.is_empty() && !run.execution.succeeded() {
        return log::clipped(&run.stderr);
    }
    log::clipped(&Blob::from_bytes(text.as_bytes())?)
}

fn ensure_success(run: &Captured, message: String) -> Result<(), SetupError> {
    if run.execution.succeeded() {
        return Ok(());
    }
    Err(SetupError::judge_error(message).with_log(Excerpt::whole(log::clipped(&run.stderr)?)))
}

/// Only the compiler's own lists name what `env!` has read, and Cargo does not say which is whose.
fn variables_read(binary: &Path) -> Vec<String> {
    let entries = binary.with_file_name("deps").read_dir().into_iter().flatten().flatten();
    let lists = entries.map(|entry| entry.path());
    let lists = lists.filter(|file| file.extension().is_some_and(|extension| extension == "d"));
    let rules = lists.filter_map(|list| read_raw(&list, LARGEST_SOURCE).ok());
    let names: BTreeSet<String> = rules.flat_map(|rules| depfile::variables(&rules)).collect();
    names.into_iter().collect()
}
