//! What must hold for the problems and fixtures in this workspace.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

const MIN_FIXTURES: usize = 8;
const MIN_WRONG_SOLUTIONS: usize = 2;
const MAX_TOTAL_BYTES: u64 = 15_000_000;

fn workspace() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path())
}

fn ids_in(tree: &str) -> BTreeSet<String> {
    entries(&workspace().join(tree))
        .filter(|path| path.is_dir())
        .map(|path| path.file_name().unwrap().to_str().unwrap().to_owned())
        .collect()
}

fn fixture_folder(id: &str) -> PathBuf {
    workspace().join("fixtures").join(id)
}

fn fixture_names(id: &str, extension: &str) -> BTreeSet<String> {
    entries(&fixture_folder(id))
        .filter(|path| path.extension() == Some(extension.as_ref()))
        .map(|path| path.file_stem().unwrap().to_str().unwrap().to_owned())
        .collect()
}

/// The fenced blocks under the heading `## Examples`.
fn example_blocks(statement: &str) -> Vec<&str> {
    let section = statement.split("\n## ").find(|section| section.starts_with("Examples\n"));
    let fenced = section.unwrap_or_default().split("```").skip(1).step_by(2);
    fenced.map(|block| block.split_once('\n').unwrap().1).collect()
}

#[test]
fn generated_inputs_and_all_answers_equal_the_committed_ones() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_make-fixtures"));
    let output = command.arg("--check").current_dir(workspace()).output().unwrap();
    let (stdout, stderr) = (&output.stdout, &output.stderr);
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&[&stdout[..], stderr].concat())
    );
}

#[test]
fn every_problem_has_enough_fixtures_and_each_is_a_pair() {
    assert_eq!(ids_in("problems"), ids_in("fixtures"));
    for id in ids_in("problems") {
        let inputs = fixture_names(&id, "in");
        assert_eq!(inputs, fixture_names(&id, "out"), "{id}: inputs and answers");
        assert!(inputs.len() >= MIN_FIXTURES, "{id} has only {} fixtures", inputs.len());
    }
}

#[test]
fn fixtures_stay_within_the_size_cap() {
    let total: u64 = ids_in("fixtures")
        .iter()
        .flat_map(|id| entries(&fixture_folder(id)))
        .map(|path| path.metadata().unwrap().len())
        .sum();
    assert!(total < MAX_TOTAL_BYTES, "the fixtures take {total} bytes");
}

#[test]
fn statement_examples_are_the_sample_fixtures() {
    for id in ids_in("problems") {
        let samples = fixture_names(&id, "in").iter().filter(|n| n.starts_with("sample-")).count();
        assert!(samples > 0, "{id} has no sample");
        let sample_files: Vec<String> = (1..=samples)
            .flat_map(|number| [format!("sample-{number}.in"), format!("sample-{number}.out")])
            .map(|name| fs::read_to_string(fixture_folder(&id).join(name)).unwrap())
            .collect();
        let statement = workspace().join("problems").join(&id).join("statement.md");
        assert_eq!(example_blocks(&fs::read_to_string(statement).unwrap()), sample_files, "{id}");
    }
}

/// `cpjudge verify` runs only what is declared, and a forgotten file is just a warning there.
#[test]
fn every_problem_has_enough_wrong_solutions_and_declares_each() {
    for id in ids_in("problems") {
        let folder = workspace().join("problems").join(&id);
        let manifest = fs::read_to_string(folder.join("problem.toml")).unwrap();
        let files: Vec<PathBuf> = entries(&folder.join("wrong")).collect();
        assert!(files.len() >= MIN_WRONG_SOLUTIONS, "{id} has {} wrong solutions", files.len());
        for file in files {
            let declaration = format!("path = \"wrong/{}\"", file.file_name().unwrap().display());
            assert!(manifest.lines().any(|line| line == declaration), "{id} lacks {declaration}");
        }
    }
}
