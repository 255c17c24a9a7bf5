//! Chooses the back end. A build for an unsupported system stops with one message, before hundreds
//! of errors can follow.

use std::env;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!(r#"cargo::rustc-check-cfg=cfg(backend, values("linux", "posix", "windows"))"#);
    let wants_posix = env::var_os("CARGO_FEATURE_POSIX_BACKEND").is_some();
    match env::var("CARGO_CFG_TARGET_OS").as_deref() {
        Ok("linux") if !wants_posix => println!(r#"cargo::rustc-cfg=backend="linux""#),
        Ok("linux" | "macos") => println!(r#"cargo::rustc-cfg=backend="posix""#),
        Ok("windows") => println!(r#"cargo::rustc-cfg=backend="windows""#),
        _ => println!("cargo::error=cpjudge runs on Linux, macOS and Windows only."),
    }
}
