//! Bytes from users and solutions, made safe to show.

use std::fmt::Write;

pub use cpjudge_spec::text::{count, escape, suggestion};

const ESCAPE: u8 = 0x1b;

/// A program's messages as plain lines: terminal sequences are dropped, other controls escaped.
pub fn plain(bytes: impl AsRef<[u8]>) -> String {
    printable(bytes.as_ref(), false)
}

/// Like [`plain`], but colour codes stay.
pub fn with_colour(bytes: impl AsRef<[u8]>) -> String {
    printable(bytes.as_ref(), true)
}

/// A word that a shell reads back as exactly these bytes, and that is safe to print.
pub fn shell_word(word: impl AsRef<[u8]>) -> String {
    let word = word.as_ref();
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
    let is_bare = |c: char| c.is_alphanumeric() || "-_./:=+,@%".contains(c);
    if !shown.is_empty() && shown.chars().all(is_bare) {
        shown
    } else {
        format!("'{}'", shown.replace('\'', r"'\''"))
    }
}

/// Whether a character starts at this byte of UTF-8.
pub fn starts_character(byte: u8) -> bool {
    byte & 0xc0 != 0x80
}

fn printable(mut rest: &[u8], keep_colour: bool) -> String {
    let mut shown = String::new();
    while let Some(at) = rest.iter().position(|byte| b"\x1b\n\r\t".contains(byte)) {
        shown += &escape(&rest[..at]);
        rest = &rest[at..];
        let length = if rest[0] == ESCAPE { sequence_length(rest) } else { 1 };
        match &rest[..length] {
            b"\n" => shown.push('\n'),
            b"\t" => shown.push_str("    "),
            b"\r" if rest.get(1) != Some(&b'\n') => shown.push_str("\\r"),
            [ESCAPE, b'[', codes @ .., b'm'] if keep_colour && is_colour(codes) => {
                shown += &String::from_utf8_lossy(&rest[..length]);
            }
            _ => {}
        }
        rest = &rest[length..];
    }
    shown + &escape(rest)
}

/// Blinking and hidden text are not colours.
fn is_colour(codes: &[u8]) -> bool {
    let mut codes = codes.split(|&byte| byte == b';');
    while let Some(code) = codes.next() {
        match code {
            b"38" | b"48" => {
                let values = if codes.next() == Some(b"5") { 1 } else { 3 };
                if !codes.by_ref().take(values).flatten().all(u8::is_ascii_digit) {
                    return false;
                }
            }
            b"5" | b"6" | b"8" | b"05" | b"06" | b"08" => return false,
            _ if !code.iter().all(u8::is_ascii_digit) => return false,
            _ => {}
        }
    }
    true
}

/// The length of the terminal sequence that `bytes` starts with. One that is cut off ends at the
/// first byte that cannot belong to it, so that it swallows no text of later lines.
fn sequence_length(bytes: &[u8]) -> usize {
    let skip = |from: usize, range: std::ops::RangeInclusive<u8>| {
        from + bytes[from..].iter().take_while(|byte| range.contains(byte)).count()
    };
    let end_with = |at: usize, range: std::ops::RangeInclusive<u8>| {
        at + usize::from(bytes.get(at).is_some_and(|byte| range.contains(byte)))
    };
    match bytes.get(1) {
        Some(b'[') => end_with(skip(2, 0x20..=0x3f), 0x40..=0x7e),
        Some(b']' | b'P' | b'X' | b'^' | b'_') => end_with(skip(2, 0x20..=0xff), 0x07..=0x07),
        _ => end_with(skip(1, 0x21..=0x2f), 0x30..=0x7e),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_colour_survives_in_logs() {
        let log = b"\x1b[31mred\x1b[0m \x1b[2J\x1b]0;title\x07\x1b[8mshown\r\nend\x1b[3";
        assert_eq!(plain(log), "red shown\nend");
        assert_eq!(with_colour(log), "\x1b[31mred\x1b[0m shown\nend");
        assert_eq!(with_colour(b"\x1b[38;5;8mgrey"), "\x1b[38;5;8mgrey");
    }

    #[test]
    fn shell_words_are_quoted_only_when_needed() {
        assert_eq!(shell_word("tests/a-1.in"), "tests/a-1.in");
        assert_eq!(shell_word("it's $(x)"), r"'it'\''s $(x)'");
        assert_eq!(shell_word("a\nb"), r"$'a\x0ab'");
        assert_eq!(shell_word(""), "''");
    }
}
