//! The signs in a source that its compiler reads files which nobody lists.

use std::ffi::OsStr;
use std::sync::LazyLock;

use regex_lite::Regex;

use crate::text::regex;
/// With these, a source has the assembler or a second compiler read files.
const IN_ANY_LANGUAGE: &[&str] = &[".incbin", ".include \\\"", "import \"C\""];

/// A directive that names a file or a folder, and `uses NAME in 'PATH'`. `{$I-}` is only a switch.
static PASCAL: LazyLock<Regex> = LazyLock::new(|| {
    let directive = r"(\{|\(\*)\$(\w[-+],)*([ilr][^-+\w]|include|link|resource|\w*path\b)";
    regex(&format!(r"(?i){directive}|\bin\s*'[^'\n]*[/\\]"))
});

/// An include, code that runs in the compiler, and any option but those that only tune the code.
static HASKELL: LazyLock<Regex> = LazyLock::new(|| {
    let runs_code = r"TemplateHaskell|QuasiQuotes|-fplugin|\{-#\s*(?i:ann)\b";
    let option = r#"\{-#\s*(?i:options)\w*[^#]*[\s"]-[^OWwXf]"#;
    regex(&format!(r"(?m)^\s*#\s*(include|import)|{runs_code}|{option}"))
});

pub fn is_in_any_language(text: &str) -> bool {
    IN_ANY_LANGUAGE.iter().any(|words| text.contains(words))
}

/// The further signs, for a source with this extension.
pub fn signs_for(extension: Option<&OsStr>) -> Option<&'static Regex> {
    match extension?.to_str()? {
        "pas" | "pp" => Some(&PASCAL),
        "hs" | "lhs" => Some(&HASKELL),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_reads_a_file_is_a_sign() {
        for text in ["{$i k}", "(*$Include k*)", "{$L a.o}", "{$UnitPath /a}", "uses k in '/k';"] {
            assert!(PASCAL.is_match(text), "{text}");
        }
        assert!(!PASCAL.is_match("{$mode objfpc}{$I-}{$R+,Q-}{$ifdef A}{$inline on} c in ['/']"));
        for text in ["\n# include H", "{-# LANGUAGE TemplateHaskell #-}", "{-# OPTIONS -O -i/a #-}"]
        {
            assert!(HASKELL.is_match(text), "{text}");
        }
        let tuned = "{-# LANGUAGE CPP #-}\n{-# OPTIONS_GHC -O2 -Wno-unused-imports #-}\nf i = 1 -i";
        assert!(!HASKELL.is_match(tuned));
    }
}
