//! The files and folders that a Pascal source names. It needs no quotes for them, and ignores case.

use std::path::Path;
use std::sync::LazyLock;

use regex_lite::Regex;

use super::has_extension;
use crate::text::regex;

const EXTENSIONS: [&str; 3] = ["pas", "pp", "inc"];

/// `{$I-}` is only a switch.
static DIRECTIVE: LazyLock<Regex> = LazyLock::new(|| {
    regex(r"(?i)(?:\{|\(\*)\$(?:\w[-+],)*(i|include|l|link|\w+path)\s+([^}\n]+?)\s*(?:\}|\*\))")
});
static USES: LazyLock<Regex> = LazyLock::new(|| regex(r"(?i)\buses\b([^;]*);"));
static UNIT: LazyLock<Regex> = LazyLock::new(|| regex(r"'([^'\n]+)'|([\w.]+)"));

#[derive(Default)]
pub struct PascalNames {
    /// In each spelling that the compiler tries.
    pub files: Vec<String>,
    /// Where it is told to look for them.
    pub folders: Vec<String>,
}

impl PascalNames {
    /// None for a file in another language.
    pub fn of(file: &Path, text: &str) -> Self {
        let mut names = Self::default();
        if !EXTENSIONS.iter().any(|extension| has_extension(file, extension)) {
            return names;
        }
        for directive in DIRECTIVE.captures_iter(text) {
            let value = directive[2].trim_matches(['\'', '"']);
            if directive[1].to_lowercase().ends_with("path") {
                names.folders.extend(value.split(';').map(|folder| folder.replace('\\', "/")));
            } else {
                names.add(value);
            }
        }
        for clause in USES.captures_iter(text) {
            for unit in UNIT.find_iter(&clause[1]) {
                names.add(unit.as_str().trim_matches('\''));
            }
        }
        names
    }

    fn add(&mut self, name: &str) {
        let name = name.replace('\\', "/");
        let (folder, own) = name.split_at(name.rfind('/').map_or(0, |at| at + 1));
        for own in [own.to_owned(), own.to_lowercase()] {
            self.files.extend(EXTENSIONS.map(|extension| format!("{folder}{own}.{extension}")));
            self.files.push(format!("{folder}{own}"));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn directives_and_units_name_files() {
        let text = "{$I-}{$I A.inc} (*$include 'b c'*) {$UnitPath x;y\\z}\nUSES\n  Dsu,\n  e in '../f.pas';";
        let PascalNames { files, folders } = PascalNames::of("a.pas".as_ref(), text);
        for file in ["A.inc", "a.inc", "b c.inc", "dsu.pas", "Dsu.pp", "../f.pas"] {
            assert!(files.iter().any(|found| found == file), "{file}");
        }
        assert_eq!(folders, ["x", "y/z"]);
        assert!(PascalNames::of("a.cpp".as_ref(), text).files.is_empty());
    }
}
