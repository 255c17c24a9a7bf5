//! The names that a source in Java, Kotlin or Go declares and uses.

use std::collections::BTreeSet;

use super::tokens::{is_word, is_word_part, tokens_and_newlines};

const JAVA: &[&str] = &["class", "interface", "enum", "record"];
const KOTLIN: &[&str] = &["class", "interface", "object", "typealias", "fun", "val", "var"];
const GO: &[&str] = &["type", "func", "var", "const"];
/// No package has more parts.
const LONGEST_PACKAGE: usize = 16;

#[derive(Default)]
pub struct Outline {
    /// With dots; empty if it names none.
    pub package: String,
    /// At the top level.
    pub declared: BTreeSet<String>,
    /// The types that it adds Go methods to.
    pub extended: BTreeSet<String>,
    /// All its words.
    pub used: BTreeSet<String>,
    /// Each start of a dotted name, which may be a package.
    pub qualifiers: BTreeSet<String>,
}

/// `None` unless the language is one of the three.
pub fn keywords_of(language: &str) -> Option<&'static [&'static str]> {
    [("java", JAVA), ("kotlin", KOTLIN), ("go", GO)]
        .into_iter()
        .find_map(|(id, keywords)| (id == language).then_some(keywords))
}

/// It does not split the source, as a folder may hold a thousand solutions.
pub fn has_main(source: &str) -> bool {
    source.match_indices("main").any(|(at, word)| {
        let (before, after) = (source[..at].trim_end(), source[at + word.len()..].trim_start());
        let is_in_comment = || before.rsplit('\n').next().is_some_and(|line| line.contains("//"));
        after.starts_with('(')
            && before.len() < at
            && ["void", "fun", "func"].iter().any(|keyword| before.ends_with(keyword))
            && !is_in_comment()
    })
}

impl Outline {
    pub fn of(source: &str, keywords: &[&str]) -> Self {
        let (tokens, mut outline) = (tokens_and_newlines(source), Self::default());
        let (mut depth, mut is_in_group) = (0_usize, false);
        for (index, &token) in tokens.iter().enumerate() {
            let (previous, rest) = (tokens[index.saturating_sub(1)], &tokens[index + 1..]);
            match token {
                "(" | "{" | "[" => {
                    is_in_group |= depth == 0 && ["type", "var", "const"].contains(&previous);
                    depth += 1;
                }
                ")" | "}" | "]" => {
                    depth = depth.saturating_sub(1);
                    is_in_group &= depth > 0;
                }
                "package" if outline.package.is_empty() => outline.package = dotted(rest).join("."),
                _ if depth == 0 && keywords.contains(&token) => outline.declare(token, rest),
                _ if !is_word(token) => {}
                _ => {
                    if is_in_group && depth == 1 && ["(", "\n", ";", ","].contains(&previous) {
                        outline.declared.insert(token.into());
                    }
                    outline.used.insert(token.into());
                    let parts = if previous == "." { Vec::new() } else { dotted(&tokens[index..]) };
                    outline.qualifiers.extend((1..parts.len()).map(|end| parts[..end].join(".")));
                    // Before `.*`, all of it is the package.
                    if !parts.is_empty() && rest.get(2 * parts.len() - 1) == Some(&"*") {
                        outline.qualifiers.insert(parts.join("."));
                    }
                }
            }
        }
        // Kotlin's strings hold code.
        for template in source.split('$').skip(1) {
            let braced = template.strip_prefix('{').and_then(|code| code.split('}').next());
            let words = braced.unwrap_or(template).split(|c| !is_word_part(c));
            let count = if braced.is_some() { usize::MAX } else { 1 };
            outline.used.extend(words.take(count).map(Into::into));
        }
        outline
    }

    /// `rest` follows the `keyword`.
    fn declare(&mut self, keyword: &str, rest: &[&str]) {
        let until = |ends: &[&str]| {
            let head = rest.iter().take(64).take_while(|token| !ends.contains(token));
            head.copied().collect::<Vec<&str>>()
        };
        let last_word = |head: Vec<&str>| head.into_iter().rfind(|it| is_word(it)).map(Into::into);
        match (keyword, rest.first()) {
            ("func", Some(&"(")) => self.extended.extend(last_word(until(&[")", "["]))),
            (_, Some(&("(" | "class" | "interface"))) => {}
            // Type parameters and a receiver may come first.
            ("fun", _) => self.declared.extend(last_word(until(&["("]))),
            ("val" | "var" | "const", _) => {
                let head = until(&["=", ":", "\n", ";", "by"]);
                let names = head.split(|token| *token == ",").filter_map(|part| {
                    let after_receiver = part.rsplit(|token| *token == ".").next()?;
                    Some([part.first()?, after_receiver.first()?])
                });
                self.declared.extend(names.flatten().map(ToString::to_string));
            }
            (_, name) => self.declared.extend(name.map(ToString::to_string)),
        }
    }
}

/// The parts of the name that `tokens` start with.
fn dotted<'a>(tokens: &[&'a str]) -> Vec<&'a str> {
    let mut parts = Vec::new();
    for pair in tokens.chunks(2).take(LONGEST_PACKAGE).take_while(|pair| is_word(pair[0])) {
        parts.push(pair[0]);
        if pair.get(1) != Some(&".") {
            break;
        }
    }
    parts
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::{GO, JAVA, KOTLIN, Outline, has_main};

    fn words(names: &BTreeSet<String>) -> String {
        names.iter().cloned().collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn only_top_level_names_are_declared() {
        let java = "package a.b;\nimport lib.io.*; import x.Y;\nclass A { class B {} } enum C {}";
        let java = Outline::of(java, JAVA);
        assert_eq!((&*java.package, &*words(&java.declared)), ("a.b", "A C"));
        assert_eq!(words(&java.qualifiers), "a lib lib.io x");

        let kotlin = "package p\nfun <T> List<T>.second(): T { val inner = 1 }\nconst val MOD = 7
            enum class E { X }\nclass P(val field: Int)\nval shown = \"${gcd(1, 2)} $limit text\"";
        let kotlin = Outline::of(kotlin, KOTLIN);
        assert_eq!((&*kotlin.package, &*words(&kotlin.declared)), ("p", "E MOD P second shown"));
        assert!(kotlin.used.contains("gcd") && kotlin.used.contains("limit"));
        assert!(!kotlin.used.contains("text"));

        let go = "package main\nconst ( // sizes\nn = f(k)\nm = `(`\n)\nvar a, b int
            func (d *Set[T]) Find() {}\nfunc Min[T any](x T) {}";
        let go = Outline::of(go, GO);
        assert_eq!((&*words(&go.declared), &*words(&go.extended)), ("Min a b m n", "Set"));
    }

    #[test]
    fn a_main_in_a_comment_is_none() {
        assert!(has_main("static void\tmain (String[] a)") && has_main("fun main() = run()"));
        assert!(!has_main("// func main() {}\nvoid remain() {} package main\n("));
    }
}
