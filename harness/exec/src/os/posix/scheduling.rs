//! POSIX has no say in whether a thread that wakes up pushes another aside.

pub fn wake_in_turn() {}

pub fn wake_at_once() {}
