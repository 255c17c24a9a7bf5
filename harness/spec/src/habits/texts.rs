//! What the strings of a case hold.

use std::collections::BTreeMap;

use super::{Answers, Case};
use crate::query::is_balanced;
use crate::text::kind;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Question {
    /// They have at least so many characters of a kind: small letters, capitals, digits, or one sign.
    Holds { kind: u8, copies: usize },
    /// The brackets of a field nest properly.
    Balanced(usize),
}

pub fn contents(case: &Case, copies: usize) -> Answers {
    let mut counts: BTreeMap<u8, usize> = (b'!'..=b'~').map(|it| (kind(it), 0)).collect();
    for &character in case.strings.values().flatten().copied().flatten() {
        *counts.entry(kind(character)).or_default() += 1;
    }
    let held =
        counts.into_iter().map(|(kind, count)| (Question::Holds { kind, copies }, count >= copies));
    let nests =
        |text: &&[u8]| is_balanced(&text.iter().copied().map(i64::from).collect::<Vec<_>>());
    let balanced =
        case.strings.iter().map(|(&id, all)| (Question::Balanced(id), all.iter().all(nests)));
    held.chain(balanced).map(|(it, is_kept)| (super::Question::Text(it), is_kept)).collect()
}
