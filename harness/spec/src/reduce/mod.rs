//! The shrinker: proposes ever smaller valid inputs, and goes on from each that still fails.

mod cases;
mod cutting;
mod edit;
mod rebuild;
mod round;
mod structures;

use std::collections::{BTreeSet, HashSet};
use std::hash::{BuildHasher, RandomState};
use std::ops::{ControlFlow, Range};

use super::document::Document;
use super::spec::Spec;
use edit::{Change, Edit, Site, Target};

/// An input with more lines than this is stirred, in the hope of a way out of a dead end.
const FEW_LINES: usize = 6;
const LARGEST_STIRRED: usize = 2000;
/// How many stirs in a row may lead nowhere.
const PATIENCE: u64 = 150;
const PROBES: u64 = 400;
/// In an input with so few numbers, each is tried at every value up to the second figure.
const FEW_NUMBERS: usize = 4;
const LARGEST_SWEPT: u64 = 32;

/// What the caller says of a proposed input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reply {
    StillFails,
    Passes,
    Stop,
}

/// `Break` once the caller has said stop; otherwise whether anything was gained.
type Progress = ControlFlow<(), bool>;

struct Reducer<'a> {
    spec: &'a Spec,
    document: Document,
    text: Vec<u8>,
    ask: &'a mut dyn FnMut(&[u8]) -> Reply,
    /// Hashes of the texts so far, so that nothing is asked twice and no circle is run.
    seen: HashSet<u64>,
    hasher: RandomState,
    questions: u64,
}

impl Spec {
    /// Returns the smallest input found, starting from one that fails. Every input that `ask` sees
    /// is valid.
    pub fn shrink(&self, document: Document, ask: &mut dyn FnMut(&[u8]) -> Reply) -> Vec<u8> {
        let (text, hasher) = (self.write(&document), RandomState::new());
        let seen = HashSet::from([hasher.hash_one(&text)]);
        let mut reducer = Reducer { spec: self, document, text, ask, seen, hasher, questions: 0 };
        let _ = reducer.run();
        reducer.text
    }
}

impl Reducer<'_> {
    fn run(&mut self) -> Progress {
        loop {
            self.cut_all()?;
            if !(self.clear_cells()? | self.lower_numbers()?)
                && !self.try_small_values()?
                && !self.stir()?
            {
                return ControlFlow::Continue(true);
            }
        }
    }

    fn attempt(&mut self, path: &[usize], change: Change) -> Progress {
        let Some(edited) = rebuild::apply(self.spec, &self.document, &Edit { path, change }) else {
            return ControlFlow::Continue(false);
        };
        let text = self.spec.write(&edited);
        drop(edited);
        let is_new = text.len() <= self.text.len() && self.seen.insert(self.hasher.hash_one(&text));
        let Some(document) = is_new.then(|| self.spec.validate(&text).ok()).flatten() else {
            return ControlFlow::Continue(false);
        };
        self.questions += 1;
        match (self.ask)(&text) {
            Reply::Stop => ControlFlow::Break(()),
            Reply::Passes => ControlFlow::Continue(false),
            Reply::StillFails => {
                (self.document, self.text) = (document, text);
                ControlFlow::Continue(true)
            }
        }
    }

    fn sites(&self, target: Target) -> Vec<Site> {
        edit::sites(&self.spec.root, &self.document.0, target)
    }

    fn clear_cells(&mut self) -> Progress {
        let mut has_gained = false;
        for site in self.sites(Target::Cells) {
            for stretch in halvings(site.length, 256) {
                has_gained |= self.attempt(&site.path, Change::Clear(stretch))?;
            }
        }
        ControlFlow::Continue(has_gained)
    }

    fn lower_numbers(&mut self) -> Progress {
        let mut has_gained = false;
        let sites = self.sites(Target::Numbers);
        for site in &sites {
            for stretch in halvings(site.length, 64) {
                has_gained |= self.attempt(&site.path, Change::Set(stretch, 0))?;
            }
            while site.length > 1 && self.attempt(&site.path, Change::Halve(0..site.length))? {
                has_gained = true;
            }
        }
        // One by one takes long, so it waits until nothing coarser helps.
        if has_gained {
            return ControlFlow::Continue(true);
        }
        let mut met = BTreeSet::new();
        for site in &sites {
            for index in 0..site.length.min(200) {
                has_gained |= self.lower(site, index, |_, to| Change::Set(index..index + 1, to))?;
                if self.number(site, index).is_some_and(|number| !met.insert(number)) {
                    has_gained |= self.lower(site, index, Change::Replace)?;
                }
            }
        }
        ControlFlow::Continue(has_gained)
    }

    /// Bisecting passes over failures that are scattered, as at the multiples of four.
    fn try_small_values(&mut self) -> Progress {
        let sites = self.sites(Target::Numbers);
        if sites.iter().map(|site| site.length).sum::<usize>() > FEW_NUMBERS {
            return ControlFlow::Continue(false);
        }
        for site in &sites {
            for index in 0..site.length {
                let number = self.number(site, index).unwrap_or(0);
                for size in 1..number.unsigned_abs().min(LARGEST_SWEPT) {
                    let change = Change::Set(index..index + 1, size as i64 * number.signum());
                    if self.attempt(&site.path, change)? {
                        return ControlFlow::Continue(true);
                    }
                }
            }
        }
        ControlFlow::Continue(false)
    }

    fn number(&self, site: &Site, index: usize) -> Option<i64> {
        edit::value_at(&self.document.0, &site.path)?.numbers().get(index).copied()
    }

    /// Tries the smallest values, and then bisects among the round numbers below the present one.
    /// They are easier to read, and two values that must stay close cannot creep down by ones.
    fn lower(
        &mut self,
        site: &Site,
        index: usize,
        change: impl Fn(i64, i64) -> Change,
    ) -> Progress {
        let mut has_gained = false;
        let mut lowest = 0;
        while let Some(number) = self.number(site, index).filter(|&it| it != 0) {
            let highest = round::rank_at_most(number.unsigned_abs() - 1);
            if lowest > highest {
                break;
            }
            let rank = if lowest < 3 { lowest } else { lowest.midpoint(highest) };
            let lowered = round::of_rank(rank) as i64 * number.signum();
            let is_better = self.attempt(&site.path, change(number, lowered))?;
            has_gained |= is_better;
            if !is_better || self.number(site, index) != Some(lowered) {
                lowest = rank + 1;
            }
        }
        ControlFlow::Continue(has_gained)
    }

    /// Wanders among failing inputs of one size until a cut works again. If none does, it comes back.
    fn stir(&mut self) -> Progress {
        let lines = memchr::memchr_iter(b'\n', &self.text).count();
        let sites = self.sites(Target::Structures);
        let can_be_cut = self.sites(Target::Sizes).iter().any(|site| site.length > 1);
        if lines <= FEW_LINES
            || self.text.len() > LARGEST_STIRRED
            || sites.is_empty()
            || !can_be_cut
        {
            return ControlFlow::Continue(false);
        }
        let (start, last_question) =
            ((self.document.clone(), self.text.clone()), self.questions + PROBES);
        let mut outcome = ControlFlow::Continue(false);
        for (round, site) in (0..PATIENCE).zip(sites.iter().cycle()) {
            outcome = self.attempt(&site.path, Change::Stir(round + last_question));
            if outcome == ControlFlow::Continue(true) {
                outcome = self.cut_all();
            }
            if outcome != ControlFlow::Continue(false) || self.questions > last_question {
                break;
            }
        }
        if outcome != ControlFlow::Continue(true) && self.text.len() >= start.1.len() {
            (self.document, self.text) = start;
        }
        outcome
    }
}

/// `length` positions in `parts` nearly equal stretches, or one by one if there are fewer.
fn stretches(length: usize, parts: usize) -> impl DoubleEndedIterator<Item = Range<usize>> {
    let parts = parts.min(length);
    let edge = move |part: usize| (length as u128 * part as u128 / parts as u128) as usize;
    (0..parts).map(move |part| edge(part)..edge(part + 1))
}

/// The whole, then its halves, then its quarters, down to single positions or `most` parts.
fn halvings(length: usize, most: usize) -> impl Iterator<Item = Range<usize>> {
    let counts = std::iter::successors(Some(1), move |&parts| {
        (parts < length.min(most)).then_some(parts * 2)
    });
    counts.flat_map(move |parts| stretches(length, parts))
}
