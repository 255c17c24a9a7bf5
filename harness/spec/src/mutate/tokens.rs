//! Edits to the text of an input. They know nothing of its spec, so they suit every construct, and
//! many of them are refused.

use super::constants::Constants;
use crate::generate::notable::{notable, related};
use crate::random::Random;

type Token = Vec<u8>;

/// An input as lines of tokens, none of them empty.
#[derive(Clone)]
pub struct Tokens(Vec<Vec<Token>>);

/// A line, and a token in it.
type At = (usize, usize);

impl Tokens {
    pub fn of(text: &[u8]) -> Self {
        let tokens = |line: &[u8]| -> Vec<Token> {
            line.split(|&byte| byte == b' ').filter(|it| !it.is_empty()).map(Vec::from).collect()
        };
        Self(text.split(|&byte| byte == b'\n').map(tokens).filter(|it| !it.is_empty()).collect())
    }

    pub fn text(&self) -> Vec<u8> {
        self.0.iter().flat_map(|line| line.join(&b' ').into_iter().chain(*b"\n")).collect()
    }

    pub fn numbers(&self) -> Vec<i64> {
        self.0.iter().flatten().filter_map(|token| number(token)).collect()
    }

    /// A number becomes a constant of the source, or a neighbour of one.
    pub fn put_constant(&mut self, random: &mut Random, constants: &Constants) -> Option<()> {
        let constant = *constants.numbers.get(random.below(constants.numbers.len()))?;
        let constant = random.pick(&[constant, constant, -constant]) + random.pick(&[0, 0, -1, 1]);
        *self.any_token(random)? = constant.to_string().into();
        Some(())
    }

    /// A string of the source replaces a token, or goes into it.
    pub fn put_literal(&mut self, random: &mut Random, constants: &Constants) -> Option<()> {
        let literal = constants.strings.get(random.below(constants.strings.len()))?;
        self.edit_string(random, |random, string| {
            let (last, anywhere) =
                (string.len().saturating_sub(literal.len()), random.below(string.len() + 1));
            let start = random.pick(&[0, last, anywhere.min(last)]);
            let replaced = match random.below(4) {
                0 => 0..string.len(),
                1 => anywhere..anywhere,
                _ => start..string.len().min(start + literal.len()),
            };
            string.splice(replaced, literal.iter().copied());
        })
    }

    pub fn change_number(&mut self, random: &mut Random) -> Option<()> {
        let (others, anything) = (self.numbers(), (i64::MIN, i64::MAX));
        let token = self.any_token(random)?;
        let old = number(token)?;
        let new = match random.below(8) {
            0..=2 => old.checked_add(random.pick(&[-1, -1, 1, 1, -2, 2]))?,
            3 => random.between(-3, 12),
            4 => notable(random, anything),
            5 => related(random, &[old], anything)?,
            _ => related(random, &others, anything)?,
        };
        *token = new.to_string().into();
        Some(())
    }

    /// Moves an amount from one number of a line to another, which keeps their sum.
    pub fn transfer(&mut self, random: &mut Random) -> Option<()> {
        let (line, from) = self.place(random)?;
        let tokens = &mut self.0[line];
        let whole = number(&tokens[from])?;
        let amount = random.pick(&[1, 1, 2, whole / 2, whole]);
        for (at, change) in [(from, amount.checked_neg()?), (random.below(tokens.len()), amount)] {
            tokens[at] = number(&tokens[at])?.checked_add(change)?.to_string().into();
        }
        Some(())
    }

    pub fn change_characters(&mut self, random: &mut Random) -> Option<()> {
        let donor = self.any_token(random)?.clone();
        self.edit_string(random, |random, string| {
            let (at, other) = (random.below(string.len()), random.below(string.len()));
            let stretch = at.min(other)..=at.max(other);
            match random.below(10) {
                0 | 1 => string[at] = random.pick(&donor),
                2 => string[at] = string[at].wrapping_add_signed(random.pick(&[-1, 1])),
                3 => string[at] = random.between(b'!'.into(), b'~'.into()) as u8,
                4 => string.swap(at, other),
                5 => string[stretch].reverse(),
                6 => string.insert(random.below(string.len() + 1), random.pick(&donor)),
                7 => _ = string.splice(at..at, string[stretch].to_vec()),
                8 => _ = string.remove(at),
                _ => *string = donor,
            }
        })
    }

    /// Swaps or copies two tokens or two lines, or turns a line round.
    pub fn rearrange(&mut self, random: &mut Random) -> Option<()> {
        let ((line, index), (other, other_index)) = (self.place(random)?, self.place(random)?);
        let lines = &mut self.0;
        match random.below(6) {
            0 => lines.swap(line, other),
            1 => lines[line] = lines[other].clone(),
            2 => lines[line][index] = lines[other][other_index].clone(),
            3 => lines[line].reverse(),
            _ => {
                let neighbour = random.below(lines[line].len());
                lines[line].swap(index, neighbour);
            }
        }
        Some(())
    }

    /// Repeats a line, or a token in each line of its length.
    pub fn grow(&mut self, random: &mut Random) -> Option<()> {
        let (line, index) = self.place(random)?;
        if random.one_in(2) {
            self.0.insert(line, self.0[line].clone());
            let above = random.below(line);
            let index = random.below(self.0[above].len());
            let count = &mut self.0[above][index];
            *count = number(count)?.checked_add(1)?.to_string().into();
        } else {
            let (width, to) = (self.0[line].len(), random.below(self.0[line].len() + 1));
            let lines = self.0[line..].iter_mut().take_while(|tokens| tokens.len() == width);
            lines.for_each(|tokens| tokens.insert(to, tokens[index].clone()));
            self.recount(random, (line, 0), width, width + 1);
        }
        Some(())
    }

    fn edit_string(
        &mut self,
        random: &mut Random,
        edit: impl FnOnce(&mut Random, &mut Token),
    ) -> Option<()> {
        let (line, index) = self.place(random)?;
        let string = &mut self.0[line][index];
        let old_length = string.len();
        edit(random, string);
        let length = string.len();
        if length != old_length && !random.one_in(4) {
            self.recount(random, (line, index), old_length, length);
        }
        Some(())
    }

    /// Corrects one of the numbers before `at` that may have been the length of what is there.
    fn recount(&mut self, random: &mut Random, at: At, old: usize, new: usize) {
        let is_count = |&(line, index): &At| number(&self.0[line][index]) == Some(old as i64);
        let counts: Vec<At> = self.places().take_while(|&it| it < at).filter(is_count).collect();
        if let Some(&(line, index)) = counts.get(random.below(counts.len())) {
            self.0[line][index] = new.to_string().into();
        }
    }

    fn places(&self) -> impl Iterator<Item = At> {
        let lines = self.0.iter().enumerate();
        lines.flat_map(|(line, tokens)| (0..tokens.len()).map(move |index| (line, index)))
    }

    /// Each line is as likely as any other, so that a long array does not hide its parameters.
    fn place(&self, random: &mut Random) -> Option<At> {
        let line = random.below(self.0.len());
        Some((line, random.below(self.0.get(line)?.len())))
    }

    fn any_token(&mut self, random: &mut Random) -> Option<&mut Token> {
        self.place(random).map(|(line, index)| &mut self.0[line][index])
    }
}

fn number(token: &[u8]) -> Option<i64> {
    str::from_utf8(token).ok()?.parse().ok()
}
