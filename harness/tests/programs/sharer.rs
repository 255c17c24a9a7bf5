//! Uses the files that the C library keeps in shared folders. Each line of stdin is one step, and
//! prints `ok`, what it read, or the kind of its error.

use std::ffi::{CString, c_char, c_void};
use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::os::fd::FromRawFd;
use std::thread::sleep;
use std::time::Duration;

const READ_WRITE: i32 = 2;
const CREATE_NEW: i32 = 0o300;
const MOST_MIB: usize = 64;

unsafe extern "C" {
    fn tmpfile() -> *mut c_void;
    fn fileno(stream: *mut c_void) -> i32;
    fn shm_open(name: *const c_char, flags: i32, mode: u32) -> i32;
    fn shm_unlink(name: *const c_char) -> i32;
    fn sem_open(name: *const c_char, flags: i32, ...) -> *mut c_void;
    fn sem_trywait(semaphore: *mut c_void) -> i32;
    fn sem_close(semaphore: *mut c_void) -> i32;
}

fn main() {
    for line in io::stdin().lines().map(Result::unwrap) {
        let words: Vec<&str> = line.split(' ').collect();
        println!("{}", step(&words).unwrap_or_else(|error| format!("{:?}", error.kind())));
    }
}

fn step(words: &[&str]) -> io::Result<String> {
    match *words {
        ["temporary", text] => {
            let mut file = temporary()?;
            file.write_all(text.as_bytes())?;
            file.rewind()?;
            return io::read_to_string(file);
        }
        ["fill-temporary", mib] => fill(temporary()?, mib).map(std::mem::forget)?,
        ["create", name, text] => {
            shared(name, READ_WRITE | CREATE_NEW)?.write_all(text.as_bytes())?
        }
        ["fill", name, mib] => fill(shared(name, READ_WRITE | CREATE_NEW)?, mib).map(drop)?,
        ["read", name] => return io::read_to_string(shared(name, 0)?),
        ["overwrite", name, text] => shared(name, READ_WRITE)?.write_all(text.as_bytes())?,
        ["unlink", name] => {
            let name = CString::new(name)?;
            // SAFETY: the name is a live string.
            checked(unsafe { shm_unlink(name.as_ptr()) })?;
        }
        ["semaphore", name, count] => take(name, CREATE_NEW, count.parse().unwrap())?,
        ["take", name] => take(name, 0, 0)?,
        ["linger"] => sleep(Duration::from_secs(30)),
        _ => panic!("unknown step {words:?}"),
    }
    Ok("ok".into())
}

fn temporary() -> io::Result<File> {
    // SAFETY: the stream is checked, and is not used again, so the file alone owns its descriptor.
    unsafe {
        let stream = tmpfile();
        Ok(File::from_raw_fd(checked(if stream.is_null() { -1 } else { fileno(stream) })?))
    }
}

fn shared(name: &str, flags: i32) -> io::Result<File> {
    let name = CString::new(name)?;
    // SAFETY: the name is a live string, and the descriptor is new.
    unsafe { Ok(File::from_raw_fd(checked(shm_open(name.as_ptr(), flags, 0o600))?)) }
}

/// Opens a semaphore, and takes one from its count.
fn take(name: &str, flags: i32, count: u32) -> io::Result<()> {
    let name = CString::new(name)?;
    // SAFETY: the name is a live string, and the semaphore is used only while it is open.
    unsafe {
        let semaphore = sem_open(name.as_ptr(), flags, 0o600, count);
        checked(if semaphore.is_null() { -1 } else { sem_trywait(semaphore) })?;
        checked(sem_close(semaphore)).map(drop)
    }
}

fn fill(mut file: File, mib: &str) -> io::Result<File> {
    let length = mib.parse::<usize>().unwrap().min(MOST_MIB) << 20;
    io::copy(&mut io::repeat(1).take(length as u64), &mut file)?;
    Ok(file)
}

fn checked(result: i32) -> io::Result<i32> {
    if result < 0 { Err(io::Error::last_os_error()) } else { Ok(result) }
}
