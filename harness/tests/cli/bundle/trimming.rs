//! What a bundle of C or C++ can go without: the judge's own headers, and local code.

use super::output_of;
use crate::support::{Judged, TestDir, has_tools};

const DEBUGGING: &str = r#"#include <stdio.h>
#ifdef LOCAL
#include "debug.h"
#include "missing.h"
#else
#define trace(x)
#endif
#include "sum.h"
int main(void) {
    #ifndef ONLINE_JUDGE
    puts("here");
    #endif
#if defined(LOCAL) && defined(OTHER)
    puts("here");
#elif defined(OTHER)
    printf("other ");
#endif
#ifdef MINE
    puts("mine");
#endif
    trace(1);
    printf("%d", sum(1, 2));
}
"#;

#[track_caller]
fn bundle(dir: &TestDir, flags: &[&str]) -> Judged {
    let bundled = dir.run(&[&["bundle", "a.c"], flags].concat());
    dir.write("alone/a.c", &bundled.exits(0).stdout);
    bundled
}

fn large_header() -> String {
    "// A long explanation.\n".repeat(1000)
}

#[test]
fn local_code_is_dropped_with_the_headers_that_it_includes() {
    if !has_tools(&["gcc"]) {
        return;
    }
    let dir = TestDir::with_case("", "3");
    let sum = "#pragma once\n#ifndef LOCAL\nint sum(int a, int b) { return a + b; }\n\
               #else\n#error here\n#endif";
    dir.write("a.c", DEBUGGING).write("debug.h", large_header()).write("sum.h", sum);
    bundle(&dir, &[]).says("--strip-local cuts the bundle from 22.").never_says("warning");

    let stripped = bundle(&dir, &["--strip-local"]);
    stripped.says("mine").never_says("LOCAL").never_says("here").never_says("explanation");
    assert_eq!(stripped.stderr, "");
    dir.judge(&["test", "alone/a.c", "--tests", "tests"]).is(0, &["AC"]);
    assert_eq!(output_of(&dir, "gcc", &["-Werror", "-DOTHER", "alone/a.c"]), "other 3");

    dir.write("cpjudge.toml", "[bundle]\nstrip_local = true").write("debug.h", "/* never closed");
    assert_eq!(bundle(&dir, &[]).stdout, stripped.stdout);
    bundle(&dir, &["-U", "MINE"]).never_says("mine");
}

#[test]
fn a_macro_that_the_source_sets_decides_nothing() {
    let dir = TestDir::new();
    let source = "#ifndef ONLINE_JUDGE\n#define LOCAL\n#endif\n#include \"a.h\"\n\
                  #ifdef LOCAL\nint local;\n#endif\n#include \"gone.h\"\n";
    dir.write("a.c", source).write("a.h", "");
    bundle(&dir, &["--strip-local"]).never_says("int local").says("a.c:8: \"gone.h\" is not found");
    dir.write("a.h", "\n#define LOCAL 1\n");
    let bundled = bundle(&dir, &["--strip-local"]);
    bundled.says("#ifdef LOCAL\nint local").says("a.h:2: the source sets LOCAL itself");
    assert_eq!(bundled.never_says("ONLINE_JUDGE").stderr.matches("gone.h").count(), 1);
}

#[test]
fn headers_that_the_judge_has_stay_as_includes() {
    if !has_tools(&["gcc"]) {
        return;
    }
    let dir = TestDir::with_case("", "3");
    let source = "#include <atcoder/one>\n#include \"atcoder2/two.h\"\n#include <stdio.h>\n\
                  int main(void) { printf(\"%d\", ONE + TWO); }";
    dir.write("a.c", source)
        .write("cpjudge.toml", "include_paths = ['acl']")
        .write("acl/atcoder/one", large_header() + "#define ONE 1")
        .write("atcoder2/two.h", "#include \"atcoder/one\"\n#define TWO 2");
    bundle(&dir, &[]).says("if the judge has atcoder/, --keep atcoder/ cuts the bundle from 45.");

    let small = bundle(&dir, &["--keep", "atcoder/"]);
    small.says("#include <atcoder/one>").says("#define TWO").never_says("explanation");
    assert_eq!(small.stderr, "");
    dir.judge(&["test", "alone/a.c", "--tests", "tests"]).is(0, &["AC"]);
    dir.write("cpjudge.toml", "include_paths = ['acl']\n[bundle]\nkeep = ['atcoder']");
    assert_eq!(bundle(&dir, &[]).stdout, small.stdout);
}
