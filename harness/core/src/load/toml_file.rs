//! Reads a TOML file, with errors that name the line and suggest the nearest key.

use std::fmt;
use std::marker::PhantomData;
use std::path::Path;
use std::str::FromStr;

use anyhow::{Result, anyhow};
use serde::de::{self, Deserialize, DeserializeOwned, Deserializer};

use super::clean::read_text;
use crate::model::Size;
use crate::text;

const LARGEST_FILE: Size = Size::mib(1);

pub fn read<T: DeserializeOwned>(path: &Path) -> Result<T> {
    let source = read_text(path, LARGEST_FILE)?;
    toml::from_str(&source).map_err(|error| {
        let before = source.get(..error.span().map_or(0, |span| span.start)).unwrap_or_default();
        let line = before.matches('\n').count() + 1;
        let column = before.chars().rev().take_while(|&c| c != '\n').count() + 1;
        anyhow!("{}:{line}:{column}: {}", path.display(), explain(error.message()))
    })
}

/// Whether it is a file that sets some keys of `T`, and no others.
pub fn has_keys_of<T: DeserializeOwned>(file: &Path) -> bool {
    file.is_file()
        && read::<T>(file).is_ok()
        && read::<toml::Table>(file).is_ok_and(|table| !table.is_empty())
}

/// Rewords serde's "unknown field `a`, expected one of `b`, `c`".
fn explain(message: &str) -> String {
    let unknown =
        message.strip_prefix("unknown field `").and_then(|text| text.rsplit_once("`, expected"));
    let Some((key, expected)) = unknown else {
        return message.replace("missing field", "missing key");
    };
    let known: Vec<&str> = expected.split('`').skip(1).step_by(2).collect();
    match text::suggestion(key, known.iter().copied()) {
        none if none.is_empty() => {
            format!("unknown key `{key}`; the keys are {}", known.join(", "))
        }
        suggestion => format!("unknown key `{key}`{suggestion}"),
    }
}

/// A string or a number, parsed just as the flag of the same meaning is.
pub struct Parsed<T>(pub T);

impl<'de, T: FromStr<Err = String>> Deserialize<'de> for Parsed<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(ParsedVisitor(PhantomData))
    }
}

struct ParsedVisitor<T>(PhantomData<T>);

impl<T: FromStr<Err = String>> de::Visitor<'_> for ParsedVisitor<T> {
    type Value = Parsed<T>;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a string or a number")
    }

    fn visit_str<E: de::Error>(self, value: &str) -> Result<Self::Value, E> {
        let invalid = |cause| E::custom(format!("invalid value `{value}`: {cause}"));
        value.parse().map(Parsed).map_err(invalid)
    }

    fn visit_i64<E: de::Error>(self, value: i64) -> Result<Self::Value, E> {
        self.visit_str(&value.to_string())
    }

    fn visit_f64<E: de::Error>(self, value: f64) -> Result<Self::Value, E> {
        self.visit_str(&format!("{value:?}"))
    }
}
