//! Bundles of Rust sources outside the workspace.

use super::{bundle, is_refused, output_of};
use crate::support::TestDir;

const SOURCE: &str = "contest/src/bin/a.rs";

fn package(dir: &TestDir, folder: &str, dependencies: &str, library: &str) {
    let manifest = format!("[package]\nname = '{folder}'\nedition = '2021'\n[dependencies]\n");
    dir.write(&format!("{folder}/Cargo.toml"), manifest + dependencies)
        .write(&format!("{folder}/src/lib.rs"), library);
}

#[test]
fn a_lone_source_gets_its_modules() {
    let dir = TestDir::with_case("", "4");
    dir.write("a.rs", "mod lib;\nfn main() { print!(\"{}\", lib::N) }")
        .write("lib.rs", "pub const N: u8 = 4;");
    assert_eq!(bundle(&dir, "a.rs", "a.rs").stderr, "");
    dir.judge(&["test", "alone/a.rs", "--tests", "tests"]).is(0, &["AC"]);
}

#[test]
fn the_path_libraries_that_are_used_are_bundled() {
    let dir = TestDir::with_case("", "1111");
    let dependencies = "algo = { package = 'my-algo', path = '../my-algo' }\n\
                        unused.path = '../unused'\nderive.path = '../derive'\nrand = '1'";
    package(&dir, "contest", dependencies, "pub const OWN: u32 = 1000;");
    let algo = "pub use base::one;\npub mod inner { pub const TEN: u32 = 10 * base::ONE; }\n\
                #[macro_export]\nmacro_rules! ten { () => { $crate::inner::TEN } }\n\
                #[macro_export]\nmacro_rules! sum { () => { $crate::ten!() + $crate::one!() } }\n\
                pub fn random() -> u8 { rand::random() }";
    package(&dir, "my-algo", "base.path = '../base'\nrand = '1'", algo);
    let base =
        "pub const ONE: u32 = 1;\n#[macro_export]\nmacro_rules! one { () => { $crate::ONE } }";
    package(&dir, "base", "", base);
    package(&dir, "unused", "", "not even Rust");
    package(&dir, "derive", "[lib]\nproc-macro = true", "");
    let source = "use algo::sum;\nmod part { pub fn get() -> u32 { 10 * algo::ten!() } }\n\
                  fn main() { print!(\"{}\", sum!() + part::get() + contest::OWN) }";
    dir.write(SOURCE, source).write("contest/src/bin/b.rs", "broken");
    assert_eq!(bundle(&dir, SOURCE, "a.rs").never_says("mod unused").stderr, "");
    dir.judge(&["test", "alone/a.rs", "--tests", "tests"]).is(0, &["AC"]).never_says("warning");

    dir.write(SOURCE, "use derive::It;\nfn main() {}");
    is_refused(&dir, SOURCE, "contest/Cargo.toml: `derive` cannot be bundled");
}

#[test]
fn the_judges_crates_stay_as_they_are_used_and_are_named() {
    let dir = TestDir::new();
    let dependencies = "proconio = '0.4'\ntools = { package = 'iter-tools', version = '1' }\n\
                        unused = '1'\nlib.path = '../lib'";
    package(&dir, "contest", dependencies, "");
    package(&dir, "lib", "num = '1'", "use num::N;\npub fn get() -> u8 { N }");
    let source = "use proconio::N;\nmod part { pub use tools::N; }\n\
                  fn main() { print!(\"{}\", N + part::N + lib::get()) }";
    dir.write(SOURCE, source);
    bundle(&dir, SOURCE, "a.rs").says("the judge must have: iter-tools, num, proconio");

    dir.write("stand_in.rs", "pub const N: u8 = 2;");
    let mut args = vec!["--edition=2021".to_owned(), "alone/a.rs".into()];
    for name in ["proconio", "iter_tools", "num"] {
        let flags = ["stand_in.rs", "--crate-type=lib", "--crate-name", name];
        dir.finish(dir.command("rustc").args(flags)).exits(0);
        args.push(format!("--extern={name}=lib{name}.rlib"));
    }
    let args: Vec<&str> = args.iter().map(String::as_str).collect();
    assert_eq!(output_of(&dir, "rustc", &args), "6");

    let kept = dir.run(&["bundle", SOURCE, "--keep", "lib"]);
    kept.exits(0).says("must have: iter-tools, lib, proconio").never_says("mod lib");
}
