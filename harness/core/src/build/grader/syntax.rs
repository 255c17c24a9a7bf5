//! What a source's text tells of its part in a program: whether it starts one, and what it imports.

use std::collections::BTreeSet;
use std::path::Path;

use crate::build::tokens::tokens;
use crate::text::regex;

/// Modules that come with a language, and so are never the solution.
const STANDARD_MODULES: &str = "__future__ abc argparse array ast atexit base64 bisect builtins \
    collections contextlib copy ctypes dataclasses datetime decimal enum errno faulthandler fcntl \
    fractions functools gc hashlib heapq importlib inspect io itertools json logging math \
    multiprocessing numbers numpy operator os pathlib pickle platform queue random re resource \
    scipy secrets select shutil signal socket statistics string struct subprocess sys tempfile \
    textwrap threading time traceback types typing unittest warnings zlib";

/// How a grader reaches the solution.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Joining {
    /// The compiler is given both.
    Linked,
    /// The compiler is given the grader, and finds the solution by its name.
    Module,
    /// The runtime is given the grader, and finds the solution by its name.
    Script,
}

pub struct Syntax {
    /// The first is the one under which a module is found.
    extensions: &'static [&'static str],
    pub joining: Joining,
    /// A script has no `main`, so there it is a sign that it reads the input or prints by itself.
    main: &'static str,
    /// Captures the names of the files or modules that a source brings in.
    import: Option<&'static str>,
    /// Captures the name that a module gives itself.
    declaration: Option<&'static str>,
}

const LINKED: Syntax = Syntax {
    extensions: &[],
    joining: Joining::Linked,
    main: r"\bmain \(",
    import: None,
    declaration: None,
};
const INCLUDED_SOURCE: &str = r#"(?m)^[ \t]*#[ \t]*include\s*"(?:\./)?([\w-]+\.(?:c|cc|cpp|cxx))""#;

const SYNTAXES: &[Syntax] = &[
    Syntax { extensions: &["c"], import: Some(INCLUDED_SOURCE), ..LINKED },
    Syntax {
        extensions: &["cpp", "cc", "cxx", "c++", "C"],
        import: Some(INCLUDED_SOURCE),
        ..LINKED
    },
    Syntax { extensions: &["java"], main: r"\bvoid main \(", ..LINKED },
    Syntax { extensions: &["kt"], main: r"\bfun main \(", ..LINKED },
    Syntax { extensions: &["go"], main: r"\bfunc main \(", ..LINKED },
    Syntax { extensions: &["cs"], main: r"\bMain \(", ..LINKED },
    Syntax {
        extensions: &["rs"],
        joining: Joining::Module,
        main: r"\bfn\s+main\s*\(",
        import: Some(r#"(?m)^\s*(?:pub )?mod (\w+);|\binclude!\("([\w-]+\.rs)"\)"#),
        declaration: None,
    },
    Syntax {
        extensions: &["pas"],
        joining: Joining::Module,
        main: r"(?i)\bend\s*\.",
        import: None,
        declaration: Some(r"(?im)^\s*unit\s+(\w+)\s*;"),
    },
    Syntax {
        extensions: &["hs"],
        joining: Joining::Module,
        main: r"(?m)^main\s*(::|=)",
        import: None,
        declaration: Some(r"(?m)^module\s+(\w+)\s"),
    },
    Syntax {
        extensions: &["py", "py3", "py2"],
        joining: Joining::Script,
        main: r"(?m)^[^#\n]*(\b(raw_)?input\(|\bstdin\b|\b(open|read)\(0)|^print\b",
        import: Some(r"(?m)^[ \t]*(?:from\s+(\w+)\s+import\b|import[ \t]+([\w \t,.]+))"),
        declaration: None,
    },
    Syntax {
        extensions: &["js", "cjs", "mjs"],
        joining: Joining::Script,
        main: r"(?m)\bstdin\b|\breadFileSync\(|\breadline\b|^console\.log\b",
        import: Some(r#"\b(?:require\(|from|import\(?)\s*["']\./([\w.-]+)["']"#),
        declaration: None,
    },
    Syntax {
        extensions: &["rb"],
        joining: Joining::Script,
        main: r"(?m)^[^#\n]*\b(gets|STDIN|stdin|ARGF|readlines)\b|^puts\b",
        import: Some(r#"\brequire_relative[ (]*["'](?:\./)?([\w.-]+)["']"#),
        declaration: None,
    },
];

impl Syntax {
    /// `None` for a language that can have no grader.
    pub fn of_extension(extension: &str) -> Option<&'static Self> {
        SYNTAXES.iter().find(|syntax| syntax.extensions.contains(&extension))
    }

    pub fn of(file: &Path) -> Option<&'static Self> {
        Self::of_extension(file.extension()?.to_str()?)
    }

    pub fn extension(&self) -> &'static str {
        self.extensions[0]
    }

    pub fn is_source(&self, file: &Path) -> bool {
        Self::of(file).is_some_and(|other| other.extensions == self.extensions)
    }

    pub fn has_main(&self, text: &str) -> bool {
        // People keep their own `main` in a comment.
        let code = (self.joining == Joining::Linked).then(|| tokens(text).join(" "));
        regex(self.main).is_match(code.as_deref().unwrap_or(text))
            && self.declared_name(text).is_none_or(|name| name == "Main")
    }

    /// With an extension where the source writes one.
    pub fn imports<'a>(&self, text: &'a str) -> BTreeSet<&'a str> {
        let lists = self.import.into_iter().flat_map(|pattern| captured(pattern, text));
        let names =
            lists.flat_map(|list| list.split(',').filter_map(|it| it.split_whitespace().next()));
        let is_standard = |name: &&str| {
            self.extension() == "py"
                && (name.contains('.') || STANDARD_MODULES.split_whitespace().any(|it| it == *name))
        };
        names.filter(|name| !is_standard(name)).collect()
    }

    pub fn declared_name<'a>(&self, text: &'a str) -> Option<&'a str> {
        captured(self.declaration?, text).first().copied()
    }
}

fn captured<'a>(pattern: &str, text: &'a str) -> Vec<&'a str> {
    let regex = regex(pattern);
    let groups =
        regex.captures_iter(text).filter_map(|found| found.iter().skip(1).flatten().next());
    groups.map(|group| group.as_str()).collect()
}

#[cfg(test)]
mod tests {
    use super::Syntax;

    fn syntax(extension: &str) -> &'static Syntax {
        Syntax::of_extension(extension).unwrap()
    }

    #[test]
    fn a_program_is_told_from_a_function() {
        for (extension, program, function) in [
            ("c", "main(){}", "int remain(int x); /* int main() {} */"),
            ("cpp", "signed main () {}", "// int main() {}\nint f() {}"),
            ("java", "static void main(String[] a) {}", "int main(int x) {}"),
            ("kt", "fun main() {}", "fun f() = 1"),
            ("go", "package main\nfunc main() {}", "package main\nfunc f() {}"),
            ("cs", "static void Main() {}", "class Main { int F() {} }"),
            ("rs", "fn f<'a>() {}\nfn main() {}", "pub fn f() {}"),
            ("pas", "BEGIN END.", "Unit task;\ninterface implementation end."),
            ("hs", "module Main where\nmain = f", "module Task (f) where\nf = 1"),
            ("py", "n = int(input())", "# input()\ndef f(x):\n    print(x)"),
            ("js", "require('fs').readFileSync(0)", "exports.f = x => x"),
            ("rb", "n = gets.to_i", "def f(targets) = 1"),
        ] {
            assert!(syntax(extension).has_main(program), "{program}");
            assert!(!syntax(extension).has_main(function), "{function}");
        }
    }

    #[test]
    fn imports_are_those_that_may_be_the_solution() {
        for (extension, text, names) in [
            ("py", "import sys, os.path, task as t\nfrom lib import *\n# import no", "lib task"),
            ("cpp", "#include \"task.h\"\n#include \"task.cpp\"", "task.cpp"),
            ("rs", "mod task;\nmod inline {}\ninclude!(\"b.rs\");", "b.rs task"),
            ("js", "require('fs'); require('./a'); import {f} from \"./b.mjs\"", "a b.mjs"),
            ("rb", "require 'set'\nrequire_relative 'task'", "task"),
        ] {
            assert_eq!(Vec::from_iter(syntax(extension).imports(text)).join(" "), names);
        }
    }
}
