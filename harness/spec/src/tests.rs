//! What must hold for every spec, seed and input.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::syntax::Tree;
use super::{Constants, Reply, Request, SHAPES, Spec};

/// Between them they use every word of the language.
const SPECS: &[&str] = &[
    "t in 1..100\ncases t:\n  n in 1..2e5, k in 0..n\n  sum n <= 300\n  a[n] in -10^9..10^9 distinct sorted",
    "n in 1..50\np[n] permutation\nq[n] permutation from 0\nparent[n-1] in 1..i\nb[2*n] in 0..5 descending",
    "cases 1..50 until \"0 0 0\":\n  l in 1..9, r in 1..9, c in 1..9\n  grid l x r x c in \".#\" with 1 \"SE\"",
    "cases 0..50 until eof:\n  s[0..30] in \"a-c\" with 0..2 \"?\"\n  from in \"a-h\" \"1-8\", \"up\" | \"down\"",
    "n in 1..99, m in n-1..min(200, n*(n-1)/2)\nblank\ngraph n with m edges connected simple from 0, w in 0.00..9.99",
    "n in 1..99, m in 0..200\ngraph n with m edges directed acyclic\ntree n, w in 1..1e18, c in 0..1\nroot in 1..n",
    "n in 0..9, m in 0..30\ngraph n with m edges loops\nk in 0..9\ngraph n with k edges acyclic",
    "n in 1..99, q in 1..99\nrepeat q:\n  either: 1, at in 1..n, x in -1.5..1.5\n  or: \"ask\", l in 1..n, r in l..n",
    "n in 1..30, m in 1..30\nx in 1..n\nf in 0..n*m-1\nrepeat f distinct:\n  a in 1..n, b in 1..m\n  require a != x or b > 1",
    "grid 3 x 3 spaced with 1 \"0-8\"\nn in 1..20, k in 0..n\ns[n] in \".\" with k \"*\"\nrepeat n: row[n] in 0..9",
    "t in 1..9\ncases t:\n  s[1..50] in \"ab\", u[len(s)] in \"ab\"\n  sum len(s) <= 60\n  l, r in 1..len(s)",
    "n, m, k in 1..99\nrequire k < n and n * m <= 200\ngrid n x m in \"01\"\na[k] in 1..9",
    "n in 2..40 even\na[n] in -1 | 1..n\nrequire distinct(a except -1) and a[i] != i\nb[n] in -99..99\nrequire sum(b) == 0 and not sorted(b)",
    "n in 1..40\nrepeat n: l in 1..999, r in l..999\nrequire r[i] < l[i+1]\ntree n ordered, w in 1..1e3 prime\nrequire occurrences(w) <= 2",
    "l in -10^25..2^70, r in l..1e50\ns[1..30] matches \"[A-Z][a-z]*( [a-z]+)?\"\nb[2..30] in \"()x\"\nrequire balanced(b) and count(b == \"x\") <= 3",
    "q in 1..30\nrepeat q distinct x inline: x in 1..99, c in \"a-c\"\nrepeat q:\n  either: 1\n  or at least once: 2, k in 0..abs(max(x) - x[i]) multiple of 3",
];

fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(5),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

fn any_spec() -> impl Strategy<Value = &'static str> {
    prop::sample::select(SPECS)
}

/// Replaces a few stretches of `text` with pieces that are likely to mean something.
fn damaged(text: Vec<u8>, pieces: &'static [&'static str]) -> impl Strategy<Value = Vec<u8>> {
    let piece = prop_oneof![
        3 => prop::sample::select(pieces).prop_map(Vec::from),
        1 => prop::collection::vec(any::<u8>(), 0..3),
    ];
    prop::collection::vec((any::<prop::sample::Index>(), 0..4usize, piece), 1..3).prop_map(
        move |edits| {
            let mut text = text.clone();
            for (place, removed, piece) in edits {
                let start = place.index(text.len() + 1);
                text.splice(start..text.len().min(start + removed), piece);
            }
            text
        },
    )
}

const NUMBERS: &[&str] = &[
    "",
    "0",
    "-1",
    "7",
    " ",
    "\n",
    "9223372036854775807",
    "-9223372036854775808",
    "19999999",
    "1e38",
    ".5",
];
const SYNTAX: &[&str] = &[
    "",
    "0",
    "-",
    "n",
    "..",
    "^",
    "*n",
    "/0",
    "(",
    "\"",
    ",",
    ":",
    "\n",
    "\n  ",
    " i",
    "1e18",
    "1e38",
    "9223372036854775807",
    ".5",
    " x ",
    "[i]",
    "[j+1]",
    "sum(",
    " | ",
    "not ",
    "{9}",
    " # note\n",
];

/// Shrinks under an arbitrary rule, and checks every input on the way.
fn shrink_checking(spec: &Spec, text: &[u8], seed: u64) -> Result<(), TestCaseError> {
    let mut random = super::random::Random::new(seed);
    let (mut questions, mut invalid) = (0, None);
    let smallest = spec.shrink(spec.validate(text).unwrap(), &mut |proposal| {
        invalid = invalid.take().or(spec.validate(proposal).err());
        questions += 1;
        match random.one_in(3) {
            _ if questions > 150 => Reply::Stop,
            true => Reply::StillFails,
            false => Reply::Passes,
        }
    });
    prop_assert!(invalid.is_none(), "{invalid:?}");
    prop_assert!(spec.validate(&smallest).is_ok());
    Ok(())
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn what_is_generated_or_shrunk_is_valid(source in any_spec(), seed: u64, size in 1..25u64, shape in 0..12usize) {
        let spec = Spec::parse(source).unwrap();
        let text = spec.generate(&Request { shape: SHAPES.get(shape), ..Request::new(seed, size) }).unwrap().text;
        prop_assert_eq!(&spec.write(&spec.validate(&text).unwrap()), &text);
        shrink_checking(&spec, &text, seed)?;
        let mut constants = Constants::default();
        constants.read(b"if (n < 1 << 62) puts(\"ab.\"); else puts(\"#\"); 17");
        for mutated in [spec.mutate(&text, &constants, seed), spec.mutate_smaller(&text, seed)] {
            prop_assert!(mutated.is_none_or(|mutated| spec.validate(&mutated).is_ok()));
        }
    }
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn any_bytes_as_a_spec_give_a_result_or_an_error(
        source in any_spec().prop_flat_map(|source| damaged(source.into(), SYNTAX)),
        seed: u64,
    ) {
        let request = Request { most_items: 2000, ..Request::new(seed, 5) };
        if let Ok(spec) = Spec::parse(&String::from_utf8_lossy(&source))
            && let Ok(generated) = spec.generate(&request)
        {
            shrink_checking(&spec, &generated.text, seed)?;
        }
    }

    #[test]
    fn printing_is_stable_and_keeps_the_meaning(
        source in any_spec().prop_flat_map(|source| {
            prop_oneof![1 => Just(source.into()), 9 => damaged(source.into(), SYNTAX)]
        }),
        seed: u64,
    ) {
        let source = String::from_utf8_lossy(&source);
        let Ok(tree) = Tree::parse(&source) else { return Ok(()) };
        let printed = tree.to_string();
        prop_assert_eq!(Tree::parse(&printed).unwrap(), tree);
        let request = Request { most_items: 2000, ..Request::new(seed, 5) };
        let [before, after] = [&*source, &printed].map(|text| {
            let generated = Spec::parse(text).and_then(|spec| spec.generate(&request));
            generated.map(|generated| generated.text).map_err(|error| error.message)
        });
        prop_assert_eq!(before, after);
    }

    #[test]
    fn any_bytes_as_an_input_give_a_result_or_an_error(
        (source, text) in (any_spec(), any::<u64>()).prop_flat_map(|(source, seed)| {
            let valid = Spec::parse(source).unwrap().generate(&Request::new(seed, 4)).unwrap();
            (Just(source), damaged(valid.text, NUMBERS))
        }),
    ) {
        let spec = Spec::parse(source).unwrap();
        match spec.validate(&text) {
            Ok(_) => shrink_checking(&spec, &text, 0)?,
            Err(violation) => prop_assert!(violation.line <= text.split(|&byte| byte == b'\n').count()),
        }
    }
}

#[test]
fn when_everything_fails_the_least_input_remains() {
    let least = [
        "1\n1 0\n0\n",
        "1\n1\n0\n\n0 0\n",
        "",
        "",
        "1 0\n\n",
        "1 0\n1\n",
        "0 0\n0\n",
        "",
        "1 1\n1\n0\n",
    ];
    for (source, least) in SPECS.iter().zip(least).filter(|(_, least)| !least.is_empty()) {
        let spec = Spec::parse(source).unwrap();
        for seed in 0..20 {
            let start =
                spec.validate(&spec.generate(&Request::new(seed, 20)).unwrap().text).unwrap();
            let smallest = spec.shrink(start, &mut |_| Reply::StillFails);
            assert_eq!(String::from_utf8_lossy(&smallest), least, "{source}");
        }
    }
}

#[test]
fn a_long_array_is_cut_to_the_very_element() {
    let spec = Spec::parse("n in 1..9000\ns[n] in \"a\"").unwrap();
    let start = spec.validate(format!("9000\n{}\n", "a".repeat(9000)).as_bytes()).unwrap();
    for least in [4097, 5001, 8998] {
        let smallest = spec.shrink(start.clone(), &mut |text| {
            if text.len() >= least + 6 { Reply::StillFails } else { Reply::Passes }
        });
        assert!(smallest.starts_with(format!("{least}\n").as_bytes()));
    }
}

#[test]
fn an_index_into_a_string_follows_its_character() {
    let spec = Spec::parse("s[1..99] in \"ab\"\nat in 1..len(s)").unwrap();
    let smallest = spec.shrink(spec.validate(b"aaaaaaaaba\n9\n").unwrap(), &mut |text| {
        let (string, at) = str::from_utf8(text).unwrap().trim().split_once('\n').unwrap();
        let rest = &string[at.parse::<usize>().unwrap() - 1..];
        if rest.starts_with("ba") { Reply::StillFails } else { Reply::Passes }
    });
    assert_eq!(smallest, b"ba\n1\n");
}

#[test]
fn a_dense_graph_is_cut_down_to_its_busiest_vertex_at_once() {
    let spec = Spec::parse("n in 2..99, m in 1..9999\ngraph n with m edges").unwrap();
    let pairs = (1..=60).flat_map(|a| (1..a).map(move |b| format!("{a} {b}\n")));
    let text = format!("60 1771\n{}7 9\n", pairs.collect::<String>());
    let mut first = None;
    spec.shrink(spec.validate(text.as_bytes()).unwrap(), &mut |proposal| {
        first.get_or_insert(String::from_utf8_lossy(proposal).into_owned());
        Reply::Stop
    });
    let first = first.unwrap();
    assert!(first.starts_with("60 60\n"), "{first}");
    assert!(first.lines().skip(1).all(|edge| edge.split(' ').any(|end| end == "9")), "{first}");
}

#[test]
fn a_connected_graph_keeps_no_edge_beside_those_of_its_busiest_vertex() {
    let spec = Spec::parse("n in 50..50, m in 1..9999\ngraph n with m edges connected").unwrap();
    let path = (1..50).map(|vertex| format!("{vertex} {}\n", vertex + 1));
    let text = format!("50 1149\n{}{}", path.collect::<String>(), "1 2\n".repeat(1100));
    let edges = |text: &[u8]| -> Vec<String> {
        String::from_utf8_lossy(text).lines().skip(1).map(String::from).collect()
    };
    let smallest = spec.shrink(spec.validate(text.as_bytes()).unwrap(), &mut |proposal| {
        let at_2 = edges(proposal).into_iter().filter(|edge| edge.split(' ').any(|end| end == "2"));
        if at_2.count() >= 1100 { Reply::StillFails } else { Reply::Passes }
    });
    assert_eq!(edges(&smallest).len(), 1100);
}

#[test]
fn a_promise_changes_no_input() {
    let plain = Spec::parse("promise, n in 1..9\na[n] in 1..9").unwrap();
    let spec = Spec::parse("promise, n in 1..9\npromise 'an answer exists'\na[n] in 1..9").unwrap();
    assert!(plain.promises().is_empty());
    assert_eq!(spec.promises(), ["an answer exists"]);
    let [before, after] =
        [plain, spec].map(|spec| spec.generate(&Request::new(1, 9)).unwrap().text);
    assert_eq!(before, after);
}
