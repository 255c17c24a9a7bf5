//! Changes to the text of a file that leave the rest of it as its author wrote it.

use std::cmp::Reverse;
use std::ops::Range;

use anyhow::Result;

use super::source::{self, SourceFile};

pub struct Edits<'a> {
    source: &'a SourceFile,
    replacements: Vec<(Range<usize>, String)>,
}

impl<'a> Edits<'a> {
    pub fn new(source: &'a SourceFile) -> Self {
        Self { source, replacements: Vec::new() }
    }

    pub fn replace(&mut self, range: Range<usize>, text: String) {
        self.replacements.push((range, text));
    }

    /// Takes its lines too, if it has them to itself.
    pub fn remove(&mut self, range: &Range<usize>) {
        self.replace(self.whole_lines(range).unwrap_or(range.clone()), String::new());
    }

    /// Takes the comments just above it too.
    pub fn remove_with_comments(&mut self, range: &Range<usize>) {
        let Some(mut lines) = self.whole_lines(range) else { return self.remove(range) };
        let previous = self.source.tokens_in(&(0..lines.start)).last();
        let gap = &self.source.text[previous.map_or(0, |token| token.range.end)..lines.start];
        let is_comment = |line: &&str| {
            let line = line.trim_start();
            line.starts_with("//") && !line.starts_with("//!") && !line.contains("*/")
        };
        // The first line of the gap is the end of the previous token's line.
        let above: Vec<_> =
            gap.split_inclusive('\n').skip(usize::from(previous.is_some())).collect();
        lines.start -= above.into_iter().rev().take_while(is_comment).map(str::len).sum::<usize>();
        self.replace(lines, String::new());
    }

    fn whole_lines(&self, range: &Range<usize>) -> Option<Range<usize>> {
        let text = &self.source.text;
        let before = text[..range.start].trim_end_matches([' ', '\t']);
        let after = text[range.end..].split_inclusive('\n').next().unwrap_or_default();
        let is_alone = (before.is_empty() || before.ends_with('\n'))
            && (after.trim().is_empty() || after.trim_start().starts_with("//"));
        is_alone.then(|| before.len()..range.end + after.len())
    }

    /// An edit that lies inside another has no effect.
    pub fn apply(mut self) -> String {
        self.replacements.sort_by_key(|(range, _)| (range.start, Reverse(range.end)));
        let mut edited = String::new();
        let mut copied = 0;
        for (range, text) in &self.replacements {
            if range.start >= copied {
                edited.extend([&self.source.text[copied..range.start], text]);
            }
            copied = copied.max(range.end);
        }
        edited + &self.source.text[copied..]
    }
}

/// The body of module `name`, without the blank lines that removals have left over. It is not
/// indented, which would make a bundle a fifth larger.
pub fn module_body(name: &str, code: &str) -> Result<String> {
    let mut body = String::from("{\n");
    let mut follows_blank = false;
    for (line, is_in_literal) in source::lines(code)? {
        if is_in_literal {
            body.extend([line, "\n"]);
        } else if line.trim().is_empty() {
            follows_blank = true;
        } else {
            let is_at_edge = body.ends_with("{\n") || line.trim_start().starts_with('}');
            let keeps_blank = std::mem::take(&mut follows_blank) && !is_at_edge;
            body.extend([if keeps_blank { "\n" } else { "" }, line, "\n"]);
        }
    }
    Ok(format!("{body}}} // mod {name}\n"))
}
