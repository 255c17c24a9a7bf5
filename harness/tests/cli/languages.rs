//! Every language of the table, for real.

use crate::editors::places;
use crate::support::{TestDir, has_sandbox, has_tools};

/// A program that reads a number. For 1 it prints how deep it can recurse, for 2 it fills the
/// memory, and for 3 it fails on a line marked CRASH.
struct Sample {
    file: &'static str,
    tools: &'static [&'static str],
    flags: &'static [&'static str],
    source: &'static str,
}

impl Sample {
    fn check(&self) {
        if !has_tools(self.tools) {
            return;
        }
        let dir = TestDir::new();
        dir.write(self.file, self.source);
        dir.case("1", "1\n", "100000\n").case("2", "2\n", "").case("3", "3\n", "");
        let args = [&["test", self.file, "--time-limit", "20"], self.flags].concat();
        dir.judge(&args).is(1, &["AC", "MLE", "RE"]).never_says("most of it is stack");

        let line = self.source.lines().position(|line| line.contains("CRASH")).unwrap() + 1;
        for mode in
            ["off", "standard", "strict"].into_iter().filter(|&it| it != "strict" || has_sandbox())
        {
            let flags = ["--debug", "--case", "1", "--case", "3", "--sandbox", mode];
            let debugged = dir.judge(&[&args[..], &flags].concat());
            debugged.is(1, &["AC", "RE"]).says(&format!("at {}:{line}\n", self.file));
            assert_eq!(debugged.never_says("likely cause").cases()[1]["crash"]["line"], line);
            assert!(places(&debugged)[0].starts_with(&format!("{}:{line}:", self.file)));
        }
        assert_eq!(dir.path("").read_dir().unwrap().count(), 2, "files beside the source");

        dir.write(self.file, format!(")(\n{}", self.source));
        let broken = dir.judge(&args);
        broken.has_entries(1, &["CE"]).says("does not compile").never_says("draft-");
        let first = &places(&broken)[0];
        let is_read =
            first.starts_with(&format!("{}:1:", self.file)) && !first.ends_with("not compile");
        assert!(is_read, "{}", broken.all());
    }
}

const C: &str = r#"#include <stdio.h>
#include <stdlib.h>
#include <string.h>
int depth(int n) { volatile char pad[200]; pad[0] = 1; return n ? depth(n - 1) + pad[0] : 0; }
char *volatile kept;
int main(void) {
    int n;
    if (scanf("%d", &n) != 1) return 1;
    if (n == 1) printf("%d\n", depth(100000));
    for (int i = 0; n == 2 && i < 1000; i++) kept = (char *)memset(malloc(1 << 20), 1, 1 << 20);
    if (n == 3) kept[n] = 1; /* CRASH */
}
"#;

#[test]
fn c() {
    Sample { file: "a.c", tools: &["gcc"], flags: &[], source: C }.check();
}

#[test]
fn cpp() {
    Sample { file: "my a.cpp", tools: &["g++"], flags: &[], source: C }.check();
}

#[test]
fn rust() {
    let source = r#"use std::hint::black_box;
fn depth(n: u32) -> u32 { if n == 0 { 0 } else { black_box(depth(n - 1)) + 1 } }
fn main() {
    match std::io::read_to_string(std::io::stdin()).unwrap().trim() {
        "1" => println!("{}", depth(100_000)),
        "2" => drop(black_box(vec![1u8; 1 << 30])),
        text => drop(text.as_bytes()[9].to_string()), // CRASH
    }
}
"#;
    Sample { file: "1-a.b.rs", tools: &["rustc"], flags: &[], source }.check();
}

const PYTHON: &str = "import sys
sys.setrecursionlimit(10**6)
def depth(n): return depth(n - 1) + 1 if n else 0
def fail():
    return [][0]  # CRASH
n = int(input())
if n == 1: print(depth(100000))
if n == 2: kept = [bytearray(b'x' * (1 << 20)) for _ in range(1000)]
if n == 3: fail()
";

#[test]
fn python() {
    Sample { file: "a.py", tools: &["python3"], flags: &[], source: PYTHON }.check();
}

#[test]
fn pypy() {
    Sample { file: "a.py", tools: &["pypy3"], flags: &["--language", "pypy"], source: PYTHON }
        .check();
}

#[test]
fn a_shebang_chooses_pypy() {
    if has_tools(&["pypy3"]) {
        let dir = TestDir::with_case("", "pypy");
        dir.write("a.py", "#!/usr/bin/env pypy3\nimport sys\nprint(sys.implementation.name)");
        dir.judge(&["test", "a.py"]).is(0, &["AC"]);
    }
}

#[test]
fn java_with_a_file_name_that_is_not_its_class() {
    let source = "\u{feff}import java.util.*;
public class Main {
    static class Nested { static int depth(int n) { return n == 0 ? 0 : depth(n - 1) + 1; } }
    public static void main(String[] args) {
        int n = new Scanner(System.in).nextInt();
        List<long[]> kept = new ArrayList<>();
        if (n == 1) System.out.println(Nested.depth(100000));
        for (int i = 0; n == 2 && i < 1000; i++) kept.add(new long[1 << 17]);
        if (n == 3) kept.get(0); // CRASH
    }
}
";
    Sample { file: "a.java", tools: &["javac", "java"], flags: &[], source }.check();
}

#[test]
fn kotlin() {
    let source = "fun depth(n: Int): Int = if (n == 0) 0 else depth(n - 1) + 1
fun main() {
    val n = readLine()!!.trim().toInt()
    if (n == 1) println(depth(100000))
    if (n == 2) println(List(1000) { LongArray(1 shl 17) }.size)
    if (n == 3) println(IntArray(1)[n]) // CRASH
}
";
    Sample { file: "1-a.kt", tools: &["kotlinc", "java"], flags: &[], source }.check();
}

#[test]
fn go() {
    let source = r#"package main
import ("bytes"; "fmt")
func depth(n int) int { if n == 0 { return 0 }; return depth(n-1) + 1 }
func main() {
	var n int
	var kept [][]byte
	fmt.Scan(&n)
	if n == 1 { fmt.Println(depth(100000)) }
	for i := 0; n == 2 && i < 1000; i++ { kept = append(kept, bytes.Repeat([]byte{1}, 1<<20)) }
	if n == 3 { fmt.Println(kept[n]) } // CRASH
}
"#;
    Sample { file: "a_test.go", tools: &["go"], flags: &[], source }.check();
}

#[test]
fn javascript() {
    let source = "const n = Number(require('fs').readFileSync(0, 'utf8'));
const depth = (n) => (n ? depth(n - 1) + 1 : 0);
const kept = [];
if (n === 1) console.log(String(depth(100000)));
for (let i = 0; n === 2 && i < 1000; i++) kept.push(new Array(1 << 17).fill(i + 0.5));
if (n === 3) kept[0].x; // CRASH
";
    Sample { file: "a.js", tools: &["node"], flags: &[], source }.check();
}

#[test]
fn csharp() {
    let source = "using System;
using System.Linq;
class Solution {
    static int Depth(int n) => n == 0 ? 0 : Depth(n - 1) + 1;
    static void Main() {
        int n = (int)System.Numerics.BigInteger.Parse(Console.ReadLine());
        var kept = Enumerable.Range(0, n == 2 ? 1000 : 0).Select(_ => new string('x', 1 << 19)).ToArray();
        if (n == 1) Console.WriteLine(Depth(100000));
        if (n == 3) Console.WriteLine(kept[0]); // CRASH
    }
}
";
    Sample { file: "a.cs", tools: &["mcs", "mono"], flags: &[], source }.check();
}

#[test]
fn haskell() {
    let source = r#"import qualified Data.ByteString as B
depth :: Int -> Int
depth n = if n == 0 then 0 else depth (n - 1) + 1
kept = [B.replicate (2 ^ 20 + i) 1 | i <- [1 .. 1000]]
main = readLn >>= \n -> case n :: Int of
  1 -> print (depth 100000)
  2 -> print (sum (map B.length kept), sum (map B.last (reverse kept)))
  _ -> error "three" -- CRASH
"#;
    Sample { file: "1-a.hs", tools: &["ghc"], flags: &[], source }.check();
}

#[test]
fn ocaml() {
    let source = r#"let rec depth n = if n = 0 then 0 else depth (n - 1) + 1
let () =
  let n = int_of_string (List.hd (Str.split (Str.regexp " ") (read_line ()))) in
  if n = 1 then print_int (depth 100000);
  if n = 2 then print_int (List.length (List.init 1000 (fun _ -> Bytes.make (1 lsl 20) 'x')));
  if n = 3 then print_int [| 1 |].(n) (* CRASH *)
"#;
    Sample { file: "1-a.ml", tools: &["ocamlopt"], flags: &[], source }.check();
}

#[test]
fn ruby() {
    let source = "def depth(n); [n].each { return depth(n - 1) + 1 if n > 0 }; 0; end
n = gets.to_i
puts depth(100000) if n == 1
puts Array.new(1000) { 'é' * (1 << 19) }.size if n == 2
[].fetch(n) if n == 3 # CRASH
";
    Sample { file: "a.rb", tools: &["ruby"], flags: &[], source }.check();
}

#[test]
fn pascal() {
    let source = "uses math;
var n, i: longint; kept: array of ansistring;
function depth(n: longint): longint;
begin if n = 0 then depth := 0 else depth := max(depth(n - 1), 0) + 1 end;
begin
  readln(n);
  if n = 1 then writeln(depth(100000));
  if n = 2 then setlength(kept, 1000);
  for i := 0 to high(kept) do kept[i] := stringofchar('x', 1 shl 20);
  if n = 3 then writeln(kept[n]); { CRASH }
end.
";
    Sample { file: "my a.pas", tools: &["fpc"], flags: &[], source }.check();
}

#[test]
fn python_imports_its_neighbours_and_writes_nothing_beside_them() {
    if has_tools(&["python3"]) {
        let dir = TestDir::with_case("", "7");
        dir.write("a.py", "import mine\nprint(mine.X)").write("mine.py", "X = 7");
        for mode in ["standard", "off"] {
            dir.judge(&["test", "a.py", "--sandbox", mode]).is(0, &["AC"]);
        }
        assert!(!dir.path("__pycache__").exists());
    }
}

#[test]
fn compiler_warnings_are_shown_and_do_not_fail() {
    let dir = TestDir::with_case("", "");
    dir.write("a.rs", "fn main() { let spare = 1; }");
    for _ in ["built", "cached"] {
        dir.judge(&["test", "a.rs"]).is(0, &["AC"]).says("unused variable: `spare`");
    }
}

#[test]
fn a_source_saved_as_utf16_builds() {
    let source = "\u{feff}fn main() {\r\n    println!(\"é\");\r\n}\r\n";
    let bytes: Vec<u8> = source.encode_utf16().flat_map(u16::to_le_bytes).collect();
    TestDir::with_case("", "é").write("a.rs", bytes).judge(&["test", "a.rs"]).is(0, &["AC"]);
}

#[test]
fn command_runs_anything_else() {
    let dir = TestDir::with_case("b\na\n", "a\nb\n");
    dir.write("my sort.sh", "sort").script("local", "sort").write("plain.sh", "sort");
    for command in ["sort", "sh 'my sort.sh'", "./local", "cat | sh plain.sh", "LC_ALL=C ./local"] {
        dir.judge(&["test", "--command", command]).is(0, &["AC"]);
    }
    dir.judge(&["test", "--command", "cat"]).is(1, &["WA"]).says("test --command cat --case 1");
    dir.judge(&["test", "--command", "no-such-tool x"])
        .has_entries(2, &["JE"])
        .says("no-such-tool");
}

#[test]
fn options_apply_to_a_chosen_file_inside_a_package_but_not_to_the_jurys() {
    let dir = crate::icpc::package("name: p", &["secret/1"]);
    let source = "fn main() { print!(\"{}\", 1 + u8::from(cfg!(debug_assertions))) }";
    dir.write("p/submissions/accepted/a.rs", source);
    dir.write("cpjudge.toml", "language.three.run = 'echo 3'");
    let judge = |flags: &[&str]| {
        dir.judge(&[&["test", "p", "--solution", "p/submissions/accepted/a.rs"], flags].concat())
    };
    judge(&[]).is(0, &["AC"]);
    judge(&["--debug"]).is(1, &["WA"]).says("got 2");
    judge(&["--language", "three"]).is(1, &["WA"]).says("got 3");
    // As C, the jury's solution would not compile, and no limit could be derived from it.
    judge(&["--language", "c"]).says("derived from");
}

#[test]
fn python_that_cannot_be_decoded_does_not_compile() {
    let dir = TestDir::with_case("", "3");
    for (language, _) in
        [("python", "python3"), ("pypy", "pypy3")].iter().filter(|it| has_tools(&[it.1]))
    {
        let judge = |source: &[u8]| {
            dir.write("a.py", source).judge(&["test", "a.py", "--language", language])
        };
        judge(b"# \xbc\xc6\xcb\xe3\nprint(3)\n").has_entries(1, &["CE"]);
        judge(b"print(3)\n\n\n# \xbc\xc6\n").has_entries(1, &["CE"]);
        judge(b"# coding: gbk\n# \xbc\xc6\xcb\xe3\nprint(3)\n").is(0, &["AC"]);
        judge("\u{feff}# é\rprint(3)\r".as_bytes()).is(0, &["AC"]);
    }
}

#[test]
fn the_shell_cannot_switch_pythons_assertions_off() {
    if has_tools(&["python3"]) {
        let dir = TestDir::with_case("", "");
        let mut command = dir.write("a.py", "assert False").judge_command(&["test", "a.py"]);
        dir.finish(command.env("PYTHONOPTIMIZE", "1")).is(1, &["RE"]);
    }
}

#[test]
fn a_second_java_main_with_an_equal_claim_is_named() {
    if has_tools(&["javac"]) {
        let main = "{ public static void main(String[] a) { System.out.println(1); } }";
        let dir = TestDir::with_case("", "1");
        dir.write("a.java", format!("class Brute {main} class Fast {main}"));
        dir.judge(&["test", "a.java"]).exits(0).says("Brute runs, but Fast has a `main` too");
    }
}
