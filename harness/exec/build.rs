//! Stops a build for an unsupported system with one message, before hundreds of errors can follow.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    if std::env::var("CARGO_CFG_TARGET_OS").as_deref() != Ok("linux") {
        println!(
            "cargo::error=cpjudge runs on Linux only. On Windows, install it inside WSL 2; on \
             macOS, in a Linux container or virtual machine."
        );
    }
}
