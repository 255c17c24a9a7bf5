//! How the values of one field, or of two, stand to each other.

use std::collections::HashMap;
use std::hash::Hash;

use super::{Answers, Case};

/// The pairs of any more fields are too many to look at.
const MOST_FIELDS: usize = 8;

/// With the ids of the fields. The first is the lesser of the two.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Question {
    /// Of one field with itself: no value repeats.
    Disjoint(usize, usize),
    /// In each row.
    Differ(usize, usize),
    AsLong(usize, usize),
    Subset(usize, usize),
    /// With no more copies of any value.
    Submultiset(usize, usize),
    Subsequence(usize, usize),
    NoGreaterSum(usize, usize),
    /// The field has so many copies of a value.
    Copies {
        id: usize,
        value: i64,
        count: usize,
    },
    OneDiffers(usize),
    OneDiffersInParity(usize),
    OneGreatest(usize),
    OneLeast(usize),
    OneCommonest(usize),
}

type Column<'a, T> = (usize, &'a [T]);

pub fn shared_values(case: &Case) -> Answers {
    fn of<T: Eq + Hash>(columns: &[Column<T>]) -> Vec<(Question, bool)> {
        let mut answers = Vec::new();
        for (at, &(id, own)) in columns.iter().enumerate().filter(|it| it.1.1.len() > 1) {
            let copies = copies(own);
            answers.push((Question::Disjoint(id, id), copies.len() == own.len()));
            answers.extend(columns[at + 1..].iter().map(|&(other, values)| {
                (Question::Disjoint(id, other), values.iter().all(|it| !copies.contains_key(it)))
            }));
        }
        let rows = pairs(columns).filter(|(a, b)| a.0 < b.0 && a.1.len() == b.1.len());
        answers.extend(rows.map(|(a, b)| {
            (Question::Differ(a.0, b.0), a.1.iter().zip(b.1).all(|(own, other)| own != other))
        }));
        answers
    }
    answers([of(&first(&case.numbers)), of(&first(&case.strings))].concat())
}

pub fn inclusions(case: &Case) -> Answers {
    fn of<T: Eq + Hash>(columns: &[Column<T>]) -> Vec<(Question, bool)> {
        let inclusions = |((id, part), (other, whole)): (Column<T>, Column<T>)| {
            let (needed, held, mut rest) = (copies(part), copies(whole), whole.iter());
            [
                (Question::Subset(id, other), needed.keys().all(|it| held.contains_key(it))),
                (
                    Question::Submultiset(id, other),
                    needed.iter().all(|it| held.get(it.0) >= Some(it.1)),
                ),
                (Question::Subsequence(id, other), part.iter().all(|own| rest.any(|it| it == own))),
            ]
        };
        pairs(columns).flat_map(inclusions).collect()
    }
    let mut words = first(&case.strings);
    words.retain(|it| it.1.len() > 1);
    answers([of(&first(&case.numbers)), of(&words), of(&letters(case))].concat())
}

pub fn lengths(case: &Case) -> Answers {
    let strings = letters(case);
    let pairs = pairs(&strings).filter(|(a, b)| a.0 < b.0);
    answers(pairs.map(|(a, b)| (Question::AsLong(a.0, b.0), a.1.len() == b.1.len())))
}

/// Of the values that mark something in an array or a matrix.
pub fn marks(case: &Case) -> Answers {
    let arrays = first(&case.numbers).into_iter().filter(|it| it.1.len() > 1);
    answers(arrays.flat_map(|(id, values)| {
        [-1, 0, 1].into_iter().flat_map(move |value| {
            let own = values.iter().filter(|&&it| it == value).count();
            [1, 2].map(|count| (Question::Copies { id, value, count }, own == count))
        })
    }))
}

pub fn totals(case: &Case) -> Answers {
    let sum = |values: &[i64]| values.iter().copied().map(i128::from).sum::<i128>();
    let columns = first(&case.numbers);
    answers(pairs(&columns).map(|(a, b)| (Question::NoGreaterSum(a.0, b.0), sum(a.1) <= sum(b.1))))
}

pub fn exceptions(case: &Case) -> Answers {
    fn one_differs<T: Eq + Hash>(values: &[T]) -> bool {
        let copies = copies(values);
        copies.len() == 2 && copies.values().any(|&count| count == 1)
    }
    let of_numbers = first(&case.numbers).into_iter().flat_map(|(id, values)| {
        let parities: Vec<_> = values.iter().map(|it| it & 1).collect();
        [
            (Question::OneDiffers(id), one_differs(values)),
            (Question::OneDiffersInParity(id), one_differs(&parities)),
        ]
    });
    let of_letters = letters(case).into_iter();
    answers(
        of_numbers.chain(of_letters.map(|(id, it)| (Question::OneDiffers(id), one_differs(it)))),
    )
}

pub fn winners(case: &Case) -> Answers {
    fn is_alone<T: PartialEq>(values: &[T], best: Option<&T>) -> bool {
        values.iter().filter(|&it| Some(it) == best).count() == 1
    }
    fn commonest<T: Eq + Hash>((id, values): Column<T>) -> (Question, bool) {
        let counts: Vec<_> = copies(values).into_values().collect();
        (Question::OneCommonest(id), is_alone(&counts, counts.iter().max()))
    }
    let of_numbers = first(&case.numbers).into_iter().flat_map(|(id, values)| {
        [
            (Question::OneGreatest(id), is_alone(values, values.iter().max())),
            (Question::OneLeast(id), is_alone(values, values.iter().min())),
            commonest((id, values)),
        ]
    });
    let of_strings = first(&case.strings).into_iter().map(commonest);
    answers(of_numbers.chain(of_strings).chain(letters(case).into_iter().map(commonest)))
}

fn answers(own: impl IntoIterator<Item = (Question, bool)>) -> Answers {
    own.into_iter()
        .map(|(question, is_kept)| (super::Question::Columns(question), is_kept))
        .collect()
}

fn first<'a, T: 'a>(
    fields: impl IntoIterator<Item = (&'a usize, &'a Vec<T>)>,
) -> Vec<Column<'a, T>> {
    fields.into_iter().take(MOST_FIELDS).map(|(&id, values)| (id, &values[..])).collect()
}

/// Of each field that is a single string.
fn letters<'a>(case: &'a Case) -> Vec<Column<'a, u8>> {
    let single = first(&case.strings).into_iter().filter(|it| it.1.len() == 1);
    single.map(|(id, strings)| (id, strings[0])).collect()
}

/// Both ways round. Two single values show nothing.
fn pairs<'a, T>(columns: &[Column<'a, T>]) -> impl Iterator<Item = (Column<'a, T>, Column<'a, T>)> {
    let all = columns.iter().flat_map(|&a| columns.iter().map(move |&b| (a, b)));
    all.filter(|(a, b)| a.0 != b.0 && a.1.len() + b.1.len() > 2)
}

pub fn copies<T: Eq + Hash>(values: &[T]) -> HashMap<&T, usize> {
    let mut copies = HashMap::new();
    for value in values {
        *copies.entry(value).or_default() += 1;
    }
    copies
}
