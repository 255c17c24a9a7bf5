//! How unlike the tests an input is, where the spec may allow more than the statement does.
//!
//! The tests are legal, and a reference is written for legal inputs. So an input that resembles them,
//! and whose answer does, is less likely to be forbidden. This only ranks failures, and drops none.

use std::collections::HashSet;

use anyhow::Result;
use cpjudge_exec::Blob;
use cpjudge_spec::{Doubts, Habit};

use super::evaluator::Failure;
use super::reference_speed::InputSize;
use super::traits::{Aspect, Traits};
use crate::model::Verdict;

/// So many bytes of an answer tell its kind.
pub const ANSWER_HEAD: u64 = 4096;

pub struct Likeness {
    pub(super) doubts: Doubts,
    traits: Traits,
    sizes: Vec<InputSize>,
    /// Whether there are answers, and none is blank.
    expects_output: bool,
}

#[derive(Clone, Default)]
pub struct Oddities {
    pub trouble: Option<Trouble>,
    marks: HashSet<Mark>,
}

/// What a reference hardly ever does on a legal input, the worst last.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Trouble {
    Blank,
    Stuck,
    Broken,
}

#[derive(Clone, PartialEq, Eq, Hash)]
enum Mark {
    BeyondGuessedBound,
    Unanswered,
    Blank,
    Broken(Habit),
    Trait(Aspect, Vec<u8>),
}

/// The inputs that are still worth trying, given the oddities of a failure.
#[derive(Clone)]
pub enum Bar {
    /// Those that are less odd, and give the reference no trouble.
    Below(Oddities),
    /// Those that are odd in no other way.
    Within(Oddities),
}

impl Likeness {
    /// Each test is an input, with the start of its answer if it has one.
    pub fn new(doubts: Doubts, tests: &[(Vec<u8>, Option<Vec<u8>>)]) -> Self {
        let answers: Vec<_> = tests.iter().filter_map(|(_, answer)| answer.as_deref()).collect();
        let mut traits = Traits::default();
        for (input, _) in tests {
            traits.add_input(input);
        }
        for answer in &answers {
            traits.add_answer(answer);
        }
        Self {
            doubts,
            traits,
            sizes: tests.iter().map(|(input, _)| InputSize::of(input)).collect(),
            expects_output: !answers.is_empty()
                && answers.iter().all(|answer| !answer.trim_ascii().is_empty()),
        }
    }

    /// Whether the statement may forbid the input.
    pub(super) fn is_doubted(&self, input: &[u8]) -> bool {
        !self.doubts.about(input).is_empty()
    }

    /// Whether its size is no reason for a reference to be slow.
    pub(super) fn is_small(&self, size: InputSize) -> bool {
        size.is_trivial() || self.sizes.iter().any(|test| test.is_at_least(size))
    }

    /// Those that show before any program has run.
    pub(super) fn of_input(&self, input: &[u8]) -> Oddities {
        let mut traits = Traits::default();
        traits.add_input(input);
        let mut oddities = Oddities::default();
        oddities.add(traits, &self.traits);
        let is_beyond = self.doubts.goes_beyond_samples(input);
        oddities.marks.extend(is_beyond.then_some(Mark::BeyondGuessedBound));
        oddities.marks.extend(self.doubts.broken_habits(input).into_iter().map(Mark::Broken));
        oddities
    }

    /// Adds those of what the references made of the input.
    pub(super) fn add_reply(
        &self,
        oddities: &mut Oddities,
        input: &[u8],
        is_answered: bool,
        answer: Option<&Blob>,
    ) -> Result<()> {
        match answer.map(|answer| answer.read(0..ANSWER_HEAD)).transpose()? {
            Some(head) if head.trim_ascii().is_empty() && self.expects_output => {
                oddities.marks.insert(Mark::Blank);
                oddities.trouble = Some(Trouble::Blank);
            }
            Some(head) => {
                let mut traits = Traits::default();
                traits.add_answer(whole_tokens(&head));
                oddities.add(traits, &self.traits);
            }
            None if is_answered => {}
            None => {
                oddities.marks.insert(Mark::Unanswered);
                oddities.trouble = self.is_small(InputSize::of(input)).then_some(Trouble::Stuck);
            }
        }
        Ok(())
    }

    /// None, if the input is known to be legal. An answer that cannot be read adds none.
    pub(super) fn of_failure(&self, failure: &Failure, has_reference: bool) -> Oddities {
        let Failure { input, answer, result, .. } = failure;
        if !self.is_doubted(input) {
            return Oddities::default();
        }
        let mut oddities = self.of_input(input);
        if result.verdict == Verdict::JudgeError {
            oddities.trouble = Some(Trouble::Broken);
        } else if has_reference {
            _ = self.add_reply(&mut oddities, input, failure.is_answered(), answer.as_ref());
        }
        oddities
    }

    pub(super) fn bars(&self, bar: &Bar, oddities: &Oddities, input: &[u8]) -> bool {
        let is_too_odd = match bar {
            // Time-outs are dear, and a second one with no answer would be no surer than the first.
            Bar::Below(other) => {
                oddities.trouble.is_some()
                    || oddities.rank() >= other.rank()
                    || [oddities, other].iter().all(|it| it.marks.contains(&Mark::Unanswered))
            }
            Bar::Within(other) => !oddities.marks.is_subset(&other.marks),
        };
        is_too_odd && self.is_doubted(input)
    }
}

/// Without the token that the end of a full head may have cut.
pub fn whole_tokens(head: &[u8]) -> &[u8] {
    let end = head.iter().rposition(u8::is_ascii_whitespace);
    &head[..end.filter(|_| head.len() as u64 == ANSWER_HEAD).unwrap_or(head.len())]
}

impl Oddities {
    /// The lower, the more like the tests.
    pub fn rank(&self) -> (Option<Trouble>, usize) {
        (self.trouble, self.marks.len())
    }

    pub fn is_empty(&self) -> bool {
        self.rank() == (None, 0)
    }

    fn add(&mut self, traits: Traits, tests: &Traits) {
        self.marks.extend(traits.new_to(tests).map(|(aspect, value)| Mark::Trait(aspect, value)));
    }
}

impl Trouble {
    pub fn account(self) -> &'static str {
        match self {
            Self::Blank => "the reference prints nothing",
            Self::Stuck => "the reference gives no answer",
            Self::Broken => "a judging program fails",
        }
    }
}
