//! Finds the preamble of a C++ source: its leading pragmas, macros and includes.

use std::sync::LazyLock;

use regex_lite::Regex;
use serde::{Deserialize, Serialize};

use crate::build::tokens::is_word_part;
use crate::text::regex;

/// It must fit into an environment variable.
const MOST_BYTES: usize = 8 << 10;
/// Their values would be other ones in a header.
const POSITIONAL_MACROS: &str =
    "__LINE__ __FILE__ __FILE_NAME__ __BASE_FILE__ __INCLUDE_LEVEL__ __COUNTER__ __TIMESTAMP__";

static DIRECTIVE: LazyLock<Regex> = LazyLock::new(|| regex(r"^#\s*(\w+)\s*(.*)$"));
/// These act on their file, or do more when they are repeated.
static UNFIT_PRAGMA: LazyLock<Regex> =
    LazyLock::new(|| regex(r"\b(once|system_header|poison|push_macro|pop_macro|dependency)\b"));
static NAMESPACES: LazyLock<Regex> =
    LazyLock::new(|| regex(r"^(using\s+namespace\s+[\w:]+\s*;\s*)+$"));
static ALIASES: LazyLock<Regex> =
    LazyLock::new(|| regex(r"^((using\s+\w+\s*=|typedef\s)[\w\s:,<>*]+;\s*)+$"));

/// It ends with its last include, so that an edit of the macros below keeps it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Text {
    /// Without comments and empty lines, each with its number in the source.
    pub lines: Vec<(usize, String)>,
    /// How many of them reach to `bits/stdc++.h`, or else to the first include.
    pub least: usize,
    /// Whether it names a file beside the source.
    pub is_local: bool,
}

impl Text {
    /// `is_beside` tells whether a quoted name is that of a file beside the source.
    pub fn of(source: &str, is_beside: impl Fn(&str) -> bool) -> Option<Self> {
        let (mut text, mut end) = (Self::default(), 0);
        let mut positional: Vec<String> = POSITIONAL_MACROS.split(' ').map(Into::into).collect();
        let (mut depth, mut size, mut has_alias) = (0_usize, 0, false);
        for (number, line) in lines(source) {
            let mut words = line.split(|character| !is_word_part(character));
            let is_positional = words.any(|word| positional.iter().any(|name| name == word));
            let directive = DIRECTIVE.captures(&line).map(|found| found.extract().1);
            let is_fit = match directive {
                Some(["define", rest]) => {
                    let name = rest.split([' ', '\t', '(']).next().filter(|_| is_positional);
                    positional.extend(name.map(Into::into));
                    true
                }
                _ if is_positional => false,
                Some([word @ ("include" | "if" | "elif"), rest]) => {
                    depth += usize::from(word == "if");
                    // The user's own headers change often, and would tie it to one folder.
                    let is_local = quoted_names(rest).any(&is_beside);
                    text.is_local |= is_local && end == 0;
                    (word != "include" || rest.starts_with(['<', '"'])) && (!is_local || end == 0)
                }
                Some(["ifdef" | "ifndef", _]) => {
                    depth += 1;
                    true
                }
                Some(["endif", _]) => depth.checked_sub(1).inspect(|&less| depth = less).is_some(),
                Some(["pragma", rest]) => !UNFIT_PRAGMA.is_match(rest),
                Some([word, _]) => matches!(word, "undef" | "else" | "error"),
                // A later namespace could make an alias ambiguous when it is repeated.
                None if NAMESPACES.is_match(&line) => !has_alias,
                None => {
                    has_alias = true;
                    ALIASES.is_match(&line)
                }
            };
            size += line.len();
            if !is_fit || size > MOST_BYTES {
                break;
            }
            text.lines.push((number, line));
            let mut new_lines = text.lines[end..].iter().map(|(_, line)| line);
            if depth == 0 && new_lines.clone().any(|line| is_include(line)) {
                if end == 0 || new_lines.any(|line| line.contains("bits/stdc++.h")) {
                    text.least = text.lines.len();
                }
                end = text.lines.len();
            }
        }
        text.lines.truncate(end);
        (end > 0).then_some(text)
    }

    /// Its first lines, as a file holds them.
    pub fn first(&self, count: usize) -> String {
        self.lines.iter().take(count).flat_map(|(_, line)| [line, "\n"]).collect()
    }
}

fn is_include(line: &str) -> bool {
    DIRECTIVE.captures(line).is_some_and(|found| &found[1] == "include")
}

pub fn quoted_names(line: &str) -> impl Iterator<Item = &str> {
    line.split('"').skip(1).step_by(2)
}

/// The lines as the preprocessor sees them, up to the first that is in any doubt.
fn lines(source: &str) -> impl Iterator<Item = (usize, String)> {
    let mut physical = (1..).zip(source.trim_start_matches('\u{feff}').lines());
    let next = move || {
        let (mut code, mut first, mut is_in_comment) = (String::new(), 0, false);
        while is_in_comment || code.trim_ascii().is_empty() {
            let (number, mut line) = physical.next().map(|(at, line)| (at, line.to_owned()))?;
            while let Some(start) = line.trim_ascii_end().strip_suffix('\\') {
                line = [start, physical.next()?.1].concat();
            }
            // For the compiler, one ends a line and the other may continue it.
            if line.contains('\r') || line.contains("??/") {
                return None;
            }
            if code.trim_ascii().is_empty() {
                first = number;
            }
            is_in_comment = add_code(&line, is_in_comment, &mut code)?;
        }
        let is_clear = !code.contains(['\u{fffd}', '\0']) && !code.contains("R\"");
        is_clear.then(|| (first, code.trim_ascii().into()))
    };
    std::iter::from_fn(next).fuse()
}

/// Adds what is no comment, and tells whether one is left open. `None` for an open quote.
fn add_code(mut rest: &str, mut is_in_comment: bool, code: &mut String) -> Option<bool> {
    loop {
        if is_in_comment {
            let Some((_, after)) = rest.split_once("*/") else { return Some(true) };
            rest = after;
        }
        let Some(first) = rest.chars().next().filter(|_| !rest.starts_with("//")) else {
            return Some(false);
        };
        is_in_comment = rest.starts_with("/*");
        let is_in_word = |c: char| c.is_ascii_alphanumeric() || c == '_';
        let length = match first {
            _ if is_in_comment => 2,
            '"' | '\'' => {
                let mut is_escaped = false;
                2 + rest[1..].find(|c| {
                    let closes = c == first && !is_escaped;
                    is_escaped = c == '\\' && !is_escaped;
                    closes
                })?
            }
            '0'..='9' => rest.find(|c| !is_in_word(c) && c != '\'').unwrap_or(rest.len()),
            _ => rest.find(|c| !is_in_word(c)).unwrap_or(rest.len()).max(first.len_utf8()),
        };
        code.push_str(if is_in_comment { " " } else { &rest[..length] });
        rest = &rest[length..];
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn text(source: &str) -> Option<Text> {
        Text::of(source, |name| name.starts_with("own"))
    }

    fn preamble(source: &str) -> String {
        text(source).map_or(String::new(), |text| text.first(usize::MAX))
    }

    #[test]
    fn it_reaches_to_the_last_include() {
        let start = "#pragma GCC optimize(\"O3\")\n#include <a>\nusing namespace std;\n\
                     typedef long long ll;\n#ifdef LOCAL\n#include \"b\"\n#else\n\
                     #define d(x) __LINE__\n#endif\n";
        assert_eq!(preamble(&format!("{start}#define N 5\nint x;\n#include <c>\n")), start);
    }

    #[test]
    fn comments_and_line_ends_do_not_count() {
        let saved = "\u{feff}/* a\r\n#include <no> */ // \\\r\n#include <no>\r\n\r\n\
                     #define S \"/*\" \\\r\n'\"' 1'0 // c\r\n  #include <a> /* b */\r\n";
        let lines = [(5, "#define S \"/*\" '\"' 1'0".into()), (7, "#include <a>".into())];
        assert_eq!(text(saved).unwrap().lines, lines);
    }

    #[test]
    fn it_ends_before_what_would_mean_something_else_in_a_header() {
        for line in [
            "#include __FILE__",
            "#include NAME",
            "#if !__INCLUDE_LEVEL__\n#endif",
            "#define HERE __LINE__\n#if HERE > 2\n#endif",
            "#pragma once",
            "#line 5",
            "#define R R\"(",
            "#define Q don't",
            "// a\rint x;",
            "#endif",
            "#if 1",
            "#include \"own.h\"",
            "typedef hash<int> h;\nusing namespace other;",
        ] {
            let source = format!("#include <a>\n{line}\n#include <b>\n");
            assert_eq!(preamble(&source), "#include <a>\n", "{line}");
        }
    }

    #[test]
    fn a_header_beside_the_source_counts_only_if_it_is_the_first() {
        let own = text("#include \"own.h\"\n#include <a>\n#include \"own-2.h\"\n").unwrap();
        assert!(own.is_local && own.lines.len() == 2);
        assert!(!text("#include \"a\"\n#include \"own.h\"\n").unwrap().is_local);
    }
}
