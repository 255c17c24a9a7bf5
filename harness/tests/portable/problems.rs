//! Comparisons, checkers, interactors and searches.

use crate::support::{ECHO, TestDir, has_cpp, has_python, python};

#[test]
fn line_endings_of_text_mode_pass_an_exact_comparison_and_are_not_blessed() {
    if !has_python() {
        return;
    }
    let dir = TestDir::with_case("", "1\n2\n");
    dir.case("2", "", "1 \n2\n").write("a.py", "print(1)\nprint(2)");
    dir.judge(&["test", "a.py", "--compare", "exact"]).is(1, &["AC", "PE"]);
    dir.write("tests/3.in", "").run(&["test", "a.py", "--bless", "--case", "3"]).exits(0);
    assert_eq!(dir.read("tests/3.out"), "1\n2\n");
}

#[test]
fn files_stand_in_for_the_streams() {
    if has_python() {
        let dir = TestDir::with_case("5\n", "5\n");
        dir.write("a.py", "open('o.txt', 'w').write(open('i.txt').read())");
        let files = ["--input-file=i.txt", "--output-file=o.txt", "--compare=exact"];
        dir.judge(&[&["test", "a.py"], &files[..]].concat()).is(0, &["AC"]);
    }
}

#[test]
fn a_checker_decides() {
    if !has_cpp() || !has_python() {
        return;
    }
    let checker = r#"
        #include <cstdio>
        int main(int, char** files) {
            int found, wanted;
            if (std::fscanf(std::fopen(files[2], "r"), "%d", &found) != 1) return 2;
            std::fscanf(std::fopen(files[3], "r"), "%d", &wanted);
            if (found * found != wanted * wanted) return std::fputs("not a root\n", stderr), 1;
        }"#;
    let dir = TestDir::with_case("-3", "3");
    dir.case("2", "4", "3").write("a.py", ECHO).write("roots.cpp", checker);
    dir.judge(&["test", "a.py", "--checker", "roots.cpp"]).is(1, &["AC", "WA"]).says("not a root");
}

#[test]
fn an_interactor_hears_plain_lines_and_a_missing_flush_is_named() {
    if !has_cpp() || !has_python() {
        return;
    }
    let interactor = r#"
import sys
word = open(sys.argv[1]).read()
for _ in range(50):
    print(word, flush=True)
    if sys.stdin.buffer.readline() != b"ping\n":
        sys.exit(1)
"#;
    let solution = r#"
        #include <cstdio>
        int main() {
            char word[9];
            for (int i = 0; i < 50 && std::scanf("%8s", word) == 1; i++) {
                std::puts(word);
                if (word[0] != 'm') std::fflush(stdout);
            }
        }"#;
    let dir = TestDir::with_case("ping", "");
    dir.case("2", "pong", "").case("3", "mute", "");
    dir.write("a.cpp", solution).write("talk.py", interactor);
    let judged = dir.judge(&["test", "a.cpp", "--interactor", "talk.py", "--time-limit", "1s"]);
    judged.is(1, &["AC", "WA", "TLE"]).says("deadlock");
}

#[test]
fn stress_shrinks_to_the_least_input_and_saves_it() {
    if !has_cpp() || !has_python() {
        return;
    }
    let solution = r#"
        #include <cstdio>
        int main() {
            int n, x, sum = 0;
            for (std::scanf("%d", &n); std::scanf("%d", &x) == 1;) sum += x % 50;
            std::printf("%d\n", sum);
        }"#;
    let dir = TestDir::new();
    dir.write("input.spec", "n in 1..20\na[n] in 0..100").write("a.cpp", solution);
    dir.write("brute.py", "input()\nprint(sum(map(int, input().split())))");
    let judged = dir.judge(&["stress", "a.cpp", "--time", "60s", "--shrink-time", "90s"]);
    let saved = judged.is(1, &["WA"]).json["hunt"]["saved"].as_str().unwrap();
    assert_eq!([dir.read(saved), dir.read(&saved.replace(".in", ".out"))], ["1\n50\n", "50\n"]);
    dir.judge(&["test", "a.cpp"]).is(1, &["WA"]);
}

#[test]
fn a_command_finds_its_files_with_and_without_a_shell() {
    if !has_python() {
        return;
    }
    let (dir, python) = (TestDir::with_case("1", "3"), python().unwrap());
    dir.write("my dir/add.py", "import sys\nprint(int(input()) + int(sys.argv[1]))");
    let file = dir.path("my dir").join("add.py");
    let direct = format!("{python} \"{}\" 2", file.display());
    dir.judge(&["test", "--command", &direct]).is(0, &["AC"]);
    dir.write("a.py", "print(int(input()) + 1)");
    dir.judge(&["test", "--command", &format!("{python} a.py | {python} a.py")]).is(0, &["AC"]);
}
