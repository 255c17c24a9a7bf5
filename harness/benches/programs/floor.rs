//! The least that a judge can do: spawn a solution on each case and compare the bytes.
//!
//! Usage: `floor SOLUTION FOLDER THREADS`. Exits with 1 if an output differs.

use std::fs::{self, File};
use std::process::{self, Command, Stdio};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::{env, thread};

fn main() {
    let args: Vec<String> = env::args().collect();
    let files = fs::read_dir(&args[2]).unwrap().map(|entry| entry.unwrap().path());
    let inputs: Vec<_> =
        files.filter(|path| path.extension().is_some_and(|it| it == "in")).collect();
    let next = AtomicUsize::new(0);
    let has_differed = AtomicBool::new(false);
    let work = || {
        while let Some(input) = inputs.get(next.fetch_add(1, Ordering::Relaxed)) {
            let mut solution = Command::new(&args[1]);
            solution.stdin(File::open(input).unwrap()).stderr(Stdio::inherit());
            if solution.output().unwrap().stdout != fs::read(input.with_extension("out")).unwrap() {
                has_differed.store(true, Ordering::Relaxed);
            }
        }
    };
    thread::scope(|scope| (0..args[3].parse().unwrap()).for_each(|_: u32| drop(scope.spawn(work))));
    process::exit(has_differed.into_inner().into());
}
