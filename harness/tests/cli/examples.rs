//! The inputs of `examples/`, which have nothing to do with BFS.

use std::fs;
use std::path::{Path, PathBuf};

use crate::support::TestDir;

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path())
}

#[test]
fn the_page_shows_every_spec_as_it_is() {
    let page = fs::read_to_string(root().join("docs/reference/input-spec.md")).unwrap();
    let section = |text: &str| {
        let spec = text.split_once("```text\n").unwrap().1.split_once("```").unwrap().0;
        (text.lines().next().unwrap().to_owned(), spec.to_owned())
    };
    let example = |folder: PathBuf| {
        let name = folder.file_name().unwrap().to_str().unwrap().to_owned();
        (name, fs::read_to_string(folder.join("input.spec")).unwrap())
    };
    let (_, examples) = page.split_once("\n## Examples").unwrap();
    let mut shown: Vec<_> = examples.split("\n### ").skip(1).map(section).collect();
    let mut files: Vec<_> = entries(&root().join("examples")).map(example).collect();
    shown.sort();
    files.sort();
    assert_eq!(shown, files);
}

#[test]
fn each_planted_bug_is_found_and_made_small() {
    let dir = TestDir::new();
    for example in entries(&root().join("examples")) {
        let folder = example.to_str().unwrap();
        dir.judge(&["verify", folder]).exits(0).says("inputs are valid");
        let stress = |solution: &Path, runs| {
            let mut command = dir.judge_command(&["stress", folder, "--save", "found"]);
            command.args(["--runs", runs, "--solution"]).arg(solution).env_remove("RUST_BACKTRACE");
            dir.finish(&mut command)
        };
        // So few runs are all small; larger inputs would keep the brute force busy.
        stress(&example.join("solution.rs"), "7").exits(0).never_says("no answer");
        for wrong in entries(&example.join("wrong")) {
            let judged = stress(&wrong, "5000");
            let input = dir.read(judged.exits(1).json["hunt"]["saved"].as_str().unwrap());
            assert!(input.lines().count() <= 10, "{}:\n{input}", wrong.display());
            let saved = judged.json["hunt"]["saved"].as_str().unwrap();
            let right = example.join("solution.rs");
            // `shrink` refuses an invalid input, and passes one on which the solution is right.
            let again = ["shrink", folder, "--save", "found", "--input", saved];
            let judged = dir.finish(dir.judge_command(&again).arg("--solution").arg(right));
            // A crash may need no query, and there is then no output to compare.
            let is_blank = dir.read(&saved.replace(".in", ".out")).is_empty();
            if is_blank {
                judged.exits(2).says("printed nothing")
            } else {
                judged.exits(0)
            };
        }
    }
}
