//! Bundles of C and C++ sources.

use std::fs;
use std::os::unix::fs::symlink;

use super::{bundle, is_refused, output_of};
use crate::support::{CPJUDGE, TestDir, has_tools};

/// A C program that prints an expression after these lines.
fn program(lines: &str, value: &str) -> String {
    format!("{lines}\n#include <stdio.h>\nint main(void) {{ printf(\"%d\", {value}); }}")
}

/// Checks that `a.c` and its bundle both print `expected`.
#[track_caller]
fn both_print(dir: &TestDir, flags: &[&str], expected: &str) {
    for source in ["a.c", "alone/a.c"] {
        let args = [flags, &["-Werror", source]].concat();
        assert_eq!(output_of(dir, "gcc", &args), expected, "{}", dir.read(source));
    }
}

#[test]
fn own_headers_are_inlined_once_by_whatever_path() {
    if !has_tools(&["gcc"]) {
        return;
    }
    let dir = TestDir::new();
    dir.write("cpjudge.toml", "include_paths = ['lib']")
        .write("one.h", "#pragma once\nint one = 1;")
        .write("stdio.h", "#error <> does not look beside the source")
        .write("lib/one.h", "#error the header beside the source comes first")
        .write("lib/sub/ten.h", "#if !defined(TEN)\n#define TEN\n#include \"near.h\"\n#endif\n")
        .write("lib/sub/near.h", "#include \"../../one.h\"\nint ten = 10;\n");
    symlink("one.h", dir.path("link.h")).unwrap();
    let includes = "#include \"one.h\"\n#include <sub/ten.h>\n#include \"sub/ten.h\"\n\
                    #include \"link.h\"\n#include \"./lib/../one.h\"";
    dir.write("a.c", program(includes, "one + ten"));
    let bundled = bundle(&dir, "a.c", "a.c");
    bundled.says("#include <stdio.h>").never_says("pragma").never_says("warning");
    for definition in ["int one", "int ten"] {
        assert_eq!(bundled.stdout.matches(definition).count(), 1);
    }
    assert_eq!(output_of(&dir, "gcc", &["-Werror", "alone/a.c"]), "11");
}

#[test]
fn what_only_the_compiler_is_led_to_is_named() {
    let dir = TestDir::new();
    dir.write("lib/k.h", "#define K 3").write("a.c", program("#include <k.h>", "K"));
    let mut command = dir.command(CPJUDGE);
    command.args(["bundle", "a.c"]).env("CPATH", dir.path("lib"));
    dir.finish(&mut command).exits(0).says("lib/k.h is not in the bundle").says("<k.h>");
    let set = |flags: &str| dir.write("cpjudge.toml", format!("language.c.flags = '{flags}'"));
    set("-isystem {config_dir}/lib").run(&["bundle", "a.c"]).says("lib/k.h is not in the bundle");
    dir.run(&["bundle", "a.c", "--keep", "k.h"]).exits(0).never_says("warning");
    set("-include k.h {config_dir}/more.c").write("more.c", "");
    dir.run(&["bundle", "a.c"])
        .exits(0)
        .says("flags add k.h")
        .says("more.c, which the bundle lacks");
}

#[test]
fn only_real_directives_count() {
    if !has_tools(&["g++"]) {
        return;
    }
    let dir = TestDir::new();
    let source = r#"// #include "no.h"
/*
#include "no.h"
*/
// continued \
#include "no.h"
auto raw = R"x(
)"
#include "no.h"
)x";
auto text = "\" /* \
#include \"no.h\"";
char quote = '"'; int big = 1'000; /* ' 
#include "no.h"
*/
#if 0
don't
#endif
/* before */ # /* inside */ inc\
lude \
  "one.h" /* after
  */
%:include "two.h" // digraph
#include <cstdio>
int main() { std::printf("%d%s%s", one + two, raw, text); }
"#;
    dir.write("a.cpp", source).write("no.h", "#error inlined");
    dir.write("one.h", "int one = 1; // ends in \\").write("two.h", "int two = 2;");
    bundle(&dir, "a.cpp", "a.cpp").never_says("inlined");
    let expected = "3\n)\"\n#include \"no.h\"\n\" /* #include \"no.h\"";
    for source in ["a.cpp", "alone/a.cpp"] {
        assert_eq!(output_of(&dir, "g++", &[source]), expected);
    }
}

#[test]
fn a_header_first_included_under_a_condition_is_there_either_way() {
    if !has_tools(&["gcc"]) {
        return;
    }
    let dir = TestDir::new();
    dir.write("base.h", "#pragma once\nint base = 1;\n")
        .write("more.h", "#ifndef MORE\n#define MORE\n#include \"base.h\"\nint more = 2;\n#endif")
        .write("some.h", "#ifdef A\n#pragma once\n#endif\n+ 10\n");
    let lines = "#if defined A\n#include \"more.h\"\n#elif defined B\n#include \"base.h\"\n\
                 int *early = &base;\n#endif\n#include \"more.h\"\n#include \"base.h\"\n\
                 int some = 0\n#include \"some.h\"\n#include \"some.h\"\n;";
    dir.write("a.c", program(lines, "base + more + some"));
    bundle(&dir, "a.c", "a.c");
    for (flag, expected) in [("-DA", "13"), ("-DB", "23"), ("-DC", "23")] {
        both_print(&dir, &[flag], expected);
    }
}

#[test]
fn a_header_that_is_meant_to_be_repeated_is() {
    if !has_tools(&["gcc"]) {
        return;
    }
    let dir = TestDir::new();
    dir.write("bare.h", "+ 1")
        .write("undone.h", "#ifndef U\n#define U\n+ 10\n#endif")
        .write("else.h", "#ifndef E\n#define E\n#else\n+ 100\n#endif")
        .write("tail.h", "#ifndef T\n#define T\n#endif\n+ 1000");
    let all =
        ["bare", "undone", "else", "tail"].map(|it| format!("#include \"{it}.h\"\n")).concat();
    dir.write("a.c", program(&format!("int sum = 0\n{all}#undef U\n{all};"), "sum"));
    bundle(&dir, "a.c", "a.c");
    both_print(&dir, &[], "2122");
}

#[test]
fn a_cycle_ends_at_a_guard_and_is_an_error_without_one() {
    let dir = TestDir::new();
    dir.write("x.h", "#pragma once\n#include \"y.h\"\nint x = 1;")
        .write("y.h", "#ifndef Y\n#define Y\n#include \"x.h\"\nint y = 2;\n#endif")
        .write("a.c", program("#include \"x.h\"\n#include \"y.h\"", "x + y"));
    bundle(&dir, "a.c", "a.c");
    if has_tools(&["gcc"]) {
        both_print(&dir, &[], "3");
    }
    dir.write("x.h", "#include \"x.h\"");
    is_refused(&dir, "a.c", "x.h: includes are nested more than 200 deep; it includes itself");
}

#[test]
fn what_cannot_be_inlined_stays_and_is_warned_of_if_it_matters() {
    let dir = TestDir::new();
    let harmless = "#include \"bits/stdc++.h\"\n#ifdef LOCAL\n#include \"debug.h\"\n#endif\n";
    dir.write("a.cpp", harmless);
    assert_eq!(bundle(&dir, "a.cpp", "a.cpp").all(), harmless);
    let doubtful = "#include \"typo.h\"\n#include NAME\n#if __has_include(\"here.h\")\n#endif\n";
    dir.write("a.cpp", doubtful).write("here.h", "");
    let bundled = bundle(&dir, "a.cpp", "a.cpp");
    bundled.says("a.cpp:1: \"typo.h\" is not found").says("a.cpp:2: this kind of include");
    assert_eq!(bundled.says("a.cpp:3: __has_include(\"here.h\")").stdout, doubtful);
}

#[test]
fn files_may_be_saved_in_any_way() {
    if !has_tools(&["gcc"]) {
        return;
    }
    let dir = TestDir::new();
    let utf16 = "\u{feff}#define WIDE \\\r\n 1\r\n".encode_utf16().flat_map(u16::to_le_bytes);
    let source = program("#include \"wide.h\"\n#include \"old.h\"", "WIDE + (int)sizeof old");
    dir.write("wide.h", utf16.collect::<Vec<_>>())
        .write("old.h", b"\xef\xbb\xbf#pragma once\r\nchar old[] = \"\xe9\";")
        .write("a.c", format!("\u{feff}{}", source.replace('\n', "\r\n")));
    let bundled = dir.command(CPJUDGE).args(["bundle", "a.c"]).output().unwrap();
    dir.write("alone/a.c", bundled.stdout);
    assert_eq!(output_of(&dir, "gcc", &["-Werror", "alone/a.c"]), "3");
}

#[test]
fn a_header_that_leaves_something_open_is_refused() {
    let dir = TestDir::new();
    dir.write("a.c", "#include \"x.h\"");
    for (header, message) in [
        ("\n/* open", "x.h:2: this comment does not end"),
        ("R\"x( )\"", "x.h:1: this raw string does not end"),
        ("#if A\n", "x.h:1: this condition has no #endif"),
        ("#endif", "x.h:1: this directive has no #if"),
    ] {
        dir.write("x.h", header);
        is_refused(&dir, "a.c", message);
    }
}

#[test]
fn sizes_are_limited() {
    let dir = TestDir::new();
    dir.write("a.c", "#include \"0.h\"").write("40.h", " ".repeat(4096));
    for level in 0..40 {
        dir.write(&format!("{level}.h"), format!("#include \"{}.h\"\n", level + 1).repeat(2));
    }
    is_refused(&dir, "a.c", "add up to over 16 MiB");
    fs::File::create(dir.path("0.h")).unwrap().set_len(17 << 20).unwrap();
    is_refused(&dir, "a.c", "0.h: larger than the limit of 16 MiB");
}
