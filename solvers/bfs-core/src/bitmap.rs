//! A long run of bits, of which only the part that may hold ones is stored.

/// The words from number `first` on. All others read as zero, so a lone start costs one word.
#[derive(Clone, Debug, Default)]
pub struct Bitmap {
    pub first: usize,
    pub words: Vec<u64>,
}

/// The lowest `count` bits, or all 64. `count` is not 0.
#[inline]
pub fn low_bits(count: usize) -> u64 {
    u64::MAX >> (64 - count.min(64))
}

#[inline]
pub fn words_for(bits: usize) -> usize {
    bits / 64 + usize::from(bits % 64 != 0)
}

impl Bitmap {
    #[inline]
    pub fn word(&self, number: usize) -> u64 {
        self.words.get(number.wrapping_sub(self.first)).copied().unwrap_or(0)
    }

    #[inline]
    pub fn has(&self, index: usize) -> bool {
        self.word(index / 64) & (1 << (index % 64)) != 0
    }

    /// The 64 bits from bit `index` on.
    #[inline]
    pub fn bits_at(&self, index: usize) -> u64 {
        let (low, high) = (self.word(index / 64), self.word(index / 64 + 1));
        (low >> (index % 64)) | (high << 1 << (63 - index % 64))
    }

    /// Adds the bits of `words` from bit `index` on, which is not before any earlier `index`.
    #[inline]
    pub fn append(&mut self, index: usize, words: &[u64]) {
        if self.words.is_empty() {
            self.first = index / 64;
        }
        let (start, shift) = (index / 64 - self.first, index % 64);
        self.words.resize(self.words.len().max(start + words.len() + 1), 0);
        let mut carry = 0;
        for (target, &word) in self.words[start..].iter_mut().zip(words) {
            *target |= (word << shift) | carry;
            carry = word >> 1 >> (63 - shift);
        }
        self.words[start + words.len()] |= carry;
    }

    /// The indices of the ones, in increasing order.
    pub fn ones(&self) -> impl Iterator<Item = usize> + '_ {
        let numbered = self.words.iter().zip(self.first..);
        numbered.flat_map(|(&word, number)| ones_of(word).map(move |bit| number * 64 + bit))
    }
}

#[inline]
pub fn ones_of(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as usize)?;
        word &= word - 1;
        Some(bit)
    })
}
