//! Spells out sets of characters.

use crate::error::Result;
use crate::syntax::Spanned;

/// The characters of a set such as `a-z#`, in order. A dash at either end is itself.
pub fn characters(set: &Spanned<String>) -> Result<Vec<u8>> {
    let (text, place) = (&set.node, set.span.start);
    if text.is_empty() || !text.bytes().all(|byte| byte.is_ascii_graphic()) {
        return Err(place.error("expected visible ASCII characters, such as \"a-z\" or \".#\""));
    }
    let mut characters = Vec::new();
    let mut rest = text.as_bytes();
    while let [first, after @ ..] = rest {
        let last;
        (last, rest) = match after {
            [b'-', last, more @ ..]
                if first.is_ascii_alphanumeric() && last.is_ascii_alphanumeric() =>
            {
                (last, more)
            }
            _ => (first, after),
        };
        if last < first {
            return Err(place.error("this range of characters runs backwards"));
        }
        for byte in *first..=*last {
            characters.extend((!characters.contains(&byte)).then_some(byte));
        }
    }
    Ok(characters)
}
