//! Compares two tokens as real numbers.

use crate::model::Margin;

/// A longer token is text. This is room for every digit of any `double`.
pub const LONGEST: usize = 2048;

/// Whether two tokens that differ as text are close enough as numbers.
pub fn is_close(expected: &[u8], actual: &[u8], margin: Margin) -> bool {
    if !margin.covers_integers && is_integer(expected) && is_integer(actual) {
        // `%.0f` prints a small negative number as `-0`.
        return matches!((expected, actual), (b"0", b"-0") | (b"-0", b"0"));
    }
    let (Some(expected), Some(actual)) = (parse(expected), parse(actual)) else { return false };
    let allowed = margin.absolute.max(margin.relative * expected.abs());
    // Decimals are rounded when they are parsed, which must not push an error of exactly the
    // tolerance past it.
    let rounding = (2.0 * f64::EPSILON * expected.abs().max(actual.abs())).min(allowed / 100.0);
    (actual - expected).abs() <= allowed + rounding
}

/// A finite decimal number. Rust's parser also takes `inf` and `nan`, which are words here.
pub fn parse(token: &[u8]) -> Option<f64> {
    let text = str::from_utf8(token).ok().filter(|text| text.len() <= LONGEST)?;
    text.parse().ok().filter(|number: &f64| number.is_finite())
}

pub fn is_integer(token: &[u8]) -> bool {
    let digits = token.strip_prefix(b"-").or_else(|| token.strip_prefix(b"+")).unwrap_or(token);
    !digits.is_empty() && digits.iter().all(u8::is_ascii_digit)
}
