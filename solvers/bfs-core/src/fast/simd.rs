//! Vector instructions, chosen at run time: bytes become bits, 64 at a time, and other loops are
//! compiled for them. This is the only module with `unsafe`.

#![allow(unsafe_code)]

/// An instruction set that this processor has; only `available` makes one.
#[derive(Clone, Copy, Debug)]
pub struct Simd(Instructions);

#[derive(Clone, Copy, Debug)]
enum Instructions {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Sse2,
    #[cfg(target_arch = "x86_64")]
    Avx2,
}

impl Simd {
    pub fn fastest() -> Self {
        Self::available().last().unwrap_or(Self(Instructions::Portable))
    }

    pub fn available() -> impl Iterator<Item = Self> {
        let all = [
            Some(Instructions::Portable),
            #[cfg(target_arch = "x86_64")]
            Some(Instructions::Sse2),
            #[cfg(target_arch = "x86_64")]
            (is_x86_feature_detected!("avx2")
                && is_x86_feature_detected!("bmi1")
                && is_x86_feature_detected!("popcnt"))
            .then_some(Instructions::Avx2),
        ];
        all.into_iter().flatten().map(Self)
    }

    /// Runs `work` with the instruction set, as far as `work` is inlined.
    #[inline]
    pub fn run<T>(self, work: impl FnOnce() -> T) -> T {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            // SAFETY: `available` has seen that the processor has the features.
            Instructions::Avx2 => unsafe { x86::with_avx2(work) },
            _ => work(),
        }
    }

    /// For each of `symbols` in turn, fills `text.len() / 64` of `masks` with where it stands.
    #[inline]
    pub fn find(self, text: &[u8], symbols: &[u8], masks: &mut [u64]) {
        match self.0 {
            Instructions::Portable => find_with(portable, text, symbols, masks),
            #[cfg(target_arch = "x86_64")]
            Instructions::Sse2 => find_with(x86::sse2, text, symbols, masks),
            #[cfg(target_arch = "x86_64")]
            // SAFETY: `available` has seen that the processor has AVX2.
            Instructions::Avx2 => unsafe { x86::find_avx2(text, symbols, masks) },
        }
    }
}

#[inline(always)]
fn find_with(matches: impl Fn(&[u8], u8) -> u64, text: &[u8], symbols: &[u8], masks: &mut [u64]) {
    let mut masks = masks.iter_mut();
    for &symbol in symbols {
        for (block, mask) in text.chunks_exact(64).zip(&mut masks) {
            *mask = matches(block, symbol);
        }
    }
}

#[inline]
fn portable(block: &[u8], symbol: u8) -> u64 {
    const LOW: u64 = 0x7F7F_7F7F_7F7F_7F7F;
    block.chunks_exact(8).rev().fold(0, |mask, bytes| {
        let other = u64::from_le_bytes(bytes.try_into().unwrap()) ^ u64::from_le_bytes([symbol; 8]);
        // Each zero byte gets its top bit, and the product gathers those eight bits.
        let tops = !(((other & LOW) + LOW) | other | LOW);
        (mask << 8) | (tops.wrapping_mul(0x0002_0408_1020_4081) >> 56)
    })
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64 as arch;

    #[inline]
    pub fn sse2(block: &[u8], symbol: u8) -> u64 {
        block.chunks_exact(16).rev().fold(0, |mask, bytes| {
            // SAFETY: every x86-64 has SSE2, and the unaligned load takes the 16 bytes of `bytes`.
            let found = unsafe {
                let bytes = arch::_mm_loadu_si128(bytes.as_ptr().cast());
                let symbols = arch::_mm_set1_epi8(symbol as i8);
                arch::_mm_movemask_epi8(arch::_mm_cmpeq_epi8(bytes, symbols))
            };
            (mask << 16) | u64::from(found as u16)
        })
    }

    /// # Safety
    ///
    /// The processor must have these features.
    #[target_feature(enable = "avx2,bmi1,popcnt")]
    pub unsafe fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
        work()
    }

    /// # Safety
    ///
    /// The processor must have AVX2.
    #[target_feature(enable = "avx2")]
    pub unsafe fn find_avx2(text: &[u8], symbols: &[u8], masks: &mut [u64]) {
        let half = |bytes: &[u8], symbol: u8| {
            // The unaligned load takes exactly the 32 bytes of the slice.
            let bytes = arch::_mm256_loadu_si256(bytes[..32].as_ptr().cast());
            let symbols = arch::_mm256_set1_epi8(symbol as i8);
            u64::from(arch::_mm256_movemask_epi8(arch::_mm256_cmpeq_epi8(bytes, symbols)) as u32)
        };
        let matches =
            |block: &[u8], symbol| half(block, symbol) | (half(&block[32..], symbol) << 32);
        super::find_with(matches, text, symbols, masks);
    }
}
