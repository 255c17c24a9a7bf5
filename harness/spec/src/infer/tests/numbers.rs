//! What statements say of numbers, sequences, points and graphs, from the words to the spec.

use super::{attempt, drawn, prose};

/// The spec has each of `parts`, and no sentence is unread.
#[track_caller]
pub fn reads(statement: &str, sample: &str, parts: &[&str]) {
    let spec = attempt(statement, &[sample]).unwrap();
    assert!(parts.iter().all(|part| spec.contains(part)) && !spec.contains("# unread"), "{spec}");
}

#[track_caller]
pub fn leaves_unread(statement: &str, sample: &str) {
    let spec = attempt(statement, &[sample]).unwrap();
    assert!(spec.contains("# unread"), "{spec}");
}

const SIZE: &str = r"The first line holds an integer $n$ ($2 \le n \le 50$).";

pub fn after_size(text: &str) -> String {
    prose(&format!("{SIZE} {text}"))
}

pub fn array(claim: &str) -> String {
    after_size(&format!(
        r"The next line contains $n$ integers $a_1, \ldots, a_n$ ($0 \le a_i \le 60$). {claim}"
    ))
}

pub fn rows(claim: &str) -> String {
    after_size(&format!(
        r"Each of the next $n$ lines contains three integers $w_i$, $x_i$ and $y_i$ ($1 \le w_i, x_i, y_i \le 99$). {claim}"
    ))
}

pub fn pairs(claim: &str) -> String {
    prose(&format!(
        r"The first line contains two integers $n$ and $m$ ($2 \le n \le 50$, $1 \le m \le 70$). Each of the next $m$ lines contains two integers $u$ and $v$ ($1 \le u, v \le n$, $u \ne v$). {claim}"
    ))
}

const ARRAY: &str = "3\n0 7 9\n";
const ROWS: &str = "2\n5 1 2\n5 3 4\n";
const PAIRS: &str = "4 3\n1 2\n3 2\n4 1\n";

#[test]
fn numbers_with_no_name_get_their_range() {
    for (text, range) in [
        ("The next line contains $n$ integers from 0 to 12.", "0..12"),
        ("The next line contains $n$ integers. They are at most 70 by absolute value.", "-70..70"),
        (
            "The next line contains $n$ integers. All numbers are non-negative and less than 80.",
            "0..79",
        ),
        (
            "The next line contains $n$ integers. A goat's age is an integer between 0 and 30.",
            "0..30  # guess",
        ),
    ] {
        reads(&after_size(text), ARRAY, &["n in 2..50", &format!("[n] in {range}")]);
    }
    leaves_unread(&array("It is guaranteed that the answer is an integer between 0 and 9."), ARRAY);
}

#[test]
fn things_that_differ() {
    for claim in ["No two wells share the same location.", "All wells lie at distinct points."] {
        reads(&rows(claim), ROWS, &["repeat n distinct x, y:"]);
    }
    reads(&array("All goats have different ages."), ARRAY, &["distinct  # guess"]);
    leaves_unread(&rows("No two wells have the same depth."), ROWS);
    leaves_unread(&array("No two adjacent goats have the same age."), ARRAY);
    for claim in [
        "Each pair is listed at most once.",
        "No two islands are joined by more than one ferry.",
        "There are no multiple edges, that is, a ferry is never doubled.",
    ] {
        reads(&pairs(claim), PAIRS, &["graph n with m edges simple"]);
    }
}

#[test]
fn the_story_can_narrow_a_graph() {
    let story = "There is at most one ferry between any two islands.\n\n";
    reads(&(story.to_owned() + &pairs("")), PAIRS, &["simple  # guess"]);
    leaves_unread(&("You are given a bipartite graph.\n\n".to_owned() + &pairs("")), PAIRS);
}

#[test]
fn counts_and_order() {
    for (claim, line) in [
        ("At least one of the numbers is equal to 7.", "count(a == 7) >= 1"),
        (
            "It is guaranteed that there is exactly one $i$ such that $a_i = 0$.",
            "count(a == 0) == 1",
        ),
        ("Each value from 0 to 60 appears at most twice.", "occurrences(a) <= 2"),
        ("They are listed in increasing order of $a_i$.", "distinct sorted"),
        ("It is guaranteed that $a_{i+1} > a_i$.", "distinct sorted"),
        ("It is guaranteed that the sum of all elements is even.", "sum(a) % 2 == 0"),
        ("At least one $a_i$ is greater than 5.", "count(a >= 6) >= 1"),
        ("Not all values are equal.", "min(a) < max(a)"),
        ("No two neighbouring elements are equal.", "a[i] != a[i+1]"),
        ("The goats may coincide.", "a[n] in 0..60\n"),
    ] {
        reads(&array(claim), ARRAY, &[line]);
    }
    reads(
        &array("Each value from 0 to 1 appears at least once."),
        "3\n0 1 7\n",
        &["count(a == 0) >= 1", "count(a == 1) >= 1"],
    );
    leaves_unread(&array("Each value from 0 to 1 appears at least twice."), "4\n0 1 1 0\n");
}

#[test]
fn constraints_on_an_array() {
    let check = |constraints: &[&str], sample, part| {
        let constraints = [&[r"$2 \le N \le 9$"], constraints].concat();
        reads(&drawn(&constraints, &[&["N", r"B_1 \ldots B_N"]]), sample, &[part]);
    };
    check(&[r"$3 = B_1 < \dots < B_N \le 40$"], "2\n3 8\n", "require B[1] == 3");
    check(&[r"$B$ contains each integer from 1 to $N$ exactly once."], "2\n2 1\n", "permutation");
    check(&[r"$1 \le B_i \le N$", r"$B$ is not sorted."], "2\n2 1\n", "not sorted(B)");
    let gaps =
        [r"$B_i$ is between 1 and 20, or 0.", r"$B_i \ne B_j$ if $B_i \ne 0$ and $B_j \ne 0$."];
    check(&gaps, "3\n0 4 0\n", "distinct(B except 0)");
}

#[test]
fn constraints_on_single_numbers() {
    for (constraint, part) in [
        (r"$X + Y \equiv 1 \pmod{3}$", "(X + Y) % 3 == 1"),
        ("$X$ and $Y$ are coprime.", "gcd(X, Y) == 1"),
        ("$X$ is not divisible by $Y$.", "X % Y != 0"),
        ("$X$ is a power of two.", "X in 1 | 2 | 4 | 8 | 16"),
        ("$X - Y = 1$", "Y in max(1, X-1)..X-1"),
        ("At least one of $X$ and $Y$ is odd.", "X % 2 == 1 or Y % 2 == 1"),
        (r"$3Y - 5 \le X$", "(X+5)/3"),
        (r"If $X = 1$, then $Y \ne 2$.", "X != 1 or Y != 2"),
    ] {
        let constraints = [r"$1 \le X, Y$", r"$X \le 20$", r"$Y \le 30$", constraint];
        reads(&drawn(&constraints, &[&["X Y"]]), "4 3\n", &[part]);
    }
}

#[test]
fn a_kind_of_query_that_must_occur() {
    let constraints =
        [r"$1 \le Q \le 9$", r"$1 \le x \le 9$", "There is at least one query of the second type."];
    let statement =
        drawn(&constraints, &[&["Q", r"query_1", r"\vdots", r"query_Q"], &["1 x"], &["2"]]);
    reads(&statement, "3\n1 5\n2\n1 4\n", &["or at least once: 2"]);
}

#[test]
fn totals_and_definitions() {
    for (claim, total) in [
        ("Neither the sum of $k$ nor the sum of $r$ over all tests exceeds 90.", "sum r <= 90"),
        ("The sum of $k$ over all tests is guaranteed not to exceed 90.", "sum k <= 90"),
        (r"The sums of $k$ and $r$ in all data sets are $\le 90$.", "sum r <= 90"),
        (
            r"The sum of $w$ over all test cases is at most 90, where $w = k \cdot r$.",
            "sum k * r <= 90",
        ),
    ] {
        let statement = prose(&format!(
            r"The first line contains $t$ ($1 \le t \le 9$), the number of test cases. Each test case contains two integers $k$ and $r$ ($1 \le k, r \le 9$). {claim}"
        ));
        reads(&statement, "3\n1 2\n3 4\n5 6\n", &[total]);
    }
}

#[test]
fn a_definition_may_name_itself() {
    leaves_unread(&array(r"It is guaranteed that $n \le z$, where $z = a_z + 1$."), ARRAY);
}

#[test]
fn a_shifted_index_is_that_of_the_row() {
    let text =
        r"Each of the next $n - 1$ lines contains an integer $b_{i+1}$ ($1 \le b_{i+1} \le i$).";
    reads(&after_size(text), "4\n1\n2\n1\n", &["b in 1..i"]);
}

#[test]
fn edges_with_no_bound_may_be_as_many_as_fit() {
    let statement = pairs("The graph is connected.").replace(r", $1 \le m \le 70$", "");
    reads(&statement, PAIRS, &["m in n-1..n*(n-1)/2  # guess"]);
}

#[test]
fn a_plain_name_is_not_its_numbered_ones() {
    let text = r"The next line contains two integers $n_1$ and $n_2$ ($0 \le n_1, n_2 \le n$).";
    reads(&after_size(text), "5\n3 4\n", &["n_1, n_2 in 0..n\n"]);
}
