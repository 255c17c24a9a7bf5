//! The `# unread:` and `# guess:` comments of a spec, which say where it may be wrong.

use crate::syntax::{Line, Statement, Tree};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note {
    pub kind: NoteKind,
    /// What follows the colon, as it was written.
    pub text: String,
    /// The names of the fields that it speaks of. With none, it may concern any input.
    pub fields: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoteKind {
    /// A sentence of the statement that the spec does not enforce.
    Unread,
    /// A bound or a format that the statement does not give.
    Guess,
}

/// In the order of the spec.
pub fn collect(tree: &Tree) -> Vec<Note> {
    let lines = flatten(&tree.lines);
    let all: Vec<_> = lines.iter().flat_map(|line| names(line)).collect();
    let mut notes = Vec::new();
    for line in lines {
        notes.extend(line.comments_above.iter().filter_map(|comment| note(comment, &all, &[])));
        let own = names(line);
        notes.extend(line.comment.iter().filter_map(|comment| note(comment, &own, &own)));
    }
    notes.extend(tree.closing_comments.iter().filter_map(|comment| note(comment, &all, &[])));
    notes
}

/// Its fields are those of `names` that it mentions, or else `fallback`.
fn note(comment: &str, names: &[&str], fallback: &[&str]) -> Option<Note> {
    let (kind, text) = match comment.split_once(':')? {
        ("unread", text) => (NoteKind::Unread, text.trim()),
        ("guess", text) => (NoteKind::Guess, text.trim()),
        _ => return None,
    };
    let words: Vec<_> = text.split(|c: char| !c.is_alphanumeric() && c != '_').collect();
    let is_mentioned = |name: &str| {
        let mut rests = words
            .iter()
            .zip(words.iter().skip(1).chain([&""]))
            .filter_map(|(word, next)| Some((word.strip_prefix(name)?, next)));
        // Before a word, `a` is the article.
        rests.any(|(rest, next)| {
            rest.starts_with('_')
                || rest.is_empty() && !(name.eq_ignore_ascii_case("a") && next.len() > 3)
        })
    };
    let mut fields: Vec<String> = Vec::new();
    for &name in names.iter().filter(|name| is_mentioned(name)) {
        if !fields.iter().any(|known| known == name) {
            fields.push(name.into());
        }
    }
    if fields.is_empty() {
        fields.extend(fallback.iter().map(|&name| name.into()));
    }
    Some(Note { kind, text: text.into(), fields })
}

fn flatten(lines: &[Line]) -> Vec<&Line> {
    let mut all = Vec::new();
    for line in lines {
        all.push(line);
        match &line.statement.node {
            Statement::Repeat(repeat) => all.extend(flatten(&repeat.body)),
            Statement::Either(branches) => {
                all.extend(branches.iter().flat_map(|branch| flatten(&branch.body)));
            }
            _ => {}
        }
    }
    all
}

fn names(line: &Line) -> Vec<&str> {
    match &line.statement.node {
        Statement::Fields(fields) => {
            fields.iter().flat_map(|field| &field.node.names).map(String::as_str).collect()
        }
        Statement::Graph(graph) => {
            graph.labels.iter().filter_map(|label| label.name.as_deref()).collect()
        }
        _ => Vec::new(),
    }
}
