//! The `$names$` in a solution's template: fills them in, and knows a filled template again.

use crate::model::Import;
use crate::text::escape;

const CLASS: &str = "$class$";
const NAMES: [&str; 4] = [CLASS, "$title$", "$url$", "$limits$"];
pub const USUAL_CLASS: &str = "Main";
const LINE_COMMENTS: [&str; 3] = ["// ", "# ", "-- "];
/// Each opens or ends a comment or a long string in some language, or is part of a C trigraph.
const ACTIVE_PAIRS: [&str; 7] = ["*/", "/*", "(*", "*)", "''", "??", "?>"];

/// A line comment that would say nothing is left out.
pub fn fill(template: &[u8], import: &Import) -> Vec<u8> {
    let time = import.time_limit.map(|limit| limit.to_string());
    let limits = time.into_iter().chain(import.memory_limit.map(|limit| limit.to_string()));
    let values = [
        import.java_class.as_deref().unwrap_or(USUAL_CLASS).into(),
        for_comment(&import.title),
        for_comment(import.url.as_deref().unwrap_or_default()),
        limits.collect::<Vec<_>>().join(", "),
    ];
    let mut text = Vec::new();
    for line in template.split_inclusive(|&byte| byte == b'\n').map(Line::new) {
        if !(line.is_optional() && line.rest.iter().all(|(name, _)| values[*name].is_empty())) {
            text.extend(line.start);
            for (name, after) in line.rest {
                text.extend(values[name].as_bytes().iter().chain(after));
            }
        }
    }
    text
}

/// Whether `text` is `template` with any values. Blank lines and spaces at line ends do not count,
/// because editors change them on saving.
pub fn is_filled(template: &[u8], text: &[u8]) -> bool {
    let mut filled = visible_lines(text).peekable();
    visible_lines(template)
        .map(Line::new)
        .all(|line| filled.next_if(|text| line.gives(text)).is_some() || line.is_optional())
        && filled.next().is_none()
}

fn visible_lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii_end).filter(|line| !line.is_empty())
}

struct Line<'a> {
    start: &'a [u8],
    /// Each placeholder, as an index into [`NAMES`], with the text after it.
    rest: Vec<(usize, &'a [u8])>,
}

impl<'a> Line<'a> {
    fn new(line: &'a [u8]) -> Self {
        let (mut pieces, mut names, mut done) = (Vec::new(), Vec::new(), 0);
        for at in memchr::memchr_iter(b'$', line) {
            let name = NAMES.iter().position(|name| line[at..].starts_with(name.as_bytes()));
            if let Some(name) = name.filter(|_| at >= done) {
                pieces.push(&line[done..at]);
                names.push(name);
                done = at + NAMES[name].len();
            }
        }
        pieces.push(&line[done..]);
        Self { start: pieces.remove(0), rest: names.into_iter().zip(pieces).collect() }
    }

    fn is_optional(&self) -> bool {
        let start = self.start.trim_ascii_start();
        !self.rest.is_empty() && LINE_COMMENTS.iter().any(|mark| start.starts_with(mark.as_bytes()))
    }

    fn gives(&self, text: &[u8]) -> bool {
        // An empty value at the end leaves spaces there, which `text` has lost.
        let padded = [text, b" "].concat();
        self.gives_exactly(text) || self.gives_exactly(&padded)
    }

    fn gives_exactly(&self, text: &[u8]) -> bool {
        let Some(mut text) = text.strip_prefix(self.start) else { return false };
        for (index, &(name, after)) in self.rest.iter().enumerate() {
            let length = if index + 1 == self.rest.len() {
                text.strip_suffix(after).map(<[u8]>::len)
            } else {
                memchr::memmem::find(text, after)
            };
            let Some(length) = length else { return false };
            let is_word = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_';
            if NAMES[name] == CLASS && !text[..length].iter().all(is_word) {
                return false;
            }
            text = &text[length + after.len()..];
        }
        text.is_empty()
    }
}

/// One line that cannot end a comment, or mean anything to a compiler inside one.
fn for_comment(text: &str) -> String {
    let mut safe = String::new();
    for letter in escape(text.split_whitespace().collect::<Vec<_>>().join(" ")).chars() {
        let letter = match letter {
            // It joins lines in C, and Java reads `\u000a` as a line end.
            '\\' => '/',
            '"' | '`' => '\'',
            '{' => '[',
            '}' => ']',
            // Python and Ruby would take the next word for the file's encoding.
            ':' | '=' if safe.trim_end().to_ascii_lowercase().ends_with("coding") => ',',
            other => other,
        };
        if ACTIVE_PAIRS.iter().any(|pair| pair.ends_with(letter) && safe.ends_with(&pair[..1])) {
            safe.push(' ');
        }
        safe.push(letter);
    }
    safe
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    const TEMPLATE: &[u8] = b"// $title$\n// $url$\n/* $limits$ */\nclass $class$ {\n}\n";

    #[test]
    fn an_edit_outside_the_values_counts() {
        assert!(is_filled(TEMPLATE, b"// A. Sum\n/*  */\n\nclass Solution {  \n}"));
        for edited in [
            "// A\n/*  */\nclass Main {\nint x;\n}\n",
            "// A\n/*  */\nclass Main { void f() {\n}\n",
            "// A\n/*  */\nclass Main {\n}\nint x;\n",
            "// A\nint x;\n/*  */\nclass Main {\n}\n",
            "",
        ] {
            assert!(!is_filled(TEMPLATE, edited.as_bytes()), "{edited}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn any_title_stays_in_its_comment_and_is_known_again(
            title in r#"(?s)(.|[*/()?'"\\\r\n\u{2028}]|\$url\$){0,40}"#
        ) {
            let safe = for_comment(&title);
            let breaks = ['\n', '\r', '\u{2028}', '\\', '"'];
            prop_assert!(!safe.contains(breaks));
            prop_assert!(!ACTIVE_PAIRS.iter().any(|pair| safe.contains(pair)));
            let import = Import { title, ..Import::default() };
            prop_assert!(is_filled(TEMPLATE, &fill(TEMPLATE, &import)));
        }
    }
}
