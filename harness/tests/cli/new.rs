//! `cpjudge new`, and the templates that it shares with `listen`.

use std::fs;
use std::os::unix::fs::symlink;
use std::path::Path;

use crate::support::{TestDir, has_tools};
use crate::workspace::workspace;

const OWN_CONFIG: &str = "../config/cpjudge/cpjudge.toml";

fn builds_cleanly(language: &str, file: &str, tools: &[&str]) {
    let dir = TestDir::new();
    let made = dir.run(&["new", "a", "--language", language]);
    made.exits(0).says(&format!("made a/{file}")).never_says("--language");
    if has_tools(tools) {
        dir.write("a/1.in", "1\n").write("a/1.out", "");
        let judged = dir.judge(&["test", &format!("a/{file}"), "--time-limit", "20"]);
        // A warning names its line. The JVM may have something of its own to say.
        judged.is(0, &["AC"]).never_says(&format!("{file}:")).never_says("Main.kt:");
    }
}

macro_rules! templates {
    ($($language:ident: $file:literal, $tools:expr;)*) => {
        mod template_builds_cleanly {
            $(#[test]
            fn $language() {
                super::builds_cleanly(stringify!($language), $file, &$tools);
            })*
        }
    };
}

templates! {
    c: "main.c", ["gcc"];
    cpp: "main.cpp", ["g++"];
    rust: "main.rs", ["rustc"];
    python: "main.py", ["python3"];
    pypy: "main.py", ["pypy3"];
    java: "Main.java", ["javac", "java"];
    kotlin: "main.kt", ["kotlinc", "java"];
    go: "main.go", ["go"];
    javascript: "main.js", ["node"];
    csharp: "main.cs", ["mcs", "mono"];
    haskell: "main.hs", ["ghc"];
    ocaml: "main.ml", ["ocamlopt"];
    ruby: "main.rb", ["ruby"];
    pascal: "main.pas", ["fpc"];
}

#[test]
fn the_users_template_and_language_are_taken_and_a_flag_wins() {
    let dir = TestDir::new();
    dir.run(&["new", "a"]).exits(0).says("made a/main.cpp");
    assert_eq!(dir.names_in("a"), ["main.cpp", "problem.toml"]);
    let config = "default_language = 'py'\nlanguage.python.template = '../../mine.py'\n\
                  language.pypy.template = '../../mine.py'";
    dir.write(OWN_CONFIG, config).write("../mine.py", "\u{feff}# $class$ {x}\r\n");
    dir.run(&["new", "b"]).exits(0);
    assert_eq!(dir.read("b/main.py"), "# Main {x}\n");
    dir.run(&["new", "c", "--language", "go"]).exits(0).says("made c/main.go");
    dir.run(&["new", "d", "--language", "pypy"]).says("test d/main.py --language=pypy");

    dir.write("round/cpjudge.toml", "default_language = 'cpp'\nlanguage.cpp.template = 't.cc'");
    dir.write("round/t.cc", "// near").run(&["new", "round/day/e"]).exits(0);
    assert_eq!(dir.read("round/day/e/main.cc"), "// near");
}

#[test]
fn a_strangers_configuration_reaches_nothing_outside_its_folder() {
    let dir = TestDir::new();
    dir.write("../secret", "key");
    symlink("../secret", dir.path("link")).unwrap();
    for template in ["../secret", "link", dir.path("../secret").to_str().unwrap()] {
        dir.write("cpjudge.toml", format!("language.cpp.template = '{template}'"));
        dir.run(&["new", "a"]).exits(2).says("only the cpjudge.toml in your config folder");
    }
    dir.write("cpjudge.toml", "language.cpp.extensions = ['x/../../../planted']");
    dir.run(&["new", "a"]).exits(2).says("language.cpp.extensions");
    assert_eq!(dir.names_in(""), ["cpjudge.toml", "link"]);
}

#[test]
fn a_mistake_is_named_and_nothing_is_made() {
    let dir = TestDir::new();
    dir.write("taken/main.cpp", "mine").run(&["new", "taken"]).exits(2).says("exists already");
    dir.run(&["new", "a/.."]).exits(2).says("exists already");
    dir.run(&["new", "a", "--language", "pyton"]).exits(2).says("did you mean `python`?");
    dir.run(&["new", "a", "--language", "viva"]).exits(2).says("set language.viva.template");
    dir.write(OWN_CONFIG, "default_language = 'cobol'");
    dir.run(&["new", "a"]).exits(2).says("`default_language` in cpjudge.toml: `cobol`");
    dir.write(OWN_CONFIG, "language.cpp.template = 'gone.cpp'");
    dir.run(&["new", "a"]).exits(2).says("gone.cpp: No such file");
    dir.run(&["listen", "--port", "0"]).exits(2).says("gone.cpp: No such file");
    assert_eq!(dir.names_in(""), ["taken"]);
    assert_eq!(dir.names_in("taken"), ["main.cpp"]);
}

#[test]
fn in_a_workspace_test_finds_the_new_solver() {
    let dir = workspace();
    let made = dir.run(&["new", "1234-a"]);
    made.exits(0).never_says("warning");
    assert!(dir.path("fixtures/1234-a").is_dir());
    dir.follow(&made, "then", "").exits(2).says("fixtures/1234-a: no cases");
    dir.follow(&made, "next", "7\n").exits(0);
    dir.write("fixtures/1234-a/case-1.out", "");
    dir.judge(&["test"]).has_entries(0, &["AC", "AC", "AC"]).says("PASS  1234-a");
}

#[test]
fn a_solver_gets_the_search_library_and_the_workspaces_settings() {
    let dir = workspace();
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
    let manifest = fs::read_to_string(root.join("Cargo.toml")).unwrap();
    let shared = &manifest[manifest.find("[workspace.package]").unwrap()..];
    let library = root.join("solvers/bfs-core/src/lib.rs");
    let package = format!(
        "package.name = 'bfs-core'\npackage.edition = '2021'\nlib.path = '{}'",
        library.display()
    );
    dir.write("Cargo.toml", format!("{}\n{shared}", dir.read("Cargo.toml")))
        .write("solvers/bfs-core/Cargo.toml", package);
    dir.run(&["new", "echo"]).exits(0);
    assert!(dir.read("solvers/echo/Cargo.toml").contains("[lints]\nworkspace = true"));
    dir.write("fixtures/echo/1.in", "7\n").write("fixtures/echo/1.out", "7\n");
    dir.judge(&["test", "echo"]).is(0, &["AC"]);
}

#[test]
fn an_id_that_would_break_the_workspace_is_refused() {
    let dir = workspace();
    fs::rename(dir.path("solvers/two"), dir.path("solvers/renamed")).unwrap();
    for tree in ["problems", "fixtures"] {
        fs::remove_dir_all(dir.path(tree).join("two")).unwrap();
    }
    for (id, cause) in [
        ("one", "exists already"),
        ("shared", "exists already"),
        ("two", "a package or a binary `two`"),
        ("deps", "cargo reserves"),
        ("..", "cannot name a solver"),
        ("a\"b", "cannot name a solver"),
    ] {
        dir.run(&["new", id]).exits(2).says(cause);
    }
    dir.run(&["new", "a", "--language", "go"]).exits(2).says("a path such as ./a");
    dir.run(&["new", "./a", "--language", "go"]).exits(0).says("made ./a/main.go");
    assert_eq!(dir.names_in("solvers"), ["one", "renamed", "shared"]);
    assert_eq!(dir.names_in("problems"), ["one"]);

    dir.write("Cargo.toml", "[workspace]\nresolver = '2'\nmembers = ['solvers/one']");
    dir.run(&["new", "b"]).exits(0).says("add \"solvers/b\" to `members`");
}
