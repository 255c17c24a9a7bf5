//! Trees, and the properties of graphs.

use super::{Phrase, Rule, variables};
use crate::statement::facts::Fact;
use crate::statement::sentence::outline;
use crate::syntax::GraphProperty::{Acyclic, Connected, Directed, Loops, Simple};

pub const RULES: &[Rule] = &[
    (
        r"((the|these|this) (given )?(set of )?([VE] )?[a-z]+ (and ([VE] )?[a-z]+ )?)?
        (is|are|be|forms?|represents?|denotes?|describes?|makes?|constitutes?|given|defines?|specif(y
        |ies)) (an? )?
        ((valid|correct|rooted|weighted|undirected|unrooted|connected|the) )*trees? (structure )?
        |(edges?|vertices|nodes) (of|in) (the|a|this) tree |tree (edges?|vertices) ",
        |phrase| (!phrase.after().starts_with(" of A")).then(|| vec![Fact::Tree]),
    ),
    (
        r"((simple|connected|undirected|directed|acyclic|weighted|unweighted) (, |and )?)+graph_
        |(graph|network|V) ([a-z]+ ){0,4}?{BE}(an? )?((simple|connected|undirected|directed|acyclic) (, )?
        (and )?)+",
        adjectives,
    ),
    (
        r"(no|neither|without|not (contain|have|be|form)) (any )?
        ((self-loops?|self loops?|loops?|self-edges|cycles?|(multiple|multi -|parallel|double
        |duplicate|repeated) (edges?|roads?|arcs?)|multi-edges?|multiedges)_
        (\( [a-z ]+\) )?(, )?(and |or |nor )?(no )?)+",
        |phrase| {
            let kinds = [
                (pattern!(r"(self-)?loops? |self-edges "), Fact::NoLoops),
                (pattern!(r"(edges?|roads?|arcs?|multi-edges?|multiedges) "), Fact::Graph(Simple)),
                (pattern!("cycles? "), Fact::Graph(Acyclic)),
            ];
            let said = regex!(r"\([^)]*\)").replace_all(&outline(phrase.items()), "").into_owned();
            let facts = kinds.into_iter().filter(|it| it.0.is_match(&said)).map(|it| it.1);
            (!phrase.after().starts_with(" of ")).then(|| facts.collect())
        },
    ),
    (r"\) (, )?and (simple|connected|acyclic) ", |phrase| {
        let opening =
            pattern!(r"graph {BE}(simple|connected|undirected|directed|acyclic) \( [^()]*$");
        adjectives(phrase).filter(|_| opening.is_match(&phrase.before()))
    }),
    (r"\{ V , V \} != \{ V , V \} ", |phrase| {
        let [u, v, other_u, other_v] = &variables(phrase.items())[..] else { return None };
        let are_two_rows = [(u, other_u), (v, other_v)]
            .iter()
            .all(|(one, other)| one.name == other.name && one.indices != other.indices);
        are_two_rows.then(|| vec![Fact::Graph(Simple)])
    }),
    (r"if {WORD}{0,5}\( V , V \) {WORD}{0,6}(, )?{WORD}{0,6}\( V , V \) {WORD}{0,6}", |phrase| {
        let [u, v, other_u, other_v] = &variables(phrase.items())[..] else { return None };
        // It forbids the reversed pair, and may allow the same one twice.
        phrase.is_guess.set(true);
        let is_forbidden = phrase.says(pattern!(r"V \) .*(no|not) "));
        (u == other_v && v == other_u && is_forbidden).then(|| vec![Fact::Graph(Simple)])
    }),
    (r"(is|forms?) a forest ", |_| Some(vec![Fact::Graph(Acyclic)])),
    (
        r"(may|can|might) (be|contain|have|exist) ((multiple|parallel) edges (and|or) )?(self-)?loops_
        |(self-)?loops ((and|or) (multiple|parallel) edges )?are (allowed|possible) ",
        |_| Some(vec![Fact::Graph(Loops)]),
    ),
    (
        r"(at most|not? more than) one (direct |bidirectional |two-way )?[a-z]+_
        (directly )?(between|connects|connecting|joins)_
        ((each|every|any|a|the same) (pair of|two)|the) [a-z]+ (in each direction )?
        |(between|for) (each |every |any )?(unordered )?(pair of|two) (different |distinct )?[a-z]+_
        (\( V , V \) |V (,|and) V )?(, )?(there )?
        (is|exists|can be|will be) (at most|not? more than) one [a-z]+_
        ((between|connecting) (them|V and V|this pair of [a-z]+) )?
        |(each|every|any) (pair of|two) [a-z]+ ({BE}|can be )(directly )?
        (connected|joined|linked) (by|with) (at most|not? more than) one [a-z]+_
        |(each|every|any) pair of [a-z]+ (can )?[a-z]+ (at most|not? more than) one [a-z]+_
        |no (two|pair of) [a-z]+ {BE}(directly )?(connected|joined) (by|with) more than one [a-z]+_
        |for (each|every|any) (pair|edge) \( V , V \) (, )?there (are|is) no other (pairs?|edges?)_
        \( V , V \) (and|or) \( V , V \)_
        |(there {BE})?no two (different )?[a-z]+ (that |which )?(connect|join|between)(ing)? (the )?same (pair of|two) [a-z]+ ",
        |phrase| (!phrase.says(pattern!("(path|way|route) "))).then(|| vec![Fact::Graph(Simple)]),
    ),
    (
        r"no [a-z]+ (that |which )?(connects?|connecting|joins?|(goes |leads |leading |going )?from)_
        (an? |the |any )?[a-z]+ (to|with) itself_
        |(there {BE})?no {WORD}{1,6}(to|with) (itself|himself|herself|themselves)_
        |(each|every) (road|edge) connects two (different|distinct) [a-z]+ ",
        |_| Some(vec![Fact::NoLoops]),
    ),
    (
        r"{WORD}{0,8}?(exactly one|a unique|only one) (simple )?(path|way|route) {WORD}{0,10}",
        |phrase| is_between_all(phrase).then(|| vec![Fact::Tree]),
    ),
    (
        r"(from (any|each|every) {WORD}, )?(for (any|every|each) (two|pair of) {WORD}(V and V )?, )?{WORD}{0,10}?
        ((can|possible to) (get|travel|go|reach|move|walk|drive)|(is|exists?) (a|at least one) (path|way|route)|reachable|be reached|(connected|joined) by (a (path|chain|sequence)|some|[a-z]+s))_
        ({WORD}|[VN] ){0,14}",
        |phrase| is_between_all(phrase).then(|| vec![Fact::Graph(Connected)]),
    ),
];

/// Whether a clause on getting somewhere speaks of all vertices, and of no limit on the way.
fn is_between_all(phrase: &Phrase) -> bool {
    let all = pattern!(
        r"(any|each|every|all) (other|another|two|pairs?) |(any|each|every) {WORD}(is reachable|can be reached|to) |all {WORD}(are reachable|can be reached) "
    );
    let limit = pattern!("(not|no|if|without|most|than|within|same|itself|after|cells?|squares?) ");
    // With directions, it says more than `connected` does.
    phrase.says(all)
        && !phrase.says(limit)
        && !phrase.sentence_says(pattern!("(directed|one-way) "))
}

fn adjectives(phrase: &Phrase) -> Option<Vec<Fact>> {
    // "Vertex u is connected to v" describes an edge.
    if regex!(r"^ (to|with|by|from) ").is_match(&phrase.after())
        || outline(phrase.items()).contains(" not ")
    {
        return None;
    }
    let facts = phrase.items().iter().flat_map(|word| match &*word.text {
        "simple" => vec![Fact::Graph(Simple), Fact::NoLoops],
        "connected" => vec![Fact::Graph(Connected)],
        "directed" => vec![Fact::Graph(Directed)],
        "acyclic" => vec![Fact::Graph(Acyclic)],
        _ => Vec::new(),
    });
    Some(facts.collect())
}
