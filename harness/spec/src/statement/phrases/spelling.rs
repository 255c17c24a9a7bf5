//! What a string or a grid must hold: counts of characters, characters in given places, and forms
//! such as a palindrome.

use super::strings::{sizes, strings, with_alphabet};
use super::{Phrase, Rule, quantity, variables};
use crate::statement::facts::{Bound, Fact, Position, Side, Spelling, Variable};
use crate::statement::numerals::ordinal;
use crate::statement::sentence::{Item, Meaning};

pub const RULES: &[Rule] = &[
    (
        r"((the )?(grid|map|field) )?(contains?|containing|has|have|there (is|are|exists?|will be)) (?<counts>((, |and |, and )?
        ({COUNT}|{NUMERAL} )
        ((characters?|letters?|symbols?|digits?|numbers?|cells?|occurrences? of) (equal to |with )?)?L_
        (characters? |letters? |symbols? |cells? )?)+)
        ((in|on) (the |each )?(string |grid |field |board |table |map |input )?(?<names>{VARIABLES})?)?",
        |phrase| counts(phrase, phrase.group("counts")),
    ),
    (
        r"there (is|exists) (?<amount>R |(at least|exactly) one )(pair |cell )?(\( V , V \) |V )(\( I \) )?
        such that (?<cell>V )(=|is) (?<mark>L )",
        |phrase| {
            let spelling = count(&phrase.group("mark")[0], quantity(phrase.group("amount"))?)?;
            let name = phrase.group("cell")[0].variable()?.name.clone();
            let variable = Some(Variable { name, indices: Vec::new() });
            // "For every j, there is an i" speaks of each column.
            (!phrase.before().contains(" for "))
                .then(|| vec![Fact::Spelling { variable, spelling }])
        },
    ),
    (
        r"(the )?number of (characters |letters |symbols )?(?<mark>L )(V |characters |cells )?
        (in (the )?(string |grid )?(?<names>{VARIABLES})?)?({BE})?(exactly )?(?<amount>[RNVE] )",
        |phrase| Some(spelled(phrase, count(&phrase.group("mark")[0], phrase.bounds()?)?)),
    ),
    (
        r"(each of )?(the )?(characters? |letters? )?(?<marks>L ((,|and|, and) L )*)(each )?
        (occurs?|appears?) (in (?<names>V ))?(?<amount>{TIMES}|R )(in V )?",
        |phrase| occurring(phrase, &quantity(phrase.group("amount"))?),
    ),
    (r"(?<names>V )contains (?<marks>L ((,|and|, and) L )*)(?<amount>{TIMES})", |phrase| {
        occurring(phrase, &quantity(phrase.group("amount"))?).filter(|_| is_asserted(phrase))
    }),
    (
        r"(?<amount>{COUNT})(of the )?(characters?|letters?|cells?|squares?) ((of|in)_
        (the )?(string |grid )?(?<names>V )?)?(is|are|contains?) (?<mark>L )(\. |$)",
        |phrase| {
            Some(spelled(
                phrase,
                count(&phrase.group("mark")[0], quantity(phrase.group("amount"))?)?,
            ))
        },
    ),
    (
        r"((?<names>{VARIABLES})|the (given |input )?(string|word|grid) )(contains? |has both |(?<not>do(es)? not contain ))(both )?
        (the )?(characters? |letters? )?(?<marks>L ((,|and|, and) L )*)(at least once (each )?)?(\. |$)",
        |phrase| {
            let is_absent = !phrase.group("not").is_empty();
            let bound = if is_absent { at(Side::Upper, 0) } else { at(Side::Lower, 1) };
            phrase.subject().filter(|_| is_asserted(phrase))?;
            occurring(phrase, &[bound])
        },
    ),
    (
        r"(the )?(characters?|letters?|digits?) (?<marks>L ((,|and|, and) L )*)do(es)? not (appear|occur)_
        in (the )?(string |input )?(?<names>{VARIABLES})?",
        |phrase| occurring(phrase, &[at(Side::Upper, 0)]),
    ),
    (r"(contains?|has|have) at least two (different|distinct) (characters|letters) ", |phrase| {
        is_asserted(phrase).then(|| spelled(phrase, Spelling::Mixed))
    }),
    (r"an (even|odd) number of (characters |letters |occurrences of )?(?<mark>L )", |phrase| {
        let character = phrase.group("mark")[0].text.parse().ok()?;
        Some(spelled(phrase, Spelling::Parity { character, is_odd: phrase.says(pattern!("odd ")) }))
    }),
    (
        r"(the same|an equal|equal) (?<some>non-zero |positive )?numbers? of (characters |letters )?
        L (V )?and L (V )?|the numbers? of L (V )?and L (V )?(in (?<names>V ))?are (equal|the same) ",
        |phrase| {
            let [first, second] = literals(phrase.items()).collect::<Vec<_>>()[..] else {
                return None;
            };
            let equal = Spelling::EqualCounts(first.text.parse().ok()?, second.text.parse().ok()?);
            let mut facts = spelled(phrase, equal);
            if !phrase.group("some").is_empty() {
                facts.extend(spelled(phrase, count(first, vec![at(Side::Lower, 1)])?));
            }
            Some(facts)
        },
    ),
    (
        r"(without|no|(does |do )?not (contain|have)) (any )?(extra |unnecessary )?
        (a )?leading zero(e?s)?_
        |(the )?(first|leading) (\( [a-z]+ \) )?digit (of (the )?(number )?(V )?)?is not (a )?(zero|N) ",
        |phrase| {
            let is_zero = phrase
                .items()
                .iter()
                .filter(|it| it.variable().is_none())
                .filter_map(Item::expr)
                .all(|it| it == 0.into());
            is_zero
                .then(|| vec![Fact::Spelling { variable: None, spelling: Spelling::NoLeadingZero }])
        },
    ),
    (
        r"the (?<places>(first|second|third|last|\d+-?[a-z][a-z]) (and (the )?(first|second|third|last|\d+-?[a-z][a-z]) )?)
        (characters?|letters?|symbols?|digit) ((of|in) (the |each )?{WORD}??(?<names>{VARIABLES})?)?
        ({BE}|equals? |(?<not>(is|are) not |does not equal ))(equal )?(to )?(an? )?
        (character |letter )?(?<sets>[LAN] (and [LAN] )?)((, )?respectively )?(?<more>or |, [LN] )?",
        places,
    ),
    (
        r"(?<not>(does |do )?not |no [a-z]+ )?(?<places>(starts?|begins?|ends?) )(with|from)_
        (an? |the )?(character |letter |digit )?(?<sets>L )(\. |$|and )",
        places,
    ),
    (r"(?<names>{VARIABLES}(= V )*)(= |{BE})(?<mark>L )(\. |$)", cells),
    (
        r"(no two|no|(does |do )?not (contain|have) (any )?(two )?) ?(equal |identical )?
        (adjacent|neighbou?ring|consecutive) (equal |identical )?(characters|letters|symbols)_
        ((of|in) (the )?(string )?(?<names>{VARIABLES})?)?(are (equal|the same|identical) )?
        |(any |every )?(two )?(adjacent|neighbou?ring|consecutive) (characters|letters|symbols)_
        ((of|in) (the )?(string )?(V )?)?are (different|distinct) ",
        |phrase| {
            let compares = phrase.says(pattern!("(equal|identical|same|different|distinct) "));
            compares.then(|| spelled(phrase, Spelling::LongestRun(1)))
        },
    ),
    (
        r"(in (?<names>{VARIABLES}), )?(the same (character|letter) (never|does not)|no (character|letter))_
        (occurs?|appears?) three (or more )?times in a row_
        |no three (consecutive|adjacent) (characters|letters) ((of|in) V )?are (equal|the same) ",
        |phrase| Some(spelled(phrase, Spelling::LongestRun(2))),
    ),
    (
        r"({BE}|forms? |forming |contains |given )(an? |the )?(non-empty )?(correct|regular|balanced|valid)_
        ((bracket|parenthes[ie]s) (sequence|string)s?|(sequence|string) of (brackets|parentheses)) ",
        |phrase| is_asserted(phrase).then(|| spelled(phrase, Spelling::Balanced)),
    ),
    (r"{BE}(a palindrome|palindromes|palindromic) ", |phrase| {
        is_asserted(phrase).then(|| spelled(phrase, Spelling::Palindrome))
    }),
    (
        r"(?<names>{VARIABLES}){BE}(a string that is )?an? (permutation|rearrangement|anagram) of_
        (the )?(string |word |letters (of )?)?(?<marks>L ((,|and|, and) L )*)",
        anagram,
    ),
    (
        r"((the )?lengths of (all |both )?(the )?((?<names>{VARIABLES})|{TEXT})are (equal|the same)
        |(have|has|are of|of) (the )?(same|equal) lengths?) (?<more>[RNVE] |as |of |to )?",
        |phrase| {
            let is_text = phrase.sentence_says(pattern!("(strings?|words?|lines|A) |V and V "));
            let variable = variables(phrase.group("names")).pop();
            (is_text && phrase.group("more").is_empty())
                .then(|| vec![Fact::Spelling { variable, spelling: Spelling::EqualLengths }])
        },
    ),
];

fn spelled(phrase: &Phrase, spelling: Spelling) -> Vec<Fact> {
    let strings = strings(phrase);
    let spellings = vec![spelling; strings.len()];
    let fact = |(variable, spelling)| Fact::Spelling { variable, spelling };
    strings.into_iter().zip(spellings).map(fact).collect()
}

/// Whether it is said of the input, and not of what the task makes or asks about.
fn is_asserted(phrase: &Phrase) -> bool {
    !pattern!("(if|whether|such|so|that is|which|number of|no|not|one of) ")
        .is_match(&phrase.before())
}

fn literals(items: &[Item]) -> impl Iterator<Item = &Item> {
    items.iter().filter(|item| matches!(item.meaning, Meaning::Literal))
}

fn at(side: Side, limit: i64) -> Bound {
    Bound { side, limit: limit.into(), is_strict: false }
}

fn count(mark: &Item, bounds: Vec<Bound>) -> Option<Spelling> {
    Some(Spelling::Count { character: mark.text.parse().ok()?, bounds })
}

/// Each character of the group `marks` occurs so often.
fn occurring(phrase: &Phrase, bounds: &[Bound]) -> Option<Vec<Fact>> {
    let counts = literals(phrase.group("marks")).map(|mark| count(mark, bounds.into()));
    let counts: Vec<_> = counts.collect::<Option<_>>()?;
    Some(counts.into_iter().flat_map(|count| spelled(phrase, count)).collect())
}

/// "At least one `a` and two `b`".
fn counts(phrase: &Phrase, items: &[Item]) -> Option<Vec<Fact>> {
    let goes_on = regex!(r"^ (or|(, |and )+L) ").is_match(&phrase.after());
    let (mut facts, mut previous) = (Vec::new(), None::<Vec<Bound>>);
    for part in items.split_inclusive(|item| matches!(item.meaning, Meaning::Literal)) {
        let Some(mark) = literals(part).next() else { continue };
        let mut bounds = quantity(part)?;
        // In "at least one `a` and one `b`", the second is a lower bound too.
        if let Some([only]) = previous.as_deref()
            && !part.iter().any(|item| item.text == "exactly")
            && bounds.len() > 1
        {
            bounds.retain(|bound| bound.side == only.side);
        }
        facts.extend(spelled(phrase, count(mark, bounds.clone())?));
        previous = Some(bounds);
    }
    // A bare "contains one `a`" may describe just one kind of line.
    let is_counted = phrase.says(pattern!("(R|at least|at most|exactly) |L .*L .*L "));
    (is_counted && !goes_on && is_asserted(phrase)).then_some(facts)
}

/// "The first and last characters are `R` and `L`", or "does not start with `0`".
fn places(phrase: &Phrase) -> Option<Vec<Fact>> {
    let position = |item: &Item| match &*item.text {
        "last" | "end" | "ends" => Some(Position::Last),
        "start" | "starts" | "begin" | "begins" => Some(Position::Indices(vec!["1".into()])),
        word => ordinal(word).map(|number| Position::Indices(vec![number.to_string()])),
    };
    let set = |item: &Item| match &item.meaning {
        Meaning::Alphabet(characters) => Some(Some(characters.clone())),
        Meaning::Word => None,
        _ => Some((item.text.len() == 1).then(|| item.text.clone())),
    };
    let sets: Vec<_> = phrase.group("sets").iter().filter_map(set).collect::<Option<_>>()?;
    // "The first character is `+`, followed by" describes a line, as does "the line starts with".
    let is_format = phrase
        .sentence_says(pattern!("(followed|then|lines?|query|queries|operation) "))
        && !phrase.before().ends_with(" guaranteed that ");
    if is_format || !phrase.group("more").is_empty() || !is_asserted(phrase) {
        return None;
    }
    let is_allowed = phrase.group("not").is_empty();
    let positions = phrase.group("places").iter().filter_map(position);
    let facts = positions.zip(sets.into_iter().cycle()).flat_map(|(position, characters)| {
        spelled(phrase, Spelling::At { position, characters, is_allowed })
    });
    Some(facts.collect())
}

/// "`S_{1,1}` and `S_{x,y}` are `.`".
fn cells(phrase: &Phrase) -> Option<Vec<Fact>> {
    let character = phrase.group("mark")[0].text.parse::<char>().ok()?;
    let cell = |Variable { name, indices }| {
        let written = indices.join(",");
        // The comma may be left out, as in `S_{11}`.
        let index = if indices.len() > 1 { regex!("[^,]+") } else { regex!(r"[A-Za-z](_\w)?|\d") };
        let indices: Vec<String> = index.find_iter(&written).map(|it| it.as_str().into()).collect();
        let is_fixed = match &indices[..] {
            [only] => only == "1" || only.eq_ignore_ascii_case("n"),
            [_, _] => indices.iter().all(|it| it != "i" && it != "j"),
            _ => false,
        };
        let (position, characters) = (Position::Indices(indices), character.into());
        is_fixed.then(|| Fact::Spelling {
            variable: Some(Variable { name, indices: Vec::new() }),
            spelling: Spelling::At { position, characters, is_allowed: true },
        })
    };
    phrase.subject().filter(|_| is_asserted(phrase))?.into_iter().map(cell).collect()
}

fn anagram(phrase: &Phrase) -> Option<Vec<Fact>> {
    let names = phrase.subject()?;
    let values: Vec<_> = literals(phrase.group("marks")).map(|it| it.text.clone()).collect();
    if names.len() > 1 && names.len() == values.len() {
        let one_of = |variable| Fact::OneOf { variable, values: values.clone() };
        return Some(
            names.iter().cloned().map(one_of).chain([Fact::Distinct(names.clone())]).collect(),
        );
    }
    let mut letters: Vec<_> = values.concat().chars().collect();
    letters.sort_unstable();
    let exactly = |count: usize| [Side::Lower, Side::Upper].map(|side| at(side, count as i64));
    let runs = letters.chunk_by(|a, b| a == b);
    let mut facts = with_alphabet(phrase, &runs.clone().map(|run| run[0]).collect::<String>());
    facts.extend(sizes(phrase, &exactly(letters.len())));
    facts.extend(runs.flat_map(|run| {
        spelled(phrase, Spelling::Count { character: run[0], bounds: exactly(run.len()).into() })
    }));
    letters.iter().all(char::is_ascii_alphanumeric).then_some(facts)
}
