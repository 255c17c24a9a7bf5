//! A package's constants, which stand as `{{name}}` in its YAML files and programs.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};

use crate::model::Size;

/// Puts in the values, which are not searched again: they could double the text at each round.
pub fn fill(text: &str, constants: &BTreeMap<String, String>, largest: Size) -> Result<String> {
    let mut filled = String::new();
    for piece in text.split_inclusive("}}") {
        let mention = piece.strip_suffix("}}").and_then(|text| text.rsplit_once("{{"));
        match mention.and_then(|(before, name)| Some([before, constants.get(name)?])) {
            Some(parts) => filled.extend(parts),
            None => filled.push_str(piece),
        }
        ensure!(
            filled.len() as u64 <= largest.0,
            "with its constants, it is larger than the limit of {largest}"
        );
    }
    Ok(filled)
}
