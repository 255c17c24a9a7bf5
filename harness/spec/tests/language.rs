//! What each construct accepts and refuses, that it is met at any size, and what it shrinks to.

use cpjudge_spec::syntax::Tree;
use cpjudge_spec::{Reply, Request, SHAPES, Spec};

/// A spec, then a valid input, then invalid ones; `;` stands for a line break. The first number of
/// each input is a size that can reach [`LARGE`].
const SIZED: &[&[&str]] = &[
    &["n in 1..2e5;a[n] in -1..1;require a[i] != 0", "2;1 -1", "2;1 0"],
    &["n in 2..2e5;p[n] permutation;require p[i] != i", "2;2 1", "3;2 1 3"],
    &[
        "n in 2..2e5;p[n] permutation;q[n] permutation;require p[i] != q[i]",
        "2;1 2;2 1",
        "2;1 2;1 2",
    ],
    &["n in 1..2e5;x[n] in 1..2;require x[i] != x[i+1]", "3;1 2 1", "3;1 2 2"],
    &["n in 1..2e5;a[n] in 1..1e9;require abs(a[i] - a[i-1]) <= 2", "2;5 3", "2;2 5"],
    &["n in 1..2e5;a[n] in 1..1e9;b[n] in 1..1e9;require a[i] + b[i] <= 100", "1;1;99", "1;2;99"],
    &["n in 1..2e5;a[n] in 1..1e9;b[n] in a[i]..1e9", "2;3 4;3 5", "2;3 4;4 3"],
    &[
        "n in 1..2e5;s[n] in 0..1e9-1 distinct sorted;f[n] in s[i]+1..1e9 distinct sorted",
        "2;1 2;3 4",
        "2;1 2;3 3",
    ],
    &[
        "n in 2..2e5;d[n] in 0..n-1;require d[1] >= 1 and sum(d) == n - 1",
        "3;1 0 1",
        "3;0 1 1",
        "3;1 1 1",
    ],
    &["n in 1..2e5;a[n] in -1e9..1e9;require sum(a) == 0", "2;-4 4", "2;-4 5"],
    &["n in 1..2e5;a[n] in 1..1e9 distinct;require sum(a) <= 1e11", "2;1 2", "2;1 1"],
    &[
        "n in 1..2e5;a[n] in 1..1e9;require sum(a) % 2 == 0 and gcd(a) <= 2",
        "2;1 3",
        "2;1 2",
        "2;3 9",
    ],
    &["n in 1..2e5;a[n] in 1..1e9;require count(a == 1) >= 1", "2;7 1", "2;7 2"],
    &[
        "n in 1..2e5;a[n] in 0..1e6;require max(a) >= 1;k in min(a)..max(a)",
        "2;0 2;1",
        "2;0 0;0",
        "1;2;1",
    ],
    &["n in 2..2e5;p[n] permutation;require not sorted(p)", "2;2 1", "2;1 2"],
    &["n in 1..2e5;a[n] in 1..n;require occurrences(a) <= 2", "3;1 1 2", "3;1 1 1"],
    &[r#"n in 1..2e5, k in 1..26;s[n] in "a-z";require s[i] <= "a" + k - 1"#, "3 3;cab", "3 3;cad"],
    &["n in 1..2e5, m in 1..n;a[n] in 1..m;require variety(a) == m", "3 2;2 1 2", "3 2;2 2 2"],
    &[r#"n in 1..2e5;s[n] in "a-z";require variety(s) <= 2"#, "4;abab", "3;abc"],
    &["n in 1..2e5;a[3*n] in 1..n;require occurrences(a) == 3", "2;1 2 1 2 1 2", "2;1 1 1 1 2 2"],
    &[
        "n in 1..2e5;a[n] in -1 | 1..n;require distinct(a except -1)",
        "3;-1 2 -1",
        "3;2 2 -1",
        "1;0",
    ],
    &["n in 1..2e5;p[n] in -1 | 1..n;require acyclic(p)", "3;3 -1 -1", "3;2 1 -1", "1;1"],
    &[
        "n in 1..2e5;repeat n: p in 0..n, w in 1..9;require acyclic(p) and count(p == 0) == 1",
        "3;3 1;0 1;2 1",
        "3;3 1;0 1;1 1",
    ],
    &[
        "n in 3..2e5;repeat n: x, y in -1e9..1e9;require convex(x, y)",
        "4;0 0;2 0;2 2;0 2",
        "3;0 0;0 2;2 0",
        "4;0 0;1 0;2 0;0 2",
        "5;0 0;5 3;-1 3;4 0;2 5",
    ],
    &["n in 2..2e5 even;a[n] in 1..1e9 odd distinct", "2;3 1", "1;1", "2;1 2", "2;3 3"],
    &[
        "n in 1..2e5;a[n] in 0..99 multiple of 7;p in 1..1e18 prime",
        "1;14;97",
        "1;15;97",
        "1;14;3215031751",
    ],
    &[
        "n in 1..2e5;repeat n: x in 1..1e9, y in x..1e9;require x[i] < x[i+1]",
        "2;1 9;2 3",
        "2;2 9;2 3",
    ],
    &[
        "n in 1..2e5;repeat n: x in 1..9, y in 1..9;require sorted(x) and descending(y)",
        "2;1 9;1 3",
        "2;1 2;1 3",
    ],
    &[
        "n in 1..2e5;repeat n: l in 1..1e9-1, r in l+1..1e9;require r[i] < l[i+1]",
        "2;1 2;3 4",
        "2;1 2;2 4",
    ],
    &[
        "n in 1..2e5;repeat n: p in 1..n, w in 1..9;require permutation(p)",
        "2;2 1;1 1",
        "2;1 1;1 2",
    ],
    &[
        "n in 1..2e5;repeat n: x in 1..500, y in 1..500, c in 0..1;require distinct(x, y)",
        "2;1 1 0;1 2 0",
        "2;1 1 0;1 1 1",
    ],
    &[
        "n in 1..2e5;repeat n: a, b in 1..2*n;require distinct(a) and distinct(b) and disjoint(a, b)",
        "2;1 3;4 2",
        "2;1 3;3 2",
    ],
    &[
        "n in 1..2e5;repeat n: l in 1..1e9, r in l..1e9;require sum(r - l) <= 1e6",
        "1;5 1000005",
        "1;5 1000006",
    ],
    &["n in 1..2e5;repeat n distinct s: s[1..9] in 'a-z', x in 1..9", "2;a 1;b 1", "2;a 1;a 2"],
    &[
        "n in 1..2e5;a[n] in 0..9;repeat n: k in 1..n, d in 0..a[k]",
        "2;0 5;2 5;1 0",
        "2;0 5;2 5;1 1",
    ],
    &["n in 1..2e5;repeat n inline: w[1..3] in 'a-z';x in 1..9", "2;ab c;1", "2;ab;c;1"],
    &[
        "n in 1..2e5;repeat n inline: a in 0..2^64-1",
        "1;18446744073709551615",
        "1;18446744073709551616",
    ],
    &["q in 1..2e5;repeat q:; either: 1, x in 1..9; or at least once: 2", "2;2;1 5", "2;1 5;1 5"],
    &[
        "n in 1..2e5;repeat n: c in 'LR', x in 1..9;require count(c == 'R') == 1",
        "2;L 1;R 1",
        "1;L 1",
    ],
    &["n in 1..2e5;s[n] in 'ab';t[n] in 'ab';require s != t", "2;ab;aa", "2;ab;ab"],
    &["n in 1..2e5;s[n] in 'a-z';require palindrome(s)", "3;aba", "3;abb"],
    &["n in 1..2e5;s[2*n] in '()[]';require balanced(s)", "2;([])", "2;([)]", "1;)("],
    &["n in 1..2e5;s[2*n] in '01';require count(s == '0') == count(s == '1')", "1;10", "1;11"],
    &["n in 1..2e5;s[n] matches '[1-9]+([+*][1-9]+)*'", "4;1+23", "4;1+*3", "2;1+"],
    &["n in 1..2e5;s[n] in 'a-z '", "4; a  b ", "3;a  b"],
    &["n in 2..2e5;grid n x 2 in '.#' with 1 'S';require grid[1][1] == '.'", "2;.S;##", "2;S.;##"],
    &[
        "n in 2..2e5;tree n ordered, w in 1..1e9;require distinct(w)",
        "3;1 2 1;2 3 2",
        "3;1 2 1;3 2 2",
        "3;1 2 1;2 3 1",
    ],
    &[
        "n in 1..2e5, m in 0..2e5;graph n with m edges directed simple ordered",
        "3 2;1 2;1 3",
        "3 1;2 1",
    ],
];

/// Likewise, with no size that grows so far.
const SMALL: &[&[&str]] = &[
    &["s matches '[A-Z][a-z]{0,9}'", "Abc", "abc", "Abcdefghijk"],
    &["h matches '([01][0-9]|2[0-3]):[0-5][0-9]'", "23:59", "24:00", "23:5"],
    &["k in 1..9, s[1..50] matches '[a-z]+( [a-z]+)*\\?'", "1 is it?", "1 is  it?", "1 is it"],
    &[
        "n in 1..60;repeat n: x, y in 0..200;require noncollinear(x, y)",
        "4;0 0;1 1;2 4;3 9",
        "4;0 0;4 2;1 5;2 1",
        "2;1 1;1 1",
    ],
    &[
        "repeat 3: x, y in -9e18..9e18;require convex(y, x)",
        "-9000000000000000000 -9000000000000000000;-9000000000000000000 9000000000000000000;9000000000000000000 0",
        "-9000000000000000000 -9000000000000000000;9000000000000000000 0;-9000000000000000000 9000000000000000000",
    ],
    &["acyclic, convex in 1..9;require acyclic < convex", "1 2", "2 1"],
    &["s[1..26] in 'a-z';require distinct(s)", "abc", "aba"],
    &["c, d in 'a-c';op in 'up' | 'down';require c != d or op == 'up'", "a a;up", "a a;down"],
    &[
        "l in 1..10^100, r in l..1e100",
        "5 100000000000000000000000000000000000000000",
        "100000000000000000001 100000000000000000000",
        "1 007",
    ],
    &[
        "x in -10^30..10^30;require x % 2 == 0",
        "-100000000000000000000000000000",
        "-0",
        "100000000000000000000000000001",
    ],
    &["n in 1..300, k in 1..min(1e18, 2^n)", "300 1000000000000000000", "2 5"],
    &[
        "n in 1..30;repeat n: d[n] in 0..1e9;require d[i][j] == d[j][i] and (d[i][j] == 0) == (i == j)",
        "2;0 5;5 0",
        "2;0 5;4 0",
        "2;1 5;5 0",
    ],
    &["n in 1..30;repeat n: v[n] in 1..n*n;require distinct(v)", "2;1 3;4 2", "2;1 3;3 2"],
    &[
        "n in 1..30;repeat n:; k in 0..n-1, a[k] in 1..n distinct; require a[j] != i",
        "2;1 2;0",
        "2;0;1 2",
    ],
    &["t in 1..9;cases t:; n in 1..9; a[n] in 0..1; require a[i] != 0", "1;2;1 1", "1;2;1 0"],
    &[
        "not, even, count in 1..9;repeat 2: not in 1..9;require not - 1 < min(count)",
        "3 1 3;9;9",
        "4 1 3;1;1",
    ],
];

const LARGE: u64 = 1500;

fn lines(text: &str) -> String {
    text.replace(';', "\n") + "\n"
}

fn spec(source: &str) -> Spec {
    Spec::parse(&lines(source)).unwrap_or_else(|error| panic!("{source}: {error}"))
}

fn generated(source: &str, request: &Request) -> String {
    let made = spec(source).generate(request);
    String::from_utf8(made.unwrap_or_else(|error| panic!("{source}: {request:?}: {error}")).text)
        .unwrap()
}

fn first_number(text: &str) -> u64 {
    text.split_whitespace().next().unwrap().parse().unwrap()
}

fn shrunk(source: &str, text: &str, still_fails: impl Fn(&str) -> bool) -> String {
    let spec = spec(source);
    let smallest = spec.shrink(spec.validate(text.as_bytes()).unwrap(), &mut |proposal| {
        assert!(spec.validate(proposal).is_ok(), "{source}");
        if still_fails(str::from_utf8(proposal).unwrap()) {
            Reply::StillFails
        } else {
            Reply::Passes
        }
    });
    String::from_utf8(smallest).unwrap()
}

#[test]
fn each_construct_tells_valid_from_invalid_before_and_after_printing() {
    for case in SIZED.iter().chain(SMALL) {
        let [source, valid, invalid @ ..] = case else { panic!("{case:?}") };
        let tree = Tree::parse(&lines(source)).unwrap();
        assert_eq!(Tree::parse(&tree.to_string()).unwrap(), tree);
        for spec in [spec(source), spec(&tree.to_string())] {
            spec.validate(lines(valid).as_bytes())
                .unwrap_or_else(|error| panic!("{source}: {error}"));
            for text in invalid {
                assert!(spec.validate(lines(text).as_bytes()).is_err(), "{source} takes {text}");
            }
        }
    }
}

#[test]
fn each_condition_is_met_at_the_size_that_was_asked_for() {
    for case in SIZED {
        for (seed, shape) in (0..).zip(SHAPES) {
            let text =
                generated(case[0], &Request { shape: Some(shape), ..Request::new(seed, LARGE) });
            assert_eq!(first_number(&text), LARGE, "{} as {}", case[0], shape.name);
        }
    }
}

#[test]
fn each_construct_gives_varied_small_inputs_that_shrink_to_a_few_bytes() {
    for case in SIZED.iter().chain(SMALL) {
        let mut texts: Vec<_> =
            (0..20).map(|seed| generated(case[0], &Request::new(seed, 3 + seed))).collect();
        for text in texts.iter().step_by(3) {
            let smallest = shrunk(case[0], text, |_| true);
            assert!(smallest.len() <= 18, "{} stops at {smallest}", case[0]);
        }
        texts.sort();
        texts.dedup();
        assert!(texts.len() >= 6, "{}: {texts:?}", case[0]);
    }
}

#[test]
fn the_shrinker_keeps_what_fails_while_it_repairs_a_condition() {
    let sum = "n in 1..99;a[n] in -99..99;require sum(a) == 0";
    let has_42 = |text: &str| text.lines().nth(1).unwrap().split(' ').any(|number| number == "42");
    assert_eq!(shrunk(sum, "6\n7 42 -30 9 -8 -20\n", has_42), "2\n42 -42\n");
    let palindrome = "s[1..99] in 'a-z';require palindrome(s)";
    assert_eq!(shrunk(palindrome, "bcdxefexdcb\n", |text| text.contains('x')), "x\n");
    let brackets = "s[1..99] in '()';require balanced(s)";
    assert_eq!(
        shrunk(brackets, "()(()(()))()\n", |text| text.contains("(((") || text.contains(")))")),
        "((()))\n"
    );
    let passes_64_bits = |text: &str| text.trim().parse::<u64>().is_err();
    let long = "7".repeat(500) + "\n";
    assert_eq!(shrunk("n in 1..10^1000", &long, passes_64_bits), format!("7{}\n", "0".repeat(19)));
}

#[test]
fn a_long_integer_grows_with_the_size() {
    let request = Request { shape: SHAPES.first(), ..Request::new(1, 10_000) };
    assert_eq!(generated("n in 1..10^5000", &request).trim().len(), 5000);
}

#[test]
fn a_sum_leaves_room_for_every_case_and_row() {
    let cases = "t in 1..1e4;cases t:; n in 2..2e5, k in 1..2e5; require n % 2 == 0; a[n] in 1..k; \
                 sum n <= 2e5; sum k <= 2e5";
    let rows = "n in 1..2e5;repeat n:; k in 1..n, a[k] in 1..9; sum k <= 2e4";
    for shape in SHAPES.iter().map(Some) {
        let request = Request { shape, cases: Some(10_000), ..Request::new(1, 2) };
        assert_eq!(first_number(&generated(cases, &request)), 10_000);
        assert_eq!(
            first_number(&generated(rows, &Request { shape, ..Request::new(1, LARGE) })),
            LARGE
        );
    }
}

#[test]
fn lengths_that_must_add_up_are_made_and_shrunk_so() {
    let source = "n in 1..2e5, m in n..2e5;repeat n: k in 1..2e5, a[k] in 1..9;require sum(k) == m";
    for shape in SHAPES.iter().map(Some) {
        let text = generated(source, &Request { shape, ..Request::new(1, LARGE) });
        assert_eq!(first_number(&text), LARGE);
    }
    let is_rich = |seed: &u64| {
        let text = generated(source, &Request::new(*seed, 20));
        first_number(&text) > 5 && text.lines().skip(1).any(|row| first_number(row) > 2)
    };
    assert!((0..20).filter(is_rich).count() >= 3);
    let text = "3 9\n3 1 2 3\n4 4 7 5 6\n2 8 9\n";
    assert_eq!(shrunk(source, text, |text| text.contains(" 7")), "1 1\n1 7\n");
}

#[test]
fn deep_nesting_takes_no_exponential_time() {
    let nested =
        |opening: &str, core: &str, closing: &str| opening.repeat(30) + core + &closing.repeat(30);
    assert!(spec(&format!("n in 1..{}", nested("min(", "5", ")"))).validate(b"5").is_ok());
    let indices = spec(&format!("a[1] in 1..1;require {} == 1", nested("a[", "10^50", "]")));
    assert!(indices.validate(b"1").is_err());
}

#[test]
fn a_condition_on_too_many_pairs_is_refused_without_trying_them() {
    let pairs = spec("a[15000] in 1..9;require a[i] + a[j] != 0");
    let error = pairs.generate(&Request::new(1, 5)).err().unwrap();
    assert!(error.message.contains("steps to check"), "{error}");
}

#[test]
fn fixed_counts_past_the_limit_are_refused() {
    let error =
        spec("repeat 1e7:; repeat 1e7: x in 1..9").generate(&Request::new(1, 5)).err().unwrap();
    assert!(error.message.contains("more than the limit"), "{error}");
}

#[test]
fn a_mistake_is_named_with_its_place() {
    for (source, expected) in [
        ("a[3] in 1..9;require a[0] > 1", "2:11: positions are counted from 1"),
        ("a[3] in 1..9;require b[i] > 1", "2:9: `b` is no array, string or column above"),
        ("a[3] in 1..9;require count(a) > 1", "2:9: `count()` needs a condition"),
        ("a[3] in 1..9;require sum(a)", "2:9: a condition needs a comparison"),
        ("a[3] in 1..9;require a > 1", "2:9: `a` is not a single number"),
        (
            "repeat 3:; x in 1..9; require x[i-1] < x",
            "3:10: `x` has no elements; a condition on all rows",
        ),
        ("repeat 3: r[3] in 1..9;require r[i] > 1", "2:9: an element of `r` has two indices"),
        ("repeat 3: s[3] in 'ab';require distinct(s)", "2:18: `s` is a string in each row"),
        ("s[3] in '01';require s[1] == 1", "2:9: `s` holds characters"),
        ("s matches 'a(b'", "1:13: this pattern is malformed: unclosed group"),
        ("s matches 'a+'", "1:11: this pattern has no longest match"),
        ("s matches '(a|b)*a(a|b){30}'", "1:11: this pattern is too large"),
        ("s[3] in 'a ', n in 1..9", "1:1: a string with spaces must be the last field"),
        ("n in 1..10^10^9", "1:1: a number may have 1000001 digits"),
        ("a[2] in 0..2^64", "1:1: numbers must fit in 64 bits here"),
    ] {
        let error = Spec::parse(&lines(source)).unwrap_err().to_string();
        assert!(error.starts_with(expected), "{source}: {error}");
    }
}
