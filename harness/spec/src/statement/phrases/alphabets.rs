//! Makes one item of the words that give a set of characters.

use crate::statement::facts::{Bound, Side};
use crate::statement::numerals::cardinal;
use crate::statement::sentence::{Item, Match, Meaning, Sentence, outline};
use crate::syntax::Expr;

/// Makes one item of words such as "lowercase English letters and digits".
pub fn merge_alphabets(sentence: &mut Sentence) {
    let class = pattern!(
        r"((lowercase|small|uppercase|capital|large|big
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
    sentence.merge(pattern!("digit "), |sentence, found| {
        let is_counted = outline(&sentence.items[..found.whole.start]).ends_with(" one ");
        let is_last =
            regex!(r"^ ($|[.,] |and )").is_match(&outline(&sentence.items[found.whole.end..]));
        (is_counted && is_last).then(|| Meaning::Alphabet("0-9".into()))
    });
    let listed = pattern!(
        r"(?<lead>characters (other than|than|except|besides) |(consists?|consisting|composed|made)_
        (only )?(of )?(only )?|(contains?|containing) only |only contains? |
        (characters?|letters?|cells?) ((of|in) (the |both |this )?{WORD}??(V )?)?
        ({BE}|can be |could be )(either |one of )?)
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
        (?<list>([LN] (\( [^CR()]*\) )?(, |and |or |, and |, or |and / or )(an? )?)+[LN] )"
    );
    for pattern in [listed, counted] {
        for found in sentence.matches(pattern).into_iter().rev() {
            let Some(characters) = characters(sentence.group(&found, "list")) else { continue };
            // "The first and last characters are `R` and `L`" gives one for each.
            let lead = outline(&sentence.items[..found.whole.start]);
            if pattern!(r"(first|second|third|last|\d+-?[a-z][a-z]) $").is_match(&lead) {
                continue;
            }
            // The sentence counts them.
            let after = outline(&sentence.items[found.whole.end..]);
            if regex!("^ (each )?(occurs?|appears?|do not) ").is_match(&after)
                && !lead.ends_with(" no ")
            {
                continue;
            }
            let start = found.whole.start + sentence.group(&found, "lead").len();
            sentence.items.splice(start..found.whole.end, [alphabet_item(characters)]);
        }
    }
}

/// Makes numbers and ranges of the counts in "four letters" and "1 to 9 characters".
fn merge_counts(sentence: &mut Sentence) {
    let spelled = pattern!(
        "(of|contains?) (exactly )?(?<count>[a-z]+ )(characters|letters|A) (?<rest>L |: )?"
    );
    for found in sentence.matches(spelled) {
        let is_list = !sentence.group(&found, "rest").is_empty();
        let count = &mut sentence.items[found.whole.end - 2];
        if let Some(number @ 2..) = cardinal(&count.text)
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
