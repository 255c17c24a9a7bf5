//! The limits on processes, open files and the scratch folder, which hold in every mode.

use crate::support::{TestDir, has_linux_back_end};

#[track_caller]
fn in_each_mode(cases: &[(&str, &str)], says: &str) {
    let dir = TestDir::new();
    for (number, (script, _)) in cases.iter().enumerate() {
        dir.case(&number.to_string(), script.replace("LABEL", &dir.label()), "");
    }
    let verdicts: Vec<&str> = cases.iter().map(|case| case.1).collect();
    for mode in ["standard", "off"] {
        dir.puppet(&["--sandbox", mode, "--time-limit", "20"]).is(1, &verdicts).says(says);
        assert_eq!((dir.labelled_processes(), dir.temporary_files()), (0, 0));
    }
}

#[test]
fn processes_and_threads_are_bounded() {
    let children = |count| "leak LABEL,sleep 30000\n".repeat(count);
    in_each_mode(
        &[
            (&children(30), "AC"),
            (&(children(200) + "sleep 30000"), "RE"),
            ("threads 100", "AC"),
            ("threads 600\nsleep 30000", "RE"),
        ],
        "more than 128 processes or 512 threads",
    );
}

#[test]
fn the_processes_of_one_case_do_not_count_for_the_next() {
    let dir = TestDir::new();
    let children = format!("leak {},sleep 30000\n", dir.label()).repeat(100);
    for name in ["1", "2", "3"] {
        dir.case(name, format!("{children}sleep 100"), "");
    }
    dir.puppet(&["--jobs", "1", "--time-limit", "20"]).is(0, &["AC"; 3]);
}

#[test]
fn open_files_are_bounded() {
    in_each_mode(&[("open 900", "AC"), ("open 1100", "RE")], "Too many open files");
}

#[test]
fn files_with_no_name_count_towards_the_scratch_folder() {
    if has_linux_back_end("a view of a program's open files") {
        in_each_mode(&[("fill-nameless 5 60\nsleep 30000", "OLE")], "holds 256 MiB in 10000 files");
    }
}

#[test]
fn the_scratch_folder_is_bounded() {
    in_each_mode(
        &[
            ("fill 1 30", "AC"),
            ("fill 1 65", "OLE"),
            ("fill 5 60", "OLE"),
            ("fill 10100 0", "OLE"),
            ("nest 40", "OLE"),
        ],
        "holds 256 MiB in 10000 files",
    );
}

#[test]
fn short_lived_children_of_a_parent_that_ignores_them_are_charged() {
    if !has_linux_back_end("a view of which signals a program ignores") {
        return;
    }
    let dir = TestDir::with_case(&"fork-ignoring spin 4\n".repeat(3000), "");
    let judged = dir.puppet(&["--time-limit", "1s", "--jobs", "1"]);
    judged.is(1, &["TLE"]).says("of CPU time; the limit is 1 s");
}
