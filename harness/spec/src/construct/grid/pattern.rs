//! A regular expression as an automaton that can also make a match of a given length.

use std::collections::{BTreeSet, HashMap};
use std::ops::RangeInclusive;

use regex_syntax::ParserBuilder;
use regex_syntax::hir::{Class, Hir, HirKind, Look};

use crate::error::{Place, Result};
use crate::random::Random;

const VISIBLE: RangeInclusive<u8> = b' '..=b'~';
const MOST_STATES: usize = 1200;
const TOO_LARGE: &str = "this pattern is too large; give a long string's length as in `s[1..1e5]`";

/// A deterministic automaton that starts in state 0. No match begins or ends with a space, since the
/// space around a line means nothing.
#[derive(Debug)]
pub struct Automaton {
    /// For each state, the characters that may follow, in order, and where they lead.
    moves: Vec<Vec<(u8, usize)>>,
    /// For each number of characters, the states from which just so many can complete a match.
    layers: Vec<Vec<bool>>,
    /// After the last layer, they repeat from this one on.
    cycle_start: usize,
    pub longest: Option<usize>,
}

/// A state of the nondeterministic automaton. State 0 accepts.
enum Node {
    Fork(Vec<usize>),
    Read(Vec<u8>, usize),
}

impl Automaton {
    pub fn parse(pattern: &str, place: Place) -> Result<Self> {
        let mut parser = ParserBuilder::new().unicode(false).utf8(false).nest_limit(32).build();
        let tree = parser.parse(pattern).map_err(|error| {
            let (cause, span) = match &error {
                regex_syntax::Error::Parse(error) => (error.kind().to_string(), Some(error.span())),
                regex_syntax::Error::Translate(error) => {
                    (error.kind().to_string(), Some(error.span()))
                }
                _ => (String::new(), None),
            };
            let column = place.column + span.map_or(0, |span| span.start.column);
            Place { column, ..place }.error(format!("this pattern is malformed: {cause}"))
        })?;
        let mut nodes = vec![Node::Fork(Vec::new())];
        let built = build(&tree, 0, &mut nodes).and_then(|start| Self::determinise(&nodes, start));
        let longest = tree.properties().maximum_len();
        built.map(|automaton| Self { longest, ..automaton }).map_err(|message| place.error(message))
    }

    fn determinise(nodes: &[Node], start: usize) -> Result<Self, &'static str> {
        // A state is a set of nodes, and the character before it if that matters: none, or a space.
        let mut states = vec![(closure(nodes, vec![start]), Some(0))];
        let mut numbers: HashMap<(Vec<usize>, bool), usize> = HashMap::new();
        let mut moves: Vec<Vec<(u8, usize)>> = Vec::new();
        while let Some((set, before)) = states.get(moves.len()).cloned() {
            let mut targets = vec![Vec::new(); 128];
            for &node in &set {
                let Node::Read(bytes, next) = &nodes[node] else { continue };
                for &byte in bytes {
                    targets[usize::from(byte)].push(*next);
                }
            }
            let mut own = Vec::new();
            // A space goes last, as the shrinker prefers the first character.
            for byte in VISIBLE.skip(1).chain((before != Some(0)).then_some(b' ')) {
                let targets = std::mem::take(&mut targets[usize::from(byte)]);
                if !targets.is_empty() {
                    let number = numbers.entry((targets, byte == b' ')).or_insert_with_key(
                        |(targets, _)| {
                            states.push((
                                closure(nodes, targets.clone()),
                                Some(byte).filter(|&byte| byte == b' '),
                            ));
                            states.len() - 1
                        },
                    );
                    own.push((byte, *number));
                }
            }
            moves.push(own);
            if states.len() > MOST_STATES {
                return Err(TOO_LARGE);
            }
        }
        let accepts = states.iter().map(|(set, before)| set.contains(&0) && *before != Some(b' '));
        let (mut layer, mut layers): (Vec<bool>, Vec<Vec<bool>>) = (accepts.collect(), Vec::new());
        let nexts: Vec<BTreeSet<usize>> =
            moves.iter().map(|own| own.iter().map(|&(_, next)| next).collect()).collect();
        loop {
            if let Some(cycle_start) = layers.iter().position(|earlier| *earlier == layer) {
                let can_match = layers.iter().any(|layer| layer[0]);
                let automaton = Self { moves, layers, cycle_start, longest: None };
                return can_match.then_some(automaton).ok_or("this pattern matches no line");
            }
            if layers.len() > MOST_STATES {
                return Err(TOO_LARGE);
            }
            let longer = nexts.iter().map(|nexts| nexts.iter().any(|&next| layer[next])).collect();
            layers.push(std::mem::replace(&mut layer, longer));
        }
    }

    fn can_finish(&self, state: usize, length: usize) -> bool {
        let period = self.layers.len() - self.cycle_start;
        let layer = length
            .checked_sub(self.cycle_start)
            .map_or(length, |past| self.cycle_start + past % period);
        self.layers[layer][state]
    }

    /// Of the lengths in a range that a match can have, the next at or below `wanted`, or else above.
    pub fn length_near(&self, wanted: usize, (fewest, most): (usize, usize)) -> Option<usize> {
        let shorter = (fewest..=wanted).rev();
        shorter
            .chain((wanted..=most).take(self.layers.len() + 1))
            .find(|&length| self.can_finish(0, length))
    }

    /// All that can occur, letters and digits first.
    pub fn alphabet(&self) -> Vec<u8> {
        let bytes: BTreeSet<u8> = self.moves.iter().flatten().map(|&(byte, _)| byte).collect();
        let mut bytes = Vec::from_iter(bytes);
        bytes.sort_by_key(|byte| {
            (!byte.is_ascii_lowercase(), !byte.is_ascii_alphanumeric(), *byte == b' ')
        });
        bytes
    }

    /// The index of the first character that cannot be, or the length if the text ends too early.
    pub fn mismatch(&self, text: &[u8]) -> Option<usize> {
        let mut state = 0;
        for (index, byte) in text.iter().enumerate() {
            match self.moves[state].iter().find(|(own, _)| own == byte) {
                Some(&(_, next)) => state = next,
                None => return Some(index),
            }
        }
        (!self.can_finish(state, 0)).then_some(text.len())
    }

    /// Makes a text match. It replaces each character with which no match of this length goes on:
    /// at random, or with the first that will do.
    pub fn conform(&self, text: &mut [u8], mut random: Option<&mut Random>) -> Option<()> {
        let mut state = 0;
        for (rest, byte) in (0..text.len()).rev().zip(text) {
            let open =
                || self.moves[state].iter().filter(|&&(_, next)| self.can_finish(next, rest));
            let own = self.moves[state]
                .iter()
                .find(|&&(own, next)| own == *byte && self.can_finish(next, rest));
            (*byte, state) = *own.or_else(|| {
                open().nth(random.as_mut().map_or(0, |random| random.below(open().count())))
            })?;
        }
        self.can_finish(state, 0).then_some(())
    }
}

/// Adds the nodes that read `tree` and then go on at `next`, and returns the first.
fn build(tree: &Hir, next: usize, nodes: &mut Vec<Node>) -> Result<usize, &'static str> {
    fn add(nodes: &mut Vec<Node>, node: Node) -> Result<usize, &'static str> {
        nodes.push(node);
        if nodes.len() > 2 * MOST_STATES { Err(TOO_LARGE) } else { Ok(nodes.len() - 1) }
    }
    const NOT_ASCII: &str = "a pattern may hold only visible ASCII characters and spaces";
    match tree.kind() {
        HirKind::Empty | HirKind::Look(Look::Start | Look::End) => {
            add(nodes, Node::Fork(vec![next]))
        }
        HirKind::Look(_) => Err("a pattern cannot hold assertions such as `\\b`"),
        HirKind::Literal(literal) => literal.0.iter().rev().try_fold(next, |next, byte| {
            if VISIBLE.contains(byte) {
                add(nodes, Node::Read(vec![*byte], next))
            } else {
                Err(NOT_ASCII)
            }
        }),
        HirKind::Class(class) => {
            let class = match class {
                Class::Bytes(class) => class.clone(),
                Class::Unicode(class) => class.to_byte_class().ok_or(NOT_ASCII)?,
            };
            let bytes = class.iter().flat_map(|range| range.start()..=range.end());
            add(nodes, Node::Read(bytes.filter(|byte| VISIBLE.contains(byte)).collect(), next))
        }
        HirKind::Capture(group) => build(&group.sub, next, nodes),
        HirKind::Concat(parts) => {
            parts.iter().rev().try_fold(next, |next, part| build(part, next, nodes))
        }
        HirKind::Alternation(choices) => {
            let starts = choices.iter().map(|choice| build(choice, next, nodes));
            let fork = Node::Fork(starts.collect::<Result<_, _>>()?);
            add(nodes, fork)
        }
        HirKind::Repetition(repetition) => {
            let mut start = next;
            if let Some(most) = repetition.max {
                for _ in repetition.min..most {
                    let once = build(&repetition.sub, start, nodes)?;
                    start = add(nodes, Node::Fork(vec![once, next]))?;
                }
            } else {
                start = add(nodes, Node::Fork(Vec::new()))?;
                nodes[start] = Node::Fork(vec![build(&repetition.sub, start, nodes)?, next]);
            }
            (0..repetition.min).try_fold(start, |next, _| build(&repetition.sub, next, nodes))
        }
    }
}

/// These nodes, and all that can be reached from them without reading.
fn closure(nodes: &[Node], mut waiting: Vec<usize>) -> BTreeSet<usize> {
    let mut reached = BTreeSet::new();
    while let Some(node) = waiting.pop() {
        if let (true, Node::Fork(nexts)) = (reached.insert(node), &nodes[node]) {
            waiting.extend(nexts);
        }
    }
    reached
}
