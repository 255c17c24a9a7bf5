use crate::{Constants, Spec};

fn mutations(source: &str, input: &str, code: &str) -> Vec<String> {
    let (spec, mut constants) = (Spec::parse(source).unwrap(), Constants::default());
    constants.read(code.as_bytes());
    let texts = (0..400).filter_map(|seed| spec.mutate(input.as_bytes(), &constants, seed));
    texts.map(|text| String::from_utf8(text).unwrap()).collect()
}

#[test]
fn constants_of_the_source_get_into_an_input_with_its_counts_corrected() {
    let all = mutations("x in -1e9..1e9", "1", "if x == 777 * 1000 + 3");
    for expected in ["777003\n", "777004\n", "-777003\n"] {
        assert!(all.iter().any(|text| text == expected), "{expected}");
    }
    let all = mutations("n in 1..20\ns[n] in \"a-z\"", "2\nab", "s == 'eraser'");
    assert!(all.iter().any(|text| text == "6\neraser\n"));
}

#[test]
fn an_exact_sum_is_kept() {
    let all = mutations("a, b in 1..1e9\nrequire a + b == 900000", "123456 776544", "");
    assert!(all.iter().any(|text| text == "123455 776545\n"));
}

#[test]
fn lengths_grow_and_shrink() {
    for (source, input) in [
        ("n in 1..9\na[n] in 5..9\nb[n] in 5..9", "2\n5 6\n7 8"),
        ("n in 1..9\nrepeat n: l in 5..9, r in l..9", "2\n5 6\n7 8"),
    ] {
        let all = mutations(source, input, "");
        assert!(["1\n", "3\n"].iter().all(|n| all.iter().any(|text| text.starts_with(n))));
    }
}
