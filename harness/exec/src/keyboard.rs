//! Hears of keys as they are pressed.

use std::io::Read;
use std::thread;

use crate::os::{self, SingleKeys};

/// Longer than what any one key sends.
const LONGEST_BURST: usize = 256;

/// The terminal is as before once this is dropped.
pub struct Keyboard {
    _mode: SingleKeys,
}

impl Keyboard {
    /// Calls `on_key` from another thread. `None` if nobody types at stdin.
    pub fn listen(on_key: impl Fn(char) + Send + 'static) -> Option<Self> {
        let mode = SingleKeys::start()?;
        let mut stdin = os::open_stdin().ok()?;
        let read = move || {
            let mut burst = [0; LONGEST_BURST];
            while let Ok(length @ 1..) = stdin.read(&mut burst) {
                // An arrow key or a paste sends several bytes, which may hold any letter.
                if let [key] = burst[..length] {
                    on_key(key.into());
                }
            }
        };
        thread::Builder::new().spawn(read).ok().map(|_| Self { _mode: mode })
    }
}
