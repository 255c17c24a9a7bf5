//! What a query needs of the earlier ones, as when only what was added may be removed.

use std::collections::{HashMap, HashSet};

use super::case::Query;
use super::{Answers, Case};

/// Any later kinds of query, and any later numbers of one, are not looked at.
const MOST: usize = 5;

/// About each query of a `kind`, and the earlier ones of the `other` kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Question {
    kind: usize,
    other: usize,
    need: Need,
}

/// With the position of a number in the query.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Need {
    /// There is one of them.
    Any,
    /// There is one that no query of this kind has used up.
    Unused,
    /// None has the same numbers.
    New,
    /// One that has not been used up has the same numbers.
    UnusedTwin,
    /// The number is among theirs.
    Mentioned(usize),
    /// It is from 1 to their count.
    WithinCount(usize),
    /// It is the position of one among all the queries.
    Position(usize),
}

/// The earlier queries of one kind.
#[derive(Default)]
struct Past<'a> {
    count: usize,
    copies: HashMap<&'a [i64], usize>,
    numbers: HashSet<i64>,
}

pub fn history(case: &Case) -> Answers {
    let mut past: [Past; MOST] = Default::default();
    let mut answers = HashMap::new();
    let rows = case.queries.iter().enumerate().filter(|it| it.1.kind < MOST);
    for (row, &Query { kind, ref numbers }) in rows {
        let copies = |past: &Past| past.copies.get(&numbers[..]).copied().unwrap_or(0);
        for (other, theirs) in past.iter().enumerate() {
            let mut note = |need, is_met: bool| {
                *answers.entry(Question { kind, other, need }).or_insert(true) &= is_met;
            };
            note(Need::Any, theirs.count > 0);
            note(Need::Unused, theirs.count > past[kind].count);
            if !numbers.is_empty() {
                note(Need::New, copies(theirs) == 0);
                note(Need::UnusedTwin, copies(theirs) > copies(&past[kind]));
            }
            for (at, number) in numbers.iter().enumerate().take(MOST) {
                let index = usize::try_from(*number).ok().and_then(|it| it.checked_sub(1));
                let earlier = index.and_then(|index| case.queries[..row].get(index));
                note(Need::Mentioned(at), theirs.numbers.contains(number));
                note(Need::WithinCount(at), index.is_some_and(|index| index < theirs.count));
                note(Need::Position(at), earlier.is_some_and(|it| it.kind == other));
            }
        }
        past[kind].count += 1;
        *past[kind].copies.entry(numbers).or_default() += 1;
        past[kind].numbers.extend(numbers);
    }
    answers.into_iter().map(|(it, is_kept)| (super::Question::Queries(it), is_kept)).collect()
}
