//! Parses many small numbers at once. One by one, each would wait for the length of the last.

use std::ops::Range;

use super::simd::Simd;

/// The most bytes parsed at once.
const BATCH: usize = 4096;
/// Room for the numbers of a batch, and for those written past its end.
pub const MAX_NUMBERS: usize = BATCH / 2 + 6;
/// Stands for whitespace among the values of digits.
const GAP: u8 = 0x80;

/// Puts up to `most` valid pairs in `numbers`, and returns their count and their length in bytes.
pub fn parse_pairs(
    simd: Simd,
    text: &[u8],
    most: usize,
    ranges: &[Range<u32>; 2],
    numbers: &mut [u32],
) -> (usize, usize) {
    let text = &text[..text.len().min(BATCH).min(most.saturating_mul(10)) / 64 * 64];
    simd.run(
        #[inline(always)]
        || {
            let (count, length) = convert(simd, text, numbers);
            let ready = most.min(count / 2);
            if ready == 0 || !are_within(&numbers[..2 * ready], &ranges[0], &ranges[1]) {
                return (0, 0);
            }
            (ready, without_last(text, length, count - 2 * ready))
        },
    )
}

/// The lines that end in the first `length` bytes of `text`, which are one batch at most.
pub fn count_lines(simd: Simd, text: &[u8], length: usize) -> usize {
    let ends = text[..length].iter().zip(&text[1..]).map(|(&byte, &next)| ends_line(byte, next));
    usize::from(simd.run(
        #[inline(always)]
        || ends.map(u16::from).sum::<u16>(),
    ))
}

// No branch, so that a loop over it can be vectorised.
#[allow(clippy::needless_bitwise_bool)]
#[inline]
pub fn ends_line(byte: u8, next: u8) -> bool {
    (byte == b'\n') | ((byte == b'\r') & (next != b'\n'))
}

/// What is left of `length` bytes of numbers without the last `count` of them.
pub fn without_last(text: &[u8], length: usize, count: usize) -> usize {
    let mut ends = (1..length).rev().filter(|&at| text[at - 1] >= b'0' && text[at] < b'0');
    count.checked_sub(1).and_then(|skipped| ends.nth(skipped)).unwrap_or(length)
}

#[inline(always)]
fn are_within(pairs: &[u32], ones: &Range<u32>, others: &Range<u32>) -> bool {
    let (mut one, mut other) = (0, 0);
    for pair in pairs.chunks_exact(2) {
        one = one.max(pair[0].wrapping_sub(ones.start));
        other = other.max(pair[1].wrapping_sub(others.start));
    }
    (one as usize) < ones.len() && (other as usize) < others.len()
}

/// Converts the whole tokens of `text`, unless one is not 1 to 4 digits, and returns their count and
/// their length. Each loop but the middle one is there to be vectorised.
#[allow(clippy::needless_bitwise_bool)]
#[inline(always)]
fn convert(simd: Simd, text: &[u8], words: &mut [u32]) -> (usize, usize) {
    let (mut digits, mut is_valid) = ([GAP; 4 + BATCH], true);
    for (digit, &byte) in digits[4..].iter_mut().zip(text) {
        *digit = if byte < b'0' { GAP } else { byte - b'0' };
        is_valid &= byte.is_ascii_digit() | (byte == b' ') | (byte == b'\n') | (byte == b'\r');
    }
    let mut gaps = [0; BATCH / 64];
    simd.find(&digits[4..4 + text.len()], &[GAP], &mut gaps);

    // At first, each number is the four bytes that end with it.
    let words = &mut words[..MAX_NUMBERS];
    let (mut count, mut length, mut before) = (0, 0, 0);
    for (start, gaps) in (0..text.len()).step_by(64).zip(gaps) {
        let earlier = |by: u32| (!gaps << by) | (before >> (64 - by));
        is_valid &= !gaps & earlier(1) & earlier(2) & earlier(3) & earlier(4) == 0;
        let mut ends = gaps & earlier(1);
        if ends != 0 {
            length = start + 63 - ends.leading_zeros() as usize;
        }
        let (block, mut filled) = (&digits[start..start + 68], count);
        count += ends.count_ones() as usize;
        // Six at a time, even past the last number, makes the end of this loop predictable.
        while filled < count {
            for word in &mut words[filled..filled + 6] {
                let end = ends.trailing_zeros() as usize;
                *word = u32::from_le_bytes(block[end..end + 4].try_into().unwrap());
                ends &= ends.wrapping_sub(1);
            }
            filled += 6;
        }
        before = !gaps;
    }

    for word in &mut words[..count] {
        // Clears the last gap and all before it, and then joins the digits in pairs.
        let gaps = *word & 0x8080_8080;
        let gaps = gaps | (gaps >> 8) | (gaps >> 16) | (gaps >> 24);
        let digits = *word & !(gaps | (gaps - (gaps >> 7)));
        let pairs = (digits.wrapping_mul(10 * 256 + 1) >> 8) & 0x00FF_00FF;
        *word = pairs.wrapping_mul(100 * 65_536 + 1) >> 16;
    }
    if is_valid { (count, length) } else { (0, 0) }
}
