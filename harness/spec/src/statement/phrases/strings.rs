//! Alphabets, lengths, and characters that occur once.

use super::{Phrase, Rule, each_or_unnamed, variables};
use crate::statement::facts::{Bound, Fact, Side, Variable};
use crate::statement::sentence::{Item, Match, Meaning, Sentence, outline};

pub const RULES: &[Rule] = &[
    (
        r"(the )?lengths? of (each |every |all |both )?(of )?(the |these |this )?(given |input )?
        ((strings?|words?|lines?|names?) |(strings? |words? )?(?<names>{VARIABLES}))({BE})?
        (equals? (to )?)?(exactly )?(?<amount>[RNVE] )",
        length,
    ),
    (r"(its|their|whose|the) lengths? ({BE})?(exactly )?(?<amount>[RN] )", length),
    (
        r"(of|with|has|have|having) (a |the )?(same |equal )?lengths? (of )?(exactly )?
        (?<amount>[RNVE] )",
        length,
    ),
    (r"length - (?<amount>[NVE] )", length),
    (r"(?<amount>[RN] )characters long ", length),
    (
        r"(of|contains?|containing|has|have|with) (exactly )?(?<amount>[RNVE] )
        (characters|letters|symbols|A) ",
        counted,
    ),
    (r"(non-empty|nonempty) (binary )?(strings?|words?|lines?) ", |phrase| {
        Some(sizes(phrase, &[Bound { side: Side::Lower, limit: 1.into(), is_strict: false }]))
    }),
    (
        r"(consists?|consisting|composed|made up|comprised) (only |solely |entirely )?of (only )?
        ([RNVE] )?(the )?A (only )?
        |(contains?|containing|strings? of|sequence of|words? of|with) (only |exactly )?([RNVE] )?
        (the )?A (only )?",
        alphabet,
    ),
    (
        r"(each|every|all) (of )?(the )?(characters?|letters?|cells?|symbols?)_
        ((of|in) (the |both )?(strings? |grid |line )?(?<names>{VARIABLES})?)?({BE}|can be )
        (either )?(an? )?A ",
        alphabet,
    ),
    (r"{ALL}(?<names>{VARIABLES})(\( I \) )?{BE}(an? )?A ", |phrase| {
        phrase.subject().and_then(|_| alphabet(phrase))
    }),
    (
        r"(no|(not|doesn't|don't) contain any) (other )?characters (other than|except|besides) A ",
        alphabet,
    ),
    (
        r"(there is exactly one|there uniquely exists) (pair )?\( V , V \) such that V = (?<mark>L )",
        |phrase| Some(vec![Fact::Once(phrase.group("mark")[0].text.parse().ok()?)]),
    ),
    (r"binary (strings?|grid) ", |phrase| Some(with_alphabet(phrase, "01"))),
    (
        r"(there (is|are) |contains? |has )exactly one (character |letter |cell )?
        (?<marks>L (and (exactly )?one (character )?L )*)
        |(each of )?(the )?(characters? |letters? )?(?<listed>L ((,|and|, and) L )*)(each )?
        (occurs?|appears?) exactly once ",
        |phrase| {
            let items = phrase.group("marks").iter().chain(phrase.group("listed"));
            let literals = items.filter(|it| matches!(it.meaning, Meaning::Literal));
            literals.map(|it| Some(Fact::Once(it.text.parse().ok()?))).collect()
        },
    ),
];

/// Makes one item of words such as "lowercase English letters and digits".
pub fn merge_alphabets(sentence: &mut Sentence) {
    let class = pattern!(
        r"((lowercase|lower-case|lower case|small|uppercase|upper-case|upper case|capital|large|big
        |english|latin)_
        (and |or |and / or )?)+(alphabet )?(letters?|characters?|alphabets?)_
        ((of|from) (the )?(english|latin) alphabet )?(\( (from )?([LV] (-|to|through) [LV]|E) \) )?
        |(decimal )?digits (\( (N|L - L) \) )?|zero(e)?s and ones "
    );
    let span = pattern!(
        r"(((lowercase|uppercase|capital|small|english|latin) )*(letters?|characters)|digits?) (from|between)_
        (?<first>[LNV] )(to|through|and) (?<last>[LNV] )((, )?inclusive |\( inclusive \) )?"
    );
    sentence.merge(span, |sentence, found| {
        let [first, last] =
            ["first", "last"].map(|end| sentence.group(found, end)[0].text.parse::<char>());
        let span = format!("{}-{}", first.ok()?, last.ok()?);
        let is_span = regex!(r"^(\d-\d|[a-z]-[a-z]|[A-Z]-[A-Z])$").is_match(&span);
        is_span.then_some(Meaning::Alphabet(span))
    });
    sentence.merge(class, named_class);
    let listed = pattern!(
        r"(?<lead>characters (other than|except|besides) |(consists?|consisting|composed)_
        (only )?of (only )?|(contains?|containing) only |
        (characters?|letters?|cells?) ((of|in) (the |both )?(strings? |grid |line )?(V )?)?
        ({BE}|can be )(either )?)
        (the )?((characters?|letters?|symbols?) (: )?)?
        (?<list>([ALNV#.*?+-] (\( [^CR()]*\) )?(, |and |or |, and |, or |and / or )(the )?
        (characters? |letters? )?)+([ALNV#.*?+-]|spaces) )"
    );
    let counted = pattern!(
        r"(characters|letters|symbols|A) (, |: |\( )?((each (of which |one |of them )?(is )?)?
        (either )?)
        (?<list>(L (\( [^CR()]*\) )?(, |and |or |, and |, or ))+L )"
    );
    for pattern in [listed, counted] {
        for found in sentence.matches(pattern).into_iter().rev() {
            let Some(characters) = characters(sentence.group(&found, "list")) else { continue };
            let start = found.whole.start + sentence.group(&found, "lead").len();
            let item = Item {
                meaning: Meaning::Alphabet(characters),
                text: String::new(),
                is_read: false,
            };
            sentence.items.splice(start..found.whole.end, [item]);
        }
    }
}

fn named_class(sentence: &Sentence, found: &Match) -> Option<Meaning> {
    let words = outline(&sentence.items[found.whole.clone()]);
    let remark: String = sentence.items[found.whole.clone()].iter().map(|it| &*it.text).collect();
    let is_narrowed = remark.contains('(') && !regex!(r"(?i)a\S*z\)|0-9\)").is_match(&remark);
    let before = outline(&sentence.items[..found.whole.start]);
    let is_count = pattern!("(first ([NV] )?|(number|sum|amount) of (the )?)$").is_match(&before);
    let is_decimals = outline(&sentence.items[found.whole.end..]).starts_with(" after ");
    let characters = match (
        regex!("lower|small").is_match(&words),
        regex!("upper|capital|large|big").is_match(&words),
    ) {
        _ if is_narrowed || is_count || is_decimals => return None,
        (true, false) => "a-z",
        (false, true) => "A-Z",
        _ if words.contains("digits") => "0-9",
        _ if words.contains("ones") => "01",
        _ => "a-zA-Z",
    };
    Some(Meaning::Alphabet(characters.into()))
}

/// The set that a list gives, if each of its members is one character or a class of them.
fn characters(list: &[Item]) -> Option<String> {
    let (mut set, mut is_in_remark) = (String::new(), false);
    for item in list {
        match (&item.meaning, &*item.text) {
            (Meaning::Word, "(" | ")") => is_in_remark = item.text == "(",
            _ if is_in_remark => {}
            (Meaning::Alphabet(class), _) => set += class,
            (Meaning::Word, "spaces") => set.push(' '),
            (Meaning::Word, word) if word.len() > 1 || word == "," || word == "/" => {}
            // Between two letters, it would make a range.
            (_, "-") => set.insert(0, '-'),
            (_, text) => set.push(text.parse().ok()?),
        }
    }
    Some(set)
}

fn strings(phrase: &Phrase) -> Vec<Option<Variable>> {
    let named = variables(phrase.group("names"));
    each_or_unnamed(if named.is_empty() { phrase.topic.strings.clone() } else { named })
}

fn sizes(phrase: &Phrase, bounds: &[Bound]) -> Vec<Fact> {
    let size = |it: &Option<Variable>, bound: &Bound| Fact::Size {
        variable: it.clone(),
        bound: bound.clone(),
    };
    strings(phrase).iter().flat_map(|it| bounds.iter().map(|bound| size(it, bound))).collect()
}

fn length(phrase: &Phrase) -> Option<Vec<Fact>> {
    let is_string = phrase.sentence_says(pattern!("(strings?|words?|names?|characters|A) "))
        && !pattern!(r"(arrays?|sequences?|permutations?|segments?|roads?|paths?) (V )?$")
            .is_match(&phrase.before());
    let is_named = !phrase.group("names").is_empty() || phrase.says(pattern!("(its|lines?) "));
    // "The length of the string s" names it, and says nothing of its length.
    if !phrase.says(pattern!("(is|are|be|equals?|R) ")) && phrase.says(pattern!("the lengths? of "))
    {
        return None;
    }
    (is_string || is_named).then_some(sizes(phrase, &phrase.bounds()?))
}

/// "Of n lowercase letters" gives both a length and an alphabet.
fn counted(phrase: &Phrase) -> Option<Vec<Fact>> {
    let mut facts = sizes(phrase, &phrase.bounds()?);
    facts.extend(alphabet(phrase).unwrap_or_default());
    Some(facts)
}

fn alphabet(phrase: &Phrase) -> Option<Vec<Fact>> {
    phrase.items().iter().find_map(|item| match &item.meaning {
        Meaning::Alphabet(characters) => Some(with_alphabet(phrase, characters)),
        _ => None,
    })
}

fn with_alphabet(phrase: &Phrase, characters: &str) -> Vec<Fact> {
    let strings = strings(phrase).into_iter();
    strings.map(|variable| Fact::Alphabet { variable, characters: characters.into() }).collect()
}
