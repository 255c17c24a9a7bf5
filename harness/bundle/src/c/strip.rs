//! Removes the branches of conditions that some known macros decide.

use std::collections::BTreeMap;

use super::directives::{Directive, Kind, Outline};

const DEEPEST_BRACKET: usize = 32;

/// Macros with whether they are defined. One that is, is taken to be true.
pub type Macros = BTreeMap<Vec<u8>, bool>;

pub struct Stripped {
    pub text: Vec<u8>,
    /// For each directive that is left, the line that it had.
    pub lines: Vec<usize>,
}

/// An `#if` with its further branches.
struct Chain {
    /// Whether any of its directives stays.
    is_written: bool,
    /// Whether no later branch can be taken.
    is_settled: bool,
    /// Whether the current branch can be taken.
    is_live: bool,
}

pub fn strip(text: &[u8], outline: &Outline, macros: &Macros) -> Stripped {
    let mut stripped = Stripped { text: Vec::new(), lines: Vec::new() };
    let mut chains: Vec<Chain> = Vec::new();
    let mut copied = 0;
    for directive in &outline.directives {
        let is_live = chains.last().is_none_or(|chain| chain.is_live);
        if is_live {
            stripped.text.extend(&text[copied..directive.range.start]);
        }
        copied = directive.range.end;
        let own = &text[directive.range.clone()];
        if matches!(directive.kind, Kind::If { .. }) {
            chains.push(Chain { is_written: false, is_settled: !is_live, is_live });
        }
        let written = match (&directive.kind, chains.last_mut()) {
            (Kind::If { .. } | Kind::Else, Some(chain)) => chain.enter(directive, own, macros),
            (Kind::EndIf, _) => {
                Vec::from_iter(chains.pop().filter(|chain| chain.is_written).map(|_| own))
            }
            _ => Vec::from_iter(is_live.then_some(own)),
        };
        // Its indentation would move to the next line.
        while written.is_empty() && stripped.text.pop_if(|byte| b" \t".contains(byte)).is_some() {}
        stripped.lines.extend(written.iter().map(|_| directive.line));
        stripped.text.extend(written.concat());
    }
    stripped.text.extend(&text[copied..]);
    stripped
}

impl Chain {
    /// Returns the directives that stand for this one, whose text is `own`.
    fn enter<'a>(
        &mut self,
        directive: &Directive,
        own: &'a [u8],
        macros: &Macros,
    ) -> Vec<&'a [u8]> {
        let words: Vec<&[u8]> = directive.condition.iter().map(Vec::as_slice).collect();
        let value = if self.is_settled { Some(false) } else { branch_value(&words, macros) };
        self.is_live = value != Some(false);
        self.is_settled |= value == Some(true);
        match value {
            Some(true) if self.is_written && words[0] == b"else" => vec![own],
            Some(true) if self.is_written => vec![b"#else\n"],
            Some(_) => Vec::new(),
            None => {
                let is_first = !std::mem::replace(&mut self.is_written, true);
                let lacks_if = is_first && matches!(directive.kind, Kind::Else);
                if lacks_if { vec![b"#if 0\n", own] } else { vec![own] }
            }
        }
    }
}

/// `None` if it depends on other macros.
fn branch_value(words: &[&[u8]], macros: &Macros) -> Option<bool> {
    match words {
        [b"else", ..] => Some(true),
        [b"ifdef" | b"elifdef", name] => macros.get(*name).copied(),
        [b"ifndef" | b"elifndef", name] => macros.get(*name).map(|is_defined| !is_defined),
        [b"if" | b"elif", condition @ ..] => value(condition, macros, 0),
        _ => None,
    }
}

fn value(words: &[&[u8]], macros: &Macros, depth: usize) -> Option<bool> {
    // These bind more weakly than `||`.
    if depth > DEEPEST_BRACKET || words.iter().any(|word| matches!(*word, b"?" | b",")) {
        return None;
    }
    let all = |part| decided_by(false, split(part, b"&").map(|it| operand(it, macros, depth)));
    decided_by(true, split(words, b"|").map(all))
}

/// `||` is decided by one operand that is true, and `&&` by one that is false.
fn decided_by(decisive: bool, operands: impl Iterator<Item = Option<bool>>) -> Option<bool> {
    let values: Vec<_> = operands.collect();
    let is_decided = values.contains(&Some(decisive));
    (is_decided || !values.contains(&None)).then_some(is_decided == decisive)
}

fn operand(words: &[&[u8]], macros: &Macros, depth: usize) -> Option<bool> {
    let negations = words.iter().take_while(|word| **word == b"!").count();
    let plain = match &words[negations..] {
        [name] | [b"defined", name] | [b"defined", b"(", name, b")"] => macros.get(*name).copied(),
        // `(a) + (b)` is not one bracket.
        [b"(", inner @ .., b")"] if depths(inner).all(|depth| depth >= 0) => {
            value(inner, macros, depth + 1)
        }
        _ => None,
    };
    plain.map(|plain| plain != (negations % 2 == 1))
}

/// At each doubled `mark` outside brackets.
fn split<'a, 'b>(words: &'a [&'b [u8]], mark: &[u8]) -> std::vec::IntoIter<&'a [&'b [u8]]> {
    let (mut parts, mut start) = (Vec::new(), 0);
    for (at, depth) in depths(words).enumerate() {
        if depth == 0 && at >= start && words[at..].starts_with(&[mark, mark]) {
            parts.push(&words[start..at]);
            start = at + 2;
        }
    }
    parts.push(&words[start..]);
    parts.into_iter()
}

/// The number of brackets that are open after each word.
fn depths(words: &[&[u8]]) -> impl Iterator<Item = isize> {
    words.iter().scan(0, |depth, word| {
        *depth += isize::from(*word == b"(") - isize::from(*word == b")");
        Some(*depth)
    })
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::*;
    use crate::c::directives::outline;

    /// With `L` undefined and `J` defined.
    fn stripped(text: &str) -> String {
        let macros = Macros::from([(b"L".to_vec(), false), (b"J".to_vec(), true)]);
        let outline = outline(Path::new("a.c"), text.as_bytes()).unwrap();
        String::from_utf8(strip(text.as_bytes(), &outline, &macros).text).unwrap()
    }

    #[test]
    fn a_condition_is_decided_only_if_no_other_macro_matters() {
        let holding = "ifndef L;ifdef J;if J;if !L;if !!J;if X || J;if !(defined(L) && X)";
        let failing = "ifdef L;ifndef J;if L;if defined L;if X && defined(L);if L || !(J)";
        let open = "if X;if 0;if L || X;if L == 0;if !L + 1;if (L) + (J);if L && X ? 1 : 2;\
                    if L | J;if L && X || Y;if;if &&;if (L;if F(L)";
        for (conditions, left) in [(holding, Some("a\n")), (failing, Some("b\n")), (open, None)] {
            for condition in conditions.split(';') {
                let text = format!("#{condition}\na\n#else\nb\n#endif\n");
                assert_eq!(stripped(&text), left.unwrap_or(&text), "{condition}");
            }
        }
    }

    #[test]
    fn the_branches_that_are_left_still_form_a_chain() {
        for (text, left) in [
            ("#if L;a;#elif X;b;#else;c;#endif;", "#if 0;#elif X;b;#else;c;#endif;"),
            ("#if X;a;#elif L;b;#elif J;c;#else;d;#endif;", "#if X;a;#else;c;#endif;"),
            ("#if L;#if X;a;#else;b;#endif;#define A;#endif;c", "c"),
            ("#if X;  #if J;  a;  #elif Y;b;#endif;#endif;", "#if X;  a;#endif;"),
        ] {
            assert_eq!(stripped(&text.replace(';', "\n")), left.replace(';', "\n"));
        }
    }
}
