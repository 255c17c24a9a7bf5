//! No claim of the input section is lost or turned round, and no sure one is called a guess.

use super::numbers::{after_size, array, leaves_unread, reads};
use super::{attempt, prose};

const ARRAY: &str = "3\n2 7 9\n";

fn spec(statement: &str, sample: &str) -> String {
    attempt(statement, &[sample]).unwrap()
}

#[test]
fn a_range_does_not_swallow_distinct() {
    let list = |claim| after_size(&format!("The next line contains $n$ numbers. {claim}"));
    reads(&list("Every value is unique and between 1 and 90."), ARRAY, &["1..90 distinct"]);
    let text = spec(&list("All weights are distinct and between 1 and 90."), ARRAY);
    assert!(text.contains("distinct\n") || text.contains("distinct  #"), "{text}");
}

#[test]
fn a_sentence_that_describes_nothing_is_unread() {
    for claim in ["The sequence zigzags.", "Its peak lies in the left half."] {
        leaves_unread(&array(claim), ARRAY);
    }
    let rows = r"Each of the next $n$ lines contains $l$ and $r$ ($1 \le l, r \le 9$), the ends of non-overlapping shifts.";
    leaves_unread(&after_size(rows), "2\n1 2\n4 6\n");
    for remark in ["They are the weights of the crates.", "Their order is arbitrary."] {
        reads(&array(remark), ARRAY, &[]);
    }
}

#[test]
fn neighbours_differ_and_others_need_not() {
    for claim in [
        "Consecutive values are distinct.",
        "Any two neighbouring numbers differ.",
        "No two adjacent elements are equal.",
    ] {
        reads(&array(claim), ARRAY, &["0..60\nrequire a[i] != a[i+1]"]);
    }
    let text = spec(&array("Adjacent crates have different weights."), ARRAY);
    assert!(text.contains("# unread") && !text.contains("distinct"), "{text}");
}

#[test]
fn a_sum_is_no_bound() {
    for claim in ["These integers add up to 18.", "The elements sum to 18."] {
        reads(&array(claim), ARRAY, &["require sum(a) == 18"]);
    }
    let signed = r"The next line contains $n$ integers $a_1, \ldots, a_n$ ($-60 \le a_i \le 60$). The numbers sum to 18.";
    reads(&after_size(signed), ARRAY, &["-60..60"]);
}

#[test]
fn a_negated_key_word_is_not_demanded() {
    reads(&array("The sequence isn't sorted."), "3\n7 2 9\n", &["not sorted(a)"]);
    assert!(spec(&array("The crates are not sorted."), ARRAY).contains("0..60\n"));
}

#[test]
fn characters_need_no_quotes() {
    let text = "Then follow $n$ lines of $n$ characters. Each character is . (ice), # (rock), S (skater), or T (goal). There is exactly one S and one T in the grid.";
    reads(&after_size(text), "4\n####\nS.T#\n####\n####\n", &["with 1 \"ST\""]);
}

#[test]
fn ranges_are_read_in_more_wordings() {
    for range in ["0...70", "0..70", r"$0 \ldots 70$"] {
        let text = format!("The next line contains $n$ integers, each in the range {range}.");
        reads(&after_size(&text), ARRAY, &["in 0..70\n"]);
    }
    for text in [
        "Then follow $n$ lines with $n$ integers each, between 0 and 7.",
        "Each of the next n lines contains n integers b_ij (0 ≤ b_ij ≤ 7).",
    ] {
        reads(&after_size(text), "2\n1 2\n3 4\n", &["in 0..7"]);
    }
}

#[test]
fn two_attributes_are_each_distinct() {
    let story = "Some goats are standing at different positions. No two goats have the same age.";
    let rows = r"Each of the next $n$ lines contains the position $x_i$ and the age $g_i$ ($1 \le x_i, g_i \le 99$).";
    let statement = format!("{story}\n\n{}", after_size(rows));
    reads(&statement, "2\n1 2\n3 4\n", &["distinct x:", "distinct(g)"]);
}

#[test]
fn a_tiny_sample_still_shows_a_tree() {
    let input = after_size(
        "Then there are $n-1$ lines. Each line has two integers $a$ and $b$: an edge joins nodes $a$ and $b$.",
    );
    let told = spec(&format!("Paint the tree.\n\n{input}"), "3\n1 2\n3 2\n");
    assert!(told.contains("tree n") && !told.contains('#'), "{told}");
    let guessed = spec(&input, "3\n1 2\n3 2\n");
    assert!(guessed.contains("tree n") && guessed.contains("# guess"), "{guessed}");
}

#[test]
fn only_a_bare_flat_power_is_a_guess() {
    let input = "The first line contains n (1≤n≤3×105) and k (1≤k≤106). The next line contains n integers a1,a2,…,an (−108≤ai≤108).";
    let text = spec(&prose(input), "3 4\n2 7 9\n");
    assert!(text.contains("# guess: the upper bound of k\na[n] in -1e8..1e8\n"), "{text}");
}

#[test]
fn kinds_of_query_need_no_comment() {
    let sample = "3\n1 4\n2 1 3\n1 2\n";
    for text in [
        r#"Each of the next $n$ lines is either "1 k" or "2 a b" ($1 \le k, a, b \le 9$)."#,
        r"Each of the next $n$ lines starts with an integer $t$. If $t = 1$, then an integer $k$ follows ($1 \le k \le 9$). If $t = 2$, then two integers $a$ and $b$ follow ($1 \le a, b \le 9$).",
    ] {
        let text = spec(&after_size(text), sample);
        assert!(text.contains("k in 1..9") && !text.contains('#'), "{text}");
    }
}

#[test]
fn a_statement_on_one_line_keeps_its_sections() {
    let statement = "Sum them up. Input The first line contains n (2 <= n <= 50). The next line contains n integers a_1, ..., a_n (0 <= a_i <= 60). Output Print the sum. Note Here n <= 3.";
    assert_eq!(spec(statement, ARRAY), "n in 2..50\na[n] in 0..60\n");
}
