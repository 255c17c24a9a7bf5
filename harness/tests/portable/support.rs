//! What these tests need besides `common`.

pub use crate::common::*;

pub fn has_cpp() -> bool {
    has_tools(&["g++"])
}

pub fn has_python() -> bool {
    let names = ["python3", "python", "py"];
    is_available("Python", names.iter().any(|name| cpjudge_exec::find_program(name).is_some()))
}
