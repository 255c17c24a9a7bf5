//! Judges one of cpjudge's own misbehaving programs as any solution is judged.

use std::fs::{self, File, TryLockError};
use std::path::Path;
use std::time::{Duration, Instant};
use std::{env, io, thread};

use anyhow::{Context, Result};
use cpjudge_exec::Misbehaviour;
use tempfile::TempDir;

use crate::build::{self, Builder};
use crate::judge;
use crate::model::{
    Answer, Case, CaseResult, Layer, Plan, Problem, SelfTest, Silent, Size, Solution, Time, Verdict,
};

/// A system may free a lock a little after its holder has ended.
const LOCK_RELEASE_TIME: Duration = Duration::from_secs(1);

pub fn run(misbehaviour: Misbehaviour, builder: &mut Builder) -> Result<SelfTest> {
    let folder = TempDir::with_prefix("cpjudge-").context("cannot make a temporary folder")?;
    let (data, lock_file) = (folder.path().join("data"), folder.path().join("lock"));
    let lock = fs::write(&data, "42\n").and_then(|()| File::create(&lock_file));
    let lock = lock.with_context(|| format!("cannot write in {}", folder.path().display()))?;

    let started = Instant::now();
    let result = judge_once(misbehaviour, &data, &lock_file, builder)?;
    let expected = expected_verdict(misbehaviour);
    let fault = if result.verdict != expected {
        Some(format!("expected {expected}"))
    } else if started.elapsed() >= Misbehaviour::LIFETIME {
        Some("the judge did not end it in time".into())
    } else if misbehaviour == Misbehaviour::Orphan && stays_locked(&lock, LOCK_RELEASE_TIME)? {
        Some("its child was left running".into())
    } else {
        None
    };
    Ok(SelfTest { name: misbehaviour.name(), result, fault })
}

fn expected_verdict(misbehaviour: Misbehaviour) -> Verdict {
    match misbehaviour {
        Misbehaviour::None | Misbehaviour::DeepRecursion | Misbehaviour::Orphan => {
            Verdict::Accepted
        }
        Misbehaviour::WrongAnswer => Verdict::WrongAnswer,
        Misbehaviour::TooSlow => Verdict::TimeLimit,
        Misbehaviour::TooLarge => Verdict::MemoryLimit,
        Misbehaviour::Crash => Verdict::RuntimeError,
        Misbehaviour::Flood => Verdict::OutputLimit,
    }
}

/// Only the limit that is tested is tight.
fn limits(misbehaviour: Misbehaviour) -> Layer {
    let mut limits = Layer::default();
    match misbehaviour {
        Misbehaviour::TooSlow => limits.time_limit = Some(Time(Duration::from_millis(300))),
        Misbehaviour::TooLarge => limits.memory_limit = Some(Size(Misbehaviour::MEMORY.0 / 2)),
        Misbehaviour::Flood => limits.output_limit = Some(Size(Misbehaviour::OUTPUT.0 / 16)),
        _ => {}
    }
    limits
}

/// `data` is both the input and the answer.
fn judge_once(
    misbehaviour: Misbehaviour,
    data: &Path,
    lock_file: &Path,
    builder: &mut Builder,
) -> Result<CaseResult> {
    let mut problem = Problem::default();
    problem.tests.cases.push(Case::new("1".into(), data.into(), Answer::In(data.into())));
    let binary = env::current_exe().context("cannot find cpjudge's own file")?;
    let plan = Plan::new(Ok(problem), &limits(misbehaviour), false).with(Solution::File(binary));
    let mut entries = build::entries(builder, vec![plan], &mut Silent)?;
    match &mut entries[0].programs {
        Ok(programs) => {
            programs.solution.args.extend(misbehaviour.arguments(lock_file));
            programs.solution.confinement.allow_reading(lock_file);
        }
        Err(error) => return Ok(CaseResult::new(error.verdict(), Some(error.message.clone()))),
    }
    let options = judge::Options { cancel: builder.cancel().clone(), ..judge::Options::default() };
    Ok(judge::run(&entries, &options, &mut Silent)?.remove(0).results.remove(0))
}

fn stays_locked(file: &File, time: Duration) -> io::Result<bool> {
    let started = Instant::now();
    loop {
        match file.try_lock() {
            Ok(()) => return Ok(false),
            Err(TryLockError::Error(error)) => return Err(error),
            Err(TryLockError::WouldBlock) if started.elapsed() >= time => return Ok(true),
            Err(TryLockError::WouldBlock) => thread::sleep(Duration::from_millis(10)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lock_shows_for_as_long_as_its_holder_lives() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let holder = File::open(file.path()).unwrap();
        holder.lock_shared().unwrap();
        assert!(stays_locked(file.as_file(), Duration::ZERO).unwrap());
        drop(holder);
        assert!(!stays_locked(file.as_file(), LOCK_RELEASE_TIME).unwrap());
    }
}
