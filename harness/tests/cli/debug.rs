//! `--debug`.

use crate::support::{TestDir, has_tools};

#[test]
fn bugs_that_pass_unnoticed_are_found_with_their_line() {
    if !has_tools(&["g++"]) {
        return;
    }
    let dir = TestDir::new();
    dir.write(
        "a.cpp",
        r#"#include <cstdio>
#include <vector>
int main() {
    int n = 0;
    scanf("%d", &n);
    std::vector<int> v(4);
    v.reserve(100);
    int *p = new int[3]();
    volatile int x = 0;
    if (n == 1) x = 2147483647 + n;
    if (n == 2) x = v[n + 3];
    if (n == 3) x = p[n];
    return x - x;
}
"#,
    );
    for name in ["0", "1", "2", "3"] {
        dir.case(name, name, "");
    }
    dir.judge(&["test", "a.cpp"]).is(0, &["AC"; 4]);
    let judged = dir.judge(&["test", "a.cpp", "--debug"]);
    judged
        .is(1, &["AC", "RE", "RE", "RE"])
        .says("if (n == 1) x = 2147483647 + n;")
        .says("--debug --case 1");
    let causes = ["signed integer overflow", "out-of-bounds index 5", "insufficient space"];
    for ((case, line), cause) in judged.cases()[1..].iter().zip(10..).zip(causes) {
        assert_eq!(case["crash"]["line"], line, "{case}");
        assert!(case["message"].as_str().unwrap().contains(cause), "{case}");
    }
}

#[test]
fn rust_gets_overflow_checks() {
    let dir = TestDir::with_case("", "0");
    dir.write("a.rs", "fn main() {\n    println!(\"{}\", std::hint::black_box(255u8) + 1);\n}");
    dir.judge(&["test", "a.rs"]).is(0, &["AC"]);
    dir.judge(&["test", "a.rs", "--debug"]).is(1, &["RE"]).says("with overflow").says("at a.rs:2");
}

#[test]
fn limits_are_relaxed() {
    let dir = TestDir::with_case("touch 40\nspin 300", "");
    dir.puppet(&["--time-limit", "200ms", "--memory-limit", "32", "--debug"]).is(0, &["AC"]);
}

#[test]
fn the_librarys_message_is_whole() {
    if has_tools(&["g++"]) {
        let dir = TestDir::with_case("", "");
        dir.write("a.cpp", "#include <vector>\nint main() { return std::vector<int>(3)[5]; }");
        let judged = dir.judge(&["test", "a.cpp", "--debug"]);
        let message = judged.is(1, &["RE"]).first()["message"].as_str().unwrap();
        assert!(message.contains("index 5, but container only holds 3 elements."), "{message}");
    }
}
