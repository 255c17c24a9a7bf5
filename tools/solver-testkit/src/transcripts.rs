//! Replays the `console` blocks of the docs on a solver.
//!
//! Cargo gives a test only its own package's binary, so each solver replays its own commands. They
//! have one of these forms, and in their output a line `[...]` stands for one or more lines:
//!
//! ```text
//! $ cargo run -q -p SOLVER [-- FLAGS] < FILE
//! $ printf 'TEXT' | cargo run -q -p SOLVER [-- FLAGS]
//! $ cargo run -q -p SOLVER -- --help
//! ```
//!
//! A `cpjudge` command is skipped, because it is not a solver and it prints times.

use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::{Solver, finish};

const PAGES: [&str; 2] = ["docs/guide/learn-bfs.md", "docs/reference/bfs-core.md"];
const OMISSION: &str = "[...]";

impl Solver {
    /// Asserts that this solver's commands in the docs print what the docs show, that a picture
    /// which they draw is the committed one, and that the other commands have such a test too.
    #[track_caller]
    pub fn matches_the_docs(&self) {
        let name = Path::new(self.0).file_stem().expect("a solver has a name");
        let pages = PAGES.map(read);
        let (own, others): (Vec<_>, Vec<_>) = pages
            .iter()
            .flat_map(|page| transcripts(page))
            .partition(|transcript| name == transcript.solver);
        assert!(!own.is_empty(), "the docs never run {}", name.display());
        for transcript in own {
            self.replay(&transcript);
        }
        for Transcript { solver, .. } in others {
            let tests = read(&format!("solvers/{solver}/tests/cli.rs"));
            assert!(tests.contains(".matches_the_docs()"), "nothing replays the docs on {solver}");
        }
    }

    #[track_caller]
    fn replay(&self, transcript: &Transcript) {
        let Transcript { command, flags, input, shown, .. } = transcript;
        let folder = tempfile::tempdir().expect("a temporary folder");
        fs::create_dir(folder.path().join("docs")).expect("a place for pictures");
        // One pipe for both streams gives the order that a terminal shows.
        let (mut terminal, writer) = std::io::pipe().expect("a pipe");
        let child = Command::new(self.0)
            .args(flags)
            .current_dir(&folder)
            .stdin(Stdio::piped())
            .stdout(writer.try_clone().expect("a second handle"))
            .stderr(writer)
            .spawn()
            .expect("the solver starts");
        let mut printed = String::new();
        let status = std::thread::scope(|scope| {
            scope.spawn(|| terminal.read_to_string(&mut printed).expect("a solver prints text"));
            finish(child, input.as_bytes()).status
        });

        let lines: Vec<_> = printed.lines().collect();
        assert!(abridges(shown, &lines), "`{command}` prints:\n{printed}");
        let shows_error = shown.iter().any(|line| line.starts_with("error: "));
        assert_eq!(status.success(), !shows_error, "`{command}` ends with {status}");
        if let Some([_, picture]) = flags.windows(2).find(|pair| pair[0] == "--svg") {
            let drawn = fs::read_to_string(folder.path().join(picture)).expect("a picture");
            assert!(drawn == read(picture), "{picture} is out of date; run `{command}`");
        }
    }
}

struct Transcript<'a> {
    command: &'a str,
    solver: &'a str,
    flags: Vec<&'a str>,
    input: String,
    shown: Vec<&'a str>,
}

fn transcripts(page: &str) -> impl Iterator<Item = Transcript<'_>> {
    page.split("```console").skip(1).flat_map(|rest| {
        let (block, _) = rest.split_once("\n```").expect("a block is closed");
        assert!(block.starts_with("\n$ "), "a block starts with a command: {block}");
        block
            .split("\n$ ")
            .skip(1)
            .filter(|text| !text.starts_with("cpjudge "))
            .map(parse_transcript)
    })
}

fn parse_transcript(text: &str) -> Transcript<'_> {
    let mut lines = text.lines();
    let command = lines.next().unwrap_or_default();
    let piped = command.strip_prefix("printf '").and_then(|rest| rest.split_once("' | "));
    let (call, input) = match (piped, command.split_once(" < ")) {
        (Some((text, call)), _) => (call, text.replace("\\n", "\n")),
        (None, Some((call, file))) => (call, read(file)),
        (None, None) if command.ends_with(" --help") => (command, String::new()),
        (None, None) => panic!("`{command}` has no input"),
    };
    let words: Vec<_> = call.split(' ').collect();
    let (solver, flags) = match words[..] {
        ["cargo", "run", "-q", "-p", solver] => (solver, Vec::new()),
        ["cargo", "run", "-q", "-p", solver, "--", ref flags @ ..] => (solver, flags.to_vec()),
        _ => panic!("`{command}` cannot be replayed"),
    };
    Transcript { command, solver, flags, input, shown: lines.collect() }
}

fn abridges(shown: &[&str], printed: &[&str]) -> bool {
    match shown.split_first() {
        None => printed.is_empty(),
        Some((&OMISSION, rest)) => (1..=printed.len()).any(|skip| abridges(rest, &printed[skip..])),
        Some((line, rest)) => printed.first() == Some(line) && abridges(rest, &printed[1..]),
    }
}

fn read(path_in_workspace: &str) -> String {
    let path: PathBuf = [env!("CARGO_MANIFEST_DIR"), "../..", path_in_workspace].iter().collect();
    fs::read_to_string(path).unwrap_or_else(|error| panic!("{path_in_workspace}: {error}"))
}
