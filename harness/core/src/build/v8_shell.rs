//! Lets Node run JavaScript that was written for V8's own shell, as on Codeforces.

use super::recipe::Recipe;
use super::tokens::tokens;

const FILE_NAME: &str = "cpjudge-v8-shell.cjs";
const TEXT: &str = include_str!("v8-shell.cjs");
const FUNCTIONS: &[&str] = &["readline", "print", "write"];
/// A Node program can read its input only through one of these.
const NODE_NAMES: &[&str] = &["require", "process", "import"];

/// Has Node load the shell's functions first, if the source needs them.
pub fn supply(recipe: &mut Recipe) {
    let language = &mut recipe.language;
    let is_node = language.runtime.iter().any(|name| name.contains("node"))
        && language.run.first().is_some_and(|word| word == "{runtime}");
    let started = recipe.sources.files.get(recipe.sources.started());
    if is_node && started.is_some_and(|text| is_needed_by(&String::from_utf8_lossy(text))) {
        language.run.insert(1, format!("--require={{out}}/{FILE_NAME}"));
        recipe.sources.files.insert(FILE_NAME.into(), TEXT.into());
    }
}

fn is_needed_by(source: &str) -> bool {
    let tokens = tokens(source);
    let previous = |index: usize| index.checked_sub(1).map_or("", |index| tokens[index]);
    let is_declared = |name: &str| {
        let declares = |word| ["function", "const", "let", "var"].contains(&word);
        (0..tokens.len()).any(|index| tokens[index] == name && declares(previous(index)))
    };
    let is_global = |name: &&str| {
        (0..tokens.len()).any(|index| tokens[index] == *name && previous(index) != ".")
            && !is_declared(name)
    };
    FUNCTIONS.iter().any(is_global) && !NODE_NAMES.iter().any(is_global)
}

#[cfg(test)]
mod tests {
    use super::is_needed_by;

    #[test]
    fn only_a_program_that_uses_nothing_of_node_needs_it() {
        assert!(is_needed_by("print(readline())"));
        assert!(is_needed_by("// require it\nfunction process() {}\nconsole.log(readline())"));
        assert!(!is_needed_by("const lines = require('fs'); print(lines)"));
        assert!(!is_needed_by("function print(x) { console.log(x) } print(out.write)"));
    }
}
