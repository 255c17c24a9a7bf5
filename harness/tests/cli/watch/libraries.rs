//! Changes to the folders that hold a solution's code.

use std::fs;

use super::Watching;
use crate::support::{TestDir, has_tools};

#[test]
fn it_follows_folders_that_are_replaced_or_linked() {
    let (dir, link) = (TestDir::new(), std::os::unix::fs::symlink);
    for (version, answer) in [("v1", 1), ("v2", 2)] {
        dir.write(&format!("{version}/lib.sh"), format!("echo {answer}"));
    }
    let write_problem = |answer: &str| {
        dir.script("c/p/a.sh", &format!(". '{}' # include", dir.path("lib/lib.sh").display()));
        dir.write("c/p/tests/1.in", "").write("c/p/tests/1.out", answer);
    };
    write_problem("1");
    fs::create_dir(dir.path("empty")).unwrap();
    link(dir.path("v1"), dir.path("lib")).unwrap();
    link(dir.path("empty"), dir.path("c/p/tests/more")).unwrap();
    let watching = Watching::start(&dir, &["c/p/a.sh"]);
    watching.reaches(&["AC", "AC"]);
    dir.write("empty/2.in", "").write("empty/2.out", "2");
    watching.reaches(&["WA", "AC", "WA"]);
    link(dir.path("v2"), dir.path("new")).unwrap();
    fs::rename(dir.path("new"), dir.path("lib")).unwrap();
    // Polling sees the folder behind a link, and not the link.
    if crate::support::IS_POSIX {
        dir.write("c/p/a.sh", dir.read("c/p/a.sh"));
    }
    watching.reaches(&["WA", "WA", "AC"]);
    fs::rename(dir.path("c"), dir.path("old")).unwrap();
    write_problem("2");
    watching.reaches(&["AC", "AC"]);
    dir.write("c/p/tests/1.out", "3");
    watching.reaches(&["WA", "WA"]);
    watching.end();
}

#[test]
fn it_follows_a_library_whose_folder_is_replaced() {
    let dir = TestDir::with_case("", "1");
    dir.script("a.sh", &format!(". '{}' # include", dir.path("my/lib/k.sh").display()));
    dir.write("my/lib/k.sh", "echo 1");
    let watching = Watching::start(&dir, &["a.sh"]);
    watching.reaches(&["AC", "AC"]);
    dir.write("new/lib/k.sh", "echo 2");
    fs::rename(dir.path("my"), dir.path("old")).unwrap();
    fs::rename(dir.path("new"), dir.path("my")).unwrap();
    watching.reaches(&["WA", "WA"]);
    dir.write("my/lib/k.sh", "echo 1");
    watching.reaches(&["AC", "AC"]);
    watching.end();
}

#[test]
fn it_sees_a_file_join_a_go_package() {
    if !has_tools(&["go"]) {
        return;
    }
    let dir = TestDir::with_case("", "0");
    dir.write("go.mod", "module m").write("lib/k.go", "package lib\nvar K = 0");
    let imports = "package main\nimport \"fmt\"\nimport \"m/lib\"";
    dir.write("a.go", format!("{imports}\nfunc main() {{ fmt.Println(lib.K) }}"));
    let watching = Watching::start(&dir, &["a.go"]);
    watching.reaches(&["AC", "AC"]);
    dir.write("lib/z.go", "package lib\nfunc init() { K = 1 }");
    watching.reaches(&["WA", "WA"]);
    watching.end();
}
