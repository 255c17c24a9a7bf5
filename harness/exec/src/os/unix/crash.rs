//! Signals as crashes.

pub use signal_hook::low_level::signal_name;

use crate::CrashKind;

/// A failed assertion raises a signal here.
pub const ABORT_EXIT_CODE: Option<i32> = None;

pub fn signal_kind(signal: i32) -> CrashKind {
    match signal {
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
