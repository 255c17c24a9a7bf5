//! Splits Python into as much of its tokens as it takes to find the imports.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind<'a> {
    Word(&'a str),
    /// What stands between its quotes.
    Text(&'a str),
    /// A line's end is one too, unless it is continued by a backslash.
    Mark(char),
}

#[derive(Clone, Copy)]
pub struct Token<'a> {
    pub kind: Kind<'a>,
    pub start: usize,
}

/// The error is where a string starts that does not end.
pub fn split(code: &str) -> Result<Vec<Token<'_>>, usize> {
    let is_word =
        |letter: char| letter.is_ascii_alphanumeric() || letter == '_' || !letter.is_ascii();
    let (mut tokens, mut start) = (Vec::new(), 0);
    while let Some(first) = code[start..].chars().next() {
        let rest = &code[start..];
        let word = &rest[..rest.find(|letter| !is_word(letter)).unwrap_or(rest.len())];
        let is_prefix = word.len() <= 2 && word.chars().all(|letter| "rbuftRBUFT".contains(letter));
        let (kind, length) = if is_prefix && rest[word.len()..].starts_with(['"', '\'']) {
            let (text, length) = string(&rest[word.len()..]).ok_or(start)?;
            (Some(Kind::Text(text)), word.len() + length)
        } else {
            match first {
                ' ' | '\t' | '\x0c' => (None, 1),
                '#' => (None, rest.find('\n').unwrap_or(rest.len())),
                '\\' if rest.starts_with("\\\n") => (None, 2),
                _ if !word.is_empty() => (Some(Kind::Word(word)), word.len()),
                mark => (Some(Kind::Mark(mark)), 1),
            }
        };
        tokens.extend(kind.map(|kind| Token { kind, start }));
        start += length;
    }
    Ok(tokens)
}

/// Its contents and its whole length. One with single quotes ends with its line at the latest,
/// since the quotes inside an f-string need not pair up.
fn string(code: &str) -> Option<(&str, usize)> {
    let quote = ["'''", "\"\"\""].into_iter().find(|quote| code.starts_with(quote));
    let quote = quote.unwrap_or(&code[..1]);
    let mut letters = code.char_indices().skip(quote.len());
    while let Some((at, letter)) = letters.next() {
        if code[at..].starts_with(quote) {
            return Some((&code[quote.len()..at], at + quote.len()));
        } else if letter == '\n' && quote.len() == 1 {
            return Some((&code[1..at], at));
        } else if letter == '\\' {
            letters.next();
        }
    }
    (quote.len() == 1).then(|| (&code[1..], code.len()))
}
