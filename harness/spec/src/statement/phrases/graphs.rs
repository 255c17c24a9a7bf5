//! Trees, and the properties of graphs.

use super::{Phrase, Rule};
use crate::statement::facts::Fact;
use crate::statement::sentence::outline;
use crate::syntax::GraphProperty::{Acyclic, Connected, Directed, Loops, Simple};

pub const RULES: &[Rule] = &[
    (
        r"(is|are|be|forms?|represents?|describes?|makes?|constitutes?|given|defines?|specif(y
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
        r"(no|neither|without|(not|doesn't|don't|won't) (contain|have|be)) (any )?
        ((self-loops?|self loops?|loops?|self-edges|cycles|(multiple|multi -|parallel|double
        |duplicate|repeated) (edges?|roads?)|multi-edges?|multiedges)_
        (, )?(and |or |nor )?(no )?)+",
        |phrase| {
            let kinds = [
                (pattern!(r"(self-)?loops? |self-edges "), Fact::NoLoops),
                (pattern!(r"(edges?|roads?|multi-edges?|multiedges) "), Fact::Graph(Simple)),
                (pattern!("cycles "), Fact::Graph(Acyclic)),
            ];
            Some(kinds.into_iter().filter(|it| phrase.says(it.0)).map(|it| it.1).collect())
        },
    ),
    (
        r"(may|can|might) (be|contain|have|exist) ((multiple|parallel) edges (and|or) )?(self-)?loops_
        |(self-)?loops ((and|or) (multiple|parallel) edges )?are (allowed|possible) ",
        |_| Some(vec![Fact::Graph(Loops)]),
    ),
    (
        r"(at most|no more than|not more than) one (direct |bidirectional |two-way )?[a-z]+_
        (directly )?(between|connects|connecting|joins)_
        (each|every|any|a) (pair of|two) [a-z]+_
        |between (each |every |any )?(pair of|two) [a-z]+ (, )?(there )?
        (is|exists|can be|will be) (at most|not? more than) one [a-z]+_
        |(each|every|any) (pair of|two) [a-z]+ {BE}
        (connected|joined) (by|with) (at most|no more than) one [a-z]+_
        |no two (different )?[a-z]+ (connect|join) (the )?same (pair of|two) [a-z]+ ",
        |phrase| (!phrase.says(pattern!("(path|way|route) "))).then(|| vec![Fact::Graph(Simple)]),
    ),
    (r"no [a-z]+ (connects?|joins?) (an? )?[a-z]+ (to|with) itself ", |_| {
        Some(vec![Fact::NoLoops])
    }),
    (
        r"((one|you) can|it is possible to|there (is|exists) a (path|way|route)
        ( to)?) ((get|travel|go|reach|move|walk) )?
        (from (any|each|every) [a-z]+ to (any|each|every) other ([a-z]+ )?|between (any|each|every)_
        (two|pair of) [a-z]+_
        |(any|each|every) [a-z]+ from (any|each|every) other ([a-z]+ )?)
        ((by|using|along|via|through|moving|traversing|the|these|given|some|roads|edges|[a-z]+s) )*",
        |phrase| {
            // With directions, this says more than `connected` does.
            let is_directed = phrase.sentence_says(pattern!("(directed|one-way) "));
            (!is_directed).then(|| vec![Fact::Graph(Connected)])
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
