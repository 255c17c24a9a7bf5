//! The exit codes that stand for crashes on Windows. Every system knows them, because a shard from
//! Windows can be merged on any.

use crate::CrashKind;

/// The kind and the name of the crash, unless a program would choose this code itself.
pub fn describe(exit_code: i32) -> Option<(CrashKind, &'static str)> {
    Some(match exit_code as u32 {
        0xC000_0005 | 0x8000_0001 => (CrashKind::SegmentationFault, "an access violation"),
        0xC000_0374 => (CrashKind::SegmentationFault, "a corrupted heap"),
        0xC000_00FD => (CrashKind::StackOverflow, "a stack overflow"),
        0xC000_0006 | 0x8000_0002 => (CrashKind::BusError, "a page or alignment fault"),
        0xC000_0094 => (CrashKind::Arithmetic, "an integer division by zero"),
        0xC000_0095 => (CrashKind::Other, "an integer overflow in a division"),
        0xC000_008D..=0xC000_0093 => (CrashKind::Arithmetic, "a floating-point exception"),
        0xC000_001D | 0xC000_0096 | 0x8000_0003 => (CrashKind::IllegalInstruction, "a trap"),
        0xC000_0409 | 0xC000_0602 | 0x4000_0015 => (CrashKind::Abort, "a fatal error"),
        // Those that C++ throws under Microsoft's compiler, and under GCC.
        0xE06D_7363 | 0x2047_4343 => (CrashKind::Abort, "an uncaught exception"),
        0xC000_0135 | 0xC000_0139 | 0xC000_007B => {
            (CrashKind::MissingLibrary, "a missing or wrong DLL")
        }
        0xC000_0017 | 0xC000_012D => (CrashKind::Other, "a lack of memory"),
        0xC000_013A => (CrashKind::Other, "an interrupt from the keyboard"),
        0xC000_0000..=0xC0FF_FFFF => (CrashKind::Other, "a system error"),
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::describe;
    use crate::{Crash, CrashKind, Status, describe_status};

    /// Wine reports a stack overflow as success, so no test with a program can show this.
    #[test]
    fn a_stack_overflow_is_named_and_survives_a_shard() {
        let status = Status::Crashed(Crash::from(0xC000_00FD_u32 as i32));
        assert_eq!(
            describe_status(status),
            "crashed with a stack overflow, code 0xC00000FD (too deep a recursion, or too large \
             a local array)"
        );
        let stored: Status =
            serde_json::from_str(&serde_json::to_string(&status).unwrap()).unwrap();
        assert!(stored.is_crash(CrashKind::StackOverflow));
    }

    #[test]
    fn codes_that_programs_choose_and_signals_are_no_exceptions() {
        for code in [-1, -42, 0, 1, 3, 11, 42, 255, 1_000_000_007, i32::MAX, i32::MIN] {
            assert_eq!(describe(code), None, "{code}");
        }
    }
}
