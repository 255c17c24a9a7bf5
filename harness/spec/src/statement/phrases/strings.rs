//! Alphabets, lengths, and characters that occur once.

use super::{Phrase, Rule, each_or_unnamed, variables};
use crate::statement::facts::{Bound, Fact, Side, Variable};
use crate::statement::sentence::{Item, Match, Meaning, Sentence, outline};
use crate::syntax::{Expr, Function, Operator};

pub const RULES: &[Rule] = &[
    (
        r"(the )?lengths? of (each |every |all |both )?(of )?(the |these |this )?(given |input )?
        ((strings?|words?|lines?|names?) |(strings? |words? )?(?<names>{VARIABLES}))({BE})?
        (equals? (to )?)?(exactly )?(?<amount>[RNVE] )",
        length,
    ),
    (r"(its|their|whose|the) lengths? ({BE}|(can )?ranges? )?(exactly )?(?<amount>[RN] )", length),
    (
        r"(?<names>{VARIABLES})(each |both )?(has|have) (a )?lengths? (of )?(?<amount>R )",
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
        r"(the )?length of (the )?(string )?(?<names>{VARIABLES}){BE}(even|odd)_
        |(has|have|of) (an )?(even|odd) lengths? ",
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
            strings(phrase).into_iter().map(parity).collect::<Option<_>>().filter(|_| !is_array)
        },
    ),
    (
        r"(positive )?(?<count>[a-z]-digit |[NV] - digit )(positive )?(integers?|numbers?) (?<names>V )?",
        digit_count,
    ),
    (
        r"(can|may) (contain|have|start with) leading zero(e?s)? |leading zero(e?s)? are allowed ",
        |_| Some(Vec::new()),
    ),
    (r"(?<amount>[RN] )characters long ", length),
    (
        r"(((consists?|consisting) )?of|contains?|containing|has|have|with) (exactly )?(?<amount>[RNVE] )
        (characters|letters|symbols|A) ",
        counted,
    ),
    (r"(non-empty|nonempty) (binary )?(strings?|words?|lines?) ", |phrase| {
        Some(sizes(phrase, &[Bound { side: Side::Lower, limit: 1.into(), is_strict: false }]))
    }),
    (
        r"(will |can )?(only )?((consists?|consisting|composed|made up|made|comprised)_
        (only |solely |entirely )?(of )?(only )?
        |(contains?|containing|(strings?|words?) (?<names>{VARIABLES})?(\( C \) )?of|sequence of|with)_
        (only |exactly )?)([RNVE] )?(the )?A (only )?",
        alphabet,
    ),
    (
        r"(each|every|all) (of )?(the )?(characters?|letters?|cells?|symbols?)_
        ((of|in) (the |both )?(strings? |grid |line )?(?<names>{VARIABLES})?)?({BE}|can be )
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
        r"(no|((does |do )?not|doesn't|don't) contain( any)?) (other )?characters (other than|than|except|besides) A_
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
        (occurs?|appears?) exactly once (in the (grid|string|map|field) )?",
        |phrase| {
            let items = phrase.group("marks").iter().chain(phrase.group("listed"));
            // Without quotes, a character looks like a variable.
            let is_bare = phrase.says(pattern!("V "));
            if is_bare && (!phrase.ends_clause() || phrase.after().starts_with(" (")) {
                return None;
            }
            let literals = items
                .filter(|it| matches!(it.meaning, Meaning::Literal | Meaning::Variable { .. }));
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
    let first = pattern!(
        r"first (?<count>N )((lowercase|uppercase|capital|small|english|latin) )*letters_
        (of the (english |latin )?alphabet )?"
    );
    sentence.merge(first, |sentence, found| {
        let count = sentence.group(found, "count")[0].text.parse().ok();
        let last = char::from(b'a' - 1 + count.filter(|count: &u8| (2..=26).contains(count))?);
        let words = outline(&sentence.items[found.whole.clone()]);
        let (span, is_upper) = (format!("a-{last}"), regex!("upper|capital").is_match(&words));
        let has_case = is_upper || regex!("lower|small").is_match(&words);
        has_case.then(|| Meaning::Alphabet(if is_upper { span.to_uppercase() } else { span }))
    });
    sentence.merge(class, named_class);
    sentence.merge(pattern!("question marks "), |_, found| {
        (found.whole.start > 0).then(|| Meaning::Alphabet("?".into()))
    });
    let listed = pattern!(
        r"(?<lead>characters (other than|than|except|besides) |(consists?|consisting|composed|made)_
        (only )?(of )?(only )?|(contains?|containing) only |only contains? |
        (characters?|letters?|cells?) ((of|in) (the |both )?(strings? |grid |line )?(V )?)?
        ({BE}|can be )(either |one of )?)
        (the |an? )?([a-zN]+ (kinds|types) of )?((characters?|letters?|symbols?) (: )?)?
        (?<list>([ALNV#.*?+-] (\( [^CR()]*\) )?(, |and |or |, and |, or |and / or )(the |an? )?
        (characters? |letters? )?)+([ALNV#.*?+-]|spaces) (\( ([a-z]+ ){1,3}\) )?)"
    );
    merge_counts(sentence);
    let run = pattern!(
        r"(?<lead>(character|letter) (of|in) (the )?(string )?(V )?is one of_
        |(consists?|consisting) (only )?of (only )?)(the )?((characters|letters) (in |from |of )?)?
        (?<run>L )(?<end>\. |$)"
    );
    for found in sentence.matches(run).into_iter().rev() {
        let start = found.whole.start + sentence.group(&found, "lead").len();
        let end = found.whole.end - sentence.group(&found, "end").len();
        let text = &sentence.group(&found, "run")[0].text;
        // With a dash or a repeated character, it may be a range or a word.
        let is_set = text.len() > 1
            && text.char_indices().all(|(at, it)| it != '-' && text.find(it) == Some(at));
        if is_set {
            sentence.items.splice(start..end, [alphabet_item(text.clone())]);
        }
    }
    let counted = pattern!(
        r"(characters|letters|symbols|A) (, |: |\( )?(((each|the [a-z]-th) (of which |one |of them |character )?
        (is |equals )?)?(either )?(an? )?)
        (?<list>(L (\( [^CR()]*\) )?(, |and |or |, and |, or |and / or )(an? )?)+L )"
    );
    for pattern in [listed, counted] {
        for found in sentence.matches(pattern).into_iter().rev() {
            let Some(characters) = characters(sentence.group(&found, "list")) else { continue };
            // "The first and last characters are `R` and `L`" gives one for each.
            let lead = outline(&sentence.items[..found.whole.start]);
            if pattern!(r"(first|second|third|last|\d+-?[a-z][a-z]) $").is_match(&lead) {
                continue;
            }
            let start = found.whole.start + sentence.group(&found, "lead").len();
            sentence.items.splice(start..found.whole.end, [alphabet_item(characters)]);
        }
    }
}

/// Makes numbers and ranges of the counts in "four letters" and "1 to 9 characters".
fn merge_counts(sentence: &mut Sentence) {
    const NUMBERS: [&str; 9] =
        ["two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
    let spelled = pattern!(
        "(of|contains?) (exactly )?(?<count>[a-z]+ )(characters|letters|A) (?<rest>L |: )?"
    );
    for found in sentence.matches(spelled) {
        let is_list = !sentence.group(&found, "rest").is_empty();
        let count = &mut sentence.items[found.whole.end - 2];
        if let Some((_, number)) = NUMBERS.iter().zip(2..).find(|it| *it.0 == count.text)
            && !is_list
        {
            count.meaning = Meaning::Expression(Expr::from(number));
        }
    }
    for found in sentence.matches(pattern!("of N to N (characters|letters|A) ")).into_iter().rev() {
        let range = found.whole.start + 1..found.whole.end - 1;
        let limits = sentence.items[range.clone()].iter().filter_map(Item::expr);
        let bound = |(limit, side)| Bound { side, limit, is_strict: false };
        let meaning = Meaning::Range(limits.zip([Side::Lower, Side::Upper]).map(bound).collect());
        sentence.items.splice(range, [Item { meaning, text: String::new(), is_read: false }]);
    }
}

fn alphabet_item(characters: String) -> Item {
    Item { meaning: Meaning::Alphabet(characters), text: String::new(), is_read: false }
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
            (Meaning::Word, word) if word.len() > 1 || [",", "/", "a"].contains(&word) => {}
            // Between two letters, it would make a range.
            (_, "-") => set.insert(0, '-'),
            (_, text) => set.push(text.parse().ok()?),
        }
    }
    Some(set)
}

/// The strings that a phrase speaks of.
pub fn strings(phrase: &Phrase) -> Vec<Option<Variable>> {
    let mut named = variables(phrase.group("names"));
    if named.is_empty() {
        // In "a string of n letters", n is not the string, whatever the last sentence was about.
        let inside = variables(phrase.items());
        named.extend(phrase.topic.strings.iter().filter(|it| !inside.contains(it)).cloned());
        // The topic is only the first of "the string s and then the string t".
        let is_plural =
            pattern!("(both|all) (of )?(the |these )?(given )?(strings|words) |each string ");
        if named.len() == 1 && named[0].indices.is_empty() && phrase.sentence_says(is_plural) {
            named.clear();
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

/// "An n-digit number".
fn digit_count(phrase: &Phrase) -> Option<Vec<Fact>> {
    let count = &phrase.group("count")[0];
    let count = count.expr().or_else(|| Some(count.text.get(..1)?.into()))?;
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
