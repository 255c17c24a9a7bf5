//! Judges what no rule has read: whether it may still restrict the input.
//!
//! In a constraint or a guarantee, every word counts unless it is known to be harmless. In a
//! description of the format, only words that are known to restrict do. A sentence of the input
//! section that describes nothing is taken for a constraint.

use super::reader::Role;
use super::sentence::{Item, Meaning, Sentence, outline};

pub fn is_guarantee(text: &str) -> bool {
    let guarantee = regex!(
        r"(?i)\b(guar[ae]nt[ei]+[ds]|guarantee|you (may|can) (safely )?assume|additional constraints?|it is (ensured|assured))\b"
    );
    guarantee.is_match(text)
        && !regex!(r"(?i)\b(not|no|to|can|can be|must|which) guarantee").is_match(text)
}

/// Whether it says that a formula is true, which makes that no definition.
pub fn says_holds(text: &str) -> bool {
    regex!(r"\b(holds|(is|are|be) satisfied)([.,:]| for)").is_match(text)
}

/// Whether a guarantee only follows from the constraints.
pub fn is_consequence(text: &str) -> bool {
    let consequence = regex!(
        r"(?i)under (the|these) constraints|constraints (of th\w+ problem )?guarantee|can be (proved|proven|shown)"
    );
    consequence.is_match(text)
}

/// Whether a guarantee in the story is about how things behave, or about what to print.
pub fn is_rule_of_play(text: &str) -> bool {
    let is_about_input = regex!(
        r"(?i)guarantee|\b(input|given|always|exists?|distinct|different|unique|no|never|not|connected|at (least|most)|all|each|possible|valid|correct)\b"
    );
    regex!(r"^(Print|Output|Find) ").is_match(text) || !is_about_input.is_match(text)
}

/// A class of graphs that a spec cannot describe.
pub fn names_graph_class(sentence: &Sentence) -> bool {
    pattern!("(cactus|cacti|bipartite|planar|tournament|strongly|biconnected|binary tree|convex) ")
        .is_match(&rest(sentence))
}

/// Whether a sentence of the story states a goal or a definition, and not a fact about the input.
pub fn is_about_task(text: &str) -> bool {
    let task = regex!(
        r"(?i)\b(if|such|so that|called|consider(ed)?|wants?|must|should|find|count|how many|number of|example|way|ways)\b"
    );
    task.is_match(text)
}

/// Whether what is given has a limit on each of its parts that no rule has read.
pub fn limits_each(sentence: &Sentence) -> bool {
    pattern!("(each|every) {WORD}{1,5}(has|contains) (R|at least|at most|exactly) ")
        .is_match(&rest(sentence))
}

pub fn names_structure(sentence: &Sentence) -> bool {
    pattern!("(distinct|sorted|permutation) ").is_match(&rest(sentence))
}

pub fn remains(sentence: &Sentence, role: Role) -> bool {
    let rest = without_harmless_phrases(&without_restatement(&rest(sentence)));
    if is_permission(&rest) {
        return false;
    }
    match role {
        Role::Constraint => {
            // A guarantee can follow a description in one sentence.
            let (description, claim) = rest.split_once(" guaranteed that").unwrap_or(("", &rest));
            restricts(description) || !claim.split_whitespace().all(is_filler)
        }
        Role::Description => restricts(&rest),
        Role::Input => {
            // What the sentence calls its subject does not matter, if all else was read.
            let said = regex!("^ (the|each|every) ([a-z]+ ){1,2}@").replace(&rest, "");
            restricts(&rest) || !describes(sentence) && !said.split_whitespace().all(is_filler)
        }
    }
}

/// Whether it tells how the input is laid out, or what a value means.
fn describes(sentence: &Sentence) -> bool {
    let layout = pattern!(
        r"(lines?|follow(s|ed|ing)?|input|format|formats|descriptions?|describ[a-z]+|separated|standard
        |(multiple|several|[VN]|more) (independent )?(test|tests|testcases|cases|sets)|given (as|by|in|on)|you are given|next
        |(row|string|case|testcase|query|question|[a-z]-th of them) (contains|consists of|is characterized)) "
    );
    let meaning = pattern!(
        r"(—|denot[a-z]+|means?|meaning|represent[a-z]*|indicat[a-z]+|correspond[a-z]*|stands? for
        |specif[a-z]+|(shown|drawn|written) as|numbered|indexed|marked|if|otherwise|(V|it|they|here [a-z]+) (is|are) the|V shows|respectively) "
    );
    let harmless = pattern!(
        r"(print(ed)?|output|see|note|examples?|samples?|consider|assume|bidirectional|two-way|undirected
        |(arbitrary|any) order|is arbitrary|both directions|not necessarily|may|can|could|might|allowed
        |you (need|have) to|please|pretests|forget|independent|N - bit|(be|to) (shown|show|proved|proven)) "
    );
    let whole = outline(&sentence.items);
    whole.ends_with(" : ")
        // A drawn line, or a formula that makes a value.
        || regex!(r"^ (L (: |$)|N (V )+\(|V = |C $)").is_match(&whole)
        || sentence.items.iter().any(is_drawn_query)
        || [layout, meaning, harmless].iter().any(|it| it.is_match(&whole))
}

/// A literal such as `"1 k u"`, which draws a line and is no value.
fn is_drawn_query(item: &Item) -> bool {
    matches!(item.meaning, Meaning::Literal)
        && regex!(r"^\S+( [A-Za-z]{1,3}(_\S+)?)+$").is_match(&item.text)
}

/// "Points may coincide" forbids nothing.
fn is_permission(rest: &str) -> bool {
    let allows = regex!(
        r"^ (note that )?(it is (possible|allowed) that|there is no (additional )?(constraint|limit)|(([a-z]+) ){1,6}(may|can|might) (also |partially )?(be (equal|the same|connected)|coincide|overlap|intersect|repeat)) "
    );
    allows.is_match(rest)
        && !pattern!("(but|only|guaranteed|most|[CR]|(not?|never) more) ").is_match(rest)
}

/// Of two wordings that "i.e." joins, one is enough.
fn without_restatement(rest: &str) -> String {
    let joint = pattern!(
        r"((\( |, )?(V \. V \.|that is ,|in other words)|, that is|, (more )?formally) (, )?"
    );
    let Some(found) = joint.find(rest) else { return rest.into() };
    let (plain, formal) = (&rest[..=found.start()], &rest[found.end() - 1..]);
    // Either may be one of several claims.
    let is_whole = |part: &str| part.contains('@') && part.split_whitespace().all(is_filler);
    match (plain, formal) {
        _ if is_whole(plain) && plain.ends_with("@ ") && !formal.contains(" and ") => plain.into(),
        _ if is_whole(formal) && !plain.contains(" and ") && !plain.contains(" C ") => {
            formal.into()
        }
        _ => rest.into(),
    }
}

/// The outline, with `@` for each item that was read, and `Q` for a drawn query.
fn rest(sentence: &Sentence) -> String {
    let whole = outline(&sentence.items);
    let symbols = whole.split_whitespace().zip(&sentence.items);
    symbols.fold(" ".into(), |rest, (symbol, item)| {
        let unread = if is_drawn_query(item) { "Q" } else { symbol };
        rest + if item.is_read { "@" } else { unread } + " "
    })
}

fn without_harmless_phrases(rest: &str) -> String {
    let harmless = pattern!(
        r"(not necessarily|not (guaranteed|required) to be|(may|can|might)( not)? be|possibly) (pairwise )?[a-z-]+_
        |(numbered|indexed|labell?ed|enumerated) ([a-z]+ ){0,4}R_
        |(E ((,|and|, and) E )*)(is|are|denotes?|represents?) the lengths? of (the )?(strings? )?{VARIABLES}
        |(if|for|when|where) (all |each |every |any )?(integers? )?({VARIABLES})?(such that |with )?(\( )?I_
        |for (all|each|every|any) (valid )?{VARIABLES}(R )?
        |(number|count|amount) of (distinct|different|unique|positive|even|odd|connected)_
        |(may contain|possibly with) leading zero(e?s)? |leading zero(e?s)? are allowed |rooted at [a-z]* ?N_
        |(not contain|contains? no) (any )?(other|extra) (characters|symbols)_
        |then either (@ )+|either (of the form )?Q |(type|kind) N |(without|no) (any )?(spaces|separators|quotes) |(may|can|might) (coincide|repeat) "
    );
    harmless.replace_all(rest, " ").into_owned()
}

fn is_filler(word: &str) -> bool {
    let filler = regex!(
        r"^(?x:[@VI,.;:()—-]|an?|the|do|does|all|each|every|both|and|also|is|are|be|will|of|in|that|it|its|this
        |these|there|then|here|where|such|given|inputs?|values?|numbers?|integers?|integral|strings?|satisf\w+
        |holds?|guaranteed?|you|may|can|assume|additional(ly)?|constraints?|on|tests?|cases?|testcases?|file
        |single|one|over|across|for|graph|edges|roads|vertices|elements?|arrays?|sequences?|respectively|note
        |contains?|has|have|among|except|quer(y|ies)|events?|types?|kinds?|operations?|first|second|third
        |which|with|as|data|moreover|furthermore|following|conditions?|inclusive|total|characters?|other|per
        |so|them|similarly|forms?|initially|true|any|indices|lines?|rows?|sizes?|besides|always|words?|coordinates)$"
    );
    filler.is_match(word)
}

fn restricts(rest: &str) -> bool {
    let anywhere = pattern!(
        r"(C|<=?|>=?|!=|\\\S+|distinct|unique|pairwise|sorted|increasing|decreasing|ascending|descending
        |non-decreasing|non-increasing|chronological|(counter-?)?clockwise|coprime|palindrome|convex
        |disjoint|non-overlapping|non-intersecting|differ|(adds? up|sums?|sum up) to|in the range
        |(which|that) (is|are|was|must be) (not |currently |already |still )*(present|absent|in the (multi)?set)
        |acyclic|cactus|bipartite|planar|(at most|more than) once|no (two|three)|exactly once|leading zero(e?s)?|are (all )?different|non-?zero
        |(is|are) (even|odd|prime|valid|correct|symmetric)|there (is|are|will be) no
        |not (contain|have|appear|occur|coincide|intersect|overlap|repeat|exceed)) "
    );
    let in_format = pattern!(
        r"([RA]|permutation|divisible|exceeds?|exceeding|at most|at least|never|always|power of|negative
        |(more|less|greater|smaller) than|different|even|odd|prime|only|either|lowercase|uppercase
        |must|cannot|same length|(is|are) non-empty|is not equal|between N|[LN] or [LN]|L (,|and) L|equal to zero
        |forms? an?|format L) "
    );
    // After a dash, the sentence says what the numbers mean.
    let format = rest.split(" — ").next().unwrap_or_default().to_owned() + " ";
    let format = pattern!("(the|one|and|an) only |only (line|one|an?) ").replace_all(&format, " ");
    let is_unbounded = !rest.contains(" @ ") && pattern!("(positive|non-negative) ").is_match(rest);
    let is_claim = regex!(r"^ (no|none|neither) ").is_match(rest)
        || rest.starts_with(" all ")
            && !pattern!("(integers?|separated|given|numbered|bidirectional|@) ").is_match(rest);
    anywhere.is_match(rest) || in_format.is_match(&format) || is_unbounded || is_claim
}
