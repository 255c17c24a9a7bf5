//! `input.spec`, and the inputs that it and `bfs-core` read.

use std::fs;
use std::hash::{DefaultHasher, Hasher};
use std::path::Path;
use std::sync::LazyLock;

use bfs_core::{Input, Shape};
use cpjudge_spec::syntax::Tree;
use cpjudge_spec::{Reply, Request, SHAPES, Spec};

use super::{assert_printable, halves};

const MOST_PROPOSALS: u32 = 40;

static REPOSITORY_SPECS: LazyLock<Vec<Spec>> = LazyLock::new(|| {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let folders = ["examples", "problems"].iter().flat_map(|it| root.join(it).read_dir().unwrap());
    let mut files: Vec<_> = folders.map(|it| it.unwrap().path().join("input.spec")).collect();
    files.sort();
    let sources = files.iter().filter_map(|file| fs::read_to_string(file).ok());
    sources.map(|source| Spec::parse(&source).unwrap()).collect()
});

/// A spec and, if wanted, an input for it. It survives printing, and generates valid inputs.
pub fn spec(data: &[u8]) {
    let (source, text) = halves(data);
    let source = String::from_utf8_lossy(source);
    let Ok(tree) = Tree::parse(&source) else { return };
    // The printer's spaces can take a line past the longest that is allowed.
    match Tree::parse(&tree.to_string()) {
        Ok(printed) => assert_eq!(printed, tree),
        Err(error) => assert!(error.message.starts_with("a line may have"), "{error}"),
    }
    let Ok(spec) = Spec::parse(&source) else { return };
    read_and_shrink(&spec, text);
    let seed = hash(data);
    let request = Request {
        shape: SHAPES.get((seed >> 8) as usize % (2 * SHAPES.len())),
        most_items: 300,
        ..Request::new(seed, [1, 3, 8, spec.largest_size().max(1)][seed as usize % 4])
    };
    if let Ok(generated) = spec.generate(&request) {
        assert_eq!(spec.write(&spec.validate(&generated.text).unwrap()), generated.text);
        read_and_shrink(&spec, &generated.text);
    }
}

/// An input, for each spec of the repository and for the solvers' reader.
pub fn input(data: &[u8]) {
    for spec in &*REPOSITORY_SPECS {
        read_and_shrink(spec, data);
    }
    if let Err(error) = read_boards(&mut Input::new(data)) {
        assert_printable(&error.to_string());
    }
}

/// A valid input stays valid when it is written out, and all the way down.
fn read_and_shrink(spec: &Spec, text: &[u8]) {
    let document = match spec.validate(text) {
        Ok(document) => document,
        Err(violation) => return assert!((1..=text.len() + 1).contains(&violation.line)),
    };
    spec.validate(&spec.write(&document)).unwrap();
    let mut proposals = 0;
    let smallest = spec.shrink(document, &mut |proposal| {
        spec.validate(proposal).unwrap();
        proposals += 1;
        match hash(proposal) % 3 {
            _ if proposals > MOST_PROPOSALS => Reply::Stop,
            0 => Reply::StillFails,
            _ => Reply::Passes,
        }
    });
    spec.validate(&smallest).unwrap();
}

fn read_boards(input: &mut Input) -> bfs_core::Result<()> {
    while input.has_more() {
        let levels = input.number("levels", 0..)?;
        let shape = Shape::new(input.number("rows", 0..)?, input.number("columns", 0..)?);
        let board = input.board(Shape { levels, ..shape }, b"#.SE")?;
        board.at_least_one(b'E')?;
        board.exactly_one(b'S')?;
    }
    input.end()
}

/// Choices that are arbitrary, yet the same when an input is run again.
fn hash(bytes: &[u8]) -> u64 {
    let mut hasher = DefaultHasher::new();
    hasher.write(bytes);
    hasher.finish()
}
