//! A Rust solution that is a binary of a Cargo project. Every dependency has a path.

use std::fs::{self, File};
use std::time::SystemTime;

use crate::support::{CPJUDGE, Judged, TestDir, has_sandbox};

const A: &str = "src/bin/a.rs";
const PRINTS_IT: &str = "fn main() { println!(\"{}\", helper::number()); }";

fn manifest(name: &str, rest: &str) -> String {
    format!("[package]\nname = '{name}'\nversion = '0.1.0'\nedition = '2021'\n{rest}")
}

pub fn library(number: u32) -> String {
    format!("pub fn number() -> u32 {{ {number} }}")
}

/// Its library lies outside it, and the answer is 4.
pub fn contest() -> TestDir {
    let dir = TestDir::with_case("", "4");
    dir.write("Cargo.toml", manifest("abc", "[dependencies]\nhelper.path = '../my helper'"));
    dir.write("../my helper/Cargo.toml", manifest("helper", "[features]\nfive = []"));
    dir.write("../my helper/src/lib.rs", library(4)).write(A, PRINTS_IT);
    dir
}

fn test(dir: &TestDir, file: &str, flags: &[&str]) -> Judged {
    dir.judge(&[&["test", "--tests", "tests", "--solution", file], flags].concat())
}

fn builds(dir: &TestDir) -> usize {
    let slots = dir.path("../cache/cpjudge/builds").read_dir().unwrap().flatten();
    let builds = slots.flat_map(|slot| slot.path().read_dir().unwrap().flatten());
    builds.filter(|build| build.path().join("out/solution").exists()).count()
}

#[test]
fn it_is_built_once_and_again_after_any_change() {
    let dir = contest();
    dir.write("src/bin/b.rs", "not Rust yet");
    test(&dir, A, &[]).is(0, &["AC"]);
    test(&dir, A, &[]).is(0, &["AC"]);
    assert_eq!(builds(&dir), 1);
    assert_eq!(dir.names_in(""), ["Cargo.lock", "Cargo.toml", "src", "tests"]);

    // By its time, Cargo would take this file to be built already.
    let choice =
        "pub fn number() -> u32 { if cfg!(any(feature = \"five\", five)) { 5 } else { 3 } }";
    dir.write("../my helper/src/lib.rs", choice);
    let source = File::options().write(true).open(dir.path("../my helper/src/lib.rs"));
    source.unwrap().set_modified(SystemTime::UNIX_EPOCH).unwrap();
    test(&dir, A, &[]).is(1, &["WA"]).says("got 3");

    dir.write(".cargo/config.toml", "build.rustflags = ['--cfg', 'five']");
    test(&dir, A, &[]).is(1, &["WA"]).says("got 5");
    fs::remove_dir_all(dir.path(".cargo")).unwrap();
    test(&dir, A, &[]).is(1, &["WA"]).says("got 3");

    let featured = "[dependencies]\nhelper = { path = '../my helper', features = ['five'] }";
    dir.write("Cargo.toml", manifest("abc", featured));
    test(&dir, A, &[]).is(1, &["WA"]).says("got 5");
}

#[test]
fn members_of_a_workspace_may_name_their_binaries_alike() {
    let dir = TestDir::with_case("", "4");
    dir.write("Cargo.toml", "[workspace]\nresolver = '2'\nmembers = ['x', 'y', 'helper']");
    dir.write("helper/Cargo.toml", manifest("helper", "")).write("helper/src/lib.rs", library(4));
    let rest = "[[bin]]\nname = 'a'\npath = 'a.rs'\n[dependencies]\nhelper.path = '../helper'";
    dir.write("x/Cargo.toml", manifest("x", rest)).write("x/a.rs", PRINTS_IT);
    dir.write("y/Cargo.toml", manifest("y", rest)).write("y/a.rs", PRINTS_IT.replace("{}", "{}0"));
    test(&dir, "x/a.rs", &["--solution", "y/a.rs"]).has_entries(1, &["AC", "WA"]).says("got 40");

    dir.write("x/a.rs", "fn main() {\n    missing();\n}");
    let mut inside = dir.judge_command(&["test", "--tests", "../tests", "--solution", "a.rs"]);
    let judged = dir.finish(inside.current_dir(dir.path("x")));
    judged.has_entries(1, &["CE"]).says("--> a.rs:2:5");
    dir.write("helper/src/lib.rs", "\n\nfn");
    let place = format!("--> {}:3:", dir.path("helper/src/lib.rs").display());
    test(&dir, "y/a.rs", &[]).has_entries(1, &["CE"]).says(&place);
}

#[test]
fn a_file_that_is_no_target_is_built_alone() {
    let dir = TestDir::with_case("", "4");
    let alone = "fn main() { println!(\"4\"); }";
    dir.write("Cargo.toml", "[package").write("a.rs", alone).write("src/main.rs", alone);
    test(&dir, "a.rs", &[]).is(0, &["AC"]);
    test(&dir, "src/main.rs", &[]).has_entries(2, &["JE"]).says("Cargo.toml:1:");

    dir.write("Cargo.toml", manifest("abc", "autobins = false\n[lib]")).write("src/lib.rs", ")(");
    dir.write(A, alone);
    test(&dir, A, &[]).is(0, &["AC"]);
    assert!(!dir.path("Cargo.lock").exists());
}

#[test]
fn debug_local_and_run_apply_to_it() {
    let dir = contest();
    let source = "fn main() {
    let less = if cfg!(LOCAL) && !cfg!(ONLINE_JUDGE) { 0 } else { 5 };
    println!(\"{}\", helper::number() - less);
}";
    dir.write(A, source);
    test(&dir, A, &["--debug"]).is(1, &["RE"]).says("overflow").says("at src/bin/a.rs:3\n");
    test(&dir, A, &["--debug", "--local"]).is(0, &["AC"]);
    assert_eq!(dir.shell(&format!("{CPJUDGE} run {A} --debug --local"), "").stdout, "4\n");
}

#[test]
fn a_build_script_is_confined_and_runs_every_time() {
    let dir = TestDir::with_case("", "4");
    let script = r#"fn main() {
    let _ = std::fs::write("planted", "");
    println!("cargo:rerun-if-changed=build.rs");
    println!("cargo:rustc-env=NUMBER={}", std::fs::read_to_string("number.txt").unwrap());
}"#;
    dir.write("Cargo.toml", manifest("abc", "")).write("build.rs", script);
    dir.write("src/main.rs", "fn main() { println!(env!(\"NUMBER\")); }").write("number.txt", "4");
    if cfg!(target_arch = "x86_64") {
        // Unlike LLD, GNU's linker makes a file executable only afterwards.
        dir.write(".cargo/config.toml", "build.rustflags = ['-Clinker-features=-lld']");
    }
    test(&dir, "src/main.rs", &[]).is(0, &["AC"]);
    assert!(!has_sandbox() || !dir.path("planted").exists());
    dir.write("number.txt", "5");
    test(&dir, "src/main.rs", &[]).is(1, &["WA"]);
    dir.write("build.rs", "fn main() { panic!(\"no luck\") }");
    test(&dir, "src/main.rs", &[]).has_entries(1, &["CE"]).says("no luck");
}

#[test]
fn its_settings_run_no_program_outside_the_sandbox() {
    if has_sandbox() {
        let dir = contest();
        let wrapper = format!("echo >{}\nexec \"$@\"", dir.path("planted").display());
        let path = dir.script("wrapper", &wrapper).path("wrapper");
        dir.write(".cargo/config.toml", format!("build.rustc-workspace-wrapper = {path:?}"));
        test(&dir, A, &[]).is(0, &["AC"]);
        let strict = test(&dir, A, &["--sandbox", "strict"]);
        strict.has_entries(1, &["CE"]).says("the strict sandbox builds it without");
        assert!(!dir.path("planted").exists());
        test(&dir, A, &["--sandbox", "off"]).is(0, &["AC"]);
        assert!(dir.path("planted").exists());
    }
}

#[test]
fn shards_differ_if_a_library_does() {
    let dir = contest();
    dir.case("2", "", "4");
    let shard = |part: &str| {
        let report = format!("../{}.json", &part[..1]);
        dir.run(&["test", A, "--tests", "tests", "--shard", part, "--json", &report]).exits(0);
    };
    shard("1/2");
    shard("2/2");
    dir.run(&["merge", "../1.json", "../2.json"]).exits(0);
    dir.write("../my helper/src/lib.rs", library(4) + "\npub fn more() {}");
    shard("2/2");
    dir.run(&["merge", "../1.json", "../2.json"]).exits(2);
}

#[test]
fn a_file_that_is_no_binary_is_told_the_lines_that_make_it_one() {
    let (dir, file) = (contest(), "abc 154/d/main.rs");
    let before = dir.read("Cargo.toml");
    dir.write(file, "use std::colections::HashMap; fn main() {}");
    test(&dir, file, &[]).has_entries(1, &["CE"]).never_says("[[bin]]");
    dir.write(file, format!("use helper::number; {}", PRINTS_IT.replace("helper::", "")));
    let lines = "  [[bin]]\n  name = \"abc-154-d\"\n  path = \"abc 154/d/main.rs\"\n";
    let told = test(&dir, file, &[]);
    told.has_entries(1, &["CE"]).says("next: it was built without `helper`");
    for line in lines.lines() {
        told.says(line);
    }
    assert_eq!(dir.read("Cargo.toml"), before);
    dir.write("Cargo.toml", format!("{before}\n{lines}"));
    test(&dir, file, &[]).is(0, &["AC"]);
}

#[test]
fn a_source_that_is_a_link_is_built_again_when_it_leads_elsewhere() {
    let point = |dir: &TestDir, link: &str, target: &str| {
        _ = fs::remove_file(dir.path(link));
        std::os::unix::fs::symlink(dir.path(target), dir.path(link)).unwrap();
    };
    let dir = contest();
    dir.write("four.rs", library(4)).write("five.rs", library(5));
    dir.write(
        "first.rs",
        "mod own; fn main() { println!(\"{}\", own::number().min(helper::number())); }",
    );
    dir.write("second.rs", "fn main() { println!(\"6\"); }").write("three.rs", library(3));
    let (own, helper) = ("src/bin/own/mod.rs", "../my helper/src/lib.rs");
    dir.write(own, "");
    for (link, target) in [(A, "first.rs"), (own, "four.rs"), (helper, "five.rs")] {
        point(&dir, link, target);
    }
    test(&dir, A, &[]).is(0, &["AC"]);
    for (link, target, output) in
        [(own, "five.rs", 5), (helper, "three.rs", 3), (A, "second.rs", 6)]
    {
        point(&dir, link, target);
        test(&dir, A, &[]).is(1, &["WA"]).says(&format!("got {output}"));
    }
}

#[test]
fn a_binary_in_a_place_of_its_own_is_not_passed_over_in_silence() {
    let dir = contest();
    let rest =
        "[dependencies]\nhelper.path = '../my helper'\n[[bin]]\nname = 'b'\npath = 'wip/b.rs'";
    dir.write("Cargo.toml", manifest("abc", rest)).write("wip/b.rs", "fn main() {}");
    dir.judge(&["test"]).is(0, &["AC"]).says("leaving out 1 source, such as wip/b.rs");
}
