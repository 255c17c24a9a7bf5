//! The reader's rules and messages.

use bfs_core::{Cell, Input, Shape};

fn number_error(text: impl Into<Vec<u8>>) -> String {
    Input::new(text).number("a count", 0..).unwrap_err().to_string()
}

fn board_error(text: &str, shape: Shape) -> String {
    Input::new(text).board(shape, b"#.S").unwrap_err().to_string()
}

#[test]
fn every_kind_of_line_ending_counts_once() {
    for ending in ["\n", "\r\n", "\r"] {
        let error = number_error(format!("\u{feff}{ending} {ending}x{ending}"));
        assert_eq!(error, "line 3: expected a count, found \"x\"");
    }
}

#[test]
fn an_early_end_is_blamed_on_the_last_line_with_data() {
    let mut input = Input::new("\n5\n\n\n");
    assert_eq!(input.number("a count", 0..).unwrap(), 5);
    let error = input.number("a size", 1..).unwrap_err().to_string();
    assert_eq!(error, "line 2: expected a size (at least 1), found the end of the input");
}

#[test]
fn numbers_are_digits_that_fit() {
    assert_eq!(Input::new("007").number("a count", 0..).unwrap(), 7);
    assert_eq!(Input::new(usize::MAX.to_string()).number("a count", 0..).unwrap(), usize::MAX);
    let too_large = (usize::MAX as u128 + 1).to_string();
    for token in ["-1", "+1", "1.0", "1e3", "12x", "/", ":", &too_large] {
        assert_eq!(number_error(token), format!("line 1: expected a count, found \"{token}\""));
    }
}

#[test]
fn offending_text_is_escaped_and_clipped() {
    assert!(number_error(*b"\x1b\0\xff\"").ends_with(r#"found "\x1b\x00\xff\"""#));
    assert!(number_error("x".repeat(9999)).ends_with(&format!("found \"{}\"...", "x".repeat(32))));
}

#[test]
fn a_short_row_does_not_borrow_from_the_next_line() {
    let error = board_error(". .\n.\n...\n", Shape::new(2, 3));
    assert_eq!(error, "line 1: expected a row of length 3, found length 2");
}

#[test]
fn a_wide_character_is_blamed_before_the_length_that_it_spoils() {
    let error = board_error("..\n.\u{e9}\n", Shape::new(2, 2));
    assert_eq!(error, r##"line 2: expected one of "#.S", found "\xc3" in cell 2 of the row"##);
}

#[test]
fn a_huge_shape_allocates_nothing() {
    let huge = Shape { levels: usize::MAX, rows: usize::MAX, cols: usize::MAX };
    assert!(board_error("..\n", huge).ends_with("found length 2"));
}

#[test]
fn a_shape_with_no_cells_reads_nothing() {
    let mut input = Input::new("7");
    let board = input.board(Shape::new(usize::MAX, 0), b".").unwrap();
    assert!(board.exactly_one(b'.').is_err());
    assert_eq!(input.number("a count", 0..).unwrap(), 7);
}

#[test]
fn symbols_on_later_levels_keep_their_place_and_line() {
    let shape = Shape { levels: 2, rows: 2, cols: 2 };
    let board = Input::new("#.\n..\n\n.S\n#.\n").board(shape, b"#.S").unwrap();
    assert_eq!(board.exactly_one(b'S').unwrap(), Cell { level: 1, row: 0, col: 1 });
    let error = board.exactly_one(b'#').unwrap_err().to_string();
    assert_eq!(error, "line 5: the board has a second \"#\"");
}
