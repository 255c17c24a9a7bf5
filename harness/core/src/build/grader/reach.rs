//! Tells when a grader would run other code in place of the solution, such as an earlier attempt.

use std::collections::BTreeSet;

use crate::build::tokens::{is_word, is_word_part, tokens};

/// These stand before parentheses and a block, as a function's name does.
const STATEMENTS: &[&str] = &["if", "for", "while", "switch", "catch", "constexpr", "main"];
/// How a script loads code by a name that its text need not hold.
const LOADERS: &str = "importlib __import__ runpy exec eval subprocess listdir glob environ argv";

/// A C or C++ function that the grader calls and a header defines, if the solution has nothing
/// else to offer.
pub fn defined_by_header<'a>(grader: &str, headers: &'a str, solution: &str) -> Option<&'a str> {
    let (grader, headers, solution) = (tokens(grader), tokens(headers), tokens(solution));
    let of_headers = definitions(&headers, &["{", "const", "noexcept"]);
    // Counting a call as one of the solution's definitions only spares it.
    let own = definitions(&solution, &["{", "const", "noexcept", "-", ":"]);
    let is_wanted = |name: &&str| grader.contains(name) || headers.contains(name);
    if own.difference(&of_headers).any(is_wanted) || (own.is_empty() && solution.contains(&"#")) {
        return None;
    }
    let called = of_headers.iter().copied().filter(|name| grader.contains(name));
    called.min_by_key(|name| !own.contains(name))
}

/// The names that stand before parentheses, where one of `followers` comes after those.
fn definitions<'a>(tokens: &[&'a str], followers: &[&str]) -> BTreeSet<&'a str> {
    let (mut names, mut open) = (BTreeSet::new(), Vec::new());
    for (at, token) in tokens.iter().enumerate().skip(1) {
        if *token == "(" {
            open.push(tokens[at - 1]);
        } else if *token == ")"
            && let Some(name) = open.pop().filter(|it| is_word(it) && !STATEMENTS.contains(it))
            && is_followed_by_body(&tokens[at + 1..], followers)
        {
            names.insert(name);
        }
    }
    names
}

fn is_followed_by_body(rest: &[&str], followers: &[&str]) -> bool {
    rest.first().is_some_and(|next| followers.contains(next))
        && rest.iter().find(|token| ["{", ";"].contains(token)) == Some(&"{")
}

/// Whether a script names the module, or may load it without naming it.
pub fn may_load(script: &str, module: &str) -> bool {
    let mut words = script.split(|character| !is_word_part(character) && character != '-');
    words.any(|word| word == module || LOADERS.split(' ').any(|loader| loader == word))
}

/// Pascal ignores letter case.
pub fn names(source: &str, name: &str) -> bool {
    source.split(|character| !is_word_part(character)).any(|word| word.eq_ignore_ascii_case(name))
}

/// Whether the grader names a class of the solution, if that has any.
pub fn names_a_class(grader: &str, solution: &str) -> bool {
    let tokens = tokens(solution);
    let mut classes = tokens.windows(2).filter(|pair| pair[0] == "class").peekable();
    classes.peek().is_none() || classes.any(|pair| names(grader, pair[1]))
}

#[cfg(test)]
mod tests {
    use super::defined_by_header;

    #[test]
    fn a_header_stands_in_only_for_a_solution_that_adds_nothing() {
        let grader = "int main() { if (ask(1)) { f(); } }";
        for (headers, solution, found) in [
            ("struct S { int f() const { return 1; } };", "struct S { int f() {} };", Some("f")),
            ("inline int f() { return 1; }", "// to do", Some("f")),
            ("int ask(int) { return 1; } int f();", "int f() { return ask(2); }", None),
            ("int ask(int) {} struct S { int f() const; };", "int S::f() const {}", None),
            ("int ask(int) {} int f();", "auto f() -> int { return 1; }", None),
            ("int ask(int) {} int f();", "#include \"mine.h\"", None),
            ("int f();", "// to do", None),
        ] {
            assert_eq!(defined_by_header(grader, headers, solution), found, "{solution}");
        }
    }
}
