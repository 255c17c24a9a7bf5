//! The inputs that are worth mutating: the tests, and a few for each kind of output.
//!
//! Where nearly every random input gives `No`, the bugs lie next to the few that give `Yes`.

use std::collections::{BTreeSet, VecDeque};

const MOST_KINDS: usize = 64;
/// The latest are kept, so that mutations wander ever further within a kind.
const KEPT_OF_A_KIND: usize = 8;
/// One parent in so many is a test.
const TEST_TURN: usize = 3;
/// A longer word is data, and not a verdict such as `IMPOSSIBLE`.
const LONGEST_WORD: usize = 12;

#[derive(Default)]
pub struct Parents {
    tests: Vec<Vec<u8>>,
    kinds: Vec<Kind>,
    turns: usize,
}

struct Kind {
    tokens: BTreeSet<Token>,
    inputs: VecDeque<Vec<u8>>,
    /// How often it has come up, and how often it was mutated.
    visits: usize,
}

/// As much of a token as tells one branch of a solution from another.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Token {
    /// A short word, or one of -1, 0, 1 and 2.
    Exactly(Vec<u8>),
    Number {
        is_negative: bool,
        thousands: usize,
    },
    Other,
}

impl Parents {
    pub fn add(&mut self, input: Vec<u8>, output: &[u8], is_test: bool) {
        self.tests.extend(is_test.then(|| input.clone()));
        let tokens = output.split(u8::is_ascii_whitespace).filter(|token| !token.is_empty());
        let tokens = tokens.map(Token::of).collect();
        if let Some(kind) = self.kinds.iter_mut().find(|kind| kind.tokens == tokens) {
            kind.inputs.truncate(KEPT_OF_A_KIND - 1);
            kind.inputs.push_front(input);
            kind.visits += 1;
        } else if self.kinds.len() < MOST_KINDS {
            self.kinds.push(Kind { tokens, inputs: [input].into(), visits: 1 });
        }
    }

    /// A test, or an input of the kind that has had the least attention.
    pub fn next(&mut self) -> Option<Vec<u8>> {
        self.turns += 1;
        if self.turns % TEST_TURN == 1 && !self.tests.is_empty() {
            return Some(self.tests[self.turns / TEST_TURN % self.tests.len()].clone());
        }
        let kind = self.kinds.iter_mut().min_by_key(|kind| kind.visits)?;
        kind.visits += 1;
        Some(kind.inputs[self.turns % kind.inputs.len()].clone())
    }
}

impl Token {
    fn of(text: &[u8]) -> Self {
        let unsigned = text.strip_prefix(b"-").unwrap_or(text);
        let digits = unsigned.iter().take_while(|byte| byte.is_ascii_digit()).count();
        match text {
            b"-1" | b"0" | b"1" | b"2" => Self::Exactly(text.into()),
            _ if digits > 0 => {
                Self::Number { is_negative: text[0] == b'-', thousands: digits.min(20) / 3 }
            }
            _ if text.len() <= LONGEST_WORD => Self::Exactly(text.into()),
            _ => Self::Other,
        }
    }
}

#[test]
fn an_input_with_a_rare_kind_of_output_is_mutated_most() {
    let mut parents = Parents::default();
    assert_eq!(parents.next(), None);
    for number in 10..40 {
        parents.add(b"common".into(), format!("{number}\n").as_bytes(), false);
    }
    parents.add(b"rare".into(), b"-1\n", false);
    assert!((0..20).all(|_| parents.next().unwrap() == b"rare"));
    assert!((0..20).any(|_| parents.next().unwrap() == b"common"));
}
