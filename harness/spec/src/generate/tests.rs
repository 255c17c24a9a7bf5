//! What the first inputs of a search must reach.

use crate::{Request, Shape, Spec};

/// The lines of tokens of each of 200 inputs.
fn inputs(source: &str, size: u64) -> Vec<Vec<Vec<String>>> {
    let spec = Spec::parse(source).unwrap();
    let tokens = |line: &str| line.split(' ').map(String::from).collect();
    let lines = |seed| {
        let text = spec.generate(&Request::new(seed, size)).unwrap().text;
        str::from_utf8(&text).unwrap().lines().map(tokens).collect()
    };
    (0..200).map(lines).collect()
}

fn shaped(source: &str, shape: &str, size: u64) -> String {
    let request = Request { shape: Shape::named(shape), ..Request::new(1, size) };
    String::from_utf8(Spec::parse(source).unwrap().generate(&request).unwrap().text).unwrap()
}

#[test]
fn large_numbers_are_related_to_one_another() {
    let pairs = inputs("a, b in 1..1e18", 5).into_iter().map(|lines| {
        let number = |index: usize| lines[0][index].parse::<i64>().unwrap();
        (number(0), number(1))
    });
    let large: Vec<_> = pairs.filter(|&(a, _)| (10_000..10i64.pow(18) - 9).contains(&a)).collect();
    assert!(large.iter().any(|(a, b)| a == b));
    assert!(large.iter().any(|(a, b)| a.abs_diff(*b) == 1));
    assert!(large.iter().any(|(a, _)| a.isqrt().pow(2) == *a));
}

#[test]
fn strings_have_structure_and_resemble_earlier_ones() {
    let all = inputs("s[20] in \"a-z\"\nt[20] in \"a-z\"", 5);
    let pairs = all.iter().map(|lines| (lines[0][0].as_bytes(), lines[1][0].as_bytes()));
    let varied: Vec<_> = pairs.filter(|(s, _)| s[0] != s[1] && s[0] != s[2]).collect();
    assert!(varied.iter().any(|(s, _)| s.iter().eq(s.iter().rev())));
    assert!(varied.iter().any(|(s, t)| s.iter().zip(*t).filter(|(a, b)| a != b).count() == 1));
}

#[test]
fn a_long_array_may_have_tiny_values_and_a_short_one_huge() {
    let source = "n in 1..1e5\na[n] in 1..1e9";
    let is_long_and_tiny =
        |array: &[String]| array.len() > 150 && array.iter().all(|it| it.len() == 1);
    assert!(inputs(source, 300).iter().any(|lines| is_long_and_tiny(&lines[1])));
    assert!(inputs(source, 3).iter().any(|lines| lines[1].iter().all(|it| it.len() == 10)));
}

#[test]
fn all_numbers_of_an_array_may_be_negative() {
    let is_negative_and_varied =
        |array: &[String]| array.iter().all(|it| it.starts_with('-')) && array[0] != array[29];
    let all = inputs("a[30] in -1e9..1e9", 5);
    assert!(all.iter().filter(|lines| is_negative_and_varied(&lines[0])).count() >= 10);
}

#[test]
fn a_number_that_only_bounds_a_length_may_be_huge() {
    let all = inputs("n in 1..1e18, m in 1..min(n, 9)\na[m] in 1..n", 4);
    assert!(all.iter().any(|lines| lines[0][0].len() > 15));
}

#[test]
fn a_parent_array_is_a_tree() {
    let source = "n in 1..99\np[n-1] in 1..i";
    assert_eq!(shaped(source, "long", 7), "7\n1 2 3 4 5 6\n");
    assert_eq!(shaped(source, "flat", 7), "7\n1 1 1 1 1 1\n");
    assert_eq!(shaped(source, "extreme", 7), "7\n1 1 2 2 3 3\n");
    assert_eq!(shaped("n in 4..4\nrepeat n-1: p in i+1..n", "long", 4), "4\n2\n3\n4\n");
}

#[test]
fn the_shape_values_has_the_least_lengths_and_the_greatest_primes() {
    let source = "n in 2..99, k in 1..40\na[n] in 1..1e12";
    assert_eq!(shaped(source, "values", 1_000_000), "2 40\n999983 999983\n");
}

#[test]
fn a_case_that_breaks_a_condition_is_tried_again_and_does_not_end_the_cases() {
    let source = "t in 1..1e5\ncases t:\n  a, b in 1..1e9\n  require gcd(a, b) == 1";
    assert_eq!(shaped(source, "random", 500).lines().next(), Some("500"));
}

#[test]
fn a_sum_is_shared_among_as_many_rows_as_were_asked_for() {
    let strings = "n in 1..1e4\nrepeat n:\n  s[1..1e4] in \"a-z\"\n  sum len(s) <= 3e4\n";
    let arrays = "n in 1..1e4\nrepeat n:\n  k in 1..1e4, a[k] in 1..9\n  sum k <= 3e4\n";
    for source in [strings, arrays] {
        let shape = Shape::named("random");
        let request = Request { shape, most_items: 100_000, ..Request::new(1, 10_000) };
        let made = Spec::parse(source).unwrap().generate(&request).unwrap();
        assert!(made.text.starts_with(b"10000\n") && made.items > 30_000, "{source}");
    }
}
