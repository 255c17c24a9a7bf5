//! Starts a process inside a job object, so that it is never outside one. The standard library
//! cannot do that.

#![allow(unsafe_code)]

use std::io;
use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle, RawHandle};
use std::path::Path;
use std::ptr::{null, null_mut};

use windows_sys::Win32::Foundation::{
    ERROR_BAD_EXE_FORMAT, ERROR_EXE_MACHINE_TYPE_MISMATCH, HANDLE_FLAG_INHERIT,
    SetHandleInformation, TRUE,
};
use windows_sys::Win32::System::Console::GetConsoleCP;
use windows_sys::Win32::System::Diagnostics::Debug::{
    SEM_FAILCRITICALERRORS, SEM_NOGPFAULTERRORBOX, SEM_NOOPENFILEERRORBOX, SetErrorMode,
};
use windows_sys::Win32::System::Threading::{
    CREATE_NEW_PROCESS_GROUP, CREATE_NO_WINDOW, CREATE_UNICODE_ENVIRONMENT, CreateProcessW,
    DeleteProcThreadAttributeList, EXTENDED_STARTUPINFO_PRESENT, InitializeProcThreadAttributeList,
    LPPROC_THREAD_ATTRIBUTE_LIST, PROC_THREAD_ATTRIBUTE_HANDLE_LIST,
    PROC_THREAD_ATTRIBUTE_JOB_LIST, PROCESS_INFORMATION, STARTF_USESTDHANDLES, STARTUPINFOEXW,
    UpdateProcThreadAttribute,
};

use super::job_object::{JobObject, Process, Spawned};
use super::{command_line, environment};
use crate::os::types::Job;
use crate::os::windows::win32::{check, wide};

pub fn spawn(
    Job { program, folder, .. }: &Job,
    streams: &[OwnedHandle; 3],
    scratch: &Path,
    processes: &JobObject,
) -> io::Result<Spawned> {
    let (path, line) = command_line::of(program)?;
    let (path, mut line, folder) = (wide(path)?, wide(line)?, wide(dunce::simplified(folder))?);
    let variables = environment::of(program, scratch)?;

    let (streams, jobs) = (streams.each_ref().map(AsRawHandle::as_raw_handle), [processes.raw()]);
    for stream in streams {
        // SAFETY: the handle is open, and is our own copy.
        check(unsafe { SetHandleInformation(stream, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT) })?;
    }
    // Without the list of handles, it would also get those of a program that starts beside it.
    let attributes = [
        (PROC_THREAD_ATTRIBUTE_HANDLE_LIST, &streams[..]),
        (PROC_THREAD_ATTRIBUTE_JOB_LIST, &jobs),
    ];
    let mut attributes = Attributes::new(&attributes)?;
    let mut startup = STARTUPINFOEXW { lpAttributeList: attributes.raw(), ..Default::default() };
    let basic = &mut startup.StartupInfo;
    (basic.cb, basic.dwFlags) = (size_of::<STARTUPINFOEXW>() as u32, STARTF_USESTDHANDLES);
    [basic.hStdInput, basic.hStdOutput, basic.hStdError] = streams;

    let mut made = PROCESS_INFORMATION::default();
    // SAFETY: each string ends in a NUL, and the variables in two. All outlive the call. After it
    // has succeeded, the two handles are open and have no other owner.
    unsafe {
        // A dialog would wait for a click. Programs inherit this mode.
        SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX | SEM_NOOPENFILEERRORBOX);
        check(CreateProcessW(
            path.as_ptr(),
            line.as_mut_ptr(),
            null(),
            null(),
            TRUE,
            creation_flags(),
            variables.as_ptr().cast(),
            folder.as_ptr(),
            (&raw const startup).cast(),
            &raw mut made,
        ))?;
        Ok(Spawned {
            process: Process(OwnedHandle::from_raw_handle(made.hProcess)),
            main_thread: OwnedHandle::from_raw_handle(made.hThread),
        })
    }
}

/// In a group of its own, a program does not get the console's Ctrl-C.
fn creation_flags() -> u32 {
    // SAFETY: the call takes no pointer.
    let has_console = unsafe { GetConsoleCP() } != 0;
    // With no console to share, it would open a window for one.
    let window = if has_console { 0 } else { CREATE_NO_WINDOW };
    CREATE_NEW_PROCESS_GROUP | CREATE_UNICODE_ENVIRONMENT | EXTENDED_STARTUPINFO_PRESENT | window
}

pub fn explain(error: &io::Error) -> String {
    match error.raw_os_error().map(i32::cast_unsigned) {
        Some(ERROR_BAD_EXE_FORMAT | ERROR_EXE_MACHINE_TYPE_MISMATCH) => {
            "it is no program for Windows; give a script to its interpreter, with --command".into()
        }
        _ => error.to_string(),
    }
}

/// Lists of handles, each under its attribute.
struct Attributes<'a> {
    /// In words, for their alignment.
    room: Vec<usize>,
    /// The room points to them.
    _lists: &'a [(u32, &'a [RawHandle])],
}

impl<'a> Attributes<'a> {
    fn new(lists: &'a [(u32, &'a [RawHandle])]) -> io::Result<Self> {
        let (count, mut size) = (lists.len() as u32, 0);
        // SAFETY: with no list, the call only tells the size that one needs.
        unsafe { InitializeProcThreadAttributeList(null_mut(), count, 0, &raw mut size) };
        let mut room = vec![0_usize; size.div_ceil(size_of::<usize>())];
        let raw = room.as_mut_ptr().cast();
        // SAFETY: the room has that size.
        check(unsafe { InitializeProcThreadAttributeList(raw, count, 0, &raw mut size) })?;
        let attributes = Self { room, _lists: lists };
        for &(attribute, handles) in lists {
            let (name, value, size) = (attribute as usize, handles.as_ptr(), size_of_val(handles));
            // SAFETY: the list is initialised, and the handles outlive it.
            check(unsafe {
                UpdateProcThreadAttribute(raw, 0, name, value.cast(), size, null_mut(), null())
            })?;
        }
        Ok(attributes)
    }

    fn raw(&mut self) -> LPPROC_THREAD_ATTRIBUTE_LIST {
        self.room.as_mut_ptr().cast()
    }
}

impl Drop for Attributes<'_> {
    fn drop(&mut self) {
        // SAFETY: the list was initialised, and is not used again.
        unsafe { DeleteProcThreadAttributeList(self.raw()) };
    }
}
