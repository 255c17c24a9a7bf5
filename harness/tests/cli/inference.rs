//! `spec`, and the searches of a problem that has no spec.

use crate::support::{CPJUDGE, Judged, TestDir};

const STATEMENT: &str = "Print the larger number.\n\n## Input\n\n\
    The only line contains two integers $a$ and $b$ ($1 \\le a \\le 70$, $1 \\le b \\le 90$).\n";
const PROMISE: &str = "It is guaranteed that the goat likes $a$.\n";

/// `a.sh` prints the first number.
fn larger(statement: &str) -> TestDir {
    let dir = TestDir::new();
    dir.write("tests/1.in", "5 3\n").write("tests/1.out", "5\n").write("statement.md", statement);
    dir.script("a.sh", "read a b; echo $a").script("brute.sh", "read a b; echo $((a > b ? a : b))");
    dir
}

#[test]
fn spec_prints_the_spec_alone_wherever_the_statement_is() {
    let dir = larger(STATEMENT);
    let expected = "a in 1..70, b in 1..90\n";
    for args in [&["spec"][..], &["spec", "a.sh"], &["spec", "."], &["spec", "tests"]] {
        assert_eq!(dir.run(args).exits(0).says("statement.md and 1 test").stdout, expected);
    }
    std::fs::remove_file(dir.path("statement.md")).unwrap();
    dir.run(&["spec"]).exits(0).says("# guess:").says("1 test alone");
    let saved = format!("\u{feff}{}", STATEMENT.replace('\n', "\r\n"));
    let pasted = dir.feed(dir.command(CPJUDGE).args(["spec", "--statement", "-"]), &saved);
    assert_eq!(pasted.exits(0).stdout, expected);
    assert_eq!(dir.write("p.txt", saved).run(&["spec", "--statement", "p.txt"]).stdout, expected);
    assert!(!dir.path("input.spec").exists());
}

#[test]
fn save_replaces_nothing_and_a_written_spec_wins() {
    let dir = larger(STATEMENT);
    let printed = dir.run(&["spec", "a.sh", "--save"]).exits(0).stdout.clone();
    assert_eq!(dir.read("input.spec"), printed);
    dir.write("input.spec", "a in 7..7, b in 2..2\n");
    dir.run(&["spec", "a.sh", "--save"]).exits(2).says("replaces nothing; delete that file");
    let made = dir.run(&["gen", "--statement", "statement.md"]);
    assert_eq!(made.exits(0).says("the statement is not read").stdout, "7 2\n");
}

#[test]
fn a_spec_is_not_saved_for_its_neighbours() {
    let dir = TestDir::new();
    dir.write("a1.in", "1\n").write("b1.in", "x y\n").write("a.py", "").write("b.py", "");
    let apart = TestDir::new();
    apart.write("tests/a/1.in", "1\n").write("tests/b/1.in", "x y\n");
    for dir in [&dir, apart.write("a.py", "").write("b.py", "")] {
        dir.run(&["spec", "a.py", "--save"]).exits(0).says("saved a.spec");
        dir.run(&["spec", "a.py"]).says("commands use a.spec");
        dir.run(&["spec", "b.py"]).exits(0).never_says("commands use");
    }
}

#[test]
fn a_spec_or_a_statement_is_found_by_the_solutions_name_in_any_case() {
    let dir = TestDir::new();
    dir.write("a1.in", "1 1\n").write("b1.in", "5 3\n").write("B.py", "").write("B_dp.py", "");
    dir.write("B-statement.md", STATEMENT).run(&["spec", "B.py"]).says("a in 1..70");
    dir.write("input.spec", "1").write("B.spec", "2").write("B_dp.spec", "3");
    for (solution, input) in [("B.py", "2\n"), ("B_dp.py", "3\n")] {
        assert_eq!(dir.run(&["gen", solution]).stdout, input);
    }
}

fn paste(dir: &TestDir, args: &[&str], statement: &str) -> Judged {
    dir.feed(dir.command(CPJUDGE).args(args).args(["--statement", "-"]), statement)
}

/// Runs the command of the hint on keeping the spec.
fn keep_spec(dir: &TestDir, judged: &Judged) {
    let all = judged.all();
    let (_, rest) = all.split_once("correct it, run `cpjudge").unwrap();
    dir.shell(&format!("'{CPJUDGE}'{}", rest.split_once('`').unwrap().0), "").exits(0);
}

#[test]
fn a_pasted_statement_is_kept_and_replaces_nothing() {
    let dir = larger(STATEMENT);
    std::fs::remove_file(dir.path("statement.md")).unwrap();
    let stress = ["stress", "a.sh", "--runs", "100"];
    paste(&dir, &["spec"], " \n").exits(0).never_says("saved");
    let first = paste(&dir, &stress, STATEMENT);
    first.exits(1).says("saved the statement as statement.md");
    dir.run(&stress).exits(1).says("a in 1..70");
    paste(&dir, &["spec"], &STATEMENT.replace("70", "60")).says("later runs read statement.md");
    assert_eq!(dir.read("statement.md"), STATEMENT);
    keep_spec(&dir, &first);
    assert_eq!(dir.read("input.spec"), "a in 1..70, b in 1..90\n");
}

#[test]
fn a_pasted_statement_is_kept_for_its_own_problem_only() {
    for (own, other) in [("a1.in", "b1.in"), ("a/1.in", "b/1.in")] {
        let dir = TestDir::new();
        dir.write(own, "5 3\n").write(other, "4 4\n").write("a.py", "1").write("b.py", "2");
        let made = paste(&dir, &["gen", "a.py"], STATEMENT);
        made.exits(0).says("saved the statement as a-statement.md");
        dir.run(&["spec", "a.py"]).exits(0).says("a in 1..70").never_says("warning");
        dir.run(&["spec", "b.py"]).exits(0).says("1 test alone");
        keep_spec(&dir, &made);
        assert_eq!(dir.read("a.spec"), "a in 1..70, b in 1..90\n");
    }
}

#[test]
fn a_pasted_statement_is_kept_with_named_tests_but_not_in_a_package() {
    let dir = TestDir::new();
    dir.write("t/1.in", "5 3\n").write("t/1.out", "5\n").script("a.sh", "echo 5");
    let stress = ["stress", "a.sh", "--tests", "t", "--runs", "1"];
    let first = paste(&dir, &stress, STATEMENT);
    dir.run(&stress).says("t/statement.md and 1 test").never_says("is not used");
    keep_spec(&dir, &first);
    assert_eq!(dir.read("t/input.spec"), "a in 1..70, b in 1..90\n");

    dir.write("p/problem.yaml", "name: p\n").write("p/data/secret/1.in", "5 3\n");
    dir.write("p/data/secret/1.ans", "5\n");
    paste(&dir, &["gen", "p"], STATEMENT).exits(0).says("not saved").says("--statement - > p.spec");
    assert_eq!(dir.names_in("p"), ["data", "problem.yaml"]);
}

#[test]
fn gen_saves_inputs_for_a_problem_with_a_short_name() {
    let dir = TestDir::new();
    dir.write("a1.in", "1\n").write("b1.in", "2\n").write("a.py", "1").write("b.py", "2");
    dir.script("g.sh", "echo $1");
    dir.run(&["gen", "a", "--seeds", "7-7", "--generator", "g.sh"]).exits(0);
    assert_eq!(dir.read("a-0007.in"), "7\n");
}

#[test]
fn a_package_has_its_own_statement() {
    let dir = TestDir::new();
    dir.write("p/problem.yaml", "name: p\n").write("p/data/secret/1.in", "5\n");
    dir.write("p/data/secret/1.ans", "2.5\n").write(
        "p/problem_statement/problem.en.tex",
        "\\section*{Input}\nThe only line has an integer $n$ ($2 \\le n \\le 40$).\n\
         \\section*{Output}\nPrint half of it, with an error of at most $10^{-4}$.\n",
    );
    let judged = dir.run(&["spec", "p"]);
    assert_eq!(judged.exits(0).says("--tolerance 1e-4").stdout, "n in 2..40\n");
    dir.run(&["spec", "p", "--save"]).exits(2).says("package");
}

#[test]
fn spec_says_why_it_has_none() {
    TestDir::new().run(&["spec"]).exits(2).says("there is no sample");
    let dir = larger(STATEMENT);
    dir.write("big.md", "word ".repeat(1 << 20)).write("p.pdf", "%PDF-1.7");
    for (file, cause) in [("big.md", "larger than"), ("p.pdf", "not text"), ("none.md", "No such")]
    {
        let judged = dir.run(&["spec", "--statement", file, "--save"]);
        assert_eq!(judged.exits(2).says(file).says(cause).stdout, "");
    }
    assert!(!dir.path("input.spec").exists());
}

#[test]
fn stress_and_gen_infer_a_spec_and_show_it() {
    let dir = larger(STATEMENT);
    let made = dir.run(&["gen"]);
    assert_eq!(made.exits(0).says("a in 1..70").stdout.split(' ').count(), 2);
    let judged = dir.judge(&["stress", "a.sh", "--runs", "100"]);
    judged.is(1, &["WA"]).says("a in 1..70").says("--save`").never_says("in doubt");
    dir.judge(&["test", "a.sh"]).is(1, &["AC", "WA"]);
}

#[test]
fn a_failure_under_a_doubtful_spec_is_kept_from_the_tests() {
    let dir = larger(&format!("{STATEMENT}{PROMISE}"));
    dir.write("big.txt", "33 77\n");
    for args in
        [&["stress", "a.sh", "--runs", "100"][..], &["shrink", "a.sh", "--input", "big.txt"]]
    {
        let judged = dir.judge(args);
        judged.is(1, &["WA"]).says("in doubt").says(".unconfirmed");
        assert!(judged.stdout.contains("unread: It is guaranteed that the goat likes a."));
        dir.follow(&judged, "rerun", "").exits(1);
        dir.judge(&["test", "a.sh"]).is(0, &["AC"]).says("unconfirmed case");
        dir.judge(&["test", "--tests", ".", "--solution", "a.sh"]).is(0, &["AC"]);
    }
}

#[test]
fn a_failure_that_depends_on_no_guess_is_preferred_and_trusted() {
    // The `105` of copied text is probably a power, so that bound is a guess.
    let statement = "Input\nThe only line contains two integers a and b (1≤a≤105, 1≤b≤90).\n";
    let dir = larger(statement);
    dir.write("tests/2.in", "40 3\n").write("tests/2.out", "40\n");
    dir.script("a.sh", "read a b; echo $((a > 40 || a + b == 77 ? 0 : a > b ? a : b))");
    let judged = dir.judge(&["stress", "a.sh", "--runs", "3000", "--jobs", "1"]);
    judged.is(1, &["WA"]).says("# guess: the upper bound of a").never_says("in doubt");
    dir.judge(&["test", "a.sh"]).is(1, &["AC", "AC", "WA"]);

    dir.script("b.sh", "read a b; echo $((a > 40 ? 0 : a > b ? a : b))");
    let judged = dir.judge(&["stress", "b.sh", "--runs", "100"]);
    judged.is(1, &["WA"]).says("guess: the upper bound of a, in `").says(".unconfirmed");
}

const ADDS: &str = "read t; while read a b; do echo $((a == 77 ? 0 : a + b)); done";

#[test]
fn test_names_the_failing_case_with_no_spec() {
    let dir = TestDir::new();
    dir.write("tests/1.in", "3\n10 20\n30 40\n50 60\n").write("tests/1.out", "30\n70\n110\n");
    // Too large to infer from, and far outside the ranges of the sample.
    let cases = || (1..=40_000).map(|case| (if case == 37 { 77 } else { 1000 + case }, -case));
    let input: Vec<_> = cases().map(|(a, b)| format!("{a} {b}\n")).collect();
    let answer: Vec<_> = cases().map(|(a, b)| format!("{}\n", a + b)).collect();
    dir.write("tests/2.in", format!("40000\n{}", input.concat()));
    dir.write("tests/2.out", answer.concat()).script("a.sh", ADDS);
    let judged = dir.judge(&["test", "a.sh", "--time-limit", "20s"]);
    judged.is(1, &["AC", "WA"]).says("case 37 of 40000").never_says("inferred");
}

#[test]
fn test_names_no_case_if_the_rows_may_be_something_else() {
    let input = "3\n10 20\n77 40\n50 60\n";
    let reversed = format!("{{ {ADDS}; }} | tac");
    for (input, answer, solution) in [
        (input, "257\n", ADDS),
        (input, "110\n117\n30\n", &reversed),
        (
            input,
            "30\n147\n257\n",
            "read t; while read a b; do echo $((s += a == 77 ? 0 : a + b)); done",
        ),
        (input, "110\n117\n30\n", ADDS),
        // The first line holds more than a count.
        ("2 2\n10 20\n77 40\n", "30\n117\n", ADDS),
    ] {
        let dir = TestDir::new();
        dir.write("tests/1.in", input).write("tests/1.out", answer).script("a.sh", solution);
        dir.judge(&["test", "a.sh"]).is(1, &["WA"]).never_says(" of 3").never_says(" of 2");
    }
}

#[test]
fn the_statements_own_sample_serves_where_there_is_no_test() {
    let dir = larger(&format!("{STATEMENT}\nSample Input\n5 3\nSample Output\n5\n"));
    std::fs::remove_dir_all(dir.path("tests")).unwrap();
    let judged = dir.judge(&["stress", "a.sh", "--runs", "100"]);
    judged.is(1, &["WA"]).says("and 1 sample").says("a in 1..70, b in 1..90");
    dir.judge(&["test", "a.sh"]).is(1, &["WA"]);
}

#[test]
fn a_pass_under_guessed_bounds_says_so() {
    let dir = larger(STATEMENT);
    dir.script("a.sh", "read a b; echo $((a > b ? a : b))");
    dir.judge(&["stress", "a.sh", "--runs", "20"]).is(0, &["AC"]).never_says("in doubt");
    dir.write("input.spec", "a in 1..5, b in 1..3  # guess: the range of a\n");
    let judged = dir.judge(&["stress", "a.sh", "--runs", "20"]);
    judged.is(0, &["AC"]).says("may have kept a failing input out").says("the range of a");
}

#[test]
fn shrink_warns_of_an_input_that_the_statement_forbids() {
    let dir = larger(STATEMENT);
    dir.write("big.txt", "33 91\n");
    let judged = dir.judge(&["shrink", "a.sh", "--input", "big.txt", "--junit", "r.xml"]);
    judged.is(1, &["WA"]).says("the input seems to break this: The only line");
    assert!(dir.read("r.xml").contains("unread: The only line"));
}
