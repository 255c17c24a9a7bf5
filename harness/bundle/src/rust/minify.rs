//! Makes code smaller for a judge's size limit. Its tokens stay as they are.

use super::source::{self, Token, TokenKind};

/// Indents with a tab for every four spaces.
pub fn with_tabs(code: &str) -> Option<String> {
    let mut indented = String::new();
    for (line, is_in_literal) in source::lines(code).ok()? {
        let text = if is_in_literal { line } else { line.trim_start_matches("    ") };
        indented.extend([&"\t".repeat((line.len() - text.len()) / 4), text, "\n"]);
    }
    indented.pop();
    Some(indented)
}

/// Drops comments, the spaces that separate nothing, and the line breaks but those after a `}`.
pub fn minify(code: &str) -> Option<String> {
    let tokens = source::tokens(code).ok()?;
    let mut minified = format!("\n{}", &code[tokens.first()?.range.clone()]);
    for (before, token) in tokens.iter().zip(&tokens[1..]) {
        // The two tokens of a lifetime may share their range.
        let gap = code.get(before.range.end..token.range.start).unwrap_or_default();
        if gap.contains('\n') && before.text == "}" && token.text != "}" {
            minified.push('\n');
        } else if !gap.is_empty() && !may_touch(before, token) {
            minified.push(' ');
        }
        minified += &code[token.range.start.max(before.range.end)..token.range.end];
    }
    Some(minified + "\n")
}

fn may_touch(left: &Token, right: &Token) -> bool {
    let is_one_of =
        |token: &Token, marks: &str| token.kind == TokenKind::Mark && marks.contains(&token.text);
    // Two operators could join, and `.`, `#` or `'` could join a literal or make a prefix.
    let is_operator = |token| is_one_of(token, "+-*/%^!&|=<>::?");
    [left, right].iter().any(|token| is_one_of(token, "()[]{},;"))
        || (is_operator(left) && right.kind != TokenKind::Mark)
        || (is_operator(right) && left.kind != TokenKind::Mark)
}
