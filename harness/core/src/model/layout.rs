//! The pattern for the folder that `listen` makes for a problem.

use std::str::FromStr;

use super::split_placeholder;
use crate::text::{escape, suggestion};

/// One pattern for each level of folders.
#[derive(Clone, Debug)]
pub struct Layout(Vec<String>);

impl Layout {
    pub const PLACEHOLDERS: [&str; 4] = ["judge", "contest", "problem", "title"];

    /// The folders' names, from the outermost. `values` are in the order of the placeholders.
    pub fn names(&self, values: &[String; 4]) -> Vec<String> {
        let fill = |level: &String| {
            let pairs = Self::PLACEHOLDERS.iter().zip(values);
            pairs.fold(level.clone(), |text, (key, it)| text.replace(&format!("{{{key}}}"), it))
        };
        self.0.iter().map(fill).collect()
    }
}

impl Default for Layout {
    fn default() -> Self {
        Self(vec!["{title}".into()])
    }
}

impl FromStr for Layout {
    type Err = String;

    fn from_str(pattern: &str) -> Result<Self, String> {
        let levels: Vec<&str> = pattern.strip_suffix('/').unwrap_or(pattern).split('/').collect();
        for level in &levels {
            let (mut plain, mut rest) = (String::new(), *level);
            while let Some((before, name, after)) = split_placeholder(rest) {
                if !Self::PLACEHOLDERS.contains(&name) {
                    let nearest = suggestion(name, Self::PLACEHOLDERS);
                    let known = Self::PLACEHOLDERS.join("}, {");
                    return Err(format!("{{{name}}} is not one of {{{known}}}{nearest}"));
                }
                (plain, rest) = (format!("{plain}{before}x"), after);
            }
            plain += rest;
            let is_legal = |letter: char| letter.is_alphanumeric() || "-_.".contains(letter);
            if !plain.starts_with(char::is_alphanumeric)
                || !plain.chars().all(is_legal)
                || !cpjudge_exec::is_file_name(&plain)
            {
                return Err(format!(
                    "`{}` cannot name a folder: use placeholders, letters, digits, -, _ and ., and \
                     start with none of the last three; --into chooses the folder above them all",
                    escape(level)
                ));
            }
        }
        if !levels.last().is_some_and(|it| it.contains("{problem}") || it.contains("{title}")) {
            return Err(
                "its last part needs {problem} or {title}, as in {contest}/{problem}".into()
            );
        }
        Ok(Self(levels.into_iter().map(Into::into).collect()))
    }
}
