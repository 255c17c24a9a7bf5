//! Prints as many lines of 50 bytes as stdin says, in thousands, as fast as a program can.

use std::io::{self, Write};

fn main() {
    let thousands: usize = io::read_to_string(io::stdin()).unwrap().trim().parse().unwrap();
    let piece = ("123456789 ".repeat(4) + "123456789\n").repeat(1000);
    (0..thousands).for_each(|_| io::stdout().write_all(piece.as_bytes()).unwrap());
}
