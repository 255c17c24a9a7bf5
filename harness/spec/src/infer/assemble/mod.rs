//! Lays the statement's constraints on a format, and guesses what they leave open.

mod bounds;
mod candidates;
mod cases;
mod ceilings;
mod contents;
mod digits;
mod distinctness;
mod edges;
mod fields;
mod geometry;
mod guess;
mod hints;
mod implied;
mod invariants;
mod limits;
mod model;
mod pattern;
mod place;
mod rule;
mod sequences;
mod solve;
mod spelling;
mod strings;
#[cfg(test)]
mod tests;
mod totals;
mod translate;
mod typing;
mod unnamed;
mod vocabulary;
mod write;

use std::collections::BTreeSet;

use super::format::Format;
use super::sample::Sample;
use crate::statement::{Constraint, Fact, Reading, Side};
use crate::text::escape;
use crate::{Request, Spec};
use model::{Model, Purpose};
use place::Placer;
use rule::{Options, Origin, Rule};

/// What the trials may spend, counted in bytes of samples and specs.
const MOST_WORK: usize = 20 << 20;
/// The work to parse a byte of a spec, or to compare two rules, where a byte of a sample is 1.
const WORK_PER_STEP: usize = 8;
/// Any later ones stay unread.
const MOST_CONSTRAINTS: usize = 200;
/// Any later ones suggest no guesses.
const MOST_HINTS: usize = 20;
/// How many constraints may be given up, one by one, so that the spec generates.
const MOST_RETREATS: usize = 4;

struct Draft<'a> {
    model: &'a Model<'a>,
    samples: &'a [Sample<'a>],
    rules: Vec<Rule>,
    work: usize,
}

/// `None` if not even the bare format is a spec that accepts the samples and generates inputs.
pub fn spec(format: &Format, reading: &Reading, samples: &[Sample]) -> Option<String> {
    let model = Model::new(format, reading, samples, Purpose::Generating);
    let mut draft = Draft { model: &model, samples, rules: Vec::new(), work: 0 };
    draft.accepted_spec()?;
    edges::find(&mut draft);
    let mut constraints: Vec<_> = reading.constraints.iter().enumerate().collect();
    constraints.sort_by_key(|(_, constraint)| place::rank(&constraint.fact));
    let mut unread: Vec<_> = constraints
        .into_iter()
        .filter(|&(index, constraint)| !draft.lay(index, constraint))
        .map(|(index, _)| index)
        .collect();
    draft.guess(&sentences(reading, &unread));
    unread.extend(draft.make_generate()?);

    let mut tree = write::tree(&model, &draft.rules);
    let sentences = sentences(reading, &unread).into_iter();
    tree.closing_comments.extend(sentences.map(|sentence| format!("unread: {}", escape(sentence))));
    let text = tree.to_string();
    Spec::parse(&text).is_ok().then_some(text)
}

/// The sentences of these constraints, and then those that gave none, each once.
fn sentences<'a>(reading: &'a Reading, constraints: &[usize]) -> Vec<&'a str> {
    let constraints: BTreeSet<_> = constraints.iter().collect();
    let placed = constraints.into_iter().map(|&index| &reading.constraints[index].sentence);
    let mut listed = BTreeSet::new();
    placed.chain(&reading.unread).map(String::as_str).filter(|it| listed.insert(*it)).collect()
}

/// The format alone, with the ranges that the samples show, if it has cases.
pub fn bare_cases(format: &Format, reading: &Reading, samples: &[Sample]) -> Option<String> {
    let model = Model::new(format, reading, samples, Purpose::Splitting);
    model.cases().map(|_| write::tree(&model, &[]).to_string())
}

impl Draft<'_> {
    /// Whether the constraint found its places, and the samples agree with it in each.
    fn lay(&mut self, index: usize, constraint: &Constraint) -> bool {
        if index >= MOST_CONSTRAINTS {
            return false;
        }
        let Some(places) = place::places(self.model, &self.rules, constraint) else { return false };
        let is_guess = constraint.is_guess && !place::is_on_own_branch(self.model, constraint);
        let origin = Origin::Statement { constraint: index, is_guess };
        let laid: Vec<_> =
            places.into_iter().map(|options| self.try_any(options, origin)).collect();
        laid.iter().all(|&is_laid| is_laid)
    }

    /// Adds what the samples and the unread sentences suggest.
    fn guess(&mut self, unread: &[&str]) {
        let (model, hinting) = (self.model, &unread[..unread.len().min(MOST_HINTS)]);
        let mut tried = BTreeSet::new();
        for Constraint { fact, sentence, .. } in &model.reading.constraints {
            if let Fact::Bound { variable, .. } = fact
                && hinting.contains(&sentence.as_str())
                && tried.insert(&variable.name)
            {
                let placer = Placer::new(model, &self.rules, sentence);
                self.try_any(ceilings::strays(&placer, &variable.name), Origin::Samples);
            }
        }
        for sentence in hinting {
            self.try_invariant(ceilings::places(&Placer::new(model, &self.rules, sentence)));
        }
        for field in model.fields.iter().rev() {
            self.try_any(implied::upper_bound(model, &self.rules, field), Origin::Samples);
        }
        for field in &model.fields {
            let description = model.description(field);
            let placer = Placer::new(model, &self.rules, &description);
            self.try_any(ceilings::listed(&placer, field), Origin::Samples);
            self.try_any(vocabulary::spelled_words(model, &self.rules, field), Origin::Samples);
            self.try_any(vocabulary::line_of_words(model, field), Origin::Samples);
            self.try_any(implied::like_twin(model, &self.rules, field), Origin::Samples);
            self.try_any(pattern::options(&self.rules, field, !unread.is_empty()), Origin::Samples);
            for side in [Side::Upper, Side::Lower] {
                for options in guess::relations(model, field, &self.rules, side) {
                    self.try_any(options, Origin::Samples);
                }
            }
        }
        edges::guess(self);
        for sentence in hinting {
            for hint in 0..hints::COUNT {
                self.try_invariant(hints::places(&Placer::new(model, &self.rules, sentence), hint));
            }
            self.try_invariant(candidates::places(&Placer::new(model, &self.rules, sentence)));
        }
        for field in &model.fields {
            self.try_invariant(invariants::places(model, &self.rules, field));
            if !unread.is_empty() {
                self.try_invariant(vec![invariants::permutation(model, &self.rules, field)]);
            }
        }
    }

    fn try_invariant(&mut self, places: Vec<Options>) {
        for mut options in places {
            let is_known = |(field, demand): &(_, _)| {
                rule::demands(&self.rules, *field).any(|known| known == demand)
            };
            if let Some(known) = options.iter().position(|option| option.iter().all(is_known)) {
                options.truncate(known);
            }
            self.try_any(options, Origin::Invariant(self.rules.len()));
        }
    }

    /// Keeps the first option with which the spec accepts the samples.
    fn try_any(&mut self, options: Options, origin: Origin) -> bool {
        let kept = self.rules.len();
        options.into_iter().any(|option| {
            self.rules.extend(option.into_iter().map(|(field, demand)| Rule {
                field,
                demand,
                origin,
            }));
            let is_accepted = self.rules.len() == kept || self.accepted_spec().is_some();
            if !is_accepted {
                self.rules.truncate(kept);
            }
            is_accepted
        })
    }

    fn accepted_spec(&mut self) -> Option<Spec> {
        if self.work > MOST_WORK || edges::hide_condition(self.model, &self.rules) {
            return None;
        }
        let text = write::tree(self.model, &self.rules).to_string();
        self.work += (text.len() + self.rules.len().pow(2)) * WORK_PER_STEP;
        let spec = Spec::parse(&text).ok()?;
        let accepts = |sample: &Sample| {
            self.work += sample.text.len();
            spec.validate(sample.text).is_ok()
        };
        self.samples.iter().all(accepts).then_some(spec)
    }

    fn generates(&mut self) -> bool {
        self.work = 0;
        let request = |seed, size| Request { most_items: 200_000, ..Request::new(seed, size) };
        self.accepted_spec().is_some_and(|spec| {
            [request(1, 3), request(2, 8)].iter().all(|request| spec.generate(request).is_ok())
        })
    }

    /// Gives up conditions until the spec generates, and tells which constraints those were.
    fn make_generate(&mut self) -> Option<Vec<usize>> {
        if self.generates() {
            return Some(Vec::new());
        }
        let all = self.rules.clone();
        let is_hard = |rule: &&Rule| rule.demand.is_condition();
        let mut suspects: Vec<_> =
            all.iter().filter(is_hard).map(|rule| rule.origin).rev().collect();
        suspects.dedup();
        let singly = suspects.iter().take(MOST_RETREATS).map(|&origin| vec![origin]);
        let everything = all.iter().map(|rule| rule.origin).collect();
        let is_invariant = |origin: &Origin| matches!(origin, Origin::Invariant(_));
        let invariants: Vec<_> = suspects.iter().copied().filter(is_invariant).collect();
        let stated = suspects.iter().filter(|origin| !is_invariant(origin)).take(MOST_RETREATS);
        let both = stated.map(|&origin| [&invariants[..], &[origin]].concat());
        let guesses =
            (!invariants.is_empty()).then(|| [invariants.clone()].into_iter().chain(both));
        singly.chain(guesses.into_iter().flatten()).chain([suspects.clone(), everything]).find_map(
            |given_up| {
                self.rules =
                    all.iter().filter(|rule| !given_up.contains(&rule.origin)).cloned().collect();
                self.generates().then(|| given_up.iter().filter_map(Origin::constraint).collect())
            },
        )
    }
}
