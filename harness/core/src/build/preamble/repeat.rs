//! Decides from the preprocessor's output whether a preamble may be read twice.

use std::collections::{HashMap, HashSet};
use std::fmt::Write;

/// Stands between the two copies in the preprocessor's input.
pub const BETWEEN: &str = "#pragma cpjudge again";

/// `#pragma GCC optimize` sets these when it is parsed, which before GCC 14 is after the whole source
/// has been preprocessed. A precompiled header would show them to the source, even after a pop.
const OPTIMIZATION_MACROS: &[&str] = &[
    "__OPTIMIZE__",
    "__OPTIMIZE_SIZE__",
    "__NO_INLINE__",
    "__FAST_MATH__",
    "__FINITE_MATH_ONLY__",
    "__NO_MATH_ERRNO__",
    "__SUPPORT_SNAN__",
    "__RECIPROCAL_MATH__",
    "__NO_SIGNED_ZEROS__",
    "__NO_TRAPPING_MATH__",
    "__ASSOCIATIVE_MATH__",
    "__ROUNDING_MATH__",
];

/// The pragmas that hold until they are popped, by how they start. Each group has one stack.
const LASTING: [&[&str]; 4] = [
    &["GCC optimize", "GCC target", "GCC push_options", "GCC pop_options", "GCC reset_options"],
    &["GCC diagnostic"],
    &["GCC visibility"],
    &["pack"],
];
/// Nobody has checked that these come through a precompiled header.
const UNCHECKED: &[&str] = &["weak", "redefine_extname", "scalar_storage_order", "ms_struct"];

/// What a preamble needs round it, to mean the same when it is precompiled.
#[derive(Debug, PartialEq, Eq)]
pub struct Repeatable {
    /// Whether it leaves options of GCC changed, which the precompiled header must change back.
    pub sets_options: bool,
    /// Whether it only suits a source that sets no target.
    pub bars_targets: bool,
    /// To be read between the precompiled header and the source.
    pub bridge: String,
}

/// What one reading of the preamble did.
#[derive(Default)]
struct Reading<'a> {
    /// The definitions at its end, by name.
    macros: HashMap<&'a str, &'a str>,
    /// The lines of code that do no harm when they are repeated.
    declarations: HashSet<&'a str>,
    has_other_code: bool,
    /// Whether any of that is the user's, so that the compiler warns of it.
    has_own_code: bool,
    controls_warnings: bool,
    /// How many of GCC's options were set before any code.
    early_options: usize,
    /// For each group, those in force.
    pragmas: [Vec<&'a str>; LASTING.len()],
}

/// `output` is that of `-E -dD` for two copies in the file named `header`.
pub fn check(output: &str, header: &str) -> Option<Repeatable> {
    let (first, second) = output.split_once(BETWEEN)?;
    let first = Reading::default().of(first, header)?;
    let second =
        Reading { macros: first.macros.clone(), ..Reading::default() }.of(second, header)?;
    let is_same = first.macros == second.macros
        && !second.has_other_code
        && second.declarations.is_subset(&first.declarations);
    // GCC forgets where warnings were off. Clang would not even read the file that is made for GCC.
    let is_lost = (first.controls_warnings && first.has_own_code)
        || first.macros.contains_key("__clang__")
        || first.pragmas[0].iter().any(|pragma| turns_optimization_off(pragma));
    (is_same && !is_lost).then_some(())?;

    let bars_targets = bars_targets(&first.pragmas[0], first.early_options)?;
    let (sets_options, mut bridge) = (!first.pragmas[0].is_empty(), String::new());
    for name in OPTIMIZATION_MACROS.iter().filter(|_| sets_options) {
        _ = writeln!(bridge, "#undef {name}\n{}", first.macros.get(name).unwrap_or(&""));
    }
    // The source repeats its own pragmas, but not those behind a header's guard.
    for (all, repeated) in first.pragmas.iter().zip(&second.pragmas) {
        for pragma in all.strip_suffix(&repeated[..])? {
            _ = writeln!(bridge, "#pragma {pragma}");
        }
    }
    Some(Repeatable { sets_options, bars_targets, bridge })
}

/// Code that is precompiled with fast math is not inlined into a function that has a target, unless
/// that was set right after the fast math. `None` if these options set one otherwise.
fn bars_targets(options: &[&str], early: usize) -> Option<bool> {
    let is_fast = |option: &&str| option.contains("Ofast") || option.contains("math");
    let target = options.iter().position(|option| option.contains("target"));
    match (options.iter().rposition(is_fast), target) {
        (Some(fast), Some(target)) => (fast < target && early == options.len()).then_some(false),
        (fast, _) => Some(fast.is_some()),
    }
}

/// That also changes the order of the whole program's variables.
fn turns_optimization_off(pragma: &str) -> bool {
    let mut words = pragma.split(|c: char| !c.is_ascii_alphanumeric());
    words.any(|word| ["0", "O0", "Og", "toplevel"].contains(&word))
}

impl<'a> Reading<'a> {
    fn of(mut self, output: &'a str, header: &str) -> Option<Self> {
        let (mut is_repeatable, mut is_system) = (true, false);
        for line in output.lines().map(str::trim).filter(|line| !line.is_empty()) {
            if let Some(rest) = line.strip_prefix("#define ") {
                self.macros.insert(rest.split([' ', '(']).next()?, line);
            } else if let Some(name) = line.strip_prefix("#undef ") {
                self.macros.remove(name);
            } else if let Some(pragma) = line.strip_prefix("#pragma ") {
                self.controls_warnings |= !is_system && pragma.starts_with("GCC diagnostic");
                self.add_pragma(pragma)?;
            } else if let Some((place, flags)) =
                line.strip_prefix("# ").and_then(|marker| marker.rsplit_once('"'))
            {
                let name = place.rsplit(['/', '\\', '"']).next()?;
                is_repeatable = name == header || name == "assert.h";
                is_system = flags.contains('3');
            } else if line.contains(header) {
                // As `__BASE_FILE__`, which should name the source.
                return None;
            } else if is_repeatable {
                self.declarations.insert(line);
            } else {
                if !self.has_other_code {
                    self.early_options = self.pragmas[0].len();
                }
                self.has_other_code = true;
                self.has_own_code |= !is_system;
            }
        }
        // With these, a header of the C library asks for a part of the next one. Some are left over.
        self.macros.retain(|name, _| !name.starts_with("__need_"));
        let is_closed = !self.pragmas.iter().flatten().any(|pragma| is_action(pragma, "push"));
        is_closed.then_some(self)
    }

    fn add_pragma(&mut self, pragma: &'a str) -> Option<()> {
        let words = pragma.split_whitespace().collect::<Vec<_>>().join(" ");
        let is_among = |starts: &[&str]| starts.iter().any(|start| words.starts_with(start));
        let Some(group) = LASTING.iter().position(|starts| is_among(starts)) else {
            return (!is_among(UNCHECKED)).then_some(());
        };
        let in_force = &mut self.pragmas[group];
        if is_action(pragma, "pop") {
            in_force.truncate(in_force.iter().rposition(|pragma| is_action(pragma, "push"))?);
        } else {
            in_force.push(pragma);
        }
        Some(())
    }
}

fn is_action(pragma: &str, action: &str) -> bool {
    let unquoted = pragma.split('"').next().unwrap_or_default();
    unquoted.split(|c: char| !c.is_ascii_alphabetic()).any(|word| word == action)
}

#[cfg(test)]
mod tests {
    use super::*;

    const LIBRARY: &str = "# 1 \"/lib/a.h\" 1\n";
    const BACK: &str = "# 2 \"/cache/p.h\" 2\n";

    fn twice(first: &str, second: &str) -> Option<Repeatable> {
        check(&format!("{BACK}{first}\n{BETWEEN}\n{second}\n"), "p.h")
    }

    #[test]
    fn the_second_reading_must_add_nothing() {
        let own = "#define A 1\nusing namespace std;";
        let plain = Repeatable { sets_options: false, bars_targets: false, bridge: String::new() };
        assert_eq!(twice(&format!("{LIBRARY}int x;\n{BACK}{own}"), own), Some(plain));
        let unguarded = format!("{LIBRARY}int x;\n{BACK}");
        assert_eq!(twice(&unguarded, &unguarded), None);
        assert_eq!(twice("#define A 1\n#undef A", "#define A 1"), None);
        assert!(twice("#define __need___va_list", "#undef __need___va_list").is_some());
        assert_eq!(twice("typedef int i;", "typedef long long i;"), None);
    }

    #[test]
    fn a_pragma_that_the_source_does_not_repeat_is_bridged() {
        let closed = "#pragma GCC push_options\n#pragma GCC target(\"popcnt\")\n\
                      #pragma GCC pop_options\n";
        let first = format!("{closed}#pragma pack(1)\n#pragma pack(2)");
        let bridged = Repeatable {
            sets_options: false,
            bars_targets: false,
            bridge: "#pragma pack(1)\n".into(),
        };
        assert_eq!(twice(&first, "#pragma pack(2)"), Some(bridged));
        assert_eq!(twice(&first, "#pragma pack(1)"), None);
        assert_eq!(twice("#pragma pack(push, 1)", "#pragma pack(push, 1)"), None);
    }

    #[test]
    fn fast_math_allows_a_target_only_right_after_it() {
        let (fast, target) = ("GCC optimize(\"Ofast\")", "GCC target(\"avx2\")");
        assert_eq!(bars_targets(&[fast, target], 2), Some(false));
        assert_eq!(bars_targets(&[fast], 1), Some(true));
        assert_eq!(bars_targets(&[fast, target], 1), None);
        assert_eq!(bars_targets(&[target, fast], 2), None);
    }
}
