//! A solution's debug build beside its normal one, compiled only if something asks for it.

use std::fmt;
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use super::builder::Builder;
use super::recipe::Options;
use crate::model::{
    DebugBuild, Enforcement, Limits, Program, Role, Settings, SetupError, Silent, SourceSet,
};
use cpjudge_exec::Cancel;

/// The debug flags that make a program stop at a fault that it would otherwise survive.
const CHECKING_FLAGS: &[&str] = &["-fsanitize", "-ftrapv", "_GLIBCXX_", "overflow-checks"];
/// Those among them that stop it at a signed overflow.
const OVERFLOW_FLAGS: &[&str] = &["undefined", "-ftrapv", "overflow"];

struct Deferred {
    sources: SourceSet,
    options: Options,
    sandbox: Enforcement,
    cancel: Cancel,
    limits: Limits,
    sees_overflow: bool,
    /// The builder keeps the program's files from being evicted.
    built: OnceLock<(Builder, Result<Program, SetupError>, Duration)>,
}

/// `None` if it would check no more than the program that `builder` has built from `sources`.
pub fn deferred(
    builder: &Builder,
    sources: SourceSet,
    settings: &Settings,
) -> Option<Arc<dyn DebugBuild>> {
    let language = builder.language_of(&sources)?;
    let has = |known: &[&str]| {
        language.debug_flags.iter().any(|flag| known.iter().any(|it| flag.contains(it)))
    };
    let checks_more = sources.role == Role::Solution
        && !builder.options().debug
        && language.takes("{flags}")
        && has(CHECKING_FLAGS);
    checks_more.then(|| {
        Arc::new(Deferred {
            sources,
            options: Options { debug: true, ..builder.options().clone() },
            sandbox: builder.sandbox().clone(),
            cancel: builder.cancel().clone(),
            limits: settings.for_debug_build().limits(0),
            sees_overflow: has(OVERFLOW_FLAGS),
            built: OnceLock::new(),
        }) as _
    })
}

impl DebugBuild for Deferred {
    fn program(&self) -> Result<&Program, &SetupError> {
        let build = || {
            let started = Instant::now();
            let mut builder = Builder::new(self.options.clone(), self.sandbox.clone(), 1);
            builder.start_over(&self.cancel);
            let built = builder.build([self.sources.clone()], &mut Silent).map_err(Into::into);
            let program = built.and_then(|()| builder.program(&self.sources, &self.limits));
            (builder, program, started.elapsed())
        };
        self.built.get_or_init(build).1.as_ref()
    }

    fn sees_overflow(&self) -> bool {
        self.sees_overflow
    }

    fn build_time(&self) -> Duration {
        self.built.get().map(|built| built.2).unwrap_or_default()
    }
}

impl fmt::Debug for Deferred {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "the debug build of {}", self.sources.name())
    }
}
