//! What an unread sentence suggests. The sentences are odd on purpose, so that no rule reads them.

use super::{attempt, prose};

const SIZE: &str = r"The first line contains an integer $n$ ($2 \le n \le 50$).";
const ARRAY: &str =
    r"The second line contains $n$ integers $a_1, \ldots, a_n$ ($1 \le a_i \le 90$).";

#[track_caller]
fn guesses(sentences: &[&str], samples: &[&str], part: &str) {
    let spec = attempt(&prose(&sentences.join("\n")), samples).unwrap();
    let is_guessed = |line: &str| line.contains(part) && line.contains("# guess:");
    assert!(spec.lines().any(is_guessed) && spec.contains("# unread:"), "{spec}");
}

#[test]
fn a_range_is_taken_from_the_numbers_in_the_sentence() {
    let list = "The second line contains $n$ integers.";
    guesses(&[SIZE, list, "Heights, oddly, wander from 5 up to 7000."], &["2\n8 11\n"], "5..7000");
    let below = "Heights, oddly, stay non-negative and wander no more than $n$.";
    guesses(&[SIZE, list, below], &["4\n1 2 2 1\n"], "0..n");
}

#[test]
fn listed_values_leave_out_those_between_them() {
    let list = "The second line contains $n$ integers, where 7 rings a bell, and 3 mutes it.";
    let spec = attempt(&prose(&[SIZE, list].join("\n")), &["3\n3 7 3\n"]).unwrap();
    assert!(spec.contains("in 3 | 7"), "{spec}");
}

#[test]
fn a_total_of_lengths_bounds_each_string() {
    let rows = "Each of the next $n$ lines contains a word.";
    let total = "Glued together, their total length happily stays at most 4000.";
    guesses(&[SIZE, rows, total], &["2\nplum\nfig\n"], "sum len(s) <= 4000");
}

#[test]
fn key_words_and_samples_choose_a_condition() {
    let claim = "It is guaranteed that the total loot, once heaped up, proves divisible by $n$.";
    guesses(&[SIZE, ARRAY, claim], &["3\n2 7 9\n"], "sum(a) % n == 0");
    let spec = attempt(&prose(&[SIZE, ARRAY, claim].join("\n")), &["3\n2 7 8\n"]).unwrap();
    assert!(!spec.contains("require"), "{spec}");
}

#[test]
fn a_square_keeps_its_diagonal() {
    let rows = r"The next $n$ lines contain $n$ integers $d_{i,j}$ ($0 \le d_{i,j} \le 9$).";
    let claim = "It is guaranteed that the tolls make sense.";
    guesses(&[SIZE, rows, claim], &["3\n0 1 2\n4 0 5\n7 7 0\n"], "d[i][i] == 0");
}

#[test]
fn pairs_become_a_graph_if_the_sentence_is_about_one() {
    let sentences = [
        r"The first line contains $n$ and $m$ ($2 \le n \le 50$, $1 \le m \le 90$).",
        r"The next $m$ lines contain $u$ and $v$ ($1 \le u, v \le n$), the ends of a road.",
        "It is guaranteed that a stubborn mule will reach whichever barn it fancies.",
    ];
    guesses(&sentences, &["4 5\n1 2\n2 3\n4 3\n1 3\n1 4\n"], "graph n with m edges connected");
}
