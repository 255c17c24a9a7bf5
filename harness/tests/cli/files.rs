//! Problems that read and write named files.

use crate::support::{TestDir, has_tools};

const FILES: [&str; 4] = ["--input-file", "a.in", "--output-file", "a.out"];

#[test]
fn each_case_has_its_own_files() {
    let dir = TestDir::new();
    for number in 0..16 {
        dir.case(&number.to_string(), number.to_string(), number.to_string());
    }
    dir.script("a", "sleep 0.05; cat a.in >>a.out; echo noise");
    dir.judge(&[&["test", "a", "--jobs", "8"], &FILES[..]].concat()).is(0, &["AC"; 16]);
    dir.write("tests/problem.toml", "title = 'A'\ninput_file = 'a.in'\noutput_file = 'a.out'");
    dir.judge(&["test", "a"]).is(0, &["AC"; 16]);
}

#[test]
fn the_streams_are_no_way_round_the_files() {
    let dir = TestDir::with_case("x", "x");
    let judge =
        |script: &str| dir.script("a", script).judge(&[&["test", "a"], &FILES[..]].concat());
    judge("cat a.in").is(1, &["WA"]).says("did not write the file a.out, and printed to stdout");
    judge("cat >a.out").is(1, &["WA"]);
    judge(&format!("ln -s {} a.out", dir.path("tests/1.out").display())).is(1, &["WA"]);
    judge("head -c 70000000 /dev/zero >a.out").is(1, &["OLE"]);
    dir.judge(&["test", "a", "--input-file", "../x"]).exits(2).says("no folder");
}

#[test]
fn defines_choose_between_files_and_streams() {
    if !has_tools(&["gcc"]) {
        return;
    }
    let dir = TestDir::with_case("", "x");
    let source = "#include <stdio.h>\nint main() {\n#if defined(FILES) || !defined(ONLINE_JUDGE)\n\
                  freopen(\"a.out\", \"w\", stdout);\n#endif\nputs(\"x\"); }";
    dir.write("a.c", source).judge(&["test", "a.c"]).is(0, &["AC"]);
    dir.judge(&["test", "a.c", "-D", "FILES"])
        .is(1, &["WA"])
        .says("it wrote a.out: see --input-file");
    dir.write("cpjudge.toml", "language.c.defines = []");
    dir.judge(&["test", "a.c", "--output-file", "a.out"]).is(0, &["AC"]);
}
