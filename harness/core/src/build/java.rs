//! Finds the classes of a Java source, so that its file may have any name.

use super::tokens::{is_word_part, tokens};

/// A `main` inside more braces than this is not looked at.
const DEEPEST_MAIN: usize = 16;

pub struct Classes {
    /// What the file must be called.
    pub file_stem: String,
    /// The class that holds `main`, as `java` wants it named.
    pub main: String,
    /// One with as good a claim to that, which only stands later in the file.
    pub rival: Option<String>,
}

/// Of several with a `main`, the public class runs, then `Main`, then the one named `saved_as`.
pub fn classes(source: &str, saved_as: &str) -> Classes {
    let tokens = tokens(source);
    let mut package = String::new();
    let mut public = None;
    let mut mains = Vec::new();
    // For each open brace, the class that it opens, if it does.
    let mut scopes: Vec<Option<&str>> = Vec::new();
    let (mut declared, mut is_public) = (None, false);
    for (index, &token) in tokens.iter().enumerate() {
        let (previous, rest) = (tokens[index.saturating_sub(1)], &tokens[index + 1..]);
        match token {
            "package" if package.is_empty() => {
                let is_name = |token: &&&str| **token == "." || token.starts_with(is_word_part);
                package = rest.iter().take_while(is_name).chain(&["."]).copied().collect();
            }
            "public" => is_public = true,
            "class" | "interface" | "enum" | "record" if previous != "." => {
                declared = rest.first().copied().filter(|name| name.starts_with(is_word_part));
                if is_public && scopes.is_empty() {
                    public = declared;
                }
            }
            "main"
                if previous == "void"
                    && rest.first() == Some(&"(")
                    && scopes.len() <= DEEPEST_MAIN =>
            {
                mains.extend(scopes.iter().copied().collect::<Option<Vec<_>>>());
            }
            "{" => scopes.push(declared.take()),
            "}" | ";" => {
                (declared, is_public) = (None, false);
                scopes.truncate(scopes.len().saturating_sub(usize::from(token == "}")));
            }
            _ => {}
        }
    }
    mains.retain(|path| !path.is_empty());
    let rank = |path: &&Vec<&str>| {
        (Some(path[0]) != public, path[0] != "Main", path[0] != saved_as, path.len())
    };
    let main = mains.iter().min_by_key(rank);
    let rival =
        mains.iter().find(|it| main.is_some_and(|own| own != *it && rank(&own) == rank(it)));
    let rival = rival.map(|path| path.join("$"));
    let file_stem = public.or(main.map(|path| path[0])).unwrap_or("Main");
    let main = package + &main.map_or_else(|| file_stem.into(), |path| path.join("$"));
    Classes { file_stem: file_stem.into(), main, rival }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_public_class_names_the_file_and_main_is_found_anywhere() {
        let main = "public static void main(String[] args) {}";
        for (source, file_stem, class) in [
            (format!("class Pair {{}} public final class A {{ class B {{}} {main} }}"), "A", "A"),
            (
                format!("package a.b; class Util {{}} class Solve {{ {main} }}"),
                "Solve",
                "a.b.Solve",
            ),
            (format!("public class A {{}} class B {{ static class C {{ {main} }} }}"), "A", "B$C"),
            (
                format!(
                    "// public class X {{\n/* public class Y */ class Z {{ char c = '{{'; \
                     String s = \"\\\"}} class W\"; Object o = Z.class; {main} }}"
                ),
                "Z",
                "Z",
            ),
            (format!("class Brute {{ {main} }} class Sol {{ {main} }}"), "Sol", "Sol"),
            ("package a@/b".into(), "Main", "a.Main"),
            (
                format!("class A {{ {main} }} {}", format!("class B {{ {main}").repeat(9999)),
                "A",
                "A",
            ),
            ("void main() { \"".into(), "Main", "Main"),
        ] {
            let classes = super::classes(&source, "Sol");
            assert_eq!((&*classes.file_stem, &*classes.main), (file_stem, class), "{source}");
        }
    }
}
