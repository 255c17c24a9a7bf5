//! The printer, on the repository's specs and on trees that a program builds.

use std::fs;
use std::path::Path;

use cpjudge_spec::syntax::{Expr, Field, FieldKind, Line, Operator, Spanned, Statement, Tree};
use cpjudge_spec::{Request, SHAPES, Spec};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn reprinted(source: &str) -> String {
    Tree::parse(source).unwrap().to_string()
}

fn specs_in(folder: &Path) -> Vec<String> {
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let specs = paths.flat_map(|path| match path.extension() {
        _ if path.is_dir() => specs_in(&path),
        Some(extension) if extension == "spec" => vec![fs::read_to_string(path).unwrap()],
        _ => Vec::new(),
    });
    specs.collect()
}

#[test]
fn every_spec_of_the_repository_keeps_its_comments_and_its_inputs() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    for folder in ["examples", "problems", "harness/tests/release-1/specs"] {
        let sources = specs_in(&root.join(folder));
        assert!(!sources.is_empty(), "{folder}");
        for source in sources {
            let printed = reprinted(&source);
            assert_eq!(reprinted(&printed), printed);
            assert_eq!(Tree::parse(&printed).unwrap(), Tree::parse(&source).unwrap());
            assert_eq!(printed.matches('#').count(), source.matches('#').count(), "{printed}");
            let specs = [&source, &printed].map(|text| Spec::parse(text).unwrap());
            for seed in 0..30 {
                let shape = SHAPES.get(seed as usize % 10);
                let request = Request { shape, ..Request::new(seed, 1 + seed / 2) };
                let [before, after] = specs.each_ref().map(|spec| spec.generate(&request).unwrap());
                assert_eq!(before.text, after.text, "{printed}");
            }
        }
    }
}

#[test]
fn a_spec_is_printed_in_one_style_with_every_comment() {
    let source = "\
#unread: the answer exists
t in 1 .. 10_000 #guess: from the samples

cases t : # apart
\tn,q in 1..200000,x in −0.50..2.5e3
\tsum n×q≤1e6
\trepeat q:
\t\teither:
\t\t\t'ask', l in 1..min(n,q,9) # a query
\t\t# the other kind
\t\tor: # rare
\t\t\ts[1..n - 1] in '\"a' with 1.. '#'
\t\t\trequire (1<len(s)<=n and q>2) or n%2==0
# the end
";
    let expected = "\
# unread: the answer exists
t in 1..1e4  # guess: from the samples
cases t:  # apart
    n, q in 1..2e5, x in -0.50..2500
    sum n * q <= 1e6
    repeat q:
        either: \"ask\", l in 1..min(n, q, 9)  # a query
        or:
            # the other kind
            # rare
            s[1..n-1] in '\"a' with 1.. \"#\"
            require (1 < len(s) <= n and q > 2) or n % 2 == 0
# the end
";
    assert_eq!(reprinted(source), expected);
}

#[test]
fn a_lone_word_and_a_comment_of_two_lines_keep_their_meaning() {
    let field = Field::named("op", FieldKind::Word(vec!["add".into()]));
    let mut line = Line::from(Statement::Fields(vec![field.into()]));
    line.comments_above.push("unread: one\nand two".into());
    let text = Tree { lines: vec![line], closing_comments: vec![] }.to_string();
    let spec = Spec::parse(&text).unwrap();
    assert!(spec.validate(b"add\n").is_ok());
    assert!(spec.validate(b"a\n").is_err());
}

fn any_expr() -> impl Strategy<Value = Expr> {
    use Operator::{Add, And, AtLeast, Divide, Less, Max, Min, Multiply, Or, Power, Subtract};
    let leaf = prop_oneof![
        (-3..300i64).prop_map(|value| Expr::from(value * 1000)),
        (0..2000u128, 0..5u32).prop_map(|(digits, decimals)| Expr::Number { digits, decimals }),
        Just(Expr::from("n")),
    ];
    leaf.prop_recursive(4, 16, 2, |inner| {
        let operator =
            prop::sample::select(vec![Or, And, Add, Subtract, Multiply, Divide, Power, Min, Max]);
        let relation = prop::sample::select(vec![Less, AtLeast]);
        let spanned = inner.clone().prop_map(Spanned::from);
        prop_oneof![
            4 => (operator, inner.clone(), inner)
                .prop_map(|(operator, left, right)| Expr::binary(operator, left, right)),
            1 => spanned.clone().prop_map(|operand| Expr::Negated(operand.into())),
            1 => (spanned.clone(), relation, spanned).prop_map(|(left, relation, right)| {
                Expr::Comparison(left.into(), vec![(relation, right)])
            }),
        ]
    })
}

fn remove_groups(expr: &mut Spanned<Expr>) {
    match &mut expr.node {
        Expr::Group(inner) => {
            remove_groups(inner);
            *expr = (**inner).clone();
        }
        Expr::Negated(inner) => remove_groups(inner),
        Expr::Binary(_, sides) => sides.iter_mut().for_each(remove_groups),
        Expr::Comparison(first, rest) => {
            remove_groups(first);
            rest.iter_mut().map(|(_, next)| next).for_each(remove_groups);
        }
        _ => {}
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000,
        rng_seed: RngSeed::Fixed(5),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_built_expression_gets_the_parentheses_that_it_needs(built in any_expr()) {
        let statement = Statement::Sum { term: built.clone().into(), limit: Expr::from(0).into() };
        let text = Tree { lines: vec![statement.into()], closing_comments: vec![] }.to_string();
        let parsed = Tree::parse(&text).unwrap().lines.remove(0).statement.node;
        let Statement::Sum { mut term, .. } = parsed else { panic!("{text}") };
        remove_groups(&mut term);
        prop_assert_eq!(term.node, built, "{}", text);
    }
}
