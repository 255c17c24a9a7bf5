//! Each name of the statement finds its field, and each bound that follows from others is kept.

use super::{check, drawn, prose};

#[test]
fn a_name_in_an_explanation_takes_no_field() {
    let statement = prose(
        r"The first line contains $n$ and $q$ ($2 \le n, q \le 50$).
The next $n$ lines contain two integers $u$ and $v$ ($1 \le u, v \le 30$) — a stripe of G.
The next $q$ lines contain two integers $u$ and $v$ ($1 \le u < v \le 70$).",
    );
    let spec =
        ["n, q in 2..50", "repeat n: u, v in 1..30", "repeat q: u2 in 1..69, v2 in u2+1..70"];
    check(&statement, &["3 4\n5 2\n3 3\n9 1\n1 2\n4 60\n7 9\n2 8\n"], &spec);
}

#[test]
fn a_length_may_have_a_name_that_is_not_in_the_input() {
    let statement = prose(
        r"The first line holds a string $p$ of length $n$ ($2 \le n \le 700$).
The second line holds a string $w$ of length $m$ ($1 \le m \le n$).
Both strings consist of lowercase English letters.",
    );
    check(&statement, &["kayak\nyak\n"], &[r#"p[2..700] in "a-z""#, r#"w[1..len(p)] in "a-z""#]);
}

#[test]
fn a_name_may_change_its_letter_case() {
    check(
        &prose(r"The only line holds the integer $k$ ($3 \le K \le 80$)."),
        &["5\n"],
        &["k in 3..80"],
    );
}

#[test]
fn an_absolute_value_from_zero_is_no_length() {
    let statement = drawn(&[r"$0 \le |X|, |Y| \le 500$"], &[&["X Y"]]);
    check(&statement, &["7 120\n"], &["X, Y in -500..500"]);
}

#[test]
fn a_bound_on_a_multiple_is_one_on_the_number() {
    let statement = drawn(&[r"$3 \le N \le 90$", r"$0 < 3K \le N$"], &[&["N K"]]);
    check(&statement, &["20 4\n"], &["N in 3..90, K in 1..N/3"]);
}

#[test]
fn later_fields_bound_an_earlier_one() {
    let statement = drawn(&[r"$0 \le A < B$", r"$1 \le B \le 600$"], &[&["A B"]]);
    check(&statement, &["2 9\n"], &["A in 0..599, B in A+1..600  # guess: the upper bound of A"]);
}

#[test]
fn a_condition_on_the_numbers_of_an_edge_is_not_lost() {
    let statement = drawn(
        &[
            r"$2 \le N \le 50$",
            r"$1 \le U_i, V_i \le N$",
            r"$1 \le L_i \le R_i \le 99$",
            "The graph is a tree.",
        ],
        &[&["N", "U_1 V_1 L_1 R_1", r"\vdots", "U_{N-1} V_{N-1} L_{N-1} R_{N-1}"]],
    );
    let spec = ["N in 2..50", "tree N, L in 1..99, R in 1..99", "require R[i] >= L[i]"];
    check(&statement, &["3\n1 2 4 8\n3 2 5 5\n"], &spec);
}

#[test]
fn a_string_keeps_the_length_that_the_samples_tie_to_a_number() {
    let statement =
        prose(r"The first line contains $n$ ($1 \le n \le 40$). The second line shows the fence.");
    let spec = super::attempt(&statement, &["2\nabba\n", "3\nbbabab\n"]).unwrap();
    assert!(spec.contains("[2*n]"), "{spec}");
}

#[test]
fn each_case_may_be_a_fixed_number_of_lines() {
    let statement = prose(
        r"The first line contains $t$ ($1 \le t \le 30$), the number of test cases.
Each test case consists of 4 lines, each containing 4 characters.",
    );
    let spec = super::attempt(&statement, &["2\n#...\n....\n..#.\n....\n....\n.#..\n....\n...#\n"]);
    assert!(spec.as_ref().unwrap().contains("cases t:"), "{spec:?}");
}

#[test]
fn the_name_of_a_length_takes_no_field_from_a_later_count() {
    let statement = prose(
        r"The first line contains string $w$ of length $n$ ($2 \le n \le 700$).
The next line contains integer $q$ ($1 \le q \le 50$).
Each of the next $q$ lines contains integers $x_i$, $y_i$ ($1 \le x_i, y_i \le n$).",
    );
    let string = r#"w[2..700] in "aky"  # guess: the characters of w"#;
    check(
        &statement,
        &["kayak\n2\n1 4\n3 3\n"],
        &[string, "q in 1..50", "repeat q: x, y in 1..len(w)"],
    );
}

#[test]
fn a_count_is_no_array_although_its_line_has_a_fitting_length() {
    let statement = prose(
        r"The first line contains $n$ ($2 \le n \le 30$).
The second line contains integer $c$ ($1 \le c \le n$). Then follow $c$ integers, the seats.",
    );
    let spec = super::attempt(&statement, &["4\n2 1 2\n", "3\n1 1\n"]).unwrap();
    assert!(spec.contains("c in 1..n, a[c] in"), "{spec}");
}

#[test]
fn a_line_of_text_is_as_long_as_all_its_spaces_make_it() {
    let spec = super::attempt("", &["so    far  ,so good\n", "no way\n"]).unwrap();
    assert!(spec.contains("s[6..19] in"), "{spec}");
}
