//! Workflow commands: writing ours, and keeping other text from being read as one.
//!
//! The runner reads stdout and stderr in no fixed order, so `stop-commands` on one stream cannot
//! be trusted to cover the other. The text itself is changed instead.

use std::fmt::Write;

use cpjudge_core::text;

/// A command starts with this, after any whitespace.
const MARK: &str = "::";
/// The older form counts anywhere in a line.
const OLD_MARK: &str = "##[";
/// The runner cuts a message at 4096 UTF-16 units. Bytes of escaped text are never fewer.
const MESSAGE_BYTES: usize = 4000;
const PROPERTY_BYTES: usize = 250;

/// One line that the runner obeys.
pub struct Command(String);

impl Command {
    pub fn new(name: &str, properties: &[(&str, String)], message: &str) -> Self {
        let mut line = format!("{MARK}{name}");
        for (index, (key, value)) in properties.iter().enumerate() {
            let separator = if index == 0 { ' ' } else { ',' };
            let _ = write!(line, "{separator}{key}={}", encoded(value, "%\n:,", PROPERTY_BYTES));
        }
        Self(format!("{line}{MARK}{}\n", encoded(message, "%\n", MESSAGE_BYTES)))
    }

    pub fn line(&self) -> &str {
        &self.0
    }
}

/// A line that needs it gets a backslash, and loses its colours, whose codes may split a mark.
pub fn defused(lines: &str) -> String {
    let defuse = |line: &str| {
        let plain = text::plain(line);
        if starts_with_mark(&plain) {
            plain.replacen(MARK, r"\::", 1).replace(OLD_MARK, r"##\[")
        } else if plain.contains(OLD_MARK) {
            plain.replace(OLD_MARK, r"##\[")
        } else {
            line.into()
        }
    };
    lines.split_inclusive('\n').map(defuse).collect()
}

/// The same JSON value. A mark can stand only in a string, and no string starts a line bare.
pub fn defused_json(json: &str) -> String {
    json.replace(OLD_MARK, r"##\u005b")
}

/// The same XML document.
pub fn defused_xml(xml: &str) -> String {
    let defuse = |line: &str| {
        let marks = usize::from(starts_with_mark(line));
        line.replacen(MARK, "&#58;:", marks).replace(OLD_MARK, "##&#91;")
    };
    xml.split_inclusive('\n').map(defuse).collect()
}

fn starts_with_mark(line: &str) -> bool {
    line.trim_start().starts_with(MARK)
}

fn encoded(value: &str, special: &str, most_bytes: usize) -> String {
    let mut encoded = String::new();
    for character in defused(&text::plain(value)).chars() {
        if encoded.len() >= most_bytes {
            return encoded + "…";
        }
        if special.contains(character) {
            let _ = write!(encoded, "%{:02X}", u32::from(character));
        } else {
            encoded.push(character);
        }
    }
    encoded
}
