//! `doctor`: finds out what is installed, and whether verdicts hold on this machine.

use std::env::consts::{ARCH, OS};
use std::path::Path;

use anyhow::Result;
use cpjudge_exec::{self as exec, Cancel, Misbehaviour};

use super::Environment;
use super::steps::self_test;
use crate::build::VersionFinder;
use crate::load::config;
use crate::load::installers::Installers;
use crate::model::{Config, Event, Installation, Setup, Silent, Sink};
use crate::text::escape;

pub fn run(environment: &Environment, cancel: &Cancel, sink: &mut dyn Sink) -> Result<()> {
    let config = config::for_folder(Path::new("."), sink)?;
    // Its warning would repeat what the set-up shows.
    let mut builder = environment.start(cancel, &mut Silent)?;
    let mut finder = VersionFinder::new(builder.sandbox().mode, cancel, sink)?;
    sink.emit(Event::SetupFound(&Setup {
        system: system(&mut finder, &config),
        sandbox: builder.sandbox().clone(),
        stack_ceiling: exec::stack_ceiling(),
        jobs: environment.jobs,
        config: config.clone(),
        user_config: exec::config_folder().map(|folder| folder.join(config::FILE_NAME)),
        cache: finder.cache_folder().into(),
    }));

    let installers = Installers::of_this_system()?;
    let mut installations = Vec::new();
    for language in &config.languages {
        sink.emit(Event::Status(&format!("looking for {}", escape(&language.id))));
        installations.push(Installation {
            language: language.id.clone(),
            tools: finder.tools(language, &config),
            flags: language.flags.clone(),
            source: installers.source_of(&language.id),
        });
        cancel.ensure_uncancelled()?;
    }
    sink.emit(Event::LanguagesFound(&installations));

    let mut tests = Vec::new();
    for misbehaviour in Misbehaviour::ALL {
        sink.emit(Event::Status(&format!("judging: {}", misbehaviour.name())));
        tests.push(self_test::run(misbehaviour, &mut builder)?);
        cancel.ensure_uncancelled()?;
    }
    sink.emit(Event::SelfTested(&tests));
    Ok(())
}

fn system(finder: &mut VersionFinder, config: &Config) -> String {
    let kernel = exec::find_program("uname")
        .and_then(|uname| finder.ask(&uname, &["-sr".into()], config).ok());
    format!("{} on {ARCH}", kernel.as_deref().unwrap_or(OS))
}
