//! The numbers and strings in a program's source. A branch that compares with one is rarely taken
//! by chance.

/// Smaller numbers come up by themselves.
const LEAST_NUMBER: u128 = 4;
const LONGEST_STRING: usize = 40;
/// Of each kind. A source with more holds a table.
const MOST: usize = 200;

#[derive(Debug, Default)]
pub struct Constants {
    pub(super) numbers: Vec<i128>,
    pub(super) strings: Vec<Vec<u8>>,
}

impl Constants {
    /// Takes those of a source in any language. What is misread only makes for a useless guess.
    pub fn read(&mut self, source: &[u8]) {
        let mut rest = source;
        while let Some(&first) = rest.first() {
            let length = match first {
                b'"' | b'\'' => self.read_string(rest),
                b'0'..=b'9' => self.read_expression(rest),
                _ => word(rest).len(),
            };
            rest = &rest[length.max(1)..];
        }
    }

    /// Returns how many bytes it took.
    fn read_string(&mut self, text: &[u8]) -> usize {
        let mut line = text[1..].iter().take_while(|&&byte| byte != b'\n').take(LONGEST_STRING + 1);
        let Some(length) = line.position(|&byte| byte == text[0]) else { return 0 };
        let string = &text[1..=length];
        let is_format = string.len() > 1 && string.iter().any(|byte| b"%\\".contains(byte));
        let is_new = !self.strings.iter().any(|known| known == string);
        if is_new && !is_format && !string.trim_ascii().is_empty() && self.strings.len() < MOST {
            self.strings.push(string.into());
        }
        length + 2
    }

    /// Notes the numbers in the like of `2 * 10**5 + 7`, and what they come to.
    fn read_expression(&mut self, text: &[u8]) -> usize {
        let (mut rest, mut operator) = (text, "+");
        // The sum of the finished terms, and the finished factors of the term at hand.
        let (mut sum, mut product, mut factor) = (0i128, 0i128, 0i128);
        while let Some((number, length)) = literal(rest) {
            self.note(number);
            let exponent = u32::try_from(number).unwrap_or(u32::MAX);
            let term = product.saturating_mul(factor);
            (sum, product, factor) = match operator {
                "**" | "," => (sum, product, factor.saturating_pow(exponent)),
                "<<" => (sum, product, factor.saturating_mul(2i128.saturating_pow(exponent))),
                "*" => (sum, term, number),
                "-" => (sum.saturating_add(term), -1, number),
                _ => (sum.saturating_add(term), 1, number),
            };
            self.note(factor);
            self.note(sum.saturating_add(product.saturating_mul(factor)));
            rest = &rest[length..];
            let after = skip(rest, b" )");
            // A comma is taken for that of `pow(2, 31)`.
            let is_next = |it: &&str| {
                after.starts_with(it.as_bytes()) && (*it != "," || matches!(number, 2 | 10))
            };
            let Some(next) = ["**", "<<", "*", "+", "-", ","].into_iter().find(is_next) else {
                break;
            };
            (rest, operator) = (skip(&after[next.len()..], b" ("), next);
        }
        (text.len() - rest.len()).max(word(text).len())
    }

    fn note(&mut self, number: i128) {
        let is_telling = (LEAST_NUMBER..1 << 100).contains(&number.unsigned_abs());
        if is_telling && self.numbers.len() < MOST && !self.numbers.contains(&number.abs()) {
            self.numbers.push(number.abs());
        }
    }
}

fn skip<'a>(text: &'a [u8], bytes: &[u8]) -> &'a [u8] {
    &text[text.iter().take_while(|byte| bytes.contains(byte)).count()..]
}

fn word(text: &[u8]) -> &[u8] {
    &text[..text.iter().take_while(|&&byte| byte.is_ascii_alphanumeric() || byte == b'_').count()]
}

/// The whole part of the number at the start, and its length with any suffix such as `LL`.
fn literal(text: &[u8]) -> Option<(i128, usize)> {
    text.first().filter(|first| first.is_ascii_digit())?;
    let is_inside = |at: &usize| match text[*at] {
        b'.' | b'\'' => text.get(at + 1).is_some_and(u8::is_ascii_digit),
        byte => byte.is_ascii_alphanumeric() || byte == b'_',
    };
    let length = (0..text.len()).take_while(is_inside).count();
    let spelled = str::from_utf8(&text[..length]).ok()?.replace(['_', '\''], "").to_lowercase();
    let digits = spelled.split(['u', 'l', 'i', 'n']).next()?;
    let number = match digits.strip_prefix("0x") {
        Some(digits) => i128::from_str_radix(digits, 16).ok()?,
        None => digits.parse().ok().or_else(|| Some(digits.parse::<f64>().ok()? as i128))?,
    };
    Some((number, length))
}

#[test]
fn numbers_expressions_and_strings_are_read_from_any_language() {
    let mut constants = Constants::default();
    constants.read(
        br#"M = 10**9+7; x1234 = (1LL << 40) - 1; int(2e5) + 5; 1'000'003; 0x3f3f; pow(2, 31)
            998_244_353u64; 2*10**6; 9**9**9**9 # it's 7.5
            if s == "dream" or c == 'z': printf("%d\n", "")"#,
    );
    let expected = [1_000_000_007, (1 << 40) - 1, 200_005, 1_000_003, 0x3f3f, 1 << 31, 998_244_353];
    for number in expected.into_iter().chain([2_000_000]) {
        assert!(constants.numbers.contains(&number), "{number} in {constants:?}");
    }
    assert!(!constants.numbers.contains(&1234));
    assert_eq!(constants.strings, [&b"dream"[..], b"z"]);
}
