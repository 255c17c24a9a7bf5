//! Fills in the placeholders of a language's commands.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};

use crate::model::split_placeholder;

#[derive(Clone, Default)]
pub struct Placeholders(BTreeMap<&'static str, Vec<OsString>>);

impl Placeholders {
    pub fn with(self, name: &'static str, value: impl Into<OsString>) -> Self {
        self.with_all(name, [value])
    }

    pub fn with_all(
        mut self,
        name: &'static str,
        values: impl IntoIterator<Item = impl Into<OsString>>,
    ) -> Self {
        self.0.insert(name, values.into_iter().map(Into::into).collect());
        self
    }

    /// A word that is one placeholder becomes as many words as that has values. No shell sees them.
    pub fn command(&self, template: &[String]) -> Vec<OsString> {
        (template.iter())
            .flat_map(|word| match split_placeholder(word) {
                Some(("", name, "")) => self.get(name).to_vec(),
                _ => vec![self.word(word)],
            })
            .collect()
    }

    pub fn word(&self, mut template: &str) -> OsString {
        let mut word = OsString::new();
        while let Some((before, name, after)) = split_placeholder(template) {
            word.push(before);
            word.push(self.get(name).join(OsStr::new(" ")));
            template = after;
        }
        word.push(template);
        word
    }

    fn get(&self, name: &str) -> &[OsString] {
        self.0.get(name).map_or(&[], Vec::as_slice)
    }
}
