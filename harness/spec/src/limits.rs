//! How large an input may be, whatever its spec says.

/// The most bytes that an input may have.
pub const LARGEST_INPUT: usize = 64 << 20;
/// The most elements that one array, string, repetition or side of a grid may have.
pub const LONGEST: i128 = 20_000_000;
