//! Reads numbers, arrays, words, strings and grids. Errors are messages.

use std::collections::HashSet;

use super::Reader;
use super::cursor::quote;
use crate::document::{Board, Value};
use crate::spec::{Cells, List, Order, Range};
use crate::text::count;
use crate::write::shown;

impl Reader<'_> {
    pub fn number(&mut self, range: &Range, name: impl Fn() -> String) -> Result<i64, String> {
        let token = self.cursor.token(&name)?;
        let Some(value) = parse_number(token, range.decimals) else {
            let kind = match range.decimals {
                0 => "an integer".into(),
                decimals => format!("a number with at most {}", count(decimals, "decimal")),
            };
            return Err(format!("{} must be {kind}, and is {}", name(), quote(token)));
        };
        let (low, high) = self.scope.bounds(range)?;
        i64::try_from(value).ok().filter(|value| (low..=high).contains(value)).ok_or_else(|| {
            let [low, high] = [low, high].map(|bound| shown(bound, range.decimals));
            format!("{} is {}, outside {low}..{high}", name(), quote(token))
        })
    }

    pub fn list(&mut self, list: &List, name: &str) -> Result<Value, String> {
        let outer_position = self.scope.position;
        let mut numbers: Vec<i64> = Vec::new();
        let mut seen = HashSet::new();
        for position in 1..=self.scope.length(&list.length)? {
            self.scope.position = position as i128;
            let name = || format!("element {position} of {name}");
            let number = self.number(&list.range, name)?;
            match (list.order, numbers.last()) {
                (Some(Order::Ascending), Some(&last)) if number < last => {
                    return Err(format!("{} is less than the one before", name()));
                }
                (Some(Order::Descending), Some(&last)) if number > last => {
                    return Err(format!("{} is more than the one before", name()));
                }
                _ if list.is_distinct && !seen.insert(number) => {
                    return Err(format!("{} repeats an earlier one", name()));
                }
                _ => numbers.push(number),
            }
        }
        self.scope.position = outer_position;
        Ok(Value::List(numbers))
    }

    pub fn word(&mut self, parts: &[Vec<Vec<u8>>], name: &str) -> Result<Value, String> {
        let token = self.cursor.token(|| name.into())?;
        let pieces = token.chunks(if parts.len() == 1 { token.len() } else { 1 });
        let has_length = pieces.len() == parts.len();
        let choice = |(part, piece): (&Vec<Vec<u8>>, &[u8])| {
            Some(part.iter().position(|it| it == piece)? as i64)
        };
        let choices =
            parts.iter().zip(pieces).map(choice).collect::<Option<_>>().filter(|_| has_length);
        choices.map(Value::List).ok_or_else(|| format!("{name} cannot be {}", quote(token)))
    }

    pub fn cells(&mut self, spec: &Cells, name: &str) -> Result<Value, String> {
        let mut allowed = [false; 256];
        for &byte in spec.alphabet.iter().chain(spec.marks.iter().map(|mark| &mark.byte)) {
            allowed[usize::from(byte)] = true;
        }
        let check = |row: &[u8], (fewest, most): (usize, usize), name: &str| {
            if let Some(at) = row.iter().position(|&byte| !allowed[usize::from(byte)]) {
                return Err(format!(
                    "character {} of {name} cannot be {}",
                    at + 1,
                    quote(&row[at..=at])
                ));
            }
            let wanted =
                if fewest == most { most.to_string() } else { format!("{fewest}..{most}") };
            let wrong = || format!("{name} has {}, not {wanted}", count(row.len(), "character"));
            if (fewest..=most).contains(&row.len()) { Ok(()) } else { Err(wrong()) }
        };
        let extents =
            spec.sides.iter().map(|side| self.scope.extent(side)).collect::<Result<Vec<_>, _>>()?;
        let mut board =
            Board { sides: extents.iter().map(|extent| extent.0).collect(), cells: Vec::new() };
        if let [(fewest, most)] = extents[..] {
            let is_empty = most == 0 || (fewest == 0 && self.cursor.is_line_spent());
            let text = if is_empty { &[] } else { self.cursor.token(|| name.into())? };
            check(text, (fewest, most), name)?;
            board = Board { sides: vec![text.len()], cells: text.into() };
        } else if let Some((&width @ 1.., outer)) = board.sides.split_last() {
            for _ in 0..outer.iter().product::<usize>() {
                let start = board.cells.len();
                for _ in 0..if spec.is_spaced { width } else { 1 } {
                    let token = self.cursor.token(|| "a row of the grid".into())?;
                    board.cells.extend(token);
                }
                check(&board.cells[start..], (width, width), "the row")?;
                self.cursor.end_line()?;
            }
        }
        for mark in &spec.marks {
            let (fewest, most) = self.scope.counts(&mark.count)?;
            let found = memchr::memchr_iter(mark.byte, &board.cells).count();
            if !(fewest..=most).contains(&found) {
                let wanted = if found < fewest {
                    format!("at least {fewest}")
                } else {
                    format!("at most {most}")
                };
                return Err(format!(
                    "{} occurs {}; expected {wanted}",
                    quote(&[mark.byte]),
                    count(found, "time")
                ));
            }
        }
        Ok(Value::Cells(Box::new(board)))
    }
}

/// A number times 10 to the `decimals`. Leading zeros, `+` and `-0` are refused, as judges do.
fn parse_number(token: &[u8], decimals: u32) -> Option<i128> {
    let unsigned = token.strip_prefix(b"-").unwrap_or(token);
    let mut parts = unsigned.splitn(2, |&byte| byte == b'.');
    let (whole, fraction) = (parts.next()?, parts.next());
    if matches!(whole, [] | [b'0', _, ..]) || fraction == Some(&[]) {
        return None;
    }
    let fraction = fraction.unwrap_or_default();
    let missing = decimals.checked_sub(fraction.len().try_into().ok()?)?;
    let mut size = 0i128;
    for digit in whole.iter().chain(fraction) {
        size = size.saturating_mul(10).saturating_add(char::from(*digit).to_digit(10)?.into());
    }
    let size = size.saturating_mul(10i128.pow(missing));
    if unsigned.len() == token.len() { Some(size) } else { (size != 0).then_some(-size) }
}
