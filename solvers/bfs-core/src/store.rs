//! Where a search keeps its marks and distances, and the flat arrays that serve numbered states.

pub trait StateSet<T> {
    /// Returns whether the state is new.
    fn add(&mut self, state: &T) -> bool;
    fn has(&self, state: &T) -> bool;
}

pub trait DistanceTable<T> {
    fn record(&mut self, state: &T, distance: usize);
    fn lookup(&self, state: &T) -> Option<usize>;
}

#[inline]
pub fn check_index(index: usize, count: usize) {
    assert!(index < count, "state {index} is outside 0..{count}");
}

/// A set of the numbers `0..count`, one bit each.
#[derive(Clone, PartialEq, Eq)]
pub struct Bits {
    words: Vec<u64>,
    count: usize,
}

impl Bits {
    pub fn new(count: usize) -> Self {
        Self { words: vec![0; count / 64 + usize::from(count % 64 != 0)], count }
    }

    /// The positions at which `bytes` holds `wanted`.
    pub fn matching(bytes: &[u8], wanted: u8) -> Self {
        let to_word = |chunk: &[u8]| {
            chunk.iter().rev().fold(0, |word, &byte| (word << 1) | u64::from(byte == wanted))
        };
        Self { words: bytes.chunks(64).map(to_word).collect(), count: bytes.len() }
    }

    pub fn remove(&mut self, index: usize) -> bool {
        let present = self.has(&index);
        self.words[index / 64] &= !(1 << (index % 64));
        present
    }

    pub fn add_all(&mut self, other: &Self) {
        for (word, other_word) in self.words.iter_mut().zip(&other.words) {
            *word |= other_word;
        }
    }

    /// The members, in increasing order.
    pub fn indices(&self) -> impl Iterator<Item = usize> + '_ {
        self.words.iter().enumerate().flat_map(|(position, &word)| {
            let mut rest = word;
            std::iter::from_fn(move || {
                let bit = (rest != 0).then(|| rest.trailing_zeros() as usize)?;
                rest &= rest - 1;
                Some(position * 64 + bit)
            })
        })
    }
}

impl StateSet<usize> for Bits {
    #[inline]
    fn add(&mut self, &index: &usize) -> bool {
        let is_new = !self.has(&index);
        if is_new {
            self.words[index / 64] |= 1 << (index % 64);
        }
        is_new
    }

    #[inline]
    fn has(&self, &index: &usize) -> bool {
        check_index(index, self.count);
        self.words[index / 64] & (1 << (index % 64)) != 0
    }
}

/// Distances of the numbers `0..count`, stored plus one so that zeroed memory means "not reached".
pub struct FlatTable(Vec<u32>);

impl FlatTable {
    pub fn new(count: usize) -> Self {
        Self(vec![0; count])
    }
}

impl DistanceTable<usize> for FlatTable {
    #[inline]
    fn record(&mut self, &index: &usize, distance: usize) {
        self.0[index] = u32::try_from(distance + 1).expect("a distance must be below u32::MAX");
    }

    #[inline]
    fn lookup(&self, &index: &usize) -> Option<usize> {
        check_index(index, self.0.len());
        (self.0[index] as usize).checked_sub(1)
    }
}
