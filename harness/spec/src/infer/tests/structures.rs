//! Points, parents, matrices, grids and long numbers. Each wording is judged by an input that it
//! forbids, and that the format and the ranges alone would allow.

use super::{attempt, drawn, prose};
use crate::Spec;

const ROWS: &str = r"The first line contains $n$ ($3 \le n \le 50$).
Each of the next $n$ lines contains two integers $x_i$ and $y_i$ ($0 \le x_i, y_i \le 900$).";
const ARRAY: &str = r"The first line contains $n$ ($2 \le n \le 50$).
The second line contains $n$ integers $p_1, \ldots, p_n$ ($0 \le p_i \le n$).";
const GRID: [&str; 2] =
    [r"$2 \le H, W \le 9$", r"$S_i$ is a string of length $W$ consisting of `.` and `#`."];

/// `;` stands for a line break.
#[track_caller]
fn judges(statement: &str, sample: &str, allowed: &[&str], forbidden: &[&str]) {
    let lines = |text: &str| text.replace(';', "\n") + "\n";
    let text = attempt(statement, &[&lines(sample)]).unwrap();
    let spec = Spec::parse(&text).unwrap();
    let accepts = |input: &&str| spec.validate(lines(input).as_bytes()).is_ok();
    assert!(allowed.iter().all(accepts) && !forbidden.iter().any(accepts), "{statement}\n{text}");
}

#[test]
fn rows_keep_what_is_said_of_them() {
    for (claim, forbidden) in [
        ("The posts form a convex fence.", "4;1 2;9 3;4 4;3 8"),
        ("It is guaranteed that no three posts are collinear.", "3;1 1;2 2;5 5"),
        ("No post stands at $(0, 0)$.", "3;0 0;2 7;5 5"),
        ("No two posts stand in the same row or column.", "3;1 4;2 7;5 4"),
        (r"$x_1, \ldots, x_n$ are distinct, and so are $y_1, \ldots, y_n$.", "3;1 4;2 7;5 4"),
        (r"$x_1, y_1, \ldots, x_n, y_n$ are all distinct.", "3;1 4;2 7;7 5"),
        (r"Twins are banned, i.e. $x_i \ne x_j$ or $y_i \ne y_j$ whenever asked.", "3;1 4;2 7;1 4"),
    ] {
        judges(
            &prose(&format!("{ROWS} {claim}")),
            "3;1 2;9 3;4 8",
            &["3;10 20;90 30;40 80"],
            &[forbidden],
        );
    }
}

#[test]
fn a_chain_may_alternate_between_two_columns() {
    let chain = r"$0 \le L_1 < R_1 < L_2 < R_2 < \cdots < L_N < R_N \le 500$";
    let statement = drawn(&[r"$1 \le N \le 9$", chain], &[&["N", "L_1 R_1", r"\vdots", "L_N R_N"]]);
    judges(&statement, "2;1 3;5 9", &["2;0 1;2 500"], &["2;1 3;3 9", "1;4 4", "1;4 501"]);
}

#[test]
fn parents_may_come_in_any_order() {
    let statement = prose(&format!("{ARRAY} It is guaranteed that they form a tree."));
    judges(&statement, "3;3 0 2", &["3;2 3 0"], &["3;2 1 0", "3;0 0 1"]);
}

#[test]
fn an_array_keeps_what_is_said_of_it() {
    for (claim, forbidden) in [
        (r"It is guaranteed that $\gcd(p_1, \ldots, p_n) = 1$.", "4;2 4 2 0"),
        ("It is guaranteed that no three of them are equal.", "4;2 2 2 1"),
        ("Apart from 0, no label is used more than once.", "4;2 2 0 1"),
    ] {
        judges(&prose(&format!("{ARRAY} {claim}")), "4;3 0 2 0", &["4;0 0 1 4"], &[forbidden]);
    }
}

#[test]
fn a_bound_spares_the_diagonal() {
    let rows = ["N", r"T_{1,1} \ldots T_{1,N}", r"\vdots", r"T_{N,1} \ldots T_{N,N}"];
    let statement =
        drawn(&[r"$2 \le N \le 8$", r"If $i \ne j$, $1 \le T_{i,j} \le 70$."], &[&rows]);
    judges(&statement, "2;0 4;5 0", &["2;0 70;1 0"], &["2;0 0;1 0", "2;3 1;1 0"]);
}

#[test]
fn named_cells_and_borders_are_kept() {
    let statement = |claim| {
        let bounds = [r"$1 \le S_x \le H$", r"$1 \le S_y \le W$", claim];
        drawn(&[&GRID[..], &bounds].concat(), &[&["H W", "S_x S_y", "S_1", r"\vdots", "S_H"]])
    };
    let (sample, open) = ("3 4;2 2;####;#.##;####", "3 4;2 3;####;#..#;####");
    judges(&statement("$(S_x, S_y)$ is not a wall."), sample, &[open], &["2 2;1 2;.#;.."]);
    judges(&statement("Rocks line the border."), sample, &[open], &["3 4;2 2;####;#...;####"]);
    let rows = "$S_{1,j}$ and $S_{H,j}$ are `#`.";
    judges(&statement(rows), sample, &[open], &["3 4;2 2;####;#..#;#.##"]);
}

#[test]
fn an_alphabet_may_be_permuted() {
    let statement = drawn(&[r"$K$ is a permutation of `a`, `b`, $\ldots$, `z`."], &[&["K"]]);
    let [sample, other] = ["qwertyuiopasdfghjklzxcvbnm", "abcdefghijklmnopqrstuvwxyz"];
    judges(&statement, sample, &[other], &["abc", "aacdefghijklmnopqrstuvwxyz"]);
}

#[test]
fn a_long_number_whose_digits_matter_is_a_string() {
    let statement = prose(
        "The line contains a positive integer $x$ in binary. It has at most 300 digits, oddly.",
    );
    judges(&statement, "1011", &[&"10".repeat(150)], &["12", "01", &"1".repeat(301)]);
}

#[test]
fn a_condition_stays_with_its_kind_of_row() {
    let statement = prose(
        r"The first line contains $q$ ($1 \le q \le 50$).
Each of the next $q$ lines contains integers $t$, $x$ and $y$ ($5 \le t \le 60$, $1 \le x, y \le 9$).
If $t = 50$, two jars are swapped ($x \ne y$).",
    );
    judges(&statement, "3;50 1 2;20 3 3;30 4 5", &["1;20 7 7"], &["2;20 1 2;50 7 7"]);
}

#[test]
fn formulas_give_their_bounds() {
    let statement = |bound| drawn(&[r"$2 \le N \le 90$", bound], &[&["N K"]]);
    judges(&statement(r"$1 \le K \le \lceil N/2 \rceil$"), "5 2", &["89 45"], &["88 45"]);
    judges(&statement(r"$1 \le K \le \binom{N}{2}$"), "5 2", &["10 45"], &["10 46"]);
}

#[test]
fn queries_of_several_lines_are_cases() {
    let statement = prose(
        r"The first line contains $q$ ($1 \le q \le 50$), the number of queries.
The first line of each query contains $n$ ($1 \le n \le 50$).
The second line contains $n$ integers $a_1, \ldots, a_n$ ($1 \le a_i \le 9$).",
    );
    assert!(attempt(&statement, &["2\n1\n4\n3\n5 6 7\n"]).unwrap().contains("cases q:"));
}

#[test]
fn listed_words_say_more_than_their_alphabet() {
    let statement = prose(
        r"The first line contains $n$ ($1 \le n \le 50$).
Each of the next $n$ lines contains a tree. The trees are: `oak`, `elm`, `larch`.
All trees are given in lowercase English letters.",
    );
    judges(&statement, "2;oak;elm", &["1;larch"], &["1;ash"]);
}
