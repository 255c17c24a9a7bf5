//! The reader with each instruction set, on input that comes in pieces of any size.

use std::io::{self, Cursor, Read};

use proptest::collection::vec;
use proptest::prelude::{ProptestConfig, Strategy, any};
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use proptest::{prop_oneof, proptest};

use super::buffer::Buffer;
use crate::fast::simd::Simd;
use crate::{Cell, Input, Shape};

struct ShortReads(Cursor<Vec<u8>>, usize);

impl Read for ShortReads {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let most = buffer.len().min(self.1);
        self.0.read(&mut buffer[..most])
    }
}

fn inputs(text: &[u8], piece: usize) -> impl Iterator<Item = Input> + '_ {
    Simd::available().map(move |simd| {
        let buffer = Buffer::streamed(ShortReads(Cursor::new(text.to_vec()), piece));
        let mut input = Input::from_buffer(buffer);
        input.simd = simd;
        input
    })
}

fn pieces() -> impl Strategy<Value = usize> {
    select(vec![1, 7, 64, 333, usize::MAX])
}

/// Whitespace, and the lines that it ends.
fn gaps() -> impl Strategy<Value = (&'static str, usize)> {
    prop_oneof![
        500 => select(vec![(" ", 0), ("\n", 1), ("\r\n", 1), ("\r", 1), (" \r\n\n ", 2)]),
        1 => select(vec![("\t", 0), ("\x0c\n", 1)]),
    ]
}

fn numbers() -> impl Strategy<Value = String> {
    prop_oneof![
        500 => (0..10_000_u32, 0..4_u32).prop_map(|(n, cut)| (n / 10_u32.pow(cut)).to_string()),
        1 => select(vec!["0007", "00007", "10000", "123456789"]).prop_map(String::from),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 60,
        rng_seed: RngSeed::Fixed(0xBF5),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn every_byte_is_found_where_it_stands(text in vec(any::<u8>(), 192)) {
        let symbols: Vec<u8> = (0..=255).collect();
        for simd in Simd::available() {
            let mut masks = [0; 256 * 3];
            simd.find(&text, &symbols, &mut masks);
            let mut expected = [0_u64; 256 * 3];
            for (at, &byte) in text.iter().enumerate() {
                expected[usize::from(byte) * 3 + at / 64] |= 1 << (at % 64);
            }
            assert_eq!(masks, expected, "{simd:?}");
        }
    }

    #[test]
    fn pairs_keep_their_values_and_lines(
        list in vec((numbers(), gaps()), 0..3000),
        lengths in vec(0..900_usize, 3),
        piece in pieces(),
    ) {
        let text: String = list.iter().flat_map(|(number, gap)| [number, gap.0]).collect();
        for mut input in inputs(text.as_bytes(), piece) {
            let mut seen = Vec::new();
            for length in &lengths {
                let count = *length.min(&((list.len() - seen.len()) / 2));
                let keep = |one, other| {
                    seen.extend([one, other]);
                    Ok(())
                };
                input.pairs(count, [("this", 0..1 << 30), ("that", 0..1 << 30)], keep).unwrap();
                let passed = list[..seen.len().saturating_sub(1)].iter();
                let line = 1 + passed.map(|(_, gap)| gap.1).sum::<usize>();
                assert_eq!(input.error("here").to_string(), format!("line {line}: here"));
            }
            while input.has_more() {
                seen.push(input.number("a number", 0..).unwrap());
            }
            assert!(list.iter().map(|(number, _)| number.parse::<usize>().unwrap()).eq(seen));
        }
    }

    #[test]
    fn pairs_stop_at_the_line_of_the_first_fault(
        gaps in vec(gaps(), 1200),
        fault in 0..1500_usize,
        bad in select(vec!["900", "x", "0", "-1", "1:", "/", "10001"]),
        piece in pieces(),
    ) {
        let value = |at: usize| at * at % 899 + 1;
        let token = |at| if at == fault { bad.to_string() } else { value(at).to_string() };
        let text: String = gaps.iter().enumerate().map(|(at, gap)| token(at) + gap.0).collect();
        for mut input in inputs(text.as_bytes(), piece) {
            let mut seen = Vec::new();
            let result = input.pairs(600, [("this", 0..900), ("that", 0..900)], |one, other| {
                (one * other != 0).then(|| seen.extend([one, other])).ok_or("zero")
            });
            assert!(seen.into_iter().eq((0..fault.min(1200) / 2 * 2).map(value)));
            let (last, cause) = match (bad, ["this", "that"][fault % 2]) {
                ("0", _) => (fault | 1, "zero".into()),
                (_, what) => (fault, format!("expected {what} (0 to 899), found \"{bad}\"")),
            };
            let line = 1 + gaps.iter().take(last).map(|gap| gap.1).sum::<usize>();
            let expected = (fault < 1200).then(|| format!("line {line}: {cause}"));
            assert_eq!(result.err().map(|error| error.to_string()), expected);
        }
    }

    #[test]
    fn boards_keep_their_cells_and_their_faults(
        cols in select(vec![1, 2, 15, 16, 17, 31, 32, 33, 63, 64, 65, 127, 128, 129, 200]),
        cells in vec(select(b"....###S\xff".to_vec()), 1000),
        layouts in vec((gaps(), 0..600_usize), 5),
        fault in 0..1000_usize,
        piece in pieces(),
    ) {
        let shape = Shape::new(5, cols);
        let write = |cells: &[u8]| {
            let mut text = Vec::new();
            for (row, (gap, space)) in cells.chunks(cols).zip(&layouts) {
                let (left, right) = row.split_at(*space.min(&cols));
                let space = if right.is_empty() { "" } else { " " };
                text.extend([left, space.as_bytes(), right, gap.0.as_bytes()].concat());
            }
            text
        };
        let read = |mut input: Input| input.board(shape, b"#.S\xff ");
        for board in inputs(&write(&cells), piece).map(read).map(Result::unwrap) {
            for symbol in *b"#.S\xff E" {
                let places = (0..5 * cols).filter(|&at| cells[at] == symbol);
                assert!(board.cells(symbol).cells().eq(places.map(|at| Cell::new(at / cols, at % cols))));
            }
        }

        let (mut cells, fault) = (cells, fault % (5 * cols));
        cells[fault] = b'?';
        let line = 1 + layouts[..fault / cols].iter().map(|(gap, _)| gap.1).sum::<usize>();
        for error in inputs(&write(&cells), piece).map(read).map(Result::unwrap_err) {
            let (error, cell) = (error.to_string(), fault % cols + 1);
            assert!(error.starts_with(&format!("line {line}: ")), "{error}");
            assert!(error.ends_with(&format!("found \"?\" in cell {cell} of the row")), "{error}");
        }
    }
}

#[test]
fn a_row_and_a_token_may_be_longer_than_the_buffer() {
    let text = format!("{}S\n{}7", "#".repeat(199_999), "0".repeat(200_000));
    for mut input in inputs(text.as_bytes(), 50_000) {
        let board = input.board(Shape::new(1, 200_000), b"#S").unwrap();
        assert_eq!(board.exactly_one(b'S').unwrap(), Cell::new(0, 199_999));
        assert_eq!(input.number("a count", 0..).unwrap(), 7);
    }
}

#[test]
fn a_failure_to_read_is_not_taken_for_the_end() {
    struct Broken;
    impl Read for Broken {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::Error::new(io::ErrorKind::Other, "broken"))
        }
    }
    let mut input = Input::from_buffer(Buffer::streamed(Cursor::new("12").chain(Broken)));
    assert_eq!(input.number("a count", 0..).unwrap(), 12);
    assert_eq!(input.buffer.finish().unwrap_err().to_string(), "broken");
}
