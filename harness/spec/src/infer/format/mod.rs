//! Finds the format: the cheapest layout that fits the samples.
//!
//! The search starts from the statement's drawing of the input, and from nothing. It reads the
//! samples by a layout until they reach a gap, and tries each way to fill that. A layout costs
//! more the more parts it has, and the worse it agrees with the statement's names.

mod counts;
mod drawing;
mod finish;
mod kinds;
mod mention;
mod mentions;
mod naming;
mod proposals;
mod seen;
mod sizes;
mod symbol;
#[cfg(test)]
mod tests;
mod words;

use std::collections::BTreeMap;

use super::fit::{self, Gap, Sighting, Stop};
use super::layout::{Block, Label, Layout, Room, Size};
use super::sample::Sample;
use crate::statement::Reading;
use mentions::Mentions;
use seen::Seen;

type Cost = u32;

/// A long format can use up a broad search, and is then found by a narrow one.
const EFFORTS: [Effort; 2] =
    [Effort { beam: 12, most_work: 6_000_000 }, Effort { beam: 3, most_work: 3_000_000 }];
/// The work for one layout, besides its tokens and its names.
const WORK_PER_LAYOUT: usize = 600;
const MOST_FIELDS: usize = 48;
const MOST_FORMATS: usize = 3;
/// A rival that costs at most this much more puts a format in doubt, unless it is stated.
const MARGIN: Cost = 1;
/// For a layout that ignores the statement's drawing.
const UNDRAWN: Cost = 30;

pub struct Format {
    pub layout: Layout,
    pub is_in_doubt: bool,
    /// The statement draws it, or names its fields and agrees with its counts.
    pub is_stated: bool,
    /// The labels of the fields that the statement calls strings.
    pub strings: Vec<Label>,
}

struct Effort {
    /// How many layouts are followed further from one place in the samples.
    beam: usize,
    /// Counted in tokens read.
    most_work: usize,
}

struct Candidate {
    layout: Layout,
    /// Of its parts alone.
    cost: Cost,
    state: State,
}

enum State {
    Untried,
    /// With the index of the sample that reached the gap, and the sizes that the statement gives.
    Unfinished(usize, Gap, Vec<Size>),
    Finished {
        is_stated: bool,
    },
}

/// The cheapest first, and among equals the oldest.
#[derive(Default)]
struct Queue {
    candidates: BTreeMap<(Cost, usize), Candidate>,
    added: usize,
}

/// The best formats, the best first.
pub fn find(reading: &Reading, samples: &[Sample]) -> Vec<Format> {
    let mentions = Mentions::new(reading);
    let mut searches = EFFORTS.iter().map(|effort| search(reading, &mentions, samples, effort));
    searches.find(|formats| !formats.is_empty()).unwrap_or_default()
}

fn search(
    reading: &Reading,
    mentions: &Mentions,
    samples: &[Sample],
    effort: &Effort,
) -> Vec<Format> {
    let mut queue = Queue::default();
    let drawn = drawing::layouts(reading);
    let start = if drawn.is_empty() { 0 } else { UNDRAWN };
    for (layout, cost) in drawn.into_iter().zip(0..).map(|(layout, rank)| (layout, rank.min(1) * 2))
    {
        queue.add(cost, Candidate { layout, cost, state: State::Untried });
    }
    queue.add(start, Candidate { layout: Layout::new(), cost: start, state: State::Untried });

    let (mut found, mut work): (Vec<(Cost, Format)>, _) = (Vec::new(), 0);
    let mut visits = BTreeMap::new();
    while let Some(((total, _), candidate)) = queue.candidates.pop_first() {
        let is_beaten = found
            .first()
            .is_some_and(|(best, format)| total > best + if format.is_stated { 0 } else { MARGIN });
        if is_beaten || found.len() == MOST_FORMATS {
            break;
        }
        match candidate.state {
            State::Finished { is_stated } => {
                let layout = finish::finish(candidate.layout, mentions, samples);
                let strings = mentions.strings();
                let is_in_doubt = work > effort.most_work && !is_stated;
                found.push((total, Format { layout, is_in_doubt, is_stated, strings }));
            }
            _ if work > effort.most_work => {}
            State::Untried => {
                work += WORK_PER_LAYOUT + 4 * candidate.layout.fields.len() * mentions.all.len();
                if let Some((total, tried)) = try_out(candidate, samples, mentions, &mut work) {
                    queue.add(total, tried);
                }
            }
            State::Unfinished(sample, gap, stated) => {
                let is_open = |block: &&Block| block.room == Room::Any;
                let open = candidate.layout.blocks.iter().filter(is_open);
                // Blocks that began on different lines do not compete.
                let mut starts: Vec<_> = open.map(|block| block.nodes.len()).collect();
                starts.pop();
                let place = (sample, gap.line, gap.is_branch, gap.scope.positions.clone(), starts);
                let visits: &mut usize = visits.entry(place).or_default();
                *visits += 1;
                if *visits > effort.beam {
                    continue;
                }

                for (step, layout) in
                    proposals::fill(&candidate.layout, &gap, &samples[sample], &stated)
                {
                    work += WORK_PER_LAYOUT / 10;
                    let cost = candidate.cost + step;
                    queue.add(total + step, Candidate { layout, cost, state: State::Untried });
                }
            }
        }
    }
    let has_rival = found.len() > 1;
    let formats = found.into_iter().map(|(_, format)| format);
    formats
        .map(|format| Format { is_in_doubt: format.is_in_doubt || has_rival, ..format })
        .collect()
}

impl Queue {
    fn add(&mut self, total: Cost, candidate: Candidate) {
        self.added += 1;
        if candidate.layout.fields.len() <= MOST_FIELDS {
            self.candidates.insert((total, self.added), candidate);
        }
    }
}

/// Reads the samples by a candidate, and gives it back with its whole cost unless one misfits.
fn try_out(
    Candidate { mut layout, cost, .. }: Candidate,
    samples: &[Sample],
    mentions: &Mentions,
    work: &mut usize,
) -> Option<(Cost, Candidate)> {
    let mut seen = vec![Seen::default(); layout.fields.len()];
    let mut gap: Option<(usize, Gap)> = None;
    for (index, sample) in samples.iter().enumerate() {
        let outcome = fit::read(&layout, sample, |sighting| {
            if let Sighting::Field(field, tokens, _) = sighting {
                *work += 1 + tokens.len();
                seen[field].add(tokens);
            }
        });
        match outcome {
            Ok(()) => {}
            Err(Stop::Mismatch) => return None,
            // The larger sample has fewer counts that are 0, or equal by chance.
            Err(Stop::Gap(reached)) => gap = Some((index, reached)),
        }
    }
    if gap.is_none() && layout.blocks.iter().any(|block| block.nodes.is_empty()) {
        return None;
    }
    let total = cost + seen::cost(&layout, &seen)?;
    let naming = naming::name(&layout, &seen, mentions, gap.is_none());
    let state = if let Some((sample, gap)) = gap {
        State::Unfinished(sample, gap, sizes::stated(&layout, &naming.labels, mentions))
    } else {
        layout.fields.iter_mut().zip(naming.labels).for_each(|(field, label)| field.label = label);
        State::Finished { is_stated: naming.agrees }
    };
    Some((total + naming.cost, Candidate { layout, cost, state }))
}
