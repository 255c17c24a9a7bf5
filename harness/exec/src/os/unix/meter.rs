//! Adds up the CPU time and memory of a whole process tree.
//!
//! Memory is limited by sampling the resident size. A limit on the address space would break the
//! JVM and the sanitizers, and would turn MLE into RE.

use std::collections::HashMap;
use std::time::Duration;

use rustix::process::Pid;

use super::reap::Reaped;
use crate::Size;
use crate::os::host::Process;
use crate::os::types::SAMPLE_INTERVAL;

#[derive(Default)]
pub struct Meter {
    uncharged_cpu: Duration,
    reaped_cpu: Duration,
    sampled_cpu: Duration,
    /// What each process had used when it was last seen. The time of a child whose parent ignores
    /// SIGCHLD is in no other total.
    cpu_by_process: HashMap<Pid, Duration>,
    /// The least that a child of such a parent is charged.
    least_charges: HashMap<Pid, Duration>,
    peak_memory: Size,
    /// The sum of resident sizes when shared pages were last accounted for.
    last_measured_sum: Size,
}

impl Meter {
    /// For processes that have spent this time on earlier runs.
    pub fn without(uncharged_cpu: Duration) -> Self {
        Self { uncharged_cpu, ..Self::default() }
    }

    pub fn cpu(&self) -> Duration {
        self.reaped_cpu.max(self.sampled_cpu).saturating_sub(self.uncharged_cpu)
    }

    pub fn peak_memory(&self) -> Size {
        self.peak_memory
    }

    pub fn add_reaped(&mut self, reaped: &Reaped) {
        self.reaped_cpu += reaped.cpu;
        self.peak_memory = self.peak_memory.max(reaped.peak_memory);
    }

    pub fn add_sample(&mut self, processes: &[Process], memory_limit: Size) {
        let cpu = self.reaped_cpu + processes.iter().map(|process| process.cpu).sum::<Duration>();
        for process in processes {
            let is_lost = || {
                processes
                    .iter()
                    .any(|parent| parent.pid == process.parent && parent.ignores_children)
            };
            // Children that live shorter than a tick show no time at all. The chance that a sample
            // finds one at work is its share of the interval, so on average this charge is right.
            if process.is_runnable && !self.cpu_by_process.contains_key(&process.pid) && is_lost() {
                self.least_charges.insert(process.pid, SAMPLE_INTERVAL);
            }
            let least = self.least_charges.get(&process.pid).copied().unwrap_or_default();
            self.cpu_by_process.insert(process.pid, process.own_cpu.max(least));
        }
        self.sampled_cpu = self.sampled_cpu.max(cpu).max(self.cpu_by_process.values().sum());

        let largest = processes.iter().map(|process| process.resident).max().unwrap_or_default();
        self.peak_memory = self.peak_memory.max(largest);
        // The plain sum counts shared pages again and again, and the true one is slow to get.
        let sum = Size(processes.iter().map(|process| process.resident.0).sum());
        let may_matter =
            sum != self.last_measured_sum && sum.0 > self.peak_memory.0 + self.peak_memory.0 / 16;
        if may_matter || (sum > memory_limit && sum > self.peak_memory) {
            self.last_measured_sum = sum;
            let owners = processes.iter().filter(|process| !borrows_memory(process, processes));
            let total = owners.map(|process| process.proportional_memory().0).sum();
            self.peak_memory = self.peak_memory.max(Size(total));
        }
    }
}

/// Between `vfork` and `exec`, a child shows its parent's memory as its own.
fn borrows_memory(child: &Process, processes: &[Process]) -> bool {
    processes.iter().any(|parent| {
        parent.pid == child.parent
            && (parent.resident, parent.address_space) == (child.resident, child.address_space)
    })
}
