//! The loop of `test --watch`, and its keys.

use std::env;
use std::sync::mpsc;

use anyhow::Result;
use cpjudge_core::build::Builder;
use cpjudge_core::ops::watch::Watch;
use cpjudge_core::ops::{search, test};
use cpjudge_exec::{Cancel, Keyboard};

use super::reports::Reports;
use super::{searching, stress};
use crate::report::{Rerun, Terminal};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Key {
    Rerun,
    Debug,
    Stress,
    Quit,
}

impl Key {
    fn of(typed: char) -> Option<Self> {
        match typed.to_ascii_lowercase() {
            'r' | '\n' | '\r' => Some(Self::Rerun),
            'd' => Some(Self::Debug),
            's' => Some(Self::Stress),
            'q' => Some(Self::Quit),
            _ => None,
        }
    }
}

/// Returns the exit code of the last run.
pub fn run(
    mut options: test::Options,
    mut rerun: Rerun,
    reports: &Reports,
    terminal: &mut Terminal,
) -> Result<u8> {
    let quit = Cancel::default().child()?;
    let mut watch = Watch::new(options.targets.clone(), &reports.files(), &quit)?;
    let (sender, keys) = mpsc::channel();
    let (wake, quitter) = (watch.waker(), quit.clone());
    let keyboard = Keyboard::listen(move |typed| match Key::of(typed) {
        Some(Key::Quit) => quitter.cancel(),
        Some(key) => _ = sender.send(key).map(|()| wake()),
        None => {}
    });
    let mut builder = None;
    loop {
        let cancel = watch.token();
        let code = reports.write_for(&rerun, &cancel, terminal, |sink| {
            test::run(&options, &mut builder, Some(&mut watch), &cancel, sink)
        })?;
        builder.iter_mut().for_each(Builder::rest);
        // Nobody reads any more, so nothing else would ever end the loop.
        terminal.ensure_read().and_then(|()| reports.ensure_read())?;
        if !cancel.is_cancelled() {
            terminal.watching(keyboard.is_some(), options.environment.building.debug);
        }
        let Some(changed) = watch.next_change()? else { return Ok(code) };
        let pressed: Vec<Key> = keys.try_iter().collect();
        let here = env::current_dir().unwrap_or_default();
        let changed = changed.strip_prefix(here).unwrap_or(&changed);
        terminal.start_over(pressed.is_empty().then_some(changed));
        if pressed.iter().filter(|key| **key == Key::Debug).count() % 2 == 1 {
            switch_debug(&mut options, &mut rerun);
            builder = None;
        }
        if pressed.contains(&Key::Stress) {
            stress(&options, &rerun, &quit, terminal);
            // The next run takes in the saved case, and leaves the report on the screen.
            watch.waker()();
            if watch.next_change()?.is_none() {
                return Ok(super::UNDECIDED);
            }
        }
    }
}

fn switch_debug(options: &mut test::Options, rerun: &mut Rerun) {
    let is_debug = &mut options.environment.building.debug;
    *is_debug = !*is_debug;
    rerun.options.retain(|word| word != "--debug");
    rerun.options.extend(is_debug.then(|| "--debug".into()));
}

fn stress(options: &test::Options, rerun: &Rerun, cancel: &Cancel, terminal: &mut Terminal) {
    let options = search::Options {
        subject: options.targets.subject(),
        environment: options.environment.clone(),
        references: Vec::new(),
        save: None,
        shrink_time: searching::SHRINK_TIME.0,
    };
    let budget = search::Budget { first_seed: 1, runs: None, time: Some(stress::DEFAULT_TIME) };
    let run = terminal.follow(|sink| search::stress(&options, None, budget, cancel, sink));
    if !cancel.is_cancelled() {
        terminal.finish(&run, rerun);
    }
}
