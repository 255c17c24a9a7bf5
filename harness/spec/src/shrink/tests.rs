//! Failures that a plain bisection would leave large, or be slow to shrink.

use crate::{Reply, Spec};

/// The smallest input, and how many bytes of others were tried on the way.
fn shrunk(source: &str, input: &str, fails: impl Fn(&[i64]) -> bool) -> (String, usize) {
    let (spec, mut bytes) = (Spec::parse(source).unwrap(), 0);
    let smallest = spec.shrink(spec.validate(input.as_bytes()).unwrap(), &mut |text| {
        bytes += text.len();
        let tokens = str::from_utf8(text).unwrap().split_whitespace();
        let numbers: Vec<i64> = tokens.map(|token| token.parse().unwrap()).collect();
        if fails(&numbers) { Reply::StillFails } else { Reply::Passes }
    });
    (String::from_utf8(smallest).unwrap(), bytes)
}

#[test]
fn a_number_keeps_only_the_digits_that_matter() {
    let (source, input) = ("x in 0..1e15, k in 1..15", "31366747984955 1");
    assert_eq!(shrunk(source, input, |it| it[0] % 100 == 55).0, "55 1\n");
    assert_eq!(shrunk(source, input, |it| it[0].to_string().contains("747")).0, "747 1\n");
}

#[test]
fn numbers_that_depend_on_one_another_are_lowered_together() {
    let source = "a, b, c in -1e9..1e9";
    let apart = |it: &[i64]| it[1] - it[0] == 3 && it[2] - it[1] == 40;
    assert!(shrunk(source, "987654321 987654324 987654364", apart).0.len() <= 8);
    let in_ratio = |it: &[i64]| it[0] > 0 && it[1] == 2 * it[0] && it[2] == -3 * it[0];
    assert_eq!(shrunk(source, "123457 246914 -370371", in_ratio).0, "1 2 -3\n");
}

#[test]
fn a_failure_at_the_start_of_a_long_array_costs_no_long_run() {
    let input = format!("5000\n{}", "7 ".repeat(5000));
    let (smallest, bytes) = shrunk("n in 1..5000\na[n] in 7..7", &input, |it| it[0] >= 3);
    assert_eq!(smallest, "3\n7 7 7\n");
    assert!(bytes < 100, "{bytes}");
}

#[test]
fn a_parent_array_keeps_its_shape_as_vertices_go() {
    // Vertex 8 has three children, at the end of a path that is not needed.
    let input = "12\n1 1 3 4 5 6 7 8 8 8 2";
    let has_fork_below_root = |it: &[i64]| {
        (2..it[0]).any(|vertex| it[1..].iter().filter(|&&parent| parent == vertex).count() == 3)
    };
    assert_eq!(shrunk("n in 1..99\np[n-1] in 1..i", input, has_fork_below_root).0, "5\n1 2 2 2\n");
}
