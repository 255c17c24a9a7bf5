//! Bytes from users and solutions, made safe to show.

use std::fmt::Write;

const ESCAPE: u8 = 0x1b;

/// One line in which every control, invisible character and invalid byte is spelled out.
pub fn escape(bytes: impl AsRef<[u8]>) -> String {
    let mut shown = String::new();
    for chunk in bytes.as_ref().utf8_chunks() {
        for character in chunk.valid().chars() {
            push_visible(&mut shown, character);
        }
        for byte in chunk.invalid() {
            let _ = write!(shown, "\\x{byte:02x}");
        }
    }
    shown
}

/// A program's messages as plain lines: terminal sequences are dropped, other controls escaped.
pub fn plain(bytes: impl AsRef<[u8]>) -> String {
    printable(bytes.as_ref(), false)
}

/// Like [`plain`], but colour codes stay.
pub fn with_colour(bytes: impl AsRef<[u8]>) -> String {
    printable(bytes.as_ref(), true)
}

/// `1 case`, `2 cases`.
pub fn count(number: impl TryInto<u64>, noun: &str) -> String {
    let number = number.try_into().unwrap_or(u64::MAX);
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// `; did you mean ...?` with the candidate nearest to `word`, or nothing if none is near.
pub fn suggestion<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> String {
    let word = word.to_lowercase();
    candidates
        .into_iter()
        .map(|candidate| (strsim::jaro_winkler(&word, &candidate.to_lowercase()), candidate))
        .filter(|(similarity, _)| *similarity > 0.7)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map_or_else(String::new, |(_, nearest)| format!("; did you mean `{nearest}`?"))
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

fn push_visible(shown: &mut String, character: char) {
    match character {
        '\0' => shown.push_str("\\0"),
        '\t' => shown.push_str("\\t"),
        '\n' => shown.push_str("\\n"),
        '\r' => shown.push_str("\\r"),
        '\x01'..='\x1f' | '\x7f' => {
            let _ = write!(shown, "\\x{:02x}", u32::from(character));
        }
        // Controls, odd spaces, joiners, direction marks, tags, and what XML forbids.
        '\u{80}'..='\u{a0}'
        | '\u{ad}'
        | '\u{61c}'
        | '\u{2000}'..='\u{200f}'
        | '\u{2028}'..='\u{202f}'
        | '\u{205f}'..='\u{206f}'
        | '\u{3000}'
        | '\u{feff}'
        | '\u{fffe}'..='\u{ffff}'
        | '\u{e0000}'..='\u{e007f}' => shown.extend(character.escape_unicode()),
        _ => shown.push(character),
    }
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
    fn escape_spells_out_what_cannot_be_seen() {
        assert_eq!(escape(b"a\0b\xff\r\x1b"), r"a\0b\xff\r\x1b");
        assert_eq!(escape("é\u{202e}\u{a0}"), r"é\u{202e}\u{a0}");
    }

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
