//! Ranges in words, parity, choices and decimals.

use super::{Phrase, Rule, each_or_unnamed, variables};
use crate::statement::chain::compared;
use crate::statement::conditions::joined;
use crate::statement::facts::{Bound, Fact, Side, Variable};
use crate::statement::formula::is_constant;
use crate::statement::sentence::{Item, Match, Meaning, Sentence, outline};
use crate::statement::unnamed::Unnamed;
use crate::syntax::{Expr, Filter, Operator};

pub const RULES: &[Rule] = &[
    (r"(the )?absolute values? of {ALL}(?<names>{VARIABLES})({BE})?(?<amount>R )", |phrase| {
        let (names, bounds) = (phrase.subject()?, phrase.bounds()?);
        let size = |it: &Variable, bound| Fact::Size { variable: Some(it.clone()), bound };
        Some(
            names
                .iter()
                .flat_map(|it| bounds.iter().map(|bound| size(it, bound.clone())))
                .collect(),
        )
    }),
    (
        r"{ALL}(?<names>{VARIABLES})(\( I \) )?{LISTED}(, |\( )?({BE})?(an? )?
        ((positive|non-negative|even|odd|real|prime|pairwise|different|distinct) )*(integers? |numbers? )?
        (, )?((and|but|that|which) ({BE})?)?(?<amount>R )((, )?or (is )?(equal to )?(?<extra>N ))?",
        |phrase| bounded(phrase, &phrase.subject()?),
    ),
    (
        r"{ALL}(?<names>{VARIABLES}){BE}(either |equal to )*(?<extra>N )(, )?or (an? )?(positive )?(integer |number )?(?<amount>R )",
        |phrase| bounded(phrase, &phrase.subject()?),
    ),
    (
        r"((each|all|every|both) (of )?(the |these |them |those )?
        (numbers? |integers? |values? |elements? )?({BE})?
        |the (numbers|elements) (of the (array|sequence) )?{BE})(an? )?(positive |non-negative )?
        (integers? )?(?<amount>R )",
        |phrase| {
            phrase.is_guess.set(phrase.topic.numbers.len() > 1);
            let is_whole = regex!(r"^ (\.|,|\)|$)").is_match(&phrase.after());
            // "All numbers" may reach further back than the last line.
            let is_general = phrase.says(pattern!("all (the )?(numbers|integers|values) "));
            bounded(phrase, &phrase.topic.numbers).filter(|_| is_whole && !is_general)
        },
    ),
    (
        r"(?<kind>(positive|non-negative|natural|even|odd|prime) )(, )?
        ((distinct|different|space-separated) )*(integers?|numbers?|integer numbers?) (: |, )?
        (?<names>{VARIABLES})",
        |phrase| of_kind(phrase, variables(phrase.group("names"))),
    ),
    (
        r"{ALL}(?<names>{VARIABLES})(\( I \) )?{BE}(an? )?
        (?<kind>(positive|non-negative|even|odd|prime) )(integers? |numbers? )?",
        |phrase| of_kind(phrase, phrase.subject()?),
    ),
    (
        r"{ALL}(?<names>{VARIABLES}){BE}(divisible by|(a )?multiples? of) (?<factor>{VALUE})",
        |phrase| {
            let factor = phrase.group("factor")[0].expr().filter(is_constant)?;
            let filter = Filter::MultipleOf(factor.into());
            Some(filtered(phrase.subject()?, &filter))
        },
    ),
    (
        r"{ALL}(?<names>{VARIABLES})(\( I \) )?({BE}|equals |can be )(equal to )?
        (either |one of (the following )?(numbers |values )?(: )?)?
        (?<values>([LNV#.*?+-] (, |or |, or |, and ))+[LNV#.*?+-] )",
        one_of,
    ),
    (
        r"(each|every) (one )?(of (them|which) |(number|integer|element|value) )?((is|being|equals?|either|to) )+
        (?<values>(N (, |or |, or )(to )?)+N )",
        |phrase| {
            let values = phrase.group("values").iter().filter(|it| it.expr().is_some());
            let values = values.map(|it| it.text.clone()).collect();
            let is_numbers = phrase.sentence_says(pattern!("(number|integer)s? "));
            (is_numbers && phrase.ends_clause())
                .then(|| vec![Fact::OneOf { variable: Unnamed::These.variable(), values }])
        },
    ),
    (r"(?<terms>E ((,|and|, and) E )*){SCOPE}({BE})?(?<amount>R )", |phrase| {
        phrase.subject().filter(|_| phrase.ends_clause() && !phrase.before().ends_with(" sum "))?;
        let (terms, bounds) =
            (phrase.group("terms").iter().filter_map(Item::expr), phrase.bounds()?);
        let facts = |term| {
            let each = bounds
                .iter()
                .map(|it| compared(&term, it.relation(), &it.clone().inclusive(), true));
            each.flatten().collect::<Vec<_>>()
        };
        Some(terms.flat_map(facts).collect())
    }),
    (r"(?<term>E ){BE}(an )?(?<kind>even |odd )(number |integer )?", |phrase| {
        phrase.subject()?;
        let remainder = Expr::binary(Operator::Remainder, phrase.group("term")[0].expr()?, 2);
        let wanted = Expr::from(i64::from(phrase.group("kind")[0].text == "odd"));
        Some(vec![Fact::condition(remainder, Operator::Equal, wanted)])
    }),
    (r"(?<names>V )= (?<values>L (or V = L )+)", |phrase| {
        let variable = phrase.subject()?.pop()?;
        let items = phrase.group("values");
        let values = items.iter().step_by(4).map(|it| it.text.clone()).collect();
        let is_same = variables(items).iter().all(|it| *it == variable);
        is_same.then(|| vec![Fact::OneOf { variable, values }])
    }),
    (r"(?<names>{VARIABLES})in \{ (?<values>([LNV] , )+[LNV] )\} ", one_of),
    (
        r"((given )?with|has|have|having) (exactly )?(?<amount>[RN] )
        (decimal (places?|digits?) |(decimal )?(digits?|characters) after (the )?(decimal )?point )",
        decimals,
    ),
];

/// Makes one item of "the product of n and m", and of such a sum if it is not one over the cases.
pub fn merge_arithmetic(sentence: &mut Sentence) {
    sentence.merge(pattern!("(the )?(sum|product) of V (, V )*(, )?and V "), |sentence, found| {
        let items = &sentence.items[found.whole.clone()];
        let is_sum = outline(items).contains(" sum ");
        let is_total = pattern!("(tests?|testcases?|test-cases|cases|input|sets|over|across) ")
            .is_match(&outline(&sentence.items));
        let operator = if is_sum { Operator::Add } else { Operator::Multiply };
        let named = variables(items);
        let is_plain = !(is_sum && (is_total || named.iter().any(|it| it.indices == ["i"])));
        let terms = named.iter().map(Variable::to_expr).filter(|_| is_plain);
        terms.reduce(|left, right| Expr::binary(operator, left, right)).map(Meaning::Expression)
    });
}

/// Makes one item of words such as "between 1 and 100, inclusive".
pub fn merge_ranges(sentence: &mut Sentence) {
    let interval = pattern!(
        r"(((in|within|from) (the )?(range|interval|segment) (of )?|ranging |ranges? |(lies?|varies|vary) (in (the )?(range |interval )?)?)?
        ((between|from) {VALUE}(and|to|through|up to) {VALUE}|\[ {VALUE}(,|;|\.\.+) {VALUE}\] )
        |(in|within|from) (the )?(range|interval) (of )?{VALUE}(\.\.+|to) {VALUE})
        (\( (both )?inclusive(ly)? \) |(, )?inclusive(ly)? )?"
    );
    sentence.merge(interval, |sentence, found| {
        let before = outline(&sentence.items[..found.whole.start]);
        let after = outline(&sentence.items[found.whole.end..]);
        // "An edge between u and v" gives no range.
        if variables(&sentence.items[found.whole.clone()]).len() == 2
            && !pattern!("(is|are|be|integers?|numbers?|length|strictly) $").is_match(&before)
        {
            return None;
        }
        let is_strict =
            before.ends_with(" strictly ") || regex!(r"^ (, |\( )?exclusive").is_match(&after);
        let limits = sentence.items[found.whole.clone()].iter().filter_map(Item::expr);
        let sides = [Side::Lower, Side::Upper].into_iter().zip(limits);
        Some(Meaning::Range(sides.map(|(side, limit)| Bound { side, limit, is_strict }).collect()))
    });
    let limit = pattern!(
        r"(?<not>(((does|do|will|should|must|can) )?
        (not|never)|cannot|no) (to )?(be )?)?
        (strictly )?(?<or>equal (to )?or )?((?<above>exceeds? |exceeding |(more|greater|larger|longer|bigger|higher) than )
        |(?<below>(less|smaller|fewer|shorter|lower) tha[nt] )|(?<most>at most |up to )|at least )
        (?<equal>or equal (to )?)?(?<limit>{VALUE})"
    );
    sentence.merge(limit, one_limit);
    sentence.merge(pattern!("<=? N "), |sentence, found| {
        let is_predicate = pattern!(r"((is|are|be|cases)|sum of V \)) $")
            .is_match(&outline(&sentence.items[..found.whole.start]));
        let [relation, limit] = &sentence.items[found.whole.clone()] else { return None };
        let bound =
            Bound { side: Side::Upper, limit: limit.expr()?, is_strict: relation.text == "<" };
        (is_predicate
            && !regex!("^ [<>=*^]").is_match(&outline(&sentence.items[found.whole.end..])))
        .then(|| Meaning::Range(vec![bound]))
    });
    let size = pattern!(
        r"R (in|by) (the |their |its )?(absolute values?|modulus|magnitude)_
        |(with|whose|of|by|in) (an? |the )?absolute values? ({BE})?R "
    );
    sentence.merge(
        size,
        |sentence, found| match &ranges(&sentence.items[found.whole.clone()])[..] {
            [bound @ Bound { side: Side::Upper, .. }] => {
                Some(Meaning::Range(bound.either_sign().into()))
            }
            _ => None,
        },
    );
    sentence.merge(pattern!("R (, )?(and |but )(is |are )?R "), |sentence, found| {
        Some(Meaning::Range(ranges(&sentence.items[found.whole.clone()])))
    });
}

fn ranges(items: &[Item]) -> Vec<Bound> {
    let bounds = items.iter().flat_map(|it| match &it.meaning {
        Meaning::Range(bounds) => bounds.clone(),
        _ => Vec::new(),
    });
    bounds.collect()
}

fn one_limit(sentence: &Sentence, found: &Match) -> Option<Meaning> {
    let has = |name| !sentence.group(found, name).is_empty();
    // "They add up to 10" gives a sum.
    if pattern!("(adds?|sums?|adding|summing) $")
        .is_match(&outline(&sentence.items[..found.whole.start]))
    {
        return None;
    }
    let is_upper = has("below") || has("most");
    let is_strict = (has("above") || has("below")) && !has("equal") && !has("or");
    let side = if is_upper == has("not") { Side::Lower } else { Side::Upper };
    let limit = sentence.group(found, "limit")[0].expr()?;
    Some(Meaning::Range(vec![Bound { side, limit, is_strict: is_strict != has("not") }]))
}

fn bounded(phrase: &Phrase, names: &[Variable]) -> Option<Vec<Fact>> {
    // In "n integers from 1 to m", n is not what is bounded.
    let is_count = phrase.says(pattern!(
        r"V ((positive|non-negative|even|odd|real|prime|different|distinct) )*(integers|numbers) "
    ));
    let is_of_something =
        regex!(r"^ (characters|letters|digits|times|lines|A) ").is_match(&phrase.after());
    if names.is_empty() || is_count || is_of_something {
        return None;
    }
    let mut facts = [within(names, &phrase.bounds()?), kinds(phrase, names)].concat();
    if let Some(extra) = phrase.group("extra").first() {
        let besides =
            |it: &Variable| Fact::OneOf { variable: it.clone(), values: vec![extra.text.clone()] };
        facts.extend(names.iter().map(besides));
    }
    Some(facts)
}

pub fn within(names: &[Variable], bounds: &[Bound]) -> Vec<Fact> {
    let pairs = names.iter().flat_map(|name| bounds.iter().map(move |bound| (name, bound)));
    pairs
        .map(|(name, bound)| Fact::Bound { variable: name.clone(), bound: bound.clone() })
        .collect()
}

/// What the adjectives of a match say. Another rule has read "distinct", if any could.
pub fn kinds(phrase: &Phrase, names: &[Variable]) -> Vec<Fact> {
    phrase.items().iter().filter_map(|word| kind(&word.text, names.to_vec())).flatten().collect()
}

fn of_kind(phrase: &Phrase, names: Vec<Variable>) -> Option<Vec<Fact>> {
    kind(&phrase.group("kind").first()?.text, names)
}

fn kind(word: &str, names: Vec<Variable>) -> Option<Vec<Fact>> {
    let least = match &*word.to_lowercase() {
        "positive" | "natural" => 1,
        "non-negative" => 0,
        "even" => return Some(filtered(names, &Filter::Even)),
        "odd" => return Some(filtered(names, &Filter::Odd)),
        "prime" => return Some(filtered(names, &Filter::Prime)),
        _ => return None,
    };
    let bound = Bound { side: Side::Lower, limit: least.into(), is_strict: false };
    Some(names.into_iter().map(|variable| Fact::Bound { variable, bound: bound.clone() }).collect())
}

fn filtered(names: Vec<Variable>, filter: &Filter) -> Vec<Fact> {
    names.into_iter().map(|variable| Fact::Filter { variable, filter: filter.clone() }).collect()
}

fn one_of(phrase: &Phrase) -> Option<Vec<Fact>> {
    let is_value =
        |it: &&Item| !matches!((&it.meaning, &*it.text), (Meaning::Word, "," | "or" | "and"));
    let items = || phrase.group("values").iter().filter(is_value);
    // "x is 0 or n" is no choice between two words.
    if items().any(|it| it.variable().is_some()) && items().any(|it| it.variable().is_none()) {
        let values: Vec<_> = items().map(Item::expr).collect::<Option<_>>()?;
        let any = |it: &Variable| {
            let is = |value: &Expr| Expr::compare(it.to_expr(), Operator::Equal, value.clone());
            joined(Operator::Or, values.iter().map(is)).map(Fact::Condition)
        };
        return phrase.subject().filter(|_| phrase.ends_clause())?.iter().map(any).collect();
    }
    let values: Vec<_> = items().map(|it| it.text.clone()).collect();
    let names = phrase.subject()?.into_iter();
    Some(names.map(|variable| Fact::OneOf { variable, values: values.clone() }).collect())
}

fn decimals(phrase: &Phrase) -> Option<Vec<Fact>> {
    let most = phrase.bounds()?.into_iter().find(|bound| bound.side == Side::Upper)?;
    let Expr::Number { digits, decimals: 0 } = most.inclusive() else { return None };
    let count = digits.try_into().ok()?;
    let names = each_or_unnamed(phrase.topic.strings.clone()).into_iter();
    Some(names.map(|variable| Fact::Decimals { variable, count }).collect())
}
