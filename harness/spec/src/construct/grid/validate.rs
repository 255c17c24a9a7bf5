//! Reads a grid or a string, and counts its marks.

use super::lower::Grid;
use crate::document::Board;
use crate::text::count;
use crate::validate::cursor::quote;
use crate::validate::reader::Reader;

pub fn board(reader: &mut Reader, grid: &Grid, name: &str) -> Result<Board, String> {
    let mut allowed = [false; 256];
    for &byte in grid.alphabet.iter().chain(grid.marks.iter().map(|mark| &mark.byte)) {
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
        let wanted = if fewest == most { most.to_string() } else { format!("{fewest}..{most}") };
        let wrong = || format!("{name} has {}, not {wanted}", count(row.len(), "character"));
        if (fewest..=most).contains(&row.len()) { Ok(()) } else { Err(wrong()) }
    };
    let extents =
        grid.sides.iter().map(|side| reader.scope.extent(side)).collect::<Result<Vec<_>, _>>()?;
    let mut board =
        Board { sides: extents.iter().map(|extent| extent.0).collect(), cells: Vec::new() };
    if let [(fewest, most)] = extents[..] {
        let is_empty = most == 0 || (fewest == 0 && reader.cursor.is_line_spent());
        let text = match (is_empty, allowed[usize::from(b' ')]) {
            (true, _) => &[],
            (false, true) => reader.cursor.rest_of_line(|| name.into())?,
            (false, false) => reader.cursor.token(|| name.into())?,
        };
        check(text, (fewest, most), name)?;
        if let Some(at) = grid.pattern.as_ref().and_then(|automaton| automaton.mismatch(text)) {
            return Err(match text.get(at..=at) {
                Some(wrong) => format!("character {} of {name} cannot be {}", at + 1, quote(wrong)),
                None => format!("{name} ends before its pattern does"),
            });
        }
        board = Board { sides: vec![text.len()], cells: text.into() };
    } else if let Some((&width @ 1.., outer)) = board.sides.split_last() {
        for _ in 0..outer.iter().product::<usize>() {
            let start = board.cells.len();
            for _ in 0..if grid.is_spaced { width } else { 1 } {
                let token = reader.cursor.token(|| "a row of the grid".into())?;
                board.cells.extend(token);
            }
            check(&board.cells[start..], (width, width), "the row")?;
            reader.cursor.end_line()?;
        }
    }
    for mark in &grid.marks {
        let (fewest, most) = reader.scope.counts(&mark.count)?;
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
    Ok(board)
}
