//! Which outputs match which answers.

use crate::support::{Judged, TestDir};

/// Judges (answer, output) pairs. The output is in the puppet's notation.
fn compare(pairs: &[(&str, &str)], flags: &[&str]) -> Judged {
    let dir = TestDir::new();
    for (number, (answer, output)) in pairs.iter().enumerate() {
        dir.case(&number.to_string(), format!("print {output}\n"), answer);
    }
    dir.puppet(flags)
}

#[test]
fn line_endings_matter_only_in_exact_output() {
    let pairs = [("2\r\n", "2|"), ("2\n", "2%0d|"), ("2\r\n", "2%0d|")];
    compare(&pairs, &[]).is(0, &["AC", "AC", "AC"]);
    compare(&pairs, &["--compare", "tokens"]).is(0, &["AC", "AC", "AC"]);
    compare(&pairs, &["--compare", "exact"]).is(1, &["AC", "PE", "PE"]).says("CRLF line ending");
}

#[test]
fn whitespace_at_the_ends_is_forgiven_by_default() {
    let pairs = [("1 2\n", "1 2"), ("1 2\n", "1 2 ||"), ("1 2 \n\n", "1 2|")];
    compare(&pairs, &[]).is(0, &["AC", "AC", "AC"]);
    compare(&pairs, &["--compare", "exact"]).is(1, &["PE", "PE", "PE"]).says("no final newline");
}

#[test]
fn wrong_layout_is_pe_under_lines_and_fine_under_tokens() {
    let pairs = [("1 2\n", "1|2|"), ("1 2\n", "|1 2|"), ("1\n\n2\n", "1|2|"), ("1 2\n", "1  2|")];
    compare(&pairs, &[]).is(1, &["PE"; 4]).says("only the layout differs");
    compare(&pairs, &["--compare", "tokens"]).is(0, &["AC"; 4]);
}

#[test]
fn missing_surplus_and_joined_tokens_are_wrong_in_every_mode() {
    let pairs =
        [("1 2\n", "1|"), ("1\n", "1|2|"), ("1 2\n", "12|"), ("1\n", ""), ("1\n2\n", "1 3")];
    for mode in ["lines", "tokens", "exact"] {
        compare(&pairs, &["--compare", mode]).is(1, &["WA"; 5]);
    }
}

#[test]
fn bytes_that_are_not_text_are_compared_and_escaped() {
    compare(&[("a\n", "a%00b%ff")], &[]).is(1, &["WA"]).says(r"a\0b\xff");
}

#[test]
fn letter_case_matters_unless_ignored() {
    let pairs = [("YES\n", "Yes|"), ("YES\n", "no|")];
    compare(&pairs, &[]).is(1, &["WA", "WA"]).says("only the letter case differs");
    compare(&pairs, &["--ignore-case"]).is(1, &["AC", "WA"]);
}

#[test]
fn words_for_infinity_compare_as_text() {
    let pairs = [("inf", "0"), ("inf", "-inf"), ("nan", "nan"), ("1.0", "nan"), ("1e999", "2e999")];
    compare(&pairs, &["--tolerance", "1e-6"]).is(1, &["WA", "WA", "AC", "WA", "WA"]);
}

#[test]
fn tolerance_does_not_apply_between_integers() {
    let pairs = [("1000000007 0.5", "1000000008 0.5"), ("9007199254740992", "9007199254740993")];
    compare(&pairs, &["--tolerance", "1e-6"]).is(1, &["WA", "WA"]).says("integers must match");
}

#[test]
fn tolerance_is_absolute_or_relative_and_includes_its_boundary() {
    let close = [
        ("2.0", "2"),
        ("0.0", "-0.0"),
        ("0.0", "1e-9"),
        ("1e9", "1000000000.5"),
        ("0.5", "0.500001"),
        ("1000.0", "1000.001"),
    ];
    compare(&close, &["--tolerance", "1e-6"]).is(0, &["AC"; 6]);
    compare(&close, &[]).is(1, &["WA"; 6]);
    let far = [("0.5", "0.50000101"), ("1000.0", "1000.00101"), ("0.5", "0.5x"), ("16.0", "0x10")];
    compare(&far, &["--tolerance", "1e-6"]).is(1, &["WA"; 4]);
}

#[test]
fn the_mismatch_is_the_first_wrong_character_of_the_output() {
    let judged = compare(&[("13\n", "12|"), ("a\né x\n", "a |é y|")], &[]);
    assert_eq!(judged.first()["message"], "expected 13, got 12");
    assert_eq!(judged.first()["mismatch"], serde_json::json!({"line": 1, "column": 2}));
    assert_eq!(judged.cases()[1]["mismatch"], serde_json::json!({"line": 2, "column": 3}));
}

#[test]
fn lines_that_pass_a_loose_comparison_are_not_drawn_as_different() {
    let dir = TestDir::with_case("cat\n9.0\nyes\n3.0\n", "2.0\nYES\n3.0000001\n");
    let judged = dir.puppet(&["--tolerance", "1e-6", "--ignore-case"]);
    judged.is(1, &["WA"]).says("+ 1 │ 9.0").never_says("+ 2 │").never_says("+ 3 │");
}
