//! Writes the tokens of an input.

use std::io::Write;

/// A scaled integer, as the input shows it.
pub fn shown(value: i64, decimals: u32) -> String {
    let mut text = Vec::new();
    number(value, decimals, &mut text);
    String::from_utf8_lossy(&text).into()
}

/// Puts a space before a token that does not start its line.
pub fn separate(text: &mut Vec<u8>) {
    if text.last().is_some_and(|&last| last != b'\n') {
        text.push(b' ');
    }
}

pub fn numbers(values: &[i64], decimals: u32, text: &mut Vec<u8>) {
    for &value in values {
        number(value, decimals, text);
    }
}

pub fn number(value: i64, decimals: u32, text: &mut Vec<u8>) {
    separate(text);
    let _ = if decimals == 0 {
        write!(text, "{value}")
    } else {
        let (unit, size, width) = (10u64.pow(decimals), value.unsigned_abs(), decimals as usize);
        write!(text, "{}{}.{:0width$}", if value < 0 { "-" } else { "" }, size / unit, size % unit)
    };
}
