//! The least that a stress loop can do: spawn two programs on ready-made inputs and compare.
//!
//! Usage: `pair FIRST SECOND FOLDER THREADS RUNS`. Exits with 1 if the outputs differ.
//! Each program is a command with one word on each line.

use std::fs::{self, File};
use std::process::{self, Command, Stdio};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{env, thread};

fn main() {
    let args: Vec<String> = env::args().collect();
    let inputs: Vec<_> = fs::read_dir(&args[3]).unwrap().map(|it| it.unwrap().path()).collect();
    let [threads, runs] = [4, 5].map(|at| args[at].parse::<usize>().unwrap());
    let next = AtomicUsize::new(0);
    let take = || Some(next.fetch_add(1, Ordering::Relaxed)).filter(|&run| run < runs);
    let work = || {
        while let Some(run) = take() {
            let [first, second] = [&args[1], &args[2]].map(|command| {
                let input = File::open(&inputs[run % inputs.len()]).unwrap();
                let mut words = command.lines();
                let mut program = Command::new(words.next().unwrap());
                program.args(words).stdin(input).stderr(Stdio::inherit()).output().unwrap()
            });
            if first != second || !first.status.success() {
                process::exit(1);
            }
        }
    };
    thread::scope(|scope| (0..threads).for_each(|_| drop(scope.spawn(work))));
}
