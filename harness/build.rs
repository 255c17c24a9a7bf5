//! Windows gives a main thread only the stack that its file asks for: by default, 1 or 2 MiB.

use std::env;

/// Enough for the deep recursion that `doctor` judges.
const STACK: u32 = 64 << 20;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    if env::var_os("CARGO_CFG_WINDOWS").is_some() {
        let is_msvc = env::var("CARGO_CFG_TARGET_ENV").is_ok_and(|name| name == "msvc");
        let option = if is_msvc { "/STACK:" } else { "-Wl,--stack," };
        println!("cargo::rustc-link-arg-bins={option}{STACK}");
    }
}
