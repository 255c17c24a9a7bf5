//! Signals as crashes.

use std::fmt;

use crate::status::{Crash, CrashKind};

impl From<i32> for Crash {
    fn from(signal: i32) -> Self {
        let kind = match signal {
            libc::SIGSEGV => CrashKind::SegmentationFault,
            libc::SIGABRT => CrashKind::Abort,
            libc::SIGFPE => CrashKind::Arithmetic,
            libc::SIGILL | libc::SIGTRAP => CrashKind::IllegalInstruction,
            libc::SIGBUS => CrashKind::BusError,
            libc::SIGPIPE => CrashKind::BrokenPipe,
            libc::SIGKILL => CrashKind::Killed,
            libc::SIGXCPU => CrashKind::CpuLimit,
            libc::SIGXFSZ => CrashKind::FileSizeLimit,
            libc::SIGSYS => CrashKind::ForbiddenCall,
            _ => CrashKind::Other,
        };
        Self { kind, number: signal }
    }
}

impl fmt::Display for Crash {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "killed by signal {}", self.number)?;
        let name = signal_hook::low_level::signal_name(self.number);
        name.map_or(Ok(()), |name| write!(formatter, ", {name}"))
    }
}

#[cfg(test)]
mod tests {
    use crate::status::{CrashKind, Status};

    #[test]
    fn a_crash_is_stored_as_released_shards_have_it() {
        let stored = r#"{"Signalled":11}"#;
        let status: Status = serde_json::from_str(stored).unwrap();
        assert!(status.is_crash(CrashKind::SegmentationFault));
        assert_eq!(serde_json::to_string(&status).unwrap(), stored);
    }
}
