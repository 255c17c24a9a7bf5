//! YAML, read leniently: real packages write numbers, lists and flags in whatever way works.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail};
use serde_json::{Map, Value};

use crate::load::clean::read_text;
use crate::load::constants;
use crate::load::package::LARGEST_DESCRIPTION;

const DEEPEST: usize = 64;
const MOST_VALUES: usize = 250_000;

#[derive(Clone, Default)]
pub struct Yaml(pub Map<String, Value>);

impl Yaml {
    /// A file that is missing or empty has no keys. Each `{{name}}` is replaced first.
    pub fn read(file: &Path, constants: &BTreeMap<String, String>) -> Result<Self> {
        if file.symlink_metadata().is_err() {
            return Ok(Self::default());
        }
        let source = read_text(file, LARGEST_DESCRIPTION)?;
        Self::parse(&source, constants).with_context(|| file.display().to_string())
    }

    pub fn parse(source: &str, constants: &BTreeMap<String, String>) -> Result<Self> {
        let source = constants::fill(source, constants, LARGEST_DESCRIPTION)?;
        let is_blank = source
            .lines()
            .map(str::trim)
            .all(|line| matches!(line, "" | "---") || line.starts_with('#'));
        let value = if is_blank { Ok(Value::Null) } else { parse(&source) };
        match value.map_err(|error| anyhow!(error))? {
            Value::Object(keys) => Ok(Self(keys)),
            Value::Null => Ok(Self::default()),
            _ => bail!("expected keys with values"),
        }
    }

    pub fn of(value: &Value) -> Self {
        Self(value.as_object().cloned().unwrap_or_default())
    }

    pub fn get(&self, key: &str) -> Option<&Value> {
        self.0.get(key).filter(|value| !value.is_null())
    }

    pub fn table(&self, key: &str) -> Self {
        self.get(key).map(Self::of).unwrap_or_default()
    }

    /// For a table whose loss would change a verdict.
    pub fn strict_table(&self, key: &str) -> Result<Self> {
        match self.get(key) {
            Some(value) if !value.is_object() => bail!("`{key}` must hold keys with values"),
            _ => Ok(self.table(key)),
        }
    }

    pub fn text(&self, key: &str) -> Option<String> {
        self.get(key).map(plain)
    }

    /// A list, or a string of words.
    pub fn words(&self, key: &str) -> Vec<String> {
        self.get(key).map(words).unwrap_or_default()
    }

    pub fn number(&self, key: &str) -> Result<Option<f64>> {
        let parse = |text: String| {
            let number = text.parse::<f64>().ok().filter(|number| number.is_finite());
            number.with_context(|| format!("`{key}` must be a number, and is `{text}`"))
        };
        self.text(key).map(parse).transpose()
    }

    /// These keys, and those of `weaker` that are not among them.
    pub fn over(mut self, weaker: &Self) -> Self {
        self.0.retain(|_, value| !value.is_null());
        for (key, value) in &weaker.0 {
            self.0.entry(key).or_insert_with(|| value.clone());
        }
        self
    }

    pub fn unknown_keys<'a>(&'a self, known: &'a str) -> impl Iterator<Item = &'a String> {
        self.0.keys().filter(move |key| !known.split(' ').any(|known| known == *key))
    }
}

/// An alias counts as all that it stands for.
fn parse(source: &str) -> Result<Value, String> {
    let options = serde_saphyr::options! {
        // An argument such as `n` or a group such as `01` must keep its spelling.
        strict_booleans: true,
        leading_zero_numbers_as_strings: true,
        // `~` is the key of a generated case that has only a number.
        null_as_string: true,
        budget: serde_saphyr::budget! {
            max_depth: DEEPEST,
            max_nodes: MOST_VALUES,
            max_total_scalar_bytes: LARGEST_DESCRIPTION.0 as usize,
        },
    };
    serde_saphyr::from_str_with_options(source, options).map_err(|error| {
        // The library names these causes in its own terms, inside errors of several kinds.
        let message = error.to_string();
        let says = |sign| message.lines().next().is_some_and(|line| line.contains(sign));
        if says("breached: Depth") || says("recursion limit") {
            format!("it is nested more than {DEEPEST} deep")
        } else if says("breached: Nodes") {
            format!("with its aliases, it has more than the limit of {MOST_VALUES} values")
        } else if says("breached: ScalarBytes") {
            format!("with its aliases, it is larger than the limit of {LARGEST_DESCRIPTION}")
        } else {
            message
        }
    })
}

pub fn plain(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), Into::into)
}

pub fn words(value: &Value) -> Vec<String> {
    match value {
        Value::Array(items) => items.iter().map(plain).collect(),
        other => plain(other).split_whitespace().map(Into::into).collect(),
    }
}
