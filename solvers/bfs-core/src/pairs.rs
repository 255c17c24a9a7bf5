//! Long lists of pairs of small numbers, converted in bulk.
//!
//! One by one, each number must wait for the length of the one before it.

use std::ops::Range;

use crate::error::Result;
use crate::input::{Input, ends_line};
use crate::scan::Scanner;

/// The most bytes converted at once.
const BATCH: usize = 4096;
/// For the numbers of a batch, and those converted in vain.
const ROOM: usize = BATCH / 2 + 6;
/// So many pairs are read one by one at the end of a list, and where a batch has failed.
const FEW: usize = 16;
/// Stands for whitespace among the values of digits.
const GAP: u8 = 0x80;

impl Input {
    /// Reads `count` pairs of numbers, such as edges, and hands each to `accept`. It does what
    /// [`Input::number`] would with each `(what, range)`, but is faster on a long list.
    ///
    /// ```
    /// let mut input = bfs_core::Input::new("1 2\n3 3\n");
    /// let nodes = [("a node", 1..4), ("a node", 1..4)];
    /// let error = input.pairs(2, nodes, |from, to| if from == to { Err("a loop") } else { Ok(()) });
    /// assert_eq!(error.unwrap_err().to_string(), "line 2: a loop");
    /// ```
    ///
    /// # Errors
    ///
    /// As [`Input::number`]; and as [`Input::error`] with the cause that `accept` returns.
    ///
    /// # Panics
    ///
    /// If a bound of a range exceeds `u32::MAX`.
    #[inline]
    pub fn pairs(
        &mut self,
        mut count: usize,
        [(first, firsts), (second, seconds)]: [(&str, Range<usize>); 2],
        mut accept: impl FnMut(usize, usize) -> std::result::Result<(), &'static str>,
    ) -> Result<()> {
        let narrow = |bound| u32::try_from(bound).expect("the ranges of a pair end below 2^32");
        let ranges = [&firsts, &seconds].map(|range| narrow(range.start)..narrow(range.end));
        let mut numbers = vec![0; if count > FEW { ROOM } else { 2 }];
        let mut singles_due = 0_usize;
        while count > 0 {
            let (mut ready, mut length) = (0, 0);
            if singles_due == 0 && count > FEW {
                (ready, length) = self.convert_pairs(count, &ranges, &mut numbers);
                singles_due = if ready == 0 { FEW } else { 0 };
            }
            // Both ways lead to one loop, so that `accept` is inlined there.
            if ready == 0 {
                singles_due = singles_due.saturating_sub(1);
                numbers[0] = self.number(first, firsts.clone())? as u32;
                numbers[1] = self.number(second, seconds.clone())? as u32;
                ready = 1;
            }
            let mut rest = numbers[..2 * ready].chunks_exact(2);
            let verdict = rest.try_for_each(|pair| accept(pair[0] as usize, pair[1] as usize));
            self.pass_lines(without_last(self.source.buffered(), length, 2 * rest.len()));
            verdict.map_err(|cause| self.error(cause))?;
            count -= ready;
        }
        Ok(())
    }

    /// Puts up to `most` sound pairs in `numbers` and returns their count and length in bytes.
    fn convert_pairs(
        &self,
        most: usize,
        ranges: &[Range<u32>; 2],
        numbers: &mut [u32],
    ) -> (usize, usize) {
        let text = self.source.buffered();
        let text = &text[..text.len().min(BATCH).min(most.saturating_mul(10)) / 64 * 64];
        self.scanner.run(
            #[inline(always)]
            || {
                let (count, length) = convert(self.scanner, text, numbers);
                let ready = most.min(count / 2);
                if ready == 0 || !are_within(&numbers[..2 * ready], &ranges[0], &ranges[1]) {
                    return (0, 0);
                }
                (ready, without_last(text, length, count - 2 * ready))
            },
        )
    }

    /// Passes `length` bytes, which end with a token, unless there are none.
    fn pass_lines(&mut self, length: usize) {
        let text = self.source.buffered();
        if let Some(after) = text.get(1..).filter(|_| length > 0) {
            let ends = text[..length].iter().zip(after).map(|(&it, &next)| ends_line(it, next));
            self.next_line += usize::from(self.scanner.run(
                #[inline(always)]
                || ends.map(u16::from).sum::<u16>(),
            ));
            self.pass_token(length);
        }
    }
}

/// What is left of `length` bytes of numbers without the last `count` of them.
fn without_last(text: &[u8], length: usize, count: usize) -> usize {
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
fn convert(scanner: Scanner, text: &[u8], words: &mut [u32]) -> (usize, usize) {
    let (mut digits, mut is_sound) = ([GAP; 4 + BATCH], true);
    for (digit, &byte) in digits[4..].iter_mut().zip(text) {
        *digit = if byte < b'0' { GAP } else { byte - b'0' };
        is_sound &= byte.is_ascii_digit() | (byte == b' ') | (byte == b'\n') | (byte == b'\r');
    }
    let mut gaps = [0; BATCH / 64];
    scanner.find(&digits[4..4 + text.len()], &[GAP], &mut gaps);

    // At first, each number is the four bytes that end with it.
    let words = &mut words[..ROOM];
    let (mut count, mut length, mut before) = (0, 0, 0);
    for (start, gaps) in (0..text.len()).step_by(64).zip(gaps) {
        let earlier = |by: u32| (!gaps << by) | (before >> (64 - by));
        is_sound &= !gaps & earlier(1) & earlier(2) & earlier(3) & earlier(4) == 0;
        let mut ends = gaps & earlier(1);
        if ends != 0 {
            length = start + 63 - ends.leading_zeros() as usize;
        }
        let (block, mut filled) = (&digits[start..start + 68], count);
        count += ends.count_ones() as usize;
        // Six at a time, and some in vain, make the end of this loop predictable.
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
    if is_sound { (count, length) } else { (0, 0) }
}
