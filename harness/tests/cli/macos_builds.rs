//! The defaults for macOS, with scripts round this machine's compilers in the place of its own.

use std::env;

use crate::support::{CPJUDGE, Judged, TestDir, has_tools};

const STACK_FLAG: &str = "-Wl,-stack_size,0x20000000";

fn with_macos_defaults() -> TestDir {
    let dir = TestDir::with_case("", "3\n");
    dir.write("cpjudge.toml", include_str!("../../core/src/load/languages-macos.toml"));
    dir
}

/// Puts `name` on `PATH`. It insists on the flag that only Apple's linker knows, drops it, and runs
/// `command`.
fn stand_in(dir: &TestDir, name: &str, command: &str) {
    let path = env::var("PATH").unwrap();
    let body = format!(
        r#"case "$*" in *{STACK_FLAG}*) ;; *) exit 1;; esac
for word; do shift; set -- "$@" "$(printf %s "$word" | sed 's/{STACK_FLAG}/-Wl,-O1/')"; done
PATH='{path}' exec {command} "$@""#
    );
    dir.script(&format!("../tools/bin/{name}"), &body);
}

fn judge(dir: &TestDir, args: &[&str]) -> Judged {
    let path = format!("{}:{}", dir.path("../tools/bin").display(), env::var("PATH").unwrap());
    dir.finish(dir.judge_command(&[&["test"], args].concat()).env("PATH", path))
}

#[test]
fn the_newest_gcc_is_preferred_except_for_debugging() {
    if !has_tools(&["g++"]) {
        return;
    }
    let dir = with_macos_defaults();
    for (name, number) in [("g++", 1), ("g++-99", 2), ("g++-100", 3), ("g++-101-wrapper", 4)] {
        stand_in(&dir, name, &format!("g++ -DCOMPILER={number}"));
    }
    dir.write("../tools/bin/g++-102", "not executable");
    dir.write("a.cpp", "#include <cstdio>\nint main() { printf(\"%d\\n\", COMPILER); }");
    judge(&dir, &["a.cpp"]).is(0, &["AC"]);
    judge(dir.case("1", "", "1\n"), &["a.cpp", "--debug"]).is(0, &["AC"]);
}

#[test]
fn a_library_without_the_big_header_gets_one() {
    if !has_tools(&["clang++"]) {
        return;
    }
    let dir = with_macos_defaults();
    stand_in(&dir, "g++-100", "clang++ -stdlib=libc++");
    dir.write("library.h", "#include <bits/stdc++.h>\nconst int FIRST = 1;");
    let main = "std::vector v{FIRST, 2}; std::cout << std::reduce(v.begin(), v.end()) << '\\n';";
    let source =
        format!("#include \"library.h\"\nstatic_assert(_LIBCPP_VERSION);\nint main() {{ {main} }}");
    judge(dir.write("a.cpp", source), &["a.cpp"]).is(0, &["AC"]).never_says("not found");

    dir.write("library.h", "#include <bits/stdc++.h>\nconst int FIRST = 2;");
    judge(&dir, &["a.cpp"]).is(1, &["WA"]);

    dir.write("a.cpp", "#include <bits/stdc++.h>\nint main() { return missing; }");
    judge(&dir, &["a.cpp"]).has_entries(1, &["CE"]).says("missing").never_says("not found");
}

#[test]
fn c_and_rust_are_linked_with_a_stack_and_so_get_no_warning_about_it() {
    if !has_tools(&["gcc"]) {
        return;
    }
    let dir = with_macos_defaults();
    stand_in(&dir, "gcc", "gcc");
    stand_in(&dir, "rustc", "rustc");
    dir.write("a.c", "#include <stdio.h>\nint main(void) { puts(\"3\"); }");
    dir.write("a.rs", "fn main() { println!(\"3\"); }").script("a", "echo 3");
    let under_ulimit = |file: &str| {
        let path = "PATH=$PWD/../tools/bin:$PATH";
        dir.shell(&format!("ulimit -s 65520 && {path} '{CPJUDGE}' test {file}"), "")
    };
    for file in ["a.c", "a.rs"] {
        under_ulimit(file).exits(0).never_says("the stack is limited");
    }
    under_ulimit("a").exits(0).says("the stack is limited");
}
