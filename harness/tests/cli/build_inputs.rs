//! Whatever a build read is in its key, however it was led there.

use std::{env, fs};

use walkdir::WalkDir;

use crate::support::{TestDir, has_tools};
use crate::workspace::{solver, workspace};

const PRINT_C: &str = "#include <stdio.h>\nint n(void);\nint main() { printf(\"%d\", n()); }";
const PRINT_MACRO: &str = "#include <stdio.h>\nint main() { printf(\"%d\", N); }";
const PRINT_JAVA: &str =
    "class A { public static void main(String[] a) { System.out.print(Lib.N); } }";

struct Trial<'a> {
    dir: TestDir,
    source: &'a str,
    variables: Vec<(&'a str, String)>,
}

impl<'a> Trial<'a> {
    fn new(source: &'a str, text: &str, config: &str) -> Self {
        let dir = TestDir::with_case("", "1");
        dir.write(source, text).write("cpjudge.toml", config);
        Self { dir, source, variables: Vec::new() }
    }

    fn with_path(mut self, variable: &'a str, name: &str) -> Self {
        self.variables.push((variable, self.dir.path(name).display().to_string()));
        self
    }

    #[track_caller]
    fn gives(&self, verdict: &str) {
        let mut command = self.dir.judge_command(&["test", self.source]);
        let judged = self.dir.finish(command.envs(self.variables.clone()));
        judged.has_entries(i32::from(verdict != "AC"), &[verdict]);
    }

    /// `set` makes the program print a number. Returns whether an unchanged build is used again.
    #[track_caller]
    fn follows(&self, set: impl Fn(&TestDir, u8)) -> bool {
        set(&self.dir, 1);
        self.gives("AC");
        let builds = self.builds();
        self.gives("AC");
        let is_cached = self.builds() == builds;
        set(&self.dir, 2);
        self.gives("WA");
        is_cached
    }

    /// Like [`Self::follows`], for a file in which `#N` stands for the number.
    #[track_caller]
    fn follows_file(&self, name: &str, text: &str) -> bool {
        self.follows(|dir, n| _ = dir.write(name, text.replace("#N", &n.to_string())))
    }

    fn builds(&self) -> usize {
        let files = WalkDir::new(self.dir.path("../cache")).into_iter().flatten();
        files.filter(|file| file.file_name() == "record.json").count()
    }
}

fn c_flags(flags: &str) -> String {
    format!("language.c.flags = '{flags}'")
}

fn rust_library(dir: &TestDir, n: u8) {
    dir.write("lib/mine.rs", format!("pub const N: u8 = {n};"));
    dir.shell("cd lib && rustc --crate-type rlib mine.rs", "").exits(0);
}

#[test]
fn a_source_in_the_flags_and_its_own_headers_count() {
    if has_tools(&["gcc"]) {
        let trial = Trial::new("a.c", PRINT_C, &c_flags("{config_dir}/grader.c"));
        trial.follows_file("grader.c", "int n(void) { return #N; }");
        trial.dir.write("grader.c", "#define H \"n.h\"\n#include H\nint n(void) { return N; }");
        trial.follows_file("n.h", "#define N #N");
    }
}

#[test]
fn a_forced_header_counts_beside_the_precompiled_one() {
    if has_tools(&["g++"]) {
        let source = "#include <bits/stdc++.h>\nint main() { std::cout << N; }";
        let trial = Trial::new("a.cpp", source, "language.cpp.flags = '-include {config_dir}/n.h'");
        assert!(trial.follows_file("n.h", "#define N #N"));
    }
}

#[test]
fn objects_and_libraries_count() {
    let named = ["{config_dir}/lib/n.o", "-Wl,{config_dir}/lib/n.o,-O1"].map(c_flags);
    let linking = |flags| {
        format!("language.c.compile = 'gcc -MD -MF {{deps}} -o {{binary}} {{source}} {flags}'")
    };
    let searched = ["-L{config_dir}/lib -ln", "-L {config_dir}/lib -ln", "-ln"].map(linking);
    for config in named.iter().chain(&searched).filter(|_| has_tools(&["gcc", "ar"])) {
        let mut trial = Trial::new("a.c", PRINT_C, config);
        if !config.contains("config_dir") {
            trial = trial.with_path("LIBRARY_PATH", "lib");
        }
        let is_cached = trial.follows(|dir, n| {
            dir.write("lib/n.c", format!("int n(void) {{ return {n}; }}"));
            dir.shell("cd lib && gcc -c n.c && ar rcs libn.a n.o", "").exits(0);
        });
        assert!(is_cached, "{config}");
    }
}

#[test]
fn a_response_file_and_what_it_names_count() {
    let config = "language.rust.flags = '--edition 2021 @{config_dir}/options'";
    let trial =
        Trial::new("a.rs", "fn main() { print!(\"{}\", if cfg!(n1) { 1 } else { 2 }) }", config);
    assert!(trial.follows_file("options", "--cfg\nn#N\n"));
    let library = trial.dir.path("lib/libmine.rlib");
    trial.dir.write("options", format!("--extern\nmine={}\n", library.display()));
    trial.dir.write("a.rs", "fn main() { print!(\"{}\", mine::N) }");
    assert!(trial.follows(rust_library));
}

#[test]
fn a_response_file_in_a_response_file_counts() {
    if has_tools(&["gcc"]) {
        let trial = Trial::new("a.c", PRINT_MACRO, &c_flags("@{config_dir}/outer"));
        trial.dir.write("outer", format!("'@{}'", trial.dir.path("my flags").display()));
        assert!(trial.follows_file("my flags", "-DN=#N"));
    }
}

#[test]
fn a_crate_in_a_searched_folder_counts() {
    let source = "extern crate mine; fn main() { print!(\"{}\", mine::N) }";
    let trial = Trial::new("a.rs", source, "language.rust.flags = '-L {config_dir}/lib'");
    assert!(trial.follows(rust_library));
}

#[test]
fn a_variable_that_the_source_reads_counts() {
    let mut trial = Trial::new("a.rs", "fn main() { print!(env!(\"NUMBER\")) }", "");
    trial.dir.write("../config/cpjudge/cpjudge.toml", "sandbox = 'off'");
    for (value, verdict) in [("1", "AC"), ("2", "WA")] {
        trial.variables = vec![("NUMBER", value.into())];
        trial.gives(verdict);
    }
    // The sandbox hides the variable.
    trial.dir.write("../config/cpjudge/cpjudge.toml", "");
    trial.gives("CE");
}

#[test]
fn a_new_header_counts_wherever_it_hides_another() {
    if !has_tools(&["gcc"]) {
        return;
    }
    let source = "#include <stdio.h>\n#include <sys/param.h>\n\
                  int main() { printf(\"%d\", MIN(1, 2)); }";
    for (config, variable) in [
        ("include_paths = ['lib']".into(), "UNUSED"),
        (c_flags("-I{config_dir}/lib"), "UNUSED"),
        (c_flags("-isystem {config_dir}/lib"), "UNUSED"),
        (String::new(), "CPATH"),
    ] {
        let trial = Trial::new("a.c", source, &config).with_path(variable, "lib");
        trial.gives("AC");
        trial.dir.write("lib/sys/param.h", "#define MIN(a, b) b");
        trial.gives("WA");
        // Only the system's own headers name this one.
        trial.dir.write("lib/features.h", "#error");
        trial.gives("CE");
    }
}

#[test]
fn an_unrelated_file_beside_the_source_or_the_headers_does_not_count() {
    if has_tools(&["gcc"]) {
        let source = format!("#include <n.h>\n{PRINT_MACRO}\nchar *file = \"input.txt\";");
        let config = format!("include_paths = ['.']\n{}", c_flags("-L{config_dir}"));
        let trial = Trial::new("a.c", &source, &config);
        trial.dir.write("n.h", "#define N 1");
        trial.gives("AC");
        trial.dir.write("input.txt", "").write("b.c", "").case("1", "\n", "1");
        trial.gives("AC");
        assert_eq!(trial.builds(), 1);
    }
}

#[test]
fn a_users_precompiled_header_and_a_file_that_the_assembler_reads_count() {
    if !has_tools(&["gcc"]) {
        return;
    }
    let trial = Trial::new("a.c", &format!("#include \"n.h\"\n{PRINT_MACRO}"), &c_flags(""));
    trial.follows(|dir, n| {
        dir.write("n.h", format!("#define N {n}")).shell("gcc n.h", "").exits(0);
    });
    let data = trial.dir.path("n.txt");
    let embed = format!("asm(\".data; n: .incbin \\\"{}\\\"; .text\");", data.display());
    trial.dir.write("a.c", format!("{embed}\nextern char n;\n#define N n - '0'\n{PRINT_MACRO}"));
    trial.follows_file("n.txt", "#N");
}

#[test]
fn what_a_wrapper_script_reads_counts() {
    let source = "fn main() { print!(\"{}\", if cfg!(n1) { 1 } else { 2 }) }";
    let trial = Trial::new("a.rs", source, "language.rust.compiler = './wrapper'");
    trial.dir.script("wrapper", "exec rustc --cfg \"n$(cat \"$0-number\")\" \"$@\"");
    assert!(!trial.follows_file("wrapper-number", "#N"));
}

#[test]
fn a_stand_in_for_a_compiler_hides_no_upgrade() {
    let config = "[language.toy]\nextensions = 'toy'\ncompile = 'env toyc {binary}'\n\
                  run = 'sh {binary}'\nself_contained = true";
    let mut trial = Trial::new("a.toy", "", config);
    let path = format!("{}:{}", trial.dir.path("tools").display(), env::var("PATH").unwrap());
    trial.variables.push(("PATH", path));
    let upgrade =
        |dir: &TestDir, n| _ = dir.script("tools/toyc", &format!("echo echo {n} >\"$1\""));
    assert!(trial.follows(upgrade));
}

#[test]
fn a_new_languages_named_files_and_declared_inputs_count() {
    let toy = |keys: &str| {
        let config = format!(
            "[language.toy]\nextensions = 'toy'\nrun = 'sh {{binary}}'\nself_contained = true\n{keys}"
        );
        Trial::new("a.toy", "", &config)
    };
    assert!(toy("compile = 'cp {config_dir}/prelude {binary}'").follows_file("prelude", "echo #N"));
    let from_folder = "compile = ['sh', '-c', 'cat $(find \"$1\" -type f) >\"$0\"', '{binary}', '{config_dir}/lib']";
    assert!(toy(from_folder).follows(|dir, n| _ = dir.write(&format!("lib/{n}/f"), "echo 1\n")));
    let trial = toy("compile = './toyc {binary}'\ninputs = ['toyc-prelude']");
    trial.dir.script("toyc", "cp \"$0-prelude\" \"$1\"");
    assert!(trial.follows_file("toyc-prelude", "echo #N"));
}

#[test]
fn class_paths_count() {
    if !has_tools(&["javac", "java"]) {
        return;
    }
    let library = "class Lib { static final int N = #N; }";
    let trial = Trial::new("A.java", PRINT_JAVA, "").with_path("CLASSPATH", "lib");
    assert!(trial.follows_file("lib/Lib.java", library));
    let config =
        "language.java.compile = '{compiler} -cp /none:{config_dir}/lib -d {out} {source}'";
    assert!(Trial::new("A.java", PRINT_JAVA, config).follows_file("lib/Lib.java", library));
    let trial = Trial::new("A.java", PRINT_JAVA, "language.java.compiler = './wrapper'");
    trial.dir.script("wrapper", "exec javac -cp \"$0-lib\" \"$@\"");
    assert!(!trial.follows_file("wrapper-lib/Lib.java", library));
}

#[test]
fn the_files_of_a_go_overlay_count() {
    if has_tools(&["go"]) {
        let source = "package main\nimport (\"fmt\"; \"unicode/utf16\")\n\
                      func main() { fmt.Print(utf16.N) }";
        let trial =
            Trial::new("a.go", source, "language.go.flags = '-overlay={config_dir}/o.json'");
        let root = trial.dir.shell("go env GOROOT", "").stdout;
        let (new, real) =
            (format!("{}/src/unicode/utf16/n.go", root.trim()), trial.dir.path("n.go"));
        trial.dir.write("o.json", serde_json::json!({"Replace": {new: real}}).to_string());
        trial.follows_file("n.go", "package utf16\nconst N = #N");
    }
}

#[test]
fn a_users_header_counts_when_a_package_adds_a_grader() {
    if !has_tools(&["gcc"]) {
        return;
    }
    let dir = TestDir::new();
    dir.write("p/problem.yaml", "limits: {time_limit: 5}").write("p/include/c/z.c", PRINT_C);
    dir.write("p/data/secret/1.in", "").write("p/data/secret/1.ans", "1");
    dir.write("a.c", "#include \"n.h\"\nint n(void) { return N; }");
    for (n, code, verdict) in [(1, 0, "AC"), (2, 1, "WA")] {
        dir.write("n.h", format!("#define N {n}"));
        dir.judge(&["test", "p", "--solution", "a.c"]).is(code, &[verdict]);
    }
}

#[test]
fn an_older_file_that_is_moved_over_a_solvers_source_counts() {
    let dir = workspace();
    dir.write("older.rs", "pub fn say(_: u8) { println!(\"0\") }");
    for flags in [&[][..], &["--debug"]] {
        dir.judge(&[&["test"], flags].concat()).has_entries(0, &["AC", "AC"]);
    }
    fs::rename(dir.path("older.rs"), dir.path("solvers/shared/src/lib.rs")).unwrap();
    // Its binary is then newer than all sources, but linked with the old library.
    solver(&dir, "one", "shared::say(1);");
    for flags in [&[][..], &["--debug"]] {
        dir.judge(&[&["test", "one"], flags].concat()).has_entries(1, &["WA"]);
        dir.judge(&[&["test"], flags].concat()).has_entries(1, &["WA", "WA"]);
    }
}

#[test]
fn what_a_pascal_source_names_counts() {
    let unit = "unit k; interface const N = #N; implementation end.";
    let ways = [
        ("{$I LIB/k.inc}", "lib/k.inc", "const N = #N;"),
        ("{$UNITPATH LIB} uses k;", "lib/k.pas", unit),
        ("uses k in 'LIB/k.pas';", "lib/k.pas", unit),
    ];
    for (start, file, text) in ways.into_iter().filter(|_| has_tools(&["fpc"])) {
        let trial = Trial::new("a.pas", "{$I-} begin write(1) end.", "");
        trial.gives("AC");
        trial.gives("AC");
        assert_eq!(trial.builds(), 1);
        let start = start.replace("LIB", trial.dir.path("lib").to_str().unwrap());
        trial.dir.write("a.pas", format!("{start} begin write(N) end."));
        trial.follows_file(file, text);
    }
}

#[test]
fn what_a_haskell_source_includes_counts() {
    if has_tools(&["ghc"]) {
        let trial = Trial::new("a.hs", "", "");
        let header = format!("#define H \"{}\"\n#include H", trial.dir.path("n.h").display());
        trial.dir.write("a.hs", format!("{{-# LANGUAGE CPP #-}}\n{header}\nmain = print n"));
        trial.follows_file("n.h", "n = #N");
    }
}
