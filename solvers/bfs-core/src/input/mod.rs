//! Reads tokens, numbers and boards, and names the line of any error.

mod board;
mod buffer;
mod pairs;
mod reader;
#[cfg(test)]
mod tests;

pub use self::board::Board;
pub use self::buffer::Buffer;
pub use self::reader::Input;
