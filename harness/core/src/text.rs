//! Bytes from users and solutions, made safe to show.

use std::fmt::Write;
use std::slice;

use anstyle_parse::{Params, Parser, Perform};
use regex_lite::Regex;

pub use cpjudge_spec::text::{count, escape, suggestion};

/// A program's messages as plain lines: terminal sequences are dropped, other controls escaped.
pub fn plain(bytes: impl AsRef<[u8]>) -> String {
    printable(bytes.as_ref(), false)
}

/// Like [`plain`], but colour codes stay.
pub fn with_colour(bytes: impl AsRef<[u8]>) -> String {
    printable(bytes.as_ref(), true)
}

/// Whether a character starts at this byte of UTF-8.
pub fn starts_character(byte: u8) -> bool {
    byte & 0xc0 != 0x80
}

fn printable(bytes: &[u8], keeps_colour: bool) -> String {
    let mut filter = Filter { shown: String::new(), keeps_colour };
    for line in bytes.split_inclusive(|&byte| byte == b'\n') {
        let text = line.strip_suffix(b"\r\n").or(line.strip_suffix(b"\n"));
        // One for each line, so that a sequence that is cut off swallows no later lines.
        let mut parser: Parser = Parser::default();
        for chunk in text.unwrap_or(line).utf8_chunks() {
            chunk.valid().bytes().for_each(|byte| parser.advance(&mut filter, byte));
            filter.shown += &escape(chunk.invalid());
        }
        filter.shown.extend(text.map(|_| '\n'));
    }
    filter.shown
}

/// Keeps what is safe to show of all that the parser finds.
struct Filter {
    shown: String,
    keeps_colour: bool,
}

impl Perform for Filter {
    fn print(&mut self, character: char) {
        match character {
            ' '..='~' => self.shown.push(character),
            _ => self.shown += &escape(character.to_string()),
        }
    }

    fn execute(&mut self, control: u8) {
        self.shown += &escape(if control == b'\t' { b"    " } else { slice::from_ref(&control) });
    }

    fn csi_dispatch(&mut self, params: &Params, prefix: &[u8], is_cut: bool, action: u8) {
        let codes: Vec<u16> = params.iter().flatten().copied().collect();
        let is_style = action == b'm' && prefix.is_empty() && !is_cut;
        if self.keeps_colour
            && is_style
            && params.iter().count() == codes.len()
            && is_colour(&codes)
        {
            let codes: Vec<String> = codes.iter().map(u16::to_string).collect();
            let _ = write!(self.shown, "\x1b[{}m", codes.join(";"));
        }
    }
}

/// Blinking and hidden text are not colours.
fn is_colour(codes: &[u16]) -> bool {
    match codes {
        [] => true,
        [5 | 6 | 8, ..] => false,
        [38 | 48, 5, _, rest @ ..] | [38 | 48, 2, _, _, _, rest @ ..] | [_, rest @ ..] => {
            is_colour(rest)
        }
    }
}

/// For a pattern that is written in the code, and so is known to be valid.
pub(crate) fn regex(pattern: &str) -> Regex {
    Regex::new(pattern).expect("it is valid")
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
    fn logs_show_odd_bytes_and_lose_no_later_line() {
        assert_eq!(plain(b"\xff\xc3\xa9\0\x7f\ta\rb\xc3"), r"\xffé\0\x7f    a\rb\xc3");
        assert_eq!(
            plain("\x1b]0;cut off\nnext\x1b[3\nlast\x1b]8;;url\x1b\\ link"),
            "\nnext\nlast link"
        );
        assert_eq!(with_colour("\x1b[005ma\x1b[?1mb\x1b[1;8mc"), "abc");
    }
}
