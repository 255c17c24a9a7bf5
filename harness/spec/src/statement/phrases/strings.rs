//! Alphabets, lengths, and characters that occur once.

use super::{Phrase, Rule, each_or_unnamed, quantity, variables};
use crate::statement::facts::{Bound, Fact, Side, Spelling, Variable};
use crate::statement::numerals::cardinal;
use crate::statement::sentence::{Item, Meaning};
use crate::syntax::{Expr, Function, Operator};

pub const RULES: &[Rule] = &[
    (
        r"(the )?(maximum )?lengths? of ((each|every|any|all|both|of|the|these|this|two|given|input) )*
        ({TEXT}?(?<names>{VARIABLES}(and (the )?(maximum )?length of {TEXT}?V )?)|(?<noun>{WORD}))
        ({BE}((?<equal>equal |the same )|positive )and )?({BE})?
        (equals? (to )?)?(exactly )?(?<amount>[RNVE] )(characters |letters |symbols )?",
        length,
    ),
    (
        r"(its|their|whose|the) lengths? ({BE}|(can )?ranges? )?(exactly )?(?<amount>[RN] )(characters |letters |symbols )?",
        length,
    ),
    (
        r"(?<names>{VARIABLES})(each |both )?(has|have) (a )?lengths? (of )?(exactly )?(?<amount>[RNVE] )",
        |phrase| phrase.subject().and_then(|_| length(phrase)),
    ),
    (
        r"(the )?number of (characters|letters|symbols) in (the |each )?
        ((strings? |words? )?(?<names>{VARIABLES})|([a-z]+ )?(string|word|line|message|text) )({BE})?
        (?<amount>R )",
        |phrase| Some(sizes(phrase, &phrase.bounds()?)),
    ),
    (
        r"(of|with|has|have|having) (a |the )?(same |equal )?lengths? (of )?(exactly )?
        (?<amount>[RNVE] )",
        length,
    ),
    (r"length - (?<amount>[NVE] )", length),
    (
        r"length (?<negated>N )strings? |(?<amount>[NV] )- (character|letter) (strings?|words?) ",
        |phrase| {
            // The hyphen of "length-4" was taken for a sign.
            let bounds = match phrase.group("negated").first().and_then(Item::expr) {
                Some(Expr::Negated(length)) => Bound::exactly(&length.node).into(),
                _ => phrase.bounds()?,
            };
            Some(sizes(phrase, &bounds))
        },
    ),
    (
        r"(the )?length of (the )?(string )?(?<names>{VARIABLES}){BE}(an )?(even|odd) (number |integer )?(R )?
        |(has|have|of) (an )?(even|odd) lengths? (R )?",
        |phrase| {
            let remainder = i64::from(phrase.says(pattern!("odd ")));
            let parity = |string: Option<Variable>| {
                let length = Expr::call(Function::Abs, [string?.to_expr()]);
                let parity = Expr::binary(Operator::Remainder, length, 2);
                Some(Fact::condition(parity, Operator::Equal, remainder.into()))
            };
            // The size of an array is not its absolute value.
            let is_array =
                phrase.sentence_says(pattern!("(arrays?|sequences?|segments?|cycles?) "));
            let parities: Vec<_> =
                strings(phrase).into_iter().map(parity).collect::<Option<_>>()?;
            (!is_array).then(|| {
                [
                    parities,
                    sizes(
                        phrase,
                        &quantity(&phrase.items()[phrase.items().len() - 1..]).unwrap_or_default(),
                    ),
                ]
                .concat()
            })
        },
    ),
    (
        r"(positive )?(?<count>[a-z]+-digit |[NV] - digit )(positive )?(integers?|numbers?) (?<names>V )?",
        digit_count,
    ),
    (
        r"(can|may) (contain|have|start with) leading zero(e?s)? |leading zero(e?s)? are allowed ",
        |_| Some(Vec::new()),
    ),
    (r"(?<amount>[RN] )characters long ", length),
    (
        r"(((consists?|consisting) )?of|contains?|containing|has|have|with) (exactly )?(?<amount>[RNVE] )
        (characters|letters|symbols|A) (, inclusive )?",
        counted,
    ),
    (
        r"non-empty (binary )?(strings?|words?|lines?) |(strings?|words?|lines?|V) {BE}non-empty ",
        |phrase| {
            // A length says more.
            if phrase.after().starts_with(" of length ") {
                return Some(Vec::new());
            }
            Some(sizes(phrase, &[Bound { side: Side::Lower, limit: 1.into(), is_strict: false }]))
        },
    ),
    (
        r"(will |can )?(only )?((consists?|consisting|composed|made up|made|comprised)_
        (only |solely |entirely )?(of )?(only )?
        |(contains?|containing|(strings?|words?) (?<names>{VARIABLES})?(\( C \) )?of|sequence of|with)_
        (only |exactly )?)([RNVE] )?(the )?A (only )?",
        alphabet,
    ),
    (
        r"(each|every|all) (of )?(the |these )?(characters?|letters?|cells?|symbols?)_
        ((of|in) (the |both |this )?{WORD}??(?<names>{VARIABLES})?)?({BE}|can be |could be )
        (either |one of )?(an? )?A ",
        alphabet,
    ),
    (r"an? A (?<names>V )", alphabet),
    (
        r"{ALL}(?<names>{VARIABLES})(\( I \) )?{BE}(one of )?(an? |the )?A (, and so (is|are) (?<more>V ))?",
        |phrase| {
            let more = variables(phrase.group("more")).into_iter().map(Some);
            let mut facts = phrase.subject().and_then(|_| alphabet(phrase))?;
            let Fact::Alphabet { characters, .. } = facts.first()?.clone() else { return None };
            facts.extend(
                more.map(|variable| Fact::Alphabet { variable, characters: characters.clone() }),
            );
            Some(facts)
        },
    ),
    (
        r"(no|(does |do )?not contain( any)?) (other )?characters (other than|than|except|besides) A_
        ((occurs?|appears?) in (?<names>{VARIABLES}))?",
        alphabet,
    ),
    (
        r"(there is exactly one|there uniquely exists) (pair )?\( V , V \) such that V = (?<mark>L )",
        |phrase| Some(vec![Fact::Once(phrase.group("mark")[0].text.parse().ok()?)]),
    ),
    (r"(lowercase|uppercase) (english |latin )?(strings?|words?) ", |phrase| {
        let is_lower = phrase.says(pattern!("lowercase "));
        Some(with_alphabet(phrase, if is_lower { "a-z" } else { "A-Z" }))
    }),
    (r"binary (strings?|grid) ", |phrase| Some(with_alphabet(phrase, "01"))),
    (
        r"binary (number|integer) V_
        |V (, |is )?(written|given) in (the |its )?binary( notation| representation| form)? ",
        |phrase| {
            let variable = variables(phrase.items()).pop();
            Some(vec![Fact::Alphabet { variable, characters: "01".into() }])
        },
    ),
    (
        r"(there (is|are) |contains? |has )exactly one (character |letter |cell |square )?(with )?
        (?<marks>[LV] (and (exactly )?one (character |letter |cell |square )?(with )?[LV] )*)
        (in the (input|grid|string|map) )?
        |(each of )?(the )?(characters? |letters? )?(?<listed>L ((,|and|, and) L )*)(each )?
        (occurs?|appears?) exactly once ((in|on) the (grid|string|map|field|table|board|input) )?",
        |phrase| {
            let items = phrase.group("marks").iter().chain(phrase.group("listed"));
            // Without quotes, a character looks like a variable.
            let is_bare = phrase.says(pattern!("V "));
            if is_bare && (!phrase.ends_clause() || phrase.after().starts_with(" (")) {
                return None;
            }
            // That is a count for each row.
            if phrase.sentence_says(pattern!("(each|every) (line|row) ")) {
                return None;
            }
            let literals = items
                .filter(|it| matches!(it.meaning, Meaning::Literal | Meaning::Variable { .. }));
            literals.map(|it| Some(Fact::Once(it.text.parse().ok()?))).collect()
        },
    ),
];

/// The strings that a phrase speaks of.
pub fn strings(phrase: &Phrase) -> Vec<Option<Variable>> {
    let mut named = variables(phrase.group("names"));
    if named.is_empty() {
        // In "a string of n letters", n is not the string, whatever the last sentence was about.
        let inside = variables(phrase.items());
        named.extend(phrase.topic.strings.iter().filter(|it| !inside.contains(it)).cloned());
        // The topic is only the first of "the string s and then the string t".
        let is_plural = pattern!(
            "(both|all|the given|two) (of )?(the |these )?(given )?(strings|words) |each string |their lengths "
        );
        if named.len() <= 1
            && named.iter().all(|it| it.indices.is_empty())
            && phrase.sentence_says(is_plural)
        {
            let all = &phrase.topic.all_strings;
            let are_all_named =
                (2..=3).contains(&all.len()) && !phrase.sentence_says(pattern!("(all|each) "));
            named = if are_all_named { all.clone() } else { Vec::new() };
        }
    }
    each_or_unnamed(named)
}

pub fn sizes(phrase: &Phrase, bounds: &[Bound]) -> Vec<Fact> {
    let size = |it: &Option<Variable>, bound: &Bound| Fact::Size {
        variable: it.clone(),
        bound: bound.clone(),
    };
    strings(phrase).iter().flat_map(|it| bounds.iter().map(|bound| size(it, bound))).collect()
}

fn length(phrase: &Phrase) -> Option<Vec<Fact>> {
    let is_string = phrase.sentence_says(pattern!("({TEXT}|characters |A )"))
        && !pattern!(r"(arrays?|sequences?|permutations?|segments?|roads?|paths?) (V )?$")
            .is_match(&phrase.before());
    let is_named =
        !phrase.group("names").is_empty() || phrase.says(pattern!("(its|their|lines?) "));
    // "The length of the string s" names it, and says nothing of its length.
    if !phrase.says(pattern!("(is|are|be|equals?|R) "))
        && phrase.says(regex!("^ (the )?lengths? of "))
    {
        return None;
    }
    let mut facts = sizes(phrase, &phrase.bounds()?);
    if !phrase.group("equal").is_empty() {
        facts.push(Fact::Spelling { variable: None, spelling: Spelling::EqualLengths });
    }
    // Of any other thing, only a length in characters is that of a string.
    let is_other = !phrase.group("noun").is_empty()
        && !phrase.says(pattern!("({TEXT}|lines? |characters |letters )"));
    ((is_string || is_named) && !is_other).then_some(facts)
}

/// "An n-digit number".
fn digit_count(phrase: &Phrase) -> Option<Vec<Fact>> {
    let count = &phrase.group("count")[0];
    let word = count.text.trim_end_matches("-digit");
    let named = || (word.len() == 1).then(|| word.into());
    let count = count.expr().or(cardinal(word).map(Into::into)).or_else(named)?;
    let variable = variables(phrase.group("names")).pop();
    let size = |bound| Fact::Size { variable: variable.clone(), bound };
    let digits = Fact::Alphabet { variable: variable.clone(), characters: "0-9".into() };
    Some(Bound::exactly(&count).into_iter().map(size).chain([digits]).collect())
}

/// "Of n lowercase letters" gives both a length and an alphabet.
fn counted(phrase: &Phrase) -> Option<Vec<Fact>> {
    let mut facts = sizes(phrase, &phrase.bounds()?);
    facts.extend(alphabet(phrase).unwrap_or_default());
    Some(facts)
}

fn alphabet(phrase: &Phrase) -> Option<Vec<Fact>> {
    if regex!("^ (, )?(and |or )?(the )?(signs|symbols|punctuation) ").is_match(&phrase.after()) {
        return None;
    }
    phrase.items().iter().find_map(|item| match &item.meaning {
        Meaning::Alphabet(characters) => Some(with_alphabet(phrase, characters)),
        _ => None,
    })
}

pub fn with_alphabet(phrase: &Phrase, characters: &str) -> Vec<Fact> {
    let strings = strings(phrase).into_iter();
    strings.map(|variable| Fact::Alphabet { variable, characters: characters.into() }).collect()
}
