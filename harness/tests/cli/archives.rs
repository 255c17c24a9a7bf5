//! Tests in a zip.

use std::io::{Cursor, Write};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::layouts::LAYOUTS;
use crate::support::{Judged, PUPPET, TestDir};

fn zip_of(files: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in files {
        if let Some(target) = text.strip_prefix("-> ") {
            zip.add_symlink(name, target, SimpleFileOptions::default()).unwrap();
        } else {
            zip.start_file(name, SimpleFileOptions::default()).unwrap();
            zip.write_all(text.as_bytes()).unwrap();
        }
    }
    zip.finish().unwrap().into_inner()
}

fn judge(dir: &TestDir, zip: &[u8]) -> Judged {
    let judged = dir.write("t.zip", zip).judge(&["test", &PUPPET, "--tests", "t.zip"]);
    assert_eq!(dir.temporary_files(), 0);
    judged
}

/// Changes the unpacked size that the archive's index states for its last file.
fn with_stated_size(mut zip: Vec<u8>, size: u32) -> Vec<u8> {
    let entry = memchr::memmem::rfind(&zip, b"PK\x01\x02").unwrap();
    zip[entry + 24..entry + 28].copy_from_slice(&size.to_le_bytes());
    zip
}

#[test]
fn every_layout_works_in_a_zip() {
    for (input, answer, _) in LAYOUTS {
        judge(&TestDir::new(), &zip_of(&[(input, "print 1"), (answer, "1")])).is(0, &["AC"]);
    }
}

#[test]
fn zips_from_other_systems_work_and_messages_name_the_archive() {
    let files = [
        ("p\\1.in", "print A"),
        ("p\\1.out", "a"),
        ("p/2.in", ""),
        ("__MACOSX/p/._1.in", ""),
        ("p/problem.toml", "title = 'A'\nignore_case = true"),
    ];
    let judged = judge(&TestDir::new(), &zip_of(&files));
    assert_eq!(
        judged.is(2, &["AC", "UNCHECKED"]).says("t.zip/p/2.in has no answer").names(),
        ["1", "2"]
    );
}

#[test]
fn a_zip_beside_the_solution_is_found() {
    let dir = TestDir::new();
    dir.script("a", "cat").write("tests.zip", zip_of(&[("1.in", "x"), ("1.out", "x")]));
    dir.judge(&["test", "a"]).is(0, &["AC"]).says("in tests.zip");
    dir.judge(&["test", "a", "--bless"]).exits(2).says("cannot write into");
}

#[test]
fn a_zip_cannot_write_outside_its_folder() {
    let dir = TestDir::new();
    let outside = dir.path("escaped");
    for name in ["../../desk/escaped", "a\\..\\..\\..\\desk\\escaped", outside.to_str().unwrap()] {
        judge(&dir, &zip_of(&[(name, "x")])).exits(2).says("leads outside");
    }
    let link = format!("-> {}", dir.path("").display());
    judge(&dir, &zip_of(&[("link", &link), ("link/escaped", "x")]))
        .exits(2)
        .says("is a link to nothing inside");
    assert!(!outside.exists());
}

#[test]
fn a_zip_cannot_unpack_past_the_limit_or_its_own_word() {
    let zip = || zip_of(&[("1.out", ""), ("1.in", &"\n".repeat(100_000))]);
    judge(&TestDir::new(), &with_stated_size(zip(), 3 << 30))
        .exits(2)
        .says("the limit of 2048 MiB");
    judge(&TestDir::new(), &with_stated_size(zip(), 10)).exits(2).says("cannot unpack `1.in`");
    judge(&TestDir::new(), b"PK not really").exits(2).says("t.zip: ");
}

#[test]
fn a_contests_zip_is_named_to_the_problems_that_it_has_tests_of() {
    let dir = TestDir::new();
    dir.write("official.zip", zip_of(&[("data/A/1.in", "2"), ("data/A/1.out", "3")]));
    for problem in ["a", "b"] {
        dir.write(&format!("{problem}/1.in"), "1").write(&format!("{problem}/1.out"), "1");
        dir.script(&format!("{problem}/main.sh"), "cat");
    }
    dir.judge(&["test", "a/main.sh"]).is(0, &["AC"]).says("also tests in official.zip");
    dir.judge(&["test", "b/main.sh"]).is(0, &["AC"]).never_says("warning");
}

#[test]
fn a_case_with_only_the_name_and_the_size_of_an_unpacked_one_is_run() {
    let dir = TestDir::with_case("1", "1");
    dir.script("a.sh", "echo 1").write("tests.zip", zip_of(&[("1.in", "2"), ("1.out", "2")]));
    dir.judge(&["test", "a.sh"]).is(1, &["WA", "AC"]);
}

#[test]
fn an_archive_of_tests_in_a_folder_beside_the_solution_is_named() {
    for (file, is_named) in [
        ("official/a.zip", true),
        ("attachments/new/testdata.zip", true),
        ("downloads/tests.tar.gz", true),
        ("downloads/b.zip", false),
        ("downloads/b_tests.zip", false),
    ] {
        let dir = TestDir::with_case("1", "1");
        dir.script("a.sh", "echo 1").write(file, zip_of(&[("2.in", "2"), ("2.out", "2")]));
        dir.write("b.py", "").write("zips/a.zip", zip_of(&[("1.in", "1"), ("1.out", "1")]));
        assert_eq!(
            dir.judge(&["test", "a.sh"]).is(0, &["AC"]).never_says("zips/").all().contains(file),
            is_named,
            "{file}"
        );
    }
}
