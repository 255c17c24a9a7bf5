//! Turns readings of a job into its CPU time and its peak memory.
//!
//! Each has two sources, and the larger counts. Windows fills in both, but Wine keeps no accounts
//! for a job, and forgets a process's peak when it ends.

use std::time::{Duration, Instant};

use crate::Size;

/// Time is counted in steps of 16 ms, and a program may have to wait for a core.
const LONGEST_BUSY_SILENCE: Duration = Duration::from_millis(250);

#[derive(Clone, Copy, Default)]
pub struct Reading {
    /// Of every process that the job has held.
    pub job_cpu: Duration,
    pub main_thread_cpu: Duration,
    /// The sum of the working sets at this moment.
    pub resident: Size,
    /// The highest peak of any one process.
    pub highest_peak: Size,
    pub processes: usize,
}

pub struct Meter {
    cpu: Duration,
    peak_memory: Size,
    last_progress: Instant,
}

impl Meter {
    pub fn new() -> Self {
        Self { cpu: Duration::ZERO, peak_memory: Size(0), last_progress: Instant::now() }
    }

    pub fn add(&mut self, reading: Reading, now: Instant) {
        let cpu = reading.job_cpu.max(reading.main_thread_cpu);
        if cpu > self.cpu {
            (self.cpu, self.last_progress) = (cpu, now);
        }
        self.peak_memory = self.peak_memory.max(reading.resident).max(reading.highest_peak);
    }

    pub fn cpu(&self) -> Duration {
        self.cpu
    }

    pub fn peak_memory(&self) -> Size {
        self.peak_memory
    }

    /// Whether it has used the CPU of late.
    pub fn is_busy(&self, now: Instant) -> bool {
        now - self.last_progress < LONGEST_BUSY_SILENCE
    }
}

/// These readings are those that Windows gives and Wine does not.
#[cfg(test)]
mod tests {
    use super::*;

    const SECOND: Duration = Duration::from_secs(1);

    #[test]
    fn other_threads_and_children_count_through_the_job() {
        let (mut meter, now) = (Meter::new(), Instant::now());
        let reading =
            Reading { job_cpu: SECOND * 3, main_thread_cpu: SECOND, ..Reading::default() };
        meter.add(reading, now);
        assert_eq!(meter.cpu(), SECOND * 3);
        meter.add(Reading { job_cpu: SECOND * 4, ..reading }, now + SECOND);
        assert!(meter.is_busy(now + SECOND));
        meter.add(Reading { job_cpu: SECOND * 4, ..reading }, now + SECOND * 2);
        assert!(!meter.is_busy(now + SECOND * 2));
    }

    #[test]
    fn a_peak_between_two_samples_counts() {
        let (mut meter, now) = (Meter::new(), Instant::now());
        meter.add(Reading { resident: Size::mib(5), ..Reading::default() }, now);
        meter.add(Reading { highest_peak: Size::mib(300), ..Reading::default() }, now);
        meter.add(Reading::default(), now);
        assert_eq!(meter.peak_memory(), Size::mib(300));
    }
}
