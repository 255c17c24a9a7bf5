//! The single file of competitest.nvim: a Lua table of tests by number, in `MessagePack`.

use std::path::Path;

use anyhow::{Context, Result};
use rmp::decode;

use super::{Contents, LARGEST_FILE, Test};
use crate::load::MOST_TESTS;
use crate::load::clean::read_raw;

pub fn read(file: &Path) -> Result<Contents> {
    let tests = tests(&mut &*read_raw(file, LARGEST_FILE)?)
        .with_context(|| format!("{}: not tests of competitest.nvim", file.display()))?;
    Ok(Contents { tests, ..Contents::default() })
}

/// A table whose numbers start at 1 and have no gap is saved as a list.
fn tests(rest: &mut &[u8]) -> Option<Vec<Test>> {
    let is_list = decode::read_array_len(&mut &**rest).is_ok();
    let count = if is_list { decode::read_array_len(rest) } else { decode::read_map_len(rest) };
    let mut tests = Vec::new();
    for place in 1..=count.ok()? {
        let number: u32 = if is_list { place } else { decode::read_int(rest).ok()? };
        tests.push((number, test(number, rest)?));
        // That is enough for the file to be refused.
        if tests.len() > MOST_TESTS {
            *rest = &[];
            break;
        }
    }
    tests.sort_by_key(|(number, _)| *number);
    rest.is_empty().then(|| tests.into_iter().map(|(_, test)| test).collect())
}

fn test(number: u32, rest: &mut &[u8]) -> Option<Test> {
    let mut test = Test { name: Some(number.to_string()), ..Test::default() };
    for _ in 0..decode::read_map_len(rest).ok()? {
        match (string(rest)?, string(rest)?) {
            (b"input", input) => test.input = input.into(),
            (b"output", answer) => test.answer = Some(answer.into()),
            _ => return None,
        }
    }
    Some(test)
}

/// Lua's strings need not be UTF-8, and may be marked as binary.
fn string<'a>(rest: &mut &'a [u8]) -> Option<&'a [u8]> {
    let is_text = decode::read_str_len(&mut &**rest).is_ok();
    let length = if is_text { decode::read_str_len(rest) } else { decode::read_bin_len(rest) };
    rest.split_off(..length.ok()? as usize)
}
