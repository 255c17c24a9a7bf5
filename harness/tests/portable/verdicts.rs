//! Each verdict, in C++ and in Python.

use crate::support::{TestDir, has_cpp, has_python};

/// Does what the first word of its input says.
const CPP: &str = r#"
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <iostream>
#include <string>
#include <vector>

int depth(int left) {
    volatile char frame[64];
    frame[0] = 1;
    return left ? depth(left - 1) + frame[0] : 0;
}

int main() {
    std::string word;
    std::cin >> word;
    auto end = std::chrono::steady_clock::now() + std::chrono::seconds(20);
    if (word == "crash") *(volatile int*)nullptr = 1;
    if (word == "exit") return 7;
    if (word == "spin") while (std::chrono::steady_clock::now() < end) {}
    if (word == "flood") for (int i = 0; i < 1000000; i++) std::puts("0123456789");
    if (word == "recurse") word = std::to_string(depth(1000000));
    if (word == "hoard") {
        std::vector<char> held(300 << 20, 1);
        while (std::chrono::steady_clock::now() < end) word = held[std::rand()];
    }
    std::cout << word << std::endl;
}
"#;

const PYTHON: &str = r#"
import sys
import time

def depth(left: int) -> int:
    return depth(left - 1) + 1 if left else 0

word = input()
end = time.time() + 20
if word == "crash":
    print([][0])
if word == "exit":
    sys.exit(7)
if word == "flood":
    print("0123456789\n" * 1000000)
if word == "recurse":
    sys.setrecursionlimit(10**6)
    word = str(depth(2000) * 500)
if word == "hoard":
    held = b"1" * (300 << 20)
while word in ("spin", "hoard") and time.time() < end:
    pass
print(word)
"#;

fn gets_each_verdict(file: &str, source: &str) {
    let dir = TestDir::new();
    let cases = [
        ("echo", "echo", "AC"),
        ("echo", "other", "WA"),
        ("crash", "", "RE"),
        ("exit", "", "RE"),
        ("spin", "", "TLE"),
        ("hoard", "", "MLE"),
        ("flood", "", "OLE"),
        ("recurse", "1000000", "AC"),
    ];
    for (number, (input, answer, _)) in cases.iter().enumerate() {
        dir.case(&number.to_string(), format!("{input}\n"), format!("{answer}\n"));
    }
    let limits = ["--time-limit", "1.5s", "--memory-limit", "200", "--output-limit", "1MiB"];
    let judged = dir.write(file, source).judge(&[&["test", file], &limits[..]].concat());
    judged.is(1, &cases.map(|(_, _, verdict)| verdict));
    assert_eq!(judged.cases()[3]["exit_code"], 7);
    assert_eq!(dir.temporary_files(), 0);
}

#[test]
fn cpp_gets_each_verdict() {
    if has_cpp() {
        gets_each_verdict("a.cpp", CPP);
    }
}

#[test]
fn python_gets_each_verdict() {
    if has_python() {
        gets_each_verdict("a.py", PYTHON);
    }
}

#[test]
fn a_source_that_does_not_compile_is_ce_and_is_called_by_its_own_name() {
    let dir = TestDir::with_case("", "");
    if has_cpp() {
        let judged = dir.write("a.cpp", "int main() { return missing; }").judge(&["test", "a.cpp"]);
        judged.has_entries(1, &["CE"]).says(" a.cpp:1:").says("missing");
    }
    if has_python() {
        let judged = dir.write("a.py", "print(").judge(&["test", "a.py"]);
        judged.has_entries(1, &["CE"]).says("\"a.py\", line 1").says("SyntaxError");
    }
}
