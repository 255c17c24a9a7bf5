//! Long lists of pairs of numbers, such as edges.

use std::ops::Range;

use super::reader::Input;
use crate::error::Result;
use crate::fast::number_parser::{MAX_NUMBERS, count_lines, parse_pairs, without_last};

/// So many pairs are read one by one at the end of a list, and where a batch has failed.
const FEW: usize = 16;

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
        let mut numbers = vec![0; if count > FEW { MAX_NUMBERS } else { 2 }];
        let mut one_by_one = 0_usize;
        while count > 0 {
            let (mut ready, mut length) = (0, 0);
            if one_by_one == 0 && count > FEW {
                (ready, length) =
                    parse_pairs(self.simd, self.buffer.buffered(), count, &ranges, &mut numbers);
                one_by_one = if ready == 0 { FEW } else { 0 };
            }
            // Both ways lead to one loop, so that `accept` is inlined there.
            if ready == 0 {
                one_by_one = one_by_one.saturating_sub(1);
                numbers[0] = self.number(first, firsts.clone())? as u32;
                numbers[1] = self.number(second, seconds.clone())? as u32;
                ready = 1;
            }
            let mut rest = numbers[..2 * ready].chunks_exact(2);
            let accepted = rest.try_for_each(|pair| accept(pair[0] as usize, pair[1] as usize));
            self.pass_lines(without_last(self.buffer.buffered(), length, 2 * rest.len()));
            accepted.map_err(|cause| self.error(cause))?;
            count -= ready;
        }
        Ok(())
    }

    /// Passes `length` bytes, which end with a token, unless there are none.
    fn pass_lines(&mut self, length: usize) {
        if length > 0 {
            self.next_line += count_lines(self.simd, self.buffer.buffered(), length);
            self.pass_token(length);
        }
    }
}
