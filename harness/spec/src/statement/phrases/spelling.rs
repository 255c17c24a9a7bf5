//! What a string or a grid must hold: counts of characters, characters in given places, and forms
//! such as a palindrome.

use super::strings::{sizes, strings, with_alphabet};
use super::{Phrase, Rule, variables};
use crate::statement::facts::{Bound, Fact, Position, Side, Spelling, Variable};
use crate::statement::sentence::{Item, Meaning};

pub const RULES: &[Rule] = &[
    (
        r"((the )?(grid|map|field) )?(contains?|containing|has|have|there (is|are|exists?|will be)) (?<counts>((, |and |, and )?
        (R |(at least|at most|exactly) (one|two|three|N|V) |(one|two|three) )
        (characters? |letters? |symbols? |digits? |cells? |occurrences? of )?L_
        (characters? |letters? |symbols? |cells? )?)+)
        (in (the )?(string |grid )?(?<names>{VARIABLES})?)?",
        |phrase| counts(phrase, phrase.group("counts")),
    ),
    (
        r"there (is|exists) (?<amount>R |(at least|exactly) one )(pair |cell )?(\( V , V \) |V )(\( I \) )?
        such that (?<cell>V )(=|is) (?<mark>L )",
        |phrase| {
            let spelling = count(&phrase.group("mark")[0], amount(phrase.group("amount"))?)?;
            let name = phrase.group("cell")[0].variable()?.name.clone();
            let variable = Some(Variable { name, indices: Vec::new() });
            // "For every j, there is an i" speaks of each column.
            (!phrase.before().contains(" for "))
                .then(|| vec![Fact::Spelling { variable, spelling }])
        },
    ),
    (
        r"(the )?number of (characters |letters |symbols )?(?<mark>L )(characters |cells )?
        (in (the )?(string |grid )?(?<names>{VARIABLES})?)?({BE})?(exactly )?(?<amount>[RNV] )",
        |phrase| Some(spelled(phrase, count(&phrase.group("mark")[0], phrase.bounds()?)?)),
    ),
    (
        r"(each of )?(the )?(characters? |letters? )?(?<marks>L ((,|and|, and) L )*)(each )?
        (occurs?|appears?) (?<amount>at (least|most) (once|twice) |R (times )?)",
        |phrase| {
            let bounds = amount(phrase.group("amount"))?;
            let counts = literals(phrase.group("marks")).map(|mark| count(mark, bounds.clone()));
            let counts: Vec<_> = counts.collect::<Option<_>>()?;
            Some(counts.into_iter().flat_map(|count| spelled(phrase, count)).collect())
        },
    ),
    (
        r"(?<amount>R |(at least|at most|exactly) (one|two) )(of the )?(characters?|letters?) (of|in)_
        (the string )?(?<names>V )(is|are) (?<mark>L )(\. |$)",
        |phrase| {
            Some(spelled(phrase, count(&phrase.group("mark")[0], amount(phrase.group("amount"))?)?))
        },
    ),
    (
        r"(?<names>{VARIABLES})(contains? |(?<not>(does not|do not|doesn't) contain ))(both )?
        (the )?(characters? |letters? )?(?<marks>L ((,|and|, and) L )*)(at least once (each )?)?(\. |$)",
        |phrase| {
            let is_absent = !phrase.group("not").is_empty();
            let bound = if is_absent { at(Side::Upper, 0) } else { at(Side::Lower, 1) };
            let counts =
                literals(phrase.group("marks")).map(|mark| count(mark, vec![bound.clone()]));
            let counts: Vec<_> = counts.collect::<Option<_>>()?;
            phrase.subject().filter(|_| is_asserted(phrase))?;
            Some(counts.into_iter().flat_map(|count| spelled(phrase, count)).collect())
        },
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
        (?<first>L )(V )?and (?<second>L )(V )?",
        |phrase| {
            let [first, second] = ["first", "second"].map(|name| &phrase.group(name)[0]);
            let equal = Spelling::EqualCounts(first.text.parse().ok()?, second.text.parse().ok()?);
            let mut facts = spelled(phrase, equal);
            if !phrase.group("some").is_empty() {
                facts.extend(spelled(phrase, count(first, vec![at(Side::Lower, 1)])?));
            }
            Some(facts)
        },
    ),
    (
        r"(without|no|((does |do )?not|doesn't|don't|won't) (contain|have)) (any )?(extra |unnecessary )?
        (a )?leading zero(e?s)?_
        |(the )?(first|leading) (\( [a-z]+ \) )?digit (of (the )?(number )?(V )?)?is not (a )?zero ",
        |_| Some(vec![Fact::Spelling { variable: None, spelling: Spelling::NoLeadingZero }]),
    ),
    (
        r"the (?<places>(first|second|third|last|\d+-?[a-z][a-z]) (and (the )?(first|second|third|last|\d+-?[a-z][a-z]) )?)
        (characters?|letters?|symbols?|digit) ((of|in) (the |each )?(string )?(?<names>{VARIABLES})?)?
        ({BE}|equals? |(?<not>(is|are) not |(doesn't|does not) equal ))(equal )?(to )?(an? )?
        (character |letter )?(?<sets>[LAN] (and [LAN] )?)((, )?respectively )?(?<more>or |, [LN] )?",
        places,
    ),
    (
        r"(?<not>((does |do )?not|doesn't|don't|never) |no [a-z]+ )?(?<places>(starts?|begins?|ends?) )(with|from)_
        (an? |the )?(character |letter |digit )?(?<sets>L )(\. |$|and )",
        places,
    ),
    (r"(?<names>{VARIABLES}(= V )*)(= |{BE})(?<mark>L )(\. |$)", cells),
    (
        r"(no two|no|((does |do )?not|doesn't) (contain|have) (any )?(two )?) ?(equal |identical )?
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
        r"(each|every) (letter|character) (appears|occurs) ((at most|no more than) once|R)_
        (in (each |the )?(string |word )?(?<names>{VARIABLES})?)?",
        |phrase| {
            let limits = phrase.items().iter().filter_map(|item| match &item.meaning {
                Meaning::Range(bounds) => Some(bounds),
                _ => None,
            });
            let is_once = limits.flatten().all(|bound| *bound == at(Side::Upper, 1));
            is_once.then(|| spelled(phrase, Spelling::NoRepeats))
        },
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
        r"(the lengths of (?<names>{VARIABLES})are (equal|the same)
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

/// The bounds that these words start with: "at least two", "exactly k", or a range.
fn amount(items: &[Item]) -> Option<Vec<Bound>> {
    let mut sides = vec![Side::Lower, Side::Upper];
    for item in items {
        let limit = match (&item.meaning, &*item.text.to_lowercase()) {
            (Meaning::Range(bounds), _) => return Some(bounds.clone()),
            (_, "least" | "most") => {
                sides = vec![if item.text == "least" { Side::Lower } else { Side::Upper }];
                continue;
            }
            (_, "one" | "once") => 1.into(),
            (_, "two" | "twice") => 2.into(),
            (_, "three") => 3.into(),
            _ if let Some(limit) = item.expr() => limit,
            _ => continue,
        };
        let bound = |side| Bound { side, limit: limit.clone(), is_strict: false };
        return Some(sides.into_iter().map(bound).collect());
    }
    None
}

fn count(mark: &Item, bounds: Vec<Bound>) -> Option<Spelling> {
    Some(Spelling::Count { character: mark.text.parse().ok()?, bounds })
}

/// "At least one `a` and two `b`".
fn counts(phrase: &Phrase, items: &[Item]) -> Option<Vec<Fact>> {
    let goes_on = regex!(r"^ (or|(, |and )+L) ").is_match(&phrase.after());
    let (mut facts, mut previous) = (Vec::new(), None::<Vec<Bound>>);
    for part in items.split_inclusive(|item| matches!(item.meaning, Meaning::Literal)) {
        let Some(mark) = literals(part).next() else { continue };
        let mut bounds = amount(part)?;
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
    let is_counted = phrase.says(pattern!("(R|at least|at most|exactly) "));
    (is_counted && !goes_on && is_asserted(phrase)).then_some(facts)
}

fn ordinal(word: &str) -> Option<usize> {
    let named = ["first", "second", "third", "fourth", "fifth"].iter().position(|it| *it == word);
    let written = || word.trim_end_matches(|it: char| !it.is_ascii_digit()).parse().ok();
    named.map(|index| index + 1).or_else(written)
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
    let is_format =
        phrase.sentence_says(pattern!("(followed|then|lines?|query|queries|operation) "));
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
