//! Compilers and the build cache.

use std::fs;

use crate::support::{ECHO, TestDir, has_cpp, has_python, has_tools};

const SOURCE: &str = "#include <cstdio>\n#include \"value.h\"\nint main() { std::puts(VALUE); }";

/// The builds of all sources.
fn builds(dir: &TestDir) -> Vec<String> {
    let root = "../cache/cpjudge/builds";
    let slots = dir.names_in(root).into_iter();
    let names = slots.flat_map(|slot| dir.names_in(&format!("{root}/{slot}")));
    names.filter(|name| name.starts_with("build-")).collect()
}

#[test]
fn a_build_is_reused_until_a_header_changes_or_is_hidden() {
    if !has_cpp() {
        return;
    }
    let dir = TestDir::with_case("", "1");
    dir.write("a.cpp", SOURCE).write("my lïb/value.h", "#define VALUE \"1\"");
    dir.write("cpjudge.toml", "include_paths = ['my lïb']");
    dir.judge(&["test", "a.cpp"]).is(0, &["AC"]);
    let first = builds(&dir);
    dir.judge(&["test", "a.cpp"]).is(0, &["AC"]);
    assert_eq!((first.len(), builds(&dir)), (1, first));
    dir.write("my lïb/value.h", "#define VALUE \"2\"").judge(&["test", "a.cpp"]).is(1, &["WA"]);
    dir.write("value.h", "#define VALUE \"1\"").judge(&["test", "a.cpp"]).is(0, &["AC"]);
}

#[test]
fn a_file_that_a_flag_names_by_its_whole_path_is_an_input() {
    if !has_python() {
        return;
    }
    let dir = TestDir::with_case("1", "1");
    let flag = format!("-I{}", dir.path("data").display());
    let copy = "import shutil, sys; shutil.copy(sys.argv[1][2:], sys.argv[2])";
    let table = format!(
        "[language.python]\ncompile = ['{{runtime}}', '-c', '{copy}', '{flag}', '{{out}}/a']\nrun = '{{runtime}} {{out}}/a'\nself_contained = true"
    );
    dir.write("cpjudge.toml", table).write("a.py", "");
    dir.write("data", ECHO).judge(&["test", "a.py"]).is(0, &["AC"]);
    dir.write("data", "print(2)").judge(&["test", "a.py"]).is(1, &["WA"]);
}

#[test]
fn a_full_cache_drops_what_is_not_in_use() {
    if !has_python() {
        return;
    }
    let dir = TestDir::with_case("1", "1");
    dir.write("cpjudge.toml", "cache_size = '1B'");
    let slots = || fs::read_dir(dir.path("../cache/cpjudge/builds")).unwrap().count();
    dir.write("a.py", ECHO).judge(&["test", "a.py"]).is(0, &["AC"]);
    let after_one = slots();
    dir.write("a.py", "print(1)").judge(&["test", "a.py"]).is(0, &["AC"]);
    assert_eq!((after_one, slots()), (1, 1));
}

#[test]
fn c_has_the_formats_of_c99() {
    if has_tools(&["gcc"]) {
        let dir = TestDir::with_case("", "4 0.5");
        let source = "#include <stdio.h>\nint main() { printf(\"%zu %.1Lf\", sizeof(int), 0.5L); }";
        dir.write("a.c", source).judge(&["test", "a.c"]).is(0, &["AC"]).never_says("-Wformat");
    }
}

#[test]
fn the_big_header_compiles_and_debug_stops_at_a_bad_index() {
    if !has_cpp() {
        return;
    }
    let dir = TestDir::with_case("", "0");
    dir.write("a.cpp", "#include <bits/stdc++.h>\nint main() { std::cout << 0; }");
    dir.judge(&["test", "a.cpp"]).is(0, &["AC"]);
    dir.write("b.cpp", "#include <vector>\nint main() { return std::vector<int>(1)[1] * 0; }");
    dir.judge(&["test", "b.cpp", "--debug"]).is(1, &["RE"]);
}
