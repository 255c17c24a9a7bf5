//! How large an input may be, whatever its spec says.

/// The most bytes that an input may have.
pub const LARGEST_INPUT: usize = 64 << 20;
/// The most elements that one array, string, repetition or side of a grid may have.
pub const LONGEST: i128 = 20_000_000;
/// The most digits that an integer, or a step of a calculation, may have.
pub const MOST_DIGITS: u64 = 1_000_001;
/// The most elements that the conditions may look at for one input.
pub const MOST_VISITS: u64 = 200_000_000;
