//! Rewrites a sentence in the words that the rules know, so that no rule lists every synonym.

use std::borrow::Cow;
use std::sync::LazyLock;

use regex_lite::Regex;

/// Applied in order. Each keeps the meaning.
const REWRITES: &[(&str, &str)] = &[
    // Contractions, spellings and common slips.
    (r"\bwon't\b", "will not"),
    (r"\bcan(?:'t| not)\b", "cannot"),
    (r"(\w)n't\b", "$1 not"),
    (r"\b([Tt]here|[Ii]t)'s\b", "$1 is"),
    (r"\bat(least|most)\b", "at $1"),
    (r"\bdoes no\b", "does not"),
    (r"\b(more|less|greater|smaller|larger|longer) (?:then|that)\b", "$1 than"),
    (r"\bnon ?(empty|negative|zero|decreasing|increasing|degenerate)\b", "non-$1"),
    (r"\b(lower|upper)[- ]case\b", "${1}case"),
    (r"\b(lower|upper)-? (and|or) (lower|upper)case\b", "${1}case $2 ${3}case"),
    (r"\bstrict (in|de)creasing\b", "strictly ${1}creasing"),
    (r" [—-] (is|are) (even|odd|prime|distinct|different|a power|the power)\b", " $1 $2"),
    (r" \( ?>=? ?0\)", ""),
    (r"(\w), ?(<=)", "$1 $2"),
    // Tenses and moods.
    (r"\b(is|are) guaranteed to be\b", "$1"),
    (r"\bwill (always|all|also) be\b", "are $1"),
    (r"\b(?:(?:is|are) guaranteed to|will(?: always)?) ({VERB})\b", "$1"),
    (
        r"\b(?:(?:is|are) guaranteed not to|will not|will never|cannot|never) ({VERB})s?\b",
        "does not $1",
    ),
    (r"\b(?:will not|will never|cannot|must not) be (equal|zero|empty|-?\d)", "is not $1"),
    (r"\b(is|are) not empty\b", "$1 non-empty"),
    // Synonyms.
    (r"\b(?:one|a single) time\b", "once"),
    (r"\btwo times\b", "twice"),
    (r"\b([Tt]he|[Ee]ach|[Ee]very) ([a-z]+)(?:'s|') (lengths?)\b", "the $3 of $1 $2"),
    (r"\b(?:summary|overall|combined) (length|number|size)", "total $1"),
    (r"\bSummary (length|number|size)", "The total $1"),
    (r"\bfits? (?:in|into) the range\b", "is in the range"),
    (r"\b(?:bounded|limited) (?:above )?by (\d)", "at most $1"),
    (r"\b(include|hold)(s?) (at least|at most|exactly|only)\b", "contain$2 $3"),
    (r"\b(?:rearrangement|reordering) of (\(?\d)", "permutation of $1"),
    (
        r"\b([Ee]ach|[Ee]very one) of (?:the (?:numbers|integers) )?(\d), ?\d, ?\.\.\.,? ?(\w+)",
        "each integer from $2 to $3",
    ),
    (
        r"\b(each integer from \d to \w+ (?:appears|occurs)) (in the [a-z]+\.)",
        "$1 at least once $2",
    ),
    (r"\b(lengths? of .*) that of\b", "$1 the length of"),
    (r"\|(\w+)_1\| ?\+(?: ?\|\w+_2\| ?\+)? ?\.\.\. ?\+ ?\|\w+_\w\|", " sum |${1}_i|"),
    (r"\) is not (?:equal to )?(?:the point )?\(", ") != ("),
    (r"\b([A-Za-z]) is (not? )?(longer|shorter) than ([A-Za-z])\b", "|$1| is $2$3 than |$4|"),
    (r"\b[Nn]either ({NAME}) nor ({NAME}) (is|are|equals)\b", "none of $1 and $2 $3"),
    (
        r"(^|that )(?:[Ee]ither )?({NAME}) or ({NAME}) (is|equals)\b",
        "${1}at least one of $2 and $3 $4",
    ),
    (r"\bcannot (both|all) be\b", "are not $1"),
    (r"\bone and only one\b", "exactly one"),
    (r"\b([Tt]he sum) ({NAME} ?\+)", "$1 of $2"),
    (r"\b[Tt]he same (.{1,30}?) does not (appear|occur)\b", "no $1 ${2}s"),
    (r"\) is not the origin\b", ") != (0, 0)"),
    (r"\b(?:differs|is different) from\b", "is not equal to"),
    (r"\bof (`.`) (through|to) (`.`)", "of characters from $1 $2 $3"),
    (r"\b((?:start|begin|end)s? with) (?:an? )?zero\b", "$1 `0`"),
    (r"\b(numbers? of) zeroe?s and ones\b", "$1 `0` and `1`"),
    (r"\bdigits zero and one\b", "digits `0` and `1`"),
    (r"\bbit ?(strings?)\b", "binary $1"),
    (r"\bdigit (?:sequence|string)\b", "string of digits"),
    (r"\b(letters?) of (?:the )?(English|Latin) alphabet\b", "$2 $1"),
    (r"\b(?:the )?(\d+|[a-z]) first ((?:[A-Za-z]+ ){0,2}letters)\b", "the first $1 $2"),
    (r"\basterisks?\b", "`*`"),
    (r"\bquestion marks?\b", "`?`"),
    (r"\b(letters|digits),? and (?:dots|periods|period signs)\b", "$1 and `.`"),
    (r"\b(letters|digits),? and plus(?:es| signs)\b", "$1 and `+`"),
    (r"\b(letters|digits),? and underscores\b", "$1 and `_`"),
    (r"\b({NAME} and {NAME}) are not (?:equal|the same)([.,;)]|$)", "$1 are different$2"),
    (r"\bnot lexicographically\b", "lexicographically not"),
    (r"\b(lexicographically [a-z ]{4,30}?) (?:the )?string ({NAME})\b", "$1 $2"),
    (r",? \(?or both\)", ""),
    (r"(\.\.\. ?<=? ?({NAME})) ?= ?([\w^]+)([.,)]|$)", "$1 <= $3 and $2 = $3$4"),
    (
        r"\b[Tt]here are (exactly \w+) occurrences of (?:all|each|every) [a-z]{3,}",
        "each value occurs $1 times",
    ),
    (
        r"\b(quer(?:y|ies)|operations?) of the (\d)-?(?:st|nd|rd|th) (?:kind|type)\b",
        "$1 of type $2",
    ),
    // Lists that alternate between two names.
    (
        r"\b(\w)_1 ?(<=?) ?(\w)_1 ?(<=?) ?(?:\w_[23] ?<=? ?)*\.\.\. ?<=? ?\w_\w ?<=? ?\w_\w\b([^,;.()]*)",
        "${1}_i $2 ${3}_i$5 and ${3}_i $4 ${1}_{i+1}",
    ),
    (
        r"\b(\w)_1, ?(\w)_1, ?(?:\w_2, ?)*\.\.\.,? ?\w_(\w), ?\w_\w (are|is)\b",
        "${1}_1,...,${1}_$3, ${2}_1,...,${2}_$3 $4",
    ),
    (r"\b(is|are) ([a-z -]{3,30}?),? and so (is|are) (.+?)\.?$", "$1 $2, and $4 $3 $2."),
    (r"\b([Aa]ll {NAME}) and all ({NAME} are)\b", "$1 and $2"),
    (r"\b(permutation of) \(?`a[`b-y, ]*\.\.\.[`b-y, ]*z`\)?", "$1 `abcdefghijklmnopqrstuvwxyz`"),
    (r"\b(permutation of) \(?`A[`B-Y, ]*\.\.\.[`B-Y, ]*Z`\)?", "$1 `ABCDEFGHIJKLMNOPQRSTUVWXYZ`"),
    (r"\b(characters|letters|digits) (`\w`), ?(?:`\w`, ?)+\.\.\.,? ?(`\w`)", "$1 from $2 to $3"),
    (r"\\lceil ?([^\\/]+)/(\w+) ?\\rceil ?", "($1+$2-1)/$2"),
    (r"\\binom ([A-Za-z])2\b", "$1*($1-1)/2"),
    (r"(\([^()]+\)), ?(\([^()]+\)) ?!= ?(\([^()]+\))", "$1 != $3 and $2 != $3"),
    (r"\b(number of) ones ((?:in \S+ )?is (?:even|odd))", "$1 `1` $2"),
    (r"\b(number of) zeroe?s ((?:in \S+ )?is (?:even|odd))", "$1 `0` $2"),
    (r"\b((?:start|begin|end)s? with) (?:a )?one( and|[.,]|$)", "$1 `1`$2"),
    (r"\bDAG\b", "directed acyclic graph"),
    (r"\bquery in the format `(\d)(?: \w)*`( is given)", "query of type $1$2"),
    (r"\b(are (?:[a-z]+ )?at) one (point|position)\b", "$1 the same $2"),
    (r"\bare present at\b", "are at"),
    (
        r"\b([Nn]o) (point|position|cell)\b[a-z ]* contains more than one (?:[a-z]+ )?([a-z]+)\.",
        "$1 two ${3}s are at the same $2.",
    ),
    (r"\b[Tt]ype[- ](\d) (query|operation|event|request)\b", "$2 of type $1"),
    (r#"(["'`]+[^"'` ]+["'`]+) (query|operation|event|request)\b"#, "$2 of type $1"),
    (
        r"\b(?:[a-z]+ ){1,2}(?:of length \w+ )?obtained by (?:permuting|rearranging)\b",
        "permutation of",
    ),
];
const NAME: &str = r"[A-Za-z](?:_\w|_\{[^{}]*\})?";
const VERB: &str =
    "contain|have|consist|form|appear|occur|exist|lie|start|begin|end|exceed|coincide|repeat";

pub fn plain(sentence: &str) -> String {
    static COMPILED: LazyLock<Vec<Regex>> = LazyLock::new(|| {
        let compiled = REWRITES
            .iter()
            .map(|it| Regex::new(&it.0.replace("{VERB}", VERB).replace("{NAME}", NAME)));
        compiled.map(|it| it.expect("the patterns are constant")).collect()
    });
    let mut text = sentence.to_owned();
    for (pattern, (_, replacement)) in COMPILED.iter().zip(REWRITES) {
        if let Cow::Owned(changed) = pattern.replace_all(&text, *replacement) {
            text = changed;
        }
    }
    text
}
