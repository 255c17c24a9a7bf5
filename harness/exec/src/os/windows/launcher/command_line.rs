//! Joins a program's words into the one line that Windows hands it, so that they stay as they are.

use std::ffi::{OsStr, OsString};
use std::os::windows::ffi::{OsStrExt, OsStringExt};
use std::path::PathBuf;
use std::{io, iter};

use crate::Program;
use crate::os::windows::files::is_batch_file;
use crate::os::windows::paths::{SHELL_OPTIONS, shell};

const QUOTE: u16 = b'"' as u16;
const BACKSLASH: u16 = b'\\' as u16;

/// The file to start, and its line.
pub fn of(Program { path, args, .. }: &Program) -> io::Result<(PathBuf, OsString)> {
    // The shell would take a forward slash for an option.
    let path: PathBuf = dunce::simplified(path).components().collect();
    let words = iter::once(path.as_os_str()).chain(args.iter().map(OsString::as_os_str));
    let space = OsStr::new(" ");
    let script = match args.split_last() {
        Some((script, options)) if path == shell() && options == SHELL_OPTIONS => script.clone(),
        _ if is_batch_file(&path) => {
            words.map(batch_word).collect::<io::Result<Vec<_>>>()?.join(space)
        }
        _ => return Ok((path.clone(), words.map(runtime_word).collect::<Vec<_>>().join(space))),
    };
    let start = format!("cmd.exe {} \"", SHELL_OPTIONS.join(" "));
    Ok((shell(), [start.into(), script, "\"".into()].into_iter().collect()))
}

/// Quotes also keep MinGW's runtime from expanding a wildcard.
fn is_plain(word: &OsStr) -> bool {
    let is_plain = |byte: &u8| byte.is_ascii_alphanumeric() || br"-_+./\:".contains(byte);
    !word.is_empty() && word.as_encoded_bytes().iter().all(is_plain)
}

/// For the C runtime, where backslashes are special only before a quote.
fn runtime_word(word: &OsStr) -> OsString {
    if is_plain(word) {
        return word.into();
    }
    let (mut units, mut backslashes) = (vec![QUOTE], 0);
    for unit in word.encode_wide() {
        if unit == QUOTE {
            units.extend(iter::repeat_n(BACKSLASH, backslashes + 1));
        }
        backslashes = if unit == BACKSLASH { backslashes + 1 } else { 0 };
        units.push(unit);
    }
    units.extend(iter::repeat_n(BACKSLASH, backslashes).chain([QUOTE]));
    OsString::from_wide(&units)
}

/// The shell reads a batch file's words, and no quotes make these characters plain text for it.
fn batch_word(word: &OsStr) -> io::Result<OsString> {
    if word.as_encoded_bytes().iter().any(|byte| b"\"%\r\n".contains(byte)) {
        let word = word.display();
        return Err(io::Error::other(format!(
            "a batch file cannot be given a quote, a % or a line break, as in `{word}`"
        )));
    }
    Ok(runtime_word(word))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::os::windows::paths::shell_command;

    fn line(program: &Program) -> String {
        of(program).unwrap().1.into_string().unwrap()
    }

    #[test]
    fn words_are_quoted_for_the_c_runtime() {
        let words = ["-O2", "", "*.in", r#"say \"hi""#, r"a b\", r"c\d"];
        assert_eq!(
            line(&Program::new("C:/my tools/a.exe").with_args(words)),
            r#""C:\my tools\a.exe" -O2 "" "*.in" "say \\\"hi\"" "a b\\" c\d"#
        );
    }

    #[test]
    fn a_batch_file_gets_its_words_as_text_or_not_at_all() {
        let batch = |word: &str| Program::new(r"C:\kotlinc.BAT").with_args([word]);
        assert_eq!(line(&batch("a&b.kt")), r#"cmd.exe /d /v:off /s /c "C:\kotlinc.BAT "a&b.kt"""#);
        for word in ["%PATH%", "a\"&b", "a\nb"] {
            assert!(of(&batch(word)).is_err(), "{word}");
        }
    }

    #[test]
    fn a_shell_line_is_passed_as_typed() {
        let typed = r#"a "b c" | sort"#;
        assert_eq!(line(&shell_command(typed)), format!("cmd.exe /d /v:off /s /c \"{typed}\""));
    }
}
