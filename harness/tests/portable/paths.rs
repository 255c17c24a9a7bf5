//! Odd paths.

use crate::support::{ECHO, TestDir, has_cpp, has_python};

#[test]
fn spaces_quotes_and_other_scripts_may_be_in_a_path() {
    if !has_cpp() || !has_python() {
        return;
    }
    let dir = TestDir::new();
    let folder = "it's a & (задача) 題";
    let source = "#include <cstdio>\nint main() { std::puts(\"é\"); }";
    dir.write(&format!("{folder}/é 題.cpp"), source).write(&format!("{folder}/é 題.py"), ECHO);
    for extension in ["in", "out"] {
        dir.write(&format!("{folder}/tests/größe/1 ж.{extension}"), "é\n");
    }
    let whole = dir.path(folder).join("é 題.cpp");
    for file in [whole.to_str().unwrap(), &format!("{folder}/é 題.py")] {
        assert_eq!(dir.judge(&["test", file]).is(0, &["AC"]).names(), ["größe/1 ж"]);
    }
}

#[test]
fn a_report_never_lands_on_a_source_in_any_spelling() {
    let dir = TestDir::with_case("1", "1");
    dir.write("a.py", ECHO).write("b.h", "");
    for report in ["A.PY", "B.H", "tests/1.OUT"] {
        dir.run(&["test", "a.py", "--json", report]).exits(2).says("a name of its own");
    }
    assert_eq!([dir.read("a.py"), dir.read("b.h"), dir.read("tests/1.out")], [ECHO, "", "1"]);
}

#[test]
fn the_users_own_configuration_is_read() {
    let dir = TestDir::new();
    dir.write("../config/cpjudge/cpjudge.toml", "default_language = 'go'");
    dir.run(&["new", "p"]).exits(0);
    assert!(dir.path("p/main.go").exists());
}
