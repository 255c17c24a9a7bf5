//! Constraints that tie one field, row or kind of query to another.

use super::numbers::{after_size, array, leaves_unread, pairs, reads, rows};
use super::{attempt, drawn, prose};

const PAIRS: &str = "4 3\n1 2\n3 2\n4 1\n";

fn with_story(story: &str, statement: &str) -> String {
    format!("## Description\n\n{story}\n\n{statement}")
}

#[test]
fn the_story_may_put_rows_in_order() {
    let shifts = after_size(
        r"Each of the next $n$ lines contains two integers $s_i$ and $e_i$ ($1 \le s_i \le e_i \le 99$).",
    );
    let spec = |story| attempt(&with_story(story, &shifts), &["2\n1 3\n5 8\n"]).unwrap();
    let told = spec(r"The guards work in turn, so $e_i < s_{i+1}$.");
    assert!(told.contains("require e[i] < s[i+1]  # guess"), "{told}");
    assert!(!spec(r"A guard may rest if $e_i < s_{i+1}$.").contains("require"));
}

#[test]
fn a_limit_on_each_given_element_is_reported() {
    let story = "You are given a list in which every entry has at most two set bits.";
    leaves_unread(&with_story(story, &array("")), "3\n1 6 9\n");
}

#[test]
fn two_values_share_limits_that_come_before_them() {
    let statement = prose(
        r"The first line contains two integers $p$ and $q$ ($1 \le p \le q \le 500$). The second line contains two integers $a$ and $b$ ($p \le a, b \le q$).",
    );
    reads(&statement, "2 9\n7 3\n", &["a, b in p..q"]);
    let statement = prose(
        r"The only line contains four integers $p$, $q$, $x$ and $y$ ($1 \le p, q, x, y \le 500$) ($p \le q, x \le y$).",
    );
    reads(&statement, "2 9 4 30\n", &["x in 1..500", "y in x..500"]);
}

#[test]
fn each_kind_of_query_keeps_its_own_bounds() {
    let constraints = [
        r"$1 \le Q \le 50$",
        r"For each query of the $1$-st kind, $1 \le v \le 900$.",
        r"In a query of the second type, $0 \le v \le 7$.",
    ];
    let blocks: &[&[&str]] = &[&["Q", "query_1", r"\vdots", "query_Q"], &["1 v"], &["2 v"]];
    let parts = ["1, v in 1..900\n", "2, v in 0..7\n"];
    reads(&drawn(&constraints, blocks), "3\n1 5\n2 3\n1 2\n", &parts);
}

#[test]
fn a_list_may_end_at_a_fixed_value() {
    let constraints = [r"$2 \le N \le 9$", r"$1 \le T_1 < T_2 < \dots < T_N = 60$"];
    let statement = drawn(&constraints, &[&["N", r"T_1 T_2 \dots T_N"]]);
    reads(&statement, "3\n4 9 60\n", &["1..60 distinct sorted", "T[N] == 60"]);
}

#[test]
fn formulas_say_that_cells_or_two_arrays_differ() {
    let constraints = [
        r"$1 \le R, C \le 9$",
        r"$1 \le G_{i,j} \le 99$",
        r"$G_{i,j} \ne G_{p,q}$ if $(i,j) \ne (p,q)$",
    ];
    let lines = ["R C", r"G_{1,1} \dots G_{1,C}", r"\vdots", r"G_{R,1} \dots G_{R,C}"];
    reads(&drawn(&constraints, &[&lines]), "2 3\n1 5 7\n9 2 4\n", &["require distinct(G)"]);
    for claim in [r"$x_i \ne y_j$", "All coordinates are distinct."] {
        let constraints = [r"$1 \le N, M \le 9$", r"$1 \le x_i, y_i \le 99$", claim];
        let statement = drawn(&constraints, &[&["N M", r"x_1 \dots x_N", r"y_1 \dots y_M"]]);
        reads(&statement, "2 3\n1 5\n9 2 4\n", &["require disjoint("]);
    }
}

#[test]
fn rows_and_values_differ_in_other_words() {
    let claim = r"It is guaranteed that if $i \ne j$, then either $x_i \ne x_j$ or $y_i \ne y_j$ (or both).";
    reads(&rows(claim), "2\n5 1 2\n5 3 4\n", &["distinct x, y"]);
    let statement = prose(
        r"The only line contains two integers $p$ and $q$ ($1 \le p, q \le 9$). It is guaranteed that $p$ and $q$ are not equal.",
    );
    reads(&statement, "2 5\n", &["p != q"]);
}

#[test]
fn values_are_counted() {
    reads(
        &array("There are at least two elements $a_i = 7$."),
        "3\n7 1 7\n",
        &["count(a == 7) >= 2"],
    );
    let claim = "There are exactly 2 occurrences of each label in the array.";
    reads(&array(claim), "4\n7 1 7 1\n", &["occurrences(a) == 2"]);
}

#[test]
fn strings_compare() {
    let words = |claim| {
        prose(&format!(
            r"The first line contains a string $s$ of lowercase letters ($1 \le |s| \le 9$). The second line contains a string $t$ of lowercase letters ($1 \le |t| \le 9$). It is guaranteed that {claim}."
        ))
    };
    reads(&words("$s$ is lexicographically smaller than the string $t$"), "ab\nb\n", &["s < t"]);
    reads(&words("$s$ is not lexicographically greater than $t$"), "ab\nb\n", &["s <= t"]);
    let letter = drawn(&["$K$ is an uppercase English letter other than `Q`."], &[&["K"]]);
    reads(&letter, "B\n", &["A-Z", "K != \"Q\""]);
}

#[test]
fn edges_do_not_repeat_in_either_direction() {
    for claim in [
        r"It is guaranteed that $\{u_i, v_i\} \ne \{u_j, v_j\}$.",
        "It is guaranteed that if the pair $(u, v)$ is listed, then the pair $(v, u)$ is not.",
    ] {
        reads(&pairs(claim), PAIRS, &["graph n with m edges simple"]);
    }
    let claim =
        "It is guaranteed that the graph is simple (no loops or multiple edges) and connected.";
    reads(&pairs(claim), PAIRS, &["connected simple"]);
}

#[test]
fn the_vertices_are_counted_beside_the_edges() {
    let statement = prose(
        r"The first line contains an integer $b$ ($1 \le b \le 1000$). The second line contains two integers $n$ and $m$ ($2 \le n \le 50$, $1 \le m \le 70$). Each of the next $m$ lines contains two integers, the ends of a road. There are no multiple edges.",
    );
    reads(&statement, &format!("20\n{PAIRS}"), &["graph n with m edges"]);
}
