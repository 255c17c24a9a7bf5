//! Splits a source in Java, Kotlin, Go or JavaScript, well enough to find its names.

/// How comments and literals open and close, and whether a backslash escapes in them.
const SKIPPED: &[(&str, &str, bool)] = &[
    ("//", "\n", false),
    ("/*", "*/", false),
    ("\"\"\"", "\"\"\"", true),
    ("\"", "\"", true),
    ("'", "'", true),
    ("`", "`", false),
];

pub fn is_word_part(character: char) -> bool {
    character.is_alphanumeric() || character == '_' || character == '$'
}

pub fn is_word(token: &str) -> bool {
    token.starts_with(is_word_part)
}

/// Words and single signs, without comments and literals.
pub fn tokens(source: &str) -> Vec<&str> {
    tokens_and_newlines(source).into_iter().filter(|token| *token != "\n").collect()
}

pub fn tokens_and_newlines(mut rest: &str) -> Vec<&str> {
    let mut tokens = Vec::new();
    while let Some(first) = rest.chars().next() {
        if let Some(&(open, close, escapes)) =
            SKIPPED.iter().find(|(open, ..)| rest.starts_with(open))
        {
            rest = &rest[open.len()..];
            while !rest.is_empty() && !rest.starts_with(close) {
                let mut characters = rest.chars();
                if characters.next() == Some('\\') && escapes {
                    characters.next();
                }
                rest = characters.as_str();
            }
            rest = rest.strip_prefix(close).filter(|_| close != "\n").unwrap_or(rest);
            continue;
        }
        let word = rest.find(|c| !is_word_part(c)).unwrap_or(rest.len());
        let token;
        (token, rest) = rest.split_at(word.max(first.len_utf8()));
        tokens.extend((first == '\n' || !first.is_whitespace()).then_some(token));
    }
    tokens
}
