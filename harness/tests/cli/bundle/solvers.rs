//! Bundles of Rust solvers.

use std::fs;
use std::path::Path;

use super::{bundle, is_refused, output_of};
use crate::support::{CPJUDGE, Judged, TestDir};

const SOLVER: &str = "solvers/one/src/main.rs";
const LIBRARY: &str = "solvers/my-lib/src/lib.rs";

fn package(dir: &TestDir, folder: &str, rest: &str) {
    let name = folder.rsplit('/').next().unwrap();
    let manifest = format!("[package]\nname = '{name}'\nedition = '2021'\n{rest}");
    dir.write(&format!("{folder}/Cargo.toml"), manifest);
}

/// The problem `one`, whose solver depends on `my-lib`.
fn workspace(solver: &str, library: &str) -> TestDir {
    let dir = TestDir::new();
    dir.write(
        "Cargo.toml",
        "[workspace]\nresolver = '2'\nmembers = ['solvers/*']\nexclude = ['far']",
    )
    .write("problems/one/problem.toml", "title = 'One'")
    .write("fixtures/one/1.in", "")
    .write("fixtures/one/1.out", "")
    .write(SOLVER, solver)
    .write(LIBRARY, library);
    package(&dir, "solvers/one", "[dependencies]\nmy-lib.path = '../my-lib'");
    package(&dir, "solvers/my-lib", "");
    dir
}

/// Checks that the bundle builds without a warning, and what it prints.
#[track_caller]
fn prints(dir: &TestDir, expected: &str) -> Judged {
    let bundled = bundle(dir, "one", "main.rs");
    let args = ["--edition", "2021", "-Dwarnings", "alone/main.rs"];
    assert_eq!(output_of(dir, "rustc", &args), expected, "{}", bundled.stdout);
    bundled
}

#[test]
fn every_problems_bundle_passes_its_fixtures() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
    let dir = TestDir::new();
    let file = dir.path("bundle.rs");
    let problems = fs::read_dir(root.join("problems")).unwrap().map(|entry| entry.unwrap().path());
    let problems: Vec<_> = problems.filter(|path| path.is_dir()).collect();
    assert!(!problems.is_empty());
    for problem in problems {
        let id = problem.file_name().unwrap();
        let cpjudge = || {
            let mut command = dir.command(CPJUDGE);
            command.current_dir(root);
            command
        };
        let bundled = dir.finish(cpjudge().arg("bundle").arg(id));
        assert_eq!(bundled.exits(0).stderr, "");
        assert!(bundled.never_says("cfg(test)").never_says("```").stdout.len() < 64 << 10);
        // Squeezing would take these, and leave the core unreadable.
        bundled.says("} // mod bfs_core\n").says("pub struct Search<'a, S: Space> {\n");
        dir.write("bundle.rs", &bundled.stdout);
        // The limit is relaxed because this is no test of speed.
        let flags = ["--time-limit", "20s", "--solution"];
        let judged = dir.finish(cpjudge().arg("test").arg(id).args(flags).arg(&file));
        judged.exits(0).says("PASS").never_says("warning");
    }
}

#[test]
fn the_solver_stays_as_written_and_the_library_is_cut_down() {
    let solver = "//! Why.\n\nuse my_lib::{ Used };\n\n/// How.\nfn main() {\n    // Odd.\n    \
                  print!( \"{}\", Used::new().text() );\n}\n";
    let library = r"//! Gone.
#![deny(missing_docs)]
mod gone_module;
mod used;
#[cfg(test)]
mod gone_and_absent;
pub use crate::{gone_module::Gone, used::Used};
";
    let used = r#"use std::collections::{BTreeMap, VecDeque};
/// Gone.
pub struct Used(VecDeque<u8>);
impl Used {
    /** Gone. */
    pub fn new() -> Self { Self(VecDeque::new()) }
    // Gone with its method.
    pub fn gone(&self) -> BTreeMap<u8, crate::Gone> { BTreeMap::new() } // Gone too.
    pub fn text(&self) -> &str {
        // A reason.
        "é crate::


/// }"
    }
}
#[cfg(all(test, unix))]
impl Used { fn text() { gone() } }
"#;
    let gone = "pub struct Gone;\nimpl Gone { pub fn new() {} }\nimpl Drop for Gone { fn drop(&mut self) {} }";
    let dir = workspace(&format!("{solver}\n#[test]\nfn gone() {{}}\n"), library);
    dir.write("solvers/my-lib/src/used.rs", format!("\u{feff}{}", used.replace('\n', "\r\n")))
        .write("solvers/my-lib/src/gone_module.rs", gone);
    let bundled = prints(&dir, "é crate::\n\n\n/// }");
    bundled.says("// A reason.").never_says("Gone").never_says("gone").never_says("BTreeMap");
    assert!(bundled.stdout.starts_with(solver), "{}", bundled.stdout);
}

#[test]
fn a_variable_keeps_no_function_of_another_module() {
    let solver = "fn main() { let total = my_lib::get(); print!(\"{total}{}\", total) }";
    let library = "mod other { pub fn total() { /* Gone. */ } }
mod near { pub fn one() -> u8 { 1 } pub fn two() -> u8 { 2 } pub fn four() -> u8 { 4 } }
pub fn get() -> u8 { use near::{one, two}; one() + two() + near::four() }";
    prints(&workspace(solver, library), "77").never_says("Gone");
    for get in [
        "pub fn get() -> u8 { use near::*; one() }",
        "use near::*; pub fn get() -> u8 { one() }",
        "pub fn get() -> u8 { macro_rules! call { ($f:ident) => { near::$f() } } call!(one) }",
    ] {
        let library = format!("mod near {{ pub fn one() -> u8 {{ 1 }} }}\n{get}");
        prints(&workspace(solver, &library), "11");
    }
}

#[test]
fn code_may_be_meant_for_bundles_alone_or_kept_out_of_them() {
    let library = "#[cfg(not(cpjudge_bundle))]
mod gone;
#[cfg(all(unix, not(cpjudge_bundle)))]
pub fn get() -> u8 { gone::get() }
#[cfg(cpjudge_bundle)]
pub fn get() -> u8 { 2 }";
    let dir = workspace("fn main() { print!(\"{}\", my_lib::get()) }", library);
    prints(&dir, "2").never_says("gone").never_says("cpjudge_bundle");
}

#[test]
fn a_library_that_is_a_little_too_large_is_indented_with_tabs() {
    let steps = "            sum += 1; // Stays.\n".repeat(2500);
    let text = "    format!(\"{sum}\n    spaces\")";
    let library = format!("pub fn get() -> String {{\n    let mut sum = 0;\n{steps}{text}\n}}");
    let dir = workspace("fn main() { print!(\"{}\", my_lib::get()) }", &library);
    prints(&dir, "2500\n    spaces").says("\n\t\t\tsum += 1; // Stays.\n");
}

#[test]
fn a_library_that_would_be_too_large_is_squeezed() {
    let solver = "fn main() {\n    // Stays.\n    print!( \"{}\", my_lib::get(&1) );\n}\n";
    let library = r##"pub fn get<'a>(r#in: &'a i32) -> String {
    // COMMENT
    let (sum, pair) = (2 / *r#in - -1, ((7, 8), 1. ));
    let text: &'static str = r#"a  "b" // c
    d"#;
    let is_less = sum < -sum || !matches!(b' ', b'a' ..= b'z');
    let/* */last = 'outer: loop { break 'outer 'x' };
    format!("{sum}  {} {text} {is_less} {last} {}", pair.0 .1, pair.1)
}"##;
    let dir = workspace(solver, &library.replace("COMMENT", &"long ".repeat(14_000)));
    let bundled = prints(&dir, "3  8 a  \"b\" // c\n    d true x 1");
    bundled.never_says("long").says("{let(sum,pair)=(");
    assert!(bundled.stdout.starts_with(solver), "{}", bundled.stdout);
    assert_eq!(bundled.stderr, "");
}

#[test]
fn what_is_reached_without_its_name_being_written_is_kept() {
    let solver = r#"use my_lib::prelude::*;
fn main() {
    let mut out = my_lib::out();
    write!(out, "{}", 2.twice() + (0..3).twice());
    out.by_alias();
    out.by_macro();
}"#;
    let library = r#"
pub mod prelude { pub use crate::numbers::Twice as _; }
mod numbers {
    pub trait Twice { fn twice(self) -> u8; }
    impl Twice for u8 { fn twice(self) -> u8 { self * 2 } }
    impl Twice for std::ops::Range<u8> { fn twice(self) -> u8 { self.end * 2 } }
    pub struct Range;
}
mod format {
    use std::fmt::Write;
    const WIDTH: usize = 3;
    const MARK: char = '!';
    pub struct Out(pub String);
    pub fn unused(_: impl Write) {}
    impl Out {
        pub fn write_fmt(&mut self, text: std::fmt::Arguments) {
            self.0.write_str(&format!("{text}{MARK}{:0WIDTH$}", 7)).unwrap();
        }
    }
    impl Drop for Out { fn drop(&mut self) { print!("{}", self.0) } }
}
type Alias = format::Out;
impl Alias { pub fn by_alias(&mut self) { self.0.push('a') } }
macro_rules! method {
    ($name:ident, $call:ident) => { pub fn $name(&mut self) { self.$call(letter()) } };
}
mod calls {
    use crate::format::Out;
    use crate::letters::letter;
    impl Out {
        method!(by_macro, r#add);
        fn add(&mut self, letter: char) { self.0.push(letter) }
    }
}
mod letters { pub fn letter() -> char { 'm' } }
pub fn out() -> format::Out { format::Out(String::new()) }
"#;
    prints(&workspace(solver, library), "10!007am").never_says("fn unused");
}

#[test]
fn modules_macros_and_further_libraries_are_followed() {
    let solver = "mod part;\nuse my_lib::{self, sum};\n\
                  fn main() { print!(\"{}\", sum!(part::get()) + ::my_lib::a::b::B + one::OWN) }";
    let library = "pub mod a;\n#[macro_export]\n\
                   macro_rules! sum { ($x:expr) => { $x + $crate::a::c::C } }";
    let dir = workspace(solver, library);
    package(
        &dir,
        "solvers/my-lib",
        "[dependencies]\nnear = { package = 'far', path = '../../far' }",
    );
    package(&dir, "far", "[dev-dependencies]\nunheard-of = '1'");
    dir.write("far/src/lib.rs", "#![no_std]\npub const FAR: u32 = 1;")
        .write("solvers/one/src/lib.rs", "pub const OWN: u32 = 1000;")
        .write("solvers/one/src/part.rs", "use my_lib::a;\npub fn get() -> u32 { a::far() } // End")
        .write("solvers/my-lib/src/a/b/mod.rs", "pub const B: u32 = 10 * near::FAR;")
        .write("solvers/my-lib/src/other.rs", "pub const C: u32 = 100;")
        .write(
            "solvers/my-lib/src/a.rs",
            "pub mod b;\n#[path = \"other.rs\"]\npub mod c;\npub(in crate::a) use near as n;\n\
             pub fn far() -> u32 { n::FAR }",
        );
    prints(&dir, "1111");
}

#[test]
fn code_for_each_architecture_is_kept() {
    let library = r#"
#[cfg(target_arch = "x86_64")]
mod fast {
    use std::arch::x86_64::{_mm_cvtsi128_si32, _mm_set1_epi32};
    #[target_feature(enable = "sse2")]
    pub unsafe fn seven() -> i32 { _mm_cvtsi128_si32(_mm_set1_epi32(7)) }
}
#[cfg(target_arch = "x86_64")]
use fast::seven;
#[cfg(not(target_arch = "x86_64"))]
unsafe fn seven() -> i32 { 3 + 4 }
pub fn get() -> i32 { unsafe { seven() } }
"#;
    let dir = workspace("fn main() { print!(\"{}\", my_lib::get()) }", library);
    prints(&dir, "7").says("3 + 4").says("#[target_feature(enable = \"sse2\")]");
}

/// Each way to nest without brackets: what opens a level, the core, and what closes a level.
const CHAINS: &[[&str; 3]] = &[
    ["!", "1", ""],
    ["&", "1", ""],
    ["return ", "1", ""],
    ["|a, b| ", "1", ""],
    ["||", "1", ""],
    ["a = ", "1", ""],
    ["", "1", "+1"],
    ["", "a", "?"],
    ["", "a", "()"],
    ["if a {} else ", "{}", ""],
    ["match ", "a", " {}"],
];

#[test]
fn code_of_any_depth_is_bundled_or_refused() {
    let dir = workspace("fn main() { my_lib::get() }", "");
    let too_long = "lib.rs:1: an expression or type runs over 10000 tokens";
    let write = |[open, core, close]: [&str; 3], levels: usize| {
        let (open, close) = (open.repeat(levels), close.repeat(levels));
        dir.write(LIBRARY, format!("pub fn get() {{ {open}{core}{close} }}"));
    };
    for &chain @ [open, _, close] in CHAINS {
        let level: proc_macro2::TokenStream = format!("{open}{close}").parse().unwrap();
        write(chain, 9990 / level.into_iter().count());
        bundle(&dir, "one", "main.rs");
        write(chain, 10_000);
        is_refused(&dir, "one", too_long);
    }
    for (open, close, levels) in [("&", "", 9980), ("<", ">::A", 1990), ("A<B, ", ">", 1990)] {
        let write = |levels| {
            let (open, close) = (open.repeat(levels), close.repeat(levels));
            dir.write(LIBRARY, format!("pub fn get(_: {open}C{close}) {{}}"));
        };
        write(levels);
        bundle(&dir, "one", "main.rs");
        write(10_000);
        is_refused(&dir, "one", too_long);
    }
    write(["(", "1", &format!("){}", "?".repeat(5000))], 100);
    is_refused(&dir, "one", too_long);
    dir.write(LIBRARY, format!("#[doc = {}1{}] fn a() {{}}", "(".repeat(9999), ")".repeat(9999)));
    is_refused(&dir, "one", "lib.rs:1: brackets are nested more than 256 deep");
}

#[test]
fn long_code_that_is_flat_is_bundled() {
    let [table, statements, arms, items] =
        ["-1, ", "a(); ", "1 | 2 => 3, ", "#[inline] fn a() {} "].map(|piece| piece.repeat(6000));
    let library =
        format!("pub fn get() {{ [{table}]; {statements} match 1 {{ {arms} }} }} {items}");
    bundle(&workspace("fn main() { my_lib::get() }", &library), "one", "main.rs").says(&table);
}

#[test]
fn modules_that_multiply_are_refused() {
    let twice = |next| format!("#[path = \"{next}.rs\"] mod a; #[path = \"{next}.rs\"] mod b;");
    let dir = workspace("use my_lib;", &twice(0));
    for level in 0..30 {
        dir.write(&format!("solvers/my-lib/src/{level}.rs"), twice(level + 1));
    }
    dir.write("solvers/my-lib/src/30.rs", "");
    is_refused(&dir, "one", ".rs: there are over 2000 module files");
}

#[test]
fn code_that_cannot_be_bundled_is_an_error_that_names_its_file() {
    let dir = workspace("fn main() { my_lib::get() }", "");
    let deep = format!("const A: u8 = {}1{};", "(".repeat(9999), ")".repeat(9999));
    for (library, message) in [
        ("\nfn get() { let = 1; }", "lib.rs:2: expected"),
        ("\n\nfn get()", "lib.rs:3: unexpected end of input"),
        ("\nfn get() {", "lib.rs:2: a bracket"),
        ("mod absent;", "lib.rs:1: module `absent` is missing"),
        ("#[path = \"lib.rs\"] mod again;", "lib.rs:1: modules nest more than 32 deep"),
        ("#[cfg_attr(unix, path = \"a.rs\")] mod a;", "lib.rs:1: a `path` under `cfg_attr`"),
        ("pub fn get() { include!(\"x\") }", "lib.rs:1: `include!` cannot be bundled"),
        ("extern crate alloc;", "lib.rs:1: `extern crate` cannot be bundled"),
        ("pub fn get() { cfg!(cpjudge_bundle); }", "lib.rs:1: write `#[cfg(cpjudge_bundle)]`"),
        ("#[cfg(any(unix, cpjudge_bundle))] mod a {}", "lib.rs:1: write `#[cfg(cpjudge_bundle)]`"),
        (&deep, "lib.rs:1: brackets are nested more than 256 deep"),
    ] {
        dir.write(LIBRARY, library);
        is_refused(&dir, "one", message);
    }
    dir.write(LIBRARY, "").write(SOLVER, "mod my_lib {} use ::my_lib as other;");
    is_refused(&dir, "one", "main.rs:1: `my_lib` is also the name of a library");
}

#[test]
fn a_package_that_cannot_be_bundled_is_an_error_that_names_its_manifest() {
    let dir = workspace("use my_lib;", "");
    is_refused(&dir, "onee", "did you mean `one`?");
    for (manifest, message) in [
        ("[lib]\nproc-macro = true", "one/Cargo.toml: `my-lib` cannot be bundled"),
        ("build = 'src/lib.rs'", "`my-lib` cannot be bundled: a bundle has no build script"),
        ("[oops", "my-lib/Cargo.toml"),
    ] {
        package(&dir, "solvers/my-lib", manifest);
        is_refused(&dir, "one", message);
    }
    package(&dir, "solvers/my-lib", "");
    dir.write("problems/one/problem.toml", "title = 'One'\nsolver = 'two'");
    is_refused(&dir, "one", "no binary `two`");
}

#[test]
fn features_and_other_editions_are_warned_of() {
    let dir = workspace("use my_lib;", "\n#[cfg(feature = \"fast\")]\npub fn get() {}");
    dir.write("solvers/my-lib/Cargo.toml", "[package]\nname = 'my-lib'\nedition = '2024'");
    let bundled = bundle(&dir, "one", "main.rs");
    bundled.says("lib.rs:2: in a bundle, all Cargo features are off").says("edition 2024");
}
