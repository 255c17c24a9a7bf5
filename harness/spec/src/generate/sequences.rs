//! Gives arrays and strings the structure that noise never has.

use super::generator::Generator;
use crate::random::Random;

/// How many earlier sequences may be copied, and how long they may be.
const REMEMBERED: usize = 4;
const LONGEST_COPIED: usize = 1000;

impl Generator<'_> {
    /// Now and then, turns `items` into runs, a period, a palindrome, or a near copy of an earlier
    /// sequence. Nothing that `is_allowed` refuses gets in.
    pub fn arrange<T>(&mut self, items: &mut [T], is_allowed: impl Fn(T) -> bool)
    where
        T: Copy + Ord + Into<i64> + TryFrom<i64>,
    {
        if self.shape.is_some() || items.is_empty() {
            return;
        }
        let (random, length) = (&mut *self.random, items.len());
        let stranger = random.pick(items);
        let is_copy = !self.sequences.is_empty() && random.one_in(3);
        if is_copy {
            let earlier = &self.sequences[random.below(self.sequences.len())];
            for (item, copied) in items.iter_mut().zip(variation(random, earlier, length)) {
                *item = T::try_from(copied).ok().filter(|&it| is_allowed(it)).unwrap_or(*item);
            }
        }
        let is_structured = !is_copy && length > 2 && random.one_in(3);
        if is_structured {
            impose_structure(random, items);
        }
        // Bugs hide just beside a structure as well.
        if (is_copy || is_structured) && random.one_in(2) {
            let anywhere = random.below(length);
            items[random.pick(&[0, length - 1, anywhere, anywhere])] = stranger;
        }
        if length <= LONGEST_COPIED {
            self.sequences.truncate(REMEMBERED - 1);
            self.sequences.insert(0, items.iter().map(|&item| item.into()).collect());
        }
    }

    /// Now and then, puts `items` nearly in order. They stay the same items.
    pub fn nearly_sort(&mut self, items: &mut [i64]) {
        let length = items.len();
        if self.shape.is_some() || length < 3 || !self.random.one_in(6) {
            return;
        }
        items.sort_unstable();
        let (a, b) = (self.random.below(length), self.random.below(length));
        match self.random.below(4) {
            0 => items.rotate_left(a),
            1 => items[a.min(b)..=a.max(b)].reverse(),
            2 => items.swap(a, (a + 1) % length),
            _ => items.swap(a, b),
        }
    }

    /// The letters of an alphabet that strings are made of. The strings of a case agree on them.
    pub fn palette(&self, alphabet: &[u8]) -> Vec<u8> {
        let mut palette = alphabet.to_vec();
        if self.shape.is_some() {
            return palette;
        }
        let mut random = Random::new(self.style.alphabet_seed);
        match random.below(if palette.len() > 2 { 6 } else { 16 }) {
            0 | 1 => random.shuffle(&mut palette),
            // The last letter, and then the first.
            2 => palette.rotate_right(1),
            _ => {}
        }
        palette.truncate(random.pick(&[2, 2, 3, 4, usize::MAX, usize::MAX, usize::MAX]));
        palette
    }
}

/// Runs, a period, a palindrome, or a rise and a fall.
fn impose_structure<T: Copy + Ord>(random: &mut Random, items: &mut [T]) {
    let length = items.len();
    match random.below(6) {
        0 | 1 => {
            let mean_run = 2 + random.below(length / 2);
            for at in 1..length {
                items[at] = items[at - usize::from(!random.one_in(mean_run))];
            }
        }
        2 => {
            let period = random.pick(&[1, 2, 2, 3, length / 2]);
            (period..length).for_each(|at| items[at] = items[at - period]);
        }
        3 | 4 => (0..length / 2).for_each(|at| items[length - 1 - at] = items[at]),
        _ => {
            let peak = random.below(length + 1);
            items[..peak].sort_unstable();
            items[peak..].sort_unstable_by(|a, b| b.cmp(a));
        }
    }
}

/// Up to `length` items that resemble `earlier`.
fn variation(random: &mut Random, earlier: &[i64], length: usize) -> Vec<i64> {
    let mut items = earlier.to_vec();
    let at = random.below(items.len());
    match random.below(8) {
        0 => items.reverse(),
        1 => items.rotate_left(at),
        2 => random.shuffle(&mut items),
        3 => items.swap(at, (at + 1) % earlier.len()),
        _ => {}
    }
    match random.below(3) {
        // A subsequence or a supersequence.
        0 if items.len() <= 2 * length && length <= 2 * items.len() => {
            while items.len() > length {
                items.remove(random.below(items.len()));
            }
            while items.len() < length {
                items.insert(random.below(items.len() + 1), random.pick(earlier));
            }
            items
        }
        1 => items.split_off(items.len().saturating_sub(length)),
        _ => items.into_iter().cycle().take(length).collect(),
    }
}
