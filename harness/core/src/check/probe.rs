//! Finds out whether a checker or an interactor rejects anything, by showing it outputs that are wrong.

use std::io::{self, Write};
use std::ops::ControlFlow;

use anyhow::Result;
use cpjudge_exec::{Blob, Conversation, Speaker};

use super::cursor::is_space;
use super::{CheckResult, number};
use crate::model::{Laxities, Laxity, Verdict};

const LONGEST_READ: u64 = 1 << 20;
/// So many bytes of an output tell its shape.
const HEAD: u64 = 4096;
/// More than most games allow.
const WRONG_MOVES: usize = 20_000;

/// `accepted` is an output that it has accepted. The wrong ones have its shape, so that the checker
/// can still read them.
pub fn laxity(
    known: &Laxities,
    (accepted, is_scored): (&Blob, bool),
    mut ask: impl FnMut(&Blob) -> Result<CheckResult>,
) -> Laxity {
    let head = accepted.read(0..HEAD).unwrap_or_default();
    let has_number = tokens(&head).any(|token| number::parse(token).is_some());
    *known.of_shape(has_number, tokens(&head).nth(1).is_some()).get_or_init(|| {
        let text = accepted.read(0..LONGEST_READ).unwrap_or_default();
        let mut accepts = |wrong: &[u8]| {
            Some(ask(&Blob::from_bytes(wrong).ok()?).ok()?.verdict == Verdict::Accepted)
        };
        match laxity_about_all(&text, &mut accepts) {
            // One value need not change a score.
            Laxity::Nothing if !is_scored => laxity_about_ends(text.trim_ascii(), accepts),
            laxity => laxity,
        }
    })
}

/// `accepts` gives `None` where the checker crashes.
fn laxity_about_all(text: &[u8], mut accepts: impl FnMut(&[u8]) -> Option<bool>) -> Laxity {
    let nonsense = with_tokens(text, wrong_token);
    let verdict = accepts(if nonsense.trim_ascii().is_empty() { b"?!?\n" } else { &nonsense });
    // Of these numbers one may be right too, but hardly all.
    let (numbers, laxity): (&[&[&str]], _) = match verdict {
        Some(true) => return Laxity::Nonsense,
        // It may reject only what it cannot read.
        Some(false) => (&[&["987654321", "5", "31416"], &["0"], &["1"], &["2"]], Laxity::AnyNumber),
        // It has crashed, as one does that uses a number as an index.
        None => (&[&["0"], &["1"], &["2"]], Laxity::Nonsense),
    };
    let with_numbers = |cycle: &&[&str]| {
        with_tokens(text, |index, token| {
            number::parse(token).map_or(token, |_| cycle[index % cycle.len()].as_bytes()).to_vec()
        })
    };
    let mut passes = 0;
    for wrong in numbers.iter().map(with_numbers).filter(|wrong| *wrong != text) {
        match accepts(&wrong).or(verdict) {
            Some(false) => return Laxity::Nothing,
            accepted => passes += usize::from(accepted.is_some()),
        }
    }
    if passes > 1 { laxity } else { Laxity::Nothing }
}

/// The last token is made wrong, and the first if that is a number.
fn laxity_about_ends(text: &[u8], mut accepts: impl FnMut(&[u8]) -> Option<bool>) -> Laxity {
    let count = tokens(text).count();
    let starts_with_number = tokens(text).next().and_then(number::parse).is_some();
    let with_wrong = |place: usize| {
        with_tokens(
            text,
            |at, token| if at == place { wrong_token(0, token) } else { token.into() },
        )
    };
    let (wrong, laxity) = match (count, starts_with_number) {
        (0 | 1, false) => return Laxity::Nothing,
        // It has been tried far too low, so it becomes far too high.
        (1, true) => (vec![b"1987654321".to_vec()], Laxity::HugeNumber),
        (_, true) => (vec![with_wrong(count - 1), with_wrong(0)], Laxity::WrongEnd),
        (_, false) => (vec![with_wrong(count - 1)], Laxity::WrongEnd),
    };
    let is_lax =
        wrong.iter().any(|it| it != text && accepts(&[it, &b"\n"[..]].concat()) == Some(true));
    if is_lax { laxity } else { Laxity::Nothing }
}

pub fn with_nonsense_after(answer: &Blob) -> io::Result<Blob> {
    let mut file = cpjudge_exec::memory_file()?;
    answer.copy_to(&mut file)?;
    file.write_all(b"\n?!?\n")?;
    Blob::new(file)
}

pub fn has_fewer_tokens(output: &Blob, answer: &Blob) -> io::Result<bool> {
    let count = |file: &Blob| {
        let (mut tokens, mut was_space) = (0_u64, true);
        let scanned = file.scan(0..file.size(), |_, piece| {
            for is_space in piece.iter().map(|&byte| is_space(byte)) {
                tokens += u64::from(was_space && !is_space);
                was_space = is_space;
            }
            ControlFlow::<()>::Continue(())
        });
        scanned.map(|_| tokens)
    };
    Ok(count(output)? < count(answer)?)
}

pub fn first_line_of_several(output: &Blob) -> io::Result<Option<Blob>> {
    let text = output.read(0..LONGEST_READ)?;
    let end = memchr::memchr(b'\n', text.trim_ascii_end());
    end.map(|end| Blob::from_bytes(&text[..=end])).transpose()
}

/// Answers in the shape of an output, with values far above it and far below.
pub fn odd_answers(output: &Blob) -> [Vec<u8>; 2] {
    let text = output.read(0..LONGEST_READ).unwrap_or_default();
    [&b"999999999"[..], b"-999999999"].map(|value| with_tokens(&text, |_, _| value.to_vec()))
}

/// A solution's last line, made wrong and said again and again. A first word such as `!` stays.
/// `None` if it is known to have said nothing.
pub fn wrong_moves(accepted: &Conversation) -> Option<Vec<u8>> {
    let lines = accepted.lines.iter().filter(|(speaker, _)| *speaker == Speaker::Solution);
    let last = lines.map(|(_, line)| line.bytes.trim_ascii()).rfind(|line| !line.is_empty());
    // A talkative interactor pushes the solution's lines out of the record.
    let last = last.or((accepted.hidden_lines > 0).then_some(b"0"))?;
    let wrong = with_tokens(last, |index, token| {
        let is_command = index == 0 && token != last && number::parse(token).is_none();
        if is_command { token.to_vec() } else { wrong_token(index, token) }
    });
    Some([&wrong, b"\n".as_slice()].concat().repeat(WRONG_MOVES))
}

/// A number becomes negative, like no neighbour, and with no digit of the right one.
fn wrong_token(index: usize, token: &[u8]) -> Vec<u8> {
    if number::parse(token).is_none() {
        return b"?!?".to_vec();
    }
    let digit = (b'1'..=b'9').rfind(|digit| !token.contains(digit)).unwrap_or(b'9');
    [b"-".as_slice(), &vec![digit; 9 - index % 3]].concat()
}

fn tokens(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(|&byte| is_space(byte)).filter(|token| !token.is_empty())
}

fn with_tokens(text: &[u8], replace: impl Fn(usize, &[u8]) -> Vec<u8>) -> Vec<u8> {
    let runs = text.chunk_by(|a, b| is_space(*a) == is_space(*b)).enumerate();
    runs.flat_map(
        |(index, run)| if is_space(run[0]) { run.to_vec() } else { replace(index / 2, run) },
    )
    .collect()
}
