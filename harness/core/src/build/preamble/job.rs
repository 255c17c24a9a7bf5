//! The process that precompiles after a command has ended, and gives way to any that times programs.
//!
//! It writes only a draft in the cache, so it can be killed at any time. One job works and one waits;
//! any further one ends at once.

use std::fs::{File, TryLockError};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::{Duration, Instant};
use std::{env, thread};

use cpjudge_exec::{self as exec, Cancel, RealPath, Runner, lossless};
use serde::{Deserialize, Serialize};

use super::scan::Text;
use super::{HEADER, Lookup, Preamble};
use crate::build::cache::Cache;
use crate::build::gather::SourceFiles;
use crate::build::recipe::{Options, Recipe};
use crate::build::resolve::Resolver;
use crate::build::toolchain::{self, Toolchain};
use crate::load::{config, folder_of};
use crate::model::{Role, Sandbox, Silent, SourceSet};

const VARIABLE: &str = "CPJUDGE_PRECOMPILE";
const MOST_JOBS: usize = 2;
const LONGEST_LIFE: Duration = Duration::from_mins(3);
const CHECK_INTERVAL: Duration = Duration::from_millis(10);
/// To stop is to lose the work so far, which a run of a few tiny cases is not worth.
const LONGEST_OVERLAP: Duration = Duration::from_millis(100);

/// All that a job needs. The source may be edited or deleted meanwhile.
#[derive(Serialize, Deserialize)]
pub struct Order {
    text: Text,
    key: String,
    /// Where the configuration is looked for: in the command's folder, and then in the source's.
    #[serde(with = "lossless::path")]
    current_folder: PathBuf,
    #[serde(with = "lossless::path")]
    folder: PathBuf,
    language: String,
    options: Options,
    sandbox: Sandbox,
}

/// A command's side of the jobs: it holds them back while it times programs, and starts its own after.
#[derive(Default)]
pub struct Jobs {
    /// While any process that uses this cache has it, no job compiles.
    timing: Option<File>,
    orders: Vec<Order>,
}

impl Jobs {
    pub fn hold_back(&mut self) {
        self.timing = exec::cache_folder().and_then(|folder| exec::open_lock(&folder).ok());
        // A job has the lock for a moment whenever it looks. One that was stopped must not stop us.
        for _ in 0..20 {
            match self.timing.as_ref().map(File::try_lock_shared) {
                Some(Err(TryLockError::WouldBlock)) => thread::sleep(Duration::from_millis(1)),
                _ => break,
            }
        }
    }

    pub fn let_work(&mut self) {
        self.timing = None;
    }

    pub fn add(&mut self, order: Option<Order>) {
        self.orders.extend(order);
    }

    pub fn start(&mut self) {
        self.let_work();
        self.orders.dedup_by(|a, b| a.key == b.key);
        self.orders.drain(..).take(MOST_JOBS).for_each(|order| order.start());
    }
}

impl Drop for Jobs {
    fn drop(&mut self) {
        self.start();
    }
}

/// For a new solution, so that even its first build is quick.
pub fn precompile_later(file: &Path) {
    let order = || {
        let mut resolver = Resolver::new(config::sandbox().ok()?);
        let config = resolver.config(folder_of(file), &mut Silent).ok()?;
        // Finding another language's compiler may take long.
        toolchain::language(file, None, config).ok()??.precompile.first()?;
        let (sources, options) = (SourceSet::file(file, Role::Solution), Options::default());
        let recipe = resolver.recipe(&sources, &options, &mut Silent).ok()??;
        match super::look_up(&recipe, resolver.cache.as_ref()?) {
            Lookup::Missing(preamble) => Order::new(preamble, &recipe, &options),
            _ => None,
        }
    };
    order().inspect(Order::start);
}

/// `Some` if this process has been started as a job, and has done it.
pub fn precompile_if_asked() -> Option<ExitCode> {
    let order: Order = serde_json::from_str(&env::var(VARIABLE).ok()?).ok()?;
    exec::close_inherited_files();
    let done = exec::catch_interrupts().ok().and_then(|()| order.carry_out());
    Some(done.map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS))
}

impl Order {
    /// `None` in CI, where nobody edits and nothing should outlive its step.
    pub fn new(preamble: Preamble, recipe: &Recipe, options: &Options) -> Option<Self> {
        if env::var_os("CI").is_some_and(|value| !value.is_empty()) {
            return None;
        }
        let current_folder = Path::new(".").real_path().ok()?;
        Some(Self {
            text: preamble.text,
            key: preamble.key,
            folder: if recipe.is_packaged { &current_folder } else { recipe.folder() }.into(),
            current_folder,
            language: recipe.language.id.clone(),
            options: options.clone(),
            sandbox: recipe.confinement.mode,
        })
    }

    fn start(&self) {
        if let Ok(order) = serde_json::to_string(self) {
            _ = exec::start_in_background(VARIABLE, &order, &self.current_folder);
        }
    }

    fn carry_out(self) -> Option<()> {
        let deadline = Instant::now() + LONGEST_LIFE;
        let is_late = || Instant::now() > deadline || exec::interruption().is_some();
        let wait_until = |is_ready: &dyn Fn() -> bool| {
            while !is_ready() {
                (!is_late()).then(|| thread::sleep(CHECK_INTERVAL))?;
            }
            Some(())
        };
        let folder = exec::cache_folder()?;
        let [waiting, working] =
            ["precompile-next", "precompile-now"].map(|name| File::create(folder.join(name)));
        let (waiting, working, timing) =
            (waiting.ok()?, working.ok()?, exec::open_lock(&folder).ok()?);
        // Another job may be just passing through.
        (0..10)
            .find(|_| waiting.try_lock().inspect_err(|_| thread::sleep(CHECK_INTERVAL)).is_ok())?;
        wait_until(&|| working.try_lock().is_ok())?;
        drop(waiting);

        let is_quiet = || timing.try_lock().is_ok() && timing.unlock().is_ok();
        let cache = Cache::open(&mut Silent).ok()?;
        let recipe = self.recipe(&cache)?;
        // If the configuration has changed meanwhile, nobody would look for the result.
        let preamble = Some(Preamble::new(&recipe, self.text)).filter(|it| it.key == self.key)?;
        // Windows removes no folder that a process is in.
        _ = env::set_current_dir(env::temp_dir());
        loop {
            wait_until(&is_quiet)?;
            let cancel = Cancel::default().child().ok()?;
            thread::scope(|scope| {
                let worker = scope.spawn(|| {
                    exec::lower_priority();
                    preamble.make(&recipe, &cache, &mut Runner::new(&cancel));
                });
                let mut last_quiet = Instant::now();
                while !worker.is_finished() {
                    if is_quiet() {
                        last_quiet = Instant::now();
                    }
                    if last_quiet.elapsed() > LONGEST_OVERLAP || is_late() {
                        cancel.cancel();
                    }
                    thread::sleep(CHECK_INTERVAL);
                }
            });
            // Whoever has deleted the cache does not want it back.
            if !cancel.is_cancelled() || is_late() || !cache.root().exists() {
                return Some(());
            }
        }
    }

    fn recipe(&self, cache: &Cache) -> Option<Recipe> {
        let config = config::for_folder(&self.folder, &mut Silent).ok()?;
        let language = config.languages.iter().find(|it| it.id == self.language)?.clone();
        let sources = SourceSet::file(Path::new(HEADER), Role::Solution);
        let (files, toolchain) =
            ((language, SourceFiles::default()), &mut Toolchain::new(self.sandbox));
        Recipe::new(&sources, files, &self.folder, config, &self.options, toolchain, cache).ok()
    }
}
