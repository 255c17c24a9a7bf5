//! The ways in which compilers and runtimes write a line and a column after a file's name.

use std::path::Path;
use std::sync::LazyLock;

use regex_lite::Regex;

use crate::load::clean::{LARGEST_SOURCE, read_text};
use crate::model::Location;
use crate::text::regex;

/// A message can be very long, but has its place near its start.
const LONGEST_SEARCHED: usize = 1024;

static PLACE: LazyLock<Regex> = LazyLock::new(|| {
    let forms = [
        // Most tools. GHC adds where the span ends, and .NET the word.
        r":(?:line )?(\d+)(?::(\d+))?(?:-\d+)?",
        // C#, Pascal, and GHC for a span of several lines.
        r":?\((\d+),(\d+)\)(?:-\(\d+,\d+\))?",
        // Python, `assert` on Windows, and OCaml, whose columns start at 0.
        r#""?, [Ll]ines? (\d+)(?:-\d+)?(?:, characters (\d+)-\d+)?"#,
        // A Pascal program, which puts the file last.
        r" line (\d+) of (.+)",
    ];
    regex(&forms.join("|"))
});

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mention<'a> {
    /// It ends in the file's name. A name may hold spaces, so only the disk tells where it starts.
    pub before: &'a str,
    pub line: usize,
    pub column: Option<usize>,
    pub after: &'a str,
}

impl<'a> Mention<'a> {
    /// All that look like one, in a line of a log.
    pub fn all_in(text: &'a str) -> impl Iterator<Item = Self> {
        let searched = &text[..text.floor_char_boundary(LONGEST_SEARCHED)];
        PLACE.captures_iter(searched).filter_map(|found| {
            let number = |group| found.get(group)?.as_str().parse::<usize>().ok();
            let whole = found.get(0)?;
            Some(Self {
                before: found.get(8).map_or(&text[..whole.start()], |file| file.as_str()),
                line: [1, 3, 5, 7].into_iter().find_map(number)?,
                column: number(2).or(number(4)).or(number(6).map(|at| at.saturating_add(1))),
                after: text[whole.end()..].trim_start_matches([':', ',', ' ']),
            })
        })
    }

    /// `following` is the rest of the log. With no column there either, the place is where the
    /// line's code starts. `None` if the file has no such line.
    pub fn location(&self, file: &Path, following: &[&str]) -> Option<Location> {
        let source = read_text(file, LARGEST_SOURCE).ok()?;
        // The line after the last one counts: a compiler may meet the end of the file there.
        let code = source.lines().chain([""]).nth(self.line.checked_sub(1)?)?;
        let column = self
            .column
            .filter(|column| *column > 0)
            .unwrap_or_else(|| indent(code) + marked_offset(code, following).unwrap_or(0) + 1);
        Some(Location { file: file.into(), line: self.line, column, text: code.trim().into() })
    }
}

/// Python, javac and Node.js repeat the code, perhaps with another indent, and mark the place below.
fn marked_offset(code: &str, following: &[&str]) -> Option<usize> {
    let [echo, marks, ..] = following else { return None };
    let is_marked = marks.contains('^') && marks.chars().all(|mark| " ^~".contains(mark));
    let is_echo = echo.split_whitespace().eq(code.split_whitespace());
    indent(marks).checked_sub(indent(echo)).filter(|_| is_marked && is_echo)
}

fn indent(line: &str) -> usize {
    line.chars().take_while(|character| character.is_whitespace()).count()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_form_gives_its_line_and_column() {
        for (text, before, line, column, after) in [
            ("a b.cpp:3:5: error: x", "a b.cpp", 3, Some(5), "error: x"),
            (r"C:\a.hs:3:5-9: error:", r"C:\a.hs", 3, Some(5), "error:"),
            ("a.hs:(3,5)-(4,1): error:", "a.hs", 3, Some(5), "error:"),
            ("a.pas(3,5) Error: x", "a.pas", 3, Some(5), "Error: x"),
            ("at A.f(A.java:3)", "at A.f(A.java", 3, None, ")"),
            ("in a.cs:line 3", "in a.cs", 3, None, ""),
            ("File \"a.py\", line 3, in f", "File \"a.py", 3, None, "in f"),
            ("File \"a.ml\", lines 3-4, characters 0-9:", "File \"a.ml", 3, Some(1), ""),
            ("$4010B8  main,  line 3 of a.pas", "a.pas", 3, None, ""),
        ] {
            assert_eq!(Mention::all_in(text).next(), Some(Mention { before, line, column, after }));
        }
        assert_eq!(Mention::all_in("a.c:99999999999999999999999: x").next(), None);
    }
}
