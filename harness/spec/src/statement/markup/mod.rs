//! Turns a statement, however it was saved or copied, into plain text with one notation.

mod copied;
mod html;
mod latex;

use super::TooLong;

/// The most bytes of text that a statement may have without its HTML.
const LONGEST_TEXT: usize = 200_000;

pub struct Plain {
    pub text: String,
    /// With only its HTML removed, as a sample may hold anything that looks like a formula.
    pub verbatim: String,
    /// Powers and fractions had lost their layout, so each `^` and `/` in `text` is a guess.
    pub was_flat: bool,
}

pub fn plain(source: &str) -> Result<Plain, TooLong> {
    let source = source.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
    let verbatim = html::to_text(&source);
    if verbatim.len() > LONGEST_TEXT {
        return Err(TooLong { limit: LONGEST_TEXT, part: "text" });
    }
    let text: String = verbatim.chars().map(plain_letter).collect();
    let text = copied::without_doubles(&text);
    let was_flat = copied::is_flat(&text);
    let text = if was_flat { copied::with_scripts(&text) } else { text };
    // Typed text leaves out the braces of `a_{ij}`.
    let text = regex!(r"\b([A-Za-z])_i,?j\b").replace_all(&text, "${1}_{i,j}");
    Ok(Plain { text: latex::to_plain(&text), verbatim, was_flat })
}

/// Rendered formulas use Unicode's italic letters, and several widths of space.
fn plain_letter(character: char) -> char {
    let after = |first: u8, start: char| (first + (character as u32 - start as u32) as u8).into();
    match character {
        '𝐴'..='𝑍' => after(b'A', '𝐴'),
        '𝑎'..='𝑧' => after(b'a', '𝑎'),
        'ℎ' => 'h',
        '\n' => '\n',
        _ if character.is_whitespace() || character.is_control() => ' ',
        _ => character,
    }
}
