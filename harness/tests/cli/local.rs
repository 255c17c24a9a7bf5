//! `--local`.

use crate::support::{TestDir, has_tools};

/// `source` prints `judge` if `ONLINE_JUDGE` is defined, and `local` if `LOCAL` is.
fn check(file: &str, tools: &[&str], source: &str) {
    if has_tools(tools) {
        let dir = TestDir::with_case("", "judge");
        dir.write(file, source).judge(&["test", file]).is(0, &["AC"]);
        let judged = dir.judge(&["test", file, "--local"]);
        assert!(judged.is(1, &["WA"]).says("got local\n").command("rerun").contains(" --local"));
    }
}

/// The two statements, each under its condition.
fn under(start: &str, end: &str, statement: &str) -> String {
    let one = |(name, word)| {
        format!("\n{}\n{}\n{end}\n", start.replace("NAME", name), statement.replace("WORD", word))
    };
    [("ONLINE_JUDGE", "judge"), ("LOCAL", "local")].map(one).concat()
}

#[test]
fn c() {
    let body = under("#ifdef NAME", "#endif", "puts(\"WORD\");");
    check("a.c", &["gcc"], &format!("#include <stdio.h>\nint main(void) {{{body}}}"));
}

#[test]
fn rust() {
    let body = under("if cfg!(NAME) {", "}", "println!(\"WORD\");");
    check("a.rs", &["rustc"], &format!("fn main() {{{body}}}"));
}

#[test]
fn java() {
    let body = under("if (Boolean.getBoolean(\"NAME\"))", "", "System.out.println(\"WORD\");");
    let source = format!("class A {{ public static void main(String[] a) {{{body}}} }}");
    check("a.java", &["javac", "java"], &source);
}

#[test]
fn csharp() {
    let body = under("#if NAME", "#endif", "System.Console.WriteLine(\"WORD\");");
    check("a.cs", &["mcs", "mono"], &format!("class A {{ static void Main() {{{body}}} }}"));
}

#[test]
fn haskell() {
    let body = under("#ifdef NAME", "#endif", "main = putStrLn \"WORD\"");
    check("a.hs", &["ghc"], &format!("{{-# LANGUAGE CPP #-}}{body}"));
}

#[test]
fn pascal() {
    let body = under("{$ifdef NAME}", "{$endif}", "writeln('WORD');");
    check("a.pas", &["fpc"], &format!("begin{body}end."));
}

#[test]
fn any_program_finds_it_in_its_environment() {
    check("a.py", &["python3"], "import os\nprint('local' if os.getenv('LOCAL') else 'judge')");
}

#[test]
fn a_command_that_drops_the_judges_macro_is_named_if_the_source_tests_for_it() {
    if has_tools(&["gcc"]) {
        let dir = TestDir::with_case("", "");
        dir.write("cpjudge.toml", "[language.c]\ncompile = 'gcc {source} -o {binary}'");
        dir.write("a.c", "int main() {}").judge(&["test", "a.c"]).exits(0).never_says("warning");
        dir.write("a.c", "#ifndef ONLINE_JUDGE\nint main() {}\n#endif");
        dir.judge(&["test", "a.c"]).exits(0).says("ONLINE_JUDGE does not reach");
    }
}
