//! Packages and archives.

use crate::support::{ECHO, TestDir, has_python, zip_of};

const VALIDATOR: &str = "
import sys
sys.exit(42 if sys.stdin.read() == open(sys.argv[2]).read() else 43)
";

#[test]
fn a_zipped_icpc_package_is_verified_with_its_links() {
    if !has_python() {
        return;
    }
    let files = [
        ("p/problem.yaml", "problem_format_version: 2025-09\nlimits: {time_limit: 5}\n"),
        ("p/data/secret/g/2.in", "-> 1.in"),
        ("p/data/secret/g/1.in", "-> ../../sample/1.in"),
        ("p/data/secret/g/1.ans", "1\n"),
        ("p/data/secret/g/2.ans", "1\n"),
        ("p/data/sample/1.in", "1\n"),
        ("p/data/sample/1.ans", "1\n"),
        ("p/input_validators/v.py", "raise SystemExit(42)"),
        ("p/output_validator/v.py", VALIDATOR),
        ("p/submissions/accepted/a.py", ECHO),
        ("p/submissions/wrong_answer/b.py", "print(0)"),
    ];
    let dir = TestDir::new();
    let judged = dir.write("p.zip", zip_of(&files)).judge(&["verify", "p.zip"]);
    judged.has_entries(0, &["AC", "WA"]);
    assert_eq!(judged.names(), ["sample/1", "secret/g/1", "secret/g/2"]);
    assert_eq!(dir.temporary_files(), 0);
}

#[test]
fn no_entry_or_link_of_an_archive_leads_outside_it() {
    let dir = TestDir::new();
    dir.write("a.py", ECHO).write("secret", "1");
    let outside = dir.path("planted.in");
    let zip = zip_of(&[(outside.to_str().unwrap(), "1")]);
    dir.write("t.zip", zip).run(&["test", "a.py", "--tests", "t.zip"]).exits(2).says("planted.in");
    assert!(!outside.exists());

    let link = format!("-> {}", dir.path("secret").display());
    let judged =
        dir.write("t.zip", zip_of(&[("1.in", &link)])).run(&["test", "a.py", "--tests", "t.zip"]);
    judged.exits(2).says("`1.in` is a link to nothing inside the archive");
}
