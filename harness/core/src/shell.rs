//! Splits and quotes command lines, in the ways of this system.

use std::fmt::Write;

use cpjudge_exec::IS_WINDOWS;

use crate::text::escape;

/// PowerShell takes all of these for a single quote.
const POWERSHELL_QUOTES: &str = "'‘’‚‛";

/// The words of a line that the user wrote. `None` if a quote is left open.
pub fn words(line: &str) -> Option<Vec<String>> {
    if IS_WINDOWS { words_without_escapes(line) } else { shlex::split(line) }
}

/// A word that the user's shell reads back as exactly these bytes, and that is safe to print. On
/// Windows, that shell is PowerShell.
pub fn word(word: impl AsRef<[u8]>) -> String {
    if IS_WINDOWS { powershell_word(word.as_ref()) } else { posix_word(word.as_ref()) }
}

/// The same, for the word that starts a command.
pub fn program(path: impl AsRef<[u8]>) -> String {
    let word = word(path);
    if IS_WINDOWS && word.starts_with(['\'', '"']) { format!("& {word}") } else { word }
}

/// A backslash is a part of a path.
fn words_without_escapes(line: &str) -> Option<Vec<String>> {
    let (mut words, mut word, mut quote) = (Vec::new(), None::<String>, None);
    for letter in line.chars() {
        match quote {
            Some(open) if letter == open => quote = None,
            None if letter.is_ascii_whitespace() => words.extend(word.take()),
            None if letter == '"' || letter == '\'' => {
                quote = Some(letter);
                word.get_or_insert_default();
            }
            _ => word.get_or_insert_default().push(letter),
        }
    }
    words.extend(word);
    quote.is_none().then_some(words)
}

fn posix_word(word: &[u8]) -> String {
    let shown = escape(word);
    if shown.as_bytes() != word {
        let mut quoted = String::from("$'");
        for &byte in word {
            if byte.is_ascii_alphanumeric() || b" ./-_".contains(&byte) {
                quoted.push(char::from(byte));
            } else {
                let _ = write!(quoted, "\\x{byte:02x}");
            }
        }
        return quoted + "'";
    }
    let is_bare = |letter: char| letter.is_alphanumeric() || "-_./:=+,@%".contains(letter);
    if !shown.is_empty() && shown.chars().all(is_bare) {
        shown
    } else {
        format!("'{}'", shown.replace('\'', r"'\''"))
    }
}

fn powershell_word(word: &[u8]) -> String {
    let word = String::from_utf8_lossy(word);
    let is_bare = |letter: char| letter.is_alphanumeric() || r"-_./\:=+".contains(letter);
    // It would cut `-a.b` in two.
    let is_cut = word.starts_with('-') && word.contains(['.', ':']);
    if escape(&*word) != word {
        let spelled = word.encode_utf16().map(|unit| match u8::try_from(unit) {
            Ok(byte) if byte.is_ascii_alphanumeric() => char::from(byte).to_string(),
            _ => format!("$([char]0x{unit:x})"),
        });
        format!("\"{}\"", spelled.collect::<String>())
    } else if !word.is_empty() && !is_cut && word.chars().all(is_bare) {
        word.into()
    } else {
        let doubled = |letter| [letter].repeat(1 + usize::from(POWERSHELL_QUOTES.contains(letter)));
        format!("'{}'", word.chars().flat_map(doubled).collect::<String>())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_are_quoted_only_when_needed() {
        for (word, posix, powershell) in [
            ("tests/a-1.in", "tests/a-1.in", "tests/a-1.in"),
            (r"C:\a.cpp", r"'C:\a.cpp'", r"C:\a.cpp"),
            ("it's $(x)", r"'it'\''s $(x)'", "'it''s $(x)'"),
            ("it’s", "'it’s'", "'it’’s'"),
            ("@a,b", "@a,b", "'@a,b'"),
            ("-Da.b", "-Da.b", "'-Da.b'"),
            ("a\nb", r"$'a\x0ab'", r#""a$([char]0xa)b""#),
            ("", "''", "''"),
        ] {
            assert_eq!(posix_word(word.as_bytes()), posix);
            assert_eq!(powershell_word(word.as_bytes()), powershell);
        }
    }

    #[test]
    fn a_line_of_windows_keeps_its_backslashes() {
        let words = words_without_escapes(r#" C:\a.exe  -I"C:\my lib\" '' 'a "b' "#).unwrap();
        assert_eq!(words, [r"C:\a.exe", r"-IC:\my lib\", "", "a \"b"]);
        assert_eq!(words_without_escapes("a \"b"), None);
    }
}
