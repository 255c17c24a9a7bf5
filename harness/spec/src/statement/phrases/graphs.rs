//! Trees, and the properties of graphs.

use super::{Phrase, Rule};
use crate::statement::facts::Fact;
use crate::statement::sentence::outline;
use crate::syntax::GraphProperty::{Acyclic, Connected, Directed, Loops, Simple};

pub const RULES: &[Rule] = &[
    (
        r"((the|these|this) (given )?(set of )?([VE] )?[a-z]+ (and ([VE] )?[a-z]+ )?)?
        (is|are|be|forms?|represents?|describes?|makes?|constitutes?|given|defines?|specif(y
        |ies)) (an? )?
        ((valid|correct|rooted|weighted|undirected|unrooted|connected|the) )*trees? (structure )?
        |(edges?|vertices|nodes) (of|in) (the|a|this) tree |tree (edges?|vertices) ",
        |phrase| (!phrase.after().starts_with(" of A")).then(|| vec![Fact::Tree]),
    ),
    (
        r"((simple|connected|undirected|directed|acyclic|weighted|unweighted) (, |and )?)+graph_
        |(graph|V) ([a-z]+ ){0,4}?{BE}(an? )?((simple|connected|undirected|directed|acyclic) (, )?
        (and )?)+",
        adjectives,
    ),
    (
        r"(no|neither|without|(not|doesn't|don't|won't) (contain|have|be|form)) (any )?
        ((self-loops?|self loops?|loops?|self-edges|cycles|(multiple|multi -|parallel|double
        |duplicate|repeated) (edges?|roads?)|multi-edges?|multiedges)_
        (\( [a-z ]+\) )?(, )?(and |or |nor )?(no )?)+",
        |phrase| {
            let kinds = [
                (pattern!(r"(self-)?loops? |self-edges "), Fact::NoLoops),
                (pattern!(r"(edges?|roads?|multi-edges?|multiedges) "), Fact::Graph(Simple)),
                (pattern!("cycles "), Fact::Graph(Acyclic)),
            ];
            let said = regex!(r"\([^)]*\)").replace_all(&outline(phrase.items()), "").into_owned();
            Some(kinds.into_iter().filter(|it| it.0.is_match(&said)).map(|it| it.1).collect())
        },
    ),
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
        |no two (different )?[a-z]+ (connect|join) (the )?same (pair of|two) [a-z]+ ",
        |phrase| (!phrase.says(pattern!("(path|way|route) "))).then(|| vec![Fact::Graph(Simple)]),
    ),
    (
        r"no [a-z]+ (that |which )?(connects?|connecting|joins?|(goes |leads |leading |going )?from)_
        (an? |the |any )?[a-z]+ (to|with) itself_
        |no [a-z]+ is connected (to|with) itself_
        |(each|every) (road|edge) connects two (different|distinct) [a-z]+ ",
        |_| Some(vec![Fact::NoLoops]),
    ),
    (
        r"((one|you) can|it is possible to|there (is|exists) a (path|way|route)
        ( to)?) ((get|travel|go|reach|move|walk) )?
        (from (any|each|every) [a-z]+ to (any|each|every) (other|another) ([a-z]+ )?|between (any|each|every)_
        (two|pair of) [a-z]+_
        |(any|each|every) [a-z]+ from (any|each|every) other ([a-z]+ )?)
        ((by|using|along|via|through|moving|traversing|the|these|given|some|roads|edges|[a-z]+s) )*",
        |phrase| {
            // With directions, this says more than `connected` does.
            let is_directed = phrase.sentence_says(pattern!("(directed|one-way) "));
            (!is_directed).then(|| vec![Fact::Graph(Connected)])
        },
    ),
    (
        r"(each|every|any) [a-z]+ (is reachable|can be reached) from_
        ((any|each|every) other ([a-z]+ )?|the capital |([a-z]+ )?N )
        |for (any|every|each) (two|pair of) [a-z]+ (V and V )?, (it is possible to|one can|you can)_
        (get|travel|go) from ([a-z]+ )?V to ([a-z]+ )?V ((by|using|via|traversing|some|[a-z]+s) )*",
        |phrase| {
            let is_other = phrase.sentence_says(pattern!("(directed|one-way|cells?|squares?) "));
            (!is_other).then(|| vec![Fact::Graph(Connected)])
        },
    ),
];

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
