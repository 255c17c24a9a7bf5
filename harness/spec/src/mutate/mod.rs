//! The mutator: makes a valid input that differs a little from another.
//!
//! Some edits are the shrinker's, which know the bounds and repair what they upset. The others work
//! on the text. Whatever the validator refuses is dropped, and another edit is tried.

pub mod constants;
#[cfg(test)]
mod tests;
mod tokens;

use crate::document::Document;
use crate::random::Random;
use crate::shrink::edit::{Change, Cut, Target};
use crate::shrink::rebuilder::Rebuilder;
use crate::shrink::sites;
use crate::spec::Spec;
use constants::Constants;
use tokens::Tokens;

/// How often one kind of edit is tried, and how many kinds are.
const ATTEMPTS: usize = 12;

#[derive(Clone, Copy)]
enum Edit {
    Constant,
    Literal,
    Number,
    Transfer,
    Characters,
    Rearrange,
    Grow,
    Bound,
    /// All numbers at once, which keeps the relations between them.
    Magnify,
    Perturb,
    Cut,
}

const EDITS: &[Edit] = {
    use Edit::{
        Bound, Characters, Constant, Cut, Grow, Literal, Magnify, Number, Perturb, Rearrange,
        Transfer,
    };
    &[
        Constant, Constant, Constant, Literal, Literal, Number, Number, Number, Number, Characters,
        Characters, Rearrange, Rearrange, Grow, Bound, Bound, Magnify, Perturb, Cut, Cut, Transfer,
    ]
};

impl Spec {
    /// `None` if `text` is not valid, or no edit of it was.
    pub fn mutate(&self, text: &[u8], constants: &Constants, seed: u64) -> Option<Vec<u8>> {
        let mut random = Random::new(seed);
        let mut document = self.validate(text).ok()?;
        for _ in 0..random.pick(&[1, 1, 1, 2, 2, 3, 5]) {
            document = (0..ATTEMPTS)
                .find_map(|_| self.edited(&document, random.pick(EDITS), constants, &mut random))?;
        }
        Some(self.write(&document))
    }

    /// A mutation with a part cut away, for when no cut alone keeps a failure.
    pub fn mutate_smaller(&self, text: &[u8], seed: u64) -> Option<Vec<u8>> {
        let (mut random, none) = (Random::new(seed), Constants::default());
        let cut = self.edited(&self.validate(text).ok()?, Edit::Cut, &none, &mut random)?;
        self.mutate(&self.write(&cut), &none, random.next())
    }

    fn edited(
        &self,
        document: &Document,
        edit: Edit,
        constants: &Constants,
        random: &mut Random,
    ) -> Option<Document> {
        let old = Tokens::of(&self.write(document));
        (0..ATTEMPTS).find_map(|_| {
            let mut tokens = old.clone();
            let text = match edit {
                Edit::Constant => tokens.put_constant(random, constants).map(|()| tokens.text()),
                Edit::Literal => tokens.put_literal(random, constants).map(|()| tokens.text()),
                Edit::Number => tokens.change_number(random).map(|()| tokens.text()),
                Edit::Transfer => tokens.transfer(random).map(|()| tokens.text()),
                Edit::Characters => tokens.change_characters(random).map(|()| tokens.text()),
                Edit::Rearrange => tokens.rearrange(random).map(|()| tokens.text()),
                Edit::Grow => tokens.grow(random).map(|()| tokens.text()),
                Edit::Bound => self.change_site(document, Target::Numbers, random, to_bound),
                Edit::Magnify => self.changed(document, &[], &magnify(random, &old.numbers())),
                Edit::Perturb => self.change_site(document, Target::Structures, random, perturb),
                Edit::Cut => self.change_site(document, Target::Sizes, random, cut),
            };
            self.validate(&text?).ok().filter(|edited| edited.0 != document.0)
        })
    }

    /// The text after one change. It may not be valid.
    fn changed(&self, old: &Document, path: &[usize], change: &Change) -> Option<Vec<u8>> {
        let mut rebuilder = Rebuilder::new(self.summary.sum_count, path, change);
        Some(self.write(&Document(self.root.rebuild(&old.0, &mut rebuilder)?)))
    }

    fn change_site(
        &self,
        document: &Document,
        target: Target,
        random: &mut Random,
        change: fn(&mut Random, usize) -> Change,
    ) -> Option<Vec<u8>> {
        let sites = sites::find(&self.root, &document.0, target);
        let site = sites.get(random.below(sites.len()))?;
        self.changed(document, &site.path, &change(random, site.length))
    }
}

fn to_bound(random: &mut Random, length: usize) -> Change {
    let at = random.below(length);
    let stretch = if random.one_in(4) { 0..length } else { at..at + 1 };
    Change::Set(stretch, random.pick(&[i64::MIN, 0, i64::MAX, i64::MAX]))
}

fn magnify(random: &mut Random, numbers: &[i64]) -> Change {
    let amount =
        10i64.pow(random.pick(&[1, 2, 3, 4, 5, 7, 8, 11, 15, 17])) / random.pick(&[1, 2, 5]);
    let (factor, offset) = random.pick(&[(amount, 0), (amount, 0), (1, amount), (1, -1), (1, 1)]);
    let moved = |&it: &i64| (it, it.saturating_mul(factor).saturating_add(offset));
    Change::Replace(numbers.iter().map(moved).collect())
}

fn perturb(random: &mut Random, _: usize) -> Change {
    Change::Perturb(random.next())
}

fn cut(random: &mut Random, length: usize) -> Change {
    let start = random.below(length);
    let end = start + 1 + if random.one_in(2) { 0 } else { random.below(length - start) };
    let merges = random.one_in(2);
    Change::Cut(Cut { length, stretch: start..end, keeps_stretch: false, merges })
}
