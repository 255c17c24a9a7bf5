//! Learns which inputs are too much for a slow reference, so that it wastes little of a search.

use std::time::Duration;

/// On a small input, a reference gets this long, on top of a multiple of its quickest run.
const GRACE: Duration = Duration::from_millis(150);

/// A brute force may be slow for the length of an input, or for the values in it.
#[derive(Clone, Copy)]
pub struct InputSize {
    tokens: usize,
    /// Of the longest number, before its point.
    digits: usize,
}

#[derive(Default)]
pub struct ReferenceSpeed {
    quickest: Option<Duration>,
    /// The inputs that were too much, each with the time that was allowed.
    too_slow: Vec<(InputSize, Duration)>,
}

impl InputSize {
    pub fn of(input: &[u8]) -> Self {
        let mut size = Self { tokens: 0, digits: 0 };
        for token in input.split(u8::is_ascii_whitespace).filter(|token| !token.is_empty()) {
            let unsigned = token.strip_prefix(b"-").unwrap_or(token);
            let digits = unsigned.iter().take_while(|byte| byte.is_ascii_digit()).count();
            // A string or a row counts as its characters, even if they are digits.
            if (1..=19).contains(&digits) {
                (size.tokens, size.digits) = (size.tokens + 1, size.digits.max(digits));
            } else {
                size.tokens += token.len();
            }
        }
        size
    }

    /// Its numbers and cells.
    pub fn items(self) -> usize {
        self.tokens
    }

    /// No brute force has an excuse here.
    pub fn is_trivial(self) -> bool {
        self.tokens <= 6 && self.digits <= 1
    }

    /// At twice the length, smaller values get no second chance: they rarely help, and each try
    /// costs a whole time limit.
    pub fn is_at_least(self, other: Self) -> bool {
        (self.tokens >= other.tokens && self.digits >= other.digits)
            || self.tokens >= (2 * other.tokens).max(10_000)
    }
}

impl ReferenceSpeed {
    /// Whether the reference has answered at all.
    pub fn has_answered(&self) -> bool {
        self.quickest.is_some()
    }

    /// How long the reference may take, at most `limit`; `None` if it is not worth running.
    pub fn allowance(&self, size: InputSize, is_large: bool, limit: Duration) -> Option<Duration> {
        let brief = self.quickest.filter(|_| !is_large).map(patience);
        let allowance = brief.unwrap_or(limit).min(limit);
        let is_hopeless = |&(other, allowed): &(InputSize, Duration)| {
            allowed >= allowance && size.is_at_least(other)
        };
        (!self.too_slow.iter().any(is_hopeless)).then_some(allowance)
    }

    pub fn note_answer(&mut self, cpu: Duration) {
        self.quickest = Some(self.quickest.map_or(cpu, |quickest| quickest.min(cpu)));
    }

    pub fn note_time_out(&mut self, size: InputSize, allowed: Duration) {
        self.too_slow.push((size, allowed));
    }
}

/// How long a reference gets for an input like one that it has answered in this time.
pub fn patience(answered_in: Duration) -> Duration {
    answered_in * 5 + GRACE
}

#[test]
fn one_large_value_does_not_rule_out_longer_inputs_of_small_ones() {
    let (mut speed, limit) = (ReferenceSpeed::default(), Duration::from_secs(2));
    speed.note_answer(Duration::from_millis(10));
    let allowed = |speed: &ReferenceSpeed, input: &[u8], is_large| {
        speed.allowance(InputSize::of(input), is_large, limit).map(|time| time.as_millis())
    };
    assert_eq!(allowed(&speed, b"1\n1000000000\n", false), Some(200));
    speed.note_time_out(InputSize::of(b"1\n1000000000\n"), Duration::from_millis(200));
    assert_eq!(allowed(&speed, b"2\n7 -1000000000\n", false), None);
    assert_eq!(allowed(&speed, b"2\n7 -1000000000\n", true), Some(2000));
    assert_eq!(allowed(&speed, b"9\n1 2 3 4 5 6 7 8 9\n", false), Some(200));
}
