//! Keeps the launcher's own memory out of the figures of its programs.

#![allow(unsafe_code)]

use std::ffi::{c_int, c_void};
use std::{fs, ptr, slice};

/// Lets go of the code that starting up has paged in, and forgets the peak that it made: a program's
/// peak memory starts from ours.
pub fn trim_resident_memory() {
    unsafe extern "C" fn release(
        object: *mut libc::dl_phdr_info,
        _: usize,
        _: *mut c_void,
    ) -> c_int {
        let page = rustix::param::page_size();
        // SAFETY: the loader passes a live description, with that many headers.
        let (base, headers) = unsafe {
            let object = &*object;
            (object.dlpi_addr, slice::from_raw_parts(object.dlpi_phdr, object.dlpi_phnum.into()))
        };
        for segment in headers
            .iter()
            .filter(|header| header.p_type == libc::PT_LOAD && header.p_flags & libc::PF_W == 0)
        {
            let start = (base + segment.p_vaddr) as usize;
            let (first, end) = (start.next_multiple_of(page), start + segment.p_filesz as usize);
            let length = (end - end % page).saturating_sub(first);
            // SAFETY: these whole pages were never writable, so they are read again from their file.
            unsafe { libc::madvise(first as *mut c_void, length, libc::MADV_DONTNEED) };
        }
        0
    }
    // SAFETY: the callback ignores the null pointer.
    unsafe { libc::dl_iterate_phdr(Some(release), ptr::null_mut()) };
    let _ = fs::write("/proc/self/clear_refs", "5");
}
