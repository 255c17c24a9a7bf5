//! What a package holds under a wrong name or in a wrong place is named.

use crate::icpc::{package, test};

#[test]
fn a_file_that_the_format_does_not_read_is_named() {
    for (file, text, named) in [
        ("p/generators/generators.yml", "", "did you mean generators/generators.yaml?"),
        ("p/generators.yaml", "", "did you mean generators/generators.yaml?"),
        ("p/domjudge-problem.ini", "timelimit=0.3", "its time limit is not used"),
        ("p/output_validator.py", "", "give --checker p/output_validator.py"),
        ("checker.py", "", "give --checker checker.py"),
    ] {
        let dir = package("", &["secret/1"]);
        test(dir.write("p/.timelimit", "5\n"), "cat").exits(0).never_says(named);
        test(dir.write(file, text), "cat").exits(0).says(named);
    }
}

#[test]
fn the_parts_of_a_package_without_its_description_are_named() {
    let dir = package("", &["secret/1"]);
    std::fs::rename(dir.path("p/problem.yaml"), dir.path("p/problem.yml")).unwrap();
    test(&dir, "cat").exits(0).says("p/problem.yml is not used");
}

#[test]
fn verify_names_a_folder_of_several_programs() {
    let dir = package("", &["secret/1"]);
    let write =
        |name: &str, text: &str| dir.write(&format!("p/submissions/accepted/bob/{name}"), text);
    write("a.py", "import b");
    write("b.py", "").run(&["verify", "p"]).never_says("seems to hold");
    write("a.py", "pass").run(&["verify", "p"]).says("bob seems to hold 2 programs");
}

#[test]
fn a_source_deep_in_a_contests_package_is_named() {
    let dir = package("", &["secret/1"]);
    dir.script("a/main.py", "cat").write("a/1.in", "").write("a/1.out", "");
    dir.write("p/submissions/accepted/x.py", "").run(&["test"]).never_says("leaving out");
    dir.write("p/my/p.py", "pass").run(&["test"]).says("leaving out 1 source, such as p/my/p.py");
}

#[test]
fn verify_names_a_solution_that_the_package_does_not_list() {
    let dir = package("", &["secret/1"]);
    dir.write("p/mine.py", "pass").run(&["verify", "p"]).says("p/mine.py is not judged");
}
