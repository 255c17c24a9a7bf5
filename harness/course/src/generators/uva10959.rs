//! Generated inputs for `uva10959`.

use super::random::Random;
use super::{Shape, pair_lines};

const MAX_PEOPLE: usize = 1000;

pub const SHAPES: &[Shape] = &[
    ("longest-chain", |random| input(random, [chain()])),
    ("largest-star", |random| input(random, [star()])),
    ("largest-sparse", |random| {
        let party = connected(random, MAX_PEOPLE, 300);
        input(random, [party])
    }),
    ("everyone-with-everyone", |random| input(random, [complete(60)])),
    ("layers-flood-the-queue", |random| input(random, [layers(200, 4)])),
    ("repeats-overflow-a-neighbour-list", |random| input(random, [repeats()])),
    ("largest-most-dances", |random| {
        let party = most_dances(random);
        input(random, [party])
    }),
    ("many-small-parties", |random| {
        let parties: Vec<Party> = (0..500).map(|_| small_party(random)).collect();
        input(random, parties)
    }),
];

struct Party {
    people: usize,
    dances: Vec<(usize, usize)>,
}

fn input(random: &mut Random, parties: impl IntoIterator<Item = Party>) -> String {
    let cases: Vec<String> = parties.into_iter().map(|party| scrambled(random, party)).collect();
    format!("{}\n{}", cases.len(), cases.concat())
}

/// The party as text, with the guests renumbered and the dances in any order and direction, so that
/// the layout gives no distance away.
fn scrambled(random: &mut Random, Party { people, mut dances }: Party) -> String {
    let mut number: Vec<usize> = (0..people).collect();
    random.shuffle(&mut number[1..]);
    random.shuffle(&mut dances);
    let renumbered = dances.iter().map(|&(a, b)| (number[a], number[b]));
    let lines = pair_lines(renumbered.map(|(a, b)| random.pick(&[(a, b), (b, a)])));
    format!("\n{people} {}\n{lines}", dances.len())
}

fn max_dances(people: usize) -> usize {
    people * (people - 1) / 2
}

fn chain() -> Party {
    Party { people: MAX_PEOPLE, dances: (1..MAX_PEOPLE).map(|guest| (guest - 1, guest)).collect() }
}

fn star() -> Party {
    Party { people: MAX_PEOPLE, dances: (1..MAX_PEOPLE).map(|guest| (0, guest)).collect() }
}

fn complete(people: usize) -> Party {
    Party { people, dances: (0..people).flat_map(|a| (0..a).map(move |b| (a, b))).collect() }
}

/// Everyone dances with the whole of the next layer, so shortest paths multiply at each one.
fn layers(people: usize, width: usize) -> Party {
    let Party { people, mut dances } = complete(people);
    dances.retain(|&(a, b)| a / width == b / width + 1);
    Party { people, dances }
}

/// Person 0 has far more dances than there are people, and every partner matters.
fn repeats() -> Party {
    let mut party = star();
    party.dances.extend(std::iter::repeat_n((0, 1), 3000));
    party
}

/// Layers with repeated dances: if all of them differed, every distance would be 1.
fn most_dances(random: &mut Random) -> Party {
    let mut party = layers(MAX_PEOPLE, 100);
    let distinct = party.dances.len();
    while party.dances.len() < max_dances(MAX_PEOPLE) {
        party.dances.push(random.pick(&party.dances[..distinct]));
    }
    party
}

/// A random tree and `extra` more dances, which may be repeats.
fn connected(random: &mut Random, people: usize, extra: usize) -> Party {
    let mut dances: Vec<_> = (1..people).map(|guest| (guest, random.below(guest))).collect();
    for _ in 0..extra {
        let guest = random.within(1..=people - 1);
        dances.push((guest, random.below(guest)));
    }
    Party { people, dances }
}

fn small_party(random: &mut Random) -> Party {
    let people = random.within(2..=10);
    let room = max_dances(people) - (people - 1);
    let extra = random.within(0..=room.min(people));
    connected(random, people, extra)
}
