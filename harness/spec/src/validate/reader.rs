//! What constructs read an input with.

use super::cursor::{Cursor, quote};
use crate::error::Violation;
use crate::expr::Range;
use crate::scope::Scope;
use crate::text::count;
use crate::write::shown;

/// Why a construct refuses an input.
pub enum Invalid {
    /// A message about the line at the cursor.
    Here(String),
    /// A step in one of its blocks refused it.
    Inside(Box<Violation>),
}

impl From<String> for Invalid {
    fn from(message: String) -> Self {
        Self::Here(message)
    }
}

impl From<Violation> for Invalid {
    fn from(violation: Violation) -> Self {
        Self::Inside(Box::new(violation))
    }
}

pub struct Reader<'a> {
    pub cursor: Cursor<'a>,
    pub scope: Scope,
    /// Ends repetitions that read nothing, and alternatives that are tried again and again.
    steps_left: usize,
}

impl<'a> Reader<'a> {
    pub fn new(text: &'a [u8], sum_count: usize) -> Self {
        let steps_left = 16 * text.len() + 100_000;
        Self { cursor: Cursor::new(text), scope: Scope::new(sum_count), steps_left }
    }

    pub fn count_step(&mut self) -> Result<(), String> {
        let left = self.steps_left.checked_sub(1);
        self.steps_left = left.ok_or("the spec takes too many steps to read such a short input")?;
        Ok(())
    }

    pub fn number(&mut self, range: &Range, name: impl Fn() -> String) -> Result<i64, String> {
        let token = self.cursor.token(&name)?;
        let Some(value) = parse_number(token, range.decimals) else {
            let kind = match range.decimals {
                0 => "an integer".into(),
                decimals => format!("a number with at most {}", count(decimals, "decimal")),
            };
            return Err(format!("{} must be {kind}, and is {}", name(), quote(token)));
        };
        let (low, high) = self.scope.bounds(range)?;
        let is_legal = |&value: &i64| {
            (low..=high).contains(&value)
                && (range.gaps.is_none() || self.scope.nearest(range, value) == Ok(value))
        };
        i64::try_from(value).ok().filter(is_legal).ok_or_else(|| {
            if let Some(gaps) = &range.gaps {
                return format!("{} is {}, outside {}", name(), quote(token), gaps.source);
            }
            let [low, high] = [low, high].map(|bound| shown(bound, range.decimals));
            format!("{} is {}, outside {low}..{high}", name(), quote(token))
        })
    }
}

/// A number times 10 to the `decimals`. Leading zeros, `+` and `-0` are refused, as judges do.
fn parse_number(token: &[u8], decimals: u32) -> Option<i128> {
    let unsigned = token.strip_prefix(b"-").unwrap_or(token);
    let mut parts = unsigned.splitn(2, |&byte| byte == b'.');
    let (whole, fraction) = (parts.next()?, parts.next());
    if matches!(whole, [] | [b'0', _, ..]) || fraction == Some(&[]) {
        return None;
    }
    let fraction = fraction.unwrap_or_default();
    let missing = decimals.checked_sub(fraction.len().try_into().ok()?)?;
    let mut size = 0i128;
    for digit in whole.iter().chain(fraction) {
        size = size.saturating_mul(10).saturating_add(char::from(*digit).to_digit(10)?.into());
    }
    let size = size.saturating_mul(10i128.pow(missing));
    if unsigned.len() == token.len() { Some(size) } else { (size != 0).then_some(-size) }
}
