//! A sample input as lines of tokens.

pub struct Sample<'a> {
    pub text: &'a [u8],
    /// Without the blank ones, which a spec ignores.
    pub lines: Vec<Vec<Token<'a>>>,
    /// The indices of the lines that follow a blank one.
    pub after_blanks: Vec<usize>,
}

#[derive(Clone, Copy)]
pub struct Token<'a> {
    pub text: &'a str,
    /// Its value, if a spec would read it as an integer of 64 bits.
    pub integer: Option<i64>,
}

impl<'a> Sample<'a> {
    /// `None` if it is not text.
    pub fn new(text: &'a [u8]) -> Option<Self> {
        let text = str::from_utf8(text).ok()?.trim_start_matches('\u{feff}');
        let (mut lines, mut after_blanks) = (Vec::new(), Vec::new());
        for line in text.lines() {
            let tokens: Vec<_> = line.split_ascii_whitespace().map(Token::new).collect();
            if !tokens.is_empty() {
                lines.push(tokens);
            } else if after_blanks.last() != Some(&lines.len()) {
                after_blanks.push(lines.len());
            }
        }
        Some(Self { text: text.as_bytes(), lines, after_blanks })
    }
}

impl<'a> Token<'a> {
    fn new(text: &'a str) -> Self {
        let token = Self { text, integer: None };
        Self { integer: text.parse().ok().filter(|_| token.decimals() == Some(0)), ..token }
    }

    /// How many decimals it has, if it is a number of any size.
    pub fn decimals(&self) -> Option<u32> {
        let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|c| c.is_ascii_digit());
        let size = self.text.strip_prefix('-').unwrap_or(self.text);
        let (whole, fraction) = size.split_once('.').map_or((size, None), |(a, b)| (a, Some(b)));
        let is_plain = is_digits(whole) && (whole == "0" || !whole.starts_with('0'));
        (is_plain && fraction.is_none_or(is_digits) && self.text != "-0")
            .then(|| fraction.map_or(0, str::len) as u32)
    }

    /// Digits with leading zeros are neither this nor a number.
    pub fn is_word(&self) -> bool {
        self.decimals().is_none() && !self.text.bytes().all(|c| c.is_ascii_digit())
    }
}

/// Of tokens of one line, with all the spaces between them.
pub fn width(tokens: &[Token]) -> usize {
    tokens.first().zip(tokens.last()).map_or(0, |(first, last)| {
        last.text.as_ptr().addr() + last.text.len() - first.text.as_ptr().addr()
    })
}
