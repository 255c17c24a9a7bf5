//! `input.spec`: its errors, `gen`, and the validation under `verify`.

use std::collections::BTreeSet;

use crate::support::{Judged, TestDir};

fn generate(spec: &str, flags: &[&str]) -> Judged {
    TestDir::new().write("input.spec", spec).run(&[&["gen"], flags].concat())
}

fn validate(spec: &str, input: &str) -> Judged {
    TestDir::with_case(input, "").write("tests/input.spec", spec).judge(&["verify", "tests"])
}

#[test]
fn an_error_in_a_spec_points_at_its_line_and_column() {
    for (spec, complaint) in [
        ("", "1:1: the spec is empty"),
        (
            "count in 1..9\na[cuont] in 1..9",
            "2:3: `cuont` has not been read at this point; did you mean `count`?",
        ),
        (
            "n in 1..9\nrepaet n:\n  x in 1..9",
            "2:8: expected `in` or `[`, found `n`; did you mean `repeat`?",
        ),
        ("n in 1..9\na[n] in 1..9 sortd", "did you mean `sorted`?"),
        ("n in 1..9\n  m in 1..9", "2:3: this line is indented"),
        ("n = 1..9", "1:3: write `==` to compare, and `in` to give a range"),
        ("n in 1..9\nrepeat n:", "2:10: expected a field"),
        ("s[3] in \"ab", "1:9: this quote is not closed"),
        ("a[2] in 1..9\nb[a] in 1..9", "2:3: `a` is not a single number"),
        ("n in 1..100,000", "1:9: write a number without commas"),
        ("1 <= n <= 100", "1:3: write a bound as a range"),
        ("n, a[3] in 1..9", "1:1: only single values can share one range"),
        ("grid 3 x 3 in 0..9", "1:15: a grid holds characters"),
        ("s[1..9] in \"a\"\nsum s <= 9", "2:5: `s` is not a single number; its length is `len(s)`"),
        ("n in 1..9\nsum len(n) <= 9", "2:9: expected the name of a string"),
        ("n in 1..9\nrequire n", "2:9: a condition needs a comparison"),
    ] {
        generate(spec, &[]).exits(2).says("input.spec:").says(complaint);
    }
}

#[test]
fn a_spec_that_cannot_be_satisfied_or_is_too_large_is_refused() {
    let deep = format!("n in {}1", "(".repeat(400));
    for (spec, complaint) in [
        ("n in 5..1", "1:1: this range is always empty"),
        ("a[5] in 1..3 distinct", "no 5 distinct values"),
        ("n in 1..9\nrequire n * n == 2", "2:1: found no input that satisfies this"),
        ("grid 1 x 1 in \".\" with 1 \"SE\"", "do not fit"),
        ("n in 3..3, m in 9..9\ngraph n with m edges simple", "found no input"),
        ("n in 1..1e18\na[n] in 1..9", "2:1: a length here can pass the limit"),
        ("grid 1e6 x 1e6 in \".\"", "more than the limit"),
        ("repeat 1e7:\n  repeat 1e7: x in 1..9", "more than the limit"),
        ("a[2] in 1..1e30", "64 bits"),
        (&deep, "nested too deep"),
    ] {
        generate(spec, &[]).exits(2).says(complaint);
    }
}

#[test]
fn a_seed_gives_the_same_bytes_however_the_spec_is_saved() {
    let spec = "n in 3..9, x in 0.00..1.00\na[n] in -99..99\ns[n] in \"ab\"\ntree n\n";
    let saved =
        format!("\u{feff}# note\r\n\r\n{}", spec.replace('\n', " \r\n").replace("-99", "−99"));
    let flags = ["--seed", "7", "--size", "4"];
    let made = generate(spec, &flags).stdout;
    assert_eq!(made, generate(&saved, &flags).stdout);
    assert_ne!(made, generate(spec, &["--seed", "8", "--size", "4"]).stdout);
    validate(spec, &made).exits(0);
}

#[test]
fn shapes_vary_on_purpose() {
    let dir = TestDir::new();
    dir.write("input.spec", "a[6] in 1..1e9\ntree 12");
    let mut seen = BTreeSet::new();
    for seed in 0..80 {
        let text = dir.run(&["gen", "--seed", &seed.to_string()]).stdout;
        let (array, edges) = text.split_once('\n').unwrap();
        let values: BTreeSet<_> = array.split(' ').collect();
        let degree = |vertex| edges.split_whitespace().filter(|end| *end == vertex).count();
        let highest_degree = edges.split_whitespace().map(degree).max().unwrap();
        let shapes = [
            ("equal", values.len() == 1),
            ("bounds", values.contains("1") && values.contains("1000000000")),
            ("path", highest_degree == 2),
            ("star", highest_degree == 11),
        ];
        seen.extend(shapes.into_iter().filter(|shape| shape.1).map(|shape| shape.0));
    }
    assert_eq!(seen.into_iter().collect::<Vec<_>>(), ["bounds", "equal", "path", "star"]);
    let corridor = generate(
        "n in 1..9\ngrid n x n in \".#\" with 1 \"SE\"",
        &["--size", "5", "--shape", "long"],
    );
    assert_eq!(corridor.stdout, "5\nS....\n####.\n.....\n.####\n....E\n");
}

#[test]
fn a_shape_is_as_large_as_the_conditions_allow() {
    let sizes = |spec: &str, size: &str| -> Vec<u32> {
        let made = generate(spec, &["--shape", "flat", "--size", size]);
        let first = made.exits(0).stdout.lines().next().unwrap();
        first.split(' ').map(|size| size.parse().unwrap()).collect()
    };
    for bound in ["require", "sum"] {
        let grid = format!("n, m in 1..2e5\n{bound} n * m <= 2e5\ngrid n x m in \"01\"");
        assert_eq!(sizes(&grid, "200000"), [447, 447]);
    }
    assert_eq!(sizes("n in 1..5000\nrequire n % 2 == 1\ns[n] in \"a\"", "5000"), [4999]);
    assert!(sizes("n in 1..1e5\nrequire n >= 9000\ns[n] in \"a\"", "1")[0] >= 9000);
    let unequal = sizes("n, k in 1..5000\nrequire k < n\na[n] in 1..9\nb[k] in 1..9", "5000");
    assert!(unequal[1] < unequal[0] && unequal[0] > 4990, "{unequal:?}");
}

#[test]
fn verify_names_the_line_and_the_broken_constraint() {
    let array = "n in 1..5\na[n] in 1..9 distinct sorted";
    let graph = "n in 1..9, m in 0..9\ngraph n with m edges connected simple";
    for (spec, input, complaint) in [
        (array, "6\n", "line 1: n is `6`, outside 1..5 (line 1 of the spec: n in 1..5)"),
        (array, "2\n1\n2\n", "line 2: expected element 2 of a, found the end of the line"),
        (array, "1\n1 2\n", "line 2: expected the end of the line, found `2`"),
        (array, "2\n3 3\n", "repeats an earlier one"),
        (array, "2\n3 2\n", "less than the one before"),
        (array, "1\n01\n", "must be an integer"),
        (array, "1\n1\n\n7\n", "line 4: expected the end of the input"),
        ("p[3] permutation", "1 2 4", "outside 1..3"),
        ("x in 0.0..1.0", "0.25", "at most 1 decimal"),
        ("grid 2 x 2 in \".\" with 1 \"S\"", "S.\n.\n", "line 2: the row has 1 character, not 2"),
        ("grid 2 x 2 in \".\" with 1 \"S\"", "S.\n.S\n", "`S` occurs 2 times; expected at most 1"),
        ("s[1..3] in \"a-c\"", "ab\x1b", r"character 3 of s cannot be `\x1b`"),
        ("tree 4", "1 2\n2 3\n3 1\n", "line 3: this edge closes a cycle"),
        (graph, "3 1\n1 2\n", "not connected"),
        (graph, "2 2\n1 2\n2 1\n", "line 3: this edge repeats an earlier one"),
        (graph, "1 1\n1 1\n", "joins a vertex to itself"),
        ("graph 2 with 2 edges directed acyclic", "1 2\n2 1\n", "has a cycle"),
        (
            "cases 1..9 until eof:\n  n in 1..9\n  sum n <= 10",
            "9\n1\n1\n",
            "line 3: the sum reaches 11",
        ),
        ("cases 1..2 until eof: n in 1..9", "1\n2\n3\n", "line 3: there are more than 2 cases"),
        ("cases 1..9 until \"0\": n in 1..9", "1\n", "without the line `0`"),
        ("either: 1, x in 1..2\nor: 2, y in 5..6", "2 7\n", "y is `7`"),
        ("n, m in 1..9", "9 10\n", "m is `10`, outside 1..9 (line 1 of the spec: n, m in 1..9)"),
        ("repeat 2:\n  s[1..9] in \"a\"\n  sum len(s) <= 4", "aa\naaa\n", "the sum reaches 5"),
        ("a in 1..9, b in 1..9\nrequire a < b", "2 2\n", "require a < b"),
    ] {
        let judged = validate(spec, input);
        judged.exits(2).says("tests/1.in: line").says(complaint);
        assert_eq!(judged.json["validations"][0]["invalid"][0]["name"], "1");
    }
    validate(array, "\u{feff}2 \r\n\r\n1  9").exits(0).says("1/1 inputs are valid");
    validate(array, "1\n1\n").says("only inputs were checked");
    validate("s[0..2] in \"a\"\nt[0..2] in \"b\"", "\nb\n").exits(0);
}
