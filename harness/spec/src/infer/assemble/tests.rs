//! Conditions on strings and grids, and guesses from samples.

use crate::infer::infer;
use crate::{Request, Spec, statement};

fn inferred(input: &str, samples: &[&str]) -> String {
    let statement = if input.is_empty() { String::new() } else { format!("## Input\n\n{input}\n") };
    let samples: Vec<_> = samples.iter().map(|sample| sample.as_bytes()).collect();
    let text = infer(&statement::read(&statement).unwrap(), &samples).unwrap();
    assert!(Spec::parse(&text).unwrap().generate(&Request::new(3, 9)).is_ok(), "{text}");
    text
}

/// The spec has this part, and no doubts.
#[track_caller]
fn reads(input: &str, samples: &[&str], part: &str) {
    let text = inferred(input, samples);
    assert!(
        text.contains(part) && !text.contains("# unread") && !text.contains("# guess"),
        "{text}"
    );
}

/// The spec has this part on a line that is marked, and any sentence stays unread.
#[track_caller]
fn guesses(input: &str, samples: &[&str], part: &str) {
    let text = inferred(input, samples);
    assert!(text.contains(part) && text.contains("# guess:"), "{text}");
    assert_eq!(text.contains("# unread:"), !input.is_empty(), "{text}");
}

fn word(claim: &str) -> String {
    format!(
        "The only line contains a string $s$ ($1 \\le |s| \\le 80$) of lowercase letters. \
        It is guaranteed that {claim}."
    )
}

fn map(claim: &str) -> String {
    format!(
        "The first line contains two integers $h$ and $w$ ($1 \\le h, w \\le 30$). \
        The second line contains two integers $x$ and $y$ ($1 \\le x \\le h$, $1 \\le y \\le w$). \
        Each of the next $h$ lines contains a string $g_i$ of length $w$ consisting of `.` and `~`. \
        It is guaranteed that {claim}."
    )
}

const MAPS: &[&str] = &["2 3\n1 2\n..~\n~~.", "3 4\n3 1\n.~~~\n~.~.\n.~.."];

fn list(claim: &str) -> String {
    format!(
        "The first line contains an integer $n$ ($1 \\le n \\le 50$). The second line contains $n$ \
        integers $v_1, \\ldots, v_n$ ($-99 \\le v_i \\le 99$). It is guaranteed that {claim}."
    )
}

#[test]
fn characters_are_counted() {
    let samples = ["kayak", "okkay"];
    let check = |claim, part| reads(&word(claim), &samples, part);
    check("$s$ contains at least two `k`", r#"count(s == "k") >= 2"#);
    check("$s$ has at least one `a` and one `y`", r#"count(s == "y") >= 1"#);
    check("the number of `a` in $s$ is at most $7$", r#"count(s == "a") <= 7"#);
    check("the letter `y` appears at most once", r#"count(s == "y") <= 1"#);
    check("$s$ contains both `k` and `y`", r#"count(s == "y") >= 1"#);
    check("$s$ does not contain `z`", r#"count(s == "z") <= 0"#);
    check("at least one letter of $s$ is `a`", r#"count(s == "a") >= 1"#);
    check("$s$ has at least two different letters", "count(s != s[1]) >= 1");
    check("the length of $s$ is odd", "len(s) % 2 == 1");
    check("$s$ has an even number of `k`", r#"count(s == "k") % 2 == 0"#);
    reads(&word("$s$ has an equal number of `k` and `a`"), &["kayak"], r#"== count(s == "a")"#);
    reads(&map("there are at least two `~` cells"), MAPS, r#"count(grid == "~") >= 2"#);
}

#[test]
fn characters_stand_in_given_places() {
    let check = |claim, part| reads(&word(claim), &["mop", "map"], part);
    check("the first and last letters of $s$ are `m` and `p`", r#"s[len(s)] == "p""#);
    check("the second letter of $s$ is not `z`", r#"s[2] != "z""#);
    check("$s$ does not end with `q`", r#"s[len(s)] != "q""#);
    reads(&map("$g_{x,y}$ is `.`"), MAPS, r#"grid[x][y] == ".""#);
}

#[test]
fn strings_have_forms() {
    reads(&word("no two adjacent letters of $s$ are the same"), &["level"], "s[i] != s[i+1]");
    reads(&word("no three consecutive letters are equal"), &["seem"], "s[i] != s[i+2]");
    reads(&word("$s$ is a palindrome"), &["level"], "palindrome(s)");
    reads(&word("every letter occurs at most once in $s$"), &["lamp"], "distinct(s)");
    let anagram = "The only line contains a string $s$. $s$ is a rearrangement of `moon`.";
    reads(anagram, &["mono"], r#"count(s == "o") == 2"#);
    let brackets = "The only line contains a string $s$ ($2 \\le |s| \\le 40$) consisting of `(` \
        and `)`. It is guaranteed that $s$ is a balanced bracket sequence.";
    reads(brackets, &["(())"], "balanced(s)");
}

#[test]
fn a_claim_that_a_sample_breaks_stays_unread() {
    let text = inferred(&word("$s$ is a palindrome"), &["level", "lever"]);
    assert!(text.contains("# unread:") && !text.contains("palindrome(s)"), "{text}");
}

#[test]
fn digits_and_values_bound_each_other() {
    let binary =
        "The only line contains a binary number $b$ ($0 \\le b < 2^{70}$) with no leading zeros.";
    reads(binary, &["1101"], "b[1..70] in \"01\"\nrequire len(b) == 1 or b[1] != \"0\"");
    let long = "The only line contains a positive integer $z$. It consists of at most $40$ digits.";
    assert!(inferred(long, &["77", "5"]).contains("z in 1..10^40-1\n"));
}

#[test]
fn lengths_and_alphabets_reach_every_string_meant() {
    let both = "The first line contains a string $p$, and the second a string $q$. Both strings \
        consist of the first $4$ lowercase letters. The length of each string is at most $60$.";
    reads(both, &["abd\ncc"], r#"q[1..60] in "a-d""#);
    let equal = "The first line contains a string $p$ ($1 \\le |p| \\le 9$) of lowercase letters. The \
        second line contains a string $q$ of lowercase letters. The lengths of $p$ and $q$ are equal.";
    reads(equal, &["ab\ncd"], "q[len(p)] in");
    reads("The only line contains a string $s$ of five lowercase letters.", &["apple"], "s[5] in");
    reads(
        "The only line contains a string $s$ of $2$ to $7$ lowercase letters.",
        &["fig"],
        "s[2..7]",
    );
    let set = "The only line contains a string $s$ ($1 \\le |s| \\le 9$). Each character of $s$ is one of `xyz!`.";
    reads(set, &["xx"], r#"in "!xyz""#);
    let legend = "The only line contains a string $s$ ($1 \\le |s| \\le 9$). A lamp that shines is \
        shown as `*`. A dark lamp is shown as `o`.";
    reads(legend, &["*o*"], r#"in "*o""#);
}

#[test]
fn structured_tokens_get_a_pattern() {
    guesses("", &["07:45", "19:02"], "([01][0-9]|2[0-3]):[0-5][0-9]");
    guesses(
        "",
        &["2031/04/30", "2031/11/02"],
        "(2031)/(0[1-9]|1[0-2])/(0[1-9]|1[0-9]|2[0-8])|2031/04/30",
    );
    guesses("", &["b2", "e7", "c4"], "[b-e][2-7]");
    guesses("", &["12+7*3", "48"], "[1-9]+([*+][1-9]+)*");
    guesses("", &["Ada", "Grace", "Edsger"], "[A-Z][a-z]*");
    guesses("", &["ab-31", "ba-25"], "[ab]{2}-(31|[12][0-9])");
}

#[test]
fn key_words_of_an_unread_sentence_suggest_what_the_samples_show() {
    let check = |claim, part| guesses(&list(claim), &["3\n2 5 7", "2\n3 11"], part);
    check("every kite flies at a different height", "-99..99 distinct");
    check("the kites come sorted by some rule of the wind", "sorted");
    check("the wind picks only prime heights $v_i$ today", "prime");
    check("the wind is such that heights are non-zero on Sundays", "v[i] != 0");
    guesses(&map("the lake has at least one wet spot"), MAPS, r#"count(grid == "~") >= 1"#);
    guesses(&map("the duck starts on a free cell"), MAPS, r#"grid[x][y] == ".""#);
    let maze = map("the duck has exactly one nest").replace("`.` and `~`", "`.`, `N` and `~`");
    guesses(&maze, &["2 3\n1 2\n..~\nN~."], r#"with 1 "N""#);
    let text = inferred(&list("every kite flies at a different height"), &["3\n2 5 2"]);
    assert!(!text.contains("distinct"), "{text}");
}

#[test]
fn a_guess_does_not_put_a_stated_size_out_of_reach() {
    let input = list("every kite flies at a different height").replace("\\le 50", "\\le 5000");
    assert!(!inferred(&input, &["3\n2 5 7"]).contains("distinct"));
}

#[test]
fn a_number_in_an_unread_sentence_is_a_likely_bound() {
    let input = "The only line contains a string $s$ of lowercase letters. \
        It is guaranteed that nobody would ever type more than $300$ letters there.";
    guesses(input, &["abc", "de"], "..300]");
}

#[test]
fn digits_that_are_all_bits_stay_so() {
    let input = "The only line contains a string $s$ ($1 \\le |s| \\le 30$) of digits.";
    assert!(inferred(input, &["0110100", "1110010"]).contains(r#""01"  # guess"#));
}

#[test]
fn samples_alone_keep_their_strong_invariants() {
    guesses("", &["3\nabc", "5\nabcab", "7\naabbcca", "9\naaabbbccc"], "odd");
    guesses("", &["6\n1 4 2 8 7 5", "5\n7 3 6 4 8"], "distinct");
    guesses("", &["2 4\n.S..\n.##.", "3 3\n..#\n#..\n..S"], r#"with 1 "S""#);
    guesses("", &["4\n-1 2 -1 3", "3\n2 -1 1"], "-1 | 1..");
    guesses("", &["5\n10 50 10 50 50", "6\n50 10 10 10 50 10"], "10 | 50");
    guesses("", &["5\n2 70\n13 9\n25 41\n46 9\n60 33"], "x[i] < x[i+1]");
    guesses("", &["5\n90 8 70 6 50\n11 8 20 2 50", "6\n9 9 40 8 77 30\n1 9 33 7 12 30"], "..a[i]");
    guesses("", &["Left", "Right", "Left\n"], r#""Left" | "Right""#);
    guesses("", &["()()", "(())()"], "balanced(");
}
